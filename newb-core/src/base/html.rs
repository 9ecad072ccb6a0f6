//! Text made safe to put in HTML and XML.

use std::fmt::{self, Write};

/// Prints as text in HTML and XML, between tags or inside quotes.
pub struct Text<'a>(pub &'a str);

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
