//! The `claude` program as a model, for those with a subscription and no key. It runs once for each
//! request, in an empty folder, with no tools, settings or memory of its own.

mod dialogue;
mod login;
mod process;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use login::Login;
use newb_core::base::error::{Error, Result};
use newb_core::base::paths;
use newb_core::base::scratch::Scratch;
use newb_core::base::secret::Secret;
use newb_core::cassette::Masked;
use newb_core::settings::Settings;
use process::Outcome;
use serde_json::Value;

use super::service::{MAX_REPLY_BYTES, REASONING_TOKENS, Secrets, Service, stopped};
use super::{anthropic, custom_headers, schema};
use crate::model::{Reply, Request};

const ARGUMENTS: [&str; 8] = [
    "--print",
    "--output-format=json",
    "--tools=",
    "--setting-sources=",
    "--strict-mcp-config",
    "--disable-slash-commands",
    "--no-session-persistence",
    // One is enough, unless the program has to ask again for the structured form.
    "--max-turns=4",
];

const VARIABLES: [(&str, &str); 8] = [
    ("CLAUDE_CODE_DISABLE_ATTACHMENTS", "1"),
    ("CLAUDE_CODE_DISABLE_AUTO_MEMORY", "1"),
    ("CLAUDE_CODE_DISABLE_CLAUDE_MDS", "1"),
    ("CLAUDE_CODE_DISABLE_ENVIRONMENT_INFO", "1"),
    ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"),
    // A cassette names the model that was asked, so no other may answer for it.
    ("CLAUDE_CODE_DISABLE_REFUSAL_FALLBACK", "1"),
    ("CLAUDE_CODE_NO_MODEL_FALLBACK", "1"),
    ("CLAUDE_CODE_MAX_RETRIES", "4"),
];

pub(super) struct Claude {
    program: PathBuf,
    model: String,
    login: Login,
    /// What to use if the user turns out to have no login, and whether that has happened.
    spare: Option<Login>,
    on_spare: AtomicBool,
    base_url: Option<String>,
    headers: Option<Secret>,
    timeout: Duration,
    secrets: Secrets,
}

impl Claude {
    pub(super) fn new(settings: &Settings, model: &str) -> Result<Self> {
        let secrets = Secrets::default();
        let (login, spare) = Login::find(settings, &secrets)?;
        let headers = settings.anthropic_headers.clone();
        custom_headers::read(headers.as_ref(), &secrets)?;
        let program = find_program()?;
        let (base_url, timeout) = (settings.anthropic_base_url.clone(), settings.model_timeout);
        Ok(Self {
            program,
            model: model.to_owned(),
            login,
            spare,
            on_spare: false.into(),
            base_url,
            headers,
            timeout,
            secrets,
        })
    }

    fn command(&self, request: &Request, login: &Login, folder: &Path) -> std::io::Result<Command> {
        // Files, as docs are too long for an argument and arguments are there for all to see.
        std::fs::write(folder.join("system"), dialogue::system(request))?;
        std::fs::write(folder.join("prompt"), dialogue::prompt(request))?;
        std::fs::create_dir(folder.join("work"))?;

        let mut command = Command::new(&self.program);
        login.apply(&mut command, folder);
        command.args(ARGUMENTS).arg(format!("--model={}", self.model));
        command.arg("--system-prompt-file").arg(folder.join("system"));
        if let Some(wanted) = dialogue::schema(request) {
            command.arg("--json-schema").arg(schema::in_required_order(&wanted));
        }
        command
            .envs(VARIABLES)
            .env("CLAUDE_CODE_MAX_OUTPUT_TOKENS", (request.max_tokens + REASONING_TOKENS).to_string());
        command.envs(self.base_url.iter().map(|url| ("ANTHROPIC_BASE_URL", url))).env("TMPDIR", folder);
        command.envs(self.headers.iter().map(|lines| (custom_headers::VARIABLE, lines.expose())));
        command.current_dir(folder.join("work")).stdin(std::fs::File::open(folder.join("prompt"))?);
        command.stderr(std::fs::File::create(folder.join("stderr"))?);
        Ok(command)
    }

    /// The program's own account of one run, whether or not that went well.
    fn run(&self, request: &Request, login: &Login) -> Result<Value> {
        let scratch = Scratch::new()?;
        let command = self.command(request, login, scratch.path()).map_err(|cause| {
            Error::undecided(format!("its prompt could not be written to {}: {cause}.", scratch.path().display()))
        })?;
        match process::run(command, self.timeout) {
            Ok(Outcome::Ended { status, stdout }) => match serde_json::from_slice::<Value>(&stdout) {
                Ok(result) if result["type"] == "result" && (status.success() || result["is_error"] == true) => {
                    Ok(result)
                }
                _ => {
                    let stderr = std::fs::read(scratch.path().join("stderr")).unwrap_or_default();
                    let said = self.secrets.quote(&String::from_utf8_lossy(&[stderr, stdout].join(&b' ')));
                    Err(Error::undecided(format!(
                        "the `claude` program ended ({status}) with no result, saying \"{said}\". \
                         If it is old, run `claude update`."
                    )))
                }
            },
            Ok(Outcome::TimedOut) => Err(Error::undecided(format!(
                "the `claude` program timed out after {} s, and was ended. For a slow model, raise \
                 `model_timeout` in newb.toml.",
                self.timeout.as_secs_f64()
            ))),
            Ok(Outcome::TooLarge) => Err(Error::undecided(format!(
                "the `claude` program printed more than the limit of {} MiB.",
                MAX_REPLY_BYTES >> 20
            ))),
            Err(cause) => Err(Error::undecided(format!("the `claude` program could not be run: {cause}."))),
        }
    }

    fn read(&self, request: &Request, login: &Login, result: &Value) -> Result<Reply> {
        if result["stop_reason"] == "refusal" {
            return Err(stopped("refusal"));
        }
        if result["is_error"] != false || result["subtype"] != "success" {
            return Err(self.explain(login, result));
        }
        if let Some(reason) = result["stop_reason"].as_str().filter(|reason| !anthropic::is_finished(reason)) {
            return Err(stopped(&self.secrets.quote(reason)));
        }
        Ok(Reply { usage: anthropic::usage(&result["usage"]), ..dialogue::reply(request, result)? })
    }

    fn explain(&self, login: &Login, result: &Value) -> Error {
        let places = ["/result", "/errors/0", "/subtype"];
        let said = places.iter().find_map(|place| result.pointer(place)?.as_str()).unwrap_or_default();
        let said = format!("the `claude` program said \"{}\".", self.secrets.quote(said));
        match result["api_error_status"].as_u64() {
            Some(401..=403) => Error::fatal(format!("{said} {}", login.advice())),
            Some(404) => Error::fatal(format!("{said} Check the model's name.")),
            _ if lacks_login(result) => Error::fatal(format!("{said} {}", login.advice())),
            _ => Error::undecided(said),
        }
    }
}

impl Service for Claude {
    fn ask(&self, request: &Masked<Request>) -> Result<Reply> {
        let login = self.spare.as_ref().filter(|_| self.on_spare.load(Ordering::Relaxed)).unwrap_or(&self.login);
        let result = self.run(request, login)?;
        if lacks_login(&result) && matches!(login, Login::Existing) && self.spare.is_some() {
            self.on_spare.store(true, Ordering::Relaxed);
            return self.ask(request);
        }
        self.read(request, login, &result)
    }

    fn describe(&self) -> String {
        let spare = self.spare.as_ref().map(|spare| format!(", or if there is none, {spare}"));
        format!("through the `claude` program with {}{}", self.login, spare.unwrap_or_default())
    }
}

fn find_program() -> Result<PathBuf> {
    paths::program("claude").ok_or_else(|| {
        Error::fatal(
            "A subscription needs Claude Code, and there is no `claude` program on PATH. Install it with \
                 `npm install -g @anthropic-ai/claude-code`.",
        )
    })
}

/// With no login the program sends nothing, so there is no HTTP status to go by.
fn lacks_login(result: &Value) -> bool {
    let said = result["result"].as_str().unwrap_or_default();
    result["is_error"] == true && result["api_error_status"].is_null() && said.contains("/login")
}
