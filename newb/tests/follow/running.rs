//! Output, statuses, servers, and what a test gives the commands.

use serde_json::json;

use crate::{blocks, catches, follow, project, result, session};

#[test]
fn stale_output_fails_with_its_line_and_a_diff() {
    let page = session("$ todo new\nStarted a list\n$ todo add milk\nAdded milk\n$ pwd\n/home/ann/demo");
    catches(&page, ("Added", "Saved"), "README.md:5 is not what `todo add milk` (README.md:4) prints");
    let ran = follow(&page.replace("Added", "Saved"));
    assert_eq!(blocks(&ran, "fate"), ["differs"]);
    follow(&page.replace("Added", "Saved").replace("pwd", "false")).failed("- Saved milk");
    let friction = &result(&ran)["friction"][0];
    assert_eq!(
        (&friction["kind"], &friction["output"]),
        (&json!("different_output"), &json!("- Saved milk\n+ Added milk"))
    );
}

#[test]
fn an_annotation_points_at_the_page() {
    let ran =
        project(&session("$ true\n$ echo a\nb"), json!({})).newb(&["test"], &[("GITHUB_ACTIONS", "true".to_owned())]);
    assert!(format!("{}{}", ran.stdout, ran.stderr).contains("README.md,line=4"), "{ran:?}");
}

#[test]
fn a_block_of_output_is_that_of_the_last_command_or_of_all() {
    for shown in ["Added tea", "Started a list\nAdded tea", "...\nAdded [..]"] {
        catches(&format!("```sh\ntodo new\ntodo add tea\n```\n```\n{shown}\n```\n"), ("Added", "Put"), "- Put");
    }
}

#[test]
fn a_failing_status_is_right_only_where_the_page_shows_it() {
    let shown = session("$ todo add milk\ntodo: there is no list\n$ todo new");
    for other in ["todo: no list", "...", "[..]", "todo: there is no list\n...", ""] {
        catches(&shown, ("todo: there is no list", other), "README.md:2 failed with status 3");
    }
    catches(&session("$ todo add milk 2>/dev/null\n$ echo $?\n3"), ("\n3", "\n4"), "- 4");
    catches(&session("$ todo add milk 2>/dev/null; echo $?\n3"), ("\n3", "\n4"), "failed with status 3");
    catches(&session("$ (echo fatal; exit 128)\nfatal"), ("128", "139"), "status 139");
    let marked = "<!-- newb: fails -->\n```sh\ntodo add milk\n```\n";
    catches(marked, ("add milk", "new"), "is marked `fails`, but it succeeded");
    catches(marked, ("todo", "tood"), "status 127");
    catches(marked, ("milk", "milk\ntodo drop"), "README.md:4 failed");
}

#[test]
fn a_missing_network_a_missing_program_and_a_wrong_page_are_told_apart() {
    let offline = "(echo 'curl: (6) Could not resolve host: a.invalid'; exit 6)";
    for (command, cause, saying) in [
        (offline, "network", "could not reach a host"),
        ("tood new", "program", "A program is missing"),
        ("todo drop", "page", "out of date"),
        ("(echo FileNotFoundError; exit 1)", "page", "out of date"),
    ] {
        let ran = follow(&session(&format!("$ {command}")));
        assert_eq!(result(ran.failed(saying))["friction"][0]["cause"], cause);
    }
}

#[test]
fn what_setup_exports_and_env_reach_the_commands_and_verify() {
    let page = session("$ hello\nHi Ann, a b\n$ sort\nmine");
    let setup = [
        "mkdir tools && echo 'echo Hi $WHO, $TWO' >tools/hello && chmod +x tools/hello && export PATH=$PWD/tools:$PATH",
        "export TWO='a b'; cd /; mkdir -p ~/.local/bin; echo 'echo mine' >~/.local/bin/sort; chmod +x ~/.local/bin/sort",
    ];
    let test = |keys| project(&page, keys).test(&[]);
    test(json!({ "setup": setup, "env": { "WHO": "Ann" }, "verify": "hello | grep -q Ann" })).passed();
    test(json!({ "setup": setup })).failed("+ Hi , a b");
    test(json!({ "setup": setup, "env": { "WHO": "Ann" }, "verify": "test -f gone" })).failed("but `verify` failed");
}

#[test]
fn a_server_is_left_up_and_its_log_stays_out_of_later_output() {
    let page = session("$ todo serve\nServing the list")
        + &session("$ touch chat; sleep 0.3; kill -0 $(cat pid) && echo up\nup");
    let ran = catches(
        &page,
        ("touch chat", "touch crash; sleep 2 #"),
        "README.md:2 went on in the background, and later failed with status 9",
    );
    assert_eq!(blocks(&ran, "kind"), ["server", "commands"]);
    project(&page.replace("the list", "pages"), json!({ "timeout": 3 })).test(&[]).failed("- Serving pages");

    follow(&session("$ todo serve\nServing the list\n^C\n$ ! kill -0 $(cat pid) 2>/dev/null")).passed();
    follow("<!-- newb: server -->\n```sh\ntodo serve\n```\n```sh\nkill -0 $(cat pid)\n```\n").passed();
}

#[test]
fn a_command_that_hangs_or_is_slow_is_no_server() {
    project(&session("$ todo hang\nDone"), json!({ "timeout": 3 }))
        .test(&[])
        .failed("README.md:2 had not ended after 3 s");
    follow(&session("$ (echo Serving; sleep 2; exit 5)\nServing\n...")).failed("README.md:2 failed with status 5");
}

#[test]
fn a_jobs_late_failure_is_its_own() {
    let page = session("$ todo serve &\n$ touch crash; sleep 2\n$ touch done");
    follow(&page).failed("README.md:2 went on in the background, and later failed with status 9");
    follow(&page.replace("touch crash; sleep 2", "kill $!")).passed();
    follow(&page.replace("sleep 2", "wait $! || true")).passed();
}

#[test]
fn a_page_is_followed_from_rust() {
    let project = project(&session("$ echo $WHO >name\n$ false\n$ cat name\nAnn"), json!({}));
    let page = || {
        newb::Flow::builder()
            .runtime("host")
            .env("WHO", "Ann")
            .follow(project.path().join("README.md").to_str().unwrap())
    };
    assert_eq!(page().skip("false").verify("test -f name").run().blocks[0].fate, newb::Fate::Passed);
    assert!(page().try_run().unwrap_err().to_string().contains("README.md:3 failed"));
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| drop(page()))).is_err());
}
