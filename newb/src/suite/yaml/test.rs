//! One test of a tests file: which keys go together, and which it cannot do without.

use std::path::Path;

use newb_core::cassette::TestId;

use super::cases::{Case, Cases};
use super::defaults::Defaults;
use super::fault::Fault;
use super::forms::{Any, Form, Text};
use super::keys::{Fields, GRADERS, KINDS, TEST_KEYS};
use super::spelling::named;
use super::tree::{MapEntry, Node, Value};
use super::{identity, order};
use crate::flow::attempt::Task;
use crate::flow::question::{Graders, Question};
use crate::suite::{Attempt, Session, Test, TestKind, Unnamed};

/// A test's name with its line, which even a faulty test has, and the test if it can be made.
type Read = ((String, usize), Option<Test>);

/// One for each of its cases, if it has any.
pub(super) fn read(
    node: &Node,
    defaults: &Defaults<'_>,
    file: &Path,
    index: usize,
    faults: &mut Vec<Fault>,
) -> Vec<Read> {
    let Value::Map(entries) = &node.value else {
        let text = "a tests file is a list of tests, each with keys such as `spawn:` and `steps:`, or `prompt:`.";
        faults.push(Fault::new(node.line, text));
        return Vec::new();
    };
    let faults_before = faults.len();
    let own = named(entries, faults);
    let mut all = defaults.apply(&own, kind_of(&own));
    check_kind(node.line, &all.iter().map(|(name, entry)| (*name, entry)).collect::<Vec<_>>(), faults);
    let is_sound = faults.len() == faults_before;
    let Some(at) = all.iter().position(|(name, _)| *name == "cases") else {
        return vec![read_one(&all, None, (file, index, node.line), is_sound, faults)];
    };
    let (_, entry) = all.remove(at);
    if !all.iter().any(|(name, _)| *name == "name") {
        faults.push(Fault::new(entry.line, "a test with `cases` needs a `name`."));
    }
    let cases = Cases::read(&entry.key, &entry.value).and_then(|cases| {
        cases.size_fault(all.iter().map(|(_, entry)| &entry.value)).map_or(Ok(cases.0), |fault| Err(vec![fault]))
    });
    let cases = cases.map_err(|more| faults.extend(more)).unwrap_or_default();
    let read_case = |case: &Case| {
        let mut all = all.clone();
        all.iter_mut()
            .filter(|(name, _)| *name == "steps")
            .for_each(|(_, steps)| steps.value = case.fill(&steps.value));
        read_one(&all, Some(case), (file, index, node.line), is_sound, faults)
    };
    cases.iter().map(read_case).collect()
}

/// The key that decides a test's kind, by its kind's name. `steps` needs no `spawn` beside it.
fn deciding<'a>(given: &[(&'static str, &'a MapEntry)]) -> Option<(&'static str, &'a MapEntry)> {
    let steps = || given.iter().find(|(name, _)| *name == "steps").map(|(_, entry)| ("spawn", *entry));
    given.iter().copied().find(|(name, _)| KINDS.contains(name)).or_else(steps)
}

fn kind_of(given: &[(&'static str, &MapEntry)]) -> Option<&'static str> {
    deciding(given).map(|(kind, _)| kind)
}

fn read_one(
    all: &[(&'static str, MapEntry)],
    case: Option<&Case>,
    (file, index, line): (&Path, usize, usize),
    is_sound: bool,
    faults: &mut Vec<Fault>,
) -> Read {
    let (given, faults_before): (Vec<_>, _) = (all.iter().map(|(name, entry)| (*name, entry)).collect(), faults.len());
    let mut fields = Fields::default();
    for (name, entry) in &given {
        faults.extend(fields.set(name, entry).and_then(Result::err).into_iter().flatten());
    }
    let is_sound = is_sound && faults.len() == faults_before;
    let name_line = given.iter().find(|(name, _)| *name == "name").map_or(line, |(_, entry)| entry.line);
    let unnamed = fields.name.is_none().then(|| identity::of(&given));
    let mut name = fields.name.take().map_or_else(|| format!("test_{index}"), |name| name.0);
    name.extend(case.map(|case| format!("[{}]", case.label)));
    let values = case.map(|case| case.values.clone()).unwrap_or_default();
    let test = assemble(fields, TestId::new(file, &name), unnamed, line, values);
    match test.as_ref().filter(|_| is_sound).map(|test| &test.kind) {
        Some(TestKind::Question(question)) if question.graders.is_empty() => faults.push(no_grader(line, "question")),
        Some(TestKind::Flow(session)) => order::check(session, faults),
        _ => {}
    }
    ((name, name_line), test)
}

fn check_kind(line: usize, given: &[(&'static str, &MapEntry)], faults: &mut Vec<Fault>) {
    let Some((kind, first)) = &deciding(given) else {
        let keys: Vec<&str> = KINDS.iter().map(|kind| if *kind == "spawn" { "steps" } else { kind }).collect();
        return faults.push(Fault::new(line, format!("this test needs {} to say what it tests.", either(&keys))));
    };
    let mut kinds = given.iter().filter(|(name, _)| KINDS.contains(name));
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

fn assemble(
    mut fields: Fields,
    id: TestId,
    unnamed: Option<Unnamed>,
    line: usize,
    values: Vec<(String, String)>,
) -> Option<Test> {
    let graders = graders(&mut fields);
    let files = fields.files.unwrap_or_default();
    let kind = match (fields.prompt, fields.steps, fields.attempt) {
        (Some(Text(prompt)), ..) => TestKind::Question(Question { prompt, graders, from_memory: false }),
        (_, Some(steps), _) => TestKind::Flow(Box::new(Session {
            program: fields.spawn,
            steps: steps.0,
            values,
            setup: texts(fields.setup),
            teardown: texts(fields.teardown),
            unset: fields.unset.into_iter().flat_map(|names| names.0).map(|name| name.0).collect(),
            stubs: fields.stubs.map(|stubs| stubs.0).unwrap_or_default(),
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
        })),
        (.., goal) if goal.is_some() || fields.follow.is_some() => TestKind::Attempt(Attempt {
            task: Task {
                goal: text(goal).unwrap_or_default(),
                pages: texts(fields.follow.map(Any)),
                skip: texts(fields.skip),
                update: false,
                setup: texts(fields.setup),
                verify: texts(fields.verify.map(Any)),
                network: fields.network.unwrap_or(false),
                env: fields.env.map(|variables| variables.0).unwrap_or_default(),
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
        needs: text(fields.needs),
        tags: texts(fields.tags),
        model: fields.model.map(|name| name.0),
        timeout: fields.timeout,
        docs: texts(fields.docs),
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
