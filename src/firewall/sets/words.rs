//! Packets and sets of them, in the words that flows are written in.

use std::net::{Ipv4Addr, Ipv6Addr};

use indexmap::IndexMap;

use super::layout::{Level, OTHER};
use super::{Set, Space};
use crate::firewall::answer::Fields;
use crate::firewall::model::Range;
use crate::firewall::packet::{FLAGS, Field, Packet};
use crate::firewall::values::PROTOCOLS;

/// The values that some levels may have.
type Block = Vec<(usize, Vec<Range>)>;

/// The fields that people read first.
const LEADING: [&str; 5] = ["protocol", "src", "sport", "dst", "dport"];

impl Space {
    /// The fields that `packet` has, less those that no rule tests and nobody expects to see.
    pub fn spell(&self, packet: &Packet) -> Fields {
        let is_shown = |&field: &Field| {
            let is_tested = self.layout.is_tested[field as usize] && field != Field::Family;
            packet.has(field) && (is_tested || LEADING.contains(&field.key()))
        };
        let value = |field: Field| match field.highest() {
            Some(_) => number(field, packet.numbers[field as usize]),
            None => name(&packet.names[field as usize]),
        };
        in_reading_order(Field::ALL.into_iter().filter(is_shown).map(|field| (field.key(), value(field))).collect())
    }

    /// Up to `limit` disjoint blocks of `set`, which tests no unknown, and whether they are all of it.
    pub fn blocks(&self, set: Set, limit: usize) -> (Vec<Fields>, bool) {
        let mut blocks = Vec::new();
        let complete = self.walk(set, &mut Vec::new(), &mut |block| {
            let has_room = blocks.len() < limit;
            blocks.extend(has_room.then(|| self.block(block)));
            has_room
        });
        (blocks, complete)
    }

    fn walk(&self, set: Set, block: &mut Block, see: &mut impl FnMut(&Block) -> bool) -> bool {
        if set == Set::ALL {
            return see(block);
        }
        let mut by_child = IndexMap::<Set, Vec<Range>>::new();
        for (range, child) in self.sets.branches(set).filter(|(_, child)| !child.is_empty()) {
            by_child.entry(child).or_default().push(range);
        }
        by_child.into_iter().all(|(child, ranges)| {
            block.push((self.sets.level(set), ranges));
            let goes_on = self.walk(child, block, see);
            block.pop();
            goes_on
        })
    }

    fn block(&self, block: &Block) -> Fields {
        let mut fields = Fields::new();
        for (level, ranges) in block {
            let Level::Digit { field, .. } = self.layout.levels[*level] else { continue };
            let is_idle =
                !self.layout.is_tested[field as usize] && [Field::State, Field::Flags, Field::Edge].contains(&field);
            if is_idle || fields.last().is_some_and(|(key, _)| *key == field.key()) {
                continue;
            }
            let is_split = self.layout.digits[field as usize].len() > 1;
            fields.push((
                field.key(),
                if is_split { self.pattern(field, block) } else { self.values(field, *level, ranges) },
            ));
        }
        let shows_family = |(key, value): &(&str, String)| ["src", "dst"].contains(key) && !value.starts_with("not ");
        if fields.iter().any(shows_family) {
            fields.retain(|(key, _)| *key != Field::Family.key());
        }
        in_reading_order(fields)
    }

    /// The values, or all but some if that is shorter.
    fn values(&self, field: Field, level: usize, ranges: &[Range]) -> String {
        let list = |ranges: &[Range]| -> Vec<String> {
            let each = ranges.iter().flat_map(|&(first, last)| first..=last);
            match field.highest() {
                None => each.map(|class| name(&self.layout.names[field as usize][class as usize])).collect(),
                Some(_) if field == Field::Flags || !field.choices().is_empty() => {
                    each.map(|value| number(field, value)).collect()
                }
                Some(_) => ranges.iter().map(|&range| span(field, range)).collect(),
            }
        };
        let (inside, outside) = (list(ranges), list(&complement(ranges, self.layout.highest[level])));
        let has_every_other_name = field.highest().is_none() && ranges[0].0 == 0;
        if outside.len() < inside.len() || has_every_other_name {
            format!("not {}", outside.join(","))
        } else {
            inside.join(",")
        }
    }

    /// An address digit by digit, such as `10.*.{0-3,8}.1`.
    fn pattern(&self, field: Field, block: &Block) -> String {
        let is_six = field.highest() == Some(u128::MAX);
        let numeral = |value: u128| if is_six { format!("{value:x}") } else { value.to_string() };
        let range = |&(first, last): &Range| {
            if first == last { numeral(first) } else { format!("{}-{}", numeral(first), numeral(last)) }
        };
        let digit = |level| match block.iter().find(|(tested, _)| *tested == level).map(|(_, ranges)| &ranges[..]) {
            None => "*".to_owned(),
            Some(&[(first, last)]) if first == last => numeral(first),
            Some(ranges) => format!("{{{}}}", ranges.iter().map(range).collect::<Vec<_>>().join(",")),
        };
        self.layout.digits[field as usize].clone().map(digit).collect::<Vec<_>>().join(if is_six { ":" } else { "." })
    }
}

fn in_reading_order(mut fields: Fields) -> Fields {
    fields.sort_by_key(|(key, _)| LEADING.iter().position(|leading| leading == key).unwrap_or(LEADING.len()));
    fields
}

fn complement(ranges: &[Range], highest: u128) -> Vec<Range> {
    let starts = [Some(0)].into_iter().chain(ranges.iter().map(|&(_, last)| last.checked_add(1)));
    let ends = ranges.iter().map(|&(first, _)| first.checked_sub(1)).chain([Some(highest)]);
    starts.zip(ends).filter_map(|(start, end)| start.zip(end)).filter(|(start, end)| start <= end).collect()
}

fn name(class: &str) -> String {
    class.replace(OTHER, "(other)")
}

fn number(field: Field, value: u128) -> String {
    match field {
        Field::Source4 | Field::Destination4 => Ipv4Addr::from_bits(value as u32).to_string(),
        Field::Source6 | Field::Destination6 => Ipv6Addr::from_bits(value).to_string(),
        Field::Protocol => PROTOCOLS
            .iter()
            .find(|(_, number)| *number == value)
            .map_or_else(|| value.to_string(), |(name, _)| (*name).into()),
        Field::Flags if value == 0 => "none".into(),
        Field::Flags => {
            (0..FLAGS.len()).filter(|bit| value >> bit & 1 == 1).map(|bit| FLAGS[bit]).collect::<Vec<_>>().join("+")
        }
        _ => field.choices().get(value as usize).map_or_else(|| value.to_string(), |&choice| choice.into()),
    }
}

fn span(field: Field, (first, last): Range) -> String {
    let (width, free) = (field.highest().unwrap_or(0).count_ones(), first ^ last);
    match width {
        _ if first == last => number(field, first),
        32 | 128 if first & free == 0 && free & free.wrapping_add(1) == 0 => {
            format!("{}/{}", number(field, first), width - free.count_ones())
        }
        32 | 128 => format!("{}-{}", number(field, first), number(field, last)),
        _ => format!("{first}-{last}"),
    }
}
