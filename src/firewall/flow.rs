//! The packets that a user asks about, as `key=value` pairs.

use smallvec::smallvec;

use super::model::{End, Test};
use super::packet::{Field, ICMP, ICMPV6, PROTOCOLS_WITH_PORTS, SYN, TCP, UDP};
use super::read::program;
use super::values::{self, any_item};
use crate::input::{closest, one_of};

/// A set of packets. A field that is not named may have any value.
#[derive(Clone, Debug, Default)]
pub struct Flow {
    parts: Vec<(Field, Test)>,
}

impl Flow {
    /// Narrows the flow. `value` is `any`, or a list with commas, which `not` or `!` in front turns round.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let (key, value) = (key.trim().to_lowercase().replace('-', "_"), value.trim());
        let Some(field) = Field::ALL.into_iter().find(|field| field.key() == key) else {
            let keys = ["protocol", "src", "dst", "sport", "dport", "state", "in", "out"];
            let fix =
                closest(&key, Field::ALL.map(Field::key)).map_or_else(|| one_of(keys), |near| format!("`{near}`"));
            return Err(format!("`{key}` is not a field of a packet; write {fix}"));
        };
        if self.names(field) {
            return Err(format!("`{key}` is given twice; join its values with commas"));
        }
        let negated = value.strip_prefix('!').or_else(|| value.strip_prefix("not "));
        let test = any_item(negated.unwrap_or(value), |text| item(field, text))?;
        self.parts.push((field, test.negated_if(negated.is_some())));
        self.limits().try_for_each(|&(field, _)| self.check_protocols_have(field))
    }

    fn limits(&self) -> impl Iterator<Item = &(Field, Test)> {
        self.parts.iter().filter(|(_, test)| *test != Test::ALWAYS)
    }

    /// A listed protocol without `field` would drop out of the flow unnoticed.
    fn check_protocols_have(&self, field: Field) -> Result<(), String> {
        let listed = self.limits().find(|(named, test)| *named == Field::Protocol && !matches!(test, Test::Not(_)));
        let Some(((_, listed), having)) = listed.zip(protocols_with(field)) else { return Ok(()) };
        let mut all_have_it = true;
        listed.leaves(&mut |leaf| {
            if let Test::In(_, ranges) = leaf {
                all_have_it &= ranges.iter().flat_map(|&(first, last)| first..=last).all(|own| having.contains(&own));
            }
        });
        if all_have_it {
            Ok(())
        } else {
            Err(format!("not all of these protocols have `{}`; give the others a flow of their own", field.key()))
        }
    }

    pub(super) fn names(&self, field: Field) -> bool {
        self.parts.iter().any(|(named, _)| *named == field)
    }

    pub(super) fn names_fragments(&self) -> bool {
        self.names(Field::Fragment)
    }

    /// Every packet of the flow. A later fragment has no ports, flags or type to tell it from the flow's own.
    pub(super) fn every_packet(&self) -> Test {
        let mut tests = Vec::new();
        for (field, test) in self.limits() {
            let protocols = match protocols_with(*field) {
                Some(all) if all == PROTOCOLS_WITH_PORTS && !self.names(Field::Protocol) => &[TCP, UDP],
                Some(protocols) => protocols,
                None => {
                    tests.push(test.clone());
                    continue;
                }
            };
            tests.push(Test::among(Field::Protocol, protocols.iter().copied()));
            tests.push(Test::any([Test::is(Field::Fragment, 1), test.clone()]));
        }
        Test::All(tests)
    }

    /// The packets that open the flow's connections, unless it says otherwise.
    pub(super) fn first_packets(&self) -> Test {
        let mut usual = vec![(Field::Fragment, 0), (Field::Edge, 0)];
        if !self.names(Field::State) && !self.names(Field::Flags) {
            usual.extend([(Field::State, 0), (Field::Flags, SYN)]);
        }
        let unnamed = usual.into_iter().filter(|&(field, _)| !self.names(field));
        Test::All(unnamed.map(|(field, value)| Test::is(field, value)).chain([self.every_packet()]).collect())
    }
}

/// `None` if every protocol has `field`.
fn protocols_with(field: Field) -> Option<&'static [u128]> {
    match field {
        Field::SourcePort | Field::DestinationPort => Some(&PROTOCOLS_WITH_PORTS),
        Field::IcmpType | Field::IcmpCode => Some(&[ICMP, ICMPV6]),
        Field::Flags => Some(&[TCP]),
        _ => None,
    }
}

fn item(field: Field, text: &str) -> Result<Test, String> {
    match field {
        _ if text.eq_ignore_ascii_case("any") => Ok(Test::ALWAYS),
        _ if text.is_empty() => Err(format!("a value of `{}` is empty; write `any` for all", field.key())),
        Field::Source4 | Field::Source6 => values::addresses(text, End::Source),
        Field::Destination4 | Field::Destination6 => values::addresses(text, End::Destination),
        Field::SourcePort => values::ports(text, End::Source),
        Field::DestinationPort => values::ports(text, End::Destination),
        Field::Protocol if !text.starts_with(|c: char| c.is_ascii_digit()) => {
            Ok(Test::is(field, values::protocol(text)?))
        }
        Field::Protocol | Field::IcmpType | Field::IcmpCode => {
            let what = format!("a value of `{}`", field.key());
            Ok(Test::In(field, smallvec![values::range(text, |text| values::number(text, &what, 255))?]))
        }
        Field::Flags => Ok(Test::is(field, values::flags(text.split('+'))?)),
        Field::Family if matches!(text, "4" | "6") => item(field, &format!("ipv{text}")),
        Field::Family | Field::State | Field::Fragment | Field::Profile | Field::Edge => {
            Ok(Test::is(field, values::choice(field, text)?))
        }
        Field::InInterface | Field::OutInterface => Ok(interface(field, text)),
        Field::Program => Ok(Test::named(field, program(text))),
        Field::Mac | Field::Service | Field::Package | Field::Owner => Ok(Test::named(field, text.to_lowercase())),
    }
}

/// A final `+` stands for the rest of a name.
pub fn interface(field: Field, text: &str) -> Test {
    let prefix = text.strip_suffix('+');
    Test::Named { field, name: prefix.unwrap_or(text).into(), is_prefix: prefix.is_some() }
}
