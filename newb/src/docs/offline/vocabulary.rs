//! The other ways in which docs may write a word, from the two tables beside this file.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::words::{Phrase, rows, terms};

static SYNONYMS: LazyLock<HashMap<Phrase, Vec<Phrase>>> = LazyLock::new(|| {
    let mut table: HashMap<Phrase, Vec<Phrase>> = HashMap::new();
    let both_ways = rows(include_str!("synonyms.txt")).map(|row| (row, row));
    let one_way = rows(include_str!("hints.txt")).filter_map(|row| row.split_once(':'));
    for (asked, written) in both_ways.chain(one_way) {
        let written: Vec<Phrase> = written.split(',').map(terms).collect();
        for phrase in asked.split(',').map(terms) {
            let known = table.entry(phrase.clone()).or_default();
            for other in &written {
                known.extend((*other != phrase && !known.contains(other)).then(|| other.clone()));
            }
        }
    }
    table
});

pub(super) fn synonyms(phrase: &[String]) -> &'static [Phrase] {
    SYNONYMS.get(phrase).map_or(&[], Vec::as_slice)
}
