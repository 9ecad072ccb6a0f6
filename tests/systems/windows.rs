use newb::{ErrorKind, Flow, Run, newb_test};

use crate::failure;

fn refusal<T>(result: newb::Result<T>) -> String {
    let error = result.err().expect("it passed");
    assert_eq!(error.kind(), ErrorKind::Undecided, "{error}");
    error.to_string()
}

#[newb_test]
fn what_cannot_work_here_says_so() {
    assert!(refusal(Flow::spawn("plain serve").see("Serving").try_signal("TERM")).contains("Windows has no signals"));
    assert!(refusal(Flow::builder().stub("git", "exit 0").try_spawn("plain serve")).contains("A stub is a script"));
    assert!(refusal(Flow::builder().env("PATH", "").try_spawn("echo a | sort")).contains("Install Git for Windows"));
    assert!(refusal(Flow::spawn("plain count 1").try_never_printed("Error")).contains("does not show all"));
    let tests = "- {needs: command -v jq, env: {PATH: ''}, steps: [run: plain count 1]}";
    let mut flow = Flow::builder().file("tests_newb.yaml", tests).build();
    flow.run(Run::new("newb test").status(2).stderr_contains("Install Git for Windows"));
    let mut flow = Flow::builder().file("README.md", "# A\n\n```sh\nplain count 1\n```\n").build();
    flow.run(Run::new("newb record -- plain serve").status(2).stderr_contains("does not work on Windows"));
    flow.run(Run::new("newb follow README.md").status_nonzero().stdout_contains("does not work on Windows"));
    flow.run(Run::new("newb doctor").stdout_contains("`sandbox` does not work on Windows"));
}

#[newb_test]
fn a_backslash_or_a_carriage_return_that_is_named_is_exact() {
    let run = || Run::new("plain new demo");
    let mut flow = Flow::builder().file("a.txt", "").build();
    flow.run(run().stdout_contains(r"demo\src").stdout_contains("main.txt\r\n"));
    assert!(failure(flow.try_run(run().stdout_excludes("\r"))).contains("contains"));
    assert!(failure(flow.try_run(run().stdout_excludes("demo/src"))).contains("contains"));
    assert!(failure(flow.try_run(Run::new("plain cat").stdin("a/b").stdout(r"a\b"))).contains("not the expected"));
}

#[newb_test]
fn a_batch_file_gets_its_arguments_as_text() {
    let builder = || Flow::builder().file("tool.cmd", "@echo %1> said.txt\r\n");
    builder().spawn(["./tool", "a&b"]).exit(0).file(newb::FileCheck::new("said.txt").equals("\"a&b\""));
    assert!(refusal(builder().try_spawn(["./tool", "%PATH%"])).contains("as its own code"));
}
