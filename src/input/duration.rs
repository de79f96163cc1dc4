//! Durations as people write them: `7d`, `1h30m`, `1.5s`.

use dashu_int::IBig;
use jiff::SignedDuration;

/// Each unit in milliseconds, largest first.
const UNITS: [(&str, u32); 5] = [("d", 86_400_000), ("h", 3_600_000), ("m", 60_000), ("s", 1000), ("ms", 1)];
const LONGEST: usize = 64;

/// The milliseconds in `text`, or why it is not a duration.
pub fn parse(text: &str) -> Result<IBig, String> {
    if text.len() > LONGEST {
        return Err(format!("a duration has at most {LONGEST} characters"));
    }
    let mut rest = text.strip_prefix(['-', '+']).unwrap_or(text);
    let mut total = IBig::ZERO;
    if rest == "0" {
        return Ok(total);
    }
    loop {
        let numeric = |c: char| c.is_ascii_digit() || c == '.';
        let (number, tail) = rest.split_at(rest.find(|c| !numeric(c)).unwrap_or(rest.len()));
        let (unit, tail) = tail.split_at(tail.find(numeric).unwrap_or(tail.len()));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let digits: IBig = format!("{whole}{fraction}").parse().map_err(|_| format!("`{text}` is not a duration"))?;
        let Some(&(_, size)) = UNITS.iter().find(|&&(name, _)| name == unit) else {
            return Err(match unit {
                "" => format!("`{number}` has no unit"),
                _ => format!("`{unit}` is not a unit of time here"),
            });
        };
        let (scaled, scale) = (digits * size, IBig::from(10).pow(fraction.len()));
        if &scaled % &scale != IBig::ZERO {
            return Err(format!("`{text}` is not a whole number of milliseconds"));
        }
        total += scaled / scale;
        rest = tail;
        if rest.is_empty() {
            return Ok(if text.starts_with('-') { -total } else { total });
        }
    }
}

/// The shortest exact spelling, such as `1d12h`, which [`parse`] reads back.
pub fn format(milliseconds: &IBig) -> String {
    if *milliseconds < IBig::ZERO {
        return format!("-{}", format(&-milliseconds));
    }
    let (mut text, mut rest) = (String::new(), milliseconds.clone());
    for (unit, size) in UNITS {
        let count = &rest / IBig::from(size);
        if count != IBig::ZERO {
            text += &format!("{count}{unit}");
            rest -= count * size;
        }
    }
    if text.is_empty() { "0s".into() } else { text }
}

/// A length of time that is not negative, such as a threshold.
pub fn parse_limit(text: &str) -> Option<SignedDuration> {
    let milliseconds = i64::try_from(parse(text).ok()?).ok()?;
    (milliseconds >= 0).then(|| SignedDuration::from_millis(milliseconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings() {
        for (text, shortest) in
            [("7d", "7d"), ("36h", "1d12h"), (".5s", "500ms"), ("0", "0s"), ("-90m1ms", "-1h30m1ms")]
        {
            assert_eq!(format(&parse(text).unwrap()), shortest);
        }
        assert_eq!(parse("1d1s"), Ok(IBig::from(86_401_000)));
        for bad in ["", "-", "7", "d", "1y", "1M", "1.2.3s", "0.5ms", "1d 2h", "1d-2h", "1_0s"] {
            assert!(parse(bad).is_err(), "{bad}");
        }
    }
}
