//! `prefix_exposure` controls, which look at the evidence under `storage.prefix_exposure` and not at a predicate.

use crate::stave::{Asset, Control, ControlKind, Json};

/// Why a `prefix_exposure` control fires.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exposure {
    /// The control protects no prefix.
    NotConfigured,
    /// This protected prefix and that allowed one overlap.
    Overlap(String, String),
    /// This prefix can be read through that statement of a policy.
    ByIdentity(String, String),
    /// This prefix can be read because everything can.
    ByResource(String),
    /// The snapshot says nothing about this prefix.
    NoEvidence(String),
}

fn folder(prefix: &str) -> String {
    format!("{}/", prefix.trim().trim_end_matches('/'))
}

/// In order, each ending in `/`, without those that a shorter one covers.
fn tidied(prefixes: &[String]) -> Vec<String> {
    let mut tidy: Vec<String> =
        prefixes.iter().filter(|prefix| !prefix.trim().is_empty()).map(|prefix| folder(prefix)).collect();
    tidy.sort();
    tidy.dedup_by(|longer, shorter| longer.starts_with(&**shorter));
    tidy
}

/// What a `prefix_exposure` control finds on an asset; nothing, for any other control.
pub fn exposures(control: &Control, asset: &Asset) -> Vec<Exposure> {
    match &control.kind {
        ControlKind::PrefixExposure(protected, allowed) if control.applies_to(&asset.kind, &asset.vendor) => {
            of_prefixes(
                tidied(protected),
                &tidied(allowed),
                asset.properties.at("storage.prefix_exposure").unwrap_or(&Json::Null),
            )
        }
        _ => Vec::new(),
    }
}

fn of_prefixes(protected: Vec<String>, allowed: &[String], evidence: &Json) -> Vec<Exposure> {
    let mut pairs = protected.iter().flat_map(|private| allowed.iter().map(move |public| (private, public)));
    if let Some((private, public)) = pairs.find(|(a, b)| a.starts_with(*b) || b.starts_with(*a)) {
        return vec![Exposure::Overlap(private.clone(), public.clone())];
    }
    if protected.is_empty() {
        return vec![Exposure::NotConfigured];
    }
    let is = |flag| evidence.get(flag) == Some(&Json::Bool(true));
    let exposure = |prefix: String| {
        let scopes = evidence.get("identity_read_scopes").map_or(&[][..], Json::items).iter().filter_map(Json::as_str);
        let statement = scopes.filter(|&scope| scope == "*" || prefix.starts_with(&folder(scope))).find_map(|scope| {
            evidence.get("identity_source_by_scope")?.get(scope)?.as_str().filter(|name| !name.is_empty())
        });
        match statement {
            Some(statement) if is("has_identity_evidence") && !is("identity_read_blocked") => {
                Some(Exposure::ByIdentity(prefix, statement.to_owned()))
            }
            _ if is("has_resource_evidence") && is("resource_read_all") && !is("resource_read_blocked") => {
                Some(Exposure::ByResource(prefix))
            }
            _ => (!is("has_identity_evidence") && !is("has_resource_evidence")).then_some(Exposure::NoEvidence(prefix)),
        }
    };
    protected.into_iter().filter_map(exposure).collect()
}
