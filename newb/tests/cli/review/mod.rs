//! `newb review`.

mod asking;
mod inline;
mod recordings;

use crate::support::{Project, Ran};

fn accept(project: &Project) -> Ran {
    project.newb(&["review", "--accept"], &[])
}

/// As CI runs them.
fn replay(project: &Project) -> Ran {
    project.test(&[("RECORD_MODE", "none".into())])
}

/// The contents of every cassette and snapshot.
fn recordings(project: &Project) -> Vec<String> {
    project.cassettes().iter().map(|file| project.read(file)).collect()
}
