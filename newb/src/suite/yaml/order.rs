//! Mistakes in the order of a test's steps: one that needs a program, a name or a value that no earlier step gave.

use super::Verb;
use super::fault::Fault;
use crate::suite::{Session, Step};

pub(super) fn check(session: &Session, faults: &mut Vec<Fault>) {
    let (mut has_program, mut names) = (session.program.is_some(), Vec::new());
    let is_given =
        |name: &str| session.values.iter().any(|(own, _)| own == name) || session.secrets.iter().any(|own| own == name);
    let mut to_come: Vec<&str> =
        session.steps.iter().filter_map(|step| step.capture.as_deref()).filter(|name| !is_given(name)).collect();
    for step in &session.steps {
        let mut fault = |text: String| faults.push(Fault::new(step.line, text));
        if let Some(name) = to_come.iter().find(|name| step.written.contains(&format!("${{{name}}}"))) {
            fault(format!("`${{{name}}}` is used before the step that captures it."));
        }
        to_come.retain(|name| Some(*name) != step.capture.as_deref());
        match &step.verb {
            Verb::Spawn(_) => {
                has_program = true;
                match step.name.as_deref() {
                    Some(name) if names.contains(&name) => {
                        fault(format!("an earlier program is called `{name}`. Rename one."))
                    }
                    name => names.extend(name),
                }
            }
            Verb::Switch(name) if !names.contains(&name.0.as_str()) => {
                let advice = match names.as_slice() {
                    [] => "Name one with `as`, under its `spawn` step".to_owned(),
                    names => format!("There are: {}", names.join(", ")),
                };
                fault(format!("no earlier program is called `{}`. {advice}.", name.0));
            }
            Verb::Snapshot(snapshot) if snapshot.of.is_some() => {}
            Verb::Run(_) | Verb::File(_) | Verb::NoFile(_) | Verb::Requested(_) => {}
            // A sentence may be about a file or a stream, and a question about the docs.
            Verb::Step(_) | Verb::Expect(_) | Verb::Ask(_) => {}
            _ if !has_program => {
                fault("this step needs a program in a terminal, and there is no `spawn` before it. To check a `run`, put `status` or `stdout` under it.".to_owned());
                has_program = true;
            }
            _ => {}
        }
    }
    let only_starts = |step: &Step| matches!(step.verb, Verb::Spawn(_) | Verb::Switch(_));
    if let Some(last) = session.steps.last().filter(|_| session.steps.iter().all(only_starts)) {
        faults.push(Fault::new(last.line, "this test checks nothing. Add a step such as `exit: 0`."));
    }
}
