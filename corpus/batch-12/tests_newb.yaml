# Model-labelled. Each ok_ test must pass. Its bad_ twin differs in one sentence and must fail.
# The programs come from corpus/install.

- name: ok_issuefile_blocker_goes_to_on_call
  spawn: issuefile-demo
  steps:
  - step: Give the issue the title "Crash when saving a file" and submit it
  - step: This one is serious, so pick blocker as the severity
  - step: Tick Windows in addition to what's already ticked, then confirm
  - step: Answer yes when it asks about submitting
  - expect: The summary lists Linux and Windows as the platforms
  - expect: Verify that the assignee is on-call
- name: bad_issuefile_blocker_goes_to_on_call
  spawn: issuefile-demo
  timeout: 2
  steps:
  - step: Give the issue the title "Crash when saving a file" and submit it
  - step: This one is serious, so pick blocker as the severity
  - step: Tick Windows in addition to what's already ticked, then confirm
  - step: Answer yes when it asks about submitting
  - expect: The summary lists Linux and Windows as the platforms
  - expect: Verify that the assignee is nobody
- name: ok_issuefile_short_title
  spawn: issuefile-demo
  steps:
  - step: Try entering just "broken" for the title
  - expect: It should complain that the title needs at least 10 characters
  - expect: We haven't been asked about severity yet
- name: bad_issuefile_short_title
  spawn: issuefile-demo
  timeout: 2
  steps:
  - step: Try entering just "broken" for the title
  - expect: It should complain that the title needs at least 12 characters
  - expect: We haven't been asked about severity yet
- name: ok_issuefile_default_severity
  spawn: issuefile-demo
  steps:
  - expect: The tool mentions that there are 37 open issues
  - step: enter Login button is misaligned
  - expect: There are four severities to choose from
  - expect: Without me touching anything, the cursor is already on minor
- name: bad_issuefile_default_severity
  spawn: issuefile-demo
  timeout: 2
  steps:
  - expect: The tool mentions that there are 37 open issues
  - step: enter Login button is misaligned
  - expect: There are four severities to choose from
  - expect: Without me touching anything, the cursor is already on major
- name: ok_issuefile_platform_ticks
  spawn: issuefile-demo
  steps:
  - step: Enter "Fonts look blurry" as the issue title
  - step: Go with cosmetic
  - step: Uncheck Linux
  - step: Now check macOS, but don't submit the list yet
  - expect: macOS is the only platform that's checked
- name: bad_issuefile_platform_ticks
  spawn: issuefile-demo
  timeout: 2
  steps:
  - step: Enter "Fonts look blurry" as the issue title
  - step: Go with cosmetic
  - step: Uncheck Linux
  - step: Now check macOS, but don't submit the list yet
  - expect: Linux and macOS are both checked
- name: ok_issuefile_discard
  spawn: issuefile-demo
  steps:
  - step: Answer the title question with "Typo on the about page"
  - step: Keep the suggested severity
  - step: Leave the platforms as they are and hit Enter
  - step: I changed my mind, so answer no
  - expect: The draft gets discarded and no issue number is printed
  - expect: The process should end with exit code 2
- name: bad_issuefile_discard
  spawn: issuefile-demo
  timeout: 2
  steps:
  - step: Answer the title question with "Typo on the about page"
  - step: Keep the suggested severity
  - step: Leave the platforms as they are and hit Enter
  - step: I changed my mind, so answer no
  - expect: The draft gets discarded and no issue number is printed
  - expect: The process should end with exit code 0
- name: ok_jobretry_table
  spawn: jobretry-demo
  steps:
  - expect: A table titled Pipeline 7731 comes up
  - expect: In the table, lint has passed and docs was skipped
  - expect: It's waiting for me to say which job to rerun
- name: bad_jobretry_table
  spawn: jobretry-demo
  timeout: 2
  steps:
  - expect: A table titled Pipeline 7731 comes up
  - expect: In the table, docs has passed and lint was skipped
  - expect: It's waiting for me to say which job to rerun
- name: ok_jobretry_flaky_unit
  spawn: jobretry-demo
  steps:
  - step: Just hit enter to take the default job
  - step: Same for the number of attempts
  - step: Don't clear the cache
  - expect: The first attempt fails but the second one passes
  - expect: The tool exits cleanly
- name: bad_jobretry_flaky_unit
  spawn: jobretry-demo
  timeout: 2
  steps:
  - step: Just hit enter to take the default job
  - step: Same for the number of attempts
  - step: Don't clear the cache
  - expect: The first attempt passes but the second one fails
  - expect: The tool exits cleanly
- name: ok_jobretry_gives_up
  spawn: jobretry-demo
  steps:
  - step: Tell it to rerun e2e
  - step: Allow a maximum of 2 attempts
  - step: Say yes to clearing the cache
  - expect: According to the output, 218 MB were freed
  - expect: It gives up on e2e and exits with status 1
- name: bad_jobretry_gives_up
  spawn: jobretry-demo
  timeout: 2
  steps:
  - step: Tell it to rerun e2e
  - step: Allow a maximum of 2 attempts
  - step: Say yes to clearing the cache
  - expect: According to the output, 218 GB were freed
  - expect: It gives up on e2e and exits with status 1
- name: ok_jobretry_attempts_range
  spawn: jobretry-demo
  steps:
  - step: Answer unit
  - step: For maximum attempts, enter 9, which is too many
  - expect: I get told that attempts must be between 1 and 5
  - expect: It asks for the maximum attempts again
- name: bad_jobretry_attempts_range
  spawn: jobretry-demo
  timeout: 2
  steps:
  - step: Answer unit
  - step: For maximum attempts, enter 9, which is too many
  - expect: I get told that attempts must be between 1 and 5
  - expect: It moves on to asking about the cache
- name: ok_jobretry_passed_job_refused
  spawn: jobretry-demo
  steps:
  - step: Enter lint even though that job didn't fail
  - expect: An error tells me to select one of the available options
  - step: OK, enter e2e instead
  - expect: The attempts prompt offers 3 as its default
- name: bad_jobretry_passed_job_refused
  spawn: jobretry-demo
  timeout: 2
  steps:
  - step: Enter lint even though that job didn't fail
  - expect: An error tells me to select one of the available options
  - step: OK, enter e2e instead
  - expect: The attempts prompt offers 5 as its default
- name: ok_keymint_publish_token
  spawn: keymint-demo
  steps:
  - step: Enter "marta" as the username
  - step: When prompted for the password, enter tulip-42
  - step: Answer publish for the scope
  - step: Enter 7 so that it expires in a week
  - expect: The reader is told the new token is valid for 7 days
  - expect: The command finishes successfully
- name: bad_keymint_publish_token
  spawn: keymint-demo
  timeout: 2
  steps:
  - step: Enter "marta" as the username
  - step: When prompted for the password, enter tulip-42
  - step: Answer publish for the scope
  - step: Enter 7 so that it expires in a week
  - expect: The reader is told the new token is valid for 70 days
  - expect: The command finishes successfully
- name: ok_keymint_hidden_password
  spawn: keymint-demo
  steps:
  - step: Enter the username devon
  - step: Enter the password "tulip-42"
  - expect: I'm now signed in as devon
  - expect: For security reasons, "tulip-42" must not appear anywhere on the screen
- name: bad_keymint_hidden_password
  spawn: keymint-demo
  timeout: 2
  steps:
  - step: Enter the username devon
  - step: Enter the password "tulip-42"
  - expect: I'm now signed in as devon
  - expect: For security reasons, "devon" must not appear anywhere on the screen
- name: ok_keymint_lockout
  spawn: keymint-demo
  steps:
  - step: enter sam
  - step: enter a wrong password, like "letmein"
  - expect: it says i have 1 try left
  - step: get it wrong again by entering "password1"
  - expect: the account is locked for 15 minutes
  - expect: the program quits with code 77
- name: bad_keymint_lockout
  spawn: keymint-demo
  timeout: 2
  steps:
  - step: enter sam
  - step: enter a wrong password, like "letmein"
  - expect: it says i have 2 tries left
  - step: get it wrong again by entering "password1"
  - expect: the account is locked for 15 minutes
  - expect: the program quits with code 77
- name: ok_keymint_admin_declined
  spawn: keymint-demo
  steps:
  - step: Answer "root" to the username prompt
  - step: The password is tulip-42, enter that
  - step: Ask for the admin scope
  - step: Accept the default expiry
  - expect: A warning explains that admin tokens can delete packages
  - step: Decline to continue
  - expect: It prints Aborted! and the exit status is 1
- name: bad_keymint_admin_declined
  spawn: keymint-demo
  timeout: 2
  steps:
  - step: Answer "root" to the username prompt
  - step: The password is tulip-42, enter that
  - step: Ask for the admin scope
  - step: Accept the default expiry
  - expect: A warning explains that admin tokens cannot delete packages
  - step: Decline to continue
  - expect: It prints Aborted! and the exit status is 1
- name: ok_keymint_expiry_range
  spawn: keymint-demo
  steps:
  - step: Enter ci-bot for the registry username
  - step: Enter tulip-42
  - step: Leave the scope at its default
  - step: 'Boundary check: enter 91 for the days'
  - expect: 91 is rejected as being out of range
  - step: Then enter 90
  - expect: This time a token called demo-read-0007 is created
- name: bad_keymint_expiry_range
  spawn: keymint-demo
  timeout: 2
  steps:
  - step: Enter ci-bot for the registry username
  - step: Enter tulip-42
  - step: Leave the scope at its default
  - step: 'Boundary check: enter 91 for the days'
  - expect: 91 is rejected as being out of range
  - step: Then enter 90
  - expect: This time a token called demo-admin-0007 is created
- name: ok_linestep_inspect
  spawn: linestep-demo
  steps:
  - expect: The debugger starts out stopped on line 1
  - step: Run the next command
  - step: Enter next one more time
  - step: Enter "print total" to see the variable
  - expect: total should be 15 at this point
- name: bad_linestep_inspect
  spawn: linestep-demo
  timeout: 2
  steps:
  - expect: The debugger starts out stopped on line 1
  - step: Run the next command
  - step: Enter next one more time
  - step: Enter "print total" to see the variable
  - expect: total should be 45 at this point
- name: ok_linestep_undefined
  spawn: linestep-demo
  steps:
  - step: Before stepping anywhere, enter print total
  - expect: I get a NameError saying total is not defined
  - expect: The debugger is still running afterwards
- name: bad_linestep_undefined
  spawn: linestep-demo
  timeout: 2
  steps:
  - step: Before stepping anywhere, enter print total
  - expect: I get a TypeError saying total is not defined
  - expect: The debugger is still running afterwards
- name: ok_linestep_help
  spawn: linestep-demo
  steps:
  - step: Type help
  - expect: Since I haven't pressed Enter, "Commands:" isn't on the screen yet
  - step: Now press Enter
  - expect: The help mentions next, print, continue and quit
- name: bad_linestep_help
  spawn: linestep-demo
  timeout: 2
  steps:
  - step: Type help
  - expect: Since I haven't pressed Enter, "Commands:" isn't on the screen yet
  - step: Now press Enter
  - expect: The help mentions next, print, break and quit
- name: ok_linestep_kill
  spawn: linestep-demo
  steps:
  - step: At the (dbg) prompt, enter quit
  - expect: It double-checks whether I want to kill the script
  - step: Answer y
  - expect: '"Killed." is the last thing it prints'
  - expect: It returns 9 to the shell
- name: bad_linestep_kill
  spawn: linestep-demo
  timeout: 2
  steps:
  - step: At the (dbg) prompt, enter quit
  - expect: It double-checks whether I want to kill the script
  - step: Answer y
  - expect: '"Script finished." is the last thing it prints'
  - expect: It returns 9 to the shell
- name: ok_linestep_detach
  spawn: linestep-demo
  steps:
  - step: Enter a command that doesn't exist, for example "jump"
  - expect: 'It responds with Unknown command: jump'
  - step: Send EOF with Ctrl+D
  - expect: The debugger says it detached and exits without an error
- name: bad_linestep_detach
  spawn: linestep-demo
  timeout: 2
  steps:
  - step: Enter a command that doesn't exist, for example "jump"
  - expect: 'It responds with Unknown command: jump'
  - step: Send EOF with Ctrl+D
  - expect: The debugger says it detached and exits with a non-zero status
- name: ok_mintag_minor_release
  spawn: mintag-demo
  steps:
  - expect: The header shows that tinyqueue is currently at 2.4.1
  - step: We added a feature, so choose Minor
  - step: Enter "Add priority queues" for the changelog
  - step: Yes, push the tag
  - expect: The release summary gives the version as 2.5.0
  - expect: It exits 0
- name: bad_mintag_minor_release
  spawn: mintag-demo
  timeout: 2
  steps:
  - expect: The header shows that tinyqueue is currently at 2.4.1
  - step: We added a feature, so choose Minor
  - step: Enter "Add priority queues" for the changelog
  - step: Yes, push the tag
  - expect: The release summary gives the version as 2.4.1
  - expect: It exits 0
- name: ok_mintag_major_hint
  spawn: mintag-demo
  steps:
  - expect: Patch is highlighted to begin with
  - step: Press the down arrow a couple of times
  - expect: Major is now the highlighted option
  - expect: A hint about breaking changes is visible
- name: bad_mintag_major_hint
  spawn: mintag-demo
  timeout: 2
  steps:
  - expect: Patch is highlighted to begin with
  - step: Press the down arrow a couple of times
  - expect: Minor is now the highlighted option
  - expect: A hint about breaking changes is visible
- name: ok_mintag_empty_entry
  spawn: mintag-demo
  steps:
  - step: Select the patch release
  - step: Submit the changelog entry without writing anything
  - expect: Validation kicks in with "The changelog entry cannot be empty"
  - step: Write "Fix a leak"
  - step: Hit return
  - expect: The next question is whether to push the tag to origin
- name: bad_mintag_empty_entry
  spawn: mintag-demo
  timeout: 2
  steps:
  - step: Select the patch release
  - step: Submit the changelog entry without writing anything
  - expect: Validation kicks in with "The changelog entry cannot be empty"
  - step: Write "Fix a leak"
  - step: Hit return
  - expect: The next question is whether to push the tag to upstream
- name: ok_mintag_interrupt
  spawn: mintag-demo
  steps:
  - step: Pick Major from the list
  - step: Bail out with ctrl-c
  - expect: The user is reassured that nothing was tagged
  - expect: There's no release summary on the screen
  - expect: Exit code is 1
- name: bad_mintag_interrupt
  spawn: mintag-demo
  timeout: 2
  steps:
  - step: Pick Major from the list
  - step: Bail out with ctrl-c
  - expect: The user is reassured that nothing was tagged
  - expect: There's a release summary on the screen
  - expect: Exit code is 1
- name: ok_mintag_local_tag
  spawn: mintag-demo
  steps:
  - step: Choose Patch
  - step: Answer "Bump dependencies"
  - expect: The push question has No preselected
  - step: Accept that
  - expect: It signs off with Tagged v2.4.2
- name: bad_mintag_local_tag
  spawn: mintag-demo
  timeout: 2
  steps:
  - step: Choose Patch
  - step: Answer "Bump dependencies"
  - expect: The push question has Yes preselected
  - step: Accept that
  - expect: It signs off with Tagged v2.4.2
- name: ok_navdocs_defaults
  spawn: navdocs-demo
  steps:
  - step: Press Enter to keep the default site title
  - step: Select the Classic theme
  - step: Confirm the output formats without changing them
  - step: When asked whether to treat warnings as errors, answer no
  - expect: The build reports 24 pages and 2 warnings
  - expect: The program then exits normally
- name: bad_navdocs_defaults
  spawn: navdocs-demo
  timeout: 2
  steps:
  - step: Press Enter to keep the default site title
  - step: Select the Classic theme
  - step: Confirm the output formats without changing them
  - step: When asked whether to treat warnings as errors, answer no
  - expect: The build reports 2 pages and 24 warnings
  - expect: The program then exits normally
- name: ok_navdocs_theme_description
  spawn: navdocs-demo
  steps:
  - step: In the Site title field, enter API Reference
  - expect: 'Three themes are offered: Classic, Slate and Paper'
  - step: Move the cursor to Slate without choosing it
  - expect: The description below the list reads "Dark background"
- name: bad_navdocs_theme_description
  spawn: navdocs-demo
  timeout: 2
  steps:
  - step: In the Site title field, enter API Reference
  - expect: 'Three themes are offered: Classic, Slate and Paper'
  - step: Move the cursor to Slate without choosing it
  - expect: The description below the list reads "Made for printing"
- name: ok_navdocs_all_formats
  spawn: navdocs-demo
  steps:
  - step: Enter "Handbook"
  - step: Use the Paper theme
  - step: Also check PDF and EPUB, and then press Enter
  - step: Answer no
  - expect: Handbook was built with the Paper theme
  - expect: The Formats line includes all of HTML, PDF and EPUB
- name: bad_navdocs_all_formats
  spawn: navdocs-demo
  timeout: 2
  steps:
  - step: Enter "Handbook"
  - step: Use the Paper theme
  - step: Also check PDF and EPUB, and then press Enter
  - step: Answer no
  - expect: Handbook was built with the Slate theme
  - expect: The Formats line includes all of HTML, PDF and EPUB
- name: ok_navdocs_strict
  spawn: navdocs-demo
  steps:
  - step: Accept the default title
  - step: Pick whichever theme comes first
  - step: Press Enter on the formats list
  - step: Answer yes so that warnings count as errors
  - expect: There is a warning about a broken link in install.md
  - expect: The build fails with exit code 3
- name: bad_navdocs_strict
  spawn: navdocs-demo
  timeout: 2
  steps:
  - step: Accept the default title
  - step: Pick whichever theme comes first
  - step: Press Enter on the formats list
  - step: Answer yes so that warnings count as errors
  - expect: There is a warning about a broken link in tour.md
  - expect: The build fails with exit code 3
- name: ok_navdocs_format_required
  spawn: navdocs-demo
  steps:
  - step: Enter Release Notes as the title
  - step: Choose Slate
  - expect: HTML comes pre-checked, whereas PDF does not
  - step: Untick HTML
  - step: Try to continue by pressing Enter
  - expect: It insists that at least one choice must be selected
- name: bad_navdocs_format_required
  spawn: navdocs-demo
  timeout: 2
  steps:
  - step: Enter Release Notes as the title
  - step: Choose Slate
  - expect: PDF comes pre-checked, whereas HTML does not
  - step: Untick HTML
  - step: Try to continue by pressing Enter
  - expect: It insists that at least one choice must be selected
- name: ok_ormshift_status
  spawn: ormshift-demo
  steps:
  - expect: The menu has 4 entries, the last of which is Quit
  - step: Choose "Show status" from the menu
  - expect: 003_invoices is still pending
- name: bad_ormshift_status
  spawn: ormshift-demo
  timeout: 2
  steps:
  - expect: The menu has 4 entries, the last of which is Quit
  - step: Choose "Show status" from the menu
  - expect: 002_orders is still pending
- name: ok_ormshift_apply_twice
  spawn: ormshift-demo
  steps:
  - step: Pick the option that says Apply pending
  - expect: Two migrations were applied
  - step: Enter 2 again
  - expect: This time there is nothing to apply
  - step: Choose Quit
  - expect: The schema ends up at version 4
- name: bad_ormshift_apply_twice
  spawn: ormshift-demo
  timeout: 2
  steps:
  - step: Pick the option that says Apply pending
  - expect: Three migrations were applied
  - step: Enter 2 again
  - expect: This time there is nothing to apply
  - step: Choose Quit
  - expect: The schema ends up at version 4
- name: ok_ormshift_rollback
  spawn: ormshift-demo
  steps:
  - step: I want to undo the last migration, so select Roll back
  - expect: It wants the database name as confirmation
  - step: Type shop_dev and then press Enter
  - expect: It confirms that 002_orders was rolled back
  - expect: We're back at the Action prompt
- name: bad_ormshift_rollback
  spawn: ormshift-demo
  timeout: 2
  steps:
  - step: I want to undo the last migration, so select Roll back
  - expect: It wants the database name as confirmation
  - step: Type shop_dev and then press Enter
  - expect: It confirms that 001_users was rolled back
  - expect: We're back at the Action prompt
- name: ok_ormshift_wrong_name
  spawn: ormshift-demo
  steps:
  - step: Enter 3 for roll back
  - step: Deliberately enter the wrong name, shop_prod
  - expect: The script refuses because the name does not match
  - expect: It should have exited with a status of 4
- name: bad_ormshift_wrong_name
  spawn: ormshift-demo
  timeout: 2
  steps:
  - step: Enter 3 for roll back
  - step: Deliberately enter the wrong name, shop_prod
  - expect: The script refuses because the name does not match
  - expect: It should have exited with a status of 1
- name: ok_ormshift_unknown_action
  spawn: ormshift-demo
  steps:
  - step: enter 8, which isn't on the menu
  - expect: it tells me there's no such action
  - expect: the script doesn't exit
  - step: pick quit
  - expect: it says the schema is at version 2 and exits with 0
- name: bad_ormshift_unknown_action
  spawn: ormshift-demo
  timeout: 2
  steps:
  - step: enter 8, which isn't on the menu
  - expect: it tells me there's no such action
  - expect: the script has exited
  - step: pick quit
  - expect: it says the schema is at version 2 and exits with 0
- name: ok_pickport_backport
  spawn: pickport-demo
  steps:
  - step: Select the commit "Speed up the parser"
  - expect: A dialog asks for the target branch
  - step: Choose release-3
  - expect: b72c was picked onto release-3 without conflicts
  - step: Answer y to open a pull request
  - expect: 'Pull request #219 has been opened'
- name: bad_pickport_backport
  spawn: pickport-demo
  timeout: 2
  steps:
  - step: Select the commit "Speed up the parser"
  - expect: A dialog asks for the target branch
  - step: Choose release-3
  - expect: b72c was picked onto release-3 with conflicts
  - step: Answer y to open a pull request
  - expect: 'Pull request #219 has been opened'
- name: ok_pickport_filter
  spawn: pickport-demo
  steps:
  - expect: All four commits are listed at first
  - step: Type "Fix" to narrow down the list
  - expect: The README typo commit is still listed
  - expect: '"Drop legacy API" has disappeared'
- name: bad_pickport_filter
  spawn: pickport-demo
  timeout: 2
  steps:
  - expect: All four commits are listed at first
  - step: Type "Fix" to narrow down the list
  - expect: The README typo commit is still listed
  - expect: '"Fix crash on empty config" has disappeared'
- name: ok_pickport_end_of_life
  spawn: pickport-demo
  steps:
  - step: Take the first commit in the list
  - expect: release-1 is described as end of life
  - step: Select release-1 anyway
  - expect: We get an error that release-1 no longer accepts changes
  - expect: The script fails with code 5
- name: bad_pickport_end_of_life
  spawn: pickport-demo
  timeout: 2
  steps:
  - step: Take the first commit in the list
  - expect: release-2 is described as end of life
  - step: Select release-1 anyway
  - expect: We get an error that release-1 no longer accepts changes
  - expect: The script fails with code 5
- name: ok_pickport_escape
  spawn: pickport-demo
  steps:
  - expect: The picker is asking for a commit to backport
  - step: Back out of it using the Escape key
  - expect: The message "No commit chosen." is displayed
  - expect: The script terminates with 130
- name: bad_pickport_escape
  spawn: pickport-demo
  timeout: 2
  steps:
  - expect: The picker is asking for a commit to backport
  - step: Back out of it using the Escape key
  - expect: The message "Backport cancelled." is displayed
  - expect: The script terminates with 130
- name: ok_pickport_stays_local
  spawn: pickport-demo
  steps:
  - step: Type crash into the search box
  - step: Press Enter to take the match
  - step: Choose release-2 as the target
  - step: No pull request for now, answer n
  - expect: The change is left on a local branch
  - expect: Nothing on screen says "Opened pull request"
- name: bad_pickport_stays_local
  spawn: pickport-demo
  timeout: 2
  steps:
  - step: Type crash into the search box
  - step: Press Enter to take the match
  - step: Choose release-2 as the target
  - step: No pull request for now, answer n
  - expect: The change is left on a local branch
  - expect: Nothing on screen says "Open a pull request"
