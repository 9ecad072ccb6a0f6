//! A file that is a map of `defaults` and `tests`.

use super::fault::Fault;
use super::keys::{Fields, KINDS, TEST_KEYS};
use super::spelling::{named, spelling};
use super::tree::{MapEntry, Node, Value};

const PARTS: [&str; 2] = ["defaults", "tests"];
/// Where both are maps, a test's own entries are added to the default's.
const MERGED: [&str; 4] = ["env", "stubs", "files", "base_urls"];

/// Each key by its proper name.
#[derive(Default)]
pub(super) struct Defaults<'a>(Vec<(&'static str, &'a MapEntry)>);

/// The file's defaults, and its tests.
pub(super) fn split<'a>(document: &'a Node, faults: &mut Vec<Fault>) -> (Defaults<'a>, &'a [Node]) {
    let part_of = |entry: &MapEntry| PARTS.into_iter().find(|part| part.eq_ignore_ascii_case(&entry.key));
    let entries = match &document.value {
        Value::Map(entries) if entries.iter().any(|entry| part_of(entry).is_some()) => entries,
        _ => return (Defaults::default(), document.items()),
    };
    let (mut defaults, mut tests, mut seen) = (Defaults::default(), &[][..], Vec::new());
    for entry in entries.iter() {
        let part = part_of(entry).or_else(|| spelling("key", entry, PARTS.into_iter(), faults));
        if part.is_some() && seen.contains(&part) {
            faults.push(Fault::new(entry.line, format!("`{}` is given twice. Keep one of them.", entry.key)));
        }
        seen.push(part);
        match (part, &entry.value.value) {
            (Some("tests"), _) => tests = entry.value.items(),
            (Some(_), Value::Map(entries)) => defaults = read(entries, faults),
            (Some(_), _) => {
                faults.push(Fault::new(entry.line, "`defaults` takes a map of a test's keys, such as `{timeout: 30}`."))
            }
            (None, _) => {}
        }
    }
    (defaults, tests)
}

pub(super) fn is_allowed(key: &str) -> bool {
    key == "spawn" || !(KINDS.contains(&key) || ["name", "steps"].contains(&key))
}

fn read<'a>(entries: &'a [MapEntry], faults: &mut Vec<Fault>) -> Defaults<'a> {
    let mut given = named(entries, faults);
    given.retain(|(name, entry)| {
        let is_own = !is_allowed(name);
        faults.extend(
            is_own.then(|| Fault::new(entry.line, format!("`{name}` cannot be a default. Give it to each test."))),
        );
        faults.extend(Fields::default().set(name, entry).and_then(Result::err).into_iter().flatten());
        !is_own
    });
    Defaults(given)
}

impl Defaults<'_> {
    /// A test's keys, with each default that a test of its kind can have.
    pub(super) fn apply(
        &self,
        given: &[(&'static str, &MapEntry)],
        kind: Option<&str>,
    ) -> Vec<(&'static str, MapEntry)> {
        let mut all: Vec<_> = given.iter().map(|(name, entry)| (*name, MapEntry::clone(entry))).collect();
        let fits = |name: &str| {
            TEST_KEYS.iter().any(|key| key.name == name && kind.is_some_and(|kind| key.with.contains(&kind)))
        };
        for (name, default) in self.0.iter().filter(|(name, _)| fits(name)) {
            let Some((_, own)) = all.iter_mut().find(|(own, _)| own == name) else {
                all.push((name, MapEntry::clone(default)));
                continue;
            };
            if let (true, Value::Map(first), Value::Map(more)) =
                (MERGED.contains(name), &default.value.value, &own.value.value)
            {
                let kept = first.iter().filter(|entry| more.iter().all(|other| other.key != entry.key));
                own.value = own.value.with(Value::Map(kept.chain(more.iter()).cloned().collect()));
            }
        }
        all
    }
}
