//! A claim as a model compiles it. Its checks must hold now, be able to fail, and cover what the
//! claim names. Unless they are the claim's own words, the model must also vouch for it both ways.

use newb_core::base::error::{Error, Result};
use newb_core::plan::pattern::escape;
use newb_core::plan::{Check, ItemState, LineCheck, ProgramState, Status, TextCheck, text};
use serde::Deserialize;
use serde_json::json;

use super::named::{self, Name};
use super::{ModelInput, Opinion, Reply, object, standing, string, verdict};
use crate::english::{lexicon, words};

const KINDS: [&str; 27] = [
    "text",
    "absent",
    "regex",
    "line",
    "last_line",
    "printed",
    "never_printed",
    "times",
    "before",
    "under",
    "color",
    "background",
    "bold",
    "underline",
    "inverse",
    "question",
    "items",
    "count",
    "item",
    "no_item",
    "highlighted",
    "ticked",
    "unticked",
    "disabled",
    "title",
    "exit",
    "running",
];

/// Lists of the lexicon with words that text alone cannot cover, and the kinds of check that can.
const NEEDS: [(&str, &[&str]); 3] = [
    ("of_highlight", &["highlighted", "inverse", "background"]),
    ("of_ticks", &["ticked", "unticked", "line"]),
    ("of_exit", &["exit", "running"]),
];

#[derive(Deserialize)]
struct ClaimReply {
    #[serde(default)]
    reason: String,
    #[serde(default)]
    holds: Opinion,
    checks: Vec<Proposed>,
    #[serde(default)]
    rests_on_figures: bool,
}

#[derive(Deserialize)]
struct Proposed {
    kind: String,
    text: String,
    #[serde(default)]
    other: String,
}

/// Says whether a check holds now, or else what is so.
pub(crate) type Checker<'a> = &'a dyn Fn(&Check) -> Result<(), String>;

pub(crate) struct Compiled {
    /// With none, the claim is true of this very screen.
    pub checks: Vec<Check>,
    /// The times and numbers in this text are what the claim is about, so they are no noise.
    pub figures: String,
}

pub(crate) fn compile(input: &ModelInput<'_>, checker: Checker<'_>) -> Result<Reply<Compiled>> {
    let check =
        object(&[("kind", json!({ "type": "string", "enum": KINDS })), ("text", string()), ("other", string())]);
    let checks = json!({ "type": "array", "items": check });
    let schema = object(&[
        ("reason", string()),
        ("holds", standing()),
        ("checks", checks),
        ("rests_on_figures", json!({ "type": "boolean" })),
    ]);
    let (answer, checks) = input.ask(
        ("check", include_str!("claim.txt")),
        &[("claim", json!(input.sentence))],
        schema,
        |answer: ClaimReply| {
            let checks =
                if answer.holds == Opinion::Yes { accept(input, &answer.checks, checker)? } else { Vec::new() };
            Ok((answer, checks))
        },
    )?;
    if answer.holds != Opinion::Yes {
        return input.declined(answer.holds, &answer.reason, "the claim false");
    }
    if let Some(name) = required(input).find(|name| checks.is_empty() && !named::has(&input.briefing.text(), name)) {
        return Err(match named::says_any(input.sentence, "denial of_absence") {
            true => Error::undecided(format!(
                "A verdict cannot rest on \"{name}\", which is not on the screen. Check that with `see_not`."
            )),
            false => Error::failed(format!("The claim names \"{name}\", which is not on the screen.")),
        });
    }
    // Only one run of text, in the claim's own words, can be seen to say the same as the claim.
    let own = |text: &str| {
        words(text).into_iter().filter(|word| !lexicon::is("article copula of_showing", word)).collect::<Vec<_>>()
    };
    let says_it_all = input.objection.is_none()
        && matches!(&answer.checks[..], [only] if only.kind == "text" && own(&only.text) == own(input.sentence));
    let evidence = if says_it_all { String::new() } else { verdict::both_ways(input, input.sentence)? };
    // A pattern says itself which figures will do.
    let has_pattern = answer.checks.iter().any(|check| check.kind == "regex");
    let rests_on_figures = (answer.rests_on_figures || named::says_any(input.sentence, "measuring")) && !has_pattern;
    let quoted = answer.checks.iter().map(|check| check.text.as_str()).chain([evidence.as_str()]);
    Ok(Reply::Ready(Compiled { checks, figures: quoted.filter(|_| rests_on_figures).collect::<Vec<_>>().join("\n") }))
}

/// A word that only has a capital is a value if the program or the test has used it, and else may be a kind of thing.
fn required<'a>(input: &'a ModelInput<'_>) -> impl Iterator<Item = String> + 'a {
    let is_a_value = |name: &Name| {
        let is_used = || text::shows(&input.briefing.screen, &name.text) || input.briefing.has_typed(&name.text);
        name.is_literal || !name.text.starts_with(char::is_numeric) && is_used()
    };
    named::names(input.sentence).into_iter().filter(is_a_value).map(|name| name.text)
}

fn accept(input: &ModelInput<'_>, proposed: &[Proposed], checker: Checker<'_>) -> Result<Vec<Check>, String> {
    let mut checks = Vec::new();
    for proposal in proposed {
        let check = translate(input, proposal)?;
        check
            .fault()
            .map_or_else(|| checker(&check), Err)
            .map_err(|why| format!("a check does not hold: {}", why.trim_end_matches('.')))?;
        checks.push(check);
    }
    let covered: String =
        proposed.iter().map(|check| format!("{}\n{}\n", check.text.replace('\\', ""), check.other)).collect();
    let uncovered: Vec<String> =
        named::own_words(input.sentence).into_iter().filter(|word| !named::has(&covered, word)).collect();
    let is_lacking = |(list, kinds): &&(&str, &[&str])| {
        uncovered.iter().any(|word| lexicon::is(list, word))
            && !proposed.iter().any(|check| kinds.contains(&&*check.kind))
    };
    // Only an exit cannot be judged from the screen alone.
    if let Some((_, kinds)) =
        NEEDS.iter().find(is_lacking).filter(|(list, _)| !proposed.is_empty() || *list == "of_exit")
    {
        return Err(format!("this claim needs a check of the kind {}", kinds.join(" or ")));
    }
    match required(input).find(|name| !proposed.is_empty() && !named::has(&covered, name)) {
        Some(name) => Err(format!("no check covers \"{name}\"")),
        None => Ok(checks),
    }
}

fn translate(input: &ModelInput<'_>, Proposed { kind, text, other }: &Proposed) -> Result<Check, String> {
    let needs_other = ["before", "under", "color", "background", "times"].contains(&&**kind);
    if kind != "running" && !text.contains(char::is_alphanumeric) || needs_other && other.trim().is_empty() {
        return Err(format!("the {kind} check has no words to look for"));
    }
    let number = |text: &str| text.trim().parse::<u8>().map_err(|_| format!("\"{text}\" is not a number"));
    let (words, prompt) = (TextCheck::new(text).whole_words(), &input.briefing.prompt);
    let label = prompt.item(text).map_or(text, |item| &item.label);
    let is_absence = ["absent", "no_item", "never_printed"].contains(&&**kind);
    Ok(match kind.as_str() {
        _ if is_absence && !named::says_any(input.sentence, "denial of_absence quantifier") => {
            return Err("the claim denies nothing".to_owned());
        }
        _ if is_absence && !text::might_show(input.sentence, text) && !input.briefing.has_typed(text) => {
            return Err(format!("\"{text}\" is not from the claim, so its absence shows nothing"));
        }
        "text" if text.chars().filter(|c| c.is_alphanumeric()).count() < 2 && !text::has_word(input.sentence, text) => {
            return Err(format!("\"{text}\" would be on almost any screen"));
        }
        "text" => Check::See(words),
        "absent" => Check::absent(text),
        "regex" => Check::SeeRegex(TextCheck::new(telling_pattern(input, text)?)),
        "line" => Check::SeeLine(LineCheck::new(text.lines().map(escape))),
        "last_line" => Check::LastLine(escape(text)),
        "printed" => Check::Printed(words),
        "never_printed" => Check::NeverPrinted(TextCheck::new(text).any_case()),
        "times" => Check::See(words.times(number(other)?.into())),
        "before" => Check::See(TextCheck::new(other).whole_words().after(text)),
        "under" => Check::See(words.after(other)),
        "color" => Check::See(words.color(other)),
        "background" => Check::See(words.background(other)),
        "bold" => Check::See(words.bold(true)),
        "underline" => Check::See(words.underline(true)),
        "inverse" => Check::See(words.inverse(true)),
        "question" => Check::Asked { text: escape(text), whole: false },
        "items" => Check::Items(text.lines().map(escape).collect()),
        "count" => Check::Items(vec!["[..]".to_owned(); number(text)?.into()]),
        "item" => Check::item(label, ItemState::Listed),
        "no_item" => Check::item(text, ItemState::Absent),
        "highlighted" => Check::Highlighted(escape(label)),
        "ticked" => Check::item(label, ItemState::Ticked),
        "unticked" => Check::item(label, ItemState::Unticked),
        "disabled" => Check::item(label, ItemState::Disabled),
        "title" => Check::Title(escape(text)),
        "exit" if text == "nonzero" => Check::Exit(Status::Nonzero),
        "exit" => Check::Exit(Status::Is(number(text)?.into())),
        "running" => Check::Program(ProgramState::Running),
        _ => return Err(format!("\"{kind}\" is not a kind of check")),
    })
}

/// A pattern must stop matching when the screen's words are changed, or when a name that it spells is.
fn telling_pattern(input: &ModelInput<'_>, pattern: &str) -> Result<String, String> {
    let regex = text::regex(pattern).map_err(|_| format!("/{pattern}/ is not a valid pattern"))?;
    let other = |c: char| match c {
        '7' => '8',
        _ if c.is_ascii_digit() => '7',
        _ if c.is_uppercase() => 'Q',
        _ if c.is_alphabetic() => 'q',
        _ => c,
    };
    let (scramble, screen) = (|text: &str| text.chars().map(other).collect::<String>(), &*input.briefing.screen);
    let spelt = named::names(input.sentence).into_iter().filter(|name| pattern.replace('\\', "").contains(&name.text));
    let without_names = spelt.map(|name| screen.replace(&name.text, &scramble(&name.text)));
    match [String::new(), scramble(screen)].into_iter().chain(without_names).any(|other| regex.is_match(&other)) {
        true => Err(format!("/{pattern}/ would match other screens too")),
        false => Ok(pattern.to_owned()),
    }
}
