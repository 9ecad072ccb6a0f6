//! What a step has to tell beyond its screen: a plan, an answer beside the lines that it cites, an
//! attempt's actions and friction. A detail that has no card of its own is listed, never lost.

use std::fmt::Write;

use serde_json::{Map, Value};

use super::html::{self, Text};
use crate::flow::Step;

/// The step's own text, its `by` and its graders say these.
const SAID_ELSEWHERE: [&str; 6] = ["prompt", "attempt", "follow", "model", "replayed", "substring"];

type Fields = Map<String, Value>;

pub(super) fn cards(step: &Step) -> String {
    let by = |title: &str| step.by.as_ref().map_or(title.to_owned(), |by| format!("{title} · {by}"));
    let mut cards = String::new();
    if !step.plan.is_empty() {
        let lines: String = step
            .plan
            .iter()
            .map(|line| format!("<li><code>{}</code></li>", Text(line.trim_start_matches("- "))))
            .collect();
        cards += &html::card("", &by("Exact steps"), &format!("<ol>{lines}</ol>"));
    }
    let mut fields = step.detail.as_ref().and_then(Value::as_object).cloned().unwrap_or_default();
    let grades: String = take_list(&mut fields, "graders").iter().map(grade).collect();
    if !grades.is_empty() {
        cards += &html::card("", "Graders", &format!("<ul class=\"grades\">{grades}</ul>"));
    }
    if let Some(answer) = fields.remove("answer") {
        let answer = html::card("", &by("Answer"), &format!("<p class=\"prose\">{}</p>", Text(&plain(&answer))));
        let cited: String = take_list(&mut fields, "citations").iter().map(citation).collect();
        let cited =
            if cited.is_empty() { html::card("", "Cited lines", "<p>The answer cites nothing.</p>") } else { cited };
        let _ = writeln!(cards, "<div class=\"beside\"><div>{answer}</div><div>{cited}</div></div>");
    }
    if let Some(status) = fields.get("command").and(fields.get("status")).cloned() {
        fields.retain(|name, _| name != "command" && name != "status");
        let mut body = format!("<p>{}</p>", status_badge(&status));
        for name in ["stdout", "stderr", "output"] {
            if let Some(text) = fields.remove(name).filter(is_worth_listing) {
                let _ = write!(body, "<div><h4>{name}</h4>{}</div>", html::preformatted(&plain(&text)));
            }
        }
        cards += &html::card("output", "Result", &body);
    }
    let points: String = take_list(&mut fields, "friction").iter().map(friction).collect();
    if !points.is_empty() {
        cards += &html::card("friction", "Friction", &format!("<ul>{points}</ul>"));
    }
    if let Some(Value::Object(scripts)) = fields.remove("scripts") {
        fields.extend(scripts);
    }
    let lists = [
        ("setup", "Setup".to_owned(), command as fn(&Value) -> String),
        ("verify_before", "Verify before the attempt, where it must fail".to_owned(), command),
        ("commands", by("Actions"), command),
        ("verify", "Verify".to_owned(), command),
        ("blocks", "Blocks of the page".to_owned(), block),
    ];
    for (name, title, item) in lists {
        let items: String = take_list(&mut fields, name).iter().map(item).collect();
        cards.extend((!items.is_empty()).then(|| html::card(name, &title, &format!("<ol>{items}</ol>"))));
    }
    fields.retain(|name, value| !SAID_ELSEWHERE.contains(&name.as_str()) && is_worth_listing(value));
    if !fields.is_empty() || (cards.is_empty() && step.by.is_some()) {
        let title = if cards.is_empty() { by("Details") } else { "Details".to_owned() };
        cards += &html::card("", &title, &listing(&fields.into()));
    }
    cards
}

pub(super) fn is_grader(verb: &str) -> bool {
    matches!(verb, "grade" | "judge") || verb.starts_with("expect_")
}

fn take_list(fields: &mut Fields, name: &str) -> Vec<Value> {
    match fields.remove(name) {
        Some(Value::Array(items)) => items,
        other => other.into_iter().filter(is_worth_listing).collect(),
    }
}

fn grade(grade: &Value) -> String {
    let (outcome, sign) = html::outcome(grade["passed"] != true);
    let [grader, text, reason] = ["grader", "text", "reason"].map(|name| plain(&grade[name]));
    let (grader, text, reason) = (Text(&grader), Text(&text), Text(&reason));
    format!(
        "<li class=\"{outcome}\"><i>{sign}</i><div><b>{grader}</b> <span class=\"prose\">{text}</span><p class=\"prose\">{reason}</p></div></li>"
    )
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

fn friction(point: &Value) -> String {
    let mut html = format!(
        "<b>{}</b> <code>{}</code>",
        Text(&plain(&point["kind"]).replace('_', " ")),
        Text(&plain(&point["text"]))
    );
    html.extend(point["output"].as_str().filter(|output| !output.is_empty()).map(html::preformatted));
    if let Some(docs) = point.get("docs") {
        let (file, text) = (plain(&docs["file"]), plain(&docs["text"]));
        let _ = write!(
            html,
            "<p><small>{}:{}</small> <code>{}</code></p>",
            Text(&file),
            Text(&plain(&docs["line"])),
            Text(&text)
        );
    }
    format!("<li>{html}</li>")
}

fn status_badge(status: &Value) -> String {
    let (outcome, status) = match status.as_i64() {
        Some(status) => (html::outcome(status != 0).0, format!("status {status}")),
        None => ("", "did not end".to_owned()),
    };
    format!("<span class=\"badge {outcome}\">{status}</span>")
}

fn command(ran: &Value) -> String {
    let output = ran["output"].as_str().filter(|output| !output.is_empty()).map(html::preformatted);
    let command = plain(&ran["command"]);
    format!("<li><code>{}</code> {}{}</li>", Text(&command), status_badge(&ran["status"]), output.unwrap_or_default())
}

fn block(block: &Value) -> String {
    let [file, line, kind, fate, reason] = ["file", "line", "kind", "fate", "reason"].map(|name| plain(&block[name]));
    let outcome = match fate.as_str() {
        "passed" => "passed",
        "failed" | "differs" => "failed",
        _ => "",
    };
    let notes = block["notes"].as_array().into_iter().flatten().map(plain);
    let said = [reason].into_iter().chain(notes).collect::<Vec<_>>().join("; ");
    let (place, fate) = (format!("{file}:{line}"), fate.replace('_', " "));
    let (place, kind, fate, said) = (Text(&place), Text(&kind), Text(&fate), Text(&said));
    format!(
        "<li><code>{place}</code> <b>{kind}</b> <span class=\"badge {outcome}\">{fate}</span> <small>{said}</small></li>"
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
                fields.iter().filter(|(_, value)| is_worth_listing(value)).map(row).collect::<String>()
            )
        }
        _ => format!("<span class=\"prose\">{}</span>", Text(&plain(value))),
    }
}

fn is_worth_listing(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => fields.values().any(is_worth_listing),
        _ => *value != 0,
    }
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
