//! Claims about the question: what it asks for, what it has ready, and what came of an answer.

use newb_core::plan::yes_or_no;
use newb_core::plan::{Check, Evidence, ProgramState, Prompt, PromptKind, TextCheck, pattern, text};

use super::finding::{Doubt, Finding, Reader, UNREAD, all, is_false, require};
use super::texts;
use crate::english::names;
use crate::english::pattern::{Captures, Match};
use crate::english::scene::{Role, Tone, says};
use crate::english::token::{Token, words, written};
use crate::english::topic::{self, meaningful};

/// `None` if the question has most of the words, and so may be the one that is meant.
fn is_about(prompt: &Prompt, name: &str) -> Option<bool> {
    let wanted = meaningful(name);
    let shared = wanted.iter().filter(|word| topic::names(word, &prompt.text)).count();
    let is_part_of_name = meaningful(&prompt.question).iter().all(|word| topic::names(word, name));
    let is_near = shared * 2 > wanted.len() || (shared > 0 && is_part_of_name);
    if topic::is_about(prompt, name) { Some(true) } else { (!is_near).then_some(false) }
}

impl Reader<'_> {
    /// The question that is waiting, or the end of a program that has none.
    pub(super) fn question(&self) -> Evidence {
        let prompt = &self.scene.prompt;
        match prompt.question.as_str() {
            question if pattern::plain(question).is_empty() => Evidence { has_last_line: true, ..Evidence::default() },
            _ => Evidence::question(prompt),
        }
    }

    fn asked_instead(&self) -> String {
        match (self.scene.exit, self.scene.prompt.question.as_str()) {
            (Some(exit), _) => format!("The program is asking nothing: it {exit}."),
            (_, "") => "No question is being asked.".to_owned(),
            (_, question) => format!("The question is \"{question}\"."),
        }
    }

    /// The field that a claim names must be the one on the screen, even for a denial.
    pub(super) fn about(&self, slots: &Captures<'_>) -> Finding {
        match slots
            .get("field")
            .filter(|field| !names::names_any_field(field) && !names::is_kind_of_item(field, &Prompt::default()))
        {
            Some(field) if self.scene.is_about(&names::field(field)) => Ok(self.question()),
            Some(_) => Err(UNREAD),
            None => Ok(Evidence::default()),
        }
    }

    pub(super) fn asks(&self, slots: &Captures<'_>, claim: &[Token]) -> Finding {
        let (scene, field, is_denied) = (self.scene, slots.slot("field"), slots.has("not"));
        let (name, quotations) = (names::field(field), field.iter().filter(|token| token.is_quoted).count());
        let is_very = quotations == 1
            && field.iter().any(|token| token.is_quoted && token.text == name)
            && (slots.has("very") || name.contains(' '));
        let is_a_name = quotations < 2
            && !field.iter().any(|token| token.is("joint denial") || token.is_in("nothing shown displayed visible"));
        let is_plain = field.len() <= 5
            && !field.iter().any(|token| token.is("unplain"))
            && !field.last().is_some_and(|last| last.is("article preposition to"))
            && !field[1..]
                .iter()
                .any(|token| token.is_in("on in at") || slots.has("kind") && token.is("article preposition"));
        require(
            is_very
                || !slots.has("very")
                    && !names::names_any_field(field)
                    && if is_denied { is_plain && is_a_name } else { is_a_name || scene.is_about(&name) },
        )?;
        let wanted = name.trim_end_matches([':', ' ']);
        let judge = |prompt: &Prompt| match is_very {
            true => Some(text::shows(&prompt.text.to_lowercase(), &wanted.to_lowercase())),
            false => is_about(prompt, &name),
        };
        let says = |words: &str| claim.iter().any(|token| token.is_in(words));
        let earlier = || scene.answered().filter(|prompt| judge(prompt) != Some(false));
        let check = Check::Asked { text: pattern::escape(wanted), whole: false };
        match (judge(&scene.prompt), is_denied) {
            (None, _) => Err(Doubt::Unclear(format!("{} It has only some of those words.", self.asked_instead()))),
            (Some(true), false) => {
                require(
                    !says("again")
                        || earlier().next().is_some()
                        || scene.is_about("confirm") && !scene.prompt.takes_yes_or_no(),
                )?;
                require(!slots.has("first") || scene.answered().next().is_none())?;
                let title =
                    slots.get("title").map(|title| texts::find(&self.everywhere(false), &written(title)).ok_or(UNREAD));
                all([Ok(self.question())].into_iter().chain(title))
            }
            (Some(false), false) if !slots.has("kind") && self.demand(&name).is_some() => {
                self.demand(&name).ok_or(UNREAD)
            }
            // "The summary screen is shown" and "it wants to restart" need not be about a question.
            (Some(false), false) if slots.has("kind") && !says("prompt question") || !is_plain && !is_very => {
                Err(Doubt::Unclear(self.asked_instead()))
            }
            (Some(false), false) if !says("ask asks asked asking prompt prompts prompted question") => {
                Err(Doubt::Unclear(self.asked_instead()))
            }
            (Some(false), false) if claim.iter().any(|token| token.is("complaint caution")) => Err(UNREAD),
            (Some(false), false) => Err(is_false(self.asked_instead(), check)),
            (Some(true), true) => Err(is_false(self.asked_instead(), Check::absent(scene.prompt.question.clone()))),
            (Some(false), true) if scene.exit.is_none() && !scene.is_asking => {
                Err(Doubt::Unclear("The program is still at work.".to_owned()))
            }
            (Some(false), true)
                if slots.has("kind") && !says("prompt question") && text::might_show(&scene.view, &name) =>
            {
                Err(UNREAD)
            }
            (Some(false), true) => match earlier().next().filter(|_| slots.has("never") || says("yet")) {
                Some(prompt) => Err(is_false(
                    format!("It has asked: {}", prompt.question),
                    Check::NeverPrinted(TextCheck::new(&prompt.question)),
                )),
                None => Ok(self.question()),
            },
        }
    }

    /// "Please enter a number" asks for one, where it has come in reply to an answer that did not stand.
    fn demand(&self, name: &str) -> Option<Evidence> {
        let mut demands = self.in_tone(Tone::Doubtful);
        demands.retain(|(_, line)| self.scene.asks_again() && words(line).first().is_some_and(|word| word == "please"));
        Some(self.question().and(Evidence::lines(self.page.find(name, &demands, true)?)))
    }

    pub(super) fn waiting(&self, found: &Match<'_>) -> Finding {
        let (scene, slots) = (self.scene, &found.captures);
        let (prompt, waits) = (&scene.prompt, Check::Program(ProgramState::Waiting));
        let name = slots.get("field").filter(|name| !scene.is_program(&name[0]) && !name[0].is("shell"));
        let holds = match found.meaning {
            "listening" => scene.is_asking,
            "yes_or_no" => prompt.takes_yes_or_no(),
            "asks_again" => scene.answered().next_back().ok_or(UNREAD)?.question == prompt.question && scene.is_asking,
            _ => {
                require(prompt.is_shell() && scene.is_asking)?;
                let last = scene.lines().get(scene.line_at(scene.cursor_row())).ok_or(UNREAD)?;
                require(name.is_none_or(|name| text::shows(&last.text, &written(name))))?;
                true
            }
        };
        match (holds, slots.has("not")) {
            (true, false) => Ok(self.question().and(Evidence::check(waits))),
            (false, true) => Ok(self.question()),
            (_, is_denied) => {
                Err(is_false(self.asked_instead(), (!is_denied && found.meaning == "listening").then_some(waits)))
            }
        }
    }

    pub(super) fn field(&self, found: &Match<'_>) -> Finding {
        let (slots, prompt) = (&found.captures, &self.scene.prompt);
        let (words, about) = (slots.slot("value"), self.about(slots)?);
        let given = || {
            names::item(words, prompt)
                .map(|item| item.label.clone())
                .or_else(|| names::value(words, true, &Prompt::default()))
        };
        let wanted = if slots.has("empty") { String::new() } else { given().ok_or(UNREAD)? };
        let (shown, what) = match found.meaning {
            "default" => (
                prompt.highlighted().map(|item| &item.label).or(prompt.default.as_ref()).unwrap_or(&prompt.value),
                "The default is",
            ),
            _ => (&prompt.value, "The field holds"),
        };
        require(
            self.scene.is_asking && (!shown.is_empty() || found.meaning == "value" && !prompt.question.is_empty()),
        )?;
        let is_same_answer =
            prompt.kind == PromptKind::Confirm && yes_or_no(&wanted).is_some_and(|yes| yes_or_no(shown) == Some(yes));
        if (*shown == wanted || found.meaning == "default" && (is_same_answer || shown.eq_ignore_ascii_case(&wanted)))
            == slots.has("not")
        {
            let check = (!slots.has("not") && !wanted.is_empty()).then(|| Check::words(wanted));
            return Err(is_false(format!("{what} \"{shown}\"."), check));
        }
        let evidence = match prompt.highlighted().filter(|_| found.meaning == "default") {
            Some(item) => Evidence::check(Check::Highlighted(pattern::escape(&item.label))),
            None => {
                let (first, cursor) = (self.scene.line_at(prompt.row), self.scene.line_at(self.scene.cursor_row()));
                let has_it = |line: &usize| {
                    self.scene
                        .lines()
                        .get(*line)
                        .is_some_and(|line| line.text.to_lowercase().contains(&shown.to_lowercase()))
                };
                Evidence {
                    has_last_line: false,
                    ..Evidence::lines([(first..first + 4).chain([cursor]).find(has_it).unwrap_or(first)])
                }
            }
        };
        Ok(about.and(self.question()).and(evidence))
    }

    /// "The name is rejected as reserved"
    pub(super) fn verdict(&self, found: &Match<'_>) -> Finding {
        let (scene, slots) = (self.scene, &found.captures);
        let is_any = |token: &&Token| token.is("article answer") || scene.history.typed.as_ref() == Some(&token.text);
        let field: Vec<Token> = slots.slot("thing").iter().filter(|token| !is_any(token)).cloned().collect();
        let is_refused = (found.meaning == "refused") != slots.has("not");
        require(field.is_empty() || is_refused && scene.is_about(&written(&field)))?;
        let first_asked = scene.lines().iter().rposition(|line| line.is_echo());
        let complaints = self.in_tone(Tone::Doubtful);
        let complaints: Vec<usize> = complaints
            .iter()
            .map(|(at, _)| *at)
            .filter(|at| *at >= scene.reply_start() || first_asked < Some(*at) || scene.asks_again())
            .collect();
        let reason = slots.get("texts").filter(|reason| {
            !reason.iter().all(|token| token.is("article answer") || token.is_in("invalid not valid"))
        });
        let is_stuck = scene.asks_again()
            || scene.is_asking
                && scene.answered().next_back().is_some_and(|last| last.question == scene.prompt.question)
                && !self.in_tone(Tone::Error).is_empty();
        match (is_refused, is_stuck, complaints.is_empty()) {
            (true, true, false) => {
                let reason = reason.map(|_| self.presence(slots, self.in_tone(Tone::Doubtful), true));
                all([Ok(self.question().and(Evidence::lines(complaints.last().copied())))].into_iter().chain(reason))
            }
            (false, false, true) if reason.is_none() && !scene.is_mid_answer && scene.answered().next().is_some() => {
                Ok(self.question().and(self.scene.whole_reply()))
            }
            _ => Err(UNREAD),
        }
    }

    /// "My destination shows as Bern"
    pub(super) fn answered(&self, slots: &Captures<'_>) -> Finding {
        let (scene, name) = (self.scene, names::field(slots.slot("field")));
        let wanted =
            names::value(slots.slot("value"), true, &Prompt::default()).filter(|_| !slots.has("not")).ok_or(UNREAD)?;
        let prompt = scene.answered().rfind(|prompt| topic::is_about(prompt, &name)).ok_or(UNREAD)?;
        let asked = &prompt.question;
        require(!scene.is_asking || *asked != scene.prompt.question)?;
        let answer_of = |at: usize| match &scene.lines()[at].role {
            Role::Echo { question, answer } if question == asked => Some((at, answer.trim())),
            _ => None,
        };
        let (at, answer) = (0..scene.lines().len()).rev().find_map(answer_of).ok_or(UNREAD)?;
        // A menu may stay on the screen, with its pointer on the answer.
        let below = if answer.is_empty() && prompt.kind == PromptKind::Menu { prompt.items.len() } else { 0 };
        let rows = scene.lines()[at + 1..].iter().zip(&prompt.items).take(below);
        let pointed: Vec<&str> = rows
            .filter(|(line, item)| line.text.trim() != item.text && line.text.trim_end().ends_with(&item.text))
            .map(|(_, item)| item.label.as_str())
            .collect();
        let answer = if let [only] = pointed[..] { only } else { answer };
        match answer.eq_ignore_ascii_case(&wanted) {
            true => Ok(Evidence::block(at..at + below + 1)),
            false => Err(is_false(format!("The answer is \"{answer}\"."), Check::words(wanted))),
        }
    }

    /// "The password is not shown"
    pub(super) fn hidden(&self, slots: &Captures<'_>) -> Finding {
        let history = self.scene.history;
        let typed = if slots.has("input") { &history.typed } else { &history.secret }.as_ref().ok_or(UNREAD)?;
        if slots.has("not") == slots.has("hidden") {
            texts::find(&self.everywhere(false), typed)
                .ok_or_else(|| is_false("It is not on the screen.", Check::words(typed)))
        } else {
            self.is_absent(typed, false)
        }
    }

    /// A screen cannot show that nothing was saved, but it can show that the program got no further.
    pub(super) fn undone(&self, slots: &Captures<'_>) -> Finding {
        let (scene, deed, thing) = (self.scene, &slots.slot("deed")[0], slots.slot("thing"));
        require(
            deed.is("deed") && !slots.has("not") && !thing.iter().any(|token| token.is("complaint caution output")),
        )?;
        let lines = scene.lines();
        let first = lines.iter().position(|line| line.role != Role::Output).unwrap_or(0);
        let asking = lines.iter().rposition(|line| line.role == Role::Prompt).unwrap_or(lines.len());
        let gives_up = |text: &str| says(text, "giving_up");
        let is_news = |at: &usize| {
            let line = &lines[*at];
            let is_calm =
                line.tone == Tone::Calm && !gives_up(&line.text) && !line.text.trim_start().starts_with(['?', '■']);
            line.role == Role::Output
                && !line.is_blank()
                && (is_calm && *at < asking || text::might_show(&line.text, &deed.word))
        };
        let has_stopped = scene.is_asking
            || scene.exit.is_some_and(|exit| exit.status() != 0)
            || lines.iter().any(|line| gives_up(&line.text));
        match (first..lines.len()).find(is_news) {
            Some(at) => {
                Err(Doubt::Unclear(format!("\"{}\" may mean that something was {}.", lines[at].text.trim(), deed.word)))
            }
            None => require(has_stopped).map(|()| Evidence::block(first..lines.len())),
        }
    }
}
