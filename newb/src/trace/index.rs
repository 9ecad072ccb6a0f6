//! The page that lists every trace. Tests may each be a process of their own, so each adds its row as
//! it ends, under a lock, and the page's script shows the latest row of each. Now and then the page is
//! written afresh from a list that is kept beside it, without the tests that are gone.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use newb_core::base::text;
use newb_core::cassette::TestId;
use newb_core::settings::{Settings, Traces};
use newb_core::terminal::State;
use serde::{Deserialize, Serialize};

use super::html::{self, Text};
use super::{Trace, files};

pub(super) const PAGE: &str = "index.html";
/// Its first line is when the page is next written afresh, and each later one a `Change`.
const LIST: &str = "index.jsonl";
const SCRIPT: &str = include_str!("index.js");
/// A longer list is written less often, so that its share of a run's time stays the same.
const REWRITE_AFTER: Duration = Duration::from_secs(1);
const REWRITE_LATER_FOR_EACH: Duration = Duration::from_millis(2);
const MAX_SOURCE_BYTES: u64 = 64 << 20;

/// The stems of the tests that a tests file has now, unless it cannot be read.
pub(crate) type TestsIn = fn(&Path, &Settings) -> Option<HashSet<PathBuf>>;

/// A test's stem, and its entry unless its page was removed.
type Change = (PathBuf, Option<IndexEntry>);

#[derive(Serialize, Deserialize)]
pub(super) struct IndexEntry {
    name: String,
    file: String,
    /// The first line of why it failed.
    cause: Option<String>,
    time: Duration,
    ended: SystemTime,
    /// The test's file, if that is on this machine, and what `modified` gave when it last had the test.
    source: Option<(PathBuf, SystemTime)>,
}

impl IndexEntry {
    pub(super) fn of(trace: &Trace, id: &TestId) -> Self {
        let fatal = trace.fatal_step().map(|index| &trace.steps[index]);
        let error = fatal.map_or(&trace.error, |step| &step.masked.error);
        let state = fatal.map_or(trace.last_screen.as_ref().map(|(_, state)| *state), |step| step.masked.state);
        let cause = error.as_ref().map(|error| {
            let cause = text::shorten(error.lines().next().unwrap_or_default(), 200);
            match state {
                Some(State::Exited(exit)) if !cause.contains(&exit.to_string()) => {
                    format!("{cause} The program {exit}.")
                }
                _ => cause,
            }
        });
        let source = Some(&id.file).filter(|file| file.is_absolute() && file.to_str().is_some());
        Self {
            name: trace.name.clone(),
            file: trace.file.clone(),
            cause,
            time: trace.time(),
            ended: SystemTime::now(),
            source: source.and_then(|file| Some((file.clone(), modified(file).ok()?))),
        }
    }
}

fn modified(file: &Path) -> io::Result<SystemTime> {
    file.metadata()?.modified()
}

/// An index is begun only when every test is traced. From then on it is kept true.
pub(super) fn is_kept(settings: &Settings) -> bool {
    settings.traces == Traces::All || settings.trace_dir.join(LIST).exists()
}

fn lock(settings: &Settings) -> io::Result<File> {
    let list = File::options().read(true).append(true).create(true).open(settings.trace_dir.join(LIST))?;
    list.lock().map(|()| list)
}

/// Lists the test with this stem, or with no entry, takes it off the list.
pub(super) fn update(settings: &Settings, stem: &Path, entry: Option<IndexEntry>, tests_in: TestsIn) -> io::Result<()> {
    if !is_kept(settings) {
        return Ok(());
    }
    let (mut list, mut first) = (lock(settings)?, String::new());
    BufReader::new((&list).take(100)).read_line(&mut first)?;
    // It starts a line of its own, as a killed run may have left half of one.
    list.write_all(format!("\n{}", serde_json::to_string(&(stem, &entry))?).as_bytes())?;
    let is_due = serde_json::from_str(&first).ok().is_none_or(|due: SystemTime| due <= SystemTime::now());
    match File::options().append(true).open(settings.trace_dir.join(PAGE)) {
        Ok(mut page) if !is_due => page.write_all(row(stem, entry.as_ref()).as_bytes()),
        _ => rewrite(settings, list, tests_in),
    }
}

/// Writes the page afresh, if there is one.
pub(super) fn tidy(settings: &Settings, tests_in: TestsIn) -> io::Result<()> {
    if settings.trace_dir.join(LIST).exists() { rewrite(settings, lock(settings)?, tests_in) } else { Ok(()) }
}

fn rewrite(settings: &Settings, mut list: File, tests_in: TestsIn) -> io::Result<()> {
    let mut saved = Vec::new();
    list.rewind().and_then(|()| list.read_to_end(&mut saved))?;
    let changes = saved.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice::<Change>(line).ok());
    // Pages are removed by these stems, so none may lead out of the folder.
    let is_inside = |stem: &Path| stem.components().all(|part| matches!(part, std::path::Component::Normal(_)));
    let latest: BTreeMap<_, _> = changes.filter(|(stem, _)| is_inside(stem)).collect();
    let (mut sources, mut lines, mut rows, mut count) = (HashMap::new(), String::new(), String::new(), 0);
    for (stem, mut entry) in latest.into_iter().filter_map(|(stem, entry)| Some((stem, entry?))) {
        let page = files::page_path(settings, &stem);
        if let Some((file, checked)) = &mut entry.source {
            let source = sources.entry(file.clone()).or_insert_with(|| Source::at(file));
            match source.has(&stem, &entry.name, *checked, || tests_in(file, settings)) {
                Some(true) => *checked = source.modified.unwrap_or(*checked),
                Some(false) => _ = files::remove(&page),
                None => {}
            }
        }
        if page.is_file() {
            rows += &row(&stem, Some(&entry));
            lines += &format!("\n{}", serde_json::to_string(&(stem, entry))?);
            count += 1;
        }
    }
    let due = serde_json::to_string(&(SystemTime::now() + REWRITE_AFTER + REWRITE_LATER_FOR_EACH * count))?;
    list.set_len(0).and_then(|()| list.write_all((due + &lines).as_bytes()))?;
    let header = r#"<header><h1>newb traces</h1><span class="badge failed" hidden></span><span class="badge passed" hidden></span><p></p><input type="search" placeholder="Filter" aria-label="Filter"></header>"#;
    // Left open, for the rows that tests will add.
    let page = format!("{}{header}\n<main><nav class=\"tests\">\n{rows}", html::head("newb traces", "", SCRIPT));
    std::fs::write(settings.trace_dir.join(PAGE), page)
}

/// A file of tests, which is read only if it has changed since a test of it ran.
struct Source {
    file: PathBuf,
    modified: Option<SystemTime>,
    /// The stems of its tests, or in Rust its words. Once read, `None` if they cannot be told.
    names: std::cell::OnceCell<Option<HashSet<PathBuf>>>,
}

impl Source {
    fn at(file: &Path) -> Self {
        Self { file: file.to_owned(), modified: modified(file).ok(), names: Default::default() }
    }

    /// Whether it still has this test, if that can be told.
    fn has(
        &self,
        stem: &Path,
        name: &str,
        checked: SystemTime,
        stems: impl FnOnce() -> Option<HashSet<PathBuf>>,
    ) -> Option<bool> {
        let words = || {
            let source = text::read(&self.file, MAX_SOURCE_BYTES).ok()?;
            Some(source.split(|c: char| !c.is_alphanumeric() && !"_#".contains(c)).map(PathBuf::from).collect())
        };
        match self.modified {
            None => self.file.try_exists().ok(),
            Some(modified) if modified == checked => Some(true),
            _ if self.file.extension().is_some_and(|extension| extension == "rs") => {
                Some(self.names.get_or_init(words).as_ref()?.contains(Path::new(name.rsplit("::").next()?)))
            }
            _ => Some(self.names.get_or_init(stems).as_ref()?.contains(stem)),
        }
    }
}

fn row(stem: &Path, entry: Option<&IndexEntry>) -> String {
    let parts: Vec<_> = stem.iter().map(|part| part.to_string_lossy()).collect();
    let link = format!("./{}.html", Text(&parts.join("/")));
    let Some(entry) = entry else { return format!("<a hidden href=\"{link}\"></a>\n") };
    let (outcome, sign) = html::outcome(entry.cause.is_some());
    let ended = entry.ended.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
    format!(
        "<a class=\"{outcome}\" href=\"{link}\"><i>{sign}</i><span><b>{}</b> <small>{}</small><em>{}</em></span><time data-ended=\"{ended}\"></time><time>{}</time></a>\n",
        Text(&entry.name),
        Text(&entry.file),
        Text(entry.cause.as_deref().unwrap_or_default()),
        html::duration(entry.time),
    )
}
