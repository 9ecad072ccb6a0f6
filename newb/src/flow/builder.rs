//! A flow's options, and starting a flow from them.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use newb_core::base::copy::WorkCopy;
use newb_core::base::error::Result;
use newb_core::base::secret::Secret;
use newb_core::settings;
use newb_core::terminal::{Command, Launch, Size};

use super::{Flow, Journal, Place, TestRun, or_panic};

/// Options for a [`Flow`]. Relative paths start from the current folder, which under `cargo test`
/// is the package's.
///
/// ```
/// let mut flow = newb::Flow::builder().env("WHO", "Ann").size(80, 24).spawn("echo hello $WHO");
/// flow.see("hello Ann").exit(0);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Builder {
    pub(super) options: Options,
}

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
    pub secrets: Vec<String>,
    pub cassette: Option<String>,
    #[cfg(feature = "full")]
    pub traffic: super::traffic::Options,
    #[cfg(feature = "full")]
    pub model: Option<String>,
    #[cfg(feature = "full")]
    pub runtime: Option<String>,
    /// A folder, a file or a git URL.
    #[cfg(feature = "full")]
    pub docs: Option<PathBuf>,
}

impl Builder {
    /// The program's working folder. With [`files`](Self::files), a folder inside the copy.
    pub fn cwd(mut self, folder: impl AsRef<Path>) -> Self {
        self.options.cwd = Some(folder.as_ref().to_owned());
        self
    }

    /// Sets one variable for the program. It inherits ordinary ones, and has `TERM=xterm-256color` and
    /// the package's own binaries first on `PATH`.
    pub fn env(mut self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Self {
        self.options.env.push((name.as_ref().to_owned(), value.as_ref().to_owned()));
        self
    }

    /// By default a test's programs share an empty home, XDG and temporary folders of their own, a
    /// fixed locale and time zone, and no variable that switches colour, prompts or CI behaviour.
    /// With `false` they inherit yours.
    pub fn isolate(mut self, isolated: bool) -> Self {
        self.options.isolate = Some(isolated);
        self
    }

    /// The terminal's size; 120 columns and 40 rows by default.
    pub fn size(mut self, columns: u16, rows: u16) -> Self {
        self.options.size = Some((columns, rows));
        self
    }

    /// The limit for one wait; 10 seconds by default.
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.options.timeout = Some(limit.min(settings::MAX_WAIT));
        self
    }

    /// After how long a program that neither reads nor exits counts as settled; 1 second by default.
    pub fn grace(mut self, period: Duration) -> Self {
        self.options.grace = Some(period.min(settings::MAX_WAIT));
        self
    }

    /// Runs the program in a temporary copy of this folder. [`Flow::folder`] says where that is.
    pub fn files(mut self, folder: impl AsRef<Path>) -> Self {
        self.options.files = Some(folder.as_ref().to_owned());
        self
    }

    /// Environment variables whose values are masked wherever they would leave the process.
    /// In a step, `${NAME}` stands for one of them.
    pub fn secrets(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.options.secrets.extend(names.into_iter().map(Into::into));
        self
    }

    /// In a plain `#[test]`: a name for its cassettes, which [`Flow::finish`] saves. Without one, only
    /// pins and a model's answers are kept, under the test's own name.
    /// A `#[newb_test]` has one of its own, and ignores this.
    pub fn cassette(mut self, name: impl Into<String>) -> Self {
        self.options.cassette = Some(name.into());
        self
    }

    /// Starts a program in a terminal.
    #[track_caller]
    pub fn spawn(self, command: impl Into<Command>) -> Flow {
        or_panic(self.try_spawn(command))
    }

    /// [`spawn`](Self::spawn), returning its failure.
    #[track_caller]
    pub fn try_spawn(self, command: impl Into<Command>) -> Result<Flow> {
        let command = command.into();
        let mut flow = self.open_for(&command.to_string())?;
        let step = flow.journal.opening("spawn", &command.to_string());
        let started = flow.start(command);
        flow.journal.end(step, started, None)?;
        Ok(flow)
    }

    /// A flow with no program yet, in this thread's test or else in one of its own.
    #[track_caller]
    pub(crate) fn open(self) -> Result<Flow> {
        self.open_for("")
    }

    /// `command` tells apart the flows of a thread that has no name.
    #[track_caller]
    fn open_for(self, command: &str) -> Result<Flow> {
        let options = self.options;
        let place = options.place.clone().unwrap_or(Place::caller());
        let (run, owns_run) = match TestRun::current() {
            Some(run) => (run, false),
            None => (TestRun::for_plain_test(options.cassette.as_deref(), &place.file, command)?, true),
        };
        run.masker.add_variables(options.env.iter().map(|(name, value)| (name, value)));
        for name in &options.secrets {
            let own = options.env.iter().rfind(|(given, _)| given == name.as_str()).map(|(_, value)| value.clone());
            if let Some(value) = own.or_else(|| std::env::var_os(name)) {
                run.masker.add(name, Secret::new(value.to_string_lossy()));
            }
        }
        Ok(Flow {
            terminal: None,
            #[cfg(feature = "full")]
            traffic: Default::default(),
            copy: None,
            home: None,
            options,
            journal: Journal::open(run, place),
            owns_run,
            next_place: None,
            history: Default::default(),
            may_confirm: false,
            exit_was_checked: false,
        })
    }
}

#[cfg(feature = "full")]
impl Builder {
    /// The docs that [`Flow::ask`] reads: a folder, a file or a git URL.
    pub fn docs(mut self, source: impl AsRef<Path>) -> Self {
        self.options.docs = Some(source.as_ref().to_owned());
        self
    }

    /// The model for this flow, named as in `NEWB_MODEL`.
    pub fn model(mut self, name: impl Into<String>) -> Self {
        self.options.model = Some(name.into());
        self
    }

    /// Where questions and attempts run: `host`, `sandbox`, `docker`, `podman` or `apptainer`.
    pub fn runtime(mut self, name: impl Into<String>) -> Self {
        self.options.runtime = Some(name.into());
        self
    }

    /// For a test in a file: where it stands, and the folder that its relative paths start from.
    pub(crate) fn in_file(mut self, place: Place, folder: &Path) -> Self {
        (self.options.place, self.options.base) = (Some(place), folder.to_owned());
        self
    }
}

impl Flow {
    fn start(&mut self, command: Command) -> Result<()> {
        self.history.command = command.to_string();
        let run = Arc::clone(self.run());
        let (options, settings) = (&self.options, &run.settings);
        self.copy = options.files.as_ref().map(|folder| WorkCopy::of(&options.base.join(folder))).transpose()?;
        self.home = self.open_home()?;
        let cwd = self.folder();
        #[cfg_attr(not(feature = "full"), expect(unused_mut))]
        let mut env = self.environment()?;
        #[cfg(feature = "full")]
        {
            self.traffic = super::traffic::Traffic::start(&run, &options.traffic, self.folders(), &mut env)?;
        }
        let launch = Launch {
            command,
            cwd,
            env,
            size: options.size.map_or(Ok(Size::DEFAULT), |(columns, rows)| Size::new(columns, rows))?,
            timeout: options.timeout.unwrap_or(settings.timeout),
            grace: options.grace.unwrap_or(settings.grace),
            portable: settings.portable,
        };
        #[cfg(feature = "full")]
        let terminal = self.traffic.spawn(&launch);
        #[cfg(not(feature = "full"))]
        let terminal = newb_core::terminal::Terminal::spawn(&launch);
        self.terminal = Some(terminal?);
        Ok(())
    }

    /// The program's working folder. A copy made for [`Builder::files`] lasts as long as the flow.
    pub fn folder(&self) -> PathBuf {
        let start = self.copy.as_ref().map_or(self.options.base.as_path(), WorkCopy::path);
        let folder = start.join(self.options.cwd.as_deref().unwrap_or(Path::new(".")));
        folder.canonicalize().unwrap_or(folder)
    }
}
