exceptions:
  - {control_id: CTL.DEMO.PUBLIC.001, asset_id: "web*", reason: It serves the public site., expires: 2026-12-31}
