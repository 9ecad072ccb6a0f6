//! The trait that each runtime implements, and the command line that it gives.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use newb_core::base::error::{Error, Result};
use newb_core::base::text;

use super::container::Container;
use super::folders::{
    CERTIFICATE_FOLDERS, CERTIFICATE_VARIABLES, Folder, MIRROR_VARIABLES, PROXY_VARIABLES, RuntimeFolders,
};

pub(super) const HOST: &str = "host";

/// Long enough to fetch an image.
pub(crate) const START_LIMIT: Duration = Duration::from_secs(300);

pub(crate) trait Runtime: Send + Sync {
    fn name(&self) -> &'static str;

    /// If it is, each folder is at its own `Folder::path`, and nothing else of the user's is there.
    fn is_isolated(&self) -> bool {
        true
    }

    /// Whether its system folders are this machine's, and not an image's.
    fn shares_system(&self) -> bool {
        false
    }

    /// Whether a client stands between our terminal and the program's, and hides when that reads.
    fn relays_terminal(&self) -> bool {
        false
    }

    /// How to run `/bin/sh` with these arguments, among these folders.
    fn enter(&self, folders: &RuntimeFolders, arguments: &[&str], on_terminal: bool) -> Result<RuntimeCommand>;

    /// What to try when it does not start.
    fn remedy(&self) -> String;
}

/// A command line that enters a runtime.
pub(crate) struct RuntimeCommand {
    pub words: Vec<OsString>,
    /// The whole environment to start it in.
    pub env: BTreeMap<OsString, OsString>,
    /// What would outlive the process that `words` starts.
    pub container: Option<Container>,
}

impl RuntimeCommand {
    pub(super) fn new(program: impl Into<OsString>, env: BTreeMap<OsString, OsString>) -> Self {
        Self { words: vec![program.into()], env, container: None }
    }

    pub(super) fn add(&mut self, words: impl IntoIterator<Item = impl Into<OsString>>) {
        self.words.extend(words.into_iter().map(Into::into));
    }
}

/// `said` is what the runtime printed.
pub(crate) fn did_not_start(runtime: &dyn Runtime, said: &str) -> Error {
    let said = text::indent(&text::shorten(said.trim(), 2000));
    Error::undecided(format!("The runtime `{}` did not start:\n{said}\n{}", runtime.name(), runtime.remedy()))
}

impl RuntimeFolders {
    /// Where a command in the runtime finds the folder.
    pub(crate) fn inside(&self, folder: Folder, runtime: &dyn Runtime) -> String {
        format!("{}{}", self.prefix(runtime), folder.path())
    }

    /// What stands before each `Folder::path` there.
    pub(crate) fn prefix(&self, runtime: &dyn Runtime) -> String {
        if runtime.is_isolated() { String::new() } else { self.root.display().to_string() }
    }

    /// How the user reaches the network, if that is allowed. An address with a password in it stays outside.
    pub(super) fn network_settings(&self, runtime: &dyn Runtime) -> BTreeMap<&'static str, String> {
        let set = |name| Some((name, std::env::var(name).ok().filter(|_| self.network)?));
        let addresses = PROXY_VARIABLES.into_iter().chain(MIRROR_VARIABLES).filter_map(set);
        let is_there = |file: &str| {
            runtime.shares_system() && CERTIFICATE_FOLDERS.iter().any(|folder| Path::new(file).starts_with(folder))
        };
        let certificates = CERTIFICATE_VARIABLES.into_iter().filter_map(set).filter(|(_, file)| is_there(file));
        addresses.filter(|(_, url)| !url.contains(['@', '?'])).chain(certificates).collect()
    }
}
