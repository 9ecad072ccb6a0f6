//! Python and JavaScript, and their installers in the sandbox.

use serde_json::json;

use crate::{blocks, catches, project, session};

#[test]
#[ignore = "needs python3"]
fn python_blocks_share_their_names_and_follow_the_shell() {
    let page = "```python\nimport os\nstart = 2\n```\n```sh\nmkdir a; cd a; export N=3\n```\n\
        ```python\nprint(start * int(os.environ['N']), os.path.basename(os.getcwd()))\n```\nOutput:\n```\n6 a\n```\n";
    catches(page, ("6 a", "7 a"), "- 7 a");
    catches(page, ("os.getcwd", "os.get_cwd"), "File \"<README.md>\", line 9");
    catches(page, ("start = 2", "os._exit(0)"), "Python was ended");

    let session = "```pycon\n>>> def f(x):\n...     return {1: 'a'}[x]\n...\n>>> f(1)\n'a'\n>>> f(2)\n\
        Traceback (most recent call last):\n  ...\nKeyError: 2\n>>> input('Who? ')\nWho? Ann\n'Ann'\n```\n";
    catches(session, ("\n'a'", "\n'b'"), "- 'b'");
    catches(session, ("KeyError", "IndexError"), "README.md:7 failed");
    catches(
        &crate::session("$ python -q\n>>> for n in 1, 2:\n...     print(n)\n...\n1\n2\n>>> 6 * 7\n42"),
        ("42", "43"),
        "- 43",
    );
}

#[test]
#[ignore = "needs Node"]
fn javascript_is_run_with_the_imports_of_the_block_before() {
    for import in ["const path = require('node:path')", "import path from 'node:path'"] {
        let page = format!("```js\n{import}\n```\n```js\nconsole.log(path.extname('a.md'))\n```\n```\n.md\n```\n");
        catches(&page, ("extname", "extension"), "README.md:5 failed");
        catches(&page, ("\n.md", "\nmd"), "- md");
    }
}

#[test]
#[ignore = "needs bubblewrap and python3"]
fn a_command_that_listens_is_a_server_with_no_word_from_the_page() {
    let get = "python3 -c 'import urllib.request as r; print(r.urlopen(\"http://127.0.0.1:8000/a\").read().decode())'";
    let page = session(&format!("$ printf hello >a\n$ python3 -m http.server -b 127.0.0.1\n$ {get}\nhello"));
    let ran = project(&page, json!({ "runtime": "sandbox" })).test(&[]);
    assert_eq!(blocks(ran.passed(), "kind"), ["server"]);
}

#[test]
#[ignore = "needs bubblewrap, pip, npm and rustup"]
fn pip_npm_and_cargo_install_the_checkouts_own_package_in_the_sandbox() {
    let wheel = "python3 -m zipfile -c ../hi-1-py3-none-any.whl * && pip install --no-index ../hi-1-py3-none-any.whl";
    let setup = [
        format!("cd py && {wheel}"),
        "npm install --global --offline ./js".into(),
        "cargo install --offline --debug --path rs".into(),
    ];
    let page = session("$ pip install hi\n$ hi-py\npy\n$ hi-js\njs\n$ hi-rs\nrs");
    let project = project(
        &page,
        json!({ "runtime": "sandbox", "files": "own", "setup": setup, "skip": "pip install", "timeout": 200 }),
    );
    let files = [
        ("py/hi.py", "def main(): print('py')"),
        ("py/hi-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: hi\nVersion: 1\n"),
        ("py/hi-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"),
        ("py/hi-1.dist-info/RECORD", ""),
        ("py/hi-1.dist-info/entry_points.txt", "[console_scripts]\nhi-py = hi:main\n"),
        ("js/package.json", r#"{"name": "hi-js", "version": "1.0.0", "bin": "hi.js"}"#),
        ("js/hi.js", "#!/usr/bin/env node\nconsole.log('js')"),
        ("rs/Cargo.toml", "[package]\nname = 'hi-rs'\nedition = '2021'\n"),
        ("rs/src/main.rs", "fn main() { println!(\"rs\") }"),
    ];
    files.iter().for_each(|(file, text)| _ = project.write(&format!("own/{file}"), text));
    let rustup = std::env::var("RUSTUP_HOME").unwrap_or_else(|_| format!("{}/.rustup", std::env::var("HOME").unwrap()));
    project.test(&[("RUSTUP_HOME", rustup)]).passed();
}
