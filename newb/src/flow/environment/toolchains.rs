//! Toolchains that are installed in the user's real home look for themselves under `HOME`.
//! These variables tell them where they are, so that they start under another.

use std::io;
use std::path::{Path, PathBuf};

/// A variable, and the folder in the real home that its tool takes when it is unset.
const IN_HOME: [(&str, &str); 14] = [
    ("RUSTUP_HOME", ".rustup"),
    ("CARGO_HOME", ".cargo"),
    ("PYENV_ROOT", ".pyenv"),
    ("UV_PYTHON_INSTALL_DIR", ".local/share/uv/python"),
    ("NVM_DIR", ".nvm"),
    ("VOLTA_HOME", ".volta"),
    ("NODENV_ROOT", ".nodenv"),
    ("COREPACK_HOME", ".cache/node/corepack"),
    ("RBENV_ROOT", ".rbenv"),
    ("ASDF_DATA_DIR", ".asdf"),
    ("MISE_DATA_DIR", ".local/share/mise"),
    ("SDKMAN_DIR", ".sdkman"),
    ("GOMODCACHE", "go/pkg/mod"),
    ("GOCACHE", ".cache/go-build"),
];

/// What to set. `private` is a folder of the test's own, which takes whatever its programs install.
pub(super) fn variables(private: &Path) -> io::Result<Vec<(&'static str, PathBuf)>> {
    let real = dirs::home_dir();
    let given = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let usual = |folder: &str| Some(real.as_ref()?.join(folder)).filter(|folder| folder.is_dir());
    let unset = IN_HOME.into_iter().filter(|(name, _)| given(name).is_none());
    let mut variables: Vec<_> = unset.filter_map(|(name, folder)| Some((name, usual(folder)?))).collect();
    variables.push(("CARGO_INSTALL_ROOT", private.join("home/.cargo")));

    let own_base = private.join("python");
    if let Some(base) = given("PYTHONUSERBASE").or_else(|| usual(".local"))
        && lend_python_packages(&base, &own_base)?
    {
        variables.push(("PYTHONUSERBASE", own_base));
    }
    Ok(variables)
}

/// Lets Python import what `pip install --user` put in `base`, while it installs into `own_base`.
/// False if there is nothing to lend.
fn lend_python_packages(base: &Path, own_base: &Path) -> io::Result<bool> {
    let mut has_lent = false;
    for version in base.join("lib").read_dir().into_iter().flatten().flatten() {
        let packages = std::path::absolute(version.path().join("site-packages"))?;
        if packages.is_dir() {
            let own = own_base.join("lib").join(version.file_name()).join("site-packages");
            let bytes = packages.as_os_str().as_encoded_bytes();
            let line = format!("import os, site; site.addsitedir(os.fsdecode(bytes({bytes:?})))\n");
            std::fs::create_dir_all(&own)?;
            std::fs::write(own.join("newb-user-packages.pth"), line)?;
            has_lent = true;
        }
    }
    Ok(has_lent)
}
