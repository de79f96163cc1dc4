//! Puts a question to a formula. No model is printed before the plain evaluator has seen it.

use std::io::{self, Write};

use super::certify::{Certifier, ensure};
use super::formula::{Formula, Member};
use super::print::{Printer, Verdict};
use crate::budget::{Budget, Stop};
use crate::cores::{self, Corrections, Grouped, Unexplored};
use crate::problem::{Backend, BackendError, EngineKind};
use crate::sat::{Answer, Engine, Lit, Solver, Varisat};

/// How many unused variable numbers a solver may be made to hold.
const MOST_UNUSED: usize = 1 << 22;

/// What to find out. If all the clauses can hold, the answer to each is a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// A model of all the clauses or, if they have weights, the cheapest model of the hard ones.
    Model,
    /// One minimal core.
    Core,
    /// The minimal cores, up to this many.
    Cores(usize),
    /// The minimal correction sets, cheapest first, up to this many.
    Corrections(usize),
}

/// Why an answer is missing or incomplete. Running out of time is no error: the answer says so.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The backend cannot do what was asked, or a check of the answer failed.
    #[error(transparent)]
    Backend(#[from] BackendError),
    /// A proof was asked for where there is none to give.
    #[error("{0}; use `--certify` instead of `--proof`")]
    NoProof(&'static str),
    /// The answer could not be written.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self::Backend(stop.into())
    }
}

/// Writes the answer to `out`, each set of a list as soon as it is found. A reader that stops early ends the list.
pub fn answer(
    mut formula: Formula,
    question: Question,
    backend: &Backend,
    budget: &Budget,
    out: impl Write,
) -> Result<Verdict, Error> {
    // A proof must name variables as the file does.
    if backend.proof.is_none() {
        formula.close_gaps();
    } else if formula.unused_variables() > MOST_UNUSED {
        return Err(Error::NoProof("millions of variable numbers are unused, and a proof would need room for them"));
    }
    let mut job = Job { formula: &formula, backend, budget, printer: Printer { out, verdict: None } };
    let mut outcome = job.run(question);
    let printer = &mut job.printer;
    if let Err(Error::Backend(BackendError::Stopped(stop))) = outcome {
        let said = printer.comment(format_args!("incomplete: {stop}"));
        outcome = said
            .and_then(|()| if printer.verdict.is_none() { printer.verdict(Verdict::Unknown) } else { Ok(()) })
            .map_err(Error::from);
    }
    match outcome.and_then(|()| Ok(printer.out.flush()?)) {
        Err(Error::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
        outcome => outcome?,
    }
    Ok(printer.verdict.unwrap_or(Verdict::Unknown))
}

struct Job<'a, W> {
    formula: &'a Formula,
    backend: &'a Backend,
    budget: &'a Budget,
    printer: Printer<W>,
}

/// The formula in an engine, with a selector for each member.
struct Loaded<'a, E> {
    engine: E,
    selectors: Vec<Lit>,
    members: &'a [Member],
    grouped: &'a Grouped<'a>,
    certifier: Certifier<'a>,
}

impl<E: Engine> Loaded<'_, E> {
    fn model(&self) -> Vec<bool> {
        self.grouped.model(|lit| self.engine.value(lit))
    }

    fn weighted(&self) -> Vec<(Lit, u64)> {
        self.selectors.iter().zip(self.members).map(|(&selector, member)| (selector, member.weight)).collect()
    }
}

/// The places of some `selectors` among `all`, which are in order.
fn positions(all: &[Lit], selectors: &[Lit]) -> Vec<usize> {
    let mut positions: Vec<usize> = selectors.iter().map(|lit| all.partition_point(|other| other < lit)).collect();
    positions.sort_unstable();
    positions
}

impl<W: Write> Job<'_, W> {
    fn run(&mut self, question: Question) -> Result<(), Error> {
        self.budget.progress().enter("solving");
        let optimise = question == Question::Model && self.formula.is_weighted();
        if optimise && self.backend.proof.is_some() {
            return Err(Error::NoProof("a DRAT proof cannot show that a cost is the least"));
        }
        if (question == Question::Model && !optimise) || self.backend.proof.is_some() {
            match self.backend.solve_cnf(&self.formula.cnf, self.budget)? {
                Some(model) => return self.satisfiable(&model),
                None if question == Question::Model => return Ok(self.printer.verdict(Verdict::Unsatisfiable)?),
                None => {}
            }
        }
        match self.backend.engine {
            EngineKind::Native => self.run_on::<Solver>(question),
            EngineKind::Varisat => self.run_on::<Varisat>(question),
            engine @ EngineKind::Splr => Err(BackendError::Unsupported { engine, task: "find cores or optima" }.into()),
        }
    }

    fn run_on<E: Engine + Default>(&mut self, question: Question) -> Result<(), Error> {
        let (members, grouped) = &self.formula.grouped();
        let mut engine = E::default();
        let selectors = grouped.load(0..members.len(), &mut engine);
        let certifier =
            Certifier { formula: self.formula, members, grouped, backend: self.backend, budget: self.budget };
        let loaded = Loaded { engine, selectors, members, grouped, certifier };
        match question {
            Question::Model => self.optimum(loaded),
            Question::Core => self.cores(loaded, None),
            Question::Cores(limit) => self.cores(loaded, Some(limit)),
            Question::Corrections(limit) => self.corrections(loaded, limit),
        }
    }

    fn satisfiable(&mut self, model: &[bool]) -> Result<(), Error> {
        ensure(self.formula.broken_by(model).is_some_and(|broken| broken.is_empty()), "a model breaks a clause")?;
        self.printer.verdict(Verdict::Satisfiable)?;
        Ok(self.printer.model(self.formula, model)?)
    }

    /// Says whether all the clauses can hold, and returns a core if not.
    fn decide(&mut self, loaded: &mut Loaded<impl Engine>) -> Result<Option<Vec<Lit>>, Error> {
        let Some(core) = cores::find_core(&mut loaded.engine, &loaded.selectors, self.budget)? else {
            return self.satisfiable(&loaded.model()).map(|()| None);
        };
        loaded.certifier.unsatisfiable(&positions(&loaded.selectors, &core))?;
        self.printer.verdict(Verdict::Unsatisfiable)?;
        Ok(Some(core))
    }

    /// Lists up to `limit` minimal cores, or with no limit gives just one.
    fn cores<E: Engine + Default>(&mut self, mut loaded: Loaded<E>, limit: Option<usize>) -> Result<(), Error> {
        let Some(mut core) = self.decide(&mut loaded)? else { return Ok(()) };
        let Loaded { mut engine, selectors, members, grouped, certifier } = loaded;
        self.budget.progress().enter("finding minimal cores");
        let mut unexplored = Unexplored::<Solver>::default();
        for count in 1.. {
            let shrunk = cores::shrink_groups::<E>(grouped, positions(&selectors, &core), self.budget);
            let named = shrunk.members.iter().map(|&position| members[position]);
            if let Some(stop) = shrunk.stop {
                if !self.backend.certifies() {
                    self.printer.set("c unsatisfiable, but perhaps not minimal:", named)?;
                }
                return Err(stop.into());
            }
            certifier.minimal_core(&shrunk.members)?;
            self.printer.set("v", named)?;
            let Some(limit) = limit else { break };
            unexplored.exclude(&shrunk.members.iter().map(|&position| selectors[position]).collect::<Vec<_>>());
            match unexplored.next_core(&mut engine, &selectors, self.budget)? {
                Some(next) if count < limit => core = next,
                next => return self.end_list(count, next.is_some()),
            }
        }
        Ok(())
    }

    fn corrections(&mut self, mut loaded: Loaded<impl Engine>, limit: usize) -> Result<(), Error> {
        let Some(core) = self.decide(&mut loaded)? else { return Ok(()) };
        self.budget.progress().enter("finding correction sets");
        let weighted = loaded.weighted();
        let Loaded { engine, selectors, members, grouped, certifier } = loaded;
        let mut corrections = Corrections::new(engine, &weighted);
        corrections.add_core(&core);
        let mut listed = Vec::new();
        while listed.len() < limit
            && let Some(correction) = corrections.next_cheapest(self.budget)?
        {
            let correction = positions(&selectors, &correction);
            let named: Vec<Member> = correction.iter().map(|&position| members[position]).collect();
            let broken = self.formula.broken_by(&grouped.model(|lit| corrections.engine().value(lit)));
            ensure(broken.as_ref() == Some(&named), "a correction set is not what its model breaks")?;
            certifier.minimal_correction(&correction)?;
            self.printer.set("v", named)?;
            listed.push(correction);
        }
        let more = corrections.has_more(self.budget)?;
        if !more {
            certifier.no_other_correction(&listed)?;
        }
        self.end_list(listed.len(), more)
    }

    fn end_list(&mut self, count: usize, more: bool) -> Result<(), Error> {
        let (state, rest) = if more { ("incomplete", ", and there are more") } else { ("complete", "") };
        Ok(self.printer.comment(format_args!("{state}: {count} listed{rest}"))?)
    }

    fn optimum(&mut self, mut loaded: Loaded<impl Engine>) -> Result<(), Error> {
        loaded.selectors.iter().for_each(|&selector| loaded.engine.prefer(selector));
        if loaded.engine.solve(&[], self.budget)? != Answer::Sat {
            loaded.certifier.unsatisfiable(&[])?;
            return Ok(self.printer.verdict(Verdict::Unsatisfiable)?);
        }
        self.budget.progress().enter("finding the least cost");
        let (mut model, weighted) = (loaded.model(), loaded.weighted());
        let mut cost = self.cost(&model)?;
        let Loaded { engine, grouped, certifier, .. } = loaded;
        let mut corrections = Corrections::unordered(engine, &weighted);
        let proved = corrections.least_cost(self.budget).map_err(BackendError::from).and_then(|least| {
            model = grouped.model(|lit| corrections.engine().value(lit));
            cost = self.cost(&model)?;
            ensure(cost == least, "the cheapest model does not cost what was proved")?;
            certifier.nothing_cheaper(cost)
        });
        match proved {
            Ok(()) => self.printer.cost(cost, Verdict::Optimum)?,
            Err(BackendError::Stopped(_)) => self.printer.cost(cost, Verdict::Satisfiable)?,
            Err(error) => return Err(error.into()),
        }
        self.printer.model(self.formula, &model)?;
        Ok(proved?)
    }

    fn cost(&self, model: &[bool]) -> Result<u128, BackendError> {
        let broken = self.formula.broken_by(model);
        ensure(broken.is_some(), "a model breaks a hard clause")?;
        Ok(broken.iter().flatten().map(|member| u128::from(member.weight)).sum())
    }
}
