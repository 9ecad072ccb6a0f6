//! Sentences that equal an exact step by their form alone, whatever is on the screen.

use std::fmt;
use std::sync::LazyLock;

use newb_core::plan::pattern::escape;
use newb_core::plan::{Action, Check, ItemState, LineCheck, ProgramState, Status, TextCheck, literal_line, scalar};
use newb_core::scenario::{ContentCheck, FileCheck, Stream};
use newb_core::whole_text;

use super::names;
use super::pattern::Table;
use super::token;

static ROWS: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("phrasebook.txt")));

/// No row is longer.
const MAX_TOKENS: usize = 8;

fn tokens(sentence: &str, expand: impl Fn(&str) -> String) -> Option<Vec<token::Token>> {
    let mut tokens = Some(token::split(sentence, expand)).filter(|tokens| tokens.len() <= MAX_TOKENS)?;
    // No word is passed over here.
    tokens.iter_mut().for_each(|token| token.is_adverb = false);
    Some(tokens)
}

/// The exact steps for a sentence of `step`, or with `is_claim` for one of `expect`.
pub(crate) fn look_up(sentence: &str, is_claim: bool, expand: impl Fn(&str) -> String) -> Option<Vec<Action>> {
    let tokens = tokens(sentence, expand)?;
    let found = ROWS.matches(&tokens, <[_]>::is_empty).into_iter().next()?;
    let (slots, row) = (&found.captures, found.meaning);
    let text = slots.get("text").map(|text| text[0].text.clone()).unwrap_or_default();
    let label = escape(&text);
    let action = match (row, is_claim) {
        ("press", false) => {
            let times =
                slots.get("times").or(slots.get("count")).map_or(Some(1), names::count).filter(|times| *times > 0)?;
            return Some(vec![Action::Press(names::key(slots.slot("key"))?); times]);
        }
        ("type", false) => Action::Type(text),
        ("answer", false) => Action::Answer(text),
        ("paste", false) => Action::Paste(text),
        ("choose", false) => Action::Choose(label),
        ("highlight", false) => Action::Highlight(label),
        ("tick", false) => Action::Tick(label),
        ("untick", false) => Action::Untick(label),
        ("yes" | "no", false) => Action::Confirm(row == "yes"),
        ("signal", false) => {
            // Any other word is text to type, and SIGINT is read as Ctrl+C.
            let name = slots.slot("program")[0].word.strip_prefix("sig").filter(|name| *name != "int")?;
            Action::Signal(name.parse().ok()?)
        }
        ("clear", false) => Action::Clear,
        ("wait", false) | ("see", true) => Action::Require(Check::words(text)),
        (_, false) => return None,
        (_, true) => Action::Require(match row {
            "see_not" => Check::absent(text),
            "printed" => Check::Printed(TextCheck::new(text).whole_words()),
            "never_printed" => Check::NeverPrinted(TextCheck::new(text).any_case()),
            "whole" | "empty" => Check::SeeLines(LineCheck::new(label.lines().map(literal_line))),
            "last_line" => Check::LastLine(label),
            "highlighted" => Check::Highlighted(label),
            "ticked" => Check::item(&text, ItemState::Ticked),
            "unticked" => Check::item(&text, ItemState::Unticked),
            "listed" => Check::item(&text, ItemState::Available),
            "absent" => Check::item(&text, ItemState::Absent),
            "exit" => Check::Exit(Status::Is(names::count(slots.slot("status"))? as i32)),
            "success" => Check::Exit(Status::Is(0)),
            "failure" => Check::Exit(Status::Nonzero),
            "running" => Check::Program(ProgramState::Running),
            _ => return None,
        }),
    };
    Some(vec![action])
}

/// A claim that no screen can settle. Its texts still have their `${NAME}`s.
pub(crate) enum OffScreen {
    File(FileCheck),
    NoFile(String),
    Stream(Stream, ContentCheck),
}

/// The exact check for a sentence of `expect` that is about a file or a stream.
pub(crate) fn look_up_off_screen(sentence: &str) -> Option<OffScreen> {
    let tokens = tokens(sentence, str::to_owned)?;
    let found = ROWS.matches(&tokens, <[_]>::is_empty).into_iter().next()?;
    let slots = &found.captures;
    let path = || match slots.get("path")? {
        [only] if only.is_quoted => Some(only.text.clone()),
        _ => None,
    };
    let text = slots.get("text").map(|text| whole_text::escape(&text[0].text)).unwrap_or_default();
    let content = match (slots.get("whole"), slots.get("not")) {
        (Some(_), _) => ContentCheck { equals: Some(text), ..ContentCheck::default() },
        (_, Some(_)) => ContentCheck { excludes: vec![text], ..ContentCheck::default() },
        _ => ContentCheck { contains: vec![text], ..ContentCheck::default() },
    };
    Some(match found.meaning {
        "file" => OffScreen::File(FileCheck::new(path()?)),
        "no_file" => OffScreen::NoFile(path()?),
        "file_has" => OffScreen::File(FileCheck { content, ..FileCheck::new(path()?) }),
        "stream_has" => OffScreen::Stream(slots.get("stderr").map_or(Stream::Stdout, |_| Stream::Stderr), content),
        _ => return None,
    })
}

/// As it is written in a tests file. A check on a stream is a key of the `run` before it.
impl fmt::Display for OffScreen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quote = |text: &str| scalar(&text.into());
        let keys = |check: &ContentCheck, whole: &str, prefix: &str| -> String {
            let whole = check.equals.iter().map(|text| (whole.to_owned(), text));
            let contains = check.contains.iter().map(|text| (format!("{prefix}contains"), text));
            let excludes = check.excludes.iter().map(|text| (format!("{prefix}excludes"), text));
            whole.chain(contains).chain(excludes).map(|(key, text)| format!("\n  {key}: {}", quote(text))).collect()
        };
        match self {
            Self::File(check) => {
                write!(f, "- file: {}{}", quote(&check.path.to_string_lossy()), keys(&check.content, "equals", ""))
            }
            Self::NoFile(path) => write!(f, "- no_file: {}", quote(path)),
            Self::Stream(stream, check) => {
                f.write_str(&keys(check, stream.name(), &format!("{}_", stream.name()))[1..])
            }
        }
    }
}
