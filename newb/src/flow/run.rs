//! One run of one test: what all of its flows share. Only the macro or the runner knows that a
//! test passed, so only they call `finish`, which is what saves its cassettes.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use newb_core::base::error::{Error, Result};
use newb_core::base::log;
use newb_core::cassette::{Cassette, Masker, TestId};
use newb_core::settings::{Flags, Settings};
use newb_core::terminal::ScreenHistory;
use parking_lot::Mutex;

use super::review::Review;
use super::{Step, Unreached, plain_test};
use crate::model::{self, Choice};

thread_local! {
    static CURRENT: RefCell<Option<Arc<TestRun>>> = const { RefCell::new(None) };
}

pub(crate) struct TestRun {
    pub id: TestId,
    pub settings: Arc<Settings>,
    pub masker: Masker,
    pub cassette: Arc<Cassette>,
    #[cfg(feature = "full")]
    pub traffic: super::traffic::Shared,
    #[cfg(feature = "full")]
    pub(super) snapshots: super::snapshot::Taken,
    pub own_model: Option<String>,
    pub(super) home: super::environment::LazyHome,
    events: Mutex<Events>,
    listener: OnceLock<Listener>,
    review: OnceLock<Arc<Review>>,
}

type Listener = Box<dyn Fn(&Step) + Send + Sync>;

#[derive(Default)]
struct Events {
    flows: usize,
    steps: Vec<Step>,
    #[cfg_attr(not(feature = "full"), allow(dead_code))]
    unreached: Vec<Unreached>,
    screen_histories: Vec<(usize, ScreenHistory)>,
    notices: Vec<String>,
    worst: Option<Error>,
    late: Option<Error>,
}

/// While it lives, flows made on this thread belong to the test that was entered.
pub(crate) struct Entered(Option<Arc<TestRun>>);

impl Drop for Entered {
    fn drop(&mut self) {
        CURRENT.set(self.0.take());
    }
}

/// The settings of the package under test, read once.
pub(crate) fn package_settings() -> Result<Arc<Settings>> {
    static SETTINGS: OnceLock<Result<Arc<Settings>>> = OnceLock::new();
    let package = || std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default();
    SETTINGS.get_or_init(|| Settings::load(&package(), &Flags::default()).map(Arc::new)).clone()
}

impl TestRun {
    pub(crate) fn new(id: TestId, settings: Arc<Settings>, own_model: Option<String>) -> Result<Arc<Self>> {
        let cassette = Cassette::open(&id, &settings, &Masker::inherited())?;
        Self::with_cassette(id, settings, own_model, cassette)
    }

    fn with_cassette(
        id: TestId,
        settings: Arc<Settings>,
        own_model: Option<String>,
        cassette: Arc<Cassette>,
    ) -> Result<Arc<Self>> {
        let masker = cassette.masker().clone();
        settings.credentials.iter().for_each(|(name, key)| masker.hide(name, key.clone()));
        Ok(Arc::new(Self {
            cassette,
            id,
            settings,
            masker,
            #[cfg(feature = "full")]
            traffic: Default::default(),
            #[cfg(feature = "full")]
            snapshots: Default::default(),
            own_model,
            home: Default::default(),
            events: Mutex::default(),
            listener: OnceLock::new(),
            review: Review::of_this_process().map(OnceLock::from).unwrap_or_default(),
        }))
    }

    /// With no `name`, only pins and a model's answers are saved, under the name of the test in `file`.
    pub(super) fn for_plain_test(name: Option<&str>, file: &str, command: &str) -> Result<Arc<Self>> {
        let settings = package_settings()?;
        let id = name.map_or_else(|| TestId::new("unnamed", "flow"), |name| TestId::new("named", name));
        let cassette = match name {
            Some(_) => plain_test::open(&id, &settings)?,
            None => plain_test::shared(&plain_test::id(file, command), &settings)?,
        };
        Self::with_cassette(id, settings, None, cassette)
    }

    pub(crate) fn enter(self: &Arc<Self>) -> Entered {
        Entered(CURRENT.replace(Some(Arc::clone(self))))
    }

    pub(crate) fn current() -> Option<Arc<Self>> {
        CURRENT.with_borrow(Clone::clone)
    }

    /// The model for a flow that names `own`. Call it only when replay cannot serve.
    pub(crate) fn model(&self, own: Option<&str>) -> Result<Choice> {
        model::choose(&self.settings, own.or(self.own_model.as_deref()), &self.masker)
    }

    #[cfg_attr(not(feature = "full"), allow(dead_code))]
    pub(crate) fn put_under(&self, review: &Arc<Review>) {
        self.review.get_or_init(|| Arc::clone(review));
    }

    pub(super) fn review(&self) -> Option<Arc<Review>> {
        self.review.get().cloned()
    }

    /// Whether it is a test in a tests file, not one in Rust.
    pub(super) fn is_yaml(&self) -> bool {
        self.id.file.is_absolute() && self.id.file.extension().is_none_or(|extension| extension != "rs")
    }

    /// `listener` gets each step as it ends, masked with the secrets that are known by then.
    #[cfg_attr(not(feature = "full"), allow(dead_code))]
    pub(crate) fn listen(&self, listener: impl Fn(&Step) + Send + Sync + 'static) {
        self.listener.get_or_init(|| Box::new(listener));
    }

    pub(super) fn tell_listener(&self, step: &Step) {
        self.listener.get().inspect(|listener| listener(&step.masked(&self.masker)));
    }

    /// A line for stderr, held back so that parallel tests do not mix theirs.
    pub(crate) fn notice(&self, text: impl Into<String>) {
        self.events.lock().notices.push(text.into());
    }

    pub(crate) fn take_notices(&self) -> Vec<String> {
        let notices = std::mem::take(&mut self.events.lock().notices);
        notices.iter().map(|notice| log::inert(&self.masker.mask(notice))).collect()
    }

    /// The transcript, masked with every secret that is known by now.
    pub(crate) fn steps(&self) -> Vec<Step> {
        self.events.lock().steps.iter().map(|step| step.masked(&self.masker)).collect()
    }

    /// The transcript as it was written. Nothing of it may be shown before it is masked.
    #[cfg_attr(not(feature = "full"), allow(dead_code))]
    pub(crate) fn unmasked_steps(&self) -> Vec<Step> {
        self.events.lock().steps.clone()
    }

    #[cfg_attr(not(feature = "full"), allow(dead_code))]
    pub(crate) fn leave_unreached(&self, steps: impl IntoIterator<Item = Unreached>) {
        self.events.lock().unreached.extend(steps);
    }

    /// Masked.
    #[cfg_attr(not(feature = "full"), allow(dead_code))]
    pub(crate) fn unreached(&self) -> Vec<Unreached> {
        let masked = |step: &Unreached| Unreached { place: step.place.clone(), text: self.masker.mask(&step.text) };
        self.events.lock().unreached.iter().map(masked).collect()
    }

    /// What the programs of ended flows wrote, each with its own number. Unmasked.
    #[cfg_attr(not(feature = "full"), allow(dead_code))]
    pub(crate) fn screen_histories(&self) -> Vec<(usize, ScreenHistory)> {
        self.events.lock().screen_histories.clone()
    }

    /// The first error of the farthest-reaching kind, even if the test's body swallowed it.
    pub(crate) fn worst(&self) -> Option<Error> {
        self.events.lock().worst.clone()
    }

    /// What went wrong as a flow was dropped.
    pub(crate) fn take_late(&self) -> Option<Error> {
        self.events.lock().late.take()
    }

    /// For a test whose body passed: reports what went wrong as its flows ended, or else saves
    /// its cassettes.
    pub(crate) fn finish(&self) -> Result<()> {
        if let Some(error) = self.take_late() {
            return Err(error);
        }
        let commit = || {
            #[cfg(feature = "full")]
            {
                let notice = |text: String| self.notice(text);
                self.traffic.commit(notice).and_then(|()| self.snapshots.commit(&self.masker, notice))?;
            }
            self.cassette.commit().map(|notices| self.events.lock().notices.extend(notices))
        };
        commit().inspect_err(|error| self.raise(error))
    }

    pub(crate) fn raise(&self, error: &Error) {
        let worst = &mut self.events.lock().worst;
        if worst.as_ref().is_none_or(|worst| error.kind() > worst.kind()) {
            *worst = Some(error.clone());
        }
    }

    /// Fails the test from where no error can be returned.
    pub(crate) fn fail_late(&self, error: Error) {
        self.raise(&error);
        self.events.lock().late.get_or_insert(error);
    }

    pub(super) fn keep_screens(&self, flow: usize, history: ScreenHistory) {
        self.events.lock().screen_histories.push((flow, history));
    }

    /// The number of a new flow, or of a flow's further program, from 0.
    pub(super) fn add_flow(&self) -> usize {
        let mut events = self.events.lock();
        events.flows += 1;
        events.flows - 1
    }

    /// `look` must not call back into this run.
    pub(super) fn with_steps<T>(&self, look: impl FnOnce(&mut Vec<Step>) -> T) -> T {
        look(&mut self.events.lock().steps)
    }
}

/// What a verb does with the result of its `try_` twin.
#[track_caller]
pub(crate) fn or_panic<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => {
            TestRun::current().inspect(|run| run.raise(&error));
            panic!("{error}")
        }
    }
}
