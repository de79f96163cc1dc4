//! The one packet model that every vendor's rules test.

use super::model::Unknown;

/// A part of a packet, or of the way it travels. Diagrams test them in this order, which keeps real rule sets small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field {
    InInterface,
    OutInterface,
    Family,
    Source4,
    Source6,
    Mac,
    Destination4,
    Destination6,
    Protocol,
    DestinationPort,
    SourcePort,
    IcmpType,
    IcmpCode,
    Flags,
    State,
    /// Whether it is a fragment other than the first.
    Fragment,
    Profile,
    /// Whether it arrives by Windows's edge traversal.
    Edge,
    Program,
    Service,
    Package,
    Owner,
}

pub const IPV4: u128 = 0;
pub const IPV6: u128 = 1;
pub const ICMP: u128 = 1;
pub const TCP: u128 = 6;
pub const UDP: u128 = 17;
pub const ICMPV6: u128 = 58;
/// TCP, UDP, DCCP, SCTP and UDP-Lite.
pub const PROTOCOLS_WITH_PORTS: [u128; 5] = [TCP, UDP, 33, 132, 136];
/// The TCP flags, from the lowest bit.
pub const FLAGS: [&str; 6] = ["fin", "syn", "rst", "psh", "ack", "urg"];
pub const FIN: u128 = 1;
pub const SYN: u128 = 2;
pub const RST: u128 = 4;
pub const ACK: u128 = 16;

impl Field {
    #[rustfmt::skip]
    pub const ALL: [Field; 22] = {
        use Field::*;
        [
            InInterface, OutInterface, Family, Source4, Source6, Mac, Destination4, Destination6, Protocol,
            DestinationPort, SourcePort, IcmpType, IcmpCode, Flags, State, Fragment, Profile, Edge, Program, Service,
            Package, Owner,
        ]
    };

    /// Its name in flows and in reports.
    pub fn key(self) -> &'static str {
        match self {
            Field::InInterface => "in",
            Field::OutInterface => "out",
            Field::Family => "family",
            Field::Source4 | Field::Source6 => "src",
            Field::Mac => "mac",
            Field::Destination4 | Field::Destination6 => "dst",
            Field::Protocol => "protocol",
            Field::DestinationPort => "dport",
            Field::SourcePort => "sport",
            Field::IcmpType => "icmp_type",
            Field::IcmpCode => "icmp_code",
            Field::Flags => "flags",
            Field::State => "state",
            Field::Fragment => "fragment",
            Field::Profile => "profile",
            Field::Edge => "edge",
            Field::Program => "program",
            Field::Service => "service",
            Field::Package => "package",
            Field::Owner => "owner",
        }
    }

    /// The names of its values, if it has only a few.
    pub fn choices(self) -> &'static [&'static str] {
        match self {
            Field::Family => &["ipv4", "ipv6"],
            Field::State => &["new", "established", "related", "invalid", "untracked"],
            Field::Fragment | Field::Edge => &["no", "yes"],
            Field::Profile => &["domain", "private", "public"],
            _ => &[],
        }
    }

    /// Its highest value; `None` if its values are text.
    pub fn highest(self) -> Option<u128> {
        match self {
            Field::Source4 | Field::Destination4 => Some(u32::MAX.into()),
            Field::Source6 | Field::Destination6 => Some(u128::MAX),
            Field::SourcePort | Field::DestinationPort => Some(u16::MAX.into()),
            Field::Protocol | Field::IcmpType | Field::IcmpCode => Some(u8::MAX.into()),
            Field::Flags => Some((1 << FLAGS.len()) - 1),
            _ => (self.choices().len() as u128).checked_sub(1),
        }
    }
}

/// One packet, and what the unknowns are for it.
#[derive(Clone, Debug, Default)]
pub struct Packet {
    pub numbers: [u128; Field::ALL.len()],
    pub names: [String; Field::ALL.len()],
    /// The unknowns that hold.
    pub holding: Vec<Unknown>,
}

impl Packet {
    /// Whether a packet of this family and protocol has `field` at all.
    pub fn has(&self, field: Field) -> bool {
        let number = |field: Field| self.numbers[field as usize];
        let protocol = Some(number(Field::Protocol)).filter(|_| number(Field::Fragment) == 0);
        match field {
            Field::Source4 | Field::Destination4 => number(Field::Family) == IPV4,
            Field::Source6 | Field::Destination6 => number(Field::Family) == IPV6,
            Field::SourcePort | Field::DestinationPort => protocol.is_some_and(|p| PROTOCOLS_WITH_PORTS.contains(&p)),
            Field::IcmpType | Field::IcmpCode => matches!(protocol, Some(ICMP | ICMPV6)),
            Field::Flags => protocol == Some(TCP),
            _ => true,
        }
    }
}
