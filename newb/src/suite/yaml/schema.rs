//! The JSON Schema of a tests file, for editors. It is made from the parser's own tables.

use serde_json::{Map, Value as Json, json};

use super::forms::Form;
use super::keys::{GRADERS, KINDS, QUESTION, TEST_KEYS, companions};
use super::table::YamlKey;
use super::verbs::VERBS;
use crate::suite::test::Steps;

pub(crate) fn schema() -> Json {
    let test = json!({"$ref": "#/definitions/test"});
    let tests = json!({"anyOf": [{"type": "array", "items": test, "minItems": 1}, test]});
    let defaults = TEST_KEYS.iter().filter(|key| super::defaults::is_allowed(key.name));
    let defaults = json!({"type": "object", "properties": describe(defaults), "additionalProperties": false});
    let parts = json!({"defaults": defaults, "tests": tests});
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "newb tests file",
        "anyOf": [tests, {"type": "object", "properties": parts, "required": ["tests"], "additionalProperties": false}],
        "definitions": {"test": test_schema(), "step": step_schema(), "steps": Steps::schema()},
    })
}

/// Each verb's name and help, and the keys that may stand beside it.
pub(crate) fn verbs() -> impl Iterator<Item = (&'static str, &'static str, Vec<&'static str>)> {
    let beside = |verb: &YamlKey| companions().filter(|key| key.goes_with(verb.name)).map(|key| key.name).collect();
    VERBS.iter().map(move |verb| (verb.name, verb.help, beside(verb)))
}

fn test_schema() -> Json {
    let mut properties = describe(TEST_KEYS.iter());
    properties.insert(QUESTION.to_owned(), properties["prompt"].clone());
    let kind = |kind: &str, spelt: &str| {
        let allowed = TEST_KEYS.iter().filter(|key| key.with.contains(&kind) && key.name != kind);
        let allowed: Vec<&str> = allowed.map(|key| key.name).chain([spelt]).collect();
        let needs = match kind {
            "prompt" => any_of(&GRADERS),
            "spawn" => any_of(&["steps"]),
            _ => any_of(&["verify"]),
        };
        json!({"required": [if kind == "spawn" { "steps" } else { spelt }], "propertyNames": {"enum": allowed}, "anyOf": needs})
    };
    let kinds: Vec<Json> = KINDS.iter().map(|name| kind(name, name)).chain([kind("prompt", QUESTION)]).collect();
    json!({"type": "object", "properties": properties, "additionalProperties": false, "oneOf": kinds})
}

fn step_schema() -> Json {
    let verb = |verb: &YamlKey| {
        let allowed = companions().filter(|key| key.goes_with(verb.name)).map(|key| key.name);
        let allowed: Vec<&str> = allowed.chain([verb.name]).collect();
        let needs = if verb.name == "ask" { any_of(&GRADERS) } else { any_of(&[verb.name]) };
        json!({"required": [verb.name], "propertyNames": {"enum": allowed}, "anyOf": needs})
    };
    json!({
        "type": "object",
        "properties": describe(VERBS.iter().chain(companions())),
        "additionalProperties": false,
        "oneOf": VERBS.iter().map(verb).collect::<Vec<_>>(),
    })
}

fn describe<'a>(keys: impl Iterator<Item = &'a YamlKey>) -> Map<String, Json> {
    let described = keys.map(|key| {
        let mut schema = (key.schema)();
        schema["description"] = key.help.trim().into();
        (key.name.to_owned(), schema)
    });
    described.collect()
}

fn any_of(keys: &[&str]) -> Json {
    keys.iter().map(|key| json!({"required": [key]})).collect()
}
