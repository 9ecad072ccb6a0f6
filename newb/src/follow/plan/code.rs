//! Python and JavaScript that is no file, as steps.

use std::sync::LazyLock;

use regex::Regex;

use super::step::{CommandLine, PageStep, RunBy, text_of};
use crate::docs::CodeLine;
use crate::runtime::quoted;

/// A statement that goes on for longer is left to Python to refuse.
const MAX_LINES: usize = 500;

static PYTHON_IMPORT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(import [\w., ]+|from [\w.]+ import .+)$").expect("valid"));
/// Strings and comments. The group is a long string that does not end.
static PYTHON_TEXT: LazyLock<Regex> = LazyLock::new(|| {
    let text = r#"(?s)'''.*?'''|""".*?"""|((?:'''|""").*)|'(?:\\.|[^'\n])*'|"(?:\\.|[^"\n])*"|#[^\n]*"#;
    Regex::new(text).expect("valid")
});
static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^(?:import\b[^'"]*['"][^'"]+['"]|(?:const|let|var) [^=]+= *require\(.*)"#).expect("valid")
});
static MODULE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^\s*(?:import|export)[\s{]|\bawait\b").expect("valid"));

pub(super) fn is_python_import(line: &str) -> bool {
    PYTHON_IMPORT.is_match(line)
}

pub(super) fn python(lines: &[CodeLine]) -> Vec<PageStep<'_>> {
    vec![PageStep::Run(CommandLine::of(&lines[0].at, text_of(lines).trim_end().to_owned(), RunBy::Python))]
}

fn after<'a>(prompt: &str, line: &'a CodeLine) -> Option<&'a str> {
    let rest = line.text.trim_start().strip_prefix(prompt)?;
    rest.strip_prefix(' ').or(rest.is_empty().then_some(""))
}

pub(super) fn has_python_prompt(line: &CodeLine) -> bool {
    after(">>>", line).is_some()
}

/// Whether a bracket or a long string is still open.
fn is_open(source: &str) -> bool {
    let code =
        PYTHON_TEXT.replace_all(source, |found: &regex::Captures<'_>| if found.get(1).is_some() { "(" } else { "" });
    code.matches(['(', '[', '{']).count() > code.matches([')', ']', '}']).count()
}

/// A step for each `>>>`.
pub(super) fn python_session(mut lines: &[CodeLine]) -> Vec<PageStep<'_>> {
    let mut steps = Vec::new();
    while let Some((first, rest)) = lines.split_first() {
        lines = rest;
        let Some(start) = after(">>>", first) else { continue };
        // Alone after a whole statement, `...` is a wildcard.
        let goes_on = rest.first().and_then(|line| after("...", line)).is_some_and(|more| !more.is_empty());
        let more: Vec<&str> = rest.iter().map_while(|line| after("...", line).filter(|_| goes_on)).collect();
        let mut rest = &rest[more.len()..];
        let mut text = [start].into_iter().chain(more).collect::<Vec<_>>().join("\n").trim_end().to_owned();
        // Some pages leave out the dots.
        for _ in 0..MAX_LINES {
            let Some(line) = rest.first().filter(|line| !has_python_prompt(line) && is_open(&text)) else { break };
            text.extend(["\n", after("...", line).unwrap_or(&line.text)]);
            rest = &rest[1..];
        }
        let shown;
        (shown, lines) = rest.split_at(rest.iter().take_while(|line| !has_python_prompt(line)).count());
        if text.contains("doctest: +SKIP") {
            steps.push(PageStep::Skip { at: &first.at, text, reason: "it says `+SKIP`".to_owned() });
        } else if text.lines().any(|line| !line.trim().is_empty() && !line.trim().starts_with('#')) {
            let mut run = CommandLine::of(&first.at, text, RunBy::PythonPrompt);
            let comments =
                shown.iter().rev().take_while(|line| line.text.is_empty() || line.text.starts_with("# ")).count();
            let (shown, comments) = shown.split_at(shown.len() - if lines.is_empty() { 0 } else { comments });
            run.show(shown, comments, None);
            steps.push(PageStep::Run(run));
        }
    }
    steps
}

/// Each block is a program of its own. One that imports nothing gets `imports`, those of the last that did.
pub(super) fn javascript<'a>(lines: &'a [CodeLine], imports: &mut String) -> Vec<PageStep<'a>> {
    let text = text_of(lines).trim_end().to_owned();
    let own: String = IMPORT.find_iter(&text).map(|found| format!("{};\n", found.as_str())).collect();
    let code = if own.is_empty() { format!("{imports}{text}") } else { text.clone() };
    if !own.is_empty() {
        *imports = own;
    }
    let is_module = MODULE.is_match(&code) && !code.contains("require(");
    let line = format!("node --input-type={} --eval={}", if is_module { "module" } else { "commonjs" }, quoted(&code));
    vec![PageStep::Run(CommandLine::of(&lines[0].at, text, RunBy::JavaScript(line)))]
}
