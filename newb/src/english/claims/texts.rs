//! Claims about text on the screen.

use super::{Reader, is_plain_name};
use crate::english::names;
use crate::english::pattern::{self, Captures, Match};
use crate::english::token::{Token, written, written_with_marks};
use crate::plan::{Check, Position, Source, words};

/// Words that introduce a quotation and add nothing to check.
pub(super) const FRAMING: &str = "the a an some any both either text string word words phrase message messages line lines label title heading header banner \
    notice note hint description summary greeting dialog box window output error warning success validation welcome confirmation \
    prompt question saying reading says reads said that which titled called labelled labeled containing contains with of : like \
    mentioning mentions asking telling stating explaining table panel section chapter page";
const ASPECTS: &str = "final closing opening first last welcome confirmation status help hint title progress details match result summary command program's tab validation error success goodbye farewell exit resulting printed";
const ERROR_NOUNS: &str = "error errors exception traceback failure";
/// To say that one of these is open is only to say that it is shown.
const PANES: &str = "message text help dialog screen panel pane page view window banner";
pub(super) const JOINS: &str = ", and or nor & also";

/// The quotations, if the other words only frame and join them.
pub(super) fn quoted(tokens: &[Token]) -> Option<Vec<String>> {
    let texts: Vec<String> = tokens.iter().filter(|token| token.is_quoted).map(|token| token.text.clone()).collect();
    let is_framed = tokens.iter().all(|token| token.is_quoted || token.is_in(FRAMING) || token.is_in(JOINS));
    (is_framed && !texts.is_empty() && texts.iter().all(|text| !text.trim().is_empty())).then_some(texts)
}

/// Words that the screen must itself say.
pub(super) fn statement(tokens: &[Token], source: Source) -> Option<Check> {
    // Not every opening: "Next" may lead in, but may begin "Next week".
    let tokens = &tokens[tokens.iter().take_while(|token| token.is_in("given then and but , that")).count()..];
    let tokens = ["verify", "preamble"]
        .iter()
        .fold(tokens, |tokens, phrase| pattern::after(phrase, tokens).into_iter().next().unwrap_or(tokens));
    let says = Check::Says { text: written_with_marks(tokens), source };
    // That a quotation is absent is no line's statement.
    let denies_text = matches!(tokens, [no, text] if no.is_in("no not") && text.is_quoted);
    (!denies_text && tokens.iter().any(|token| !token.is_in(names::ARTICLES))).then_some(says)
}

/// Which lines a claim is about, by its subject and its verb.
fn source(slots: &Captures<'_>) -> Source {
    match () {
        () if slots.has("error") => Source::Complaint,
        () if slots.has("warning") => Source::Warning,
        () if slots.has("reply") || slots.slot("aspect").iter().any(|token| token.is_in("last final closing")) => {
            Source::Reply
        }
        () if slots.has("written") && quoted(slots.slot("texts")).is_none() => Source::Statements,
        () if slots.has("says") && !slots.has("whole") => Source::Output,
        () => Source::Screen,
    }
}

/// "an error", "any error messages"
pub(super) fn is_an_error(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is_in(ERROR_NOUNS))
        && tokens
            .iter()
            .all(|token| token.is_in(ERROR_NOUNS) || token.is_in("the a an any some validation message messages"))
}

impl Reader<'_> {
    pub(super) fn texts(&self, found: &Match<'_>) -> Option<Check> {
        let slots = &found.captures;
        let (words, is_denied) = (slots.slot("texts"), slots.has("not"));
        // "The final table" is any table; "the fleet table" is one that says so.
        let is_any = |token: &Token| {
            token.is_in(ASPECTS)
                || (self.context.has_shown)(&token.word)
                || self.context.is_program(Some(std::slice::from_ref(token)))
        };
        let is_placed = slots
            .slot("aspect")
            .iter()
            .any(|token| token.is_in("first last final opening closing second third top bottom next previous"))
            && slots.has("line");
        if is_placed || !slots.slot("aspect").iter().all(is_any) {
            return None;
        }
        match found.meaning {
            "order" if slots.has("next") => {
                let place = |slot: &str| {
                    names::item(slots.slot(slot), self.prompt)
                        .and_then(|item| self.prompt.items.iter().position(|other| other.place == item.place))
                };
                let (first, second) = (place("first")?, names::item(slots.slot("second"), self.prompt)?);
                let is = Position::FromStart(if slots.has("reversed") { first } else { first + 2 });
                (!is_denied && !self.prompt.grows_upward && !self.prompt.has_more)
                    .then(|| Check::Position { label: second.label.clone(), is })
            }
            "order" => {
                let name = |slot: &str| {
                    let words = slots.slot(slot);
                    let words = if let ([the, rest @ ..], None) = (words, self.spelt_out(words))
                        && the.is_in("the")
                    {
                        rest
                    } else {
                        words
                    };
                    let words = if let [rest @ .., line] = words
                        && line.is_in("line row entry")
                        && !rest.is_empty()
                    {
                        rest
                    } else {
                        words
                    };
                    self.spelt_out(words).or_else(|| is_plain_name(words).then(|| written(words)))
                };
                let (first, second) = if slots.has("reversed") {
                    (name("second")?, name("first")?)
                } else {
                    (name("first")?, name("second")?)
                };
                let done = |name: &String| {
                    slots.get("deed").map(|deed| Check::Says {
                        text: format!("{name} was {}", written(deed)),
                        source: Source::Output,
                    })
                };
                let order = Check::all(
                    [&first, &second]
                        .into_iter()
                        .filter_map(done)
                        .chain([Check::Order { first: first.clone(), second: second.clone() }])
                        .collect(),
                );
                Some(self.about(slots, if is_denied { order.not() } else { order }))
            }
            "under" => {
                let heading: Vec<Token> = slots
                    .slot("heading")
                    .iter()
                    .filter(|token| !token.is_in("section heading panel pane area box note"))
                    .cloned()
                    .collect();
                if names::names_any_field(&heading) || !(is_plain_name(&heading) || quoted(&heading).is_some()) {
                    return None;
                }
                let words =
                    &words[words.iter().take_while(|token| token.is_in("to run use")).count().min(words.len() - 1)..];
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
            _ if slots.has("quoted") && quoted(words).is_none() && !words.last()?.is_in(PANES) => None,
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
            _ if slots.has("percent") && !matches!(words, [only] if only.text.contains(char::is_numeric)) => None,
            _ if slots.has("greets") => {
                let whom = slots.get("texts").map(|whom| format!(" {}", written_with_marks(whom))).unwrap_or_default();
                let greetings = match () {
                    () if slots.has("to") => "welcome to",
                    () if slots.has("thanks") => "thanks,thank you",
                    () if slots.has("parts") => "bye,see you,farewell",
                    () => "hello,hi,hey,welcome,greetings",
                };
                let says = |greeting: &str| Check::Says { text: format!("{greeting}{whom}"), source: Source::Output };
                (!is_denied).then(|| Check::any(greetings.split(',').map(says).collect()))
            }
            _ if slots.has("mention") => {
                (words.len() <= 2 && is_plain_name(words)).then(|| Check::Output(names::field(words)).not())
            }
            _ if slots.has("others") && !is_denied => {
                Some(Check::All(vec![self.presence(words, source(slots))?, self.absence(slots.slot("others"), false)?]))
            }
            _ if slots.has("others") => None,
            _ if slots.has("swapped") && !words[0].is_in("the") => None,
            _ if slots.has("more") => {
                let text = format!("{} is {}", written_with_marks(words), written_with_marks(slots.slot("more")));
                (!is_denied).then(|| Check::Says { text, source: source(slots) })
            }
            _ if slots.has("about") || slots.has("demand") => {
                let about =
                    slots.get("about").map(|about| format!(" {}", written_with_marks(about))).unwrap_or_default();
                let verb = if slots.has("demand") { "needs " } else { "" };
                let text = format!("{verb}{}{about}", written_with_marks(words));
                // "Give a number from 1 to 9" demands one, though it does not say that it needs it.
                let has_figure = slots.has("demand") && text.contains(char::is_numeric);
                let texts = [text].into_iter().chain(has_figure.then(|| written_with_marks(words)));
                (!is_denied)
                    .then(|| Check::any(texts.map(|text| Check::Says { text, source: Source::Complaint }).collect()))
            }
            _ if slots.has("message") && !slots.has("error") && !slots.has("warning") && quoted(words).is_none() => {
                None
            }
            // That an item is shown is a claim about the list; that it is not, only about what is in view.
            _ if slots.has("in_view") && !is_denied => None,
            _ if slots.has("exactly") => {
                let [text] = <[String; 1]>::try_from(quoted(words).filter(|_| !is_denied && words.len() == 1)?).ok()?;
                Some(Check::Regex(format!(r"^\s*{}$", regex::escape(&text))))
            }
            // "No files found" is more likely what the program prints than a claim of absence.
            _ if slots.has("bare") && !is_an_error(words) && quoted(words).is_none() => None,
            _ if is_denied && slots.has("error") => None,
            _ if slots.has("went")
                && matches!(words, [the, _, about, ..] if the.is_in("the") && about.is_in("about")) =>
            {
                let topic = words::meaningful(&written(&words[words.iter().position(|token| token.is_in("about"))?..]));
                let was_shown = |word: &String| {
                    [word.as_str(), words::singular(word)]
                        .into_iter()
                        .find(|form| (self.context.has_shown)(form))
                        .map(|form| Check::Text(form.to_owned()).not())
                };
                topic
                    .iter()
                    .map(was_shown)
                    .collect::<Option<Vec<Check>>>()
                    .filter(|checks| !checks.is_empty())
                    .map(Check::all)
            }
            _ if slots.has("deeds") => statement(words, Source::Output).filter(|_| {
                !is_denied
                    && (words[0].word.ends_with('s') || words[0].word.ends_with("ed"))
                    && !words[0].is_in("is has was does")
            }),
            _ if slots.has("went")
                && quoted(words).is_none()
                && !is_an_error(words)
                && !(self.context.has_shown)(&names::field(words)) =>
            {
                None
            }
            _ if is_denied => self.absence(words, slots.has("says") && !slots.has("whole")),
            _ => self.presence(words, source(slots)),
        }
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
