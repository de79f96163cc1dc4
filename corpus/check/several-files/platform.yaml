choices:
  session: duration
  export: duration
requirements:
  - id: export-in-session
    text: An export ends before the session that started it.
    owner: platform
    require: export < session
