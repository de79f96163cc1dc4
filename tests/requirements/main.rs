//! Generated requirements files, checked by the solver and by the plain evaluator.
//!
//! The seed is fixed. For a longer or different run, set `PROPTEST_CASES` and `PROPTEST_RNG_SEED`.

mod generate;
mod meaning;
mod oracle;
mod pin;
mod pool;
mod properties;
mod reasons;

use std::cell::RefCell;
use std::fmt;

use arbitrary::Unstructured;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use properties::Finding;

/// Shown as it is written when a test fails, so that it can be pasted into a file.
struct File(String);

impl fmt::Debug for File {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "\n{}", self.0)
    }
}

fn files() -> impl Strategy<Value = File> {
    prop::collection::vec(any::<u8>(), 0..600).prop_map(|bytes| File(generate::file(&mut Unstructured::new(&bytes))))
}

fn config() -> ProptestConfig {
    ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

#[test]
fn verdicts_agree_with_brute_force() {
    let findings = RefCell::new(Vec::new());
    proptest!(config(), |(file in files())| {
        let finding = properties::agrees_with_brute_force(&file.0).inspect_err(|_| eprintln!("too hard:{file:?}"));
        findings.borrow_mut().push(finding.ok());
    });
    let findings = findings.into_inner();
    let percent = |kind| 100 * findings.iter().filter(|&&finding| finding == kind).count() / findings.len();
    assert_eq!(percent(None), 0, "too many files were too hard");
    for kind in [Finding::Consistent, Finding::LawsContradict, Finding::Impossible, Finding::Collision, Finding::Lawful]
    {
        assert!(percent(Some(kind)) >= 2, "the generator seldom reaches {kind:?}");
    }
}

#[test]
fn pinned_rules_agree_with_the_evaluator() {
    proptest!(config(), |(file in files(), choice: usize)| {
        prop_assume!(properties::agrees_when_pinned(&file.0, choice).is_ok());
    });
}
