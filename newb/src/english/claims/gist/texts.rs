//! Claims that frame some text: "The banner has version 2", "Up comes an error saying 'No'".

use super::Gist;
use crate::english::claims::texts::joined;
use crate::english::cue::{self, Piece, tokens_of};
use crate::english::names;
use crate::english::token::written;
use crate::plan::{Check, Source};

const FRAME: &str = "idle say show deed noun error warning refused answer opens";

fn source_of(frame: &[Piece<'_>]) -> Source {
    let has = |cues: &str| frame.iter().any(|piece| piece.is(cues));
    match () {
        () if has("error refused") => Source::Complaint,
        () if has("warning") => Source::Warning,
        () if frame.iter().any(|piece| piece.is_word("final closing")) => Source::Reply,
        () if frame.iter().any(|piece| piece.is_word("screen terminal window")) => Source::Screen,
        () if has("say noun") || frame.iter().any(|piece| piece.is_word("prints printed print outputs")) => {
            Source::Output
        }
        () => Source::Screen,
    }
}

impl Gist<'_> {
    /// Takes "titled Kiosk setup" out of the claim, as a check of its own.
    pub(super) fn take_title(&mut self) -> Option<Check> {
        let at = (1..self.pieces.len() - 1)
            .find(|&at| self.pieces[at].is("titled") && self.pieces[at - 1].is("noun question"))?;
        let rest = &self.pieces[at + 1..];
        let goes_on = |piece: &&Piece<'_>| !piece.is("say show ask joint") && !piece.is_word("is are with opens");
        let length = if rest[0].is_quoted() { 1 } else { rest.iter().take_while(goes_on).count() };
        let is_title = length > 0
            && (rest[0].is_quoted() || names::is_capitalised(&rest[0].tokens[0]))
            && !self.has("not never gone");
        let title = is_title.then(|| written(&tokens_of(&rest[..length])))?;
        self.pieces.drain(at..=at + length);
        Some(Check::Text(title))
    }

    /// In "the stock table" the first word only says which table. In "the port is refused" it is the question's.
    fn is_framing(&self, at: usize) -> bool {
        let (piece, next) = (&self.pieces[at], self.pieces.get(at + 1));
        let is_aspect = next.is_some_and(|next| next.is_word("table summary banner message line screen"))
            && cue::is_background(piece, self.reader.context);
        let is_refused = self.has("refused") && !piece.is_quoted() && self.reader.prompt.is_about(&piece.text());
        let is_change = piece.is("becomes") && self.pieces[..at].iter().any(|before| before.is("noun"));
        let is_secret =
            piece.is_word("password passphrase pin token secret") && next.is_some_and(|next| next.is_unknown());
        // Which line it is on is for a check of its own.
        let is_place = piece.is_word("final closing opening") && next.is_some_and(|next| next.is_word("line"));
        is_change || is_secret || (piece.is(FRAME) && !is_place) || at < self.subject || is_aspect || is_refused
    }

    /// "The text 'Saved' is nowhere on screen", "'Wrong' is shown twice"
    pub(super) fn quotations(&self) -> Option<Check> {
        let is_text = |at: usize| {
            let (piece, is_spelt_out) = (
                &self.pieces[at],
                at > 0 && self.pieces[at - 1].is_word("word text string password passphrase token secret pin"),
            );
            let is_marked = piece.text().contains(['/', '_', '=', '@']) && self.has("not never");
            piece.is_quoted()
                || piece.is_unknown()
                    && (is_marked
                        || is_spelt_out && (self.pieces[at - 1].is("noun") || piece.text().contains(char::is_numeric))
                        || self.reader.context.typed == Some(&piece.text()))
        };
        let quoted = || (0..self.pieces.len()).filter(|&at| is_text(at));
        let texts: Vec<String> = quoted().map(|at| self.pieces[at].text()).collect();
        let is_between = |at: usize| at > 0 && is_text(at - 1) && self.pieces[at].is_word(", and");
        let is_known = |at: usize| {
            is_text(at) || self.is_framing(at) || self.pieces[at].is("not never gone times none") || is_between(at)
        };
        // In "'a' has 'b'" and "'a' is 'b'" the words between them say more than that both are there.
        let are_listed =
            (quoted().next()?..quoted().next_back()?).all(|at| is_text(at) || self.pieces[at].is_word(", and"));
        if !are_listed
            || !(0..self.pieces.len()).all(is_known)
            || texts.iter().any(|text| text.trim().is_empty())
            || self.has("answer") && !self.has("refused")
        {
            return None;
        }
        let source = source_of(&self.pieces);
        let times = self.pieces.iter().find(|piece| piece.is("times")).map(|times| {
            times.count.or_else(|| {
                names::count(
                    &times.tokens.iter().filter(|token| token.is_in("once twice")).cloned().collect::<Vec<_>>(),
                )
            })
        });
        let check = |text: String| match (times, self.count_of("not never gone none")) {
            (Some(times), 0) => times.map(|times| Check::Occurs { text, times }),
            (None, 0) if source == Source::Screen => self.has("show deed").then_some(Check::Text(text)),
            (None, 0) => Some(Check::Printed { text, source }),
            (None, 1) if self.has("refused") => None,
            (None, 1) if self.has("never") => Some(Check::HasShown(text).not()),
            (None, 1) => Some(
                if self.has("gone") || self.pieces.iter().any(|piece| piece.is_word("screen")) {
                    Check::Text(text)
                } else {
                    Check::Output(text)
                }
                .not(),
            ),
            _ => None,
        };
        let checks = texts.into_iter().map(check).collect::<Option<Vec<Check>>>()?;
        Some(joined(self.has("refused").then_some(Check::Refused).into_iter().chain(checks).collect(), &[], false))
    }

    /// What follows the frame is for the screen to say.
    pub(super) fn saying(&self) -> Option<Check> {
        let mut readings = Vec::new();
        let mut has_said = false;
        for at in (0..self.pieces.len() - 1).take_while(|&at| self.is_framing(at)) {
            let (piece, frame, rest) = (&self.pieces[at], &self.pieces[..=at], &self.pieces[at + 1..]);
            let is_listener = piece.is_word("me us you that : to about");
            if has_said && !is_listener {
                break;
            }
            let is_noun = at > 0 && self.pieces[at - 1].is_word("the a an") && piece.is("noun");
            has_said |= piece.is("say becomes") && !is_noun;
            let is_framed = frame
                .iter()
                .any(|piece| piece.is("say noun error warning refused") || piece.is("show") && !piece.is("idle"));
            // After "the message" may come "was sent", of which it is the subject.
            let has_shown = frame.iter().any(|piece| piece.is("show deed refused")) || piece.text().ends_with(':');
            let is_subject = rest[0].is_word("is are was were has have had")
                || rest[0].text().ends_with("ed") && !names::is_capitalised(&rest[0].tokens[0]) && rest.len() == 1;
            let ends_frame = has_said
                || piece.text().ends_with(':')
                || piece.is("show") && !is_noun
                || piece.is("opens") && frame.iter().any(|piece| piece.is("noun error warning refused"))
                || piece.is("noun") && has_shown;
            let is_relation = rest[0].is_word("in on at as before after above below from under over of by into than");
            // "It writes a.txt" is not shown by "Skipped a.txt".
            let is_deed = frame
                .iter()
                .rposition(|piece| piece.is("deed"))
                .is_some_and(|deed| !frame[deed..].iter().any(|piece| piece.is("noun error warning")));
            if is_framed && ends_frame && !is_subject && !is_relation && !is_deed {
                let end =
                    rest.len() - rest.iter().rev().take_while(|piece| piece.is_word("in it on the screen")).count();
                let said = tokens_of(&rest[..if rest[end..].len() > 1 { end } else { rest.len() }]);
                let refusal = frame.iter().any(|piece| piece.is("refused")).then_some(Check::Refused);
                readings.extend(
                    self.reader
                        .presence(&said, source_of(frame))
                        .map(|check| Check::all(refusal.into_iter().chain([check]).collect())),
                );
            }
        }
        (!readings.is_empty()).then(|| Check::any(readings))
    }
}
