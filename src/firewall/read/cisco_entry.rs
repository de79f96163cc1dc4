//! One entry of a Cisco access list, with the object groups that it names.

use indexmap::IndexMap;

use super::names;
use super::text::Words;
use crate::firewall::model::{Action, End, Ranges, Subject, Test};
use crate::firewall::packet::{ACK, Field, ICMP, ICMPV6, IPV6, PROTOCOLS_WITH_PORTS, RST, TCP, UDP};
use crate::firewall::values::{self, Addresses, is_numeral};

const DEEPEST_GROUP: usize = 16;
/// Over the whole file, with each group written out wherever it is named.
const MOST_MEMBERS: usize = 2_000_000;
/// Options that the packet model lacks. Each takes one value.
const UNMODELLED: [&str; 6] = ["dscp", "precedence", "tos", "time-range", "option", "flow-label"];

/// The words of each member of each group.
pub type Groups<'a> = IndexMap<&'a str, Vec<Vec<&'a str>>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Standard,
    Extended,
    /// The one-line form that takes netmasks where others take wildcards.
    WithNetmasks,
}

/// A test, an action and side effects.
type Entry = (Test, Action, Vec<(Test, String)>);

pub struct Entries<'a> {
    groups: &'a Groups<'a>,
    depth: usize,
    members: usize,
    pub names_fragments: bool,
}

impl<'a> Entries<'a> {
    pub fn new(groups: &'a Groups<'a>) -> Self {
        Self { groups, depth: 0, members: 0, names_fragments: false }
    }

    pub fn entry(&mut self, mut words: Words, kind: Kind, family: u128) -> Result<Entry, String> {
        let action = match &*words.take("`permit` or `deny`")?.to_lowercase() {
            "permit" => Action::Allow,
            "deny" => Action::Deny,
            "evaluate" => {
                return Ok((
                    Test::unknown(format!("evaluate {}", words.take("a name")?), Subject::Condition),
                    Action::Allow,
                    Vec::new(),
                ));
            }
            other => return Err(format!("expected `permit` or `deny`, found `{other}`")),
        };
        // The tests of IP's own header, and of the one after it.
        let (mut outer, mut inner, mut protocol) = (Vec::new(), Vec::new(), None);
        if kind == Kind::Standard {
            outer.push(self.address(&mut words, End::Source, kind, family)?);
        } else {
            if words.eat("object-group") {
                outer.push(
                    self.group(words.take("a group")?, Subject::Condition, &|this, words| this.service(words, family))?,
                );
            } else {
                protocol = protocol_of(words.take("a protocol")?, family)?;
                outer.extend(protocol.map(|protocol| Test::is(Field::Protocol, protocol)));
            }
            for end in [End::Source, End::Destination] {
                outer.push(self.address(&mut words, end, kind, family)?);
                if words.eat("portgroup") {
                    inner.push(self.group(words.take("a group")?, Subject::Port(end), &|_, words| {
                        ports(words, end)?.ok_or("expected ports".into())
                    })?);
                } else if protocol.is_some_and(|protocol| PROTOCOLS_WITH_PORTS.contains(&protocol)) {
                    inner.extend(ports(&mut words, end)?);
                }
            }
            inner.extend(message(&mut words, protocol)?);
        }
        let reflects = self.options(words, protocol, &mut outer, &mut inner)?;
        // A later fragment lacks the inner header: a permit takes it on trust, and a deny passes it over.
        match (inner.is_empty(), &action) {
            (true, _) => {}
            (false, Action::Allow) => outer.push(Test::any([Test::is(Field::Fragment, 1), Test::All(inner)])),
            (false, _) => outer.extend(inner.into_iter().chain([Test::is(Field::Fragment, 0)])),
        }
        let test = Test::All(outer);
        let effects = reflects.map(|effect| (test.clone(), effect)).into_iter().collect();
        Ok((test, action, effects))
    }

    /// Reads the rest of an entry, and gives its `reflect` option if it has one.
    fn options(
        &mut self,
        mut words: Words,
        protocol: Option<u128>,
        outer: &mut Vec<Test>,
        inner: &mut Vec<Test>,
    ) -> Result<Option<String>, String> {
        let any_of = |mask| Test::Masked { field: Field::Flags, value: 0, mask }.negated_if(true);
        let (mut flags, mut reflects) = (Vec::new(), None);
        while let Ok(option) = words.take("an option") {
            match option {
                "log" | "log-input" => {}
                "sequence" | "timeout" => drop(words.take("a number")?),
                "reflect" => reflects = Some(format!("reflect {}", words.take("a name")?)),
                "established" if protocol == Some(TCP) => inner.push(any_of(ACK | RST)),
                "ack" | "fin" | "psh" | "rst" | "syn" | "urg" if protocol == Some(TCP) => flags.push(option),
                "fragments" => {
                    self.names_fragments = true;
                    outer.push(Test::is(Field::Fragment, 1));
                }
                _ if UNMODELLED.contains(&option) => {
                    outer.push(Test::unknown(format!("{option} {}", words.take("a value")?), Subject::Condition))
                }
                "ttl" | "packet-length" | "match-any" | "match-all" => {
                    outer.push(Test::unknown(
                        format!("{option} {}", std::mem::take(&mut words.0).join(" ")),
                        Subject::Condition,
                    ));
                }
                _ => {
                    return Err(format!(
                        "`{option}` is not an option, port or ICMP message that jointly knows here; write ports and messages as numbers"
                    ));
                }
            }
        }
        match flags[..] {
            [] => {}
            [flag] => inner.push(any_of(values::flags([flag])?)),
            // Platforms disagree on whether several flags mean all of them or any.
            _ => inner.push(Test::unknown(format!("flags {}", flags.join(" ")), Subject::Condition)),
        }
        Ok(reflects)
    }

    fn address(&mut self, words: &mut Words, end: End, kind: Kind, family: u128) -> Result<Test, String> {
        let word = words.take("an address")?;
        let addresses = match &*word.to_lowercase() {
            "any" | "any4" => return Ok(Test::ALWAYS),
            "object-group" | "addrgroup" | "group-object" => {
                return self.group(words.take("a group")?, Subject::Address(end), &|this, words| {
                    this.address(words, end, Kind::WithNetmasks, family)
                });
            }
            "host" => Addresses::parse(words.take("an address")?, end)?,
            "range" => Addresses::parse(&format!("{}-{}", words.take("an address")?, words.take("an address")?), end)?,
            _ if word.contains(['/', ':']) => Addresses::parse(word, end)?,
            _ => {
                let (own, bits) = values::ip(word)?;
                // NX-OS allows a bare host, so the only thing that looks like a mask may be the destination.
                let is_destination = end == End::Source
                    && kind == Kind::Extended
                    && !words.0.iter().skip(1).any(|next| starts_address(next));
                let mask = words
                    .take_if(|next| !is_destination && next.contains('.') && !next.contains('/'))
                    .map(values::ip)
                    .transpose()?;
                Addresses::masked(
                    own,
                    bits,
                    mask.map_or(u128::MAX, |(_, mask)| if kind == Kind::WithNetmasks { mask } else { !mask }),
                    end,
                )
            }
        };
        if addresses.family == family {
            Ok(addresses.test)
        } else {
            Err(format!("`{word}` is of the other IP version than its list"))
        }
    }

    /// A member of a group of services.
    fn service(&mut self, words: &mut Words, family: u128) -> Result<Test, String> {
        let (protocols, protocol) = match words.take("a protocol")? {
            "group-object" => {
                return self
                    .group(words.take("a group")?, Subject::Condition, &|this, words| this.service(words, family));
            }
            "tcp-udp" => (Test::among(Field::Protocol, [TCP, UDP]), Some(TCP)),
            name => protocol_of(name, family)
                .map(|own| (own.map_or(Test::ALWAYS, |own| Test::is(Field::Protocol, own)), own))?,
        };
        let mut tests = vec![protocols];
        if matches!(protocol, Some(TCP | UDP)) {
            if words.eat("source") {
                tests.extend(ports(words, End::Source)?);
            }
            let bare = words.take_if(|word| names::port(word).is_ok()).map(names::port).transpose()?;
            tests.extend(
                bare.map(|port| Test::is(Field::DestinationPort, port))
                    .into_iter()
                    .chain(ports(words, End::Destination)?),
            );
        }
        tests.extend(message(words, protocol)?);
        Ok(Test::All(tests))
    }

    /// Any member of a group. What an undefined or empty group matches differs between releases, so it is unknown.
    fn group(
        &mut self,
        name: &str,
        subject: Subject,
        member: &dyn Fn(&mut Self, &mut Words) -> Result<Test, String>,
    ) -> Result<Test, String> {
        let Some(members) = self.groups.get(name).filter(|members| !members.is_empty()) else {
            return Ok(Test::unknown(name, subject));
        };
        (self.depth, self.members) = (self.depth + 1, self.members + members.len());
        if self.depth > DEEPEST_GROUP || self.members > MOST_MEMBERS {
            return Err(format!(
                "groups hold each other in a loop, nest over {DEEPEST_GROUP} deep or come to over {MOST_MEMBERS} members"
            ));
        }
        let mut tests = Vec::new();
        for line in members {
            let mut words = Words(line);
            words.take_if(|first| is_numeral(first) && line.len() > 1);
            let test = member(self, &mut words);
            let test =
                words.peek().filter(|_| test.is_ok()).map_or(test, |extra| Err(format!("`{extra}` is not expected")));
            tests.push(test.map_err(|cause| {
                if cause.starts_with("in the group") {
                    cause
                } else {
                    format!("in the group `{name}`, at `{}`: {cause}", line.join(" "))
                }
            })?);
        }
        self.depth -= 1;
        Ok(Test::any(tests))
    }
}

fn starts_address(word: &str) -> bool {
    word.contains('.')
        || ["any", "host", "object-group", "addrgroup"].iter().any(|start| start.eq_ignore_ascii_case(word))
}

/// `None` for every protocol.
fn protocol_of(name: &str, family: u128) -> Result<Option<u128>, String> {
    match &*name.to_lowercase() {
        "ip" => Ok(None),
        "ipv6" if family == IPV6 => Ok(None),
        "icmp" if family == IPV6 => Ok(Some(ICMPV6)),
        name => values::protocol(name).map(Some),
    }
}

fn ports(words: &mut Words, end: End) -> Result<Option<Test>, String> {
    let Some(operator) = words.take_if(|word| ["eq", "neq", "lt", "gt", "range"].contains(&&*word.to_lowercase()))
    else {
        return Ok(None);
    };
    let first = names::port(words.take("a port")?)?;
    let between = |range| Test::In(end.port(), Ranges::from_buf([range]));
    Ok(Some(match &*operator.to_lowercase() {
        "lt" => between((first, u16::MAX.into())).negated_if(true),
        "gt" => between((0, first)).negated_if(true),
        "range" => {
            let last = names::port(words.take("a port")?)?;
            between(values::ordered(&format!("{first} {last}"), (first, last))?)
        }
        operator => {
            let more = std::iter::from_fn(|| words.take_if(|word| is_numeral(word) || names::port(word).is_ok()))
                .map(names::port);
            Test::among(end.port(), [Ok(first)].into_iter().chain(more).collect::<Result<Vec<_>, _>>()?)
                .negated_if(operator == "neq")
        }
    }))
}

fn message(words: &mut Words, protocol: Option<u128>) -> Result<Option<Test>, String> {
    let Some(protocol @ (ICMP | ICMPV6)) = protocol else { return Ok(None) };
    match words.take_if(is_numeral) {
        Some(kind) => names::type_and_code(kind, words.take_if(is_numeral).unwrap_or("any")).map(Some),
        None => words
            .take_if(|word| names::message(protocol, word).is_some())
            .map(|name| names::icmp(protocol, name))
            .transpose(),
    }
}
