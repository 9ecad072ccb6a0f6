//! newb's own report, which `>> README.md` puts in the docs. It repeats them, and names what they do not say,
//! so no reader is shown it.

use std::borrow::Cow;

/// How the report's heading ends.
pub(crate) const REPORT_TITLE: &str = ", as a newcomer reads it";

/// The page without any report. The lines after one keep their numbers.
pub(super) fn without_report(page: &str) -> Cow<'_, str> {
    if !page.contains(REPORT_TITLE) {
        return page.into();
    }
    let (mut kept, mut fence, mut report) = (String::new(), None, None);
    for line in page.split_inclusive('\n') {
        let ticks = line.len() - line.trim_start_matches('`').len();
        match fence {
            Some(length) => fence = fence.filter(|_| ticks < length),
            None if ticks >= 3 => fence = Some(ticks),
            None if line.starts_with("## ") && line.trim_end().ends_with(REPORT_TITLE) => {
                report = report.or(Some(kept.len()))
            }
            None if line.starts_with("## ") || line.starts_with("# ") => report = None,
            None => {}
        }
        kept.push_str(if report.is_some() { "\n" } else { line });
    }
    // A page that ends in a report is what it was before, so that the answers recorded from it still hold.
    if let Some(start) = report {
        kept.truncate(start - usize::from(kept[..start].ends_with("\n\n")));
    }
    kept.into()
}
