use crate::support::{Project, Ran};

#[test]
#[ignore = "needs Python and the programs of corpus/install on PATH"]
fn the_corpus_has_no_false_pass_and_mostly_needs_no_model() {
    let measure = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/measure");
    let project = Project::new();
    let ran: Ran = project
        .command(measure)
        .args(["--newb", "newb", "--at-least", "70", "corpus/batch-3", "corpus/batch-11"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env("NEWB_MODEL", "offline")
        .output()
        .unwrap()
        .into();
    println!("{}", ran.passed().stdout);
}
