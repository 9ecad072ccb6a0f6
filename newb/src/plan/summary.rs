//! A line that sums things up as `Done: size=Large extras=[A,B]`, held against a sentence that says
//! the same in its own order. Every word must be the line's, and a key only with its own value.

use super::words::{self, EMPTY_WORDS, is_in, singular};

/// These join the parts of such a sentence without saying how they are related.
const JOINING: &str = "in with and for of on at it s";
const NOTHING: &str = "no not never false none off failed error cancelled aborted skipped";

struct Field {
    key: String,
    /// The words of each element.
    values: Vec<Vec<String>>,
}

/// The words of the label, and the fields.
fn read(line: &str) -> (Vec<String>, Vec<Field>) {
    let (mut label, mut pairs) = (Vec::new(), Vec::<(&str, String)>::new());
    for piece in line.split(' ') {
        match (piece.split_once('='), pairs.last_mut()) {
            (Some((key, value)), _) => pairs.push((key, value.to_owned())),
            (None, Some((_, value))) => value.extend([" ", piece]),
            (None, None) => label.extend(words::split(piece)),
        }
    }
    let field = |(key, value): (&str, String)| Field {
        key: singular(&key.to_lowercase()).to_owned(),
        values: value.split(',').map(words::split).filter(|value| !value.is_empty()).collect(),
    };
    (label, pairs.into_iter().map(field).collect())
}

/// What each stretch of the sentence is, by the field's index.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Key(usize),
    Value(usize),
    Copula,
}

pub(super) fn sums_up(line: &str, sentence: &str) -> bool {
    let (label, fields) = read(line);
    if fields.len() < 2 || label.iter().any(|word| is_in(NOTHING, word)) {
        return false;
    }
    let (said, mut parts, mut at) = (words::split(sentence), Vec::new(), 0);
    while let Some(word) = said.get(at) {
        let last_key =
            parts.iter().rev().find_map(|part| if let Part::Key(index) = part { Some(*index) } else { None });
        let elements =
            fields.iter().enumerate().flat_map(|(index, field)| field.values.iter().map(move |value| (index, value)));
        let value = elements
            .filter(|(_, value)| said[at..].starts_with(value))
            .max_by_key(|(index, value)| (value.len(), Some(*index) == last_key));
        match (fields.iter().position(|field| field.key == singular(word)), value) {
            (Some(index), value) if value.is_none_or(|(_, value)| value.len() == 1) => parts.push(Part::Key(index)),
            (_, Some((index, value))) => {
                // A number, or a yes, means nothing without its key.
                let needs_key =
                    value[0].starts_with(|c: char| c.is_ascii_digit()) || words::yes_or_no(&value[0]).is_some();
                let has_key = last_key == Some(index)
                    || said.get(at + value.len()).is_some_and(|next| singular(next) == fields[index].key);
                if needs_key && !has_key {
                    return false;
                }
                parts.push(Part::Value(index));
                at += value.len() - 1;
            }
            _ if is_in("is are was were", word) => parts.push(Part::Copula),
            _ if label.contains(word) || is_in(EMPTY_WORDS, word) || is_in(JOINING, word) => {}
            _ => return false,
        }
        at += 1;
    }
    let is_bound = |(at, part): (usize, &Part)| {
        let Part::Key(index) = *part else { return true };
        let is_whole = parts.iter().filter(|part| **part == Part::Value(index)).count() == fields[index].values.len();
        match (at.checked_sub(1).map(|before| parts[before]), &parts[at + 1..]) {
            (_, [Part::Copula, Part::Value(next), ..]) => *next == index && is_whole,
            (_, [Part::Value(next), ..]) if *next == index => true,
            (before, _) => before == Some(Part::Value(index)),
        }
    };
    parts.iter().any(|part| matches!(part, Part::Value(_))) && parts.iter().enumerate().all(is_bound)
}
