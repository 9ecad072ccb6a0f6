//! This machine, with a staged copy and a fresh `HOME`. It is not a security boundary: it only
//! keeps the user's settings and keys from being picked up by accident.

use std::collections::BTreeMap;

use newb_core::base::error::Result;

use super::RuntimeFolders;
use super::interface::{HOST, Runtime, RuntimeCommand};

pub(super) struct Host;

impl Runtime for Host {
    fn name(&self) -> &'static str {
        HOST
    }

    fn is_isolated(&self) -> bool {
        false
    }

    fn shares_system(&self) -> bool {
        true
    }

    fn enter(&self, _folders: &RuntimeFolders, arguments: &[&str], _on_terminal: bool) -> Result<RuntimeCommand> {
        // With a fresh `HOME`, the `cargo` on `PATH` would not find its toolchain.
        let rustup = std::env::var_os("RUSTUP_HOME").or_else(|| Some(dirs::home_dir()?.join(".rustup").into()));
        let kept = [("PATH", std::env::var_os("PATH")), ("RUSTUP_HOME", rustup)];
        let env = BTreeMap::from_iter(kept.into_iter().filter_map(|(name, value)| Some((name.into(), value?))));
        let mut entry = RuntimeCommand::new("/bin/sh", env);
        entry.add(arguments);
        Ok(entry)
    }

    fn remedy(&self) -> String {
        "It needs a POSIX shell at /bin/sh.".to_owned()
    }
}
