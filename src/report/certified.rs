//! What `--certify` adds to a report.

use super::document::{Document, series, words};
use crate::problem::Uncertified;

/// Says that a verdict is certified, if it is, and which of its claims are not.
pub(super) fn describe(document: &mut Document, certified: Option<&[Uncertified]>) {
    let Some(uncertified) = certified else { return };
    document.say("Certified: each \"cannot\" has a proof that a separate checker accepted, and each \"can\" an example that was tested.");
    let claims = uncertified.iter().map(|claim| {
        words![match claim {
            Uncertified::Complete => "that there is no other conflict",
            Uncertified::Cheapest => "that no way out is cheaper",
            Uncertified::AllRelaxations => "that there is no other way out",
            Uncertified::FewestChanges => "that no repair is smaller",
        }]
    });
    if !uncertified.is_empty() {
        document.say(words![
            "The exception, as it would take too many steps: ",
            series(claims, "and", usize::MAX),
            "."
        ]);
    }
}

/// The names of claims in JSON.
pub(super) fn keys(uncertified: &[Uncertified]) -> Vec<&'static str> {
    let key = |claim: &Uncertified| match claim {
        Uncertified::Complete => "complete",
        Uncertified::Cheapest => "cheapest",
        Uncertified::AllRelaxations => "all_relaxations",
        Uncertified::FewestChanges => "fewest_changes",
    };
    uncertified.iter().map(key).collect()
}
