//! A `spawn` test as calls to `Flow`: the same verbs that a Rust test uses, at the file's lines.

use newb_core::base::error::Result;

use super::yaml::Verb;
use super::{Session, Step, Test};
use crate::flow::{Builder, Flow, Place, Reader};

pub(super) fn perform(builder: Builder, session: &Session, test: &Test) -> Result<()> {
    let mut flow = configure(builder, session).try_spawn(session.program.clone())?;
    for step in &session.steps {
        take(&mut flow, step, &test.place(step.line))?;
    }
    flow.try_finish()
}

fn configure(mut builder: Builder, session: &Session) -> Builder {
    if let Some(folder) = &session.files {
        builder = builder.files(folder);
    }
    if let Some(folder) = &session.cwd {
        builder = builder.cwd(folder);
    }
    if let Some(isolated) = session.isolate {
        builder = builder.isolate(isolated);
    }
    if let Some(size) = session.size {
        builder = builder.size(size.columns, size.rows);
    }
    for (name, value) in &session.env {
        builder = builder.env(name, value);
    }
    if let Some(scope) = session.http {
        builder = builder.http(scope);
    }
    builder
        .secrets(&session.secrets)
        .base_urls(session.base_urls.clone())
        .http_pass_through(&session.http_pass_through)
        .http_ignore(&session.http_ignore)
        .http_repeat(&session.http_repeat)
}

fn take(flow: &mut Flow, step: &Step, place: &Place) -> Result<()> {
    flow.at(place.clone());
    let done = match &step.verb {
        Verb::Step(sentence) if step.reader == Reader::Model => flow.try_step_by_model(&sentence.0),
        Verb::Expect(claim) if step.reader == Reader::Model => flow.try_expect_by_model(&claim.0),
        Verb::Step(sentence) => flow.try_step(&sentence.0),
        Verb::Expect(claim) => flow.try_expect(&claim.0),
        Verb::Ask(question) => return flow.try_ask(&question.0)?.try_grade(&step.graders),
        Verb::Type(text) => flow.try_type_text(text),
        Verb::Answer(text) => flow.try_answer(text),
        Verb::Clear(_) => flow.try_clear(),
        Verb::Confirm(consent) => flow.try_confirm(consent.0),
        Verb::Highlight(label) => flow.try_highlight(&label.0),
        Verb::Focus(label) => flow.try_focus(&label.0),
        Verb::Paste(text) => flow.try_paste(text),
        Verb::Press(keys) => keys.iter().try_fold(flow, |flow, key| flow.at(place.clone()).try_press(&key.0)),
        Verb::Choose(label) => flow.try_choose(&label.0),
        Verb::Tick(labels) => labels.iter().try_fold(flow, |flow, label| flow.at(place.clone()).try_tick(&label.0)),
        Verb::Untick(labels) => labels.iter().try_fold(flow, |flow, label| flow.at(place.clone()).try_untick(&label.0)),
        Verb::Click(text) => flow.try_click(&text.0),
        Verb::Scroll(notches) => flow.try_scroll((*notches).into()),
        Verb::Snapshot(wanted) => flow.try_match_snapshot(&wanted.name, &wanted.masks, wanted.styles),
        Verb::Requested(check) => flow.try_requested(check.clone()),
        Verb::Resize(size) => flow.try_resize(size.columns, size.rows),
        _ => {
            return step
                .check
                .clone()
                .map_or_else(|| unreachable!("every other verb is a check"), |(verb, check)| flow.check(verb, check));
        }
    };
    done.map(drop)
}
