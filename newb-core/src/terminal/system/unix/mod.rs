//! What every Unix has.

pub mod pipe;
pub mod pty;
pub mod shell;
pub mod tree;
