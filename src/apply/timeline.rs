//! What each control's predicate said of each asset, snapshot by snapshot.

use smallvec::SmallVec;

use crate::stave::{AssetRef, Compiled, Hit, Observations, Truth};

/// One control's outcome at each sighting of an asset, oldest first.
pub type Sightings = SmallVec<[(AssetRef, Truth); 2]>;

/// The outcomes that are not false, by snapshot.
pub struct Timeline(Vec<Vec<Hit>>);

impl Timeline {
    /// Evaluates every predicate on every sighting.
    pub fn new(compiled: &Compiled, observations: &Observations) -> Self {
        Self(observations.snapshots.iter().map(|snapshot| compiled.hits(snapshot)).collect())
    }

    /// The controls that are not false of one sighting, in order.
    pub fn at(&self, place: AssetRef) -> &[Hit] {
        let hits = &self.0[place.snapshot as usize];
        let hits = &hits[hits.partition_point(|hit| hit.asset < place.position)..];
        &hits[..hits.iter().take_while(|hit| hit.asset == place.position).count()]
    }

    /// Each control that was ever not false of an asset, with its outcomes over the asset's `history`. Where one
    /// snapshot lists an id twice, the worse outcome stands, so that a clean copy cannot hide an unsafe one.
    pub fn of(&self, history: &[AssetRef]) -> Vec<(usize, Sightings)> {
        let of_sighting =
            |(when, &place): (usize, &AssetRef)| self.at(place).iter().map(move |hit| (hit.control, when, hit.truth));
        let mut hits: Vec<(u32, usize, Truth)> = history.iter().enumerate().flat_map(of_sighting).collect();
        hits.sort_unstable();
        let of_control = |hits: &[(u32, usize, Truth)]| {
            let mut sightings: Sightings = history.iter().map(|&place| (place, Truth::False)).collect();
            hits.iter().for_each(|&(_, when, truth)| sightings[when].1 = truth);
            sightings.dedup_by(|copy, kept| {
                let is_copy = copy.0.snapshot == kept.0.snapshot;
                if is_copy && copy.1 >= kept.1 {
                    *kept = *copy;
                }
                is_copy
            });
            (hits[0].0 as usize, sightings)
        };
        hits.chunk_by(|a, b| a.0 == b.0).map(of_control).collect()
    }
}
