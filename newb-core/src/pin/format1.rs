//! Turns a plan or a check of cassette format 1 into exact steps, as it is read. None comes out
//! weaker: where format 1 read English on replay, the lines of its stored screen are pinned instead.

use serde::Deserialize;
use serde::de::Error as _;
use serde_json::Value;

use crate::plan::pattern::{self, escape};
use crate::plan::{Action, Check, ItemState, LineCheck, ProgramState, Status, TextCheck, literal_line, text};

/// How format 1 wrote each kind of noise, its wildcard, and what it matched.
const NOISE: [(&str, &str, &str); 8] = [
    ("<id>", "[id]", "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"),
    ("<hash>", "[id]", "(?:[a-f]+[0-9]|[0-9]+[a-f])[0-9a-f]{5,}"),
    ("<date>", "[time]", "[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9:.]+(?:Z|[+-][0-9:]{4,5})?)?"),
    ("<time>", "[time]", r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?"),
    ("<duration>", "[time]", r"[0-9]+(?:\.[0-9]+)?(?: ?(?:ns|µs|us|ms|secs?|seconds?)|s)"),
    ("<address>", "[address]", r"(?:localhost|[0-9]{1,3}(?:\.[0-9]{1,3}){3}|\[::1?\]|[Pp]ort|pid|PID)[: ] ?[0-9]{2,7}"),
    ("<version>", "[version]", r"(?:v[0-9]+\.[0-9]+(?:\.[0-9]+)?|[0-9]+\.[0-9]+\.[0-9]+)(?:-[0-9A-Za-z.]+)?"),
    ("<path>", "[path]", r"[~/][0-9A-Za-z._@+/-]*"),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
enum Stored {
    Rounds(Vec<Round>),
    Compiled {
        screen: Vec<String>,
        check: OldCheck,
    },
    Verdict {
        true_of_screen: Vec<String>,
        #[serde(rename = "evidence")]
        _evidence: String,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Round {
    screen: Vec<String>,
    guard: Option<OldCheck>,
    actions: Vec<Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
enum OldCheck {
    Text(String),
    Resembles(String),
    Regex(String),
    Question(String),
    Asks(String),
    Item { label: String, is: String },
    Count { of: String, is: String, number: u8 },
    Exit(i32),
    Order { first: String, second: String },
    Under { heading: String, text: String },
    Not(Box<OldCheck>),
    All(Vec<OldCheck>),
}

pub(super) fn migrate(value: Value) -> serde_json::Result<Vec<Action>> {
    let mut steps = Vec::new();
    match serde_json::from_value(value)? {
        Stored::Compiled { screen, check } => steps.extend(StoredScreen::new(&screen).checks(check)?),
        Stored::Verdict { true_of_screen, .. } => {
            steps.extend(StoredScreen::new(&true_of_screen).whole().into_iter().map(Action::Require))
        }
        Stored::Rounds(rounds) => {
            for Round { screen, guard, actions } in rounds {
                let screen = StoredScreen::new(&screen);
                if actions.is_empty() {
                    return Ok(Vec::new());
                }
                steps.extend(guard.map(|guard| screen.checks(guard)).transpose()?.into_iter().flatten());
                for action in actions {
                    match action.get("require") {
                        Some(check) => steps.extend(screen.checks(OldCheck::deserialize(check)?)?),
                        None => steps.push(serde_json::from_value(action)?),
                    }
                }
            }
        }
    }
    Ok(steps)
}

/// A stored screen: its lines, and the notes after them on what only its colours showed.
struct StoredScreen<'a> {
    lines: &'a [String],
    notes: Vec<(&'a str, &'a str)>,
}

/// With wildcards for its noise. Format 1 left this machine's folders by name, which replay puts back.
fn pattern_of(text: &str) -> String {
    NOISE.iter().fold(escape(&pattern::plain(text)), |pattern, (old, wildcard, _)| pattern.replace(old, wildcard))
}

impl<'a> StoredScreen<'a> {
    fn new(stored: &'a [String]) -> Self {
        let note = |line: &'a String| {
            let (name, value) = line.strip_prefix('(')?.strip_suffix(')')?.split_once(": ")?;
            ["highlighted", "ticked", "disabled", "the program"].contains(&name).then_some((name, value))
        };
        let notes: Vec<_> = stored.iter().rev().map_while(note).collect();
        Self { lines: &stored[..stored.len() - notes.len()], notes }
    }

    fn note(&self, name: &str) -> Option<&'a str> {
        self.notes.iter().find(|(own, _)| *own == name).map(|(_, value)| *value)
    }

    /// A label may itself have a comma.
    fn labels(&self, note: &str) -> Vec<String> {
        let mut labels: Vec<String> = Vec::new();
        for part in self.note(note).into_iter().flat_map(|labels| labels.split(", ")) {
            match labels
                .last_mut()
                .filter(|last| self.lines.iter().any(|line| line.contains(&format!("{last}, {part}"))))
            {
                Some(last) => *last = format!("{last}, {part}"),
                None => labels.push(part.to_owned()),
            }
        }
        labels.iter().map(|label| pattern_of(label)).collect()
    }

    fn all_lines(&self, pattern: impl Fn(String) -> String) -> Check {
        let lines =
            self.lines.iter().map(|line| literal_line(&pattern(pattern_of(line)))).filter(|line| !line.is_empty());
        Check::SeeLines(LineCheck::new(lines).on_screen())
    }

    /// A verdict held only of this very screen.
    fn whole(&self) -> Vec<Check> {
        let status = self.note("the program").map(|exit| {
            let number = exit.split(|c: char| !c.is_ascii_digit()).find_map(|part| part.parse::<i32>().ok());
            number.map_or(Status::Any, |number| Status::Is(number + if exit.contains("signal") { 128 } else { 0 }))
        });
        let mut checks =
            vec![status.map_or(Check::Program(ProgramState::Running), Check::Exit), self.all_lines(|line| line)];
        if let Some(label) = self.note("highlighted") {
            checks.extend([Check::Highlighted(pattern_of(label)), Check::Ticked(self.labels("ticked"))]);
        }
        checks.extend(self.labels("disabled").into_iter().map(|text| Check::Item { text, is: ItemState::Disabled }));
        checks
    }

    /// Format 1 took a label in any case, and without what follows it.
    fn label(&self, label: &str) -> String {
        let from_label = |line: &'a String| {
            let start = line.char_indices().map(|(at, _)| at).find(|at| {
                let is_first = line[..*at].replace("[x]", "").replace("[X]", "").chars().all(|c| !c.is_alphabetic());
                is_first
                    && line.get(*at..at + label.len()).is_some_and(|own| own.to_lowercase() == label.to_lowercase())
            })?;
            Some(&line[start..])
        };
        pattern_of(self.lines.iter().filter_map(from_label).min_by_key(|rest| rest.len()).unwrap_or(label))
    }

    /// The question that had these words, or words for the same.
    fn question(&self, words: &str) -> String {
        let stems: Vec<String> = words
            .split_whitespace()
            .filter(|word| word.len() > 3)
            .map(|word| word.to_lowercase().chars().take(4).collect())
            .collect();
        let highlighted =
            self.note("highlighted").and_then(|label| self.lines.iter().rposition(|line| line.contains(label)));
        let lines = &self.lines[..highlighted
            .filter(|at| self.lines[..*at].iter().any(|line| line.contains(['?', ':'])))
            .unwrap_or(self.lines.len())];
        let asks = |line: &&String| line.contains(['?', ':']);
        let has_a_word = |line: &&String| stems.iter().any(|stem| line.to_lowercase().contains(stem));
        let line =
            lines.iter().rfind(asks).or(lines.iter().rfind(has_a_word)).or(lines.last()).map_or(words, String::as_str);
        let line =
            line.trim_matches(|c: char| !c.is_alphanumeric() && !"<>".contains(c)).trim_start_matches(['>', ' ']);
        let head = line.split(['?', ':', '(', '[']).next().filter(|head| {
            stems.iter().all(|stem| head.to_lowercase().contains(stem) || !line.to_lowercase().contains(stem))
        });
        pattern_of(head.unwrap_or(line))
    }

    /// Format 1 let the first letter differ in case.
    fn as_shown(&self, wanted: &str) -> String {
        let mut letters = wanted.chars();
        let (first, rest) = (letters.next().unwrap_or(' '), letters.as_str());
        let spellings =
            [wanted.to_owned(), format!("{}{rest}", first.to_uppercase()), format!("{}{rest}", first.to_lowercase())];
        spellings
            .into_iter()
            .find(|spelling| text::shows(&self.lines.join("\n"), spelling))
            .unwrap_or_else(|| wanted.to_owned())
    }

    fn checks(&self, old: OldCheck) -> serde_json::Result<Vec<Action>> {
        let unknown = || serde_json::Error::custom("this check is not one that format 1 can hold");
        let lines_about = |texts: [String; 2]| {
            self.all_lines(|line| {
                pattern::generalise(&line, true, &|piece| texts.iter().any(|text| text.contains(piece)))
            })
        };
        let check = match old {
            OldCheck::All(checks) => {
                return Ok(checks.into_iter().map(|check| self.checks(check)).collect::<Result<Vec<_>, _>>()?.concat());
            }
            OldCheck::Text(wanted) => Check::See(TextCheck::new(self.as_shown(&wanted)).whole_words().on_screen()),
            OldCheck::Regex(pattern) => Check::SeeRegex(TextCheck::new(pattern).on_screen()),
            OldCheck::Resembles(wanted) => {
                let words = text::flatten(&self.as_shown(&wanted))
                    .split(' ')
                    .map(regex::escape)
                    .collect::<Vec<_>>()
                    .join(r"[\s│┃║]+");
                let words =
                    NOISE.iter().fold(words, |words, (old, _, regex)| words.replace(old, &format!("(?:{regex})")));
                // Replay puts a secret back only by its plain name.
                let words = words.replace(r"\$\{", "${").replace(r"\}", "}");
                Check::SeeRegex(
                    TextCheck::new(format!(r"(?:^|[^\w.-]|(?:^|\W)[.-]){words}(?:$|[^\w.-]|[.-](?:$|\W))")).on_screen(),
                )
            }
            OldCheck::Question(question) => Check::Asked { text: pattern_of(&question), whole: true },
            OldCheck::Asks(words) => Check::Asked { text: self.question(&words), whole: false },
            OldCheck::Item { label, is } if is == "highlighted" => {
                Check::Highlighted(self.note("highlighted").map_or_else(|| self.label(&label), pattern_of))
            }
            OldCheck::Item { label, is } => {
                Check::Item { text: self.label(&label), is: ItemState::deserialize(Value::from(is))? }
            }
            OldCheck::Count { of, is, number } if of == "listed" && is == "exactly" => {
                Check::Items(vec!["[..]".to_owned(); number.into()])
            }
            OldCheck::Count { .. } => return Err(unknown()),
            OldCheck::Exit(status) => Check::Exit(Status::Is(status)),
            OldCheck::Order { first, second } => lines_about([first, second]),
            OldCheck::Under { heading, text } => lines_about([heading, text]),
            OldCheck::Not(denied) => match *denied {
                OldCheck::Text(wanted) => Check::SeeNot(TextCheck::new(wanted).any_case().on_screen()),
                OldCheck::Item { label, is } if is == "listed" => Check::item(&label, ItemState::Absent),
                _ => return Err(unknown()),
            },
        };
        Ok(vec![Action::Require(check)])
    }
}
