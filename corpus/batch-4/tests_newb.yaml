# Model-labelled. Each ok_ test must pass. Its bad_ twin differs in one sentence and must fail.
# The programs come from corpus/install.

- name: ok_dialoguer_full_provision
  spawn: dialoguer-demo
  steps:
    - step: At the Hostname prompt, enter `edge-03`.
    - step: From the "Instance size" list, select "Small".
    - step: Select "Singapore" as the region.
    - step: Enable Firewall in addition to the preselected Monitoring option, then press Enter.
    - step: Press Enter to accept the default SSH port.
    - step: Provide "c0rrect-horse" as the root password, and then confirm the creation of the server.
    - see: size=Small region=Singapore extras=[Monitoring,Firewall]

- name: bad_dialoguer_full_provision
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: At the Hostname prompt, enter `edge-03`.
    - step: From the "Instance size" list, select "Small".
    - step: Select "Singapore" as the region.
    - step: Enable Backups in addition to the preselected Monitoring option, then press Enter.
    - step: Press Enter to accept the default SSH port.
    - step: Provide "c0rrect-horse" as the root password, and then confirm the creation of the server.
    - see: size=Small region=Singapore extras=[Monitoring,Firewall]

- name: ok_dialoguer_plain_size_order
  spawn: dialoguer-demo --plain
  steps:
    - expect: Verify that the heading "Nimbus server provisioning" is displayed.
    - step: Enter "build-agent" as the hostname.
    - expect: The list should offer exactly four sizes.
    - step: Press the Down Arrow key once.
    - expect: Verify that "Large" is now highlighted.

- name: bad_dialoguer_plain_size_order
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - expect: Verify that the heading "Nimbus server provisioning" is displayed.
    - step: Enter "build-agent" as the hostname.
    - expect: The list should offer exactly five sizes.
    - step: Press the Down Arrow key once.
    - expect: Verify that "Large" is now highlighted.

- name: ok_inquire_filter_cities
  spawn: inquire-demo
  steps:
    - step: When prompted for the passenger name, enter "Helen Park".
    - step: Type "Ber" to filter the list of destinations.
    - expect: The list should be narrowed to Berlin and Bern.
    - step: Select "Bern".
    - expect: The seat count prompt appears with a default value of 1.

- name: bad_inquire_filter_cities
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: When prompted for the passenger name, enter "Helen Park".
    - step: Type "Ber" to filter the list of destinations.
    - expect: The list should be narrowed to Berlin and Bern.
    - step: Select "Bern".
    - expect: The seat count prompt appears with a default value of 2.

- name: ok_inquire_seats_validation
  spawn: inquire-demo
  steps:
    - step: Enter "Omar Aziz" in the Passenger name field.
    - step: Select Geneva as the destination.
    - step: Enter an invalid seat count, such as "many".
    - expect: Verify that the validation message "Please type a whole number" appears.
    - expect: The travel options should not be displayed yet.

- name: bad_inquire_seats_validation
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: Enter "Omar Aziz" in the Passenger name field.
    - step: Select Geneva as the destination.
    - step: Enter an invalid seat count, such as "many".
    - expect: Verify that the validation message "Please type a whole number" appears.
    - expect: The travel options should now be displayed.

- name: ok_cliclack_nothing_skipped
  spawn: cliclack-demo
  steps:
    - step: Enter `/opt/projects` as the folder to back up.
    - step: Select **Hourly**.
    - step: Clear the Caches check box, and then press Enter.
    - step: Enter "blue-heron" as the encryption passphrase.
    - step: When asked whether to run the first backup now, choose Yes.
    - expect: The summary should report the schedule as hourly.
    - see: skip=[] passphrase=10 chars

- name: bad_cliclack_nothing_skipped
  spawn: cliclack-demo
  timeout: 2
  steps:
    - step: Enter `/opt/projects` as the folder to back up.
    - step: Select **Hourly**.
    - step: Clear the Caches check box, and then press Enter.
    - step: Enter "blue-heron" as the encryption passphrase.
    - step: When asked whether to run the first backup now, choose Yes.
    - expect: The summary should report the schedule as daily.
    - see: skip=[] passphrase=10 chars

- name: ok_cliclack_hints
  spawn: cliclack-demo
  steps:
    - expect: The folder prompt displays "/srv/data" as placeholder text.
    - step: Enter "/mnt/photos".
    - expect: The Daily option is labeled as recommended.
    - step: Move the cursor to Hourly without confirming.
    - expect: The hint "uses the most space" is displayed next to it.

- name: bad_cliclack_hints
  spawn: cliclack-demo
  timeout: 2
  steps:
    - expect: The folder prompt displays "/srv/data" as placeholder text.
    - step: Enter "/mnt/photos".
    - expect: The Daily option is labeled as recommended.
    - step: Move the cursor to Hourly without confirming.
    - expect: The hint "often large" is displayed next to it.

- name: ok_ratatui_notes_follow
  spawn: ratatui-demo
  steps:
    - expect: The tab bar contains "Today", "This week", and "Someday".
    - step: Use the arrow keys to highlight "Learn 日本語".
    - expect: The Notes pane should mention flash cards.
    - expect: The gauge should read 50%.
    - step: Press `q` to exit the application.

- name: bad_ratatui_notes_follow
  spawn: ratatui-demo
  timeout: 2
  steps:
    - expect: The tab bar contains "Today", "This week", and "Someday".
    - step: Use the arrow keys to highlight "Learn 日本語".
    - expect: The Notes pane should mention a new hinge.
    - expect: The gauge should read 50%.
    - step: Press `q` to exit the application.

- name: ok_ratatui_up_stays
  spawn: ratatui-demo
  steps:
    - step: Press the Up Arrow key.
    - expect: The selection should remain on "Water the plants".
    - step: Press Down three times, followed by Enter.
    - expect: The program terminates with exit code 0.
    - see: "Done: Fix the gate"

- name: bad_ratatui_up_stays
  spawn: ratatui-demo
  timeout: 2
  steps:
    - step: Press the Up Arrow key.
    - expect: The selection should remain on "Water the plants".
    - step: Press Down twice, followed by Enter.
    - expect: The program terminates with exit code 0.
    - see: "Done: Fix the gate"

- name: ok_inquirer_all_defaults
  spawn: inquirer-demo
  steps:
    - expect: Confirm that the current version is shown as 2.4.1.
    - step: Select the "Patch" release type.
    - step: Accept the default distribution tag.
    - step: Leave the preselected checks unchanged and press Enter.
    - step: Select "Everyone" when asked who may install the package.
    - step: Respond with "y" to push the git tag.
    - expect: The release summary should contain "tag=latest".

- name: bad_inquirer_all_defaults
  spawn: inquirer-demo
  timeout: 2
  steps:
    - expect: Confirm that the current version is shown as 2.4.1.
    - step: Select the "Patch" release type.
    - step: Accept the default distribution tag.
    - step: Leave the preselected checks unchanged and press Enter.
    - step: Select "Everyone" when asked who may install the package.
    - step: Respond with "y" to push the git tag.
    - expect: The release summary should contain "tag=next".

- name: ok_inquirer_tag_validation
  spawn: inquirer-demo
  steps:
    - step: Choose "Major" from the list of release types.
    - step: Submit "RC1" as the distribution tag.
    - expect: An error message indicates that tags must be lowercase letters only.
    - expect: The "Checks to run first" prompt is not displayed.

- name: bad_inquirer_tag_validation
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: Choose "Major" from the list of release types.
    - step: Submit "rc" as the distribution tag.
    - expect: An error message indicates that tags must be lowercase letters only.
    - expect: The "Checks to run first" prompt is not displayed.

- name: ok_clack_default_title
  spawn: clack-demo
  steps:
    - step: Leave the blog name blank and press Enter to use the default.
    - step: Select the "Minimal Dark" theme.
    - step: Select both "RSS feed" and "Search", then submit the selection.
    - step: Decline to initialize a git repository.
    - expect: A "Next steps" note is displayed that includes the command `inkwell serve`.
    - see: title=My Blog theme=dark features=[rss,search] git=false

- name: bad_clack_default_title
  spawn: clack-demo
  timeout: 2
  steps:
    - step: Leave the blog name blank and press Enter to use the default.
    - step: Select the "Minimal" theme.
    - step: Select both "RSS feed" and "Search", then submit the selection.
    - step: Decline to initialize a git repository.
    - expect: A "Next steps" note is displayed that includes the command `inkwell serve`.
    - see: title=My Blog theme=dark features=[rss,search] git=false

- name: ok_clack_toggle_off
  spawn: clack-demo
  steps:
    - step: Enter "Trail Journal" as the name of the blog.
    - step: Choose Magazine.
    - step: Check the Comments and Newsletter options.
    - step: Uncheck Comments.
    - expect: Ensure that Newsletter is checked and Comments is not.

- name: bad_clack_toggle_off
  spawn: clack-demo
  timeout: 2
  steps:
    - step: Enter "Trail Journal" as the name of the blog.
    - step: Choose Magazine.
    - step: Check the Comments and Newsletter options.
    - step: Uncheck Comments.
    - expect: Ensure that Comments is checked and Newsletter is not.

- name: ok_enquirer_guest_pickup
  spawn: enquirer-demo
  steps:
    - step: Select "Classic" as the crust.
    - step: Select the Ham and Pineapple toppings, and press Enter to continue.
    - step: Keep Pickup selected and press Enter.
    - step: Accept the default name for the order.
    - step: Answer "No" when asked to print a receipt.
    - expect: The order confirmation should show the name Guest.
    - see: crust=Classic toppings=[Ham,Pineapple] delivery=false

- name: bad_enquirer_guest_pickup
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: Select "Classic" as the crust.
    - step: Select the Ham and Pineapple toppings, and press Enter to continue.
    - step: Keep Pickup selected and press Enter.
    - step: Accept the default name for the order.
    - step: Answer "No" when asked to print a receipt.
    - expect: The order confirmation should show the name Luigi.
    - see: crust=Classic toppings=[Ham,Pineapple] delivery=false

- name: ok_enquirer_skip_disabled
  spawn: enquirer-demo
  steps:
    - expect: The welcome message for Luigi's Pizza is displayed.
    - step: Press the Down key two times.
    - expect: The highlight should be on "Gluten free".
    - step: Press Enter to confirm the selection.
    - expect: The "Add toppings" prompt should appear.

- name: bad_enquirer_skip_disabled
  spawn: enquirer-demo
  timeout: 2
  steps:
    - expect: The welcome message for Luigi's Pizza is displayed.
    - step: Press the Down key two times.
    - expect: The highlight should be on "Stuffed".
    - step: Press Enter to confirm the selection.
    - expect: The "Add toppings" prompt should appear.

- name: ok_prompts_full_hero
  spawn: prompts-demo
  steps:
    - step: Enter "Thessaly" as the name of the hero.
    - step: Select Warrior as the class.
    - step: Enter 16 at the Age prompt.
    - step: Deselect Torch, select Rope and Healing potion, and then press Enter.
    - step: Choose "Ironhold" as the home town.
    - step: Toggle Permadeath to "on" and submit.
    - expect: The final output should include `permadeath=true`.

- name: bad_prompts_full_hero
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Enter "Thessaly" as the name of the hero.
    - step: Select Warrior as the class.
    - step: Enter 16 at the Age prompt.
    - step: Deselect Torch, select Rope and Healing potion, and then press Enter.
    - step: Choose "Ironhold" as the home town.
    - step: Toggle Permadeath to "on" and submit.
    - expect: The final output should include `permadeath=false`.

- name: ok_prompts_interrupt
  spawn: prompts-demo
  steps:
    - step: Provide the name "Garrick".
    - step: Highlight the Mage option.
    - expect: The description "Casts spells" should be visible.
    - step: Press Ctrl+C to cancel.
    - expect: The program should exit with a status code of 1.

- name: bad_prompts_interrupt
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Provide the name "Garrick".
    - step: Highlight the Mage option.
    - expect: The description "Picks locks" should be visible.
    - step: Press Ctrl+C to cancel.
    - expect: The program should exit with a status code of 1.

- name: ok_questionary_default_assignee
  spawn: questionary-demo
  steps:
    - step: In the "Short title" field, enter "Export drops rows".
    - step: For the severity, select Medium.
    - step: Add macOS and iOS to the affected platforms, then confirm.
    - step: Keep the prefilled assignee and press Enter.
    - step: Answer Yes to receive email updates.
    - expect: The report is filed with Medium severity.
    - see: platforms=[Linux,macOS,iOS]

- name: bad_questionary_default_assignee
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: In the "Short title" field, enter "Export drops rows".
    - step: For the severity, select Medium.
    - step: Add macOS and iOS to the affected platforms, then confirm.
    - step: Keep the prefilled assignee and press Enter.
    - step: Answer Yes to receive email updates.
    - expect: The report is filed with High severity.
    - see: platforms=[Linux,macOS,iOS]

- name: ok_questionary_blocker_disabled
  spawn: questionary-demo
  steps:
    - step: Enter "Cannot log in" as the title.
    - expect: The Blocker option is shown with the note "admins only".
    - expect: High is highlighted by default.
    - step: Press Enter.
    - expect: Linux should already be checked in the platform list.

- name: bad_questionary_blocker_disabled
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: Enter "Cannot log in" as the title.
    - expect: The Blocker option is shown with the note "admins only".
    - expect: Blocker is highlighted by default.
    - step: Press Enter.
    - expect: Linux should already be checked in the platform list.

- name: ok_inquirerpy_token_hidden
  spawn: inquirerpy-demo
  steps:
    - step: Select `development` as the target environment.
    - step: Type "sess" in the search field, and then press Enter.
    - step: Clear the "rows" checkbox and submit.
    - step: Type "s3cr3t-value" as the access token.
    - expect: Verify that the text "s3cr3t-value" does not appear on the screen.
    - step: Press Enter.
    - expect: The tool asks whether to overwrite sessions on development.

- name: bad_inquirerpy_token_hidden
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: Select `development` as the target environment.
    - step: Type "sess" in the search field, and then press Enter.
    - step: Clear the "rows" checkbox and submit.
    - step: Type "s3cr3t-value" as the access token.
    - expect: Verify that the text "s3cr3t-value" appears on the screen.
    - step: Press Enter.
    - expect: The tool asks whether to overwrite sessions on development.

- name: ok_inquirerpy_default_is_no
  spawn: inquirerpy-demo
  steps:
    - step: Select "staging", and then select "analytics".
    - step: Press Enter to keep the default parts.
    - step: Enter "xyz" for the access token.
    - step: Accept the default answer at the overwrite confirmation.
    - expect: A message states that the restore was aborted and no data was changed.
    - expect: The process exits with status 2.

- name: bad_inquirerpy_default_is_no
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: Select "staging", and then select "analytics".
    - step: Press Enter to keep the default parts.
    - step: Enter "xyz" for the access token.
    - step: Accept the default answer at the overwrite confirmation.
    - expect: A message states that the restore was aborted and no data was changed.
    - expect: The process exits with status 1.

- name: ok_click_quota_range
  spawn: click-demo
  steps:
    - step: At the Username prompt, enter `nwilson`.
    - step: Enter `admin` for the role.
    - step: Enter a quota of 501.
    - expect: The program reports that the value is not in the range.
    - step: Enter 100 instead.
    - expect: You are prompted for a password.

- name: bad_click_quota_range
  spawn: click-demo
  timeout: 2
  steps:
    - step: At the Username prompt, enter `nwilson`.
    - step: Enter `admin` for the role.
    - step: Enter a quota of 500.
    - expect: The program reports that the value is not in the range.
    - step: Enter 100 instead.
    - expect: You are prompted for a password.

- name: ok_click_abort_creation
  spawn: click-demo
  steps:
    - step: Enter "tempuser" as the username.
    - step: Press Enter twice to accept the default role and quota.
    - step: Enter the password "Winter24".
    - step: Re-enter "Winter24" to confirm it.
    - expect: The prompt asks whether to create the user tempuser.
    - step: Answer "n".
    - expect: "\"Aborted!\" is printed and the command exits with code 1."

- name: bad_click_abort_creation
  spawn: click-demo
  timeout: 2
  steps:
    - step: Enter "tempuser" as the username.
    - step: Press Enter twice to accept the default role and quota.
    - step: Enter the password "Winter24".
    - step: Re-enter "Winter24" to confirm it.
    - expect: The prompt asks whether to create the user testuser.
    - step: Answer "n".
    - expect: "\"Aborted!\" is printed and the command exits with code 1."

- name: ok_rich_invalid_book
  spawn: rich-demo
  steps:
    - expect: A table titled "Books on the shelf" is displayed.
    - step: Enter "7", which is not a valid book number.
    - expect: The message "Please select one of the available options" is shown.
    - step: Enter "4".
    - expect: The program now prompts for the borrower.

- name: bad_rich_invalid_book
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: A table titled "Books on the shelf" is displayed.
    - step: Enter "7", which is not a valid book number.
    - expect: The message "Please select one of the available options" is shown.
    - step: Enter "4".
    - expect: The program now prompts for the loan length.

- name: ok_rich_custom_loan
  spawn: rich-demo
  steps:
    - expect: The row for Emma should show 1 copy.
    - step: Enter 2 to borrow Emma.
    - step: Specify "Ruth Adler" as the borrower.
    - step: Override the default loan length by entering 21.
    - step: Confirm that a reminder should be sent by answering y.
    - see: book=Emma borrower=Ruth Adler days=21 reminder=True

- name: bad_rich_custom_loan
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: The row for Emma should show 5 copies.
    - step: Enter 2 to borrow Emma.
    - step: Specify "Ruth Adler" as the borrower.
    - step: Override the default loan length by entering 21.
    - step: Confirm that a reminder should be sent by answering y.
    - see: book=Emma borrower=Ruth Adler days=21 reminder=True

- name: ok_whiptail_mesh_vpn
  spawn: whiptail-demo
  steps:
    - step: In the Operating mode menu, select Mesh.
    - step: Accept the default network name.
    - step: Select the VPN check box, and then choose Ok.
    - expect: A dialog asks whether to reboot the router now.
    - step: Select Yes.
    - see: mode=Mesh network=HomeNet services=[DHCP,DNS,VPN] reboot=yes

- name: bad_whiptail_mesh_vpn
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: In the Operating mode menu, select Mesh.
    - step: Accept the default network name.
    - step: Select the VPN check box, and then choose Ok.
    - expect: A dialog asks whether to reboot the router now.
    - step: Select No.
    - see: mode=Mesh network=HomeNet services=[DHCP,DNS,VPN] reboot=yes

- name: ok_whiptail_append_name
  spawn: whiptail-demo
  steps:
    - expect: The dialog is titled "Router setup".
    - expect: The Bridge entry is described as "Join two networks".
    - step: Press Enter to select the first mode.
    - step: Append "5G" to the existing network name.
    - expect: The input field should now contain "HomeNet5G".

- name: bad_whiptail_append_name
  spawn: whiptail-demo
  timeout: 2
  steps:
    - expect: The dialog is titled "Router setup".
    - expect: The Bridge entry is described as "Share one connection".
    - step: Press Enter to select the first mode.
    - step: Append "5G" to the existing network name.
    - expect: The input field should now contain "HomeNet5G".

- name: ok_fzf_escape_cancels
  spawn: fzf-demo
  steps:
    - expect: The "Genre>" prompt is displayed.
    - step: Press the Escape key to dismiss the picker.
    - expect: The message "No playlist made." should be printed.
    - expect: The script should exit with code 130.

- name: bad_fzf_escape_cancels
  spawn: fzf-demo
  timeout: 2
  steps:
    - expect: The "Genre>" prompt is displayed.
    - step: Press the Escape key to dismiss the picker.
    - expect: The message "No playlist made." should be printed.
    - expect: The script should exit with code 1.

- name: ok_fzf_single_speaker
  spawn: fzf-demo
  steps:
    - step: Type "class" and press Enter to pick the matching genre.
    - expect: The output confirms that a Classical playlist is being built.
    - expect: The header "Tab marks a speaker" is visible.
    - step: Select "Living room".
    - see: "Playing: genre=Classical speakers=[Living room]"

- name: bad_fzf_single_speaker
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: Type "class" and press Enter to pick the matching genre.
    - expect: The output confirms that a Blues playlist is being built.
    - expect: The header "Tab marks a speaker" is visible.
    - step: Select "Living room".
    - see: "Playing: genre=Classical speakers=[Living room]"

- name: ok_select_quit_option
  spawn: select-demo
  steps:
    - expect: The menu lists six numbered options.
    - step: Choose the Quit option.
    - expect: The script prints "Goodbye." and exits successfully.

- name: bad_select_quit_option
  spawn: select-demo
  timeout: 2
  steps:
    - expect: The menu lists seven numbered options.
    - step: Choose the Quit option.
    - expect: The script prints "Goodbye." and exits successfully.

- name: ok_select_double_espresso
  spawn: select-demo
  steps:
    - step: Select "Double espresso" from the drinks menu.
    - step: Press Enter to keep the default number of sugars.
    - step: When asked for the name on the cup, enter "Noor".
    - step: Press "n" at the take-away prompt.
    - see: drink=Double espresso sugars=0 name=Noor takeaway=n

- name: bad_select_double_espresso
  spawn: select-demo
  timeout: 2
  steps:
    - step: Select "Espresso" from the drinks menu.
    - step: Press Enter to keep the default number of sugars.
    - step: When asked for the name on the cup, enter "Noor".
    - step: Press "n" at the take-away prompt.
    - see: drink=Double espresso sugars=0 name=Noor takeaway=n

- name: ok_git_skip_then_stage
  spawn: git-demo
  steps:
    - expect: The first hunk changes retries from 3 to 5.
    - step: Enter `n` to skip this hunk.
    - expect: The diff for `todo.txt` is displayed next.
    - step: Enter `y` to stage it.
    - see: staged=[todo.txt] unstaged=[config.ini]

- name: bad_git_skip_then_stage
  spawn: git-demo
  timeout: 2
  steps:
    - expect: The first hunk changes retries from 5 to 3.
    - step: Enter `n` to skip this hunk.
    - expect: The diff for `todo.txt` is displayed next.
    - step: Enter `y` to stage it.
    - see: staged=[todo.txt] unstaged=[config.ini]

- name: ok_git_help_text
  spawn: git-demo
  steps:
    - step: Enter "?" to display the help.
    - expect: The help text includes "do not stage this hunk".
    - step: Answer "y" for the first hunk, and then answer "y" for the second.
    - expect: The command completes successfully.
    - see: staged=[config.ini,todo.txt] unstaged=[]

- name: bad_git_help_text
  spawn: git-demo
  timeout: 2
  steps:
    - step: Enter "?" to display the help.
    - expect: The help text includes "do not discard this hunk".
    - step: Answer "y" for the first hunk, and then answer "y" for the second.
    - expect: The command completes successfully.
    - see: staged=[config.ini,todo.txt] unstaged=[]

- name: ok_less_page_forward
  spawn: less-demo
  steps:
    - expect: The first line reads "Breadmaster 3000 manual".
    - step: Press the space bar to advance one page.
    - expect: "The heading \"Chapter 3: Cleaning\" should be visible."
    - step: Press `q` to close the manual.
    - expect: The message "Manual closed." is displayed.

- name: bad_less_page_forward
  spawn: less-demo
  timeout: 2
  steps:
    - expect: The first line reads "Breadmaster 3000 manual".
    - step: Press the space bar to advance one page.
    - expect: "The heading \"Chapter 2: Baking\" should be visible."
    - step: Press `q` to close the manual.
    - expect: The message "Manual closed." is displayed.

- name: ok_less_find_warranty
  spawn: less-demo
  steps:
    - step: Type `/Warranty` and press Enter.
    - expect: The manual states that the warranty lasts 2 years.
    - expect: The "Unpacking" chapter is no longer on screen.

- name: bad_less_find_warranty
  spawn: less-demo
  timeout: 2
  steps:
    - step: Type `/Warranty` and press Enter.
    - expect: The manual states that the warranty lasts 3 years.
    - expect: The "Unpacking" chapter is no longer on screen.
