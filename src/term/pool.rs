//! Interning of the values that are too large to live in a node.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::ops::Index;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Numbers distinct values in the order that they are first seen.
#[derive(Clone, Debug)]
pub(super) struct Pool<T> {
    values: Vec<T>,
    table: HashTable<u32>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { values: Vec::new(), table: HashTable::new() }
    }
}

impl<T: Hash> Pool<T> {
    pub(super) fn intern<Q>(&mut self, value: &Q) -> u32
    where
        Q: Hash + Eq + ToOwned<Owned = T> + ?Sized,
        T: Borrow<Q>,
    {
        let Self { values, table } = self;
        let entry = table.entry(
            FxBuildHasher.hash_one(value),
            |&id| values[id as usize].borrow() == value,
            |&id| FxBuildHasher.hash_one(&values[id as usize]),
        );
        let entry = entry.or_insert_with(|| {
            values.push(value.to_owned());
            values.len() as u32 - 1
        });
        *entry.get()
    }
}

impl<T> Index<u32> for Pool<T> {
    type Output = T;

    fn index(&self, id: u32) -> &T {
        &self.values[id as usize]
    }
}
