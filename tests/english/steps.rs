use crate::{Batch, project};

#[test]
fn text_is_typed_and_submitted_as_the_sentence_says() {
    let mut batch = Batch::default();
    for (sentence, typed) in [
        ("Enter project name 'my app' and press enter", "my app"),
        ("Enter 'a' and hit return", "a"),
        ("Type \"O'Neil\", then press Enter.", "O'Neil"),
        ("Type '--force {\"a\":1} and press enter;' and press enter", "--force {\"a\":1} and press enter;"),
        ("enter demo", "demo"),
        ("Enter x", "x"),
        ("Enter 3", "3"),
        ("Enter home", "home"),
        ("Use y", "y"),
        ("Enter 'Enter'", "Enter"),
        ("Answer Maria Lopez", "Maria Lopez"),
        ("Enter my-app as the project name", "my-app"),
        ("Enter project name config.toml.", "config.toml"),
        ("When asked for the name, enter “x y”", "x y"),
        ("For the project name type `shop` and submit", "shop"),
        ("Name the project Shop", "Shop"),
        ("Set the name to 007", "007"),
        ("The user enters 'Zoë'", "Zoë"),
        ("Let's try entering hello!", "hello!"),
        ("Type 'wrong', clear the field and enter 'right'", "right"),
        ("Paste 'two words' and press enter", "two words"),
        ("Type 'ab', press backspace twice, then enter 'c'", "c"),
    ] {
        batch.passes(
            "wizard",
            &[
                sentence,
                "? It asks for the project type",
                "Pick Library",
                "Enter x",
                "Pick ruff",
                "Confirm",
                &format!("= name={typed} kind=Library"),
            ],
        );
    }
    batch.passes("wizard", &["Type 'demo'", "? It still asks for the project name", "? The field contains 'demo'"]);
    batch.run();
}

#[test]
fn items_are_chosen_by_label_or_place_and_confirmed_once() {
    let mut batch = Batch::default();
    for (sentence, kind) in [
        ("Select 'CLI Tool' and press enter", "CLI Tool;"),
        ("Choose cli tool (async)", "CLI Tool (async);"),
        ("Pick the Library option from the menu", "Library;"),
        ("Select Library as the project type", "Library;"),
        ("Choose the Library project type", "Library;"),
        ("Select the second option", "CLI Tool;"),
        ("Pick the last one", "Library;"),
        ("Choose option 3", "CLI Tool (async);"),
        ("Press enter to select Web Application", "Web Application;"),
        ("Press down three times, then enter", "Library;"),
        ("Hit the down arrow twice and confirm", "CLI Tool (async);"),
        ("Move down to Library and select it", "Library;"),
        ("Accept the default", "Web Application;"),
        ("Set the project type to Library", "Library;"),
    ] {
        batch.passes(
            "wizard",
            &[
                "Enter a",
                sentence,
                "? It asks for the author",
                "Enter x",
                "Pick ruff",
                "Say yes",
                &format!("= kind={kind}"),
            ],
        );
    }
    batch.passes(
        "wizard reordered",
        &[
            "Enter a, choose CLI Tool, enter Bo as the author, pick none and answer y",
            "= kind=CLI Tool; author=Bo linter=none",
        ],
    );
    batch.passes(
        "wizard",
        &[
            "Enter a",
            "Press Enter",
            "Leave the author name blank",
            "Press Enter",
            "Decline",
            "? It exits with status 3",
        ],
    );
    batch.passes("wizard spinner", &["Enter a", "Wait for 'Working'", "Select Library"]);
    batch.run();
}

#[test]
fn boxes_defaults_numbers_and_passwords_are_handled() {
    let mut batch = Batch::default();
    for (sentence, extras) in [
        ("Tick Backups and Firewall, then press enter", "Backups+Logs and metrics+Firewall"),
        ("Untick Logs and metrics, check 'Firewall' and submit", "Firewall"),
        ("Select Backups and Logs and metrics and confirm", "Backups+Logs and metrics"),
        ("Toggle the second item and press Enter", ""),
        ("Tick only Firewall and continue", "Firewall"),
        ("Tick everything except Backups and press enter", "Logs and metrics+Firewall"),
        ("Leave the selection as it is", "Logs and metrics"),
    ] {
        let summary = format!("= port=8080 extras={extras} region=2 token=7 characters");
        batch.passes(
            "wizard deploy",
            &["Keep the default port of 8080", sentence, "Choose Lima", "Enter the token hunter2", &summary],
        );
    }
    batch.run();
}

#[test]
fn a_step_that_does_not_fit_the_screen_fails() {
    let mut batch = Batch::default();
    for sentence in [
        "Enter author name 'Alice' and press enter",
        "Enter 'Alice' as the author",
        "Enter age 30",
        "When asked for the licence, enter MIT",
        "Enter a long name",
        "Enter project name",
        "Type something",
        "Answer yes",
        "Decline",
        "Accept the default",
        "Select 'Library'",
        "Enter 'a' unless it is taken",
        "Do not enter 'a'",
        "Enter 'a' and delete the database",
    ] {
        batch.fails("wizard", &[sentence]);
    }
    for sentence in [
        "Select 'Mobile App'",
        "Select Web",
        "Select Libraries",
        "Select Library as the linter",
        "Press enter to select Library",
        "Pick the fifth option",
        "Tick Library",
        "Enter 'Alice'",
        "Accept the default Library",
        "Select Library and CLI Tool",
        "Select anything but Library",
    ] {
        batch.fails("wizard", &["Enter a", sentence]);
    }
    batch.fails("wizard deploy", &["Keep the default port of 80"]);
    batch.fails("wizard deploy", &["Keep the default host"]);
    batch.fails("wizard deploy", &["Press Enter", "Tick Backups and Snapshots"]);
    batch.fails("wizard deploy", &["Press Enter", "Press Enter", "Choose Paris"]);
    batch.fails("stty raw -echo; cat >/dev/null", &["Press x to quit"]);
    batch.run();
}

#[test]
fn a_sentence_that_is_not_understood_says_how_to_reword_it() {
    project("wizard", &["Give it a name that a pirate would like"])
        .test(&[])
        .failed("- answer: the text")
        .failed("NEWB_MODEL");
}

#[test]
fn a_key_that_submits_by_itself_gets_no_enter() {
    let asks = |question: &str| {
        format!(
            "printf '{question} '; stty raw; key=$(head -c1); stty -raw; echo; printf 'Next: '; read next; echo \"[$key|$next]\""
        )
    };
    let mut batch = Batch::default();
    for sentence in ["Answer yes", "Answer 'y'", "Type y and press enter", "Confirm with y"] {
        batch.passes(asks("Go on? (y/n)"), &[sentence, "Enter 'z' for next", "= [y|z]"]);
    }
    batch.run();
}

#[test]
fn no_sentence_can_crash_or_stall_the_reader() {
    let words = "enter select press tick the a and then , . is not shown 'x' \"y z' Library 3 times last option for to no only all except é 日 ${X} n't ( ; or it asks exits".split(' ');
    let (words, mut random) = (words.collect::<Vec<_>>(), fastrand::Rng::with_seed(5));
    let mut sentences: Vec<String> = [70, 70, 600]
        .into_iter()
        .chain((1..9).cycle().take(24))
        .map(|length| (0..length).map(|_| *random.choice(&words).unwrap()).collect::<Vec<_>>().join(" "))
        .collect();
    sentences.extend(["Backups is shown", "'Backups'", "tick Backups"].map(|part| [part; 16].join(" and ")));
    let test = |(index, (verb, sentence)): (usize, (&str, &String))| serde_json::json!({"name": format!("t{index}"), "spawn": "wizard deploy", "steps": [{"press": "Enter"}, {verb: sentence}]});
    let steps = sentences.iter().flat_map(|sentence| [("step", sentence), ("expect", sentence)]);
    let project = crate::Project::with_tests(&serde_json::Value::from_iter(steps.enumerate().map(test)).to_string());
    // A stall uses up the processor time, whatever else the machine is doing.
    let ran = project.command("sh").args(["-c", "ulimit -t 120; exec newb test --format json"]).output().unwrap();
    let report = crate::support::Ran::from(ran).json();
    assert_eq!(report["tests"].as_array().unwrap().len(), 2 * sentences.len());
    for error in report["tests"].as_array().unwrap().iter().filter_map(|test| test["error"].as_str()) {
        assert!(error.starts_with("step 2 failed") || error.contains("which no step asked for"), "{error}");
    }
}

#[test]
fn a_step_never_gives_the_opposite_answer_or_fills_another_field() {
    let asking =
        |question: &str| serde_json::json!(["sh", "-c", "printf '%s ' \"$0\"; read a; echo \"got <$a>\"", question]);
    let mut batch = Batch::default();
    for (question, sentence) in [
        ("Install dependencies? [Y/n]", "Press enter to cancel"),
        ("Overwrite existing config? [Y/n]", "Keep the existing config"),
        ("Delete it? [y/N]", "Press enter to confirm"),
        ("Disable telemetry? [Y/n]", "Enable telemetry"),
        ("Project name:", "Enter your name 'Bob'"),
        ("New password:", "Enter the current password 'old'"),
        ("Copy from:", "Enter 'b' at the 'Copy to' prompt"),
        ("Name:", "Check 'Name'"),
    ] {
        batch.fails(asking(question), &[sentence]);
    }
    batch.passes(asking("1) Start\n2) Stop\nChoice:"), &["Enter 2 for Stop", "= got <2>"]);
    batch.fails(asking("1) Start\n2) Stop\nChoice:"), &["Enter 2 for Start"]);
    batch.passes(
        format!("{0}; {0}", "printf 'Push the tag? [Y/n] '; read a; echo \"got <$a>\""),
        &["Don't push the tag, answer no", "Answer yes", "= got <y>"],
    );
    batch.passes(asking("Install dependencies? [Y/n]"), &["Skip dependencies", "= got <n>"]);
    batch.fails(asking("Name:"), &["Enter Ctrl+C"]);
    batch.passes(asking("Disable telemetry? [Y/n]"), &["Disable telemetry", "= got <y>"]);
    batch.passes(asking("1) 4\n2) 8\n3) 2\nCPUs:"), &["Select option 2", "= got <2>"]);
    batch.passes(
        "wizard deploy",
        &["Press Enter", "Select all except Logs and metrics", "? Only Backups and Firewall are ticked"],
    );
    batch.passes("wizard", &["Enter a", "Choose Library, then press enter again", "? It asks for the linting options"]);
    batch.run();
}
