//! The graders, and the comparison of an answer with expected text. Line breaks and Markdown's emphasis
//! do not count, nor does letter case outside a flag; a grader that could not fail is refused.

use std::ops::Range;
use std::sync::LazyLock;

use newb_core::base::text::composed;
use regex::{Captures, Regex, RegexBuilder};

/// What a tests file asks of an answer. All of it must hold.
#[derive(Clone, Debug, Default)]
pub(crate) struct Graders {
    pub contains: Vec<String>,
    pub excludes: Vec<String>,
    pub regexes: Vec<String>,
    pub judges: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grader {
    Contains,
    Excludes,
    Regex,
    Judge,
}

impl Graders {
    pub(crate) fn is_empty(&self) -> bool {
        self.each().next().is_none()
    }

    pub(super) fn each(&self) -> impl Iterator<Item = (Grader, &str)> {
        let kinds = [
            (Grader::Contains, &self.contains),
            (Grader::Excludes, &self.excludes),
            (Grader::Regex, &self.regexes),
            (Grader::Judge, &self.judges),
        ];
        kinds.into_iter().flat_map(|(grader, texts)| texts.iter().map(move |text| (grader, text.as_str())))
    }
}

impl Grader {
    pub(super) fn verb(self) -> &'static str {
        match self {
            Self::Contains => "expect_contains",
            Self::Excludes => "expect_excludes",
            Self::Regex => "expect_regex",
            Self::Judge => "judge",
        }
    }
}

/// What is wrong with the pattern, if anything, as a sentence.
pub(crate) fn check_regex(pattern: &str) -> Result<(), String> {
    regex(pattern).map(drop)
}

pub(super) fn regex(pattern: &str) -> Result<Regex, String> {
    let build = |pattern: &str| RegexBuilder::new(pattern).case_insensitive(true).multi_line(true).build();
    // An error must quote the pattern as it was written.
    let built = build(pattern).and_then(|_| build(&with_exact_flags(pattern)));
    match built {
        Ok(regex) if regex.is_match("") => Err("This regex matches empty text, so it would check nothing.".to_owned()),
        Ok(regex) => Ok(regex),
        Err(cause) => Err(format!("This is not a valid regex: {cause}")),
    }
}

/// The parts of a regex: escapes, classes, settings such as `(?i)`, words, and flags, which are captured.
static REGEX_PART: LazyLock<Regex> = LazyLock::new(|| {
    let class = r"\[\^?\]?(?:\\.|\[:\w+:\]|[^\]])*\]";
    let pattern = format!(
        r"((?:\\?-){{1,2}}[A-Za-z][A-Za-z0-9-]*)|\\[pPxuUb]\{{[^}}]*\}}|\\.|{class}|\(\?[a-zA-Z-]+[:)]|\w[\w-]*"
    );
    Regex::new(&pattern).expect("the pattern is valid")
});

/// Makes the letters of each flag in a regex match in their own case, unless it says `(?i)` itself.
fn with_exact_flags(pattern: &str) -> String {
    let exact = |c: char| if c.is_ascii_alphabetic() { format!("(?-i:{c})") } else { c.to_string() };
    let rewritten = REGEX_PART.replace_all(pattern, |part: &Captures<'_>| match part.get(1) {
        Some(flag) if !pattern.contains("(?i") => flag.as_str().chars().map(exact).collect(),
        _ => part[0].to_owned(),
    });
    rewritten.into_owned()
}

/// Whether a person would say that `answer` has `wanted` in it.
pub(super) fn has(answer: &str, wanted: &str) -> bool {
    // A YAML block ends in a line break that its author did not mean.
    let wanted = plain(wanted.trim_matches('\n'));
    let (lower, flags) = (wanted.to_ascii_lowercase(), flags(&wanted));
    [answer, &answer.replace(['*', '`'], "")].iter().any(|answer| {
        let answer = plain(&format!(" {answer} "));
        let has_flag = |start: usize, flag: &Range<usize>| {
            let (before, rest) = answer.split_at(start + flag.start);
            // `-v` is not in `--version`.
            rest.starts_with(&wanted[flag.clone()]) && (flag.len() > 2 || !before.ends_with(is_in_word))
        };
        answer
            .to_ascii_lowercase()
            .match_indices(&lower)
            .any(|(start, _)| flags.iter().all(|flag| has_flag(start, flag)))
    })
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '_')
}

/// Where the words that are flags, such as `-V` and `--dry-run`, stand in `text`.
fn flags(text: &str) -> Vec<Range<usize>> {
    let is_flag = |word: &&str| word.starts_with('-') && word.trim_start_matches('-').starts_with(char::is_alphabetic);
    let words = text.split(|c| !is_in_word(c)).filter(is_flag);
    words.map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word.len())).map(|(at, len)| at..at + len).collect()
}

/// With composed accents, straight quotes, and one space for each run of white space. Letters other
/// than ASCII's, which flags are made of, are in lower case.
fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in composed(text).chars() {
        match c {
            '‘' | '’' => plain.push('\''),
            '“' | '”' => plain.push('"'),
            _ if c.is_whitespace() && plain.ends_with(' ') => {}
            _ if c.is_whitespace() => plain.push(' '),
            _ if c.is_ascii() => plain.push(c),
            _ => plain.extend(c.to_lowercase()),
        }
    }
    plain
}
