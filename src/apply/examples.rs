//! `jointly test`: the examples that controls carry in their `tests` blocks.

use super::prefixes;
use crate::stave::{Control, ControlKind, ControlTest, Json, Scene, TestVerdict, Truth};

/// What a control says of one of its examples.
pub struct TestResult<'a> {
    /// The control.
    pub control: &'a Control,
    /// The example.
    pub test: &'a ControlTest,
    /// What it says. Thresholds play no part.
    pub verdict: TestVerdict,
}

impl TestResult<'_> {
    /// Whether that is what the example expects.
    pub fn passed(&self) -> bool {
        self.verdict == self.test.verdict
    }
}

/// Runs every example of every control.
pub fn run_tests(controls: &[Control]) -> Vec<TestResult<'_>> {
    let all = controls.iter().flat_map(|control| control.tests.iter().map(move |test| (control, test)));
    all.map(|(control, test)| TestResult { control, test, verdict: verdict(control, test) }).collect()
}

fn verdict(control: &Control, test: &ControlTest) -> TestVerdict {
    let (asset, no_identities) = (&test.asset, Json::List([].into()));
    let scene = Scene { properties: &asset.properties, identities: &no_identities };
    let truth = match control.kind {
        _ if test.is_gated && !control.applies_to(&asset.kind, &asset.vendor) => Truth::False,
        ControlKind::PrefixExposure(..) => {
            let ungated = Control { asset_types: Vec::new(), vendors: Vec::new(), ..control.clone() };
            return if prefixes::exposures(&ungated, asset).is_empty() {
                TestVerdict::Pass
            } else {
                TestVerdict::Violation
            };
        }
        _ => control.predicate.truth(scene),
    };
    match truth {
        Truth::False => TestVerdict::Pass,
        Truth::True if control.predicate.gaps(scene).is_empty() => TestVerdict::Violation,
        _ => TestVerdict::Inconclusive,
    }
}
