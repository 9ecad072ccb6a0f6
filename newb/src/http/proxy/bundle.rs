//! The files of certificates that the program is told to trust: ours, and all that it would have
//! trusted without newb. They hold no key, and go when the process does, however it ends.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use newb_core::base::error::{Error, Result};
use newb_core::base::scratch::Scratch;
use newb_core::base::text;

use super::authority::Authority;
use super::user_network::UserNetwork;

const MAX_BYTES: u64 = 16 << 20;

pub(super) struct Trust {
    /// For the variables that replace the system's roots.
    pub whole: Bundle,
    /// For those that add to them. Node starts 30 ms later if it is given every root.
    pub extra: Bundle,
    /// wget's settings for the whole system, as it reads no variable that names a CA.
    pub wget: Bundle,
}

pub(super) struct Bundle {
    pub path: PathBuf,
    _file: File,
    _folder: Option<Scratch>,
}

impl Trust {
    /// Flows that inherit their CA settings share one; a test with its own gets one for its flow.
    pub(super) fn for_user(network: &UserNetwork, portable: bool) -> Result<Arc<Self>> {
        static INHERITED: OnceLock<Result<Arc<Trust>>> = OnceLock::new();
        let make = || {
            let ours = Authority::get()?.pem();
            let stored = if cfg!(windows) && network.trusts_system() { stored_roots() } else { String::new() };
            let whole = Bundle::new(&(ours.clone() + &stored), &network.ca_files(), portable)?;
            let extra = Bundle::new(&ours, &network.extra_ca_files(), portable)?;
            let wget = Bundle::new(&wget_settings(&network.wget_settings, &whole.path), &[], portable)?;
            Ok(Arc::new(Self { whole, extra, wget }))
        };
        if network.has_own_ca { make() } else { INHERITED.get_or_init(make).clone() }
    }
}

/// Windows has its roots in no file.
fn stored_roots() -> String {
    let roots = rustls_native_certs::load_native_certs().certs;
    pem::encode_many(&roots.iter().map(|root| pem::Pem::new("CERTIFICATE", root.as_ref())).collect::<Vec<_>>())
}

/// The settings in `file`, but for those of a proxy, and with `roots` to trust.
fn wget_settings(file: &Path, roots: &Path) -> String {
    let before = text::read(file, MAX_BYTES).unwrap_or_default();
    let kept = before.lines().filter(|line| !line.split('=').next().unwrap_or(line).to_lowercase().contains("proxy"));
    format!("{}\nca_certificate = {}\n", kept.collect::<Vec<_>>().join("\n"), roots.display())
}

impl Bundle {
    fn new(ours: &str, sources: &[PathBuf], portable: bool) -> Result<Self> {
        let cannot = |cause: io::Error| Error::undecided(format!("Cannot write the proxy's CA bundle: {cause}."));
        let (mut file, path, folder) = match (!portable).then(in_memory).flatten() {
            Some((file, path)) => (file, path, None),
            None => {
                let folder = Scratch::new()?;
                let path = folder.path().join("ca.pem");
                (File::create(&path).map_err(cannot)?, path, Some(folder))
            }
        };
        file.write_all(ours.as_bytes()).map_err(cannot)?;
        // A file that cannot be read gave the program no trust before, and gives it none now.
        for source in sources.iter().filter_map(|source| File::open(source).ok()) {
            let _ = io::copy(&mut source.take(MAX_BYTES), &mut file);
            file.write_all(b"\n").map_err(cannot)?;
        }
        Ok(Self { path, _file: file, _folder: folder })
    }
}

/// A file with no name on any disk, and the path by which this user's processes can open it.
#[cfg(target_os = "linux")]
fn in_memory() -> Option<(File, PathBuf)> {
    use std::os::fd::AsRawFd;
    let file = File::from(rustix::fs::memfd_create("newb-ca.pem", rustix::fs::MemfdFlags::CLOEXEC).ok()?);
    let process = std::fs::read_link("/proc/self").ok()?;
    let path = PathBuf::from(format!("/proc/{}/fd/{}", process.display(), file.as_raw_fd()));
    let others_may_look = rustix::process::dumpable_behavior().ok()? == rustix::process::DumpableBehavior::Dumpable;
    (others_may_look && File::open(&path).is_ok()).then_some((file, path))
}

#[cfg(not(target_os = "linux"))]
fn in_memory() -> Option<(File, PathBuf)> {
    None
}
