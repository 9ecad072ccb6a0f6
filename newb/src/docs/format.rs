//! Which files are docs, and in what markup. Only a file's name decides.

pub(super) const MAX_PAGE_BYTES: u64 = 4 << 20;

/// For messages that say what newb reads.
pub(super) const KINDS: &str =
    "Markdown (.md, .mdx), reStructuredText (.rst), AsciiDoc (.adoc), manual pages (.1) and plain text (.txt, README)";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Markdown,
    ReStructuredText,
    AsciiDoc,
    Plain,
    /// It is staged as plain text, if it proves to be one.
    Manual,
}

/// Pages that by custom have no extension.
const BARE_NAMES: [&str; 9] =
    ["changelog", "changes", "contributing", "faq", "install", "manual", "news", "readme", "usage"];

/// How the names of `.txt` files start when tools read them, not people.
const TOOL_FILES: [&str; 6] = ["cmakecache", "cmakelists", "constraints", "requirements", "robots", "runtime"];

impl Format {
    pub(crate) fn of(path: &str) -> Option<Self> {
        let name = path.rsplit('/').next().unwrap_or(path);
        let lower = name.to_lowercase();
        match lower.rsplit_once('.') {
            Some((_, "md" | "markdown" | "mdown" | "mkd" | "mdx" | "qmd" | "rmd")) => Some(Self::Markdown),
            Some((_, "rst" | "rest")) => Some(Self::ReStructuredText),
            Some((_, "adoc" | "asciidoc")) => Some(Self::AsciiDoc),
            Some((stem, "txt" | "text")) if !TOOL_FILES.iter().any(|tool| stem.starts_with(tool)) => Some(Self::Plain),
            Some((stem, "1" | "2" | "3" | "4" | "5" | "6" | "7" | "8"))
                if !stem.ends_with(|c: char| c.is_ascii_digit()) || !stem.contains('.') && stem.len() > 2 =>
            {
                Some(Self::Manual)
            }
            // `INSTALL` is a page; `install` is a script.
            None if BARE_NAMES.contains(&lower.as_str()) && (lower != name || name == "readme") => Some(Self::Plain),
            _ => None,
        }
    }
}

/// Whether a file of this name would be staged.
pub(crate) fn is_page_name(path: &str) -> bool {
    Format::of(path).is_some()
}
