//! A test's page, as a person meets it in Chromium.

use newb::Flow;
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::support::Project;
use crate::support::scripted_model::{Say, ScriptedModel};
use crate::traced;
use crate::traces::WIZARD;

const STATE: &str = "figcaption .badge";
const SCREEN: &str = "figure svg text";

/// For each frame, the characters that the browser has drawn inside it.
const FRAMED: &str = "[...document.querySelectorAll('figure .frame')].map(frame => {
    const box = frame.getBBox();
    return [...document.querySelectorAll('figure svg text')].flatMap(text => text.textContent.split('').filter((_, at) => {
        const { x, y, width, height } = text.getExtentOfChar(at);
        return [[x + width / 2 - box.x, box.width], [y + height / 2 - box.y, box.height]].every(([at, most]) => at > 0 && at < most);
    })).join('');
})";

/// Runs the tests, which may fail, and opens the page of the one called `t`.
fn page_of(project: &Project) -> Browser {
    let ran = project.newb(&["test", "--trace"], &traced(&[]));
    assert_ne!(ran.status, Some(2), "{ran:?}");
    let mut browser = Browser::start(project);
    browser.open(project, "traces/tests_newb.yaml/t.html");
    browser
}

fn scripted(script: &str, steps: &str) -> Project {
    let project = Project::with_tests(&format!("- {{name: t, spawn: [sh, t.sh], steps: {steps}}}"));
    project.write("t.sh", script);
    project
}

fn is_in_view(element: &str) -> String {
    format!(
        "(box => box.top >= document.querySelector('main').offsetTop && box.bottom < innerHeight + 1 && box.right <= innerWidth)(({element}).getBoundingClientRect())"
    )
}

#[test]
#[ignore = "needs chromium"]
fn a_person_goes_from_the_index_to_the_failure_and_back_through_the_steps() {
    let project = Project::with_tests(WIZARD);
    project.newb(&["test", "--trace"], &traced(&[])).failed("traces/index.html");
    let mut browser = Browser::start(&project);
    browser.open(&project, "traces/index.html");
    browser.go("document.querySelector('a.failed').click()");
    browser.shows("see Enter licence");
    browser.press("ArrowUp");
    browser.press("ArrowUp");
    browser.shows("press Down");
    browser.shows("> CLI Tool");
    browser.press("ArrowLeft");
    browser.shows("> Web Application");
    browser.ask("document.querySelector('.timeline a').click()");
    browser.shows("spawn wizard");
    browser.go("location.reload()");
    browser.shows("spawn wizard");
    let cast = browser.ask("atob(document.querySelector('a[download]').href.split(',')[1])");
    assert_eq!(cast, project.read("traces/tests_newb.yaml/breaks.cast"));
    assert_eq!(browser.complaints(), [] as [&Value; 0]);
}

#[test]
#[ignore = "needs chromium"]
fn every_screen_has_the_state_of_its_program_and_the_index_tells_of_a_crash() {
    let project = scripted("printf 'Name: '; read name; kill -SEGV $$", "[see: Name, answer: Ann, see: Hello]");
    let mut browser = page_of(&project);
    assert_eq!(browser.texts("figcaption .failed"), ["died of SIGSEGV"]);
    let states = ["waiting for input", "waiting for input", "died of SIGSEGV"];
    for (index, state) in states.into_iter().enumerate() {
        browser.step(index);
        assert_eq!(browser.texts(STATE), [state], "step {index}");
    }
    browser.press("ArrowLeft");
    assert_eq!(browser.texts(STATE), ["waiting for input"]);
    browser.open(&project, "traces/index.html");
    assert_eq!(browser.texts("em"), ["\"Hello\" is not on the screen. The program died of SIGSEGV."]);
}

#[test]
#[ignore = "needs chromium"]
fn a_busy_program_that_is_interrupted_is_not_said_to_wait() {
    let mut browser = page_of(&scripted("echo working; sleep 60", "[see: working, press: Ctrl+C, exit: 130]"));
    browser.step(1);
    assert_eq!(browser.texts(STATE), ["running"]);
}

#[test]
#[ignore = "needs chromium"]
fn typed_text_is_on_the_screen_after_its_step_and_the_side_that_is_shown_is_saved() {
    let steps = "[see: Name, type: An, type: na, press: Enter, see: Hello Anna]";
    let mut browser = page_of(&scripted("printf 'Name: '; read name; echo Hello $name", steps));
    for (index, screen) in [(2, "Name: An"), (3, "Name: Anna")] {
        browser.step(index);
        assert_eq!(browser.texts(SCREEN), [screen]);
    }
    browser.ask(
        "HTMLAnchorElement.prototype.click = function () {
            const svg = new DOMParser().parseFromString(decodeURIComponent(this.href.split(',')[1]), 'image/svg+xml');
            window.saved = [this.download, svg.documentElement.textContent.trim()];
        }",
    );
    let save = "document.querySelector('#step-3 [data-save]').click(), saved";
    assert_eq!(browser.ask(save), json!(["t-step-3-after.svg", "Name: Anna"]));
    browser.press("ArrowLeft");
    assert_eq!(browser.ask(save), json!(["t-step-3-before.svg", "Name: An"]));
}

#[test]
#[ignore = "needs chromium"]
fn a_page_draws_a_screen_as_the_library_does() {
    let script = r#"printf '\033[7m<a>\033[0m 日本 \\ "q" \033[1;4;38;2;1;2;3m&  \033[0;44m  \033[0m⚠️ end'; read x"#;
    let project = Project::with_tests("- {name: t, spawn: sh t.sh, size: 40x6, steps: [see: end]}");
    let mut browser = page_of(project.write("t.sh", script));
    let svg = Flow::builder().cwd(project.path()).size(40, 6).spawn("sh t.sh").see("end").screen().to_svg();
    browser.ask("HTMLAnchorElement.prototype.click = function () { window.saved = this.href.split(',')[1] }");
    assert_eq!(browser.ask("document.querySelector('#step-1 [data-save]').click(), decodeURIComponent(saved)"), svg);
}

#[test]
#[ignore = "needs chromium"]
fn what_a_check_or_a_pin_rests_on_is_framed() {
    let script = r"printf '⚠️ 👨‍👩‍👧 ✔ 🎉 built ok\n  Status: ready\nTook 3s\n%115s wrapped text\nSay: ' ''; read x; printf 'More? '; read x";
    let cases: [(&str, &[&str]); 9] = [
        ("see: built", &["built"]),
        ("see_regex: 'Took \\d'", &["Took 3"]),
        ("see: wrapped", &["wrap", "ped"]),
        ("see_line: ['Status: [..]', 'Took [time]']", &["Status: ready", "Took 3s"]),
        ("expect: The status is ready", &["Status: ready", "Say:"]),
        ("asked: Say", &["Say:"]),
        ("answer: built", &[]),
        // Not the echo of the answer.
        ("see: built", &["built"]),
        ("see_not: Took", &["Took"]),
    ];
    let steps: Vec<String> = cases.iter().map(|(step, _)| format!("{{{step}}}")).collect();
    let mut browser = page_of(&scripted(script, &format!("[{}]", steps.join(", "))));
    for (index, (step, framed)) in (1..).zip(cases) {
        browser.step(index);
        assert_eq!(browser.ask(FRAMED), json!(framed), "{step}");
    }
}

#[test]
#[ignore = "needs chromium"]
fn the_question_that_a_step_answered_and_the_items_of_a_list_are_framed() {
    let steps = "[step: \"Call the project 'shop'\", highlighted: Web Application, item: Library]";
    let mut browser = page_of(&Project::with_tests(&format!("- {{name: t, spawn: wizard, steps: {steps}}}")));
    assert_eq!(browser.ask(FRAMED), json!(["Library"]));
    browser.step(2);
    assert_eq!(browser.ask(FRAMED), json!(["Web Application"]));
    browser.step(1);
    browser.press("ArrowLeft");
    assert_eq!(browser.ask(FRAMED), json!(["Enter project name:"]));
}

#[test]
#[ignore = "needs chromium"]
fn the_steps_that_were_not_reached_are_listed() {
    let mut browser = page_of(&scripted("echo one", "[see: one, see: two, {see: three, bold: true}, exit: 0]"));
    browser.shows("\"two\" is not on the screen");
    assert_eq!(browser.texts("nav .unreached span"), ["see three", "exit 0"]);
    browser.press("ArrowDown");
    browser.shows("bold: true");
}

#[test]
#[ignore = "needs chromium"]
fn a_scenario_shows_its_commands_and_the_screen_of_each_program() {
    let steps = "[{spawn: 'echo one; read x; echo first', as: a}, see: one, run: 'echo out; echo err >&2', \
        spawn: 'echo two; read x', see: two, switch: a, press: Enter, exit: 0, run: 'exit 4']";
    let test = format!("- {{name: t, setup: echo ready, teardown: echo tidy, steps: {steps}}}");
    let mut browser = page_of(&Project::with_tests(&test));
    assert_eq!(browser.texts(".output .failed"), ["status 4"]);
    for (index, output) in [(0, &["ready"][..]), (3, &["out", "err"]), (10, &["tidy"])] {
        browser.step(index);
        assert_eq!(browser.texts(".output pre"), output);
        assert!(browser.texts(SCREEN).is_empty());
    }
    for (index, screen) in [(1, &["one"][..]), (4, &["two"]), (6, &["one"]), (7, &["one", "first"])] {
        browser.step(index);
        assert_eq!(browser.texts(SCREEN), screen);
    }
    assert_eq!(browser.texts("header [download]"), ["Asciicast 1", "Asciicast 2"]);
}

#[test]
#[ignore = "needs chromium"]
fn setup_and_verify_are_shown_with_an_attempt_and_with_a_page_that_is_followed() {
    let keys = "runtime: host, setup: echo ready, verify: [test -f made, 'echo looking; test -f other', 'true']";
    let project = Project::with_tests(&format!(
        "- {{name: t, attempt: Install it, model: offline, {keys}}}\n- {{name: u, follow: README.md, {keys}}}"
    ));
    let mut browser = page_of(project.write("README.md", "# Tally\n\n## Install\n\n```sh\ntouch made\n```\n"));
    assert_eq!(browser.texts(".verify_before li"), ["test -f made status 1"]);
    for page in ["t", "u"] {
        browser.open(&project, &format!("traces/tests_newb.yaml/{page}.html"));
        assert_eq!(browser.texts(".setup li"), ["echo ready status 0ready"]);
        assert_eq!(
            browser.texts(".verify li"),
            ["test -f made status 0", "echo looking; test -f other status 1looking"]
        );
        assert_eq!(browser.texts(".blocks .badge"), ["passed"]);
        assert_eq!(browser.texts("nav .unreached span"), ["verify \"true\""]);
    }
}

#[test]
#[ignore = "needs chromium"]
fn graders_are_shown_with_the_criterion_and_reason_of_the_judge() {
    let model = ScriptedModel::new(|asked| match asked.schema() {
        None => Say::text("Use xargs. [README.md:3]"),
        Some(schema) if schema["required"][1] == "failed" => Say::json(json!({"reason": "", "failed": false})),
        Some(_) => Say::json(json!({"reason": "It names another tool.", "passed": true})),
    });
    let project = Project::with_tests(
        "- {name: t, prompt: Parallel?, expect_contains: xargs, judge: Must redirect.}\n\
         - {name: u, prompt: Parallel?, expect_contains: xargs, expect_excludes: Use}",
    );
    project.write("README.md", "# Tally\n\nUse xargs.\n");
    project.newb(&["test", "--trace"], &[traced(&[]), model.env()].concat()).failed("must not");
    let mut browser = Browser::start(&project);
    browser.open(&project, "traces/tests_newb.yaml/t.html");
    assert_eq!(
        browser.texts(".grades .passed"),
        ["✓expect_contains xargs", "✓judge Must redirect.It names another tool."]
    );
    browser.open(&project, "traces/tests_newb.yaml/u.html");
    assert_eq!(browser.texts(".grades li i"), ["✓", "✕"]);
}

#[test]
#[ignore = "needs chromium"]
fn the_newest_rows_are_in_view_on_a_laptop_and_on_a_phone() {
    let project = scripted("seq -f '%0119g' 60; printf 'newest'; read x", "[see: newest, see: missing]");
    let mut browser = page_of(&project);
    let (newest, error) =
        ("[...document.querySelectorAll('figure text')].at(-1)", "document.querySelector('#step-2 .card')");
    for (width, height) in [(1280, 800), (390, 780)] {
        browser.resize(width, height);
        browser.go("location.reload()");
        assert_eq!(browser.texts(SCREEN).last().unwrap(), "newest");
        for element in [newest, error] {
            assert_eq!(browser.ask(&is_in_view(element)), true, "{element} at {width}");
        }
    }
    let width = "document.querySelector('figure svg').getBoundingClientRect().width";
    assert_eq!(browser.ask(&format!("{width} < 390 && document.documentElement.scrollWidth == 390")), true);
    browser.ask("document.querySelector('#step-2 [data-enlarge]').click()");
    assert_eq!(browser.ask(&format!("{width} > 1080")), true);
    assert_eq!(
        browser.ask("(p => (p.scrollLeft = 500, p.scrollLeft))(document.querySelector('#step-2 .after.picture'))"),
        500
    );
}

#[test]
#[ignore = "needs chromium"]
fn page_down_works_at_once_and_scrolling_and_focus_follow_the_step() {
    let long = format!("{{step: \"Type '{}'\"}}", "word ".repeat(700));
    let steps = format!("[{}{long}, {long}]", "program: waiting, ".repeat(40));
    let mut browser = page_of(&scripted("stty raw -echo; echo ready; cat >/dev/null", &steps));
    assert_eq!(browser.ask(&is_in_view("document.querySelector('nav [aria-current]')")), true);
    let (scrolled, focused) = ("document.querySelector('main').scrollTop", "document.activeElement.id");
    let at_first = browser.ask(scrolled);
    browser.press("PageDown");
    browser.until(&format!("{scrolled} > {at_first}"));
    browser.press("ArrowUp");
    assert_eq!([browser.ask(scrolled), browser.ask(focused)], [at_first, json!("step-41")]);
    browser.ask("document.querySelector('nav a').focus()");
    browser.press("ArrowUp");
    assert_eq!([browser.ask(scrolled), browser.ask(focused)], [json!(0), json!("step-40")]);
}

#[test]
#[ignore = "needs chromium"]
fn only_the_screen_that_is_shown_and_the_thumbnails_in_view_are_drawn() {
    let script = r"n=0; while n=$((n + 1)); printf '\033[H\033[2J'; printf '\033[3%sm%s ' $(seq 7 | sed s/$/\ s$n/); read x; do :; done";
    let mut browser = page_of(&scripted(script, &format!("[{}see: s61]", "press: Enter, ".repeat(60))));
    browser.until("document.querySelector('.timeline a:last-child svg') != null");
    let drawn =
        "[document.querySelectorAll('figure svg').length, document.querySelectorAll('.timeline svg').length < 25]";
    assert_eq!(browser.ask(drawn), json!([1, true]));
    browser.step(7);
    assert_eq!(browser.texts(SCREEN)[0], "s8 ");
    assert_eq!(browser.ask(drawn), json!([1, true]));
}

#[test]
#[ignore = "needs chromium"]
fn markup_on_a_screen_or_in_a_name_stays_text() {
    let markup =
        "</text></svg></pre></title><script>window.ran=1</script><img src=x onerror='window.ran=1'>\"&amp;<!--";
    let tests =
        json!([{"name": markup, "spawn": ["cat", "shown", markup], "steps": [{"see": markup}, {"see_not": markup}]}]);
    let project = Project::with_tests(&tests.to_string());
    project
        .write("shown", format!("\x1b]0;{markup}\x07{markup}\n"))
        .newb(&["test", "--trace"], &traced(&[]))
        .failed("step 2");
    let mut browser = Browser::start(&project);
    browser.open(&project, "traces/index.html");
    let harmless = "[window.ran, document.images.length, document.scripts.length]";
    assert_eq!(browser.ask(harmless), json!([null, 0, 1]));
    browser.go("document.querySelector('a').click()");
    // The second script is the screens, as data.
    assert_eq!(browser.ask(harmless), json!([null, 0, 2]));
    for place in ["h1", "#step-2 figure svg text"] {
        assert_eq!(browser.ask(&format!("document.querySelector('{place}').textContent")), markup);
    }
    assert_eq!(browser.complaints(), [] as [&Value; 0]);
}
