//! Text from a screen, a page or a model, made fit for a terminal or a CI log: it drives neither.

/// With no control character but line ends and tabs, and no workflow command.
pub fn inert(text: &str) -> String {
    without_commands(&text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}"))
}

/// GitHub's runner obeys `##[name]` anywhere in a line, and `::name::` after any indentation. A space
/// stops both. It goes in everywhere, as a container on a runner cannot tell where its output ends up.
pub fn without_commands(text: &str) -> String {
    let defuse = |line: &str| {
        let command = line.trim_start().strip_prefix("::").filter(|rest| rest.starts_with(char::is_alphabetic));
        if command.is_some_and(|rest| rest.contains("::")) { line.replacen("::", ": :", 1) } else { line.to_owned() }
    };
    text.replace("##[", "## [").split_inclusive(['\n', '\r']).map(defuse).collect()
}
