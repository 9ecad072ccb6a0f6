//! Whether an author's words name a question: its own words, or the kinds of thing that it implies.

use std::cell::LazyCell;
use std::sync::LazyLock;

use newb_core::plan::{Prompt, PromptKind};

use super::lexicon::{self, is, root};
use super::token::words;

/// The words of a name that carry meaning.
pub(super) fn meaningful(text: &str) -> Vec<String> {
    words(text).into_iter().filter(|word| !is("small", word)).collect()
}

/// Whether every word of `name` that carries meaning is in `question`, and nothing there changes them.
pub(super) fn names(name: &str, question: &str) -> bool {
    let (named, written) = (words(&name.to_lowercase().replace("user name", "username")), words(question));
    let joined = |at: usize| written.get(at + 1).map(|next| root(&format!("{}{next}", written[at])));
    let roots: Vec<Vec<String>> = (0..written.len())
        .map(|at| {
            let parts = written[at].split(['-', '_', '/', '.']).map(root);
            parts.chain([root(&written[at].replace('-', "")), written[at].clone()]).chain(joined(at)).collect()
        })
        .collect();
    let place = |word: &str| {
        let (own, closed) = (root(word), root(&word.replace('-', "")));
        let abbreviates = |whole: &String| word.len() >= 4 && whole.len() >= 2 * word.len() && whole.starts_with(word);
        let by_root = roots.iter().position(|roots| roots.contains(&own) || roots.contains(&closed));
        by_root.or_else(|| written.iter().position(abbreviates))
    };
    // A name such as "how I will get it" has only small words, and then they count.
    let without = |list: &str| named.iter().filter(|word| !is(list, word)).cloned().collect::<Vec<_>>();
    let wanted = Some(without("small")).filter(|words| !words.is_empty()).unwrap_or_else(|| without("pronoun"));
    let in_compound = |at: usize| {
        let mut pairs = wanted.windows(2).enumerate().filter(|(first, _)| *first == at || first + 1 == at);
        pairs.find_map(|(_, pair)| place(&pair.concat()))
    };
    let places: Vec<Option<usize>> =
        (0..wanted.len()).map(|at| place(&wanted[at]).or_else(|| in_compound(at))).collect();
    // "The number of sugars" is what "Sugars" asks for, and "email address" what "Email" does.
    let names_all_asked = || {
        let asked =
            written.iter().enumerate().filter(|(at, word)| !is("small", word) || *at > 0 && is("named_head", word));
        asked.into_iter().all(|(_, word)| named.iter().any(|own| root(own) == root(word)))
    };
    let is_implied = |at: usize| {
        let is_head = at + 1 == wanted.len()
            && (is("idle_head", &wanted[at]) || is("named_head", &wanted[at]) && names_all_asked());
        wanted.len() > 1 && (is_head || root(&wanted[at]) == root("number"))
    };
    let found: Vec<usize> = places.iter().flatten().copied().collect();
    let is_given = |at: &&usize| written[**at].contains(|c: char| c.is_numeric() || "./".contains(c));
    // "Copy a.txt to b.txt" is not "copy b.txt to a.txt".
    let is_in_order = !written.iter().any(|word| is("to from", word)) || found.iter().filter(is_given).is_sorted();
    !found.is_empty()
        && (0..wanted.len()).all(|at| places[at].is_some() || is_implied(at))
        && is_in_order
        && !is_another(&named, &written)
}

/// Whether a word that usually means nothing here tells two fields apart.
fn is_another(name: &[String], question: &[String]) -> bool {
    let has = |words: &[String], any: &[&str]| words.iter().any(|word| any.contains(&word.as_str()));
    let is_own_name = name.windows(2).any(|pair| ["user", "your", "my"].contains(&&*pair[0]) && pair[1] == "name")
        || name.windows(3).any(|three| three == ["user", "s", "name"]);
    let is_anothers_name = question.windows(2).any(|pair| pair[1] == "name" && !is("own_name", &pair[0]));
    let direction =
        name.iter().rfind(|word| !is("any_field", word)).filter(|last| is("to from", last) && name.len() > 1);
    let old = ["current", "existing"];
    (is_own_name && is_anothers_name)
        || (has(name, &old) && has(question, &["new"]) && !has(question, &old))
        || direction.is_some_and(|direction| has(question, &["to", "from"]) && !question.contains(direction))
}

/// "The project name" is not what "Project owner's name" asks for, though it has both words.
fn is_parted(name: &str, question: &str) -> bool {
    let (named, asked) = (meaningful(name), meaningful(question));
    let is_named = |word: &String| named.iter().any(|own| root(own) == root(word));
    let (Some(first), Some(last)) = (asked.iter().position(is_named), asked.iter().rposition(is_named)) else {
        return false;
    };
    let is_plain = |word: &String| word.chars().all(char::is_alphabetic) && question.contains(word.as_str());
    let changes = question.contains("'s ") || words(question).iter().any(|word| word == "of");
    changes && asked[first..last].iter().any(|word| !is_named(word) && is_plain(word))
}

/// Whether `name` is a name for this question.
pub(super) fn is_about(prompt: &Prompt, name: &str) -> bool {
    let question = format!("{} {}", prompt.question, implied(prompt, name));
    // "Type DELETE to remove it" does not ask for REMOVE.
    let shouted = |text: &str| -> Vec<String> {
        let words = text.split(|c: char| !c.is_alphabetic());
        words.filter(|word| word.len() > 3 && !word.contains(char::is_lowercase)).map(str::to_owned).collect()
    };
    let to_type = shouted(&prompt.question);
    if !to_type.is_empty() && shouted(name).iter().any(|word| !to_type.contains(word)) {
        return false;
    }
    // Under the title "New meeting", "Name" asks for the meeting name.
    let is_so_in_its_setting = || {
        let is_named = |word: &String| names(word, name) || ["many", "new"].contains(&word.as_str());
        meaningful(&prompt.question).iter().all(is_named)
            && meaningful(name).iter().any(|word| names(word, &question))
            && names(name, &format!("{question} {} {}", prompt.title, prompt.setting))
    };
    (names(name, &question) && !is_parted(name, &prompt.question))
        || (!prompt.fields.is_empty() && names(name, &format!("{} form", prompt.title)))
        || is_so_in_its_setting()
}

/// What the question asks for without saying so, as far as `name` may speak of it.
fn implied(prompt: &Prompt, name: &str) -> String {
    let asked = words(&prompt.question);
    match prompt.kind {
        // "Repeat for confirmation" does not say what is to be repeated.
        PromptKind::Password if names("confirm", &prompt.question) && !asked.iter().any(|word| is("secret", word)) => {
            "password".to_owned()
        }
        _ if prompt.takes_yes_or_no() => "confirm first next one".to_owned(),
        PromptKind::Search => format!("search filter query {}", kinds(prompt, &asked, name)),
        _ => kinds(prompt, &asked, name),
    }
}

/// "How big?" asks for a size, and so does a list of Small and Large.
fn kinds(prompt: &Prompt, asked: &[String], name: &str) -> String {
    static KINDS: LazyLock<Vec<(&str, Vec<String>, &str)>> = LazyLock::new(|| {
        let with_roots = |(kinds, signs): (&'static str, _)| (kinds, kinds.split(' ').map(root).collect(), signs);
        lexicon::entries(include_str!("kinds.txt")).map(with_roots).collect()
    });
    let named: Vec<String> = words(name).iter().map(|word| root(&word.replace('-', ""))).collect();
    let labels = LazyCell::new(|| {
        prompt.items.iter().take(50).map(|item| words(&item.label.replace('-', " "))).collect::<Vec<_>>()
    });
    let is_implied = |signs: &str| {
        let (in_question, members) = signs.split_once('|').unwrap_or((signs, ""));
        let has =
            |list: &str, said: &[String]| list.split_whitespace().any(|sign| said.iter().any(|word| word == sign));
        let is_last =
            |sign: &str| sign.strip_suffix('$').is_some_and(|sign| asked.last().is_some_and(|last| last == sign));
        let count = labels.iter().filter(|label| has(members, label)).count();
        has(in_question, asked)
            || in_question.split_whitespace().any(is_last)
            || (count > 1 && count * 2 >= labels.len())
    };
    let kinds =
        KINDS.iter().filter(|(_, roots, signs)| roots.iter().any(|root| named.contains(root)) && is_implied(signs));
    kinds.map(|(kinds, ..)| *kinds).collect::<Vec<_>>().join(" ")
}
