# A scanner's rule against a log bucket's, as reported in https://github.com/Checkmarx/kics/issues/4576
use: [aws/s3]
resources:
  trail: aws_s3_bucket
requirements:
  - id: mfa-delete
    text: Deleting CloudTrail logs takes MFA.
    require: trail.storage.versioning.mfa_delete_enabled
  - id: age-out
    text: Old logs are archived, then expired, by lifecycle rules.
    require: trail.storage.lifecycle.rules_configured
  - id: versioned
    text: The bucket keeps versions.
    require: trail.storage.versioning.enabled
  - id: no-public-access
    text: Block Public Access is on.
    require: trail.storage.controls.public_access_fully_blocked
