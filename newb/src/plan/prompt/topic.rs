//! What a question is about: its own words, and the kinds of thing that they or its items imply.

use super::{Kind, Prompt, names_a_secret};
use crate::plan::words;

impl Prompt {
    /// Whether `name` is a name for this question.
    pub(crate) fn is_about(&self, name: &str) -> bool {
        let question = &format!("{} {}", self.question, self.implied());
        // "Type DELETE to remove it" does not ask for REMOVE.
        let shouted = |text: &str| {
            text.split(|c: char| !c.is_alphabetic())
                .filter(|word| word.len() > 3 && !word.contains(char::is_lowercase))
                .map(str::to_owned)
                .collect::<Vec<_>>()
        };
        let to_type = shouted(&self.question);
        if !to_type.is_empty() && shouted(name).iter().any(|word| !to_type.contains(word)) {
            return false;
        }
        words::names(name, question)
            || (!self.fields.is_empty() && words::names(name, &format!("{} form", self.title)))
            || self.is_about_in_its_setting(name, question)
    }

    /// Under the title "New meeting", "Name" asks for the meeting name.
    fn is_about_in_its_setting(&self, name: &str, question: &str) -> bool {
        let named = words::meaningful(name).join(" ");
        let has_no_other_topic = words::meaningful(&self.question)
            .iter()
            .all(|word| words::names(word, &named) || words::is_in("many new", word));
        let is_asked = |word: &String| words::names(word, question);
        has_no_other_topic
            && words::meaningful(name).iter().any(is_asked)
            && words::names(name, &format!("{question} {} {}", self.title, self.setting))
    }

    /// "How many?" and "Are you sure?" leave it to the reader to know of what.
    pub(crate) fn has_no_topic(&self) -> bool {
        let idle = "many much sure continue proceed ok okay correct right all look looks good ready confirm go ahead anyway really choice option move now next number";
        words::meaningful(&self.question).iter().all(|word| words::is_in(idle, word))
    }

    /// "Who may install it?" and "How many to apply?" leave their object to what came before.
    pub(crate) fn has_unnamed_object(&self) -> bool {
        let asked = words::split(&self.question);
        asked.iter().any(|word| words::is_in("it them", word)) || asked.windows(2).any(|pair| pair == ["many", "to"])
    }

    /// It is as short as "Name", so that more words do not make it another question.
    pub(crate) fn has_one_topic(&self) -> bool {
        words::meaningful(&self.question).len() == 1
    }

    fn implied(&self) -> String {
        // "Repeat for confirmation" does not say what is to be repeated.
        let repeats =
            self.kind == Kind::Password && words::names("confirm", &self.question) && !names_a_secret(&self.question);
        match self.kind {
            _ if repeats => "password passphrase".to_owned(),
            _ if self.takes_yes_or_no() => "confirm first next one".to_owned(),
            Kind::Search => format!("search filter query {}", self.kinds()),
            _ => self.kinds(),
        }
    }

    /// "How big?" asks for a size, and so does a list of Small and Large.
    fn kinds(&self) -> String {
        let (asked, labels) =
            (words::split(&self.question), self.items.iter().map(|item| words::split(&item.label.replace('-', " "))));
        let labels: Vec<Vec<String>> = labels.collect();
        let is_implied = |(_, signs): &(&str, &str)| {
            let (in_question, members) = signs.split_once('|').unwrap_or((signs, ""));
            let has =
                |list: &str, said: &[String]| list.split_whitespace().any(|sign| said.iter().any(|word| word == sign));
            let is_last =
                |sign: &str| sign.strip_suffix('$').is_some_and(|sign| asked.last().is_some_and(|last| last == sign));
            let count = labels.iter().filter(|label| has(members, label)).count();
            has(in_question, &asked)
                || in_question.split_whitespace().any(is_last)
                || (count > 1 && count * 2 >= labels.len())
        };
        words::entries(include_str!("kinds.txt"))
            .filter(is_implied)
            .map(|(kinds, _)| kinds)
            .collect::<Vec<_>>()
            .join(" ")
    }
}
