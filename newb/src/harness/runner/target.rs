//! What `newb::main!()` knows of its test target.

use crate::harness::package::Package;
use crate::harness::rust_test::RustTest;

// Not a list that the linker gathers: MinGW's leaves that empty, and the run would pass with no tests.
inventory::collect!(RustTest);

pub struct Target {
    pub package: Package,
    pub name: &'static str,
    /// Where to look for tests files, from the package's folder.
    pub folder: Option<&'static str>,
    pub dropped: &'static [DroppedTest],
}

/// A plain `#[test]` in the target's source, which the compiler has left out.
pub struct DroppedTest {
    pub name: &'static str,
    pub file: &'static str,
    pub line: u32,
}
