# Model-labelled. Each ok_ test must pass. Its bad_ twin differs in one sentence and must fail.
# The programs come from corpus/install.

- name: ok_dialoguer_whole_server
  spawn: dialoguer-demo
  steps:
    - step: Enter hostname 'web-01'
    - step: Select 'Large'
    - step: Choose Frankfurt as the region
    - step: Tick Backups and Firewall, then press enter
    - step: Accept the default SSH port
    - step: Enter 'hunter22' as the root password
    - step: Answer yes
    - see: host=web-01 size=Large region=Frankfurt extras=[Backups,Monitoring,Firewall] port=22 password=8 chars

- name: bad_dialoguer_whole_server
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: Enter hostname 'web-01'
    - step: Select 'Large'
    - step: Choose Frankfurt as the region
    - step: Tick Backups and Firewall, then press enter
    - step: Accept the default HTTP port
    - step: Enter 'hunter22' as the root password
    - step: Answer yes
    - see: host=web-01 size=Large region=Frankfurt extras=[Backups,Monitoring,Firewall] port=22 password=8 chars

- name: ok_dialoguer_plain_default_size
  spawn: dialoguer-demo --plain
  steps:
    - expect: it asks for a hostname
    - step: type db1 and hit enter
    - expect: Medium is highlighted
    - step: press down twice
    - expect: Extra Large is highlighted

- name: bad_dialoguer_plain_default_size
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - expect: it asks for a hostname
    - step: type db1 and hit enter
    - expect: Small is highlighted
    - step: press down twice
    - expect: Extra Large is highlighted

- name: ok_inquire_scrolls_to_the_city
  spawn: inquire-demo
  steps:
    - step: Enter "Maria Lopez" as the passenger name
    - step: Select Vienna
    - step: Enter 2 for the number of seats
    - step: Check "Quiet coach" and confirm
    - step: Say no to the return journey
    - see: passenger=Maria Lopez to=Vienna seats=2 options=[Quiet coach] return=false

- name: bad_inquire_scrolls_to_the_city
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: Enter "Maria Lopez" as the passenger name
    - step: Select Venice
    - step: Enter 2 for the number of seats
    - step: Check "Quiet coach" and confirm
    - step: Say no to the return journey
    - see: passenger=Maria Lopez to=Vienna seats=2 options=[Quiet coach] return=false

- name: ok_inquire_name_is_required
  spawn: inquire-demo
  steps:
    - expect: Given the passenger name prompt is displayed
    - step: When I press Enter without typing anything
    - expect: Then I should see "A name is required"
    - expect: And I should not see "Where are you going?"

- name: bad_inquire_name_is_required
  spawn: inquire-demo
  timeout: 2
  steps:
    - expect: Given the passenger name prompt is displayed
    - step: When I press Enter without typing anything
    - expect: Then I should not see "A name is required"
    - expect: And I should not see "Where are you going?"

- name: ok_cliclack_relative_path
  spawn: cliclack-demo
  steps:
    - step: Enter 'photos' for the folder
    - expect: An error asks for an absolute path
    - step: Clear the field and enter '/home/photos'
    - expect: The options are Hourly, Daily and Weekly

- name: bad_cliclack_relative_path
  spawn: cliclack-demo
  timeout: 2
  steps:
    - step: Enter 'photos' for the folder
    - expect: An error asks for an absolute path
    - step: Clear the field and enter '/home/photos'
    - expect: The options are Hourly, Daily and Monthly

- name: ok_cliclack_whole_job
  spawn: cliclack-demo
  steps:
    - step: Answer /var/www
    - step: Pick Weekly
    - expect: Caches is already checked
    - step: Uncheck Caches, check Videos and submit
    - step: Type the passphrase "open sesame" and press Enter
    - step: Choose Yes
    - see: folder=/var/www schedule=weekly skip=[videos] passphrase=11 chars now=true

- name: bad_cliclack_whole_job
  spawn: cliclack-demo
  timeout: 2
  steps:
    - step: Answer /var/www
    - step: Pick Weekly
    - expect: Log files is already checked
    - step: Uncheck Caches, check Videos and submit
    - step: Type the passphrase "open sesame" and press Enter
    - step: Choose Yes
    - see: folder=/var/www schedule=weekly skip=[videos] passphrase=11 chars now=true

- name: ok_inquirer_prerelease_is_disabled
  spawn: inquirer-demo
  steps:
    - expect: The user is asked what kind of release this is
    - expect: Prerelease is listed but disabled
    - step: Move down to Minor
    - expect: The description reads "New features, nothing breaks"

- name: bad_inquirer_prerelease_is_disabled
  spawn: inquirer-demo
  timeout: 2
  steps:
    - expect: The user is asked what kind of release this is
    - expect: Major is listed but disabled
    - step: Move down to Minor
    - expect: The description reads "New features, nothing breaks"

- name: ok_inquirer_whole_release
  spawn: inquirer-demo
  steps:
    - step: select Major
    - step: keep the default tag
    - step: untick Lint
    - step: press enter
    - step: choose "My team"
    - step: answer no
    - expect: exits 0
    - see: version=3.0.0 tag=latest checks=[unit] access=team push=false

- name: bad_inquirer_whole_release
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: select Major
    - step: keep the default tag
    - step: untick Lint
    - step: press enter
    - step: choose "My team"
    - step: answer no
    - expect: exits 1
    - see: version=3.0.0 tag=latest checks=[unit] access=team push=false

- name: ok_clack_whole_blog
  spawn: clack-demo
  steps:
    - step: Name the blog "Field Notes" and press enter
    - step: Choose the Magazine theme
    - step: Select RSS feed and Search, then confirm
    - expect: It asks whether to initialize a git repository
    - step: Answer no
    - see: title=Field Notes theme=magazine features=[rss,search] git=false

- name: bad_clack_whole_blog
  spawn: clack-demo
  timeout: 2
  steps:
    - step: Name the blog "Field Notes" and press enter
    - step: Choose the Magazine theme
    - step: Select RSS feed and Search, then confirm
    - expect: It asks whether to install dependencies
    - step: Answer no
    - see: title=Field Notes theme=magazine features=[rss,search] git=false

- name: ok_clack_cancel
  spawn: clack-demo
  steps:
    - expect: The screen shows "What is your blog called?"
    - step: Press Ctrl+C
    - expect: '"Setup cancelled." is displayed'
    - expect: The program exits with code 1

- name: bad_clack_cancel
  spawn: clack-demo
  timeout: 2
  steps:
    - expect: The screen shows "What is your blog called?"
    - step: Press Ctrl+C
    - expect: '"Setup cancelled." is displayed'
    - expect: The program exits successfully

- name: ok_enquirer_whole_order
  spawn: enquirer-demo
  steps:
    - step: I choose the Classic crust
    - step: I tick Olives and Ham
    - step: I press Enter
    - step: I select Delivery
    - step: I enter "Sam" as the name for the order
    - step: I answer yes
    - see: toppings=[Olives,Ham] delivery=true name=Sam receipt=true

- name: bad_enquirer_whole_order
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: I choose the Stuffed crust
    - step: I tick Olives and Ham
    - step: I press Enter
    - step: I select Delivery
    - step: I enter "Sam" as the name for the order
    - step: I answer yes
    - see: toppings=[Olives,Ham] delivery=true name=Sam receipt=true

- name: ok_enquirer_toppings_start_empty
  spawn: enquirer-demo
  steps:
    - step: Pick the first option
    - expect: There are 6 toppings to choose from
    - expect: Nothing is ticked yet
    - step: Toggle Mushrooms
    - expect: Mushrooms is ticked and Olives is not

- name: bad_enquirer_toppings_start_empty
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: Pick the first option
    - expect: There are 6 toppings to choose from
    - expect: Nothing is ticked yet
    - step: Toggle Mushrooms
    - expect: Mushrooms and Olives are both ticked

- name: ok_prompts_too_young
  spawn: prompts-demo
  steps:
    - step: Write Brakka and press enter
    - step: Choose the class Rogue
    - step: Put 12 in the age and press enter
    - expect: Is shown the message "Heroes must be at least 16"

- name: bad_prompts_too_young
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Write Brakka and press enter
    - step: Choose the class Rogue
    - step: Put 12 in the age and press enter
    - expect: Is shown the message "Heroes must be at least 18"

- name: ok_prompts_whole_hero
  spawn: prompts-demo
  steps:
    - step: Enter 'Ysolde'
    - step: Select the second option
    - step: Enter age 30
    - step: Also tick Map and press enter
    - step: Search for "river" and pick Riverside
    - step: Switch permadeath to on and confirm
    - see: name=Ysolde class=Mage age=30 gear=[Torch,Map] home=Riverside permadeath=true

- name: bad_prompts_whole_hero
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Enter 'Ysolde'
    - step: Select the second option
    - step: Enter level 30
    - step: Also tick Map and press enter
    - step: Search for "river" and pick Riverside
    - step: Switch permadeath to on and confirm
    - see: name=Ysolde class=Mage age=30 gear=[Torch,Map] home=Riverside permadeath=true

- name: ok_questionary_whole_report
  spawn: questionary-demo
  steps:
    - step: Enter the title "Crash on save"
    - step: Set the severity to Low
    - step: Check Windows and press Enter
    - expect: The assignee defaults to triage
    - step: Accept the default
    - step: Decline
    - see: title=Crash on save severity=Low platforms=[Linux,Windows] assignee=triage notify=False

- name: bad_questionary_whole_report
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: Enter the title "Crash on save"
    - step: Set the severity to Low
    - step: Check Windows and press Enter
    - expect: The assignee defaults to nobody
    - step: Accept the default
    - step: Decline
    - see: title=Crash on save severity=Low platforms=[Linux,Windows] assignee=triage notify=False

- name: ok_questionary_severity_order
  spawn: questionary-demo
  steps:
    - step: Type "Slow search"
    - expect: The severity question has not appeared yet
    - step: Hit return
    - expect: High is listed above Low

- name: bad_questionary_severity_order
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: Type "Slow search"
    - expect: The severity question has not appeared yet
    - step: Hit return
    - expect: Low is listed above Medium

- name: ok_inquirerpy_fuzzy_filter
  spawn: inquirerpy-demo
  steps:
    - step: choose staging
    - step: type "bill"
    - expect: billing is the only match
    - expect: '"orders" is no longer shown'

- name: bad_inquirerpy_fuzzy_filter
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: choose staging
    - step: type "bill"
    - expect: billing is the only match
    - expect: '"orders" is still shown'

- name: ok_inquirerpy_refusing_aborts
  spawn: inquirerpy-demo
  steps:
    - step: Select "production" from the list
    - step: Select "orders"
    - step: Leave the selection as it is and press Enter
    - step: Enter the access token "tk-9981"
    - expect: The prompt reads "Overwrite orders on production?"
    - step: Answer "n"
    - expect: The restore is aborted and the exit status is 2

- name: bad_inquirerpy_refusing_aborts
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: Select "production" from the list
    - step: Select "orders"
    - step: Leave the selection as it is and press Enter
    - step: Enter the access token "tk-9981"
    - expect: The prompt reads "Overwrite orders on production?"
    - step: Answer "n"
    - expect: The restore is aborted and the exit status is 0

- name: ok_click_whole_user
  spawn: click-demo
  steps:
    - step: Enter username alice
    - step: Enter editor for the role
    - step: Just press enter to keep the default quota
    - step: Enter password 's3cret!'
    - step: Enter 's3cret!' again
    - step: Confirm with y
    - expect: The output contains "User added" and "role=editor"
    - see: name=alice role=editor quota=50 password=7 chars

- name: bad_click_whole_user
  spawn: click-demo
  timeout: 2
  steps:
    - step: Enter username alice
    - step: Enter editor for the role
    - step: Just press enter to keep the default quota
    - step: Enter password 's3cret!'
    - step: Enter 's3cret!' again
    - step: Confirm with y
    - expect: The output contains "User added" and "role=admin"
    - see: name=alice role=editor quota=50 password=7 chars

- name: ok_click_unknown_role
  spawn: click-demo
  steps:
    - step: Answer "bob" to the Username prompt
    - step: Answer "owner"
    - expect: An error says that 'owner' is not one of the allowed values
    - expect: It asks for the role again

- name: bad_click_unknown_role
  spawn: click-demo
  timeout: 2
  steps:
    - step: Answer "bob" to the Password prompt
    - step: Answer "owner"
    - expect: An error says that 'owner' is not one of the allowed values
    - expect: It asks for the role again

- name: ok_rich_whole_loan
  spawn: rich-demo
  steps:
    - expect: The table lists Dune, Emma, Beloved and Solaris
    - step: Enter 3
    - step: Fill in the borrower as Priya and submit
    - step: Use the default loan length
    - step: Reply y
    - see: book=Beloved borrower=Priya days=14 reminder=True

- name: bad_rich_whole_loan
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: The table lists Dune, Emma, Beloved and Ulysses
    - step: Enter 3
    - step: Fill in the borrower as Priya and submit
    - step: Use the default loan length
    - step: Reply y
    - see: book=Beloved borrower=Priya days=14 reminder=True

- name: ok_rich_days_must_be_a_number
  spawn: rich-demo
  steps:
    - step: Enter "1" for the book number
    - step: Enter "Tom" for the borrower
    - step: Now let's try entering "two weeks"
    - expect: We should get "Please enter a valid integer number"
    - expect: The program is still running

- name: bad_rich_days_must_be_a_number
  spawn: rich-demo
  timeout: 2
  steps:
    - step: Enter "1" for the book number
    - step: Enter "Tom" for the borrower
    - step: Now let's try entering "two weeks"
    - expect: We should get "Please enter a valid integer number"
    - expect: The program has exited

- name: ok_whiptail_whole_setup
  spawn: whiptail-demo
  steps:
    - step: Select Repeater
    - step: Replace the network name with "Attic" and press Enter
    - expect: DHCP and DNS are checked
    - step: Check SSH, then press Enter
    - step: Choose No
    - see: mode=Repeater network=Attic services=[DHCP,DNS,SSH] reboot=no

- name: bad_whiptail_whole_setup
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: Select Repeater
    - step: Replace the network name with "Attic" and press Enter
    - expect: DHCP and SSH are checked
    - step: Check SSH, then press Enter
    - step: Choose No
    - see: mode=Repeater network=Attic services=[DHCP,DNS,SSH] reboot=no

- name: ok_whiptail_menu
  spawn: whiptail-demo
  steps:
    - expect: A dialog titled "Router setup" is open
    - expect: The menu has four items
    - step: Press the down arrow
    - expect: Bridge is highlighted

- name: bad_whiptail_menu
  spawn: whiptail-demo
  timeout: 2
  steps:
    - expect: A dialog titled "Router setup" is open
    - expect: The menu has five items
    - step: Press the down arrow
    - expect: Bridge is highlighted

- name: ok_fzf_two_speakers
  spawn: fzf-demo
  steps:
    - step: Type 'reg' and press enter
    - expect: The screen says "Building a Reggae playlist"
    - step: Mark Kitchen and Office
    - step: Press Enter
    - see: genre=Reggae speakers=[Kitchen,Office]

- name: bad_fzf_two_speakers
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: Type 'reg' and press enter
    - expect: The screen says "Building a Reggaeton playlist"
    - step: Mark Kitchen and Office
    - step: Press Enter
    - see: genre=Reggae speakers=[Kitchen,Office]

- name: ok_fzf_filter
  spawn: fzf-demo
  steps:
    - step: Type jazz
    - expect: Only Jazz and Jazz fusion are left in the list
    - step: Choose Jazz fusion
    - step: Choose Bedroom
    - see: genre=Jazz fusion speakers=[Bedroom]

- name: bad_fzf_filter
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: Type jazz
    - expect: Only Jazz fusion is left in the list
    - step: Choose Jazz fusion
    - step: Choose Bedroom
    - see: genre=Jazz fusion speakers=[Bedroom]

- name: ok_select_whole_drink
  spawn: select-demo
  steps:
    - step: Choose Cappuccino
    - step: Enter 2 for sugars
    - step: Enter the name Noor
    - step: Press y
    - expect: The program finishes without error
    - see: drink=Cappuccino sugars=2 name=Noor takeaway=y

- name: bad_select_whole_drink
  spawn: select-demo
  timeout: 2
  steps:
    - step: Choose Cappuccino
    - step: Enter 2 for sugars
    - step: Enter the name Noor
    - step: Press y
    - expect: The program finishes with an error
    - see: drink=Cappuccino sugars=2 name=Noor takeaway=y

- name: ok_select_out_of_range
  spawn: select-demo
  steps:
    - expect: Option 4 is Latte
    - step: Enter 9
    - expect: It complains "No such drink"
    - step: Pick the last option
    - expect: It says goodbye and exits

- name: bad_select_out_of_range
  spawn: select-demo
  timeout: 2
  steps:
    - expect: Option 3 is Latte
    - step: Enter 9
    - expect: It complains "No such drink"
    - step: Pick the last option
    - expect: It says goodbye and exits

- name: ok_git_stage_the_first
  spawn: git-demo
  steps:
    - expect: The diff for config.ini is shown
    - step: Answer y to stage this hunk
    - expect: The screen shows "+Water the plants"
    - step: Answer n
    - see: staged=[config.ini] unstaged=[todo.txt]

- name: bad_git_stage_the_first
  spawn: git-demo
  timeout: 2
  steps:
    - expect: The diff for config.ini is shown
    - step: Answer y to stage this hunk
    - expect: The screen shows "-Water the plants"
    - step: Answer n
    - see: staged=[config.ini] unstaged=[todo.txt]

- name: ok_git_quit
  spawn: git-demo
  steps:
    - expect: git asks "Stage this hunk"
    - step: Type q and press Enter
    - expect: '"Water the plants" does not appear'
    - see: staged=[] unstaged=[config.ini,todo.txt]

- name: bad_git_quit
  spawn: git-demo
  timeout: 2
  steps:
    - expect: git asks "Stage this hunk"
    - step: Type q and press Enter
    - expect: '"retries = 5" does not appear'
    - see: staged=[] unstaged=[config.ini,todo.txt]

- name: ok_less_search
  spawn: less-demo
  steps:
    - expect: '"Breadmaster 3000 manual" is visible'
    - step: Type "/E42" and press Enter
    - expect: I can see "the lid is open"
    - step: Press q to quit
    - see: Manual closed.

- name: bad_less_search
  spawn: less-demo
  timeout: 2
  steps:
    - expect: '"Breadmaster 3000 manual" is visible'
    - step: Type "/E42" and press Enter
    - expect: I can see "the lid is closed"
    - step: Press q to quit
    - see: Manual closed.

- name: ok_less_next_page
  spawn: less-demo
  steps:
    - expect: Chapter 3 is not on the screen
    - step: Press space
    - expect: 'The screen shows "Chapter 3: Cleaning"'
    - step: Quit the pager
    - expect: The exit code is 0

- name: bad_less_next_page
  spawn: less-demo
  timeout: 2
  steps:
    - expect: Chapter 3 is not on the screen
    - step: Press space
    - expect: 'The screen shows "Chapter 1: Unpacking"'
    - step: Quit the pager
    - expect: The exit code is 0
