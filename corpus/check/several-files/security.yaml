requirements:
  - id: short-sessions
    text: A session lasts an hour at most.
    owner: security
    require: session <= duration("1h")
