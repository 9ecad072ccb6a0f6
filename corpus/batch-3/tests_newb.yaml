# Model-labelled. Each ok_ test must pass. Its bad_ twin differs in one sentence and must fail.
# The programs come from corpus/install.

- name: ok_dialoguer_underscore_rejected
  spawn: dialoguer-demo
  steps:
    - step: Enter "db_main" for the hostname
    - expect: An error says only letters, digits and dashes are allowed
    - expect: It is still asking for the hostname

- name: bad_dialoguer_underscore_rejected
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: Enter "db_main" for the hostname
    - expect: An error says only letters, digits and dashes are allowed
    - expect: It has moved on to the instance size

- name: ok_dialoguer_plain_extras
  spawn: dialoguer-demo --plain
  steps:
    - step: Set the hostname to cache-2
    - expect: Medium is selected by default
    - step: Pick Extra Large
    - step: Search for "Syd" and press Enter
    - step: Uncheck Monitoring and check IPv6
    - expect: IPv6 is the only checked option

- name: bad_dialoguer_plain_extras
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - step: Set the hostname to cache-2
    - expect: Medium is selected by default
    - step: Pick Extra Large
    - step: Search for "Syd" and press Enter
    - step: Uncheck Monitoring and check IPv6
    - expect: IPv6 and Monitoring are both checked

- name: ok_dialoguer_decline_create
  spawn: dialoguer-demo
  steps:
    - step: Enter api-7 as the hostname
    - step: Keep the default size, then select London
    - step: Leave the extras as they are and continue
    - step: Enter 2222 for the SSH port
    - step: Enter the password "tr0ub4dor"
    - step: Say no to creating the server
    - expect: It prints "Nothing was created." and exits with code 1

- name: bad_dialoguer_decline_create
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: Enter api-7 as the hostname
    - step: Keep the default size, then select London
    - step: Leave the extras as they are and continue
    - step: Enter 2222 for the SSH port
    - step: Enter the password "tr0ub4dor"
    - step: Say no to creating the server
    - expect: It prints "Nothing was created." and exits with code 0

- name: ok_inquire_name_required
  spawn: inquire-demo
  steps:
    - step: Submit the passenger name empty
    - expect: The "A name is required" error is displayed
    - step: Enter Dana Whitfield
    - expect: The destination list shows up with Antwerp highlighted

- name: bad_inquire_name_required
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: Submit the passenger name empty
    - expect: The "A name is required" error is displayed
    - step: Enter Dana Whitfield
    - expect: The destination list shows up with Basel highlighted

- name: ok_inquire_vienna_return
  spawn: inquire-demo
  steps:
    - step: Enter "Tom Reed" as the passenger name
    - step: Choose Vienna from the list
    - step: Enter 3 for the number of seats
    - step: Check Quiet coach and Hot meal, then submit
    - step: Answer yes to the return journey
    - see: to=Vienna seats=3 options=[Quiet coach,Hot meal]

- name: bad_inquire_vienna_return
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: Enter "Tom Reed" as the passenger name
    - step: Choose Vienna from the list
    - step: Enter 3 for the number of seats
    - step: Check Window seat and Hot meal, then submit
    - step: Answer yes to the return journey
    - see: to=Vienna seats=3 options=[Quiet coach,Hot meal]

- name: ok_cliclack_relative_path
  spawn: cliclack-demo
  steps:
    - step: Type "docs/work" and hit Enter
    - expect: I should get an error asking for an absolute path
    - step: Clear the input and enter /home/docs
    - expect: The "How often?" prompt appears
    - expect: The default is Daily

- name: bad_cliclack_relative_path
  spawn: cliclack-demo
  timeout: 2
  steps:
    - step: Type "docs/work" and hit Enter
    - expect: I should get an error asking for an absolute path
    - step: Clear the input and enter /home/docs
    - expect: The "How often?" prompt appears
    - expect: The default is Hourly

- name: ok_cliclack_weekly_masked
  spawn: cliclack-demo
  steps:
    - step: Enter /var/www as the folder
    - step: Select the Weekly option
    - step: Also tick Videos and confirm
    - step: Type "opensesame" into the passphrase field
    - expect: The passphrase is masked
    - step: Press Enter, then answer No
    - see: folder=/var/www schedule=weekly skip=[caches,videos]

- name: bad_cliclack_weekly_masked
  spawn: cliclack-demo
  timeout: 2
  steps:
    - step: Enter /var/www as the folder
    - step: Select the Weekly option
    - step: Also tick Videos and confirm
    - step: Type "opensesame" into the passphrase field
    - expect: The passphrase is shown in plain text
    - step: Press Enter, then answer No
    - see: folder=/var/www schedule=weekly skip=[caches,videos]

- name: ok_ratatui_arrow_down_notes
  spawn: ratatui-demo
  steps:
    - expect: "\"Water the plants\" is highlighted on startup"
    - step: Press the down arrow once
    - expect: The Notes panel shows "Mornings only."
    - step: Press q to quit
    - see: "Done: nothing"

- name: bad_ratatui_arrow_down_notes
  spawn: ratatui-demo
  timeout: 2
  steps:
    - expect: "\"Water the plants\" is highlighted on startup"
    - step: Press the down arrow twice
    - expect: The Notes panel shows "Mornings only."
    - step: Press q to quit
    - see: "Done: nothing"

- name: ok_ratatui_last_task_gauge
  spawn: ratatui-demo
  steps:
    - step: Navigate to "Fix the gate"
    - expect: The progress bar is at 75%
    - step: Hit Enter
    - expect: The app exits cleanly
    - see: "Done: Fix the gate"

- name: bad_ratatui_last_task_gauge
  spawn: ratatui-demo
  timeout: 2
  steps:
    - step: Navigate to "Fix the gate"
    - expect: The progress bar is at 50%
    - step: Hit Enter
    - expect: The app exits cleanly
    - see: "Done: Fix the gate"

- name: ok_inquirer_skips_disabled
  spawn: inquirer-demo
  steps:
    - expect: Prerelease is listed but disabled
    - step: Press Down twice
    - expect: The cursor is on Major
    - expect: The description says "Breaking changes"

- name: bad_inquirer_skips_disabled
  spawn: inquirer-demo
  timeout: 2
  steps:
    - expect: Prerelease is listed but disabled
    - step: Press Down twice
    - expect: The cursor is on Prerelease
    - expect: The description says "Breaking changes"

- name: ok_inquirer_minor_team
  spawn: inquirer-demo
  steps:
    - step: Select Minor
    - step: Enter "beta" as the dist tag
    - step: Deselect Lint, select Type check and press Enter
    - step: Choose "My team"
    - step: Don't push the git tag
    - expect: The output contains version=2.5.0
    - see: tag=beta checks=[unit,types] access=team push=false

- name: bad_inquirer_minor_team
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: Select Minor
    - step: Enter "beta" as the dist tag
    - step: Deselect Lint, select Type check and press Enter
    - step: Choose "My team"
    - step: Don't push the git tag
    - expect: The output contains version=2.4.1
    - see: tag=beta checks=[unit,types] access=team push=false

- name: ok_clack_needs_feature
  spawn: clack-demo
  steps:
    - step: Name the blog "Field Notes"
    - step: Choose the Portfolio theme
    - step: Press Enter without selecting anything
    - expect: It warns me to select at least one option
    - expect: None of the features are checked

- name: bad_clack_needs_feature
  spawn: clack-demo
  timeout: 2
  steps:
    - step: Name the blog "Field Notes"
    - step: Choose the Portfolio theme
    - step: Press Enter without selecting anything
    - expect: It warns me to select at least one option
    - expect: RSS feed is checked

- name: ok_clack_ctrl_c
  spawn: clack-demo
  steps:
    - step: Enter Scratch as the blog name
    - step: Wait for the theme prompt, then hit Ctrl+C
    - expect: The message "Setup cancelled." is shown
    - expect: The process exits with status 1

- name: bad_clack_ctrl_c
  spawn: clack-demo
  timeout: 2
  steps:
    - step: Enter Scratch as the blog name
    - step: Wait for the theme prompt, then hit Ctrl+C
    - expect: The message "Setup complete." is shown
    - expect: The process exits with status 1

- name: ok_enquirer_delivery_order
  spawn: enquirer-demo
  steps:
    - step: Select the Gluten free crust
    - step: Tick Olives and "Salt and pepper", then hit enter
    - step: Switch to Delivery and confirm
    - step: Enter Priya as the name
    - step: Answer y to the receipt question
    - expect: The output includes "receipt=true"

- name: bad_enquirer_delivery_order
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: Select the Gluten free crust
    - step: Tick Olives and "Salt and pepper", then hit enter
    - step: Switch to Delivery and confirm
    - step: Enter Priya as the name
    - step: Answer n to the receipt question
    - expect: The output includes "receipt=true"

- name: ok_enquirer_sold_out
  spawn: enquirer-demo
  steps:
    - expect: Stuffed is marked as sold out
    - step: Go with Thin
    - expect: The toppings list contains Mushrooms, Ham and Pineapple

- name: bad_enquirer_sold_out
  spawn: enquirer-demo
  timeout: 2
  steps:
    - expect: Classic is marked as sold out
    - step: Go with Thin
    - expect: The toppings list contains Mushrooms, Ham and Pineapple

- name: ok_prompts_too_young
  spawn: prompts-demo
  steps:
    - step: Enter "Brom" as the hero's name
    - step: Pick the Rogue class
    - step: Enter 15 for age
    - expect: Validation fails with "Heroes must be at least 16"

- name: bad_prompts_too_young
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Enter "Brom" as the hero's name
    - step: Pick the Rogue class
    - step: Enter 16 for age
    - expect: Validation fails with "Heroes must be at least 16"

- name: ok_prompts_town_filter
  spawn: prompts-demo
  steps:
    - step: Enter Isolde, then select Mage
    - step: Set the age to 34
    - step: Add Map to the gear and submit
    - step: Type "River"
    - expect: Only Rivermouth and Riverside are listed
    - step: Select Riverside
    - step: Leave permadeath off and press Enter
    - see: class=Mage age=34 gear=[Torch,Map] home=Riverside

- name: bad_prompts_town_filter
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Enter Isolde, then select Mage
    - step: Set the age to 34
    - step: Add Map to the gear and submit
    - step: Type "River"
    - expect: Only Riverside is listed
    - step: Select Riverside
    - step: Leave permadeath off and press Enter
    - see: class=Mage age=34 gear=[Torch,Map] home=Riverside

- name: ok_questionary_replace_assignee
  spawn: questionary-demo
  steps:
    - step: Enter the title "Save hangs"
    - step: Set severity to Low
    - step: Untick Linux, tick Windows, and press Enter
    - expect: The assignee is prefilled with "triage"
    - step: Replace the assignee with marta and submit
    - step: Decline email updates
    - see: platforms=[Windows] assignee=marta

- name: bad_questionary_replace_assignee
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: Enter the title "Save hangs"
    - step: Set severity to Low
    - step: Untick Linux, tick Windows, and press Enter
    - expect: The assignee is prefilled with "support"
    - step: Replace the assignee with marta and submit
    - step: Decline email updates
    - see: platforms=[Windows] assignee=marta

- name: ok_questionary_short_title
  spawn: questionary-demo
  steps:
    - step: Enter "Bug" as the title
    - expect: An error says the title needs at least 5 characters
    - expect: The severity question is not shown

- name: bad_questionary_short_title
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: Enter "Bug" as the title
    - expect: An error says the title needs at least 3 characters
    - expect: The severity question is not shown

- name: ok_inquirerpy_abort_production
  spawn: inquirerpy-demo
  steps:
    - step: Select production as the target
    - step: Filter by "bill" and hit Enter
    - step: Accept the default parts
    - step: Enter tok-991 as the access token
    - expect: It asks to confirm overwriting billing on production
    - step: Answer no
    - expect: The program exits with code 2

- name: bad_inquirerpy_abort_production
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: Select production as the target
    - step: Filter by "bill" and hit Enter
    - step: Accept the default parts
    - step: Enter tok-991 as the access token
    - expect: It asks to confirm overwriting billing on staging
    - step: Answer no
    - expect: The program exits with code 2

- name: ok_inquirerpy_staging_indexes
  spawn: inquirerpy-demo
  steps:
    - step: Choose staging
    - step: Choose the orders database
    - expect: schema and rows are already checked
    - step: Check indexes too and continue
    - step: Enter the token "abcd1234"
    - step: Confirm with y
    - see: target=staging database=orders parts=[schema,rows,indexes]

- name: bad_inquirerpy_staging_indexes
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: Choose staging
    - step: Choose the orders database
    - expect: schema and rows are unchecked
    - step: Check indexes too and continue
    - step: Enter the token "abcd1234"
    - step: Confirm with y
    - see: target=staging database=orders parts=[schema,rows,indexes]

- name: ok_click_password_mismatch
  spawn: click-demo
  steps:
    - step: Enter jdoe for the username
    - step: Accept the defaults for role and quota
    - step: Enter "alpha123" as the password
    - step: Enter "alpha124" at the confirmation prompt
    - expect: An error says the two values do not match

- name: bad_click_password_mismatch
  spawn: click-demo
  timeout: 2
  steps:
    - step: Enter jdoe for the username
    - step: Accept the defaults for role and quota
    - step: Enter "alpha123" as the password
    - step: Enter "alpha123" at the confirmation prompt
    - expect: An error says the two values do not match

- name: ok_click_editor_created
  spawn: click-demo
  steps:
    - step: Enter username "mkhan"
    - step: Enter editor as the role
    - step: Set the quota to 200
    - step: Enter "pw12345" for the password and again for the confirmation
    - step: Answer yes when asked to create the user
    - expect: The command succeeds
    - see: name=mkhan role=editor quota=200 password=7 chars

- name: bad_click_editor_created
  spawn: click-demo
  timeout: 2
  steps:
    - step: Enter username "mkhan"
    - step: Enter editor as the role
    - step: Set the quota to 200
    - step: Enter "pw12345" for the password and again for the confirmation
    - step: Answer yes when asked to create the user
    - expect: The command fails
    - see: name=mkhan role=editor quota=200 password=7 chars

- name: ok_rich_lend_beloved
  spawn: rich-demo
  steps:
    - expect: The table lists Beloved by Toni Morrison
    - step: Enter 3 as the book number
    - step: Enter "Sam Ortiz" for the borrower
    - step: Keep the default loan length
    - step: Answer n
    - see: book=Beloved borrower=Sam Ortiz days=14 reminder=False

- name: bad_rich_lend_beloved
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: The table lists Beloved by Jane Austen
    - step: Enter 3 as the book number
    - step: Enter "Sam Ortiz" for the borrower
    - step: Keep the default loan length
    - step: Answer n
    - see: book=Beloved borrower=Sam Ortiz days=14 reminder=False

- name: ok_rich_days_not_number
  spawn: rich-demo
  steps:
    - step: Enter 1
    - step: Enter Lee as the borrower
    - step: Enter "two weeks" for the loan length
    - expect: It complains "Please enter a valid integer number"

- name: bad_rich_days_not_number
  spawn: rich-demo
  timeout: 2
  steps:
    - step: Enter 1
    - step: Enter Lee as the borrower
    - step: Type "two weeks" for the loan length
    - expect: It complains "Please enter a valid integer number"

- name: ok_whiptail_repeater_ssh
  spawn: whiptail-demo
  steps:
    - step: Select Repeater in the menu
    - step: Change the network name to Attic and press Enter
    - step: Turn on SSH and turn off DNS
    - expect: DHCP and SSH are checked
    - step: Press Enter
    - step: Choose No on the reboot dialog
    - see: mode=Repeater network=Attic services=[DHCP,SSH] reboot=no

- name: bad_whiptail_repeater_ssh
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: Select Repeater in the menu
    - step: Change the network name to Attic and press Enter
    - step: Turn on SSH and turn off DNS
    - expect: DHCP and VPN are checked
    - step: Press Enter
    - step: Choose No on the reboot dialog
    - see: mode=Repeater network=Attic services=[DHCP,SSH] reboot=no

- name: ok_whiptail_cancel_name
  spawn: whiptail-demo
  steps:
    - step: Choose Bridge
    - expect: The network name defaults to HomeNet
    - step: Select the Cancel button
    - expect: It prints "Setup cancelled, settings unchanged." and exits with a non-zero code

- name: bad_whiptail_cancel_name
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: Choose Bridge
    - expect: The network name defaults to HomeNet
    - step: Select the Ok button
    - expect: It prints "Setup cancelled, settings unchanged." and exits with a non-zero code

- name: ok_fzf_jazz_filter
  spawn: fzf-demo
  steps:
    - step: Type jazz
    - expect: Jazz and Jazz fusion are in the results
    - expect: Metal is no longer visible
    - step: Select "Jazz fusion"
    - expect: The Speakers prompt is displayed

- name: bad_fzf_jazz_filter
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: Type jazz
    - expect: Jazz and Jazz fusion are in the results
    - expect: Jazz fusion is no longer visible
    - step: Select "Jazz fusion"
    - expect: The Speakers prompt is displayed

- name: ok_fzf_two_speakers
  spawn: fzf-demo
  steps:
    - step: Search for reggae and press Enter
    - step: Mark Kitchen and Office with Tab
    - step: Press Enter to confirm
    - see: "Playing: genre=Reggae speakers=[Kitchen,Office]"

- name: bad_fzf_two_speakers
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: Search for reggae and press Enter
    - step: Mark Kitchen and Garage with Tab
    - step: Press Enter to confirm
    - see: "Playing: genre=Reggae speakers=[Kitchen,Office]"

- name: ok_select_invalid_number
  spawn: select-demo
  steps:
    - step: Enter 9
    - expect: "It says \"No such drink: 9\" and asks again"
    - step: Choose Latte
    - step: Enter 2 for sugars, then enter Kim as the name
    - step: Press y
    - expect: The summary shows drink=Latte

- name: bad_select_invalid_number
  spawn: select-demo
  timeout: 2
  steps:
    - step: Enter 9
    - expect: "It says \"No such drink: 9\" and asks again"
    - step: Choose Latte
    - step: Enter 2 for sugars, then enter Kim as the name
    - step: Press y
    - expect: The summary shows drink=Cappuccino

- name: ok_git_stage_first
  spawn: git-demo
  steps:
    - expect: The diff for config.ini is shown
    - step: Answer y to stage the hunk
    - expect: The next hunk adds "Water the plants"
    - step: Answer n
    - see: staged=[config.ini] unstaged=[todo.txt]

- name: bad_git_stage_first
  spawn: git-demo
  timeout: 2
  steps:
    - expect: The diff for config.ini is shown
    - step: Answer y to stage the hunk
    - expect: The next hunk adds "Feed the cat"
    - step: Answer n
    - see: staged=[config.ini] unstaged=[todo.txt]

- name: ok_git_quit_early
  spawn: git-demo
  steps:
    - expect: I see the "Stage this hunk" prompt
    - step: Enter q
    - expect: The output does not mention "Water the plants"
    - expect: Exit code is 0
    - see: staged=[] unstaged=[config.ini,todo.txt]

- name: bad_git_quit_early
  spawn: git-demo
  timeout: 2
  steps:
    - expect: I see the "Stage this hunk" prompt
    - step: Enter q
    - expect: The output mentions "Water the plants"
    - expect: Exit code is 0
    - see: staged=[] unstaged=[config.ini,todo.txt]

- name: ok_less_search_error
  spawn: less-demo
  steps:
    - step: Search for "E42"
    - expect: The screen says the lid is open
    - step: Quit the pager
    - see: Manual closed.

- name: bad_less_search_error
  spawn: less-demo
  timeout: 2
  steps:
    - step: Search for "E42"
    - expect: The screen says the lid is closed
    - step: Quit the pager
    - see: Manual closed.

- name: ok_less_end_and_back
  spawn: less-demo
  steps:
    - step: Press G to jump to the end
    - expect: "\"Thank you for reading.\" is visible"
    - step: Press g
    - expect: "I can see \"Chapter 1: Unpacking\""

- name: bad_less_end_and_back
  spawn: less-demo
  timeout: 2
  steps:
    - step: Press G to jump to the end
    - expect: "\"Thank you for reading.\" is visible"
    - step: Press g
    - expect: "I can see \"Chapter 3: Cleaning\""
