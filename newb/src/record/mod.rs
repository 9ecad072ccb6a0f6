//! `newb record`: a person drives a program, and gets a test of what they meant.
//! No password is written, and a recording that cannot be saved is printed, never lost.

mod checks;
mod destination;
mod field;
mod intent;
mod keyboard;
mod menu;
mod script;
mod secrets;
mod session;
mod user_terminal;

use std::io::Write;
use std::path::{Component, Path, PathBuf};

pub(crate) use destination::Destination;
use newb_core::base::error::{Error, Result};
use newb_core::base::paths::Canonical;
use newb_core::settings::{Flags, Settings};
use newb_core::terminal::{Command, Size};
use script::{Script, Step};
use secrets::Secrets;

use crate::report::console::tell;

/// Programs whose argument says more about what is run than they do.
const LAUNCHERS: [&str; 9] = ["python", "python3", "node", "npx", "ruby", "perl", "sh", "bash", "env"];
/// A test may wait this many times as long as the program took, as CI machines are slower.
const WAIT_FACTOR: u32 = 3;

#[derive(clap::Args, Debug)]
pub(crate) struct Options {
    /// The file to add the test to, or `-` to print it [default: tests_newb.yaml, or tests/recorded.rs]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The test's language [default: rust for a .rs file, and otherwise yaml]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// The test's name [default: made from the program's]
    #[arg(long)]
    name: Option<String>,
    /// An environment variable whose value must not be written; may be given more than once
    #[arg(long = "secret", value_name = "NAME")]
    secrets: Vec<String>,
    /// The program and its arguments, or one line for `sh -c`
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    command: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Yaml,
    Rust,
}

/// `check` says whether a YAML tests file can be read.
pub(crate) fn run(options: &Options, check: fn(&Path) -> Result<()>) -> Result<()> {
    let here = std::env::current_dir().map_err(|cause| Error::fatal(format!("Cannot use this folder: {cause}.")))?;
    let settings = Settings::load(&here, &Flags::default())?;
    let mut secrets = Secrets::new(&options.secrets, &settings)?;
    let (format, destination) = options.destination()?;
    let mut script = Script {
        name: options.name(format, destination.as_ref())?,
        command: secrets.shell_line(&options.command),
        cwd: None,
        size: Size::DEFAULT,
        timeout_seconds: None,
        secrets: Vec::new(),
        steps: vec![Step::Exit(0)],
    };
    let user = user_terminal::UserTerminal::find()?;
    let check = if format == Format::Yaml { check } else { |_: &Path| Ok(()) };
    if let Some(destination) = &destination {
        destination.check_adding(&format.text(&script), check)?;
        script.cwd = format.way_to(&here, &destination.path);
    }

    let command = match &options.command[..] {
        [line] => Command::from(line),
        words => Command::from(words),
    };
    let settings = settings.with_built_programs(&here, &command.to_string())?;
    let recording = session::record(user, command, &here, &settings)?;
    script.steps = intent::steps(&recording, &mut secrets);
    if script.steps.is_empty() {
        return Err(Error::fatal("Nothing was recorded: the program showed nothing, got no input and did not exit."));
    }
    let wait = recording.longest_wait * WAIT_FACTOR;
    script.timeout_seconds = (wait > settings.timeout).then(|| (wait.as_secs() + 1).next_multiple_of(10).min(86_400));
    (script.size, script.command) = (recording.size, secrets.shell_line(&options.command));
    script.secrets = secrets.names();
    if !recording.last_screen.is_alternate() && !recording.last_screen.is_empty() {
        tell(&format!("{}\n", recording.last_screen.masked(secrets.masker())));
    }
    let uses_cargo = here.ancestors().any(|folder| folder.join("Cargo.toml").is_file());
    let saved = destination.as_ref().map(|destination| save(&mut script, format, destination, check));
    if let Some(Err(cause)) = saved {
        let _ = std::io::stdout().write_all(format.text(&script).as_bytes());
        return Err(cause);
    }
    announce(&script, format, destination.as_ref(), uses_cargo)
}

/// The file may have been edited, or been given another recording, while this one was made.
fn save(script: &mut Script, format: Format, before: &Destination, check: fn(&Path) -> Result<()>) -> Result<()> {
    let (now, _lock) = before.reopen()?;
    if now.mentions(&script.name) > before.mentions(&script.name) {
        script.name = now.free_name(&script.name);
    }
    let test = format.text(script);
    now.check_adding(&test, check)?;
    now.add(&test)
}

fn announce(script: &Script, format: Format, destination: Option<&Destination>, uses_cargo: bool) -> Result<()> {
    let test = format.text(script);
    match destination {
        None => (std::io::stdout().write_all(test.as_bytes()))
            .map_err(|cause| Error::fatal(format!("Cannot print the test: {cause}.")))?,
        Some(destination) => {
            let (file, name) = (destination.path.display().to_string(), secrets::quote(&script.name));
            // `newb test` builds nothing, so alone it would pass on a program that has since been broken.
            let build = if uses_cargo { "cargo build && " } else { "" };
            let runner = match format {
                Format::Yaml => format!("{build}newb test {} --filter {name}", secrets::quote(&file)),
                Format::Rust => format!("cargo test {name}"),
            };
            tell(&format!("{test}\nAdded to {file}. Run it with: {runner}"));
        }
    }
    if script.steps.iter().any(|step| matches!(step, Step::SeeLine(line) if line.contains(char::is_numeric))) {
        tell("Numbers must be the same next time. Where one may vary, write `[number]` in its place.");
    }
    let option = if format == Format::Yaml { "`http: all`" } else { "`.http(newb::Http::All)`" };
    tell(&format!("Its first pass records any HTTP traffic. Requests to localhost stay live unless you add {option}."));
    for name in script.secrets.iter().filter(|name| std::env::var_os(name).is_none()) {
        tell(&format!("Set {name} first, to what you typed. The test has only its name."));
    }
    Ok(())
}

impl Options {
    fn destination(&self) -> Result<(Format, Option<Destination>)> {
        let is_rust = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "rs");
        let by_name = if self.output.as_ref().is_some_and(is_rust) { Format::Rust } else { Format::Yaml };
        let format = self.format.unwrap_or(by_name);
        let usual = if format == Format::Rust { "tests/recorded.rs" } else { "tests_newb.yaml" };
        let path = self.output.as_deref().unwrap_or(Path::new(usual));
        Ok((format, (path != Path::new("-")).then(|| Destination::open(path)).transpose()?))
    }

    fn name(&self, format: Format, destination: Option<&Destination>) -> Result<String> {
        let Some(name) = &self.name else {
            let words = self.command.iter().flat_map(|word| word.split_whitespace());
            let stems = words.filter(|word| !word.starts_with('-') && !word.contains('='));
            let mut stems = stems.filter_map(|word| Path::new(word).file_stem()?.to_str());
            let program = stems.find(|stem| !LAUNCHERS.contains(stem)).unwrap_or("program");
            let usual = format!("runs_{}", program.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_"));
            return Ok(destination.map_or_else(|| usual.clone(), |file| file.free_name(&usual)));
        };
        if format == Format::Rust && !secrets::is_identifier(name) {
            return Err(Error::fatal(format!("`{name}` cannot name a Rust function. Use letters, digits and `_`.")));
        }
        match destination.filter(|file| format == Format::Rust && file.defines(name)) {
            Some(file) => Err(Error::fatal(format!("{} has a function `{name}` already.", file.path.display()))),
            None => Ok(name.clone()),
        }
    }
}

impl Format {
    fn text(self, script: &Script) -> String {
        if self == Self::Rust { script.rust() } else { script.yaml() }
    }

    /// The way to the folder `here` from where a test in `file` starts, unless that is `here`.
    fn way_to(self, here: &Path, file: &Path) -> Option<String> {
        let folder = here.join(file).parent()?.canonical().ok()?;
        let start = match self {
            Self::Yaml => &folder,
            Self::Rust => folder.ancestors().find(|folder| folder.join("Cargo.toml").is_file())?,
        };
        let shared = start.components().zip(here.components()).take_while(|(a, b)| a == b).count();
        let up = start.components().skip(shared).map(|_| Component::ParentDir);
        let way: PathBuf = up.chain(here.components().skip(shared)).collect();
        (start != here).then(|| way.display().to_string())
    }
}
