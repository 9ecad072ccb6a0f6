//! A clause in its author's own order, such as "Point it at Saturn" or "Back out with Esc". The
//! prompt allows few actions, so the cues in the clause settle which. Every other word must be idle
//! or name the question.

mod answer;
mod asides;
mod choice;
mod consent;
mod press;

use std::sync::LazyLock;

use super::fit::{Fit, pass_over};
use super::{Clause, Misfit, Setting};
use crate::english::cue::{self, Piece};
use crate::english::pattern::Table;
use crate::english::token::Token;
use crate::plan::{Kind, Prompt, words};

static CUES: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("cues.txt")));

const VERBS: &str = "fill type verb press search move tick untick toggle keep clear agree refuse same";

struct Gist<'a> {
    pieces: Vec<Piece<'a>>,
    setting: &'a Setting<'a>,
    prompt: &'a Prompt,
    /// "And press Enter" follows it.
    is_submitted: bool,
    /// It is plainly a clause of its own, so that it needs no verb.
    stands_alone: bool,
    /// It is one of several values that are given in turn.
    is_in_turn: bool,
}

pub(super) fn is_well_formed(words: &[Token]) -> bool {
    let is_edge = |token: &Token| token.is_in(", ; . and then but plus");
    !is_edge(&words[0])
        && !is_edge(&words[words.len() - 1])
        && !words.iter().any(|token| token.is_in(". then or unless until except"))
        && !words.windows(2).any(|pair| pair[1].is_in("if") && !pair[0].is_in("asked asks prompted prompts"))
}

pub(super) fn fit(clause: &Clause<'_>, setting: &Setting<'_>) -> Fit {
    let Clause { found, stands_alone, is_in_turn, .. } = clause;
    let (prompt, is_submitted) = (setting.prompt, found.captures.has("submit"));
    let pieces = asides::strip(cue::scan(found.captures.slot("words"), &CUES, prompt));
    let mut gist = Gist {
        pieces,
        setting,
        prompt,
        is_submitted,
        stands_alone: stands_alone | is_in_turn,
        is_in_turn: *is_in_turn,
    };
    // "Do not" can only turn an offer down, or leave things as they are.
    if let [first, second, ..] = found.captures.slot("words")
        && (first.is_in("never not") || second.is_in("not never"))
        && !gist.pieces.iter().any(|piece| piece.is("so"))
    {
        let is_order = gist.pieces.iter().any(|piece| piece.is("hold press yes no"));
        return gist
            .consent()
            .filter(|_| !is_order)
            .or_else(|| gist.default().filter(|_| gist.pieces[0].is("default")))
            .ok_or_else(pass_over);
    }
    gist.drop_purpose();
    if gist.pieces.is_empty() || !gist.is_one_clause() {
        return Err(pass_over());
    }
    if gist.has("nth") && prompt.may_scroll() && !setting.is_whole_list {
        return Err(Misfit::NeedsWholeList(String::new()));
    }
    let by_kind = || match prompt.kind {
        Kind::Pager => None,
        Kind::Checklist if found.captures.has("picks") => None,
        Kind::Checklist => gist.ticks().or_else(|| gist.default()),
        _ => gist.consent().or_else(|| gist.choice()).or_else(|| gist.answer()).or_else(|| gist.default()),
    };
    gist.presses()?.or_else(by_kind).ok_or_else(pass_over)
}

impl<'a> Gist<'a> {
    /// Whether the piece acts as one of these cues. "The type" is no verb, and the question's own "skip" no refusal.
    fn acts_as(&self, at: usize, cues: &str) -> bool {
        let piece = &self.pieces[at];
        if piece.is("idle") && words::is_in(cues, "idle") && piece.item.is_none() {
            return true;
        }
        let is_noun = self.pieces[..at].last().is_some_and(|before| before.is_word("the a an my your its their"));
        let is_topic = piece.is("refuse unwant untick not keep clear leave blank nth") && self.is_asked(piece);
        piece.is(cues)
            && !is_topic
            && !(is_noun && piece.is(VERBS) && !piece.is("default same"))
            && (piece.item.is_none() || at == 0 && self.pieces.len() > 1 || piece.is("yes no"))
    }

    fn places(&self, cues: &str) -> impl Iterator<Item = usize> + Clone {
        (0..self.pieces.len()).filter(move |&at| self.acts_as(at, cues))
    }

    fn has(&self, cues: &str) -> bool {
        self.places(cues).next().is_some()
    }

    fn is_asked(&self, piece: &Piece<'_>) -> bool {
        !piece.is("idle joint") && self.prompt.is_about(&piece.text())
    }

    fn has_verb(&self) -> bool {
        self.has(VERBS) || self.is_asked(&self.pieces[0])
    }

    /// A verb after "and" begins another.
    fn is_one_clause(&self) -> bool {
        let opens_clause = |at: usize| {
            let is_after_verb = self.places(VERBS).any(|verb| verb < at);
            self.pieces[at].is_word(", and")
                && !self.pieces[at - 1].is("yes no")
                && is_after_verb
                && self
                    .places("fill type press search submit agree verb")
                    .any(|verb| verb > at && !self.pieces[verb].is("idle"))
        };
        !(1..self.pieces.len()).any(opens_clause)
    }

    /// How often it is to be done.
    fn times(&self) -> Option<usize> {
        match self.places("times").collect::<Vec<_>>()[..] {
            [] => Some(1),
            [at] => self.pieces[at].count.or(Some(if self.pieces[at].tokens[0].is_in("thrice") { 3 } else { 2 })),
            _ => None,
        }
    }

    /// Whether all pieces but the `used` ones are idle, among the `allowed` cues, or the question's.
    fn accounts(&self, used: &[usize], allowed: &str) -> bool {
        let is_passed = |at: &usize| {
            let is_owner =
                self.pieces[*at].is_word("my your") && self.pieces.get(at + 1).is_some_and(|next| next.is_word("name"));
            // "Enter q to stop"
            let is_aim = used.iter().all(|used| used < at)
                && !used.is_empty()
                && self.pieces[at - 1].is_word("to")
                && self.pieces[*at].is("leave submit agree")
                && self.prompt.item(&self.pieces[*at].text()).is_none()
                && !self.prompt.is_list();
            // "Keep 3 snapshots"
            let is_unit = used.contains(&at.wrapping_sub(1))
                && self.pieces[at - 1].text().parse::<f64>().is_ok()
                && self.prompt.is_about("number")
                && cue::is_background(&self.pieces[*at], self.setting.context);
            is_aim
                || is_unit
                || used.contains(at)
                || !is_owner && (self.acts_as(*at, "idle joint so verb fill means") || self.acts_as(*at, allowed))
                || self.is_question_number(*at)
        };
        let rest: Vec<&Piece<'_>> =
            (0..self.pieces.len()).filter(|at| !is_passed(at)).map(|at| &self.pieces[at]).collect();
        let is_field_named = self.has("fill type keep default") && !self.has("means")
            || (self.prompt.takes_yes_or_no() && !self.has("means"))
            || rest.iter().any(|piece| piece.is_quoted());
        let foreign: Vec<&Piece<'_>> = rest
            .iter()
            .copied()
            .filter(|piece| {
                !piece.is_unknown()
                    || words::names(&piece.text(), &self.prompt.labels())
                    || !cue::is_background(piece, self.setting.context)
                    || self.is_asked(piece)
            })
            .collect();
        // Beside a word of the question, one that the program has used elsewhere only says more of it.
        let is_loose = !is_field_named
            || self.prompt.has_no_topic()
            || self.prompt.is_shell()
            || (self.prompt.has_unnamed_object() && rest.iter().any(|piece| self.is_asked(piece)))
            || rest.last().is_some_and(|last| self.is_asked(last)) && self.prompt.has_one_topic();
        cue::name_the_question(&rest, self.prompt)
            || (is_loose && !self.follows_as(used) && cue::name_the_question(&foreign, self.prompt))
    }

    /// In "5 as the port", only the question's own words will do.
    fn follows_as(&self, used: &[usize]) -> bool {
        let is_named =
            |at: usize| self.pieces[at].is_word("as") && !self.pieces[at..].iter().any(|piece| self.is_asked(piece));
        used.iter().max().is_some_and(|last| (last + 1..self.pieces.len()).any(is_named)) && !self.prompt.has_no_topic()
    }

    /// "The second question", when it is.
    fn is_question_number(&self, at: usize) -> bool {
        let is_of_question =
            self.pieces.get(at + 1).is_none_or(|next| next.is_word("question prompt dialog field step screen"));
        let place = crate::english::names::position(self.pieces[at].tokens);
        let earlier =
            self.setting.context.answered.iter().filter(|earlier| earlier.question != self.prompt.question).count();
        is_of_question
            && (at + 1 < self.pieces.len() || !self.prompt.is_list())
            && place == Some(crate::plan::Position::FromStart(earlier + 1))
    }
}
