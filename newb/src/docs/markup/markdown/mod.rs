//! Markdown, with the additions of MDX, MyST and MkDocs. CommonMark knows none of their tabs and notes,
//! so one pass takes those off, with the fences and comments, and the CommonMark parser reads what is left.

mod commonmark;
mod containers;
mod fence;

use super::builder::PartsBuilder;
use super::lines::{find, pattern};

pub(super) fn parse(lines: &[&str], is_mdx: bool, builder: &mut PartsBuilder<'_>) {
    let body = front_matter(lines, builder);
    let rest = containers::take(lines, body, is_mdx, builder);
    commonmark::parse(&rest, builder);
}

/// Gives the first line after it.
fn front_matter(lines: &[&str], builder: &mut PartsBuilder<'_>) -> usize {
    let Some(rule @ ("---" | "+++")) = lines.first().map(|line| line.trim_end()) else { return 0 };
    let end = find(lines, 1, |line| line.trim_end() == rule);
    // A rule with a blank line after it is only a rule.
    if end == lines.len() || lines[1].trim().is_empty() {
        return 0;
    }
    if let Some(title) = lines[1..end].iter().find_map(|line| pattern!(r"^title\s*[:=](.+)").captures(line)) {
        builder.heading(0..end + 1, 0, title[1].trim().trim_matches(['"', '\'']));
    }
    end + 1
}
