# Two rules of one compliance pack, as reported in https://github.com/awslabs/aws-config-rules/issues/400
use: [aws/s3]
resources:
  data: aws_s3_bucket
  logs: aws_s3_bucket
requirements:
  - id: access-logs
    text: Server access logs of the data bucket go to the log bucket.
    require: data.storage.logging.target_bucket == logs
  - id: kms-default
    text: All buckets default to KMS encryption.
    for: b in aws_s3_bucket
    require: b.storage.encryption.default_algorithm == "aws:kms"
  - id: no-public-access
    text: Block Public Access is on for all buckets.
    for: b in aws_s3_bucket
    require: b.storage.controls.public_access_fully_blocked
  - id: versioned
    text: All buckets keep versions.
    for: b in aws_s3_bucket
    require: b.storage.versioning.enabled
