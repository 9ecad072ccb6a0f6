//! Words that are said to be on the screen, or not to be. What is absent must be spelt out, since a
//! description is absent from every screen.

use newb_core::plan::text::{self, Matching};
use newb_core::plan::{Check, Evidence, TextCheck, pattern};

use super::finding::{Doubt, Finding, Reader, UNREAD, all, is_false, require};
use super::region::intersection;
use crate::english::layout::{self, Region};
use crate::english::lexicon::{is_noun, list};
use crate::english::pattern::{Captures, Match};
use crate::english::scene::{Tone, says};
use crate::english::token::{Token, written, written_with_marks};
use crate::english::{names, statement};

/// As whole words. A sentence's first word may have a capital on the screen that it has not in the claim.
fn spellings(wanted: &str) -> impl Iterator<Item = String> {
    let mut letters = wanted.chars();
    let capitalised = letters.next().map(|first| format!("{}{}", first.to_uppercase(), letters.as_str()));
    [wanted.to_owned()].into_iter().chain(capitalised.filter(|capitalised| capitalised != wanted))
}

pub(super) fn shows(shown: &str, wanted: &str) -> bool {
    spellings(wanted).any(|wanted| text::shows(shown, &wanted))
}

/// The lines of each place in the region that has this text.
pub(super) fn places(region: &Region, wanted: &str) -> Vec<Vec<usize>> {
    let (mut joined, mut starts) = (String::new(), Vec::new());
    for (index, (line, text)) in region.iter().enumerate() {
        // Lines that are not neighbours do not read on.
        joined.push_str(if index > 0 && region[index - 1].0 + 1 != *line { "\n\0\n" } else { "\n" });
        starts.push(joined.len());
        joined.push_str(text);
    }
    let index_at = |offset: usize| starts.partition_point(|start| *start <= offset).saturating_sub(1);
    let found =
        spellings(wanted).map(|wanted| text::places(&joined, &wanted, Matching { whole_words: true, any_case: false }));
    let found = found.into_iter().find(|places| !places.is_empty()).unwrap_or_default();
    found
        .iter()
        .map(|place| region[index_at(place.start)..=index_at(place.end - 1)].iter().map(|(line, _)| *line).collect())
        .collect()
}

pub(super) fn find(region: &Region, wanted: &str) -> Option<Evidence> {
    places(region, wanted).pop().map(Evidence::lines)
}

/// "an error", "any error messages"
pub(super) fn is_an_error(tokens: &[Token]) -> bool {
    is_only("complaint", tokens)
}

fn is_only(nouns: &str, tokens: &[Token]) -> bool {
    let is_it = |token: &Token| is_noun(nouns, &token.word);
    tokens.iter().any(is_it)
        && tokens.iter().all(|token| is_it(token) || token.is("article") || token.is_in("any some message messages"))
}

/// The quotations, if the other words only join them.
pub(super) fn quoted(tokens: &[Token]) -> Option<Vec<&str>> {
    let texts: Vec<&str> = tokens.iter().filter(|token| token.is_quoted).map(|token| token.text.as_str()).collect();
    let is_joined = tokens.iter().all(|token| token.is_quoted || token.is("conjunction"));
    (is_joined && !texts.is_empty() && texts.iter().all(|text| !text.trim().is_empty())).then_some(texts)
}

/// Whether the words name something, and do not only describe it or go on to say more.
pub(super) fn is_plain_name(tokens: &[Token]) -> bool {
    let is_grammar = |token: &Token| {
        token.is_quoted || token.is("joint conjunction copula denial unplain") || token.is_in("it them")
    };
    (1..=5).contains(&tokens.len()) && !tokens.iter().any(is_grammar) && !tokens.iter().all(|token| token.is("small"))
}

impl Reader<'_> {
    pub(super) fn text(&self, slots: &Captures<'_>) -> Finding {
        let words = slots.slot("texts");
        require(
            !slots.has("quoted")
                || quoted(words).is_some()
                || slots.has("sort") && !slots.has("not")
                || slots.has("not") && is_only("complaint caution", words),
        )?;
        // Where there has been a menu, "listed" is about the one that is being asked.
        let has_had_a_menu =
            || self.scene.answered().chain([&self.scene.prompt]).any(|prompt| !prompt.items.is_empty());
        require(
            !slots.has("in_output")
                || !has_had_a_menu() && !words.iter().any(|token| names::count(std::slice::from_ref(token)).is_some()),
        )?;
        let region = self.region_of(slots)?;
        if slots.has("greets") {
            let greeting = |greeting: &&str| {
                self.page.find(&format!("{greeting} {}", written_with_marks(words)), &self.everywhere(true), true)
            };
            return list("greeting")
                .iter()
                .find_map(greeting)
                .filter(|_| !slots.has("not"))
                .map(Evidence::lines)
                .ok_or(UNREAD);
        }
        if slots.has("not") {
            require(!slots.has("others") && !slots.has("error"))?;
            return self.absence(words, slots);
        }
        let others = slots.get("others").map(|others| self.absence(others, &Captures::default()));
        all([self.presence(slots, region, slots.has("says"))].into_iter().chain(others))
    }

    /// The slot `texts`, in the part of the region that its own noun leaves.
    pub(super) fn presence(&self, slots: &Captures<'_>, mut region: Region, is_reported: bool) -> Finding {
        let (words, sort) = (slots.slot("texts"), slots.get("sort").map(|sort| &sort[0]));
        let is_framed = sort.is_some();
        // "The status command" is no status that says "command".
        require(sort.is_none_or(|sort| words.as_ptr() < sort) || !words.iter().all(|token| token.is("kind empty")))?;
        match sort.filter(|sort| names::is_a_part(sort)) {
            // A heading may be anywhere, if its line starts with it.
            Some(sort) if is_noun("opening", &sort.word) => {
                let opens =
                    |text: &str| text.trim_start_matches(|c: char| !c.is_alphanumeric()).starts_with(&words[0].text);
                let opening = self.opening();
                region.retain(|(line, text)| opens(text) || opening.iter().any(|(own, _)| own == line));
            }
            Some(sort) => {
                region = intersection(self.region(slots.slot("kind"), sort)?, &region);
                // "Release cancelled" is no release summary.
                let is_described = is_noun("closing", &sort.word) && words.as_ptr() < sort && quoted(words).is_none();
                region.retain(|(at, text)| {
                    !is_described || self.scene.lines()[*at].tone == Tone::Calm && !says(text, "giving_up")
                });
            }
            None => require(!is_framed || !slots.has("kind") && words.len() == 1 && words[0].is_quoted)?,
        }
        if let Some(texts) = quoted(words) {
            let each = texts.iter().map(|text| find(&region, text).ok_or_else(|| self.unseen(text)));
            let is_either =
                words.iter().any(|token| token.is_in("or")) && !words.iter().any(|token| token.is_in("and"));
            return if is_either { each.reduce(Result::or).unwrap_or(Err(UNREAD)) } else { all(each) };
        }
        if is_only("complaint caution", words) && !is_framed {
            let is_warning = |text: &str| says(text, "warning") || text.trim_start().starts_with(['⚠', '▲']);
            let mut found = if is_an_error(words) { intersection(region, &self.in_tone(Tone::Error)) } else { region };
            // What was there before the last answer is about an earlier one, unless that is still being asked for.
            found.retain(|(at, text)| {
                (*at >= self.scene.reply_start() || self.scene.asks_again()) && (is_an_error(words) || is_warning(text))
            });
            return found
                .pop()
                .map(|(line, _)| Evidence::lines([line]))
                .ok_or(Doubt::Unclear("No line reads as that.".to_owned()));
        }
        let is_reported = is_reported || is_framed;
        let state = |words: &[Token]| {
            let said = format!("{}{}", if slots.has("demand") { "needs " } else { "" }, written_with_marks(words));
            let is_verbatim = matches!(words, [only] if only.text.contains('='));
            let lines = self.page.find(&said, &region, is_reported).map(Evidence::lines).filter(|_| !is_verbatim);
            lines.or_else(|| find(&region, &written(words)).filter(|_| is_verbatim || is_reported && words.len() > 3))
        };
        // Of a list of names, each is looked for alone. A denial in one part may reach the others.
        let is_a_list = words.iter().any(|token| token.is("and"))
            && !words.iter().any(|token| token.is("denial") || token.is_in("or"));
        let name = |part: &[Token]| {
            state(part).filter(|_| !statement::is_clause(&written(part)) || part.iter().all(Token::is_capitalised))
        };
        let each = || {
            names::list(words, "and", &name)
                .filter(|_| is_a_list)
                .map(|each| each.into_iter().fold(Evidence::default(), Evidence::and))
        };
        let missing = || Doubt::Unclear(format!("No line says \"{}\".", written(words)));
        state(words).or_else(each).map(|evidence| self.quantified(evidence, words)).ok_or_else(missing)
    }

    fn unseen(&self, wanted: &str) -> Doubt {
        let why = match &self.scene.view {
            view if shows(view, wanted) => "is on the screen, but not in that part of it",
            view if text::might_show(view, wanted) => {
                "is on the screen only in another case, or as part of something else"
            }
            _ => "is not on the screen",
        };
        is_false(format!("\"{wanted}\" {why}."), Check::words(wanted))
    }

    fn absence(&self, words: &[Token], slots: &Captures<'_>) -> Finding {
        if is_only("complaint caution", words) && !slots.has("sort") {
            let is_one = |line: &&crate::english::scene::Line| match is_an_error(words) {
                true => line.tone > Tone::Calm,
                false => says(&line.text, "warning") || line.text.contains(['⚠', '▲']),
            };
            let start = if slots.has("never") || !self.scene.is_asking { 0 } else { self.scene.reply_start() };
            return match self.scene.lines()[start..].iter().find(is_one) {
                Some(line) => {
                    Err(is_false(format!("This reads as one: {}", line.text.trim()), Check::absent(line.text.trim())))
                }
                None => Ok(self.scene.whole_reply()),
            };
        }
        // "No release summary" does not deny "release".
        let is_about = |sort: &[Token]| names::is_a_part(&sort[0]) && sort.as_ptr() < words.as_ptr();
        require(
            slots.get("sort").is_none_or(is_about)
                || quoted(words).is_some()
                || words.iter().any(Token::is_capitalised),
        )?;
        let texts = match quoted(words) {
            Some(texts) => texts.into_iter().map(str::to_owned).collect(),
            None => names::list(words, "conjunction", &|part| self.spelt_out(part)).ok_or(UNREAD)?,
        };
        let was_there = |text: &String| !slots.has("went") || quoted(words).is_some() || self.scene.has_shown(text);
        // A list that has narrowed still shows what was typed to narrow it.
        require(
            texts.iter().all(|text| {
                was_there(text) && !(self.scene.prompt.is_list() && self.scene.prompt.value.contains(text))
            }),
        )?;
        let evidence = all(texts.iter().map(|text| self.is_absent(text, slots.has("never") || slots.has("output"))))?;
        Ok(if quoted(words).is_some() { evidence } else { evidence.and(self.scene.whole_reply()) })
    }

    /// The scene cannot tell what was printed long ago, so that is left to the check itself.
    pub(super) fn is_absent(&self, wanted: &str, is_for_ever: bool) -> Finding {
        if text::might_show(&self.scene.view, wanted) {
            return Err(is_false(format!("\"{wanted}\" is on the screen."), Check::absent(wanted)));
        }
        let for_ever = is_for_ever.then(|| Check::NeverPrinted(TextCheck::new(wanted).any_case()));
        Ok(Evidence {
            checks: [Check::absent(wanted)].into_iter().chain(for_ever).collect(),
            has_last_line: true,
            ..Evidence::default()
        })
    }

    /// The very text that these words give. Words that might only describe it give none, since
    /// "the greeting" is absent from a screen that says "Hello".
    pub(super) fn spelt_out(&self, words: &[Token]) -> Option<String> {
        let (prompt, typed) = (&self.scene.prompt, self.scene.history.typed.as_ref());
        if let Some([only]) = quoted(words).as_deref() {
            return Some((*only).to_owned());
        }
        if let Some(item) = names::labels(words, prompt).iter().find_map(|label| prompt.item(&written(label))) {
            return Some(item.label.clone());
        }
        if let [.., kind, last] = words
            && words.len() <= 3
            && kind.is("secret")
            && typed == Some(&last.text)
        {
            return Some(last.text.clone());
        }
        let text = written(words);
        let is_marked = |token: &Token| token.text.contains(|c: char| c.is_ascii_digit() || "._/=@".contains(c));
        // A sentence's first word is capitalised anyway, and a plural is a kind of thing.
        let is_proper = words.iter().all(|token| token.is_capitalised() || is_marked(token))
            && (words.len() > 1 || words.first().is_some_and(|only| is_marked(only) || !only.word.ends_with('s')));
        let is_known = is_proper || self.scene.has_shown(&text) || typed == Some(&text);
        (is_plain_name(words) && !words[0].is("article vague") && is_known).then_some(text)
    }

    pub(super) fn under(&self, slots: &Captures<'_>) -> Finding {
        let (words, is_denied) = (slots.slot("texts"), slots.has("not"));
        let heading = slots.slot("heading");
        let heading: Vec<Token> =
            heading.iter().filter(|token| !token.is("article labelled") && !token.is_in("heading")).cloned().collect();
        let is_a_part = matches!(&heading[..], [.., last] if names::is_a_part(last));
        require(
            !names::names_any_field(&heading) && !is_a_part && (is_plain_name(&heading) || quoted(&heading).is_some()),
        )?;
        // Under a question that is being asked are its items.
        require(self.scene.prompt.items.is_empty() || !self.scene.is_about(&written(&heading)))?;
        let row = || {
            places(&self.everywhere(true), &written(&heading))
                .pop()?
                .pop()
                .map(|line| vec![(line, self.scene.lines()[line].text.clone())])
        };
        let section = if slots.has("row") { row() } else { layout::section(self.scene, &written(&heading)) };
        let section = section
            .ok_or_else(|| Doubt::Unclear(format!("Nothing on the screen is labelled \"{}\".", written(&heading))))?;
        let (first, last) = (section[0].0, section[section.len() - 1].0);
        if is_denied {
            let wanted = self.spelt_out(words).ok_or(UNREAD)?;
            return match section.iter().any(|(_, text)| text::might_show(text, &wanted)) {
                true => Err(is_false(format!("\"{wanted}\" is there."), Check::absent(wanted))),
                false => Ok(Evidence::block(first..last + 2)),
            };
        }
        let found = self.presence(slots, section, slots.has("says"))?;
        Ok(Evidence::block(first..found.last_line().unwrap_or(first) + 1).and(found))
    }

    pub(super) fn occurs(&self, slots: &Captures<'_>) -> Finding {
        let times = slots.get("count").or(slots.get("times")).and_then(names::count).ok_or(UNREAD)?;
        let [wanted] = quoted(slots.slot("texts")).ok_or(UNREAD)?[..] else { return Err(UNREAD) };
        require(!slots.has("not"))?;
        let check = TextCheck::new(wanted).whole_words().times(times);
        match places(&self.region_of(slots)?, wanted) {
            places if places.len() == times => Ok(Evidence::lines(places.concat()).and(self.scene.whole_reply())),
            places => Err(is_false(format!("\"{wanted}\" is there {} times.", places.len()), Check::See(check))),
        }
    }

    pub(super) fn title(&self, found: &Match<'_>) -> Finding {
        let (words, title) = (found.captures.slot("texts"), self.scene.view.title());
        require(
            !found.captures.has("not")
                && (quoted(words).is_some() || is_plain_name(words) && words[0].is_capitalised()),
        )?;
        let wanted = written(words);
        if found.meaning == "title" {
            let check = Check::Title(pattern::escape(&wanted));
            return if text::shows(title, &wanted) {
                Ok(Evidence::check(check))
            } else {
                Err(is_false(format!("The window's title is \"{title}\"."), check))
            };
        }
        let mut titles = self.everywhere(true);
        titles.retain(|(_, line)| {
            line.trim_matches(|c: char| !c.is_alphanumeric()) == wanted.trim_matches(|c: char| !c.is_alphanumeric())
        });
        find(&titles, &wanted).or_else(|| find(&self.opening(), &wanted)).ok_or_else(|| self.unseen(&wanted).supposed())
    }
}
