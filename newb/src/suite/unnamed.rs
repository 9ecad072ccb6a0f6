//! Where the recordings of a test with no name are. They are filed by what the test says, so they
//! stay its own when tests are added, removed or reordered, and follow it through an edit.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use newb_core::base::error::{Error, Result};
use newb_core::base::text::{self, shown};
use newb_core::cassette::{self, TestId, file_name};
use newb_core::settings::Settings;

use super::test::Unnamed;
use super::yaml::Verb;
use super::{Test, TestKind};
use crate::flow::snapshot;
use crate::http;

const PREFIX: &str = "unnamed-";
/// The first release filed a test under this and its index.
const BY_POSITION: &str = "test_";
const MAX_CASSETTE_BYTES: u64 = 256 << 20;

/// Says, for each unnamed test of one file, under which name its recordings are.
pub(super) fn locate(tests: &mut [Test], settings: &Settings) {
    let Some(first) = tests.iter().find(|test| test.unnamed.is_some()) else { return };
    let stored = Stored::of(&first.id.file, settings);
    let mut unclaimed = stored.names();
    let (mut twins, mut without) = (HashMap::new(), Vec::new());
    for test in tests {
        let Some(Unnamed { subject, rest, .. }) = &test.unnamed else {
            unclaimed.remove(&file_name(&test.id.name));
            continue;
        };
        let name = format!("{PREFIX}{subject}-{rest}");
        let count = twins.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        let name = if *count == 1 { name } else { format!("{name}-{count}") };
        let has_recordings = unclaimed.remove(&name);
        test.id.stored_as = Some(name);
        without.extend((!has_recordings).then_some(test));
    }
    for name in unclaimed {
        let contents = stored.contents(&name);
        let in_place = without.iter().position(|test| test.id.name == name && contents.fit(test) != Some(false));
        if let Some(index) = in_place.or_else(|| best_claim(&without, &name, &contents)) {
            let test = without.swap_remove(index);
            let proper = test.id.stored_as.replace(name);
            test.unnamed.iter_mut().for_each(|unnamed| unnamed.moves_to.clone_from(&proper));
        }
    }
}

/// The one test with the strongest claim, if there is just one.
fn best_claim(tests: &[&mut Test], name: &str, contents: &Contents) -> Option<usize> {
    let claims: Vec<u8> = tests.iter().map(|test| claim(test, name, contents)).collect();
    let best = claims.iter().max().filter(|best| **best > 0)?;
    let mut claimants = (0..claims.len()).filter(|index| claims[*index] == *best);
    claimants.next().filter(|_| claimants.next().is_none())
}

/// How strong the evidence is that the recordings under `name` were this test's; 0 for none.
fn claim(test: &Test, name: &str, contents: &Contents) -> u8 {
    let fits = contents.fit(test);
    let digests: Vec<&str> = name.strip_prefix(PREFIX).into_iter().flat_map(|name| name.split('-')).collect();
    match (&test.unnamed, digests.as_slice()) {
        (Some(own), [subject, rest, ..]) if own.subject == *subject => {
            2 + u8::from(fits == Some(true)) + u8::from(own.rest == *rest)
        }
        (Some(own), [_, rest, ..]) => u8::from(own.rest == *rest && fits == Some(true)),
        _ => u8::from(fits == Some(true)),
    }
}

/// Once the test has passed with them, gives its recordings their proper name.
pub(super) fn refile(test: &Test, settings: &Settings) -> Result<Option<String>> {
    let new = test.unnamed.as_ref().and_then(|unnamed| unnamed.moves_to.as_deref());
    let Some((old, new)) = test.id.stored_as.as_deref().zip(new) else { return Ok(None) };
    let stored = Stored::of(&test.id.file, settings);
    let mut notices = Vec::new();
    for (from, to) in stored.paths(old).into_iter().zip(stored.paths(new)).filter(|(from, _)| from.exists()) {
        std::fs::rename(&from, &to)
            .map_err(|cause| Error::undecided(format!("Cannot rename {}: {cause}.", shown(&from))))?;
        notices.push(format!("Renamed {} to {}. Commit that.", shown(&from), shown(&to)));
    }
    Ok((!notices.is_empty()).then(|| notices.join("\n")))
}

/// The folders that hold the recordings of one tests file.
struct Stored {
    cassettes: PathBuf,
    traffic: PathBuf,
    snapshots: PathBuf,
}

/// What can be told of a test from its recordings.
struct Contents {
    cassette: Option<String>,
    snapshots: Option<PathBuf>,
}

impl Stored {
    fn of(file: &Path, settings: &Settings) -> Self {
        let stem = TestId::new(file, "any").stem(settings);
        let [cassettes, traffic, snapshots] = [cassette::FOLDER, http::FOLDER, snapshot::FOLDER]
            .map(|subfolder| settings.cassette_dir.join(subfolder).join(stem.parent().unwrap_or(&stem)));
        Self { cassettes, traffic, snapshots }
    }

    fn paths(&self, name: &str) -> [PathBuf; 3] {
        let (name, json) = (file_name(name), format!("{}.json", file_name(name)));
        [self.cassettes.join(&json), self.traffic.join(&json), self.snapshots.join(name)]
    }

    /// The names that unnamed tests have been filed under.
    fn names(&self) -> BTreeSet<String> {
        let folders = [&self.cassettes, &self.traffic, &self.snapshots];
        let entries = folders.into_iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
        let names = entries.map(|entry| entry.file_name().to_string_lossy().trim_end_matches(".json").to_owned());
        let is_position = |name: &str| name.strip_prefix(BY_POSITION).is_some_and(|index| index.parse::<u32>().is_ok());
        names.filter(|name| is_position(name) || (name.starts_with(PREFIX) && !name.contains('~'))).collect()
    }

    fn contents(&self, name: &str) -> Contents {
        let [cassette, _, snapshots] = self.paths(name);
        let cassette = text::read(&cassette, MAX_CASSETTE_BYTES).ok();
        Contents { cassette, snapshots: snapshots.is_dir().then_some(snapshots) }
    }
}

impl Contents {
    /// Whether they hold a snapshot or a sentence of this test's. None if there is only HTTP traffic to go by.
    fn fit(&self, test: &Test) -> Option<bool> {
        let has_text = |text: &str| {
            let quoted = serde_json::Value::from(text.trim()).to_string();
            self.cassette.as_ref().is_some_and(|cassette| cassette.contains(&quoted))
        };
        let has_snapshot =
            |name: &str| self.snapshots.as_ref().is_some_and(|folder| snapshot::file_of(folder, name).exists());
        let fits = match &test.kind {
            TestKind::Question(question) => has_text(&question.prompt),
            TestKind::Attempt(attempt) => has_text(&attempt.task.goal),
            TestKind::Flow(session) => session.steps.iter().any(|step| match &step.verb {
                Verb::Step(text) | Verb::Expect(text) | Verb::Ask(text) => has_text(&text.0),
                Verb::Snapshot(snapshot) => has_snapshot(&snapshot.name),
                _ => false,
            }),
        };
        (self.cassette.is_some() || self.snapshots.is_some()).then_some(fits)
    }
}
