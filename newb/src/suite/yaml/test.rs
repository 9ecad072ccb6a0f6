//! One test of a tests file: which keys go together, and which it cannot do without.

use std::path::Path;

use newb_core::cassette::TestId;

use super::forms::{Any, Text};
use super::keys::{Fields, GRADERS, KINDS, QUESTION, TEST_KEYS, VERBS};
use super::tree::{MapEntry, Node, Value};
use super::{Fault, identity, spelling};
use crate::flow::attempt::Task;
use crate::flow::question::{Graders, Question};
use crate::suite::{Attempt, Kind, Session, Test, Unnamed};

/// The test's name with its line, which even a faulty test has, and the test if it can be made.
pub(super) fn read(node: &Node, file: &Path, index: usize, faults: &mut Vec<Fault>) -> ((String, usize), Option<Test>) {
    let default_name = format!("test_{index}");
    let Value::Map(entries) = &node.value else {
        let text = "a tests file is a list of tests, each with keys such as `spawn:` and `steps:`, or `prompt:`.";
        faults.push(Fault::new(node.line, text));
        return ((default_name, node.line), None);
    };
    let faults_before = faults.len();
    let mut fields = Fields::default();
    let mut given: Vec<(&str, &MapEntry)> = Vec::new();
    for entry in entries.iter() {
        let Some(name) = key_meant(entry, faults) else { continue };
        if let Some((_, first)) = given.iter().find(|(other, _)| *other == name) {
            faults.push(Fault::new(entry.line, format!("`{}` repeats `{}`. Keep one of them.", entry.key, first.key)));
        }
        faults.extend(fields.set(name, entry).and_then(Result::err).into_iter().flatten());
        given.push((name, entry));
    }
    check_kind(node.line, &given, faults);

    let name_line = given.iter().find(|(name, _)| *name == "name").map_or(node.line, |(_, entry)| entry.line);
    let unnamed = fields.name.is_none().then(|| identity::of(&given));
    let name = fields.name.take().map_or(default_name, |name| name.0);
    let test = assemble(fields, TestId::new(file, &name), unnamed, node.line);
    if let Some(Test { kind: Kind::Question(question), .. }) = &test
        && question.graders.is_empty()
        && faults.len() == faults_before
    {
        faults.push(no_grader(node.line, "question"));
    }
    ((name, name_line), test)
}

/// A mistyped key is reported, then taken as meant, so that one slip makes one message.
fn key_meant(entry: &MapEntry, faults: &mut Vec<Fault>) -> Option<&'static str> {
    let known = TEST_KEYS.iter().map(|key| key.name).chain([QUESTION]);
    let name = match known.clone().find(|name| name.eq_ignore_ascii_case(&entry.key)) {
        Some(name) => name,
        None if &*entry.key == "tests" => {
            faults.push(Fault::new(entry.line, "unknown key `tests`. The file itself is the list: remove this line."));
            return None;
        }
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

fn check_kind(line: usize, given: &[(&str, &MapEntry)], faults: &mut Vec<Fault>) {
    let mut kinds = given.iter().filter(|(name, _)| KINDS.contains(name));
    let Some((kind, first)) = kinds.next() else {
        return faults.push(Fault::new(line, format!("this test needs {} to say what it tests.", either(KINDS))));
    };
    if let Some((_, second)) = kinds.find(|(other, _)| other != kind) {
        let text = format!("`{}` and `{}` are two kinds of test. Make a test of each.", first.key, second.key);
        return faults.push(Fault::new(second.line, text));
    }
    for (name, entry) in given {
        if let Some(key) = TEST_KEYS.iter().find(|key| key.name == *name && !key.with.contains(kind)) {
            let owners: Vec<&str> = key.with.iter().copied().filter(|owner| KINDS.contains(owner)).collect();
            let text = format!("`{name}` is for a test with {}, and this one has `{}`.", either(&owners), first.key);
            faults.push(Fault::new(entry.line, text));
        }
    }
    let has = |key: &str| given.iter().any(|(name, _)| *name == key);
    match *kind {
        "prompt" if !GRADERS.into_iter().any(has) => faults.push(no_grader(line, "question")),
        "spawn" if !has("steps") => {
            faults.push(Fault::new(line, "this test has no `steps`. Add at least one, such as `exit: 0`."));
        }
        "attempt" if !has("verify") => {
            faults.push(Fault::new(
                line,
                "this attempt has no `verify`. Add a command that succeeds only if the goal was reached.",
            ));
        }
        _ => {}
    }
}

fn assemble(mut fields: Fields, id: TestId, unnamed: Option<Unnamed>, line: usize) -> Option<Test> {
    let graders = graders(&mut fields);
    let files = text(fields.files);
    let kind = match (fields.prompt, fields.spawn, fields.attempt) {
        (Some(Text(prompt)), ..) => Kind::Question(Question { prompt, graders, from_memory: false }),
        (_, Some(program), _) => Kind::Flow(Session {
            program,
            steps: fields.steps?,
            files,
            cwd: text(fields.cwd),
            env: fields.env.map(|variables| variables.0).unwrap_or_default(),
            isolate: fields.isolate,
            size: fields.size,
            secrets: fields.secrets.into_iter().flat_map(|names| names.0).map(|name| name.0).collect(),
            http: fields.http,
            base_urls: fields.base_urls.map(|urls| urls.0).unwrap_or_default(),
            http_pass_through: fields
                .http_pass_through
                .into_iter()
                .flat_map(|hosts| hosts.0)
                .map(|host| host.0)
                .collect(),
            http_ignore: texts(fields.http_ignore),
            http_repeat: fields.http_repeat.into_iter().flat_map(|list| list.0).filter_map(|one| one.0).collect(),
        }),
        (.., Some(Text(goal))) => Kind::Attempt(Attempt {
            task: Task {
                goal,
                setup: texts(fields.setup),
                verify: texts(fields.verify.map(Any)),
                network: fields.network.unwrap_or(false),
            },
            files,
        }),
        _ => return None,
    };
    Some(Test {
        folder: id.file.parent().unwrap_or(&id.file).to_owned(),
        id,
        unnamed,
        line,
        ignore: fields.ignore.and_then(|ignore| ignore.0),
        model: fields.model.map(|name| name.0),
        timeout: fields.timeout,
        docs: text(fields.docs),
        runtime: fields.runtime.map(|name| name.0),
        kind,
    })
}

pub(super) fn graders(fields: &mut Fields) -> Graders {
    Graders {
        contains: texts(fields.expect_contains.take()),
        excludes: texts(fields.expect_excludes.take()),
        regexes: fields.expect_regex.take().into_iter().flat_map(|all| all.0).map(|pattern| pattern.0).collect(),
        judges: texts(fields.judge.take()),
    }
}

pub(super) fn no_grader(line: usize, what: &str) -> Fault {
    Fault::new(line, format!("this {what} has no grader, so it would check nothing. Add {}.", either(&GRADERS)))
}

fn text(field: Option<Text>) -> Option<String> {
    field.map(|text| text.0)
}

pub(super) fn texts(field: Option<Any<Text>>) -> Vec<String> {
    field.into_iter().flat_map(|texts| texts.0).map(|text| text.0).collect()
}

fn either(keys: &[&str]) -> String {
    match keys.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("`{}` or `{last}`", rest.join("`, `")),
        _ => format!("`{}`", keys.concat()),
    }
}
