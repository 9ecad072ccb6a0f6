//! A plain `#[test]` has no runner to name it, or to say that it passed. So its pins go by its file
//! and its thread's name, and are saved if that thread ends with no panic.

use std::cell::{Cell, RefCell};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};

use newb_core::base::error::{Error, Result};
use newb_core::base::paths::Canonical;
use newb_core::base::text;
use newb_core::cassette::{Cassette, Masker, TestId};
use newb_core::settings::Settings;
use parking_lot::Mutex;

thread_local! {
    static HAS_PANICKED: Cell<bool> = const { Cell::new(false) };
    static OPEN: RefCell<Open> = const { RefCell::new(Open(Vec::new())) };
}

/// What went wrong where no panic could report it.
static FAULTS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// The cassettes of this thread's flows.
struct Open(Vec<(TestId, Arc<Cassette>)>);

impl Drop for Open {
    fn drop(&mut self) {
        for (test, cassette) in self.0.drain(..).filter(|_| !HAS_PANICKED.get()) {
            save(&test, &cassette).unwrap_or_else(|error| fail_the_run(&test.name, &error));
        }
    }
}

fn save(test: &TestId, cassette: &Cassette) -> Result<()> {
    // libtest would hide `eprintln!` from a test that passes.
    let tell = |notice: String| drop(std::io::stderr().write_all(format!("{}: {notice}\n", test.name).as_bytes()));
    cassette.commit().map(|notices| notices.into_iter().for_each(tell))
}

/// The name of a thread that is a test's own. A doctest has none, nor has a thread that a test started.
fn test_name() -> Option<String> {
    std::thread::current().name().filter(|name| *name != "main").map(str::to_owned)
}

/// `file` is as the compiler names it, from the top of the workspace.
pub(super) fn id(file: &str, command: &str) -> TestId {
    let package = std::env::var_os("CARGO_MANIFEST_DIR").map_or_else(|| PathBuf::from("."), PathBuf::from);
    let package = package.canonical().unwrap_or(package);
    let name = test_name().unwrap_or_else(|| format!("{}{}", TestId::NAMELESS, &text::digest(command)[..12]));
    // Rustdoc merges a crate's doctests into one such file, in a folder that is new on each run.
    if Path::new(file).file_name().is_some_and(|name| name.to_string_lossy().starts_with("doctest_bundle_")) {
        return TestId::new(package.join("doctests"), name);
    }
    let source = package.ancestors().find_map(|top| top.join(file).canonical().ok());
    TestId::new(source.unwrap_or_else(|| package.join(file)), name)
}

/// The cassette that all of this thread's flows share.
pub(super) fn shared(test: &TestId, settings: &Settings) -> Result<Arc<Cassette>> {
    let known = OPEN
        .with_borrow(|Open(open)| open.iter().find(|(own, _)| own == test).map(|(_, cassette)| Arc::clone(cassette)));
    known.map_or_else(|| open(test, settings), Ok)
}

/// A cassette that is saved when this thread ends.
pub(super) fn open(test: &TestId, settings: &Settings) -> Result<Arc<Cassette>> {
    static HOOK: Once = Once::new();
    if !std::thread::panicking() {
        HOOK.call_once(|| {
            let usual = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                note_panic();
                usual(panic);
            }));
        });
    }
    let cassette = Cassette::open(test, settings, &Masker::inherited())?;
    OPEN.with_borrow_mut(|Open(open)| open.push((test.clone(), Arc::clone(&cassette))));
    Ok(cassette)
}

pub(super) fn note_panic() {
    HAS_PANICKED.set(true);
}

/// A process need not run the destructors of its main thread, so there a flow saves as it ends.
pub(super) fn end_flow(cassette: &Arc<Cassette>) -> Result<()> {
    let own = OPEN.try_with(|open| {
        open.borrow().0.iter().find(|(_, own)| Arc::ptr_eq(own, cassette)).map(|(test, _)| test.clone())
    });
    let is_main = std::thread::current().name() == Some("main");
    own.ok().flatten().filter(|_| is_main).map_or(Ok(()), |test| save(&test, cassette))
}

/// Makes the process exit with a failure, even if `#[should_panic]` takes the panic for a pass.
pub(super) fn fail_the_run(test: &str, error: &Error) {
    extern "C" fn report() {
        let faults = FAULTS.lock().join("\n");
        let _ = std::io::stdout().flush();
        let _ =
            std::io::stderr().write_all(format!("\nerror: newb could not decide these tests:\n{faults}\n").as_bytes());
        // SAFETY: it ends the process at once, which is all that is left to do.
        unsafe { libc::_exit(101) }
    }
    let mut faults = FAULTS.lock();
    if faults.is_empty() {
        // SAFETY: `report` does not unwind, and uses nothing that has been destroyed by then.
        unsafe { libc::atexit(report) };
    }
    faults.push(format!("{test}:\n{}", text::indent(&error.to_string())));
}
