//! All that a newcomer is given: a few temporary folders, and the package's programs.
//! Every runtime shows the same folders, so a recording made in one replays in another.

use std::path::{Path, PathBuf};

use newb_core::base::error::{Error, Result};
use newb_core::base::paths::Canonical;
use newb_core::base::scratch::Scratch;
use newb_core::base::system;

/// Both spellings are in use.
pub(super) const PROXY_VARIABLES: [&str; 10] = [
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "FTP_PROXY",
    "ALL_PROXY",
    "NO_PROXY",
    "http_proxy",
    "https_proxy",
    "ftp_proxy",
    "all_proxy",
    "no_proxy",
];

pub(super) const MIRROR_VARIABLES: [&str; 5] =
    ["PIP_INDEX_URL", "UV_DEFAULT_INDEX", "NPM_CONFIG_REGISTRY", "npm_config_registry", "GOPROXY"];
/// pip and Node bring their own certificates, and trust the system's only when told.
pub(super) const CERTIFICATE_VARIABLES: [&str; 4] =
    ["NODE_EXTRA_CA_CERTS", "PIP_CERT", "REQUESTS_CA_BUNDLE", "SSL_CERT_FILE"];
pub(super) const CERTIFICATE_FOLDERS: [&str; 3] = ["/etc/pki/ca-trust", "/etc/pki/tls/certs", "/etc/ssl/certs"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Folder {
    Work,
    Home,
    Temp,
    Docs,
    /// Where newb leaves the next command.
    Control,
    Programs,
}

impl Folder {
    const MOUNTED: [Self; 5] = [Self::Work, Self::Home, Self::Temp, Self::Docs, Self::Control];

    /// Recorded commands may hold these paths, so they never change.
    pub(crate) fn path(self) -> &'static str {
        match self {
            Self::Work => "/work",
            Self::Home => "/home/newcomer",
            Self::Temp => "/tmp",
            Self::Docs => "/docs",
            Self::Control => "/newb/control",
            Self::Programs => "/newb/bin",
        }
    }
}

pub(super) struct Mount {
    pub source: PathBuf,
    pub target: PathBuf,
    pub writable: bool,
}

pub(crate) struct RuntimeFolders {
    /// With no link in it, as `pwd` prints it.
    pub(super) root: PathBuf,
    programs: Vec<PathBuf>,
    pub network: bool,
    /// The user's folders that must stay out of sight even if they lie inside a system folder.
    pub private: Vec<PathBuf>,
    _scratch: Scratch,
}

impl RuntimeFolders {
    pub(crate) fn new() -> Result<Self> {
        let scratch = Scratch::new()?;
        let root = scratch.path().canonical().map_err(cannot_furnish)?;
        let private = dirs::home_dir().into_iter().chain([std::env::temp_dir()]).collect();
        let folders = Self { root, programs: Vec::new(), network: false, private, _scratch: scratch };
        for folder in Folder::MOUNTED.into_iter().chain([Folder::Programs]) {
            std::fs::create_dir_all(folders.outside(folder)).map_err(cannot_furnish)?;
        }
        Ok(folders)
    }

    /// Gives the newcomer the programs in these folders, and nothing else there: below them, Cargo
    /// keeps the compiled tests.
    pub(crate) fn add_programs(&mut self, folders: &[PathBuf]) -> Result<()> {
        let entries = folders.iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
        for entry in entries {
            let (file, link) = (entry.path(), self.outside(Folder::Programs).join(entry.file_name()));
            if system::is_executable(&file) && !link.exists() {
                let file = std::path::absolute(file).map_err(cannot_furnish)?;
                system::link_program(&file, &link).map_err(cannot_furnish)?;
                self.programs.push(file);
            }
        }
        Ok(())
    }

    /// Where the folder is on this machine.
    pub(crate) fn outside(&self, folder: Folder) -> PathBuf {
        self.root.join(&folder.path()[1..])
    }

    pub(super) fn mounts(&self) -> impl Iterator<Item = Mount> {
        let folders = Folder::MOUNTED.into_iter().map(|folder| Mount {
            source: self.outside(folder),
            target: folder.path().into(),
            writable: matches!(folder, Folder::Work | Folder::Home | Folder::Temp),
        });
        folders.chain(self.programs.iter().map(|file| Mount {
            source: file.clone(),
            target: Path::new(Folder::Programs.path()).join(file.file_name().unwrap_or_default()),
            writable: false,
        }))
    }
}

impl Mount {
    /// The value of `--mount`, which docker, podman and apptainer all read as a line of CSV.
    pub(super) fn as_option(&self) -> String {
        let field = |key: &str, path: &Path| format!("\"{key}={}\"", path.display().to_string().replace('"', "\"\""));
        let access = if self.writable { "" } else { ",readonly" };
        format!("type=bind,{},{}{access}", field("source", &self.source), field("destination", &self.target))
    }
}

fn cannot_furnish(cause: std::io::Error) -> Error {
    Error::undecided(format!("Cannot make the newcomer's folders: {cause}."))
}
