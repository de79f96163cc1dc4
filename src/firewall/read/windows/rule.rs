//! What the properties of a Windows rule mean.

use crate::firewall::model::{Action, Direction, End, Rule, Subject, Test};
use crate::firewall::packet::{Field, ICMP, ICMPV6, TCP, UDP};
use crate::firewall::read::Instances;
use crate::firewall::values::{self, any_item, look_up};
use crate::input::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Name,
    Group,
    Description,
    Source,
    Enabled,
    Direction,
    Action,
    Override,
    Security,
    Profile,
    Protocol,
    LocalAddress,
    RemoteAddress,
    LocalPort,
    RemotePort,
    Edge,
    Program,
    Service,
    Package,
    Owner,
    Users,
    Computers,
    Principals,
    AppId,
    Interfaces,
}

#[rustfmt::skip]
const TITLES: &[(&str, Key)] = &[
    ("Name", Key::Name), ("Rule Name", Key::Name), ("Group", Key::Group), ("Grouping", Key::Group),
    ("Description", Key::Description), ("Rule source", Key::Source), ("Enabled", Key::Enabled),
    ("Direction", Key::Direction), ("Action", Key::Action), ("Override", Key::Override), ("Security", Key::Security),
    ("Profile", Key::Profile), ("Profiles", Key::Profile), ("Protocol", Key::Protocol),
    ("Local Address", Key::LocalAddress), ("LocalIP", Key::LocalAddress), ("Remote Address", Key::RemoteAddress),
    ("RemoteIP", Key::RemoteAddress), ("Local Port", Key::LocalPort), ("LocalPort", Key::LocalPort),
    ("Remote Port", Key::RemotePort), ("RemotePort", Key::RemotePort), ("Edge traversal", Key::Edge),
    ("Program", Key::Program), ("Service", Key::Service), ("Application Package", Key::Package),
    ("Local User Owner", Key::Owner), ("Authorized Users", Key::Users), ("RemoteUserGroup", Key::Users),
    ("Authorized Computers", Key::Computers), ("RemoteComputerGroup", Key::Computers),
    ("Authorized Local Principals", Key::Principals), ("PolicyAppId", Key::AppId), ("InterfaceTypes", Key::Interfaces),
];

/// Sets that only the running host knows: each spelling without its spaces, and the name of the unknown.
#[rustfmt::skip]
const ADDRESS_KEYWORDS: &[(&str, &str)] = &[
    ("LocalSubnet", "Local subnet"), ("DefaultGateway", "Default gateway"), ("DNS", "DNS servers"),
    ("DNSServers", "DNS servers"), ("DHCP", "DHCP servers"), ("DHCPServers", "DHCP servers"), ("WINS", "WINS servers"),
    ("WINSServers", "WINS servers"), ("Internet", "Internet"), ("Intranet", "Intranet"),
    ("RemoteCorpNetwork", "Remote Corp Network"), ("PlayToRenderers", "PlayTo Renderers"),
    ("CaptivePortalAddresses", "Captive Portal Addresses"),
];
#[rustfmt::skip]
const PORT_KEYWORDS: &[(&str, &str)] = &[
    ("RPC", "RPC Dynamic Ports"), ("RPCDynamicPorts", "RPC Dynamic Ports"), ("RPC-EPMap", "RPC Endpoint Mapper"),
    ("RPCEndpointMapper", "RPC Endpoint Mapper"), ("IPHTTPS", "IPHTTPS"), ("Teredo", "Edge Traversal"),
    ("EdgeTraversal", "Edge Traversal"), ("Ply2Disc", "PlayTo Discovery"), ("PlayToDiscovery", "PlayTo Discovery"),
    ("mDNS", "mDNS"), ("DHCP", "DHCP"),
];

impl Key {
    pub fn of(title: &str) -> Option<Key> {
        look_up(TITLES, title)
    }

    fn title(self) -> &'static str {
        TITLES.iter().find(|(_, key)| *key == self).map_or("", |(title, _)| title)
    }
}

/// Rules are not ordered, but their kinds are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Bypass,
    Block,
    Allow,
    Disabled,
}

#[derive(Default)]
pub struct Draft<'a> {
    values: [Option<&'a str>; Key::Interfaces as usize + 1],
    /// The ICMP types and codes, if the file gives them.
    pub messages: Option<Test>,
}

impl<'a> Draft<'a> {
    pub fn set(&mut self, key: Key, value: &'a str) {
        self.values[key as usize] = Some(value);
    }

    pub fn get(&self, key: Key) -> Option<&'a str> {
        self.values[key as usize]
    }

    /// The value, unless it restricts nothing.
    fn limit(&self, key: Key) -> Option<&'a str> {
        self.get(key).filter(|value| !value.eq_ignore_ascii_case("any"))
    }

    fn word<T: Copy>(&self, key: Key, known: &[(&str, T)]) -> Result<T, String> {
        let value = self.get(key).ok_or_else(|| format!("this rule has no `{}`", key.title()))?;
        look_up(known, value.split(" (").next().unwrap_or(value)).ok_or_else(|| {
            let known = crate::input::one_of(known.iter().map(|(word, _)| *word));
            format!("`{value}` is not a value of `{}`; write {known}, in English", key.title())
        })
    }

    pub fn direction(&self) -> Result<Direction, String> {
        self.word(Key::Direction, &[("In", Direction::In), ("Out", Direction::Out)])
    }

    pub fn rule(
        mut self,
        span: Span,
        direction: Direction,
        instances: &mut Instances,
    ) -> Result<(Precedence, Rule), String> {
        let (name, yes_or_no) = (self.get(Key::Name).unwrap_or_default(), [("Yes", true), ("No", false)]);
        let actions = [
            ("Allow", Precedence::Allow),
            ("Block", Precedence::Block),
            ("Secure", Precedence::Allow),
            ("Bypass", Precedence::Bypass),
        ];
        let mut precedence = self.word(Key::Action, &actions)?;
        let action = Action::allowing(precedence != Precedence::Block);
        if self.get(Key::Override).is_some() && self.word(Key::Override, &yes_or_no)? && action.allows() {
            precedence = Precedence::Bypass;
        }
        let mut tests = Vec::with_capacity(5);
        let protocol = self.network(direction, &mut tests)?;
        self.host(&mut tests)?;
        let is_secure = self
            .get(Key::Action)
            .is_some_and(|action| action.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("secure")));
        let security = self.get(Key::Security).filter(|needed| !needed.eq_ignore_ascii_case("NotRequired"));
        let security = security.or(self.get(Key::Action).filter(|_| is_secure || precedence == Precedence::Bypass));
        tests.extend(security.map(|needed| Test::unknown(format!("IPsec: {needed}"), Subject::Condition)));
        if action.allows() && self.get(Key::Edge).is_some_and(|edge| !edge.eq_ignore_ascii_case("yes")) {
            let is_deferred = self.get(Key::Edge).is_some_and(|edge| !edge.eq_ignore_ascii_case("no"));
            let deferred = is_deferred.then(|| Test::unknown("deferred edge traversal", Subject::Condition));
            tests.push(Test::any([Test::is(Field::Edge, 0)].into_iter().chain(deferred)));
        }
        let hidden = self
            .hidden(protocol)
            .map(|what| instances.unknown(format!("{what} of {name}"), Subject::Condition, &tests));
        tests.extend(hidden.into_iter().chain(self.messages.take()));
        let precedence = if self.word(Key::Enabled, &yes_or_no)? { precedence } else { Precedence::Disabled };
        Ok((precedence, Rule::new(name, span, Test::All(tests), action)))
    }

    /// What the rule may test although this kind of file does not show it.
    fn hidden(&self, protocol: Option<u128>) -> Option<&'static str> {
        match (self.get(Key::Direction), self.get(Key::Program)) {
            (Some(_), None) if self.get(Key::Interfaces).is_none() => Some("program"),
            (None, Some(_)) if matches!(protocol, Some(ICMP | ICMPV6)) => Some("ICMP types"),
            (None, Some(path)) if program(path).ends_with("\\svchost.exe") => Some("service"),
            _ => None,
        }
    }

    fn network(&self, direction: Direction, tests: &mut Vec<Test>) -> Result<Option<u128>, String> {
        let (local, remote) = direction.local_and_remote();
        for (key, end) in [(Key::LocalAddress, local), (Key::RemoteAddress, remote)] {
            tests.extend(self.limit(key).map(|list| any_item(list, |item| address(item, end))).transpose()?);
        }
        let protocol = self.limit(Key::Protocol).map(values::protocol).transpose()?;
        tests.extend(protocol.map(|protocol| Test::is(Field::Protocol, protocol)));
        for (key, end) in [(Key::LocalPort, local), (Key::RemotePort, remote)] {
            let Some(list) = self.limit(key).filter(|&list| list != "0-65535") else { continue };
            match protocol {
                None => tests.push(Test::among(Field::Protocol, [TCP, UDP])),
                Some(TCP | UDP) => {}
                Some(_) => return Err(format!("only TCP and UDP rules have ports; write `Any` for `{list}`")),
            }
            tests.push(any_item(list, |item| port(item, end))?);
        }
        Ok(protocol)
    }

    fn host(&self, tests: &mut Vec<Test>) -> Result<(), String> {
        if let Some(list) = self.limit(Key::Profile).filter(|list| !list.eq_ignore_ascii_case("all")) {
            tests.push(any_item(list, |item| Ok(Test::is(Field::Profile, values::choice(Field::Profile, item)?)))?);
        }
        tests.extend(self.limit(Key::Program).map(|path| Test::named(Field::Program, program(path))));
        for (key, field) in [(Key::Service, Field::Service), (Key::Package, Field::Package), (Key::Owner, Field::Owner)]
        {
            tests.extend(self.limit(key).map(|name| Test::named(field, name.to_lowercase())));
        }
        for key in [Key::Users, Key::Computers, Key::Principals, Key::AppId, Key::Interfaces] {
            let value = self.limit(key).filter(|value| !value.eq_ignore_ascii_case("none"));
            tests.extend(value.map(|value| Test::unknown(format!("{}: {value}", key.title()), Subject::Condition)));
        }
        let is_empty = |&&(_, key): &&(&str, Key)| key as usize >= Key::Program as usize && self.get(key) == Some("");
        TITLES
            .iter()
            .find(is_empty)
            .map_or(Ok(()), |(title, _)| Err(format!("`{title}` is empty; write `Any` for no limit")))
    }
}

fn keyword(known: &[(&str, &str)], text: &str, subject: Subject) -> Option<Test> {
    let name = text.starts_with(char::is_alphabetic).then(|| look_up(known, &text.replace(' ', "")))?;
    name.map(|name| Test::unknown(name, subject))
}

fn address(text: &str, end: End) -> Result<Test, String> {
    keyword(ADDRESS_KEYWORDS, text, Subject::Address(end)).map_or_else(|| values::addresses(text, end), Ok)
}

fn port(text: &str, end: End) -> Result<Test, String> {
    keyword(PORT_KEYWORDS, text, Subject::Port(end)).map_or_else(|| values::ports(text, end), Ok)
}

/// One spelling for a program's path, taking Windows to be installed in its usual place.
pub fn program(path: &str) -> String {
    let folders = [
        ("%systemroot%", "c:\\windows"),
        ("%windir%", "c:\\windows"),
        ("%programfiles%", "c:\\program files"),
        ("%programfiles(x86)%", "c:\\program files (x86)"),
    ];
    folders.into_iter().fold(path.to_lowercase(), |path, (variable, folder)| path.replace(variable, folder))
}
