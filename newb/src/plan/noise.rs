//! What differs from run to run without meaning anything: times, paths, versions, ports and ids.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// Earlier kinds win where two could match.
const KINDS: [(&str, &str); 8] = [
    ("id", r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b"),
    (
        "date",
        r"\b[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9]{2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?(?:Z|[+-][0-9:]{4,5})?)?",
    ),
    ("address", r"(?:\blocalhost|\b[0-9]{1,3}(?:\.[0-9]{1,3}){3}|\[::1?\]|\b[Pp]ort|\bpid|\bPID)[: ] ?[0-9]{2,7}\b"),
    ("time", r"\b[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?\b"),
    ("duration", r"\b[0-9]+(?:\.[0-9]+)?(?: ?(?:ns|µs|us|ms|secs?|seconds?)|s)\b"),
    ("version", r"\bv[0-9]+\.[0-9]+(?:\.[0-9]+)?(?:-[0-9A-Za-z.]+)?\b|\b[0-9]+\.[0-9]+\.[0-9]+(?:-[0-9A-Za-z.]+)?\b"),
    ("path", r"(?:\$\{[A-Z]+_FOLDER\}|~|\B)(?:/[0-9A-Za-z._@+-]+){2,}/?|\$\{[A-Z]+_FOLDER\}(?:/[0-9A-Za-z._@+-]+)?"),
    ("hash", r"\b(?:[a-f]+[0-9]|[0-9]+[a-f])[0-9a-f]{5,}\b"),
];

static NOISE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = KINDS
        .map(|(kind, pattern)| format!("(?P<{kind}>{pattern})"))
        .join("|")
        .replace(r"\b", r"(?-u:\b)")
        .replace(r"\B", r"(?-u:\B)");
    Regex::new(&pattern).expect("the patterns above are valid")
});

/// Writes each piece of noise as its kind, such as `<time>`, unless `sentence` speaks of it.
pub(crate) fn mask(text: &str, sentence: &str) -> String {
    let spoken: Vec<&str> = sentence
        .split(|c: char| c.is_whitespace() || "'\"`,".contains(c))
        .map(|word| word.trim_end_matches('.'))
        .collect();
    let replace = |found: &Captures<'_>| {
        let is_spoken =
            |word: &&str| word.contains(|c: char| c.is_ascii_digit() || "/.".contains(c)) && found[0].contains(*word);
        match KINDS.iter().find(|(kind, _)| found.name(kind).is_some()) {
            Some((kind, _)) if !spoken.iter().any(is_spoken) => format!("<{kind}>"),
            _ => found[0].to_owned(),
        }
    };
    NOISE.replace_all(text, replace).into_owned()
}
