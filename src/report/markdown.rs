//! A document as GitHub-flavoured Markdown, in which the user's words stay words.

use std::io::{self, Write};

use super::document::{Block, Document, Line, Piece};
use crate::input::printable;

impl Document {
    /// Writes the document as Markdown, fit for a pull request comment.
    pub fn write_markdown(&self, out: &mut impl Write) -> io::Result<()> {
        for (i, block) in self.blocks.iter().enumerate() {
            if i > 0 {
                writeln!(out)?;
            }
            match block {
                Block::Heading(line) => writeln!(out, "## {}", inline(line, false))?,
                Block::Paragraph(line) => writeln!(out, "{}", inline(line, false))?,
                Block::Table(titles, rows) => {
                    let titles = &titles[..rows.iter().map(Vec::len).max().unwrap_or(1)];
                    writeln!(out, "| {} |\n|{}", titles.join(" | "), " --- |".repeat(titles.len()))?;
                    for row in rows {
                        let cell = |column| row.get(column).map(|line| inline(line, true)).unwrap_or_default();
                        writeln!(out, "| {} |", (0..titles.len()).map(cell).collect::<Vec<_>>().join(" | "))?;
                    }
                }
                Block::Numbered(items) => {
                    for (item, number) in items.iter().zip(1..) {
                        writeln!(out, "{number}. {}", inline(item, false))?;
                    }
                }
                Block::Outline(entries) => {
                    for (entry, lines) in entries {
                        writeln!(out, "- {}", inline(entry, false))?;
                        lines.iter().try_for_each(|line| writeln!(out, "  - {}", inline(line, false)))?;
                    }
                }
                Block::Definitions(entries) => {
                    for (term, meaning, source) in entries {
                        let [term, meaning, source] = [term, meaning, source].map(|line| inline(line, false));
                        writeln!(out, "- {term}: {meaning} Source: {source}")?;
                    }
                }
                Block::Settings(rows) => {
                    for row in rows {
                        writeln!(out, "- {}", row.iter().map(|cell| code_span(cell)).collect::<Vec<_>>().join(", "))?;
                    }
                }
            }
        }
        Ok(())
    }
}

fn inline(line: &Line, in_table: bool) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Prose(text) => escaped(text),
        // Tables are split at bars before code spans are seen.
        Piece::Code(text) if in_table => code_span(text).replace('|', "\\|"),
        Piece::Code(text) => code_span(text),
    };
    line.0.iter().map(piece).collect()
}

/// Prose never starts a line, so only inline syntax needs escaping: `@`, `#` and `$` for GitHub's mentions, references
/// and formulas among it.
fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in printable(text).chars() {
        if "\\`*_[]<>|&~!#@$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

fn code_span(text: &str) -> String {
    let text = printable(text);
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 || text.is_empty() { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::document::{code, words};

    #[test]
    fn users_text_stays_text() {
        let line = words!["<b>[x](y) | *z*\n# h ", code("a || `b`")];
        assert_eq!(inline(&line, true), r"\<b\>\[x\](y) \| \*z\*\\n\# h `` a \|\| `b` ``");
    }
}
