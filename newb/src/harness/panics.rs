//! Catches a test's panic together with its place. The message is printed as usual, unless it
//! holds one of the test's secrets or a CI runner's command.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, PanicHookInfo};
use std::path::{Path, PathBuf};
use std::sync::Once;

use newb_core::base::log;
use newb_core::cassette::Masker;

pub(super) struct Panic {
    /// Not masked. Empty for a panic with a value that is not text.
    pub message: String,
    pub place: Option<(PathBuf, usize)>,
}

impl Panic {
    /// A verb panics at its caller's line, so a place in newb's own source means a bug in newb.
    pub(super) fn is_our_own(&self) -> bool {
        let ours = [Path::new(file!()).ancestors().nth(2), newb_core::source_folder()];
        self.place.as_ref().is_some_and(|(file, _)| ours.into_iter().flatten().any(|ours| file.starts_with(ours)))
    }
}

struct Watch {
    masker: Masker,
    place: Option<(PathBuf, usize)>,
}

thread_local! {
    static WATCH: RefCell<Option<Watch>> = const { RefCell::new(None) };
}

pub(super) fn catch<T>(masker: &Masker, body: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| match WATCH.try_with(|watch| note(watch, panic)) {
            Ok(Some(masked)) => eprintln!("{masked}"),
            _ => usual(panic),
        }));
    });
    let outer = WATCH.replace(Some(Watch { masker: masker.clone(), place: None }));
    let outcome = std::panic::catch_unwind(AssertUnwindSafe(body));
    let place = WATCH.replace(outer).and_then(|watch| watch.place);
    outcome.map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        Panic { message: message.unwrap_or_default().to_owned(), place }
    })
}

/// Keeps the panic's place, and gives its masked text if that differs from the real one.
fn note(watch: &RefCell<Option<Watch>>, panic: &PanicHookInfo<'_>) -> Option<String> {
    let mut watch = watch.try_borrow_mut().ok()?;
    let watch = watch.as_mut()?;
    watch.place = panic.location().map(|place| (place.file().into(), place.line() as usize));
    let text = panic.to_string();
    Some(log::without_commands(&watch.masker.mask(&text))).filter(|masked| *masked != text)
}
