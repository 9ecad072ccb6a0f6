//! Turns a run driven by hand into a test.
