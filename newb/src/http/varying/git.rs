//! Git names its version in the body of a request, inside a line that starts with its own length.

use memchr::memmem;

const AGENT: &[u8] = b"agent=";
const ANY_VERSION: &[u8] = b"git/VERSION";
/// The digits of a line's length, which counts them too.
const PREFIX: usize = 4;

/// The body with one agent for every version, if it is git's and names one.
pub(super) fn without_version(content_type: &str, body: &[u8]) -> Option<Vec<u8>> {
    content_type.strip_prefix("application/x-git-")?;
    let mut at = 0;
    // Capabilities come before the first line with no content.
    loop {
        let length = usize::from_str_radix(str::from_utf8(body.get(at..at + PREFIX)?).ok()?, 16).ok()?;
        let line = body.get(at + PREFIX..at + length)?;
        let starts_a_word = |&start: &usize| start == 0 || matches!(line[start - 1], b' ' | 0);
        if let Some(start) = memmem::find_iter(line, AGENT).find(starts_a_word).map(|start| start + AGENT.len()) {
            let end = line[start..].iter().position(u8::is_ascii_whitespace).map_or(line.len(), |end| start + end);
            let line = [&line[..start], ANY_VERSION, &line[end..]].concat();
            let prefix = format!("{:04x}", PREFIX + line.len());
            return Some([&body[..at], prefix.as_bytes(), &line, &body[at + length..]].concat());
        }
        at += length;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_version_gives_one_body_in_each_protocol() {
        let line = |text: String| format!("{:04x}{text}", text.len() + PREFIX);
        let bodies = |agent: &str| {
            [
                line("command=fetch".into()) + &line(format!("agent={agent}")) + "00010000",
                line(format!("want 1234 thin-pack agent={agent} filter\n")) + "0000",
                line(format!("12 34 refs/heads/main\0 report-status agent={agent}")) + "0000PACK agent=kept",
            ]
        };
        for agent in ["git/2.9.0", "git/2.50.1.(Apple.Git-155)-Darwin", "git/VERSION"] {
            let masked =
                bodies(agent).map(|body| without_version("application/x-git-upload-pack-request", body.as_bytes()));
            assert_eq!(masked, bodies("git/VERSION").map(|body| Some(body.into_bytes())));
        }
        for body in ["", "0000000bagent=1", "0003", "ffffagent=1", "00é", "0004"] {
            assert_eq!(without_version("application/x-git-upload-pack-request", body.as_bytes()), None);
        }
    }
}
