//! `newb review`: shows each change and asks. It exits with 0 only if every test that it ran passes afterwards.

use std::collections::{BTreeSet, HashMap};
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use newb_core::base::error::{Error, Result};
use newb_core::base::paths::Canonical;
use newb_core::base::text::shown;
use newb_core::settings::Flags;

use super::arguments::{ReviewOptions, Selection};
use super::process::{current_folder, print};
use crate::report::console::{self, BAD, BOLD, GOOD, inert};
use crate::report::progress::Progress;
use crate::review::{self, Examined, Offer, Offers, RustSubject, Subject};
use crate::suite::{self, Collector, Job, LastFailed, Needs};

const WIDTH_OF_A_LOG: usize = 120;
const MAY_VARY: &str =
    "Does its output vary from run to run? Then put `[..]` in an inline text, or a `mask` on a snapshot.";

pub(super) fn run(options: &ReviewOptions) -> Result<ExitCode> {
    let flags = Flags { timeout: options.timeout, ..options.choices.flags() };
    let subjects = gather(&options.selection, &flags)?;
    let asks_model = options.ask_model;
    let tests = each(subjects, options, move |subject| subject.examine(asks_model))?;
    let offers = Offers::of(&tests)?;
    let accepted = ask(&offers.open, &tests, options.accept)?;
    offers.save(
        &offers
            .open
            .iter()
            .zip(&accepted)
            .filter(|(_, is_accepted)| **is_accepted)
            .map(|(offer, _)| offer)
            .collect::<Vec<_>>(),
    )?;

    let declined = offers.open.iter().zip(&accepted).filter(|(_, is_accepted)| !**is_accepted).map(|(offer, _)| offer);
    let mut failing: BTreeSet<usize> =
        declined.chain(offers.withheld.iter().map(|(offer, _)| offer)).flat_map(|offer| offer.tests.clone()).collect();
    failing.extend((0..tests.len()).filter(|index| tests[*index].failure.is_some()));
    let refusals = explain_refusals(&tests, &offers)?;
    let mended = tests.iter().enumerate().filter(|(index, test)| !test.holds && !failing.contains(index));
    let still_failing = replay(mended.map(|(_, test)| &test.subject).collect(), options, &flags)?;

    let (taken, failures) =
        (accepted.iter().filter(|is_accepted| **is_accepted).count(), failing.len() + still_failing);
    let style = if failures == 0 { GOOD } else { BAD };
    print(&if tests.is_empty() {
        "Nothing to review: no test that would run has a sentence, a snapshot or an inline text.".to_owned()
    } else {
        let (skipped, passes) = (accepted.len() - taken, tests.len() - failures);
        format!(
            "\n{style}{taken} accepted, {skipped} skipped, {refusals} not offered. Tests: {passes} passed, {failures} failed{style:#}"
        )
    })?;
    Ok(if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn gather(selection: &Selection, flags: &Flags) -> Result<Vec<Subject>> {
    let (here, mut collector) = (current_folder()?, Collector::new(flags));
    let (mut rust, mut files) = (Vec::<RustSubject>::new(), BTreeSet::new());
    for given in &selection.paths {
        let path =
            given.canonical().map_err(|cause| Error::fatal(format!("Cannot find {}: {cause}.", given.display())))?;
        if path.is_dir() {
            files.extend(collector.search(&path)?);
        } else if path.extension().is_none_or(|extension| extension != "rs") {
            files.extend(collector.files(std::slice::from_ref(given))?);
            continue;
        }
        rust.retain(|test| !test.source().starts_with(&path));
        rust.extend(RustSubject::find(&path)?);
    }
    rust.retain(|test| {
        selection.tag.is_empty() && selection.names(test.name(), &format!("{}::{}", shown(test.source()), test.name()))
    });
    let jobs = collector.jobs(files)?;
    if jobs.is_empty() && rust.is_empty() {
        return Err(Error::fatal(
            "There is nothing to review: no tests file was found, and no Rust test has left a failing pin. For those, run `cargo test` first.",
        ));
    }
    let mut jobs =
        selection.choose(jobs, &here).or_else(|error| if rust.is_empty() { Err(error) } else { Ok(Vec::new()) })?;
    jobs.retain(|job| selection.ignores(job).is_none() && Subject::is_worth_running(job));
    suite::build_programs(&mut jobs)?;
    let (mut needs, mut subjects, had_jobs) = (Needs::default(), Vec::new(), !jobs.is_empty());
    for job in jobs {
        match needs.unmet(&job)? {
            Some(reason) => console::tell(&inert(&format!("not run {} ({reason})", job.test.id.name))),
            None => subjects.push(Subject::Yaml(Box::new(job))),
        }
    }
    subjects.extend(rust.into_iter().map(|test| Subject::Rust(Arc::new(test))));
    if had_jobs && subjects.is_empty() { Err(Needs::nothing_left()) } else { Ok(subjects) }
}

fn each<T: Send + 'static>(
    subjects: Vec<Subject>,
    options: &ReviewOptions,
    work: impl Fn(&Subject) -> Result<T> + Send + Sync + 'static,
) -> Result<Vec<T>> {
    let progress = Progress::new(subjects.len(), false);
    let shown = progress.clone();
    let work = move |subject: &Subject| {
        let _running = shown.start(subject.name(), subject.file());
        work(subject)
    };
    suite::side_by_side(subjects, options.test_threads.map_or(suite::MIN_THREADS, usize::from), &progress, work, |_| {
        false
    })
}

/// Whether each offer is accepted.
fn ask(offers: &[Offer], tests: &[Examined], accepts_all: bool) -> Result<Vec<bool>> {
    let (mut standing, mut answers) = (accepts_all.then_some(true), Vec::new());
    for (number, offer) in (1..).zip(offers) {
        show(&format!("{number} of {}", offers.len()), offer, tests)?;
        let answer = loop {
            if let Some(answer) = standing {
                break answer;
            }
            match read_answer().as_deref() {
                Some("y" | "yes") => break true,
                Some("n" | "no" | "") => break false,
                Some("a" | "all") => standing = Some(true),
                Some("q" | "quit") => {
                    answers.resize(offers.len(), false);
                    return Ok(answers);
                }
                Some(_) => {}
                None => {
                    console::tell(
                        "There is no answer to read, so the rest are only shown. `newb review --accept` takes them all.",
                    );
                    standing = Some(false);
                }
            }
        };
        answers.push(answer);
    }
    Ok(answers)
}

fn read_answer() -> Option<String> {
    let _ = write!(std::io::stderr(), "Accept this change? [y]es, [n]o, [a]ll, [q]uit: ");
    let line = std::io::stdin().lines().next().and_then(Result::ok);
    if line.is_none() || !std::io::stdin().is_terminal() {
        console::tell("");
    }
    line.map(|line| line.trim().to_lowercase())
}

fn show(label: &str, Offer { change, tests: users, .. }: &Offer, tests: &[Examined]) -> Result<()> {
    let size = ::console::Term::stdout().size_checked();
    let others = if users.len() > 1 { format!(" and {} more", users.len() - 1) } else { String::new() };
    let heading = inert(&format!("---- {label}: {}{others} ({}) ----", tests[users[0]].subject.name(), change.place));
    let columns =
        review::side_by_side(&change.old, &change.new, size.map_or(WIDTH_OF_A_LOG, |(_, columns)| columns.into()));
    print(&format!("\n{BOLD}{heading}{BOLD:#}\n{}\n{columns}", inert(&change.subject)))
}

/// Gives their number.
fn explain_refusals(tests: &[Examined], offers: &Offers) -> Result<usize> {
    for (offer, why) in &offers.withheld {
        show("not offered", offer, tests)?;
        print(why)?;
    }
    let failed: Vec<_> = tests.iter().filter_map(|test| Some((test, test.failure.as_ref()?))).collect();
    for (test, failure) in &failed {
        let held: String =
            test.changes.iter().map(|change| format!("\n  {}: {}", change.place, change.subject)).collect();
        let held =
            if held.is_empty() { held } else { format!("\nThese are offered once the rest of the test passes:{held}") };
        show_failure("not offered", &test.subject, &format!("{failure}{held}"))?;
    }
    Ok(offers.withheld.len() + failed.len())
}

fn show_failure(label: &str, subject: &Subject, text: &str) -> Result<()> {
    let heading = inert(&format!("---- {label}: {} ({}) ----", subject.name(), shown(subject.file())));
    print(&format!("\n{BAD}{heading}{BAD:#}\n{}", inert(text)))
}

/// Runs the tests as they are now saved, and gives the number that fail.
fn replay(subjects: Vec<&Subject>, options: &ReviewOptions, flags: &Flags) -> Result<usize> {
    let is_yaml = |subject: &&&Subject| matches!(subject, Subject::Yaml(_));
    let files: BTreeSet<PathBuf> = subjects.iter().filter(is_yaml).map(|subject| subject.file().to_owned()).collect();
    let saved = Collector::new(flags).jobs(files)?;
    let saved: HashMap<(&Path, &str), &Job> =
        saved.iter().map(|job| ((&*job.test.id.file, &*job.test.id.name), job)).collect();
    let as_saved = |subject: &Subject| match (subject, saved.get(&(subject.file(), subject.name()))) {
        (Subject::Yaml(job), Some(now)) => {
            Subject::Yaml(Box::new(Job { test: now.test.clone(), settings: Arc::clone(&job.settings) }))
        }
        _ => subject.clone(),
    };
    let failures = each(subjects.iter().copied().map(as_saved).collect(), options, Subject::replay)?;
    for (subject, failure) in subjects.iter().zip(&failures) {
        match (failure, subject) {
            (Some(failure), _) => show_failure("still fails", subject, &format!("{failure}\n{MAY_VARY}"))?,
            (None, Subject::Yaml(job)) => drop(LastFailed::of(job).set(false)),
            (None, Subject::Rust(_)) => {}
        }
    }
    Ok(failures.iter().flatten().count())
}
