//! The commands in a code block, without prompts and shown output. A command's text is never changed.

use super::blocks::Block;
use crate::agent::attempt::syntax;

const SCRIPTS: [&str; 7] = ["sh", "bash", "shell", "zsh", "ksh", "shell-script", "shellscript"];
const SESSIONS: [&str; 6] = ["console", "terminal", "shell-session", "shellsession", "sh-session", "bash-session"];
const UNLABELLED: [&str; 5] = ["", "text", "txt", "plain", "plaintext"];

/// How a line ends that leads to output, or to commands.
const BEFORE_OUTPUT: [&str; 8] = ["output", "outputs", "prints", "print", "see", "result", "shows", "like"];
const BEFORE_COMMANDS: [&str; 6] = ["run", "running", "execute", "type", "command", "commands"];

/// A command that goes on for longer is left to the shell to refuse.
const MAX_LINES: usize = 2000;

#[derive(Clone, Debug)]
pub(super) struct Command {
    /// In the page, counted from 1.
    pub line: usize,
    pub text: String,
}

/// A block with at least one command.
#[derive(Clone, Debug)]
pub(super) struct Listing {
    pub commands: Vec<Command>,
    /// False if nothing marks it as shell, so that it may be output or a file.
    pub is_certain: bool,
}

impl Listing {
    pub(super) fn of(block: &Block) -> Option<Self> {
        let language = block.language.as_str();
        let (is_script, is_session) = (SCRIPTS.contains(&language), SESSIONS.contains(&language));
        if !is_script && !is_session && !UNLABELLED.contains(&language) {
            return None;
        }
        let first = block.code.lines().find(|line| !line.trim().is_empty() && !line.trim().starts_with('#'))?;
        // `>` and `%` mean other things too, so they are prompts only in a block that opens with one.
        let marks: &[char] = match without_prompt(first, &['>', '%']) {
            Some(_) => &['$', '❯', '➜', '>', '%'],
            None => &['$', '❯', '➜'],
        };
        let has_prompts = block.code.lines().any(|line| without_prompt(line, marks).is_some());
        let lead_in = block.lead_in.to_lowercase();
        let words: Vec<&str> = lead_in.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let ends_in = |signs: &[&str]| words.iter().rev().take(2).any(|word| signs.contains(word));
        let is_output = ends_in(&BEFORE_OUTPUT) && !words.iter().any(|word| BEFORE_COMMANDS.contains(word));
        let commands = commands(block, marks, has_prompts && !is_script);
        let first =
            &commands.iter().find(|command| !after_assignments(&command.text).is_empty()).or(commands.first())?.text;
        let has_dollar = block.code.lines().any(|line| without_prompt(line, &['$']).is_some());
        let is_certain = if has_dollar || (is_script && !is_output) || (is_session && has_prompts) {
            true
        } else if !looks_like_shell(first) || (is_output && !is_script && !has_prompts) {
            return None;
        } else {
            let has_option =
                first.split_whitespace().any(|word| word.starts_with("--") && word.ends_with(char::is_alphabetic));
            !is_output && (is_session || has_option || first.starts_with("./") || ends_in(&BEFORE_COMMANDS))
        };
        Some(Self { commands, is_certain })
    }

    /// The first word of each command that may be a program's name.
    pub(super) fn programs(&self) -> impl Iterator<Item = &str> {
        self.commands.iter().filter_map(|command| program(&command.text))
    }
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

fn program(command: &str) -> Option<&str> {
    let (word, rest) =
        after_assignments(command).split_once(char::is_whitespace).unwrap_or((after_assignments(command), ""));
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "._-+/~".contains(c));
    let starts_well = word.starts_with(|c: char| c.is_ascii_lowercase() || "./~".contains(c));
    (is_plain && starts_well && !word.ends_with('/') && (word != "." || !rest.is_empty())).then_some(word)
}

/// As against output, settings and other languages.
fn looks_like_shell(command: &str) -> bool {
    let line = command.lines().next().unwrap_or_default();
    let unquoted: String = line.split(['"', '\'']).step_by(2).collect();
    let is_foreign =
        [" = ", " ... ", "::", " -> "].iter().any(|sign| unquoted.contains(sign)) || line.ends_with([':', '{']);
    !is_foreign && program(command).is_some()
}

/// What follows a prompt such as `$`, `(venv) $` or `ann@box:~/demo$`.
fn without_prompt<'a>(line: &'a str, marks: &[char]) -> Option<&'a str> {
    let line = line.trim_start();
    let (before, after) = line.split_once(marks)?;
    let before = before.strip_prefix('(').and_then(|rest| rest.split_once(") ")).map_or(before, |(_, rest)| rest);
    let is_place = before.starts_with('~') || before.contains('@');
    let is_prefix = before.is_empty() || (is_place && (!before.trim_end().contains(' ') || before.starts_with('[')));
    (is_prefix && (after.is_empty() || after.starts_with([' ', '\t', '\u{a0}']))).then(|| after.trim_start())
}

/// After the first prompt, or from the start if `is_session`, a line with no prompt is output.
fn commands(block: &Block, marks: &[char], mut is_session: bool) -> Vec<Command> {
    let (mut lines, mut found) = (block.code.lines().zip(block.line..), Vec::new());
    while let Some((line, number)) = lines.next() {
        let prompted = without_prompt(line, marks);
        is_session |= prompted.is_some();
        let Some(mut text) = prompted.or((!is_session).then_some(line)).map(str::to_owned) else { continue };
        for _ in 0..MAX_LINES {
            let Some((more, _)) = syntax::scan(&text).is_unfinished.then(|| lines.next()).flatten() else { break };
            let continued = more.strip_prefix("> ").or((more == ">").then_some("")).filter(|_| is_session);
            text = format!("{text}\n{}", continued.unwrap_or(more));
        }
        let breaks: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        found.extend(syntax::scan(&text).commands.into_iter().map(|span| Command {
            line: number + breaks.partition_point(|&at| at < span.start),
            text: text[span].trim().to_owned(),
        }));
    }
    found
}
