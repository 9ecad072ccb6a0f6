//! The one error type. Its text is written where the fault is found, for the person who reads it.

use std::fmt;

/// The result of a `try_` verb.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a step failed: what happened, where, and what to do next.
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// How far an error reaches, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ErrorKind {
    /// The product did not do what the test says.
    Failed,
    /// The test could not be carried out: no recording, model, runtime or verdict.
    /// This never satisfies `#[should_panic]`.
    Undecided,
    /// No test can get further: a bad flag, file or key. The program exits with 2.
    Fatal,
}

impl Error {
    #[doc(hidden)]
    pub fn failed(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Failed, message: message.into() }
    }

    #[doc(hidden)]
    pub fn undecided(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Undecided, message: message.into() }
    }

    #[doc(hidden)]
    pub fn fatal(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Fatal, message: message.into() }
    }

    /// Whether the product is at fault, or the test could not be carried out.
    ///
    /// ```
    /// use newb::{ErrorKind, Flow};
    ///
    /// let mut flow = Flow::spawn("echo Saved");
    /// assert_eq!(flow.try_see("Deleted").unwrap_err().kind(), ErrorKind::Failed);
    /// assert_eq!(flow.try_press("Entr").unwrap_err().kind(), ErrorKind::Undecided);
    /// ```
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The same kind of error with other text.
    #[doc(hidden)]
    pub fn reword(self, rewrite: impl FnOnce(&str) -> String) -> Self {
        Self { kind: self.kind, message: rewrite(&self.message) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

// A test that returns `Result` prints its error with `Debug`, so that must read well too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
