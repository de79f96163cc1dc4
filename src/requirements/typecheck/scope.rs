//! What each declared name stands for.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::input::{Diagnostic, Errors, Span, closest, one_of};
use crate::requirements::{Family, FieldType, ResourceId, Spec, Type, TypeId, builtins};

/// A place in [`Scope::groups`].
pub type GroupId = usize;

/// What a name in a group stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Member {
    /// A place among the fields of the group's type, or among the choices.
    Leaf(u32),
    Group(GroupId),
    Resource(ResourceId),
    /// Its declaration has an error, so its uses report none.
    Broken,
}

/// The declarations of all files.
#[derive(Default)]
pub struct Scope<'a> {
    /// The types, resources and choices.
    pub spec: Spec,
    pub types: FxHashMap<&'a str, TypeId>,
    /// [`Scope::TOP`], then the outermost group of each type, then the nested groups.
    pub groups: Vec<FxHashMap<&'a str, Member>>,
    /// The declared names with a `-` in them.
    pub hyphenated: FxHashSet<&'a str>,
    /// Some declarations could not be read, so an unknown name may well be one of them.
    pub incomplete: bool,
}

/// Whether one more error is likely to be shown. A suggestion compares with every name, so the rest go without.
pub fn worth_suggesting(errors: &[Diagnostic]) -> bool {
    errors.len() < Errors::SHOWN + 10
}

impl Scope<'_> {
    /// The group of resources and choices.
    pub const TOP: GroupId = 0;

    /// The outermost group of a type's fields.
    pub fn group_of(kind: TypeId) -> GroupId {
        kind.index() + 1
    }

    /// The type called `name`, or an error.
    pub fn resource_type(&self, name: &str, span: Span, errors: &mut Vec<Diagnostic>) -> Option<TypeId> {
        let found = self.types.get(name).copied();
        if found.is_none() && !self.incomplete {
            let error = Diagnostic::at(span, format!("there is no type `{name}`"));
            errors.push(if worth_suggesting(errors) { error.help(self.type_help(name)) } else { error });
        }
        found
    }

    fn type_help(&self, name: &str) -> String {
        let declared = || self.spec.types.iter().map(|kind| kind.name.as_str());
        let near = closest(name, declared().chain(builtins::types().iter().map(|(name, _)| name.as_str())));
        match near.map(|near| (near, self.missing_use(near))) {
            Some((near, Some(missing))) if near == name => missing,
            Some((near, Some(missing))) => format!("did you mean `{near}`? {missing}"),
            Some((near, None)) => format!("did you mean `{near}`?"),
            None if self.types.is_empty() => "declare it under `types`".into(),
            None => format!("declare it under `types`, or write {}", one_of(declared())),
        }
    }

    /// What to add, if `name` is a built-in type that is not in use.
    pub fn missing_use(&self, name: &str) -> Option<String> {
        let (_, service) = builtins::types().iter().find(|(found, _)| found == name)?;
        (!self.types.contains_key(name)).then(|| format!("it is built in: add `use: [{service}]`"))
    }

    /// A type in the user's words, with its article.
    pub fn describe(&self, ty: &Type) -> String {
        let (one, _) = self.nouns(ty);
        format!("{} {one}", if one.starts_with('I') { "an" } else { "a" })
    }

    /// The singular and the plural.
    fn nouns(&self, ty: &Type) -> (String, String) {
        let version = |family: &Family| if *family == Family::V4 { "IPv4" } else { "IPv6" };
        let (noun, plural) = match ty {
            Type::Bool => ("Boolean".into(), "s"),
            Type::Int => ("number".into(), "s"),
            Type::Duration => ("duration".into(), "s"),
            Type::String(_) => ("string".into(), "s"),
            Type::Map => ("map".into(), "s"),
            Type::Ip(family) => (format!("{} address", version(family)), "es"),
            Type::Cidr(family) => (format!("{} block", version(family)), "s"),
            Type::Ref(kind) => (format!("`{}` resource", self.spec.types[kind.index()].name), "s"),
            Type::List(element) => (format!("list of {}", self.nouns(element).1), ""),
            Type::Set(element) => (format!("set of {}", self.nouns(element).1), ""),
        };
        (noun.clone(), noun + plural)
    }
}

/// The type of an expression that reads a field of type `kind`.
pub fn type_of(kind: &FieldType) -> Type {
    match kind {
        FieldType::Bool => Type::Bool,
        FieldType::Int(..) => Type::Int,
        FieldType::Enum(values) => Type::String(Some(values.clone())),
        FieldType::Set(values) => Type::Set(Box::new(Type::String(Some(values.clone())))),
        FieldType::String => Type::String(None),
        FieldType::Map => Type::Map,
        FieldType::Duration => Type::Duration,
        FieldType::Ip(family) => Type::Ip(*family),
        FieldType::Cidr(family) => Type::Cidr(*family),
        FieldType::Ref(kind) => Type::Ref(*kind),
        FieldType::RefSet(kind) => Type::Set(Box::new(Type::Ref(*kind))),
    }
}
