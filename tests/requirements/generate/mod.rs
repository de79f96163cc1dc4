//! Small requirements files from raw bytes. Zero bytes give the simplest file, so shrinking bytes shrinks the file.

mod expression;

use std::fmt::Write;

use arbitrary::Unstructured;

/// What the generator needs to know of an expression's type to keep a file well typed and decidable.
#[derive(Clone, Debug, PartialEq)]
enum Sort {
    Bool,
    Int,
    Duration,
    /// A string with finitely many values.
    Word,
    /// A free string.
    Text,
    Map,
    Ip {
        v6: bool,
    },
    Cidr {
        v6: bool,
    },
    Ref(usize),
    Set(Box<Sort>),
}

/// A field, a choice, a resource or a bound variable.
#[derive(Clone)]
struct Name {
    text: String,
    sort: Sort,
}

struct Generator<'a, 'b> {
    bytes: &'a mut Unstructured<'b>,
    /// By type, how many resources it has.
    sizes: Vec<usize>,
    /// By type.
    fields: Vec<Vec<Name>>,
    /// Resources and choices, then the variables bound here.
    names: Vec<Name>,
    file: String,
}

/// A well-typed requirements file.
pub fn file(bytes: &mut Unstructured) -> String {
    let mut generator = Generator { bytes, sizes: vec![], fields: vec![], names: vec![], file: String::new() };
    generator.declarations();
    let laws = generator.one_of(&[0, 0, 1, 2]);
    generator.rules("laws", laws);
    let requirements = 1 + generator.below(6);
    generator.rules("requirements", requirements);
    generator.file
}

impl Generator<'_, '_> {
    fn below(&mut self, limit: usize) -> usize {
        self.bytes.choose_index(limit).expect("there is something to choose")
    }

    fn one_of<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    fn line(&mut self, text: impl std::fmt::Display) {
        writeln!(self.file, "{text}").expect("strings grow");
    }

    fn declarations(&mut self) {
        let finite = !self.one_in(2);
        let types = self.below(3);
        self.sizes = (0..types).map(|_| self.one_of(&[1, 2, 2, 2, 3, 0])).collect();
        if types > 0 {
            self.line("types:");
        }
        for kind in 0..types {
            self.line(format!("  t{kind}:"));
            let count = 1 + self.below(3 - types / 2);
            let fields = self.mapping("    ", 'f', count, finite);
            self.fields.push(fields);
        }
        if self.sizes.iter().any(|&size| size > 0) {
            self.line("resources:");
        }
        for kind in 0..types {
            for member in 0..self.sizes[kind] {
                let (text, optional) = (format!("r{kind}{member}"), self.one_of(&["", "", "?"]));
                self.line(format!("  {text}: t{kind}{optional}"));
                self.names.push(Name { text, sort: Sort::Ref(kind) });
            }
        }
        self.line("choices:");
        let count = 1 + self.below(4 - types);
        let choices = self.mapping("  ", 'c', count, finite);
        self.names.extend(choices);
    }

    /// Declares fields or choices, some of them inside a group.
    fn mapping(&mut self, indent: &str, letter: char, count: usize, finite: bool) -> Vec<Name> {
        let mut last = None;
        let declare = |index| {
            // Values of one type can be compared with each other, which is where the harder encodings are.
            let (written, sort) = last.take().filter(|_| self.one_in(3)).unwrap_or_else(|| self.field_type(finite));
            last = Some((written.clone(), sort.clone()));
            let written = if self.one_in(3) { format!("\"{written}?\"") } else { written };
            if self.one_in(6) {
                self.line(format!("{indent}{letter}{index}:\n{indent}  inner: {written}"));
                Name { text: format!("{letter}{index}.inner"), sort }
            } else {
                self.line(format!("{indent}{letter}{index}: {written}"));
                Name { text: format!("{letter}{index}"), sort }
            }
        };
        (0..count).map(declare).collect()
    }

    fn field_type(&mut self, finite: bool) -> (String, Sort) {
        // Every list holds `a` and `ab`, because comparing with a value outside the list is refused as a misspelling.
        const WORDS: [&str; 4] = ["a, ab", "ab, a", "b, a, ab", "ab, ba, a"];
        let inhabited: Vec<usize> = (0..self.sizes.len()).filter(|&kind| self.sizes[kind] > 0).collect();
        let plain = |written: &str, sort| (written.to_owned(), sort);
        match self.below(if finite { 8 } else { 20 }) {
            0 => plain("bool", Sort::Bool),
            3 => (format!("[{}]", self.one_of(&WORDS)), Sort::Word),
            4 => (format!("set({})", self.one_of(&WORDS)), Sort::Set(Box::new(Sort::Word))),
            5 | 6 if !inhabited.is_empty() => {
                let kind = self.one_of(&inhabited);
                (format!("ref(t{kind})"), Sort::Ref(kind))
            }
            7 if !self.sizes.is_empty() => {
                let kind = self.below(self.sizes.len());
                (format!("set(ref(t{kind}))"), Sort::Set(Box::new(Sort::Ref(kind))))
            }
            8 => plain("int", Sort::Int),
            9 => plain("int(-100..1000)", Sort::Int),
            10 => plain("duration", Sort::Duration),
            11..=13 => plain("string", Sort::Text),
            14 | 15 => plain("map(string)", Sort::Map),
            16..=19 => {
                let (v6, block) = (self.one_in(3), !self.one_in(3));
                let (name, sort) = if block { ("cidr", Sort::Cidr { v6 }) } else { ("ip", Sort::Ip { v6 }) };
                (format!("{name}{}", if v6 { "6" } else { "" }), sort)
            }
            _ => {
                let low = self.one_of(&[0, 0, 1, 1, -1, -2, -3, -5, 2, 6, 254, i64::MIN, i64::MAX - 4]);
                (format!("int({low}..{})", low + self.one_of(&[1, 2, 3, 4, 0])), Sort::Int)
            }
        }
    }

    fn rules(&mut self, key: &str, count: usize) {
        if count > 0 {
            self.line(format!("{key}:"));
        }
        for index in 0..count {
            self.line(format!("  - id: {}{index}", &key[..3]));
            if key == "laws" {
                self.line("    source: https://example.com/laws\n    date: 2026-01-01");
            } else if self.one_in(2) {
                let weight = self.one_of(&[2, 3, 5, u32::MAX]);
                self.line(format!("    weight: {weight}"));
            }
            let outside = self.names.len();
            self.ranges();
            if self.one_in(4) {
                let when = self.test(1);
                self.line(format!("    when: '{when}'"));
            }
            let (polarity, depth) = (self.one_of(&["require", "forbid"]), self.one_of(&[0, 1, 1, 2, 2, 3]));
            let body = self.test(depth);
            self.line(format!("    {polarity}: '{body}'"));
            self.names.truncate(outside);
        }
    }

    /// Writes a rule's `for`, if it has one, and binds its variables.
    fn ranges(&mut self) {
        let count = if self.sizes.is_empty() { 0 } else { self.one_of(&[0, 0, 0, 1, 1, 2]) };
        let range = |_| {
            let kind = self.below(self.sizes.len());
            format!("{} in t{kind}", self.bind(Sort::Ref(kind)))
        };
        match (0..count).map(range).collect::<Vec<_>>().as_slice() {
            [] => {}
            [one] => self.line(format!("    for: {one}")),
            several => self.line(format!("    for: [{}]", several.join(", "))),
        }
    }

    fn bind(&mut self, sort: Sort) -> String {
        let text = format!("v{}", self.names.len());
        self.names.push(Name { text: text.clone(), sort });
        text
    }
}
