//! A document as plain text for a terminal.

use std::io::{self, Write};

use textwrap::core::display_width;

use super::document::{Block, Document, Line};
use crate::input::printable;

const WIDTH: usize = 96;
/// A longer cell overhangs its column rather than widening it for every row.
const WIDEST_COLUMN: usize = 88;

impl Document {
    /// Writes the document as text. Control characters in the user's words are made visible.
    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        for (i, block) in self.blocks.iter().enumerate() {
            if i > 0 && !matches!(block, Block::Settings(_)) {
                writeln!(out)?;
            }
            match block {
                Block::Heading(line) | Block::Paragraph(line) => wrapped(out, line, "", "")?,
                Block::Table(_, rows) => {
                    let rows = rows.iter().map(|row| row.iter().map(shown).collect());
                    aligned(out, &rows.collect::<Vec<_>>(), &[2, 3, 2])?;
                }
                Block::Settings(rows) => {
                    let rows = rows.iter().map(|row| row.iter().map(|cell| printable(cell).into_owned()).collect());
                    aligned(out, &rows.collect::<Vec<_>>(), &[])?;
                }
                Block::Numbered(items) => {
                    let digits = items.len().to_string().len();
                    for (item, number) in items.iter().zip(1..) {
                        wrapped(out, item, &format!("  {number:>digits$}. "), &" ".repeat(digits + 4))?;
                    }
                }
                Block::Outline(entries) => {
                    for (entry, lines) in entries {
                        writeln!(out, "  {}", shown(entry))?;
                        lines.iter().try_for_each(|line| writeln!(out, "    {}", shown(line)))?;
                    }
                }
                Block::Definitions(entries) => {
                    let width = entries.iter().map(|(term, ..)| display_width(&shown(term))).max().unwrap_or(0);
                    let indent = " ".repeat(width + 4);
                    for (term, meaning, source) in entries {
                        let lead = format!("  {:width$}  ", shown(term));
                        wrapped(out, meaning, &lead, &indent)?;
                        writeln!(out, "{indent}{}", shown(source))?;
                    }
                }
            }
        }
        Ok(())
    }
}

fn shown(line: &Line) -> String {
    printable(&line.plain()).into_owned()
}

fn wrapped(out: &mut impl Write, line: &Line, first: &str, rest: &str) -> io::Result<()> {
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(first)
        .subsequent_indent(rest)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    writeln!(out, "{}", textwrap::fill(&shown(line), options))
}

/// Writes rows in columns, `gaps` spaces apart, or three where `gaps` ends.
fn aligned(out: &mut impl Write, rows: &[Vec<String>], gaps: &[usize]) -> io::Result<()> {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        // A row's last cell has nothing after it to align.
        for (width, cell) in widths.iter_mut().zip(&row[..row.len().saturating_sub(1)]) {
            *width = Some(display_width(cell)).filter(|&cell| cell <= WIDEST_COLUMN).unwrap_or(0).max(*width);
        }
    }
    for row in rows {
        let mut line = "  ".to_owned();
        for (column, cell) in row.iter().enumerate() {
            let padding = widths[column].saturating_sub(display_width(cell)) + gaps.get(column).unwrap_or(&3);
            line.extend([cell, " ".repeat(padding).as_str()]);
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
