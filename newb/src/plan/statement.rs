//! Whether a screen makes a statement, in the author's words give or take small ones. The words must
//! stand together and in order, and nothing around them may take the statement back.

use super::text;
use super::words::{self, EMPTY_WORDS, is_in, singular};

const COPULAS: &str = "is are was were been";
/// Just before the words, these deny them.
const DENIALS: &str = "no not never cannot without unable none nothing zero 0 t if when until unless";
/// Anywhere before them in the clause, these make it doubtful that a thing has happened.
const HEDGES: &str = "no not never cannot unable t failed fail skipped skipping would will could should might if unless until whether partially almost";
/// Just after them, these take it back.
const RETRACTIONS: &str = "not failed no false off none never 0 disabled skipped pending unsuccessfully partially";
const TROUBLES: &str = "error failed failure warning unsuccessfully partially but";
const CROSSES: [&str; 5] = ["✗", "✖", "✘", "❌", "[ ]"];

struct Word {
    text: String,
    /// Which of the line's clauses it is in.
    clause: usize,
}

/// The words that count. A clause ends at punctuation, or where the next `key: value` begins.
fn read(line: &str, keeps_a: bool) -> Vec<Word> {
    let (mut found, mut clause, mut has_key, mut has_value) = (Vec::new(), 0, false, false);
    for piece in line.split(' ') {
        let is_key = piece.ends_with(':') || piece.find('=').is_some_and(|at| at > 0);
        if (is_key && has_key && has_value) || piece.starts_with(['(', '|', '│', '—', '–']) || piece == "-" {
            (clause, has_key) = (clause + 1, false);
        }
        (has_key, has_value) = (has_key || is_key, !piece.ends_with(':') && (has_key || is_key));
        let counts = |word: &String| !is_in(EMPTY_WORDS, word) || (keeps_a && word == "a");
        found.extend(
            words::split(piece)
                .into_iter()
                .filter(counts)
                .map(|word| Word { text: singular(&word).to_owned(), clause }),
        );
        if piece.ends_with([',', ';', '!', '.', ')']) {
            (clause, has_key) = (clause + 1, false);
        }
    }
    found
}

fn is_participle(word: &str) -> bool {
    word.ends_with("ed") || is_in("written built sent done made found", word)
}

struct Statement<'a> {
    text: &'a str,
    /// Its words, and the same with the verb first: "Created 3 files" says "3 files were created".
    orders: Vec<Vec<String>>,
    is_one_clause: bool,
    /// In "plan A", that is no article.
    keeps_a: bool,
    /// It says that something happened or is so, and is not just a phrase.
    is_event: bool,
    /// "The plan is Pro" is not true of "Plan: Pro Max".
    gives_a_value: bool,
    wants_success: bool,
}

impl<'a> Statement<'a> {
    fn new(text: &'a str) -> Self {
        let said = words::split(text);
        let keeps_a = text.split(' ').skip(1).any(|word| word == "A");
        let found = read(&text.replace(" set to ", " "), keeps_a);
        let wanted: Vec<String> = found.iter().map(|word| word.text.clone()).collect();
        let copula = said.iter().rposition(|word| is_in(COPULAS, word));
        let verb = copula
            .and_then(|at| said[at + 1..].iter().find(|word| !is_in(EMPTY_WORDS, word)))
            .filter(|word| is_participle(word));
        let turned = verb.and_then(|verb| wanted.iter().position(|word| word == verb)).map(|at| {
            let mut turned = wanted.clone();
            turned[..=at].rotate_right(1);
            turned
        });
        Self {
            text,
            is_one_clause: found.first().map(|word| word.clause) == found.last().map(|word| word.clause),
            keeps_a,
            is_event: copula.is_some() || said.iter().any(|word| is_participle(word)),
            gives_a_value: copula.is_some_and(|at| at > 0 && said.len() - at <= 4) && verb.is_none(),
            wants_success: said.iter().any(|word| word == "successfully"),
            orders: [wanted].into_iter().chain(turned).collect(),
        }
    }

    fn is_made_by(&self, line: &str) -> bool {
        let (flat, lower) = (text::flatten(line), text::flatten(line).to_lowercase());
        let is_symbol = |c: char| !c.is_alphanumeric() && !".,:;!?'\"-_/’".contains(c);
        let has_symbols = self
            .text
            .split(' ')
            .filter(|piece| piece.contains(is_symbol))
            .all(|piece| text::has_word(&lower, &piece.to_lowercase()));
        let words = read(&flat, self.keeps_a);
        // A cross beside a short claim says that it failed; beside a sentence, that this is the error.
        let is_troubled =
            self.orders[0].len() <= 3 && CROSSES.iter().any(|cross| line.contains(cross) && !self.text.contains(cross));
        let is_verbatim = text::has_word(&flat, self.text) && self.text.starts_with(|c: char| !c.is_lowercase());
        let stands = |order: &Vec<String>, start: usize| {
            end_of(order, &words, start).is_some_and(|end| self.stands(&words, start, end, is_verbatim))
        };
        has_symbols
            && !(is_troubled
                && self.is_event
                && (!is_verbatim || self.orders[0].last().is_some_and(|last| is_participle(last) && last != "failed")))
            && !(self.wants_success && words.iter().any(|word| is_in(TROUBLES, &word.text)))
            && self.orders.iter().any(|order| (0..words.len()).any(|start| stands(order, start)))
    }

    fn stands(&self, words: &[Word], start: usize, end: usize, is_verbatim: bool) -> bool {
        let before = || {
            words[..start]
                .iter()
                .rev()
                .take_while(|word| word.clause == words[start].clause)
                .map(|word| word.text.as_str())
        };
        let after = words.get(end).filter(|word| word.clause == words[end - 1].clause).map(|word| word.text.as_str());
        let is_a_share = words[start].text.starts_with(|c: char| c.is_ascii_digit()) && before().next() == Some("of");
        let is_denied = before().take(2).any(|word| is_in(DENIALS, word))
            || (self.is_event && !is_verbatim && before().any(|word| is_in(HEDGES, word)));
        // A value that is left short is a different value; a sentence that goes on is still said.
        let is_cut_short = self.gives_a_value && after.is_some() && !is_verbatim && end - start <= 3;
        let is_whole = !self.is_one_clause || words[start].clause == words[end - 1].clause;
        is_whole && !is_denied && !is_a_share && !is_cut_short && !after.is_some_and(|word| is_in(RETRACTIONS, word))
    }
}

/// Where `wanted` ends if it starts at `at`. A statement long enough to be told from others may
/// leave out one of the screen's words.
fn end_of(wanted: &[String], words: &[Word], mut at: usize) -> Option<usize> {
    let mut has_spare = wanted.len() >= 4;
    for (index, word) in wanted.iter().enumerate() {
        // A diff puts its sign against a line's first word, and a file may be shown with its folder.
        let is_at = |at: usize| {
            let found = words.get(at).map_or("", |found| found.text.as_str());
            let is_file = word.contains('.') && found.rsplit('/').next() == Some(word);
            found == word || is_file || (at == 0 && found.strip_prefix('+').map(singular) == Some(word))
        };
        let may_skip = |skipped: &Word| {
            skipped.text.chars().all(char::is_alphabetic)
                && !is_in(DENIALS, &skipped.text)
                && !is_in(HEDGES, &skipped.text)
        };
        if !is_at(at) && index > 0 && std::mem::take(&mut has_spare) && words.get(at).is_some_and(may_skip) {
            at += 1;
        }
        at = is_at(at).then_some(at + 1)?;
    }
    Some(at)
}

pub(crate) fn states(screen: &str, statement: &str) -> bool {
    let parsed = Statement::new(statement);
    if parsed.orders[0].is_empty() {
        return text::shows(screen, statement);
    }
    // A program may have wrapped the very words over several lines.
    let is_wrapped = || {
        parsed.orders[0].len() > 2
            && text::shows(screen, statement)
            && !screen.lines().any(|line| text::shows(line, statement))
    };
    screen.lines().any(|line| parsed.is_made_by(line) || super::summary::sums_up(line, statement)) || is_wrapped()
}
