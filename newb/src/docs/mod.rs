//! Docs as a newcomer gets them: where they come from, which files count, and ways to read them.
//! Readers see only a staged copy in memory, so a tests file or a secret beside the docs is out of reach.

mod cache;
mod clone;
mod format;
mod helper;
mod manual;
mod markup;
pub(crate) mod offline;
mod own_report;
pub(crate) mod sections;
mod source;
mod stage;
mod staged;
mod tidy;
pub(crate) mod tools;

pub(crate) use format::is_page_name;
pub(crate) use markup::{CodeBlock, CodeLine, Content, Document, Location, Part, visible_html};
pub(crate) use own_report::REPORT_TITLE;
pub(crate) use sections::Section;
pub(crate) use source::{Checkout, Source};
pub(crate) use staged::Docs;
