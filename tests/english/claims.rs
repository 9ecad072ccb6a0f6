use crate::Batch;

#[test]
fn claims_about_text() {
    let mut batch = Batch::default();
    let output = "printf 'Created 13 files in 1.5s\\nName: Alice\\nConfig not saved\\n0 errors, 2 warnings\\nDone:\\n  alpha\\nSkipped:\\n  beta\\n✗ Upload\\n'; read x";
    batch.claims(
        output,
        &[],
        "+ Created 13 files
         + 13 files were created
         + 2 warnings
         + The name is Alice
         + The screen shows 'Name: Alice' and 'alpha'
         + I should see \"gamma\" or \"beta\"
         + 'Traceback' does not appear
         + The output doesn't contain 'gamma' or 'delta'
         + 'alpha' comes before 'beta'
         + Skipped contains 'beta'
         + The program is still running
         - 3 files
         - Created 1
         - 5s
         - 12 files were created
         - saved
         - Config saved
         - The config is saved
         - The name is Bob
         - ✓ Upload
         - The screen shows 'Ali'
         - The screen shows 'ALICE'
         - The screen shows 'Alice' and 'Bob'
         - The screen shows 'Alice' and the database has been migrated
         - 'Alice' is shown in red
         - 'Alice' is shown twice
         - The screen does not show 'alice'
         - The screen does not show 'Alice' or 'Bob'
         - 'gamma' is shown and 'delta' is not shown
         - The greeting is not shown
         - Secrets are not displayed
         - No files found
         - 'beta' comes before 'alpha'
         - Done contains 'beta'
         - Failed does not contain 'beta'
         - An error is shown
         - The program has exited",
    );
    batch.claims("echo fine; read x", &[], "+ No error is shown\n+ There are no errors");
    batch.claims("wizard deploy", &["Enter eighty"], "+ An error is shown\n+ It asks for the port again\n+ The default is 8080\n- No error is shown\n- The port defaults to 80");
    batch.run();
}

#[test]
fn claims_about_a_menu_and_its_question() {
    let mut batch = Batch::default();
    batch.claims(
        "wizard",
        &["Enter a", "Press down"],
        "+ Web Application project option is available
         + CLI Tool is highlighted
         + The cursor is on 'CLI Tool'
         + 'Library' is not selected
         + Mobile App is not an option
         + There are four options
         + The menu has at least 3 items
         + The options are Library, CLI Tool, CLI Tool (async) and Web Application
         + The last option is Library
         + Web Application is listed above Library
         + The user is asked for the project type
         + It does not ask for the author
         - Web Application is highlighted
         - 'CLI Tool (async)' is highlighted
         - CLI Tool is not highlighted
         - Mobile App is not highlighted
         - Mobile App is available
         - Web Application project option is not available
         - The Web option is not available
         - Library is disabled
         - Library is ticked
         - Nothing is highlighted
         - There are 3 options
         - There are 4 linters
         - There are more than four options
         - The options are Library and CLI Tool
         - Only Library is listed
         - The first option is Library
         - Library comes before CLI Tool
         - Library is available in the linter menu
         - It asks for the project name
         - It does not ask for the project type",
    );
    let answered = ["Enter a", "Select Library", "Enter b"];
    batch.claims("wizard", &answered, "+ Linting options must contain 'pyright'\n- Linting options must contain 'Library'\n- Library is listed\n- 'Library' is highlighted");
    batch.claims("wizard", &answered[..2], "- The Library option is available\n- Library is highlighted");
    batch.claims(
        "wizard deploy",
        &["Press Enter"],
        "+ Logs and metrics is ticked and Backups is not
         + Backups and Firewall are unchecked
         + Only one item is ticked
         + Backups is highlighted
         - Backups is selected
         - Backups and Logs and metrics are both ticked
         - Snapshots is not ticked
         - Nothing is ticked
         - All options are ticked",
    );
    batch.run();
}

#[test]
fn claims_about_the_exit() {
    let mut batch = Batch::default();
    batch.claims("exit 3", &[], "+ It exits with code 3\n+ The program fails\n+ the exit status is non-zero\n- It exits successfully\n- It exits with code 1\n- It is still running");
    batch.claims(
        "echo Bye",
        &[],
        "+ It says bye and exits\n+ The program finishes without error\n- The program fails\n- It does not exit",
    );
    batch.claims("kill -SEGV $$", &[], "- It exits with an error");
    batch.run();
    crate::project("exit 3", &["? The program exits"]).test(&[]).failed("which no step asked for");
}

#[test]
fn what_stands_around_the_words_can_take_them_back() {
    let mut batch = Batch::default();
    for (output, claims) in [
        (
            "Deployment completed with errors",
            "- Deployment completed successfully\n- Deployment completed without errors",
        ),
        ("No new config files were created", "- Files were created"),
        ("Dry run: 3 files would be deleted", "- 3 files were deleted"),
        ("✗ Database connected", "- The database is connected"),
        ("Cache enabled: off", "- Cache is enabled"),
        ("Plan: Pro Max, Grade: B", "+ The plan is Pro Max\n- The plan is Pro\n- The grade is A"),
        (
            "Version 1.2.3-beta in app.yaml.bak",
            "- It shows 'Version 1.2.3'\n- It shows 'app.yaml'\n- It shows version=1.2.3-beta",
        ),
        ("Passed: 3 Failed: 0, 1 of 5 checks passed", "- 3 failed\n- 5 checks passed\n+ There are no errors"),
        (
            "Copied a.txt to b.txt",
            "+ a.txt was copied to b.txt\n- b.txt was copied to a.txt\n+ The output ends with 'b.txt'\n- The output starts with 'a.txt'",
        ),
        (
            "Name: Ann, Plan: Pro",
            "+ The summary shows name 'Ann' and plan 'Pro'\n- The summary shows name 'Pro' and plan 'Ann'\n+ It shows 'Ann' followed by 'Pro'\n- It shows 'Pro' followed by 'Ann'\n+ Ann is shown and Bob is not\n- Ann is shown and Pro is not",
        ),
        ("Dune  Herbert\nEmma  Austen", "+ The row for Emma shows Austen\n- The row for Emma shows Herbert"),
        (
            "Ready: name=Ann owner=Bob size=Extra Large extras=[Tea,Jam] port=22 seats=3 paid=false",
            "+ It is ready in Extra Large with Jam and Tea\n+ Ready with 3 seats and port 22\n+ The extras are Jam and Tea\n- The extras are Jam\n- Ready in Large\n- Ready with Ham\n- The name is Bob\n- Bob is the name\n- Ready with 22 seats\n- Ann is paid\n- Ann is not ready",
        ),
        ("web stopped\ndb running", "+ db shows running\n- web shows running"),
        (
            "Error: disk full\nChecking port 80",
            "+ An error about disk full is shown\n- An error about the port is shown\n+ 'Done' was never printed",
        ),
        ("Segmentation fault", "- No error is shown"),
        ("npm ERR! code ENOENT", "- No error is shown"),
        ("x: No such file or directory", "- No error is shown"),
        ("No syntax errors found, wrote error.log\nLog level: error", "- An error is shown"),
    ] {
        batch.claims(serde_json::json!(["printf", "%s\\n", output]), &[], claims);
    }
    batch.claims(
        "echo 'Error: disk full'; seq 100",
        &[],
        "- The screen does not show 'disk'\n- The output does not contain 'disk'\n- No error is shown",
    );
    let greets = "printf 'Name: '; read a; echo Hello Bob; printf 'Email: '; read b";
    batch.claims(greets, &["Enter Alice"], "- The greeting contains 'Alice'\n- The screen shows 'Alice'\n+ It asks for an email address\n- It does not ask for an email address\n- It does not prompt for input");
    batch.claims(greets, &["Enter Bob"], "+ The greeting contains 'Bob'");
    batch.claims("wizard deploy", &["Enter eighty", "Enter 80"], "- An error is shown");
    batch.claims("wizard", &["Enter a"], "+ Library can be selected\n- Library cannot be selected");
    batch.run();
}
