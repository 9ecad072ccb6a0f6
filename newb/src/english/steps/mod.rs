//! A step as clauses. Where a clause ends, and what it means, is settled only against the screen
//! that it meets: "Select Salt and pepper" is one item or two.

mod defaults;
mod fit;
mod forms;
mod gist;
mod keys;
mod lists;
mod typing;

use std::sync::LazyLock;

use super::Context;
use super::pattern::{self, Match, Table};
use super::token::{self, MAX_TOKENS, Token};
use crate::plan::{Action, Prompt};

static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("table.txt")));

/// Why no reading fits the screen.
#[derive(Clone, Debug)]
pub(crate) enum Misfit {
    /// The words are not understood, or do not say enough. A model may know better.
    Unclear(String),
    /// They may name items that are out of view.
    NeedsWholeList(String),
    /// They are understood, and name something that is not on the screen. No model may overrule that.
    Wrong(String),
}

impl Misfit {
    pub(crate) fn reason(&self) -> &str {
        let (Self::Unclear(reason) | Self::NeedsWholeList(reason) | Self::Wrong(reason)) = self;
        reason
    }

    fn is_more_telling_than(&self, other: &Self) -> bool {
        let rank = |misfit: &Self| match misfit {
            Self::Unclear(reason) => usize::from(!reason.is_empty()),
            Self::Wrong(_) => 2,
            Self::NeedsWholeList(_) => 3,
        };
        rank(self) > rank(other)
    }
}

/// A sentence that tells the program to do something.
pub(crate) struct Order {
    tokens: Vec<Token>,
}

/// One reading of one clause, and the token at which the next begins.
pub(crate) struct Clause<'a> {
    found: Match<'a>,
    next: usize,
    /// It is the whole sentence, or follows "then".
    stands_alone: bool,
    is_in_turn: bool,
    /// Patterns read it, and all that follows it.
    is_firm: bool,
}

impl Clause<'_> {
    /// Its pattern would match almost any words, so that only the screen can tell whether it is right.
    fn is_loose(&self) -> bool {
        matches!(self.found.meaning, "alone" | "gist") || self.found.captures.has("continues")
    }
}

/// A clause as it is to be carried out.
pub(crate) struct Fitted {
    pub actions: Vec<Action>,
    /// The token at which the next clause begins.
    pub next: usize,
    /// It selects from a checklist, and may or may not mean to confirm it too.
    pub may_confirm: bool,
}

/// For each token, the clauses that can start there and leave a rest that can be read too.
pub(crate) struct Readings<'a>(Vec<Option<Vec<Clause<'a>>>>);

impl Order {
    pub(crate) fn new(sentence: &str, expand: impl Fn(&str) -> String) -> Self {
        Self { tokens: token::split(sentence, expand) }
    }

    /// `None` if the grammar cannot account for every word.
    pub(crate) fn read(&self) -> Option<Readings<'_>> {
        let mut readings = Readings((0..self.tokens.len()).map(|_| None).collect());
        ((1..=MAX_TOKENS).contains(&self.tokens.len()) && self.read_from(0, &mut readings)).then_some(readings)
    }

    fn read_from<'a>(&'a self, start: usize, readings: &mut Readings<'a>) -> bool {
        if readings.0[start].is_none() {
            let mut clauses = Vec::new();
            for found in pattern::openings("lead", &self.tokens[start..])
                .into_iter()
                .flat_map(|opening| TABLE.matches(opening, |_| true))
            {
                // Words with no verb that we know could be anything, so they must be the whole sentence.
                if !fit::is_well_formed(&found)
                    || (found.captures.has("continues") && (start == 0 || !self.tokens[start - 1].is_in("and ,")))
                    || (found.meaning == "alone"
                        && (start > 0 || !(found.rest.is_empty() || pattern::is("polite", found.rest))))
                {
                    continue;
                }
                // "When asked for a name type Ann" needs no joining word, and cannot stand alone.
                let is_guard = found.meaning == "guard";
                // In "choose A and press enter again", that Enter is not the one that confirms A.
                let is_second_enter = found.captures.has("enter") && found.captures.has("submit");
                let again = pattern::after("again", found.rest).into_iter().filter(|_| !is_second_enter);
                let endings = [found.rest].into_iter().chain(pattern::after("polite", found.rest)).chain(again);
                let nexts = endings.flat_map(|rest| {
                    pattern::after("join", rest)
                        .into_iter()
                        .filter(|rest| !rest.is_empty())
                        .chain((rest.is_empty() != is_guard).then_some(rest))
                });
                let mut nexts = nexts.map(|rest| self.tokens.len() - rest.len()).collect::<Vec<_>>().into_iter();
                if let Some(next) = nexts.find(|&next| next == self.tokens.len() || self.read_from(next, readings)) {
                    let stands_alone = start == 0 || self.tokens[start - 1].is_in("then by that afterwards ; . -> →");
                    let is_in_turn = start > 0
                        && self.tokens.last().is_some_and(|last| last.is_in("turn order respectively another other"));
                    let mut clause = Clause { found, next, stands_alone, is_in_turn, is_firm: false };
                    clause.is_firm = !clause.is_loose() && readings.is_firm_from(next);
                    clauses.push(clause);
                }
            }
            // The longest first; the sort keeps the table's order among equals.
            clauses.sort_by_key(|clause| (!clause.is_firm, std::cmp::Reverse(clause.next), clause.is_loose()));
            readings.0[start] = Some(clauses);
        }
        readings.0[start].as_ref().is_some_and(|clauses| !clauses.is_empty())
    }
}

/// What the screen is like as a clause meets it.
pub(crate) struct Setting<'a> {
    pub prompt: &'a Prompt,
    /// The prompt has all of its items, and not only those in view.
    pub is_whole_list: bool,
    /// The field holds text that the test did not type.
    pub is_prefilled: bool,
    pub context: &'a Context<'a>,
}

impl Readings<'_> {
    pub(crate) fn is_end(&self, start: usize) -> bool {
        start == self.0.len()
    }

    /// Whether the clause can only be a wait, which needs no program to be listening.
    pub(crate) fn only_watches(&self, start: usize) -> bool {
        self.0[start].iter().flatten().next().is_some_and(|clause| clause.found.meaning == "expect")
    }

    /// Whether every clause after the first can be read by a pattern of its own. If not, the sentence
    /// may turn out to be unclear when it is half done.
    pub(crate) fn has_firm_ending(&self) -> bool {
        self.0[0].iter().flatten().any(|clause| self.is_firm_from(clause.next))
    }

    fn is_firm_from(&self, start: usize) -> bool {
        self.0.get(start).is_none_or(|clauses| clauses.iter().flatten().any(|clause| clause.is_firm))
    }

    /// The clause at `start` if it does the same on any screen, as a key press does.
    pub(crate) fn fit_blindly(&self, start: usize) -> Option<Fitted> {
        let first = self.0[start].iter().flatten().next()?;
        Some(Fitted { actions: keys::blindly(&first.found)?, next: first.next, may_confirm: false })
    }

    pub(crate) fn fit(&self, start: usize, setting: &Setting<'_>) -> Result<Fitted, Misfit> {
        let mut misfit: Option<Misfit> = None;
        for clause in self.0[start].iter().flatten() {
            let is_gist = clause.found.meaning == "gist";
            let fit = |setting: &Setting<'_>| {
                if is_gist { gist::fit(clause, setting) } else { fit::fit(&clause.found, setting) }
            };
            let is_form = !setting.prompt.fields.is_empty();
            let fit = if is_form { forms::fit(clause, setting, fit) } else { fit(setting) };
            match fit {
                Ok(actions) => {
                    let is_open = matches!(actions.last(), Some(Action::Tick(_) | Action::Untick(_)));
                    let may_confirm =
                        is_open && (is_gist || clause.found.meaning == "choose") && !clause.found.captures.has("held")
                            || is_form
                                && matches!(actions.last(), Some(Action::Type(_)))
                                && (is_gist || clause.found.captures.has("submit"));
                    return Ok(Fitted { actions, next: clause.next, may_confirm });
                }
                Err(Misfit::NeedsWholeList(why)) if why.is_empty() => return Err(Misfit::NeedsWholeList(why)),
                Err(other) if misfit.as_ref().is_none_or(|so_far| other.is_more_telling_than(so_far)) => {
                    misfit = Some(other)
                }
                Err(_) => {}
            }
        }
        Err(misfit.unwrap_or(Misfit::Unclear(String::new())))
    }
}
