//! Makes the codes, and from them the twin of each term that has strings in it.

use rustc_hash::FxHashMap;

use super::classes::Classes;
use super::diagram::Tests;
use super::encoding::{Encoding, MAX_TERMS};
use super::merge::{Merged, Test};
use super::survey::{Question, Step, Survey, cases};
use super::{Code, Encoded, LowerError, Lowered, at_most};
use crate::budget::Budget;
use crate::term::{Op, Term, Terms};

/// The twins may take [`MAX_TERMS`] beyond this many each. Comparing long codes many times is what passes that.
const TERMS_PER_STEP: usize = 32;

pub fn rewrite(
    terms: &mut Terms,
    roots: &[Term],
    survey: &Survey,
    encodings: Vec<Encoding>,
    budget: &Budget,
) -> Result<Lowered, LowerError> {
    let (twins, answers, outcomes) = Default::default();
    let mut rewriter = Rewriter { terms, survey, encodings: &encodings, twins, answers, outcomes };
    let (mut domain, mut codes) = (Vec::new(), Vec::new());
    for (number, group) in survey.groups.iter().enumerate() {
        let mut variables = Vec::with_capacity(group.variables.len());
        for (position, &variable) in group.variables.iter().enumerate() {
            budget.check()?;
            let (code, is_real) = rewriter.declare(number, position);
            domain.extend((is_real != Term::TRUE).then_some(is_real));
            variables.push((variable, code));
        }
        codes.push(variables);
    }
    let most = rewriter.terms.len() + MAX_TERMS + TERMS_PER_STEP * survey.steps.len();
    for (count, (term, step)) in survey.steps.iter().enumerate() {
        if count % 256 == 0 {
            budget.check()?;
        }
        if rewriter.terms.len() > most
            && let Some(error) = blame_largest_group(survey)
        {
            return Err(error);
        }
        let twin = rewriter.take(*term, step);
        rewriter.twins.insert(*term, twin);
    }
    let roots = roots.iter().map(|&root| rewriter.twin(root)).collect();
    let groups = encodings.into_iter().zip(codes).map(|(encoding, variables)| Encoded { encoding, variables });
    Ok(Lowered { roots, domain, groups: groups.collect() })
}

fn blame_largest_group(survey: &Survey) -> Option<LowerError> {
    let largest = survey.groups.iter().max_by_key(|group| group.variables.len() * (1 + group.tests.len()))?;
    let patterns = survey.predicates.patterns(&largest.tests).len();
    Some(LowerError::TooComplex { variable: *largest.variables.first()?, patterns })
}

struct Rewriter<'a> {
    terms: &'a mut Terms,
    survey: &'a Survey,
    encodings: &'a [Encoding],
    twins: FxHashMap<Term, Term>,
    /// Each is one term, except for a code.
    answers: FxHashMap<(Term, Question), Code>,
    outcomes: FxHashMap<Term, Outcomes>,
}

/// How a variable fares in its group's tests.
enum Outcomes {
    InCode(Tests),
    Derived(Vec<Term>),
}

impl Rewriter<'_> {
    /// The code of a variable, and what makes it a real string.
    fn declare(&mut self, number: usize, position: usize) -> (Code, Term) {
        let group = &self.survey.groups[number];
        let (code, outcomes, is_real) = match &self.encodings[number] {
            Encoding::Classes(classes) => {
                let (code, tests, is_real) = classes.variable(self.terms, position);
                (code, Outcomes::InCode(tests), is_real)
            }
            Encoding::Spelling(spelling) => {
                let (code, is_real) = spelling.variable(self.terms, position);
                let outcomes = spelling.outcomes(self.terms, &code, &self.survey.predicates, &group.tests);
                (code, Outcomes::Derived(outcomes), is_real)
            }
        };
        self.outcomes.insert(group.variables[position], outcomes);
        self.answers.insert((group.variables[position], Question::Code(number)), code.clone());
        (code, is_real)
    }

    fn twin(&self, term: Term) -> Term {
        self.twins.get(&term).copied().unwrap_or(term)
    }

    fn take(&mut self, term: Term, step: &Step) -> Term {
        match *step {
            Step::Rebuild => {
                let args: Vec<Term> = self.terms.args(term).iter().map(|&arg| self.twin(arg)).collect();
                self.terms.rebuild(term, &args)
            }
            Step::Merged(Merged::Test(test)) => self.test(test),
            Step::Merged(Merged::Junction(ref tests, ref others)) => {
                let mut args: Vec<Term> = tests.iter().map(|&test| self.test(test)).collect();
                args.extend(others.iter().map(|&other| self.twin(other)));
                if self.terms.op(term) == Op::And { self.terms.and(args) } else { self.terms.or(args) }
            }
            Step::Ask(subject, question) => self.ask(subject, question)[0],
            Step::HasLength(subject, length) => {
                let shorter =
                    length.checked_sub(1).map_or(Term::FALSE, |cut| self.ask(subject, Question::AtMost(cut))[0]);
                let bounds = [self.terms.not(shorter), self.ask(subject, Question::AtMost(length))[0]];
                self.terms.and(bounds)
            }
            Step::Compare => {
                let sides = [0, 1].map(|side| self.terms.args(term)[side]);
                let question = Question::Code(self.survey.group_of[&sides[0]]);
                let [a, b] = sides.map(|side| self.ask(side, question));
                same(self.terms, &a, &b)
            }
        }
    }

    fn test(&mut self, test: Test) -> Term {
        let positive = self.survey.predicates.positive(test.predicate);
        let passes = self.ask(test.subject, Question::Passes(positive))[0];
        let outcome = if positive == test.predicate { passes } else { self.terms.not(passes) };
        self.terms.ite(test.guard, outcome, self.terms.bool(test.otherwise))
    }

    /// `f(c ? a : b)  =>  c ? f(a) : f(b)`
    fn ask(&mut self, subject: Term, question: Question) -> Code {
        let mut stack = vec![subject];
        while let Some(&string) = stack.last() {
            let (height, is_open) = (stack.len(), |string: &Term| !self.answers.contains_key(&(*string, question)));
            if !is_open(&string) {
                stack.pop();
                continue;
            }
            stack.extend(cases(self.terms, string).iter().copied().filter(is_open));
            if stack.len() == height {
                let answer = match self.terms.op(string) {
                    Op::Var => Code::from([self.ask_variable(string, question)]),
                    Op::Constant => self.ask_constant(string, question),
                    _ => self.choose(string, question),
                };
                self.answers.insert((string, question), answer);
            }
        }
        self.answers[&(subject, question)].clone()
    }

    fn choose(&mut self, choice: Term, question: Question) -> Code {
        let selector = self.twin(self.terms.args(choice)[0]);
        let cases: Vec<&Code> =
            cases(self.terms, choice).iter().map(|&case| &self.answers[&(case, question)]).collect();
        let part = |part: usize| {
            let args: Vec<Term> = [selector].into_iter().chain(cases.iter().map(|case| case[part])).collect();
            self.terms.rebuild(choice, &args)
        };
        (0..cases[0].len()).map(part).collect()
    }

    fn ask_constant(&mut self, constant: Term, question: Question) -> Code {
        let terms = &mut *self.terms;
        let text = terms.as_str(constant).expect("the constant is a string");
        Code::from([match question {
            Question::Passes(predicate) => terms.bool(self.survey.predicates.holds(terms, predicate, text)),
            Question::Is(other) => terms.bool(constant == other),
            Question::AtMost(cut) => terms.bool(text.chars().count() <= cut),
            Question::Length => terms.int(text.chars().count()),
            Question::Code(number) => {
                return match &self.encodings[number] {
                    Encoding::Classes(classes) => classes.constant(terms, constant),
                    Encoding::Spelling(spelling) => spelling.constant(terms, constant),
                };
            }
        }])
    }

    fn ask_variable(&mut self, variable: Term, question: Question) -> Term {
        let number = self.survey.group_of[&variable];
        let code = self.answers[&(variable, Question::Code(number))].clone();
        let position = |test| self.survey.groups[number].tests.binary_search(&test).expect("the survey saw each test");
        match (question, &self.encodings[number], &self.outcomes[&variable]) {
            (Question::Passes(test), _, Outcomes::InCode(_)) => Classes::outcome(&code, position(test)),
            (Question::Passes(test), _, Outcomes::Derived(outcomes)) => outcomes[position(test)],
            (Question::Is(constant), Encoding::Classes(classes), Outcomes::InCode(tests)) => {
                classes.is(self.terms, &code, tests, constant)
            }
            (Question::Is(constant), ..) => {
                let other = self.ask(constant, Question::Code(number));
                same(self.terms, &code, &other)
            }
            (Question::AtMost(cut), Encoding::Classes(classes), _) => classes.at_most(self.terms, &code, cut),
            (Question::AtMost(cut), ..) => at_most(self.terms, code[0], cut),
            (Question::Length, ..) => code[0],
            (Question::Code(_), ..) => unreachable!("codes are made first"),
        }
    }
}

fn same(terms: &mut Terms, a: &[Term], b: &[Term]) -> Term {
    let parts: Vec<Term> = a.iter().zip(b).map(|(&a, &b)| terms.eq(a, b)).collect();
    terms.and(parts)
}
