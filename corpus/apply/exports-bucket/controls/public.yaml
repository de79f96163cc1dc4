dsl_version: ctrl.v1
id: CTL.DEMO.PUBLIC.001
name: Buckets are not readable by everyone
description: Anyone on the internet can download what a public bucket holds.
type: unsafe_state
severity: high
compliance: {soc2: CC6.1}
applicable_asset_types: [aws_s3_bucket]
unsafe_predicate_alias: s3.is_public_readable
remediation:
  action: Take the public grant out of the bucket policy.
tests:
  - name: a public bucket
    verdict: VIOLATION
    asset: {asset_id: b, properties: {storage: {access: {public_read: true}}}}
