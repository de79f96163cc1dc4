//! The names that vendors give to ports and to ICMP messages.

use crate::firewall::model::Test;
use crate::firewall::packet::{Field, ICMP};
use crate::firewall::values;

/// Cisco's names, and the usual ones of `/etc/services`.
#[rustfmt::skip]
const PORTS: &[(&str, u128)] = &[
    ("echo", 7), ("discard", 9), ("daytime", 13), ("chargen", 19), ("ftp-data", 20), ("ftp", 21), ("ssh", 22),
    ("telnet", 23), ("smtp", 25), ("time", 37), ("nameserver", 42), ("whois", 43), ("tacacs", 49), ("domain", 53),
    ("bootps", 67), ("bootpc", 68), ("tftp", 69), ("gopher", 70), ("finger", 79), ("www", 80), ("http", 80),
    ("hostname", 101), ("pop2", 109), ("pop3", 110), ("sunrpc", 111), ("ident", 113), ("nntp", 119), ("ntp", 123),
    ("msrpc", 135), ("netbios-ns", 137), ("netbios-dgm", 138), ("netbios-ss", 139), ("snmp", 161), ("snmptrap", 162),
    ("xdmcp", 177), ("bgp", 179), ("irc", 194), ("dnsix", 195), ("mobile-ip", 434), ("https", 443),
    ("pim-auto-rp", 496), ("isakmp", 500), ("exec", 512), ("biff", 512), ("login", 513), ("who", 513), ("cmd", 514),
    ("syslog", 514), ("lpd", 515), ("talk", 517), ("rip", 520), ("uucp", 540), ("klogin", 543), ("kshell", 544),
    ("non500-isakmp", 4500),
];

#[rustfmt::skip]
const MESSAGES_4: &[(&str, &str)] = &[
    ("echo-reply", "0"), ("unreachable", "3"), ("destination-unreachable", "3"), ("net-unreachable", "3/0"),
    ("host-unreachable", "3/1"), ("protocol-unreachable", "3/2"), ("port-unreachable", "3/3"),
    ("packet-too-big", "3/4"), ("fragmentation-needed", "3/4"), ("administratively-prohibited", "3/13"),
    ("source-quench", "4"), ("redirect", "5"), ("echo", "8"), ("echo-request", "8"), ("router-advertisement", "9"),
    ("router-solicitation", "10"), ("time-exceeded", "11"), ("ttl-exceeded", "11/0"), ("reassembly-timeout", "11/1"),
    ("parameter-problem", "12"), ("timestamp-request", "13"), ("timestamp-reply", "14"), ("information-request", "15"),
    ("information-reply", "16"), ("mask-request", "17"), ("mask-reply", "18"), ("traceroute", "30"),
];

#[rustfmt::skip]
const MESSAGES_6: &[(&str, &str)] = &[
    ("unreachable", "1"), ("destination-unreachable", "1"), ("port-unreachable", "1/4"), ("packet-too-big", "2"),
    ("time-exceeded", "3"), ("parameter-problem", "4"), ("echo-request", "128"), ("echo-reply", "129"),
    ("mld-query", "130"), ("mld-report", "131"), ("mld-reduction", "132"), ("router-solicitation", "133"),
    ("router-advertisement", "134"), ("nd-ns", "135"), ("neighbor-solicitation", "135"), ("nd-na", "136"),
    ("neighbor-advertisement", "136"), ("redirect", "137"),
];

pub fn port(text: &str) -> Result<u128, String> {
    values::look_up(PORTS, text).map_or_else(|| values::port(text), Ok)
}

/// A message's `TYPE` or `TYPE/CODE`.
pub fn message(protocol: u128, name: &str) -> Option<&'static str> {
    values::look_up(if protocol == ICMP { MESSAGES_4 } else { MESSAGES_6 }, name)
}

/// Either part may be `any` or -1.
pub fn type_and_code(kind: &str, code: &str) -> Result<Test, String> {
    let parts = [(Field::IcmpType, kind, "an ICMP type"), (Field::IcmpCode, code, "an ICMP code")];
    let given = parts.into_iter().filter(|(_, text, _)| *text != "-1" && !text.eq_ignore_ascii_case("any"));
    given
        .map(|(field, text, what)| Ok(Test::is(field, values::number(text, what, 255)?)))
        .collect::<Result<_, _>>()
        .map(Test::All)
}

/// A name, `TYPE` or `TYPE/CODE`.
pub fn icmp(protocol: u128, text: &str) -> Result<Test, String> {
    let text = message(protocol, text).unwrap_or(text);
    let (kind, code) = text.split_once('/').unwrap_or((text, "any"));
    type_and_code(kind, code)
}
