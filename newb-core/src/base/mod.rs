//! What every other module may use: the error type, secrets, text files, paths and temporary folders.
//! Nothing here knows what a test is.

pub mod copy;
pub mod error;
pub mod html;
pub mod log;
pub mod paths;
pub mod rewrite;
pub mod scratch;
pub mod secret;
pub mod separators;
pub mod system;
pub mod text;
