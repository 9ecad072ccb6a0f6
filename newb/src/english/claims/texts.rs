//! Claims about text on the screen.

use super::{Reader, is_plain_name};
use crate::english::names;
use crate::english::pattern::Match;
use crate::english::steps::openings;
use crate::english::token::{Token, written};
use crate::plan::{Check, Position, Trait};

/// Words that introduce a quotation and add nothing to check.
const FRAMING: &str = "the a an some any both either text string word words phrase message messages line lines label title heading header banner \
    notice note hint description summary greeting dialog box window output error warning success validation welcome confirmation \
    prompt question saying reading says reads said that which titled called labelled labeled containing contains with of : like \
    mentioning mentions asking telling stating explaining table panel section chapter page";
const ERROR_NOUNS: &str = "error errors exception traceback failure";
const JOINS: &str = ", and or nor & also";

/// The quotations, if the other words only frame and join them.
pub(super) fn quoted(tokens: &[Token]) -> Option<Vec<String>> {
    let texts: Vec<String> = tokens.iter().filter(|token| token.is_quoted).map(|token| token.text.clone()).collect();
    let is_framed = tokens.iter().all(|token| token.is_quoted || token.is_in(FRAMING) || token.is_in(JOINS));
    (is_framed && !texts.is_empty() && texts.iter().all(|text| !text.trim().is_empty())).then_some(texts)
}

/// Words that the screen must itself say.
pub(super) fn statement(tokens: &[Token]) -> Option<Check> {
    let tokens = openings(tokens).into_iter().min_by_key(|opening| opening.len())?;
    tokens.iter().any(|token| !token.is_in(names::ARTICLES)).then(|| Check::Statement(written(tokens)))
}

/// "an error", "any error messages"
fn is_an_error(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is_in(ERROR_NOUNS))
        && tokens
            .iter()
            .all(|token| token.is_in(ERROR_NOUNS) || token.is_in("the a an any some validation message messages"))
}

/// "the word hello", "a goodbye message", "an error about the port", as what is left to find.
fn unframed(tokens: &[Token]) -> (&[Token], bool) {
    let lead = tokens.iter().take_while(|token| token.is_in(FRAMING) || token.is_in("about for me us you to")).count();
    let introduces = tokens[..lead].iter().rposition(|token| {
        token.is_in(
            "text string word words phrase message line saying reading says that about titled mentioning containing : asking telling stating explaining for me us you to",
        )
    });
    let is_bare_noun =
        |at: &usize| tokens[*at].is_in("for") && *at > 0 && !tokens[at - 1].is_in("asking message error");
    let start = introduces.filter(|at| !is_bare_noun(at)).map_or(0, |at| at + 1).min(tokens.len() - 1);
    let end = tokens.len()
        - usize::from(
            tokens.len() > start + 1 && tokens[tokens.len() - 1].is_in("message banner heading line text notice"),
        );
    (&tokens[start..end], tokens[..start].iter().any(|token| token.is_in(ERROR_NOUNS)))
}

impl Reader<'_> {
    pub(super) fn texts(&self, found: &Match<'_>) -> Option<Check> {
        let slots = &found.captures;
        let (words, is_denied) = (slots.slot("texts"), slots.has("not"));
        match found.meaning {
            "order" => {
                let name = |slot: &str| {
                    self.spelt_out(slots.slot(slot))
                        .or_else(|| is_plain_name(slots.slot(slot)).then(|| written(slots.slot(slot))))
                };
                let (first, second) = if slots.has("reversed") {
                    (name("second")?, name("first")?)
                } else {
                    (name("first")?, name("second")?)
                };
                let order = Check::Order { first, second };
                Some(self.about(slots, if is_denied { order.not() } else { order }))
            }
            "under" => {
                let heading: Vec<Token> = slots
                    .slot("heading")
                    .iter()
                    .filter(|token| !token.is_in("section heading panel pane area"))
                    .cloned()
                    .collect();
                if names::names_any_field(&heading) || !(is_plain_name(&heading) || quoted(&heading).is_some()) {
                    return None;
                }
                let texts = quoted(words).or_else(|| {
                    names::list(words, JOINS, &|part| {
                        self.spelt_out(part).or_else(|| (is_plain_name(part) && !is_denied).then(|| written(part)))
                    })
                })?;
                Some(joined(
                    texts.into_iter().map(|text| Check::Under { heading: names::field(&heading), text }).collect(),
                    words,
                    is_denied,
                ))
            }
            "row" if !is_denied => {
                let text = self.spelt_out(words).or_else(|| is_plain_name(words).then(|| written(words)))?;
                let label = slots.slot("heading");
                Some(Check::Beside {
                    label: self.spelt_out(&label[usize::from(label.len() > 1 && label[0].is_in("the"))..])?,
                    text,
                })
            }
            "by_the_list" if !is_denied => {
                let (text, items) = (self.spelt_out(words)?, &self.prompt.items);
                let (first, second) = if slots.has("above") {
                    (text, items.first()?.label.clone())
                } else {
                    (items.last()?.label.clone(), text)
                };
                Some(Check::Order { first, second })
            }
            "row" | "by_the_list" => None,
            _ if slots.has("quoted") && quoted(words).is_none() => None,
            "line" => {
                let text = self.spelt_out(words).filter(|_| !is_denied)?;
                let end = [("opening", Position::FromStart(1)), ("closing", Position::FromEnd(1))]
                    .into_iter()
                    .find(|(note, _)| slots.has(note));
                Some(Check::Line {
                    at: end.map(|(_, at)| at).or(names::position(slots.slot("nth")))?,
                    text,
                    starts: slots.has("start") || slots.has("opening"),
                    ends: slots.has("end"),
                })
            }
            _ if slots.has("others") && !is_denied => {
                Some(Check::All(vec![self.presence(words, false)?, self.absence(slots.slot("others"), false)?]))
            }
            _ if slots.has("others") => None,
            _ if slots.has("swapped") && !words[0].is_in("the") => None,
            _ if slots.has("more") => {
                (!is_denied).then(|| Check::Statement(format!("{} {}", written(words), written(slots.slot("more")))))
            }
            // That an item is shown is a claim about the list; that it is not, only about what is in view.
            _ if slots.has("in_view") && !is_denied => None,
            _ if slots.has("exactly") => {
                let [text] = <[String; 1]>::try_from(quoted(words).filter(|_| !is_denied && words.len() == 1)?).ok()?;
                Some(Check::Regex(format!(r"^\s*{}$", regex::escape(&text))))
            }
            // "No files found" is more likely what the program prints than a claim of absence.
            _ if slots.has("bare") && !is_an_error(words) && quoted(words).is_none() => None,
            _ if is_denied => self.absence(words, slots.has("says") && !slots.has("whole")),
            meaning => {
                let check = self.presence(words, meaning == "complains" || slots.has("message"))?;
                Some(if slots.has("says") && !slots.has("whole") { self.not_an_echo(check) } else { check })
            }
        }
    }

    /// What the program is said to print must not be merely what the test typed.
    fn not_an_echo(&self, check: Check) -> Check {
        match check {
            Check::All(parts) => Check::All(parts.into_iter().map(|part| self.not_an_echo(part)).collect()),
            Check::Any(parts) => Check::Any(parts.into_iter().map(|part| self.not_an_echo(part)).collect()),
            Check::Text(ref text) | Check::Statement(ref text) => match (self.context.typed_at)(text) {
                typed_at if typed_at.is_empty() => check,
                typed_at => Check::Printed { text: text.clone(), typed_at },
            },
            _ => check,
        }
    }

    fn presence(&self, words: &[Token], is_message: bool) -> Option<Check> {
        if words.last()?.is_in("is are was were be been not longer") {
            return None;
        }
        if let Some(texts) = quoted(words) {
            return Some(joined(texts.into_iter().map(Check::Text).collect(), words, false));
        }
        if is_an_error(words) {
            return Some(Check::Complaint);
        }
        let (said, is_error) = unframed(words);
        // "it is building a playlist" is how a person reports "Building a playlist".
        let said = match said {
            [it, is, verb, ..] if it.is_in("it") && is.is_in("is") && verb.word.ends_with("ing") => &said[2..],
            _ => said,
        };
        let part = |part: &[Token]| match quoted(part) {
            Some(texts) if texts.len() == 1 => Some(Check::Text(texts[0].clone())),
            // "name 'Ann'"
            _ if part
                .split_last()
                .is_some_and(|(value, name)| value.is_quoted && name.len() <= 3 && is_plain_name(name)) =>
            {
                statement(part)
            }
            _ => statement(part).filter(|_| !part.iter().any(|token| token.is_quoted || token.is_in(JOINS))),
        };
        // A denial in one part may reach the others.
        let is_divisible = !said.iter().any(|token| token.is_in("not never without"));
        let parts = names::list(said, JOINS, &part)
            .filter(|parts| parts.len() > 1 && is_divisible)
            .map(|parts| joined(parts, said, false));
        // "the diff for config.ini", "Emma by Jane Austen"
        let pair = said.iter().position(|token| token.is_in("for of by")).and_then(|link| {
            let label = &said[said.iter().take_while(|token| token.is_in(names::ARTICLES)).count().min(link)..link];
            let label = (label.len() == 1).then(|| written(label)).or_else(|| self.spelt_out(label))?;
            Some(Check::Beside { label, text: self.spelt_out(&said[link + 1..])? })
        });
        // A message names the value where a person says "it".
        let subject = said.iter().take_while(|token| token.is_in("it the my value input answer")).count();
        let predicate = said
            .get(subject)
            .filter(|verb| subject > 0 && verb.is_in("is was") && said.len() > subject + 3)
            .and_then(|_| statement(&said[subject..]));
        let predicate = predicate.or_else(|| {
            statement(said.get(2..).filter(|_| said[0].is_in("there") && said[1].is_in("is are was were"))?)
        });
        let check = Check::any(statement(said).into_iter().chain(parts).chain(pair).chain(predicate).collect());
        // The question's own words are no message about it.
        let is_the_question = is_message && self.prompt.is_about(&written(said));
        Some(if is_error || is_the_question { Check::Complains(written(said)) } else { check })
    }

    /// `of_output` is for a claim about all that was printed, and not only about what is in view.
    fn absence(&self, words: &[Token], of_output: bool) -> Option<Check> {
        if is_an_error(words) {
            return Some(Check::Complaint.not());
        }
        let texts = quoted(words).or_else(|| names::list(words, JOINS, &|part| self.spelt_out(part)))?;
        // A list that has narrowed still shows what was typed to narrow it.
        let absent = |text: String| match self.prompt.kind {
            crate::plan::Kind::Search if self.prompt.value.contains(&text) => {
                Check::Item { label: text, is: Trait::Listed }
            }
            _ if of_output => Check::Output(text),
            _ => Check::Text(text),
        };
        Some(joined(texts.into_iter().map(absent).collect(), words, true))
    }

    /// The very text that these words give. Words that might only describe it give none, since
    /// "the greeting" is absent from a screen that says "Hello".
    fn spelt_out(&self, words: &[Token]) -> Option<String> {
        if let Some([only]) = quoted(words).as_deref() {
            return Some(only.clone());
        }
        if let Some(item) = names::labels(words, self.prompt).iter().find_map(|label| self.prompt.item(&written(label)))
        {
            return Some(item.label.clone());
        }
        if let [.., kind, last] = words
            && words.len() <= 3
            && kind.is_in("password passphrase token secret")
            && self.context.typed == Some(&last.text)
        {
            return Some(last.text.clone());
        }
        let text = Some(written(words)).filter(|text| !text.is_empty())?;
        let is_marked = |token: &Token| token.text.contains(|c: char| c.is_ascii_digit() || "._/=@".contains(c));
        let is_name = words.iter().all(|token| names::is_capitalised(token) || is_marked(token));
        // A sentence's first word is capitalised anyway, and a plural is a kind of thing.
        let is_proper = is_name && (words.len() > 1 || is_marked(&words[0]) || !words[0].word.ends_with('s'));
        (is_plain_name(words)
            && !words[0].is_in(names::ARTICLES)
            && (is_proper || (self.context.has_shown)(&text) || self.context.typed == Some(&text)))
        .then_some(text)
    }
}

/// "A and B" needs both and "A or B" either. Denied, each means neither.
pub(super) fn joined(checks: Vec<Check>, words: &[Token], is_denied: bool) -> Check {
    let has = |word: &str| words.iter().any(|token| token.is_in(word));
    match (is_denied, has("or") && !has("and")) {
        (true, _) => Check::all(checks.into_iter().map(Check::not).collect()),
        (false, true) => Check::any(checks),
        (false, false) => Check::all(checks),
    }
}
