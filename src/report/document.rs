//! A report's content, apart from how it is shown.

/// A worded report.
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub(super) blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub(super) enum Block {
    Heading(Line),
    Paragraph(Line),
    /// Column titles, for formats that need them, and rows. A row may be short.
    Table(&'static [&'static str], Vec<Vec<Line>>),
    Numbered(Vec<Line>),
    /// Terms, each with its meaning and the source for that.
    Definitions(Vec<(Line, Line, Line)>),
    /// Entries, each with lines under it.
    Outline(Vec<(Line, Vec<Line>)>),
    /// Aligned `name = value` pairs, which belong to the paragraph before them.
    Settings(Vec<Vec<String>>),
}

/// A run of prose and names.
#[derive(Clone, Debug, Default)]
pub(super) struct Line(pub Vec<Piece>);

#[derive(Clone, Debug)]
pub(super) enum Piece {
    Prose(String),
    /// An id, path, value or expression.
    Code(String),
}

impl Document {
    pub(super) fn push(&mut self, block: Block) {
        self.blocks.push(block);
    }

    pub(super) fn say(&mut self, line: impl Into<Line>) {
        self.push(Block::Paragraph(line.into()));
    }
}

pub(super) fn code(text: impl Into<String>) -> Line {
    Line(vec![Piece::Code(text.into())])
}

impl From<&str> for Line {
    fn from(prose: &str) -> Self {
        prose.to_owned().into()
    }
}

impl From<String> for Line {
    fn from(prose: String) -> Self {
        Self(vec![Piece::Prose(prose)])
    }
}

impl<T: Into<Line>> std::ops::Add<T> for Line {
    type Output = Line;

    fn add(mut self, more: T) -> Line {
        self.0.extend(more.into().0);
        self
    }
}

impl Line {
    /// The words alone, unescaped.
    pub fn plain(&self) -> String {
        self.0.iter().map(|(Piece::Prose(text) | Piece::Code(text))| text.as_str()).collect()
    }
}

/// Builds a [`Line`] from strings and other lines.
macro_rules! words {
    ($($part:expr),* $(,)?) => { $crate::report::document::Line::default() $(+ $part)* };
}
pub(super) use words;

/// "a", "a and b", "a, b and c", with at most `most` items before "and 5 more".
pub(super) fn series(items: impl IntoIterator<Item = Line>, conjunction: &str, most: usize) -> Line {
    let mut items: Vec<Line> = items.into_iter().collect();
    if items.len() > most.saturating_add(1) {
        let hidden = items.drain(most..).count();
        items.push(format!("{hidden} more").into());
    }
    let count = items.len();
    items.into_iter().enumerate().fold(Line::default(), |line, (i, item)| match i {
        0 => item,
        _ if i + 1 == count => words![line, " ", conjunction, " ", item],
        _ => words![line, ", ", item],
    })
}

/// "1 law", "2 laws".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Text that YAML spread over lines, as one.
pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
