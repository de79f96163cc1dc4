# Giving up two light requirements costs less than giving up the heavy one.
choices:
  retention_days: int(1..3650)
requirements:
  - id: audit-retention
    text: Logs are kept for a year.
    weight: 10
    require: retention_days >= 365
  - id: privacy-limit
    text: Logs are gone after 180 days.
    weight: 3
    require: retention_days <= 180
  - id: storage-budget
    text: At 20 GB a day, the logs fit in 2,000 GB.
    require: retention_days * 20 <= 2000
