requirements:
  - id: long-exports
    text: The nightly export gets at least 90 minutes.
    owner: analytics
    require: export >= duration("90m")
