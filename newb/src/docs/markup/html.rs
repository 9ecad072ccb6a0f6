//! The HTML that pages mix into their markup: its text, headings, anchors and `<pre>` blocks.

use std::ops::Range;

use pulldown_cmark::{Event, Parser};
use regex::Captures;

use super::builder::PartsBuilder;
use super::lines::{dedent, indentation, is_blank, pattern};
use super::parts::CodeBlock;

/// The value of a tag's attribute.
pub(super) fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let mut all = pattern!(r#"([\w-]+)=\{?(?:"([^"]*)"|'([^']*)'|([^\s>]+))"#).captures_iter(tag);
    let found = all.find(|found| found[1].eq_ignore_ascii_case(name))?;
    found.iter().skip(2).flatten().next().map(|value| value.as_str())
}

/// The name that `<a name="…">` or `<h2 id="…">` gives to a place.
pub(super) fn anchor(html: &str) -> Option<&str> {
    let tag = pattern!(r"(?i)<(?:a|h[1-6])\s[^<>]*>").find(html)?.as_str();
    attribute(tag, "id").or_else(|| attribute(tag, "name"))
}

fn decoded(text: &str) -> String {
    // The Markdown parser has the table of entities.
    let decode = |found: &Captures<'_>| -> String {
        let texts =
            Parser::new(&found[0]).filter_map(|event| if let Event::Text(text) = event { Some(text) } else { None });
        texts.map(|text| text.replace(['\n', '\r', '\u{a0}'], " ")).collect()
    };
    pattern!(r"&#?\w{1,32};").replace_all(text, decode).into_owned()
}

/// What a browser shows, with backticks around code.
pub(crate) fn visible(html: &str) -> String {
    let markup = pattern!(
        r"(?is)<!--.*?(?:-->|$)|<style\b.*?(?:</style>|$)|<script\b.*?(?:</script>|$)|</?([a-z][a-z0-9]*)[^<>]*>"
    );
    decoded(&markup.replace_all(html, |found: &Captures<'_>| {
        match found.get(1).map(|name| name.as_str().to_lowercase()).as_deref() {
            Some("code" | "tt" | "kbd" | "samp") => "`",
            Some("a" | "abbr" | "b" | "em" | "i" | "span" | "strong" | "sub" | "sup" | "u" | "var") => "",
            _ => " ",
        }
    }))
}

/// Takes a run of HTML that starts on the line `first`.
pub(super) fn block(html: &str, first: usize, builder: &mut PartsBuilder<'_>) {
    let (mut line, mut taken) = (first, 0);
    let mut span_of = |text: &str| {
        let start = line + text[..text.len() - text.trim_start().len()].matches('\n').count();
        line += text.matches('\n').count();
        start..start + text.trim().matches('\n').count() + 1
    };
    for found in pattern!(r"(?is)<!--(.*?)(?:-->|$)|<h([1-6])\b.*?(?:</h[1-6]>|$)").captures_iter(html) {
        let (whole, before) = (found.get_match(), &html[taken..found.get_match().start()]);
        builder.prose(span_of(before), &visible(before));
        let span = span_of(whole.as_str());
        if let Some(comment) = found.get(1) {
            builder.comment(span.start, comment.as_str());
        } else {
            anchor(whole.as_str()).into_iter().for_each(|name| builder.anchor(span.start, name));
            builder.heading(span, found[2].parse().unwrap_or(1), &visible(whole.as_str()));
        }
        taken = whole.end();
    }
    let rest = &html[taken..];
    let span = span_of(rest);
    anchor(rest).into_iter().for_each(|name| builder.anchor(span.start, name));
    builder.prose(span, &visible(rest));
}

/// Takes the `<pre>` elements in these lines, and the HTML around them. The first line opens one.
pub(super) fn preformatted(lines: &[&str], span: Range<usize>, builder: &mut PartsBuilder<'_>) {
    let margin = indentation(lines[span.start]);
    let html = lines[span.clone()].iter().map(|line| dedent(line, margin)).collect::<Vec<_>>().join("\n");
    let (mut line, mut taken) = (span.start, 0);
    for found in pattern!(r"(?is)(<pre\b[^<>]*>(?:<code\b[^<>]*>)?)(.*?)(?:</pre>|$)").captures_iter(&html) {
        let (whole, before) = (found.get_match(), &html[taken..found.get_match().start()]);
        block(before, line, builder);
        line += before.matches('\n').count();
        let language = pattern!(r#"\blang(?:uage)?(?:-|=["']?)([\w+-]+)"#).captures(&found[1]);
        let mut block = CodeBlock {
            language: language.map(|name| name[1].to_lowercase()).unwrap_or_default(),
            ..CodeBlock::default()
        };
        let rows: Vec<&str> = found[2].split('\n').collect();
        for (number, (row, index)) in rows.iter().zip(line + found[1].matches('\n').count()..).enumerate() {
            let is_edge = number == 0 || number + 1 == rows.len();
            for piece in pattern!(r"(?i)<br\s*/?>").split(row) {
                let shown = decoded(&pattern!(r"(?i)</?[a-z][^<>]*>").replace_all(piece, ""));
                if !is_blank(&shown) || (!is_edge && piece == *row) {
                    let mut code = builder.code_line(index, &shown);
                    // Text written back here would have to be escaped.
                    code.prefix = code.prefix.filter(|_| shown == *row && !is_edge);
                    block.lines.push(code);
                }
            }
        }
        let last = line + whole.as_str().matches('\n').count();
        builder.code(line..last + 1, block);
        (line, taken) = (last, whole.end());
    }
    block(&html[taken..], line, builder);
}
