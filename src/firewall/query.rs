//! Which packets of a flow get through?

use std::collections::BTreeSet;

use super::answer::{Error, Options, Pieces, in_space, pieces};
use super::certify::Prover;
use super::flow::Flow;
use super::model::{Action, Firewall, List, Test};
use super::packet::Field;
use super::sets::{Does, Set, Space, Steps};
use crate::input::Diagnostic;

/// How much of a flow gets through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Allowed {
    /// Every packet, whatever the unknowns are.
    All,
    /// No packet, whatever they are.
    None,
    /// Some packets do and some do not, whatever they are.
    Some,
    /// Which of these is true depends on the unknowns.
    Depends,
}

/// The answer of [`query`].
#[derive(Clone, Debug)]
pub struct Reach {
    /// The answer in a word.
    pub verdict: Allowed,
    /// The packets that get through.
    pub allowed: Pieces,
    /// The packets that do not.
    pub denied: Pieces,
    /// The unknowns that bear on which do.
    pub unknowns: BTreeSet<String>,
    /// Lists of other tables that can drop, rewrite or stop tracking packets of the flow, before or after this one.
    pub other_tables: Vec<String>,
}

/// What `list` does with the first packets of `flow`.
pub fn query(firewall: &Firewall, list: &List, flow: &Flow, options: &Options) -> Result<Reach, Error> {
    let test = flow.first_packets();
    in_space(&[firewall], std::slice::from_ref(&test), flow.names_fragments(), options, |space| {
        let region = filtered(space, list, &test)?;
        let steps = Steps::new(space, firewall, list)?.within(space, region)?;
        let allowed = steps.allowed(space)?;
        let denied = space.sets.minus(region, allowed)?;
        let verdict = match (allowed, denied) {
            (_, Set::EMPTY) => Allowed::All,
            (Set::EMPTY, _) => Allowed::None,
            _ if space.certainly(allowed)?.is_empty() || space.certainly(denied)?.is_empty() => Allowed::Depends,
            _ => Allowed::Some,
        };
        if options.certify && matches!(verdict, Allowed::All | Allowed::None) {
            Prover::new(&space.layout).always(&steps, &test, verdict == Allowed::All, &options.budget)?;
        }
        Ok(Reach {
            verdict,
            allowed: pieces(space, &[&steps], allowed, options.limit, options)?.replayed(|rules| rules[0].1)?,
            denied: pieces(space, &[&steps], denied, options.limit, options)?.replayed(|rules| !rules[0].1)?,
            unknowns: space.unknown_names(allowed),
            other_tables: other_tables(space, firewall, list, region, flow, true)?,
        })
    })
}

/// The packets of `test` that `list` filters. There must be some, or any claim about them would hold.
pub(super) fn filtered(space: &mut Space, list: &List, test: &Test) -> Result<Set, Error> {
    let (asked, scope) = (space.set(test)?, space.set(&list.scope())?);
    let error = match (asked, space.sets.and(asked, scope)?) {
        (Set::EMPTY, _) => Diagnostic::new("no packet fits this flow")
            .help("check that its protocol has these fields, and that its addresses are of one IP version"),
        (_, Set::EMPTY) => {
            Diagnostic::new(format!("`{}` does not filter this IP version", list.name)).help("ask the list that does")
        }
        (_, region) => return Ok(region),
    };
    Err(Error::Input(error))
}

/// The iptables chains that packets of `region` pass on their way to or from `list`, and that can rewrite some, stop
/// tracking them or, if `drops_matter`, drop them.
pub(super) fn other_tables(
    space: &mut Space,
    firewall: &Firewall,
    list: &List,
    region: Set,
    flow: &Flow,
    drops_matter: bool,
) -> Result<Vec<String>, Error> {
    let hooks: &[&str] = match list.name.as_str() {
        "filter/INPUT" => &["/PREROUTING", "/INPUT"],
        "filter/FORWARD" => &["/PREROUTING", "/FORWARD", "/POSTROUTING"],
        "filter/OUTPUT" => &["/OUTPUT", "/POSTROUTING"],
        _ => &[],
    };
    let mut names = Vec::new();
    for other in firewall
        .lists
        .iter()
        .filter(|other| other.name != list.name && hooks.iter().any(|hook| other.name.ends_with(hook)))
    {
        // Source translation comes after filtering, and stops nothing.
        let is_late = !other.name.ends_with("/PREROUTING") && !other.name.ends_with("/OUTPUT");
        let interferes = |does| match does {
            Does::Decide(Action::Deny) => drops_matter,
            Does::Decide(Action::Rewrite(_)) => !is_late,
            Does::Effect("NOTRACK") => !flow.names(Field::State),
            _ => false,
        };
        if !Steps::new(space, firewall, other)?.within(space, region)?.reaching(space, interferes)?.is_empty() {
            names.push(other.name.clone());
        }
    }
    Ok(names)
}
