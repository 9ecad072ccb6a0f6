//! Patterns for a whole line or label. Spacing and frames do not count, `[..]` stands for any text,
//! and a wildcard such as `[time]` for one kind of noise: what differs from run to run.

use std::collections::BTreeSet;
use std::sync::{LazyLock, OnceLock};

use regex::Regex;

use super::text::flatten;
use crate::base::separators;

const ANY: &str = "[..]";
/// Stands for a `[` that would otherwise open a wildcard.
const BRACKET: &str = "[[]";
/// No piece of noise is longer, in bytes.
const MAX_NOISE: usize = 400;

const TIME: &str = concat!(
    r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}/[0-9]{1,2}/[0-9]{4}|[0-9]{4}/[0-9]{2}/[0-9]{2}",
    r"|[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?: ?[AP]M)?(?:Z| UTC| GMT| ?[+-][0-9]{2}:?[0-9]{2})?(?: 20[0-9]{2}\b)?",
    r"|(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?(?:MONTH [0-9]{1,2}\b|[0-9]{1,2} MONTH)(?:,? 20[0-9]{2}\b)?",
    r"|[0-9]+(?:\.[0-9]+)?(?: ?(?:ns|µs|us|ms|secs?|seconds?|mins?|minutes?|hours?)\b|(?:h ?[0-9]+)?(?:m ?[0-9.]+)?s\b|h\b)",
);
const MONTH: &str = "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\\b";

struct Wildcard {
    wildcard: &'static str,
    /// What is taken for it in a row that is being masked.
    found: &'static str,
    /// What it stands for, if that is more.
    matched: Option<&'static str>,
}

/// Earlier kinds win where two could match.
const WILDCARDS: [Wildcard; 8] = [
    Wildcard {
        wildcard: "[id]",
        found: r"\b(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{7,}|[a-f]*[0-9]+[a-f]+[0-9][0-9a-f]*|[a-f]+[0-9]+[a-f][0-9a-f]*)\b",
        matched: Some(r"[0-9a-f]+(?:-[0-9a-f]+)*"),
    },
    Wildcard { wildcard: "[time]", found: r"\b(?:TIME)(?:[T ](?:TIME))*", matched: None },
    Wildcard {
        wildcard: "[address]",
        found: r"(?:\blocalhost|\b[0-9]{1,3}(?:\.[0-9]{1,3}){3}|\[::1?\]|\b[Pp]ort|\bpid|\bPID)[: ] ?[0-9]{2,7}\b",
        matched: None,
    },
    Wildcard {
        wildcard: "[version]",
        found: r"\bv[0-9]+\.[0-9]+(?:\.[0-9]+)?(?:-(?:alpha|beta|rc|dev)[0-9.]*)?\b|\b[0-9]+(?:\.[0-9]+){2,}(?:-(?:alpha|beta|rc|dev)[0-9.]*)?\b",
        matched: Some(r"v?[0-9]+(?:\.[0-9]+)+(?:-[0-9A-Za-z.]+)?"),
    },
    Wildcard {
        wildcard: "[path]",
        found: r"(?:\$\{[A-Z]+_FOLDER\}|~)(?:/[0-9A-Za-z._@+-]+)+/?|\$\{[A-Z]+_FOLDER\}|(?:/[0-9A-Za-z._@+-]+){2,}/?",
        // A folder's name may have a space in it, but nothing shows where such a file's name ends.
        matched: Some(r"(?:[~/]|[A-Z]:/)(?:[^ /]*(?: [^ /:]+)?/)*[^ ]*"),
    },
    Wildcard { wildcard: "[size]", found: r"\b[0-9]+(?:\.[0-9]+)? ?(?:[kKMGT]i?B|bytes)\b", matched: None },
    Wildcard { wildcard: "[number]", found: r"\b[0-9]+(?:[.,][0-9]+)*", matched: Some(r"-?[0-9]+(?:[.,][0-9]+)*") },
    // "3 files" may become "4 files" with no harm done, but not "0 files".
    Wildcard { wildcard: "[count]", found: r"[1-9][0-9]*(?:,[0-9]{3})*", matched: None },
];
const NUMBER: usize = 6;
const COUNT: usize = 7;

fn compile(source: &str) -> Regex {
    let source = source.replace("TIME", TIME).replace("MONTH", MONTH).replace(r"\b", r"(?-u:\b)");
    Regex::new(&source).expect("the patterns of KINDS are valid")
}

fn is_of_kind(kind: usize, text: &str) -> bool {
    static WHOLE: [OnceLock<Regex>; WILDCARDS.len()] = [const { OnceLock::new() }; WILDCARDS.len()];
    let Wildcard { wildcard, found, matched } = &WILDCARDS[kind];
    // A program's usage may itself say `[path]`.
    text == *wildcard
        || WHOLE[kind]
            .get_or_init(|| compile(&format!("^(?:{})$", matched.unwrap_or(found))))
            .is_match(&separators::with_slashes(text))
}

/// With one space between words, no frames, and each rule three characters long.
pub fn plain(text: &str) -> String {
    let text = flatten(&text.replace(|c| ('\u{2500}'..='\u{257f}').contains(&c), " "));
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        let is_long_rule = "=-_~".contains(c) && plain.chars().rev().take(3).filter(|last| *last == c).count() == 3;
        plain.extend((!is_long_rule).then_some(c));
    }
    plain
}

enum Piece {
    Text(String),
    Any,
    Noise(usize),
}

pub struct Pattern(Vec<Piece>);

fn wildcard_at(text: &str) -> Option<(Piece, usize)> {
    let noise = || WILDCARDS.iter().position(|kind| text.starts_with(kind.wildcard));
    match () {
        () if !text.starts_with('[') => None,
        () if text.starts_with(ANY) => Some((Piece::Any, ANY.len())),
        () if text.starts_with(BRACKET) => Some((Piece::Text("[".to_owned()), BRACKET.len())),
        () => noise().map(|kind| (Piece::Noise(kind), WILDCARDS[kind].wildcard.len())),
    }
}

impl Pattern {
    pub fn new(pattern: &str) -> Self {
        let (pattern, mut pieces) = (plain(pattern), Vec::new());
        let mut rest = pattern.as_str();
        while let Some(first) = rest.chars().next() {
            let (piece, length) = wildcard_at(rest).unwrap_or_else(|| {
                let end = rest[first.len_utf8()..].find('[').map_or(rest.len(), |at| at + first.len_utf8());
                (Piece::Text(rest[..end].to_owned()), end)
            });
            pieces.push(piece);
            rest = &rest[length..];
        }
        Self(pieces)
    }

    /// Whether it would match any line at all, or none but a blank one.
    pub(crate) fn says_nothing(&self) -> bool {
        self.0.iter().all(|piece| matches!(piece, Piece::Any) || matches!(piece, Piece::Text(text) if text == " "))
    }

    /// `text` is [`plain`] already.
    pub fn matches(&self, text: &str) -> bool {
        self.ends(text, BTreeSet::from([0])).contains(&text.len())
    }

    /// Whether it matches some whole words of `text`, which is [`plain`] already.
    pub fn is_in(&self, text: &str) -> bool {
        let is_edge = |at: &usize| !super::text::splits_a_word(text, *at);
        let starts = text.char_indices().map(|(at, _)| at).filter(is_edge).collect();
        self.ends(text, starts).iter().any(is_edge)
    }

    /// Every offset at which a match can end. Keeping them all needs no backtracking.
    fn ends(&self, text: &str, starts: BTreeSet<usize>) -> BTreeSet<usize> {
        let edges = |from: usize| text[from..].char_indices().map(move |(at, _)| from + at).chain([text.len()]);
        self.0.iter().fold(starts, |starts, piece| match piece {
            Piece::Text(part) => starts
                .into_iter()
                .filter(|at| separators::strip_prefix(&text[*at..], part).is_some())
                .map(|at| at + part.len())
                .collect(),
            Piece::Any => starts.first().into_iter().flat_map(|first| edges(*first)).collect(),
            Piece::Noise(kind) => starts
                .into_iter()
                .flat_map(|start| {
                    let near = edges(start).skip(1).take_while(move |end| end - start <= MAX_NOISE);
                    near.filter(move |end| is_of_kind(*kind, &text[start..*end]))
                })
                .collect(),
        })
    }
}

/// Whether the whole of `text` matches.
pub fn matches(pattern: &str, text: &str) -> bool {
    Pattern::new(pattern).matches(&plain(text))
}

/// A pattern that matches only this text.
pub fn escape(text: &str) -> String {
    let pieces = text.char_indices().map(|(at, c)| match wildcard_at(&text[at..]) {
        Some(_) => BRACKET,
        None => &text[at..at + c.len_utf8()],
    });
    pieces.collect()
}

/// A pattern for this text with its noise masked.
pub fn mask_noise(text: &str) -> String {
    mask_noise_except(text, &|_| false)
}

/// The same, but what `is_kept` stays as it is.
pub fn mask_noise_except(text: &str, is_kept: &dyn Fn(&str) -> bool) -> String {
    generalise(&escape(&plain(text)), false, is_kept)
}

/// Masks the noise in a pattern, and perhaps its other numbers too, but nothing that `is_kept`.
pub(crate) fn generalise(text: &str, masks_numbers: bool, is_kept: &dyn Fn(&str) -> bool) -> String {
    static NOISE: LazyLock<Regex> = LazyLock::new(|| {
        compile(&WILDCARDS[..=NUMBER].iter().map(|kind| format!("({})", kind.found)).collect::<Vec<_>>().join("|"))
    });
    if !text.contains(|c: char| c.is_ascii_digit() || "/$".contains(c)) {
        return text.to_owned();
    }
    let replace = |found: &regex::Captures<'_>| {
        let (whole, kind) =
            (found.get_match(), (0..=NUMBER).find(|kind| found.get(kind + 1).is_some()).unwrap_or(NUMBER));
        let (before, piece, after) = (&text[..whole.start()], whole.as_str(), &text[whole.end()..]);
        let counts =
            before.ends_with(": ") || after.strip_prefix(' ').is_some_and(|next| next.starts_with(char::is_alphabetic));
        let numbers_an_item = before.is_empty() && after.starts_with([')', '.']);
        match WILDCARDS[kind].wildcard {
            "[number]" if !masks_numbers || piece == "0" || numbers_an_item || is_kept(piece) => piece.to_owned(),
            "[number]" if counts && is_of_kind(COUNT, piece) => WILDCARDS[COUNT].wildcard.to_owned(),
            // A word may be spelt with the letters of an id, and an amount with its figures.
            "[id]" if !piece.contains(char::is_numeric) => piece.to_owned(),
            "[id]" if !masks_numbers && piece.len() < 10 && !piece.contains(char::is_alphabetic) => piece.to_owned(),
            // The path of a URL, or one that is relative.
            "[path]" if before.ends_with(|c: char| c.is_alphanumeric() || "/.]".contains(c)) => piece.to_owned(),
            "[path]" => {
                let kept = piece.match_indices('/').map(|(at, _)| at).find(|at| is_kept(&piece[at + 1..]));
                match kept {
                    Some(0) => piece.to_owned(),
                    _ if is_kept(piece) => piece.to_owned(),
                    Some(at) => format!("[path]{}", &piece[at..]),
                    None if piece.ends_with('.') => "[path].".to_owned(),
                    None => "[path]".to_owned(),
                }
            }
            _ if is_kept(piece) || piece.split(|c: char| " :".contains(c)).any(is_kept) => piece.to_owned(),
            wildcard => wildcard.to_owned(),
        }
    };
    NOISE.replace_all(text, replace).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mask_numbers(row: &str, is_kept: &dyn Fn(&str) -> bool) -> String {
        generalise(&escape(&plain(row)), true, is_kept)
    }

    #[test]
    fn noise_is_masked_by_its_kind_and_matches_no_other() {
        for (row, pattern, harmless, regressed) in [
            ("Done in 1.5s", "Done in [time]", "Done in 900ms", "Done in part"),
            ("Tue Mar  5 10:14:02 2024 up", "[time] up", "Wed Apr 16 09:00:00 2025 up", "never up"),
            ("48 rows imported", "[count] rows imported", "52 rows imported", "0 rows imported"),
            ("0 failed", "0 failed", "0   failed", "1 failed"),
            ("[main 3f9a2c1] Fix", "[main [id]] Fix", "[main 1234567] Fix", "[main none] Fix"),
            ("Wrote /tmp/a1/out.txt", "Wrote [path]/out.txt", "Wrote /my files/b/out.txt", "Wrote /tmp/a1/err.txt"),
            ("See https://a.org/b/c", "See https://a.org/b/c", "│ See https://a.org/b/c │", "See https://a.org/b/d"),
            ("===== v1.2.3 =====", "=== [version] ===", "==== v1.10.0 ====", "=== unknown ==="),
            ("use [..] or [path]", "use [[]..] or [[]path]", "use [..] or [path]", "use x or /a"),
        ] {
            assert_eq!(mask_numbers(row, &|piece| piece == "out.txt"), pattern);
            assert!(matches(pattern, row) && matches(pattern, harmless) && !matches(pattern, regressed), "{row}");
        }
    }

    #[test]
    fn a_masked_row_matches_itself() {
        let pieces =
            "a|é|日|0|12|3.5|s| |  |/|~|.|,|:|-|=|[|]|[..]|[id]|[[]|v|f|May|T|Z|port|MB|│|10:15|2024-01-02|/tmp/x";
        let (pieces, mut random) = (pieces.split('|').collect::<Vec<_>>(), fastrand::Rng::with_seed(12));
        for _ in 0..3000 {
            let row: String = (0..random.usize(1..10)).map(|_| *random.choice(&pieces).unwrap()).collect();
            for pattern in [escape(&row), mask_noise(&row), mask_numbers(&row, &|_| false)] {
                assert!(matches(&pattern, &row), "{pattern:?} does not match {row:?}");
            }
        }
    }
}
