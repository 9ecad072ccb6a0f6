//! The HTTP requests of a test's programs, as a part of its page.

use super::html::{self, Text};
use crate::flow::TestRun;
use crate::http::Summary;

/// The HTML and the number of requests, unless there were none.
pub(super) fn table(run: &TestRun) -> Option<(String, usize)> {
    let exchanges = run.traffic.exchanges();
    let rows: String = exchanges.iter().map(row).collect();
    (!rows.is_empty()).then(|| (html::card("", "In order of arrival", &rows), exchanges.len()))
}

fn row(exchange: &Summary) -> String {
    let Summary { method, url, status, source, request_body, response_body } = exchange;
    let (outcome, _) = html::outcome(status.is_none_or(|status| status >= 400));
    let status = status.map_or("no reply".to_owned(), |status| status.to_string());
    let body = |title: &str, text: &str| {
        format!(
            "<h4>{title}</h4>{}",
            if text.is_empty() { "<p>No body.</p>".to_owned() } else { html::preformatted(text) }
        )
    };
    format!(
        "<details><summary><span class=\"badge {outcome}\">{status}</span> <code><b>{}</b> {}</code> <small>{source}</small></summary>{}{}</details>\n",
        Text(method),
        Text(url),
        body("Request", request_body),
        body("Response", response_body),
    )
}
