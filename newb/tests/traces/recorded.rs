#[newb::newb_test]
fn runs_wizard() {
    let mut flow = newb::Flow::spawn("wizard");
    flow.see("Enter project name").type_text("shop").press("Enter");
    flow.see("Select project type").choose("Library");
    flow.see("Enter author name").type_text("Ann: #1").press("Enter");
    flow.see("Linting options").choose("ruff");
    flow.see("Create the project?").type_text("y").press("Enter");
    flow.see_line("Created 13 files: name=shop kind=Library; author=Ann: #1 linter=ruff.");
    flow.exit(0);
}
