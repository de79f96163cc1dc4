//! The one rule model that every vendor's file is read into.

use compact_str::CompactString;
use smallvec::{SmallVec, smallvec};

use super::packet::Field;
use crate::input::{FileId, Span};

/// The lowest and the highest value.
pub type Range = (u128, u128);
pub type Ranges = SmallVec<[Range; 1]>;

/// A condition on a packet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    In(Field, Ranges),
    /// The bits of `mask` are as in `value`.
    Masked {
        field: Field,
        value: u128,
        mask: u128,
    },
    Named {
        field: Field,
        name: String,
        is_prefix: bool,
    },
    Unknown(Unknown),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

/// Something that a file refers to and does not define. For any one packet, it holds or it does not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Unknown {
    pub name: String,
    pub subject: Subject,
    /// Tells apart unknowns of one name, such as two rate limits with their own buckets.
    pub instance: u64,
}

/// What an unknown is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// A set of addresses, which this end is in or not.
    Address(End),
    /// A set of ports, which this end is in or not.
    Port(End),
    /// A condition that goes with the source address.
    Sender,
    Condition,
}

/// One end of a flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    Source,
    Destination,
}

impl End {
    /// Its IPv4 and its IPv6 address.
    pub fn addresses(self) -> [Field; 2] {
        match self {
            End::Source => [Field::Source4, Field::Source6],
            End::Destination => [Field::Destination4, Field::Destination6],
        }
    }

    pub fn port(self) -> Field {
        match self {
            End::Source => Field::SourcePort,
            End::Destination => Field::DestinationPort,
        }
    }
}

impl Test {
    pub const ALWAYS: Test = Test::All(Vec::new());
    pub const NEVER: Test = Test::Any(Vec::new());

    pub fn is(field: Field, value: u128) -> Test {
        Test::In(field, smallvec![(value, value)])
    }

    pub fn among(field: Field, values: impl IntoIterator<Item = u128>) -> Test {
        Test::In(field, values.into_iter().map(|value| (value, value)).collect())
    }

    pub fn named(field: Field, name: impl Into<String>) -> Test {
        Test::Named { field, name: name.into(), is_prefix: false }
    }

    pub fn unknown(name: impl Into<String>, subject: Subject) -> Test {
        Test::Unknown(Unknown { name: name.into(), subject, instance: 0 })
    }

    pub fn any(tests: impl IntoIterator<Item = Test>) -> Test {
        let mut tests: Vec<Test> = tests.into_iter().collect();
        if tests.len() == 1 { tests.swap_remove(0) } else { Test::Any(tests) }
    }

    pub fn negated_if(self, negated: bool) -> Test {
        if negated { Test::Not(Box::new(self)) } else { self }
    }

    /// Shows `see` each test that has no others inside it.
    pub fn leaves<'a>(&'a self, see: &mut impl FnMut(&'a Test)) {
        match self {
            Test::Not(test) => test.leaves(see),
            Test::All(tests) | Test::Any(tests) => tests.iter().for_each(|test| test.leaves(see)),
            leaf => see(leaf),
        }
    }

    pub fn leaves_mut(&mut self, change: &mut impl FnMut(&mut Test)) {
        match self {
            Test::Not(test) => test.leaves_mut(change),
            Test::All(tests) | Test::Any(tests) => tests.iter_mut().for_each(|test| test.leaves_mut(change)),
            leaf => change(leaf),
        }
    }
}

/// What a rule does with a packet that it matches.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Allow,
    Deny,
    /// Lets it through changed, as this text says.
    Rewrite(Box<str>),
    Continue,
    /// Calls a chain, and carries on if that does not decide.
    Jump(usize),
    /// Calls a chain, and returns if that does not decide.
    Goto(usize),
    Return,
}

impl Action {
    pub fn allowing(allows: bool) -> Action {
        if allows { Action::Allow } else { Action::Deny }
    }

    pub fn allows(&self) -> bool {
        matches!(self, Action::Allow | Action::Rewrite(_))
    }
}

/// Whose rule it is, which says what `lint` may find fault with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Written,
    /// It is in the file, but cannot be deleted.
    Fixed,
    /// The platform adds it.
    Implied,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub name: CompactString,
    pub span: Span,
    pub test: Test,
    pub action: Action,
    /// What else it does, such as setting a mark, and to which packets.
    pub effects: Vec<(Test, String)>,
    pub origin: Origin,
}

impl Rule {
    pub fn new(name: impl Into<CompactString>, span: Span, test: Test, action: Action) -> Self {
        Self { name: name.into(), span, test, action, effects: Vec::new(), origin: Origin::Written }
    }
}

/// A rule's chain, and its place there.
pub type RuleId = (usize, usize);

/// Which way a list's packets travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
}

impl Direction {
    pub fn word(self) -> &'static str {
        match self {
            Direction::In => "in",
            Direction::Out => "out",
        }
    }

    /// The end at the host, and the other.
    pub fn local_and_remote(self) -> (End, End) {
        match self {
            Direction::In => (End::Destination, End::Source),
            Direction::Out => (End::Source, End::Destination),
        }
    }
}

/// Where packets enter: a built-in chain, an access list, or one direction of a group.
#[derive(Clone, Debug)]
pub struct List {
    /// Such as `filter/INPUT`, `sg-0a1b/in` or `acl_in`.
    pub name: String,
    /// Another name that picks it.
    pub(super) alias: Option<String>,
    pub(super) direction: Option<Direction>,
    /// `None` stands in for a list that only the other file has.
    pub(super) chain: Option<usize>,
    pub(super) allows_by_default: bool,
    /// The only IP version that it filters.
    pub(super) family: Option<u128>,
}

impl List {
    /// The packets that it filters.
    pub(super) fn scope(&self) -> Test {
        self.family.map_or(Test::ALWAYS, |family| Test::is(Field::Family, family))
    }
}

/// What settles a packet's fate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Decider {
    Rule(RuleId),
    Default,
    /// The list is for the other IP version, so nothing in it allows the packet.
    Outside,
}

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Windows Firewall's "Export List"
    Windows,
    /// `netsh advfirewall firewall show rule`
    Netsh,
    /// `iptables-save`
    Iptables,
    /// `ip6tables-save`
    Ip6tables,
    /// `aws ec2 describe-security-groups`
    AwsSg,
    /// `aws ec2 describe-network-acls`
    AwsNacl,
    /// Azure network security groups
    Azure,
    /// Cisco IOS or NX-OS access lists
    Cisco,
}

impl Format {
    /// Whether it admits replies by itself, so that its rules only see the first packet of a connection.
    pub(super) fn is_stateful(self) -> bool {
        matches!(self, Format::Windows | Format::Netsh | Format::AwsSg | Format::Azure)
    }

    /// Whether any of the rules that match and do the same can be said to decide.
    pub(super) fn is_unordered(self) -> bool {
        matches!(self, Format::Windows | Format::Netsh | Format::AwsSg)
    }

    /// Whether packets pass where a list is missing.
    pub(super) fn is_open_without_list(self) -> bool {
        matches!(self, Format::Iptables | Format::Ip6tables | Format::Cisco)
    }
}

/// One file's rules.
#[derive(Clone, Debug)]
pub struct Firewall {
    /// The file.
    pub file: FileId,
    /// Its kind.
    pub format: Format,
    /// Its lists, in the file's order.
    pub lists: Vec<List>,
    /// How many rules are switched off.
    pub disabled: usize,
    /// Rules in first-match order.
    pub(super) chains: Vec<Vec<Rule>>,
    /// Interfaces and directions, each with the name of the list that is applied there.
    pub(super) bindings: Vec<(String, String)>,
    pub(super) names_fragments: bool,
}

impl Firewall {
    pub(super) fn new(file: FileId, format: Format) -> Self {
        let (lists, chains, bindings) = Default::default();
        Self { file, format, lists, disabled: 0, chains, bindings, names_fragments: false }
    }

    /// Adds a list that calls no chains, filters both IP versions and denies by default.
    pub(super) fn add_list(&mut self, name: String, direction: Option<Direction>, rules: Vec<Rule>) -> &mut List {
        let chain = Some(self.chains.len());
        self.chains.push(rules);
        self.lists.push_mut(List { name, alias: None, direction, chain, allows_by_default: false, family: None })
    }

    pub(super) fn rule(&self, (chain, place): RuleId) -> &Rule {
        &self.chains[chain][place]
    }

    pub(super) fn tests(&self) -> impl Iterator<Item = &Test> {
        self.chains.iter().flatten().flat_map(|rule| rule.effects.iter().map(|(test, _)| test).chain([&rule.test]))
    }

    /// How many enabled rules the file has.
    pub fn rule_count(&self) -> usize {
        self.chains.iter().flatten().filter(|rule| rule.origin != Origin::Implied).count()
    }

    /// Says what happens when no rule matches, for the Windows formats, whose files do not. False for any other.
    pub fn set_default(&mut self, allows: bool) -> bool {
        let applies = matches!(self.format, Format::Windows | Format::Netsh);
        self.lists.iter_mut().filter(|_| applies).for_each(|list| list.allows_by_default = allows);
        applies
    }
}
