//! Which file a block shows, and whether the reader writes it or a command has.

use std::sync::LazyLock;

use regex::Regex;

use super::language::{Language, fits};
use super::prose::ProseText;
use super::step::FileMode;
use super::surroundings::Surroundings;
use crate::docs::CodeBlock;

static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^(?:#|//|--|;|<!--|/\*)\s*(file(?:name)?:\s*|(?:contents? of|in|save(?: \w+){1,3}) )?(\S+?):?\s*(?:-->|\*/)?$").expect("valid")
});

pub(super) struct NamedFile {
    pub path: String,
    pub reason: &'static str,
    /// The first line only names it, and is not of its language.
    pub drops_first_line: bool,
}

fn named(path: &str, reason: &'static str) -> NamedFile {
    NamedFile { path: path.to_owned(), reason, drops_first_line: false }
}

/// By the block itself.
pub(super) fn by_label(code: &CodeBlock, tab: Option<&str>) -> Option<NamedFile> {
    let title = code.title.as_deref().or(tab).map(|title| title.trim_matches(['`', ' ']));
    let by_title =
        title.filter(|title| fits(&code.language, title, true)).map(|title| named(title, "its title names it"));
    by_title.or_else(|| {
        let line = code.lines.first()?.text.trim();
        let comment = COMMENT.captures(line)?;
        let has_no_comments = code.language == "json" || Language::of(&code.language) == Language::Plain;
        let file = NamedFile { drops_first_line: has_no_comments, ..named(&comment[2], "its first line names it") };
        fits(&code.language, &file.path, comment.get(1).is_some()).then_some(file)
    })
}

pub(super) fn by_prose(code: &CodeBlock, around: &Surroundings<'_>) -> Option<NamedFile> {
    let is_runnable = matches!(Language::of(&code.language), Language::Script);
    let before = Some(around.before).filter(|before| !is_runnable || before.asks_to_write());
    let earlier = Some(around.earlier).filter(|earlier| earlier.asks_to_write() && !is_runnable);
    let after = Some(around.after)
        .filter(|after| after.has("save put store") && after.has("this it that above") && !after.has("following"));
    let name_in = |sentence: Option<ProseText<'_>>, reason| Some(named(&file_in(sentence?, &code.language)?, reason));
    (name_in(before, "the sentence before it names it"))
        .or_else(|| name_in(after, "the sentence after it names it"))
        .or_else(|| name_in(earlier, "the paragraph before it names it"))
}

fn file_in(sentence: ProseText<'_>, language: &str) -> Option<String> {
    let words: Vec<&str> = sentence.0.split_whitespace().collect();
    let name = |at: usize| {
        let word = words[at]
            .trim_start_matches(['(', '"', '“', '\''])
            .trim_end_matches([')', '"', '”', '\'', ':', ',', ';', '.']);
        let code = word.strip_prefix('`').and_then(|word| word.strip_suffix('`'));
        // A word inside a longer piece of code is a command's argument.
        let is_inside = words[..at].iter().map(|word| word.matches('`').count()).sum::<usize>() % 2 == 1;
        let is_called_a_file = code.is_some() && (sentence.has("file") || sentence.asks_to_write());
        // Products have names such as `tool.js` too.
        let is_meant = code.is_some() || words.len() == 1 || sentence.has("file") || sentence.asks_to_write();
        Some(code.unwrap_or(word)).filter(|name| is_meant && !is_inside && fits(language, name, is_called_a_file))
    };
    let names: Vec<(usize, &str)> = (0..words.len().min(200)).filter_map(|at| Some((at, name(at)?))).collect();
    let is_target =
        |(at, _): &&(usize, &str)| *at > 0 && ["as", "named", "called", "to", "into"].contains(&words[at - 1]);
    names
        .iter()
        .find(is_target)
        .or(names.first().filter(|_| names.len() == 1 || sentence.asks_to_write()))
        .map(|(_, name)| (*name).to_owned())
}

/// By the next block's commands, if they read one file of its language that nothing has provided.
pub(super) fn by_command(code: &CodeBlock, commands: &[String], is_known: impl Fn(&str) -> bool) -> Option<NamedFile> {
    let words: Vec<&str> = commands.iter().flat_map(|command| command.split_whitespace()).collect();
    let is_written = |at: usize| at > 0 && [">", ">>", "-o", "--out", "--output", "touch"].contains(&words[at - 1]);
    let written: Vec<&str> = (0..words.len()).filter(|at| is_written(*at)).map(|at| words[at]).collect();
    let mut read =
        words.iter().filter(|word| fits(&code.language, word, false) && !written.contains(word) && !is_known(word));
    let path = read.next()?;
    read.all(|other| other == path).then(|| named(path, "the next command uses it"))
}

/// `was_written` is by an earlier block, and `was_named` by an earlier command.
pub(super) fn mode(around: &Surroundings<'_>, was_written: bool, was_named: bool) -> FileMode {
    let before = around.before;
    if before.asks_to_add() && before.asks_to_write() {
        FileMode::Append
    } else if before.asks_to_write()
        || around.after.has("save")
        || (around.earlier.asks_to_write() && !before.tells_what_was_made())
    {
        FileMode::Write
    } else if around.follows_commands && (before.tells_what_was_made() || was_named && !was_written) {
        FileMode::Compare
    } else if was_written {
        FileMode::Write
    } else {
        FileMode::WriteOrCompare
    }
}

pub(super) fn is_outside(path: &str) -> bool {
    (path.starts_with('/') && !path.starts_with("/tmp/"))
        || path.split('/').any(|name| name == "..")
        || path.contains("path/to/")
}
