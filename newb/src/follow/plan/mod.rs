//! From a page to exact steps, with nothing run. Every code block is accounted for, with the reason,
//! and a mark overrules any guess.

mod code;
mod commands;
mod files;
mod guess;
mod language;
mod marks;
mod prose;
mod scope;
mod step;
mod surroundings;

pub(super) use commands::has_prompt;
use newb_core::base::error::{Error, Result};
pub(super) use step::{
    CommandLine, FileMode, PageBlock, PageCommand, PageFile, PageStep, RunBy, ServerRule, ShownOutput, text_of,
};

use self::guess::BlockReader;
use self::marks::MarkedRole;
use self::prose::ProseText;
use self::surroundings::Surroundings;
use super::report::BlockKind;
use crate::docs::{Content, Part};

/// Programs after which a file is still as the page left it.
const HARMLESS: [&str; 4] = ["cat", "cd", "ls", "mkdir"];

/// The blocks of these sections, in order. A command with any of the texts in `skip` is left out.
pub(super) fn plan<'a>(sections: &[&'a [Part]], skip: &[String]) -> Result<Vec<PageBlock<'a>>> {
    let mut reader = BlockReader::default();
    let mut servers = Vec::new();
    for parts in sections.iter().copied() {
        let is_skipped = |part: &Part| match &part.content {
            Content::Code(code) => {
                marks::read(code).is_ok_and(|marks| marks.role == Some(MarkedRole::Skip))
                    || skip.iter().any(|text| code.text().contains(text))
            }
            _ => false,
        };
        let mut previous = None;
        for (index, left_out) in scope::left_out(parts, is_skipped).into_iter().enumerate() {
            let at = &parts[index].at;
            match &parts[index].content {
                Content::Heading(heading) if !ProseText(&heading.title).introduces_output() => previous = None,
                Content::StrayMark(mark) => {
                    return Err(Error::undecided(format!(
                        "{at}: no code block follows the mark `{mark}`. Put it just before one."
                    )));
                }
                Content::Unresolved(fault) if left_out.is_none() => {
                    return Err(Error::undecided(format!("{at}: {fault}")));
                }
                Content::Code(code) => {
                    let around = Surroundings::of(parts, index, previous, &reader.blocks);
                    let (is_elsewhere, mut block) = (left_out.is_some(), reader.read(at, code, &around, left_out)?);
                    leave_out(&mut block, skip);
                    // The output after a set of tabs is that of the one that is followed.
                    if !is_elsewhere || previous.is_none() {
                        previous = Some(reader.blocks.len());
                    }
                    servers.push(around.before.mentions_a_server() || around.after.mentions_a_server());
                    reader.add(block);
                }
                _ => {}
            }
        }
    }
    let mut blocks = reader.blocks;
    blocks.iter_mut().zip(servers).for_each(|(block, is_mentioned)| find_server(block, is_mentioned));
    find_shown_statuses(&mut blocks);
    provide_shown_files(&mut blocks);
    Ok(blocks)
}

fn leave_out(block: &mut PageBlock<'_>, skip: &[String]) {
    for step in &mut block.steps {
        let PageStep::Run(run) = step else { continue };
        let (at, text) = (run.at(), run.text());
        if let Some(found) = skip.iter().find(|found| text.contains(*found)) {
            *step = PageStep::Skip { at, text, reason: format!("the test skips `{found}`") };
        }
    }
    if let Some(PageStep::Skip { reason, .. }) = block.steps.first()
        && block.steps.iter().all(|step| matches!(step, PageStep::Skip { .. }))
    {
        (block.kind, block.reason) = (BlockKind::Skipped, reason.clone());
    }
}

/// A reader can enter nothing after a server, so only the last command of a block is likely to be one.
fn find_server(block: &mut PageBlock<'_>, is_mentioned: bool) {
    let Some(run) = block.last_run().filter(|run| run.server == ServerRule::IfListening) else { return };
    let Some(shown) = run.shown.map(|shown| text_of(shown.lines)) else { return };
    if is_mentioned || ProseText(&shown).mentions_a_server() || ProseText(&run.text()).mentions_a_server() {
        run.server = ServerRule::Likely;
    }
}

fn all_runs<'a, 'b>(blocks: &'b mut [PageBlock<'a>]) -> impl Iterator<Item = &'b mut CommandLine<'a>> {
    let steps = blocks.iter_mut().flat_map(|block| &mut block.steps);
    steps.filter_map(|step| if let PageStep::Run(run) = step { Some(run) } else { None })
}

fn find_shown_statuses(blocks: &mut [PageBlock<'_>]) {
    let mut previous: Option<&mut CommandLine<'_>> = None;
    for run in all_runs(blocks) {
        let prints_status =
            |command: &PageCommand<'_>| command.text.starts_with("echo ") && command.text.contains("$?");
        if let Some(previous) = previous.filter(|_| run.shown.is_some() && prints_status(&run.commands[0])) {
            previous.shows_status = true;
        }
        previous = Some(run);
    }
}

/// `$ cat notes.txt` is how a page gives its sample data. It may also show what a command has made,
/// and then a missing file must stay missing.
fn provide_shown_files(blocks: &mut [PageBlock<'_>]) {
    let texts: Vec<String> = blocks.iter().flat_map(PageBlock::runs).map(CommandLine::text).collect();
    let is_harmless = |text: &String| {
        commands::program(text).is_some_and(|name| HARMLESS.contains(&name)) || text.contains(" install ")
    };
    let mut count = 0;
    for block in blocks {
        for step in std::mem::take(&mut block.steps) {
            if let PageStep::Run(run) = &step {
                let (earlier, later) = (&texts[..count], &texts[count + 1..]);
                let path = texts[count]
                    .strip_prefix("cat ")
                    .map(str::trim)
                    .filter(|path| language::fits("", path, true) || path.chars().all(char::is_alphanumeric));
                if let Some((path, shown)) = path.filter(|path| !files::is_outside(path)).zip(run.shown) {
                    let is_used = later.iter().any(|text| text.contains(path) && !text.starts_with("cat "));
                    if !earlier.iter().any(|text| text.contains(path)) && (is_used || earlier.iter().all(is_harmless)) {
                        let (path, mode) = (path.to_owned(), FileMode::WriteIfMissing);
                        block.steps.push(PageStep::File(PageFile { at: run.at(), path, lines: shown.lines, mode }));
                    }
                }
                count += 1;
            }
            block.steps.push(step);
        }
    }
}
