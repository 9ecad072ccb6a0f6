//! What each service's structured output accepts of JSON Schema. A schema is only ever loosened
//! here, which is safe because callers check every reply themselves.

use serde_json::Value;

/// Limits that Anthropic refuses in a schema.
const LIMITS: [&str; 9] = [
    "exclusiveMaximum",
    "exclusiveMinimum",
    "maxItems",
    "maxLength",
    "maximum",
    "minLength",
    "minimum",
    "multipleOf",
    "uniqueItems",
];

/// `schema` with no limits on numbers and sizes, and with every object closed.
pub(super) fn for_anthropic(schema: &Value) -> Value {
    let mut schema = schema.clone();
    visit(&mut schema, &mut |part| {
        part.retain(|key, value| !LIMITS.contains(&key.as_str()) && (key != "minItems" || value.as_u64() <= Some(1)));
        if part.contains_key("properties") {
            part.insert("additionalProperties".to_owned(), false.into());
        }
    });
    schema
}

/// Whether OpenAI's `strict` mode takes `schema`: every object is closed, with no optional field.
pub(super) fn is_strict(schema: &Value) -> bool {
    let mut strict = true;
    visit(&mut schema.clone(), &mut |part| {
        if let Some(fields) = part.get("properties").and_then(Value::as_object) {
            let required = part.get("required").and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
            strict &= part.get("additionalProperties") == Some(&Value::Bool(false))
                && fields.keys().all(|name| required.iter().any(|listed| listed == name));
        }
    });
    strict
}

/// `value` as JSON text, with the `properties` of each schema in it in the order of its `required`.
/// A model writes fields in the schema's order, and a verdict is better for coming after its reason.
pub(super) fn in_required_order(value: &Value) -> String {
    write(value, &Value::Null)
}

fn write(value: &Value, order: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(in_required_order).collect::<Vec<_>>().join(",")),
        Value::Object(fields) => {
            let place = |name: &str| order.as_array()?.iter().position(|listed| listed == name);
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_by_key(|(name, _)| place(name).unwrap_or(usize::MAX));
            let fields = fields.into_iter().map(|(name, field)| {
                let order = if name == "properties" { &value["required"] } else { &Value::Null };
                format!("{}:{}", Value::from(name.as_str()), write(field, order))
            });
            format!("{{{}}}", fields.collect::<Vec<_>>().join(","))
        }
        scalar => scalar.to_string(),
    }
}

/// Calls `each` on the schema and on every schema inside it.
fn visit(schema: &mut Value, each: &mut impl FnMut(&mut serde_json::Map<String, Value>)) {
    let Some(part) = schema.as_object_mut() else { return };
    each(part);
    for (key, inner) in part {
        match (key.as_str(), inner) {
            ("properties" | "$defs", Value::Object(named)) => named.values_mut().for_each(|one| visit(one, each)),
            ("anyOf" | "allOf" | "oneOf", Value::Array(listed)) => listed.iter_mut().for_each(|one| visit(one, each)),
            ("items", one) => visit(one, each),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn fields_are_written_in_the_order_of_required() {
        let inner = json!({"properties": {"a": {}, "m": {}, "z\"": {}}, "required": ["z\"", "a"]});
        let text = in_required_order(&json!({"anyOf": [inner]}));
        assert_eq!(text, r#"{"anyOf":[{"properties":{"z\"":{},"a":{},"m":{}},"required":["z\"","a"]}]}"#);
    }

    #[test]
    fn any_value_reads_back_as_it_was() {
        fn any(random: &mut fastrand::Rng, depth: u8) -> Value {
            let word = |random: &mut fastrand::Rng| match random.choice(["properties", "required", "a", "\"\\\n", ""]) {
                Some("") | None => random.char(..).to_string(),
                Some(word) => word.to_owned(),
            };
            match random.u8(..if depth == 0 { 3 } else { 6 }) {
                0 => Value::Null,
                1 => random.i64(..).into(),
                2 => word(random).into(),
                3 => (0..random.u8(..4)).map(|_| any(random, depth - 1)).collect(),
                _ => (0..random.u8(..5)).map(|_| (word(random), any(random, depth - 1))).collect(),
            }
        }
        for seed in 0..500 {
            let value = any(&mut fastrand::Rng::with_seed(seed), 4);
            assert_eq!(serde_json::from_str::<Value>(&in_required_order(&value)).unwrap(), value, "seed {seed}");
        }
    }

    #[test]
    fn limits_are_dropped_but_not_a_field_named_like_one() {
        let list = json!({"minItems": 1, "maxItems": 3, "items": {"minimum": 0}});
        let loosened = json!({"maximum": {"minItems": 1, "items": {}}});
        assert_eq!(
            for_anthropic(&json!({"properties": {"maximum": list}})),
            json!({"properties": loosened, "additionalProperties": false})
        );
    }

    #[test]
    fn an_optional_field_at_any_depth_is_not_strict() {
        let object =
            |field, required| json!({"properties": {"a": field}, "required": required, "additionalProperties": false});
        let nested = |required| object(json!({"items": object(json!({}), required)}), json!(["a"]));
        assert_eq!((is_strict(&nested(json!(["a"]))), is_strict(&nested(json!([])))), (true, false));
    }
}
