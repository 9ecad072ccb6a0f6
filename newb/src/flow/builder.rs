//! A flow's options, and starting a flow from them.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use newb_core::base::error::Result;
use newb_core::base::secret::Secret;
use newb_core::settings;
use newb_core::terminal::Command;

use super::options::Options;
use super::run::or_panic;
use super::{Environment, Flow, Journal, Place, TestRun};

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

impl Builder {
    /// The program's working folder. With [`files`](Self::files), a folder inside the copy.
    pub fn cwd(mut self, folder: impl AsRef<Path>) -> Self {
        self.options.cwd = Some(folder.as_ref().to_owned());
        self
    }

    /// Sets one variable for the program. It inherits ordinary ones, and has `TERM=xterm-256color` and
    /// the package's own binaries first on `PATH`.
    pub fn env(mut self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Self {
        self.options.unset.retain(|removed| removed != name.as_ref());
        self.options.env.push((name.as_ref().to_owned(), value.as_ref().to_owned()));
        self
    }

    /// Removes a variable that programs would otherwise get.
    ///
    /// ```
    /// newb::Flow::builder().env_remove("TZ").build().run("test -z \"$TZ\"");
    /// ```
    pub fn env_remove(mut self, name: impl AsRef<OsStr>) -> Self {
        self.options.env.retain(|(given, _)| given != name.as_ref());
        self.options.unset.push(name.as_ref().to_owned());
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

    /// Runs programs in an empty temporary folder.
    ///
    /// ```
    /// newb::Flow::builder().empty_folder().build().run(newb::Run::new("ls -A").stdout(""));
    /// ```
    pub fn empty_folder(mut self) -> Self {
        self.options.contents.get_or_insert_default();
        self
    }

    /// Runs programs in a temporary folder that has this file, beside any [`files`](Self::files). A path
    /// that ends in `/` makes a folder, and a file that starts with `#!` is executable.
    ///
    /// ```
    /// newb::Flow::builder().file("conf/app.toml", "name = 'demo'").build().run("grep demo conf/app.toml");
    /// ```
    pub fn file(mut self, path: impl Into<String>, contents: impl AsRef<[u8]>) -> Self {
        self.options.contents.get_or_insert_default().push((path.into(), contents.as_ref().to_owned()));
        self
    }

    /// Puts a stand-in for a program first on `PATH`. A script with no `#!` line is for `sh`.
    ///
    /// ```
    /// newb::Flow::builder().stub("docker", "echo fake $1").spawn("docker ps").see("fake ps");
    /// ```
    pub fn stub(mut self, program: impl Into<String>, script: impl Into<String>) -> Self {
        self.options.stubs.push((program.into(), script.into()));
        self
    }

    /// Adds a command to run before the first step. It must succeed.
    ///
    /// ```
    /// newb::Flow::builder().empty_folder().setup("touch ready").build().file("ready");
    /// ```
    pub fn setup(mut self, command: impl Into<Command>) -> Self {
        self.options.setup.push(command.into());
        self
    }

    /// Adds a command to run as the flow ends, whatever has happened. It must succeed.
    ///
    /// ```
    /// newb::Flow::builder().empty_folder().teardown("rm made").build().run("touch made");
    /// ```
    pub fn teardown(mut self, command: impl Into<Command>) -> Self {
        self.options.teardown.push(command.into());
        self
    }

    /// A value for `${name}` to stand for. In a shell line it stays one word of text.
    ///
    /// ```
    /// newb::Flow::builder().value("who", "Ann; Bo").spawn("echo hello ${who}").see("hello Ann; Bo");
    /// ```
    pub fn value(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.options.values.push((name.into(), value.into()));
        self
    }

    /// Environment variables whose values are masked wherever they would leave the process.
    /// In a step, `${NAME}` stands for one of them.
    ///
    /// ```
    /// let builder = newb::Flow::builder().env("PASSWORD", "correct horse").secrets(["PASSWORD"]);
    /// builder.spawn("printf 'Password: '; read word; echo Welcome").answer("${PASSWORD}").see("Welcome");
    /// ```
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
        let mut flow = self.ready_for(&command.to_string())?;
        let step = flow.journal.opening("spawn", &command.to_string());
        let started = super::scenario::start(&mut flow, None, &command);
        flow.journal.end(step, started, None)?;
        Ok(flow)
    }

    /// A flow with no program yet: for commands, files, programs that start later, and docs.
    ///
    /// ```
    /// newb::Flow::builder().env("WHO", "Ann").build().run("test $WHO = Ann");
    /// ```
    #[track_caller]
    pub fn build(self) -> Flow {
        or_panic(self.try_build())
    }

    /// [`build`](Self::build), returning its failure.
    #[track_caller]
    pub fn try_build(self) -> Result<Flow> {
        let flow = self.ready_for("")?;
        #[cfg(feature = "full")]
        flow.require_docs()?;
        Ok(flow)
    }

    /// A flow whose folders are made, and whose `setup` has run.
    #[track_caller]
    fn ready_for(self, command: &str) -> Result<Flow> {
        let mut flow = self.open_for(command)?;
        if let Err(error) = flow.environment.prepare(flow.owns_run) {
            flow.journal.end(flow.journal.opening("setup", ""), Err(error), None)?;
        }
        let options = Arc::clone(&flow.options);
        flow.teardown.clone_from(&options.teardown);
        options.setup.iter().try_for_each(|command| flow.run_fixture("setup", command))?;
        Ok(flow)
    }

    /// A flow with no program yet, in this thread's test or else in one of its own.
    #[track_caller]
    #[cfg_attr(not(feature = "full"), allow(dead_code))]
    pub(crate) fn open(self) -> Result<Flow> {
        self.open_for("")
    }

    /// `command` tells apart the flows of a thread that has no name.
    #[track_caller]
    fn open_for(self, command: &str) -> Result<Flow> {
        let options = Arc::new(self.options);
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
        options.values.iter().for_each(|(name, value)| run.masker.define(name, value));
        Ok(Flow {
            programs: Default::default(),
            environment: Environment::new(Arc::clone(&options), Arc::clone(&run)),
            timeout: options.timeout.unwrap_or(run.settings.timeout),
            options,
            journal: Journal::open(run, place),
            owns_run,
            next: Default::default(),
            teardown: Vec::new(),
        })
    }
}

#[cfg(feature = "full")]
impl Builder {
    /// The docs that [`Flow::ask`] reads: a folder, a file or a git URL. Call it again to add more folders and files.
    pub fn docs(mut self, source: impl AsRef<Path>) -> Self {
        self.options.docs.push(source.as_ref().to_owned());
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
    /// A flow with no program yet, and the default options.
    ///
    /// ```
    /// newb::Flow::new().run("test 1 = 1");
    /// ```
    #[track_caller]
    #[expect(clippy::new_without_default, reason = "it makes folders, and may panic")]
    pub fn new() -> Self {
        Self::builder().build()
    }

    /// Starts a program in a terminal, with the default options.
    ///
    /// ```
    /// newb::Flow::spawn("read name; echo hello $name").type_text("Ann").press("Enter").see("hello Ann");
    /// ```
    #[track_caller]
    pub fn spawn(command: impl Into<Command>) -> Self {
        Self::builder().spawn(command)
    }

    /// [`spawn`](Self::spawn), returning its failure.
    #[track_caller]
    pub fn try_spawn(command: impl Into<Command>) -> Result<Self> {
        Self::builder().try_spawn(command)
    }

    /// Options for a flow: its folder, environment, size and more.
    pub fn builder() -> Builder {
        Builder::default()
    }
}
