//! `newb follow --update` changes stale output, and no other byte.

use serde_json::json;

use crate::support::{Project, Ran};
use crate::{project, session};

fn update(project: &Project) -> Ran {
    project.newb(&["follow", "--update"], &[])
}

#[test]
fn only_stale_lines_change_however_the_page_is_saved() {
    let page = |last: &str| {
        format!(
            "# Tool  \n\n> ```console\n> $ printf 'id 7\\nx\\ny\\na\\n\\nb\\n'\n> id [..]\n> …\n> y\n{last}> ```\n\nThe end\t"
        )
    };
    let encodings: [fn(String) -> Vec<u8>; 3] = [
        String::into_bytes,
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let project = project("", json!({}));
        project.write("README.md", encode(page("> old\n"))).test(&[]).failed("--update");
        assert!(update(&project).passed().stderr.contains("its output was updated"));
        assert_eq!(std::fs::read(project.path().join("README.md")).unwrap(), encode(page("> a\n>\n> b\n")));
        project.test(&[]).passed();
    }
}

#[test]
fn an_included_file_and_a_dialogue_are_updated_in_place() {
    let project = project("```console\n{{#include talk.txt}}\n```\n", json!({}));
    update(project.write("talk.txt", "$ todo repl\ntodo> a\nold\ntodo> b\nold")).passed();
    assert_eq!(project.read("talk.txt"), "$ todo repl\ntodo> a\ngot a\ntodo> b\ngot b");
}

#[test]
fn no_error_secret_or_markup_is_written_into_a_page() {
    let cases = [
        ("$ todo new\nold\n$ todo drop\nold", json!({}), "failed with status 2"),
        ("$ todo new\nold", json!({ "verify": "false" }), "`verify` failed"),
        ("$ echo $API_TOKEN\nold", json!({ "env": { "API_TOKEN": "hunter22-hunter22" } }), "holds a secret"),
        ("$ echo '$ rm list'\nold", json!({}), "would be read as markup or as a command"),
        ("$ printf '\\140\\140\\140'\nold", json!({}), "would be read as markup"),
        ("$ seq 5000\nold", json!({}), "is very long"),
    ];
    for (lines, keys, saying) in cases {
        let project = project(&session(lines), keys);
        assert!(!update(&project).failed(saying).stdout.contains("hunter22"));
        assert_eq!(project.read("README.md"), session(lines));
    }
}
