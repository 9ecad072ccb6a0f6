//! newb as a user has it: Rust tests and every `tests_newb.yaml` in this package, under one runner.

use newb::{Flow, newb_test};

newb::main!();

#[newb_test]
fn creates_a_web_project() {
    let mut f = Flow::spawn("wizard");
    f.expect("Welcome to Project Setup Wizard");
    f.step("Enter project name 'mywebapp' and press enter");
    f.expect("Web Application project option is available");
    f.step("Press enter to select Web Application");
    assert!(f.screen().contains("author name"));
    f.step("Enter author name 'Alice' and press enter");
}

#[newb_test]
#[should_panic(expected = "The menu has no such item")]
fn an_item_that_is_not_offered_cannot_be_chosen() {
    let mut f = Flow::builder().timeout(std::time::Duration::from_secs(1)).spawn("wizard");
    f.step("Enter 'demo'").step("Select 'Mobile App'");
}
