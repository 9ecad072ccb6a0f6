//! The `newb` program: arguments in, text and an exit status out. The work is done below it.
//! The status is 0 if all passed, 1 if a test failed, and 2 if the run could not start.

mod arguments;
mod doctor;
mod explain;
mod follow;
mod init;
mod process;
mod prune;
mod review;
mod select;
mod shard;
mod test;
mod watch;

use std::path::Path;
use std::process::ExitCode;

use arguments::{Arguments, Command, ReportFormat, ReportOptions};
use clap::{CommandFactory, Parser};
use newb_core::base::error::{Error, Result};
use newb_core::base::text;
use process::{done, print, print_json};

use crate::report::{ci, console, render_json, render_markdown};
use crate::suite::{docs_report, yaml};

const MAX_REPORT_BYTES: u64 = 256 << 20;

/// Runs the `newb` program.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        None => arguments.report.render.as_deref().map_or_else(|| docs_report(&arguments.report), render),
        Some(Command::Test(options)) => test::run(&options),
        Some(Command::Review(options)) => review::run(&options),
        Some(Command::Explain { paths }) => explain::run(&paths).map(done),
        Some(Command::Follow(options)) => follow::run(&options),
        Some(Command::Init(options)) => init::run(&options).map(done),
        Some(Command::Record(options)) => crate::record::run(&options, |file| yaml::load(file).map(drop)).map(done),
        Some(Command::Mcp) => crate::mcp::serve().map(done),
        Some(Command::Prune { delete }) => prune::run(delete).map(done),
        Some(Command::Doctor(choices)) => doctor::run(&choices.flags()),
        Some(Command::Schema) => print_json(&yaml::schema()).map(done),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "newb", &mut script);
            print(String::from_utf8_lossy(&script).trim_end()).map(done)
        }
    };
    outcome.unwrap_or_else(|error| {
        console::refuse(&error);
        ExitCode::from(2)
    })
}

fn docs_report(options: &ReportOptions) -> Result<ExitCode> {
    let asked = docs_report::Options { runs: options.runs.get(), baseline: options.baseline, trust: options.trust };
    let source = options.source.as_deref().unwrap_or(".");
    refuse_mistyped_command(source)?;
    let report = docs_report::run(source, &options.choices.flags(), &asked)?;
    match options.format {
        ReportFormat::Json => print_json(&report)?,
        ReportFormat::Markdown => print(render_markdown(&report).trim_end())?,
    }
    ci::publish(&format!("newb {}", report.package), &report.tests, &report.not_run)?;
    Ok(if report.passed() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn render(file: &Path) -> Result<ExitCode> {
    let json = match file == Path::new("-") {
        true => text::read_from(std::io::stdin(), MAX_REPORT_BYTES),
        false => text::read(file, MAX_REPORT_BYTES),
    };
    let markdown = json.and_then(|json| Ok(render_json(&json)?));
    let markdown =
        markdown.map_err(|cause| Error::fatal(format!("Cannot read the report {}: {cause}.", file.display())))?;
    print(markdown.trim_end()).map(done)
}

/// Any word can be a SOURCE, so the argument parser cannot tell.
fn refuse_mistyped_command(source: &str) -> Result<()> {
    let program = Arguments::command();
    let meant = text::nearest(source, program.get_subcommands().map(clap::Command::get_name));
    match meant.filter(|_| source.chars().all(char::is_alphabetic) && !Path::new(source).exists()) {
        Some(meant) => Err(Error::fatal(format!(
            "There is no folder or file `{source}` to report on. Did you mean `newb {meant}`? A command goes before any flag."
        ))),
        None => Ok(()),
    }
}
