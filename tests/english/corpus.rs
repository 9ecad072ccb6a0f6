use crate::support::{Project, Ran};

#[test]
#[ignore = "needs Python and the programs of corpus/install on PATH"]
fn no_false_test_of_the_corpus_passes_and_most_true_ones_do() {
    let measure = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/measure");
    let project = Project::new();
    let ran: Ran = project
        .command(measure)
        .args(["--newb", "newb", "--at-least", "385"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env("NEWB_MODEL", "offline")
        .output()
        .unwrap()
        .into();
    println!("{}", ran.passed().stdout);
}
