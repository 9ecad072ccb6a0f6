//! Docker and podman. Their containers outlive the client that started them, so each has a name,
//! and is removed by that name however newb ends.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use newb_core::base::error::Result;
use newb_core::base::system::{self, Cleaner};
use newb_core::base::text;

use super::RuntimeFolders;
use super::container::{Container, REMOVE, run_quietly};
use super::folders::PROXY_VARIABLES;
use super::interface::{Runtime, RuntimeCommand, did_not_start};

pub(super) struct Engine {
    pub name: &'static str,
    pub program: PathBuf,
    pub image: String,
}

impl Runtime for Engine {
    fn name(&self) -> &'static str {
        self.name
    }

    fn relays_terminal(&self) -> bool {
        true
    }

    fn enter(&self, folders: &RuntimeFolders, arguments: &[&str], on_terminal: bool) -> Result<RuntimeCommand> {
        let name = format!("newb-{}", &text::digest(folders.outside(super::Folder::Work).display().to_string())[..16]);
        let mut entry = RuntimeCommand::new(&self.program, std::env::vars_os().collect());
        entry.add(["run", "--rm", "--name", &name, "--stop-timeout", "0", "--log-driver", "none", "--cap-drop", "ALL"]);
        // SELinux would otherwise refuse the mounts, or have the user's files relabelled.
        entry.add(["--security-opt", "no-new-privileges", "--security-opt", "label=disable"]);
        if on_terminal {
            entry.add(["--interactive", "--tty", "--detach-keys", "ctrl-^,ctrl-^"]);
        }
        if !folders.network {
            entry.add(["--network", "none"]);
        }
        let (user, group) = system::user_and_group();
        // What the newcomer writes must be the user's own. Under a rootless engine, only root's files are.
        if self.is_rootless() {
            entry.add(["--user", "0:0"]);
        } else {
            entry.add(["--user", &format!("{user}:{group}")]);
        }
        // Both engines hand the user's proxy settings in, passwords and all.
        PROXY_VARIABLES.iter().for_each(|name| entry.add(["--env", &format!("{name}=")]));
        folders.mounts().for_each(|mount| entry.add(["--mount", &mount.as_option()]));
        entry.add(["--entrypoint", "/bin/sh", "--", &self.image]);
        entry.add(arguments);
        let cleaner = Cleaner::start(REMOVE, &[self.program.as_os_str(), OsStr::new(&name)]);
        let cleaner = cleaner.map_err(|cause| did_not_start(self, &cause.to_string()))?;
        entry.container = Some(Container { engine: self.program.clone(), name, is_gone: false, _cleaner: cleaner });
        Ok(entry)
    }

    fn remedy(&self) -> String {
        let Self { name, image, .. } = self;
        format!("See that `{name} run --rm {image} /bin/sh -c true` works, or name another image in NEWB_DOCKER_IMAGE.")
    }
}

impl Engine {
    fn is_rootless(&self) -> bool {
        static PODMAN: OnceLock<()> = OnceLock::new();
        static DOCKER: OnceLock<bool> = OnceLock::new();
        if self.name == "podman" {
            // Rootless podman leaves one process that all of the user's containers share. If it began
            // under a test's terminal, it would be ended with that.
            let is_rootless = system::user_and_group().0 != 0;
            if is_rootless {
                PODMAN.get_or_init(|| run_quietly(Command::new(&self.program).args(["unshare", "true"])));
            }
            return is_rootless;
        }
        // Docker's engine may run as anyone. The second form is that of podman, installed as `docker`.
        *DOCKER.get_or_init(|| {
            let info = system::shield(Command::new(&self.program).arg("info")).output();
            let info = info.map(|info| String::from_utf8_lossy(&info.stdout).into_owned()).unwrap_or_default();
            info.lines().any(|line| matches!(line.trim(), "rootless" | "rootless: true"))
        })
    }
}
