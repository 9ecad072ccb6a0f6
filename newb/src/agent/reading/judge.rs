//! Asks a model whether an answer meets a criterion. Some models agree with whatever they are asked,
//! so it is asked in two separate conversations whether the answer passes and whether it fails. Only
//! structured verdicts count, and a recorded one holds for that question and that answer alone.

use newb_core::base::error::{Error, Result};
use newb_core::base::text;
use newb_core::cassette::{Gap, OFFLINE, Recorded};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Context, Reading};
use crate::docs::tools::fingerprint;
use crate::model::{Choice, Message, Model, Request, Usage};

const MAX_REPLY_TOKENS: u32 = 2048;

#[derive(Serialize, Deserialize)]
pub(crate) struct Judgement {
    pub reason: String,
    pub passed: bool,
}

/// The reply to the opposite question.
#[derive(Deserialize)]
struct Opposite {
    failed: bool,
}

#[derive(Serialize, Deserialize)]
struct RecordedVerdict {
    /// A fingerprint of the question and the answer.
    saw: String,
    #[serde(flatten)]
    judgement: Judgement,
}

/// An error means that there is no verdict.
pub(crate) fn judge(
    context: &Context<'_>,
    question: &str,
    reading: &Reading,
    criterion: &str,
) -> Result<(Judgement, Usage)> {
    let ungraded = |cause: &str| {
        Error::undecided(format!(
            "The answer is ungraded: {cause}\nSet ANTHROPIC_API_KEY or NEWB_MODEL and run once to record a verdict, or grade with `expect_contains`."
        ))
    };
    if reading.model == OFFLINE {
        return Err(ungraded("`judge` needs a model, and the offline reader cannot judge."));
    }
    let slot = context.cassette.slot("verdict", criterion);
    let saw = fingerprint(&format!("{question}\0{}", reading.recorded_answer));
    let change = match context.recorded::<RecordedVerdict>(&slot)? {
        Some(Recorded { value, .. }) if value.saw == saw => return Ok((value.judgement, Usage::default())),
        recorded => recorded.map(|_| "The verdict was given on another answer."),
    };
    slot.permit_recording(change.map_or(Gap::Missing, Gap::Stale))?;
    let Choice::Online(model) = (context.choose)()? else {
        return Err(ungraded("no verdict on it is recorded, and there is no model to ask."));
    };
    let mut case = json!({ "question": question, "answer": reading.answer, "criterion": criterion });
    context.masker.mask_json(&mut case);
    let mut usage = Usage::default();
    let passes = ("passed", "Does the answer meet the whole criterion?");
    let Judgement { reason, passed } = ask(context, &*model, &case, passes, &mut usage)?;
    let fails = ("failed", "Does the answer fall short of the criterion in any way?");
    let Opposite { failed } = ask(context, &*model, &case, fails, &mut usage)?;
    if passed == failed {
        return Err(Error::undecided(format!(
            "The answer is ungraded: {} gave the same reply when asked if it passes and if it fails.\nUse a stronger model, or grade with `expect_contains`.",
            model.name()
        )));
    }
    let recording =
        RecordedVerdict { saw, judgement: Judgement { reason: context.masker.mask(reason.trim()), passed } };
    slot.record(model.name(), &recording)?;
    Ok((recording.judgement, usage))
}

/// Asks `question`, whose answer is to be under `key`.
fn ask<T: DeserializeOwned>(
    context: &Context<'_>,
    model: &dyn Model,
    case: &Value,
    (key, question): (&str, &str),
    usage: &mut Usage,
) -> Result<T> {
    let reply = model.reply(&Request {
        system: format!("{} Its key \"{key}\" is true or false: {question}", include_str!("judge.txt").trim_end()),
        messages: vec![Message::User(format!("{case:#}"))],
        tools: Vec::new(),
        schema: Some(json!({
            "type": "object",
            "properties": { "reason": { "type": "string" }, key: { "type": "boolean" } },
            "required": ["reason", key],
            "additionalProperties": false,
        })),
        max_tokens: MAX_REPLY_TOKENS,
    })?;
    *usage += reply.usage;
    reply.parse().map_err(|fault| {
        let said = text::indent(&text::shorten(&context.masker.mask(&reply.text), 400));
        let fault = context.masker.mask(&fault);
        Error::undecided(format!(
            "The answer is ungraded: {} gave no verdict, as {fault}. It said:\n{said}",
            model.name()
        ))
    })
}
