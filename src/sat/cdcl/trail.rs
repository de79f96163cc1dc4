//! The current assignment, in the order that it was made.
//!
//! Backtracking may be chronological (Nadel and Ryvchin, 2018), so levels do not rise along the trail: an implied
//! literal has the highest level in its reason, which may be below the current one. Two things always hold. A reason
//! precedes what it implies. And a literal that survives a backtrack from beyond the cut is propagated again, which
//! mends any watch that relied on a literal now undone.

use std::ops::{Index, IndexMut};

use super::arena::ClauseRef;
use crate::sat::{Lit, Var};

/// Leaves spare bits beside a literal in a [`Reason`] and beside a place in the decision queue.
const MAX_VARS: usize = 1 << 28;

pub(super) const TRUE: i8 = 1;
pub(super) const FALSE: i8 = -1;
const UNASSIGNED: i8 = 0;

/// Why a literal is true: a [`Cause`] in one word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Reason(u32);

pub(super) enum Cause {
    /// Decided, assumed, or true at level 0.
    None,
    /// A binary clause, whose other literal this is.
    Binary(Lit),
    /// A longer clause, which has the implied literal among its first two.
    Long(ClauseRef),
}

impl Reason {
    pub const NONE: Self = Self(u32::MAX);
    const BINARY: u32 = ClauseRef::LIMIT;

    #[inline]
    pub fn binary(other: Lit) -> Self {
        Self(other.code() as u32 | Self::BINARY)
    }

    #[inline]
    pub fn long(clause: ClauseRef) -> Self {
        Self(clause.0)
    }

    #[inline]
    pub fn cause(self) -> Cause {
        if self.0 < Self::BINARY {
            Cause::Long(ClauseRef(self.0))
        } else if self == Self::NONE {
            Cause::None
        } else {
            Cause::Binary(Lit::from_code((self.0 ^ Self::BINARY) as usize))
        }
    }
}

/// Scratch state of a variable. Whoever sets one clears it before returning to the search loop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Clear,
    /// Met in conflict analysis.
    Seen,
    /// Implied by the literals of the clause being learnt.
    Implied,
    /// Known not to be.
    Poisoned,
    /// Present with this sign in the clause or the assumptions at hand.
    Positive,
    Negative,
}

impl Mark {
    #[inline]
    pub fn sign_of(lit: Lit) -> Self {
        if lit.is_positive() { Self::Positive } else { Self::Negative }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Active,
    /// Assumed or restored once, so likely to be named again: never eliminated.
    Frozen,
    /// Meant for assumptions, and never eliminated either.
    Selector,
    /// In no clause, and never assigned. Its phase is its value in a model.
    Eliminated,
}

/// What is known of a variable, in 16 bytes. The first three fields mean nothing while it is unassigned.
#[derive(Clone, Copy)]
pub(super) struct VarState {
    pub level: u32,
    pub position: u32,
    pub reason: Reason,
    /// The value to decide: the last one held, or else the preferred one.
    pub phase: bool,
    /// Waiting in the heap that shrinking uses.
    pub open: bool,
    pub mark: Mark,
    pub status: Status,
}

#[derive(Default)]
pub(super) struct Trail {
    /// By literal, so that a lookup needs no sign test.
    values: Vec<i8>,
    vars: Vec<VarState>,
    pub lits: Vec<Lit>,
    /// The position of each level's decision, from level 1.
    starts: Vec<u32>,
    /// The literals before this position have been propagated.
    pub propagated: usize,
    /// The number of variables assigned at level 0.
    pub fixed: usize,
}

impl Trail {
    #[inline]
    pub fn new_var(&mut self, phase: bool, status: Status) -> Var {
        let index = self.vars.len();
        assert!(index < MAX_VARS, "too many variables");
        self.values.extend([UNASSIGNED; 2]);
        let (reason, mark) = (Reason::NONE, Mark::Clear);
        self.vars.push(VarState { level: 0, position: 0, reason, phase, status, mark, open: false });
        Var::from_index(index)
    }

    pub fn var_count(&self) -> usize {
        self.vars.len()
    }

    /// [`TRUE`], [`FALSE`] or 0.
    ///
    /// # Safety
    /// The literal's variable came from [`Self::new_var`].
    #[inline]
    pub unsafe fn value_unchecked(&self, lit: Lit) -> i8 {
        debug_assert!(lit.code() < self.values.len());
        // SAFETY: `values` has two entries for each variable and never shrinks.
        unsafe { *self.values.get_unchecked(lit.code()) }
    }

    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.values[lit.code()] == TRUE
    }

    #[inline]
    pub fn is_false(&self, lit: Lit) -> bool {
        self.values[lit.code()] == FALSE
    }

    #[inline]
    pub fn is_assigned(&self, lit: Lit) -> bool {
        self.values[lit.code()] != UNASSIGNED
    }

    /// Whether the variable is left to decide.
    #[inline]
    pub fn is_free(&self, var: Var) -> bool {
        !self.is_assigned(var.lit(true)) && self[var.lit(true)].status != Status::Eliminated
    }

    /// The literal's value if it has one, or else what its phase says.
    #[inline]
    pub fn model_value(&self, lit: Lit) -> bool {
        if self.is_assigned(lit) { self.is_true(lit) } else { self[lit].phase == lit.is_positive() }
    }

    /// Whether the literal is true for good.
    #[inline]
    pub fn is_fixed(&self, lit: Lit) -> bool {
        self.is_true(lit) && self[lit].level == 0
    }

    #[inline]
    pub fn level(&self) -> u32 {
        self.starts.len() as u32
    }

    /// The literal that opened `level`, which is at least 1.
    pub fn decision(&self, level: u32) -> Lit {
        self.lits[self.starts[level as usize - 1] as usize]
    }

    /// How many literals a backtrack to `level` looks at.
    pub fn len_above(&self, level: u32) -> usize {
        self.starts.get(level as usize).map_or(0, |&start| self.lits.len() - start as usize)
    }

    /// The lowest level to which a backtrack looks at no more than `count` literals.
    pub fn lowest_level_within(&self, count: usize) -> u32 {
        self.starts.partition_point(|&start| self.lits.len() - start as usize > count) as u32
    }

    #[inline]
    pub fn decide(&mut self, lit: Lit) {
        self.starts.push(self.lits.len() as u32);
        self.assign(lit, self.level(), Reason::NONE);
    }

    #[inline(always)]
    pub fn assign(&mut self, lit: Lit, level: u32, mut reason: Reason) {
        debug_assert!(!self.is_assigned(lit));
        if level == 0 {
            self.fixed += 1;
            reason = Reason::NONE;
        }
        let state = &mut self.vars[lit.var().index()];
        state.level = level;
        state.position = self.lits.len() as u32;
        state.reason = reason;
        state.phase = lit.is_positive();
        let pair = if lit.is_positive() { [TRUE, FALSE] } else { [FALSE, TRUE] };
        self.values.as_chunks_mut().0[lit.var().index()] = pair;
        self.lits.push(lit);
    }

    /// Undoes every assignment above `level`, and tells `release` of each.
    #[inline]
    pub fn backtrack(&mut self, level: u32, mut release: impl FnMut(Var)) {
        let Some(&cut) = self.starts.get(level as usize) else { return };
        let mut kept = cut as usize;
        self.propagated = self.propagated.min(kept);
        let (lits, pairs) = (&mut self.lits[..], self.values.as_chunks_mut().0);
        for position in cut as usize..lits.len() {
            let lit = lits[position];
            let state = &mut self.vars[lit.var().index()];
            if state.level > level {
                pairs[lit.var().index()] = [UNASSIGNED; 2];
                release(lit.var());
            } else {
                state.position = kept as u32;
                lits[kept] = lit;
                kept += 1;
            }
        }
        self.lits.truncate(kept);
        self.starts.truncate(level as usize);
    }

    /// Moves the two best literals to watch to the front: those not false, then those that became false last.
    pub fn front_watches(&self, lits: &mut [Lit]) {
        let rank = |lit: Lit| if self.is_false(lit) { self[lit].level } else { u32::MAX };
        for front in 0..2 {
            let best = (front..lits.len()).rev().max_by_key(|&index| rank(lits[index]));
            lits.swap(front, best.unwrap_or(front));
        }
    }
}

impl Index<Lit> for Trail {
    type Output = VarState;

    #[inline]
    fn index(&self, lit: Lit) -> &VarState {
        &self.vars[lit.var().index()]
    }
}

impl IndexMut<Lit> for Trail {
    #[inline]
    fn index_mut(&mut self, lit: Lit) -> &mut VarState {
        &mut self.vars[lit.var().index()]
    }
}
