//! A claim as a model compiles it. The check must hold now, be able to fail, and cover what the
//! claim names. Where it leaves any of the claim's words out, the model must also vouch for the
//! claim both ways.

use serde::Deserialize;
use serde_json::json;

use super::{Case, describe, message, named, object, verdict};
use crate::base::error::{Error, Result};
use crate::plan::{Bound, Check, Finding, Trait, noise, statement, text, words};

const KINDS: [&str; 14] = [
    "text",
    "absent",
    "regex",
    "question",
    "item",
    "no_item",
    "highlighted",
    "ticked",
    "unticked",
    "disabled",
    "count",
    "exit",
    "before",
    "under",
];

/// Words of a claim that text alone cannot cover, and the kinds of check that can.
const NEEDS: [(&str, &str); 4] = [
    ("highlighted focused", "highlighted"),
    ("ticked checked unticked unchecked", "ticked unticked"),
    ("exit exits exited", "exit"),
    ("above below", "before under"),
];

/// Words that only say that something is on the screen.
const SHOWING: &str =
    "screen output shows shown show displays displayed says said prints printed see visible appears there program";

#[derive(Deserialize)]
struct Reply {
    checks: Vec<Proposed>,
}

#[derive(Deserialize)]
struct Proposed {
    kind: String,
    text: String,
    #[serde(default)]
    other: String,
}

pub(crate) enum Compiled {
    Check(Check),
    /// The claim is true of this very screen, on this evidence.
    Verdict(String),
}

pub(crate) fn compile(case: &Case<'_>) -> Result<Compiled> {
    let fields = [("screen", json!(describe(case.scene, case.prompt))), ("claim", json!(case.sentence))];
    let string = json!({ "type": "string" });
    let check =
        object(&[("kind", json!({ "type": "string", "enum": KINDS })), ("text", string.clone()), ("other", string)]);
    let schema = object(&[("checks", json!({ "type": "array", "items": check }))]);
    let compiled =
        case.ask(include_str!("claim.txt"), message(&fields), schema, |reply: Reply| accept(case, &reply.checks))?;
    match compiled.map_err(|reason| case.refusal("check", &reason))? {
        Some((check, true)) => Ok(Compiled::Check(check)),
        Some((check, false)) => verdict::both_ways(case).map(|_| Compiled::Check(check)),
        None => {
            let screen = describe(case.scene, case.prompt).join("\n");
            let is_absent = |name: &String| {
                !text::has_word(&text::flatten(&screen).to_lowercase(), &text::flatten(name).to_lowercase())
            };
            let is_denial = named::denies(case.sentence);
            match named::names(case.sentence).into_iter().find(is_absent) {
                Some(name) if is_denial => Err(Error::undecided(format!(
                    "A verdict cannot rest on \"{name}\", which is not on the screen. Check that with `see_not`."
                ))),
                Some(name) => Err(Error::failed(format!("The claim names \"{name}\", which is not on the screen."))),
                None => verdict::both_ways(case).map(Compiled::Verdict),
            }
        }
    }
}

/// The check, if there is one, and whether it says all that the claim says.
fn accept(case: &Case<'_>, proposed: &[Proposed]) -> Result<Option<(Check, bool)>, String> {
    if proposed.is_empty() {
        return Ok(None);
    }
    let mut checks = Vec::new();
    for proposal in proposed {
        let check = translate(case, proposal)?;
        if let Finding::Fails(why) | Finding::Unclear(why) = case.scene.evaluate(&check) {
            return Err(format!("a check does not hold: {}", why.trim_end_matches('.')));
        }
        checks.push(check);
    }
    let covered =
        proposed.iter().map(|check| format!("{}\n{}\n", check.text.replace('\\', ""), check.other)).collect::<String>();
    let is_covered =
        |name: &String| text::has_word(&text::flatten(&covered).to_lowercase(), &text::flatten(name).to_lowercase());
    if let Some(name) = named::names(case.sentence).iter().find(|name| !is_covered(name)) {
        return Err(format!("no check covers \"{name}\""));
    }
    let has_kind = |kinds: &str| proposed.iter().any(|check| words::is_in(kinds, &check.kind));
    let is_denial = named::denies(case.sentence);
    let uncovered: Vec<String> = named::own_words(case.sentence).into_iter().filter(|word| !is_covered(word)).collect();
    let is_lacking =
        |(said, kinds): &&(&str, &str)| uncovered.iter().any(|word| words::is_in(said, word)) && !has_kind(kinds);
    if let Some((_, kinds)) = NEEDS.iter().find(is_lacking) {
        return Err(format!("this claim needs a check of the kind {}", kinds.replace(' ', " or ")));
    }
    // Only one run of text, in the claim's own order, can be seen to say the same as the claim.
    let said: Vec<String> =
        words::split(case.sentence).into_iter().filter(|word| !words::is_in(SHOWING, word)).collect();
    let says_it_all = !is_denial
        && matches!(proposed, [only] if only.kind == "text" && statement::states(&only.text, &said.join(" ")));
    Ok(Some((Check::all(checks), says_it_all)))
}

fn translate(case: &Case<'_>, Proposed { kind, text, other }: &Proposed) -> Result<Check, String> {
    if !text.contains(char::is_alphanumeric)
        || (words::is_in("before under", kind) && !other.contains(char::is_alphanumeric))
    {
        return Err(format!("the {kind} check has no words to look for"));
    }
    let item = |is: Trait| Check::Item { label: text.clone(), is };
    let number = || text.trim().parse::<u8>().map_err(|_| format!("\"{text}\" is not a number"));
    Ok(match kind.as_str() {
        "absent" | "no_item" if !named::denies(case.sentence) && !named::says_any(case.sentence, "only") => {
            return Err("the claim denies nothing".to_owned());
        }
        "absent" | "no_item" if !words::names(text, case.sentence) => {
            return Err(format!("\"{text}\" is not from the claim, so its absence shows nothing"));
        }
        "absent" => Check::Text(text.clone()).not(),
        "no_item" => item(Trait::Listed).not(),
        "text" if !text::shows(&case.scene.screen, text) => return Err(format!("\"{text}\" is not on the screen")),
        "text" if text.chars().filter(|c| c.is_alphanumeric()).count() < 2 && !text::has_word(case.sentence, text) => {
            return Err(format!("\"{text}\" would be on almost any screen"));
        }
        "text" => match noise::mask(text, case.sentence) {
            masked if masked != *text => Check::Resembles(masked),
            _ => Check::Text(text.clone()),
        },
        "regex" => Check::Regex(telling_pattern(case, text)?),
        "question" => Check::Asks(text.clone()),
        "item" => item(Trait::Listed),
        "highlighted" => item(Trait::Highlighted),
        "ticked" => item(Trait::Ticked),
        "unticked" => item(Trait::Unticked),
        "disabled" => item(Trait::Disabled),
        "count" => Check::Count { of: Trait::Listed, is: Bound::Exactly, number: number()?.into() },
        "exit" => Check::Exit(number()?.into()),
        "before" => Check::Order { first: text.clone(), second: other.clone() },
        "under" => Check::Under { heading: other.clone(), text: text.clone() },
        _ => return Err(format!("\"{kind}\" is not a kind of check")),
    })
}

/// A pattern must stop matching when the screen's words are changed, or when a name that it spells is.
fn telling_pattern(case: &Case<'_>, pattern: &str) -> Result<String, String> {
    let regex = text::regex(pattern).map_err(|_| format!("/{pattern}/ is not a valid pattern"))?;
    let scramble = |text: &str| -> String {
        text.chars()
            .map(|c| {
                if c.is_ascii_digit() {
                    if c == '7' { '8' } else { '7' }
                } else if c.is_alphabetic() {
                    if c.is_uppercase() { 'Q' } else { 'q' }
                } else {
                    c
                }
            })
            .collect()
    };
    let screen = &*case.scene.screen;
    let names = named::names(case.sentence);
    let without_names = names
        .iter()
        .filter(|name| pattern.replace('\\', "").contains(*name))
        .map(|name| screen.replace(name, &scramble(name)));
    match [String::new(), scramble(screen)].into_iter().chain(without_names).any(|other| regex.is_match(&other)) {
        true => Err(format!("/{pattern}/ would match other screens too")),
        false => Ok(pattern.to_owned()),
    }
}
