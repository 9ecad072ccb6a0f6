//! What a step has to tell beyond its screen: a plan, an answer beside the lines that it cites, an
//! attempt's actions and friction. A detail that has no card of its own is listed, never lost.

use std::fmt::Write;

use serde_json::{Map, Value};

use super::html::{self, Text};
use crate::flow::Step;

type Fields = Map<String, Value>;

pub(super) fn cards(step: &Step) -> String {
    let by = |title: &str| step.by.as_ref().map_or(title.to_owned(), |by| format!("{title} · {by}"));
    let mut cards = String::new();
    if !step.plan.is_empty() {
        let lines: String = step.plan.iter().map(|line| format!("<li><code>{}</code></li>", Text(line))).collect();
        cards += &html::card("", &by("Plan"), &format!("<ol>{lines}</ol>"));
    }
    let mut fields = step.detail.as_ref().and_then(Value::as_object).cloned().unwrap_or_default();
    if let Some(answer) = fields.remove("answer") {
        let answer = html::card("", &by("Answer"), &format!("<p class=\"prose\">{}</p>", Text(&plain(&answer))));
        let cited: String = take_list(&mut fields, "citations").iter().map(citation).collect();
        let cited =
            if cited.is_empty() { html::card("", "Cited lines", "<p>The answer cites nothing.</p>") } else { cited };
        let _ = writeln!(cards, "<div class=\"beside\"><div>{answer}</div><div>{cited}</div></div>");
    }
    let friction: String =
        take_list(&mut fields, "friction").iter().map(|point| format!("<li>{}</li>", listing(point))).collect();
    if !friction.is_empty() {
        cards += &html::card("friction", "Friction", &format!("<ul>{friction}</ul>"));
    }
    let actions: String = take_list(&mut fields, "actions").iter().map(action).collect();
    if !actions.is_empty() {
        cards += &html::card("", &by("Actions"), &format!("<ol>{actions}</ol>"));
    }
    // The step's own text and `by` say these already, and graders are steps of their own.
    fields.retain(|name, value| {
        !["prompt", "model", "replayed", "substring"].contains(&name.as_str()) && says_something(value)
    });
    if !fields.is_empty() || (cards.is_empty() && step.by.is_some()) {
        let title = if cards.is_empty() { by("Details") } else { "Details".to_owned() };
        cards += &html::card("", &title, &listing(&fields.into()));
    }
    cards
}

fn take_list(fields: &mut Fields, name: &str) -> Vec<Value> {
    match fields.remove(name) {
        Some(Value::Array(items)) => items,
        other => other.into_iter().filter(says_something).collect(),
    }
}

fn citation(citation: &Value) -> String {
    let (first, last) = (citation["first_line"].as_u64().unwrap_or(1), citation["last_line"].as_u64().unwrap_or(1));
    let mut rows = String::new();
    for (number, line) in (first..).zip(plain(&citation["text"]).lines()) {
        let _ = write!(rows, "<tr><th>{number}</th><td>{}</td></tr>", Text(line));
    }
    let lines = if last > first { format!("{first}-{last}") } else { first.to_string() };
    html::card("", &format!("{}:{lines}", plain(&citation["file"])), &format!("<table class=\"lines\">{rows}</table>"))
}

fn action(action: &Value) -> String {
    let mut fields = action.as_object().cloned().unwrap_or_default();
    let Some(title) = fields.remove("action") else { return format!("<li>{}</li>", listing(action)) };
    let status = fields.remove("status").filter(|status| says_something(status) && *status != 0);
    let status = status.map(|status| format!(" <span class=\"badge failed\">status {}</span>", Text(&plain(&status))));
    let output = fields.remove("output").filter(says_something).map(|output| html::preformatted(&plain(&output)));
    format!(
        "<li><details{}><summary><code>{}</code>{}</summary>{}{}</details></li>",
        if status.is_some() { " open" } else { "" },
        Text(&plain(&title)),
        status.unwrap_or_default(),
        output.unwrap_or_default(),
        listing(&fields.into()),
    )
}

fn listing(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(|item| format!("<div>{}</div>", listing(item))).collect(),
        Value::Object(fields) => {
            let row = |(name, value): (&String, &Value)| {
                format!("<dt>{}</dt><dd>{}</dd>", Text(&name.replace('_', " ")), listing(value))
            };
            format!(
                "<dl>{}</dl>",
                fields.iter().filter(|(_, value)| says_something(value)).map(row).collect::<String>()
            )
        }
        _ => format!("<span class=\"prose\">{}</span>", Text(&plain(value))),
    }
}

fn says_something(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        _ => true,
    }
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
