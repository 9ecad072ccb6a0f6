//! Joins a flow to the proxy that records and replays its program's HTTP traffic.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::Arc;

use super::TestRun;
use crate::base::error::Result;

/// What the builder holds.
#[derive(Clone, Default)]
pub(crate) struct Options {}

/// What all of a test's flows share.
#[derive(Default)]
pub(crate) struct Shared {}

impl Shared {
    /// The test has passed so far: reports any fault that is left, or saves the recording.
    pub(super) fn commit(&self, _run: &TestRun) -> Result<()> {
        Ok(())
    }
}

/// One flow's proxy. It is dropped after the program has gone.
#[derive(Default)]
pub(super) struct Traffic {}

impl Traffic {
    /// `env` is the program's whole environment.
    pub(super) fn start(
        _run: &Arc<TestRun>,
        _options: &Options,
        _env: &mut BTreeMap<OsString, OsString>,
    ) -> Result<Self> {
        Ok(Self {})
    }

    /// Called after every step and as the flow ends.
    pub(super) fn check(&self) -> Result<()> {
        Ok(())
    }
}

pub(crate) mod public {}
