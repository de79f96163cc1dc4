//! The names that a script has declared or defined, and reading sorts.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::error::Parsed;
use super::formula::{Formulas, FunctionId, Node, Sort};
use super::sexp::{Kind, Sexp};
use super::{print, theory};
use crate::input::closest;

/// The deepest nesting of sorts.
const MOST_DEPTH: usize = 64;
/// The longest name of a declared sort with its arguments, which definitions can double at each level.
const MOST_NAME: usize = 4096;

#[derive(Clone)]
pub(super) enum Meaning {
    Declared(FunctionId),
    /// The parameters and the body.
    Defined(Rc<[Node]>, Node),
}

/// A sort that may mention the parameters of a `define-sort`.
#[derive(Clone)]
pub(super) enum Template {
    Known(Sort),
    Parameter(usize),
    /// A declared sort, by its printed name and a number that tells it from a popped one of the same name.
    Declared(Rc<str>, usize, Vec<Template>),
    Defined(Rc<Template>, Vec<Template>),
}

#[derive(Clone)]
struct SortMeaning {
    arity: usize,
    /// `None` for a declared sort.
    definition: Option<Rc<Template>>,
    serial: usize,
}

/// How much had been named at some moment.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark(usize, usize);

#[derive(Default)]
pub(super) struct Scope {
    functions: FxHashMap<Rc<str>, Meaning>,
    function_order: Vec<Rc<str>>,
    sorts: FxHashMap<Rc<str>, SortMeaning>,
    sort_order: Vec<Rc<str>>,
    sort_serial: usize,
    instances: FxHashMap<(usize, Vec<Sort>), Sort>,
    /// The terms that `:named` has labelled, with the place of the label in `function_order`.
    labels: Vec<(usize, Node)>,
}

impl Scope {
    pub fn mark(&self) -> Mark {
        Mark(self.function_order.len(), self.sort_order.len())
    }

    pub fn forget_since(&mut self, Mark(functions, sorts): Mark) {
        for name in self.function_order.drain(functions..) {
            self.functions.remove(&name);
        }
        for name in self.sort_order.drain(sorts..) {
            self.sorts.remove(&name);
        }
        self.labels.truncate(self.labels.partition_point(|&(place, _)| place < functions));
    }

    pub fn meaning(&self, name: &str) -> Option<&Meaning> {
        self.functions.get(name)
    }

    /// The declared name most like `name`, as the end of a message.
    pub fn suggestion(&self, name: &str) -> String {
        let found = closest(name, self.function_order.iter().map(|known| &**known));
        found.map(|known| format!("; did you mean `{known}`?")).unwrap_or_default()
    }

    /// The functions and constants in force, oldest first.
    pub fn declared(&self) -> impl Iterator<Item = FunctionId> {
        self.function_order.iter().filter_map(|name| match self.functions[name] {
            Meaning::Declared(function) => Some(function),
            Meaning::Defined(..) => None,
        })
    }

    pub fn labels(&self) -> impl Iterator<Item = (&str, Node)> {
        self.labels.iter().map(|&(place, node)| (&*self.function_order[place], node))
    }

    pub fn name(&mut self, name: Sexp, meaning: Meaning) -> Parsed<()> {
        let text = name.symbol()?;
        if self.functions.contains_key(text) || theory::is_core(text) {
            return Err(name.error(format!("`{text}` is already declared; choose another name")));
        }
        self.function_order.push(text.into());
        self.functions.insert(text.into(), meaning);
        Ok(())
    }

    pub fn label(&mut self, name: Sexp, node: Node) -> Parsed<()> {
        self.name(name, Meaning::Defined([].into(), node))?;
        self.labels.push((self.function_order.len() - 1, node));
        Ok(())
    }

    pub fn name_sort(&mut self, name: Sexp, arity: usize, definition: Option<Template>) -> Parsed<()> {
        let text = name.symbol()?;
        if self.sorts.contains_key(text) || built_in_sort(text).is_some() {
            return Err(name.error(format!("the sort `{text}` is already declared; choose another name")));
        }
        if definition.as_ref().is_some_and(|template| template.size() > MOST_NAME) {
            return Err(name.error(format!("the sort `{text}` expands past the limit of {MOST_NAME} parts")));
        }
        self.sort_serial += 1;
        self.sort_order.push(text.into());
        self.sorts
            .insert(text.into(), SortMeaning { arity, definition: definition.map(Rc::new), serial: self.sort_serial });
        Ok(())
    }

    pub fn sort(&mut self, formulas: &mut Formulas, sexp: Sexp) -> Parsed<Sort> {
        let template = self.template(sexp, &[], 0)?;
        self.instantiate(formulas, &template, &[]).ok_or_else(|| sexp.error("this sort expands past the limit"))
    }

    pub fn template(&self, sexp: Sexp, parameters: &[&str], depth: usize) -> Parsed<Template> {
        if depth > MOST_DEPTH {
            return Err(sexp.error(format!("sorts nest deeper than the limit of {MOST_DEPTH}")));
        }
        let mut items = sexp.items();
        let head = if sexp.kind() == Kind::List { items.next().ok_or_else(|| sexp.expected("a sort"))? } else { sexp };
        if head.is("_") {
            let name = items.next().ok_or_else(|| sexp.expected("a sort"))?.symbol()?;
            if let Some(refusal) = theory::refusal(name) {
                return Err(sexp.error(refusal));
            }
            let [_, _, width] = sexp.exactly("(_ BitVec WIDTH)")?;
            return match name {
                "BitVec" => Ok(Template::Known(Sort::BitVec(
                    theory::check_width(width.numeral()?.into()).map_err(|e| width.error(e))?,
                ))),
                _ => Err(sexp.expected("`(_ BitVec WIDTH)`")),
            };
        }
        let name = head.symbol().map_err(|_| sexp.expected("a sort"))?;
        let plain = parameters.iter().position(|&known| known == name).map(Template::Parameter);
        if let Some(plain) = plain.or(built_in_sort(name).map(Template::Known)).filter(|_| sexp.kind() != Kind::List) {
            return Ok(plain);
        }
        let unknown = || {
            theory::refusal(name)
                .unwrap_or_else(|| format!("unknown sort `{name}`; declare it with `(declare-sort {name} 0)`"))
        };
        let meaning = self.sorts.get(name).ok_or_else(|| head.error(unknown()))?;
        let arguments: Vec<Template> =
            items.map(|item| self.template(item, parameters, depth + 1)).collect::<Parsed<_>>()?;
        if arguments.len() != meaning.arity {
            return Err(sexp.error(format!(
                "the sort `{name}` takes {} arguments, not {}",
                meaning.arity,
                arguments.len()
            )));
        }
        Ok(match &meaning.definition {
            Some(definition) if matches!(**definition, Template::Known(_)) => (**definition).clone(),
            Some(definition) => Template::Defined(definition.clone(), arguments),
            None => Template::Declared(print::symbol(name).into(), meaning.serial, arguments),
        })
    }

    fn instantiate(&mut self, formulas: &mut Formulas, template: &Template, given: &[Sort]) -> Option<Sort> {
        let mut all = |scope: &mut Self, arguments: &[Template]| -> Option<Vec<Sort>> {
            arguments.iter().map(|argument| scope.instantiate(formulas, argument, given)).collect()
        };
        match template {
            Template::Known(sort) => Some(*sort),
            Template::Parameter(place) => Some(given[*place]),
            Template::Defined(definition, arguments) => {
                let arguments = all(self, arguments)?;
                self.instantiate(formulas, definition, &arguments)
            }
            Template::Declared(name, serial, arguments) => {
                let arguments = all(self, arguments)?;
                let spelt: String = arguments.iter().map(|&sort| format!(" {}", print::sort(formulas, sort))).collect();
                (spelt.len() <= MOST_NAME).then(|| {
                    *self.instances.entry((*serial, arguments)).or_insert_with(|| {
                        formulas.sorts.push(if spelt.is_empty() {
                            name.to_string()
                        } else {
                            format!("({name}{spelt})")
                        });
                        Sort::Declared(formulas.sorts.len() as u32 - 1)
                    })
                })
            }
        }
    }
}

impl Template {
    /// The parts that instantiating it visits.
    fn size(&self) -> usize {
        1 + match self {
            Template::Known(_) | Template::Parameter(_) => 0,
            Template::Declared(_, _, arguments) => arguments.iter().map(Template::size).sum(),
            Template::Defined(definition, arguments) => {
                definition.size() + arguments.iter().map(Template::size).sum::<usize>()
            }
        }
    }
}

fn built_in_sort(name: &str) -> Option<Sort> {
    match name {
        "Bool" => Some(Sort::Bool),
        "Int" => Some(Sort::Int),
        "String" => Some(Sort::String),
        "RegLan" => Some(Sort::RegLan),
        _ => None,
    }
}
