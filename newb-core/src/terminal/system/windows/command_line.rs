//! A program gets its arguments as one line, and its variables as one block. Each argument stays one, and stays text.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::path::Path;

use super::shell;
use crate::base::system::variable_name;

const QUOTE: u16 = b'"' as u16;
const BACKSLASH: u16 = b'\\' as u16;

/// With a null at its end, and none before.
pub(super) fn wide(text: impl AsRef<OsStr>) -> io::Result<Vec<u16>> {
    let units: Vec<u16> = text.as_ref().encode_wide().collect();
    if units.contains(&0) {
        Err(io::Error::other("its command has a null character"))
    } else {
        Ok([units, vec![0]].concat())
    }
}

/// The file to execute, and its line.
pub(super) fn of(file: &Path, arguments: &[OsString]) -> io::Result<(Vec<u16>, Vec<u16>)> {
    let is_batch =
        file.extension().is_some_and(|end| end.eq_ignore_ascii_case("cmd") || end.eq_ignore_ascii_case("bat"));
    let words = || std::iter::once(file.as_os_str()).chain(arguments.iter().map(OsString::as_os_str));
    let mut line = Vec::new();
    for word in words() {
        let is_for_msys = !line.is_empty() && shell::is_msys(file);
        line.extend((!line.is_empty()).then_some(u16::from(b' ')));
        if is_for_msys {
            line.extend(wide(shell::quoted(word))?.iter().take_while(|unit| **unit != 0));
            continue;
        }
        add_quoted(&mut line, &wide(word)?, if is_batch { " \t&|<>^(),;=!" } else { " \t\n\"" });
    }
    if !is_batch {
        return Ok((wide(file)?, [line, vec![0]].concat()));
    }
    if words().any(|word| word.as_encoded_bytes().iter().any(|byte| b"\"%\r\n".contains(byte))) {
        return Err(io::Error::other(
            "a batch file would read a `\"`, a `%` or a line end in an argument as its own code",
        ));
    }
    let cmd =
        Path::new(&std::env::var_os("SystemRoot").unwrap_or_else(|| r"C:\Windows".into())).join(r"System32\cmd.exe");
    Ok((wide(cmd)?, [r#"cmd.exe /d /v:off /s /c ""#.encode_utf16().collect(), line, vec![QUOTE, 0]].concat()))
}

/// As the C runtime reads it: backslashes are doubled only before a quote.
fn add_quoted(line: &mut Vec<u16>, word: &[u16], special: &str) {
    let word = &word[..word.len() - 1];
    if !word.is_empty() && !special.encode_utf16().any(|unit| word.contains(&unit)) {
        return line.extend(word);
    }
    line.push(QUOTE);
    let mut backslashes = 0;
    for &unit in word {
        if unit == QUOTE {
            line.extend(std::iter::repeat_n(BACKSLASH, backslashes + 1));
        }
        backslashes = if unit == BACKSLASH { backslashes + 1 } else { 0 };
        line.push(unit);
    }
    line.extend(std::iter::repeat_n(BACKSLASH, backslashes).chain([QUOTE]));
}

/// Sorted, with each name once in any letter case.
pub(super) fn variables(env: &BTreeMap<OsString, OsString>) -> io::Result<Vec<u16>> {
    let (env, mut block): (BTreeMap<_, _>, _) =
        (env.iter().map(|(name, value)| (variable_name(name), value)).collect(), Vec::new());
    for (name, value) in env {
        block.extend(wide([name.as_os_str(), value].join(OsStr::new("=")))?);
    }
    Ok([block, vec![0, 0]].concat())
}
