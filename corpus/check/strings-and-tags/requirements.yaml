types:
  queue:
    name: string
    tags: map(string)
resources:
  reports: queue
requirements:
  - id: production-prefix
    text: Names in production start with acme-prod-.
    for: q in queue
    when: q.tags["env"] == "production"
    require: q.name.startsWith("acme-prod-")
  - id: short-names
    text: Names have 16 characters at most.
    for: q in queue
    require: size(q.name) <= 16
  - id: reports-name
    text: The reports queue says so in its name.
    require: reports.name.endsWith("-reports")
  - id: reports-live
    text: The reports queue is in production.
    require: reports.tags["env"] == "production"
  - id: owned
    text: Every queue has an owner.
    for: q in queue
    require: has(q.tags.owner)
