//! Runs a `#[newb_test]` in an ordinary test target, under Rust's own runner.

use std::io::Write;

use super::rust_test::RustTest;

impl RustTest {
    pub fn run_under_libtest(&self) {
        let (verdict, _) = self.run();
        let failed = verdict.error.is_some();
        // libtest would hide `eprintln!` from a test that passes.
        for notice in &verdict.notices {
            let _ = std::io::stderr().write_all(format!("{}: {notice}\n", self.name()).as_bytes());
        }
        #[cfg(feature = "full")]
        super::runner::publish_one(self, verdict);
        if failed {
            // The cause has been printed. This fails the test without a second message.
            std::panic::resume_unwind(Box::new(()));
        }
    }
}
