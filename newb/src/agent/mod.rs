//! Everything said to a model. What a model says is checked by code before it is trusted or stored.

#[cfg(feature = "full")]
pub(crate) mod attempt;
#[cfg(feature = "full")]
mod offline;
pub(crate) mod planning;
#[cfg(feature = "full")]
pub(crate) mod reading;

#[cfg(feature = "full")]
pub(crate) use offline::Named;
