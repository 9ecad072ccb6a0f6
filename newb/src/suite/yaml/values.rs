//! The forms that mean something to newb: names, keys, patterns, commands and variables. Each is
//! checked here as far as it can be without running anything.

use newb_core::plan::named_color;
use newb_core::terminal::{Command, Key, Size};
use serde_json::{Value as Json, json};

use super::fault::Fault;
use super::forms::{Form, Reading, Text, checked, gather, parsed, switch, wrong};
use super::tree::{Node, Value};
use crate::flow::snapshot;
use crate::{model, runtime};

/// `true`, `false`, or a reason, which means `true`. Holds the reason, which may be empty.
#[derive(Clone, Debug)]
pub(crate) struct Ignore(pub Option<String>);

impl Form for Ignore {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let Text(text) = Text::read(key, node)?;
        let word = text.to_lowercase();
        let nearly_false =
            ["0", "n", "none", "null", "~"].contains(&&*word) || strsim::osa_distance(&word, "false") == 1;
        if nearly_false {
            return wrong(
                key,
                node,
                format!("would take `{text}` for a reason to skip the test. To run it, write `false`"),
            );
        }
        Ok(Self(switch(&text).map_or(Some(text), |ignored| ignored.then(String::new))))
    }

    fn schema() -> Json {
        json!({"type": ["boolean", "string"]})
    }
}

/// A test's name. It has to survive `--list` and come back through `--exact`.
#[derive(Clone, Debug)]
pub(crate) struct Name(pub String);

impl Form for Name {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let Text(name) = Text::read(key, node)?;
        if name.contains(char::is_control) {
            return wrong(key, node, "must be one line, with no tab or other control character");
        }
        Ok(Self(name.trim().to_owned()))
    }

    fn schema() -> Json {
        Text::schema()
    }
}

/// Read as its name. The keys beside it give the rest.
impl Form for snapshot::Wanted {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        Name::read(key, node).map(|Name(name)| Self { name, masks: Vec::new(), styles: false, of: None })
    }

    fn schema() -> Json {
        Name::schema()
    }
}

pub(super) struct Model(pub String);

impl Form for Model {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let Text(name) = Text::read(key, node)?;
        checked(key, node, |_| model::check_name(&name, "the test")).map(|()| Self(name))
    }

    fn schema() -> Json {
        Text::schema()
    }
}

pub(super) struct Runtime(pub String);

impl Form for Runtime {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        checked(key, node, |name| runtime::check_name(name).map(|()| Self(name.to_owned())))
    }

    fn schema() -> Json {
        json!({"enum": runtime::NAMES})
    }
}

impl Form for Size {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        checked(key, node, str::parse)
    }

    fn schema() -> Json {
        json!({"type": "string", "pattern": "^[0-9]+ *[xX×] *[0-9]+$"})
    }
}

/// The name of a key that the terminal can press.
#[derive(Clone, Debug)]
pub(crate) struct KeyName(pub String);

impl Form for KeyName {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        checked(key, node, |name| name.parse::<Key>().map(|_| Self(name.to_owned())))
    }

    fn schema() -> Json {
        json!({"type": ["string", "integer"], "examples": ["Enter", "Down", "Tab", "Space", "Esc", "Ctrl+C", "F5"]})
    }
}

/// A `${NAME}` is filled in only when the test runs. Until then, a letter stands in for it.
pub(super) fn with_stand_ins(text: &str) -> String {
    newb_core::base::text::fill(text, &|_| Some("x".to_owned()))
}

/// A regular expression that compiles.
#[derive(Clone, Debug)]
pub(crate) struct Pattern(pub String);

impl Form for Pattern {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let Text(pattern) = Text::read(key, node)?;
        let filled = with_stand_ins(&pattern);
        match regex::Regex::new(&pattern).or_else(|cause| regex::Regex::new(&filled).or(Err(cause))) {
            Ok(_) => Ok(Self(pattern)),
            Err(cause) => {
                let cause = cause.to_string();
                let cause = cause.lines().last().unwrap_or_default().trim_start_matches("error: ");
                wrong(key, node, format!("is not a valid regular expression: {}", cause.trim_end_matches('.')))
            }
        }
    }

    fn schema() -> Json {
        Text::schema()
    }
}

/// A regular expression for an answer.
#[derive(Clone, Debug)]
pub(crate) struct AnswerPattern(pub String);

impl Form for AnswerPattern {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let Text(pattern) = Text::read(key, node)?;
        checked(key, node, |_| crate::flow::question::check_regex(&pattern)).map(|()| Self(pattern))
    }

    fn schema() -> Json {
        Text::schema()
    }
}

impl Form for Command {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        if !matches!(node.value, Value::List(_)) {
            return Text::read(key, node).map(|Text(line)| line.into());
        }
        let arguments = Vec::<String>::read(key, node)?;
        Text::read(key, &node.items()[0]).map(|_| arguments.into())
    }

    fn schema() -> Json {
        Vec::<String>::schema()
    }
}

/// The name of an environment variable.
#[derive(Clone, Debug)]
pub(crate) struct Variable(pub String);

impl Variable {
    fn named(key: &str, name: &str, line: usize) -> Reading<Self> {
        if name.is_empty() || name.contains(|c: char| "=${}".contains(c) || c.is_whitespace() || c.is_control()) {
            // What follows a `=` may be a secret.
            let shown = name.split_inclusive('=').next().unwrap_or_default();
            let text = format!("in `{key}`, `{shown}` is not the bare name of an environment variable, like `TOKEN`.");
            return Err(vec![Fault::new(line, text)]);
        }
        Ok(Self(name.to_owned()))
    }
}

impl Form for Variable {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        Self::named(key, &String::read(key, node)?, node.line)
    }

    fn schema() -> Json {
        json!({"type": "string", "pattern": "^[^=${}\\s]+$"})
    }
}

/// A value for each of some environment variables.
#[derive(Clone, Debug)]
pub(crate) struct Variables<T>(pub Vec<(String, T)>);

impl<T: Form> Form for Variables<T> {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let Value::Map(entries) = &node.value else { return wrong(key, node, "takes a map, such as `{NAME: value}`") };
        let pairs = entries.iter().map(|entry| {
            let Variable(name) = Variable::named(key, &entry.key, entry.line)?;
            Ok((name, T::read(&entry.key, &entry.value)?))
        });
        gather(pairs).map(Self)
    }

    fn schema() -> Json {
        json!({"type": "object", "additionalProperties": T::schema()})
    }
}

/// Yes or no, as YAML may spell them.
#[derive(Clone, Debug)]
pub(crate) struct YesOrNo(pub bool);

impl Form for YesOrNo {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        parsed(key, node, "`yes` or `no`", |text| switch(text).map(Self))
    }

    fn schema() -> Json {
        json!({"enum": [true, false, "yes", "no"]})
    }
}

/// For a verb that has nothing to say but its name.
#[derive(Clone, Debug)]
pub(crate) struct True;

impl Form for True {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        parsed(key, node, "`true`", |text| switch(text)?.then_some(Self))
    }

    fn schema() -> Json {
        json!({"const": true})
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ColorName(pub String);

impl Form for ColorName {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        checked(key, node, |name| named_color(name).map(|_| Self(name.to_owned())))
    }

    fn schema() -> Json {
        json!({"type": ["string", "integer"]})
    }
}
