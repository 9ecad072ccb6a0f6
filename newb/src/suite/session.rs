//! A test's `steps` as calls to `Flow`: the same verbs that a Rust test uses, at the file's lines.

use newb_core::base::error::Result;
use newb_core::plan::Check;

use super::yaml::Verb;
use super::{Session, Step, Test};
use crate::flow::{self, Builder, Flow, Place, Reader, TestRun, Unreached, snapshot};

pub(super) fn perform(builder: Builder, session: &Session, test: &Test) -> Result<()> {
    let mut steps = (1..).zip(&session.steps);
    let result = open(builder, session).and_then(|mut flow| {
        steps.try_for_each(|(number, step)| take(&mut flow, step, number, &test.place(step.line)))?;
        flow.try_finish()
    });
    let unreached = steps.map(|(_, step)| Unreached { place: test.place(step.line), text: step.written.clone() });
    TestRun::current().inspect(|run| run.leave_unreached(unreached));
    result
}

/// A flow that is ready for its first step.
pub(crate) fn open(builder: Builder, session: &Session) -> Result<Flow> {
    let mut builder = session.files.add_to(configure(builder, session));
    builder = session.stubs.iter().fold(builder, |builder, (name, script)| builder.stub(name, script));
    builder = session.setup.iter().fold(builder, Builder::setup);
    builder = session.teardown.iter().fold(builder, Builder::teardown);
    builder = session.cwd.iter().fold(builder, Builder::cwd);
    match &session.program {
        Some(program) => builder.try_spawn(program.clone()),
        None => builder.try_build(),
    }
}

/// The options that `needs` has too: all but the test's files and commands.
pub(super) fn configure(mut builder: Builder, session: &Session) -> Builder {
    builder = session.values.iter().fold(builder, |builder, (name, value)| builder.value(name, value));
    if let Some(isolated) = session.isolate {
        builder = builder.isolate(isolated);
    }
    if let Some(size) = session.size {
        builder = builder.size(size.columns, size.rows);
    }
    for (name, value) in &session.env {
        builder = builder.env(name, value);
    }
    builder = session.unset.iter().fold(builder, Builder::env_remove);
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

/// Tells the flow of the step that its next verb belongs to.
fn announce<'a>(flow: &'a mut Flow, step: &Step, number: usize, place: &Place) -> &'a mut Flow {
    step.timeout.into_iter().fold(flow.at(place.clone()).numbered(number), Flow::within)
}

pub(crate) fn take(flow: &mut Flow, step: &Step, number: usize, place: &Place) -> Result<()> {
    announce(flow, step, number, place);
    if let (Some(name), Some((_, Check::SeeRegex(pattern)))) = (&step.capture, &step.check) {
        return flow.try_capture(name, pattern.clone()).map(drop);
    }
    let done = match &step.verb {
        Verb::Step(sentence) if step.reader == Reader::Model => flow.try_step_by_model(&sentence.0),
        Verb::Expect(claim) if step.reader == Reader::Model => flow.try_expect_by_model(&claim.0),
        Verb::Step(sentence) => flow.try_step(&sentence.0),
        Verb::Expect(claim) => flow.try_expect(&claim.0),
        Verb::Ask(question) => return flow.try_ask(&question.0)?.try_grade(&step.graders),
        Verb::Run(run) => flow.try_run(run.clone()),
        Verb::File(check) => flow.try_file(check.clone()),
        Verb::NoFile(path) => flow.try_no_file(&path.0),
        Verb::Spawn(command) => match &step.name {
            Some(name) => flow.try_start_as(name, command.clone()),
            None => flow.try_start(command.clone()),
        },
        Verb::Switch(name) => flow.try_switch(&name.0),
        Verb::Signal(signal) => flow.try_signal(signal.to_string()),
        Verb::Type(text) => flow.try_type_text(text),
        Verb::Answer(text) => flow.try_answer(text),
        Verb::Clear(_) => flow.try_clear(),
        Verb::Confirm(consent) => flow.try_confirm(consent.0),
        Verb::Highlight(label) => flow.try_highlight(&label.0),
        Verb::Focus(label) => flow.try_focus(&label.0),
        Verb::Paste(text) => flow.try_paste(text),
        Verb::Press(keys) => {
            keys.iter().try_fold(flow, |flow, key| announce(flow, step, number, place).try_press(&key.0))
        }
        Verb::Choose(label) => flow.try_choose(&label.0),
        Verb::Tick(labels) => {
            labels.iter().try_fold(flow, |flow, label| announce(flow, step, number, place).try_tick(&label.0))
        }
        Verb::Untick(labels) => {
            labels.iter().try_fold(flow, |flow, label| announce(flow, step, number, place).try_untick(&label.0))
        }
        Verb::Click(text) => flow.try_click(&text.0),
        Verb::Scroll(notches) => flow.try_scroll((*notches).into()),
        Verb::Snapshot(wanted) => return snapshot::compare(flow, wanted),
        Verb::Requested(check) => flow.try_requested(check.clone()),
        Verb::Resize(size) => flow.try_resize(size.columns, size.rows),
        _ => {
            return step.check.clone().map_or_else(
                || unreachable!("every other verb is a check"),
                |(verb, check)| flow::check(flow, verb, check),
            );
        }
    };
    done.map(drop)
}
