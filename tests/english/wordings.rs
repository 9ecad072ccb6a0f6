//! Tables of sentences, each of which must pass or fail on a given screen.

use serde_json::{Value, json};

use crate::Batch;

/// Groups are parted by a blank line. The program is a `$` command, or else prints the `|` lines and
/// asks the `?` line. `>` steps lead to the moment. Then `+` is a true claim and `-` a false one;
/// `!` is a step that must fail, and `~` one after which the claim behind `=>` must hold.
fn run(table: &str) {
    let mut batch = Batch::default();
    for group in table.split("\n\n") {
        let marked = |mark: &'static str| group.lines().filter_map(move |line| line.strip_prefix(mark));
        let shows = marked("| ").map(|line| format!("{line}\n")).collect::<String>();
        let asks = r#"printf %s "$0"; [ -z "$1" ] || { printf '%s ' "$1"; read a; echo "got <$a>"; }"#;
        let scripted = || json!(["sh", "-c", asks, shows, marked("? ").next().unwrap_or_default()]);
        let spawn = marked("$ ").next().map_or_else(scripted, Value::from);
        let before: Vec<&str> = marked("> ").collect();
        let claims = group.lines().filter(|line| line.starts_with(['+', '-'])).collect::<Vec<_>>();
        batch.claims(spawn.clone(), &before, &claims.join("\n"));
        for step in marked("! ") {
            batch.fails(spawn.clone(), &[&before[..], &[step]].concat());
        }
        for (step, claim) in marked("~ ").map(|line| line.split_once(" => ").unwrap()) {
            batch.passes(spawn.clone(), &[&before[..], &[step, &format!("? {claim}")]].concat());
        }
    }
    batch.run();
}

#[test]
fn a_statement_holds_only_if_the_screen_makes_it() {
    run(include_str!("wordings/statements.txt"));
}

#[test]
fn a_step_in_its_authors_own_words_does_what_it_says_or_nothing() {
    run(include_str!("wordings/steps.txt"));
}

#[test]
fn a_claim_in_its_authors_own_words_is_checked_whole() {
    run(include_str!("wordings/claims.txt"));
}
