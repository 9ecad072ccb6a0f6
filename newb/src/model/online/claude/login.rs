//! Who the `claude` program runs as. Left to itself it prefers a key in the environment to a
//! subscription, so it is given one credential and no other.

use std::fmt;
use std::path::Path;
use std::process::Command;

use newb_core::base::error::{Error, Result};
use newb_core::base::secret::Secret;
use newb_core::base::text;
use newb_core::settings::Settings;
use serde_json::Value;

use crate::model::online::service::Secrets;

const MAX_FILE_BYTES: u64 = 1 << 20;
const TOKEN_VARIABLE: &str = "CLAUDE_CODE_OAUTH_TOKEN";
const CONFIG_VARIABLE: &str = "CLAUDE_CONFIG_DIR";

/// Inherited variables that start so are dropped, but for those that lead to the user's login.
const DROPPED: [&str; 4] = ["ANTHROPIC_", "CLAUDE", "NEWB_", "OPENAI_"];

pub(super) enum Login {
    /// Whatever the user has logged in to.
    Existing,
    Subscription {
        token: Secret,
        origin: String,
    },
    Key {
        key: Secret,
        origin: String,
    },
}

impl Login {
    /// The login to use, and the one to use if that turns out not to exist.
    pub(super) fn find(settings: &Settings, secrets: &Secrets) -> Result<(Self, Option<Self>)> {
        if let Some(path) = &settings.claude_code_credential {
            let origin = settings.origin("claude_code_credential").to_owned();
            let token = read_token(path, &origin)?;
            secrets.add(TOKEN_VARIABLE, &token);
            return Ok((Self::Subscription { token, origin }, None));
        }
        if let Ok(token) = std::env::var(TOKEN_VARIABLE) {
            secrets.add(TOKEN_VARIABLE, &Secret::new(token));
        }
        let spare = settings.anthropic_key.clone().map(|key| {
            secrets.add("ANTHROPIC_API_KEY", &key);
            Self::Key { key, origin: settings.origin("anthropic_key").to_owned() }
        });
        Ok((Self::Existing, spare))
    }

    /// `scratch` takes what the program writes, unless it needs the user's own folder to log in.
    pub(super) fn apply(&self, command: &mut Command, scratch: &Path) {
        for (name, _) in std::env::vars_os() {
            let text = name.to_string_lossy();
            let leads_to_login = matches!(self, Self::Existing) && [TOKEN_VARIABLE, CONFIG_VARIABLE].contains(&&*text);
            if DROPPED.iter().any(|start| text.starts_with(start)) && !leads_to_login {
                command.env_remove(name);
            }
        }
        let (variable, secret) = match self {
            Self::Existing => return,
            Self::Subscription { token, .. } => (TOKEN_VARIABLE, token),
            Self::Key { key, .. } => ("ANTHROPIC_API_KEY", key),
        };
        command.env(variable, secret.expose()).env(CONFIG_VARIABLE, scratch.join("config"));
    }

    /// What to do when this login is refused.
    pub(super) fn advice(&self) -> String {
        match self {
            Self::Existing => "Run `claude` and log in, or set NEWB_CLAUDE_CODE_CREDENTIAL.".to_owned(),
            Self::Subscription { origin, .. } => format!(
                "The token in the file that {origin} names was refused, and may have expired. \
                 `claude setup-token` makes one that lasts."
            ),
            Self::Key { origin, .. } => format!("There is no login, and the key in {origin} was refused."),
        }
    }
}

impl fmt::Display for Login {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Existing => f.write_str("your login"),
            Self::Subscription { origin, .. } => write!(f, "the subscription in {origin}"),
            Self::Key { origin, .. } => write!(f, "the key in {origin}"),
        }
    }
}

/// Only the access token is taken. Given the refresh token too, the program would use it up, and
/// that would log the user out.
fn read_token(path: &Path, origin: &str) -> Result<Secret> {
    let shown = path.display().to_string();
    if shown.starts_with('{') || shown.starts_with("sk-") {
        return Err(Error::fatal(format!(
            "{origin} holds a credential. Save that in a file, and give the file's path."
        )));
    }
    let fault = |what: &str| {
        Error::fatal(format!(
            "Cannot use {shown}, named by {origin}: {what}. Give Claude Code's .credentials.json, or a file \
             that holds the token from `claude setup-token`."
        ))
    };
    let content = text::read(path, MAX_FILE_BYTES).map_err(|cause| fault(&cause.to_string()))?;
    let token = if content.trim_start().starts_with('{') {
        let json: Value = serde_json::from_str(&content).map_err(|cause| fault(&format!("bad JSON ({cause})")))?;
        let token = json["claudeAiOauth"]["accessToken"].as_str();
        token.ok_or_else(|| fault("it has no `claudeAiOauth.accessToken`"))?.to_owned()
    } else {
        content.trim().to_owned()
    };
    if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err(fault("it does not hold one token"));
    }
    Ok(Secret::new(token))
}
