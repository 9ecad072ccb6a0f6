//! Plain text, which borrows its ways from Markdown, from reStructuredText or from manual pages.

use super::builder::PartsBuilder;
use super::lines::{after_bullet, find, indentation, indented, is_blank, rule};
use super::parts::CodeBlock;
use super::rst::UnderlinedTitles;
use super::{markdown, rst};

pub(super) fn parse(lines: &[&str], builder: &mut PartsBuilder<'_>) {
    if lines.iter().any(|line| line.starts_with("## ") || line.starts_with("```")) {
        return markdown::parse(lines, false, builder);
    }
    if lines.iter().any(|line| line.starts_with(".. ") || line.ends_with("::")) {
        return rst::parse(lines, 0..lines.len(), builder);
    }
    let has_rules = lines.windows(2).any(|pair| !is_blank(pair[0]) && rule(pair[1], 3).is_some());
    let (mut titles, mut at) = (UnderlinedTitles::default(), find(lines, 0, |line| !is_blank(line)));
    // The column of the last paragraph, and whether indented text after it is code.
    let (mut column, mut leads_to_code) = (0, true);
    while let Some(&line) = lines.get(at) {
        let is_deeper = indentation(line) > column + 1 && after_bullet(line).is_none();
        let end = if let Some(end) = titles.take(lines, at, builder) {
            (column, leads_to_code) = (0, true);
            end
        } else if !has_rules && is_capitals(line) {
            builder.heading(at..at + 1, 1, line);
            (column, leads_to_code) = (0, false);
            at + 1
        } else if line.trim_start().starts_with("$ ") || (is_deeper && leads_to_code) {
            let end =
                if is_deeper && leads_to_code { indented(lines, at, column).end } else { find(lines, at, is_blank) };
            builder.code(at..end, CodeBlock { lines: builder.indented_code(lines, at..end), ..CodeBlock::default() });
            end
        } else {
            let starts_another = |next: &str| after_bullet(next).is_some() || next.trim_start().starts_with("$ ");
            let end = find(lines, at + 1, |next| is_blank(next) || starts_another(next));
            builder.prose(at..end, &[&[after_bullet(line).unwrap_or(line)], &lines[at + 1..end]].concat().join(" "));
            column = indentation(lines[end - 1]);
            leads_to_code = column == 0 || lines[end - 1].trim_end().ends_with(':');
            end
        };
        at = find(lines, end, |line| !is_blank(line));
    }
}

/// As the headings of a manual page are.
fn is_capitals(line: &str) -> bool {
    (3..=60).contains(&line.len()) && line.starts_with(char::is_uppercase) && !line.contains(char::is_lowercase)
}
