//! `newb explain`: each test with the exact steps under each of its sentences. It runs nothing.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use newb_core::base::error::Result;
use newb_core::base::paths;
use newb_core::base::text::{self, shown};
use newb_core::cassette::{self, Cassette, Masker, TestId};
use newb_core::pin::Pin;
use newb_core::plan::{Action, scalar};
use newb_core::settings::{Flags, Settings};

use super::process::{current_folder, print};
use crate::english::phrasebook;
use crate::flow::Reader;
use crate::suite::yaml::Verb;
use crate::suite::{Collector, Job, TestKind};

pub(super) fn run(given: &[PathBuf]) -> Result<()> {
    let flags = Flags::default();
    let is_rust = |path: &&PathBuf| path.extension().is_some_and(|extension| extension == "rs");
    let mut pages = Vec::new();
    for path in given {
        pages.extend(rust_tests(
            path,
            &Settings::load(if path.is_dir() { path } else { path.parent().unwrap_or(path) }, &flags)?,
        )?);
    }
    let others: Vec<PathBuf> = given.iter().filter(|path| !is_rust(path)).cloned().collect();
    let mut collector = Collector::new(&flags);
    let files = match collector.files(&others) {
        Err(_) if !pages.is_empty() && others.iter().all(|path| path.is_dir()) => Default::default(),
        files => files?,
    };
    for job in collector.jobs(files)? {
        pages.extend(yaml_test(&job)?);
    }
    print(&if pages.is_empty() {
        "# No test here has a sentence that is pinned, or any steps.".to_owned()
    } else {
        pages.join("\n\n")
    })
}

/// A comment holds one line.
fn comment(text: &str) -> String {
    format!("# {}", text.replace(|c: char| c.is_control() || "\u{2028}\u{2029}".contains(c), " "))
}

fn sentence(verb: &str, text: &str, by: &str, steps: &[Action]) -> String {
    let lines = [comment(&format!("{verb}: {text} ({by})"))].into_iter().chain(steps.iter().map(Action::to_string));
    lines.collect::<Vec<_>>().join("\n")
}

fn test(file: &str, name: &str, steps: &[String]) -> String {
    format!(
        "{}\n- name: {}\n  steps:\n{}",
        comment(file),
        scalar(&name.into()),
        text::indent(&text::indent(&steps.join("\n")))
    )
}

fn yaml_test(Job { test: own, settings }: &Job) -> Result<Option<String>> {
    let TestKind::Flow(session) = &own.kind else { return Ok(None) };
    let (masker, mut steps) = (Masker::default(), Vec::new());
    let cassette = Cassette::open(&own.id, settings, &masker)?;
    for step in &session.steps {
        let (verb, text, reader) = match &step.verb {
            Verb::Step(text) => ("step", &text.0, step.reader),
            Verb::Expect(text) => ("expect", &text.0, step.reader),
            _ => {
                steps.push(step.written.clone());
                continue;
            }
        };
        let exact = || phrasebook::look_up(text, verb == "expect", str::to_owned).filter(|_| reader == Reader::Any);
        steps.push(match (Pin::load(&cassette.slot(verb, text))?, exact()) {
            (Some((by, pin)), _) => sentence(verb, text, &format!("pinned, {by}"), &pin.expanded(text, &masker)),
            (None, Some(actions)) => sentence(verb, text, "phrasebook", &actions),
            (None, None) => match phrasebook::look_up_off_screen(text).filter(|_| verb == "expect") {
                Some(claim) => format!("{}\n{claim}", sentence(verb, text, "phrasebook", &[])),
                None => format!("# This is not pinned yet. Run the test once.\n{}", step.written),
            },
        });
    }
    Ok(Some(test(&format!("{}:{}", shown(&own.id.file), own.line), &own.id.name, &steps)))
}

/// Of a Rust test only its pins are known, as its source is not run.
fn rust_tests(path: &Path, settings: &Settings) -> Result<Vec<String>> {
    let (top, mut pages) = (settings.cassette_dir.join(cassette::FOLDER), Vec::new());
    let path = paths::absolute(&current_folder()?.join(path));
    let within =
        TestId::new(&path, "any").stem(settings).parent().map(|within| top.join(within)).unwrap_or(top.clone());
    let files = WalkBuilder::new(within).standard_filters(false).sort_by_file_path(Path::cmp).build().flatten();
    for file in files
        .map(ignore::DirEntry::into_path)
        .filter(|file| file.extension().is_some_and(|extension| extension == "json"))
    {
        let owner = file.parent().and_then(|owner| owner.strip_prefix(&top).ok()).map(shown).unwrap_or_default();
        if !owner.split('~').next().is_some_and(|owner| owner.ends_with(".rs") || owner == "named") {
            continue;
        }
        let cassette = Cassette::at(file.clone(), settings, &Masker::default())?;
        let mut steps = Vec::new();
        for (verb, text, slot) in cassette.slots(&["step", "expect"]) {
            steps
                .extend(Pin::load(&slot)?.map(|(by, pin)| sentence(verb, &text, &format!("pinned, {by}"), &pin.steps)));
        }
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        pages.extend((!steps.is_empty()).then(|| test(&owner, name.split('~').next().unwrap_or_default(), &steps)));
    }
    Ok(pages)
}
