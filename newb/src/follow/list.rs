//! What `newb follow --list` prints: each block with the reason for its kind, and its steps under it.

use newb_core::base::text;
use newb_core::plan::scalar;

use super::plan::{FileMode, PageBlock, PageStep, RunBy, ServerRule, text_of};
use super::report::BlockKind;

pub(super) fn describe(blocks: &[PageBlock<'_>]) -> String {
    let mut lines = Vec::new();
    for block in blocks {
        lines.push(format!("{}: {}, as {}", block.at, block.report().kind, block.reason));
        for step in block.steps.iter().filter(|_| block.kind != BlockKind::Skipped) {
            lines.push(text::indent(&written(step, block.must_fail)));
        }
    }
    let followed = blocks.iter().filter(|block| block.kind != BlockKind::Skipped).count();
    format!("{}\nwould run {followed} of {} blocks", lines.join("\n"), blocks.len()).trim_start().to_owned()
}

/// In the manner of a tests file's steps.
fn written(step: &PageStep<'_>, must_fail: bool) -> String {
    let mut keys: Vec<(&str, String)> = Vec::new();
    match step {
        PageStep::Skip { text, reason, .. } => {
            return format!("# skipped, as {reason}: {}", text.lines().next().unwrap_or_default());
        }
        PageStep::File(file) => {
            let verb = match file.mode {
                FileMode::Write => "write",
                FileMode::Append => "append_to",
                FileMode::Compare => "compare_with",
                FileMode::WriteOrCompare => "write_or_compare_with",
                FileMode::WriteIfMissing => "write_if_missing",
            };
            keys.push((verb, file.path.clone()));
        }
        PageStep::Run(run) => {
            let verb = match run.commands[0].program {
                RunBy::Shell => "run",
                RunBy::Python | RunBy::PythonPrompt => "python",
                RunBy::JavaScript(_) => "javascript",
            };
            keys.push((verb, run.text()));
            keys.extend(run.shown.map(|shown| ("shows", text_of(shown.lines).trim_end().to_owned())));
            keys.extend(run.shows_status.then(|| ("status", "as the next command shows".to_owned())));
            keys.extend(must_fail.then(|| ("status", "nonzero for one command of the block".to_owned())));
            keys.extend(match run.server {
                ServerRule::IfListening => None,
                ServerRule::Likely | ServerRule::Marked => Some(("server", "left up, if it does not end".to_owned())),
                ServerRule::Stopped => Some(("server", "stopped with Ctrl+C".to_owned())),
            });
        }
    }
    let key = |(name, value): &(&str, String)| match value {
        _ if value.contains('\n') => format!("{name}: |\n{}", text::indent(value)),
        _ if value.contains(": ") || value.contains(" #") || value.trim() != value => {
            format!("{name}: {}", scalar(&value.as_str().into()))
        }
        _ => format!("{name}: {value}"),
    };
    format!("-{}", &text::indent(&keys.iter().map(key).collect::<Vec<_>>().join("\n"))[1..])
}
