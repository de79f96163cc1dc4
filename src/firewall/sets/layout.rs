//! Which level of a diagram stands for which field or unknown. It is chosen for the rules and flows of one question.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::firewall::model::{End, Range, Subject, Test, Unknown};
use crate::firewall::packet::{Field, Packet, SYN, TCP};

/// Ends the name that stands for all other names with its prefix. No input holds it.
pub const OTHER: char = '\0';
/// A mask that cuts a field into more than 2 to the power of this many ranges has the field split into digits.
const MOST_GAP_BITS: u32 = 6;

#[derive(Clone, Copy)]
pub enum Level {
    /// The bits of a field from `shift` up, as far as the level's highest value reaches.
    Digit { field: Field, shift: u32 },
    /// A place in [`Layout::unknowns`].
    Unknown(usize),
}

pub struct Layout {
    pub levels: Vec<Level>,
    pub highest: Vec<u128>,
    /// Each field's levels, most significant first.
    pub digits: [std::ops::Range<usize>; Field::ALL.len()],
    /// For each field of text, in order, one name from each class that the tests can tell apart.
    pub names: [Vec<String>; Field::ALL.len()],
    pub unknowns: IndexSet<Unknown, FxBuildHasher>,
    pub unknown_levels: Vec<usize>,
    /// Whether some rule tests each field.
    pub is_tested: [bool; Field::ALL.len()],
    /// Whether later fragments are among the packets.
    pub has_fragments: bool,
}

impl Layout {
    pub fn new<'a>(rules: impl Iterator<Item = &'a Test>, questions: &[Test], has_fragments: bool) -> Self {
        let (levels, highest, digits, names, unknowns, unknown_levels, is_tested) = Default::default();
        let mut layout = Self { levels, highest, digits, names, unknowns, unknown_levels, is_tested, has_fragments };
        let mut is_split = [false; Field::ALL.len()];
        let mut see = |layout: &mut Self, test: &Test| match *test {
            Test::In(field, _) => layout.is_tested[field as usize] = true,
            Test::Masked { field, mask, .. } => {
                let gaps = (field.highest().unwrap_or(0) & !mask).unbounded_shr(mask.trailing_zeros()).count_ones();
                layout.is_tested[field as usize] = true;
                is_split[field as usize] |= gaps > MOST_GAP_BITS;
            }
            Test::Named { field, ref name, is_prefix } => {
                layout.is_tested[field as usize] = true;
                layout.names[field as usize].push(if is_prefix { format!("{name}{OTHER}") } else { name.clone() });
            }
            Test::Unknown(ref unknown) => drop(layout.unknowns.insert(unknown.clone())),
            Test::Not(_) | Test::All(_) | Test::Any(_) => {}
        };
        rules.for_each(|test| test.leaves(&mut |leaf| see(&mut layout, leaf)));
        let tested_by_rules = layout.is_tested;
        questions.iter().for_each(|test| test.leaves(&mut |leaf| see(&mut layout, leaf)));
        layout.is_tested = tested_by_rules;
        layout.is_tested[Field::Fragment as usize] = has_fragments;
        layout.unknown_levels = vec![0; layout.unknowns.len()];
        for field in Field::ALL {
            layout.add_field(field, is_split[field as usize]);
            // Next to the source that it goes with, an unknown does not multiply the rules about destinations.
            if field == Field::Mac {
                layout.add_unknowns(|unknown| unknown.subject == Subject::Sender);
            }
        }
        // Many rules share the first kind, so they would keep all of the others apart if they came after them.
        layout.add_unknowns(|unknown| unknown.subject != Subject::Sender && unknown.instance == 0);
        layout.add_unknowns(|unknown| unknown.subject != Subject::Sender && unknown.instance != 0);
        layout
    }

    fn add_field(&mut self, field: Field, is_split: bool) {
        let highest = field.highest().unwrap_or_else(|| {
            let names = &mut self.names[field as usize];
            names.push(OTHER.into());
            names.sort_unstable();
            names.dedup();
            names.len() as u128 - 1
        });
        let (count, width) = match (is_split, highest) {
            (false, _) => (1, 0),
            (true, u128::MAX) => (8, 16),
            (true, _) => (4, 8),
        };
        self.digits[field as usize] = self.levels.len()..self.levels.len() + count as usize;
        for digit in (0..count).rev() {
            self.levels.push(Level::Digit { field, shift: digit * width });
            self.highest.push(if is_split { (1 << width) - 1 } else { highest });
        }
    }

    fn add_unknowns(&mut self, is_next: impl Fn(&Unknown) -> bool) {
        for (place, _) in self.unknowns.iter().enumerate().filter(|(_, unknown)| is_next(unknown)) {
            self.unknown_levels[place] = self.levels.len();
            self.levels.push(Level::Unknown(place));
            self.highest.push(1);
        }
    }

    pub fn unknown_at(&self, level: usize) -> Option<&Unknown> {
        match self.levels[level] {
            Level::Unknown(place) => Some(&self.unknowns[place]),
            Level::Digit { .. } => None,
        }
    }

    /// The part of a field's `value` that `level` holds.
    pub fn digit(&self, level: usize, value: u128) -> u128 {
        match self.levels[level] {
            Level::Digit { field, shift } if self.digits[field as usize].len() > 1 => {
                (value >> shift) & self.highest[level]
            }
            _ => value,
        }
    }

    /// The classes of names that a test accepts. In their order, those with one prefix lie together.
    pub fn classes(&self, field: Field, name: &str, is_prefix: bool) -> Range {
        let names = &self.names[field as usize];
        let first = names.partition_point(|other| other.as_str() < name);
        let count = if is_prefix { names[first..].partition_point(|other| other.starts_with(name)) } else { 1 };
        (first as u128, (first + count - 1) as u128)
    }

    /// An everyday packet, from which examples depart only as far as they must.
    pub fn usual_point(&self) -> Vec<u128> {
        let [[source4, source6], [destination4, destination6]] = [End::Source, End::Destination].map(End::addresses);
        let documentation = 0x2001_0db8 << 96;
        let usual = [
            (source4, 0xc633_6401),      // 198.51.100.1
            (destination4, 0xcb00_7101), // 203.0.113.1
            (source6, documentation + 1),
            (destination6, documentation + 2),
            (Field::Protocol, TCP),
            (Field::SourcePort, 49152),
            (Field::DestinationPort, 80),
            (Field::IcmpType, 8),
            (Field::Flags, SYN),
        ];
        let mut point = vec![0; self.levels.len()];
        for (field, value) in usual {
            self.digits[field as usize].clone().for_each(|level| point[level] = self.digit(level, value));
        }
        point
    }

    pub fn packet(&self, point: &[u128]) -> Packet {
        let mut packet = Packet::default();
        for (&level, &value) in self.levels.iter().zip(point) {
            match level {
                Level::Digit { field, shift } if field.highest().is_some() => {
                    packet.numbers[field as usize] |= value << shift
                }
                Level::Digit { field, .. } => {
                    packet.names[field as usize].clone_from(&self.names[field as usize][value as usize])
                }
                Level::Unknown(place) => packet.holding.extend((value == 1).then(|| self.unknowns[place].clone())),
            }
        }
        packet
    }
}
