//! What every page shares. Text enters a page only through `Text`; should that ever fail, the page's
//! own policy runs no script but ours and loads nothing.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
pub(super) use newb_core::base::html::Text;
use sha2::{Digest, Sha256};

const STYLE: &str = include_str!("page.css");

/// The start of a page. Its script is a module, which runs once all of the page has been read.
pub(super) fn head(title: &str, outcome: &str, script: &str) -> String {
    // A browser hashes the script after it has made its line ends `\n`.
    let digest = BASE64_STANDARD.encode(Sha256::digest(script.replace("\r\n", "\n")));
    format!(
        r#"{}
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
{STYLE}</style>
<script type="module">{script}</script>
"#,
        opening(outcome),
        Text(title)
    )
}

/// The first bytes of a page, from which a later run tells what kind it is.
pub(super) fn opening(outcome: &str) -> String {
    format!("<!doctype html>\n<html lang=\"en\" data-outcome=\"{outcome}\">")
}

/// A titled box around `body`, which is HTML.
pub(super) fn card(class: &str, title: &str, body: &str) -> String {
    format!("<div class=\"card {class}\"><h3>{}</h3>{body}</div>\n", Text(title))
}

pub(super) fn preformatted(text: &str) -> String {
    // A browser drops the first line end in a `pre`.
    format!("<pre>\n{}</pre>", Text(text.trim_end()))
}

/// The class for an outcome, and its sign.
pub(super) fn outcome(has_failed: bool) -> (&'static str, &'static str) {
    if has_failed { ("failed", "✕") } else { ("passed", "✓") }
}

pub(super) fn duration(time: Duration) -> String {
    match time.as_millis() {
        milliseconds @ 0..1000 => format!("{milliseconds} ms"),
        _ => format!("{:.1} s", time.as_secs_f64()),
    }
}
