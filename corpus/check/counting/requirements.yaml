types:
  replica:
    zone: [a, b, c]
    cpus: int(1..8)
resources:
  first: replica
  second: replica
  third: replica
requirements:
  - id: spread
    text: No zone holds two replicas.
    for: r in replica
    require: replica.filter(other, other.zone == r.zone).size() == 1
  - id: two-zones
    text: The database uses two zones at most.
    require: replica.map(r, r.zone).distinct().size() <= 2
  - id: capacity
    text: The replicas have 12 CPUs between them.
    require: replica.map(r, r.cpus).sum() >= 12
