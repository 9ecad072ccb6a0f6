//! The newcomer that needs no model: it runs the shell blocks of one section, in order, in one shell,
//! as written. The first command that fails ends the attempt, whatever `verify` would say.

mod blocks;
mod commands;
mod section;

use commands::{Command, Listing};
use newb_core::base::error::{Error, Result};
use newb_core::base::text;

use super::attempt_shell::{AttemptShell, Ending};
use super::friction::{DocsLine, FrictionKind, show};
use super::shell::Progress;
use super::syntax;

/// Gives a sentence that says what it followed.
pub(super) fn follow(visit: &mut AttemptShell<'_>) -> Result<String> {
    let section = section::choose(visit.docs, &visit.report.goal)?;
    visit.report.section = DocsLine::at(visit.docs, section.page, section.line);
    let followed = format!("The literal newcomer followed \"{}\" ({}:{}).", section.title, section.page, section.line);
    for listing in &section.listings {
        if listing.is_certain || names_a_program(visit, listing)? {
            let ran = listing.commands.iter().try_for_each(|command| run(visit, section.page, command));
            ran.map_err(|error| error.reword(|fault| format!("{fault}\n{followed}")))?;
        } else {
            let line = DocsLine::at(visit.docs, section.page, listing.commands[0].line);
            let guess = "that a block holds no commands, as it has no prompt and names no installed program";
            visit.report.add_remark(FrictionKind::Guess, guess, line);
        }
    }
    let ran = visit.report.commands.iter().map(|ran| format!("$ {}\n", ran.command)).collect::<String>();
    Ok(format!("{followed} Is a step missing there?\n{}", text::indent(&ran)))
}

fn names_a_program(visit: &mut AttemptShell<'_>, listing: &Listing) -> Result<bool> {
    let tests: Vec<String> = listing.programs().map(|program| format!("command -v {program}")).collect();
    Ok(visit.shell.ask(&tests.join(" || "))? == Some(0))
}

fn run(visit: &mut AttemptShell<'_>, page: &str, command: &Command) -> Result<()> {
    let (place, scan) = (format!("{page}:{}", command.line), syntax::scan(&command.text));
    if scan.has_pipe && !visit.shell.sees_into_pipelines {
        return Err(Error::undecided(format!(
            "The command at {place} has a pipeline, and this runtime's shell would hide a failure inside it.\nInstall bash there."
        )));
    }
    visit.shell.start(&command.text)?;
    let progress = visit.shell.wait(visit.shell.timeout, visit.shell.stuck_after())?;
    let source = DocsLine::at(visit.docs, page, command.line);
    let Ending { status, output, .. } = visit.conclude(&command.text, progress.status(), source)?;
    let (fault, advice) = match status {
        Some(0) => return Ok(()),
        Some(status) => (format!("failed with status {status}"), advice(&command.text, status, &output)),
        None if progress == Progress::Paused => (
            "waits for input".to_owned(),
            "The literal newcomer types nothing. Show a way that asks no questions, or have a model make the attempt.",
        ),
        None => (
            format!("had not ended after {} s", visit.shell.timeout.as_secs_f64()),
            "If it is only slow, raise `timeout`. If it waits for input or runs for ever, have a model make the attempt.",
        ),
    };
    Err(Error::failed(format!("The command at {place} {fault}:\n{}\n{advice}", show(&command.text, &output))))
}

fn advice(command: &str, status: i32, output: &str) -> &'static str {
    let has_placeholder = command.split_whitespace().any(|word| word.starts_with('<') && word.ends_with('>'));
    let output = output.to_lowercase();
    if has_placeholder {
        "The literal newcomer fills in no placeholder. Show a real value."
    } else if status == 127 {
        "The package's own programs are on PATH once they are built. Provide any other with `files`, `setup` or an image."
    } else if ["resolve host", "name resolution", "network is unreachable"].iter().any(|sign| output.contains(sign)) {
        "An attempt has no network unless its test says `network: true`."
    } else {
        "A newcomer who follows the docs stops here. Is the command out of date, or a step before it missing?\nIt starts in an empty folder, unless the test gives it `files`."
    }
}
