//! What a `Builder` has been told.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use newb_core::terminal::Command;

use super::Place;

#[derive(Clone, Default)]
pub(super) struct Options {
    /// Where relative paths start; empty for the current folder.
    pub base: PathBuf,
    pub place: Option<Place>,
    pub cwd: Option<PathBuf>,
    pub env: Vec<(OsString, OsString)>,
    pub isolate: Option<bool>,
    pub size: Option<(u16, u16)>,
    pub timeout: Option<Duration>,
    pub grace: Option<Duration>,
    pub files: Option<PathBuf>,
    /// Files to write in a temporary work folder. With none, it is empty.
    pub contents: Option<Vec<(String, Vec<u8>)>>,
    pub unset: Vec<OsString>,
    pub stubs: Vec<(String, String)>,
    pub setup: Vec<Command>,
    pub teardown: Vec<Command>,
    pub values: Vec<(String, String)>,
    pub secrets: Vec<String>,
    pub cassette: Option<String>,
    #[cfg(feature = "full")]
    pub traffic: crate::http::Options,
    #[cfg(feature = "full")]
    pub model: Option<String>,
    #[cfg(feature = "full")]
    pub runtime: Option<String>,
    /// Folders and files, or one git URL.
    #[cfg(feature = "full")]
    pub docs: Vec<PathBuf>,
}
