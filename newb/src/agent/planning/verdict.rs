//! A model's judgement of a claim. Some models agree with whatever they are asked, so it is asked
//! in two separate conversations whether the claim is true and whether it is false.

use serde::Deserialize;
use serde_json::json;

use super::{Case, describe, message, object};
use crate::base::error::{Error, Result};
use crate::plan::{noise, text};

#[derive(Deserialize)]
struct Reply {
    evidence: String,
    answer: Answer,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Answer {
    Yes,
    No,
}

/// The evidence, if the model finds the claim true and not false.
pub(super) fn both_ways(case: &Case<'_>) -> Result<String> {
    // The verdict will stand for every screen that differs only in noise, so it must not rest on noise.
    let screen: Vec<String> =
        describe(case.scene, case.prompt).iter().map(|line| noise::mask(line, case.sentence)).collect();
    let ask = |way: &str| {
        let fields = [
            ("screen", json!(screen)),
            ("question", json!(format!("Is this claim about the screen {way}? {}", case.sentence))),
        ];
        let schema = object(&[
            ("evidence", json!({ "type": "string" })),
            ("answer", json!({ "type": "string", "enum": ["yes", "no"] })),
        ]);
        let accept = |reply: Reply| {
            let is_quoted =
                reply.evidence.contains(char::is_alphanumeric) && text::shows(&screen.join("\n"), &reply.evidence);
            let supports = (reply.answer == Answer::Yes) == (way == "true");
            if is_quoted || !supports {
                Ok(reply)
            } else {
                Err(format!("the evidence \"{}\" is not on the screen", reply.evidence))
            }
        };
        case.ask(include_str!("verdict.txt"), message(&fields), schema, accept)?
            .map_err(|reason| case.refusal("verdict", &reason))
    };
    let (is_true, is_false, model) = (ask("true")?, ask("false")?, case.model.name());
    match (is_true.answer, is_false.answer) {
        (Answer::Yes, Answer::No) => Ok(is_true.evidence),
        (Answer::No, Answer::Yes) => Err(Error::failed(format!("{model} finds the claim false."))),
        _ => Err(Error::undecided(format!(
            "There is no verdict: {model} gave the same answer when asked if the claim is true and if it is false.\nUse a stronger model, or quote the text that should be on the screen."
        ))),
    }
}
