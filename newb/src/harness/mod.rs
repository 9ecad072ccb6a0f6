//! What `#[newb_test]` and `newb::main!` expand to. Only this module and the suite know that a
//! test has passed, so only they let a cassette be saved.

#![allow(missing_docs, reason = "what is public here is hidden, and only the macros use it")]

mod libtest;
mod package;
mod panics;
mod returned;
#[cfg(feature = "full")]
mod runner;
mod rust_test;

pub(crate) mod public {
    /// The `main` of a test target with `harness = false`. It runs the target's
    /// [`#[newb_test]`](newb_test) functions and every `tests_newb.yaml` in the package.
    ///
    /// `newb::main!("folder")` looks for tests files in that folder of the package only.
    ///
    /// ```toml
    /// [[test]]
    /// name = "newb"
    /// harness = false
    /// ```
    ///
    /// ```no_run
    /// newb::main!();
    /// ```
    #[cfg(feature = "full")]
    pub use newb_macros::main;
    /// Makes a function a test that owns a cassette, which is saved only if the test passes.
    ///
    /// It works in any test target, under `cargo test` and `cargo nextest run`. The function may
    /// be `async`, may return `Result`, and takes `#[ignore]` and `#[should_panic]`. A missing
    /// recording, key or runtime never satisfies `#[should_panic]`.
    ///
    /// ```test_harness
    /// use newb::{Flow, newb_test};
    ///
    /// #[newb_test]
    /// fn greets() {
    ///     Flow::spawn("echo Hello").expect("Hello");
    /// }
    /// ```
    pub use newb_macros::newb_test;

    /// For the macros' own use. It may change in any release.
    #[doc(hidden)]
    pub mod __private {
        #[cfg(feature = "full")]
        pub use inventory;

        pub use crate::harness::package::Package;
        pub use crate::harness::returned::{Returned, block_on};
        #[cfg(feature = "full")]
        pub use crate::harness::runner::{DroppedTest, Target, main};
        pub use crate::harness::rust_test::RustTest;
        pub use crate::{__newb_package as package, __newb_register as register};
    }
}

#[doc(hidden)]
#[macro_export]
#[cfg(feature = "full")]
macro_rules! __newb_register {
    ($test:expr) => {
        $crate::__private::inventory::submit!($test);
    };
}

#[doc(hidden)]
#[macro_export]
#[cfg(not(feature = "full"))]
macro_rules! __newb_register {
    ($test:expr) => {};
}
