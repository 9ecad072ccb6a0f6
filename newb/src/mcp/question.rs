//! One question to some docs, which is part of no test: it has no grader, and nothing is recorded.

use std::path::Path;

use newb_core::base::error::Result;
use newb_core::base::{paths, text};
use newb_core::cassette::TestId;
use newb_core::settings::Flags;

use crate::flow::{Flow, TestRun};
use crate::suite::Collector;

pub(super) fn ask(question: &str, docs: &str) -> Result<String> {
    let settings = Collector::new(&Flags::default()).settings(&paths::absolute(Path::new(".")))?;
    let run = TestRun::new(TestId::new("mcp", "question"), settings, None)?;
    let _current = run.enter();
    let answer = Flow::builder().docs(docs).try_build()?.try_ask(question)?;
    let mut reply = format!("answer ({}):\n{}", answer.model(), answer.text());
    for citation in answer.citations().iter().filter(|citation| !answer.text().contains(citation.text.trim())) {
        reply += &format!("\n\n{citation}:\n{}", text::indent(&citation.text));
    }
    Ok(run.masker.mask(&[reply].into_iter().chain(run.take_notices()).collect::<Vec<_>>().join("\n\n")))
}
