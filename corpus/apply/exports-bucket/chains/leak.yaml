id: personal_data_leak
description: Personal data can be downloaded by anyone.
controls: [CTL.DEMO.PUBLIC.001, CTL.DEMO.PERSONAL.001]
escalation_threshold: 2
compound_severity: critical
