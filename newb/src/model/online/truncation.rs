//! Tells from a reply's usage that the server cut the prompt to fit its context, as Ollama does with
//! no error. An answer to part of a prompt is no answer.

use newb_core::base::error::{Error, Result};

use crate::model::{Message, Request};

/// Half of a small context. A server that reports less is not counting, or counts only what it had
/// not cached.
const LEAST_AFTER_A_CUT: u64 = 1024;

/// `read` is the number of input tokens that the server reported.
pub(super) fn check(request: &Request, read: u64) -> Result<()> {
    if read < LEAST_AFTER_A_CUT {
        return Ok(());
    }
    let sent = least_tokens(&request.system) + request.messages.iter().map(least_tokens_in).sum::<u64>();
    // A server may drop just the oldest turns, which shows as a count that has stopped growing.
    let has_stalled = match &request.messages[..] {
        [.., Message::Assistant(before), results @ Message::ToolResults(_)] => {
            read < before.usage.input * 19 / 20 + least_tokens_in(results) / 2 && read < sent * 2
        }
        _ => false,
    };
    if read >= sent * 19 / 20 && !has_stalled {
        return Ok(());
    }
    Err(Error::undecided(format!(
        "the server read only {read} tokens of a longer prompt, so it cut the prompt to fit its context. \
         Give it a larger one; for Ollama, set OLLAMA_CONTEXT_LENGTH=65536 where it runs."
    )))
}

fn least_tokens_in(message: &Message) -> u64 {
    match message {
        Message::User(text) => least_tokens(text),
        Message::Assistant(reply) => least_tokens(&reply.text),
        Message::ToolResults(results) => results.iter().map(|result| least_tokens(&result.text)).sum(),
    }
}

/// About the fewest tokens that `text` can take. Tokenizers first split it into words, groups of
/// digits and runs of punctuation, and make at least one token of each.
fn least_tokens(text: &str) -> u64 {
    let kind = |c: &char| (c.is_whitespace(), c.is_ascii_digit(), c.is_alphabetic());
    let characters: Vec<char> = text.chars().collect();
    let mut runs = characters.chunk_by(|a, b| kind(a) == kind(b)).peekable();
    let mut count = 0;
    while let Some(run) = runs.next() {
        count += match kind(&run[0]) {
            (true, ..) => 0,
            (_, true, _) => run.len().div_ceil(3),
            // Scripts with no spaces have many words in a run.
            (.., true) if run[0] >= '\u{2e80}' => run.len().div_ceil(3),
            (.., true) => 1,
            // One mark may share a token with the word after it, as in `.json`.
            _ => usize::from(run.len() > 1 || !runs.peek().is_some_and(|next| next[0].is_alphabetic())),
        };
    }
    count as u64
}
