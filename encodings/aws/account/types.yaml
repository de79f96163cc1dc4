types:
  # An AWS account. Resources share one unless the files declare their own.
  aws_account:
    # The account's root user may be used for tasks that nobody else can do.
    root_user_allowed: bool
    s3:
      public_access_block:
        # BlockPublicAcls is on for all buckets, by the account's setting or an organization policy.
        block_public_acls: bool
        # IgnorePublicAcls is on for all buckets, by the account's setting or an organization policy.
        ignore_public_acls: bool
        # BlockPublicPolicy is on for all buckets, by the account's setting or an organization policy.
        block_public_policy: bool
        # RestrictPublicBuckets is on for all buckets, by the account's setting or an organization policy.
        restrict_public_buckets: bool
