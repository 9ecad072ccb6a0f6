use std::time::Duration;

use newb::Flow;

use crate::support::Project;
use crate::{brief, fails, is_portable};

/// `{}` stands for a command with no single quote in it.
fn is_followed(wrapper: &str) {
    let project = Project::new();
    let spawn = |command: &str| {
        let builder = Flow::builder().cwd(project.path()).env("SHELL", "/bin/sh").grace(Duration::from_millis(100));
        builder.spawn(wrapper.replace("{}", command))
    };
    spawn("quirks flushes-input 300; read x").see("Password:").type_text("hunter2\n").see("got 7 characters");
    let _ = std::fs::remove_file(project.path().join("socket"));
    let mut flow = spawn("printf Name:; read x; sleep 0.3; echo Error; read x");
    fails(flow.see("Name:").type_text("Marigold\n").try_see_not("Error"), "\"Error\" is");
    drop(flow);
    let _ = std::fs::remove_file(project.path().join("socket"));
    spawn("wizard; read x").type_text("demo\n").choose("Library").see("uthor");
}

#[test]
fn on_linux_the_reader_is_followed_behind_a_relay_and_into_another_session() {
    for wrapper in ["quirks relays sh -c '{}'", "quirks relays quirks relays sh -c '{}'", "quirks detaches sh -c '{}'"]
    {
        is_followed(wrapper);
    }
}

#[test]
#[ignore = "needs script, setsid, tmux, and su as root"]
fn on_linux_the_reader_is_followed_behind_real_wrappers() {
    for wrapper in [
        "script -qec '{}' /dev/null",
        "setsid --fork --wait sh -c '{}'",
        "tmux -f /dev/null -S socket new-session '{}'",
        r#"su -s /bin/sh -c "PATH=$PATH; "'{}'"#,
    ] {
        is_followed(wrapper);
    }
}

#[test]
fn on_linux_behind_a_relay_a_program_can_be_idle_and_a_password_is_masked() {
    let hour = Duration::from_secs(3600);
    let mut flow = Flow::builder().timeout(hour).spawn("quirks relays sh -c 'stty -echo; read x; echo got $x; read x'");
    let error = fails(flow.type_text("hunter2\n").try_see("never"), "got ${PASSWORD_1}");
    assert!(!error.contains("could not tell"), "{error}");
}

#[test]
fn where_the_reader_is_out_of_sight_a_failure_says_so() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mut flow = brief().spawn(["quirks", "connects", &server.local_addr().unwrap().to_string()]);
    let _client = server.accept().unwrap();
    fails(
        flow.type_text("x").try_see("never"),
        if is_portable() { "could not tell" } else { "as ssh or a container client does" },
    );
    Project::with_tests("- {spawn: cat, timeout: 0.3, steps: [see: never]}")
        .test(&[("NEWB_TERMINAL", "portable".to_owned())])
        .failed("It waited for quiet instead");
}
