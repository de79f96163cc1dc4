//! Stave's `requirements.yaml`, whose premises and requirements are SMT-LIB assertions.
//!
//! Premises describe the situation. They are the facts of a conflict: cited, but never given up.

mod read;

use crate::budget::{Budget, Stop};
use crate::check::{Error, Mode, Options, Outcome};
use crate::input::{Errors, Sources, Span};
use crate::problem::{Backend, Claims, Uncertified};
use crate::smtlib::{Assertion, Failure, Library, Survey, Undecided};
pub use read::is_stave;

/// A premise or a requirement.
#[derive(Clone, Debug)]
pub struct Statement {
    /// Unique among both.
    pub id: String,
    /// What it means.
    pub description: Option<String>,
    /// Where it comes from.
    pub source: Option<String>,
    /// The assertion as written.
    pub smt: String,
    /// The `id` in its file.
    pub span: Span,
}

/// Each declared constant and function, with its value in SMT-LIB.
pub type Witness = Vec<(String, String)>;

/// Requirements that cannot hold together under some premises. It is minimal in the first, then in the second.
#[derive(Clone, Debug)]
pub struct Conflict {
    /// Places in [`Verdict::requirements`]; none if the premises contradict each other.
    pub requirements: Vec<usize>,
    /// Places in [`Verdict::premises`].
    pub premises: Vec<usize>,
}

/// The statements, and everything that was proved about them.
#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// The files that spans point into.
    pub sources: Sources,
    /// What is taken as given.
    pub premises: Vec<Statement>,
    /// What can be given up.
    pub requirements: Vec<Statement>,
    /// Values under which everything holds.
    pub witness: Option<Witness>,
    /// Minimal conflicts.
    pub conflicts: Vec<Conflict>,
    /// Whether it is proved that there is no other.
    pub complete: bool,
    /// Minimal sets of requirements to give up, smallest first, each with values that then work.
    pub relaxations: Vec<(Vec<usize>, Witness)>,
    /// What stopped the search early, if anything did.
    pub stop: Option<Stop>,
    /// Why the search could go no further, if it met something that cannot be decided exactly.
    pub undecidable: Option<String>,
    /// Present if the verdict is certified, with the claims that took too many steps for that.
    pub certified: Option<Vec<Uncertified>>,
}

impl Verdict {
    /// The answer in one word.
    pub fn outcome(&self) -> Outcome {
        Outcome::of(self.witness.is_some(), !self.conflicts.is_empty())
    }
}

/// The assertions, in step with the statements of a [`Verdict`].
#[derive(Default)]
struct Assertions {
    /// Those among the declarations.
    background: Vec<Assertion>,
    premises: Vec<Assertion>,
    requirements: Vec<Assertion>,
}

/// Reads every file in `sources` as one problem, and decides it.
pub fn check(sources: Sources, options: &Options, budget: &Budget) -> Result<Verdict, Error> {
    let backend = Backend { certify: options.certify, ..Backend::default() };
    let mut library = Library::new(&backend, budget);
    let (mut verdict, assertions) =
        read::read(&sources, &mut library).map_err(|errors| Errors::new(sources.clone(), errors))?;
    verdict.sources = sources;
    let mut decided = decide(&mut library, &assertions, options, &mut verdict);
    if options.certify && verdict.outcome() != Outcome::Undecided {
        verdict.certified = Some(Vec::new());
        decided = decided.and_then(|()| certify_lists(&mut library, &assertions, &mut verdict, budget));
        if decided.is_err() {
            (verdict.relaxations, verdict.complete) = (Vec::new(), false);
        }
    }
    match decided {
        Ok(()) => {}
        Err(Failure::Undecided(Undecided::Stopped(stop))) => verdict.stop = Some(stop),
        Err(Failure::Undecided(Undecided::Incomplete(why))) => verdict.undecidable = Some(why),
        Err(Failure::SelfCheck(what) | Failure::Refused(what)) => return Err(Error::SelfCheck(what)),
    }
    Ok(verdict)
}

fn decide(
    library: &mut Library,
    assertions: &Assertions,
    options: &Options,
    verdict: &mut Verdict,
) -> Result<(), Failure> {
    let Assertions { background, premises, requirements } = assertions;
    let given = [&background[..], premises].concat();
    verdict.witness = library.model(&[&given[..], requirements].concat())?;
    verdict.complete = verdict.witness.is_some();
    if verdict.complete {
        return Ok(());
    }
    let conflict = |library: &mut Library, members: Vec<usize>| -> Result<Conflict, Failure> {
        let chosen: Vec<Assertion> = members.iter().map(|&member| requirements[member]).collect();
        if options.certify && library.core(&given, &chosen)?.len() < members.len() {
            return Err(Failure::SelfCheck("a conflict is not minimal".to_owned()));
        }
        let fixed = [&chosen[..], background].concat();
        Ok(Conflict { premises: library.core(&fixed, premises)?, requirements: members })
    };
    let first = library.core(&given, requirements)?;
    verdict.conflicts.push(conflict(library, first)?);
    if options.mode == Mode::First || verdict.conflicts[0].requirements.is_empty() {
        return Ok(());
    }

    let Survey { conflicts, relaxations } = library.survey(&given, requirements, |problem| {
        let limit = options.conflict_limit();
        let conflicts =
            if options.mode == Mode::All { problem.all_conflicts(limit) } else { problem.separate_conflicts(limit) };
        let relaxations = conflicts.stop.is_none().then(|| problem.relaxations(options.relaxation_limit()));
        Survey { conflicts, relaxations }
    })?;
    conflicts.stop.map_or(Ok(()), Err)?;
    verdict.conflicts =
        conflicts.items.into_iter().map(|found| conflict(library, found.groups)).collect::<Result<_, _>>()?;
    verdict.complete = options.mode == Mode::All && conflicts.complete;
    let Some(relaxations) = relaxations else { return Ok(()) };
    for way in relaxations.items {
        let kept = (0..requirements.len()).filter(|place| !way.groups.contains(place)).map(|place| requirements[place]);
        let witness = library.model(&given.iter().copied().chain(kept).collect::<Vec<_>>())?;
        verdict
            .relaxations
            .push((way.groups, witness.ok_or_else(|| Failure::SelfCheck("a way out does not work".to_owned()))?));
    }
    let is_enough = |&member: &usize| verdict.relaxations.iter().any(|(way, _)| *way == [member]);
    verdict.complete |= matches!(&verdict.conflicts[..], [only] if only.requirements.iter().all(is_enough));
    Ok(relaxations.stop.map_or(Ok(()), Err)?)
}

/// Certifies what the verdict says about its lists, whose entries `library` has certified one by one.
fn certify_lists(
    library: &mut Library,
    assertions: &Assertions,
    verdict: &mut Verdict,
    budget: &Budget,
) -> Result<(), Failure> {
    let Assertions { background, premises, requirements } = assertions;
    let given = [&background[..], premises].concat();
    let claims = Claims {
        weights: vec![1; requirements.len()],
        conflicts: verdict.conflicts.iter().map(|conflict| conflict.requirements.clone()).collect(),
        complete: verdict.complete,
        relaxations: verdict.relaxations.iter().map(|(way, _)| way.clone()).collect(),
        all_relaxations: false,
    };
    let conflict_without = |given_up: &[usize]| -> Result<_, Failure> {
        let (places, kept): (Vec<usize>, Vec<Assertion>) =
            requirements.iter().copied().enumerate().filter(|(place, _)| !given_up.contains(place)).unzip();
        if library.model(&[&given[..], &kept].concat())?.is_some() {
            return Ok(None);
        }
        Ok(Some(library.core(&given, &kept)?.into_iter().map(|position| places[position]).collect()))
    };
    verdict.certified = Some(claims.audit(conflict_without, budget)?);
    Ok(())
}
