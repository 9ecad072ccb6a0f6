//! `newb doctor`: what is in effect here, and why. It asks no model and prints no key.

use std::process::ExitCode;

use newb_core::base::error::Result;
use newb_core::base::text::shown;
use newb_core::settings::{Flags, RecordMode, Settings, Traces};

use super::process::{current_folder, print};
use crate::suite::Collector;

const LABEL_WIDTH: usize = 12;

pub(super) fn run(flags: &Flags) -> Result<ExitCode> {
    let here = current_folder()?;
    let mut collector = Collector::new(flags);
    let settings = Settings::load(&here, flags)?;
    let origin = |setting: &str, default: &str| match settings.origins.get(setting) {
        Some(origin) => format!("(from {origin})"),
        None => format!("({default})"),
    };

    let project = match &settings.root {
        Some(root) => format!("{} (the nearest folder with .cassettes, newb.toml, Cargo.toml or .git)", root.display()),
        None => "none (no folder from here up has .cassettes, newb.toml, Cargo.toml or .git)".to_owned(),
    };
    // With no project, the current folder could be the whole disk.
    let tests = settings.root.as_deref().map_or(Ok("not searched for".to_owned()), |root| {
        let files = collector.search(root)?;
        let names: Vec<String> = files.iter().map(|file| format!("\n{}", shown(file))).collect();
        Ok(format!("{} in tests files{}", collector.jobs(files)?.len(), names.concat()))
    });
    let by_default = if settings.root.is_some() { "at the project root" } else { "your cache, as there is no project" };
    let mode = match settings.record_mode {
        RecordMode::Once => "once: records a test that has no cassette",
        RecordMode::None => "none: calls no model and writes no cassette",
        RecordMode::New => "new: records what is missing or stale",
        RecordMode::All => "all: records everything again",
    };
    let traces = match settings.traces {
        Traces::Failed => format!("of failed tests, in {}", settings.trace_dir.display()),
        Traces::All => format!("of all tests, in {}", settings.trace_dir.display()),
        Traces::Off => "off".to_owned(),
    };
    let runtimes = Ok(crate::runtime::describe(&settings).join("\n"));
    let findings = [
        ("newb", Ok(env!("CARGO_PKG_VERSION").to_owned())),
        ("project", Ok(project)),
        ("tests", tests),
        ("model", crate::model::describe(&settings)),
        ("runtimes", runtimes),
        ("record mode", Ok(format!("{mode} {}", origin("record_mode", "the default")))),
        ("cassettes", Ok(format!("{} {}", settings.cassette_dir.display(), origin("cassette_dir", by_default)))),
        ("traces", Ok(format!("{traces} {}", origin("trace", "the default")))),
    ];

    let mut healthy = true;
    for (label, finding) in findings {
        healthy &= finding.is_ok();
        let text = finding.unwrap_or_else(|fault| format!("PROBLEM: {fault}"));
        print(&format!("{label:LABEL_WIDTH$} {}", text.replace('\n', &format!("\n{:LABEL_WIDTH$} ", ""))))?;
    }
    Ok(if healthy { ExitCode::SUCCESS } else { ExitCode::from(2) })
}
