//! `newb record`: a person drives a program, and gets a test of what they did.

use std::path::Path;

use crate::base::error::{Error, Result};

#[derive(clap::Args, Debug)]
pub(crate) struct Options {
    /// The program and its arguments, or one line for `sh -c`
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    command: Vec<String>,
}

/// `check` says whether a YAML tests file can be read.
pub(crate) fn run(_options: &Options, _check: fn(&Path) -> Result<()>) -> Result<()> {
    Err(Error::fatal("Recording is not built yet."))
}
