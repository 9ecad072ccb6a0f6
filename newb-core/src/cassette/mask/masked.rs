//! The proof that a value has been through a masker. Cassettes, snapshots, reports and models take nothing else.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::Masker;

/// Made only by `Masker::apply`, or read back from a file that was written from one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Masked<T>(T);

/// Something with text in it that may hold a secret.
pub trait Maskable {
    fn mask_with(&mut self, masker: &Masker);
}

impl Masker {
    pub fn apply<T: Maskable>(&self, mut value: T) -> Masked<T> {
        value.mask_with(self);
        Masked(value)
    }
}

impl<T> Masked<T> {
    /// The same contents in another form. `convert` must bring in no text from a program, a page or a model.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Masked<U> {
        Masked(convert(self.0))
    }

    pub fn try_map<U, E>(self, convert: impl FnOnce(T) -> Result<U, E>) -> Result<Masked<U>, E> {
        convert(self.0).map(Masked)
    }

    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T> Deref for Masked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> FromIterator<Masked<T>> for Masked<Vec<T>> {
    fn from_iter<I: IntoIterator<Item = Masked<T>>>(items: I) -> Self {
        Self(items.into_iter().map(Masked::into_inner).collect())
    }
}

impl Maskable for String {
    fn mask_with(&mut self, masker: &Masker) {
        *self = masker.mask(self);
    }
}
