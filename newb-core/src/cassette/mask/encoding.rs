//! The forms in which a secret is looked for.

/// A shorter secret is masked only as a whole word, or the password `a` would blot out everything.
pub const MIN_INSIDE_A_WORD: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// As it is, or with escapes.
    Plain,
    Base64,
    Hex,
}
