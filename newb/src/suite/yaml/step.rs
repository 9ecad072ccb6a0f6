//! One item of `steps`: exactly one verb, with graders if it is `ask`.

use serde_json::{Value as Json, json};

use super::forms::{Form, Reading};
use super::keys::{Fields, GRADERS, TEST_KEYS, VERBS, Verb};
use super::tree::{Node, Value};
use super::{Fault, spelling, test};
use crate::base::text;
use crate::suite::Step;

impl Form for Step {
    fn read(_: &str, node: &Node) -> Reading<Self> {
        let Value::Map(entries) = &node.value else { return Err(vec![not_a_step(node)]) };
        let mut faults = Vec::new();
        let mut verbs = Vec::new();
        let mut graders = Fields::default();
        let mut first_grader = None;
        for entry in entries.iter() {
            let name = entry.key.to_lowercase();
            let name = match known().any(|known| known == name) {
                true => name.as_str(),
                false if TEST_KEYS.iter().any(|key| key.name == name) => {
                    let text = format!("`{name}` belongs to the test, not to a step. Line it up with `steps`.");
                    faults.push(Fault::new(entry.line, text));
                    continue;
                }
                false => match spelling("step", entry, known(), &mut faults) {
                    Some(meant) => meant,
                    None => continue,
                },
            };
            if let Some(reading) = Verb::read(name, entry) {
                verbs.push((entry, name == "ask", reading.map_err(|more| faults.extend(more)).ok()));
            } else if let Some(reading) = graders.set(name, entry) {
                first_grader.get_or_insert(entry);
                faults.extend(reading.err().into_iter().flatten());
            }
        }

        let graders = test::graders(&mut graders);
        for (entry, ..) in verbs.iter().skip(1) {
            let text =
                format!("`{}` and `{}` are in one step. Start each with its own `- `.", verbs[0].0.key, entry.key);
            faults.push(Fault::new(entry.line, text));
        }
        let asks = verbs.iter().any(|(_, asks, _)| *asks);
        if let Some(entry) = first_grader.filter(|_| !asks) {
            let text =
                format!("`{}` grades an `ask`, and goes under it with no `- `. Use `see` for the screen.", entry.key);
            faults.push(Fault::new(entry.line, text));
        }
        if asks && graders.is_empty() && (first_grader.is_none() || faults.is_empty()) {
            faults.push(test::no_grader(node.line, "`ask`"));
        }
        match verbs.pop() {
            Some((entry, _, Some(verb))) if faults.is_empty() => Ok(Self { line: entry.line, verb, graders }),
            _ if faults.is_empty() => Err(vec![not_a_step(node)]),
            _ => Err(faults),
        }
    }

    fn schema() -> Json {
        json!({"$ref": "#/definitions/step"})
    }
}

fn known() -> impl Iterator<Item = &'static str> + Clone {
    VERBS.iter().map(|verb| verb.name).chain(GRADERS)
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
