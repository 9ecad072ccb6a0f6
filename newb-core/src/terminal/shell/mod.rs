//! A test's shell lines, as scripts that hide no failure: not one in an early command, nor one
//! inside a pipeline.

// Only attempts ask for all that a scan finds.
pub mod syntax;
mod values;
mod words;

pub use values::{standalone, with_values};
pub(super) use words::plain_words;

use crate::base::error::Error;

/// Goes round each part of a pipeline that has a reader. 141 says only that the reader had enough.
const WRITER: [&str; 2] = ["(trap '[ $? != 141 ] || exit 0' EXIT; (", ") )"];
const CHECK: &str = "newb_status=$?; [ $newb_status = 0 ] || exit $newb_status";

pub const NO_SH: &str = "This command needs `sh`, which is neither on PATH nor beside `git`.";

pub struct Script {
    pub text: String,
    /// It has a pipeline, so only a shell with `pipefail` can run it.
    pub needs_bash: bool,
}

impl Script {
    /// A command that has several lines stops at its first failure. Within a single line, `;` goes on.
    pub fn of_command(command: &str) -> Self {
        if syntax::scan(command).has_several_lines {
            Self::stopping_at_failure(command)
        } else {
            Self::as_written(command)
        }
    }

    /// `set -e` alone goes on after `! a` and `a && b`. A script that reads `$?` judges for itself.
    pub fn stopping_at_failure(script: &str) -> Self {
        if script.contains("$?") || script.contains("set +e") {
            return Self::as_written(script);
        }
        Self::as_written(&format!("set -e\n{}", syntax::with_checks(script, CHECK)))
    }

    fn as_written(script: &str) -> Self {
        let scan = syntax::scan(script);
        if !scan.has_pipe {
            return Self { text: script.to_owned(), needs_bash: false };
        }
        let writers = scan.writers.iter().filter(|_| !scan.is_unfinished);
        let mut insertions: Vec<_> =
            writers.flat_map(|part| [(part.start, WRITER[0]), (part.end, WRITER[1])]).collect();
        insertions.sort_by_key(|(at, _)| *at);
        let (mut text, mut copied) = ("set -o pipefail; ".to_owned(), 0);
        for (at, insertion) in insertions {
            // Two brackets in a row would begin arithmetic.
            text.extend([&script[copied..at], " ", insertion, " "]);
            copied = at;
        }
        Self { text: text + &script[copied..], needs_bash: true }
    }
}

/// `place` says where bash is missing.
pub fn no_bash(place: &str) -> Error {
    Error::undecided(format!(
        "The command has a pipeline, and without bash a failure inside it would be hidden.\nInstall bash {place}, or run the parts one at a time."
    ))
}
