//! `--shard`: the part of a suite that one job of a CI matrix runs.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use newb_core::base::error::{Error, Result};
use newb_core::base::text;

use crate::suite::Job;

/// One of several parts of a suite. A test's part follows from its own name, so no other test can move it.
#[derive(Clone, Copy)]
pub(super) struct Shard {
    /// From 1.
    index: u32,
    count: u32,
}

impl Shard {
    pub(super) fn take(self, mut jobs: Vec<Job>, here: &Path) -> Result<Vec<Job>> {
        let total = jobs.len();
        jobs.retain(|job| {
            let digest = text::digest(job.test.full_name(job.settings.root.as_deref().unwrap_or(here)));
            u32::from_str_radix(&digest[..8], 16).unwrap_or_default() % self.count + 1 == self.index
        });
        if jobs.is_empty() && total < self.count as usize {
            return Err(Error::fatal(format!(
                "Shard {self} has no test: there are more shards than the {total} selected. Use fewer."
            )));
        }
        Ok(jobs)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(given: &str) -> Result<Self, Self::Err> {
        let read = |(index, count): (&str, &str)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? });
        let shard = given.split_once('/').and_then(read).filter(|shard| (1..=shard.count).contains(&shard.index));
        shard.ok_or("write it as I/N with I from 1 to N, such as 1/3")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
