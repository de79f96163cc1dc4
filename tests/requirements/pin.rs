//! Laws that leave a file exactly one configuration.

use jointly::requirements::{Cell, Configuration, Spec, Value};

/// The `laws` key of a requirements file.
pub fn laws(spec: &Spec, configuration: &Configuration) -> String {
    let law = |(index, cell): (usize, Cell)| {
        let (name, value) = (cell.name(spec), cell.value(configuration));
        let pin = match value {
            Value::Absent => format!("!has({name})"),
            Value::Map(tags) => {
                let pairs: String = tags.iter().map(|(key, tag)| format!(" && {name}[{key:?}] == {tag:?}")).collect();
                format!("size({name}) == {}{pairs}", tags.len())
            }
            Value::List(members) if members.is_empty() => format!("size({name}) == 0"),
            _ => format!("{name} == {}", literal(spec, value)),
        };
        format!("  - {{id: pin{index}, source: 'https://example.com/laws', date: 2026-01-01, require: '{pin}'}}\n")
    };
    format!("laws:\n{}", Cell::all(spec).enumerate().map(law).collect::<String>())
}

fn literal(spec: &Spec, value: &Value) -> String {
    match value {
        Value::Bool(truth) => truth.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Duration(milliseconds) => format!("duration(\"{milliseconds}ms\")"),
        Value::String(text) => format!("{text:?}"),
        Value::Ip(address) => format!("ip(\"{address}\")"),
        Value::Cidr(block) => format!("cidr(\"{block}\")"),
        Value::Ref(resource) => spec.resources[resource.index()].name.clone(),
        Value::List(members) => {
            format!("[{}]", members.iter().map(|member| literal(spec, member)).collect::<Vec<_>>().join(", "))
        }
        Value::Absent | Value::Map(_) => unreachable!("{value:?} has no literal"),
    }
}
