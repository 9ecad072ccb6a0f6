//! The graders, and the comparison of an answer with expected text. Letter case, line breaks and
//! Markdown's emphasis do not count; a grader that could not fail is refused.

use regex::{Regex, RegexBuilder};

use crate::base::text::composed;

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
    let built = RegexBuilder::new(pattern).case_insensitive(true).multi_line(true).build();
    match built {
        Ok(regex) if regex.is_match("") => Err("This regex matches empty text, so it would check nothing.".to_owned()),
        Ok(regex) => Ok(regex),
        Err(cause) => Err(format!("This is not a valid regex: {cause}")),
    }
}

/// Whether a person would say that `answer` has `wanted` in it.
pub(super) fn has(answer: &str, wanted: &str) -> bool {
    // A YAML block ends in a line break that its author did not mean.
    let wanted = plain(wanted.trim_matches('\n'));
    [answer, &answer.replace(['*', '`'], "")].iter().any(|answer| plain(&format!(" {answer} ")).contains(&wanted))
}

/// In lower case, with composed accents, straight quotes, and one space for each run of white space.
fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in composed(text).chars().flat_map(char::to_lowercase) {
        match c {
            '‘' | '’' => plain.push('\''),
            '“' | '”' => plain.push('"'),
            _ if !c.is_whitespace() => plain.push(c),
            _ if !plain.ends_with(' ') => plain.push(' '),
            _ => {}
        }
    }
    plain
}
