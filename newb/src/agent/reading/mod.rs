//! Answers a question from docs, a screen or both: by replay, with a model, or offline.
//! A recorded answer is used exactly as long as everything that its reader saw is unchanged.

mod citation;
mod conversation;
mod judge;
mod material;
mod recording;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

pub use citation::Citation;
use citation::Seen;
pub(crate) use judge::judge;
pub(crate) use material::Material;
use material::{ADMITS_A_GAP, SCREEN, pattern};
use newb_core::base::error::{Error, Result};
use newb_core::base::text;
use newb_core::cassette::{Cassette, Masker, OFFLINE, Recorded, Slot};
use recording::RecordedAnswer;
use regex::Regex;

use super::Named;
use crate::docs::Docs;
use crate::model::{Choice, Usage};

/// In characters.
const MAX_CITED: usize = 2000;

const UNCITED_RECORDING: &str = "The recorded answer has no citation that holds.";

/// What the reader needs from the test that asks.
pub(crate) struct Context<'a> {
    pub cassette: &'a Arc<Cassette>,
    pub masker: &'a Masker,
    /// Called only when replay cannot serve.
    pub choose: &'a dyn Fn() -> Result<Choice>,
    pub named: Named,
    /// If set, what any other model recorded is passed over.
    pub only_model: Option<&'a str>,
    pub notice: &'a dyn Fn(String),
}

/// An answer, masked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    /// With its citations inline.
    pub answer: String,
    /// As its cassette has it. More of it may be masked here than was there, which must not make a verdict stale.
    recorded_answer: String,
    /// Without them: a file's name in a citation must not satisfy a grader.
    pub prose: String,
    /// A quoted passage as plain Markdown, with its citation. A model's answer is Markdown already.
    pub markdown: Option<String>,
    pub model: String,
    pub replayed: bool,
    /// The docs do not say.
    pub gap: bool,
    /// It has no citation that holds, and needs one. Such an answer is neither recorded nor graded.
    pub is_unfounded: bool,
    pub citations: Vec<Citation>,
    /// Each citation that did not hold, with the reason.
    pub bad_citations: Vec<String>,
    pub usage: Usage,
}

impl Reading {
    /// The offline reader found no passage, so there is nothing to grade.
    pub(crate) fn is_blank(&self) -> bool {
        self.gap && self.model == OFFLINE
    }

    /// What may satisfy a grader that looks for text. Whatever follows "the docs do not say" with no citation is a guess.
    pub(crate) fn founded_prose(&self) -> &str {
        let admission = ADMITS_A_GAP.find(&self.prose).filter(|_| self.citations.is_empty());
        let end = admission.and_then(|admission| CLAUSE_END.find_at(&self.prose, admission.end()));
        &self.prose[..end.map_or(self.prose.len(), |end| end.end())]
    }
}

impl Context<'_> {
    fn recorded<T: serde::de::DeserializeOwned>(&self, slot: &Slot) -> Result<Option<Recorded<T>>> {
        Ok(slot
            .recorded()?
            .filter(|recorded| self.only_model.is_none_or(|model| model.eq_ignore_ascii_case(&recorded.model))))
    }
}

/// With no docs and no screen, the model answers from memory.
pub(crate) fn answer(context: &Context<'_>, material: Material<'_>, question: &str) -> Result<Reading> {
    let slot = context.cassette.slot("answer", question);
    let mut stale = None;
    if let Some(Recorded { model, value }) = context.recorded::<RecordedAnswer>(&slot)? {
        match value.replay(material, context.masker).map(|seen| reading(context, material, &value.answer, model, &seen))
        {
            Ok(reading) if reading.is_unfounded => stale = Some((UNCITED_RECORDING.to_owned(), value.answer)),
            Ok(reading) => return Ok(Reading { replayed: true, ..reading }),
            Err(change) => stale = Some((context.masker.mask(&change), value.answer)),
        }
    }
    let change = stale.as_ref().map(|(change, _)| change.as_str());
    let hint = "To have the best passage quoted, which needs no recording, give the test `model: offline`.";
    let choice = super::offline::choose(&slot, context.named, change, hint, context.choose)?;
    let Choice::Online(model) = choice else {
        if let Some((change, _)) = stale {
            (context.notice)(format!(
                "{change}\nWith no model to ask, the offline reader answers, and the recording stays stale."
            ));
        }
        return quote(context, material, question);
    };
    let (recording, seen, usage) = conversation::ask(&*model, context.masker, material, question)?;
    let reading = Reading { usage, ..reading(context, material, &recording.answer, model.name().to_owned(), &seen) };
    if reading.is_unfounded {
        return Ok(reading);
    }
    slot.record(model.name(), &recording)?;
    if let Some((change, old)) = stale {
        let difference = if old == recording.answer {
            "The answer is the same.".to_owned()
        } else {
            text::diff(&old, &recording.answer)
        };
        (context.notice)(
            context
                .masker
                .mask(&format!("asked again: {question}\n{}", text::indent(&format!("{change}\n{difference}")))),
        );
    }
    Ok(reading)
}

static CLAUSE_END: LazyLock<Regex> = LazyLock::new(|| pattern(r"[.,;:!][*_]*\s|[\n(—]| - | but "));

fn reading(context: &Context<'_>, material: Material<'_>, answer: &str, model: String, seen: &Seen) -> Reading {
    let (recorded_answer, answer) = (answer.to_owned(), context.masker.mask(answer));
    let mut checked = citation::check(&answer, material, seen);
    for citation in &mut checked.citations {
        // Cut after masking: a part of a secret would not be found.
        citation.text = text::shorten(&context.masker.mask(&citation.text), MAX_CITED);
    }
    Reading {
        gap: ADMITS_A_GAP.is_match(&answer),
        is_unfounded: checked.citations.is_empty() && material.needs_citation(&answer),
        answer,
        recorded_answer,
        prose: checked.prose,
        model,
        citations: checked.citations,
        bad_citations: checked.faults,
        ..Reading::default()
    }
}

fn quote(context: &Context<'_>, material: Material<'_>, question: &str) -> Result<Reading> {
    if material.docs.is_empty() && material.screen.is_none() {
        return Err(Error::undecided("The offline reader cannot answer with no docs to quote. Name a model."));
    }
    let screen = Docs::new(BTreeMap::from_iter(material.screen.map(|screen| (SCREEN.to_owned(), screen.to_owned()))));
    // Of equals the last wins: the screen is what the question was asked at.
    let quotes = [material.docs, &screen].into_iter().filter_map(|docs| docs.quote(question));
    let model = OFFLINE.to_owned();
    let Some(passage) = quotes.max_by(|a, b| a.coverage.total_cmp(&b.coverage)) else {
        let subject = if material.docs.is_empty() { "The screen does" } else { "The docs do" };
        let answer = format!("{subject} not say: no passage matches the question.");
        return Ok(Reading { answer, model, gap: true, ..Reading::default() });
    };
    let prose = context.masker.mask(&passage.text);
    let citation = Citation {
        file: passage.page,
        first_line: passage.first_line,
        last_line: passage.last_line,
        text: prose.clone(),
    };
    Ok(Reading {
        answer: format!("{prose}\n\n[{citation}]"),
        markdown: Some(format!("{}\n\n[{citation}]", context.masker.mask(&passage.markdown))),
        prose,
        model,
        citations: vec![citation],
        ..Reading::default()
    })
}
