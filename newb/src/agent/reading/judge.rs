//! Asks a model whether an answer meets a criterion. Only a structured verdict counts, and a
//! recorded one holds for that question and that answer alone.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Desk, OFFLINE, Reading};
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::cassette::Recorded;
use crate::docs::tools::fingerprint;
use crate::model::{Choice, Message, Request, Usage};

const MAX_REPLY_TOKENS: u32 = 2048;

#[derive(Serialize, Deserialize)]
pub(crate) struct Ruling {
    pub reason: String,
    pub passed: bool,
}

#[derive(Serialize, Deserialize)]
struct Recording {
    /// A fingerprint of the question and the answer.
    saw: String,
    #[serde(flatten)]
    ruling: Ruling,
}

/// An error means that there is no verdict.
pub(crate) fn judge(desk: &Desk<'_>, question: &str, reading: &Reading, criterion: &str) -> Result<(Ruling, Usage)> {
    let ungraded = |cause: &str| {
        Error::undecided(format!(
            "The answer is ungraded: {cause}\nSet ANTHROPIC_API_KEY or NEWB_MODEL and run once to record a verdict, or grade with `expect_contains`."
        ))
    };
    if reading.model == OFFLINE {
        return Err(ungraded("`judge` needs a model, and the offline reader cannot judge."));
    }
    let slot = desk.cassette.slot("verdict", criterion);
    let saw = fingerprint(&format!("{question}\0{}", reading.answer));
    let change = match desk.recorded::<Recording>(&slot)? {
        Some(Recorded { value, .. }) if value.saw == saw => return Ok((value.ruling, Usage::default())),
        recorded => recorded.map(|_| "The verdict was given on another answer."),
    };
    let Choice::Online(model) = desk.fill(&slot, change)? else {
        return Err(ungraded("no verdict on it is recorded, and there is no model to ask."));
    };
    let mut case = json!({ "question": question, "answer": reading.answer, "criterion": criterion });
    desk.masker.mask_json(&mut case);
    let reply = model.reply(&Request {
        system: include_str!("judge.txt").to_owned(),
        messages: vec![Message::User(format!("{case:#}"))],
        tools: Vec::new(),
        schema: Some(json!({
            "type": "object",
            "properties": { "reason": { "type": "string" }, "passed": { "type": "boolean" } },
            "required": ["reason", "passed"],
            "additionalProperties": false,
        })),
        max_tokens: MAX_REPLY_TOKENS,
    })?;
    let Ruling { reason, passed } = reply.parse().map_err(|fault| {
        let said = text::indent(&text::shorten(&desk.masker.mask(&reply.text), 400));
        let fault = desk.masker.mask(&fault);
        Error::undecided(format!(
            "The answer is ungraded: {} gave no verdict, as {fault}. It said:\n{said}",
            model.name()
        ))
    })?;
    let recording = Recording { saw, ruling: Ruling { reason: desk.masker.mask(reason.trim()), passed } };
    slot.record(model.name(), &recording)?;
    Ok((recording.ruling, reply.usage))
}
