//! Comparing an author's wording with a program's. Only words that carry no meaning are passed
//! over, and a denial is never one of them.

use std::collections::HashMap;
use std::sync::LazyLock;

/// Dropped from both sides when a statement is looked for.
pub(super) const EMPTY_WORDS: &str = "a an the is are was were has have had been got gets successfully as";
/// Dropped from the name of a field too.
const EMPTY_IN_A_NAME: &str = "my your our their its his her this that these those it i we you me us them they user of for to in on at \
    as with and or if whether what which who where when how do does be been being should would will can like want wants wish use please enter \
    select choose pick field prompt question input box value menu list dropdown dialog picker checklist selector screen step option receive get give provide answer existing current need needs contents content panel pane suggested prefilled ticked desired before about s m am warning";

/// "The ZIP code" is what "ZIP" asks for.
const IDLE_HEADS: &str =
    "order toggle switch code level options setting settings method mode choice choices selection slot";

/// Words for one thing, the first standing for the rest.
const SYNONYMS: &[&str] = &[
    "buy purchase",
    "book reserve",
    "overwrite replace",
    "restart reboot",
    "save write",
    "start begin launch",
    "quit exit",
    "create creation generate",
    "cost price",
    "car vehicle",
    "surname lastname",
    "weight weigh",
    "length long duration",
    "age old",
    "pay payment",
    "choose choice",
    "retry retries",
    "password passphrase",
    "name called named call",
    "number many count amount quantity",
    "folder directory dir",
    "type kind sort",
    "minimum min",
    "maximum max",
    "phone telephone",
    "authentication auth",
    "certificate cert",
    "description describe",
    "license licence",
    "color colour",
    "repository repo",
    "configuration config",
    "environment env",
    "initialize initialise init",
    "database db",
    "frequency often schedule",
    "email e-mail",
    "username login",
    "application app",
    "delete remove removal deletion removing deleting",
    "continue proceed",
    "information info",
    "confirm confirmation repeat retype again",
];

/// Each `name = definition` of a table. An indented line carries on the one before.
pub(crate) fn entries(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut rest = table;
    std::iter::from_fn(move || {
        loop {
            let end = rest.match_indices('\n').map(|(at, _)| at).find(|at| !rest[at + 1..].starts_with(' '))?;
            let entry = &rest[..end];
            rest = &rest[end + 1..];
            if let Some(definition) = entry.split_once(" = ").filter(|_| !entry.starts_with('#')) {
                return Some(definition);
            }
        }
    })
}

/// A number that is spelt out.
pub(crate) fn number(word: &str) -> Option<usize> {
    let small = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
    small.split(' ').position(|named| named == word)
}

pub(crate) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Lower-case words. Dots, dashes and slashes inside a word are part of it.
pub(crate) fn split(text: &str) -> Vec<String> {
    let is_inner = |c: char| "._-/@+#$".contains(c);
    let words = text.split(|c: char| !c.is_alphanumeric() && !is_inner(c));
    let trimmed = words.map(|word| {
        let is_negative = word.starts_with('-') && word[1..].starts_with(|c: char| c.is_ascii_digit());
        (if is_negative { word } else { word.trim_start_matches(['.', '_']) }).trim_end_matches(['.', '_', '-'])
    });
    trimmed.filter(|word| word.contains(char::is_alphanumeric)).map(str::to_lowercase).collect()
}

pub(crate) fn singular(word: &str) -> &str {
    word.strip_suffix('s')
        .filter(|rest| rest.len() > 2 && rest.chars().all(char::is_alphabetic) && !rest.ends_with('s'))
        .unwrap_or(word)
}

/// What a word has in common with its other forms and its synonyms.
pub(crate) fn stem(word: &str) -> String {
    static FIRSTS: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
        let pairs = |group: &&'static str| {
            let first = root(group.split(' ').next().unwrap_or(group));
            group.split(' ').map(move |word| (root(word), first.clone()))
        };
        SYNONYMS.iter().flat_map(pairs).collect()
    });
    let root = root(word);
    FIRSTS.get(&root).cloned().unwrap_or(root)
}

fn root(word: &str) -> String {
    if !word.chars().all(|c| c.is_ascii_alphabetic()) {
        return word.replace('-', "");
    }
    let word = word.strip_suffix("ship").filter(|root| root.len() > 4).unwrap_or(word);
    let word = word
        .strip_suffix("ies")
        .or(word.strip_suffix("ication"))
        .map_or_else(|| singular(word).to_owned(), |root| format!("{root}y"));
    let root = ["ment", "ation", "ating", "ated", "ate", "ing", "ity", "ion", "er", "ed", "ally", "al", "ly", "e"]
        .iter()
        .find_map(|ending| {
            word.strip_suffix(ending).filter(|root| root.len() > 2 + usize::from(ending.starts_with(['a', 'm'])))
        });
    // "Watering" must come to the same as "water".
    let root = root
        .map(|root| root.strip_suffix("er").filter(|short| short.len() > 2 && word.ends_with("ing")).unwrap_or(root));
    let mut root = root.unwrap_or(&word).to_owned();
    if root.len() > 3 && root.as_bytes()[root.len() - 1] == root.as_bytes()[root.len() - 2] {
        root.pop();
    }
    root
}

pub(crate) fn yes_or_no(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "y" | "yes" | "true" => Some(true),
        "n" | "no" | "false" => Some(false),
        _ => None,
    }
}

/// The words of a name or a claim that carry meaning.
pub(crate) fn meaningful(text: &str) -> Vec<String> {
    let mut words = split(text);
    words.retain(|word| !is_in(EMPTY_WORDS, word) && !is_in(EMPTY_IN_A_NAME, word));
    words
}

/// Whether every word of `name` that carries meaning is in `question`.
pub(crate) fn names(name: &str, question: &str) -> bool {
    let written = split(question);
    let parts = written.iter().flat_map(|word| word.split(['-', '_', '/', '.']));
    let joined = written.windows(2).map(<[String]>::concat);
    let asked: Vec<String> =
        parts.map(stem).chain(written.iter().cloned().chain(joined).map(|word| stem(&word))).collect();
    let abbreviates = |word: &str| {
        word.len() >= 4 && written.iter().any(|whole| whole.len() >= 2 * word.len() && whole.starts_with(word))
    };
    let has = |word: &str| {
        if word == "not" {
            written.iter().any(|own| own == word)
        } else {
            asked.contains(&stem(word)) || abbreviates(word)
        }
    };
    // "user" means nothing in "asks the user", but is half of "user name".
    let name = if has("username") { name.to_lowercase().replace("user name", "username") } else { name.to_owned() };
    // A name such as "how I will get it" has only small words, and then they count.
    let small = || {
        split(&name)
            .into_iter()
            .filter(|word| !is_in(EMPTY_WORDS, word) && !is_in("i we you my your me us they", word))
            .collect()
    };
    let wanted = Some(meaningful(&name)).filter(|words| !words.is_empty()).unwrap_or_else(small);
    // "The number of sugars" is what "Sugars" asks for, and "email address" what "Email" does.
    let names_all_asked = || meaningful(question).iter().all(|word| wanted.iter().any(|own| stem(own) == stem(word)));
    let is_implied = |word: &str| {
        let is_head = wanted.last().is_some_and(|last| last == word)
            && is_in("address name path type", word)
            && names_all_asked();
        let is_idle_head = wanted.last().is_some_and(|last| last == word) && is_in(IDLE_HEADS, word);
        let is_idle_lead = wanted[0] == word && is_in("place thing", word);
        wanted.len() > 1 && (stem(word) == stem("number") || is_head || is_idle_head || is_idle_lead)
    };
    let in_compound = |index: usize| {
        wanted.windows(2).enumerate().any(|(at, pair)| {
            (at == index || at + 1 == index)
                && written.iter().any(|own| singular(&own.replace('-', "")) == singular(&pair.concat()))
        })
    };
    !wanted.is_empty()
        && !is_another(&split(&name), &written)
        && are_in_order(&wanted, &written)
        && wanted.iter().enumerate().all(|(index, word)| has(word) || is_implied(word) || in_compound(index))
}

/// Whether a word that usually means nothing here tells two fields apart.
fn is_another(name: &[String], question: &[String]) -> bool {
    let has = |words: &[String], list: &str| words.iter().any(|word| is_in(list, word));
    let whose = name
        .windows(2)
        .find(|pair| is_in("user s your my", &pair[0]) && pair[1] == "name" && (pair[0] != "s" || has(name, "user")));
    let is_anothers_name = question.windows(2).any(|pair| {
        pair[1] == "name"
            && !is_in("user your my full first last display passenger customer author a the enter", &pair[0])
    });
    let direction = name
        .iter()
        .rfind(|word| !is_in("prompt field question", word))
        .filter(|last| is_in("to from", last) && name.len() > 1);
    (whose.is_some() && is_anothers_name)
        || (has(name, "current existing") && has(question, "new") && !has(question, "current existing"))
        || direction.is_some_and(|direction| has(question, "to from") && !question.contains(direction))
}

/// "Copy a.txt to b.txt" is not "copy b.txt to a.txt".
fn are_in_order(name: &[String], question: &[String]) -> bool {
    let is_given = |word: &&String| word.contains(|c: char| c.is_numeric() || "./".contains(c));
    let has_direction = question.iter().any(|word| is_in("to from into with", word));
    !has_direction
        || name.iter().filter(is_given).filter_map(|word| question.iter().position(|own| own == word)).is_sorted()
}
