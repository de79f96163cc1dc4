//! `types`, `resources` and `choices`.

use std::collections::hash_map::Entry;

use bumpalo::Bump;
use rustc_hash::FxHashMap;

use super::field_type::{self, optional};
use super::{Sections, traps};
use crate::input::yaml::{Kind, Node};
use crate::input::{Diagnostic, Sources, Span, shape};
use crate::requirements::typecheck::{GroupId, Member, Scope};
use crate::requirements::{Extension, Field, FieldType, Origin, Resource, ResourceId, ResourceType, TypeId};

/// The built-in type that gets a resource if the files declare none.
const ACCOUNT: &str = "aws_account";
/// The most bytes in a name or a dotted path.
const LONGEST: usize = 1000;

struct Declarations<'a, 'e> {
    scope: Scope<'a>,
    sources: &'a Sources,
    errors: &'e mut Vec<Diagnostic>,
    /// By resource, where it is declared.
    resource_spans: Vec<Span>,
    /// Whether a resource is missing because its declaration has an error.
    lost_resource: bool,
}

/// Declares everything, in an order that lets any file refer to any other.
pub fn gather<'a>(
    sections: &Sections<'a>,
    sources: &'a Sources,
    incomplete: bool,
    uses_builtins: bool,
    extension: Option<(&mut (dyn Extension + '_), Span, &'a Bump)>,
    errors: &mut Vec<Diagnostic>,
) -> Scope<'a> {
    let before = errors.len();
    let mut entries = |nodes: &[Node<'a>], example: &str| -> Vec<(Node<'a>, Node<'a>)> {
        let help = format!("write one on each line, as in `{example}`");
        nodes.iter().flat_map(|&node| shape::entries(node, &help, errors)).collect()
    };
    let types = entries(&sections.types, "service: {replicas: int}");
    let resources = entries(&sections.resources, "name: TYPE");
    let choices = entries(&sections.choices, "name: bool");
    let top = FxHashMap::with_capacity_and_hasher(resources.len() + choices.len(), Default::default());
    let scope = Scope { groups: vec![top], incomplete: incomplete || errors.len() > before, ..Scope::default() };
    let mut all = Declarations { scope, sources, errors, resource_spans: Vec::new(), lost_resource: false };

    let kinds: Vec<TypeId> = types.iter().map(|&(name, _)| all.declare_type(name)).collect();
    if let Some((extension, _, names)) = &extension {
        extension.type_names().iter().for_each(|name| _ = all.add_type(names.alloc_str(name)));
    }
    for (&(_, body), kind) in types.iter().zip(kinds) {
        let before = all.errors.len();
        let fields = shape::entries(body, "list the type's fields, as in `replicas: int`", all.errors);
        all.scope.incomplete |= all.errors.len() > before;
        all.declare_fields(fields, Some(kind), Scope::group_of(kind), "");
    }
    for (name, kind) in resources {
        all.declare_resource(name, kind);
    }
    all.declare_fields(choices.into_iter(), None, Scope::TOP, "");
    if let Some((extension, span, names)) = extension {
        all.extend(extension, span, names);
    }
    if uses_builtins {
        all.supply_account();
    }
    all.check_shared_names();
    if !all.scope.incomplete && !all.lost_resource {
        all.check_targets();
    }
    all.scope
}

impl<'a> Declarations<'a, '_> {
    fn fail(&mut self, span: Span, message: String, help: impl Into<String>) {
        self.errors.push(Diagnostic::at(span, message).help(help));
    }

    /// Notes a name, and reports one that no expression could spell.
    fn admit(&mut self, name: &'a str, span: Span) {
        if name.is_empty() || name.len() > LONGEST || name.contains(|c: char| c == '`' || c.is_control()) {
            let help = format!("a name has 1 to {LONGEST} bytes, and no backtick or control character");
            self.fail(span, format!("`{name}` cannot be a name"), help);
        } else if name.contains('-') {
            self.scope.hyphenated.insert(name);
        }
    }

    fn declare_type(&mut self, key: Node<'a>) -> TypeId {
        self.admit(key.text(), key.span());
        self.add_type(key.text())
    }

    fn add_type(&mut self, name: &'a str) -> TypeId {
        let Scope { types, spec, groups, .. } = &mut self.scope;
        *types.entry(name).or_insert_with(|| {
            spec.types.push(ResourceType { name: name.into(), fields: Vec::new(), members: Vec::new() });
            groups.push(FxHashMap::default());
            TypeId(spec.types.len() as u32 - 1)
        })
    }

    /// Lets `extension` add resources and fields, and makes their names known.
    fn extend(&mut self, extension: &mut dyn Extension, span: Span, names: &'a Bump) {
        let Scope { spec, groups, hyphenated, .. } = &mut self.scope;
        let (resources, fields) =
            (spec.resources.len(), spec.types.iter().map(|kind| kind.fields.len()).collect::<Vec<_>>());
        self.errors.extend(extension.declare(spec, span));
        let mut keep = |name: &str| {
            let name: &'a str = names.alloc_str(name);
            hyphenated.extend(name.contains('-').then_some(name));
            name
        };
        for (resource, id) in spec.resources.iter().zip(0..).skip(resources) {
            groups[Scope::TOP].entry(keep(&resource.name)).or_insert(Member::Resource(ResourceId(id)));
        }
        for ((kind, id), declared) in spec.types.iter().zip(0..).zip(fields) {
            for (field, leaf) in kind.fields.iter().zip(0..).skip(declared) {
                let mut steps = field.path.split('.');
                let last = steps.next_back().unwrap_or_default();
                let group = steps.try_fold(Scope::group_of(TypeId(id)), |group, step| {
                    let next = groups.len();
                    let Member::Group(inner) = *groups[group].entry(keep(step)).or_insert(Member::Group(next)) else {
                        return None;
                    };
                    groups.resize_with(next.max(inner + 1), FxHashMap::default);
                    Some(inner)
                });
                group.into_iter().for_each(|group| _ = groups[group].entry(keep(last)).or_insert(Member::Leaf(leaf)));
            }
        }
    }

    /// The fields of `owner`, or else the choices.
    fn leaves(&mut self, owner: Option<TypeId>) -> &mut Vec<Field> {
        match owner {
            Some(kind) => &mut self.scope.spec.types[kind.index()].fields,
            None => &mut self.scope.spec.choices,
        }
    }

    fn declare_fields(
        &mut self,
        entries: impl Iterator<Item = (Node<'a>, Node<'a>)>,
        owner: Option<TypeId>,
        group: GroupId,
        prefix: &str,
    ) {
        let mut split = false;
        for (key, value) in entries {
            // The rest of a value that YAML split at its commas; its start has the error.
            if split && value.is_null() {
                continue;
            }
            split = traps::is_split(value);
            if self.declare_field(key, value, owner, group, prefix).is_none() {
                self.scope.incomplete = true;
            }
        }
    }

    /// Fails if the key does not get a place.
    fn declare_field(
        &mut self,
        key: Node<'a>,
        value: Node<'a>,
        owner: Option<TypeId>,
        mut group: GroupId,
        prefix: &str,
    ) -> Option<()> {
        let ((name, marked), span) = (optional(key.text()), key.span());
        let path = format!("{prefix}{name}");
        if path.len() > LONGEST {
            self.fail(span, format!("the path of this field is longer than {LONGEST} bytes"), "use shorter names");
            return None;
        }
        let mut steps = name.split('.');
        let last = if value.kind() == Kind::Mapping { None } else { steps.next_back() };
        for step in steps {
            group = self.enter(group, step, owner, span)?;
        }
        let Some(last) = last else {
            if marked {
                self.fail(span, format!("the group `{path}` cannot be optional"), "put the `?` on each of its fields");
            }
            self.declare_fields(value.entries(), owner, group, &format!("{path}."));
            return Some(());
        };
        self.admit(last, span);
        let field = field_type::parse(value, &self.scope, self.sources, self.errors).map(|(kind, optional)| Field {
            path,
            kind,
            optional: optional || marked,
            span,
            internal: false,
        });
        match (self.scope.groups[group].get(last).copied(), field) {
            (None, None) => drop(self.scope.groups[group].insert(last, Member::Broken)),
            (None, Some(field)) => {
                let leaf = Member::Leaf(self.leaves(owner).len() as u32);
                self.leaves(owner).push(field);
                self.scope.groups[group].insert(last, leaf);
            }
            (Some(Member::Broken), _) | (_, None) => {}
            (Some(earlier), Some(field)) => {
                let same = |other: &Field| other.kind == field.kind && other.optional == field.optional;
                if !matches!(earlier, Member::Leaf(index) if same(&self.leaves(owner)[index as usize])) {
                    self.redeclared(&field.path, span, earlier, owner);
                }
            }
        }
        Some(())
    }

    /// The group called `name` inside `group`, which is made if need be.
    fn enter(&mut self, group: GroupId, name: &'a str, owner: Option<TypeId>, span: Span) -> Option<GroupId> {
        self.admit(name, span);
        let next = self.scope.groups.len();
        match *self.scope.groups[group].entry(name).or_insert(Member::Group(next)) {
            Member::Group(inner) => {
                if inner == next {
                    self.scope.groups.push(FxHashMap::default());
                }
                return Some(inner);
            }
            Member::Broken => {}
            earlier => self.redeclared(name, span, earlier, owner),
        }
        None
    }

    fn redeclared(&mut self, name: &str, span: Span, earlier: Member, owner: Option<TypeId>) {
        let sources = self.sources;
        let first = match earlier {
            Member::Leaf(index) => format!("at {}", sources.place(self.leaves(owner)[index as usize].span)),
            Member::Resource(id) => format!("at {}", sources.place(self.resource_spans[id.index()])),
            Member::Group(_) | Member::Broken => "as a group of fields".into(),
        };
        self.fail(span, format!("`{name}` is declared differently {first}"), "make the two the same, or rename one");
    }

    fn declare_resource(&mut self, key: Node<'a>, value: Node<'a>) {
        let (name, marked) = optional(key.text());
        self.admit(name, key.span());
        let help = "give only the type, as in `name: TYPE`; a requirement sets a field's value";
        let declared = shape::text(value, help, self.errors).map(optional).and_then(|(kind, optional)| {
            Some((self.scope.resource_type(kind, value.span(), self.errors)?, optional || marked))
        });
        self.lost_resource |= declared.is_none();
        let id = ResourceId(self.scope.spec.resources.len() as u32);
        match (self.scope.groups[Scope::TOP].entry(name), declared) {
            (Entry::Vacant(entry), None) => drop(entry.insert(Member::Broken)),
            (Entry::Vacant(entry), Some((kind, optional))) => {
                entry.insert(Member::Resource(id));
                self.resource_spans.push(key.span());
                self.add_resource(name, kind, optional, Origin::Declared);
            }
            (Entry::Occupied(entry), Some(declared)) => {
                if let Member::Resource(id) = *entry.get()
                    && let Resource { kind, optional, .. } = self.scope.spec.resources[id.index()]
                    && (kind, optional) != declared
                {
                    self.redeclared(name, key.span(), Member::Resource(id), None);
                }
            }
            (Entry::Occupied(_), None) => {}
        }
    }

    fn add_resource(&mut self, name: &str, kind: TypeId, optional: bool, origin: Origin) {
        let spec = &mut self.scope.spec;
        spec.types[kind.index()].members.push(ResourceId(spec.resources.len() as u32));
        spec.resources.push(Resource { name: name.into(), kind, optional, origin });
    }

    fn supply_account(&mut self) {
        let Scope { types, spec, groups, .. } = &mut self.scope;
        let Some(&kind) = types.get(ACCOUNT).filter(|kind| spec.types[kind.index()].members.is_empty()) else { return };
        let is_free = |name: &&str| !groups[Scope::TOP].contains_key(name) && !types.contains_key(name);
        // With both names taken, `check_targets` asks for a declaration.
        if let Some(name) = ["account", "default_account"].into_iter().find(is_free) {
            groups[Scope::TOP].insert(name, Member::Resource(ResourceId(spec.resources.len() as u32)));
            self.add_resource(name, kind, false, Origin::Implied);
        }
    }

    /// A name can be a type's and a value's, as in `zone: ref(zone)`, unless `size(name)` could mean either.
    fn check_shared_names(&mut self) {
        for Field { path, kind, span, .. } in &self.scope.spec.choices {
            use FieldType::{Enum, Map, RefSet, Set, String};
            if matches!(kind, Enum(_) | Set(_) | String | Map | RefSet(_)) && self.scope.types.contains_key(&**path) {
                self.errors.push(Diagnostic::at(*span, format!("`{path}` is also a type")).help("rename the choice"));
            }
        }
    }

    /// A reference with nothing to refer to would make every configuration impossible, with no rule to blame.
    fn check_targets(&mut self) {
        let spec = &self.scope.spec;
        let fields = spec.types.iter().filter(|kind| !kind.members.is_empty()).flat_map(|kind| &kind.fields);
        for Field { path, kind, span, .. } in fields.chain(&spec.choices).filter(|field| !field.optional) {
            if let FieldType::Ref(target) = kind
                && let ResourceType { name, members, .. } = &spec.types[target.index()]
                && members.is_empty()
            {
                let error =
                    Diagnostic::at(*span, format!("`{path}` must be a resource of type `{name}`, and there is none"));
                self.errors.push(error.help(format!("declare one under `resources`, as in `my_{name}: {name}`")));
            }
        }
    }
}
