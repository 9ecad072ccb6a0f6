//! Words that are said to be on the screen, or not to be. What is absent must be spelt out, since
//! a description is absent from every screen.

use super::texts::{FRAMING, JOINS, is_an_error, joined, quoted, statement};
use super::{Reader, is_plain_name};
use crate::english::token::{Token, written};
use crate::english::{names, pattern};
use crate::plan::{Check, Source, Trait, statement};

/// Whatever a program calls one of these, it has figures or fields.
const FIGURES: &str = "total price cost fare bill invoice receipt summary number id url link score reference balance";
/// Names for a part of the screen that may also be the key of one line.
const KEYS: &str = "status result title description label message note hint preview response reply output";

/// "the word hello", "a goodbye message", "an error about the port", as what is left to find.
fn unframed(tokens: &[Token]) -> (&[Token], &[Token]) {
    let lead = tokens.iter().take_while(|token| token.is_in(FRAMING) || token.is_in("about for me us you to")).count();
    let introduces = tokens[..lead].iter().rposition(|token| {
        token.is_in(
            "with text string word words phrase message line saying reading says that about titled mentioning containing : asking telling stating explaining for me us you to",
        )
    });
    let is_bare_noun =
        |at: &usize| tokens[*at].is_in("for") && *at > 0 && !tokens[at - 1].is_in("asking message error");
    let start = introduces.filter(|at| !is_bare_noun(at)).map_or(0, |at| at + 1).min(tokens.len() - 1);
    let end = tokens.len()
        - usize::from(
            tokens.len() > start + 1
                && tokens[tokens.len() - 1].is_in("message banner heading line text notice marker"),
        );
    (&tokens[start..end], &tokens[..start])
}

impl Reader<'_> {
    pub(super) fn presence(&self, words: &[Token], source: Source) -> Option<Check> {
        let printed = |text: String, source: Source| {
            if source == Source::Screen { Check::Text(text) } else { Check::Printed { text, source } }
        };
        let is_unfinished = words.last()?.is_in("is are was were be been not longer");
        if (is_unfinished && names::is_capitalised(&words[0]) && words.len() > 2)
            || matches!(words, [only] if only.text.contains('='))
        {
            return Some(printed(written(words), source))
                .filter(|_| !is_unfinished || (self.context.has_shown)(&written(words)));
        }
        if is_unfinished {
            return None;
        }
        let words = match words {
            [names @ .., kind]
                if kind.is_in("columns tabs fields headings") && names.iter().any(|name| name.is_in("and")) =>
            {
                names
            }
            [the, kind, names @ ..]
                if the.is_in("the") && kind.is_in("columns tabs fields headings") && names.len() > 2 =>
            {
                names
            }
            _ => words,
        };
        if let Some(end) = (1..words.len()).find(|&at| pattern::is("in_order", &words[at..])) {
            let name = |part: &[Token]| self.spelt_out(part).or_else(|| is_plain_name(part).then(|| written(part)));
            let names = names::list(&words[..end], JOINS, &name).filter(|names| names.len() > 1)?;
            return Some(Check::all(super::items::in_order(&names, true).collect()));
        }
        let framed_as = |frame: &[Token]| match () {
            () if frame.iter().any(|token| token.is_in("error errors")) => Source::Complaint,
            () if frame.iter().any(|token| token.is_in("warning")) => Source::Warning,
            () => source,
        };
        if let Some(texts) = quoted(words) {
            return Some(joined(texts.into_iter().map(|text| printed(text, framed_as(words))).collect(), words, false));
        }
        if is_an_error(words) {
            return Some(Check::Complaint);
        }
        let (said, frame) = unframed(words);
        let source = framed_as(frame);
        // Of a list of names, each is looked for alone.
        let part = |part: &[Token]| match quoted(part) {
            Some(texts) if texts.len() == 1 => Some(printed(texts[0].clone(), source)),
            _ => statement(part, source).filter(|_| {
                !part.iter().any(|token| token.is_in(JOINS))
                    && (!statement::is_clause(&written(part)) || matches!(part, [name] if names::is_capitalised(name)))
            }),
        };
        // A denial in one part may reach the others.
        let is_divisible = !said.iter().any(|token| token.is_in("no not never without or"));
        let parts = names::list(said, JOINS, &part)
            .filter(|parts| parts.len() > 1 && is_divisible)
            .map(|parts| joined(parts, said, false));
        let whole = statement(words, source).filter(|_| said.len() < words.len());
        Some(Check::any(statement(said, source).into_iter().chain(whole).chain(parts).collect()))
            .filter(|check| *check != Check::Any(Vec::new()))
    }

    /// Beside "Status: off", what "the status shows" must be on that line.
    pub(super) fn within_its_field(&self, claim: &[Token], check: Check) -> Check {
        let is_key = |token: &&Token| token.is_in(KEYS) && (self.context.has_shown)(&format!("{}:", token.word));
        let Some(key) = claim.iter().take(3).find(is_key) else { return check };
        match check {
            Check::Any(checks) => {
                Check::Any(checks.into_iter().map(|check| self.within_its_field(claim, check)).collect())
            }
            Check::All(checks) => {
                Check::All(checks.into_iter().map(|check| self.within_its_field(claim, check)).collect())
            }
            Check::Text(ref text) | Check::Says { ref text, .. } | Check::Printed { ref text, .. } => {
                let field = Check::Field { key: key.word.clone(), text: text.clone() };
                Check::All(vec![check, field])
            }
            check => check,
        }
    }

    /// `of_output` is for a claim about all that was printed, and not only about what is in view.
    pub(super) fn absence(&self, words: &[Token], of_output: bool) -> Option<Check> {
        if is_an_error(words) {
            return Some(Check::Complaint.not());
        }
        let noun = &words[usize::from(words.len() > 1 && words[0].is_in("a an any the"))..];
        if noun.len() <= 2 && noun[noun.len() - 1].is_in(FIGURES) && !(self.context.has_shown)(&written(noun)) {
            return Some(Check::All(vec![Check::Output(written(noun)).not(), Check::Figures.not()]));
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
    pub(super) fn spelt_out(&self, words: &[Token]) -> Option<String> {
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
            && !words[0].is_in("something everything someone nothing")
            && (is_proper || (self.context.has_shown)(&text) || self.context.typed == Some(&text)))
        .then_some(text)
    }
}
