types:
  vpc:
    block: cidr
    resolver: ip
resources:
  primary: vpc
  recovery: vpc
requirements:
  - id: primary-range
    text: The primary VPC keeps its range.
    require: primary.block == cidr("10.0.0.0/16")
  - id: recovery-range
    text: The recovery VPC takes at least a /20 from the range of the site.
    require: cidr("10.0.0.0/16").containsCIDR(recovery.block) && recovery.block.prefixLength() <= 20
  - id: peered
    text: The two VPCs are peered, so their ranges are apart.
    forbid: primary.block.overlaps(recovery.block)
  - id: resolver
    text: The primary VPC's resolver has an address inside it.
    require: primary.block.containsIP(primary.resolver)
