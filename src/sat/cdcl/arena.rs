//! Clauses of three or more literals, end to end in one buffer. Binary clauses live in the watch lists alone.
//!
//! A clause is two header words and its literals, the first two of which are watched. Header words are stored as
//! [`Lit`]s, so that the literals can be lent as a slice without a cast.

use crate::sat::Lit;

const HEADER: usize = 2;

/// Some bits of one header word.
#[derive(Clone, Copy)]
struct Field {
    word: usize,
    shift: u32,
    bits: u32,
}

const LEN: Field = Field { word: 0, shift: 2, bits: 30 };
const LEARNT: Field = Field { word: 0, shift: 1, bits: 1 };
const GARBAGE: Field = Field { word: 0, shift: 0, bits: 1 };
const SEARCHED: Field = Field { word: 1, shift: 13, bits: 19 };
const VIVIFIED: Field = Field { word: 1, shift: 12, bits: 1 };
const AGE: Field = Field { word: 1, shift: 7, bits: 5 };
const GLUE: Field = Field { word: 1, shift: 0, bits: 7 };

impl Field {
    const fn max(self) -> u32 {
        (1 << self.bits) - 1
    }

    #[inline]
    fn get(self, header: &[Lit]) -> u32 {
        (header[self.word].code() as u32 >> self.shift) & self.max()
    }

    /// Stores `value`, or the most that fits.
    #[inline]
    fn set(self, header: &mut [Lit], value: u32) {
        let others = header[self.word].code() as u32 & !(self.max() << self.shift);
        header[self.word] = Lit::from_code((others | value.min(self.max()) << self.shift) as usize);
    }
}

/// The offset of a clause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ClauseRef(pub u32);

impl ClauseRef {
    /// Offsets stay below this, which leaves a bit to tell them from literals.
    pub const LIMIT: u32 = 1 << 31;
}

/// A clause as propagation sees it.
pub(super) struct Watched<'a> {
    header: &'a mut [Lit],
    pub pair: &'a mut [Lit; 2],
    pub rest: &'a mut [Lit],
}

impl Watched<'_> {
    /// An index in `rest` whose literal is `wanted`. Each search resumes where the last one ended, or a long clause
    /// would cost quadratic time to falsify (Gent, 2013).
    #[inline(always)]
    pub fn find(&mut self, wanted: impl Fn(Lit) -> bool) -> Option<usize> {
        if let [only] = *self.rest {
            return wanted(only).then_some(0);
        }
        let resume = SEARCHED.get(self.header) as usize;
        let (early, late) = self.rest.split_at(resume);
        let found = match late.iter().position(|&lit| wanted(lit)) {
            Some(index) => resume + index,
            None => early.iter().position(|&lit| wanted(lit))?,
        };
        SEARCHED.set(self.header, found as u32);
        Some(found)
    }
}

#[derive(Default)]
pub(super) struct Arena {
    words: Vec<Lit>,
}

impl Arena {
    /// Where the next clause will go.
    #[inline]
    pub fn end(&self) -> ClauseRef {
        ClauseRef(self.words.len() as u32)
    }

    /// Stores a given clause.
    #[inline]
    pub fn push(&mut self, lits: &[Lit]) -> ClauseRef {
        debug_assert!(lits.len() > 2);
        assert!(self.words.len() + HEADER + lits.len() < ClauseRef::LIMIT as usize, "too many clauses");
        let clause = self.end();
        let mut header = [Lit::from_code(0); HEADER];
        LEN.set(&mut header, lits.len() as u32);
        self.words.extend_from_slice(&header);
        self.words.extend_from_slice(lits);
        clause
    }

    /// Stores a clause that may be deleted again.
    pub fn push_learnt(&mut self, lits: &[Lit], glue: u32) -> ClauseRef {
        let clause = self.push(lits);
        self.set(clause, LEARNT, 1);
        self.set_glue(clause, glue);
        clause
    }

    /// Stores a learnt clause that takes the place of `model`, a clause of another arena.
    pub fn push_like(&mut self, lits: &[Lit], other: &Self, model: ClauseRef) -> ClauseRef {
        let clause = self.push_learnt(lits, other.glue(model));
        [AGE, VIVIFIED].into_iter().for_each(|field| self.set(clause, field, other.get(model, field)));
        clause
    }

    #[inline]
    fn get(&self, clause: ClauseRef, field: Field) -> u32 {
        field.get(&self.words[clause.0 as usize..])
    }

    #[inline]
    fn set(&mut self, clause: ClauseRef, field: Field, value: u32) {
        field.set(&mut self.words[clause.0 as usize..], value);
    }

    #[inline]
    pub fn lits(&self, clause: ClauseRef) -> &[Lit] {
        &self.words[clause.0 as usize + HEADER..self.after(clause).0 as usize]
    }

    #[inline]
    pub fn lits_mut(&mut self, clause: ClauseRef) -> &mut [Lit] {
        let end = self.after(clause);
        &mut self.words[clause.0 as usize + HEADER..end.0 as usize]
    }

    /// The two watched literals.
    #[inline]
    pub fn pair(&self, clause: ClauseRef) -> [Lit; 2] {
        let lits = self.lits(clause);
        [lits[0], lits[1]]
    }

    /// # Safety
    /// A clause starts at this offset.
    #[inline(always)]
    pub unsafe fn watched_unchecked(&mut self, clause: ClauseRef) -> Watched<'_> {
        debug_assert!(self.lits(clause).len() > 2);
        // SAFETY: `push` wrote a header here, and then as many literals as it says, which is at least three.
        unsafe {
            let (header, tail) = self.words.get_unchecked_mut(clause.0 as usize..).split_at_mut_unchecked(HEADER);
            let lits = tail.get_unchecked_mut(..LEN.get(header) as usize);
            let (pair, rest) = lits.split_first_chunk_mut().unwrap_unchecked();
            Watched { header, pair, rest }
        }
    }

    /// The next clause, or [`Self::end`].
    #[inline]
    pub fn after(&self, clause: ClauseRef) -> ClauseRef {
        ClauseRef(clause.0 + HEADER as u32 + self.get(clause, LEN))
    }

    /// The clauses from `first` on.
    pub fn since(&self, first: ClauseRef) -> impl Iterator<Item = ClauseRef> {
        let within = |clause: ClauseRef| (clause < self.end()).then_some(clause);
        std::iter::successors(within(first), move |&clause| within(self.after(clause)))
    }

    #[inline]
    pub fn is_learnt(&self, clause: ClauseRef) -> bool {
        self.get(clause, LEARNT) == 1
    }

    /// The fewest decision levels that the clause has been seen to span (its LBD).
    #[inline]
    pub fn glue(&self, clause: ClauseRef) -> u32 {
        self.get(clause, GLUE)
    }

    #[inline]
    pub fn set_glue(&mut self, clause: ClauseRef, glue: u32) {
        self.set(clause, GLUE, glue);
    }

    /// The reductions since the clause last took part in a conflict.
    pub fn age(&self, clause: ClauseRef) -> u32 {
        self.get(clause, AGE)
    }

    #[inline]
    pub fn set_age(&mut self, clause: ClauseRef, age: u32) {
        self.set(clause, AGE, age);
    }

    pub fn is_vivified(&self, clause: ClauseRef) -> bool {
        self.get(clause, VIVIFIED) == 1
    }

    pub fn set_vivified(&mut self, clause: ClauseRef) {
        self.set(clause, VIVIFIED, 1);
    }

    pub fn mark_garbage(&mut self, clause: ClauseRef) {
        self.set(clause, GARBAGE, 1);
    }

    /// Closes the gaps that garbage leaves from `first` on. Tells `moved` each survivor's old and new offset and its
    /// watched literals.
    pub fn compact(&mut self, first: ClauseRef, mut moved: impl FnMut(ClauseRef, ClauseRef, [Lit; 2])) {
        let (mut old, mut new) = (first, first);
        while old < self.end() {
            let next = self.after(old);
            if self.get(old, GARBAGE) == 0 {
                moved(old, new, self.pair(old));
                self.words.copy_within(old.0 as usize..next.0 as usize, new.0 as usize);
                new.0 += next.0 - old.0;
            }
            old = next;
        }
        self.words.truncate(new.0 as usize);
    }
}
