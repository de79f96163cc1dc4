//! Values as people write them.

use rustc_hash::FxHashSet;

use crate::input::duration;
use crate::report::document::Block;
use crate::requirements::{Cell, Configuration, Spec, Value};

pub(super) fn show(spec: &Spec, value: &Value) -> String {
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    match value {
        Value::Absent => "absent".to_owned(),
        Value::Bool(value) => value.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Duration(milliseconds) => duration::format(milliseconds),
        Value::String(text) => quoted(text),
        Value::Ip(address) => address.to_string(),
        Value::Cidr(block) => block.to_string(),
        Value::Ref(id) => spec.resources[id.index()].name.clone(),
        Value::List(items) => format!("[{}]", items.iter().map(|item| show(spec, item)).collect::<Vec<_>>().join(", ")),
        Value::Map(tags) => {
            let entries: Vec<String> =
                tags.iter().map(|(key, value)| [quoted(key), quoted(value)].join(": ")).collect();
            format!("{{{}}}", entries.join(", "))
        }
    }
}

/// The values of `trails` of cells, in at most `most` rows. A trail is a reference followed by what is read through
/// it, and shares a row with the trail that it extends. Each row has something new, and ends with its trail's value.
pub(super) fn settings(
    spec: &Spec,
    configuration: &Configuration,
    trails: impl Iterator<Item = Vec<Cell>>,
    most: usize,
) -> Block {
    let mut shown = FxHashSet::default();
    let mut rows: Vec<Vec<Cell>> = Vec::new();
    for trail in trails {
        let mut new: Vec<Cell> = trail.iter().copied().filter(|&cell| shown.insert(cell)).collect();
        match rows.last_mut() {
            Some(row) if trail.starts_with(row) => *row = trail,
            _ if new.is_empty() => {}
            _ => {
                new.extend(trail.last().filter(|&last| new.last() != Some(last)));
                rows.push(new);
            }
        }
    }
    let setting = |cell: &Cell| format!("{} = {}", cell.name(spec), show(spec, cell.value(configuration)));
    let most = if rows.len() > most + 1 { most } else { rows.len() };
    let mut lines: Vec<Vec<String>> = rows[..most].iter().map(|row| row.iter().map(setting).collect()).collect();
    if rows.len() > most {
        lines.push(vec![format!("… and {} more: --format json gives every value", rows.len() - most)]);
    }
    Block::Settings(lines)
}
