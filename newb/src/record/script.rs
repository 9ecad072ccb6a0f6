//! A recorded test, and its text in YAML and in Rust. What was typed or seen stays text in both.

use std::fmt::Write;

use newb_core::terminal::Size;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    See(String),
    SeeLine(String),
    Type(String),
    Paste(String),
    Press(Vec<String>),
    Choose(String),
    Tick(Vec<String>),
    Untick(Vec<String>),
    Click(String),
    Scroll(i32),
    Resize(Size),
    Exit(i32),
}

/// Steps, and how many inputs they stand for; or else how many inputs were looked at in vain.
pub(super) type Found = Result<(Vec<Step>, usize), usize>;

pub(super) struct Script {
    pub name: String,
    /// A line for `sh -c`.
    pub command: String,
    pub cwd: Option<String>,
    pub size: Size,
    pub timeout_seconds: Option<u64>,
    pub secrets: Vec<String>,
    pub steps: Vec<Step>,
}

impl Step {
    /// Its YAML key, and its texts. None are given for a step whose value is not text.
    pub(super) fn parts(&mut self) -> (&'static str, &mut [String]) {
        use std::slice::from_mut as one;
        match self {
            Self::See(text) => ("see", one(text)),
            Self::SeeLine(pattern) => ("see_line", one(pattern)),
            Self::Type(text) => ("type", one(text)),
            Self::Paste(text) => ("paste", one(text)),
            Self::Press(keys) => ("press", keys),
            Self::Choose(label) => ("choose", one(label)),
            Self::Tick(labels) => ("tick", labels),
            Self::Untick(labels) => ("untick", labels),
            Self::Click(text) => ("click", one(text)),
            Self::Scroll(_) => ("scroll", &mut []),
            Self::Resize(_) => ("resize", &mut []),
            Self::Exit(_) => ("exit", &mut []),
        }
    }
}

impl Script {
    pub(super) fn yaml(&self) -> String {
        let mut yaml = format!("- name: {}\n  spawn: {}\n", scalar(&self.name), scalar(&self.command));
        let keys = [
            ("cwd", self.cwd.as_deref().map(scalar)),
            ("size", (self.size != Size::DEFAULT).then(|| format!("{}x{}", self.size.columns, self.size.rows))),
            ("timeout", self.timeout_seconds.map(|seconds| seconds.to_string())),
            ("secrets", (!self.secrets.is_empty()).then(|| format!("[{}]", self.secrets.join(", ")))),
        ];
        yaml.extend(keys.into_iter().filter_map(|(key, value)| Some(format!("  {key}: {}\n", value?))));
        yaml += "  steps:\n";
        for step in &self.steps {
            let mut copy = step.clone();
            let (key, texts) = copy.parts();
            let value = match (step, &*texts) {
                (Step::Scroll(number) | Step::Exit(number), _) => number.to_string(),
                (Step::Resize(size), _) => format!("{}x{}", size.columns, size.rows),
                (_, [text]) => scalar(text),
                _ => format!("[{}]", texts.iter().map(|text| item(text)).collect::<Vec<_>>().join(", ")),
            };
            let _ = writeln!(yaml, "    - {key}: {value}");
        }
        yaml
    }

    /// Paths are written in full, so that it can be added to any file.
    pub(super) fn rust(&self) -> String {
        let options = [
            self.cwd.as_ref().map(|folder| format!(".cwd({folder:?})")),
            (self.size != Size::DEFAULT).then(|| format!(".size({}, {})", self.size.columns, self.size.rows)),
            self.timeout_seconds.map(|seconds| format!(".timeout(std::time::Duration::from_secs({seconds}))")),
            (!self.secrets.is_empty()).then(|| format!(".secrets({:?})", self.secrets)),
        ];
        let options: String = options.into_iter().flatten().collect();
        let start = if options.is_empty() { String::new() } else { format!("builder(){options}.") };
        let mut rust = format!("#[newb::newb_test]\nfn {}() {{\n", self.name);
        let _ = writeln!(rust, "    let mut flow = newb::Flow::{start}spawn({:?});", self.command);
        // A line for each check and the input that follows it.
        for line in self.steps.chunk_by(|_, next| !matches!(next, Step::See(_) | Step::SeeLine(_) | Step::Exit(_))) {
            let _ = writeln!(rust, "    flow{};", line.iter().map(calls).collect::<String>());
        }
        rust + "}\n"
    }
}

fn calls(step: &Step) -> String {
    let mut copy = step.clone();
    let (key, texts) = copy.parts();
    match step {
        Step::Scroll(number) | Step::Exit(number) => format!(".{key}({number})"),
        Step::Resize(size) => format!(".resize({}, {})", size.columns, size.rows),
        Step::Type(text) => format!(".type_text({text:?})"),
        _ => texts.iter().map(|text| format!(".{key}({text:?})")).collect(),
    }
}

/// Bare where every YAML reader takes it for this very text, and quoted otherwise.
fn scalar(text: &str) -> String {
    const NOT_TEXT: [&str; 7] = ["null", "true", "false", "yes", "no", "on", "off"];
    let is_bare = (text.starts_with(char::is_alphabetic) || text.starts_with("./") || text.starts_with("${"))
        && text.chars().all(|c| c.is_alphanumeric() || " _-.,/()?!=+;:'${}".contains(c))
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !NOT_TEXT.contains(&text.to_lowercase().as_str());
    if is_bare { text.to_owned() } else { quoted(text) }
}

fn item(text: &str) -> String {
    if text.contains([',', '{', '}', '?', ':']) { quoted(text) } else { scalar(text) }
}

fn quoted(text: &str) -> String {
    let is_unseen = |c: char| c.is_control() || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c);
    if text.contains(['\\', '"']) && !text.contains(is_unseen) {
        return format!("'{}'", text.replace('\'', "''"));
    }
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        '\n' => "\\n".to_owned(),
        _ if is_unseen(character) => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

#[cfg(test)]
mod tests {
    use granit_parser::{Event, Parser};

    use super::*;

    #[test]
    fn any_text_reads_back_from_yaml() {
        let mut random = fastrand::Rng::with_seed(1);
        let parts: Vec<&str> =
            "a|b|é|日|no|7| |:|#|-|,|'|\"|\\|\n|\t|\x7f|\u{85}|\u{2028}|${|}|[|]|?|&|*|./".split('|').collect();
        for _ in 0..5000 {
            let text: String = (0..random.usize(1..6)).map(|_| *random.choice(&parts).unwrap()).collect();
            let yaml = format!("- k: {}\n- [{}, z]\n", scalar(&text), item(&text));
            let read = Parser::new_from_str(&yaml).filter_map(|event| match event.expect(&yaml).0 {
                Event::Scalar { value, .. } => Some(value.into_owned()),
                _ => None,
            });
            assert_eq!(read.collect::<Vec<_>>(), ["k", &text, &text, "z"], "{yaml}");
        }
    }
}
