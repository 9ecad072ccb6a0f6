//! The variables and folders that a test's programs get. They are the same on a laptop and in CI,
//! and hold none of the user's own files and none of newb's keys.

mod hint;
mod home;
mod port;
mod stale;
mod toolchains;
mod work_folder;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

pub(crate) use home::Home;
pub(super) use home::LazyHome;
use newb_core::base::copy::WorkCopy;
use newb_core::base::error::{Error, ErrorKind, Result};
use newb_core::base::paths::{self, Canonical};
use newb_core::base::scratch::Scratch;
use newb_core::base::system::variable_name;
use newb_core::cassette::Masker;
use newb_core::scenario::RunParts;
use newb_core::settings::{self, Settings};
use newb_core::terminal::{Command, Launch, PipedProcess, Size, Terminal};
pub(super) use work_folder::write_files;
#[cfg_attr(not(feature = "full"), allow(unused_imports))]
pub(crate) use work_folder::{file_name_fault, stub_name_fault};

use super::{Options, TestRun};

const WORK: &str = "newb.work";
const HOME: &str = "newb.home";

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

/// Where a flow's programs run, and with what. Each part is made when it is first needed.
pub(super) struct Environment {
    // Dropped in this order: what served the programs, then their folders.
    #[cfg(feature = "full")]
    pub traffic: super::traffic::Traffic,
    copy: Option<WorkCopy>,
    stubs: Option<Scratch>,
    /// None for a flow that is not isolated.
    home: Option<Arc<Home>>,
    /// `${newb.work}` and the like.
    own_values: Vec<(&'static str, String)>,
    /// What every program gets.
    variables: Option<Variables>,
    options: Arc<Options>,
    run: Arc<TestRun>,
}

impl Environment {
    pub(super) fn new(options: Arc<Options>, run: Arc<TestRun>) -> Self {
        Self {
            #[cfg(feature = "full")]
            traffic: Default::default(),
            copy: None,
            stubs: None,
            home: None,
            own_values: Vec::new(),
            variables: None,
            options,
            run,
        }
    }

    /// Makes the folders.
    pub(super) fn prepare(&mut self, is_plain_test: bool) -> Result<()> {
        let (options, masker) = (Arc::clone(&self.options), self.run.masker.clone());
        self.copy = match (&options.files, &options.contents) {
            (Some(folder), _) => Some(WorkCopy::of(&options.base.join(self.expand_path(folder)))?),
            (None, contents) => contents.as_ref().map(|_| WorkCopy::empty()).transpose()?,
        };
        let open = || if is_plain_test { PLAIN_TEST_HOME.with(LazyHome::get) } else { self.run.home.get() };
        self.home = options.isolate.unwrap_or(self.run.settings.isolate).then(open).transpose()?;
        let text = |folder: PathBuf| folder.to_string_lossy().into_owned();
        let values = [
            (WORK, Some(text(self.folder()))),
            (HOME, self.home.as_deref().map(Home::path).or_else(dirs::home_dir).map(text)),
            ("newb.port", port::free_port().map(|port| port.to_string())),
        ];
        self.own_values = values.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
        self.define_values();
        if let Some((copy, files)) = self.copy.as_ref().zip(options.contents.as_ref()) {
            write_files(copy.path(), files, &masker)?;
        }
        self.stubs =
            (!options.stubs.is_empty()).then(|| work_folder::write_stubs(&options.stubs, &masker)).transpose()?;
        Ok(())
    }

    /// A test's flows share one list of values, so each step first puts its own flow's there.
    pub(super) fn define_values(&self) {
        self.own_values.iter().for_each(|(name, value)| self.run.masker.define(name, value));
    }

    #[cfg_attr(not(feature = "full"), allow(dead_code))]
    pub(super) fn has_launched(&self) -> bool {
        self.variables.is_some()
    }

    /// Where programs start.
    pub(super) fn folder(&self) -> PathBuf {
        let start = self.copy.as_ref().map_or(self.options.base.as_path(), WorkCopy::path);
        paths::absolute(&start.join(self.expand_path(self.options.cwd.as_deref().unwrap_or(Path::new(".")))))
    }

    fn expand_path(&self, path: &Path) -> PathBuf {
        path.to_str().map_or_else(|| path.to_owned(), |text| self.run.masker.expand(text).into())
    }

    /// Where a step's path leads. One that could only be absent by mistake is refused.
    pub(super) fn locate(&self, path: &Path) -> Result<PathBuf> {
        let path = self.expand_path(path);
        let written = path.to_string_lossy();
        let advice = match () {
            () if written.trim().is_empty() => "Give it a path",
            () if path.starts_with("~") || path.starts_with("$HOME") => "For the home folder, write `${newb.home}`",
            () if written.contains("${") => "It names a value that the test does not have",
            () if written.contains('*') => {
                "It takes no pattern: to check a folder's listing, `run` a command such as `ls`"
            }
            () => return Ok(self.folder().join(&path)),
        };
        let file = self.folder().join(&path);
        match file.symlink_metadata().is_ok() && !written.trim().is_empty() {
            true => Ok(file),
            false => Err(Error::undecided(format!("No shell reads the path `{written}`. {advice}."))),
        }
    }

    pub(super) fn spawn(&mut self, command: &Command) -> Result<Terminal> {
        let launch = self.launch(command, &[], None)?;
        #[cfg(feature = "full")]
        return self.traffic.start_sealed(|| Terminal::spawn(&launch), Terminal::interrupt);
        #[cfg(not(feature = "full"))]
        Terminal::spawn(&launch)
    }

    pub(super) fn spawn_piped(&mut self, run: &RunParts, timeout: Duration) -> Result<PipedProcess> {
        let launch = Launch { timeout, ..self.launch(&run.command, &run.env, run.cwd.as_deref())? };
        #[cfg(feature = "full")]
        return self.traffic.start_sealed(|| PipedProcess::spawn(&launch), PipedProcess::interrupt);
        #[cfg(not(feature = "full"))]
        PipedProcess::spawn(&launch)
    }

    /// It is an error if the command would run a stale build.
    fn launch(&mut self, command: &Command, own: &[(OsString, OsString)], cwd: Option<&Path>) -> Result<Launch> {
        let (options, settings) = (Arc::clone(&self.options), Arc::clone(&self.run.settings));
        stale::refuse_stale_programs(&command.to_string(), &settings.bin_dirs)?;
        let mut env = match self.variables.clone() {
            Some(env) => env,
            None => {
                let env = self.shared_variables()?;
                self.variables.insert(env).clone()
            }
        };
        let cwd = cwd.map_or_else(|| self.folder(), |cwd| paths::absolute(&self.folder().join(self.expand_path(cwd))));
        env.insert("PWD".into(), cwd.clone().into());
        self.add_variables(&mut env, own)?;
        let (command, values) = command.with_values(&|name| self.run.masker.value(name));
        env.extend(values.into_iter().map(|(name, value)| (name.into(), value.into())));
        Ok(Launch {
            command,
            cwd,
            env,
            size: options.size.map_or(Ok(Size::DEFAULT), |(columns, rows)| Size::new(columns, rows))?,
            timeout: options.timeout.unwrap_or(settings.timeout),
            grace: options.grace.unwrap_or(settings.grace),
            portable: settings.portable,
        })
    }

    /// This also starts the proxy that they point at.
    fn shared_variables(&mut self) -> Result<Variables> {
        let mut env = program_env(&self.run.settings, self.home.as_deref());
        env.insert("PWD".into(), self.folder().into());
        env.extend(self.options.secrets.iter().filter_map(|name| Some((variable_name(name), std::env::var_os(name)?))));
        self.add_variables(&mut env, &self.options.env)?;
        env.retain(|name, _| !self.options.unset.iter().any(|unset| variable_name(unset) == *name));
        if let Some(stubs) = &self.stubs {
            let rest = env.get(OsStr::new("PATH")).into_iter().flat_map(std::env::split_paths);
            let path = std::env::join_paths([stubs.path().to_owned()].into_iter().chain(rest));
            env.insert(
                "PATH".into(),
                path.map_err(|cause| Error::undecided(format!("Cannot put the stubs on PATH: {cause}.")))?,
            );
        }
        #[cfg(feature = "full")]
        {
            self.traffic = super::traffic::Traffic::start(&self.run, &self.options.traffic, self.folders(), &mut env)?;
        }
        Ok(env)
    }

    fn add_variables(&self, env: &mut Variables, given: &[(OsString, OsString)]) -> Result<()> {
        let mut own = Variables::new();
        for (name, value) in given {
            if name.is_empty() || name.as_encoded_bytes().contains(&b'=') {
                return Err(Error::undecided(format!("{name:?} cannot be the name of an environment variable.")));
            }
            own.insert(
                variable_name(name),
                value.to_str().map_or(value.clone(), |text| self.expand_variable(text).into()),
            );
        }
        if let Some((home, chosen)) = self.home.as_ref().zip(own.get(OsStr::new("HOME"))) {
            home.apply(env, Some(&self.folder().join(chosen)));
        }
        env.extend(own);
        Ok(())
    }

    /// `${NAME}` in a variable's value may also be one of newb's keys: naming it there asks for it.
    fn expand_variable(&self, value: &str) -> String {
        let keys = self.run.settings.credentials.iter();
        keys.fold(self.run.masker.expand(value), |text, (name, key)| {
            text.replace(&format!("${{{name}}}"), key.expose())
        })
    }

    /// Takes in the requests that programs have sent by now.
    pub(super) fn traffic_catch_up(&self) {
        #[cfg(feature = "full")]
        self.traffic.catch_up();
    }

    /// A request that could not be served explains more than whatever a program did about it.
    pub(super) fn blame_traffic<T>(&self, result: Result<T>) -> Result<T> {
        #[cfg(feature = "full")]
        self.traffic.check()?;
        result
    }

    /// Adds a hint to a failure that may come from the empty home. `program` gives the command, what it
    /// showed, and whether it failed.
    pub(super) fn hint_at_home<T>(
        &self,
        result: Result<T>,
        program: impl FnOnce() -> (String, String, bool),
    ) -> Result<T> {
        result.map_err(|error| match &self.home {
            Some(home) if error.kind() == ErrorKind::Failed => hint::add(error, home, &self.folder(), program()),
            _ => error,
        })
    }

    /// Moves the work folder, if it is a temporary one, to where it will stay.
    pub(super) fn keep_work_folder(&mut self) -> Option<Result<PathBuf>> {
        self.copy.take().map(WorkCopy::keep)
    }

    /// The folders whose paths differ between runs or machines, each with the name that stands for
    /// it. Of two with one name or one path, the later counts.
    fn folders(&self) -> Vec<(&'static str, PathBuf)> {
        let (home, real_home) = (self.home.as_deref(), dirs::home_dir());
        let folders = [
            ("HOME_FOLDER", real_home.as_deref().and_then(|home| home.canonical().ok())),
            ("HOME_FOLDER", real_home),
            ("HOME_FOLDER", home.map(Home::path)),
            ("TEMP_FOLDER", home.map(Home::temp)),
            ("RUNTIME_FOLDER", home.map(Home::runtime)),
            ("PROJECT_FOLDER", self.run.settings.root.clone()),
            ("FILES_FOLDER", self.copy.as_ref().map(|copy| copy.path().to_owned())),
            ("WORK_FOLDER", Some(self.folder())),
        ];
        let is_below_root = |folder: &PathBuf| Path::parent(folder).is_some();
        folders.into_iter().filter_map(|(name, folder)| Some((name, folder.filter(is_below_root)?))).collect()
    }

    /// Masks the secrets and this machine's own paths: for what a model or a cassette gets.
    pub(super) fn outward_masker(&self) -> Masker {
        let masker = self.run.masker.fork();
        for (name, folder) in self.folders() {
            masker.add_folder(name, &folder);
        }
        masker
    }

    /// Spells this flow's folders as a step would: for diffs, and texts that go back into a test.
    pub(super) fn comparison_masker(&self) -> Masker {
        let masker = self.run.masker.fork();
        for (name, folder) in
            self.own_values.iter().rev().filter(|(name, folder)| [WORK, HOME].contains(name) && folder != "/")
        {
            masker.add_folder(name, folder.as_ref());
        }
        masker
    }
}
