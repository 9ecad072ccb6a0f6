//! A test with `cases`, as one test for each.

use std::collections::HashSet;
use std::rc::Rc;

use newb_core::scenario::check_value_name;
use serde_json::{Value as Json, json};

use super::fault::Fault;
use super::forms::{Form, Reading, gather, wrong};
use super::tree::{MAX_VALUES, MapEntry, Node, Value};

/// These are checked as the file is read, so a parameter is put in them then.
const READ_EARLY: [&str; 4] = ["status", "exit", "press", "signal"];
const MAX_LABEL: usize = 40;

#[derive(Clone)]
pub(super) struct Case {
    line: usize,
    /// What tells it from the test's other cases.
    pub label: String,
    pub values: Vec<(String, String)>,
}

pub(super) struct Cases(pub Vec<Case>);

pub(super) fn parameter_schema() -> Json {
    json!({"type": "string", "pattern": "^\\$\\{.+\\}$"})
}

impl Form for Case {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let entries = match &node.value {
            Value::Map(entries) if !entries.is_empty() => entries,
            _ => return wrong(key, node, "takes a list of maps, such as `[{flag: -v}, {flag: --verbose}]`"),
        };
        let value = |entry: &MapEntry| {
            check_value_name(&entry.key)
                .map_err(|fault| vec![Fault::new(entry.line, format!("in `{key}`: {fault}"))])?;
            Ok((entry.key.to_string(), String::read(&entry.key, &entry.value)?))
        };
        Ok(Self { line: node.line, label: String::new(), values: gather(entries.iter().map(value))? })
    }

    fn schema() -> Json {
        json!({"type": "object", "additionalProperties": String::schema(), "minProperties": 1})
    }
}

impl Case {
    fn value(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// `steps`, with this case's values in the keys that are read early.
    pub(super) fn fill(&self, steps: &Node) -> Node {
        let filled = |entry: &MapEntry| {
            let Value::Text(text) = &entry.value.value else { return None };
            let value = self.value(text.strip_prefix("${")?.strip_suffix('}')?)?;
            let mut value = entry.value.with(Value::Text(value.into()));
            value.line = self.line;
            READ_EARLY.contains(&entry.key.to_lowercase().as_str()).then(|| MapEntry { value, ..entry.clone() })
        };
        steps.with(match &steps.value {
            Value::List(items) => Value::List(items.iter().map(|item| self.fill(item)).collect()),
            Value::Map(entries) => Value::Map(
                entries.iter().map(|entry| filled(entry).unwrap_or_else(|| entry.clone())).collect::<Rc<_>>(),
            ),
            other => other.clone(),
        })
    }
}

impl Form for Cases {
    fn read(key: &str, node: &Node) -> Reading<Self> {
        let mut cases = Vec::<Case>::read(key, node)?;
        let first = &cases[0];
        let lack = |(lacking, having): (&Case, &Case)| {
            let (name, _) = having.values.iter().find(|(name, _)| lacking.value(name).is_none())?;
            let text = format!("this case lacks `{name}`, which the case on line {} has.", having.line);
            Some(Fault::new(lacking.line, text))
        };
        let faults: Vec<Fault> =
            cases.iter().flat_map(|case| [(case, first), (first, case)]).filter_map(lack).collect();
        if !faults.is_empty() {
            return Err(faults);
        }
        let can_label = |name: &&String| {
            let mut seen = HashSet::new();
            cases.iter().filter_map(|case| case.value(name)).all(|value| {
                value.chars().count() <= MAX_LABEL && !value.contains(char::is_control) && seen.insert(value)
            })
        };
        let labelling = first.values.iter().map(|(name, _)| name).find(can_label).cloned();
        for (number, case) in (1..).zip(&mut cases) {
            case.label =
                labelling.as_ref().and_then(|name| case.value(name)).map_or_else(|| number.to_string(), str::to_owned);
        }
        Ok(Self(cases))
    }

    fn schema() -> Json {
        Vec::<Case>::schema()
    }
}

impl Cases {
    /// Each case is a copy of the test's other keys.
    pub(super) fn size_fault<'a>(&self, others: impl Iterator<Item = &'a Node>) -> Option<Fault> {
        let text = format!("with each case written out, the test has more than the limit of {MAX_VALUES} values.");
        (self.0.len() * others.map(Node::size).sum::<usize>() > MAX_VALUES).then(|| Fault::new(self.0[0].line, text))
    }
}
