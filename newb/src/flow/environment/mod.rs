//! The variables and folders that a test's programs get. They are the same on a laptop and in CI,
//! and hold none of the user's own files and none of newb's keys.

mod hint;
mod home;
mod stale;
mod toolchains;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

pub(crate) use home::Home;
pub(super) use home::LazyHome;
use newb_core::base::error::{Error, Result};
use newb_core::cassette::Masker;
use newb_core::settings::{self, Settings};
use newb_core::terminal::Launch;

use super::Flow;

type Variables = BTreeMap<OsString, OsString>;

/// Whole names, and patterns.
static WITHHELD: LazyLock<(BTreeSet<&str>, Vec<&str>)> = LazyLock::new(|| {
    let lines = include_str!("withheld.txt").lines().filter(|line| !line.starts_with('#'));
    let (patterns, names): (Vec<_>, _) = lines.flat_map(str::split_whitespace).partition(|word| word.contains('*'));
    (names.into_iter().collect(), patterns)
});

thread_local! {
    /// A plain `#[test]` has a thread of its own, and nothing else that its flows could share.
    static PLAIN_TEST_HOME: LazyHome = LazyHome::default();
}

/// What a program gets before its test adds anything. With no `home`, it is not isolated.
pub(crate) fn program_env(settings: &Settings, home: Option<&Home>) -> Variables {
    let mut env = Launch::inherited_env(&settings.bin_dirs);
    env.retain(|name, _| !settings::is_model_credential(name) && (home.is_none() || !is_withheld(name)));
    if let Some(home) = home {
        // `LC_ALL` would overrule a test that sets `LANG`.
        env.extend([("LANG", "C.UTF-8"), ("TZ", "UTC")].map(|(name, value)| (name.into(), value.into())));
        home.apply(&mut env, None);
    }
    env
}

fn is_withheld(name: &OsStr) -> bool {
    let (name, (names, patterns)) = (name.to_string_lossy(), &*WITHHELD);
    let matches = |pattern: &&str| match pattern.strip_prefix('*') {
        Some(end) => name.ends_with(end),
        None => name.starts_with(&pattern[..pattern.len() - 1]),
    };
    names.contains(&*name) || patterns.iter().any(matches)
}

impl Flow {
    /// The test's home, unless this flow is not isolated.
    pub(super) fn open_home(&self) -> Result<Option<Arc<Home>>> {
        let is_isolated = self.options.isolate.unwrap_or(self.run().settings.isolate);
        let open = || if self.owns_run { PLAIN_TEST_HOME.with(LazyHome::get) } else { self.run().home.get() };
        is_isolated.then(open).transpose()
    }

    /// The whole environment for a program of this flow, but for the proxy's variables.
    /// It is an error if that would lead the command to a stale build.
    pub(super) fn environment(&self) -> Result<Variables> {
        stale::refuse_stale_programs(&self.history.command, &self.run().settings.bin_dirs)?;
        let mut own = Variables::new();
        for (name, value) in &self.options.env {
            if name.is_empty() || name.as_encoded_bytes().contains(&b'=') {
                return Err(Error::undecided(format!("{name:?} cannot be the name of an environment variable.")));
            }
            own.insert(name.clone(), value.to_str().map_or(value.clone(), |text| self.expand_variable(text).into()));
        }
        let mut env = program_env(&self.run().settings, self.home.as_deref());
        if let Some((home, chosen)) = self.home.as_ref().zip(own.get(OsStr::new("HOME"))) {
            home.apply(&mut env, Some(&self.folder().join(chosen)));
        }
        env.insert("PWD".into(), self.folder().into());
        env.extend(self.options.secrets.iter().filter_map(|name| Some((name.into(), std::env::var_os(name)?))));
        env.extend(own);
        Ok(env)
    }

    /// `${NAME}` in a variable's value is a secret, or one of newb's keys: naming it there asks for it.
    fn expand_variable(&self, value: &str) -> String {
        let keys = self.run().settings.credentials.iter();
        keys.fold(self.run().masker.expand(value), |text, (name, key)| {
            text.replace(&format!("${{{name}}}"), key.expose())
        })
    }

    /// The folders whose paths differ between runs or machines, each with the name that stands for
    /// it. Of two with one name or one path, the later counts.
    pub(crate) fn folders(&self) -> Vec<(&'static str, PathBuf)> {
        let (home, real_home) = (self.home.as_deref(), dirs::home_dir());
        let folders = [
            ("HOME_FOLDER", real_home.as_deref().and_then(|home| home.canonicalize().ok())),
            ("HOME_FOLDER", real_home),
            ("HOME_FOLDER", home.map(Home::path)),
            ("TEMP_FOLDER", home.map(Home::temp)),
            ("RUNTIME_FOLDER", home.map(Home::runtime)),
            ("PROJECT_FOLDER", self.run().settings.root.clone()),
            ("FILES_FOLDER", self.copy.as_ref().map(|copy| copy.path().to_owned())),
            ("WORK_FOLDER", Some(self.folder())),
        ];
        let is_below_root = |folder: &PathBuf| Path::parent(folder).is_some();
        folders.into_iter().filter_map(|(name, folder)| Some((name, folder.filter(is_below_root)?))).collect()
    }

    /// Masks the secrets and this machine's own paths: for what a model or a cassette gets.
    pub(super) fn outward_masker(&self) -> Masker {
        let masker = self.run().masker.fork();
        for (name, folder) in self.folders() {
            masker.add_folder(name, &folder);
        }
        masker
    }
}
