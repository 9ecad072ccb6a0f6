//! A claim in its author's own order, such as "Still stuck on the passengers question". Its cues say
//! what sort of claim it is, and every other word must be idle or be held against the screen.

mod items;
mod texts;

use std::sync::LazyLock;

use super::Reader;
use crate::english::cue::{self, Piece};
use crate::english::names;
use crate::english::pattern::Table;
use crate::english::token::Token;
use crate::plan::{Check, words};

static CUES: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("cues.txt")));

/// The most words that may name a question.
const MAX_NAME: usize = 8;

struct Gist<'a> {
    pieces: Vec<Piece<'a>>,
    reader: &'a Reader<'a>,
    /// How many of the first pieces name the program.
    subject: usize,
}

pub(super) fn readings(tokens: &[Token], reader: &Reader<'_>) -> Vec<Check> {
    if tokens.len() > cue::MAX_WORDS {
        return Vec::new();
    }
    let mut gist = Gist { pieces: cue::scan(tokens, &CUES, reader.prompt), reader, subject: 0 };
    let title = gist.take_title();
    gist.subject = gist.after_subject();
    let is_bare = title.is_some()
        && gist.pieces.iter().all(|piece| piece.is("idle show noun question") || piece.is_word("open opens"));
    let readings =
        [gist.exit(), gist.asks(), gist.verdict(), gist.items(), gist.count(), gist.quotations(), gist.saying()];
    match title {
        Some(title) if is_bare => vec![title],
        title => readings
            .into_iter()
            .flatten()
            .map(|check| Check::all(title.iter().cloned().chain([check]).collect()))
            .collect(),
    }
}

impl Gist<'_> {
    fn has(&self, cues: &str) -> bool {
        self.pieces.iter().any(|piece| piece.is(cues))
    }

    fn count_of(&self, cues: &str) -> usize {
        self.pieces.iter().filter(|piece| piece.is(cues)).count()
    }

    /// Where the rest begins, if it opens with a name for the program, as "the kiosk says" does.
    /// A word that labels something on the screen is no such name.
    fn after_subject(&self) -> usize {
        let article = self.pieces.iter().take_while(|piece| piece.is("idle")).count();
        let is_name = |piece: &&Piece<'_>| {
            piece.is_unknown() && !piece.is_quoted() && piece.text().chars().all(char::is_alphabetic)
        };
        let name: Vec<&Piece<'_>> = self.pieces[article..].iter().take_while(is_name).collect();
        let context = self.reader.context;
        let is_free = |piece: &&Piece<'_>| {
            context.is_program(Some(piece.tokens))
                || !(context.has_shown)(&piece.tokens[0].word)
                || context.is_in_banner(&piece.tokens[0].word)
        };
        let is_definite = article > 0 && self.pieces[article - 1].is_word("the our my this");
        let is_titled =
            is_definite && !name.is_empty() && name.iter().all(|piece| context.is_in_banner(&piece.tokens[0].word));
        let is_program =
            name.last().is_some_and(|last| context.is_program(Some(last.tokens)) || is_definite && name.len() == 1);
        // In "the red line" the word says which line.
        let describes = self
            .pieces
            .get(article + name.len())
            .is_some_and(|next| next.is_quoted() || next.is_word("line lines row"));
        if !describes && (is_titled || is_program && name.len() <= 2) && name.iter().all(is_free) {
            article + name.len()
        } else {
            0
        }
    }

    /// "The planner quits with code 1", "Process gone"
    fn exit(&self) -> Option<Check> {
        let numbers: Vec<usize> = self
            .pieces
            .iter()
            .filter(|piece| !piece.is("idle"))
            .filter_map(|piece| names::count(piece.tokens))
            .collect();
        let is_plain = self.has("exit") || !numbers.is_empty() && self.has("status");
        let is_name =
            |piece: &Piece<'_>| piece.is_unknown() && !piece.is_quoted() && names::count(piece.tokens).is_none();
        // Whatever it is called, only the program has an exit status.
        let is_called = is_plain && self.pieces.len() > 2 && self.pieces[0].is_word("the") && is_name(&self.pieces[1]);
        let subject = self.subject.max(if is_called { 2 } else { 0 });
        let is_program = subject > 0 && self.reader.context.is_program(Some(self.pieces[subject - 1].tokens));
        let rest = &self.pieces[if is_plain || is_program { subject } else { 0 }..];
        let is_known = |piece: &Piece<'_>| {
            piece.is("idle exit end sour returns status clean bad running not")
                || piece.is_word(", ( )")
                || names::count(piece.tokens).is_some()
        };
        if !rest.iter().all(is_known) || numbers.len() > 1 {
            return None;
        }
        let status = numbers.first().map(|status| Check::Exit(*status as i32));
        if self.has("not") {
            return (self.count_of("not") == 1
                && self.has("exit end")
                && !self.has("clean bad running status")
                && status.is_none())
            .then(|| Check::Exited.not());
        }
        if self.has("running") {
            return (!self.has("exit end sour") && status.is_none()).then(|| Check::Exited.not());
        }
        let ends = is_plain && self.has("exit end sour returns")
            || self.has("returns") && status.is_some()
            || self.has("end sour") && status.is_none();
        let is_bad = self.has("bad") || self.has("sour") && status.is_none();
        let manner = [self.has("clean").then_some(Check::Exit(0)), is_bad.then_some(Check::ExitedWithError)];
        let parts: Vec<Check> = status.into_iter().chain(manner.into_iter().flatten()).collect();
        if self.has("done") && !is_bad && numbers.iter().all(|status| *status == 0) {
            return Some(super::exit::completion());
        }
        ends.then(|| if parts.is_empty() { Check::Exited } else { Check::all(parts) })
    }

    /// "We are back at the password prompt", "without asking about a restart"
    fn asks(&self) -> Option<Check> {
        let (prompt, pieces) = (self.reader.prompt, &self.pieces[self.subject..]);
        let is_owner = |at: usize| {
            pieces[at].is_word("my your user") && pieces.get(at + 1).is_some_and(|next| next.is_word("name"))
        };
        let is_opening = |at: usize| pieces[at].is("opening") && self.reader.context.answered.is_empty();
        let is_frame = |at: &usize| {
            is_opening(*at)
                || !is_owner(*at)
                    && pieces[*at].is("idle ask question at again show not never")
                    && !pieces[*at].is_word("confirmation")
                    && (pieces[*at].is("idle ask question not never") || !prompt.is_about(&pieces[*at].text()))
        };
        let places: Vec<usize> = (0..pieces.len()).filter(|at| !is_frame(at)).collect();
        let denials = self.count_of("not never");
        let Some((&first, &last)) = places.first().zip(places.last()) else {
            return (self.has("ask question") && self.has("again") && denials == 0).then_some(Check::AsksAgain);
        };
        // "The size list" and "the list of sizes" are a question. What "the list has" is not.
        let before = &pieces[..first];
        let is_named = pieces.get(last + 1).is_some_and(|next| next.is("question"))
            || before
                .iter()
                .rposition(|piece| piece.is("question"))
                .is_some_and(|noun| before.get(noun + 1).is_some_and(|next| next.is_word("of for about to")));
        let is_asked = before.iter().any(|piece| {
            piece.is("ask")
                && !(piece.is("question") && before.iter().any(|piece| piece.is("say show") && !piece.is("idle")))
        }) || pieces[last + 1..].iter().any(|piece| piece.is_word("asked requested prompted"));
        let name: Vec<&Piece<'_>> = places.iter().map(|&at| &pieces[at]).collect();
        if !(is_named || is_asked)
            || name.len() > MAX_NAME
            || denials > 1
            || name.iter().any(|piece| piece.is("joint gone"))
        {
            return None;
        }
        if denials == 1 {
            let is_plain = name.len() <= 3
                && last - first < 4
                && name.iter().all(|piece| piece.is_unknown() || piece.is("noun"))
                && !self.has("again")
                && !name.iter().any(|piece| piece.is_word("anything something more other else"));
            let asks = if self.has("never") { Check::HasAsked } else { Check::Asks };
            return is_plain.then(|| asks(cue::text_of(name)).not());
        }
        let is_spare = |piece: &&Piece<'_>| {
            !prompt.is_about(&piece.text())
                && (words::names(&piece.text(), &prompt.title)
                    || (prompt.has_one_topic() || prompt.has_unnamed_object())
                        && cue::is_background(piece, self.reader.context))
        };
        let telling: Vec<&Piece<'_>> = name.iter().copied().filter(|piece| !is_spare(piece)).collect();
        let is_new = |piece: &&Piece<'_>| piece.is_word("new") && cue::name_the_question(&telling, prompt);
        Some(Check::Asks(cue::text_of(telling.iter().copied().filter(|piece| !is_new(piece)))))
            .filter(|_| !telling.is_empty())
    }

    /// "It complains", "The port is turned down"
    fn verdict(&self) -> Option<Check> {
        // In "the locker is blocked" the subject does nothing, so it is not the program.
        let is_passive = self.pieces.iter().any(|piece| piece.is_word("is are was were be been gets got"));
        let pieces = &self.pieces[if is_passive { 0 } else { self.subject }..];
        let is_known = |piece: &&Piece<'_>| {
            piece.is("idle show noun error refused answer not never")
                || self.reader.context.typed == Some(&piece.text())
        };
        let rest: Vec<&Piece<'_>> = pieces.iter().filter(|piece| !is_known(piece)).collect();
        match (self.count_of("not never"), self.has("refused"), self.has("error")) {
            (0, true, _) => cue::name_the_question(&rest, self.reader.prompt).then_some(Check::Refused),
            (0, false, true) => pieces
                .iter()
                .all(|piece| piece.is("idle show error") || piece.is_word("message"))
                .then_some(Check::Complaint),
            (1, false, true) => pieces
                .iter()
                .all(|piece| piece.is("idle show error not") || piece.is_word("message without"))
                .then(|| Check::Complaint.not()),
            _ => None,
        }
    }
}
