//! Puts the files that a page includes in their place. Only files inside the project are read, and no hidden one.
//! An include that cannot be resolved leaves an empty line and a sentence that says why.

mod directive;
mod excerpt;

use std::cell::Cell;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use directive::{Directive, Scanner};
use newb_core::base::paths::{Canonical, slashed};
use newb_core::base::{paths, text};

use super::lines::{dedent, margin};
use super::parts::Location;
use super::text::PageText;
use crate::docs::format::{Format, MAX_PAGE_BYTES};
use crate::docs::own_report::without_report;

const MAX_DEPTH: usize = 16;

/// What may be read and put in place, for all the pages together.
const MAX_BYTES: usize = 64 << 20;

/// Each line and each file counts as at least this much, so that empty ones have a limit too.
const LINE_COST: usize = 32;
const FILE_COST: usize = 1024;

pub(crate) struct Includes {
    base: PathBuf,
    project: PathBuf,
    withheld: fn(&Path) -> bool,
    spent: Cell<usize>,
}

/// A line as its file has it, and as it is to be shown.
struct IncludedLine<'a> {
    number: usize,
    saved: &'a str,
    shown: String,
}

struct Expansion<'a> {
    includes: &'a Includes,
    format: Format,
    text: PageText,
    /// The files that are being expanded, the page first.
    trail: Vec<PathBuf>,
    /// The line of the page that is being expanded.
    page_line: usize,
}

impl Includes {
    /// Files are named relative to `base`.
    pub(crate) fn new(base: &Path, project: &Path) -> Self {
        Self {
            base: paths::absolute(base),
            project: paths::absolute(project),
            withheld: |_| false,
            spent: Cell::new(0),
        }
    }

    /// Refuses more files than the hidden ones.
    pub(crate) fn withholding(self, withheld: fn(&Path) -> bool) -> Self {
        Self { withheld, ..self }
    }

    pub(super) fn expand(&self, path: &str, text: &str) -> PageText {
        let text = without_report(text);
        let format = Format::of(path).unwrap_or(Format::Plain);
        let trail = vec![paths::absolute(&self.base.join(path))];
        let mut expansion = Expansion { includes: self, format, text: PageText::default(), trail, page_line: 0 };
        let lines =
            text.lines().zip(1..).map(|(saved, number)| IncludedLine { number, saved, shown: saved.to_owned() });
        expansion.add(&path.into(), &lines.collect::<Vec<_>>(), true);
        expansion.text
    }

    fn spend(&self, bytes: usize) -> Result<(), String> {
        self.spent.set(self.spent.get().saturating_add(bytes));
        if self.spent.get() > MAX_BYTES {
            return Err(format!("the includes are over the limit of {} MiB", MAX_BYTES >> 20));
        }
        Ok(())
    }

    fn locate(&self, from: &Path, directive: &Directive) -> Result<PathBuf, String> {
        if directive.target.contains("://") {
            return Err("it is not a file of the project".to_owned());
        }
        // The folder that a site's generator starts from is not known, so each one above the page is tried.
        let folders = from.ancestors().skip(1).enumerate();
        let folders =
            folders.take_while(|(up, folder)| *up == 0 || (directive.from_top && folder.starts_with(&self.project)));
        let target = if directive.from_top { directive.target.trim_start_matches('/') } else { &directive.target };
        let found = folders.into_iter().find_map(|(_, folder)| folder.join(target).canonical().ok());
        // One reason for both, so that a stranger's page cannot learn which files exist.
        let missing = || "there is no such file inside the project".to_owned();
        let file = found.filter(|file| file.is_file()).ok_or_else(missing)?;
        let inside = file.strip_prefix(&self.project).map_err(|_| missing())?;
        if inside.iter().any(|name| name.as_encoded_bytes().starts_with(b".")) || (self.withheld)(inside) {
            return Err("hidden files and tests are kept from readers".to_owned());
        }
        Ok(file)
    }

    fn name(&self, file: &Path) -> Arc<str> {
        let shared = self.base.iter().zip(file).take_while(|(base, file)| base == file).count();
        let up = self.base.components().skip(shared).map(|_| Component::ParentDir);
        slashed(&up.chain(file.components().skip(shared)).collect::<PathBuf>()).into()
    }
}

impl Expansion<'_> {
    /// Adds the lines of a file. They are searched for includes if they are markup.
    fn add(&mut self, file: &Arc<str>, lines: &[IncludedLine<'_>], is_markup: bool) {
        let shown: Vec<&str> = lines.iter().map(|line| line.shown.as_str()).collect();
        let (mut scanner, mut index) = (Scanner::new(self.format, &shown), 0);
        while let Some(line) = lines.get(index) {
            if self.trail.len() == 1 {
                self.page_line = line.number;
            }
            let at = Location { file: Arc::clone(file), line: line.number };
            let Some(directive) = is_markup.then(|| scanner.directive(index)).flatten() else {
                self.text.push(&line.shown, line.saved, at, self.page_line);
                index += 1;
                continue;
            };
            directive.before.iter().for_each(|text| self.text.push(text, "", at.clone(), self.page_line));
            if let Err(cause) = self.include(&directive) {
                let reason =
                    format!("{at} includes {}, which is left out: {cause}.", text::shorten(&directive.target, 200));
                // The fault must fall inside the block, which an empty line at its end does not.
                let place = self.text.line_count().saturating_sub(directive.before.len());
                self.text.faults.push((place, reason));
                self.text.push("", line.saved, at.clone(), self.page_line);
            }
            directive.after.iter().for_each(|text| self.text.push(text, "", at.clone(), self.page_line));
            index = directive.end;
        }
    }

    fn include(&mut self, directive: &Directive) -> Result<(), String> {
        if directive.target.is_empty() {
            return Ok(());
        }
        self.includes.spend(FILE_COST)?;
        let from = self.trail.last().map_or(Path::new(""), PathBuf::as_path);
        let file = self.includes.locate(from, directive)?;
        if self.trail.len() > MAX_DEPTH {
            return Err(format!("includes are nested deeper than the limit of {MAX_DEPTH}"));
        }
        if !directive.is_code && self.trail.contains(&file) && directive.excerpt.is_whole() {
            return Err("it includes itself".to_owned());
        }
        let name = self.includes.name(&file);
        let format = Format::of(&name).filter(|format| *format != Format::Plain);
        if directive.is_markup && format.is_some_and(|format| format != self.format) {
            return Err("it is in another markup".to_owned());
        }
        let text = text::read(&file, MAX_PAGE_BYTES).map_err(|cause| cause.to_string())?;
        self.includes.spend(text.len())?;
        let text = without_report(&text);
        let kept = directive.excerpt.select(&text)?;
        self.includes.spend(kept.len() * (LINE_COST + directive.margin.len()))?;
        let common = if directive.dedents { margin(kept.iter().map(|(_, line)| line)) } else { 0 };
        let mut lines: Vec<IncludedLine<'_>> = (kept.into_iter())
            .map(|(number, saved)| IncludedLine {
                number,
                saved,
                shown: format!("{}{}", directive.margin, dedent(saved, common)),
            })
            .collect();
        lines
            .first_mut()
            .into_iter()
            .for_each(|first| first.shown.insert_str(directive.margin.len(), &directive.prefix));
        lines.last_mut().into_iter().for_each(|last| last.shown.push_str(&directive.suffix));
        self.trail.push(file);
        self.add(&name, &lines, !directive.is_code);
        self.trail.pop();
        Ok(())
    }
}
