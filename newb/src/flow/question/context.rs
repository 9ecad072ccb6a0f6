//! What a reader or a judge is given of the test that asks it.

use newb_core::cassette::OFFLINE;
use newb_core::settings::RecordMode;

use crate::agent::Named;
use crate::agent::reading::Context;
use crate::flow::TestRun;

pub(super) fn with_context<T>(run: &TestRun, flow_model: Option<&str>, work: impl FnOnce(&Context<'_>) -> T) -> T {
    let settings = &run.settings;
    // Only the docs report is in the mode `new` unasked. There, naming a model means wanting its answers.
    let is_a_report = settings.record_mode == RecordMode::New && !settings.origins.contains_key("record_mode");
    let own = flow_model.or(run.own_model.as_deref());
    let only_model = match own {
        Some(own) => own.trim().eq_ignore_ascii_case(OFFLINE).then_some(OFFLINE),
        None => settings.model.as_deref().filter(|_| is_a_report),
    };
    work(&Context {
        cassette: &run.cassette,
        masker: &run.masker,
        choose: &|| run.model(flow_model),
        named: Named::of(settings, own),
        only_model,
        notice: &|text| run.notice(text),
    })
}
