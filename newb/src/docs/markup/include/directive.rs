//! How each tool writes an include: mdBook, MkDocs, Sphinx, MyST and AsciiDoc.

use std::collections::HashMap;

use regex::Captures;

use super::excerpt::Excerpt;
use crate::docs::format::Format;
use crate::docs::markup::lines::{find, indentation, is_blank, option, pattern};

/// A line is not searched past this many bytes.
const MAX_LINE: usize = 2000;

#[derive(Default)]
pub(super) struct Directive {
    /// Empty for markup that includes nothing itself.
    pub target: String,
    /// Whether the path may start at a folder above the page.
    pub from_top: bool,
    pub excerpt: Excerpt,
    /// Whether the file is known to become code, or to become markup. Some includes can stand in either.
    pub is_code: bool,
    pub is_markup: bool,
    pub dedents: bool,
    /// Put before each line, before the first line only, and after the last.
    pub margin: String,
    pub prefix: String,
    pub suffix: String,
    /// Lines of markup to put around the file's.
    pub before: Vec<String>,
    pub after: Vec<String>,
    /// The first line after the directive.
    pub end: usize,
}

/// Finds the includes in a file. It must be shown the lines in order.
pub(super) struct Scanner<'a> {
    format: Format,
    lines: &'a [&'a str],
    /// Within a list of MkDocs snippets.
    in_snippets: bool,
    /// Within code, a directive is only shown. This is the fence that ends the code, or the column that it is beyond.
    fence: Option<&'a str>,
    literal: Option<usize>,
    attributes: HashMap<&'a str, &'a str>,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(format: Format, lines: &'a [&'a str]) -> Self {
        Self { format, lines, in_snippets: false, fence: None, literal: None, attributes: HashMap::new() }
    }

    pub(super) fn directive(&mut self, at: usize) -> Option<Directive> {
        let line = self.lines[at];
        if is_blank(line) || line.len() > MAX_LINE {
            return None;
        }
        let margin = line[..line.len() - line.trim_start_matches([' ', '\t', '>']).len()].to_owned();
        let directive = Directive { margin, end: at + 1, ..Directive::default() };
        match self.format {
            Format::Markdown if line.contains("{{#") => mdbook(line, directive),
            Format::Markdown if self.in_snippets || line.contains("-8<-") => self.snippet(line, directive),
            Format::Markdown => self.myst(at, directive),
            Format::ReStructuredText => self.rst(at, directive),
            Format::AsciiDoc => self.asciidoc(line, directive),
            Format::Plain | Format::Manual => None,
        }
    }

    fn snippet(&mut self, line: &str, mut directive: Directive) -> Option<Directive> {
        let found = pattern!(r#"^[\s>]*-+8<-+(?:\s+["'](.*)["'])?\s*$"#).captures(line);
        let written = match found.as_ref().map(|found| found.get(1)) {
            Some(Some(quoted)) => quoted.as_str(),
            Some(None) => {
                self.in_snippets = !self.in_snippets;
                ""
            }
            None if self.in_snippets => line.trim(),
            None => return None,
        };
        directive.from_top = true;
        // A semicolon turns a snippet off.
        if !written.starts_with(';') {
            directive.take_target(written);
        }
        Some(directive)
    }

    fn myst(&mut self, at: usize, directive: Directive) -> Option<Directive> {
        let line: &'a str = self.lines[at].trim();
        let mark = line.chars().next().filter(|mark| "`~:".contains(*mark))?;
        let info = line.trim_start_matches(mark);
        let marks = Some(&line[..line.len() - info.len()]).filter(|marks| marks.len() >= 3 && !info.contains('`'))?;
        if let Some(fence) = self.fence {
            self.fence = self.fence.filter(|_| !(info.is_empty() && marks.starts_with(fence)));
            return None;
        }
        let Some(found) = pattern!(r"^\{(literalinclude|include)\}\s+(.+)").captures(info) else {
            // A bare fence may be the end of a directive, so only one with a language is known to open code.
            self.fence = (mark != ':' && info.trim().starts_with(char::is_alphabetic)).then_some(marks);
            return None;
        };
        let close = find(self.lines, at + 1, |line| {
            line.trim().starts_with(marks) || !(line.contains([':', '-']) || is_blank(line))
        });
        let end = close + usize::from(self.lines.get(close).is_some_and(|line| line.trim().starts_with(marks)));
        let mut directive = self.sphinx(at, close, &found, Directive { end, ..directive });
        if directive.is_code {
            // Longer than any fence that the file is likely to hold.
            let fence = format!("{}{}", directive.margin, "~".repeat(12));
            directive.before[0] = format!("{fence}{info}");
            directive.after.push(fence);
        }
        Some(directive)
    }

    fn rst(&mut self, at: usize, directive: Directive) -> Option<Directive> {
        let (line, column) = (self.lines[at].trim(), indentation(self.lines[at]));
        self.literal = self.literal.filter(|&literal| column > literal);
        if self.literal.is_some() {
            return None;
        }
        let found =
            line.starts_with("..").then(|| pattern!(r"^\.\.\s+(literalinclude|include)::\s+(.+)").captures(line));
        let Some(found) = found.flatten() else {
            let opens_code = if line.starts_with("..") {
                line.starts_with(".. code") || !line.contains("::")
            } else {
                line.ends_with("::")
            };
            self.literal = opens_code.then_some(column);
            return None;
        };
        let end = find(self.lines, at + 1, |line| option(line).is_none() || indentation(line) <= column);
        let mut directive = self.sphinx(at, end, &found, Directive { end, ..directive });
        if directive.is_code {
            directive.margin.push_str("    ");
        }
        // These are docutils' own lists of characters.
        if directive.target.starts_with('<') {
            directive.target.clear();
        }
        Some(directive)
    }

    /// `found` has the directive's name and file. Its options run up to the line `end`.
    fn sphinx(&self, at: usize, end: usize, found: &Captures<'_>, mut directive: Directive) -> Directive {
        directive.target = found[2].trim().to_owned();
        directive.from_top = directive.target.starts_with('/');
        directive.is_code = &found[1] == "literalinclude";
        let (excerpt, mut first, mut last) = (&mut directive.excerpt, None, None);
        for (name, value) in
            self.lines[at + 1..end].iter().filter_map(|line| option(line).or_else(|| line.trim().split_once(": ")))
        {
            let text = if self.format == Format::Markdown { value.trim_matches(['"', '\'']) } else { value }.to_owned();
            match name {
                "lines" => text.split(',').for_each(|range| excerpt.add_range(range, "-")),
                "start-after" | "start-at" => excerpt.start = Some((text, name == "start-at")),
                "end-before" | "end-at" => excerpt.end = Some((text, name == "end-at")),
                "start-line" => first = Some(text.parse().map_or(text, |line: u32| (u64::from(line) + 1).to_string())),
                "end-line" => last = Some(text),
                "pyobject" => excerpt.definition = Some(text),
                "literal" | "code" => directive.is_code = true,
                "dedent" => directive.dedents = true,
                "diff" | "prepend" | "append" => excerpt.unknown = Some(format!(":{name}:")),
                _ => {}
            }
        }
        if first.is_some() || last.is_some() {
            excerpt.add_range(&format!("{}:{}", first.unwrap_or_default(), last.unwrap_or_default()), ":");
        }
        directive.is_markup = !directive.is_code;
        if directive.is_code {
            directive.before =
                self.lines[at..end].iter().filter(|line| !is_blank(line)).map(|&line| line.to_owned()).collect();
            directive.before.push(String::new());
        }
        directive
    }

    fn asciidoc(&mut self, line: &'a str, mut directive: Directive) -> Option<Directive> {
        if let Some((name, value)) = option(line).filter(|_| line.starts_with(':')) {
            self.attributes.insert(name, value);
        }
        let (target, attributes) = line.trim_end().strip_prefix("include::")?.strip_suffix(']')?.split_once('[')?;
        let value = |found: &Captures<'_>| match &found[1] {
            "docdir" => ".".to_owned(),
            name => self.attributes.get(name).map_or(&found[0], |value| value).to_owned(),
        };
        let target = pattern!(r"\{([\w-]+)\}").replace_all(target, value);
        // Antora names a module's folders so.
        directive.from_top = target.contains('$');
        directive.target = target.replace("example$", "examples/").replace("partial$", "partials/");
        for found in pattern!(r#"(\w+)=(?:"([^"]*)"|([^,]*))"#).captures_iter(attributes) {
            let value = found.get(2).or(found.get(3)).map_or("", |value| value.as_str());
            match &found[1] {
                "lines" => value.split([';', ',']).for_each(|range| directive.excerpt.add_range(range, "..")),
                "tag" | "tags" => directive.excerpt.regions.extend(value.split([';', ',']).map(str::to_owned)),
                "indent" => directive.dedents = true,
                "leveloffset" => {
                    let offset: i8 = value.parse().unwrap_or(0);
                    directive.before.push(format!(":leveloffset: {offset:+}"));
                    directive.after.extend([String::new(), format!(":leveloffset: {:+}", -i16::from(offset))]);
                }
                _ => {}
            }
        }
        Some(directive)
    }
}

fn mdbook(line: &str, mut directive: Directive) -> Option<Directive> {
    let found = pattern!(r"\{\{#(?:include|rustdoc_include|playground)\s+([^\s{}]+)[^{}]*\}\}").captures(line)?;
    let before = &line[directive.margin.len()..found.get_match().start()];
    // A page may speak of an include, after a backslash or in backticks.
    if before.ends_with('\\') || before.matches('`').count() % 2 == 1 {
        return None;
    }
    (directive.prefix, directive.suffix) = (before.to_owned(), line[found.get_match().end()..].trim_end().to_owned());
    directive.take_target(&found[1]);
    if found[0].starts_with("{{#playground") {
        (directive.before, directive.after) = (vec!["```rust".to_owned()], vec!["```".to_owned()]);
    }
    Some(directive)
}

impl Directive {
    /// Reads `file`, `file:region` or `file:3:9`, as mdBook and MkDocs write them.
    fn take_target(&mut self, written: &str) {
        let (file, part) = written.split_once(':').filter(|(_, part)| !part.starts_with("//")).unwrap_or((written, ""));
        file.clone_into(&mut self.target);
        if part.contains(char::is_alphabetic) {
            self.excerpt.regions.push(part.to_owned());
        } else if !part.is_empty() {
            // One number is one line in mdBook, and the first of the rest in MkDocs.
            let open = if self.from_top && !part.contains([':', ',']) { ":" } else { "" };
            format!("{part}{open}").split(',').for_each(|range| self.excerpt.add_range(range, ":"));
        }
    }
}
