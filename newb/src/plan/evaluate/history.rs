//! Checks on the whole run so far, and not only on the present screen.

use super::Finding::{self, Fails, Holds, Unclear};
use super::{Scene, holds_or};
use crate::plan::statement::Role;
use crate::plan::{Prompt, text, words};

const GIVING_UP: &str = "cancelled canceled aborted aborting abandoned discarded interrupted";

/// A question that has most of the words may be the one that is meant.
pub(super) fn asks(prompt: &Prompt, name: &str) -> Finding {
    if prompt.is_about(name) {
        return Holds;
    }
    let (wanted, asked) = (words::meaningful(name), format!("The question is \"{}\".", prompt.question));
    let shared = wanted.iter().filter(|word| words::names(word, &prompt.text)).count();
    let is_part_of_name = words::meaningful(&prompt.question).iter().all(|word| words::names(word, name));
    if shared * 2 > wanted.len() || (shared > 0 && is_part_of_name) { Unclear(asked) } else { Fails(asked) }
}

impl Scene {
    pub(super) fn has_asked(&self, name: &str) -> Finding {
        let prompts = self.answered().iter().map(|answered| &answered.prompt).chain([self.prompt()]);
        match prompts.map(|prompt| asks(prompt, name)).find(|finding| !matches!(finding, Fails(_))) {
            Some(finding) => finding,
            None if self.exit.is_none() && !self.is_asking() => Unclear("The program is still at work.".to_owned()),
            None => Fails(format!("No question has been about \"{name}\".")),
        }
    }

    pub(super) fn has_answer(&self, name: &str, wanted: &str) -> Finding {
        let asked = self
            .answered()
            .iter()
            .rfind(|answered| answered.prompt.is_about(name))
            .map(|answered| &answered.prompt.question);
        if self.is_asking() && asked == Some(&self.prompt().question) {
            return Unclear(format!("The program is still asking for \"{name}\"."));
        }
        let answer_of = |(_, role): (&str, Role)| match role {
            Role::Echo { question, answer } if Some(&question) == asked => Some(answer),
            _ => None,
        };
        match self.page().lines.into_iter().rev().find_map(answer_of) {
            Some(answer) => {
                holds_or(answer.trim().eq_ignore_ascii_case(wanted), || format!("The answer is \"{answer}\"."))
            }
            None => Unclear(format!("No answer for \"{name}\" is on the screen.")),
        }
    }

    /// A screen cannot show that nothing happened, but it can show that the program got no further.
    pub(super) fn nothing_done(&self, deed: &str) -> Finding {
        let page = self.page();
        let gives_up = |line: &str| words::split(line).iter().any(|word| words::is_in(GIVING_UP, word));
        let first =
            page.lines.iter().position(|(_, role)| matches!(role, Role::Echo { .. } | Role::Prompt)).unwrap_or(0);
        let asking = page
            .lines
            .iter()
            .rposition(|(_, role)| *role == Role::Prompt)
            .filter(|_| self.is_asking())
            .unwrap_or(page.lines.len());
        let is_news = |(line, role): &&(&str, Role)| {
            *role == Role::Output
                && line.contains(char::is_alphanumeric)
                && !line.trim_start().starts_with(['?', '■', '✖'])
                && !gives_up(line)
        };
        let is_told = |(line, role): &&(&str, Role)| {
            matches!(role, Role::Output | Role::Complaint) && text::might_show(line, deed)
        };
        let has_stopped = self.is_asking()
            || self.exit.is_some_and(|exit| exit.status() != 0)
            || page.lines.iter().any(|(line, role)| *role != Role::Prompt && gives_up(line));
        let answers = || page.lines[first..asking.max(first)].iter();
        match answers().find(is_news).or_else(|| page.lines.iter().find(is_told)) {
            None if has_stopped
                && self.scrollback.is_empty()
                && !self.screen.is_alternate()
                && !self.answered().iter().any(|answered| answered.prompt.is_shell()) =>
            {
                Holds
            }
            None => Unclear(format!("Nothing shows whether anything was {deed}.")),
            Some((line, _)) => Unclear(format!("\"{}\" may say that something was {deed}.", line.trim())),
        }
    }

    pub(super) fn has_shown(&self, wanted: &str) -> Finding {
        let screens = || self.asked.iter().map(|asked| &*asked.screen).chain([&*self.screen, &self.scrollback]);
        // A program may move the cursor where another would write a space.
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        match &self.written {
            _ if screens().any(|screen| text::shows(screen, wanted)) => Holds,
            None => Unclear("The program has written more than newb keeps.".to_owned()),
            Some(written)
                if screens().any(|screen| text::might_show(screen, wanted))
                    || text::might_show(&squeezed(written), &squeezed(wanted)) =>
            {
                Unclear(format!("\"{wanted}\" may have been on the screen."))
            }
            Some(_) => Fails(format!("\"{wanted}\" has not been shown.")),
        }
    }

    pub(super) fn occurs(&self, wanted: &str, times: usize) -> Finding {
        let found = text::word_places(&text::flatten(&self.screen), &text::flatten(wanted)).count();
        holds_or(found == times, || format!("\"{wanted}\" is on the screen {found} times."))
    }
}
