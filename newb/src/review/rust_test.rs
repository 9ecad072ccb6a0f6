//! The Rust tests that have left a note of a failing pin. Each is run again by the program that Cargo built for it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use newb_core::base::error::{Error, Result};
use newb_core::base::scratch::Scratch;
use newb_core::base::text::{self, shown};
use newb_core::cassette::Masker;
use newb_core::settings::cargo::{self, Workspace};

use crate::flow::review::{FailedRustTest, Finding, Review, ReviewRequest};
use crate::report::console;

const MAX_NOTE_BYTES: u64 = 1 << 20;
const MAX_FAILURE_SHOWN: usize = 20_000;
const NOT_FOUND: &str = "newb cannot run this test by its name: its flow may be on a thread of its own.\n\
    To pin its sentences again, run it with RECORD_MODE=all.";

pub(crate) struct RustSubject {
    note: PathBuf,
    test: FailedRustTest,
}

impl RustSubject {
    /// Those whose source is at or under this absolute path. A note that is out of date is removed.
    pub(crate) fn find(path: &Path) -> Result<Vec<Self>> {
        let Some(package) = cargo::nearest_manifest(path) else { return Ok(Vec::new()) };
        let build_folder = Workspace::of(package)?.target_directory;
        let entries =
            |folder: &Path| std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        // With `--target`, Cargo builds one folder further down.
        let folders = entries(&build_folder).chain([build_folder.clone()]);
        let read = |note: PathBuf| {
            Some(Self { test: serde_json::from_str(&text::read(&note, MAX_NOTE_BYTES).ok()?).ok()?, note })
        };
        let mut found: Vec<Self> =
            folders.flat_map(|folder| entries(&folder.join(FailedRustTest::FOLDER))).filter_map(read).collect();
        found.retain(|subject| subject.source().starts_with(path));
        found.sort_by(|a, b| (a.source(), a.name()).cmp(&(b.source(), b.name())));
        for outdated in found.extract_if(.., |subject| !subject.test.is_current()) {
            let test = console::inert(&format!("{}::{}", shown(outdated.source()), outdated.name()));
            console::tell(&format!("{test} has changed since it failed. To review it, run `cargo test` again."));
            outdated.forget();
        }
        Ok(found)
    }

    pub(crate) fn name(&self) -> &str {
        &self.test.name
    }

    pub(crate) fn source(&self) -> &Path {
        &self.test.source
    }

    /// Why it fails, and what it has found if there is a request.
    pub(super) fn run(&self, request: Option<&ReviewRequest>) -> Result<(Option<String>, Vec<Finding>)> {
        let (test, scratch) = (&self.test, Scratch::new()?);
        let log = scratch.path().join("findings");
        let mut command = Command::new(&test.program);
        command.args(["--exact", &test.name, "--include-ignored", "--nocapture"]).current_dir(&test.folder);
        command.envs(test.variables.iter().cloned()).envs([("RECORD_MODE", "none"), ("RUST_BACKTRACE", "0")]);
        command.env_remove("NEWB_JUNIT_DIR").env_remove("GITHUB_ACTIONS");
        if let Some(request) = request {
            command.envs([Review::variable(&test.program, &log, request)]).env("NEWB_TRACE", "off");
        }
        // A pipe would hold us up for as long as anything that the test started kept it open.
        let printed = scratch.path().join("stderr");
        let status = std::fs::File::create(&printed)
            .and_then(|stderr| command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(stderr).status())
            .map_err(|cause| Error::fatal(format!("Cannot run {}: {cause}.", shown(&test.program))))?;
        let read = |file: &Path| String::from_utf8_lossy(&std::fs::read(file).unwrap_or_default()).into_owned();
        let findings: Vec<Finding> = read(&log).lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        if !status.success() {
            let said = text::shorten(Masker::inherited().mask(&read(&printed)).trim(), MAX_FAILURE_SHOWN);
            return Ok((
                Some(if said.is_empty() { format!("The test failed, with {status}.") } else { said }),
                findings,
            ));
        }
        if findings.is_empty() && request.is_none_or(|request| request.stale.is_empty()) {
            self.forget();
        }
        Ok(((request.is_some() && !log.exists()).then(|| NOT_FOUND.to_owned()), findings))
    }

    fn forget(&self) {
        let _ = std::fs::remove_file(&self.note);
    }
}
