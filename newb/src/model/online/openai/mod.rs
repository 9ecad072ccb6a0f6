//! OpenAI's two protocols. OpenAI itself is asked through Responses, as its current models refuse
//! tools in Chat Completions. Any other server is asked in that, until it says the same.

mod chat;
mod responses;
mod tools;

use std::sync::atomic::{AtomicBool, Ordering};

use chat::Chat;
use newb_core::base::error::Result;
use newb_core::cassette::Masked;
use newb_core::settings::Settings;
use responses::Responses;
use url::Url;

use super::endpoint::{Credential, Endpoint, Protocol};
use super::service::Service;
use crate::model::{Reply, Request};

const CHAT: Protocol = Protocol {
    default_url: "https://api.openai.com/v1",
    url_variable: "OPENAI_BASE_URL",
    key_variable: "OPENAI_API_KEY",
    headers: &[],
    path: |base| format!("{}/chat/completions", root(base)),
};
const RESPONSES: Protocol = Protocol { path: |base| format!("{}/responses", root(base)), ..CHAT };

pub(super) struct OpenAi {
    chat: Chat,
    responses: Responses,
    uses_responses: AtomicBool,
}

impl OpenAi {
    pub(super) fn new(settings: &Settings, model: &str) -> Result<Self> {
        let base_url = settings.openai_base_url.as_deref();
        let endpoint = |protocol| {
            let key = settings.openai_key.as_ref().map(|key| Credential::bearer(key, settings.origin("openai_key")));
            Endpoint::new(protocol, base_url, key, settings.model_timeout)
        };
        Ok(Self {
            chat: Chat::new(model, endpoint(&CHAT)?),
            responses: Responses { model: model.to_owned(), endpoint: endpoint(&RESPONSES)? },
            uses_responses: wants_responses(base_url.unwrap_or(CHAT.default_url)).into(),
        })
    }
}

impl Service for OpenAi {
    fn ask(&self, request: &Masked<Request>) -> Result<Reply> {
        if !self.uses_responses.load(Ordering::Relaxed) {
            match self.chat.ask(request) {
                // A gateway in front of OpenAI passes on its advice.
                Err(error) if error.to_string().contains("v1/responses") => {
                    self.uses_responses.store(true, Ordering::Relaxed);
                }
                outcome => return outcome,
            }
        }
        self.responses.ask(request)
    }

    fn describe(&self) -> String {
        let uses_responses = self.uses_responses.load(Ordering::Relaxed);
        if uses_responses { &self.responses.endpoint } else { &self.chat.endpoint }.describe()
    }
}

/// A base URL's path, less any protocol's own part.
fn root(base: &str) -> &str {
    match base.strip_suffix("/chat/completions").or(base.strip_suffix("/responses")).unwrap_or(base) {
        "" => "/v1",
        root => root,
    }
}

fn wants_responses(base_url: &str) -> bool {
    Url::parse(base_url).is_ok_and(|url| {
        let is_openai = format!(".{}", url.host_str().unwrap_or_default()).ends_with(".api.openai.com");
        is_openai || url.path().trim_end_matches('/').ends_with("/responses")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn openai_itself_is_asked_through_responses() {
        for (url, expected) in [
            (CHAT.default_url, true),
            ("https://eu.api.openai.com/v1/chat/completions", true),
            ("https://gateway.example.test/openai/responses/?v=1", true),
            ("https://notapi.openai.com/v1", false),
            ("http://127.0.0.1:11434/v1", false),
        ] {
            assert_eq!(wants_responses(url), expected, "{url}");
        }
    }
}
