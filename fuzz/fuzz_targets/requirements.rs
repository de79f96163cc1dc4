//! Drives the property tests of `tests/requirements` by coverage: `cargo +nightly fuzz run requirements`.
#![no_main]

#[path = "../../tests/requirements/generate/mod.rs"]
mod generate;
#[path = "../../tests/requirements/oracle.rs"]
mod oracle;
#[path = "../../tests/requirements/pin.rs"]
mod pin;
#[path = "../../tests/requirements/pool.rs"]
mod pool;
#[path = "../../tests/requirements/properties.rs"]
mod properties;
#[path = "../../tests/requirements/reasons.rs"]
mod reasons;

use arbitrary::{Arbitrary, Unstructured};
use libfuzzer_sys::{Corpus, fuzz_target};

#[derive(Debug)]
struct Case {
    /// Which configuration to pin.
    choice: u16,
    file: String,
}

impl Arbitrary<'_> for Case {
    fn arbitrary(bytes: &mut Unstructured) -> arbitrary::Result<Self> {
        Ok(Self { choice: bytes.arbitrary()?, file: generate::file(bytes) })
    }
}

fuzz_target!(|case: Case| -> Corpus {
    let checked = properties::agrees_with_brute_force(&case.file)
        .and_then(|_| properties::agrees_when_pinned(&case.file, case.choice.into()));
    if checked.is_ok() { Corpus::Keep } else { Corpus::Reject }
});
