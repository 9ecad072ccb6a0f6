//! A model's judgement of a claim. Some models agree with whatever they are asked, so it is asked
//! in two separate conversations whether the claim is true and whether it is false.

use newb_core::base::error::{Error, Result};
use newb_core::plan::text;
use serde::Deserialize;
use serde_json::json;

use super::{Case, Standing, object, string};

#[derive(Deserialize)]
struct Answer {
    evidence: String,
    #[serde(default)]
    reason: String,
    answer: Standing,
}

/// The evidence, if the model finds the claim true and not false.
pub(super) fn both_ways(case: &Case<'_>, claim: &str) -> Result<String> {
    let shown = case.briefing.text();
    let ask = |way: &str| {
        let question = [("question", json!(format!("Is this claim about the screen {way}? {claim}")))];
        let answer = json!({ "type": "string", "enum": ["yes", "no", "cannot_tell"] });
        let schema = object(&[("evidence", string()), ("reason", string()), ("answer", answer)]);
        let accept = |reply: Answer| {
            let is_quoted = reply.evidence.contains(char::is_alphanumeric) && text::shows(&shown, &reply.evidence);
            let supports = reply.answer == if way == "true" { Standing::Yes } else { Standing::No };
            if is_quoted || !supports || !shown.contains(char::is_alphanumeric) {
                Ok(reply)
            } else {
                Err(format!("the evidence \"{}\" is not on the screen", reply.evidence))
            }
        };
        case.ask(("verdict", include_str!("verdict.txt")), &question, schema, accept)
    };
    let (is_true, is_false) = (ask("true")?, ask("false")?);
    let decline = |standing: Standing, reason: &str| {
        case.declined::<()>(standing, reason, "the claim false").map(|_| String::new())
    };
    match (is_true.answer, is_false.answer) {
        (Standing::Yes, Standing::No) => Ok(is_true.evidence),
        (Standing::No, Standing::Yes) => decline(Standing::No, &is_true.reason),
        (Standing::Yes, Standing::Yes) | (Standing::No, Standing::No) => Err(Error::undecided(format!(
            "There is no verdict: {} gave the same answer when asked if the claim is true and if it is false.\nUse a stronger model, or quote the text that should be on the screen.",
            case.model.name()
        ))),
        (Standing::Yes | Standing::No, _) => decline(Standing::CannotTell, &is_false.reason),
        _ => decline(Standing::CannotTell, &is_true.reason),
    }
}
