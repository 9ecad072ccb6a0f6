//! One fresh conversation for one question. Small docs go whole into the prompt, and larger ones are
//! read through tools that newb runs itself. Turns, calls and the text shown are all bounded.
//! An answer with no citation that holds is sent back once.

use newb_core::base::error::{Error, Result};
use newb_core::cassette::Masker;

use super::citation::{self, Seen};
use super::material::{MENTIONS_A_GAP, Material};
use super::recording::{RecordedAnswer, Saw, fingerprints, screen_lines};
use crate::docs::tools::{self, Call, Look};
use crate::docs::{Docs, Document};
use crate::model::{Message, Model, Request, ToolCall, ToolResult, Usage};

/// Docs of up to this many bytes, paths included, go whole into the prompt.
const MAX_WHOLE_BYTES: usize = 32 << 10;
const MAX_WHOLE_PAGES: usize = 200;
const MAX_TURNS: usize = 12;
const MAX_CALLS_IN_A_TURN: usize = 8;
const MAX_SHOWN_BYTES: usize = 200 << 10;
const MAX_REPLY_TOKENS: u32 = 4096;

const ANSWER_NOW: &str = "You have read all that you may. Give your answer now, with no more tool calls.";

pub(super) fn ask(
    model: &dyn Model,
    masker: &Masker,
    material: Material<'_>,
    question: &str,
) -> Result<(RecordedAnswer, Seen, Usage)> {
    // A tool may show a line from the middle of a private key.
    material.docs.shown_pages().for_each(|(_, text)| masker.learn_keys_in(text));
    let whole = fits_whole(material.docs);
    let screen = screen_lines(material);
    let shown_screen = screen
        .as_ref()
        .map(|lines| format!("<screen>\n{}</screen>\n\n", numbered((1..).zip(lines.iter().map(String::as_str)))));
    let mut request = Request {
        system: masker.mask(&system_prompt(material, whole)),
        messages: vec![Message::User(
            masker.mask(&format!("{}Question: {question}", shown_screen.unwrap_or_default())),
        )],
        tools: if whole { Vec::new() } else { tools::definitions() },
        schema: None,
        max_tokens: MAX_REPLY_TOKENS,
    };
    let mut notes = Notes { seen: if whole { Seen::Everything } else { Seen::default() }, ..Notes::default() };
    let (mut turn, mut was_sent_back) = (0, false);
    let mut usage = Usage::default();
    while turn < MAX_TURNS + usize::from(was_sent_back) {
        turn += 1;
        let reply = model.reply(&request)?;
        usage += reply.usage;
        if reply.calls.is_empty() {
            let answer = masker.mask(reply.text.trim());
            let checked = citation::check(&answer, material, &notes.seen);
            if !was_sent_back && checked.citations.is_empty() && material.needs_citation(&answer) {
                was_sent_back = true;
                let complaint = format!("{}{}", include_str!("uncited.txt"), checked.faults.join("\n"));
                request.messages.extend([Message::Assistant(reply), Message::User(complaint)]);
                continue;
            }
            let saw = match notes.looks {
                _ if whole => Saw::Whole(fingerprints(material.docs)),
                looks if looks.is_empty() => Saw::Nothing(fingerprints(material.docs)),
                looks => Saw::Calls(looks),
            };
            let is_gap = matches!(saw, Saw::Calls(_)) && MENTIONS_A_GAP.is_match(&answer);
            let gap_in = is_gap.then(|| fingerprints(material.docs));
            return Ok((RecordedAnswer { answer, saw, gap_in, screen }, notes.seen, usage));
        }
        let mut results = Vec::new();
        for (index, call) in reply.calls.iter().enumerate() {
            let outcome = match index {
                _ if whole => Err("There are no tools. All that there is to read is above.".to_owned()),
                _ if notes.shown_bytes > MAX_SHOWN_BYTES => Err(ANSWER_NOW.to_owned()),
                MAX_CALLS_IN_A_TURN.. => Err(format!("Make at most {MAX_CALLS_IN_A_TURN} calls at a time.")),
                _ => notes.look(call, material.docs),
            };
            let is_error = outcome.is_err();
            let (Ok(text) | Err(text)) = outcome;
            let text = if turn + 1 >= MAX_TURNS { format!("{text}\n\n{ANSWER_NOW}") } else { text };
            results.push(ToolResult { id: call.id.clone(), text: masker.mask(&text), is_error });
        }
        request.messages.extend([Message::Assistant(reply), Message::ToolResults(results)]);
    }
    Err(Error::undecided(format!(
        "{} gave no answer in {MAX_TURNS} turns: it kept calling tools.\nAsk a narrower question, or name another model.",
        model.name()
    )))
}

/// What has been read so far.
#[derive(Default)]
struct Notes {
    looks: Vec<Look>,
    seen: Seen,
    shown_bytes: usize,
}

impl Notes {
    /// Runs one call. Either result is for the model.
    fn look(&mut self, call: &ToolCall, docs: &Docs) -> Result<String, String> {
        let call = Call::parse(call)?;
        let sight = call.show(docs);
        let said = call.describe(&sight);
        self.shown_bytes += said.len();
        self.seen.add(&sight);
        if self.looks.iter().all(|look| look.call != call) {
            self.looks.push(Look::new(call, &sight));
        }
        Ok(said)
    }
}

fn fits_whole(docs: &Docs) -> bool {
    docs.pages().count() <= MAX_WHOLE_PAGES
        && docs.shown_pages().map(|(path, text)| path.len() + text.len()).sum::<usize>() <= MAX_WHOLE_BYTES
}

/// The same for every question to these docs, so that a service can cache it.
fn system_prompt(material: Material<'_>, whole: bool) -> String {
    if material.docs.is_empty() && material.screen.is_none() {
        return include_str!("from_memory.txt").to_owned();
    }
    let mut parts = vec![include_str!("reader.txt").to_owned()];
    parts.extend(material.screen.map(|_| include_str!("screen.txt").to_owned()));
    if whole {
        let page =
            |page: &Document| format!("<page path={:?}>\n{}</page>\n", page.path, numbered(page.numbered_lines()));
        parts.extend(material.docs.documents().map(page));
    } else {
        parts.push(include_str!("tools.txt").to_owned());
    }
    parts.join("\n")
}

/// The numbers are for citations. They also keep a line of the text from passing for one of our tags.
fn numbered<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> String {
    lines.map(|(number, line)| format!("{number}| {line}\n")).collect()
}
