//! The commands in a block, and the output shown after each. A command's text is never changed.

use std::sync::LazyLock;

use newb_core::terminal::shell::syntax;
use regex::Regex;

use super::prose::ProseText;
use super::step::{CommandLine, PageCommand, PageStep, RunBy};
use crate::docs::CodeLine;

/// A command that goes on for longer is left to the shell to refuse.
const MAX_LINES: usize = 2000;

static QUOTED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"'[^']*'|"[^"]*"|\s#.*"#).expect("valid"));
static SYNOPSIS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?:^|[^<])(<[A-Za-z](?:[\w ./|:-]*[\w.])?>)|\s(\[(?:-|[A-Za-z]{3})[^\]]*\](?:\.\.\.)?|[A-Z]*\.\.\.)(?:\s|$)",
    )
    .expect("valid")
});
static STAND_IN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?i)(path/to/\S*|\byour[-_][\w-]+)").expect("valid"));

/// The prompts that a block may have. `>` and `%` mean other things too, so they count only in a
/// block that opens with one.
fn marks(lines: &[CodeLine]) -> &'static [char] {
    match first_line(lines).and_then(|first| without_prompt(first, &['>', '%'])) {
        Some(_) => &['$', '❯', '➜', '>', '%'],
        None => &['$', '❯', '➜'],
    }
}

/// The first that is neither blank nor a comment.
pub(super) fn first_line(lines: &[CodeLine]) -> Option<&str> {
    lines
        .iter()
        .map(|line| line.text.trim())
        .find(|line| !line.is_empty() && !line.starts_with('#') && !line.starts_with("// "))
}

pub(super) fn has_dollar(line: &str) -> bool {
    without_prompt(line, &['$']).is_some_and(|command| !command.is_empty())
}

pub(crate) fn has_prompt(line: &str) -> bool {
    without_prompt(line, &['$', '❯', '➜']).is_some()
}

pub(super) fn opens_with_prompt(lines: &[CodeLine]) -> bool {
    first_line(lines).is_some_and(|first| without_prompt(first, marks(lines)).is_some_and(looks_like_shell))
}

/// What follows a prompt such as `$`, `(venv) $` or `ann@box:~/demo$`.
fn without_prompt<'a>(line: &'a str, marks: &[char]) -> Option<&'a str> {
    let line = line.trim_start();
    let (before, after) = line.split_once(marks)?;
    let before =
        before.strip_prefix('(').and_then(|rest| rest.split_once(')')).map_or(before, |(_, rest)| rest.trim_start());
    let is_place = before.starts_with('~') || before.contains('@');
    let is_prefix = before.is_empty() || (is_place && (!before.trim_end().contains(' ') || before.starts_with('[')));
    (is_prefix && (after.is_empty() || after.starts_with([' ', '\t', '\u{a0}']))).then(|| after.trim_start())
}

fn after_assignments(mut command: &str) -> &str {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    while let Some((_, value)) = command.split_once('=').filter(|(name, _)| is_name(name)) {
        let rest = match value.chars().next() {
            Some(quote @ ('"' | '\'')) => value[1..].split_once(quote),
            _ if value.starts_with("$(") => value.split_once(')'),
            _ => value.split_once(' '),
        };
        command = rest.map_or("", |(_, rest)| rest.trim_start_matches([' ', '\\', '\n']));
    }
    command
}

/// Its first word, if that may be a program's name.
pub(super) fn program(command: &str) -> Option<&str> {
    let command = after_assignments(command);
    let (word, rest) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "._-+/~".contains(c));
    let starts_well = word.starts_with(|c: char| c.is_ascii_lowercase() || "./~".contains(c));
    (is_plain && starts_well && !word.ends_with('/') && (word != "." || !rest.is_empty())).then_some(word)
}

/// As against output, settings and other languages.
pub(super) fn looks_like_shell(command: &str) -> bool {
    let line = command.lines().next().unwrap_or_default();
    let unquoted = QUOTED.replace_all(line, "");
    let is_foreign =
        [" = ", " ... ", "::", " -> "].iter().any(|sign| unquoted.contains(sign)) || line.ends_with([':', '{']);
    !is_foreign && (program(command).is_some() || after_assignments(command).is_empty())
}

/// What a reader has to fill in, such as `<FILE>`, `[options]` or `path/to/file`.
fn placeholder(command: &str) -> Option<String> {
    let command = command.split("<<").next().unwrap_or(command);
    let unquoted = QUOTED.replace_all(command, "''");
    let found = SYNOPSIS.captures(&unquoted).or_else(|| STAND_IN.captures(command))?;
    Some(found.iter().skip(1).flatten().next()?.as_str().to_owned())
}

/// After the first prompt, or from the start unless `is_script`, a line with no prompt is output.
pub(super) fn steps(lines: &[CodeLine], is_script: bool) -> Vec<PageStep<'_>> {
    let mut marks = marks(lines);
    // Elsewhere these highlight the item of a menu.
    if first_line(lines).is_some_and(has_dollar) {
        marks = &['$'];
    }
    // Further in than the first, a prompt is a part of some help text.
    let indentation = |line: &CodeLine| line.text.len() - line.text.trim_start().len();
    let margin = lines.iter().find(|line| without_prompt(&line.text, marks).is_some()).map_or(0, indentation);
    let is_prompt = |line: &CodeLine| indentation(line) <= margin + 1 && without_prompt(&line.text, marks).is_some();
    let (mut steps, mut at, mut is_session, mut comment) = (Vec::new(), 0, !is_script, "");
    while let Some(line) = lines.get(at) {
        let (start, prompted) = (at, without_prompt(&line.text, marks));
        at += 1;
        is_session |= prompted.is_some();
        if line.text.trim().is_empty() || line.text.trim_start().starts_with('#') {
            comment = &line.text;
            continue;
        }
        let Some(mut text) = prompted.or((!is_session).then_some(&line.text)).map(str::to_owned) else { continue };
        while at < lines.len().min(start + MAX_LINES) && syntax::scan(&text).is_unfinished {
            let more = lines[at].text.as_str();
            let continued = more.strip_prefix("> ").or((more == ">").then_some("")).filter(|_| is_session);
            text = format!("{text}\n{}", continued.unwrap_or(more));
            at += 1;
        }
        let Some(mut run) = split(&text, &lines[start..at]) else { continue };
        if is_session {
            let after = &lines[at..at + lines[at..].iter().take_while(|line| !is_prompt(line)).count()];
            let is_comment = |line: &&CodeLine| line.text.trim().is_empty() || line.text.trim_start().starts_with('#');
            let has_next = at + after.len() < lines.len();
            let (shown, comments) = after
                .split_at(after.len() - after.iter().rev().take_while(|line| has_next && is_comment(line)).count());
            run.show(shown, comments, None);
            at += shown.len();
        }
        let remarks = [comment, text.rsplit_once(" #").map_or("", |(_, remark)| remark)];
        let reason = match placeholder(&text) {
            _ if remarks.iter().any(|remark| ProseText(remark).is_for_another_system()) => {
                "it is for another system".to_owned()
            }
            Some(placeholder) => format!("`{placeholder}` is a placeholder"),
            None => String::new(),
        };
        steps.push(if reason.is_empty() { PageStep::Run(run) } else { PageStep::Skip { at: &line.at, text, reason } });
    }
    steps
}

/// The same, for a block that is marked `run`.
pub(super) fn all_steps(lines: &[CodeLine]) -> Vec<PageStep<'_>> {
    let unskip = |step| match step {
        PageStep::Skip { at, text, .. } => PageStep::Run(CommandLine::of(at, text, RunBy::Shell)),
        step => step,
    };
    steps(lines, true).into_iter().map(unskip).collect()
}

fn split<'a>(text: &str, lines: &'a [CodeLine]) -> Option<CommandLine<'a>> {
    let (scan, breaks): (_, Vec<usize>) = (syntax::scan(text), text.match_indices('\n').map(|(at, _)| at).collect());
    let commands = scan.commands.iter().map(|span| PageCommand {
        at: &lines[breaks.partition_point(|&at| at < span.start)].at,
        text: text[span.clone()].trim().to_owned(),
        program: RunBy::Shell,
        needs_success: scan.statements.binary_search_by_key(&span.start, |statement| statement.start).is_err(),
    });
    Some(CommandLine::new(commands.collect())).filter(|run| !run.commands.is_empty())
}
