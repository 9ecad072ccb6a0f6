//! JSON as the YAML that a person would have written.

use newb_core::plan::scalar;
use serde_json::Value;

/// A map as an item of a list. Keys for which `rank` is less come first.
pub(super) fn item(value: &Value, rank: impl Fn(&str) -> usize) -> String {
    let Some(map) = value.as_object().filter(|map| !map.is_empty()) else { return format!("- {}\n", inline(value)) };
    let mut entries: Vec<_> = map.iter().collect();
    entries.sort_by_key(|(key, _)| rank(key));
    let entries: String = entries.into_iter().map(|(key, value)| entry(key, value)).collect();
    format!("- {}", &indented(&entries)[2..])
}

pub(super) fn indented(lines: &str) -> String {
    lines.split_inclusive('\n').map(|line| if line == "\n" { line.to_owned() } else { format!("  {line}") }).collect()
}

fn entry(key: &str, value: &Value) -> String {
    let key = scalar(&key.into());
    match value {
        Value::String(text) if fits_a_block(text) => {
            let ending = if text.ends_with('\n') { "" } else { "-" };
            format!("{key}: |{ending}\n{}\n", indented(text.trim_end_matches('\n')))
        }
        Value::Object(map) if !map.is_empty() => {
            format!("{key}:\n{}", indented(&map.iter().map(|(key, value)| entry(key, value)).collect::<String>()))
        }
        _ => format!("{key}: {}\n", inline(value)),
    }
}

fn inline(value: &Value) -> String {
    let pair = |(key, value): (&String, &Value)| format!("{}: {}", scalar(&key.as_str().into()), inline(value));
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Object(map) => format!("{{{}}}", map.iter().map(pair).collect::<Vec<_>>().join(", ")),
        _ => scalar(value),
    }
}

/// Whether it is several lines, which a literal block keeps as they are in any editor.
fn fits_a_block(text: &str) -> bool {
    let is_unseen = |c: char| c.is_control() && c != '\n' || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c);
    text.trim_end_matches('\n').contains('\n')
        && !text.starts_with([' ', '\n'])
        && !text.ends_with("\n\n")
        && !text.contains(is_unseen)
        && text.lines().all(|line| !line.ends_with(' '))
}

#[cfg(test)]
mod tests {
    use granit_parser::{Event, Parser};
    use serde_json::json;

    use super::*;

    #[test]
    fn any_text_reads_back() {
        let mut random = fastrand::Rng::with_seed(1);
        let parts: Vec<&str> =
            "a|é|🎉|no|7| |:|#|-|,|'|\"|\\|\n|\n|\r|\t|\x7f|\u{85}|\u{2028}|${|[|&|---".split('|').collect();
        for _ in 0..5000 {
            let text: String = (0..random.usize(1..8)).map(|_| *random.choice(&parts).unwrap()).collect();
            let yaml = item(&json!({"a": text, "b": {&text: text}, "c": [text, {&text: text}]}), |_| 0) + "- z\n";
            let read = Parser::new_from_str(&yaml).filter_map(|event| match event.expect(&yaml).0 {
                Event::Scalar { value, .. } => Some(value.into_owned()),
                _ => None,
            });
            let text = text.as_str();
            assert_eq!(read.collect::<Vec<_>>(), ["a", text, "b", text, text, "c", text, text, text, "z"], "{yaml}");
        }
    }
}
