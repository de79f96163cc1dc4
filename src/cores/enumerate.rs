//! Finding every minimal core, as MARCO does (Liffiton, Previti, Malik and Marques-Silva, "Fast, flexible MUS
//! enumeration").

use rustc_hash::{FxHashMap, FxHashSet};

use super::find_core;
use crate::budget::{Budget, Stop};
use crate::sat::{Answer, Engine, Lit};

/// The sets of selectors that neither contain a known core nor lie inside a set known to hold.
///
/// Take a core with [`next_core`](Self::next_core), shrink it, and [`exclude`](Self::exclude) the result. Once there
/// is no next core, every minimal one has been excluded. `M` is the engine that keeps this map.
#[derive(Default)]
pub struct Unexplored<M> {
    map: M,
    /// Only members of known cores are ever left out, so the map is as small as they are, whatever the formula.
    contested: Vec<Contested>,
    positions: FxHashMap<Lit, usize>,
    core_sizes: Vec<usize>,
}

struct Contested {
    selector: Lit,
    /// The map's literal for "this selector is in the set".
    included: Lit,
    cores: Vec<usize>,
}

impl<M: Engine> Unexplored<M> {
    /// Rules out every set that contains `core`.
    pub fn exclude(&mut self, core: &[Lit]) {
        let mut clause = Vec::with_capacity(core.len());
        for &selector in core {
            let position = *self.positions.entry(selector).or_insert_with(|| {
                let included = self.map.new_input(true).lit(true);
                self.contested.push(Contested { selector, included, cores: Vec::new() });
                self.contested.len() - 1
            });
            self.contested[position].cores.push(self.core_sizes.len());
            clause.push(!self.contested[position].included);
        }
        self.core_sizes.push(core.len());
        self.map.add_clause(&clause);
    }

    /// A core among `selectors` that contains no excluded one, or `None` once it is proved that there is none.
    pub fn next_core(
        &mut self,
        engine: &mut impl Engine,
        selectors: &[Lit],
        budget: &Budget,
    ) -> Result<Option<Vec<Lit>>, Stop> {
        // These go first, so that the engine keeps most of its trail from one call to the next.
        let mut seed: Vec<Lit> = selectors.iter().copied().filter(|s| !self.positions.contains_key(s)).collect();
        let uncontested = seed.len();
        while self.map.solve(&[], budget)? == Answer::Sat {
            let left_out = self.left_out_of_maximal_set();
            let absent: FxHashSet<Lit> = left_out.iter().map(|&position| self.contested[position].selector).collect();
            seed.truncate(uncontested);
            seed.extend(self.contested.iter().map(|member| member.selector).filter(|s| !absent.contains(s)));
            if let Some(core) = find_core(engine, &seed, budget)? {
                return Ok(Some(core));
            }
            let one_returns: Vec<Lit> = left_out.iter().map(|&position| self.contested[position].included).collect();
            self.map.add_clause(&one_returns);
        }
        Ok(None)
    }

    /// Grows the map's model until any addition would complete a known core, and returns who is still outside.
    /// If such a set holds, it is a maximal one that does, and rules out the most.
    fn left_out_of_maximal_set(&self) -> Vec<usize> {
        let mut missing = self.core_sizes.clone();
        let (inside, mut outside): (Vec<usize>, Vec<usize>) =
            (0..self.contested.len()).partition(|&position| self.map.value(self.contested[position].included));
        for &core in inside.iter().flat_map(|&position| &self.contested[position].cores) {
            missing[core] -= 1;
        }
        outside.retain(|&position| {
            let cores = &self.contested[position].cores;
            let completes_a_core = cores.iter().any(|&core| missing[core] == 1);
            if !completes_a_core {
                cores.iter().for_each(|&core| missing[core] -= 1);
            }
            completes_a_core
        });
        outside
    }
}
