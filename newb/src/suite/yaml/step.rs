//! One item of `steps`: exactly one verb, and the keys that go with that verb.

use newb_core::base::text;
use newb_core::cassette::Masker;
use newb_core::plan::{Check, TextCheck, capture_fault, scalar};
use newb_core::scenario::ContentCheck;
use serde_json::{Value as Json, json};

use super::checks::{detailed_file, detailed_run};
use super::fault::Fault;
use super::forms::{Form, Reading, gather, wrong};
use super::keys::{Details, Fields, TEST_KEYS, companions};
use super::spelling::spelling;
use super::tree::{MapEntry, Node, Value};
use super::values::with_stand_ins;
use super::verbs::{VERBS, Verb};
use super::{checks, test};
use crate::flow::snapshot;
use crate::http::RequestCheck;
use crate::suite::Step;
use crate::suite::test::Steps;

impl Form for Steps {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        match &node.value {
            _ if node.items().is_empty() => wrong(key, node, "is empty. Give it at least one item"),
            Value::List(items) => {
                let lists = gather(items.iter().map(|item| Self::read(key, item)))?;
                Ok(Self(lists.into_iter().flat_map(|list| list.0).collect()))
            }
            _ => Step::read(key, node).map(|step| Self(vec![step])),
        }
    }

    fn schema() -> Json {
        json!({"anyOf": [{"type": "array", "items": {"$ref": "#/definitions/steps"}, "minItems": 1}, Step::schema()]})
    }
}

impl Form for Step {
    fn read(_: &str, node: &Node) -> Reading<Self> {
        let Value::Map(entries) = &node.value else { return Err(vec![not_a_step(node)]) };
        let (mut faults, mut verbs, mut others) = (Vec::new(), Vec::new(), Vec::new());
        let (mut verb, mut graders, mut details) = (None, Fields::default(), Details::default());
        for entry in entries.iter() {
            let Some(name) = key_meant(entry, &mut faults) else { continue };
            let reading = match Verb::read(name, entry) {
                Some(reading) => {
                    verbs.push((name, entry));
                    Some(reading.map(|read| verb = Some(read)))
                }
                None => {
                    others.push((name, entry));
                    details.set(name, entry).or_else(|| graders.set(name, entry))
                }
            };
            faults.extend(reading.and_then(Result::err).into_iter().flatten());
        }
        check_keys_beside_verb(&verbs, &others, &mut faults);
        let graders = test::graders(&mut graders);
        if matches!(verb, Some(Verb::Ask(_))) && graders.is_empty() && (others.is_empty() || faults.is_empty()) {
            faults.push(test::no_grader(node.line, "`ask`"));
        }
        let (check, reader) =
            (verb.as_ref().and_then(|verb| checks::check(verb, &details)), details.by.unwrap_or_default());
        let (timeout, name) = (details.timeout, details.r#as.take().map(|name| name.0));
        let capture = details.capture.clone().map(|name| name.0);
        let verb = verb.map(|verb| detailed(verb, details));
        faults
            .extend(fault(verb.as_ref(), check.as_ref(), capture.is_some()).map(|fault| Fault::new(node.line, fault)));
        let written = entries.iter().map(|entry| format!("{}: {}", entry.key, flow_style(&entry.value)));
        let written = format!("- {}", written.collect::<Vec<_>>().join("\n  "));
        match verb {
            _ if !faults.is_empty() => Err(faults),
            Some(verb) => {
                let (key, line) = (verbs[0].0, verbs[0].1.line);
                let whole_texts = others.iter().filter(|(key, _)| ["stdout", "stderr", "equals"].contains(key));
                Ok(Self {
                    line,
                    verb,
                    timeout,
                    name,
                    capture,
                    check: check.map(|check| (key, check)),
                    reader,
                    graders,
                    written,
                    whole_texts: whole_texts.map(|(key, entry)| (*key, entry.value.offset)).collect(),
                })
            }
            None => Err(vec![not_a_step(node)]),
        }
    }

    fn schema() -> Json {
        json!({"$ref": "#/definitions/step"})
    }
}

/// Why a step could never fail, or never hold.
fn fault(verb: Option<&Verb>, check: Option<&Check>, captures: bool) -> Option<String> {
    let filled = |check: &ContentCheck| ContentCheck {
        regexes: check.regexes.iter().map(|pattern| with_stand_ins(pattern)).collect(),
        ..check.clone()
    };
    match (verb?, check) {
        (_, Some(Check::SeeRegex(check))) => {
            let check = TextCheck { text: with_stand_ins(&check.text), ..check.clone() };
            capture_fault(&check.text).filter(|_| captures).or_else(|| Check::SeeRegex(check).fault())
        }
        (_, Some(check)) => check.fault(),
        (Verb::Run(run), _) => {
            let mut run = run.parts.clone();
            (run.stdout, run.stderr) = (filled(&run.stdout), filled(&run.stderr));
            run.fault(&Masker::default())
        }
        (Verb::File(check), _) => check.fault(&Masker::default()),
        (Verb::Snapshot(wanted), _) if wanted.styles && wanted.of.is_some() => {
            Some("`styles` is for a screen, and a file has none.".to_owned())
        }
        _ => None,
    }
}

/// A value as YAML on one line.
fn flow_style(node: &Node) -> String {
    match &node.value {
        Value::Missing => String::new(),
        Value::Text(text) if text.parse::<u32>().is_ok() || text.parse::<bool>().is_ok() => text.to_string(),
        Value::Text(text) => scalar(&Json::from(&**text)),
        Value::List(items) => format!("[{}]", items.iter().map(flow_style).collect::<Vec<_>>().join(", ")),
        Value::Map(entries) => {
            let entry =
                |entry: &MapEntry| format!("{}: {}", scalar(&Json::from(&*entry.key)), flow_style(&entry.value));
            format!("{{{}}}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
    }
}

fn key_meant(entry: &MapEntry, faults: &mut Vec<Fault>) -> Option<&'static str> {
    let known = VERBS.iter().chain(companions()).map(|key| key.name);
    let exact = known.clone().find(|name| name.eq_ignore_ascii_case(&entry.key));
    if exact.is_none() && TEST_KEYS.iter().any(|key| key.name == &*entry.key) {
        let text = format!("`{}` belongs to the test, not to a step. Line it up with `steps`.", entry.key);
        faults.push(Fault::new(entry.line, text));
        return None;
    }
    exact.or_else(|| spelling("step", entry, known, faults))
}

fn check_keys_beside_verb(verbs: &[(&str, &MapEntry)], others: &[(&str, &MapEntry)], faults: &mut Vec<Fault>) {
    for (name, entry) in verbs.iter().skip(1) {
        let text = format!("`{}` and `{name}` are in one step. Start each with its own `- `.", verbs[0].0);
        faults.push(Fault::new(entry.line, text));
    }
    for (index, (name, entry)) in others.iter().enumerate() {
        let owners = companions().find(|key| key.name == *name).map_or(&[][..], |key| key.with);
        let owners: Vec<&str> =
            owners.iter().copied().filter(|owner| VERBS.iter().any(|verb| verb.name == *owner)).collect();
        if !owners.is_empty() && !verbs.iter().any(|(verb, _)| owners.contains(verb)) {
            let text = format!("`{name}` is for `{}`, and goes under it with no `- `.", owners.join("` or `"));
            faults.push(Fault::new(entry.line, text));
        } else if others[..index].iter().any(|(earlier, _)| earlier == name) {
            faults.push(Fault::new(entry.line, format!("`{name}` is given twice. Make a list of the values.")));
        }
    }
}

fn detailed(verb: Verb, details: Details) -> Verb {
    match verb {
        Verb::Requested(mut check) => {
            check = test::texts(details.body_contains).into_iter().fold(check, RequestCheck::body_contains);
            for (name, value) in details.headers.into_iter().flat_map(|headers| headers.0) {
                check = check.header(name, value);
            }
            Verb::Requested(details.times.into_iter().fold(check, RequestCheck::times))
        }
        Verb::Snapshot(named) => Verb::Snapshot(snapshot::Wanted {
            of: details.of.map(|path| path.0),
            masks: details.mask.into_iter().flat_map(|masks| masks.0).map(|mask| mask.0).collect(),
            styles: details.styles.unwrap_or(false),
            ..named
        }),
        Verb::Run(run) => Verb::Run(detailed_run(run, details)),
        Verb::File(check) => Verb::File(detailed_file(check, details)),
        plain => plain,
    }
}

fn not_a_step(node: &Node) -> Fault {
    let text = match &node.value {
        Value::Text(written) => {
            let written = text::shorten(written, 60);
            format!("`{written}` has no verb. Write a verb, a colon and a space first: `step: …` or `see: …`.")
        }
        _ => "a step is a verb and its value, such as `see: Done`.".to_owned(),
    };
    Fault::new(node.line, text)
}
