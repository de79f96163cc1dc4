dsl_version: ctrl.v1
id: CTL.DEMO.LOGGING.001
name: Access is logged
description: Logging may be off for two weeks at most.
type: unsafe_duration
severity: low
params: {max_unsafe_duration: 14d}
unsafe_predicate:
  all:
    - {field: properties.storage.logging.enabled, op: ne, value: true}
