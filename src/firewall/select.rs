//! Which lists a question is about.

use super::model::{Direction, Firewall, Format, List};
use crate::input::{Diagnostic, closest, one_of};

/// The lists that `name` picks: by their whole name, or by the part before or after a slash. All if there is no name.
fn named<'a>(firewall: &'a Firewall, name: Option<&str>) -> Result<Vec<&'a List>, Diagnostic> {
    let Some(name) = name else { return Ok(firewall.lists.iter().collect()) };
    let in_filter_table = format!("filter/{name}");
    let ways: [&dyn Fn(&str) -> bool; 3] = [
        &|own| own == name,
        &|own| own.eq_ignore_ascii_case(name) || own.eq_ignore_ascii_case(&in_filter_table),
        &|own| own.rsplit_once('/').is_some_and(|(a, b)| a.eq_ignore_ascii_case(name) || b.eq_ignore_ascii_case(name)),
    ];
    let picked_by = |way: &&dyn Fn(&str) -> bool| -> Vec<&List> {
        firewall.lists.iter().filter(|list| way(&list.name) || list.alias.as_deref().is_some_and(way)).collect()
    };
    ways.iter().map(picked_by).find(|lists| !lists.is_empty()).ok_or_else(|| {
        let names = || firewall.lists.iter().map(|list| list.name.as_str());
        let fix = closest(name, names()).map_or_else(|| one_of(names()), |near| format!("`{near}`"));
        Diagnostic::new(format!("no list is called `{name}`")).help(format!("write {fix}"))
    })
}

fn names(lists: &[&List]) -> String {
    one_of(lists.iter().map(|list| list.name.as_str()))
}

/// The one list that `name` picks. Without a name, the file must have only one.
pub fn pick<'a>(firewall: &'a Firewall, name: Option<&str>) -> Result<&'a List, Diagnostic> {
    match named(firewall, name)?[..] {
        [list] => Ok(list),
        ref lists => Err(Diagnostic::new(format!("{} lists could be meant", lists.len()))
            .help(format!("pick one with `--list`: {}", names(lists)))),
    }
}

/// The lists to compare, among those that each file's name picks.
///
/// Lists pair up by name. If there is one list or one group on each side, their names do not matter. A list without a
/// partner is compared with what its kind of firewall does without it.
pub fn pair(firewalls: [&Firewall; 2], wanted: [Option<&str>; 2]) -> Result<Vec<[List; 2]>, Diagnostic> {
    let [a, b] = firewalls;
    // One name for both files need only fit the one that has a choice.
    let picked = |side: usize| match named(firewalls[side], wanted[side]) {
        Err(_) if wanted[0] == wanted[1] && firewalls[side].lists.len() == 1 && firewalls[1 - side].lists.len() > 1 => {
            named(firewalls[side], None)
        }
        lists => lists,
    };
    let (of_a, of_b) = (picked(0)?, picked(1)?);
    let directions = |lists: &[&List]| lists.iter().map(|list| list.direction).collect::<Vec<_>>();
    let is_group = |lists: &[&List]| directions(lists) == [Some(Direction::In), Some(Direction::Out)];
    let mut pairs: Vec<[List; 2]> = if of_a.len() == 1 && of_b.len() == 1 || is_group(&of_a) && is_group(&of_b) {
        let opposed = of_a[0].direction.zip(of_b[0].direction).is_some_and(|(a, b)| a != b);
        if opposed && wanted == [None, None] {
            return Err(Diagnostic::new("one file has inbound rules and the other outbound ones")
                .help("compare exports of the same direction"));
        }
        of_a.iter().zip(&of_b).map(|(&a, &b)| [a.clone(), b.clone()]).collect()
    } else {
        by_name(firewalls, [&of_a, &of_b])?
    };
    if wanted == [None, None] && a.format == b.format {
        pairs.extend(rebound(firewalls, &pairs));
    }
    Ok(pairs)
}

fn by_name(firewalls: [&Firewall; 2], [of_a, of_b]: [&[&List]; 2]) -> Result<Vec<[List; 2]>, Diagnostic> {
    let mut unpaired: indexmap::IndexMap<&str, Option<&List>> =
        of_b.iter().map(|&list| (&*list.name, Some(list))).collect();
    let mut pairs = Vec::new();
    for &list in of_a {
        let partner = unpaired.get_mut(&*list.name).and_then(Option::take);
        pairs.push([list.clone(), partner.cloned().unwrap_or_else(|| absent(firewalls[1], list))]);
    }
    if unpaired.values().all(Option::is_some) {
        let help =
            format!("pick one of each with `--list NAME --list NAME`: first {}; then {}", names(of_a), names(of_b));
        return Err(Diagnostic::new("the two files have no list of the same name").help(help));
    }
    pairs.extend(unpaired.into_values().flatten().map(|list| [absent(firewalls[0], list), list.clone()]));
    let is_unexported =
        |side: usize| firewalls[side].format == Format::Windows && pairs.iter().any(|pair| pair[side].chain.is_none());
    if is_unexported(0) || is_unexported(1) {
        return Err(
            Diagnostic::new("an Export List has one direction only").help("pick it with `--list in` or `--list out`")
        );
    }
    Ok(pairs)
}

fn absent(firewall: &Firewall, like: &List) -> List {
    let is_windows_outbound = like.name == Direction::Out.word();
    List {
        chain: None,
        allows_by_default: firewall.format.is_open_without_list() || is_windows_outbound,
        ..like.clone()
    }
}

/// The interfaces whose list in one file is not compared with their list in the other already.
fn rebound(firewalls: [&Firewall; 2], compared: &[[List; 2]]) -> Vec<[List; 2]> {
    let mut places = indexmap::IndexMap::<&str, [Option<&List>; 2]>::new();
    for (side, firewall) in firewalls.iter().enumerate() {
        for (place, name) in &firewall.bindings {
            places.entry(place).or_default()[side] = firewall.lists.iter().find(|list| list.name == *name);
        }
    }
    let pair = |(place, lists): (&str, [Option<&List>; 2])| {
        let like = lists[0].or(lists[1])?;
        let chains = lists.map(|list| list.and_then(|list| list.chain));
        let list = |side: usize| List {
            name: place.into(),
            ..lists[side].cloned().unwrap_or_else(|| absent(firewalls[side], like))
        };
        compared.iter().all(|[a, b]| [a.chain, b.chain] != chains).then(|| [0, 1].map(list))
    };
    places.into_iter().filter_map(pair).collect()
}
