# A conflict that takes a chain of laws to see.
use: [aws/s3]
resources:
  site: aws_s3_bucket
requirements:
  - id: account-block
    text: The account blocks all public access.
    owner: security
    require: site.storage.controls.account_public_access_fully_blocked
  - id: public-site
    text: Everyone can read the site's files from the bucket.
    owner: marketing
    require: site.storage.access.public_read
