//! Flags, the environment and `newb.toml` as one value, read at the edge and passed down.
//! A flag beats a variable, which beats the file. An empty variable counts as unset.

pub mod cargo;
mod file;
mod project;
mod values;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use file::File;
pub use project::{find_root, own_profile_dir};
pub use values::{MAX_WAIT, RECORDS_NOTHING, RecordMode, Traces, seconds};
use values::{RECORD_MODES, TRACES, one_of, variable};

use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::base::secret::Secret;

const KEY_VARIABLES: [&str; 5] = [
    "NEWB_ANTHROPIC_API_KEY",
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_AUTH_TOKEN",
    "CLAUDE_CODE_OAUTH_TOKEN",
    "OPENAI_API_KEY",
];

/// These are not keys themselves, but hold or lead to one.
const NEAR_KEY_VARIABLES: [&str; 2] = ["ANTHROPIC_CUSTOM_HEADERS", "NEWB_CLAUDE_CODE_CREDENTIAL"];

/// What the command line adds.
#[derive(Clone, Debug, Default)]
pub struct Flags {
    pub model: Option<String>,
    pub runtime: Option<String>,
    pub api_key: Option<Secret>,
    pub claude_code_credential: Option<PathBuf>,
    pub trace_all: bool,
    pub keep_work: bool,
    pub timeout: Option<Duration>,
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// The project root, if there is one above the tests.
    pub root: Option<PathBuf>,
    pub cassette_dir: PathBuf,
    pub record_mode: RecordMode,
    pub model: Option<String>,
    pub anthropic_key: Option<Secret>,
    pub anthropic_auth_token: Option<Secret>,
    /// Lines of `Name: value`.
    pub anthropic_headers: Option<Secret>,
    pub anthropic_base_url: Option<String>,
    pub openai_key: Option<Secret>,
    pub openai_base_url: Option<String>,
    pub claude_code_credential: Option<PathBuf>,
    /// Every model key that was given, in use or not, by the name that stands for it once masked.
    pub credentials: Vec<(&'static str, Secret)>,
    /// How many model requests may be under way at once.
    pub max_requests: usize,
    /// For one model request.
    pub model_timeout: Duration,
    pub runtime: Option<String>,
    pub docker_image: Option<String>,
    /// For one wait on a program.
    pub timeout: Duration,
    /// After this long, a program that neither reads nor exits counts as settled.
    pub grace: Duration,
    /// Programs get an empty home, and none of the variables that differ between machines.
    pub isolate: bool,
    /// Use the terminal code that needs nothing from Linux.
    pub portable: bool,
    /// Paths that discovery skips, in `.gitignore` form, relative to the root.
    pub exclude: Vec<String>,
    /// A failed test's work folder is not removed.
    pub keep_work: bool,
    pub traces: Traces,
    pub trace_dir: PathBuf,
    /// Where the package's own binaries are.
    pub bin_dirs: Vec<PathBuf>,
    /// For each setting that is not at its default: the flag, variable or line that gave it.
    pub origins: BTreeMap<String, String>,
}

impl Settings {
    /// The settings for tests in the folder `start`.
    pub fn load(start: &Path, flags: &Flags) -> Result<Self> {
        let root = find_root(start);
        let cassettes = root.as_ref().map(|root| root.join(".cassettes"));
        Self::assemble(root, cassettes, RecordMode::Once, flags)
    }

    /// The settings for a docs report asked for from the folder `start`. It uses a cassette folder
    /// only where one exists, and asks again when the docs change.
    pub fn load_for_report(start: &Path, flags: &Flags) -> Result<Self> {
        let start = paths::absolute(start);
        let cassettes = start.ancestors().map(|folder| folder.join(".cassettes")).find(|folder| folder.is_dir());
        Self::assemble(find_root(&start), cassettes, RecordMode::New, flags)
    }

    /// The flag, variable or line of `newb.toml` that gave a setting.
    pub fn origin(&self, setting: &str) -> &str {
        self.origins.get(setting).map_or("the settings", String::as_str)
    }

    fn assemble(root: Option<PathBuf>, cassettes: Option<PathBuf>, mode: RecordMode, flags: &Flags) -> Result<Self> {
        let file = root.as_deref().map(File::read).transpose()?.unwrap_or_default();
        let mut sources = Sources { origins: file.places };
        let in_root = |path: String| root.as_deref().unwrap_or(Path::new("")).join(path).display().to_string();
        let cache = dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("newb");

        let record_mode = sources.choose("record_mode", None, "RECORD_MODE", &RECORD_MODES)?.or(file.record_mode);
        let is_ci = variable("CI").is_some_and(|value| !["false", "0"].contains(&&*value.to_lowercase()));
        let record_mode = record_mode.or_else(|| {
            is_ci.then(|| sources.origins.insert("record_mode".to_owned(), "CI".to_owned())).map(|_| RecordMode::None)
        });
        let trace_flag = flags.trace_all.then(|| ("--trace", "all".to_owned()));
        let traces = sources.choose("trace", trace_flag, "NEWB_TRACE", &TRACES)?;
        let cassette_dir = sources.pick("cassette_dir", None, &["NEWB_CASSETTE_DIR"], file.cassette_dir.map(in_root));
        let trace_dir = sources.pick("trace_dir", None, &["NEWB_TRACE_DIR"], file.trace_dir.map(in_root));
        let key_flag = flags.api_key.as_ref().map(|key| ("--api-key", key.expose().to_owned()));
        let model =
            sources.pick("model", flags.model.clone().map(|name| ("--model", name)), &["NEWB_MODEL"], file.model);
        // A key must reach only the service that it was given for.
        let is_openai = model.as_ref().is_some_and(|name| name.to_lowercase().starts_with("openai/"));
        let (anthropic_flag, openai_flag) = if is_openai { (None, key_flag) } else { (key_flag, None) };
        let credential_flag = flags.claude_code_credential.as_ref();
        let credential_flag = credential_flag.map(|path| ("--claude-code-credential", path.display().to_string()));
        let key_variables = ["NEWB_ANTHROPIC_API_KEY", "ANTHROPIC_API_KEY"];
        let keep_work = sources.choose("keep_work", None, "NEWB_KEEP_WORK", &[("0", false), ("1", true)])?;
        let portable = sources.choose("terminal", None, "NEWB_TERMINAL", &[("native", false), ("portable", true)])?;

        Ok(Self {
            record_mode: record_mode.unwrap_or(mode),
            traces: traces.or(file.trace).unwrap_or(Traces::Failed),
            keep_work: flags.keep_work || keep_work.unwrap_or(false),
            portable: portable.unwrap_or(false),
            cassette_dir: (cassette_dir.map(|path| paths::absolute(path.as_ref())))
                .or(cassettes)
                .unwrap_or_else(|| cache.join("cassettes")),
            trace_dir: (trace_dir.map(|path| paths::absolute(path.as_ref())))
                .unwrap_or_else(|| project::trace_dir(root.as_deref(), &cache)),
            model,
            anthropic_key: sources.pick("anthropic_key", anthropic_flag, &key_variables, None).map(Secret::new),
            anthropic_auth_token: variable("ANTHROPIC_AUTH_TOKEN").map(Secret::new),
            anthropic_headers: variable("ANTHROPIC_CUSTOM_HEADERS").map(Secret::new),
            anthropic_base_url: sources.pick("anthropic_base_url", None, &["ANTHROPIC_BASE_URL"], None),
            openai_key: sources.pick("openai_key", openai_flag, &["OPENAI_API_KEY"], None).map(Secret::new),
            openai_base_url: sources.pick("openai_base_url", None, &["OPENAI_BASE_URL"], None),
            claude_code_credential: sources
                .pick("claude_code_credential", credential_flag, &["NEWB_CLAUDE_CODE_CREDENTIAL"], None)
                .map(PathBuf::from),
            runtime: sources.pick("runtime", flags.runtime.clone().map(|name| ("--runtime", name)), &[], file.runtime),
            docker_image: sources.pick("docker_image", None, &["NEWB_DOCKER_IMAGE"], file.docker_image),
            max_requests: file.max_requests.unwrap_or(8),
            model_timeout: file.model_timeout.unwrap_or(Duration::from_secs(600)),
            timeout: flags.timeout.or(file.timeout).unwrap_or(Duration::from_secs(10)),
            grace: file.grace.unwrap_or(Duration::from_secs(1)),
            credentials: (KEY_VARIABLES.iter().filter_map(|&name| Some((name, Secret::new(variable(name)?)))))
                .chain(flags.api_key.clone().map(|key| ("API_KEY", key)))
                .collect(),
            isolate: file.isolate.unwrap_or(true),
            exclude: file.exclude,
            bin_dirs: project::bin_dirs(root.as_deref()),
            origins: sources.origins,
            root,
        })
    }
}

/// Whether this variable gives newb its access to a model.
pub fn is_model_credential(variable: &std::ffi::OsStr) -> bool {
    KEY_VARIABLES.iter().chain(&NEAR_KEY_VARIABLES).any(|name| variable == *name)
}

/// Picks each value by precedence, and remembers where it came from. It starts with the file's lines.
struct Sources {
    origins: BTreeMap<String, String>,
}

impl Sources {
    fn pick(
        &mut self,
        setting: &str,
        flag: Option<(&str, String)>,
        variables: &[&str],
        in_file: Option<String>,
    ) -> Option<String> {
        let flag = flag.filter(|(_, value)| !value.is_empty());
        let given = flag.or_else(|| variables.iter().find_map(|&name| Some((name, variable(name)?))));
        let Some((origin, value)) = given else { return in_file };
        self.origins.insert(setting.to_owned(), origin.to_owned());
        Some(value)
    }

    /// What a flag or a variable says of a setting that has a few named values.
    fn choose<T: Copy>(
        &mut self,
        setting: &str,
        flag: Option<(&str, String)>,
        variable: &str,
        valid: &[(&str, T)],
    ) -> Result<Option<T>> {
        let chosen = self.pick(setting, flag, &[variable], None).map(|given| one_of(setting, &given, valid));
        chosen.transpose().map_err(|fault| Error::fatal(format!("{} gives the {fault}", self.origins[setting])))
    }
}
