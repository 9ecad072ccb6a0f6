//! The reader that answers from docs, and the judge that grades an answer.
