dsl_version: ctrl.v1
id: CTL.DEMO.PERSONAL.001
name: Holds personal data
description: Marks the buckets that are tagged as holding personal data.
type: marker
unsafe_predicate:
  all:
    - {field: properties.storage.tags.data, op: present}
    - {field: properties.storage.tags.data, op: in, value: [personal, health]}
