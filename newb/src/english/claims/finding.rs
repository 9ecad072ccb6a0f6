//! What comes of one reading of a claim: its evidence, or a doubt.

use newb_core::plan::{Check, Evidence};

use crate::english::scene::Scene;
use crate::english::statement::ScreenText;

/// What a claim is read against. Each kind of claim adds its own methods.
pub(super) struct Reader<'a> {
    pub scene: &'a Scene<'a>,
    pub page: ScreenText<'a>,
}

/// Why a claim is not found to hold.
#[derive(Clone, Debug)]
pub(crate) enum Doubt {
    /// It is read, and is false. The check says the same as the claim, as nearly as one can.
    False {
        why: String,
        check: Option<Box<Check>>,
        /// It takes some words for a name that the screen lacks, so it gives way to a reading that holds.
        is_supposed: bool,
    },
    /// The words are not understood here. The reason may be empty.
    Unclear(String),
    /// Two readings differ.
    Ambiguous(String),
    NeedsWholeList,
}

pub(crate) type Finding = Result<Evidence, Doubt>;

/// A reading that is simply not the right one.
pub(super) const UNREAD: Doubt = Doubt::Unclear(String::new());

pub(super) fn is_false(why: impl Into<String>, check: impl Into<Option<Check>>) -> Doubt {
    Doubt::False { why: why.into(), check: check.into().map(Box::new), is_supposed: false }
}

impl Doubt {
    pub(super) fn supposed(mut self) -> Self {
        if let Self::False { is_supposed, .. } = &mut self {
            *is_supposed = true;
        }
        self
    }

    pub(super) fn is_supposed(&self) -> bool {
        matches!(self, Self::False { is_supposed: true, .. })
    }
}

pub(super) fn require(is_read: bool) -> Result<(), Doubt> {
    is_read.then_some(()).ok_or(UNREAD)
}

/// All of them, unless one is false.
pub(super) fn all(findings: impl IntoIterator<Item = Finding>) -> Finding {
    let (held, doubts): (Vec<_>, Vec<_>) = findings.into_iter().partition(Result::is_ok);
    let most_telling =
        doubts.into_iter().filter_map(Result::err).min_by_key(|doubt| !matches!(doubt, Doubt::Unclear(_)));
    most_telling.map_or_else(|| Ok(held.into_iter().flatten().fold(Evidence::default(), Evidence::and)), Err)
}
