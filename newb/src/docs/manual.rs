//! Manual pages as text, through `mandoc` or `man`. A page is a program in roff, so it is kept from reading other files.

use std::process::{Command, Stdio};
use std::time::Duration;

use newb_core::base::paths;
use newb_core::base::scratch::Scratch;

use super::helper;

const DEADLINE: Duration = Duration::from_secs(20);

/// Whether a file such as `tool.1` is a manual page. Other files end in a digit too.
pub(super) fn is_source(text: &str) -> bool {
    text.lines().any(|line| line.starts_with(".TH ") || line.starts_with(".Dd"))
}

/// The error completes "It is left out: …".
pub(super) fn render(source: &str) -> Result<String, String> {
    let (mut command, roff) = if let Some(mandoc) = paths::program("mandoc") {
        let mut command = Command::new(mandoc);
        command.args(["-T", "utf8", "-K", "utf-8", "page"]);
        (command, source.to_owned())
    } else {
        let mut command =
            Command::new(paths::program("man").ok_or("a manual page needs `mandoc` or `man`, and neither is on PATH")?);
        command.args(["--no-hyphenation", "--no-justification", "--local-file", "./page"]);
        (command, confined(source))
    };
    let scratch = Scratch::new().map_err(|cause| cause.to_string())?;
    std::fs::write(scratch.path().join("page"), roff).map_err(|cause| cause.to_string())?;
    command
        .env_clear()
        .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
        .envs([("LANG", "C.UTF-8"), ("MANWIDTH", "80")]);
    match helper::run(command.current_dir(scratch.path()).stdout(Stdio::piped()).stderr(Stdio::null()), DEADLINE) {
        Ok((true, shown)) if shown.lines().any(|line| line.starts_with(' ')) => Ok(plain(&shown)),
        Ok(_) => Err(format!("{} could not format it", command.get_program().display())),
        Err(cause) => Err(cause.to_string()),
    }
}

/// For groff, which unlike mandoc would read any file that the page names. The title line loads the macros,
/// and then the requests that read files are removed. `man` itself acts on `.so`, and on the first line.
fn confined(source: &str) -> String {
    let is_mdoc = source.lines().any(|line| line.starts_with(".Dd"));
    let title = if is_mdoc { ".Dd January 1, 1970" } else { ".TH PAGE 1" };
    let request = |line: &str| line.strip_prefix(['.', '\'']).unwrap_or_default().trim_start().to_owned();
    let body =
        source.lines().filter(|line| !["so", "TH", "Dd", "lf"].iter().any(|name| request(line).starts_with(name)));
    let preface = ["'\\\" t", title, ".do rm so soquiet mso msoquiet cf trf nx rd hpf hpfa psbb"];
    preface.into_iter().chain(body).flat_map(|line| [line, "\n"]).collect()
}

/// Without the header, the footer, and the backspaces that make bold and underlined text.
fn plain(shown: &str) -> String {
    let mut text = String::new();
    for c in shown.chars() {
        match c {
            '\u{8}' => drop(text.pop()),
            '\u{2010}' | '\u{2212}' => text.push('-'),
            _ => text.push(c),
        }
    }
    let lines: Vec<&str> = text.trim().lines().collect();
    format!("{}\n", lines.get(1..lines.len().saturating_sub(1)).unwrap_or_default().join("\n").trim())
}
