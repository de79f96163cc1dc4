# Downloads that stopped working, as reported in https://github.com/housing-data-coalition/oca/pull/17
use: [aws/s3]
resources:
  downloads: aws_s3_bucket
requirements:
  - id: open-data
    text: The CSV files can be fetched from the bucket without an account.
    require: downloads.storage.access.public_read
  - id: kms
    text: A KMS key encrypts the files.
    require: downloads.storage.encryption.algorithm == "aws:kms"
  - id: refreshed
    text: A job writes new versions of the files.
    require: downloads.storage.versioning.enabled
  - id: encrypted
    text: The files are encrypted at rest.
    require: downloads.storage.encryption.at_rest_enabled
