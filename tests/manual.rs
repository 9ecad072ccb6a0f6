//! The manual's YAML examples run, and its links lead somewhere.
//! Its Rust examples run as the doctests of `examples/manual.rs`.

#[path = "../newb/tests/support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};

use support::Project;

fn files(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = entries.flat_map(|path| if path.is_dir() { files(path, extension) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

fn pages() -> Vec<(PathBuf, String)> {
    let paths =
        files("docs", "md").into_iter().chain(["README.md", "ARCHITECTURE.md", "CONTRIBUTING.md"].map(PathBuf::from));
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn yaml_examples_pass_or_at_least_load() {
    assert!(run_yaml_examples(|tests| !tests.contains("python3")) > 5);
}

#[test]
#[ignore = "needs python3"]
fn yaml_examples_in_python_pass() {
    assert!(run_yaml_examples(|tests| tests.contains("python3")) > 0);
}

fn follow(page: &str, project: &Project, flags: &[&str]) -> support::Ran {
    project.write("page.md", page).newb(&[&["follow", "page.md", "--runtime", "host"], flags].concat(), &[])
}

#[test]
fn the_tutorial_does_what_it_shows() {
    let (tutorial, flags) = (include_str!("../docs/tutorial.md"), ["--skip", "git "]);
    follow(tutorial, &Project::new(), &flags).passed();
    follow(&tutorial.replace("\nOrdered 2 pizzas", "\nBought 2 pizzas"), &Project::new(), &flags).failed("Bought");
}

#[test]
#[ignore = "needs python3"]
fn the_readme_does_what_it_shows() {
    let project = Project::new();
    project.write("checkout/examples/order.py", include_str!("../examples/order.py"));
    follow(include_str!("../README.md"), &project, &["--files", "checkout", "--skip", "cargo "]).passed();
}

fn run_yaml_examples(is_wanted: fn(&str) -> bool) -> usize {
    let mut ran = 0;
    // The tutorial's examples need its own files, so it is followed whole.
    for (page, text) in pages().into_iter().filter(|(page, _)| !page.ends_with("tutorial.md")) {
        for block in text.split("\n```yaml").skip(1) {
            let (fence, tests) = block.split("\n```").next().unwrap().split_once('\n').unwrap();
            if !is_wanted(tests) {
                continue;
            }
            let project = Project::with_tests(tests);
            for folder in ["examples", "docs"] {
                let copied =
                    project.command("cp").arg("-R").arg(Path::new(folder).canonicalize().unwrap()).arg(".").status();
                assert!(copied.unwrap().success());
            }
            let arguments =
                ["test", "tests_newb.yaml", if fence.contains("no_run") { "--list" } else { "--model=offline" }];
            let result = project.newb(&arguments, &[]);
            assert_eq!(result.status, Some(0), "{}:\n{tests}\n{}", page.display(), result.stderr);
            ran += 1;
        }
    }
    ran
}

#[test]
fn every_page_is_a_doctest_and_every_link_leads_to_a_file() {
    let doctests = std::fs::read_to_string("examples/manual.rs").unwrap();
    for (page, text) in pages() {
        assert!(!text.contains("```rust") || doctests.contains(page.to_str().unwrap()), "{}", page.display());
        let prose = text.split('`').step_by(2).collect::<String>();
        for link in prose
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap())
            .filter(|link| !link.contains("://"))
        {
            assert!(page.parent().unwrap().join(link).exists() || link.is_empty(), "{}: {link}", page.display());
        }
    }
}

/// Without `test_harness`, rustdoc compiles an example's tests and runs none of them.
#[test]
fn the_tests_in_rust_examples_are_run() {
    for (page, text) in pages() {
        for block in text.split("\n```rust").skip(1) {
            let (fence, code) = block.split("\n```").next().unwrap().split_once('\n').unwrap();
            let has_test = code.lines().any(|line| ["#[newb_test]", "#[test]"].contains(&line.trim()));
            assert!(!has_test || fence.contains("test_harness"), "{}:\n{code}", page.display());
        }
    }
}
