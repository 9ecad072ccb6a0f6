//! A step as clauses. All of it is matched against a table of patterns before anything is done.
//! Where a clause ends, and what it means, is then settled against the screen that it meets.

mod defaults;
mod fit;
mod forms;
mod keys;
mod lists;
mod misfit;
mod purpose;
mod typing;

use std::sync::LazyLock;

pub(crate) use misfit::{Misfit, require_question};
use misfit::{Setting, require_same};
use newb_core::plan::Action;

use super::claims::Claim;
use super::pattern::{self, Match, Table};
use super::scene::Scene;
use super::token::{self, Token};

static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("table.txt")));

/// Longer steps are left to a model.
const MAX_TOKENS: usize = 120;

/// A sentence that tells the program to do something.
pub(crate) struct Instruction {
    tokens: Vec<Token>,
}

/// One reading of one clause, and the token at which the next begins.
struct Clause<'a> {
    found: Match<'a>,
    next: usize,
}

impl Clause<'_> {
    /// Its pattern would match almost any words, so that any other reading comes first.
    fn is_loose(&self) -> bool {
        let slots = &self.found.captures;
        self.found.meaning == "alone" || slots.has("continues") || slots.has("purpose")
    }
}

/// A clause as it is to be carried out.
#[derive(Default)]
pub(crate) struct Fitted {
    pub actions: Vec<Action>,
    /// The actions are done again at each of these later questions, which may have no name.
    pub repeats: Vec<Option<String>>,
    /// The clause only waits for this.
    pub claim: Option<Claim>,
    /// The token at which the next clause begins.
    pub next: usize,
    /// It selects from a checklist or fills in a form, and may or may not mean to confirm that too.
    pub leaves_open: bool,
}

/// For each token, the clauses that can start there and leave a rest that can be read too.
pub(crate) struct Readings<'a>(Vec<Option<Vec<Clause<'a>>>>);

impl Instruction {
    pub(crate) fn new(sentence: &str, expand: impl Fn(&str) -> String) -> Self {
        Self { tokens: token::split(sentence, expand) }
    }

    /// An error if the table cannot account for every word. Its reason may be empty.
    pub(crate) fn read(&self) -> Result<Readings<'_>, String> {
        let is_signal = |token: &Token| token.is("signal") || token.is_in("signal");
        if self.tokens.iter().any(is_signal) && !self.tokens.iter().any(|token| token.is_in("sigint interrupt")) {
            return Err("A terminal has no key for that signal. To type its name, put it in quotes.".to_owned());
        }
        let mut readings = Readings((0..self.tokens.len()).map(|_| None).collect());
        let is_read = (1..=MAX_TOKENS).contains(&self.tokens.len()) && self.read_from(0, &mut readings);
        is_read.then_some(readings).ok_or_else(String::new)
    }

    /// Whether a clause with no verb may start here: "and 22 for the port", or with `is_bare`, "Enter Ann, then 22".
    fn goes_on(&self, start: usize, is_bare: bool) -> bool {
        let joins = if is_bare { "then" } else { "and ," };
        start > 0 && self.tokens[start - 1].is_in(joins) && (!is_bare || self.tokens[0].is_in("enter answer"))
    }

    fn read_from<'a>(&'a self, start: usize, readings: &mut Readings<'a>) -> bool {
        if readings.0[start].is_none() {
            let mut clauses = Vec::new();
            let openings = pattern::openings("lead", &self.tokens[start..]);
            for found in openings.into_iter().flat_map(|opening| TABLE.matches(opening, |_| true)) {
                // Words with no verb that we know could be anything, so they must be the whole sentence.
                if !fit::is_well_formed(&found, start == 0)
                    || (found.captures.has("continues") && !self.goes_on(start, found.captures.has("then")))
                    || (found.meaning == "alone"
                        && (start > 0 || !(found.rest.is_empty() || pattern::is("polite", found.rest))))
                {
                    continue;
                }
                // "When asked for a name type Ann" needs no joining word, and cannot stand alone.
                let leads_in = ["guard", "reason"].contains(&found.meaning);
                // In "choose A and press enter again", that Enter is not the one that confirms A.
                let is_second_enter = found.captures.has("enter") && found.captures.has("submit");
                let again = pattern::after("again", found.rest).into_iter().filter(|_| !is_second_enter);
                let remarks = pattern::after("remark", found.rest).into_iter().filter(|rest| rest.is_empty());
                let endings = remarks.chain([found.rest]).chain(pattern::after("polite", found.rest)).chain(again);
                let nexts = endings.flat_map(|rest| {
                    let joined = pattern::after("join", rest).into_iter().filter(|rest| !rest.is_empty());
                    joined.chain((rest.is_empty() != leads_in).then_some(rest))
                });
                let mut nexts = nexts.map(|rest| self.tokens.len() - rest.len()).collect::<Vec<_>>().into_iter();
                if let Some(next) = nexts.find(|&next| next == self.tokens.len() || self.read_from(next, readings)) {
                    clauses.push(Clause { found, next });
                }
            }
            // The longest first; the sort keeps the table's order among equals.
            clauses.sort_by_key(|clause| {
                (clause.found.meaning == "alone", std::cmp::Reverse(clause.next), clause.is_loose())
            });
            readings.0[start] = Some(clauses);
        }
        readings.0[start].as_ref().is_some_and(|clauses| !clauses.is_empty())
    }
}

impl Readings<'_> {
    pub(crate) fn is_end(&self, start: usize) -> bool {
        start == self.0.len()
    }

    /// The clause at `start` if it does the same on any screen, as a key press does.
    pub(crate) fn fit_blindly(&self, start: usize) -> Option<Fitted> {
        let Clause { found, next } = self.0[start].iter().flatten().next()?;
        let claim = (found.meaning == "expect").then(|| Claim::of(found.captures.slot("claim").to_vec()));
        let actions = if claim.is_some() || found.meaning == "reason" { Vec::new() } else { keys::blindly(found)? };
        Some(Fitted { actions, claim, next: *next, ..Fitted::default() })
    }

    /// The actions for a program that does not listen, so that no question can be at odds with them.
    pub(crate) fn interrupts(&self, start: usize) -> Option<Fitted> {
        let fitted = |clause: &Clause<'_>| {
            Some(Fitted { actions: keys::interrupt(&clause.found)?, next: clause.next, ..Fitted::default() })
        };
        self.0[start].iter().flatten().find_map(fitted)
    }

    pub(crate) fn fit(&self, start: usize, scene: &Scene<'_>) -> Result<Fitted, Misfit> {
        let prompt = &scene.prompt;
        let setting = Setting {
            prompt,
            scene,
            is_prefilled: !prompt.value.is_empty() && !scene.is_mid_answer && !scene.reads_lines,
        };
        let (mut misfit, mut chosen) = (Misfit::Unclear(String::new()), None::<(&Clause<'_>, Fitted)>);
        for clause in self.0[start].iter().flatten() {
            match (clause.fit(&setting), &chosen) {
                (_, Some((first, _))) if first.next != clause.next || first.is_loose() != clause.is_loose() => break,
                (Ok(fitted), None) => chosen = Some((clause, fitted)),
                (Ok(other), Some((_, fitted))) => require_same(&fitted.actions, &other.actions, prompt)?,
                (Err(other), _) if other.rank() > misfit.rank() => misfit = other,
                (Err(_), _) => {}
            }
        }
        let fitted = chosen.filter(|_| !matches!(misfit, Misfit::Ambiguous(_))).ok_or(misfit)?.1;
        // A later clause about the same list must fit before the first box is ticked.
        let stays = !fitted.leaves_open
            && fitted.actions.iter().all(|action| matches!(action, Action::Tick(_) | Action::Untick(_)));
        if stays && !fitted.actions.is_empty() && !self.is_end(fitted.next) && self.fit_blindly(fitted.next).is_none() {
            self.fit(fitted.next, scene)?;
        }
        Ok(fitted)
    }
}

impl Clause<'_> {
    fn fit(&self, setting: &Setting<'_>) -> Result<Fitted, Misfit> {
        let (found, is_form) = (&self.found, !setting.prompt.fields.is_empty());
        let actions = if is_form { forms::fit(found, setting)? } else { fit::fit(found, setting)? };
        let leaves_open = match actions.last() {
            Some(Action::Tick(_) | Action::Untick(_)) => found.meaning == "choose",
            Some(Action::Type(_)) => is_form && found.captures.has("submit"),
            _ => false,
        };
        let (repeats, leaves_open) = (fit::repeats(found, setting.prompt)?, leaves_open && !found.captures.has("held"));
        Ok(Fitted { actions, repeats, claim: None, next: self.next, leaves_open })
    }
}
