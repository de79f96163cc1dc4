//! Ranges of characters, and which characters read best.

/// The code points from the first to the second, both included. Surrogates in between are not characters.
pub type Chars = (u32, u32);

pub const ANY: Chars = span('\0', char::MAX);

/// Every character once, the most readable first.
pub const BY_READABILITY: &[Chars] = &[
    span('a', 'z'),
    span('0', '9'),
    span('A', 'Z'),
    span('!', '/'),
    span(':', '@'),
    span('[', '`'),
    span('{', '~'),
    span(' ', ' '),
    span('¡', '\u{D7FF}'),
    span('\u{E000}', char::MAX),
    span('\u{7F}', '\u{A0}'),
    span('\0', '\u{1F}'),
];

/// Lower-case letters and digits.
pub const PLAIN: &[Chars] = BY_READABILITY.split_at(2).0;

/// Printable ASCII.
pub const PRINTABLE: &[Chars] = BY_READABILITY.split_at(8).0;

pub const fn span(first: char, last: char) -> Chars {
    (first as u32, last as u32)
}

pub fn overlap(a: Chars, b: Chars) -> Option<Chars> {
    let (lo, hi) = (a.0.max(b.0), a.1.min(b.1));
    (lo <= hi).then_some((lo, hi))
}

/// How many characters there are in `chars`.
pub fn size(chars: Chars) -> u32 {
    let width = |(lo, hi): Chars| hi - lo + 1;
    width(chars) - overlap(chars, (0xD800, 0xDFFF)).map_or(0, width)
}

/// The characters of `chars`, the most readable first.
pub fn by_readability(chars: Chars) -> impl Iterator<Item = char> {
    let ranges = BY_READABILITY.iter().filter_map(move |&range| overlap(range, chars));
    ranges.flat_map(|(lo, hi)| lo..=hi).filter_map(char::from_u32)
}

/// Cuts the whole alphabet wherever one of `items` starts or ends, and lists the items that cover each piece.
pub fn partition<T: Copy>(items: &[(Chars, T)]) -> Vec<(Chars, Vec<T>)> {
    let mut cuts: Vec<u32> = items.iter().flat_map(|&((lo, hi), _)| [lo, hi + 1]).chain([0, ANY.1 + 1]).collect();
    cuts.sort_unstable();
    cuts.dedup();
    let mut pieces: Vec<(Chars, Vec<T>)> = cuts.windows(2).map(|pair| ((pair[0], pair[1] - 1), Vec::new())).collect();
    for &((lo, hi), item) in items {
        let first = cuts.partition_point(|&cut| cut < lo);
        for (_, covering) in pieces[first..].iter_mut().take_while(|((start, _), _)| *start <= hi) {
            covering.push(item);
        }
    }
    pieces
}

/// Appends an edge, or widens the last one if that is next to it and has the same target.
pub fn push_edge<T: PartialEq>(edges: &mut Vec<(Chars, T)>, chars: Chars, target: T) {
    match edges.last_mut() {
        Some(((_, hi), last)) if *last == target && *hi + 1 == chars.0 => *hi = chars.1,
        _ => edges.push((chars, target)),
    }
}
