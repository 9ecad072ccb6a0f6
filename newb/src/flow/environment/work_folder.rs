//! The temporary folder that a test works in, and its stand-in programs.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path};

use newb_core::base::error::{Error, Result};
use newb_core::base::scratch::Scratch;
use newb_core::base::system;
use newb_core::cassette::Masker;

/// Why a file of this name cannot be written in a work folder.
pub(crate) fn file_name_fault(path: &Path) -> Option<String> {
    let stays = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    (!stays || path.file_name().is_none()).then(|| {
        format!("`{}` is not a path inside the work folder. Leave out `..` and a leading `/`.", path.display())
    })
}

pub(crate) fn stub_name_fault(name: &str) -> Option<String> {
    (Path::new(name).file_name().is_none_or(|own| own != name))
        .then(|| format!("`{name}` is not the bare name of a program, like `docker`."))
}

/// A name that ends in `/` is a folder. A file that starts with `#!` is made executable.
pub(in crate::flow) fn write_files(folder: &Path, files: &[(String, Vec<u8>)], masker: &Masker) -> Result<()> {
    for (name, contents) in files {
        let name = masker.expand(name);
        file_name_fault(name.as_ref()).map_or(Ok(()), |fault| Err(Error::undecided(fault)))?;
        let (file, text) = (folder.join(&name), str::from_utf8(contents).map(|text| masker.expand(text)));
        let written = match name.ends_with('/') {
            true => fs::create_dir_all(&file),
            false => write(&file, text.as_ref().map_or(contents, |text| text.as_bytes())),
        };
        written.map_err(|cause| Error::undecided(format!("Cannot write {name} in the work folder: {cause}.")))?;
    }
    Ok(())
}

/// A folder of programs. A script with no `#!` line is for `sh`.
pub(super) fn write_stubs(stubs: &[(String, String)], masker: &Masker) -> Result<Scratch> {
    if cfg!(windows) {
        return Err(Error::undecided(
            "A stub is a script, which Windows would pass over to run the real program.\nRun this test on another system.",
        ));
    }
    let folder = Scratch::new()?;
    for (name, script) in stubs {
        stub_name_fault(name).map_or(Ok(()), |fault| Err(Error::undecided(fault)))?;
        let script = match script.starts_with("#!") {
            true => masker.expand(script),
            false => newb_core::terminal::shell::standalone(script, &|name| masker.value(name)),
        };
        write(&folder.path().join(name), script.as_bytes())
            .map_err(|cause| Error::undecided(format!("Cannot write the stub `{name}`: {cause}.")))?;
    }
    Ok(folder)
}

fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = File::create(path)?;
    file.write_all(contents)?;
    if contents.starts_with(b"#!") {
        system::make_executable(&file)?;
        // It cannot be executed while a process that another test has just forked holds it open for
        // writing. The lock lasts until the last such copy has been closed.
        file.lock()?;
        drop(file);
        File::open(path)?.lock_shared()?;
    }
    Ok(())
}
