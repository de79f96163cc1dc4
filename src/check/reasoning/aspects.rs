//! The things that a step can make a claim about, each a question with a few possible answers or a numeric one.

use rustc_hash::FxHashMap;

use super::Premise;
use crate::check::Claim;
use crate::requirements::ground::{Grounder, Shape, Symbolic};
use crate::requirements::{Cell, ExprKind, FieldType, Path, Spec, Value};
use crate::term::Term;

/// An enumeration or a type with more values than this is asked only about those that the rules name.
const MOST_VALUES: usize = 8;
/// References in one premise beyond this many are not compared in pairs.
const MOST_COMPARED: usize = 4;

pub(super) struct Aspect {
    pub subject: Path,
    pub question: Question,
    /// For all but numbers: exactly one of these holds.
    pub answers: Vec<Term>,
}

pub(super) enum Question {
    /// Which of these values is it? A further answer, if there is one, means "none of them".
    Which(Vec<Value>),
    /// Does the set hold this value? Yes, then no.
    Includes(Value),
    /// Is it the same resource as this one? Yes, then no.
    SameAs(Path),
    /// How large is it?
    HowMuch { present: Term, number: Term, is_duration: bool },
}

impl Aspect {
    /// The claim that only the `possible` answers remain, in whichever form is shorter.
    pub fn claim(&self, possible: &[bool]) -> Claim {
        match &self.question {
            Question::Includes(value) => Claim::Includes(value.clone(), possible[0]),
            Question::SameAs(other) => Claim::SameAs(other.clone(), possible[0]),
            Question::Which(values) => {
                let with = |wanted| -> Vec<Value> {
                    values.iter().zip(possible).filter(|&(_, &is)| is == wanted).map(|(v, _)| v.clone()).collect()
                };
                let (allowed, excluded) = (with(true), with(false));
                let is_open = possible.get(values.len()) == Some(&true);
                if is_open || (possible.len() == values.len() && excluded.len() < allowed.len()) {
                    Claim::OneOf(excluded, false)
                } else {
                    Claim::OneOf(allowed, true)
                }
            }
            Question::HowMuch { .. } => unreachable!("numbers have bounds, not answers"),
        }
    }
}

/// Every aspect of what the premises read, and for each premise, its own.
pub(super) fn collect(spec: &Spec, grounder: &mut Grounder, premises: &[Premise]) -> (Vec<Aspect>, Vec<Vec<usize>>) {
    let mut collector = Collector { spec, grounder, named: named_values(spec, premises), aspects: Vec::new() };
    let mut of_path: FxHashMap<&Path, std::ops::Range<usize>> = FxHashMap::default();
    let mut of_pair: FxHashMap<(&Path, &Path), usize> = FxHashMap::default();
    let mut own = Vec::new();
    for premise in premises {
        let mut mine = Vec::new();
        let references: Vec<_> =
            premise.reads.iter().filter(|(_, value)| matches!(value.shape, Shape::Ref(..))).collect();
        for (i, a) in references.iter().enumerate().filter(|_| references.len() <= MOST_COMPARED) {
            for b in references[i + 1..].iter().filter(|b| a.0.declared_type(spec) == b.0.declared_type(spec)) {
                let known = of_pair.get(&(&b.0, &a.0)).copied();
                mine.push(
                    known.unwrap_or_else(|| *of_pair.entry((&a.0, &b.0)).or_insert_with(|| collector.pair(a, b))),
                );
            }
        }
        for (path, value) in &premise.reads {
            mine.extend(of_path.entry(path).or_insert_with(|| collector.single(path, value)).clone());
        }
        own.push(mine);
    }
    (collector.aspects, own)
}

/// The literals and resources that the premises name.
fn named_values(spec: &Spec, premises: &[Premise]) -> Vec<Value> {
    let expressions = premises.iter().flat_map(|premise| premise.cite.rule(spec).expressions());
    let written = expressions.filter_map(|expr| match &expr.kind {
        ExprKind::Literal(value @ (Value::String(_) | Value::Ip(_) | Value::Cidr(_))) => Some(value.clone()),
        ExprKind::Resource(id) => Some(Value::Ref(*id)),
        _ => None,
    });
    let mut values = Vec::new();
    for value in written {
        if values.len() < 8 * MOST_VALUES && !values.contains(&value) {
            values.push(value);
        }
    }
    values
}

struct Collector<'a, 's> {
    spec: &'a Spec,
    grounder: &'a mut Grounder<'s>,
    named: Vec<Value>,
    aspects: Vec<Aspect>,
}

impl Collector<'_, '_> {
    fn yes_or_no(&mut self, subject: &Path, question: Question, yes: Term) {
        let answers = vec![yes, self.grounder.terms.not(yes)];
        self.aspects.push(Aspect { subject: subject.clone(), question, answers });
    }

    fn pair(&mut self, a: &(Path, Symbolic), b: &(Path, Symbolic)) -> usize {
        let same = self.grounder.equal(Some(&a.1), Some(&b.1));
        self.yes_or_no(&a.0, Question::SameAs(b.0.clone()), same);
        self.aspects.len() - 1
    }

    fn single(&mut self, path: &Path, value: &Symbolic) -> std::ops::Range<usize> {
        let start = self.aspects.len();
        let kind = path.declared_type(self.spec);
        let candidates = match (kind, path.start) {
            (Some(kind), _) => self.candidates(kind),
            (None, Cell::Existence(_)) => self.candidates(&FieldType::Bool),
            (None, _) => self.candidates(&FieldType::String),
        };
        if let Shape::List(elements) = &value.shape {
            self.which(path, value, Vec::new());
            for candidate in candidates {
                let constant = self.grounder.constant(&candidate);
                let found = self.grounder.is_among(constant.as_ref(), elements);
                let includes = self.grounder.terms.and([value.present, found]);
                self.yes_or_no(path, Question::Includes(candidate), includes);
            }
        } else {
            self.which(path, value, candidates);
        }
        if let Shape::Number(number) = value.shape {
            let is_duration = kind == Some(&FieldType::Duration);
            let question = Question::HowMuch { present: value.present, number, is_duration };
            self.aspects.push(Aspect { subject: path.clone(), question, answers: Vec::new() });
        }
        start..self.aspects.len()
    }

    /// The values worth asking about, for a field of this type or for the members of a set.
    fn candidates(&self, kind: &FieldType) -> Vec<Value> {
        let all: Vec<Value> = match kind {
            FieldType::Bool => vec![Value::Bool(true), Value::Bool(false)],
            FieldType::Enum(words) | FieldType::Set(words) => words.iter().cloned().map(Value::String).collect(),
            FieldType::Ref(kind) | FieldType::RefSet(kind) => {
                self.spec.types[kind.index()].members.iter().copied().map(Value::Ref).collect()
            }
            _ => {
                let fits = |value: &&Value| match (value, kind) {
                    (Value::String(_), FieldType::String) => true,
                    (Value::Ip(ip), FieldType::Ip(family)) => ip.is_ipv4() == (family.bits() == 32),
                    (Value::Cidr(block), FieldType::Cidr(family)) => u32::from(block.max_prefix_len()) == family.bits(),
                    _ => false,
                };
                return self.named.iter().filter(fits).cloned().collect();
            }
        };
        let is_few = all.len() <= MOST_VALUES;
        all.into_iter().filter(|value| is_few || self.named.contains(value)).collect()
    }

    fn which(&mut self, path: &Path, value: &Symbolic, mut values: Vec<Value>) {
        let is = |candidate| {
            let constant = self.grounder.constant(candidate).map(|constant| Symbolic::from(constant.shape));
            self.grounder.equal(Some(value), constant.as_ref())
        };
        let mut answers: Vec<Term> = values.iter().map(is).collect();
        let is_every_value = match &value.shape {
            Shape::Bool(_) => true,
            Shape::Word(_, words) => words.len() == values.len(),
            Shape::Ref(_, kind) => self.spec.types[kind.index()].members.len() == values.len(),
            _ => false,
        };
        let terms = &mut self.grounder.terms;
        if value.present != Term::TRUE {
            values.push(Value::Absent);
            answers.push(terms.not(value.present));
        }
        if !is_every_value {
            let some_listed = terms.or(answers.iter().copied());
            answers.push(terms.not(some_listed));
        }
        if answers.len() > 1 {
            self.aspects.push(Aspect { subject: path.clone(), question: Question::Which(values), answers });
        }
    }
}
