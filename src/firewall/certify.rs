//! Proves claims about all packets a second time: the rules become terms, and the solver's proof is checked.

use rustc_hash::{FxHashMap, FxHashSet};

use super::answer::Error;
use super::contracts::Contract;
use super::model::{Action, Firewall, Range, RuleId, Test};
use super::packet::Field;
use super::sets::{Layout, Steps};
use crate::budget::Budget;
use crate::problem::Backend;
use crate::term::{Term, Terms};

pub struct Prover<'a> {
    layout: &'a Layout,
    terms: Terms,
    fields: [Term; Field::ALL.len()],
    unknowns: Vec<Term>,
    /// What makes the fields a packet.
    bounds: Vec<Term>,
}

/// For each chain, when it allows and when it denies.
type Outcomes = FxHashMap<usize, (Term, Term)>;

impl<'a> Prover<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let mut terms = Terms::default();
        let highest = |field: Field| match field {
            Field::Fragment => layout.has_fragments.into(),
            _ => field.highest().unwrap_or_else(|| layout.names[field as usize].len() as u128 - 1),
        };
        let fields = Field::ALL.map(|field| terms.bv_var((highest(field) | 1).ilog2() + 1));
        let unknowns = layout.unknowns.iter().map(|_| terms.bool_var()).collect();
        let mut prover = Self { layout, terms, fields, unknowns, bounds: Vec::new() };
        prover.bounds = Field::ALL.map(|field| prover.between(field, (0, highest(field)))).into();
        prover
    }

    /// Every packet of `flow` that the list filters gets through, or else none does.
    pub fn always(mut self, list: &Steps, flow: &Test, allows: bool, budget: &Budget) -> Result<(), Error> {
        let allowed = self.allowed(list, &FxHashSet::default());
        let otherwise = if allows { self.terms.not(allowed) } else { allowed };
        let claims = vec![self.test(flow), self.test(&list.list.scope()), otherwise];
        self.refute(claims, budget)
    }

    /// Within `scope`, the two lists differ only as the `changes` say.
    pub fn same_but_for(
        mut self,
        lists: &[Steps; 2],
        scope: &Test,
        changes: &[&Contract],
        budget: &Budget,
    ) -> Result<(), Error> {
        let [before, after] = lists.each_ref().map(|list| self.allowed(list, &FxHashSet::default()));
        let mut claims = vec![self.test(scope), self.terms.xor(before, after)];
        for change in changes {
            let (flow, other_way) =
                (self.test(&change.flow.every_packet()), if change.allows { before } else { after });
            claims.push(self.terms.implies(flow, other_way));
        }
        self.refute(claims, budget)
    }

    /// The list lets the same packets through without the rules that are `gone`.
    pub fn same_without(mut self, list: &Steps, gone: &FxHashSet<RuleId>, budget: &Budget) -> Result<(), Error> {
        let (with, without) = (self.allowed(list, &FxHashSet::default()), self.allowed(list, gone));
        let differ = self.terms.xor(with, without);
        self.refute(vec![differ], budget)
    }

    fn refute(mut self, mut claims: Vec<Term>, budget: &Budget) -> Result<(), Error> {
        claims.append(&mut self.bounds);
        budget.progress().enter("certifying");
        match Backend::CERTIFYING.decide(&mut self.terms, &claims, budget)? {
            None => Ok(()),
            Some(_) => Err(Error::SelfCheck("the solver found a packet where the sets have none".into())),
        }
    }

    fn allowed(&mut self, &Steps { firewall, list, .. }: &Steps, gone: &FxHashSet<RuleId>) -> Term {
        let never = self.terms.bool(false);
        let (allows, denies) =
            list.chain.map_or((never, never), |chain| self.chain(firewall, chain, gone, &mut Outcomes::default()));
        let passes = if list.allows_by_default { self.terms.not(denies) } else { allows };
        let scope = self.test(&list.scope());
        self.terms.and([scope, passes])
    }

    fn chain(
        &mut self,
        firewall: &Firewall,
        chain: usize,
        gone: &FxHashSet<RuleId>,
        known: &mut Outcomes,
    ) -> (Term, Term) {
        if let Some(&outcome) = known.get(&chain) {
            return outcome;
        }
        let (yes, no) = (self.terms.bool(true), self.terms.bool(false));
        let mut rest = (no, no);
        for (_, rule) in
            firewall.chains[chain].iter().enumerate().rev().filter(|&(place, _)| !gone.contains(&(chain, place)))
        {
            let (allows, denies) = match rule.action {
                Action::Allow | Action::Rewrite(_) => (yes, no),
                Action::Deny => (no, yes),
                Action::Continue => rest,
                Action::Return => (no, no),
                Action::Goto(callee) => self.chain(firewall, callee, gone, known),
                Action::Jump(callee) => {
                    let (allows, denies) = self.chain(firewall, callee, gone, known);
                    let decides = self.terms.or([allows, denies]);
                    (self.terms.ite(decides, allows, rest.0), self.terms.ite(decides, denies, rest.1))
                }
            };
            let matches = self.test(&rule.test);
            rest = (self.terms.ite(matches, allows, rest.0), self.terms.ite(matches, denies, rest.1));
        }
        known.insert(chain, rest);
        rest
    }

    fn test(&mut self, test: &Test) -> Term {
        match *test {
            Test::In(field, ref ranges) => {
                let ranges: Vec<Term> = ranges.iter().map(|&range| self.between(field, range)).collect();
                self.terms.or(ranges)
            }
            Test::Masked { field, value, mask } => {
                let (value, mask) = (self.constant(field, value & mask), self.constant(field, mask));
                let bits = self.terms.bv_and(self.fields[field as usize], mask);
                self.terms.eq(bits, value)
            }
            Test::Named { field, ref name, is_prefix } => {
                self.between(field, self.layout.classes(field, name, is_prefix))
            }
            Test::Unknown(ref unknown) => {
                self.unknowns[self.layout.unknowns.get_index_of(unknown).expect("the layout was made for this test")]
            }
            Test::Not(ref test) => {
                let holds = self.test(test);
                self.terms.not(holds)
            }
            Test::All(ref tests) | Test::Any(ref tests) => {
                let parts: Vec<Term> = tests.iter().map(|test| self.test(test)).collect();
                if matches!(test, Test::All(_)) { self.terms.and(parts) } else { self.terms.or(parts) }
            }
        }
    }

    fn constant(&mut self, field: Field, value: u128) -> Term {
        self.terms.bv(self.terms.bv_width(self.fields[field as usize]), value.into())
    }

    fn between(&mut self, field: Field, (first, last): Range) -> Term {
        let (first, last, value) =
            (self.constant(field, first), self.constant(field, last), self.fields[field as usize]);
        let bounds = [self.terms.bv_ule(first, value), self.terms.bv_ule(value, last)];
        self.terms.and(bounds)
    }
}
