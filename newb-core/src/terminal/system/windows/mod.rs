//! Windows: ConPTY, anonymous pipes and job objects. Nothing tells what a program is waiting for.

mod command_line;
pub mod pipe;
pub mod pty;
pub mod shell;
pub mod tree;
