//! Reading, from text to a spec or to its errors.

mod expressions;
mod files;
mod messages;

use crate::input::Errors;
use crate::requirements::{Spec, parse};

const DECLARATIONS: &str = "\
types:
  service:
    tier: [web, app, db]
    roles: set(read, write)
    replicas: int(1..64)
    public: bool
    name: string
    tags: map(string)
    keep: duration
    net: {address: ip, block: cidr, block6: cidr6}
    cost-centre: string
resources: {api: service, my-app: service}
choices: {a: bool, b: bool, n: int}
";

/// Reads `DECLARATIONS` and one requirement, with `value` after its `require: `.
fn requiring(value: &str) -> Result<Spec, Errors> {
    parse("t.yaml", &format!("{DECLARATIONS}requirements:\n  - id: r\n    require: {value}\n"))
}

fn quoted(expression: &str) -> String {
    format!("'{}'", expression.replace('\'', "''"))
}

fn underlined(errors: &Errors) -> Vec<&str> {
    errors.diagnostics.iter().map(|error| error.span.map_or("", |span| errors.sources.slice(span))).collect()
}
