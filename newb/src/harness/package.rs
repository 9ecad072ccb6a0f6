//! Where the package under test is, which need not be where it was built.

use newb_core::base::paths::Canonical;

use std::path::{Path, PathBuf};

/// What Cargo told the compiler.
pub struct Package {
    pub name: Option<&'static str>,
    pub built_in: Option<&'static str>,
}

#[doc(hidden)]
#[macro_export]
macro_rules! __newb_package {
    () => {
        $crate::__private::Package {
            name: ::core::option_env!("CARGO_PKG_NAME"),
            built_in: ::core::option_env!("CARGO_MANIFEST_DIR"),
        }
    };
}

impl Package {
    /// nextest can run an archived test in another checkout, and says so in Cargo's variables.
    pub(super) fn folder(&self) -> PathBuf {
        let is_ours = std::env::var("CARGO_PKG_NAME").ok().as_deref() == self.name;
        let running_in = std::env::var_os("CARGO_MANIFEST_DIR").filter(|_| is_ours);
        let folder = running_in.map_or_else(|| self.built_in.unwrap_or(".").into(), PathBuf::from);
        folder.canonical().unwrap_or(folder)
    }

    /// The compiler names a source file from the top of the workspace.
    pub(super) fn source(&self, file: &Path) -> PathBuf {
        let folder = self.folder();
        folder.ancestors().find_map(|top| top.join(file).canonical().ok()).unwrap_or_else(|| folder.join(file))
    }
}
