//! Steps and screens, as text for an agent. All of its input is masked already.

use newb_core::base::text;
use newb_core::plan::Item;
use newb_core::terminal::State;
use serde_json::Value;

use crate::flow::{Observation, Step};

/// One step of the test, and the steps of the transcript that it came to.
pub(super) fn passed(number: usize, written: &str, steps: &[Step]) -> String {
    let verb = written.lines().next().unwrap_or_default().trim_start_matches("- ");
    let mut lines = vec![format!("step {number} passed: {}", text::shorten(verb, 200))];
    for step in steps {
        let detail =
            |name: &str| step.detail.as_ref()?.get(name).and_then(Value::as_str).filter(|text| !text.is_empty());
        let parts = ["stdout", "stderr", "answer"].into_iter().filter_map(|name| Some((name, detail(name)?)));
        let plan = step.plan.join("\n");
        for (name, part) in Some(("exact steps", &*plan)).filter(|_| !plan.is_empty()).into_iter().chain(parts) {
            lines.push(text::indent(&format!("{name}:\n{}", text::indent(part))));
        }
    }
    lines.join("\n")
}

/// The program's state, and what it asks.
pub(super) fn prompt(Observation { state, prompt, .. }: &Observation) -> String {
    let mut lines = vec![format!("state: {state}")];
    if *state == State::Listening || prompt.is_certain && *state == State::Running {
        let kind = format!("{:?}", prompt.kind).to_lowercase();
        let (default, fields) = (prompt.default.clone().unwrap_or_default(), prompt.fields.join(", "));
        let parts = [("question", &prompt.question), ("kind", &kind), ("typed", &prompt.value), ("default", &default)];
        let parts = parts.into_iter().chain([("fields", &fields)]).filter(|(_, value)| !value.is_empty());
        lines.extend(parts.map(|(name, value)| format!("{name}: {value}")));
        let items = if prompt.has_more { "items (more are out of view)" } else { "items" };
        for (name, list) in [(items, &prompt.items), ("buttons", &prompt.buttons)] {
            lines.extend((!list.is_empty()).then(|| format!("{name}:")).into_iter().chain(list.iter().map(item)));
        }
    }
    lines.join("\n")
}

pub(super) fn screen(seen: &Observation) -> String {
    let ((columns, rows), text) = (seen.size, seen.shown.lines().map(|line| format!("\n│ {line}")));
    let text: String = text.map(|line| line.trim_end().to_owned()).collect();
    format!("{}\nscreen, {columns}x{rows}:{}", prompt(seen), if text.is_empty() { " empty" } else { &text })
}

fn item(item: &Item) -> String {
    let marks = [
        (item.highlighted, " [highlighted]"),
        (item.ticked == Some(true), " [ticked]"),
        (item.ticked == Some(false), " [not ticked]"),
        (item.disabled, " [disabled]"),
    ];
    let marks: String = marks.into_iter().filter_map(|(is_set, mark)| is_set.then_some(mark)).collect();
    format!("  - {}{marks}", item.label)
}
