//! Where a newcomer's commands run: the host, a sandbox or a container, and a shell in there.
//! A runtime that was asked for is used or refused: it never turns into another.

mod apptainer;
mod container;
mod engine;
mod fetch;
mod folders;
mod host;
mod interface;
mod sandbox;
mod shell;
mod toolchains;

use engine::Engine;
pub(crate) use fetch::fetch_docs;
pub(crate) use folders::{Folder, RuntimeFolders};
use interface::HOST;
pub(crate) use interface::Runtime;
use newb_core::base::error::{Error, Result};
use newb_core::base::paths;
use newb_core::base::text;
use newb_core::settings::Settings;
pub(crate) use shell::{Progress, Shell, quoted};

/// The isolated ones stand lightest first.
pub(crate) const NAMES: [&str; 5] = [HOST, "sandbox", "apptainer", "podman", "docker"];
/// Its C library is new enough for programs that were built on most machines.
const DEFAULT_IMAGE: &str = "docker.io/library/debian:stable-slim";

const NOT_ON_WINDOWS: &str = "does not work on Windows. Run this on Linux, as under WSL.";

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
    if cfg!(windows) {
        return Err(Error::undecided(format!("Following a page, or an attempt, {NOT_ON_WINDOWS}")));
    }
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
    if cfg!(windows) && name != HOST {
        return Err(Error::undecided(format!("The runtime `{name}` {NOT_ON_WINDOWS}")));
    }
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
