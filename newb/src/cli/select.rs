//! Which of the tests that were found are to run. A choice that leaves none is an error, never a pass.

use std::path::Path;

use newb_core::base::error::{Error, Result};
use newb_core::base::text;

use super::arguments::Selection;
use crate::suite::{Job, LastFailed};

impl Selection {
    /// Ignored tests are among them, so that they can be listed and reported.
    pub(super) fn choose(&self, mut jobs: Vec<Job>, here: &Path) -> Result<Vec<Job>> {
        let full_name = |job: &Job| job.test.full_name(here);
        let idle = |filter: &&String| !jobs.iter().any(|job| self.matches(filter, &job.test.id.name, &full_name(job)));
        if let Some(idle) = self.filter.iter().find(idle) {
            let hint = match text::nearest(idle, jobs.iter().map(|job| job.test.id.name.as_str())) {
                Some(name) => format!("Did you mean `{name}`?"),
                None => "`newb test --list` shows their names.".to_owned(),
            };
            return Err(Error::fatal(format!("No test matches the filter `{idle}`. {hint}")));
        }
        jobs.retain(|job| self.names(&job.test.id.name, &full_name(job)));
        if let Some(idle) = self.tag.iter().find(|tag| !jobs.iter().any(|job| job.test.tags.contains(tag))) {
            let tags = jobs.iter().flat_map(|job| &job.test.tags).map(String::as_str);
            let hint = text::nearest(idle, tags).map(|tag| format!(" Did you mean `{tag}`?"));
            return Err(Error::fatal(format!("No selected test has the tag `{idle}`.{}", hint.unwrap_or_default())));
        }
        jobs.retain(|job| self.tag.is_empty() || self.tag.iter().any(|tag| job.test.tags.contains(tag)));
        jobs.retain(|job| !self.ignored || job.test.ignore.is_some());
        if jobs.is_empty() {
            return Err(Error::fatal("No test is ignored, so --ignored leaves nothing to test."));
        }
        Ok(jobs)
    }

    /// Whether the filters let a test of this name through.
    pub(super) fn names(&self, name: &str, full_name: &str) -> bool {
        self.filter.is_empty() || self.filter.iter().any(|filter| self.matches(filter, name, full_name))
    }

    fn matches(&self, filter: &str, name: &str, full_name: &str) -> bool {
        if self.exact { filter == full_name || filter == name } else { full_name.contains(filter) }
    }

    /// Why a test that was chosen is not to run, which may be empty.
    pub(super) fn ignores<'a>(&self, job: &'a Job) -> Option<&'a str> {
        job.test.ignore.as_deref().filter(|_| !self.ignored && !self.include_ignored)
    }

    pub(super) fn last_failed(&self, jobs: &[Job]) -> Vec<Job> {
        jobs.iter().filter(|job| self.ignores(job).is_none() && LastFailed::of(job).is_set()).cloned().collect()
    }
}
