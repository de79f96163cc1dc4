//! A set of small numbers whose least and greatest members are quick to find, however far apart they lie.

const BITS: usize = u64::BITS as usize;

#[derive(Default)]
pub(super) struct BitSet {
    words: Vec<u64>,
    /// One bit for each word, set if the word may have members.
    summary: Vec<u64>,
    /// Summary words outside `low..high` are zero.
    low: usize,
    high: usize,
}

impl BitSet {
    /// Makes room for `number` and all below it.
    #[inline]
    pub fn cover(&mut self, number: usize) {
        if number / BITS >= self.words.len() {
            self.words.resize(number / BITS + 1, 0);
            self.summary.resize(number / BITS / BITS + 1, 0);
        }
    }

    #[inline]
    pub fn insert(&mut self, number: usize) {
        let (word, group) = (number / BITS, number / BITS / BITS);
        let before = self.words[word];
        self.words[word] = before | 1 << (number % BITS);
        if before == 0 {
            self.summary[group] |= 1 << (word % BITS);
            self.low = self.low.min(group);
            self.high = self.high.max(group + 1);
        }
    }

    /// Removes `number`, and tells whether it was a member.
    #[inline]
    pub fn remove(&mut self, number: usize) -> bool {
        let (word, bit) = (&mut self.words[number / BITS], 1 << (number % BITS));
        let member = *word & bit != 0;
        *word &= !bit;
        member
    }

    /// The least member that is `wanted`, or the `GREATEST`. The members passed over are removed.
    #[inline]
    pub fn skip_to<const GREATEST: bool>(&mut self, wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let pick = |bits: u64| if GREATEST { bits.ilog2() } else { bits.trailing_zeros() } as usize;
        while self.low < self.high {
            let group = if GREATEST { self.high - 1 } else { self.low };
            while self.summary[group] != 0 {
                let index = group * BITS + pick(self.summary[group]);
                let word = &mut self.words[index];
                while *word != 0 {
                    let bit = pick(*word);
                    if wanted(index * BITS + bit) {
                        return Some(index * BITS + bit);
                    }
                    *word ^= 1 << bit;
                }
                self.summary[group] ^= 1 << (index % BITS);
            }
            if GREATEST { self.high -= 1 } else { self.low += 1 }
        }
        None
    }
}
