//! The two questions that a script can ask of its assertions: can they hold, and which of them cannot.

use super::formula::{Formulas, Node, Value};
use super::literals::LAST_CHARACTER;
use super::model::Model;
use super::reduce::{Doubt, Undecided, reduce};
use crate::budget::{Budget, Stop};
use crate::problem::{self, Backend, BackendError, EngineKind, Group, Outcome, Problem};

pub(crate) enum Failure {
    Undecided(Undecided),
    SelfCheck(String),
    /// What was asked for cannot be delivered, such as a proof in a folder that does not exist.
    Refused(String),
}

impl<T: Into<Undecided>> From<T> for Failure {
    fn from(undecided: T) -> Self {
        Self::Undecided(undecided.into())
    }
}

impl From<BackendError> for Failure {
    fn from(error: BackendError) -> Self {
        match error {
            BackendError::Stopped(stop) => stop.into(),
            BackendError::Disagreement(what) => Self::SelfCheck(what),
            other => Self::Refused(other.to_string()),
        }
    }
}

/// A model of the assertions that has been replayed, or `None` if there is none.
pub(super) fn model(
    formulas: &mut Formulas,
    assertions: &[Node],
    backend: &Backend,
    budget: &Budget,
) -> Result<Option<Model>, Failure> {
    let mut reduced = reduce(formulas, assertions, &[], budget)?;
    let found = backend.decide(&mut reduced.terms, &reduced.hard, budget)?;
    for doubt in &reduced.doubts {
        if matches!(doubt, Doubt::OfSat(_)) == found.is_some() {
            return Err(Undecided::because(doubt.reason()).into());
        }
    }
    let Some(found) = found else { return Ok(None) };
    let model = reduced
        .replayed(formulas, found)
        .ok_or_else(|| Failure::SelfCheck("the model found breaks an assertion".to_owned()))?;
    if model.values().any(|value| matches!(value, Value::String(text) if text.chars().any(|c| c > LAST_CHARACTER))) {
        return Err(Undecided::because("the only model found has a character outside SMT-LIB's alphabet").into());
    }
    Ok(Some(model))
}

/// The places of a minimal set of `soft` assertions that contradicts the `fixed` ones. All together are known to.
pub(super) fn core(
    formulas: &mut Formulas,
    fixed: &[Node],
    soft: &[Node],
    backend: &Backend,
    budget: &Budget,
) -> Result<Vec<usize>, Failure> {
    let reduced = reduce(formulas, fixed, soft, budget)?;
    let mut members: Vec<usize> = (0..soft.len()).collect();
    let is_incremental = reduced.doubts.is_empty() && backend.engine == EngineKind::Native;
    if is_incremental {
        if soft.is_empty() || problem::solve(&reduced.terms, &reduced.hard, budget)?.is_none() {
            members.clear();
        } else {
            let groups: Vec<Group> =
                reduced.soft.iter().map(|&term| Group { members: vec![term], weight: 1 }).collect();
            members = match Problem::new(&reduced.terms, &reduced.hard, &groups, budget).first_conflict()? {
                Outcome::Conflict(conflict) if conflict.minimal => conflict.groups,
                Outcome::Conflict(_) => return Err(budget.check().err().unwrap_or(Stop::ConflictLimit).into()),
                Outcome::Consistent(_) => {
                    return Err(Failure::SelfCheck("the assertions hold when solved again".to_owned()));
                }
            };
        }
        if !backend.certifies() {
            return Ok(members);
        }
    }
    // Each subset is decided afresh, with its own bounds: the way to a core when one reduction is not exact for all
    // of them or the engine is another, and the way to certify a core that is already found.
    let backend = &Backend { proof: None, ..backend.clone() };
    let mut holds = |members: &[usize]| {
        let assertions: Vec<Node> = fixed.iter().copied().chain(members.iter().map(|&place| soft[place])).collect();
        model(formulas, &assertions, backend, budget).map(|model| model.is_some())
    };
    let claimed = is_incremental.then_some(members.len());
    for position in (0..members.len()).rev() {
        let member = members.remove(position);
        if holds(&members)? {
            members.insert(position, member);
        }
    }
    if claimed.is_some() && (claimed != Some(members.len()) || holds(&members)?) {
        return Err(Failure::SelfCheck("the core found is not a minimal core".to_owned()));
    }
    Ok(members)
}
