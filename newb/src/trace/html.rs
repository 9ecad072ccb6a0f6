//! What every page shares. Text enters a page only through `Text`; should that ever fail, the page's
//! own policy runs no script but ours and loads nothing.

use std::fmt::{self, Write};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

const STYLE: &str = include_str!("page.css");

/// Prints as text in HTML and XML, between tags or inside quotes.
pub(super) struct Text<'a>(pub &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            '\n' | '\t' => f.write_char(character),
            // These would reorder the text around them.
            '\r' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Ok(()),
            '\0'..' ' | '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(character),
        })
    }
}

pub(super) fn document(title: &str, body: &str, script: &str) -> String {
    // A browser hashes the script after it has made its line ends `\n`.
    let digest = BASE64_STANDARD.encode(Sha256::digest(script.replace("\r\n", "\n")));
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
{STYLE}</style>
{body}
<script>{script}</script>
</html>
"#,
        Text(title)
    )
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_has_no_markup_left_and_reads_back() {
        let mut random = fastrand::Rng::with_seed(1);
        let parts = ["<", ">", "&", "\"", "'", "&amp;", "</script>", "é", "日", " ", "\n", "a"];
        for _ in 0..2000 {
            let text: String = (0..random.usize(..12)).map(|_| *random.choice(&parts).unwrap()).collect();
            let written = Text(&text).to_string();
            assert!(!written.contains(['<', '>', '"', '\'']), "{written}");
            let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")];
            assert_eq!(entities.iter().fold(written, |read, (entity, sign)| read.replace(entity, sign)), text);
        }
    }
}
