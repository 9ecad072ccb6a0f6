//! The phrasebook's claims about a file, or about a stream of the last command.

use newb_core::base::error::{Error, Result};
use newb_core::scenario::{Comparison, excerpt};
use newb_core::whole_text;

use crate::english::phrasebook::OffScreen;
use crate::flow::{Flow, scenario};

const ONE_STREAM: &str = "In a terminal, stdout and stderr are one stream. To check either, start the command with `run`, and put this sentence right after that.";

pub(super) fn check(flow: &mut Flow, claim: &OffScreen) -> Result<()> {
    let (stream, check) = match claim {
        OffScreen::File(check) => return scenario::await_file(flow, check),
        OffScreen::NoFile(path) => return scenario::await_no_file(flow, path.as_ref()),
        OffScreen::Stream(stream, check) => (stream, check),
    };
    let output = flow.last_run().filter(|_| flow.programs.run_is_latest).ok_or_else(|| Error::undecided(ONE_STREAM))?;
    let masker = flow.environment.comparison_masker();
    check.fault(&masker).map_or(Ok(()), |fault| Err(Error::undecided(fault)))?;
    output.judge(*stream, check, Comparison { masker: &masker, unordered: false, on_mismatch: None }).map_err(|why| {
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|bytes| excerpt(&whole_text::from_bytes(bytes), &masker));
        Error::failed(scenario::with_streams(&why, [&stdout, &stderr]))
    })
}
