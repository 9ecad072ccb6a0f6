//! The docs report as Markdown, fit to append to a README. Text from docs or a model is parsed and
//! written afresh, so it can open no heading, tag, link or image, and leaves no code block unclosed.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd, TextMergeStream};

use super::docs::Report;
use super::outline::{Outline, TestLine};
use crate::docs::{REPORT_TITLE, visible_html};

/// Lists inside lists are flattened past this depth.
const MAX_NESTING: usize = 6;

/// Renders a [`Report`] as a section for a README.
///
/// ```no_run
/// println!("{}", newb::render_markdown(&newb::report("docs")));
/// ```
pub fn render_markdown(report: &Report) -> String {
    serde_json::to_string(report).and_then(|json| render_json(&json)).expect("a report has all that its outline has")
}

pub(crate) fn render_json(json: &str) -> serde_json::Result<String> {
    let report: Outline = serde_json::from_str(json)?;
    // The page that it is appended to may not end its last line.
    let mut blocks = vec![format!("\n## {}{REPORT_TITLE}", escaped(&report.package))];
    if !report.models.is_empty() {
        let models: Vec<String> = report.models.iter().map(|model| code(model)).collect();
        blocks.push(format!("Answered from the docs alone, by {}.", models.join(" and ")));
    }
    let standard = [
        ("What it is for", &report.what_for),
        ("Problems solved", &report.problems_solved),
        ("Quick start", &report.quick_start),
        ("When not to use it", &report.when_not_to_use),
    ];
    for (place, (title, runs)) in standard.into_iter().enumerate() {
        let question = report.questions.get(place);
        blocks.push(format!("### {title}"));
        for (index, answer) in runs.answers().iter().enumerate() {
            blocks.extend((runs.answers().len() > 1).then(|| format!("**Run {}**", index + 1)));
            let quoted = question
                .filter(|question| question.answer.as_ref() == Some(answer))
                .and_then(|question| question.answer_markdown.as_ref());
            let answer = quoted.unwrap_or(answer);
            blocks.push(if answer.is_empty() { "There was no answer.".to_owned() } else { contained(answer) });
        }
    }
    let not_run =
        report.not_run.iter().map(|test| format!("- NOT RUN {}: {}", code(&test.name), escaped(&test.reason)));
    let tests: Vec<String> = report.tests.iter().map(test_line).chain(not_run).collect();
    if !tests.is_empty() {
        let passed = report.tests.iter().filter(|test| test.passed).count();
        blocks.extend([format!("### Tests: {passed} of {} passed", report.tests.len()), tests.join("\n")]);
    }
    if !report.gaps.is_empty() {
        let gaps: Vec<String> = report.gaps.iter().map(|question| format!("- {}", escaped(question))).collect();
        blocks.extend(["### What the docs do not say".to_owned(), gaps.join("\n")]);
    }
    Ok(blocks.join("\n\n") + "\n")
}

fn test_line(test: &TestLine) -> String {
    let mut notes = Vec::new();
    notes.extend(test.runs.as_ref().map(|runs| format!("{} of {} runs", runs.passed, runs.total)));
    notes.extend(test.uncited.then(|| "uncited".to_owned()));
    notes.extend(
        test.baseline.as_ref().filter(|baseline| baseline.passed).map(|_| "also passes with no docs".to_owned()),
    );
    let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) };
    format!("- {} {}{notes}", if test.passed { "PASS" } else { "FAIL" }, code(&test.name))
}

/// `markdown` with its paragraphs, lists, emphasis and code, and all else as plain text.
fn contained(markdown: &str) -> String {
    let mut page = MarkdownWriter::default();
    let mut events = TextMergeStream::new(Parser::new(markdown)).peekable();
    // A quoted passage starts with its own heading, and here it has ours.
    if events.next_if(|event| matches!(event, Event::Start(Tag::Heading { .. }))).is_some() {
        let mut rest: Vec<Event<'_>> = events.collect();
        let end =
            rest.iter().position(|event| matches!(event, Event::End(TagEnd::Heading(_)))).map_or(0, |end| end + 1);
        rest.drain(..if end < rest.len() { end } else { 0 });
        page.write_all(rest.into_iter());
    } else {
        page.write_all(events);
    }
    page.text.trim_end().to_owned()
}

#[derive(Default)]
struct MarkdownWriter {
    text: String,
    /// For each open list: the next number, if it has numbers, and the width of its item's marker.
    lists: Vec<(Option<u64>, usize)>,
    /// Line breaks to write before any more text.
    breaks: usize,
    /// Whether nothing has been written since an item's marker.
    after_marker: bool,
}

impl MarkdownWriter {
    fn write_all<'a>(&mut self, events: impl Iterator<Item = Event<'a>>) {
        let mut events = events.peekable();
        while let Some(event) = events.next() {
            match event {
                Event::Text(text) if matches!(events.peek(), Some(Event::Code(_))) => {
                    self.write(&escaped(without_role(&text)))
                }
                Event::Text(text) => self.write(&escaped(&text)),
                Event::Start(Tag::HtmlBlock) => {
                    let lines = events.by_ref().map_while(|event| match event {
                        Event::Html(line) | Event::Text(line) => Some(line.into_string()),
                        _ => None,
                    });
                    self.end_line(2);
                    self.write(&escaped(visible_html(&lines.collect::<String>()).replace('`', "").trim_end()));
                    self.end_line(2);
                }
                Event::InlineHtml(tag) if tag.starts_with("<style") || tag.starts_with("<script") => {
                    while events.next_if(|event| matches!(event, Event::Text(_) | Event::SoftBreak)).is_some() {}
                }
                // `<FILE>` in a usage line is a word, not a tag.
                Event::InlineHtml(tag) if !tag.contains(char::is_lowercase) => self.write(&escaped(&tag)),
                Event::InlineHtml(tag) => self.write(&visible_html(&tag).replace(|c| c != ' ', "")),
                Event::Code(text) => self.write(&code(&text)),
                Event::SoftBreak | Event::HardBreak => self.end_line(1),
                Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => self.write("**"),
                Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => self.write("*"),
                Event::Start(Tag::Image { .. }) => drop(events.find(|event| *event == Event::End(TagEnd::Image))),
                Event::Start(Tag::CodeBlock(kind)) => {
                    let texts = events
                        .by_ref()
                        .map_while(|event| if let Event::Text(text) = event { Some(text.into_string()) } else { None });
                    self.write_code_block(&kind, &texts.collect::<String>());
                }
                Event::Start(Tag::List(first)) => {
                    self.end_line(if self.lists.is_empty() || first.is_some() { 2 } else { 1 });
                    self.lists.push((first, 0));
                }
                Event::Start(Tag::Item) => self.start_item(),
                Event::End(TagEnd::List(_)) => {
                    self.lists.pop();
                    self.end_line(2);
                }
                Event::Start(Tag::Paragraph | Tag::Heading { .. })
                | Event::End(TagEnd::Paragraph | TagEnd::Heading(_)) => {
                    self.end_line(2);
                }
                _ => {}
            }
        }
    }

    fn start_item(&mut self) {
        let Some((number, _)) = self.lists.pop() else { return };
        let marker = number.map_or("- ".to_owned(), |number| format!("{}. ", number.min(99_999)));
        self.after_marker = false;
        self.end_line(1);
        self.write(&marker);
        self.lists.push((number.map(|number| number + 1), marker.len()));
        self.after_marker = true;
    }

    fn write_code_block(&mut self, kind: &CodeBlockKind<'_>, text: &str) {
        let language = match kind {
            CodeBlockKind::Fenced(info) => info.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default(),
            CodeBlockKind::Indented => "",
        };
        let fence = "`".repeat(longest_run_of_backticks(text).max(2) + 1);
        // At the margin, a block closes where we say, whatever a renderer makes of the lists before it.
        let lists = std::mem::take(&mut self.lists);
        self.after_marker = false;
        self.end_line(2);
        self.write(&format!("{fence}{language}\n{}\n{fence}", printable(text.trim_end_matches('\n'))));
        self.end_line(2);
        self.lists = lists.into_iter().map(|(number, _)| (number, 0)).collect();
    }

    fn end_line(&mut self, breaks: usize) {
        if !self.text.is_empty() && !self.after_marker {
            self.breaks = self.breaks.max(breaks);
        }
    }

    fn write(&mut self, mut text: &str) {
        if self.breaks > 0 || self.text.is_empty() || self.after_marker {
            text = text.trim_start();
        }
        if text.is_empty() {
            return;
        }
        if self.breaks > 0 {
            self.text.truncate(self.text.trim_end_matches(' ').len());
            self.text += &"\n".repeat(std::mem::take(&mut self.breaks));
            self.text += &" ".repeat(self.lists.iter().take(MAX_NESTING).map(|(_, width)| width).sum());
        }
        // Two code spans side by side would read as one run of backticks.
        if self.text.ends_with('`') && text.starts_with('`') {
            self.text.push(' ');
        }
        self.text += text;
        self.after_marker = false;
    }
}

/// Without the `:ref:` that a model copies from reStructuredText, before text in backticks.
fn without_role(text: &str) -> &str {
    let start = text.trim_end_matches(|c: char| c.is_ascii_lowercase() || c == ':');
    let role = &text[start.len()..];
    if role.len() > 2 && role.starts_with(':') && role.ends_with(':') { start } else { text }
}

/// One line of text that means nothing to Markdown, wherever on a line it stands.
fn escaped(text: &str) -> String {
    let chars: Vec<char> = printable(text).replace(['\n', '\t'], " ").chars().collect();
    let mut line = String::new();
    for (index, &c) in chars.iter().enumerate() {
        let (before, after) = (index.checked_sub(1).map(|before| chars[before]), chars.get(index + 1).copied());
        let needs_escape = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '#' | '|' | '~' | '$' => true,
            '&' => after != Some(' '),
            '_' => !(before.is_some_and(char::is_alphanumeric) && after.is_some_and(char::is_alphanumeric)),
            '-' | '+' | '=' => {
                line.trim_start().is_empty()
                    && !chars[index..].iter().find(|next| **next != c).is_some_and(|next| next.is_alphanumeric())
            }
            '.' | ')' => {
                after.is_none_or(|after| after == ' ')
                    && before.is_some_and(|before| before.is_ascii_digit())
                    && line.trim_start().bytes().all(|byte| byte.is_ascii_digit())
            }
            _ => false,
        };
        line.extend(needs_escape.then_some('\\').into_iter().chain([c]));
    }
    line
}

fn code(text: &str) -> String {
    let text = printable(text).replace('\n', " ");
    let ticks = "`".repeat(longest_run_of_backticks(&text) + 1);
    let pad = if ticks.len() > 1 || text.is_empty() { " " } else { "" };
    format!("{ticks}{pad}{text}{pad}{ticks}")
}

fn longest_run_of_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}
