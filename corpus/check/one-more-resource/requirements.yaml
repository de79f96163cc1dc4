types:
  server:
    zone: [east, west]
resources:
  main: server
requirements:
  - id: west-covered
    text: Some server is in the west.
    require: server.exists(s, s.zone == "west")
  - id: main-east
    text: The main server is in the east.
    require: main.zone == "east"
