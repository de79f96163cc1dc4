//! Variables and literals.

use std::fmt;
use std::ops::Not;

/// A propositional variable, numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(u32);

impl Var {
    /// The variable with this 0-based number.
    #[inline]
    pub fn from_index(index: usize) -> Self {
        debug_assert!(index < 1 << 31);
        Self(index as u32)
    }

    /// The 0-based number.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The literal that is true when this variable has `value`.
    #[inline]
    pub fn lit(self, value: bool) -> Lit {
        Lit(self.0 << 1 | u32::from(!value))
    }
}

/// A variable or its negation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Lit(u32);

impl Lit {
    /// The literal for a non-zero DIMACS number.
    #[inline]
    pub fn from_dimacs(number: i32) -> Self {
        Var(number.unsigned_abs() - 1).lit(number > 0)
    }

    /// The DIMACS number: 1-based, negative when negated.
    #[inline]
    pub fn to_dimacs(self) -> i32 {
        let number = self.var().0 as i32 + 1;
        if self.is_positive() { number } else { -number }
    }

    /// The literal with this [`code`](Self::code).
    #[inline]
    pub fn from_code(code: usize) -> Self {
        Self(code as u32)
    }

    /// A dense number for indexing tables: twice the variable, plus one when negated.
    #[inline]
    pub fn code(self) -> usize {
        self.0 as usize
    }

    /// The variable.
    #[inline]
    pub fn var(self) -> Var {
        Var(self.0 >> 1)
    }

    /// Whether this is the variable itself, not its negation.
    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl fmt::Debug for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_dimacs().fmt(f)
    }
}
