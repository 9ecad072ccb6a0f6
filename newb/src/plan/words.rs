//! Comparing an author's wording with a program's. Only words that carry no meaning are passed
//! over, and a denial is never one of them.

/// Dropped from both sides when a statement is looked for.
const EMPTY_WORDS: &str = "a an the is are was were has have had been got gets successfully as";
/// Dropped from the name of a field too.
const EMPTY_IN_A_NAME: &str = "my your our their its his her this that these those it i we you me us them they user of for to in on at \
    as with and or if whether what which who where when how do does be should would will can like want wants wish use please enter \
    select choose pick field prompt question input box value menu list dropdown dialog picker checklist selector screen step option receive get give provide answer existing current ticked desired about s";
const DENIALS: &str = "no not never cannot without unable failed none nothing zero 0 t if when until unless";

/// Words for one thing, the first standing for the rest.
const SYNONYMS: [&str; 20] = [
    "name called named call",
    "number many count amount quantity",
    "folder directory dir",
    "type kind sort",
    "license licence",
    "color colour",
    "repository repo",
    "configuration config",
    "environment env",
    "initialize initialise init",
    "database db",
    "destination going",
    "frequency often schedule",
    "email e-mail",
    "username login",
    "application app",
    "delete remove",
    "continue proceed",
    "information info",
    "confirm confirmation repeat retype again",
];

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

fn singular(word: &str) -> &str {
    word.strip_suffix('s')
        .filter(|rest| rest.len() > 2 && rest.chars().all(char::is_alphabetic) && !rest.ends_with('s'))
        .unwrap_or(word)
}

/// What a word has in common with its other forms and its synonyms.
pub(crate) fn stem(word: &str) -> String {
    let group = SYNONYMS.iter().find(|group| is_in(group, word) || is_in(group, singular(word)));
    let word = group.and_then(|group| group.split(' ').next()).unwrap_or(word);
    if !word.chars().all(|c| c.is_ascii_alphabetic()) {
        return word.replace('-', "");
    }
    let word = word.strip_suffix("ies").map_or_else(|| singular(word).to_owned(), |root| format!("{root}y"));
    let root = ["ing", "ity", "ion", "er", "ed", "e"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending).filter(|root| root.len() > 2));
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
    let has = |word: &str| asked.contains(&stem(word)) || abbreviates(word);
    // "user" means nothing in "asks the user", but is half of "user name".
    let name = if has("username") { name.to_lowercase().replace("user name", "username") } else { name.to_owned() };
    let wanted = Some(meaningful(&name))
        .filter(|words| !words.is_empty())
        .unwrap_or_else(|| split(&name).into_iter().filter(|word| !is_in(EMPTY_WORDS, word)).collect());
    // "The number of sugars" is what "Sugars" asks for.
    let is_implied = |word: &str| wanted.len() > 1 && stem(word) == stem("number");
    let in_compound = |index: usize| {
        wanted.windows(2).enumerate().any(|(at, pair)| (at == index || at + 1 == index) && has(&pair.concat()))
    };
    !wanted.is_empty()
        && wanted.iter().enumerate().all(|(index, word)| has(word) || is_implied(word) || in_compound(index))
}

/// Where `wanted` ends if it starts at `at`. A statement long enough to be told from others may
/// leave out one of the screen's words.
fn end_of(wanted: &[String], words: &[String], mut at: usize, may_skip: impl Fn(usize) -> bool) -> Option<usize> {
    let mut has_spare = wanted.len() >= 4;
    for (index, word) in wanted.iter().enumerate() {
        // A diff puts its sign against the first word of a line, and a file may be shown with its folder.
        let is_at = |at: usize| {
            words.get(at).is_some_and(|found| {
                found == word
                    || found.rsplit('/').next().is_some_and(|file| file == word && word.contains('.'))
                    || (at == 0 && found.strip_prefix('+') == Some(word))
            })
        };
        if !is_at(at) && index > 0 && at < words.len() && std::mem::take(&mut has_spare) && may_skip(at) {
            at += 1;
        }
        at = is_at(at).then_some(at + 1)?;
    }
    Some(at)
}

/// Whether some line of the screen makes this statement: its words side by side and in order (or
/// with the last one first, as "Created 3 files" says "3 files were created"), and not denied.
pub(crate) fn states(screen: &str, statement: &str) -> bool {
    let significant = |text: &str| -> Vec<String> {
        split(text).iter().filter(|word| !is_in(EMPTY_WORDS, word)).map(|word| singular(word).to_owned()).collect()
    };
    let wanted: Vec<String> = statement.split([',', ';', '!', '|']).flat_map(significant).collect();
    let is_passive = split(statement).iter().any(|word| is_in("is are was were been", word));
    let mut turned = wanted.clone();
    if is_passive
        && wanted.last().is_some_and(|last| last.ends_with("ed") || is_in("written built sent done made found", last))
    {
        turned.rotate_right(1);
    }
    // "Successfully" may be left out only where the screen does not report a failure instead.
    let wants_success = split(statement).iter().any(|word| word == "successfully");
    let has_symbols = statement.contains(|c: char| !c.is_alphanumeric() && !" .,:;!?'\"-_/’".contains(c));
    let makes = |line: &str| {
        if has_symbols && !super::text::has_word(&super::text::flatten(line).to_lowercase(), &statement.to_lowercase())
        {
            return false;
        }
        // Each word, with which of the line's clauses it is in: a denial reaches only its own.
        let clauses = line.split_inclusive([',', ';', '!', '|']).flat_map(|part| part.split(". "));
        let (clause, words): (Vec<usize>, Vec<String>) = clauses
            .enumerate()
            .flat_map(|(index, clause)| significant(clause).into_iter().map(move |word| (index, word)))
            .unzip();
        let stands = |at: usize| {
            let may_skip = |index: usize| {
                clause[index] == clause[at]
                    && words[index].chars().all(char::is_alphabetic)
                    && !is_in(DENIALS, &words[index])
            };
            let is_denied_before =
                (at.saturating_sub(2)..at).any(|before| clause[before] == clause[at] && is_in(DENIALS, &words[before]));
            let is_denied_after = |end: usize| {
                end < words.len() && clause[end] == clause[end - 1] && is_in("not failed no false", &words[end])
            };
            !is_denied_before
                && [&wanted, &turned]
                    .iter()
                    .any(|order| end_of(order, &words, at, may_skip).is_some_and(|end| !is_denied_after(end)))
        };
        (0..words.len()).any(stands)
            && !(wants_success && words.iter().any(|word| is_in("error failed failure warning", word)))
    };
    // A program may have wrapped the very words over several lines, or they may be only symbols.
    let is_verbatim = || {
        super::text::shows(screen, statement)
            && (wanted.is_empty() || !screen.lines().any(|line| super::text::shows(line, statement)))
    };
    (!wanted.is_empty() && screen.lines().any(makes)) || is_verbatim()
}
