//! The page that lists every trace. Tests may each be a process of their own, so each one updates it
//! as it ends, under a lock, from a list that is kept beside it.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::time::{Duration, SystemTime};

use newb_core::base::text;
use newb_core::settings::{Settings, Traces};
use serde::{Deserialize, Serialize};

use super::Trace;
use super::html::{self, Text};

pub(super) const PAGE: &str = "index.html";
const LIST: &str = "index.json";
const SCRIPT: &str = include_str!("index.js");

#[derive(Serialize, Deserialize)]
pub(super) struct IndexEntry {
    name: String,
    file: String,
    /// The first line of why it failed.
    cause: Option<String>,
    time: Duration,
    ended: SystemTime,
}

impl IndexEntry {
    pub(super) fn of(trace: &Trace) -> Self {
        let cause = trace.fatal_step().map_or(&trace.error, |index| &trace.steps[index].error);
        Self {
            name: trace.name.clone(),
            file: trace.file.clone(),
            cause: cause.as_ref().map(|cause| text::shorten(cause.lines().next().unwrap_or_default(), 200)),
            time: trace.time(),
            ended: SystemTime::now(),
        }
    }
}

/// An index is begun only when every test is traced. From then on it is kept true.
pub(super) fn is_kept(settings: &Settings) -> bool {
    settings.traces == Traces::All || settings.trace_dir.join(LIST).exists()
}

/// Lists the test with this stem, or with no entry, takes it off the list.
pub(super) fn update(settings: &Settings, stem: &Path, entry: Option<IndexEntry>) -> io::Result<()> {
    if !is_kept(settings) {
        return Ok(());
    }
    let folder = &settings.trace_dir;
    let mut list = File::options().read(true).write(true).create(true).truncate(false).open(folder.join(LIST))?;
    list.lock()?;
    let mut saved = Vec::new();
    list.read_to_end(&mut saved)?;
    // A list that a killed run left half written is begun again.
    let mut entries: BTreeMap<String, IndexEntry> = serde_json::from_slice(&saved).unwrap_or_default();
    entries.extend(entry.map(|entry| (format!("{}.html", stem.display()), entry)));
    entries.retain(|page, _| folder.join(page).is_file());
    let saved = serde_json::to_vec(&entries)?;
    list.rewind()?;
    list.write_all(&saved)?;
    list.set_len(saved.len() as u64)?;
    std::fs::write(folder.join(PAGE), page(&entries))
}

fn page(entries: &BTreeMap<String, IndexEntry>) -> String {
    let mut entries: Vec<_> = entries.iter().collect();
    entries.sort_by_key(|(_, entry)| (entry.cause.is_none(), &entry.file, &entry.name));
    let mut rows = String::new();
    for (page, entry) in &entries {
        let (outcome, sign) = html::outcome(entry.cause.is_some());
        let ended = entry.ended.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
        let _ = writeln!(
            rows,
            r#"<a class="{outcome}" href="./{}"><i>{sign}</i><span><b>{}</b> <small>{}</small><em>{}</em></span><time data-ended="{ended}"></time><time>{}</time></a>"#,
            Text(page),
            Text(&entry.name),
            Text(&entry.file),
            Text(entry.cause.as_deref().unwrap_or_default()),
            html::duration(entry.time),
        );
    }
    let failed = entries.iter().filter(|(_, entry)| entry.cause.is_some()).count();
    let counts = [("failed", failed), ("passed", entries.len() - failed)].into_iter().filter(|(_, count)| *count > 0);
    let badges: String =
        counts.map(|(class, count)| format!(r#"<span class="badge {class}">{count} {class}</span>"#)).collect();
    let filter = r#"<input type="search" placeholder="Filter" aria-label="Filter">"#;
    let body = format!(
        "<header><h1>newb traces</h1>{badges}<p></p>{filter}</header>\n<main><nav class=\"tests\">\n{rows}</nav></main>"
    );
    html::document("newb traces", &body, SCRIPT)
}
