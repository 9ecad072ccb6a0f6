//! The newcomer that needs no model: it does what a page says, in a runtime's shell, and compares what
//! the page shows with what happens. Every block is accounted for, and running none is a failure.

mod attempt_shell;
mod cause;
mod dialogue;
mod goal;
mod list;
mod output;
mod pages;
mod plan;
mod report;
mod run;
mod task;
mod update;
mod watch;

use std::path::Path;

pub(crate) use attempt_shell::{AttemptShell, Ending};
pub(crate) use goal::has_commands;
use newb_core::base::error::{Error, Result};
use newb_core::base::text;
pub(crate) use pages::Pages;
use plan::PageBlock;
pub(crate) use report::show;
pub use report::{AttemptReport, BlockKind, BlockReport, Cause, DocsLine, Fate, Friction, FrictionKind, RanCommand};
pub(crate) use task::Task;

/// Each block and its steps, for people and for programs. Nothing is run.
pub(crate) fn list(pages: &Pages, skip: &[String]) -> Result<(String, Vec<BlockReport>)> {
    let blocks = plan::plan(&pages.sections()?, skip)?;
    Ok((list::describe(&blocks), blocks.iter().map(PageBlock::report).collect()))
}

/// Runs `setup`, the pages and `verify`. The pages' paths start at `base`.
pub(crate) fn follow(pages: &Pages, task: &Task, base: &Path, visit: &mut AttemptShell<'_>) -> Result<()> {
    let blocks = plan::plan(&pages.sections()?, &task.skip)?;
    visit.report.blocks = blocks.iter().map(PageBlock::report).collect();
    let nothing_ran = |visit: &AttemptShell<'_>| {
        let blocks: String = visit.report.blocks.iter().map(|block| format!("{block}\n")).collect();
        let advice = if blocks.is_empty() {
            "It has no code block."
        } else {
            "To have a block run, mark it `newb: run`, or give it the language `sh` or `console`."
        };
        Error::failed(format!(
            "There is no command to run in {}.\n{}",
            task.pages.join(", "),
            format!("{}\n{advice}", text::indent(&blocks)).trim_start_matches('\n')
        ))
    };
    if blocks.iter().all(|block| block.runs().next().is_none()) {
        return Err(nothing_ran(visit));
    }
    visit.set_up(&task.setup)?;
    let stale = run::follow(&blocks, visit)?;
    if visit.report.commands.is_empty() {
        return Err(nothing_ran(visit));
    }
    // With no `verify` to judge, a command whose program was renamed would pass in this way.
    let guess = visit.report.friction.iter().find(|friction| friction.kind == FrictionKind::Guess);
    if let Some(line) = guess.and_then(|guess| guess.docs.as_ref()) {
        return Err(Error::failed(format!(
            "{line} looks like a command, but names no installed program:\n  {}\n\
             If it is no command, give its block a language, or mark it `newb: skip` or `newb: output`.",
            line.text
        )));
    }
    let mut faults: Vec<String> = stale.iter().map(update::StaleOutput::describe).collect();
    if !task.update && !faults.is_empty() {
        return Err(Error::failed(format!(
            "{}\nIf the program is right, `newb follow --update` rewrites the page. `...` stands for any lines, and `[..]` for any text.",
            faults.join("\n")
        )));
    }
    visit.shell.leave()?;
    if let Some(fault) = visit.first_failure(&task.verify)? {
        return Err(Error::failed(format!("The page was followed to its end, but `verify` {fault}")));
    }
    faults.clear();
    for (stale, result) in stale.iter().zip(update::update(&stale, base)) {
        match result {
            Ok(()) => visit.report.blocks[stale.block].fate = Fate::Updated,
            Err(why) => faults.push(format!("{}\nnewb cannot rewrite it, as {why}. Edit the page.", stale.describe())),
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(Error::failed(faults.join("\n"))) }
}

/// Follows the section of the docs that fits an attempt's goal, and gives a sentence that says which.
/// `verify` judges an attempt, so output that differs is only friction.
pub(crate) fn pursue_goal(task: &Task, visit: &mut AttemptShell<'_>) -> Result<String> {
    let (docs, (section, parts)) = (visit.docs, goal::section(visit.docs, &task.goal)?);
    let at = section.at();
    visit.report.section = DocsLine::at(docs, &at.file, at.line);
    let followed = format!("The literal newcomer followed \"{}\" ({at}).", section.title());
    let blocks = plan::plan(&[parts], &task.skip)?;
    run::follow(&blocks, visit).map_err(|error| error.reword(|fault| format!("{fault}\n{followed}")))?;
    let ran = visit.report.commands.iter().map(|ran| format!("$ {}\n", ran.command));
    let skipped =
        visit.report.blocks.iter().filter(|block| block.fate == Fate::Skipped).map(|block| format!("{block}\n"));
    Ok(format!("{followed} Is a step missing there?\n{}", text::indent(&ran.chain(skipped).collect::<String>())))
}
