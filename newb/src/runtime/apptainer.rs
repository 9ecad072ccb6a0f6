//! Apptainer, for machines with no daemon and no root. By default it shares nearly everything with
//! the host, so each of those defaults is turned off.

use std::path::{Path, PathBuf};

use newb_core::base::error::Result;
use newb_core::base::system;

use super::RuntimeFolders;
use super::folders::PROXY_VARIABLES;
use super::interface::{Runtime, RuntimeCommand};

/// What apptainer itself needs. Others, such as `APPTAINER_BIND`, would let things in.
const OWN_VARIABLES: [&str; 7] =
    ["PATH", "HOME", "TMPDIR", "XDG_RUNTIME_DIR", "APPTAINER_CACHEDIR", "APPTAINER_CONFIGDIR", "APPTAINER_TMPDIR"];

pub(super) struct Apptainer {
    pub program: PathBuf,
    /// A `.sif` file, a folder, a URL, or a name as docker takes it.
    pub image: String,
}

impl Apptainer {
    fn source(&self) -> PathBuf {
        let is_file = self.image.starts_with(['/', '.']) || self.image.ends_with(".sif");
        if is_file || Path::new(&self.image).exists() {
            std::path::absolute(&self.image).unwrap_or_default()
        } else if self.image.contains("://") {
            self.image.clone().into()
        } else {
            format!("docker://{}", self.image).into()
        }
    }
}

impl Runtime for Apptainer {
    fn name(&self) -> &'static str {
        "apptainer"
    }

    fn enter(&self, folders: &RuntimeFolders, arguments: &[&str], _on_terminal: bool) -> Result<RuntimeCommand> {
        // It fetches images through the proxy, and passes the proxy on whatever it is told.
        let proxies =
            PROXY_VARIABLES.into_iter().filter(|name| std::env::var(name).is_ok_and(|url| !url.contains('@')));
        let names = OWN_VARIABLES.into_iter().chain(proxies);
        let env = names.filter_map(|name| Some((name.into(), std::env::var_os(name)?))).collect();
        let mut entry = RuntimeCommand::new(&self.program, env);
        entry.add(["--silent", "exec", "--containall", "--no-eval", "--no-mount", "home,tmp,cwd,hostfs,bind-paths"]);
        entry.add((system::user_and_group().0 == 0).then_some("--no-privs"));
        if !folders.network {
            entry.add(["--net", "--network", "none"]);
        }
        folders.mounts().for_each(|mount| entry.add(["--mount", &mount.as_option()]));
        entry.add([Path::new("--pwd"), Path::new("/"), &self.source(), Path::new("/bin/sh")]);
        entry.add(arguments);
        Ok(entry)
    }

    fn remedy(&self) -> String {
        format!(
            "See that `apptainer exec {} /bin/sh -c true` works, or name another image in NEWB_DOCKER_IMAGE.",
            self.source().display()
        )
    }
}
