//! For each literal, the clauses to visit when it becomes false. All the lists share one buffer.
//!
//! Every literal in a watch belongs to a declared variable, and every [`ClauseRef`] in one is the start of a clause.
//! Propagation relies on both to skip bounds checks.

use super::arena::ClauseRef;
use crate::sat::Lit;

#[derive(Clone, Copy)]
pub(super) struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    pub blocker: Lit,
    clause: ClauseRef,
}

impl Watch {
    const BINARY: ClauseRef = ClauseRef(u32::MAX);

    #[inline]
    pub fn long(blocker: Lit, clause: ClauseRef) -> Self {
        Self { blocker, clause }
    }

    #[inline]
    fn binary(other: Lit) -> Self {
        Self::long(other, Self::BINARY)
    }

    /// The clause, unless it is binary: then the blocker is all there is to it.
    #[inline]
    pub fn clause(self) -> Option<ClauseRef> {
        (self.clause != Self::BINARY).then_some(self.clause)
    }
}

/// A list's part of the pool.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    len: u32,
    capacity: u32,
}

impl Span {
    #[inline]
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }

    #[inline(always)]
    fn push(&mut self, watch: Watch, pool: &mut Vec<Watch>) {
        if self.len == self.capacity {
            relocate(self, pool);
        }
        pool[self.range().end] = watch;
        self.len += 1;
    }
}

#[derive(Default)]
pub(super) struct Watches {
    spans: Vec<Span>,
    pool: Vec<Watch>,
    /// The size of the pool when it was last laid out.
    laid_out: usize,
    /// Watches that left the list being propagated, and wait to join another.
    moving: Vec<(Lit, Watch)>,
}

impl Watches {
    pub fn set_var_count(&mut self, count: usize) {
        self.spans.resize(2 * count, Span::default());
    }

    /// What laying out the pool costs, in entries.
    pub fn size(&self) -> usize {
        self.pool.len() + self.spans.len()
    }

    /// The other literal of each binary clause that has this one.
    pub fn binary_partners(&self, lit: Lit) -> impl Iterator<Item = Lit> {
        let list = &self.pool[self.spans[lit.code()].range()];
        list.iter().filter(|watch| watch.clause().is_none()).map(|watch| watch.blocker)
    }

    /// The literal's list, and a place for watches that leave it. [`Self::close`] must follow.
    #[inline]
    pub fn open(&mut self, lit: Lit) -> (&mut [Watch], &mut Vec<(Lit, Watch)>) {
        (&mut self.pool[self.spans[lit.code()].range()], &mut self.moving)
    }

    /// Starts loading the literal's list into the cache.
    #[inline(always)]
    pub fn prefetch(&self, lit: Lit) {
        let start = self.pool.as_ptr().wrapping_add(self.spans[lit.code()].start as usize);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has the instruction, and it accepts any address.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(start.cast());
        }
        let _ = start;
    }

    /// Cuts the list down to `len` and delivers the watches that left it.
    #[inline(always)]
    pub fn close(&mut self, lit: Lit, len: usize) {
        self.spans[lit.code()].len = len as u32;
        for &(lit, watch) in &self.moving {
            self.spans[lit.code()].push(watch, &mut self.pool);
        }
        self.moving.clear();
    }

    #[inline]
    pub fn attach_binary(&mut self, [a, b]: [Lit; 2]) {
        self.push(a, Watch::binary(b));
        self.push(b, Watch::binary(a));
    }

    #[inline]
    pub fn attach(&mut self, clause: ClauseRef, [a, b]: [Lit; 2]) {
        self.push(a, Watch::long(b, clause));
        self.push(b, Watch::long(a, clause));
    }

    #[inline(always)]
    pub fn push(&mut self, lit: Lit, watch: Watch) {
        self.spans[lit.code()].push(watch, &mut self.pool);
    }

    /// Removes the literal's watches of the long clauses that are `unwanted`.
    pub fn detach(&mut self, lit: Lit, unwanted: impl Fn(ClauseRef) -> bool) {
        let (list, _) = self.open(lit);
        let mut kept = 0;
        for index in 0..list.len() {
            list[kept] = list[index];
            kept += usize::from(!list[index].clause().is_some_and(&unwanted));
        }
        self.close(lit, kept);
    }

    /// Asks the next [`Self::lay_out`] for room for one more watch of each literal. Nothing may be pushed until then.
    #[inline]
    pub fn reserve(&mut self, lits: &[Lit]) {
        for lit in lits {
            self.spans[lit.code()].capacity += 1;
        }
    }

    /// Moves the lists to a new pool, in the order of their literals and without gaps.
    pub fn lay_out(&mut self) {
        self.laid_out = self.spans.iter().map(|span| span.capacity as usize).sum();
        let mut pool = Vec::with_capacity(self.laid_out + self.laid_out / 4);
        extend(&mut pool, self.laid_out);
        let mut start = 0;
        for span in &mut self.spans {
            let old = span.range();
            span.start = start;
            start += span.capacity;
            if !old.is_empty() {
                pool[span.range()].copy_from_slice(&self.pool[old]);
            }
        }
        self.pool = pool;
    }

    /// Gives back the room of lists that have moved or shrunk, once the pool has doubled.
    pub fn defragment(&mut self, slack: usize) {
        if self.pool.len() > 2 * self.laid_out + slack {
            for span in &mut self.spans {
                span.capacity = span.capacity.min(2 * span.len + 2);
            }
            self.lay_out();
        }
    }
}

/// Moves a full list to the end of the pool, with twice the room.
#[cold]
fn relocate(span: &mut Span, pool: &mut Vec<Watch>) {
    let start = pool.len();
    span.capacity = span.len.saturating_mul(2).max(4);
    extend(pool, span.capacity as usize);
    pool.copy_within(span.range(), start);
    span.start = start as u32;
}

fn extend(pool: &mut Vec<Watch>, room: usize) {
    let len = pool.len() + room;
    assert!(u32::try_from(len).is_ok(), "too many clauses");
    pool.resize(len, Watch::long(Lit::from_code(0), ClauseRef(0)));
}
