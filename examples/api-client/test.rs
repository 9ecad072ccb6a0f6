//! The test of the `forecast` program.
