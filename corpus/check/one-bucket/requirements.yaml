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
  - id: one-bucket
    text: Both live in the same bucket.
    require: records == website
  - id: encrypted
    for: b in aws_s3_bucket
    require: b.storage.encryption.at_rest_enabled
  - id: data-events
    require: records.storage.logging.object_level_logging.enabled
