//! Rewrites stale output in its page, and changes no other byte: encoding, line ends and indentation stay.

use std::collections::BTreeMap;
use std::path::Path;

use newb_core::base::{rewrite, text};

use crate::docs::{CodeLine, Location};

const MAX_PAGE_BYTES: u64 = 64 << 20;

/// Output that is not as the page shows.
pub(super) struct StaleOutput<'a> {
    /// Of its command.
    pub at: &'a Location,
    pub command: String,
    /// Never empty.
    pub lines: &'a [CodeLine],
    pub block: usize,
    pub diff: String,
    /// What to show in its place, if that can be told.
    pub rewritten: Option<String>,
}

impl StaleOutput<'_> {
    pub(super) fn describe(&self) -> String {
        let command = text::shorten(self.command.lines().next().unwrap_or_default(), 200);
        format!(
            "The output at {} is not what `{command}` ({}) prints. The page has - and the program +:\n{}",
            self.lines[0].at,
            self.at,
            text::indent(&self.diff)
        )
    }

    /// Its new lines, or why there are none.
    fn replacement(&self) -> Result<Vec<String>, String> {
        let rewritten = self
            .rewritten
            .as_ref()
            .ok_or("what was printed is hidden in part, is not over, is very long or holds a secret")?;
        let first = &self.lines[0].at;
        let is_in_place = |(index, line): (usize, &CodeLine)| {
            line.prefix.is_some() && line.at.file == first.file && line.at.line == first.line + index
        };
        let prefix = self.lines[0].prefix.as_deref().filter(|_| self.lines.iter().enumerate().all(is_in_place));
        let prefix = prefix.ok_or("it does not stand in the page as plain lines")?;
        // Such a line would end the block, or be run the next time.
        let is_markup = |line: &str| {
            let line = line.trim();
            let is_known = self.lines.iter().any(|own| own.text.trim() == line);
            let is_rule = first.file.ends_with("doc")
                && line.len() > 3
                && (line.bytes().all(|c| c == b'-') || line.bytes().all(|c| c == b'.'));
            !is_known
                && (is_rule
                    || line.contains("</pre>")
                    || ["```", "~~~", ">>> "].iter().any(|start| line.starts_with(start))
                    || super::plan::has_prompt(line))
        };
        if let Some(line) = rewritten.lines().find(|line| is_markup(line)) {
            return Err(format!("the line {line:?} would be read as markup or as a command"));
        }
        let kept = |line: &str| self.lines.iter().find(|own| own.text == line).and_then(|own| own.prefix.as_deref());
        let prefixed = |line: &str| {
            format!("{}{line}", kept(line).unwrap_or(if line.is_empty() { prefix.trim_end() } else { prefix }))
        };
        Ok(rewritten.lines().map(prefixed).collect())
    }
}

/// For each, why it could not be updated, if it could not. Files are named from `base`.
pub(super) fn update(stale: &[StaleOutput<'_>], base: &Path) -> Vec<Result<(), String>> {
    let mut results: Vec<Result<(), String>> = vec![Ok(()); stale.len()];
    let mut files: BTreeMap<&str, BTreeMap<usize, PageEdit<'_>>> = BTreeMap::new();
    for (index, one) in stale.iter().enumerate() {
        let at = &one.lines[0].at;
        let edits = files.entry(&at.file).or_default();
        match one.replacement() {
            // A file may be included twice.
            Ok(_) if edits.contains_key(&at.line) => results[index] = Err("it is shown more than once".to_owned()),
            Ok(new) => _ = edits.insert(at.line, PageEdit { index, old: one.lines, new }),
            Err(why) => results[index] = Err(why),
        }
    }
    for (file, edits) in files.iter().filter(|(_, edits)| !edits.is_empty()) {
        if let Err(cause) = edit(&base.join(file), edits) {
            edits.values().for_each(|edit| results[edit.index] = Err(cause.to_string()));
        }
    }
    results
}

struct PageEdit<'a> {
    index: usize,
    old: &'a [CodeLine],
    new: Vec<String>,
}

fn edit(path: &Path, edits: &BTreeMap<usize, PageEdit<'_>>) -> std::io::Result<()> {
    let old = text::read(path, MAX_PAGE_BYTES)?;
    let mut lines: Vec<&str> = old.split('\n').collect();
    for (line, edit) in edits.iter().rev() {
        let range = line - 1..line - 1 + edit.old.len();
        let is_as_read = |(now, old): (&&str, &CodeLine)| now.strip_suffix(&old.text) == old.prefix.as_deref();
        if !lines.get(range.clone()).is_some_and(|now| now.iter().zip(edit.old).all(is_as_read)) {
            return Err(std::io::Error::other("it has changed since it was read"));
        }
        lines.splice(range, edit.new.iter().map(String::as_str));
    }
    rewrite::rewrite(path, &old, &lines.join("\n"))
}
