use newb::Flow;
use serde_json::Value;

use crate::support::{Project, Ran};
use crate::{trace, traced};

pub const WIZARD: &str = "
- name: passes
  spawn: echo fine
  steps: [see: fine]
- name: breaks
  spawn: wizard
  timeout: 1
  steps:
    - expect: Welcome to Project Setup Wizard
    - step: Enter project name 'shop' and press enter
    - press: Down
    - press: Enter
    - see: Enter licence
";

fn exists(project: &Project, file: &str) -> bool {
    project.path().join("traces").join(file).exists()
}

/// The part of a page for one step, counting the spawn as 0.
fn panel(page: &str, step: usize) -> &str {
    page.split(&format!("<section id=\"step-{step}\"")).nth(1).unwrap().split("</section>").next().unwrap()
}

fn events(cast: &str) -> Vec<(f64, String, String)> {
    cast.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn only_a_failed_test_leaves_a_page_and_its_failure_names_it() {
    let project = Project::with_tests(WIZARD);
    project.newb(&["test"], &traced(&[])).failed("traces/tests_newb.yaml/breaks.html");
    assert!(!exists(&project, "tests_newb.yaml/passes.html") && !exists(&project, "index.html"));
    let page = trace(&project, "breaks.html");
    assert!(panel(&page, 2).contains("Exact steps · built-in"), "{}", panel(&page, 2));
    assert!(panel(&page, 5).contains("Enter author name:"), "the failed screen needs no script");
    assert!(panel(&page, 5).contains("<h3>Error</h3>") && panel(&page, 5).contains("tests_newb.yaml:13"));
}

#[test]
fn nothing_is_written_for_a_pass_or_when_traces_are_off() {
    let project = Project::with_tests(WIZARD);
    project.newb(&["test", "--filter", "passes"], &traced(&[])).passed();
    assert!(!exists(&project, ""));
    project.test(&traced(&[("NEWB_TRACE", "off")])).failed("step 5");
    assert!(!exists(&project, "tests_newb.yaml") && !exists(&project, "index.html"));
}

#[test]
fn a_folder_that_cannot_be_written_changes_no_verdict() {
    let project = Project::with_tests("- {spawn: echo fine, steps: [see: fine]}\n");
    let ran = project.write("traces", "a file").newb(&["test", "--trace"], &traced(&[]));
    assert!(ran.passed().stderr.contains("Cannot write the trace"), "{}", ran.stderr);
}

#[test]
fn projects_do_not_share_the_default_folder() {
    let (project, tests) = (Project::new(), "- {spawn: 'false', steps: [exit: 0]}\n");
    for folder in ["one", "two"] {
        project.write(&format!("{folder}/newb.toml"), "").write(&format!("{folder}/tests_newb.yaml"), tests);
    }
    let page = |folder| project.newb(&["test", folder, "--format", "json"], &[]).json()["tests"][0]["trace"].clone();
    let pages = [page("one"), page("two")];
    assert!(pages[0] != pages[1] && pages.iter().all(|page| project.path().join(page.as_str().unwrap()).is_file()));
}

#[test]
fn no_secret_or_start_of_one_is_in_a_page_or_an_asciicast() {
    const KEYS: &str =
        "stty raw -echo; printf 'Key> '; t=; while c=$(dd bs=1 count=1 2>/dev/null); [ \"$c\" != . ]; do t=$t$c";
    const EACH: &str = "for c in $(echo $KEY | fold -w1); do t=$t$c; sleep 0.03";
    let typed = "[see: Key, type: '${KEY}', type: ., see: over]";
    let cases = [
        (
            "split",
            "printf 'is Zq7x'; sleep 0.1; printf '\\033[31mK9w\\033[0m'; sleep 0.1; echo Rt2mVp; echo over".to_owned(),
            "[see: over]",
        ),
        ("echoed", format!("{KEYS}; printf $c; done; echo ' over'"), typed),
        ("redrawn", format!("{KEYS}; printf '\\r%s> %s|\\033[9;1H\\033[H' ${{#t}} $t; done; echo over"), typed),
        ("parked", format!("{EACH}; printf '\\033[His %s\\n' $t; done; echo over"), "[see: over]"),
        ("wrapped", "printf '%114s%s over' '' $KEY".to_owned(), "[see: over]"),
        ("unfinished", "printf 'over Zq7xK9w'; read line".to_owned(), "[see: over]"),
        ("cut", "echo ${KEY#Z} over".to_owned(), "[see: over]"),
        ("title", "printf '\\033]0;%s\\007' $KEY; echo $KEY over".to_owned(), "[see: over]"),
    ];
    let project = Project::new();
    let mut tests = String::new();
    for (name, script, steps) in &cases {
        project.write(&format!("{name}.sh"), script);
        tests += &format!("- {{name: {name}, spawn: sh {name}.sh, secrets: KEY, steps: {steps}}}\n");
    }
    project.write("tests_newb.yaml", tests).test(&traced(&[("NEWB_TRACE", "all"), ("KEY", "Zq7xK9wRt2mVp")])).passed();
    for (name, ..) in cases {
        let page = trace(&project, &format!("{name}.html"));
        let (head, rest) = page.split_once("base64,").unwrap();
        let page = format!("{}{}", head.split_once("<title>").unwrap().1, rest.split_once('"').unwrap().1);
        for text in [page, trace(&project, &format!("{name}.cast"))] {
            assert!(text.contains("${KEY}") && text.contains("over"), "{name}: {text}");
            assert!(!["Zq", "q7x", "K9w", "2mVp"].iter().any(|part| text.contains(part)), "{name}: {text}");
        }
    }
}

#[test]
fn an_asciicast_plays_back_to_the_screen_that_the_program_drew() {
    let script = r"printf '\033[1;31mred\033[0m 日本語 \033[48;5;20;4mblue\033[0m\n'; read a; seq 12; printf '\033[38;2;1;2;3mend'; read b";
    let project = Project::with_tests(
        "- {name: colours, spawn: sh draw.sh, size: 40x9, steps: [press: Enter, see: end, resize: 30x20]}\n",
    );
    project.write("draw.sh", script).test(&traced(&[("NEWB_TRACE", "all")])).passed();
    let cast = trace(&project, "colours.cast");
    let header: Value = serde_json::from_str(cast.lines().next().unwrap()).unwrap();
    assert_eq!([&header["version"], &header["width"], &header["height"]], [2, 40, 9]);
    let events = events(&cast);
    assert!(events.is_sorted_by(|a, b| a.0 <= b.0));
    assert!(events.iter().any(|(_, kind, data)| kind == "r" && data == "30x20"));

    let mut live = Flow::builder().cwd(project.path()).size(40, 9).spawn("sh draw.sh");
    for marker in ["press Enter", "resize 30x20"] {
        let shown = events.iter().take_while(|(.., data)| data != marker).filter(|(_, kind, _)| kind == "o");
        project.write("output", shown.map(|(.., data)| data.as_str()).collect::<String>());
        let played = Flow::builder().cwd(project.path()).size(40, 9).spawn("cat output");
        assert_eq!(played.screen().to_svg(), live.screen().to_svg());
        live.press("Enter");
    }
}

#[test]
fn an_answer_stands_beside_the_lines_that_it_cites() {
    let project = Project::with_tests("- {name: asks, prompt: How do I install it?, expect_contains: brew}\n");
    project.write("README.md", "# Tally\n\n## Install\n\nInstall it with `pip install <tally>`.\n");
    project.test(&traced(&[("NEWB_MODEL", "offline")])).failed("brew");
    let page = trace(&project, "asks.html");
    let failure = page.rsplit("<section").next().unwrap();
    for wanted in [
        "<h3>Error</h3>",
        "Answer · offline",
        "<h3>README.md:",
        "<th>5</th><td>Install it with `pip install &lt;tally&gt;`.",
    ] {
        assert!(failure.contains(wanted), "{wanted} in {failure}");
    }
}

#[test]
fn a_request_that_was_refused_is_listed() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", server.local_addr().unwrap());
    let steps = "[type: Oslo, press: Enter, exit: 0]";
    let project = Project::with_tests(&format!(
        "- {{name: calls, spawn: forecast, env: {{FORECAST_TOKEN: t}}, base_urls: {{FORECAST_URL: '{url}'}}, steps: {steps}}}"
    ));
    project.test(&traced(&[("RECORD_MODE", "none")])).failed("RECORD_MODE");
    let page = trace(&project, "calls.html");
    let requests = page.split("<section id=\"http\"").nth(1).unwrap();
    assert!(
        requests.contains("<b>GET</b> http://127.0.0.1:${PORT}/forecast?city=Oslo") && requests.contains("refused"),
        "{requests}"
    );
}

#[test]
fn a_screen_as_svg_keeps_colours_places_and_text() {
    let flow = Flow::builder().size(20, 2).spawn(r#"printf '\033[7m<a>\033[0m日\033[1;38;2;1;2;3m& "b"'"#);
    let svg = flow.screen().to_svg();
    for wanted in [
        r#"width="208" height="64""#,
        r##"<rect x="14" y="14" width="27" height="18" fill="#dde1e8"/>"##,
        r##"fill="#14171f">&lt;a&gt;</text>"##,
        r#"<text x="41" y="28" textLength="18">日</text>"#,
        r##"<text x="59" y="28" textLength="45" xml:space="preserve" fill="#010203" font-weight="bold">&amp; &quot;b&quot;</text>"##,
    ] {
        assert!(svg.contains(wanted), "{wanted} in {svg}");
    }
}

#[test]
fn a_background_colour_has_one_shade_whatever_is_on_it() {
    let flow = Flow::spawn(r"printf '\033[?25l\033[30;46mdark\033[39mplain\033[97mlight\033[0;36;7minverse'");
    let svg = flow.screen().to_svg();
    let shades: Vec<_> =
        svg.lines().filter(|line| line.starts_with("<rect x")).map(|line| line.split('#').nth(1)).collect();
    assert_eq!(shades, [shades[0]; 4], "{svg}");
}

#[test]
fn an_attempt_shows_its_commands_and_its_friction() {
    let project = Project::with_tests("- {name: tries, attempt: Install it, runtime: host, verify: test -f done}\n");
    project
        .write("README.md", "# Tally\n\n## Install\n\n```sh\necho '<begun>'\n```\n\n```sh\nno-such-installer\n```\n");
    project.test(&traced(&[("NEWB_MODEL", "offline")])).failed("no-such-installer");
    let page = trace(&project, "tries.html");
    let (friction, actions) = page.split_once("<h3>Friction</h3>").unwrap().1.split_once("Actions · offline").unwrap();
    assert!(friction.contains("no-such-installer") && friction.contains("README.md:10"), "{friction}");
    assert!(actions.contains("echo &#39;&lt;begun&gt;&#39;") && actions.contains("status 127"), "{actions}");
}

#[test]
fn the_asciicast_of_an_attempt_has_each_command_and_its_output_and_nothing_of_newb() {
    let test = "- {name: tries, attempt: Install it, runtime: host, setup: echo ready, verify: test -f done}\n";
    let project = Project::with_tests(test);
    let page = "# Tally\n\n## Install\n\n```sh\nprintf begun\nsleep 60 &\n```\n\n```sh\nno-such-installer\n```\n";
    project.write("README.md", page).test(&traced(&[("NEWB_MODEL", "offline")])).failed("no-such-installer");
    let output: String =
        events(&trace(&project, "tries.cast")).into_iter().filter(|e| e.1 == "o").map(|e| e.2).collect();
    assert!(!output.contains("newb"), "{output}");
    let played = Flow::builder().cwd(project.write("output", output).path()).spawn("cat output").screen();
    let lines: Vec<&str> = played.lines().filter(|line| !line.is_empty()).collect();
    let wanted =
        ["$ echo ready  # setup", "ready", "$ test -f done  # verify", "$ printf begun", "begun", "$ sleep 60 &"];
    assert_eq!(lines[..6], wanted);
    assert_eq!(lines[6..], ["$ no-such-installer", "no-such-installer: command not found"]);
}

/// The test below runs this one again, greeting someone else.
#[newb::newb_test]
fn two_programs_greet_ann() {
    Flow::spawn("echo first").see("first");
    let mut flow = Flow::spawn("read line; echo Hello ${GREETED:-Ann}");
    assert!(flow.press("Enter").screen().contains("Hello Ann"), "not <Ann>");
}

#[test]
fn a_failed_assertion_in_rust_is_shown_with_the_last_screen() {
    let project = Project::new();
    let mut tests = project.command(std::env::current_exe().unwrap());
    let ran = Ran::from(tests.arg("two_programs_greet_ann").envs(traced(&[("GREETED", "Bob")])).output().unwrap());
    let path = ran.stdout.lines().find_map(|line| line.strip_prefix("trace: ")).expect(&ran.stdout);
    let page = project.read(path);
    let failure = page.rsplit("<section").next().unwrap();
    assert!(failure.contains("not &lt;Ann&gt;") && failure.contains("Hello Bob</pre>"), "{failure}");
    assert!(project.read(path.replace(".html", ".cast")).contains("first"));
    assert!(project.read(path.replace(".html", "+2.cast")).contains("Hello Bob"));
}
