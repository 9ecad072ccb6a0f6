//! A tests file with a mistake in it is refused whole, with the line and the cause.

use crate::passing;
use crate::support::Project;

#[test]
fn each_kind_of_mistake_is_refused_at_its_line() {
    let cases = [
        ("# nothing yet\n", "1: this file has no test"),
        ("[]", "1: this file has no test"),
        ("---\n", "1: this file has no test"),
        ("just some text", "1: a tests file is a list of tests"),
        ("tests: []", "1: this file has no test"),
        ("- name: a\n  spawn: cat\n  steps: [see: a}", "3: this is not valid YAML"),
        ("- spawn: cat\n  steps:\n  - see: Name: Ann", "put text in quotes"),
        ("- spawn: cat\n\tsteps: [see: a]", "2: this is not valid YAML"),
        ("- spawn: cat\n  steps:\n\t- see: a", "Indent with spaces"),
        ("- prompt: How?\n  expect_regex: a(", "2: in `expect_regex`"),
        ("- spawn: cat\n  steps: [see: a]\n---\n- spawn: cat", "4: a second YAML document"),
        ("- spawn: cat\n  steps:\u{a0}[see: a]", "2: this line has a no-break space"),
        ("- ignore: fasle", "1: `ignore` would take `fasle` for a reason to skip the test"),
        ("- attempt: Install it", "1: this attempt has no `verify`"),
        ("- attempt: Install it\n  verify: []", "2: `verify` is empty"),
        ("- attempt: Install it\n  verify: ! test -f a", "2: YAML reads `!` as a tag"),
        ("- attempt: Install it\n  verify: a\n  network: maybe", "3: `network` must be `true` or `false`"),
        ("- attempt: Install it\n  verify: a\n  runtime: dokcer", "3: in `runtime`: "),
        ("- spawn: cat\n  steps:\n  - snapshot: a\n    mask: a(", "4: `mask` is not a valid regular expression"),
        ("- prompt: How?\n  judge: a\n  model: ofline", "3: in `model`: Unknown model `ofline`"),
        ("- name: a", "1: this test needs `prompt`"),
        ("- prompt: How?\n  spawn: cat", "2: `prompt` and `spawn` are two kinds of test"),
        ("- prompt: How?\n  question: Why?\n  judge: x", "2: `question` repeats `prompt`"),
        ("- prompt: How?\n  expect_contain: x", "2: unknown key `expect_contain`. Did you mean `expect_contains`?"),
        ("- prompt: How?\n  judge: x\n  zzzzzz: 1", "3: unknown key `zzzzzz`. The keys are: name, "),
        ("- prompt: How?", "1: this question has no grader"),
        ("- prompt: How?\n  expect_contains: []", "1: this question has no grader"),
        ("- prompt: How?\n  expect_contains: [a, ' ']", "2: `expect_contains` is empty"),
        ("- prompt: How?\n  expect_excludes:\n  name: a", "2: `expect_excludes` is empty"),
        ("- prompt: How?\n  judge: x\n  size: 80x24", "3: `size` is for a test with `spawn`"),
        ("- spawn: cat\n  steps: [see: a]\n  expect_contains: b", "3: `expect_contains` is for a test with `prompt`"),
        ("- spawn: cat", "1: this test has no `steps`"),
        ("- spawn: cat\n  steps: []", "2: `steps` is empty"),
        ("- spawn: []\n  steps: [see: a]", "1: `spawn` is empty"),
        ("- spawn: cat\n  see: a", "2: `see` is a step, so it goes in the list under `steps`"),
        ("- spawn: cat\n  steps:\n  - see: a\n    size: 9x9", "4: `size` belongs to the test"),
        ("- steps:\n  - run: ls\n  - exit: 0", "3: this step needs a program in a terminal"),
        ("- steps:\n  - spawn: cat", "2: this test checks nothing"),
        ("- steps:\n  - {spawn: cat, as: a}\n  - switch: b", "3: no earlier program is called `b`. There are: a."),
        ("- steps:\n  - {spawn: cat, as: a}\n  - {spawn: cat, as: a}", "3: an earlier program is called `a`"),
        (
            "- spawn: cat\n  steps:\n  - {see_regex: 'port .', capture: p}",
            "3: `capture` takes the pattern's first group",
        ),
        (
            "- steps:\n  - run: echo ${p}\n  - {run: ls, capture: p}",
            "2: `${p}` is used before the step that captures it",
        ),
        ("- steps:\n  - {run: ls, capture: newb.port}", "2: in `capture`: `newb.port` cannot name a value"),
        ("- steps:\n  - {run: ls, status: any}", "2: `status` must be a whole number"),
        ("- steps:\n  - {run: ls, stdout: ...}", "2: `...` alone matches any text"),
        ("- steps:\n  - {run: ls, stderr_contains: ''}", "2: The text is empty"),
        ("- steps:\n  - {run: ls, stdout_regex: '.*'}", "2: /.*/ matches any text"),
        ("- steps:\n  - {run: ls, unordered: true}", "2: `unordered` is about the lines"),
        ("- steps:\n  - run: ls\n  - stdout: a", "3: `stdout` is for `run`"),
        ("- spawn: cat\n  steps: [signal: TREM]", "2: in `signal`: `TREM` is not a signal"),
        ("- steps: [run: ls]\n  files:\n    a/../../b: x", "3: in `files`: `a/../../b` is not a path inside"),
        ("- steps: [run: ls]\n  files:\n    /etc/b: x", "3: in `files`: `/etc/b` is not a path inside"),
        ("- steps: [run: ls]\n  stubs:\n    bin/ls: x", "3: in `stubs`: `bin/ls` is not the bare name"),
        ("- name: a\n  steps: [run: ls]\n  cases:\n  - {x: 1, y: 2}\n  - {x: 2}", "5: this case lacks `y`"),
        ("- name: a\n  steps: [run: ls]\n  cases:\n  - {x: 1}\n  - {x: 2, y: 2}", "4: this case lacks `y`"),
        ("- name: a\n  steps: {run: ls, status: '${x}'}\n  cases:\n  - {x: no}", "4: `status` must be a whole number"),
        ("- steps: [run: ls]\n  cases: [x: 1]", "2: a test with `cases` needs a `name`"),
        ("defaults: {name: a}\ntests: [steps: [run: ls]]", "1: `name` cannot be a default"),
        ("defaults:\n  timeuot: 1\ntests: [steps: [run: ls]]", "2: unknown key `timeuot`"),
        ("default: {}\ntests: [steps: [run: ls]]", "1: unknown key `default`. Did you mean `defaults`?"),
        ("- spawn: cat\n  steps:\n  - see: a\n    type: b", "4: `see` and `type` are in one step"),
        ("- spawn: cat\n  steps:\n  - see: a\n    see: b", "4: `see` is given twice"),
        ("- spawn: cat\n  steps:\n  - Press enter", "3: `Press enter` has no verb"),
        ("- spawn: cat\n  steps:\n  - {}", "3: a step is a verb and its value"),
        ("- spawn: cat\n  steps:\n  - chose: a", "3: unknown step `chose`. Did you mean `choose`?"),
        ("- spawn: cat\n  steps:\n  - see:\n  - exit: 0", "3: `see` is empty"),
        ("- spawn: cat\n  steps:\n  - see_not: ''", "3: `see_not` is empty"),
        ("- spawn: cat\n  steps:\n  - see: [y/n]", "3: `see` takes one text, not a list"),
        ("- spawn: cat\n  steps:\n  - see: Fixed #12", "3: YAML reads the `#` after `Fixed` as a comment"),
        ("- spawn: ! grep a b\n  steps: [exit: 0]", "1: YAML reads `!` as a tag"),
        ("- spawn: cat\n  steps:\n  - see_regex: a(", "3: `see_regex` is not a valid regular expression"),
        (
            "- spawn: cat\n  steps:\n  - press: [Down,\n      Entr]",
            "4: in `press`: unknown key `Entr`. Did you mean `Enter`?",
        ),
        ("- spawn: cat\n  steps:\n  - ask: Why?", "3: this `ask` has no grader"),
        ("- spawn: cat\n  steps:\n  - see: a\n    judge: b", "4: `judge` is for `ask`"),
        (
            "- spawn: cat\n  steps:\n  - requested: /a\n  - times: 0",
            "4: `times` is for `see` or `see_regex` or `printed` or `requested`",
        ),
        ("- spawn: cat\n  steps:\n  - requested: /a\n    times: -1", "4: `times` must be a whole number"),
        ("- spawn: cat\n  steps: [see: a]\n  http: some", "3: in `http`: "),
        ("- spawn: cat\n  steps: [see: a]\n  base_urls:\n    API: nowhere", "4: in `base_urls`: "),
        ("- spawn: cat\n  steps:\n  - exit: 256", "3: `exit` must be a whole number from 0 to 255"),
        ("- spawn: cat\n  steps:\n  - scroll: 0", "3: `scroll` must be a whole number"),
        ("- spawn: cat\n  steps:\n  - resize: 80", "3: in `resize`: `80` is not a size"),
        ("- spawn: cat\n  steps: [see: a]\n  size: 0x0", "3: in `size`: "),
        ("- spawn: cat\n  steps: [see: a]\n  timeout: 5m", "3: `timeout` must be a number of seconds"),
        ("- spawn: cat\n  steps: [see: a]\n  timeout: -1", "3: `timeout` must be a number of seconds above 0"),
        ("- spawn: cat\n  steps: [see: a]\n  timeout: NaN", "3: `timeout` must be a number of seconds above 0"),
        ("- spawn: cat\n  steps: [see: a]\n  env: [A=1]", "3: `env` takes a map"),
        ("- spawn: cat\n  steps: [see: a]\n  secrets: $TOKEN", "3: in `secrets`, `$TOKEN` is not the bare name"),
        ("- spawn: cat\n  steps: [see: a]\n  name: \"a\\nb\"", "3: `name` must be one line"),
        (
            "- {name: test_1, prompt: a, judge: b}\n- {prompt: a, judge: b}",
            "2: the name `test_1` is already used on line 1",
        ),
        ("- &a [*a]", "1: this alias refers to itself"),
    ];
    let project = Project::new();
    for (yaml, message) in cases {
        println!("{yaml}");
        let ran = project.write("tests_newb.yaml", yaml).test(&[]);
        assert_eq!(ran.refused(message).refused("tests_newb.yaml:").stdout, "");
    }
}

#[test]
fn every_mistake_in_every_file_is_reported_before_anything_runs() {
    let project = Project::with_tests("- {spawn: touch ran, steps: [exit: 0]}");
    project
        .write("a/tests_newb.yaml", "- spwan: cat\n  steps: &s [press: Entr]\n- {spawn: cat, steps: *s, timeout: x}");
    project.write("b/tests_newb.yaml", "- prompt: How?");
    let ran = project.test(&[]);
    let places: Vec<_> = ran
        .refused("")
        .stderr
        .lines()
        .map(|line| line.trim_start_matches("error: ").split(": ").next().unwrap())
        .collect();
    assert_eq!(places, ["a/tests_newb.yaml:1", "a/tests_newb.yaml:2", "a/tests_newb.yaml:3", "b/tests_newb.yaml:1"]);
    assert!(!project.path().join("ran").exists());
}

#[test]
fn files_past_the_limits_are_refused() {
    let level = |n: usize| format!("- &a{} [{}]\n", n + 1, format!("*a{n}, ").repeat(10));
    let bomb = "- &a0 x\n".to_owned() + &(0..30).map(level).collect::<String>();
    let long_text_bomb = format!("- &a {}\n- [{}]", "x".repeat(1 << 20), "*a, ".repeat(10_000));
    let alias_tower =
        "- &a0 x\n".to_owned() + &(0..50_000).map(|n| format!("- &a{} [*a{n}]\n", n + 1)).collect::<String>();
    let cases = [
        (bomb, "more than the limit of 1000000 values"),
        (long_text_bomb, "more than the limit of 1000000 values"),
        (alias_tower, "deeper than the limit of 32"),
        ("- ".repeat(100_000), "deeper than the limit of 32"),
        ("[".repeat(100_000), "limit"),
        (passing("a") + &"# padding\n".repeat(1 << 20), "larger than the limit of 8 MiB"),
        ("- {nmae: a}\n".repeat(500), "more mistakes"),
    ];
    for (yaml, message) in cases {
        let ran = Project::with_tests(&yaml).test(&[]);
        assert!(ran.refused(message).stderr.len() < 30_000);
    }
}

#[test]
fn a_damaged_file_is_listed_or_refused_but_never_crashes_newb() {
    let whole = "- name: é\n  spawn: &p [cat, '-']\n  env: {A: 1, <<: {B: *p}}\n  steps:\n  - see: |\n      x #1\n  - press: [Up]\n";
    let pieces = [
        "*p", "&p ", "<<: ", "- ", ": ", "? ", "\n", "\t", "[", "}", "\"", "!", "#", "~", "é", "---\n", "\u{feff}", "",
    ];
    let (project, mut random) = (Project::new(), fastrand::Rng::with_seed(7));
    for index in 0..500 {
        let mut text: Vec<String> = whole.chars().map(String::from).collect();
        for _ in 0..3 {
            let at = random.usize(..text.len());
            text[at] = random.choice(pieces).unwrap().to_owned();
        }
        project.write(&format!("{index}/tests_newb.yaml"), text.concat());
    }
    let ran = project.newb(&["test", "--list"], &[]);
    assert!(!ran.refused("/tests_newb.yaml:").stderr.contains("panicked"), "{}", ran.stderr);
}
