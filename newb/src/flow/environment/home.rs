//! The empty home, runtime and temporary folders that all of one test's programs share.
//! They go when the test does.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use newb_core::base::error::{Error, Result};
use newb_core::base::scratch::Scratch;
use newb_core::base::system;

use super::toolchains;

/// Each is in its usual place, so that a program and a test agree on it whether they read the variable or not.
const XDG_FOLDERS: [(&str, &str); 4] = [
    ("XDG_CONFIG_HOME", ".config"),
    ("XDG_DATA_HOME", ".local/share"),
    ("XDG_STATE_HOME", ".local/state"),
    ("XDG_CACHE_HOME", ".cache"),
];

/// Programs take it that these exist.
const WINDOWS_FOLDERS: &[(&str, &str)] =
    if cfg!(windows) { &[("APPDATA", r"AppData\Roaming"), ("LOCALAPPDATA", r"AppData\Local")] } else { &[] };

pub(crate) struct Home {
    scratch: Scratch,
    toolchains: Vec<(&'static str, PathBuf)>,
}

impl Home {
    pub(crate) fn new() -> Result<Self> {
        let mut home = Self { scratch: Scratch::new()?, toolchains: Vec::new() };
        let mut folders = [home.path(), home.temp(), home.runtime()].into_iter();
        home.toolchains = folders
            .try_for_each(|folder| system::create_private_folder(&folder))
            .and_then(|()| {
                WINDOWS_FOLDERS.iter().try_for_each(|(_, folder)| std::fs::create_dir_all(home.path().join(folder)))
            })
            .and_then(|()| toolchains::variables(home.scratch.path()))
            .map_err(|cause| Error::undecided(format!("Cannot make the test's home folder: {cause}.")))?;
        Ok(home)
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.scratch.path().join("home")
    }

    pub(crate) fn temp(&self) -> PathBuf {
        self.scratch.path().join("tmp")
    }

    pub(crate) fn runtime(&self) -> PathBuf {
        self.scratch.path().join("run")
    }

    /// Points `env` at these folders. A test that sets `HOME` itself gets its XDG folders in there.
    pub(super) fn apply(&self, env: &mut BTreeMap<OsString, OsString>, own: Option<&Path>) {
        let home = own.map_or_else(|| self.path(), Path::to_owned);
        let xdg = XDG_FOLDERS.map(|(name, folder)| (name, home.join(folder)));
        if cfg!(windows) {
            let (drive, rest) = (home.iter().take(1).collect(), home.iter().skip(1).collect());
            let own = [
                ("USERPROFILE", home.clone()),
                ("HOMEDRIVE", drive),
                ("HOMEPATH", rest),
                ("TEMP", self.temp()),
                ("TMP", self.temp()),
            ];
            let inside = WINDOWS_FOLDERS.iter().map(|(name, folder)| (*name, home.join(folder)));
            env.extend(inside.chain(own).map(|(name, folder)| (name.into(), folder.into())));
        }
        let others = [("HOME", home), ("TMPDIR", self.temp()), ("XDG_RUNTIME_DIR", self.runtime())];
        let all = xdg.into_iter().chain(others).chain(self.toolchains.iter().cloned());
        env.extend(all.map(|(name, folder)| (name.into(), folder.into())));
    }
}

/// A home that is made when the first program needs it.
#[derive(Default)]
pub(crate) struct LazyHome(OnceLock<Result<Arc<Home>>>);

impl LazyHome {
    pub(super) fn get(&self) -> Result<Arc<Home>> {
        self.0.get_or_init(|| Home::new().map(Arc::new)).clone()
    }
}
