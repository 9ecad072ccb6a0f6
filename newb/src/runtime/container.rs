//! A named container, which is removed even if this process is killed.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use newb_core::base::system::{self, Cleaner};

/// Twice, as the engine may still have been making the container at the first try.
pub(super) const REMOVE: &str = r#""$1" rm --force "$2"; sleep 2; "$1" rm --force "$2""#;

/// Dropping it removes the container.
pub(crate) struct Container {
    pub(super) engine: PathBuf,
    pub(super) name: String,
    pub(super) is_gone: bool,
    pub(super) _cleaner: Cleaner,
}

impl Container {
    /// A client that exits with 0 has removed its container. Any other status may be its own failure.
    pub(crate) fn client_exited(&mut self, status: i32) {
        self.is_gone = status == 0;
    }
}

impl Drop for Container {
    fn drop(&mut self) {
        if !self.is_gone {
            run_quietly(Command::new(&self.engine).args(["rm", "--force", &self.name]));
        }
    }
}

pub(super) fn run_quietly(command: &mut Command) {
    let _ = system::shield(command).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
}
