//! Whether a command printed what the page shows. Blank lines and spacing do not count, and times,
//! versions, ids and the work folder may differ. Any other word or number must be the same.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::LazyLock;

use newb_core::plan::pattern::{self, Pattern};
use newb_core::whole_text::WholeText;
use regex::Regex;

use crate::runtime::Folder;

/// The first is how [`WholeText`] spells them all.
const ANY_LINES: [&str; 6] = ["...", "…", "[...]", "[…]", "(...)", "<...>"];
const ANY_TEXT: &str = "[..]";
const NOISE: [&str; 3] = ["[id]", "[time]", "[version]"];
const TRACEBACK: &str = "Traceback (most recent call last):";

static PATH: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?:^|[\s'"`(=\[]|file://)(~?/[^\s'"`),:\]]*[^\s'"`),:\].])"#).expect("valid"));
/// One that follows a word, as in "Loading...", is the program's own.
static ELLIPSIS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(^|\W|0x)(?:\.\.\.|…)").expect("valid"));
static VALUE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(\d+(\.\d+){3}|\d{10,}|\d+e\d{1,3}|[0-9a-f]{1,6})$").expect("valid"));
static UNIX_TIME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^1[3-9]\d{8}(\d{3})?$").expect("valid"));
/// An address in memory, and the fraction of a Unix time.
static MORE_IDS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(0x)[0-9a-fA-F]{8,}|(\[id\]\.)[0-9]+").expect("valid"));

pub(super) struct Comparison {
    /// The kinds of noise that may differ.
    noise: Vec<&'static str>,
    patterns: RefCell<HashMap<String, Pattern>>,
}

impl Comparison {
    /// A command that is given a time, a version or an id works one out, so that kind is no noise.
    pub(super) fn for_command(command: &str) -> Self {
        let given = pattern::mask_noise(command);
        Self { noise: NOISE.into_iter().filter(|kind| !given.contains(kind)).collect(), patterns: RefCell::default() }
    }

    pub(super) fn matches(&self, shown: &str, real: &str) -> bool {
        self.with(&essence(shown, true), |shown| shown.matches(&essence(real, false)))
    }

    /// The same, but it may be a part of more.
    pub(super) fn is_in(&self, shown: &str, real: &str) -> bool {
        self.matches(&format!("...\n{shown}\n..."), real)
    }

    pub(super) fn diff(&self, shown: &str, real: &str) -> String {
        self.with(&essence(shown, true), |shown| shown.diff(&essence(real, false)))
    }

    /// What the page should show. Lines and wildcards that still match stay as they are written.
    pub(super) fn rewrite(&self, shown: &str, real: &str) -> String {
        let spelling = shown.lines().find(|line| is_any_lines(line)).unwrap_or(ANY_LINES[0]);
        let respell = |text: &str, to: &str| {
            text.lines().map(|line| if is_any_lines(line) { to } else { line }).collect::<Vec<_>>().join("\n")
        };
        respell(&self.with(&respell(shown, ANY_LINES[0]), |shown| shown.rewrite(real)), spelling)
    }

    fn with<T>(&self, shown: &str, using: impl FnOnce(WholeText<'_>) -> T) -> T {
        using(WholeText::new(shown).or_lines_where(&|shown, real| self.agrees(shown, real)))
    }

    fn agrees(&self, shown: &str, real: &str) -> bool {
        let mut shown = with_real_folders(shown, real);
        if !real.contains("...") && !real.contains('…') {
            shown = ELLIPSIS.replace_all(&shown, format!("${{1}}{ANY_TEXT}")).into_owned();
        }
        let mut patterns = self.patterns.borrow_mut();
        patterns.entry(shown).or_insert_with_key(|shown| self.pattern(shown)).matches(&pattern::plain(real))
    }

    fn pattern(&self, shown: &str) -> Pattern {
        let is_process = |piece: &str| piece.to_lowercase().starts_with("pid");
        let is_kept = |piece: &str| {
            let kind = pattern::mask_noise(piece);
            // The parts of a time or a process's id are asked about too, and say nothing by themselves.
            let is_whole = kind.starts_with('[') && kind.trim_end_matches('.').ends_with(']');
            is_whole && !self.noise.contains(&kind.as_str()) && !is_process(piece)
        };
        let masked = pattern::mask_noise_except(shown, &|piece| is_kept(piece) || is_a_value(piece));
        let masked =
            if self.noise.contains(&"[id]") { MORE_IDS.replace_all(&masked, "${1}${2}[id]") } else { masked.into() };
        Pattern::new(&masked.replace(&pattern::escape(ANY_TEXT), ANY_TEXT))
    }
}

/// What only looks like a version or an id: an IP address, a long number, or a few hexadecimal digits.
fn is_a_value(piece: &str) -> bool {
    // The short numbers that are asked about are the parts of a time.
    let is_part = piece.len() < 7 && piece.bytes().all(|c| c.is_ascii_digit());
    VALUE.is_match(piece) && !is_part && !UNIX_TIME.is_match(piece)
}

pub(super) fn is_any_lines(line: &str) -> bool {
    ANY_LINES.contains(&line.trim())
}

/// Whether the page shows how the output ends, so that no error could hide in a wildcard there.
pub(super) fn shows_the_end(shown: &str) -> bool {
    let last = shown.lines().map(str::trim).rfind(|line| !line.is_empty());
    last.is_some_and(|line| !is_any_lines(line) && !line.replace(ANY_TEXT, "").trim().is_empty())
}

/// Without blank lines, and without the frames of Python's tracebacks, which name the author's files.
fn essence(text: &str, is_shown: bool) -> String {
    let (mut kept, mut in_traceback) = (Vec::new(), false);
    for line in text.lines().map(str::trim_end).filter(|line| !["", "<BLANKLINE>"].contains(line)) {
        if !(in_traceback && (line.starts_with(' ') || is_any_lines(line))) {
            in_traceback = line == TRACEBACK;
            kept.push(if is_shown && is_any_lines(line) { ANY_LINES[0] } else { line });
        }
    }
    kept.join("\n")
}

/// `shown` with each of its paths replaced by the one in the same place of `real`, if that is the
/// same file in the newcomer's folders.
fn with_real_folders(shown: &str, real: &str) -> String {
    let paths = |text| PATH.captures_iter(text).filter_map(|found| found.get(1));
    let (mut replaced, mut copied) = (String::new(), 0);
    for (own, theirs) in paths(shown).zip(paths(real)) {
        let inside = [Folder::Work, Folder::Home].iter().find_map(|folder| theirs.as_str().strip_prefix(folder.path()));
        if inside.is_some_and(|rest| rest.is_empty() || (rest.starts_with('/') && own.as_str().ends_with(rest))) {
            replaced.extend([&shown[copied..own.start()], theirs.as_str()]);
            copied = own.end();
        }
    }
    replaced + &shown[copied..]
}

#[cfg(test)]
mod tests {
    use super::Comparison;

    #[test]
    fn only_noise_and_wildcards_may_differ() {
        for (command, shown, harmless, changed) in [
            ("x", "a  b\n\nc", "a\tb\nc\n\n", "a b\nc\nd"),
            ("x", "Done in 1.2s", "Done in 35ms", "Failed in 35ms"),
            ("x", "3 files, 10 MB", "3 files,  10 MB", "3 files, 11 MB"),
            ("x", "3 files", " 3 files", "4 files"),
            ("x --version", "x 1.2.3", "x 1.10.0", "x unknown"),
            ("bump 1.2.3", "1.2.4", "1.2.4", "1.2.5"),
            ("day 2020-01-01 +1", "2020-01-02", "2020-01-02", "2020-01-03"),
            ("x", "[main 3f9a2c1] Fix", "[main 77ab001] Fix", "[main 77ab001] Fox"),
            ("x", "On 127.0.0.1:8000, pid 411", "On 127.0.0.1:8000, pid 52", "On 127.0.0.1:8001, pid 52"),
            (
                "x",
                "<A at 0x7f3a9c001e50> 1368303838.97",
                "<A at 0x55d0aa> 1798702965.258",
                "<B at 0x55d0aa> 1798702965.258",
            ),
            ("x", "3.141592653589793", "3.141592653589793", "3.141592653589794"),
            ("x", "1099511627776", "1099511627776", "1099511627777"),
            ("x", "1e5", "1e5", "1e6"),
            ("x", "Host 10.0.0.1", "Host 10.0.0.1", "Host 10.0.0.2"),
            ("x", "Wrote /Users/ann/demo/a.txt.", "Wrote /work/demo/a.txt.", "Wrote /work/demo/b.txt."),
            ("x", "In ~/demo", "In /work", "In /etc"),
            ("x", "Read /etc/x/a.conf", "Read /etc/x/a.conf", "Read /etc/y/a.conf"),
            ("x", "a\n…\nz", "a\nb\nc\nz", "a\nb"),
            ("x", "id [..] made", "id q-7 made", "id q-7 lost"),
            ("x", "[1, 2, ...]", "[1, 2, 3, 4]", "[1, 3]"),
            ("x", "Loading...", "Loading...", "Loading failed"),
            ("x", "test a ... ok", "test a ... ok", "test a ... not ok"),
            (
                "x",
                "Traceback (most recent call last):\n...\nKeyError: 1",
                "Traceback (most recent call last):\n  File x\nKeyError: 1",
                "Traceback (most recent call last):\n  File x\nKeyError: 2",
            ),
        ] {
            let comparison = Comparison::for_command(command);
            assert!(comparison.matches(shown, harmless), "{shown} against {harmless}");
            assert!(!comparison.matches(shown, changed), "{shown} against {changed}");
        }
    }
}
