//! What each block is taken for.

use serde_json::json;

use crate::{blocks, catches, follow, project, result, session};

/// The steps that `--list` prints for a page, on one line.
fn steps(page: &str) -> String {
    let ran = project(page, json!({})).newb(&["follow", "--list", "README.md"], &[]);
    let lines = ran.passed().stdout.lines().filter(|line| line.starts_with("  ") && !line.starts_with("  #"));
    lines.map(|line| line.trim().trim_start_matches("- ")).collect::<Vec<_>>().join("; ")
}

#[test]
fn each_block_comes_to_exact_steps() {
    let cases = [
        ("```sh\na && b\nc\n```", "run: a && b; run: c"),
        ("```log\n$ a\nout\n\n# next\n$ b\n```", "run: a; shows: out; run: b"),
        ("```sh\na\n```\n```\nOut\n```", "run: a; shows: Out"),
        ("```sh\na\n```\nIt prints:\n```bash\nmade it\n```", "run: a; shows: made it"),
        ("```sh\na\n```\nTo see the result:\n```sh\nb\n```", "run: a; run: b"),
        ("```sh\na\n```\nAt http://localhost:3000 you will see:\n```\nHi\n```", "run: a"),
        ("```sh\na\n```\nThe folders are:\n```\nSrc\n```", "run: a"),
        (
            "```sh\na <FILE>\nb [options]\nc path/to/x\nd '<b>' <in >out pkg[extra]\n```",
            "run: d '<b>' <in >out pkg[extra]",
        ),
        ("```sh\n# On Windows\na\n\nb  # macOS only\nc\n```", "run: c"),
        (
            "## Windows\n```sh\na\n```\n## Split windows\n```sh\nb\n```\n## Sliding Windows\n```sh\nc\n```",
            "run: b; run: c",
        ),
        ("On Windows, run:\n```sh\na\n```\nOn Windows or Linux:\n```sh\nb\n```", "run: b"),
        ("Unlike on Windows, just run:\n```sh\na\n```", "run: a"),
        (
            "=== \"pip\"\n\n    ```sh\n    a\n    ```\n\n=== \"uv\"\n\n    ```sh\n    b\n    ```\n\nOutput:\n\n```\nx\n```",
            "run: a; shows: x",
        ),
        (
            "=== \"a.py\"\n\n    ```py\n    1\n    ```\n\n=== \"b.toml\"\n\n    ```toml\n    2\n    ```",
            "write_or_compare_with: a.py; write_or_compare_with: b.toml",
        ),
        ("```sh no_run\na\n```\n```rust\nb\n```\n```powershell\nc\n```", ""),
        (
            "Create `a.toml`:\n```toml\nx\n```\nThen add this to `a.toml`:\n```toml\ny\n```",
            "write: a.toml; append_to: a.toml",
        ),
        ("```js\nx\n```\nSave that as a.js.", "write: a.js"),
        ("```python\nx\n```\n```sh\npython a.py\n```", "write_or_compare_with: a.py; run: python a.py"),
        ("```sh\na\n```\nThis creates `a.toml`:\n```toml\nx\n```", "run: a; compare_with: a.toml"),
        ("Read `data.csv` with `os.path`:\n```python\nx\n```", "python: x"),
        ("Add this to `package.json`:\n```json\n\"a\": 1\n```\nEdit `/etc/a.conf`:\n```ini\nx\n```", ""),
        ("```ini\n# .env\nA=1\n```\nHow to use tool.js:\n```js\nx\n```", "write_or_compare_with: .env; javascript: x"),
        ("```js\nx\n```\n```js\n{ a: 1 }\n```\nA view:\n```js\n{ b: 2 }\n```", "javascript: x; shows: \"{ a: 1 }\""),
        ("```\n>>> f('(', \'\'\'a\nb\'\'\',\n2)\n3\n```", "python: |; f('(', \'\'\'a; b\'\'\',; 2); shows: 3"),
        (
            "```console\n$ a -h\nUsage\n  $ a <x>\n```\n```js\nhelp(`\n\t$ a\n`)\n```",
            "run: a -h; shows: |; Usage; $ a <x>; javascript: |; help(`; $ a; `)",
        ),
        ("## Sort paths as my file browser does on Windows\n```sh\na\n```", "run: a"),
        ("```\n>>> 1 + 1\n2\n```", "python: 1 + 1; shows: 2"),
        ("<!-- newb: run -->\n```text\nA <b>\n```\n<!-- newb: output -->\n```sh\nls\n```", "run: A <b>; shows: ls"),
        ("<!-- newb: file=x -->\n```sh\na\n```\n<!-- newb: skip (needs an account) -->\n```sh\nb\n```", "write: x"),
    ];
    for (page, wanted) in cases {
        assert_eq!(steps(&format!("# Tool\n\n{page}\n")), wanted, "{page}");
    }
}

#[test]
fn a_mistaken_mark_or_include_is_refused_at_its_line() {
    let cases = [
        ("<!-- newb: skp -->\n```sh\ntrue\n```", "README.md:1: there is no mark `skp`. Did you mean `skip`?"),
        ("<!-- newb: file -->\n```sh\ntrue\n```", "needs a path"),
        ("<!-- newb: skip -->\n<!-- newb: fails -->\n```sh\ntrue\n```", "README.md:2: the mark `fails` is at odds"),
        ("<!-- newb: output -->\n```sh\ntrue\n```", "has no command"),
        ("```sh\ntrue\n```\n<!-- newb: skip -->\n", "README.md:4: no code block follows"),
        ("```sh\ntrue\n{{#include gone.sh}}\n```", "gone.sh"),
    ];
    for (page, saying) in cases {
        follow(page).failed(saying);
    }
}

#[test]
fn the_report_gives_each_block_its_line_and_fate() {
    let page = "```sh\ntodo new\ntodo add <TEXT>\n```\n```rust\nx\n```\n```sh\ntodo drop\n```\n```sh\ntodo show\n```\n";
    let ran = follow(page);
    assert_eq!(
        blocks(ran.failed("README.md:9 failed with status 2"), "fate"),
        ["passed", "skipped", "failed", "not_run"]
    );
    let first = &result(&ran)["blocks"][0];
    assert_eq!(
        (&first["line"], &first["notes"]),
        (&json!(1), &json!(["line 3 is skipped, as `<TEXT>` is a placeholder"]))
    );
    let ran = project(page, json!({ "skip": "todo drop" })).test(&[]);
    assert!(ran.passed().stderr.contains("ran 2 of 4 blocks"), "{}", ran.stderr);
}

#[test]
fn running_no_command_is_a_failure() {
    for page in ["Just use it.", "Create `a.txt`:\n```\nx\n```", "```sh\n# to do\n```", "```\nno-such-program go\n```"]
    {
        follow(page).failed("There is no command to run");
    }
    project(&session("$ true"), json!({ "skip": "true" })).test(&[]).failed("the test skips `true`");
}

#[test]
fn a_block_that_may_be_commands_is_not_passed_over_when_its_program_is_gone() {
    catches("```sh\ntrue\n```\nOr:\n```\ntodo new\n```\n", ("todo", "tood"), "README.md:6 looks like a command");
}

#[test]
fn a_section_or_several_pages_are_followed_in_one_shell() {
    let page = "# A\n```sh\nfalse\n```\n## First steps\n```sh\nX=1\n```\n### More\n```sh\nY=2\n```\n## Other\n```sh\nfalse\n```\n";
    let project = project(page, json!({ "follow": ["README.md#first-steps", "docs/next.rst"] }));
    project.write("docs/next.rst", ".. code:: console\n\n   $ echo $X$Y\n   12\n").test(&[]).passed();
    project.write("README.md", page.replace("First steps", "Start")).test(&[]).failed("first-steps");
}

#[test]
fn files_are_written_and_those_that_a_command_makes_are_compared() {
    let given = "Create `in/a.txt`:\n```\nmilk\n```\nAdd to `in/a.txt`:\n```\ntea\n```\n".to_owned()
        + &session("$ todo new && todo import in/a.txt\n$ todo show\nmilk\ntea");
    catches(&given, ("```\ntea", "```\nrum"), "+ rum");
    catches(
        &session("$ cat a.txt\nmilk\n$ todo new; todo import a.txt\n$ todo show\nmilk"),
        ("a.txt\nmilk", "a.txt\ntea"),
        "+ tea",
    );

    for lead in ["This writes `todo.toml`:", "Here is `todo.toml`:"] {
        let made = format!("```sh\ntodo config\n```\n{lead}\n```toml\ncolour = true\n```\n");
        catches(&made, ("true", "false"), "- colour = false");
    }
    let made = "```sh\ntodo config\n```\nThis will create `todo.toml`:\n```toml\ncolour = true\n```\n";
    catches(made, ("todo config", "todo new"), "no command has made it");
    catches(
        &session("$ todo config\n$ cat todo.toml\ncolour = true"),
        ("todo config", "todo new"),
        "README.md:3 failed",
    );
}
