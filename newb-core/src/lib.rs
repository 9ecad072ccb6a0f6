//! What decides whether a [newb](https://docs.rs/newb) test passes: the terminal, exact steps, pins,
//! masking and cassettes. It knows nothing of English, models, HTTP or YAML, so it cannot guess.
//!
//! Depend on `newb`, not on this crate. Only what `newb` exports is kept from release to release.

pub mod base;
pub mod cassette;
pub mod pin;
pub mod plan;
pub mod scenario;
pub mod settings;
pub mod svg;
pub mod terminal;
pub mod whole_text;

/// The folder of this crate's source, as the place of a panic spells it.
pub fn source_folder() -> Option<&'static std::path::Path> {
    std::path::Path::new(file!()).parent()
}
