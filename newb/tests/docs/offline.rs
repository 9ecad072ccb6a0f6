//! The offline reader: what it quotes, and when it gives nothing.

use serde_json::json;

use crate::support::Project;
use crate::{ask_offline, example, mode, tally, text, write_tests};

#[test]
fn quotes_the_passage_that_answers_and_no_other() {
    let cases = [
        ("What is this for?", "counts the words"),
        ("What problems does it solve?", "lean on"),
        ("How do I get started?", "tally notes.txt"),
        ("When should I not use it?", "wrong tool"),
        ("How do I install tally?", "cargo install"),
        ("Can it use several cores?", "xargs"),
        ("Where are my settings stored?", "config.toml"),
        ("Which file has my preferences?", "config.toml"),
        ("Can I exclude a word?", "stop_words"),
        ("What does --top do?", "--top 25"),
    ];
    let project = tally();
    for ((question, wanted), result) in cases.iter().zip(ask_offline(&project, &cases.map(|case| case.0))) {
        let (answer, citation) = (text(&result["answer"]), &result["citations"][0]);
        assert!(answer.contains(wanted), "{question}\n{answer}");
        assert_eq!(answer.lines().filter(|line| line.starts_with('#')).count(), 1, "{question}\n{answer}");
        let page = project.read(format!("docs/{}", text(&citation["file"])));
        let [first, last] = ["first_line", "last_line"].map(|key| citation[key].as_u64().unwrap() as usize);
        assert_eq!(page.lines().collect::<Vec<_>>()[first - 1..last].join("\n"), text(&citation["text"]));
    }
    assert!(project.cassettes().iter().all(|note| project.read(note).contains(r#""value": null"#)));
}

#[test]
fn says_when_nothing_matches_and_then_every_grader_fails() {
    let project = tally();
    let questions = [
        "Quelle heure maintenant?",
        "What is the zanzibar flag?",
        "What does --words-only do?",
        "Does tally brew coffee?",
        "Can it count words in Klingon?",
        "How?",
    ];
    write_tests(&project, questions.map(|prompt| json!({"prompt": prompt, "expect_excludes": "midnight"})).into());
    for result in project.test(&[]).failed("No passage matches").json()["tests"].as_array().unwrap() {
        assert_eq!((&result["passed"], &result["gap"]), (&json!(false), &json!(true)), "{result:#}");
        assert_eq!(result["substring"]["passed"], false);
    }
}

#[test]
fn an_accent_is_the_same_however_it_was_saved() {
    let spellings = ["résumé", "re\u{301}sume\u{301}"];
    for written in spellings {
        let project = Project::new();
        let page = format!(
            "# Tool\n\nIt prints.\n\n## Letters\n\nUse `--post`.\n\n## Careers\n\nFor a {written}, use `--cv`.\n"
        );
        project.write("docs/README.md", page);
        let questions = spellings.map(|asked| format!("How do I get a {asked}?"));
        for result in ask_offline(&project, &questions.each_ref().map(String::as_str)) {
            assert!(text(&result["answer"]).contains("--cv"), "{written:?}: {result:#}");
        }
    }
}

#[test]
fn quotes_a_neighbouring_section_only_if_it_matches_too() {
    let project = Project::new();
    project.write(
        "docs/README.md",
        "# Tool\n\nIt fetches pages.\n\n## Options\n\n### Colours\n\nUse `--paint`.\n\n### HTTP proxy\n\nUse `--http`.\n\n\
         ### SOCKS proxy\n\nUse `--socks`.\n\n### Retries\n\nUse `--again`.\n\n## Proxy logs\n\nUse `--journal`.\n",
    );
    let cases: [(&str, &[&str]); 3] = [
        ("Which proxy options are there?", &["--http", "--socks"]),
        ("How do I get colours?", &["--paint"]),
        ("Which option sets the retries?", &["--again"]),
    ];
    for ((question, wanted), result) in cases.iter().zip(ask_offline(&project, &cases.map(|case| case.0))) {
        let answer = text(&result["answer"]);
        let flags = ["--paint", "--http", "--socks", "--again", "--journal"];
        assert_eq!(&flags.into_iter().filter(|flag| answer.contains(flag)).collect::<Vec<_>>(), wanted, "{question}");
    }
}

#[test]
fn finds_one_option_in_a_long_help_text_by_other_words() {
    let cases = [
        ("How do I turn the banner off?", "--no-banner  Disable the banner"),
        ("What about dotfiles?", "--all  Take dot files too"),
        ("How do I change the cwd?", "--in  The working directory"),
        ("Is there a limit?", "--top  The limit on rows"),
    ];
    let filler = "  --filler  Makes the banner, the directory and the files look quite different\n".repeat(40);
    let options: String = cases.iter().map(|(_, option)| format!("{filler}  {option}\n")).collect();
    let project = Project::new();
    project.write("docs/README.md", format!("# Tool\n\n## Usage\n\n```\n{options}```\n\n## Caveats\n\nIt is slow.\n"));
    for ((question, wanted), result) in cases.iter().zip(ask_offline(&project, &cases.map(|case| case.0))) {
        assert!(text(&result["answer"]).contains(wanted), "{question}\n{result:#}");
    }
}

/// Each case is some pages, a question, and a text that the quote has. With no text, the docs do not say.
#[test]
fn a_standard_question_is_answered_by_a_section_about_the_whole_product_or_not_at_all() {
    const README: &str = "# jot\n\njot keeps short notes in a file.\n";
    const NOT_FOR: &str = "When should I not use it?";
    const START: &str = "What is the quick start? Show a minimal example.";
    type Pages = &'static [(&'static str, &'static str)];
    let cases: [(Pages, &str, &str); 14] = [
        (&[("README.md", "## Quiet\n\nIt is not recommended, but you can use `-q`.")], NOT_FOR, ""),
        (&[("README.md", "## Sync\n\n### Limitations\n\nOne server.")], NOT_FOR, ""),
        (&[("sync.md", "# Sync\n\n## Limitations\n\nOne server.")], NOT_FOR, ""),
        (&[("README.md", "## Known limitations\n\nOne user.")], NOT_FOR, "One user"),
        (&[("caveats.rst", "Caveats\n=======\n\nOne user.")], NOT_FOR, "One user"),
        (&[("README.md", "## Design\n\nIt is not meant to replace a wiki.")], NOT_FOR, "a wiki"),
        (&[("contributing.rst", "Get started\n===========\n\n::\n\n  git clone")], START, ""),
        (&[("README.md", "## Contributing\n\n### Quick start\n\n    git clone")], START, ""),
        (&[("README.md", "## Install\n\n### Usage with Docker\n\n    docker run jot")], START, ""),
        (&[("languages.md", "# Languages\n\n## Usage\n\n    language = cy")], START, ""),
        (
            &[("README.md", "## Usage\n\n    jot -h"), ("getting-started.md", "## A notebook\n\n    jot init")],
            START,
            "jot init",
        ),
        (&[("README.md", "## Quick start\n\nSee the site.\n\n## Usage\n\n    jot add")], START, "jot add"),
        (&[("a.rst", "Get started\n===========\n\n.. _a:\n\nFirst\n-----\n\n::\n\n  jot init")], START, "jot init"),
        (
            &[
                ("CHANGELOG.md", "## Colours\n\nUse `--mono` for no colours."),
                ("z.md", "Use `--plain` for no colours."),
            ],
            "No colours?",
            "--plain",
        ),
    ];
    for (pages, question, wanted) in cases {
        let project = Project::new();
        project.write("docs/README.md", README);
        for (name, page) in pages {
            project.write(
                &format!("docs/{name}"),
                if *name == "README.md" { format!("{README}\n{page}") } else { (*page).to_owned() },
            );
        }
        let result = &ask_offline(&project, &[question])[0];
        assert!(
            result["gap"] == wanted.is_empty() && text(&result["answer"]).contains(wanted),
            "{pages:?}\n{result:#}"
        );
    }
}

#[test]
fn knows_the_name_of_a_tool_whose_readme_has_no_title() {
    let project = Project::new();
    let page = "## Summary\n\nIt shows images in a terminal.\n\n## Install\n\n```\npip install -U peep\n```\n";
    project.write("docs/README.md", page);
    let answer = &ask_offline(&project, &["What does peep do?"])[0]["answer"];
    assert!(text(answer).contains("shows images") && !text(answer).contains("pip"), "{answer}");
}

#[test]
fn finds_sections_in_every_markup() {
    for (name, page) in [
        (
            "a.md",
            "Intro\n=====\n\nHello there.\n\nProxies\n-------\n\n```sh\n# Colours\nset RIGHT\n```\n\nColours\n-------\n\nWRONG\n",
        ),
        ("a.md", "<h2 align=\"center\">Proxies</h2>\n\nRIGHT\n\n<!-- WRONG -->\n\n<h2>Colours</h2>\n\nWRONG\n"),
        ("a.MDX", "---\ntitle: Proxies\nslug: WRONG\n---\n\nRIGHT\n\n## Colours\n\nWRONG\n"),
        ("a.md", "---\ntitle: Proxies\n---\n\n## Setting one\n\nRIGHT\n"),
        ("a.rst", "=====\nIntro\n=====\n\nHello there.\n\nProxies\n~~~~~~~\n\nRIGHT\n\nColours\n~~~~~~~\n\nWRONG\n"),
        ("a.adoc", "= Intro\n\nHello there.\n\n== Proxies\n\n----\n== Colours\nRIGHT\n----\n\n== Colours\n\nWRONG\n"),
        ("README", "NAME\n    thing\n\nPROXIES\n    RIGHT\n\nCOLOURS\n    WRONG\n"),
    ] {
        let project = Project::new();
        project.write(&format!("docs/{name}"), page);
        let result = &ask_offline(&project, &["How do I use a proxy?"])[0];
        let answer = text(&result["answer"]);
        assert!(answer.contains("RIGHT") && !answer.contains("WRONG"), "{name}: {result:#}");
    }
}

#[test]
fn reads_scripts_that_have_no_spaces() {
    let project = Project::new();
    project.write("docs/README.md", "# 工具\n\n## 安装\n\n运行 make 即可安装。\n\n## 配置\n\n配置文件是 a.toml。\n");
    assert!(text(&ask_offline(&project, &["配置文件在哪里？"])[0]["answer"]).contains("a.toml"));
}

#[test]
fn any_page_gives_a_short_quote_of_its_own_text() {
    let pieces = [
        "# A\n",
        "## B\n",
        "\n",
        "\n\n",
        "```\n",
        "---\n",
        "===\n",
        "<h2>",
        "</h2>",
        "<!--",
        "-->",
        "![",
        "](",
        ")",
        "é",
        "漢字",
        "    ",
        "- ",
        "== C\n",
        "----\n",
        "word ",
        &"long ".repeat(300),
        &"é".repeat(2500),
    ];
    let (project, mut random) = (Project::new(), fastrand::Rng::with_seed(5));
    let mut tests = Vec::new();
    for number in 0..120 {
        let mut soup =
            |count| (0..random.usize(..count)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>();
        let file = format!("docs/{number}.{}", ["md", "rst", "adoc", "txt"][number % 4]);
        project.write(&file, format!("{} needle {}", soup(30), soup(30)));
        tests.push(json!({"prompt": "Where is the needle?", "docs": file, "expect_contains": "needle"}));
    }
    write_tests(&project, tests.into());
    let report = project.test(&[]).json();
    for result in report["tests"].as_array().unwrap() {
        if result["gap"] == false {
            let (citation, quoted) = (&result["citations"][0], text(&result["citations"][0]["text"]));
            let page = project.read(format!("docs/{}", text(&citation["file"])));
            assert!(quoted.chars().count() <= 2000 && quoted.lines().all(|line| page.contains(line)), "{result:#}");
        }
    }
    // The rest have the needle in a comment, a link's target or a heading.
    assert!(report["tests_summary"]["passed"].as_u64().unwrap() > 80, "{}", report["tests_summary"]);
}

#[test]
fn with_no_note_sealed_replay_needs_offline_by_name() {
    let project = tally();
    write_tests(&project, json!([{"prompt": "How do I install it?", "expect_contains": "cargo"}]));
    project.test(&mode("none")).failed("give the test `model: offline`");
    project.test(&[mode("none"), vec![("NEWB_MODEL", "offline".into())]].concat()).passed();
}

#[test]
fn the_example_and_our_own_docs_pass_their_tests() {
    for file in [example("tests_newb.yaml"), example("../../docs/tests_newb.yaml")] {
        Project::new().newb(&["test", &file], &mode("none")).passed();
    }
}
