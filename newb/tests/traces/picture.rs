//! The README's picture is the screen of a real run. To draw it again:
//! `cargo build && NEWB_PICTURE=docs/run.svg cargo test -p newb --test traces picture`

use std::path::Path;

use crate::shell;
use crate::support::Project;

const TESTS: &str = "\
- name: creates_a_library
  spawn: wizard
  steps:
    - step: Enter project name 'shop'
    - choose: Library
    - see: author name
- name: creates_a_plugin
  spawn: wizard
  timeout: 1
  steps:
    - step: Enter project name 'shop'
    - step: Select 'Plugin'
";

#[test]
fn a_run_with_a_pass_and_an_explained_failure_can_be_drawn() {
    let project = Project::with_tests(TESTS);
    project.write("Cargo.toml", "").write("target/CACHEDIR.TAG", "");
    let line = r"printf '\033[?25l\033[2m$\033[0m \033[1mnewb test\033[0m\n'; TERM=xterm newb test";
    let mut flow = shell(&project, (94, 24), line);
    flow.see("It offers: Web Application").see("1 passed, 1 failed").exit(1);
    let svg = flow.screen().to_svg();
    assert!(svg.contains(r#"font-weight="bold">FAILED<"#), "{svg}");
    if let Some(file) = std::env::var_os("NEWB_PICTURE") {
        assert!(svg.contains(">newb test<"), "the run no longer fits: give the terminal more rows");
        std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(file), svg).unwrap();
    }
}
