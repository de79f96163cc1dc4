//! Replaces all of a learnt clause's literals on one level by a single one that implies them, where that brings in
//! nothing new from lower levels (Fleury and Biere, 2021).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Solver;
use super::minimize::Implications;
use super::options::Options;
use super::trail::Cause;
use crate::sat::Lit;

impl Solver {
    /// Also sorts the clause from its highest level down, which puts assumptions where propagation looks last.
    pub(super) fn shrink(&mut self) {
        let analysis = &mut self.analysis;
        let clause = &mut analysis.clause;
        clause.sort_unstable_by_key(|&lit| Reverse(self.trail[lit].level));
        let (shares, marked) = (&analysis.shares, &mut analysis.marked);
        let mut implications = Implications { trail: &mut self.trail, arena: &self.arena, shares, marked };
        let (mut start, mut kept) = (0, 0);
        while start < clause.len() {
            let level_of = |lit: Lit| implications.trail[lit].level;
            let len = clause[start..].iter().take_while(|&&lit| level_of(lit) == level_of(clause[start])).count();
            let block = start..start + len;
            start += len;
            if len == 1 {
                clause[kept] = clause[block.start];
                kept += 1;
            } else if let Some(lit) =
                block_uip(&clause[block.clone()], &mut implications, &mut analysis.open, &self.options)
            {
                clause[kept] = lit;
                kept += 1;
            } else {
                clause.copy_within(block, kept);
                kept += len;
            }
        }
        clause.truncate(kept);
    }
}

/// Resolves literals of one level, latest first, until one is left.
fn block_uip(
    block: &[Lit],
    implications: &mut Implications,
    open: &mut BinaryHeap<u32>,
    options: &Options,
) -> Option<Lit> {
    let level = implications.trail[block[0]].level;
    let admit = |lit: Lit, implications: &mut Implications, open: &mut BinaryHeap<u32>| {
        let state = &mut implications.trail[lit];
        if state.level != level {
            return implications.follows(lit, options.minimize_depth);
        }
        if !std::mem::replace(&mut state.open, true) {
            open.push(state.position);
        }
        true
    };
    let mut possible = block.iter().all(|&lit| admit(lit, implications, open));
    let mut steps = block.len() * options.shrink_steps;
    while possible
        && steps > 0
        && let Some(position) = open.pop()
    {
        steps -= 1;
        let lit = implications.trail.lits[position as usize];
        implications.trail[lit].open = false;
        if open.is_empty() {
            return Some(!lit);
        }
        possible = match implications.trail[lit].reason.cause() {
            Cause::None => false,
            Cause::Binary(other) => admit(other, implications, open),
            Cause::Long(clause) => {
                implications.arena.lits(clause).iter().all(|&other| other == lit || admit(other, implications, open))
            }
        };
    }
    for position in open.drain() {
        let lit = implications.trail.lits[position as usize];
        implications.trail[lit].open = false;
    }
    None
}
