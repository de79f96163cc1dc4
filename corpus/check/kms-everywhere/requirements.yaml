use: [aws/s3]
types:
  service:
    tier: [web, app, db]
    replicas: int(1..64)
    store: ref(aws_s3_bucket)
resources:
  bucket_a: aws_s3_bucket
  bucket_b: aws_s3_bucket
choices:
  records: ref(aws_s3_bucket)
  website: ref(aws_s3_bucket)
requirements:
  - id: phi-private
    text: Patient records are never anonymously readable.
    source: HIPAA 164.312(a)
    owner: security
    forbid: records.storage.access.public_read
  - id: public-site
    text: The website serves its assets to everyone.
    require: website.storage.access.public_read
  - id: two-buckets
    text: They live in different buckets.
    require: records != website
  - id: encrypted
    for: b in aws_s3_bucket
    require: b.storage.encryption.at_rest_enabled
  - id: data-events
    require: records.storage.logging.object_level_logging.enabled
  - id: kms-everywhere
    text: Every bucket's objects are encrypted with a KMS key.
    owner: security
    for: b in aws_s3_bucket
    require: b.storage.encryption.algorithm == "aws:kms"
