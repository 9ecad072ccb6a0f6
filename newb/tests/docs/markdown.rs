//! The report as Markdown: whatever a model writes, the page keeps its shape.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::json;

use crate::support::Project;
use crate::support::scripted_model::{Say, ScriptedModel};
use crate::tally;

#[test]
fn has_a_heading_four_sections_and_the_tests() {
    let project = tally();
    let tests = json!([
        {"name": "says_how", "prompt": "How do I install it?", "expect_contains": "cargo"},
        {"name": "says_when", "prompt": "Is there a zanzibar?", "expect_contains": "yes"},
    ]);
    project.write("docs/tests_newb.yaml", tests.to_string());
    let page = project.newb(&["docs", "--format", "markdown"], &[]).stdout;
    for part in [
        "## project, as a newcomer reads it\n\nAnswered from the docs alone, by `offline`.\n\n### What it is for\n\ntally counts",
        "### Problems solved\n\n- It shows which words you lean on, before a reviewer does.\n- It knows",
        "### Quick start\n\n```sh\ntally notes.txt\n```\n\nThis prints the ten most frequent words, each with its count. `--top 25`",
        "### Tests: 1 of 2 passed\n\n- PASS `says_how`\n- FAIL `says_when`\n\n### What the docs do not say\n\n- Is there a zanzibar?\n",
    ] {
        assert!(page.contains(part), "no {part:?} in:\n{page}");
    }
}

#[test]
fn a_models_text_cannot_break_the_page() {
    const PIECES: [&str; 36] = [
        "\n",
        "\n",
        "\n\n",
        " ",
        "    ",
        "\t",
        "word",
        "# ",
        "## ",
        "===",
        "---",
        "-",
        "```",
        "~~~",
        "`",
        "``",
        "*",
        "**",
        "_",
        "- ",
        "1. ",
        "> ",
        "|",
        "\\",
        "<!--",
        "<script>",
        "<details>",
        "<h1>",
        "&#10;",
        "&lt;",
        "![a](b)",
        "[a](b)",
        "[a]: b",
        "<http://a.b>",
        "\u{1b}[2J",
        "!",
    ];
    let model = ScriptedModel::new(|asked| {
        let mut random = fastrand::Rng::with_seed(asked.index as u64);
        Say::text((0..60).map(|_| PIECES[random.usize(..PIECES.len())]).collect::<String>() + " [README.md:1]")
    });
    let page = tally().newb(&["docs", "--format", "markdown", "--runs", "60"], &model.env()).passed().stdout.clone();
    let mut headings = 0;
    for (event, span) in Parser::new_ext(&format!("{page}\n# After\n"), Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(Tag::Heading { .. }) => headings += 1,
            Event::Html(_)
            | Event::InlineHtml(_)
            | Event::Start(Tag::Link { .. } | Tag::Image { .. } | Tag::Table(_)) => {
                panic!("{event:?} in:\n{}", &page[span.start.saturating_sub(200)..span.end]);
            }
            _ => {}
        }
    }
    assert_eq!(headings, 6, "{page}");
    assert!(!page.contains('\u{1b}'));
}

#[test]
fn no_markup_of_a_page_or_of_a_model_is_left() {
    let pages = [
        (
            "README.md",
            "<h1>jot</h1>\n<style>\n.a { display: none; }\n</style>\n\nKeeps <abbr title=\"x\">short</abbr> notes in [`jot.db`][db].\n\n## Usage\n\n=== \"Unix\"\n    ```sh\n    jot add <TEXT>\n    ```\n\n[db]: https://example.com\n",
        ),
        (
            "README.rst",
            "jot\n===\n\n.. image:: a.png\n\nKeeps :ref:`short <a>` notes in :file:`jot.db`.\n\nUsage\n-----\n\n.. code:: sh\n\n   jot add <TEXT>\n",
        ),
        (
            "README.adoc",
            "= jot\n:toc:\n\nKeeps link:a.html[short] notes in `+jot.db+`.\n\n== Usage\n\n[source,sh]\n----\njot add <TEXT>\n----\n",
        ),
    ];
    for (name, page) in pages {
        let project = Project::new();
        let shown = project.write(name, page).newb(&[name, "--format", "markdown"], &[]).stdout;
        for part in [
            "### What it is for\n\nKeeps short notes in `jot.db`.\n\n",
            "### Quick start\n\n```sh\njot add <TEXT>\n```\n\n",
        ] {
            assert!(shown.contains(part), "no {part:?} in:\n{shown}");
        }
    }
    let said = "<style>\n.a { display: none; }\n</style>\n\nSee <abbr title=\"x\">the</abbr> :file:`a.txt` for <FILE> [README.md:1]";
    let shown = tally().newb(&["docs", "--format", "markdown"], &ScriptedModel::always(Say::text(said)).env()).stdout;
    assert!(shown.contains("### What it is for\n\nSee the `a.txt` for \\<FILE\\> "), "{shown}");
}
