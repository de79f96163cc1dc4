//! Values made of terms, and the two things that every shape supports: choosing among values, and equality.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Grounder, addresses::Block};
use crate::requirements::{Cell, TypeId};
use crate::term::{Term, Terms};

/// A value that may be absent. One that is certainly absent has no shape, and is `None` instead.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Symbolic {
    pub present: Term,
    /// Meaningless where `present` is false.
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Bool(Term),
    /// An integer or a duration.
    Number(Term),
    /// A string out of a known list: a literal or an enumeration. The term is its place in the list.
    Word(Term, Arc<[String]>),
    /// Any other string.
    Text(Term),
    Ip(Term),
    Cidr(Block),
    /// The term is the resource's place among the members of its type.
    Ref(Term, TypeId),
    /// A list or a set.
    List(Rc<[Element]>),
    /// The map in whichever of these cells has a true term; exactly one does.
    Map(Rc<[(Term, Cell)]>),
}

/// A candidate for a list, which is in it when `included` holds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Element {
    pub included: Term,
    pub value: Option<Symbolic>,
}

impl From<Shape> for Symbolic {
    fn from(shape: Shape) -> Self {
        Self { present: Term::TRUE, shape }
    }
}

impl Shape {
    /// The one term of a scalar.
    pub fn term(&self) -> Term {
        match *self {
            Shape::Bool(term)
            | Shape::Number(term)
            | Shape::Word(term, _)
            | Shape::Text(term)
            | Shape::Ip(term)
            | Shape::Ref(term, _) => term,
            Shape::Cidr(_) | Shape::List(_) | Shape::Map(_) => unreachable!("the type checker promised a scalar"),
        }
    }

    pub(super) fn block(&self) -> Block {
        let Shape::Cidr(block) = self else { unreachable!("the type checker promised a block") };
        *block
    }

    pub(super) fn elements(&self) -> &[Element] {
        let Shape::List(elements) = self else { unreachable!("the type checker promised a list") };
        elements
    }

    pub(super) fn map_cells(&self) -> &[(Term, Cell)] {
        let Shape::Map(cells) = self else { unreachable!("the type checker promised a map") };
        cells
    }
}

/// What decides among several values.
#[derive(Clone, Copy)]
pub(super) enum Selector<'a> {
    /// The first of two if the term holds, else the second.
    Condition(Term),
    /// The value at the place that an enum term gives.
    Place(Term),
    /// The value whose term holds; exactly one does.
    OneOf(&'a [Term]),
}

impl Selector<'_> {
    pub fn pick(self, terms: &mut Terms, cases: impl IntoIterator<Item = Term>) -> Term {
        let cases: Vec<Term> = cases.into_iter().collect();
        match self {
            Selector::Condition(condition) => terms.ite(condition, cases[0], cases[1]),
            Selector::Place(place) => terms.select(place, &cases),
            Selector::OneOf(guards) => {
                let last = cases[cases.len() - 1];
                guards.iter().zip(cases).rev().skip(1).fold(last, |rest, (&guard, case)| terms.ite(guard, case, rest))
            }
        }
    }

    fn chooses(self, terms: &mut Terms, case: usize) -> Term {
        match self {
            Selector::Condition(condition) if case == 0 => condition,
            Selector::Condition(condition) => terms.not(condition),
            Selector::Place(place) => terms.is(place, case as u32),
            Selector::OneOf(guards) => guards[case],
        }
    }
}

impl Grounder<'_> {
    /// The one of `cases`, all of one type, that `selector` picks.
    pub(super) fn choose(&mut self, selector: Selector, cases: &[Option<Symbolic>]) -> Option<Symbolic> {
        let filler = &cases.iter().flatten().next()?.shape;
        let present = cases.iter().map(|case| case.as_ref().map_or(Term::FALSE, |case| case.present));
        let present = selector.pick(&mut self.terms, present);
        let shapes: Vec<&Shape> = cases.iter().map(|case| case.as_ref().map_or(filler, |case| &case.shape)).collect();
        let scalar = |terms: &mut Terms| selector.pick(terms, shapes.iter().map(|shape| shape.term()));
        let shape = match filler {
            Shape::Bool(_) => Shape::Bool(scalar(&mut self.terms)),
            Shape::Number(_) => Shape::Number(scalar(&mut self.terms)),
            Shape::Ip(_) => Shape::Ip(scalar(&mut self.terms)),
            Shape::Ref(_, kind) => Shape::Ref(scalar(&mut self.terms), *kind),
            Shape::Word(..) | Shape::Text(_) => self.choose_string(selector, &shapes),
            Shape::Cidr(_) => Shape::Cidr(Block {
                address: selector.pick(&mut self.terms, shapes.iter().map(|shape| shape.block().address)),
                mask: selector.pick(&mut self.terms, shapes.iter().map(|shape| shape.block().mask)),
            }),
            Shape::List(_) => Shape::List(self.choose_list(selector, &shapes)),
            Shape::Map(_) => {
                let mut cells = Vec::new();
                for (case, shape) in shapes.iter().enumerate() {
                    let chosen = selector.chooses(&mut self.terms, case);
                    cells
                        .extend(shape.map_cells().iter().map(|&(guard, cell)| (self.terms.and([chosen, guard]), cell)));
                }
                Shape::Map(cells.into())
            }
        };
        Some(Symbolic { present, shape })
    }

    fn choose_string(&mut self, selector: Selector, shapes: &[&Shape]) -> Shape {
        if shapes.iter().any(|shape| matches!(shape, Shape::Text(_))) {
            let texts: Vec<Term> = shapes.iter().map(|shape| self.text_term(shape)).collect();
            return Shape::Text(selector.pick(&mut self.terms, texts));
        }
        let tables: Vec<&Arc<[String]>> = shapes
            .iter()
            .filter_map(|shape| if let Shape::Word(_, table) = shape { Some(table) } else { None })
            .collect();
        if tables.iter().all(|table| Arc::ptr_eq(table, tables[0])) {
            return Shape::Word(selector.pick(&mut self.terms, shapes.iter().map(|s| s.term())), tables[0].clone());
        }
        let (union, places) = word_table(tables.iter().flat_map(|table| table.iter().map(String::as_str)));
        let mut moved = Vec::new();
        for (shape, table) in shapes.iter().zip(&tables) {
            let size = union.len() as u32;
            let cases: Vec<Term> =
                table.iter().map(|word| self.terms.enum_value(size, places[word.as_str()])).collect();
            moved.push(self.terms.select(shape.term(), &cases));
        }
        Shape::Word(selector.pick(&mut self.terms, moved), union)
    }

    fn choose_list(&mut self, selector: Selector, shapes: &[&Shape]) -> Rc<[Element]> {
        let first = shapes[0].elements();
        let same_candidates =
            |shape: &&Shape| shape.elements().iter().map(|e| &e.value).eq(first.iter().map(|e| &e.value));
        if shapes.iter().all(same_candidates) {
            // One set field read through a reference: only membership varies.
            let element = |(i, element): (usize, &Element)| Element {
                included: selector.pick(&mut self.terms, shapes.iter().map(|shape| shape.elements()[i].included)),
                value: element.value.clone(),
            };
            return first.iter().enumerate().map(element).collect();
        }
        let mut elements = Vec::new();
        for (case, shape) in shapes.iter().enumerate() {
            let chosen = selector.chooses(&mut self.terms, case);
            elements.extend(shape.elements().iter().map(|element| Element {
                included: self.terms.and([chosen, element.included]),
                value: element.value.clone(),
            }));
        }
        elements.into()
    }

    /// Whether two values that are not lists are both present and equal.
    pub fn equal(&mut self, a: Option<&Symbolic>, b: Option<&Symbolic>) -> Term {
        let (Some(a), Some(b)) = (a, b) else { return Term::FALSE };
        let equal = match (&a.shape, &b.shape) {
            (Shape::Word(..) | Shape::Text(_), _) => self.equal_strings(&a.shape, &b.shape),
            (Shape::Cidr(a), Shape::Cidr(b)) => {
                let parts = [self.terms.eq(a.address, b.address), self.terms.eq(a.mask, b.mask)];
                self.terms.and(parts)
            }
            (Shape::Map(a), Shape::Map(b)) => self.equal_maps(a, b),
            (a, b) => self.terms.eq(a.term(), b.term()),
        };
        self.terms.and([a.present, b.present, equal])
    }
}

/// The distinct `words` in order, and the place of each.
pub(super) fn word_table<'w>(words: impl Iterator<Item = &'w str>) -> (Arc<[String]>, FxHashMap<&'w str, u32>) {
    let (mut table, mut places) = (Vec::new(), FxHashMap::default());
    for word in words {
        places.entry(word).or_insert_with(|| {
            table.push(word.to_owned());
            table.len() as u32 - 1
        });
    }
    (table.into(), places)
}
