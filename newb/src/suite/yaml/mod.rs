//! Tests files. A file gives all of its tests or none: every mistake in it is reported at once,
//! with its line, before anything runs.

mod cases;
mod checks;
mod defaults;
mod fault;
mod forms;
mod http;
mod identity;
mod keys;
mod order;
mod scenario;
mod schema;
mod spelling;
mod step;
mod table;
mod test;
mod tree;
mod values;
mod verbs;

use std::collections::HashMap;
use std::path::Path;

use fault::{Fault, MAX_FAULTS_SHOWN};
use newb_core::base::error::{Error, Result};
use newb_core::base::text::{self, shown};
pub(crate) use schema::{schema, verbs};
pub(crate) use verbs::Verb;

use super::Test;

const MAX_BYTES: u64 = 8 << 20;
/// The tests in the file at the absolute path `file`, in the order written.
pub(crate) fn load(file: &Path) -> Result<Vec<Test>> {
    parse(&read(file)?, file)
}

/// One test of a file that is known to have no mistake, read without parsing the others. This
/// gives up on a test that does not stand alone: one with an alias, defaults or cases, or with no name of its own.
pub(crate) fn load_one(file: &Path, name: &str) -> Option<Test> {
    let source = read(file).ok().filter(|source| !source.to_ascii_lowercase().contains("defaults"))?;
    let mut named = source.match_indices(name).map(|(at, _)| at).filter(|&at| {
        source[..at].trim_end_matches([' ', '"', '\'']).ends_with("name:")
            && source[at + name.len()..].starts_with(['\n', '"', '\'', ',', '}'])
    });
    // In a part of the file, a test with no name gets another test's default name.
    let at = named.next().filter(|_| name != "test_0")?;
    let start = source[..at].rfind("\n- ").map_or(0, |newline| newline + 1);
    let end = source[at..].find("\n- ").map_or(source.len(), |newline| at + newline + 1);
    let alone = "\n".repeat(text::line_at(&source, start) - 1) + &source[start..end];
    let [test] = parse(&alone, file).ok()?.try_into().ok()?;
    (test.id.name == name).then_some(test)
}

pub(crate) fn read(file: &Path) -> Result<String> {
    text::read(file, MAX_BYTES).map_err(|cause| Error::fatal(format!("Cannot read {}: {cause}.", shown(file))))
}

/// The tests in `source`, which is the text of `file`.
pub(crate) fn parse(source: &str, file: &Path) -> Result<Vec<Test>> {
    let mut faults = Vec::new();
    let tests = match tree::parse(source, &mut faults) {
        Ok(Some(document)) => read_tests(&document, file, &mut faults),
        other => {
            faults.push(other.err().unwrap_or_else(no_test));
            Vec::new()
        }
    };
    if faults.is_empty() {
        return Ok(tests);
    }
    faults.extend(no_break_space(source));
    // An alias repeats the mistakes of what it stands for.
    faults.sort();
    faults.dedup();
    let file = shown(file);
    let lines = faults.iter().take(MAX_FAULTS_SHOWN);
    let mut lines: Vec<_> =
        lines.map(|fault| format!("{file}:{}: {}", fault.line, text::shorten(&fault.text, 2000))).collect();
    if faults.len() > MAX_FAULTS_SHOWN {
        lines.push(format!("{file}: and {} more mistakes.", faults.len() - MAX_FAULTS_SHOWN));
    }
    Err(Error::fatal(lines.join("\n")))
}

/// Text copied from a web page has these where YAML needs real spaces, and they look the same.
fn no_break_space(source: &str) -> Option<Fault> {
    let at = ["\n\u{a0}", " \u{a0}", ":\u{a0}", "-\u{a0}"].iter().filter_map(|place| source.find(place)).min()?;
    Some(Fault::new(
        text::line_at(source, at + 1),
        "this line has a no-break space (U+00A0). Type a plain space instead.",
    ))
}

fn no_test() -> Fault {
    Fault::new(1, "this file has no test. Add one, or delete the file.")
}

fn read_tests(document: &tree::Node, file: &Path, faults: &mut Vec<Fault>) -> Vec<Test> {
    let (defaults, nodes) = defaults::split(document, faults);
    faults.extend(nodes.is_empty().then(no_test));
    let mut names = HashMap::new();
    let mut tests = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        for ((name, line), test) in test::read(node, &defaults, file, index, faults) {
            if let Some(first) = names.insert(name.clone(), line) {
                faults
                    .push(Fault::new(line, format!("the name `{name}` is already used on line {first}. Rename one.")));
            }
            tests.extend(test);
        }
    }
    tests
}
