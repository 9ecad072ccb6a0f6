//! `newb review`: finds what tests would have to expect in order to pass, and saves what the author accepts.
//! A change is offered only if its whole test passes with it, and the tests run sealed: nothing is recorded.

mod columns;
mod inline;
mod offers;
mod rust_test;
mod scalar;
mod subject;

pub(crate) use columns::side_by_side;
pub(crate) use offers::{Offer, Offers};
pub(crate) use rust_test::RustSubject;
pub(crate) use subject::{Examined, Subject};
