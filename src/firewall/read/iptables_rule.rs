//! The matches and the target of one iptables rule.

use super::text::Words;
use super::{Instances, names};
use crate::firewall::flow::interface;
use crate::firewall::model::{Action, End, Ranges, Subject, Test};
use crate::firewall::packet::{ACK, FIN, Field, ICMP, ICMPV6, PROTOCOLS_WITH_PORTS, RST, SYN, TCP, UDP};
use crate::firewall::values::{self, Addresses, any_item};

const LOGGING: &str = "LOG NFLOG ULOG TRACE AUDIT LED";
const MARKING: &str = "MARK CONNMARK CT NOTRACK TCPMSS CHECKSUM TOS DSCP TTL HL CLASSIFY SET SECMARK CONNSECMARK TEE \
                       ECN HMARK TCPOPTSTRIP IDLETIMER RATEEST";
const REWRITING: &str = "DNAT SNAT MASQUERADE REDIRECT NETMAP TPROXY";
const DELEGATING: &str = "QUEUE NFQUEUE SYNPROXY TARPIT";
/// Modules whose every option is modelled, so that any other is a slip.
const MODELLED: &str = "state multiport iprange mac comment udp icmp icmp6";
/// Modules that say the same of a packet wherever it meets them.
const STATELESS: &str =
    "addrtype owner pkttype conntrack hl ttl rt frag physdev rpfilter length tos dscp set policy tcp sctp";

fn lists(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

pub enum Target<'a> {
    Known(Action),
    Jump(&'a str),
    Goto(&'a str),
    /// Changes something and carries on.
    Effect(String),
    /// May accept, drop or carry on.
    Foreign(String),
}

pub struct Parsed<'a> {
    pub test: Test,
    pub target: Target<'a>,
    pub effects: Vec<(Test, String)>,
    pub names_fragments: bool,
}

/// A module or a target, with the words of those options that are not modelled.
struct Extension<'a> {
    words: Vec<&'a str>,
    is_target: bool,
    /// How many modelled tests come before it.
    after: usize,
}

struct Matches {
    dump: Dump,
    tests: Vec<Test>,
    protocol: Option<u128>,
    /// Each option that reads a header, with the protocols that have it.
    needs: Vec<(String, &'static [u128])>,
    anonymous_macs: Vec<bool>,
    names_fragments: bool,
}

/// What a rule's file says about it.
#[derive(Clone, Copy)]
pub struct Dump {
    pub family: u128,
    /// Whether it says that a kernel wrote it.
    pub is_generated: bool,
}

pub fn parse<'a>(
    options: &'a [&'a str],
    dump: Dump,
    instances: &mut Instances,
    is_chain: impl Fn(&str) -> bool,
) -> Result<Parsed<'a>, String> {
    let mut matches = Matches {
        dump,
        tests: Vec::new(),
        protocol: None,
        needs: Vec::new(),
        anonymous_macs: Vec::new(),
        names_fragments: false,
    };
    let (mut words, mut extensions, mut goto) = (Words(options), Vec::<Extension>::new(), None);
    while words.peek().is_some() {
        let is_negated = words.eat("!");
        let option = words.take("an option")?;
        let is_target = matches!(option, "-j" | "--jump");
        match option {
            "-m" | "--match" | "-j" | "--jump" => {
                extensions.push(Extension { words: vec![words.take("a name")?], is_target, after: matches.tests.len() })
            }
            "-g" | "--goto" => goto = Some(words.take("a chain")?),
            "--comment" => drop(words.take("a comment")?),
            _ if matches.read(option, is_negated, &mut words)? => {}
            _ => {
                let owner =
                    extensions.last_mut().filter(|owner| option.starts_with("--") && !lists(MODELLED, owner.words[0]));
                let owner = owner
                    .ok_or_else(|| format!("`{option}` is not an option here; check its spelling and its `-m`"))?;
                owner.words.extend(is_negated.then_some("!").into_iter().chain([option]));
                let negates_next = |words: &Words| matches!(words.0, ["!", next, ..] if next.starts_with('-'));
                while !negates_next(&words)
                    && let Some(value) = words.take_if(|word| !word.starts_with('-'))
                {
                    owner.words.push(value.trim_matches('"'));
                }
            }
        }
    }
    if let Some((option, _)) =
        matches.needs.iter().find(|(_, protocols)| !matches.protocol.is_some_and(|own| protocols.contains(&own)))
    {
        return Err(format!("`{option}` needs a `-p` with a protocol that has it"));
    }
    let (mut target, mut effects, mut unknowns) = (goto.map(Target::Goto), Vec::new(), Vec::new());
    for is_negated in matches.anonymous_macs {
        unknowns.push(
            instances.unknown("anonymised MAC address".into(), Subject::Sender, &matches.tests).negated_if(is_negated),
        );
    }
    for Extension { words, is_target, after } in extensions {
        let is_modelled = words.len() == 1
            && (lists(MODELLED, words[0])
                || ["tcp", "sctp", "conntrack", "set", "dccp", "udplite"].contains(&words[0]));
        if is_target && target.replace(target_of(&words, &is_chain)?).is_some() {
            return Err("a rule has one target".into());
        } else if is_target || is_modelled {
            continue;
        }
        if words[0] == "recent" && !words.contains(&"--rcheck") {
            effects.push((Test::All([&matches.tests[..after], &unknowns].concat()), words.join(" ")));
        }
        unknowns.push(module(&words, &matches.tests, instances));
    }
    matches.tests.append(&mut unknowns);
    let target = target.unwrap_or(Target::Known(Action::Continue));
    Ok(Parsed { test: Test::All(matches.tests), target, effects, names_fragments: matches.names_fragments })
}

/// A module that the packet and the file do not decide.
fn module(words: &[&str], beside: &[Test], instances: &mut Instances) -> Test {
    let is_negated = words.get(1) == Some(&"!")
        && (words[0] == "recent" || words.iter().filter(|word| word.starts_with("--")).count() == 1);
    let name = [&words[..1], &words[1 + usize::from(is_negated)..]].concat().join(" ");
    let test = match words[0] {
        "recent" if words.contains(&"--set") => Test::ALWAYS,
        module if lists(STATELESS, module) => Test::unknown(name, Subject::Condition),
        _ => instances.unknown(name, Subject::Condition, beside),
    };
    test.negated_if(is_negated)
}

fn target_of<'a>(words: &[&'a str], is_chain: impl Fn(&str) -> bool) -> Result<Target<'a>, String> {
    Ok(match *words {
        ["ACCEPT"] => Target::Known(Action::Allow),
        ["DROP"] | ["REJECT"] | ["REJECT", "--reject-with", _] => Target::Known(Action::Deny),
        ["RETURN"] => Target::Known(Action::Return),
        [name] if is_chain(name) => Target::Jump(name),
        [name, option, ..] if is_chain(name) || lists("ACCEPT DROP REJECT RETURN", name) => {
            return Err(format!("`{option}` is not an option of `{name}`"));
        }
        ["CT", "--notrack"] => Target::Effect("NOTRACK".into()),
        [name, ..] if lists(LOGGING, name) => Target::Known(Action::Continue),
        [name, ..] if lists(MARKING, name) => Target::Effect(words.join(" ")),
        [name, ..] if lists(REWRITING, name) => Target::Known(Action::Rewrite(words.join(" ").into())),
        [name] if !lists(DELEGATING, name) => Target::Jump(name),
        _ => Target::Foreign(words.join(" ")),
    })
}

impl Matches {
    /// Reads `option` and its value, if it is one that is modelled.
    fn read(&mut self, option: &str, mut is_negated: bool, words: &mut Words) -> Result<bool, String> {
        // Old versions put the `!` before the value.
        let mut value = || {
            is_negated ^= words.eat("!");
            words.take(&format!("a value for `{option}`"))
        };
        let address = |text: &str, end| match Addresses::parse(text, end)? {
            addresses if addresses.family == self.dump.family => Ok(addresses.test),
            _ => Err(format!("`{text}` is of the other IP version than this dump")),
        };
        let mut header: &'static [u128] = &[];
        let test = match option {
            "-s" | "--source" | "--src" | "--src-range" => any_item(value()?, |text| address(text, End::Source))?,
            "-d" | "--destination" | "--dst" | "--dst-range" => {
                any_item(value()?, |text| address(text, End::Destination))?
            }
            "-i" | "--in-interface" => interface(Field::InInterface, value()?),
            "-o" | "--out-interface" => interface(Field::OutInterface, value()?),
            "-p" | "--protocol" => {
                let text = value()?;
                let protocol = if text.eq_ignore_ascii_case("all") { 0 } else { values::protocol(text)? };
                self.protocol = Some(protocol).filter(|_| !is_negated);
                if protocol == 0 { Test::ALWAYS } else { Test::is(Field::Protocol, protocol) }
            }
            "-f" | "--fragment" => {
                self.names_fragments = true;
                Test::is(Field::Fragment, 1)
            }
            "--state" | "--ctstate" => any_item(value()?, state)?,
            "--mac-source" => match value()?.to_lowercase() {
                anonymised if anonymised.contains('x') => {
                    self.anonymous_macs.push(is_negated);
                    return Ok(true);
                }
                mac => Test::named(Field::Mac, mac),
            },
            "--match-set" => match (value()?, value()?) {
                (set, "src") => Test::unknown(set, Subject::Address(End::Source)),
                (set, "dst") => Test::unknown(set, Subject::Address(End::Destination)),
                (set, ends) => Test::unknown(format!("{set} {ends}"), Subject::Condition),
            },
            _ => {
                // The kernel takes a reversed UDP range, and matches no packet with it.
                let may_be_reversed = self.dump.is_generated && self.protocol == Some(UDP);
                let Some(found) = header_test(option, may_be_reversed, &mut value)? else { return Ok(false) };
                header = found.1;
                found.0
            }
        };
        self.tests.push(test.negated_if(is_negated));
        if !header.is_empty() {
            self.needs.push((option.into(), header));
            self.tests.push(Test::is(Field::Fragment, 0));
        }
        Ok(true)
    }
}

/// A test of the header after IP's, which later fragments lack, with the protocols that have that header.
fn header_test<'a>(
    option: &str,
    may_be_reversed: bool,
    value: &mut impl FnMut() -> Result<&'a str, String>,
) -> Result<Option<(Test, &'static [u128])>, String> {
    let on = |end: End, ranges: Ranges| Test::In(end.port(), ranges);
    let ports = |list| ports(list, may_be_reversed);
    Ok(Some(match option {
        "--sport" | "--sports" | "--source-port" | "--source-ports" => {
            (on(End::Source, ports(value()?)?), &PROTOCOLS_WITH_PORTS)
        }
        "--dport" | "--dports" | "--destination-port" | "--destination-ports" => {
            (on(End::Destination, ports(value()?)?), &PROTOCOLS_WITH_PORTS)
        }
        "--ports" => {
            let ranges = ports(value()?)?;
            (Test::any([End::Source, End::Destination].map(|end| on(end, ranges.clone()))), &PROTOCOLS_WITH_PORTS)
        }
        "--syn" => (Test::Masked { field: Field::Flags, value: SYN, mask: FIN | SYN | RST | ACK }, &[TCP]),
        "--tcp-flags" => {
            let (mask, value) = (values::flags(value()?.split(','))?, values::flags(value()?.split(','))?);
            (if value & !mask == 0 { Test::Masked { field: Field::Flags, value, mask } } else { Test::NEVER }, &[TCP])
        }
        // Type 255 is how the kernel spells "any".
        "--icmp-type" => (names::icmp(ICMP, Some(value()?).filter(|&kind| kind != "255").unwrap_or("any"))?, &[ICMP]),
        "--icmpv6-type" => (names::icmp(ICMPV6, value()?)?, &[ICMPV6]),
        _ => return Ok(None),
    }))
}

fn ports(list: &str, may_be_reversed: bool) -> Result<Ranges, String> {
    let end = |text: &str, open| if text.is_empty() { Ok(open) } else { names::port(text) };
    let range = |text: &str| match text.split_once(':') {
        Some((first, last)) => match values::ordered(text, (end(first, 0)?, end(last, u16::MAX.into())?)) {
            Err(_) if may_be_reversed => Ok(None),
            range => range.map(Some),
        },
        None => names::port(text).map(|port| Some((port, port))),
    };
    list.split(',').map(range).filter_map(Result::transpose).collect()
}

fn state(text: &str) -> Result<Test, String> {
    match text {
        "SNAT" | "DNAT" => Ok(Test::unknown(format!("conntrack --ctstate {text}"), Subject::Condition)),
        _ => Ok(Test::is(Field::State, values::choice(Field::State, text)?)),
    }
}
