//! The newcomer that needs no model.

use serde_json::json;

use crate::{add_program, commands, mode, project, quick_start, result};

const NOTES: &str = r#"case $1 in
init) mkdir "$2" && touch "$2/notes.toml" && echo "Created $2" ;;
add) [ -f notes.toml ] && echo "$2" >>list || { echo "no notes.toml here" >&2; exit 3; } ;;
esac"#;

const README: &str = "# notes

## Install

```sh
cargo install notes-from-nowhere
```

## Quick start

```console
$ notes init demo
Created demo
$ cd demo
```

Now add a note:

```sh
notes add \\
    milk
```
";

#[test]
fn a_working_quick_start_passes_and_one_with_a_step_left_out_fails_at_its_line() {
    let project =
        project(README, json!({ "attempt": "Add a note to a new notebook", "verify": "grep -q milk demo/list" }));
    add_program(&project, "notes", NOTES);
    let ran = project.test(&[]);
    assert_eq!(commands(ran.passed()), ["notes init demo", "cd demo", "notes add \\\n    milk"]);
    let result = result(&ran);
    assert_eq!(
        (&result["model"], &result["runtime"], &result["section"]["line"]),
        (&json!("offline"), &json!("host"), &json!(9))
    );
    project.test(&[mode("none")]).passed();

    project.write("README.md", README.replace("$ cd demo\n", ""));
    let ran = project.test(&[]);
    ran.failed("The command at README.md:19 failed with status 3");
    let docs = json!({ "file": "README.md", "line": 19, "text": "notes add \\" });
    let friction = json!([{ "kind": "failed_command", "text": "notes add \\\n    milk", "status": 3, "cause": "page", "output": "no notes.toml here", "docs": docs }]);
    assert_eq!(crate::result(&ran)["friction"], friction);

    project.write("README.md", README.replace("```sh\nnotes add \\\n    milk\n```", ""));
    project.test(&[]).failed("The goal was not reached");
}

#[test]
fn no_failure_is_hidden_even_when_verify_would_pass() {
    let cases = [
        "false\ntrue",
        "false; true",
        "false | cat",
        "false | yes | head -n 1",
        "false && true; true",
        "! true\ntrue",
        "(false; true)",
        "for x in a b; do false; true; done",
        "eval \"$(no-such-program init)\"",
        "export X=$(false)",
        "yes | head -n 1 && false",
        "no-such-server &",
        "no-such-server & PID=$!",
        "for port in 1 2; do test $port = 2 & done",
        "false & true & wait",
        "exit 4",
        "set -e; false",
        "echo 'never closed",
    ];
    for case in cases {
        project(&quick_start(&format!("touch done\n{case}")), json!({}))
            .test(&[])
            .failed("The command at README.md:5 failed");
    }
}

#[test]
fn a_missing_program_fails_in_a_block_that_is_plainly_commands() {
    for block in [
        "Next:\n```console\ngone\n```",
        "    gone --now",
        "Then run:\n\n    gone",
        "    ./gone",
        "    X=1\n    gone\n    ls",
    ] {
        project(&format!("{}\n{block}\n", quick_start("touch done")), json!({}))
            .test(&[])
            .failed("failed with status 127");
    }
}

#[test]
fn what_works_in_a_shell_works_here() {
    let cases = [
        "X=done\nfinish() { touch $X; }\nalias go=finish\ngo",
        "yes | head -n 1 && touch done",
        "false || touch done",
        "true & touch done & wait",
        "sleep 600 & PID=$!; kill $PID; touch done",
        "false & wait $! || touch done",
        "X='a&b'; test ${X/&/-}$((6 & 3)) = a-b2 && touch done",
        "(until test -f go; do sleep 0.02; done; false; touch late) &\ntouch go; until test -f late; do sleep 0.02; done\ntouch done",
        "if false; then\n  exit 1\nelse\n  touch done\nfi",
        "cat >done <<'EOF'\n$ it's not a prompt\nEOF\ngrep -q '^\\$ it' done",
        "printf 'false\\ntouch done\\n' >env.sh\nsource env.sh",
        "(sleep 0.1; touch up; sleep 600) &\nmv up done",
        "set -euxC\ntouch done\ntrue",
        "exec >log 2>&1 </dev/null\ntouch done",
        "stty raw -echo min 0\nprintf '\\033[?1049h\\033[?2004h\\033]2;newb 1 7\\007'\ntouch done",
        "yes | head -c 3000000\ntouch done",
        "PATH=/nowhere\n: >done",
        "test -t 0 && test -t 1 && test -z \"$(ls -A ~)\" && touch done",
    ];
    for case in cases {
        let ran = project(&quick_start(case), json!({})).test(&[]);
        assert_eq!(ran.status, Some(0), "{case}\n{}", ran.stdout);
    }
}

#[test]
fn commands_are_found_however_they_are_set() {
    let cases = [
        ("README.md", "```console\n$ touch \\\n> done\nrm done\n```", "touch \\\ndone"),
        ("README.md", "```bash\n# it's first\n$ touch done\nrm done\n```", "touch done"),
        ("README.md", "```\nann@box:~/demo$ touch done\nrm done\n```", "touch done"),
        ("README.md", "```text\n(venv) $ touch done\n```", "touch done"),
        ("README.md", "```Shell title=\"Try it\"\n> touch done\nrm done\n```", "touch done"),
        ("README.md", "1. First:\n\n   ```sh\n   touch done\n   ```", "touch done"),
        ("README.md", "> ~~~ {.sh}\n> touch done\n> ~~~", "touch done"),
        ("README.md", "=== \"Linux\"\n\n    ```sh\n    touch done\n    ```", "touch done"),
        ("README.md", "    touch done\n\nIt prints:\n\n    rm done", "touch done"),
        (
            "README.md",
            "```\ntouch done\n```\n```\ncreated 1 file\n```\n```\nname = 1\n```\n```ruby\nexit(1)\n```",
            "touch done",
        ),
        ("README.md", "<!--\n```sh\nfalse\n```\n-->\n\n```sh\ntouch done\n```", "touch done"),
        ("README.md", "### Windows\n```sh\nfalse\n```\n### macOS and Linux\n```sh\ntouch done\n```", "touch done"),
        (
            "guide.rst",
            ".. code-block:: bash\n   :caption: Try it\n\n   touch done\n\n.. code:: toml\n\n   false",
            "touch done",
        ),
        ("README.md", "```\nFLAGS=\"-a -b\" touch done\n```", "FLAGS=\"-a -b\" touch done"),
        (
            "README.md",
            "```console\ntouch done\n```\n```console\nError: none\n```\n```\ntest a ... ok\n```",
            "touch done",
        ),
        ("README.md", "```sh\ntouch done\n```\nYou should see:\n```sh\ncreated 1 file\n```", "touch done"),
        ("guide.rst", "Run::\n\n    touch done\n\nThat is all.", "touch done"),
        ("guide.adoc", "[source,bash]\n----\ntouch done\n----\n\n[source,json]\n----\nfalse\n----", "touch done"),
    ];
    for (page, body, command) in cases {
        let heading = if page.ends_with("adoc") { "== Quick start" } else { "Quick start\n-----------" };
        let text = format!("{heading}\n\n{body}\n");
        for saved in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            let project = project("", json!({}));
            assert_eq!(commands(project.write(page, saved).test(&[]).passed()), [command], "{body}");
        }
    }
}

#[test]
fn the_section_is_the_one_that_fits_the_goal() {
    let block = |word: &str| format!("\n```sh\necho {word} >>done\n```\n");
    let readme = [
        "# tool\n\nIt can export and back up.\n\n## Getting started\n\n### Make a folder\n",
        &block("folder"),
        "### Create a project\n",
        &block("project"),
        "## Exporting to CSV\n",
        &block("csv"),
        "## Sorting output\n\nBy default, by name.\n",
        &block("sorted"),
        "## Output\n\nThe output has files. Sort of an output for files.\n",
        &block("files"),
        "## Backups\n\n### 1. Pick a place\n",
        &block("place"),
        "### 2. Restore\n",
        &block("restore"),
    ];
    let cases: [(&str, &[&str]); 7] = [
        ("Sort the output", &["sorted"]),
        ("Export the data as CSV", &["csv"]),
        ("Create a project called zanzibar", &["folder", "project"]),
        ("Get started", &["folder", "project"]),
        ("Follow the quick start", &["folder", "project"]),
        ("Restore yesterday's files", &["place", "restore"]),
        ("Do what \"Create a project\" says", &["project"]),
    ];
    for (goal, words) in cases {
        let wanted: Vec<String> = words.iter().map(|word| format!("echo {word} >>done")).collect();
        assert_eq!(
            commands(project(&readme.concat(), json!({ "attempt": goal })).test(&[]).passed()),
            wanted,
            "{goal}"
        );
    }
    project(&readme.concat(), json!({ "attempt": "Deploy on Kubernetes" }))
        .test(&[])
        .failed("No section of the docs fits");
}

#[test]
fn a_quoted_heading_is_followed_whole_or_not_at_all() {
    let readme = format!(
        "# The tool\n\n{}\n### Split windows\n```log\n$ touch more\n```\n## Last\n```sh\ntouch last\n```\n",
        quick_start("touch done")
    );
    let test = |goal: &str| project(&readme, json!({ "attempt": goal })).test(&[]);
    assert_eq!(commands(test("Follow \"Quick start\"").passed()), ["touch done", "touch more"]);
    assert_eq!(commands(test("Follow \"The tool\"").passed()), ["touch done", "touch more", "touch last"]);
    assert_eq!(commands(test("Start quickly, with Ann's file called \"done\"").passed()), ["touch done", "touch more"]);
    test("Follow \"Quick tour\"").failed("no heading \"Quick tour\"");
}

#[test]
fn a_page_for_contributors_is_not_the_quick_start() {
    let project = project("# Tool\n\n## Usage\n\n```sh\ntouch done\n```\n", json!({}));
    project.write("contributing.rst", "Quick start\n===========\n\nRun::\n\n    touch other\n");
    assert_eq!(commands(project.test(&[]).passed()), ["touch done"]);
}

#[test]
fn running_nothing_is_a_failure_even_if_verify_then_passes() {
    let passes_second_time = json!({ "verify": "test -f again || { touch again; false; }" });
    for (body, saying) in [
        ("Just use it.", "no shell commands"),
        ("```sh\n# to do\n```", "ran no command"),
        ("```\nno-such-program init\n```", "ran no command"),
    ] {
        project(&format!("## Quick start\n\n{body}\n"), passes_second_time.clone()).test(&[]).failed(saying);
    }
}

#[test]
fn a_command_that_does_not_end_fails_at_its_line() {
    let test = |command| project(&quick_start(command), json!({ "timeout": 2 })).test(&[]);
    test("touch done\nsleep 600").failed("README.md:5 had not ended after 2 s");
    test("touch done\nread -r name\necho Ann").failed(if cfg!(target_os = "linux") {
        "README.md:5 waits for input"
    } else {
        "README.md:5"
    });
}

#[test]
fn sealed_replay_uses_the_literal_newcomer_only_when_it_is_named_or_noted() {
    let project = project(&quick_start("touch done"), json!({}));
    project.test(&[mode("none")]).failed("name the model `offline`");
    project.test(&[mode("none"), ("NEWB_MODEL", "offline".to_owned())]).passed();
    project.test(&[]).passed();
    project.test(&[mode("none")]).passed();
    project.write("README.md", quick_start("touch other")).test(&[mode("none")]).failed("The goal was not reached");
}

#[test]
fn a_command_that_nests_without_end_fails_the_attempt() {
    let readme = quick_start(&format!("touch done\necho {}", "$(".repeat(200_000)));
    let ran = project(&readme, json!({})).test(&[]);
    assert!(ran.failed("README.md:5").stderr.len() < 30_000);
}
