//! Reading a term, with a stack of its own: generated scripts nest a hundred thousand deep.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::error::Parsed;
use super::formula::{Formulas, Node, Op, Sort};
use super::scope::{Meaning, Scope};
use super::sexp::{Kind, Sexp};
use super::{literals, print, theory};

/// The most nodes that a script may expand to.
pub(super) const MOST_NODES: usize = 20_000_000;
/// The most nodes that the definitions used in a function's body may add to it. Each function can double the last.
const MOST_EXPANSION: usize = 1_000_000;

enum Task<'a> {
    Read(Sexp<'a>),
    /// Apply this head to the values from this place on.
    Apply(Sexp<'a>, usize),
    /// Bind the names of these `let` bindings to the values from this place on.
    Bind(Sexp<'a>, usize),
    Unbind(Sexp<'a>),
    /// Close this quantifier over the variables from this place on and the body after them.
    Quantify(Sexp<'a>, usize),
    Annotate(Sexp<'a>),
}

pub(super) struct TermReader<'a, 'b> {
    formulas: &'b mut Formulas,
    scope: &'b mut Scope,
    locals: FxHashMap<&'a str, SmallVec<[Node; 2]>>,
    tasks: Vec<Task<'a>>,
    values: Vec<Node>,
    /// How many more nodes definitions may expand to.
    room: usize,
}

impl<'a, 'b> TermReader<'a, 'b> {
    pub fn new(formulas: &'b mut Formulas, scope: &'b mut Scope) -> Self {
        Self { formulas, scope, locals: FxHashMap::default(), tasks: Vec::new(), values: Vec::new(), room: usize::MAX }
    }

    /// For the `body` of a function, which is copied at each use. A long one may expand in proportion.
    pub fn limit_expansion(&mut self, body: Sexp) {
        self.room = MOST_EXPANSION + body.text().len();
    }

    /// Brings `((name sort) …)` into scope as new variables.
    pub fn variables(&mut self, list: Sexp<'a>) -> Parsed<Vec<Node>> {
        let variable = |pair: Sexp<'a>| {
            let [name, sort] = pair.exactly("(NAME SORT)")?;
            let sort = self.scope.sort(self.formulas, sort)?;
            let variable = self.formulas.variable(sort);
            self.locals.entry(name.symbol()?).or_default().push(variable);
            Ok(variable)
        };
        list.list("a list of `(NAME SORT)`")?.map(variable).collect()
    }

    pub fn read_as(&mut self, sexp: Sexp<'a>, sort: Sort) -> Parsed<Node> {
        let node = self.read(sexp)?;
        self.expect(sexp, node, sort)
    }

    fn expect(&self, sexp: Sexp, node: Node, sort: Sort) -> Parsed<Node> {
        if self.formulas.sort(node) == sort {
            return Ok(node);
        }
        let [wanted, found] = [sort, self.formulas.sort(node)].map(|sort| print::sort(self.formulas, sort));
        Err(sexp.error(format!("expected a term of sort `{wanted}`, found one of sort `{found}`")))
    }

    pub fn read(&mut self, sexp: Sexp<'a>) -> Parsed<Node> {
        self.tasks.push(Task::Read(sexp));
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Read(sexp) => self.start(sexp)?,
                Task::Apply(head, first) => {
                    let node = self.apply(head, first)?;
                    self.values.truncate(first);
                    self.values.push(node);
                }
                Task::Bind(bindings, first) => {
                    for (name, value) in names(bindings).zip(self.values.drain(first..)) {
                        self.locals.entry(name).or_default().push(value);
                    }
                }
                Task::Unbind(bindings) => {
                    for name in names(bindings) {
                        self.locals.get_mut(name).and_then(SmallVec::pop);
                    }
                }
                Task::Quantify(sexp, first) => self.quantify(sexp, first)?,
                Task::Annotate(sexp) => self.annotate(sexp)?,
            }
        }
        Ok(self.values.pop().expect("each term leaves one value"))
    }

    fn start(&mut self, sexp: Sexp<'a>) -> Parsed<()> {
        let first = self.values.len();
        let mut items = sexp.items();
        let Some(head) = items.next() else {
            match sexp.kind() {
                Kind::Symbol | Kind::QuotedSymbol => self.tasks.push(Task::Apply(sexp, first)),
                _ => self.values.push(literals::atom(self.formulas, sexp)?),
            }
            return Ok(());
        };
        match head.text() {
            "_" => self.values.push(literals::indexed(self.formulas, sexp)?),
            "as" => self.tasks.push(Task::Apply(sexp, first)),
            "let" => {
                let [_, bindings, body] = sexp.exactly("(let ((NAME TERM) …) TERM)")?;
                self.tasks.extend([Task::Unbind(bindings), Task::Read(body), Task::Bind(bindings, first)]);
                let start = self.tasks.len();
                for binding in bindings.list("a list of `(NAME TERM)`")? {
                    let [name, value] = binding.exactly("(NAME TERM)")?;
                    name.symbol()?;
                    self.tasks.push(Task::Read(value));
                }
                self.tasks[start..].reverse();
            }
            "forall" | "exists" => {
                let [_, variables, body] = sexp.exactly("(forall ((NAME SORT) …) TERM)")?;
                let bound = self.variables(variables)?;
                self.values.extend(bound);
                self.tasks.extend([Task::Quantify(sexp, first), Task::Unbind(variables), Task::Read(body)]);
            }
            "!" => {
                let term = items.next().ok_or_else(|| sexp.expected("`(! TERM :named NAME)`"))?;
                self.tasks.extend([Task::Annotate(sexp), Task::Read(term)]);
            }
            name @ ("lambda" | "match") => return Err(head.error(theory::refusal(name).unwrap_or_default())),
            _ => {
                self.tasks.push(Task::Apply(head, first));
                let start = self.tasks.len();
                self.tasks.extend(items.map(Task::Read));
                self.tasks[start..].reverse();
            }
        }
        Ok(())
    }

    /// `head` is a name, `(_ name index…)` or `(as name sort)`.
    fn apply(&mut self, head: Sexp<'a>, first: usize) -> Parsed<Node> {
        if self.formulas.len() > MOST_NODES {
            return Err(head.error("the script expands past the limit of 20 million terms"));
        }
        let mut items = head.items();
        match items.next() {
            None => self.apply_name(head, &[], first),
            Some(word) if word.is("as") => {
                let [_, name, sort] = head.exactly("(as NAME SORT)")?;
                let (sort, node) = (self.scope.sort(self.formulas, sort)?, self.apply_name(name, &[], first)?);
                self.expect(head, node, sort)
            }
            Some(word) if word.is("_") => {
                let name = items.next().ok_or_else(|| head.expected("`(_ NAME INDEX…)`"))?;
                let indices: SmallVec<[u32; 2]> = items.map(Sexp::numeral).collect::<Parsed<_>>()?;
                self.apply_name(name, &indices, first)
            }
            Some(_) => Err(head.expected("the name of a function")),
        }
    }

    fn apply_name(&mut self, sexp: Sexp<'a>, indices: &[u32], first: usize) -> Parsed<Node> {
        let (name, operands) = (sexp.symbol()?, &self.values[first..]);
        if let Some(&local) = self.locals.get(name).and_then(|shadows| shadows.last()).filter(|_| operands.is_empty()) {
            return Ok(local);
        }
        let Some(meaning) = self.scope.meaning(name).filter(|_| indices.is_empty()) else {
            let unknown = || {
                theory::refusal(name)
                    .unwrap_or_else(|| format!("`{name}` is not declared{}", self.scope.suggestion(name)))
            };
            let built = theory::apply(self.formulas, name, indices, operands);
            return built.unwrap_or_else(|| Err(unknown())).map_err(|message| sexp.error(message));
        };
        let formulas = &mut *self.formulas;
        let wanted: SmallVec<[Sort; 4]> = match meaning {
            Meaning::Declared(function) => formulas.function(*function).parameters[..].into(),
            Meaning::Defined(parameters, _) => parameters.iter().map(|&parameter| formulas.sort(parameter)).collect(),
        };
        let given = || operands.iter().map(|&operand| formulas.sort(operand));
        if !given().eq(wanted.iter().copied()) {
            let spell = |sorts: &mut dyn Iterator<Item = Sort>| {
                sorts.map(|sort| print::sort(formulas, sort)).collect::<Vec<_>>().join(" ")
            };
            return Err(sexp.error(format!(
                "`{name}` takes ({}), and is given ({})",
                spell(&mut wanted.into_iter()),
                spell(&mut given())
            )));
        }
        Ok(match meaning {
            Meaning::Declared(function) => {
                formulas.node(Op::Apply(*function), formulas.function(*function).result, operands)
            }
            Meaning::Defined(parameters, body) if parameters.is_empty() => *body,
            Meaning::Defined(parameters, body) => {
                let before = formulas.len();
                let node = formulas.substitute(*body, parameters, operands);
                self.room = self.room.checked_sub(formulas.len() - before).ok_or_else(|| {
                    sexp.error(format!("this function's body expands past the limit of {MOST_EXPANSION} terms"))
                })?;
                node
            }
        })
    }

    fn quantify(&mut self, sexp: Sexp, first: usize) -> Parsed<()> {
        let is_existential = sexp.items().next().is_some_and(|word| word.is("exists"));
        let last = self.values.len() - 1;
        let body = self.expect(sexp, self.values[last], Sort::Bool)?;
        if is_existential {
            self.values[last] = self.formulas.not(body);
        }
        let all = self.formulas.test(Op::Forall, &self.values[first..]);
        self.values.truncate(first);
        self.values.push(if is_existential { self.formulas.not(all) } else { all });
        Ok(())
    }

    /// Only `:named` changes anything; other attributes are hints.
    fn annotate(&mut self, sexp: Sexp) -> Parsed<()> {
        let node = self.values[self.values.len() - 1];
        for name in labels(sexp) {
            let is_bound = |local: &Node| matches!(self.formulas.op(*local), Op::Variable(_));
            if self.formulas.has_variable(node) && self.locals.values().flatten().any(is_bound) {
                return Err(name.error("a named term cannot use a parameter or a quantified variable"));
            }
            self.scope.label(name, node)?;
        }
        Ok(())
    }
}

/// The first item of each list in `pairs`.
fn names(pairs: Sexp<'_>) -> impl Iterator<Item = &str> {
    pairs.items().filter_map(|pair| pair.items().next()?.symbol().ok())
}

/// The names that `(! term :named name …)` gives its term.
pub(super) fn labels(sexp: Sexp<'_>) -> impl Iterator<Item = Sexp<'_>> {
    let is_annotated = sexp.items().next().is_some_and(|head| head.is("!"));
    let pairs = sexp.items().zip(sexp.items().skip(1)).take_while(move |_| is_annotated);
    pairs.filter(|(keyword, _)| keyword.text() == ":named").map(|(_, name)| name)
}
