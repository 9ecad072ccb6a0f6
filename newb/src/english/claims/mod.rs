//! Finds what a claim rests on. A claim is one or more parts, each matched whole against a table of
//! patterns or else looked for as a statement. A part holds if a reading of it does and none is false.

mod exit;
mod finding;
mod items;
mod lines;
mod questions;
mod region;
mod texts;

use std::sync::LazyLock;

pub(crate) use finding::Doubt;
use finding::{Finding, Reader, UNREAD, all, require};
use newb_core::plan::{Evidence, text};

use super::pattern::{self, Match, Table};
use super::scene::Scene;
use super::statement::{self, ScreenText};
use super::token::{self, Token, written, written_with_marks};

static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("table.txt")));

/// The most tokens in one part of a claim.
const MAX_PART: usize = 40;

/// A sentence that says what is so.
pub(crate) struct Claim {
    tokens: Vec<Token>,
}

/// A claim with every match of the table, which needs no screen.
pub(crate) struct Parsed<'a> {
    tokens: &'a [Token],
    /// For each token that may start a part: the part's words without their opening, and its matches.
    starts: Vec<(usize, Vec<Match<'a>>)>,
}

impl Claim {
    pub(crate) fn new(sentence: &str, expand: impl Fn(&str) -> String) -> Self {
        Self::of(token::split(sentence, expand))
    }

    pub(super) fn of(tokens: Vec<Token>) -> Self {
        Self { tokens }
    }

    /// The text that is all there is to it, which may be gone again before the program settles.
    pub(crate) fn bare_text(&self) -> Option<String> {
        let is_description = self.tokens.len() > 1
            && (self.tokens[0].is("article person")
                || self.tokens[0].is_in("there")
                || self.tokens.iter().any(|token| token.is("copula duty light_verb")));
        (!is_description).then(|| written(&self.tokens))
    }

    pub(crate) fn text(&self) -> String {
        written(&self.tokens)
    }

    pub(crate) fn quotations(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().filter(|token| token.is_quoted).map(|token| token.text.as_str())
    }

    /// Whether the claim speaks of this piece of a line, which a pin must then keep.
    pub(crate) fn mentions(&self) -> impl Fn(&str) -> bool + use<> {
        super::mentions(&written(&self.tokens))
    }

    /// An error says why no screen could make it true.
    pub(crate) fn parse(&self) -> Result<Parsed<'_>, String> {
        let tokens = &self.tokens[..];
        region::refuse_the_unseen(tokens)?;
        let is_start = |at: &usize| {
            *at == 0 || tokens[*at].is_in("without") || tokens[at - 1].is("joint") && !tokens[at - 1].is_in("without")
        };
        let matches = |start: usize| {
            let (after, part) = (tokens.len().saturating_sub(start + MAX_PART), &tokens[start..]);
            let may_end = |rest: &[Token]| rest.len() >= after && ends(rest).next().is_some();
            (
                start,
                pattern::openings("opening", part)
                    .into_iter()
                    .flat_map(|opening| TABLE.matches(opening, may_end))
                    .collect(),
            )
        };
        let parsed = Parsed { tokens, starts: (0..tokens.len()).filter(is_start).map(matches).collect() };
        let is_a_statement = parsed.starts.len() > 1 || statement::is_readable(&written_with_marks(tokens));
        if parsed.has_a_pattern() || is_a_statement || self.bare_text().is_some() {
            Ok(parsed)
        } else {
            Err(String::new())
        }
    }
}

/// How many tokens are left where a part may end, if `rest` follows its pattern.
fn ends(rest: &[Token]) -> impl Iterator<Item = usize> {
    let rests = pattern::openings("afterword", rest).into_iter().chain(pattern::after("afterword", rest));
    let last = pattern::openings("afterword", rest).into_iter().any(|rest| pattern::is("afterword", rest));
    rests.filter(|rest| rest.first().is_none_or(|next| next.is("joint"))).map(<[Token]>::len).chain(last.then_some(0))
}

impl Parsed<'_> {
    /// Whether the table has a reading of how it starts, and not only the screen's own words could make it true.
    pub(crate) fn has_a_pattern(&self) -> bool {
        self.starts.first().is_some_and(|(_, matches)| !matches.is_empty())
    }

    /// Whether it is about how the program ended, of which no model knows more.
    pub(crate) fn is_of_the_exit(&self) -> bool {
        let is_whole =
            |found: &Match<'_>| found.meaning == "exit" && found.rest.is_empty() && !found.captures.has("name");
        self.starts.first().is_some_and(|(_, matches)| matches.iter().any(is_whole))
    }

    pub(crate) fn find(&self, scene: &Scene<'_>) -> Finding {
        let reader = Reader { scene, page: ScreenText::new(scene, scene.lines()) };
        // From the last part to the first, so that what follows each is known already.
        let mut tails: Vec<(usize, Finding)> = Vec::new();
        for (start, matches) in self.starts.iter().rev() {
            let near = tails.iter().rev().take_while(|(next, _)| next - start <= MAX_PART);
            let is_next =
                |(next, _): &&(usize, Finding)| !self.tokens[*next].is("joint") || self.tokens[*next].is_in("without");
            let mut choices: Vec<(usize, Option<&Finding>)> =
                near.filter(is_next).map(|(next, tail)| (*next, Some(tail))).collect();
            choices.extend((self.tokens.len() - start <= MAX_PART).then_some((self.tokens.len(), None)));
            let mut doubt = UNREAD;
            // The longest part that can be read is the one that is meant.
            let finding = choices.into_iter().rev().find_map(|(next, tail)| {
                let end = next
                    - self.tokens[*start..next]
                        .iter()
                        .rev()
                        .take_while(|token| token.is("joint") && tail.is_some())
                        .count();
                if matches!(tail, Some(Err(Doubt::Unclear(why))) if why.is_empty()) || end == *start {
                    return None;
                }
                let is_whole = *start == 0 && tail.is_none();
                let ending_there =
                    matches.iter().filter(|found| ends(found.rest).any(|left| left == self.tokens.len() - end));
                match all([reader.part(&self.tokens[*start..end], ending_there, is_whole)]
                    .into_iter()
                    .chain(tail.cloned()))
                {
                    Err(Doubt::Unclear(why)) => {
                        doubt = if why.is_empty() { doubt.clone() } else { Doubt::Unclear(why) };
                        None
                    }
                    finding => Some(finding),
                }
            });
            tails.push((*start, finding.unwrap_or(Err(doubt))));
        }
        let mut evidence = tails.pop().map_or(Err(UNREAD), |(_, finding)| finding)?;
        evidence.words = super::shared_words(&written(self.tokens), evidence.texts(&scene.view));
        Ok(evidence)
    }
}

impl Reader<'_> {
    fn part<'m>(&self, tokens: &[Token], matches: impl Iterator<Item = &'m Match<'m>>, is_whole: bool) -> Finding {
        let (mut held, mut refuted, mut unclear, mut is_of_the_exit) = (None::<Evidence>, None, String::new(), false);
        for found in matches {
            match self.read(found, tokens) {
                Ok(evidence) => held = Some(held.unwrap_or_default().and(evidence)),
                Err(Doubt::Unclear(why)) if unclear.is_empty() => unclear = why,
                Err(Doubt::Unclear(_)) => {}
                Err(Doubt::NeedsWholeList) => return Err(Doubt::NeedsWholeList),
                Err(doubt) => {
                    is_of_the_exit |= found.meaning == "exit";
                    refuted =
                        refuted.filter(|first: &Doubt| !first.is_supposed() || doubt.is_supposed()).or(Some(doubt));
                }
            }
        }
        // How a program ended is not for it to say.
        let quoted = || self.word_for_word(&written(tokens)).filter(|_| !is_of_the_exit);
        match (held, refuted) {
            (Some(evidence), refuted) if refuted.as_ref().is_none_or(Doubt::is_supposed) => Ok(evidence),
            (Some(evidence), Some(Doubt::False { why, .. })) => Err(Doubt::Ambiguous(format!(
                "\"{}\" can be read in two ways.\nRead one way, it holds: {}\nRead the other, it does not: {why}",
                written(tokens),
                evidence.summary(&self.scene.view)
            ))),
            (_, Some(doubt)) => quoted().ok_or(doubt),
            (_, None) => quoted().or_else(|| self.statement(tokens, is_whole)).ok_or(Doubt::Unclear(unclear)),
        }
    }

    /// A line that is these very words, or a question that opens with them.
    fn word_for_word(&self, said: &str) -> Option<Evidence> {
        let bare = |text: &str| text::flatten(text).trim_matches(|c: char| !c.is_alphanumeric()).to_owned();
        let wanted = bare(said);
        let is_it = |line: &super::scene::Line| {
            let is_marked = line.text.contains(['✗', '✖', '✘', '❌', '?', '[']);
            texts::shows(&line.text, said)
                && (bare(&line.text).eq_ignore_ascii_case(&wanted) && !is_marked
                    || line.text.contains('?') && bare(&line.text).starts_with(&wanted))
        };
        self.scene.lines().iter().rposition(is_it).map(|line| Evidence::lines([line]))
    }

    /// One of several parts must be a clause, or it might be a name that belongs to the next.
    fn statement(&self, tokens: &[Token], is_whole: bool) -> Option<Evidence> {
        let words = pattern::openings("opening", tokens).into_iter().rfind(|rest| {
            // "Next" may lead in, but may begin "Next week".
            let lead = &tokens[..tokens.len() - rest.len()];
            !lead.last().is_some_and(|last| last.is_in("next first ok okay good"))
                && lead.iter().all(|token| !token.is("duty doubt"))
        })?;
        let (said, everywhere) = (written_with_marks(words), self.everywhere(false));
        let lines = self.page.find(&said, &everywhere, false).filter(|_| is_whole || statement::is_clause(&said));
        let evidence = lines.map(|lines| self.quantified(Evidence::lines(lines), words));
        // A sentence that a program wrapped, or one with no word that means anything alone.
        let is_wrapped =
            || everywhere.iter().all(|(_, line)| !texts::shows(line, &written(tokens))) && tokens.len() > 2;
        evidence.or_else(|| {
            texts::find(&everywhere, &written(tokens))
                .filter(|_| is_whole && (is_wrapped() || !statement::is_readable(&said)))
        })
    }

    /// A claim about all, none or only rests on the whole reply, and not on one line of it.
    fn quantified(&self, evidence: Evidence, words: &[Token]) -> Evidence {
        if words.iter().any(|token| token.is("quantifier")) { evidence.and(self.scene.whole_reply()) } else { evidence }
    }

    fn read(&self, found: &Match<'_>, tokens: &[Token]) -> Finding {
        let slots = &found.captures;
        let is_program = slots.get("program").is_none_or(|name| self.scene.is_program(&name[0]) || name[0].is("tool"));
        require(is_program && slots.count("not") <= 1)?;
        require(!slots.has("never") || ["asks", "text"].contains(&found.meaning))?;
        match found.meaning {
            "exit" | "running" | "crashes" => self.ending(found),
            "listening" | "shell" | "asks_again" | "yes_or_no" => self.waiting(found),
            "asks" => self.asks(slots, tokens),
            "refused" | "accepted" => self.verdict(found),
            "default" | "value" => self.field(found),
            "answered" => self.answered(slots),
            "hidden" => self.hidden(slots),
            "undone" => self.undone(slots),
            "text" => self.text(slots),
            "under" => self.under(slots),
            "occurs" => self.occurs(slots),
            "title" | "titled" => self.title(found),
            "line" => self.line(slots),
            "order" => self.order(slots),
            "rows" => self.rows(slots),
            "diff" => self.diff(slots),
            _ => self.items(found),
        }
    }
}
