//! The parts of a clause that give no order: its author's reasons, and when it is to be done.

use super::Gist;
use crate::english::cue::Piece;
use crate::english::names;
use crate::terminal::Key;

/// With one of these, an aside says something that could be wrong.
const TELLING: &str = "type press hold default nth tick untick times yes no";

fn tells(piece: &Piece<'_>) -> bool {
    let asks = piece.is_word("asks asked asking prompts prompt question wants shows says");
    asks || (piece.is(TELLING) && !piece.is("idle")) || piece.is_quoted() || piece.text().contains(char::is_numeric)
}

pub(super) fn strip(mut pieces: Vec<Piece<'_>>) -> Vec<Piece<'_>> {
    // "Try rice, which we do not stock"
    let opens =
        |at: &usize| pieces[*at].is("comment") || (pieces[*at].is_word("which") && pieces[at - 1].is_word(", ("));
    if let Some(start) = (1..pieces.len()).find(opens) {
        let end = (start..pieces.len()).find(|&at| pieces[at].is_word(", ) and")).unwrap_or(pieces.len());
        if !pieces[start..end].iter().any(|piece| tells(piece) || piece.item.is_some()) {
            pieces.drain(start..end);
        }
    }
    // "This is a bug fix, so choose fix". An item in the reason is kept, and must be the one that is chosen.
    if let Some(so) = pieces.iter().position(|piece| piece.is("so") && !piece.is_word(";")) {
        let order = pieces.split_off(so);
        // Beside an order that names its item, "added" and "last" are only part of the reason.
        let is_named = order.iter().any(|piece| piece.item.is_some());
        let is_plain =
            !pieces.iter().any(|piece| tells(piece) && !(is_named && piece.is("tick untick nth")) || piece.is("not"));
        pieces.retain(|piece| !is_plain || piece.item.is_some());
        pieces.extend(order);
    }
    // In "a relative path such as docs/notes" the example is what counts.
    if let Some(example) = pieces.iter().position(|piece| piece.is("example")) {
        let noun = (0..example).rfind(|&at| !pieces[at].is("joint")).unwrap_or(0);
        if noun > 1 && pieces[noun - 2].is_word("a an") && pieces[noun - 1].is_unknown() && !tells(&pieces[noun - 1]) {
            pieces.remove(noun - 1);
        }
    }
    // In "when it offers to send it, say no" nothing is sent.
    if pieces.first().is_some_and(|first| first.is_word("when once if")) {
        let end = pieces
            .iter()
            .position(|piece| piece.is_word(","))
            .or_else(|| pieces.iter().rposition(|piece| piece.is("fill type press") && !piece.is("idle")));
        let end = end.unwrap_or(pieces.len());
        pieces[..end].iter_mut().filter(|piece| piece.is("fill verb")).for_each(|piece| piece.cues = vec!["idle"]);
    }
    pieces
}

impl Gist<'_> {
    /// With the key or the value spelt out, what it is for is the author's comment: "Enter 3 to apply
    /// them all". One that picks, names or counts something is kept, and held against the screen.
    pub(super) fn drop_purpose(&mut self) {
        let pieces = &self.pieces;
        let is_explicit =
            |at: usize| self.key_at(at).is_some() || pieces[at].is_quoted() || self.is_given(at, &pieces[at]);
        let Some(given) = (0..pieces.len()).find(|&at| is_explicit(at)) else { return };
        let opens_with_verb =
            |at: usize| pieces.get(at + 1).is_some_and(|verb| !verb.is("idle") || verb.is("fill verb"));
        let after = (given + 1..pieces.len())
            .find(|&at| {
                pieces[at].is_word("to")
                    && opens_with_verb(at)
                    && !pieces[at + 1..].iter().take(2).any(|piece| piece.is_word("prompt question field"))
            })
            .map(|to| to + 1..pieces.len());
        let before = (1..given)
            .rfind(|&at| pieces[at].is("means"))
            .filter(|_| self.key_at(given).is_some())
            .map(|means| 0..means);
        let Some(purpose) = after
            .filter(|_| {
                (self.has("fill type press") || self.key_at(given).is_some())
                    && !pieces[..given].iter().any(|piece| piece.is_word("set change from"))
            })
            .or(before)
        else {
            return;
        };
        let words = &pieces[purpose.clone()];
        let is_concrete = |piece: &Piece<'_>| {
            piece.item.is_some()
                || piece.is_quoted()
                || piece.text().contains(char::is_numeric)
                || (names::is_capitalised(&piece.tokens[0]) && piece.is_unknown() && purpose.start > 0)
        };
        let is_answer = self.key_at(given).is_none_or(|key| key == Key::ENTER) || pieces[given].is("yes no");
        let settles = (is_answer
            && words.iter().any(|piece| piece.is("default keep blank yes no not agree refuse leave hold")))
            || (!self.prompt.items.is_empty()
                && words[0].is("fill")
                && !words.iter().any(|piece| piece.is_word("all everything none")));
        let goes_on = words.windows(3).any(|three| three[0].is("joint") && three[2].is_word("the a an it my"))
            || words.iter().any(|piece| {
                piece.is_word("prompt question field when not")
                    || (piece.is_word("as for in at") && self.key_at(given).is_none())
            });
        if !settles && !goes_on && !words.iter().any(is_concrete) {
            self.pieces.drain(purpose);
        }
    }
}
