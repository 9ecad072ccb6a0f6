//! What decides a scenario's steps that read no screen: a command's status and streams, and files.

mod content;
mod file;
mod processes;
mod run;

pub use content::{Comparison, ContentCheck, Mismatch, OnMismatch, excerpt};
pub use file::{FileCheck, describe_tree, no_file};
pub use processes::Processes;
pub use run::{Output, Run, RunParts, Stream};

/// Whether `${name}` can stand for a captured value or a parameter.
pub fn check_value_name(name: &str) -> Result<(), String> {
    let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    is_word.then_some(()).ok_or_else(|| format!("`{name}` cannot name a value. Use a word such as `port`."))
}
