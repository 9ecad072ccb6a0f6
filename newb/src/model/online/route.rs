//! From a model's name and the credentials at hand to the service that will be asked.
//! A flag beats a variable; between equals, a subscription beats a key.

use newb_core::base::error::{Error, Result};
use newb_core::base::text;
use newb_core::settings::Settings;

use super::anthropic::Anthropic;
use super::claude::Claude;
use super::openai::OpenAi;
use super::service::{Service, one_line};
use crate::model::name::{Named, OFFLINE};

const DEFAULT_MODEL: &str = "claude-sonnet-5-6";
/// Only for hints: any `claude-…` name is passed on.
const CURRENT_MODELS: [&str; 3] = [DEFAULT_MODEL, "claude-haiku-5-5", "claude-opus-5-6"];
const CLAUDE_CODE: &str = "claude-code";

pub(super) struct Route {
    pub name: String,
    pub service: Box<dyn Service>,
}

impl Route {
    fn new(name: &str, service: impl Service + 'static) -> Self {
        Self { name: name.to_owned(), service: Box::new(service) }
    }
}

/// `None` when no model is named and there is no credential for the default one.
pub(super) fn find(settings: &Settings, named: Option<Named>) -> Result<Option<Route>> {
    let Some(named) = named else {
        // A token is often there for another program's gateway, so it turns no model on by itself.
        let has_own_credential = settings.anthropic_key.is_some() || settings.claude_code_credential.is_some();
        return if has_own_credential { claude(settings, DEFAULT_MODEL) } else { Ok(None) };
    };
    let name = named.name;
    let lacks = |what: &str| Error::fatal(format!("The model `{name}`, named by {}, needs {what}.", named.origin));

    let route = if let Some(model) = after("openai/", name) {
        if settings.openai_key.is_none() && settings.openai_base_url.is_none() {
            return Err(lacks("a key or a server. Set OPENAI_API_KEY, or OPENAI_BASE_URL for a server of your own"));
        }
        Route::new(&format!("openai/{model}"), OpenAi::new(settings, model)?)
    } else if let Some(model) = after("anthropic/", name) {
        if !has_anthropic_key(settings) && settings.anthropic_base_url.is_none() {
            return Err(lacks(
                "a key or a server. Set ANTHROPIC_API_KEY, or ANTHROPIC_BASE_URL for a server of your own",
            ));
        }
        Route::new(&format!("anthropic/{model}"), Anthropic::new(settings, model)?)
    } else if name.eq_ignore_ascii_case(CLAUDE_CODE) {
        Route::new(CLAUDE_CODE, Claude::new(settings, DEFAULT_MODEL)?)
    } else if after("claude-", name).is_some() {
        claude(settings, &name.to_lowercase())?.ok_or_else(|| {
            lacks(
                "a key or a subscription. Set ANTHROPIC_API_KEY, ANTHROPIC_AUTH_TOKEN or NEWB_CLAUDE_CODE_CREDENTIAL, or name \
                 `claude-code` to use your Claude Code login",
            )
        })?
    } else {
        return Err(unknown(named));
    };
    Ok(Some(route))
}

/// Refuses a name that `find` would not know. It needs no credential.
pub(in crate::model) fn check_name(named: Named) -> Result<()> {
    let known = ["openai/", "anthropic/", "claude-"].iter().any(|prefix| after(prefix, named.name).is_some());
    if known { Ok(()) } else { Err(unknown(named)) }
}

/// One of Anthropic's own models, by whichever credential there is.
fn claude(settings: &Settings, model: &str) -> Result<Option<Route>> {
    let by_flag = |setting| settings.origin(setting).starts_with("--");
    let key_comes_first = by_flag("anthropic_key") && !by_flag("claude_code_credential");
    Ok(if settings.claude_code_credential.is_some() && !key_comes_first {
        Some(Route::new(model, Claude::new(settings, model)?))
    } else if has_anthropic_key(settings) {
        Some(Route::new(model, Anthropic::new(settings, model)?))
    } else {
        None
    })
}

fn has_anthropic_key(settings: &Settings) -> bool {
    settings.anthropic_key.is_some() || settings.anthropic_auth_token.is_some()
}

pub(in crate::model) fn describe(settings: &Settings, named: Option<Named>) -> Result<String> {
    let Some(Route { name, service }) = find(settings, named)? else {
        let unused = settings.openai_key.is_some() || settings.openai_base_url.is_some();
        let hint = match (unused, settings.anthropic_auth_token.is_some()) {
            (true, _) => "; the OPENAI_ variables need NEWB_MODEL=openai/NAME",
            (_, true) => "; ANTHROPIC_AUTH_TOKEN needs a model's name in NEWB_MODEL",
            _ => "",
        };
        return Ok(format!("{OFFLINE}, as no model is named and there is no Anthropic key or subscription{hint}"));
    };
    let why = named.map_or("the default".to_owned(), |named| format!("named by {}", named.origin));
    Ok(format!("{name}, {why}, {}", service.describe()))
}

/// What follows `prefix`, in any letter case, if anything does.
fn after<'a>(prefix: &str, name: &'a str) -> Option<&'a str> {
    let (start, rest) = name.split_at_checked(prefix.len())?;
    (start.eq_ignore_ascii_case(prefix) && !rest.is_empty()).then_some(rest)
}

fn unknown(Named { name, origin }: Named) -> Error {
    let name = one_line(name);
    let short_for =
        CURRENT_MODELS.into_iter().find(|full| full.split('-').any(|word| word.eq_ignore_ascii_case(&name)));
    let hint =
        match short_for.or_else(|| text::nearest(&name, CURRENT_MODELS.into_iter().chain([OFFLINE, CLAUDE_CODE]))) {
            Some(meant) => format!(" Did you mean `{meant}`?"),
            None if !name.contains('/') => format!(" If an OpenAI-compatible server has it, write `openai/{name}`."),
            None => String::new(),
        };
    Error::fatal(format!(
        "Unknown model `{name}`, named by {origin}.{hint} The forms are: `claude-…` (such as `{DEFAULT_MODEL}`), \
         `openai/NAME`, `anthropic/NAME`, `{CLAUDE_CODE}` and `{OFFLINE}`."
    ))
}
