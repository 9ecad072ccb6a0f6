//! Which tests failed when they last ran. Each has an empty file beside the traces, so that runs
//! of other tests, before or at the same time, change nothing about it.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use newb_core::base::text;

use super::Job;

pub(crate) struct LastFailed(PathBuf);

impl LastFailed {
    pub(crate) fn of(Job { test, settings }: &Job) -> Self {
        let identity = [test.id.file.as_os_str().as_encoded_bytes(), test.id.name.as_bytes()].join(&0);
        Self(settings.trace_dir.join(".last-failed").join(&text::digest(identity)[..32]))
    }

    pub(crate) fn is_set(&self) -> bool {
        self.0.exists()
    }

    pub(crate) fn set(&self, has_failed: bool) -> io::Result<()> {
        if has_failed {
            self.0.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            return std::fs::write(&self.0, "");
        }
        let is_absent = |cause: &io::Error| matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory);
        std::fs::remove_file(&self.0).or_else(|cause| if is_absent(&cause) { Ok(()) } else { Err(cause) })
    }
}
