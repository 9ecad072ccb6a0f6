//! Saves an edit to a file that a person wrote. Every byte outside the changed lines stays: the
//! encoding, a byte order mark, and each line's own end.

use crate::base::paths::Canonical;
use std::io::{self, Write};
use std::path::Path;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use similar::{Algorithm, DiffTag};

/// `old` is the file as `text::read` gave it, and `new` is that text, edited. It is an error if the file is no longer `old`.
pub fn rewrite(path: &Path, old: &str, new: &str) -> io::Result<()> {
    let path = path.canonical()?;
    let (bytes, permissions) = (std::fs::read(&path)?, path.metadata()?.permissions());
    let (encoding, mark) = encoding_rs::Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
    let saved = encoding.decode_without_bom_handling(&bytes[mark..]).0;
    if saved.replace("\r\n", "\n").replace('\r', "\n") != old {
        return Err(io::Error::other("it has changed since it was read"));
    }
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let (text, mut edited) = (with_line_ends_of(&saved, old, new), bytes[..mark].to_vec());
    match encoding {
        _ if encoding == UTF_16LE => edited.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        _ if encoding == UTF_16BE => edited.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        _ => edited.extend(text.as_bytes()),
    }
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    draft.write_all(&edited)?;
    draft.as_file().set_permissions(permissions)?;
    draft.as_file().sync_data()?;
    draft.persist(&path)?;
    Ok(())
}

/// A changed line ends as the one that it replaces did, and an added one as the line before it.
fn with_line_ends_of(saved: &str, old: &str, new: &str) -> String {
    let end_at = |(at, end): (usize, &'_ str)| match end {
        "\r" if saved[at..].starts_with("\r\n") => Some("\r\n"),
        "\r" => Some("\r"),
        _ => (!saved[..at].ends_with('\r')).then_some("\n"),
    };
    let ends: Vec<&str> = saved.match_indices(['\r', '\n']).filter_map(end_at).collect();
    let [old, new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let mut text = String::with_capacity(saved.len());
    for change in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, before, after): (DiffTag, _, _) = change.as_tag_tuple();
        for (index, line) in new[after].iter().enumerate() {
            let model = if tag == DiffTag::Equal {
                before.start + index
            } else {
                (before.start + index).min(before.end.saturating_sub(1))
            };
            let mut end = *ends.get(model).or(ends.last()).unwrap_or(&"\n");
            // These two would read as one line end.
            if *line == "\n" && end == "\n" && text.ends_with('\r') {
                end = "\r";
            }
            text.extend(line.strip_suffix('\n').map_or([*line, ""], |line| [line, end]));
        }
    }
    text
}
