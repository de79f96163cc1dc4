//! Which variable to decide next in stable mode: the one most active in recent conflicts (Moskewicz et al., 2001; Eén
//! and Sörensson, 2003).

use crate::sat::Var;

const ABSENT: u32 = u32::MAX;
const RESCALE_ABOVE: f64 = 1e150;

/// A binary heap of variables that knows where each one is.
#[derive(Default)]
pub(super) struct Scores {
    heap: Vec<(f64, Var)>,
    scores: Vec<f64>,
    positions: Vec<u32>,
    increment: f64,
}

impl Scores {
    /// Makes room for new variables.
    pub fn cover(&mut self, var_count: usize) {
        self.scores.resize(var_count, 0.0);
        self.positions.resize(var_count, ABSENT);
        self.increment = self.increment.max(1.0);
    }

    pub fn score(&self, var: Var) -> f64 {
        self.scores[var.index()]
    }

    #[inline]
    pub fn release(&mut self, var: Var) {
        if self.positions[var.index()] == ABSENT {
            self.heap.push((self.score(var), var));
            self.sift_up(self.heap.len() - 1);
        }
    }

    /// The best variable that is `wanted`. Those passed over leave the heap.
    pub fn next(&mut self, wanted: impl Fn(Var) -> bool) -> Option<Var> {
        loop {
            let (_, best) = *self.heap.first()?;
            if wanted(best) {
                return Some(best);
            }
            self.positions[best.index()] = ABSENT;
            self.heap.swap_remove(0);
            if !self.heap.is_empty() {
                self.sift_down();
            }
        }
    }

    /// Raises the scores of one conflict's variables, and lets all others fade by `decay`.
    pub fn bump(&mut self, vars: impl Iterator<Item = Var>, decay: f64) {
        for var in vars {
            self.scores[var.index()] += self.increment;
            let position = self.positions[var.index()];
            if position != ABSENT {
                self.heap[position as usize].0 = self.score(var);
                self.sift_up(position as usize);
            }
        }
        self.increment /= decay;
        if self.increment > RESCALE_ABOVE {
            let copies = self.heap.iter_mut().map(|(score, _)| score);
            self.scores.iter_mut().chain(copies).for_each(|score| *score /= self.increment);
            self.increment = 1.0;
        }
    }

    #[inline]
    fn place(&mut self, position: usize, entry: (f64, Var)) {
        self.heap[position] = entry;
        self.positions[entry.1.index()] = position as u32;
    }

    #[inline]
    fn sift_up(&mut self, mut position: usize) {
        let entry = self.heap[position];
        while position > 0 && self.heap[(position - 1) / 2].0 < entry.0 {
            self.place(position, self.heap[(position - 1) / 2]);
            position = (position - 1) / 2;
        }
        self.place(position, entry);
    }

    fn sift_down(&mut self) {
        let (entry, mut position) = (self.heap[0], 0);
        while let Some(left) = self.heap.get(2 * position + 1) {
            let child =
                2 * position + 1 + usize::from(self.heap.get(2 * position + 2).is_some_and(|right| right.0 > left.0));
            if self.heap[child].0 <= entry.0 {
                break;
            }
            self.place(position, self.heap[child]);
            position = child;
        }
        self.place(position, entry);
    }
}
