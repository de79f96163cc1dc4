//! Making a core minimal.

use rustc_hash::FxHashSet;

use super::find_core;
use crate::budget::{Budget, Stop};
use crate::sat::{Engine, Lit};

/// Members that are proved unable to hold together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Core<T = Lit> {
    /// The members, in the order in which they were given.
    pub members: Vec<T>,
    /// What cut shrinking short. The core is minimal only when this is `None`.
    pub stop: Option<Stop>,
}

impl<T> Core<T> {
    /// The members if they are minimal, or else the reason why that is not known.
    pub fn finished(self) -> Result<Vec<T>, Stop> {
        self.stop.map_or(Ok(self.members), Err)
    }
}

/// A minimal core inside `core`, which must be unsatisfiable. Later members are the first to be tried without.
///
/// This is deletion with core refinement (Marques-Silva and Lynce, "On improving MUS extraction algorithms").
pub fn shrink(engine: &mut impl Engine, mut core: Vec<Lit>, budget: &Budget) -> Core {
    let mut necessary = FxHashSet::default();
    // Working from the back leaves the front of the assumptions as it was, so the engine keeps its trail.
    while let Some(position) = core.iter().rposition(|member| !necessary.contains(member)) {
        let others = [&core[..position], &core[position + 1..]].concat();
        match find_core(engine, &others, budget) {
            Ok(Some(smaller)) => core = smaller,
            Ok(None) => _ = necessary.insert(core[position]),
            Err(stop) => return Core { members: core, stop: Some(stop) },
        }
    }
    Core { members: core, stop: None }
}

/// The minimal core among `selectors` whose last member is earliest, then its last but one, and so on: the
/// preferred conflict of Junker's QuickXplain. It does not depend on the engine. `None` if they can all hold.
pub fn shrink_to_earliest(engine: &mut impl Engine, selectors: &[Lit], budget: &Budget) -> Result<Option<Core>, Stop> {
    let Some(mut core) = find_core(engine, selectors, budget)? else { return Ok(None) };
    let mut necessary = Vec::new();
    let mut candidates = selectors;
    loop {
        // With the necessary members, prefixes shorter than `low` can hold, and the one of length `high` cannot.
        let (mut low, mut high) = (0, prefix_covering(candidates, &core));
        let mut bisect = false;
        while low < high {
            // The core's last member is usually the one needed; bisecting in turn bounds the calls when it is not.
            let length = if bisect { low.midpoint(high) } else { high - 1 };
            bisect = !bisect;
            match find_core(engine, &[&candidates[..length], &necessary].concat(), budget) {
                Ok(None) => low = length + 1,
                Ok(Some(earlier)) => {
                    core = earlier;
                    high = prefix_covering(&candidates[..length], &core);
                }
                Err(stop) => return Ok(Some(Core { members: core, stop: Some(stop) })),
            }
        }
        let Some((&last, before)) = candidates[..high].split_last() else {
            return Ok(Some(Core { members: necessary, stop: None }));
        };
        necessary.insert(0, last);
        candidates = before;
    }
}

/// The length of the shortest prefix of `selectors` that holds all those that are in `core`.
pub(super) fn prefix_covering(selectors: &[Lit], core: &[Lit]) -> usize {
    let core: FxHashSet<Lit> = core.iter().copied().collect();
    selectors.iter().rposition(|selector| core.contains(selector)).map_or(0, |last| last + 1)
}
