//! Which blocks are not for here: those under another system's heading, and all but one of a set of tabs.

use std::collections::BTreeMap;

use super::language::fits;
use super::prose::ProseText;
use crate::docs::{Content, Part};

/// For each part, why it is left out, if it is. `is_skipped` tells a block that the test leaves out itself.
pub(super) fn left_out(parts: &[Part], is_skipped: impl Fn(&Part) -> bool) -> Vec<Option<String>> {
    let mut chosen: BTreeMap<usize, (usize, &str)> = BTreeMap::new();
    for part in parts.iter().filter(|part| matches!(part.content, Content::Code(_)) && !is_skipped(part)) {
        for tab in part.tabs.iter().take_while(|tab| !ProseText(&tab.label).names_only_other_systems()) {
            if is_alternative(&tab.label) && chosen.entry(tab.group).or_insert((tab.index, &tab.label)).0 != tab.index {
                break;
            }
        }
    }
    let mut foreign: Option<(usize, &str)> = None;
    let reasons = parts.iter().enumerate().map(|(index, part)| {
        if let Content::Heading(heading) = &part.content {
            // The first heading is the one that was asked for.
            let is_foreign = index > 0 && ProseText(&heading.title).is_for_another_system();
            foreign = foreign
                .filter(|(level, _)| *level < heading.level)
                .or(is_foreign.then_some((heading.level, &heading.title)));
        }
        let by_tab = part.tabs.iter().find_map(|tab| match chosen.get(&tab.group) {
            _ if ProseText(&tab.label).names_only_other_systems() => {
                Some(format!("the tab \"{}\" is for another system", tab.label))
            }
            Some((index, label)) if *index != tab.index && is_alternative(&tab.label) => {
                Some(format!("the tab \"{label}\" is followed in its place"))
            }
            _ => None,
        });
        foreign.map(|(_, title)| format!("\"{title}\" is for another system")).or(by_tab)
    });
    reasons.collect()
}

/// Tabs may also hold the files of one example, and its output.
fn is_alternative(label: &str) -> bool {
    !fits("", label.trim_matches('`'), false) && !ProseText(label).introduces_output()
}
