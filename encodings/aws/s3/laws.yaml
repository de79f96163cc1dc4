laws:
  # Public access and ownership

  - id: S3-BPA-1
    text: A Block Public Access setting applies to a bucket when the bucket or its account turns it on.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_PutPublicAccessBlock.html
    date: 2027-01
    for: b in aws_s3_bucket
    require: >-
      b.storage.controls.in_effect.block_public_acls
      == (b.storage.controls.public_access_block.block_public_acls
      || b.account.s3.public_access_block.block_public_acls)
      && b.storage.controls.in_effect.ignore_public_acls
      == (b.storage.controls.public_access_block.ignore_public_acls
      || b.account.s3.public_access_block.ignore_public_acls)
      && b.storage.controls.in_effect.block_public_policy
      == (b.storage.controls.public_access_block.block_public_policy
      || b.account.s3.public_access_block.block_public_policy)
      && b.storage.controls.in_effect.restrict_public_buckets
      == (b.storage.controls.public_access_block.restrict_public_buckets
      || b.account.s3.public_access_block.restrict_public_buckets)

  - id: S3-BPA-2
    text: BlockPublicAcls refuses uploads that carry a public ACL.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_PublicAccessBlockConfiguration.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.controls.in_effect.block_public_acls
    forbid: b.storage.uploads.acl in ["public-read", "public-read-write", "authenticated-read"]

  - id: S3-BPA-3
    text: Under IgnorePublicAcls, public ACLs have no effect.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_PublicAccessBlockConfiguration.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.controls.in_effect.ignore_public_acls
    forbid: b.storage.access.public_acl_in_effect

  - id: S3-BPA-4
    text: BlockPublicPolicy refuses a new public bucket policy.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_PublicAccessBlockConfiguration.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.controls.in_effect.block_public_policy
    forbid: b.storage.policy.public_policy_can_be_put

  - id: S3-BPA-5
    text: Under RestrictPublicBuckets, a bucket with a public policy refuses unsigned requests.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/troubleshoot-403-errors.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.controls.in_effect.restrict_public_buckets && b.storage.policy.is_public
    forbid: >-
      b.storage.access.public_read || b.storage.access.public_list || b.storage.access.public_write
      || b.storage.access.public_admin || b.storage.access.unsigned_read

  - id: S3-BPA-6
    text: Under RestrictPublicBuckets, a public policy's grants to other accounts stop working, even to named ones.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_PublicAccessBlockConfiguration.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.controls.in_effect.restrict_public_buckets && b.storage.policy.is_public
    forbid: >-
      b.storage.access.cross_account_read
      || (!b.storage.access.public_acl_in_effect
      && (b.storage.access.authenticated_read || b.storage.access.authenticated_write
      || b.storage.access.authenticated_admin))

  - id: S3-BPA-7
    text: >-
      Unsigned reads need a public grant, or a grant to everyone that is confined (to an address range, say) and so
      escapes Block Public Access.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/access-control-block-public-access.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.access.unsigned_read
    require: b.storage.policy.is_public || b.storage.access.public_acl_in_effect || b.storage.policy.has_confined_grant

  - id: S3-PUB-1
    text: Public read needs a grant to everyone, in the bucket policy or in an ACL that is in effect.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/WebsiteAccessPermissionsReqd.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.access.public_read
    require: >-
      b.storage.access.read_via_identity
      || (b.storage.access.read_via_resource && b.storage.access.public_acl_in_effect)

  - id: S3-PUB-2
    text: A bucket policy cannot grant read on objects that another account owns.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/WebsiteAccessPermissionsReqd.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.ownership.objects_owned_by_others && b.storage.access.public_read
    require: b.storage.access.read_via_resource && b.storage.access.public_acl_in_effect

  - id: S3-OWN-1
    text: BucketOwnerEnforced turns ACLs off and gives every object to the bucket's owner.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_OwnershipControlsRule.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.ownership.object_ownership == "BucketOwnerEnforced"
    forbid: b.storage.access.public_acl_in_effect || b.storage.ownership.objects_owned_by_others

  - id: S3-OWN-2
    text: BucketOwnerEnforced refuses uploads with any ACL but bucket-owner-full-control.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_OwnershipControlsRule.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.ownership.object_ownership == "BucketOwnerEnforced" && has(b.storage.uploads.acl)
    require: b.storage.uploads.acl == "bucket-owner-full-control"

  - id: S3-OWN-3
    text: With BucketOwnerEnforced, a bucket's canned ACL cannot grant anything to others.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_CreateBucket.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.ownership.object_ownership == "BucketOwnerEnforced"
    require: b.storage.ownership.canned_acl in ["Private", "BucketOwnerFullControl", "BucketOwnerRead"]

  - id: S3-OWN-4
    text: With ObjectWriter, the account that uploads an object owns it.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_OwnershipControlsRule.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.ownership.object_ownership == "ObjectWriter" && b.storage.uploads.by_other_account
    require: b.storage.ownership.objects_owned_by_others

  - id: S3-PAY-1
    text: A Requester Pays bucket refuses unsigned requests.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/RequesterPaysBuckets.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.requester_pays
    forbid: >-
      b.storage.access.public_read || b.storage.access.public_list || b.storage.access.public_write
      || b.storage.access.public_admin || b.storage.access.unsigned_read

  - id: S3-DIR-1
    text: A directory bucket blocks all public access and has no ACLs.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_CreateBucket.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.directory_bucket
    require: >-
      b.storage.controls.public_access_fully_blocked
      && b.storage.ownership.object_ownership == "BucketOwnerEnforced"

  - id: S3-DIR-2
    text: >-
      A directory bucket offers no versioning, Object Lock, replication, website, Requester Pays or Transfer
      Acceleration.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_PutBucketVersioning.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.directory_bucket
    forbid: >-
      b.storage.versioning.enabled || b.storage.object_lock.enabled || b.storage.replication.enabled
      || b.storage.website.enabled || b.storage.requester_pays || b.storage.transfer_acceleration

  # The website endpoint, names and presigned URLs

  - id: S3-WEB-1
    text: The website endpoint speaks plain HTTP only.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/WebsiteEndpoints.html
    date: 2023-06
    for: b in aws_s3_bucket
    forbid: b.storage.website.endpoint_https || (b.storage.website.serves_objects && !b.storage.access.plain_http)

  - id: S3-WEB-2
    text: The website endpoint serves only objects that can be read without signing.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/WebsiteEndpoints.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.website.serves_objects
    require: b.storage.access.unsigned_read

  - id: S3-WEB-3
    text: The website endpoint of a Requester Pays bucket serves nothing.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/WebsiteEndpoints.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.requester_pays
    forbid: b.storage.website.serves_objects

  - id: S3-WEB-4
    text: The website endpoint answers GET and HEAD, and nothing else.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/WebsiteEndpoints.html
    date: 2023-06
    for: b in aws_s3_bucket
    forbid: b.storage.website.accepts_writes

  - id: S3-WEB-5
    text: S3 redirects visitors only at the website endpoint.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/WebsiteEndpoints.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.website.redirects
    require: b.storage.website.endpoint_in_use

  - id: S3-WEB-6
    text: A bucket that insists on TLS refuses plain HTTP, so its website endpoint serves nothing, even to CloudFront.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/WebsiteEndpoints.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.encryption.in_transit_enforced
    forbid: b.storage.website.serves_objects || b.storage.access.plain_http

  - id: S3-WEB-7
    text: A domain can point straight at the website endpoint only if the bucket is named after it.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/website-hosting-custom-domain-walkthrough.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: has(b.storage.website.custom_domain)
    require: b.storage.name == b.storage.website.custom_domain

  - id: S3-NAME-1
    text: Transfer Acceleration needs a bucket name without dots.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_PutBucketAccelerateConfiguration.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.transfer_acceleration
    forbid: b.storage.name.contains(".")

  - id: S3-NAME-2
    text: S3's certificate does not cover the host name of a bucket with a dot in its name.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/VirtualHosting.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.access.virtual_hosted_https
    forbid: b.storage.name.contains(".")

  - id: S3-URL-1
    text: No presigned URL lasts longer than 7 days.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/using-presigned-url.html
    date: 2023-06
    for: b in aws_s3_bucket
    require: b.storage.presigned_urls.valid_seconds <= 604800

  - id: S3-URL-2
    text: A presigned URL dies with the role session that signed it, so within 12 hours.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/using-presigned-url.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.presigned_urls.signed_by_role
    require: b.storage.presigned_urls.valid_seconds <= 43200

  # Encryption

  - id: S3-ENC-1
    text: S3 encrypts every bucket, with SSE-S3 if nothing else is chosen.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_PutBucketEncryption.html
    date: 2027-01
    for: b in aws_s3_bucket
    require: b.storage.encryption.at_rest_enabled

  - id: S3-ENC-2
    text: Objects encrypted with a KMS key cannot be read without signing, whatever a policy or ACL grants.
    source: https://repost.aws/knowledge-center/s3-kms-signature-version-error
    date: undated
    for: b in aws_s3_bucket
    when: b.storage.encryption.algorithm == "aws:kms"
    forbid: b.storage.access.public_read || b.storage.access.unsigned_read

  - id: S3-ENC-3
    text: Objects encrypted with a KMS key travel only over TLS.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/UsingKMSEncryption.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.encryption.algorithm == "aws:kms"
    forbid: b.storage.access.plain_http

  - id: S3-ENC-5
    text: Another account can read KMS-encrypted objects only if the key is customer managed.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/bucket-encryption.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.encryption.algorithm == "aws:kms" && b.storage.access.cross_account_read
    require: b.storage.encryption.customer_managed_key

  - id: S3-ENC-6
    text: KMS encryption that names no key uses the AWS managed key aws/s3.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_ServerSideEncryptionByDefault.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.encryption.algorithm == "aws:kms" && b.storage.encryption.kms_key_id == ""
    forbid: b.storage.encryption.customer_managed_key

  - id: S3-ENC-7
    text: A bucket cannot have SSE-C as its default encryption.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/default-bucket-encryption.html
    date: 2023-06
    for: b in aws_s3_bucket
    forbid: b.storage.encryption.default_algorithm == "SSE-C"

  - id: S3-ENC-8
    text: Objects encrypted with SSE-C travel only over TLS.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/ServerSideEncryptionCustomerKeys.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.encryption.algorithm == "SSE-C"
    forbid: b.storage.access.plain_http

  - id: S3-ENC-9
    text: A bucket that blocks SSE-C takes no new SSE-C objects.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_BlockedEncryptionTypes.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.encryption.sse_c_blocked
    forbid: b.storage.uploads.use_sse_c

  # Server access logs delivered to a bucket. CloudTrail data events are bound by none of these.

  - id: S3-LOG-1
    text: Server access logs go to a bucket in the same Region.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/enable-server-access-logging.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: has(b.storage.logging.target_bucket)
    require: b.storage.logging.target_bucket.region == b.region

  - id: S3-LOG-2
    text: Server access logs go to a bucket in the same account.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/enable-server-access-logging.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: has(b.storage.logging.target_bucket)
    require: b.storage.logging.target_bucket.account == b.account

  - id: S3-LOG-3
    text: Server access logs never arrive in a bucket that has Object Lock.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/enable-server-access-logging.html
    date: 2023-06, seen again 2026-02
    for: b in aws_s3_bucket
    forbid: b.storage.logging.target_bucket.storage.object_lock.enabled

  - id: S3-LOG-4
    text: Server access logs cannot go to a Requester Pays bucket.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/enable-server-access-logging.html
    date: 2023-06
    for: b in aws_s3_bucket
    forbid: b.storage.logging.target_bucket.storage.requester_pays

  # The logs are among the target's objects and take its default, so the law binds both fields.
  - id: S3-LOG-5
    text: AWS supports only SSE-S3 (AES256) on a bucket that receives server access logs.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/enable-server-access-logging.html
    date: 2023-06, seen again 2025-09
    status: unsupported
    for: b in aws_s3_bucket
    when: has(b.storage.logging.target_bucket)
    forbid: >-
      b.storage.logging.target_bucket.storage.encryption.default_algorithm != "AES256"
      || b.storage.logging.target_bucket.storage.encryption.algorithm in ["aws:kms", "aws:kms:dsse", "SSE-C"]

  - id: S3-LOG-6
    text: Logging cannot use TargetGrants on a bucket whose ACLs are off.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_LoggingEnabled.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.logging.has_target_grants
    forbid: b.storage.logging.target_bucket.storage.ownership.object_ownership == "BucketOwnerEnforced"

  # Object Lock and MFA delete

  - id: S3-LOCK-1
    text: Object Lock needs versioning.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/object-lock-console.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.object_lock.enabled
    require: b.storage.versioning.enabled

  - id: S3-LOCK-2
    text: Nobody, not even root, can delete a version before its COMPLIANCE retention ends.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/object-lock-overview.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.object_lock.mode == "COMPLIANCE"
    forbid: b.storage.erasure.within_days < b.storage.object_lock.retention_days

  - id: S3-LOCK-3
    text: Only s3:BypassGovernanceRetention lets a version be deleted before its GOVERNANCE retention ends.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_PutObjectRetention.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: >-
      b.storage.object_lock.mode == "GOVERNANCE"
      && b.storage.erasure.within_days < b.storage.object_lock.retention_days
    require: b.storage.object_lock.governance_bypass_granted

  - id: S3-LOCK-4
    text: Nobody can delete a version that is under a legal hold.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/object-lock-managing.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.object_lock.legal_hold
    forbid: has(b.storage.erasure.within_days)

  - id: S3-LOCK-5
    text: Lifecycle rules do not erase a locked version. S3 accepts the rule, and it only adds a delete marker.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/object-lock-managing.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.erasure.by_lifecycle
    forbid: b.storage.erasure.within_days < b.storage.object_lock.retention_days

  - id: S3-LOCK-6
    text: A default retention is given in days or in years, not both.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_DefaultRetention.html
    date: 2027-01
    for: b in aws_s3_bucket
    forbid: >-
      "Days" in b.storage.object_lock.retention_units && "Years" in b.storage.object_lock.retention_units

  - id: S3-MFA-1
    text: A bucket with MFA delete cannot have lifecycle rules.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/MultiFactorAuthenticationDelete.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.versioning.mfa_delete_enabled
    forbid: b.storage.lifecycle.rules_configured

  - id: S3-MFA-2
    text: Only the account's root user can turn on MFA delete.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/MultiFactorAuthenticationDelete.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.versioning.mfa_delete_enabled
    require: b.account.root_user_allowed

  # Replication

  - id: S3-REP-1
    text: Replication needs versioning on the source and on each destination.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/replication.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.replication.enabled
    require: b.storage.versioning.enabled && b.storage.replication.destinations.all(d, d.storage.versioning.enabled)

  - id: S3-REP-2
    text: A bucket with Object Lock replicates only to buckets with Object Lock.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/replication.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.object_lock.enabled
    require: b.storage.replication.destinations.all(d, d.storage.object_lock.enabled)

  - id: S3-REP-3
    text: Nothing can be replicated to a Requester Pays bucket.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/replication.html
    date: 2023-06
    for: b in aws_s3_bucket
    forbid: b.storage.replication.destinations.exists(d, d.storage.requester_pays)

  - id: S3-REP-4
    text: Replication skips KMS-encrypted objects unless the rule opts in and names a key for the replicas.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_PutBucketReplication.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.replication.objects_replicated && b.storage.encryption.algorithm == "aws:kms"
    require: b.storage.replication.includes_kms_objects && b.storage.replication.has_replica_key

  - id: S3-REP-6
    text: KMS-encrypted objects replicate to another account only under a customer managed key.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/replication-config-for-kms-objects.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: >-
      b.storage.replication.objects_replicated && b.storage.encryption.algorithm == "aws:kms"
      && b.storage.replication.destinations.exists(d, d.account != b.account)
    require: b.storage.encryption.customer_managed_key

  - id: S3-REP-7
    text: Replication rules that filter by tag cannot replicate delete markers.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_DeleteMarkerReplication.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.replication.filters_by_tag
    forbid: b.storage.replication.delete_markers

  - id: S3-REP-8
    text: Replication Time Control has one target, 15 minutes, and needs replication metrics.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_Destination.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: has(b.storage.replication.time_control_minutes)
    require: b.storage.replication.time_control_minutes == 15 && b.storage.replication.metrics

  - id: S3-REP-9
    text: Live replication does not pass replicas on to a third bucket.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/replication-what-is-isnot-replicated.html
    date: 2023-06
    for: b in aws_s3_bucket
    forbid: b.storage.replication.forwards_replicas

  - id: S3-REP-10
    text: Deleting a version leaves its replicas in place.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/replication-what-is-isnot-replicated.html
    date: 2023-06
    for: b in aws_s3_bucket
    forbid: b.storage.replication.deletes_replica_versions

  # Lifecycle and storage classes

  - id: S3-LIFE-1
    text: On a versioned bucket, lifecycle rules erase data only if they expire noncurrent versions too.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_PutBucketVersioning.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.versioning.enabled && b.storage.erasure.by_lifecycle
    require: b.storage.lifecycle.has_noncurrent_version_expiration

  - id: S3-LIFE-2
    text: A lifecycle rule expires objects after one day at the earliest.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_LifecycleExpiration.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.lifecycle.has_expiration
    require: b.storage.lifecycle.min_expiration_days >= 1

  - id: S3-LIFE-3
    text: Expiring objects and removing expired delete markers take separate lifecycle rules.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_LifecycleExpiration.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.lifecycle.has_expiration && b.storage.lifecycle.removes_expired_delete_markers
    require: b.storage.lifecycle.rule_count >= 2

  - id: S3-LIFE-4
    text: >-
      Lifecycle rules never move objects to STANDARD, from INTELLIGENT_TIERING to STANDARD_IA, or from ONEZONE_IA to
      anything but GLACIER and DEEP_ARCHIVE.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/lifecycle-transition-general-considerations.html
    date: 2023-06
    for: b in aws_s3_bucket
    forbid: >-
      "STANDARD" in b.storage.lifecycle.transitions.to
      || b.storage.lifecycle.transitions.from_intelligent_tiering_to.exists(c, c in ["STANDARD", "STANDARD_IA"])
      || b.storage.lifecycle.transitions.from_onezone_ia_to.exists(c, !(c in ["GLACIER", "DEEP_ARCHIVE"]))

  - id: S3-LIFE-5
    text: S3 charges for at least 30 days in STANDARD_IA and ONEZONE_IA, 90 in GLACIER and 180 in DEEP_ARCHIVE.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/lifecycle-transition-general-considerations.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: >-
      (b.storage.objects.storage_class in ["STANDARD_IA", "ONEZONE_IA"] && b.storage.objects.days_in_class < 30)
      || (b.storage.objects.storage_class == "GLACIER" && b.storage.objects.days_in_class < 90)
      || (b.storage.objects.storage_class == "DEEP_ARCHIVE" && b.storage.objects.days_in_class < 180)
    require: b.storage.objects.early_deletion_fees

  - id: S3-LIFE-6
    text: Intelligent-Tiering archives objects after 90 to 730 days, and deep-archives them after 180 to 730.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_Tiering.html
    date: 2027-01
    for: b in aws_s3_bucket
    forbid: >-
      b.storage.intelligent_tiering.archive_days < 90 || b.storage.intelligent_tiering.archive_days > 730
      || b.storage.intelligent_tiering.deep_archive_days < 180
      || b.storage.intelligent_tiering.deep_archive_days > 730

  - id: S3-LIFE-7
    text: The fastest restore from DEEP_ARCHIVE promises no better than 12 hours.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/restoring-objects-retrieval-options.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.objects.storage_class == "DEEP_ARCHIVE"
    require: b.storage.objects.retrieval_hours >= 12

  - id: S3-LIFE-8
    text: Objects in ONEZONE_IA are lost with their Availability Zone.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/storage-class-intro.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.objects.storage_class == "ONEZONE_IA"
    forbid: b.storage.objects.survive_zone_loss

  # Definitions: how fields that describe one setting agree. The source is the page about that setting.

  - id: S3-DEF-1
    text: A bucket is fully blocked when its four Block Public Access settings are all on.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_PublicAccessBlockConfiguration.html
    date: 2027-01
    for: b in aws_s3_bucket
    require: >-
      b.storage.controls.public_access_fully_blocked
      == (b.storage.controls.public_access_block.block_public_acls
      && b.storage.controls.public_access_block.ignore_public_acls
      && b.storage.controls.public_access_block.block_public_policy
      && b.storage.controls.public_access_block.restrict_public_buckets)

  - id: S3-DEF-2
    text: An account is fully blocked when its four Block Public Access settings are all on.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_PublicAccessBlockConfiguration.html
    date: 2027-01
    for: b in aws_s3_bucket
    require: >-
      b.storage.controls.account_public_access_fully_blocked
      == (b.account.s3.public_access_block.block_public_acls
      && b.account.s3.public_access_block.ignore_public_acls
      && b.account.s3.public_access_block.block_public_policy
      && b.account.s3.public_access_block.restrict_public_buckets)

  - id: S3-DEF-3
    text: A bucket policy that grants anything to the public is a public policy.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/access-control-block-public-access.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.access.read_via_identity || b.storage.access.list_via_identity
    require: b.storage.policy.is_public

  - id: S3-DEF-4
    text: Public read is read without signing.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/access-control-block-public-access.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.access.public_read
    require: b.storage.access.unsigned_read

  - id: S3-DEF-5
    text: Access for everyone, or for every AWS account, comes from a public policy or a public ACL that is in effect.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/access-control-block-public-access.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: >-
      b.storage.access.public_list || b.storage.access.public_write || b.storage.access.public_admin
      || b.storage.access.authenticated_read || b.storage.access.authenticated_write
      || b.storage.access.authenticated_admin
    require: >-
      b.storage.access.public_acl_in_effect
      || (b.storage.access.public_list ? b.storage.access.list_via_identity : b.storage.policy.is_public)

  - id: S3-DEF-6
    text: Latent public access is granted but does not work.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/access-control-block-public-access.html
    date: 2023-06
    for: b in aws_s3_bucket
    forbid: >-
      (b.storage.access.latent_public_read
      && (b.storage.access.public_read
      || !(b.storage.access.read_via_identity || b.storage.access.read_via_resource)))
      || (b.storage.access.latent_public_list && b.storage.access.public_list)

  - id: S3-DEF-7
    text: A bucket policy that lets another account read or write gives external access.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/access-control-block-public-access.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.access.cross_account_read || b.storage.access.has_external_write
    require: b.storage.access.has_external_access

  - id: S3-DEF-8
    text: A bucket has a website endpoint only if it has a website configuration.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/WebsiteEndpoints.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.website.endpoint_in_use
    require: b.storage.website.enabled

  - id: S3-DEF-9
    text: Serving objects or a domain at the website endpoint is using it.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/WebsiteEndpoints.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.website.serves_objects || has(b.storage.website.custom_domain)
    require: b.storage.website.endpoint_in_use

  - id: S3-DEF-10
    text: Objects that are encrypted at rest are encrypted with some algorithm.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_PutBucketEncryption.html
    date: 2027-01
    for: b in aws_s3_bucket
    require: b.storage.encryption.at_rest_enabled == has(b.storage.encryption.algorithm)

  - id: S3-DEF-11
    text: Only KMS encryption uses a KMS key.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_ServerSideEncryptionByDefault.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.encryption.kms_key_id != "" || b.storage.encryption.customer_managed_key
    require: b.storage.encryption.algorithm in ["aws:kms", "aws:kms:dsse"]

  - id: S3-DEF-12
    text: Server access logging is on when a bucket is named to receive the logs, and only then.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_LoggingEnabled.html
    date: 2027-01
    for: b in aws_s3_bucket
    require: b.storage.logging.enabled == has(b.storage.logging.target_bucket)

  - id: S3-DEF-13
    text: A default retention has both a mode and a length.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_DefaultRetention.html
    date: 2027-01
    for: b in aws_s3_bucket
    require: has(b.storage.object_lock.mode) == (b.storage.object_lock.retention_days > 0)

  - id: S3-DEF-14
    text: Retention and legal holds are part of Object Lock.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/object-lock-overview.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: has(b.storage.object_lock.mode) || b.storage.object_lock.legal_hold
    require: b.storage.object_lock.enabled

  - id: S3-DEF-15
    text: A bucket replicates when it has a destination, which is another bucket.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_PutBucketReplication.html
    date: 2027-01
    for: b in aws_s3_bucket
    require: >-
      b.storage.replication.enabled == b.storage.replication.destinations.exists(d, true)
      && !(b in b.storage.replication.destinations)

  - id: S3-DEF-16
    text: Replicating anything takes a replication configuration.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_PutBucketReplication.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: >-
      b.storage.replication.objects_replicated || b.storage.replication.delete_markers
      || has(b.storage.replication.time_control_minutes)
    require: b.storage.replication.enabled

  - id: S3-DEF-17
    text: A lifecycle configuration has at least one rule.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_LifecycleExpiration.html
    date: 2027-01
    for: b in aws_s3_bucket
    require: b.storage.lifecycle.rules_configured == (b.storage.lifecycle.rule_count > 0)

  - id: S3-DEF-18
    text: Expiring objects and moving them between storage classes take lifecycle rules.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_LifecycleExpiration.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: >-
      b.storage.lifecycle.has_expiration || b.storage.lifecycle.has_noncurrent_version_expiration
      || b.storage.lifecycle.removes_expired_delete_markers || b.storage.lifecycle.has_transition
      || b.storage.erasure.by_lifecycle
    require: b.storage.lifecycle.rules_configured

  - id: S3-DEF-19
    text: A number of days until expiration belongs to a rule that expires objects.
    source: https://docs.aws.amazon.com/AmazonS3/latest/API/API_LifecycleExpiration.html
    date: 2027-01
    for: b in aws_s3_bucket
    when: b.storage.lifecycle.min_expiration_days > 0
    require: b.storage.lifecycle.has_expiration

  - id: S3-DEF-20
    text: A move to a storage class is a transition.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/lifecycle-transition-general-considerations.html
    date: 2023-06
    for: b in aws_s3_bucket
    require: >-
      b.storage.lifecycle.has_transition == b.storage.lifecycle.transitions.to.exists(c, true)
      && b.storage.lifecycle.transitions.from_intelligent_tiering_to
      .all(c, c in b.storage.lifecycle.transitions.to)
      && b.storage.lifecycle.transitions.from_onezone_ia_to.all(c, c in b.storage.lifecycle.transitions.to)

  - id: S3-DEF-21
    text: Reading an SSE-C object takes the key that was uploaded with it, so not everyone can.
    source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/ServerSideEncryptionCustomerKeys.html
    date: 2023-06
    for: b in aws_s3_bucket
    when: b.storage.encryption.algorithm == "SSE-C"
    forbid: b.storage.access.public_read
