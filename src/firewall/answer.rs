//! What every question shares: its options, its errors, and sets of packets cut up by the rules that decide them.

use super::interpret;
use super::model::{Action, Decider, Firewall, List, Subject, Test, Unknown};
use super::sets::{Halt, Layout, Set, Space, Steps};
use crate::budget::{Budget, Stop};
use crate::input::{Diagnostic, Sources};
use crate::problem::BackendError;

const MOST_UNKNOWNS: usize = 50_000;
/// Operations on diagrams recurse once for each level, and each unknown is a level.
const STACK_PER_LEVEL: usize = 4096;

/// How to answer.
#[derive(Clone)]
pub struct Options<'a> {
    /// The files that the rules were read from.
    pub sources: &'a Sources,
    /// How many groups of packets to list, and how many ranges in each. It never changes a verdict.
    pub limit: usize,
    /// Whether to prove each claim about all packets again, with the SAT solver and its proof checker.
    pub certify: bool,
    /// How long to go on.
    pub budget: Budget,
}

impl<'a> Options<'a> {
    /// Twenty groups, no certificate and no time limit.
    pub fn new(sources: &'a Sources) -> Self {
        Self { sources, limit: 20, certify: false, budget: Budget::default() }
    }
}

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The question does not fit the files.
    #[error("{}", .0.message)]
    Input(Diagnostic),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The sets outgrew their share of memory.
    #[error("undecided: these rules overlap in too many ways to work out within 1 GB; ask about fewer packets")]
    TooLarge,
    /// An answer did not stand up to its check: a fault in jointly.
    #[error("an answer failed its own check: {0}")]
    SelfCheck(String),
}

impl From<Diagnostic> for Error {
    fn from(error: Diagnostic) -> Self {
        Self::Input(error)
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped(stop) => Self::Stopped(stop),
            Halt::TooLarge => Self::TooLarge,
        }
    }
}

impl From<BackendError> for Error {
    fn from(error: BackendError) -> Self {
        match error {
            BackendError::Stopped(stop) => Self::Stopped(stop),
            error => Self::SelfCheck(error.to_string()),
        }
    }
}

/// Keys of a [`Flow`](super::Flow), with values.
pub type Fields = Vec<(&'static str, String)>;

/// A rule, or what stands in for one.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Cited {
    /// Its name or number; `default` if no rule matches.
    pub name: String,
    /// Its file.
    pub file: String,
    /// Its line, unless it is not a rule.
    pub line: Option<usize>,
    /// `allow`, `deny`, a rewriting target with its options, `jump`, `return` or `continue`.
    pub action: String,
}

impl Cited {
    pub(super) fn new(sources: &Sources, firewall: &Firewall, list: &List, decider: Decider) -> Self {
        let (name, line, action) = match decider {
            Decider::Rule(id) => {
                let rule = firewall.rule(id);
                (rule.name.as_str(), Some(sources.line(rule.span)), &rule.action)
            }
            Decider::Default => {
                let name = if list.chain.is_some() { "default" } else { "no such list" };
                (name, None, &Action::allowing(list.allows_by_default))
            }
            Decider::Outside => ("no rules for this IP version", None, &Action::Deny),
        };
        let action = match action {
            Action::Allow => "allow",
            Action::Deny => "deny",
            Action::Rewrite(target) => target,
            Action::Continue => "continue",
            Action::Jump(_) | Action::Goto(_) => "jump",
            Action::Return => "return",
        };
        Self { name: name.into(), file: sources.name(firewall.file).into(), line, action: action.into() }
    }
}

/// Packets that the same rules decide.
#[derive(Clone, Debug)]
pub struct Piece {
    /// The rule that decides them in each list that was asked, and whether it lets them through.
    pub rules: Vec<(Cited, bool)>,
    /// The packets, as disjoint ranges. A field that is left out may have any value.
    pub ranges: Vec<Fields>,
    /// Whether the limit left out no range.
    pub complete: bool,
    /// One of them, which the interpreter has replayed.
    pub example: Fields,
    /// The unknowns that bear on whether these rules decide, as they are for the example.
    pub assuming: Vec<(String, bool)>,
    /// Whether the packets belong in the answer whatever the unknowns are.
    pub certain: bool,
}

/// A set of packets, with the certain ones first.
#[derive(Clone, Debug)]
pub struct Pieces {
    /// Its parts.
    pub items: Vec<Piece>,
    /// Whether the limit left out none.
    pub complete: bool,
}

/// Does `work` in a space that fits the `firewalls` and the `questions`.
pub(super) fn in_space<T: Send>(
    firewalls: &[&Firewall],
    questions: &[Test],
    asks_about_fragments: bool,
    options: &Options,
    work: impl FnOnce(&mut Space) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    let has_fragments = asks_about_fragments || firewalls.iter().any(|firewall| firewall.names_fragments);
    let layout = Layout::new(firewalls.iter().flat_map(|firewall| firewall.tests()), questions, has_fragments);
    let unknowns = layout.unknowns.len();
    if unknowns > MOST_UNKNOWNS {
        let error = Diagnostic::new(format!("these rules have {unknowns} unknowns, and the limit is {MOST_UNKNOWNS}"));
        return Err(Error::Input(error.help("give some of them values with `--set`")));
    }
    options.budget.check()?;
    options.budget.progress().enter("working out which packets pass");
    let run = || work(&mut Space::new(layout, &options.budget));
    if unknowns < 200 {
        return run();
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size((2 << 20) + unknowns * STACK_PER_LEVEL);
        let worker = thread.spawn_scoped(scope, run).map_err(|_| Error::TooLarge)?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Cuts `set` into at most `limit` pieces, by the rules that decide its packets in each of the `lists`.
pub(super) fn pieces(
    space: &mut Space,
    lists: &[&Steps],
    set: Set,
    limit: usize,
    options: &Options,
) -> Result<Pieces, Error> {
    let sure = space.certainly(set)?;
    let mut items = Vec::new();
    for (mut rest, certain) in [(sure, true), (space.sets.minus(set, sure)?, false)] {
        while !rest.is_empty() {
            if items.len() >= limit {
                return Ok(Pieces { items, complete: false });
            }
            options.budget.check()?;
            let point = space.point(rest);
            let packet = space.layout.packet(&point);
            let (mut region, mut rules) = (rest, Vec::new());
            for steps in lists {
                let decider;
                (decider, region) = steps.decided_like(space, &point, region)?;
                let (replayed, allows) = interpret::walk(steps.firewall, steps.list, &packet, &mut |_| ());
                if replayed != decider {
                    return Err(Error::SelfCheck(format!("another rule decides {:?}", space.spell(&packet))));
                }
                rules.push((Cited::new(options.sources, steps.firewall, steps.list, decider), allows));
            }
            rest = space.sets.minus(rest, region)?;
            let packets = space.possibly(region)?;
            let (ranges, complete) = space.blocks(packets, options.limit);
            let assuming = space
                .sets
                .path(region, &point)
                .filter_map(|level| space.layout.unknown_at(level).zip(Some(point[level] == 1)));
            let assuming = assuming.map(|(unknown, holds)| (statement(unknown), holds)).collect();
            items.push(Piece { rules, ranges, complete, example: space.spell(&packet), assuming, certain });
        }
    }
    Ok(Pieces { items, complete: true })
}

fn statement(unknown: &Unknown) -> String {
    match unknown.subject {
        Subject::Address(end) => format!("{} in {}", end.addresses()[0].key(), unknown.name),
        Subject::Port(end) => format!("{} in {}", end.port().key(), unknown.name),
        Subject::Sender | Subject::Condition => unknown.name.clone(),
    }
}

impl Pieces {
    /// Fails unless the interpreter found what the sets said it would.
    pub(super) fn replayed(self, is_as_claimed: impl Fn(&[(Cited, bool)]) -> bool) -> Result<Self, Error> {
        match self.items.iter().find(|piece| !is_as_claimed(&piece.rules)) {
            Some(piece) => Err(Error::SelfCheck(format!("the rules do otherwise with {:?}", piece.example))),
            None => Ok(self),
        }
    }
}
