//! bubblewrap: this machine's system folders read-only, the test's own, and nothing of the user's.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use newb_core::base::error::Result;
use newb_core::base::paths::Canonical;

use super::interface::{Runtime, RuntimeCommand};
use super::{RuntimeFolders, toolchains};

const SYSTEM_FOLDERS: [&str; 8] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store"];
const SYSTEM_PATH: &str = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

/// What programs need from `/etc`. The rest of it may hold keys and passwords, as Maven's
/// `settings.xml` does.
const SETTINGS: &str = "alternatives crypto-policies groff group hosts ld.so.cache localtime m2.conf man_db.conf \
    manpath.config maven/logging maven/m2.conf maven/toolchains.xml mime.types nsswitch.conf os-release papersize passwd \
    protocols services ssl/openssl.cnf terminfo timezone";
const NETWORK_SETTINGS: &str =
    "ca-certificates pki/ca-trust pki/java pki/tls/cert.pem pki/tls/certs resolv.conf ssl/cert.pem ssl/certs";
/// Java's folders in `/etc` have its version in their names. This one in them holds the passwords for JMX.
const JAVA_PASSWORDS: &str = "management";

pub(super) struct Sandbox {
    pub program: PathBuf,
}

impl Runtime for Sandbox {
    fn name(&self) -> &'static str {
        "sandbox"
    }

    fn shares_system(&self) -> bool {
        true
    }

    fn enter(&self, folders: &RuntimeFolders, arguments: &[&str], _on_terminal: bool) -> Result<RuntimeCommand> {
        let is_shown = |folder: &Path| SYSTEM_FOLDERS.iter().any(|system| folder.starts_with(system));
        let toolchains: Vec<_> = toolchains::installed().filter(|toolchain| !is_shown(&toolchain.source)).collect();
        let path: String = toolchains.iter().map(|toolchain| format!("{}/bin:", toolchain.target)).collect();
        // Not `--clearenv`: bubblewrap's own process is visible inside, and its environment with it.
        let mut entry =
            RuntimeCommand::new(&self.program, BTreeMap::from([("PATH".into(), (path + SYSTEM_PATH).into())]));
        entry.add(["--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"]);
        entry.add(folders.network.then_some("--share-net"));
        for folder in SYSTEM_FOLDERS.map(Path::new) {
            match folder.read_link() {
                Ok(target) => entry.add([Path::new("--symlink"), &target, folder]),
                Err(_) => entry.add([Path::new("--ro-bind-try"), folder, folder]),
            }
        }
        let network_settings = NETWORK_SETTINGS.split(' ').filter(|_| folders.network);
        for file in SETTINGS.split(' ').chain(network_settings).map(|name| format!("/etc/{name}")) {
            entry.add(["--ro-bind-try", &file, &file]);
        }
        for file in java_settings() {
            entry.add([Path::new("--ro-bind-try"), &file, &file]);
        }
        // Such as a project in /usr/src/app.
        for folder in folders.private.iter().filter_map(|folder| folder.canonical().ok()) {
            if folder.parent().is_some_and(is_shown) {
                entry.add([Path::new("--tmpfs"), &folder]);
            }
        }
        for toolchain in &toolchains {
            let (source, target) = (&toolchain.source, Path::new(toolchain.target));
            for file in toolchain.files {
                entry.add([Path::new("--ro-bind-try"), &source.join(file), &target.join(file)]);
            }
            for (link, to) in
                toolchain.links.iter().filter_map(|link| Some((link, source.join(link).read_link().ok()?)))
            {
                entry.add([Path::new("--symlink"), &to, &target.join(link)]);
            }
        }
        for mount in folders.mounts() {
            entry.add([Path::new(if mount.writable { "--bind" } else { "--ro-bind" }), &mount.source, &mount.target]);
        }
        entry.add(["--remount-ro", "/", "--chdir", "/", "/bin/sh"]);
        entry.add(arguments);
        Ok(entry)
    }

    fn remedy(&self) -> String {
        "bubblewrap needs user namespaces. On Ubuntu 24.04 and later, AppArmor must allow them; in a container, its \
         engine must.\nAllow them, or name another runtime, such as `podman` or `docker`."
            .to_owned()
    }
}

fn java_settings() -> Vec<PathBuf> {
    let is_java = |name: &str| name.strip_prefix("java").is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    let folders =
        entries(Path::new("/etc")).filter(|path| path.file_name().and_then(OsStr::to_str).is_some_and(is_java));
    folders.flat_map(|folder| without_passwords(folder, 4)).collect()
}

/// `path`, or if the passwords are within `depth` levels of it, all else that is in it.
fn without_passwords(path: PathBuf, depth: usize) -> Vec<PathBuf> {
    if path.ends_with(JAVA_PASSWORDS) {
        return Vec::new();
    }
    let inside: Vec<PathBuf> = entries(&path).filter(|_| depth > 0).collect();
    let kept: Vec<PathBuf> = inside.iter().flat_map(|entry| without_passwords(entry.clone(), depth - 1)).collect();
    if kept == inside { vec![path] } else { kept }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}
