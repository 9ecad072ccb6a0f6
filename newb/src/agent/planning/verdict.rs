//! A model's judgement of a claim. Some models agree with whatever they are asked, so it is asked
//! in two separate conversations whether the claim is true and whether it is false.

use newb_core::base::error::{Error, Result};
use newb_core::plan::text;
use serde::Deserialize;
use serde_json::json;

use super::{ModelInput, Opinion, object, string};

#[derive(Deserialize)]
struct VerdictReply {
    evidence: String,
    #[serde(default)]
    reason: String,
    answer: Opinion,
}

/// The evidence, if the model finds the claim true and not false.
pub(super) fn both_ways(input: &ModelInput<'_>, claim: &str) -> Result<String> {
    let shown = input.briefing.text();
    let ask = |way: &str| {
        let question = [("question", json!(format!("Is this claim about the screen {way}? {claim}")))];
        let answer = json!({ "type": "string", "enum": ["yes", "no", "cannot_tell"] });
        let schema = object(&[("evidence", string()), ("reason", string()), ("answer", answer)]);
        let accept = |reply: VerdictReply| {
            let is_quoted = reply.evidence.contains(char::is_alphanumeric) && text::shows(&shown, &reply.evidence);
            let supports = reply.answer == if way == "true" { Opinion::Yes } else { Opinion::No };
            if is_quoted || !supports || !shown.contains(char::is_alphanumeric) {
                Ok(reply)
            } else {
                Err(format!("the evidence \"{}\" is not on the screen", reply.evidence))
            }
        };
        input.ask(("verdict", include_str!("verdict.txt")), &question, schema, accept)
    };
    let (is_true, is_false) = (ask("true")?, ask("false")?);
    let decline = |standing: Opinion, reason: &str| {
        input.declined::<()>(standing, reason, "the claim false").map(|_| String::new())
    };
    match (is_true.answer, is_false.answer) {
        (Opinion::Yes, Opinion::No) => Ok(is_true.evidence),
        (Opinion::No, Opinion::Yes) => decline(Opinion::No, &is_true.reason),
        (Opinion::Yes, Opinion::Yes) | (Opinion::No, Opinion::No) => Err(Error::undecided(format!(
            "There is no verdict: {} gave the same answer when asked if the claim is true and if it is false.\nUse a stronger model, or quote the text that should be on the screen.",
            input.model.name()
        ))),
        (Opinion::Yes | Opinion::No, _) => decline(Opinion::CannotTell, &is_false.reason),
        _ => decline(Opinion::CannotTell, &is_true.reason),
    }
}
