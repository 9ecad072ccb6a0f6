//! Where a newcomer's commands run: the host, a sandbox or a container, and a shell in there.
//! A runtime that was asked for is used or refused: it never turns into another.

mod apptainer;
mod engine;
mod fetch;
mod folders;
mod host;
mod sandbox;
mod shell;
mod toolchains;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::time::Duration;

use engine::{Container, Engine};
pub(crate) use fetch::fetch_docs;
pub(crate) use folders::{Folder, RuntimeFolders};
use newb_core::base::error::{Error, Result};
use newb_core::base::paths;
use newb_core::base::text;
use newb_core::settings::Settings;
pub(crate) use shell::{Progress, Shell, quoted};

/// The isolated ones stand lightest first.
pub(crate) const NAMES: [&str; 5] = [HOST, "sandbox", "apptainer", "podman", "docker"];
const HOST: &str = "host";

/// Its C library is new enough for programs that were built on most machines.
const DEFAULT_IMAGE: &str = "docker.io/library/debian:stable-slim";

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
    fn new(program: impl Into<OsString>, env: BTreeMap<OsString, OsString>) -> Self {
        Self { words: vec![program.into()], env, container: None }
    }

    fn add(&mut self, words: impl IntoIterator<Item = impl Into<OsString>>) {
        self.words.extend(words.into_iter().map(Into::into));
    }
}

/// `said` is what the runtime printed.
pub(crate) fn did_not_start(runtime: &dyn Runtime, said: &str) -> Error {
    let said = text::indent(&text::shorten(said.trim(), 2000));
    Error::undecided(format!("The runtime `{}` did not start:\n{said}\n{}", runtime.name(), runtime.remedy()))
}

pub(crate) fn check_name(name: &str) -> Result<(), String> {
    spelling_of(name).map(|_| ())
}

/// Refuses a name in the settings that is no runtime's, whether or not a runtime will be needed.
pub(crate) fn check_setting(settings: &Settings) -> Result<()> {
    let checked = settings.runtime.as_deref().map_or(Ok(()), check_name);
    checked.map_err(|fault| Error::fatal(format!("{}: {fault}", settings.origin("runtime"))))
}

fn spelling_of(given: &str) -> Result<&'static str, String> {
    let name = if given.trim().eq_ignore_ascii_case("local") { HOST } else { given.trim() };
    NAMES.into_iter().find(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let hint = text::nearest(name, NAMES).map(|name| format!(" Did you mean `{name}`?")).unwrap_or_default();
        format!("There is no runtime `{given}`.{hint} Use one of: {}.", NAMES.join(", "))
    })
}

fn asked_for<'a>(settings: &'a Settings, own: Option<&'a str>) -> Option<&'a str> {
    own.or(settings.runtime.as_deref())
}

pub(crate) fn for_question(settings: &Settings, own: Option<&str>) -> Result<Box<dyn Runtime>> {
    named(asked_for(settings, own).unwrap_or(HOST), settings)
}

pub(crate) fn for_attempt(settings: &Settings, own: Option<&str>) -> Result<Box<dyn Runtime>> {
    if let Some(name) = asked_for(settings, own) {
        return named(name, settings);
    }
    NAMES[1..].iter().find_map(|name| named(name, settings).ok()).ok_or_else(|| {
        Error::undecided(
            "An attempt needs an isolated runtime, as following a page does, and none is installed.\n\
             Install bubblewrap (`apt install bubblewrap`), apptainer, podman or docker.\n\
             To run the newcomer's commands on this machine with no isolation, ask for that: `runtime: host`.",
        )
    })
}

fn named(name: &str, settings: &Settings) -> Result<Box<dyn Runtime>> {
    check_setting(settings)?;
    let name = spelling_of(name).map_err(Error::fatal)?;
    let image = settings.docker_image.clone().unwrap_or_else(|| DEFAULT_IMAGE.to_owned());
    let need = |program: &str, package: &str| {
        paths::program(program).ok_or_else(|| {
            Error::undecided(format!(
                "The runtime `{name}` needs the program `{program}`, which is not on PATH.\nInstall {package}, or name another runtime."
            ))
        })
    };
    Ok(match name {
        HOST => Box::new(host::Host),
        "sandbox" => Box::new(sandbox::Sandbox { program: need("bwrap", "bubblewrap (`apt install bubblewrap`)")? }),
        "apptainer" => Box::new(apptainer::Apptainer { program: need(name, name)?, image }),
        _ => Box::new(Engine { name, program: need(name, name)?, image }),
    })
}

/// A line for each runtime, and then which are in effect. Only the sandbox is really started:
/// any other might fetch an image.
pub(crate) fn describe(settings: &Settings) -> Vec<String> {
    let first_line = |error: Error| error.to_string().lines().next().unwrap_or_default().to_owned();
    let state = |name: &str| match named(name, settings) {
        _ if name == HOST => "always there; not a security boundary".to_owned(),
        Err(error) => first_line(error),
        Ok(runtime) if name == "sandbox" => {
            match RuntimeFolders::new().and_then(|folders| fetch_docs(&*runtime, &folders)) {
                Ok(_) => "works".to_owned(),
                Err(error) => error.to_string(),
            }
        }
        Ok(_) => format!("installed, not tried; image {}", settings.docker_image.as_deref().unwrap_or(DEFAULT_IMAGE)),
    };
    let in_effect = |runtime: Result<Box<dyn Runtime>>| runtime.map_or("none", |runtime| runtime.name());
    let [questions, attempts] = [for_question(settings, None), for_attempt(settings, None)].map(in_effect);
    let lines = NAMES.iter().map(|name| format!("{name}: {}", state(name)));
    lines.chain([format!("in effect: {questions} for questions, {attempts} for attempts")]).collect()
}
