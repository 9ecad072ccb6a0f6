//! The forms of the keys about HTTP. What is valid is for the `http` module to say.

use serde_json::{Value as Json, json};

use super::forms::{Form, Reading, Text, checked, gather, switch, wrong};
use super::tree::{Node, Value};
use super::values::Variables;
use crate::http::{self, Http, RequestCheck};

impl Form for Http {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        checked(key, node, str::parse)
    }

    fn schema() -> Json {
        // To a YAML 1.1 reader, `off` is false.
        json!({"enum": ["remote", "all", "off", false]})
    }
}

pub(super) struct BaseUrls(pub Vec<(String, String)>);

impl Form for BaseUrls {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let Variables(pairs) = Variables::<String>::read(key, node)?;
        let Value::Map(entries) = &node.value else { return Ok(Self(pairs)) };
        // A `${NAME}` is filled in only when the test runs.
        let check = |name: &str, url: &str| if url.contains("${") { Ok(()) } else { http::check_base_url(name, url) };
        gather(entries.iter().map(|entry| checked(key, &entry.value, |url| check(&entry.key, url))))
            .map(|_| Self(pairs))
    }

    fn schema() -> Json {
        Variables::<Text>::schema()
    }
}

pub(super) struct Host(pub String);

impl Form for Host {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        checked(key, node, |host| http::check_host(host).map(|()| Self(host.to_owned())))
    }

    fn schema() -> Json {
        Text::schema()
    }
}

impl Form for RequestCheck {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let check = Self::new(Text::read(key, node)?.0);
        checked(key, node, |_| check.validate()).map(|()| check)
    }

    fn schema() -> Json {
        Text::schema()
    }
}

/// A request for `http_repeat`. `true` stands for every request, and `false` for none.
pub(super) struct Repeated(pub Option<String>);

impl Form for Repeated {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        checked(key, node, |request| match switch(request) {
            Some(all) => Ok(Self(all.then(|| "*".to_owned()))),
            None => RequestCheck::new(request).validate().map(|()| Self(Some(request.to_owned()))),
        })
    }

    fn schema() -> Json {
        Text::schema()
    }
}

pub(super) struct Headers(pub Vec<(String, String)>);

impl Form for Headers {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let Value::Map(entries) = &node.value else {
            return wrong(key, node, "takes a map, such as `{Accept: text/plain}`");
        };
        gather(entries.iter().map(|entry| Ok((entry.key.to_string(), Text::read(&entry.key, &entry.value)?.0))))
            .map(Self)
    }

    fn schema() -> Json {
        Variables::<Text>::schema()
    }
}
