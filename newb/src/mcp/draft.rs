//! A test that is being written. It is always read as the last test of its file, so it has the file's
//! defaults, and means in a session just what it will mean once it is saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use newb_core::base::error::{Error, Result};
use newb_core::base::paths;
use newb_core::base::text::shown;
use newb_core::cassette::Masker;
use newb_core::settings::{Flags, Settings, Traces};
use serde_json::{Map, Value, json};

use super::emit;
use crate::record::Destination;
use crate::suite::{self, Collector, Job, yaml};

const DEFAULT_FILE: &str = "tests_newb.yaml";
const UNNAMED: &str = "(not saved)";
/// These open a test, in this order.
const FIRST_KEYS: [&str; 5] = ["name", "files", "setup", "spawn", "cwd"];

#[derive(Clone)]
pub(super) struct Draft {
    file: PathBuf,
    keys: Map<String, Value>,
    pub steps: Vec<Value>,
}

/// A draft with a name, which its file would accept.
pub(super) struct NamedDraft {
    draft: Draft,
    jobs: Vec<Job>,
}

impl Draft {
    pub(super) fn new(file: Option<&str>, mut keys: Map<String, Value>) -> Result<Self> {
        if keys.insert("name".to_owned(), UNNAMED.into()).is_some() {
            return Err(Error::fatal("A test gets its `name` from `save_test`. Leave it out here."));
        }
        let file = Path::new(file.unwrap_or(DEFAULT_FILE));
        let folder = paths::absolute(&Path::new(".").join(file.parent().unwrap_or(file)));
        match file.file_name().filter(|_| file.extension().is_some_and(|ending| ending == "yaml" || ending == "yml")) {
            Some(name) if folder.is_dir() => Ok(Self { file: folder.join(name), keys, steps: Vec::new() }),
            Some(_) => Err(Error::fatal(format!("There is no folder {}.", shown(&folder)))),
            None => Err(Error::fatal(format!("`file` is the tests file, such as {DEFAULT_FILE}, and ends in .yaml."))),
        }
    }

    /// The draft with these steps next, and one more, as a test must check something.
    pub(super) fn followed_by(&self, steps: &[Value]) -> Self {
        Self { steps: [&self.steps, steps, &[json!({"run": "true"})]].concat(), ..self.clone() }
    }

    pub(super) fn named(&self, name: &str) -> Result<NamedDraft> {
        if self.steps.is_empty() {
            return Err(Error::fatal("No step has passed yet, so there is no test to save."));
        }
        let mut draft = self.clone();
        draft.keys.insert("name".to_owned(), name.into());
        Ok(NamedDraft { jobs: draft.jobs()?, draft })
    }

    fn yaml(&self) -> String {
        let rank = |key: &str| FIRST_KEYS.iter().position(|first| *first == key).unwrap_or(usize::MAX);
        let step = |step: &Value| emit::item(step, |key| usize::from(yaml::verbs().all(|(verb, ..)| verb != key)));
        let steps = emit::indented(&emit::indented(&self.steps.iter().map(step).collect::<String>()));
        format!("{}  steps:\n{steps}", emit::item(&self.keys.clone().into(), rank))
    }

    /// One for each of its cases.
    pub(super) fn jobs(&self) -> Result<Vec<Job>> {
        let (destination, test) = (Destination::open(&self.file)?, self.yaml());
        let whole = destination.with(&test);
        let first_line = whole.lines().count() - test.lines().count() + 1;
        let settings = Collector::new(&Flags::default()).settings(self.file.parent().unwrap_or(&self.file))?;
        let settings = Arc::new(Settings { traces: Traces::Off, ..Settings::clone(&settings) });
        let own = yaml::parse(&whole, &self.file)?.into_iter().filter(|test| test.line >= first_line);
        let jobs: Vec<Job> = own.map(|test| Job { test, settings: Arc::clone(&settings) }).collect();
        let Some(suite::TestKind::Flow(session)) = jobs.first().map(|job| &job.test.kind) else {
            let file = shown(&self.file);
            return Err(Error::fatal(format!("A test cannot be added at the end of {file}. Name another `file`.")));
        };
        self.refuse_secrets(&session.secrets).map(|()| jobs)
    }

    /// As `jobs`, with the project's programs built.
    pub(super) fn build(&self, mut jobs: Vec<Job>) -> Result<Vec<Job>> {
        suite::build_programs_named_in(&mut jobs, &self.yaml()).map(|()| jobs)
    }

    /// A secret of the server's environment must not be written into a tests file.
    fn refuse_secrets(&self, declared: &[String]) -> Result<()> {
        let inherited = Masker::inherited().secrets().into_iter().map(|(name, own)| (name, own.expose().to_owned()));
        let declared = declared.iter().filter_map(|name| Some((name.clone(), std::env::var(name).ok()?)));
        let written = json!([self.keys, self.steps]).to_string();
        let is_written = |value: &str| {
            let quoted = Value::from(value).to_string();
            !value.is_empty() && written.contains(&quoted[1..quoted.len() - 1])
        };
        match declared.chain(inherited).find(|(_, value)| is_written(value)) {
            Some((name, _)) => Err(Error::fatal(format!(
                "This has the value of {name} in it, which is a secret. Give `start` `secrets: [{name}]`, and write ${{{name}}}."
            ))),
            None => Ok(()),
        }
    }
}

impl NamedDraft {
    /// Runs the test as `newb test` would, which also saves its pins and recordings.
    pub(super) fn verify_and_save(self) -> Result<String> {
        let Self { draft, jobs } = self;
        let (test, mut notices) = (draft.yaml(), Vec::new());
        let not_saved = |cause: &str| {
            let again = json!({"steps": draft.steps});
            format!(
                "The test was not saved. Run from its start, it gave this:\n\n{cause}\n\nTo mend it, call `start` again with its steps, changed as needed:\n{again}"
            )
        };
        for job in draft.build(jobs).map_err(|error| error.reword(not_saved))? {
            let result = job.run().map_err(|error| error.reword(not_saved))?;
            result.error.as_deref().map_or(Ok(()), |cause| Err(Error::failed(not_saved(cause))))?;
            notices.extend(result.notices.iter().map(|notice| format!("\n{notice}")));
        }
        Destination::open(&draft.file)?.add(&test)?;
        if !suite::is_tests_file(&draft.file) {
            notices
                .push(format!("\n`newb test` runs this file only when given its path, as it is not {DEFAULT_FILE}."));
        }
        Ok(format!("The test passed, and was added to {}:\n\n{test}{}", shown(&draft.file), notices.concat()))
    }
}
