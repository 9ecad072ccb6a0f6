# Model-labelled. Each ok_ test must pass. Its bad_ twin differs in one sentence and must fail.
# The programs come from corpus/install.

- name: ok_dialoguer_region_search
  spawn: dialoguer-demo
  steps:
    - step: Type "api-7" as the hostname and press Enter
    - step: Choose the Extra Large instance size
    - step: Type "sing"
    - expect: Singapore is shown and London is not
    - step: Press Enter to pick Singapore
    - expect: Monitoring is ticked by default

- name: bad_dialoguer_region_search
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: Type "api-7" as the hostname and press Enter
    - step: Choose the Extra Large instance size
    - step: Type "sing"
    - expect: Singapore and London are shown
    - step: Press Enter to pick Singapore
    - expect: Monitoring is ticked by default

- name: ok_dialoguer_plain_whole_server
  spawn: dialoguer-demo --plain
  steps:
    - step: Enter mail as the hostname
    - step: Accept the default size
    - step: Select Sao Paulo
    - step: Check IPv6 and hit enter
    - step: Enter SSH port 2200
    - step: Enter the root password "correct horse"
    - step: Confirm
    - see: host=mail size=Medium region=Sao Paulo extras=[Monitoring,IPv6] port=2200 password=13 chars

- name: bad_dialoguer_plain_whole_server
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - step: Enter mail as the hostname
    - step: Accept the default size
    - step: Select Sao Paulo
    - step: Check IPv6 and hit enter
    - step: Enter SSH port 2200
    - step: Enter the database password "correct horse"
    - step: Confirm
    - see: host=mail size=Medium region=Sao Paulo extras=[Monitoring,IPv6] port=2200 password=13 chars

- name: ok_inquire_defaults
  spawn: inquire-demo
  steps:
    - step: I enter "Olu Ade" in the passenger name field
    - step: I select "Munich" as my destination
    - step: I accept the default number of seats
    - expect: I should see 4 travel options
    - step: I continue without selecting any
    - expect: I should see the hint "Returns are 20% cheaper"
    - step: I answer "yes"
    - see: passenger=Olu Ade to=Munich seats=1 options=[] return=true

- name: bad_inquire_defaults
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: I enter "Olu Ade" in the passenger name field
    - step: I select "Munich" as my destination
    - step: I accept the default number of seats
    - expect: I should see 3 travel options
    - step: I continue without selecting any
    - expect: I should see the hint "Returns are 20% cheaper"
    - step: I answer "yes"
    - see: passenger=Olu Ade to=Munich seats=1 options=[] return=true

- name: ok_inquire_moving_down
  spawn: inquire-demo
  steps:
    - step: enter Eve
    - expect: Zurich isn't visible
    - step: down x3
    - expect: Bern is highlighted
    - step: enter
    - expect: asks "How many seats?"

- name: bad_inquire_moving_down
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: enter Eve
    - expect: Zurich isn't visible
    - step: down x3
    - expect: Berlin is highlighted
    - step: enter
    - expect: asks "How many seats?"

- name: ok_cliclack_hourly
  spawn: cliclack-demo
  steps:
    - step: Enter the path /mnt/work
    - step: Select Hourly from the menu
    - step: Tick "Log files" and "Hidden files" as well, then press Enter
    - step: Enter "pa55" for the encryption passphrase
    - expect: The user is asked whether to run the first backup now
    - step: Say yes
    - see: folder=/mnt/work schedule=hourly skip=[caches,logs,hidden] passphrase=4 chars now=true

- name: bad_cliclack_hourly
  spawn: cliclack-demo
  timeout: 2
  steps:
    - step: Enter the path /mnt/work
    - step: Select Yearly from the menu
    - step: Tick "Log files" and "Hidden files" as well, then press Enter
    - step: Enter "pa55" for the encryption passphrase
    - expect: The user is asked whether to run the first backup now
    - step: Say yes
    - see: folder=/mnt/work schedule=hourly skip=[caches,logs,hidden] passphrase=4 chars now=true

- name: ok_cliclack_checklist
  spawn: cliclack-demo
  steps:
    - step: Type /data then press return
    - step: Choose the middle option
    - expect: The question "What should be left out?" is displayed
    - step: Press space
    - expect: No items are checked

- name: bad_cliclack_checklist
  spawn: cliclack-demo
  timeout: 2
  steps:
    - step: Type /data then press return
    - step: Choose the middle option
    - expect: The question "What should be left out?" is displayed
    - step: Press space
    - expect: Caches is still checked

- name: ok_inquirer_next_tag
  spawn: inquirer-demo
  steps:
    - expect: The current version is shown as 2.4.1
    - step: Pick Minor
    - step: Set the distribution tag to "next" and press enter
    - step: Tick Type check and submit
    - step: Select Everyone
    - step: Don't push the git tag
    - see: tag=next checks=[unit,lint,types] access=public push=false

- name: bad_inquirer_next_tag
  spawn: inquirer-demo
  timeout: 2
  steps:
    - expect: The current version is shown as 2.4.1
    - step: Pick Prerelease
    - step: Set the distribution tag to "next" and press enter
    - step: Tick Type check and submit
    - step: Select Everyone
    - step: Don't push the git tag
    - see: tag=next checks=[unit,lint,types] access=public push=false

- name: ok_inquirer_preticked
  spawn: inquirer-demo
  steps:
    - expect: '"Bug fixes only" is shown below the list'
    - step: Choose Patch
    - expect: The default tag is "latest"
    - step: Hit Enter
    - expect: Unit tests and Lint are checked, but Type check isn't

- name: bad_inquirer_preticked
  spawn: inquirer-demo
  timeout: 2
  steps:
    - expect: '"Bug fixes only" is shown below the list'
    - step: Choose Patch
    - expect: The default tag is "latest"
    - step: Hit Enter
    - expect: Unit tests and Type check are checked, but Lint isn't

- name: ok_clack_minimal
  spawn: clack-demo
  steps:
    - step: When I enter "Salt and Light" as the blog name
    - step: And I choose "Minimal"
    - step: And I check "Comments"
    - expect: Then "Comments" should be checked
    - step: When I press Enter and answer Yes
    - expect: Then the next steps mention "inkwell serve"
    - see: title=Salt and Light theme=minimal features=[comments] git=true

- name: bad_clack_minimal
  spawn: clack-demo
  timeout: 2
  steps:
    - step: When I enter "Salt and Light" as the blog name
    - step: And I choose "Minimal"
    - step: And I check "Comments"
    - expect: Then "Search" should be checked
    - step: When I press Enter and answer Yes
    - expect: Then the next steps mention "inkwell serve"
    - see: title=Salt and Light theme=minimal features=[comments] git=true

- name: ok_clack_hint
  spawn: clack-demo
  steps:
    - expect: The intro says create-inkwell
    - step: Go with the default name
    - step: Navigate to Magazine
    - expect: Magazine has the hint "three columns"
    - step: Cancel with Ctrl-C
    - expect: The program quits with exit code 1

- name: bad_clack_hint
  spawn: clack-demo
  timeout: 2
  steps:
    - expect: The intro says create-inkwell
    - step: Go with the default name
    - step: Navigate to Magazine
    - expect: Portfolio has the hint "three columns"
    - step: Cancel with Ctrl-C
    - expect: The program quits with exit code 1

- name: ok_enquirer_toggle
  spawn: enquirer-demo
  steps:
    - step: Choose Thin
    - step: Please tick the Pineapple and the Onions, after press enter
    - expect: The program ask "How will you get it?"
    - step: Press the right arrow and then enter
    - step: Insert the name Giulia and press enter
    - step: Respond no
    - expect: The order is placed with "delivery=true"
    - see: crust=Thin toppings=[Onions,Pineapple] delivery=true name=Giulia receipt=false

- name: bad_enquirer_toggle
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: Choose Thin
    - step: Please tick the Pineapple and the Onions, after press enter
    - expect: The program ask "How will you get it?"
    - step: Press the right arrow and then enter
    - step: Insert the name Giulia and press enter
    - step: Respond no
    - expect: The order is placed with "delivery=false"
    - see: crust=Thin toppings=[Onions,Pineapple] delivery=true name=Giulia receipt=false

- name: ok_enquirer_crust_list
  spawn: enquirer-demo
  steps:
    - expect: The first crust is Thin and the last is Gluten free
    - step: Select the second one
    - expect: Ham is one of the toppings
    - expect: Anchovies are not offered

- name: bad_enquirer_crust_list
  spawn: enquirer-demo
  timeout: 2
  steps:
    - expect: The first crust is Thin and the last is Classic
    - step: Select the second one
    - expect: Ham is one of the toppings
    - expect: Anchovies are not offered

- name: ok_prompts_town_search
  spawn: prompts-demo
  steps:
    - step: Enter the name "Zed", then choose Mage
    - step: Enter 16 as the age
    - expect: No "must be at least" error is shown
    - step: Keep the default gear
    - step: Type "Black"
    - expect: Blackmoor is the only town listed
    - step: Select it, then choose off
    - see: name=Zed class=Mage age=16 gear=[Torch] home=Blackmoor permadeath=false

- name: bad_prompts_town_search
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Enter the name "Zed", then choose Mage
    - step: Enter 16 as the age
    - expect: No "must be at least" error is shown
    - step: Keep the default gear
    - step: Type "Black"
    - expect: Ashford is the only town listed
    - step: Select it, then choose off
    - see: name=Zed class=Mage age=16 gear=[Torch] home=Blackmoor permadeath=false

- name: ok_prompts_classes
  spawn: prompts-demo
  steps:
    - expect: The game prompts for a hero name
    - step: Type Wren and submit
    - expect: The menu offers Warrior, Mage and Rogue
    - expect: Mage appears before Rogue
    - step: Select Rogue
    - expect: The prompt asks for the age

- name: bad_prompts_classes
  spawn: prompts-demo
  timeout: 2
  steps:
    - expect: The game prompts for a hero name
    - step: Type Wren and submit
    - expect: The menu offers Warrior, Mage and Rogue
    - expect: Mage appears before Warrior
    - step: Select Rogue
    - expect: The prompt asks for the age

- name: ok_questionary_mobile
  spawn: questionary-demo
  steps:
    - step: Fill in "Login button missing" for the short title and press Enter
    - step: Select High severity
    - step: Deselect Linux
    - step: Tick Android and iOS, then hit Enter
    - step: Leave the assignee unchanged and press Enter
    - step: Answer yes to the email question
    - see: platforms=[Android,iOS] assignee=triage notify=True

- name: bad_questionary_mobile
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: Fill in "Login button missing" for the short title and press Enter
    - step: Select Blocker severity
    - step: Deselect Linux
    - step: Tick Android and iOS, then hit Enter
    - step: Leave the assignee unchanged and press Enter
    - step: Answer yes to the email question
    - see: platforms=[Android,iOS] assignee=triage notify=True

- name: ok_questionary_platforms
  spawn: questionary-demo
  steps:
    - step: answer "Typo in footer"
    - step: pick the last item
    - expect: 5 platforms listed
    - expect: Linux checked
    - step: press i to invert
    - expect: Windows is checked and Linux is unchecked

- name: bad_questionary_platforms
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: answer "Typo in footer"
    - step: pick the last item
    - expect: 5 platforms listed
    - expect: Linux checked
    - step: press i to invert
    - expect: all platforms are checked

- name: ok_inquirerpy_masked_token
  spawn: inquirerpy-demo
  steps:
    - step: Choose development as the target environment
    - step: Pick analytics
    - step: Uncheck rows and press Enter
    - step: Type "zq-secret"
    - expect: The screen should not reveal "zq-secret"
    - step: Press Enter and then answer yes
    - see: target=development database=analytics parts=[schema] token=9 chars

- name: bad_inquirerpy_masked_token
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: Choose development as the target environment
    - step: Pick analytics
    - step: Uncheck rows and press Enter
    - step: Type "zq-secret"
    - expect: The screen should show "zq-secret"
    - step: Press Enter and then answer yes
    - see: target=development database=analytics parts=[schema] token=9 chars

- name: ok_inquirerpy_default_is_no
  spawn: inquirerpy-demo
  steps:
    - step: Move to production and press Enter
    - step: Type "sess" and press Enter
    - step: Press Enter
    - step: Enter "t0k"
    - expect: It wants confirmation before overwriting sessions on production
    - step: Take the default
    - expect: The program fails with exit code 2

- name: bad_inquirerpy_default_is_no
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: Move to production and press Enter
    - step: Type "sess" and press Enter
    - step: Press Enter
    - step: Enter "t0k"
    - expect: It wants confirmation before overwriting sessions on staging
    - step: Take the default
    - expect: The program fails with exit code 2

- name: ok_click_abort
  spawn: click-demo
  steps:
    - step: Enter "mallory" at the Username prompt
    - step: Press Enter 2 times
    - step: Enter "pw1" twice
    - expect: The screen asks "Create user mallory?"
    - step: Answer no
    - expect: '"Aborted!" is printed and the exit code is 1'

- name: bad_click_abort
  spawn: click-demo
  timeout: 2
  steps:
    - step: Enter "mallory" at the Username prompt
    - step: Press Enter 2 times
    - step: Enter "pw1" twice
    - expect: The screen asks "Create user mallory?"
    - step: Answer no
    - expect: '"User added" is printed and the exit code is 1'

- name: ok_click_admin
  spawn: click-demo
  steps:
    - step: For the username, type root2 and press enter
    - expect: The available roles are reader, editor and admin
    - step: Answer admin
    - step: Enter an upload quota of 500
    - step: Enter the password "Zx9 k" and repeat it for confirmation
    - step: Answer y
    - see: name=root2 role=admin quota=500 password=5 chars

- name: bad_click_admin
  spawn: click-demo
  timeout: 2
  steps:
    - step: For the username, type root2 and press enter
    - expect: The available roles are reader, editor and admin
    - step: Answer admin
    - step: Enter a session timeout of 500
    - step: Enter the password "Zx9 k" and repeat it for confirmation
    - step: Answer y
    - see: name=root2 role=admin quota=500 password=5 chars

- name: ok_rich_reminder_needs_an_answer
  spawn: rich-demo
  steps:
    - step: Enter book number 1
    - step: Enter borrower "Kofi"
    - expect: The loan length defaults to 14
    - step: Press enter
    - step: Answer "maybe"
    - expect: I get told to enter Y or N
    - step: Fine, answer yes then
    - see: book=Dune borrower=Kofi days=14 reminder=True

- name: bad_rich_reminder_needs_an_answer
  spawn: rich-demo
  timeout: 2
  steps:
    - step: Enter book number 1
    - step: Enter borrower "Kofi"
    - expect: The loan length defaults to 4
    - step: Press enter
    - step: Answer "maybe"
    - expect: I get told to enter Y or N
    - step: Fine, answer yes then
    - see: book=Dune borrower=Kofi days=14 reminder=True

- name: ok_rich_table
  spawn: rich-demo
  steps:
    - expect: A table called "Books on the shelf" is displayed
    - expect: Dune is listed before Beloved
    - expect: The row for Emma shows Jane Austen
    - step: Answer 2
    - expect: There is no traceback

- name: bad_rich_table
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: A table called "Books on the shelf" is displayed
    - expect: Dune is listed before Beloved
    - expect: The row for Emma shows Toni Morrison
    - step: Answer 2
    - expect: There is no traceback

- name: ok_whiptail_append_to_the_name
  spawn: whiptail-demo
  steps:
    - expect: Router is highlighted initially
    - step: Select the Bridge option
    - step: Type "-5G" at the end and press Enter
    - step: Turn off DNS and confirm
    - expect: A dialog asks "Reboot the router now?"
    - step: Select Yes
    - see: mode=Bridge network=HomeNet-5G services=[DHCP] reboot=yes

- name: bad_whiptail_append_to_the_name
  spawn: whiptail-demo
  timeout: 2
  steps:
    - expect: Router is highlighted initially
    - step: Select the Bridge option
    - step: Type "-5G" at the end and press Enter
    - step: Turn off DNS and confirm
    - expect: A dialog asks "Reset the router now?"
    - step: Select Yes
    - see: mode=Bridge network=HomeNet-5G services=[DHCP] reboot=yes

- name: ok_whiptail_services
  spawn: whiptail-demo
  steps:
    - step: Press Enter to choose Router
    - step: Accept the default network name
    - expect: SSH and VPN are not ticked
    - step: Tick VPN
    - expect: Three services are ticked

- name: bad_whiptail_services
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: Press Enter to choose Mesh, which is already highlighted
    - step: Accept the default network name
    - expect: SSH and VPN are not ticked
    - step: Tick VPN
    - expect: Three services are ticked

- name: ok_fzf_hip_hop
  spawn: fzf-demo
  steps:
    - expect: The list contains "Hip hop"
    - step: Filter for "hip"
    - expect: Techno has disappeared
    - step: Accept the match
    - step: Mark Bedroom and Garage with Tab, then press Enter
    - see: genre=Hip hop speakers=[Bedroom,Garage]

- name: bad_fzf_hip_hop
  spawn: fzf-demo
  timeout: 2
  steps:
    - expect: The list contains "Hip hop"
    - step: Filter for "hip"
    - expect: Hip hop has disappeared
    - step: Accept the match
    - step: Mark Bedroom and Garage with Tab, then press Enter
    - see: genre=Hip hop speakers=[Bedroom,Garage]

- name: ok_fzf_upward
  spawn: fzf-demo
  steps:
    - step: Press Up twice
    - expect: Classical is the highlighted entry
    - step: Press Enter
    - expect: The header says "Tab marks a speaker"
    - step: Select Office
    - see: genre=Classical speakers=[Office]

- name: bad_fzf_upward
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: Press Up twice
    - expect: Blues is the highlighted entry
    - step: Press Enter
    - expect: The header says "Tab marks a speaker"
    - step: Select Office
    - see: genre=Classical speakers=[Office]

- name: ok_select_latte
  spawn: select-demo
  steps:
    - expect: The menu shows six numbered options
    - step: Select Latte
    - step: Answer 1 to the sugars prompt
    - step: Put "Jo" as the name on the cup and hit enter
    - step: Say yes to take away
    - see: drink=Latte sugars=1 name=Jo takeaway=y

- name: bad_select_latte
  spawn: select-demo
  timeout: 2
  steps:
    - expect: The menu shows seven numbered options
    - step: Select Latte
    - step: Answer 1 to the sugars prompt
    - step: Put "Jo" as the name on the cup and hit enter
    - step: Say yes to take away
    - see: drink=Latte sugars=1 name=Jo takeaway=y

- name: ok_select_quit
  spawn: select-demo
  steps:
    - expect: Tea is not on the menu
    - step: Choose Quit
    - expect: The output ends with "Goodbye."
    - expect: The program exits cleanly

- name: bad_select_quit
  spawn: select-demo
  timeout: 2
  steps:
    - expect: Espresso is not on the menu
    - step: Choose Quit
    - expect: The output ends with "Goodbye."
    - expect: The program exits cleanly

- name: ok_git_stage_the_second
  spawn: git-demo
  steps:
    - expect: The screen shows "-retries = 3" followed by "+retries = 5"
    - step: Say no to the first hunk
    - step: Type "y" and hit Enter
    - expect: Exit status should be zero
    - see: staged=[todo.txt] unstaged=[config.ini]

- name: bad_git_stage_the_second
  spawn: git-demo
  timeout: 2
  steps:
    - expect: The screen shows "+retries = 5" followed by "-retries = 3"
    - step: Say no to the first hunk
    - step: Type "y" and hit Enter
    - expect: Exit status should be zero
    - see: staged=[todo.txt] unstaged=[config.ini]

- name: ok_git_waits_for_the_second
  spawn: git-demo
  steps:
    - expect: todo.txt is not mentioned yet
    - step: Respond with "y"
    - expect: '"Call the plumber" is visible'
    - expect: git is still waiting for input

- name: bad_git_waits_for_the_second
  spawn: git-demo
  timeout: 2
  steps:
    - expect: todo.txt is not mentioned yet
    - step: Respond with "y"
    - expect: '"Call the plumber" is visible'
    - expect: git has already exited

- name: ok_less_page_and_back
  spawn: less-demo
  steps:
    - step: Press Page Down
    - expect: 'Should see "Chapter 3: Cleaning"'
    - step: Press Page Up
    - expect: Should see "Keep the box for returns."
    - expect: Should not see "Warranty"

- name: bad_less_page_and_back
  spawn: less-demo
  timeout: 2
  steps:
    - step: Press Page Down
    - expect: 'Should see "Chapter 3: Cleaning"'
    - step: Press Page Up
    - expect: Should see "Keep the box for returns."
    - expect: Should not see "Baking"

- name: ok_less_warranty
  spawn: less-demo
  steps:
    - step: Scroll to the bottom
    - expect: The manual says the warranty lasts 2 years
    - step: Exit by pressing q
    - expect: '"Manual closed." is printed'

- name: bad_less_warranty
  spawn: less-demo
  timeout: 2
  steps:
    - step: Scroll to the bottom
    - expect: The manual says the warranty lasts 3 years
    - step: Exit by pressing q
    - expect: '"Manual closed." is printed'
