//! Each markup against a table of pages, and the promises that hold for any text.

use std::path::Path;

use super::{Content, Document};

/// A line for each part: `LINE [tabs] content`.
fn summary(document: &Document) -> String {
    let lines = document.parts.iter().map(|part| {
        let tabs: String = part.tabs.iter().map(|tab| format!("[{} {}] ", tab.index, tab.label)).collect();
        let content = match &part.content {
            Content::Heading(heading) => {
                format!("h{} {} #{}", heading.level, heading.title, heading.anchors.join(" #"))
            }
            Content::Prose(text) => text.clone(),
            Content::StrayMark(mark) => format!("stray {mark}"),
            Content::Unresolved(reason) => format!("! {reason}"),
            Content::Code(block) => {
                let marks = block.marks.iter().map(|mark| format!("newb:{}", mark.text));
                let labels =
                    [block.language.clone()].into_iter().chain(block.attributes.clone()).chain(block.title.clone());
                let labels: Vec<String> = labels.chain(marks).chain(block.unresolved.clone()).collect();
                format!("code({}) {}", labels.join(","), block.text().replace('\n', "⏎"))
            }
        };
        format!("{} {tabs}{content}\n", part.at.line)
    });
    lines.collect()
}

/// Each case in `cases.txt` is some files, each after a rule with its name, and the first one's parts, after the last rule.
fn cases() -> impl Iterator<Item = Vec<(&'static str, &'static str)>> {
    let files =
        |case: &'static str| case.split("\u{2500}\u{2500} ").skip(1).filter_map(|file| file.split_once('\n')).collect();
    include_str!("cases.txt").split("\u{2550}\u{2550}\n").map(files)
}

fn write(folder: &Path, name: &str, text: &str) {
    let file = folder.join(name);
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    std::fs::write(file, text).unwrap();
}

/// A line with a prefix is exactly what its file holds, so that it can be rewritten.
fn assert_lines_are_in_their_files(document: &Document, folder: &Path) {
    for line in document.parts.iter().filter_map(|part| part.code()).flat_map(|block| &block.lines) {
        let file = std::fs::read_to_string(folder.join(&*line.at.file)).unwrap();
        let saved = file.trim_start_matches('\u{feff}').lines().nth(line.at.line - 1).unwrap();
        if let Some(prefix) = line.prefix.as_ref().filter(|_| !line.text.is_empty()) {
            assert_eq!(saved, format!("{prefix}{}", line.text), "in {file}");
        }
    }
}

#[test]
fn each_page_has_its_parts_however_it_was_saved() {
    let mut wrong = Vec::new();
    for files in cases() {
        let ((_, expected), files) = files.split_last().unwrap();
        for (start, line_end) in [("", "\n"), ("\u{feff}", "\r\n")] {
            let outer = tempfile::tempdir().unwrap();
            let project = outer.path().join("project");
            files
                .iter()
                .for_each(|(name, text)| write(&project, name, &format!("{start}{}", text.replace('\n', line_end))));
            let document = Document::read(&project, files[0].0, &project).unwrap();
            assert_lines_are_in_their_files(&document, &project);
            if summary(&document) != *expected {
                wrong.push(format!("{}\n{}", files[0].0, newb_core::base::text::diff(expected, &summary(&document))));
                break;
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn any_mix_of_markup_parses_and_its_code_can_be_found_again() {
    let lines: Vec<&str> =
        cases().flatten().filter(|(name, _)| *name != "parts").flat_map(|(_, text)| text.lines()).collect();
    let (mut random, folder) = (fastrand::Rng::with_seed(18), tempfile::tempdir().unwrap());
    for round in 0..1500 {
        let mut page = String::new();
        for _ in 0..random.usize(..8) {
            let start = random.usize(..lines.len());
            for line in lines[start..].iter().take(random.usize(1..6)) {
                let kept = if random.u8(..8) == 0 { random.usize(..30) } else { usize::MAX };
                page.push_str(
                    random.choice(["", "", "", "", "", "  ", "    ", "\t", "> ", "- ", "é", "\u{a0}"]).unwrap(),
                );
                page.extend(line.chars().take(kept).chain(['\n']));
            }
        }
        let name = ["a.md", "a.mdx", "a.rst", "a.adoc", "a.txt"][round % 5];
        write(folder.path(), name, &page);
        let read = std::panic::catch_unwind(|| Document::read(folder.path(), name, folder.path()).unwrap());
        let document = read.unwrap_or_else(|_| panic!("{name}:\n{page}"));
        assert_lines_are_in_their_files(&document, folder.path());
        let count = document.text().lines().count();
        assert!(
            document.parts.iter().all(|part| part.span.start < part.span.end && part.span.end <= count),
            "{name}:\n{page}"
        );
    }
}

#[test]
fn includes_that_multiply_stop_at_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    for level in 0..12 {
        let page = format!("{}\n{}", "word ".repeat(20_000), format!("{{{{#include {}.md}}}}\n", level + 1).repeat(10));
        write(folder.path(), &format!("{level}.md"), &page);
    }
    let text = super::Includes::new(folder.path(), folder.path()).expand("page.md", "{{#include 0.md}}");
    assert!(text.as_str().len() < 65 << 20);
    assert!(text.faults.last().unwrap().1.contains("over the limit of 64 MiB"));
}

#[test]
fn a_link_out_of_the_project_is_not_included() {
    let outer = tempfile::tempdir().unwrap();
    let project = outer.path().join("project");
    write(outer.path(), "secret.txt", "hunter2\n");
    write(&project, "a.md", "{{#include link.txt}}\n");
    newb_core::base::system::symlink("../secret.txt", project.join("link.txt")).unwrap();
    let reason = "1 ! a.md:1 includes link.txt, which is left out: there is no such file inside the project.\n";
    assert_eq!(summary(&Document::read(&project, "a.md", &project).unwrap()), reason);
}
