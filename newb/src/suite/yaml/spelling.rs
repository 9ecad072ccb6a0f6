//! Misspelt keys. Each is reported, and then read as the key that it was meant to be.

use newb_core::base::text;

use super::fault::{Fault, MAX_FAULTS_SHOWN};
use super::keys::{QUESTION, TEST_KEYS};
use super::tree::{MapEntry, Value};
use super::verbs::VERBS;

/// Each entry, with the proper name of its key.
pub(super) fn named<'a>(entries: &'a [MapEntry], faults: &mut Vec<Fault>) -> Vec<(&'static str, &'a MapEntry)> {
    let mut given: Vec<(&str, &MapEntry)> = Vec::new();
    for entry in entries {
        let Some(name) = key_meant(entry, faults) else { continue };
        if let Some((_, first)) = given.iter().find(|(other, _)| *other == name) {
            faults.push(Fault::new(entry.line, format!("`{}` repeats `{}`. Keep one of them.", entry.key, first.key)));
        }
        given.push((name, entry));
    }
    given
}

/// A mistyped key is reported, then taken as meant, so that one slip makes one message.
pub(super) fn key_meant(entry: &MapEntry, faults: &mut Vec<Fault>) -> Option<&'static str> {
    let known = TEST_KEYS.iter().map(|key| key.name).chain([QUESTION]);
    let name = match known.clone().find(|name| name.eq_ignore_ascii_case(&entry.key)) {
        Some(name) => name,
        None if VERBS.iter().any(|verb| verb.name == &*entry.key) && !matches!(entry.value.value, Value::List(_)) => {
            let question = if &*entry.key == "expect" { " A question takes `expect_contains`." } else { "" };
            let text = format!("`{}` is a step, so it goes in the list under `steps`.{question}", entry.key);
            faults.push(Fault::new(entry.line, text));
            return None;
        }
        None => spelling("key", entry, known, faults)?,
    };
    Some(if name == QUESTION { "prompt" } else { name })
}

/// Reports an unknown key, and gives the known one that it is most likely a slip for.
pub(super) fn spelling(
    what: &str,
    entry: &MapEntry,
    known: impl Iterator<Item = &'static str> + Clone,
    faults: &mut Vec<Fault>,
) -> Option<&'static str> {
    let key = text::shorten(&entry.key, 60);
    // Past the faults that will be shown, the search for a spelling is only a cost.
    let meant = (faults.len() <= MAX_FAULTS_SHOWN).then(|| text::nearest(&key, known.clone())).flatten();
    let advice = match meant {
        Some(meant) => format!("Did you mean `{meant}`?"),
        None => format!("The {what}s are: {}.", known.collect::<Vec<_>>().join(", ")),
    };
    faults.push(Fault::new(entry.line, format!("unknown {what} `{key}`. {advice}")));
    meant
}
