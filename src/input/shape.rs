//! Checks that a YAML node is the kind of thing that its key calls for.

use crate::input::yaml::{Kind, Node};
use crate::input::{Diagnostic, closest, one_of};

/// Whether `node` is of the `wanted` kind. A tag is an error that loading has reported already.
fn expect(node: Node<'_>, wanted: &str, help: &str, errors: &mut Vec<Diagnostic>) -> bool {
    let found = match node.kind() {
        _ if node.tag().is_some() => return false,
        Kind::Mapping => "a mapping",
        Kind::Sequence => "a list",
        Kind::Scalar(_) if node.is_null() => "nothing",
        Kind::Scalar(_) => "text",
    };
    if found != wanted {
        errors.push(Diagnostic::at(node.span(), format!("expected {wanted}, found {found}")).help(help));
    }
    found == wanted
}

/// The entries of a mapping, which may be left empty.
pub fn entries<'a>(
    node: Node<'a>,
    help: &str,
    errors: &mut Vec<Diagnostic>,
) -> impl ExactSizeIterator<Item = (Node<'a>, Node<'a>)> + use<'a> {
    if !node.is_null() {
        expect(node, "a mapping", help, errors);
    }
    node.entries()
}

/// The items of a list, which may be left empty.
pub fn items<'a>(
    node: Node<'a>,
    help: &str,
    errors: &mut Vec<Diagnostic>,
) -> impl ExactSizeIterator<Item = Node<'a>> + use<'a> {
    if !node.is_null() {
        expect(node, "a list", help, errors);
    }
    node.items()
}

/// The text of a scalar that is not left empty.
pub fn text<'a>(node: Node<'a>, help: &str, errors: &mut Vec<Diagnostic>) -> Option<&'a str> {
    expect(node, "text", help, errors).then(|| node.text())
}

/// One scalar, or the scalars of a list.
pub fn texts<'a>(node: Node<'a>, help: &str, errors: &mut Vec<Diagnostic>) -> Vec<Node<'a>> {
    let single = (node.kind() != Kind::Sequence && !node.is_null()).then_some(node);
    node.items().chain(single).filter(|&item| expect(item, "text", help, errors)).collect()
}

/// The error for a key that `owner` does not have.
pub fn unknown_key(key: Node<'_>, owner: &str, known: &[&str]) -> Diagnostic {
    let (name, known) = (key.text(), known.iter().copied());
    let help = match (name.split_once(':'), closest(name, known.clone())) {
        (Some((start, _)), _) => format!("put a space after `{start}:`"),
        (None, Some(near)) => format!("did you mean `{near}`?"),
        (None, None) => format!("write {}", one_of(known)),
    };
    Diagnostic::at(key.span(), format!("`{name}` is not a key of {owner}")).help(help)
}
