# Model-labelled. Each ok_ test must pass. Its bad_ twin differs in one sentence and must fail.
# The programs come from corpus/install.

- name: ok_dialoguer_invalid_hostname
  spawn: dialoguer-demo
  steps:
    - step: When the user enters "my server" as the hostname
    - expect: Then the error "Only letters, digits and dashes are allowed" is shown
    - step: When the user enters "my-server"
    - expect: Then the "Instance size" menu should be displayed

- name: bad_dialoguer_invalid_hostname
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: When the user enters "my server" as the hostname
    - expect: Then the error "Only letters, digits and dashes are allowed" is shown
    - step: When the user enters "my-server"
    - expect: Then the "Region" menu should be displayed

- name: ok_dialoguer_plain_declined
  spawn: dialoguer-demo --plain
  steps:
    - step: "hostname: cache-2, then enter"
    - step: pick Small
    - step: filter by "syd" and hit enter
    - step: deselect Monitoring and continue
    - step: enter 2222 for the port
    - step: enter password abc123
    - step: say no
    - expect: prints "Nothing was created." and exits with 1

- name: bad_dialoguer_plain_declined
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - step: "hostname: cache-2, then enter"
    - step: pick Small
    - step: filter by "syd" and hit enter
    - step: deselect Monitoring and continue
    - step: enter 2222 for the port
    - step: enter password abc123
    - step: say no
    - expect: prints "Nothing was created." and exits with 2

- name: ok_inquire_filter_cities
  spawn: inquire-demo
  steps:
    - step: Give "Jon" as passenger name and press enter
    - expect: Antwerp is the first destination
    - step: Type "ber"
    - expect: Both Berlin and Bern are offered
    - step: Go with Bern
    - expect: The next question is how many seats

- name: bad_inquire_filter_cities
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: Give "Jon" as passenger name and press enter
    - expect: Antwerp is the first destination
    - step: Type "ber"
    - expect: Both Berlin and Basel are offered
    - step: Go with Bern
    - expect: The next question is how many seats

- name: ok_inquire_bad_seat_count
  spawn: inquire-demo
  steps:
    - step: Enter 'Ada'
    - step: Choose the last city in the list
    - step: Enter 'x'
    - expect: The validation message "Please type a whole number" appears
    - step: Press backspace, type 4 and press enter
    - step: Tick Window seat, Bicycle space and Hot meal, and submit
    - step: Answer yes to "Add a return journey?"
    - see: passenger=Ada to=Zurich seats=4 options=[Window seat,Bicycle space,Hot meal] return=true

- name: bad_inquire_bad_seat_count
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: Enter 'Ada'
    - step: Choose the last city in the list
    - step: Enter 'x'
    - expect: The validation message "Please type a whole number" appears
    - step: Press backspace, type 4 and press enter
    - step: Tick Window seat, Bicycle space and Cold meal, and submit
    - step: Answer yes to "Add a return journey?"
    - see: passenger=Ada to=Zurich seats=4 options=[Window seat,Bicycle space,Hot meal] return=true

- name: ok_cliclack_recommended
  spawn: cliclack-demo
  steps:
    - expect: The wizard opens with "Stashbox backup setup"
    - step: Provide /etc as the folder
    - expect: Daily is selected by default
    - expect: Daily is marked as recommended
    - step: Arrow up once
    - expect: The hint "uses the most space" is shown

- name: bad_cliclack_recommended
  spawn: cliclack-demo
  timeout: 2
  steps:
    - expect: The wizard opens with "Stashbox backup setup"
    - step: Provide /etc as the folder
    - expect: Daily is selected by default
    - expect: Weekly is marked as recommended
    - step: Arrow up once
    - expect: The hint "uses the most space" is shown

- name: ok_cliclack_passphrase_is_hidden
  spawn: cliclack-demo
  steps:
    - step: Enter "/opt/app"
    - step: Press Enter to select Daily
    - step: Press Enter again
    - step: Type "tangerine" into the passphrase field
    - expect: '"tangerine" must not be visible anywhere'
    - step: Submit it
    - step: Answer No
    - see: folder=/opt/app schedule=daily skip=[caches] passphrase=9 chars now=false

- name: bad_cliclack_passphrase_is_hidden
  spawn: cliclack-demo
  timeout: 2
  steps:
    - step: Enter "/opt/app"
    - step: Press Enter to accept the highlighted option, Hourly
    - step: Press Enter again
    - step: Type "tangerine" into the passphrase field
    - expect: '"tangerine" must not be visible anywhere'
    - step: Submit it
    - step: Answer No
    - see: folder=/opt/app schedule=daily skip=[caches] passphrase=9 chars now=false

- name: ok_inquirer_tag_validation
  spawn: inquirer-demo
  steps:
    - step: Choose a Minor release
    - step: For the distribution tag, enter "Beta2"
    - expect: It should say that tags are lowercase letters only
    - step: Delete what you typed and enter "beta" instead
    - expect: Two checks are ticked

- name: bad_inquirer_tag_validation
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: Choose a Minor release
    - step: For the distribution tag, enter "Beta2"
    - expect: It should say that tags are lowercase letters only
    - step: Delete what you typed and enter "beta" instead
    - expect: Three checks are ticked

- name: ok_inquirer_all_checks
  spawn: inquirer-demo
  steps:
    - expect: Patch is the current choice
    - step: Press enter twice
    - step: Tick all the boxes
    - expect: Licence audit is checked
    - step: Confirm the selection
    - step: Pick option 3
    - step: Yes, push the git tag
    - see: version=2.4.2 tag=latest checks=[unit,lint,types,audit] access=private push=true

- name: bad_inquirer_all_checks
  spawn: inquirer-demo
  timeout: 2
  steps:
    - expect: Patch is the current choice
    - step: Press enter twice
    - step: Tick all the boxes
    - expect: Licence audit is unchecked
    - step: Confirm the selection
    - step: Pick option 3
    - step: Yes, push the git tag
    - see: version=2.4.2 tag=latest checks=[unit,lint,types,audit] access=private push=true

- name: ok_clack_needs_a_feature
  spawn: clack-demo
  steps:
    - step: Leave the name empty and press enter
    - step: Select "Minimal Dark"
    - step: Press enter without ticking anything
    - expect: A warning tells me to select at least one option
    - step: Tick Newsletter and hit Enter
    - step: Accept the default answer
    - see: title=My Blog theme=dark features=[newsletter] git=true

- name: bad_clack_needs_a_feature
  spawn: clack-demo
  timeout: 2
  steps:
    - step: Leave the name empty and press enter
    - step: Select "Minimal Light"
    - step: Press enter without ticking anything
    - expect: A warning tells me to select at least one option
    - step: Tick Newsletter and hit Enter
    - step: Accept the default answer
    - see: title=My Blog theme=dark features=[newsletter] git=true

- name: ok_clack_theme_list
  spawn: clack-demo
  steps:
    - step: I am typing "Mon Journal" and after I press enter
    - expect: The list of themes contains Portfolio
    - expect: There is 4 options
    - step: Go down two times
    - expect: The cursor is on Portfolio

- name: bad_clack_theme_list
  spawn: clack-demo
  timeout: 2
  steps:
    - step: I am typing "Mon Journal" and after I press enter
    - expect: The list of themes contains Portfolio
    - expect: There is 3 options
    - step: Go down two times
    - expect: The cursor is on Portfolio

- name: ok_enquirer_sold_out
  spawn: enquirer-demo
  steps:
    - expect: Customers are greeted with "Welcome to Luigi's Pizza"
    - expect: The Stuffed crust is sold out
    - step: Press Down 2 times
    - expect: '"Gluten free" is highlighted'

- name: bad_enquirer_sold_out
  spawn: enquirer-demo
  timeout: 2
  steps:
    - expect: Customers are greeted with "Welcome to Luigi's Pizza"
    - expect: The Classic crust is sold out
    - step: Press Down 2 times
    - expect: '"Gluten free" is highlighted'

- name: ok_enquirer_pickup
  spawn: enquirer-demo
  steps:
    - step: select Gluten free
    - step: check "Salt and pepper", press enter
    - step: choose Pickup
    - step: accept the suggested name
    - step: no receipt
    - see: crust=Gluten free toppings=[Salt and pepper] delivery=false name=Guest receipt=false

- name: bad_enquirer_pickup
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: select Gluten free
    - step: check "Salt and pepper", press enter
    - step: choose Dine in
    - step: accept the suggested name
    - step: no receipt
    - see: crust=Gluten free toppings=[Salt and pepper] delivery=false name=Guest receipt=false

- name: ok_prompts_class_descriptions
  spawn: prompts-demo
  steps:
    - step: Call the hero Finn and press Enter
    - expect: Warrior is highlighted, with the description "Strong and slow"
    - step: Highlight Mage without selecting it
    - expect: The screen shows "Casts spells" but not "Strong and slow"

- name: bad_prompts_class_descriptions
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Call the hero Finn and press Enter
    - expect: Warrior is highlighted, with the description "Strong and slow"
    - step: Highlight Mage without selecting it
    - expect: The screen shows "Casts spells" but not "Rogue"

- name: ok_prompts_swap_gear
  spawn: prompts-demo
  steps:
    - step: Enter "Kit" as the hero's name
    - step: Select Warrior
    - step: Answer 45
    - expect: Only Torch is ticked
    - step: Untick Torch and tick Rope and Healing potion
    - expect: Rope is ticked, Torch is not
    - step: Press enter, then choose Ironhold, then press enter again
    - see: name=Kit class=Warrior age=45 gear=[Rope,Healing potion] home=Ironhold permadeath=false

- name: bad_prompts_swap_gear
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Enter "Kit" as the hero's name
    - step: Select Warrior
    - step: Answer 45
    - expect: Only Torch is ticked
    - step: Untick Torch and tick Rope and Healing potion
    - expect: Torch is ticked, Rope is not
    - step: Press enter, then choose Ironhold, then press enter again
    - see: name=Kit class=Warrior age=45 gear=[Rope,Healing potion] home=Ironhold permadeath=false

- name: ok_questionary_short_title
  spawn: questionary-demo
  steps:
    - step: Submit "Oops" as the title
    - expect: Verify that the message "The title needs at least 5 characters" is displayed
    - step: Type " again" and press Enter
    - expect: Verify that Blocker cannot be selected

- name: bad_questionary_short_title
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: Submit "Oops" as the title
    - expect: Verify that the message "The title needs at least 5 characters" is displayed
    - step: Type " again" and press Enter
    - expect: Verify that Medium cannot be selected

- name: ok_questionary_reassign
  spawn: questionary-demo
  steps:
    - step: Enter "Fonts look blurry"
    - step: When asked how severe it is, pick Medium
    - step: Make sure only macOS and iOS are ticked, then press enter
    - step: Clear the assignee, type "dana" and press enter
    - step: Press y
    - see: severity=Medium platforms=[macOS,iOS] assignee=dana notify=True

- name: bad_questionary_reassign
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: Enter "Fonts look blurry"
    - step: When asked how often it happens, pick Medium
    - step: Make sure only macOS and iOS are ticked, then press enter
    - step: Clear the assignee, type "dana" and press enter
    - step: Press y
    - see: severity=Medium platforms=[macOS,iOS] assignee=dana notify=True

- name: ok_inquirerpy_whole_restore
  spawn: inquirerpy-demo
  steps:
    - step: Pick the second environment
    - step: Search for "invent" and select the first result
    - step: Toggle indexes on and press enter
    - step: Enter abcd1234 when prompted for the access token
    - step: Confirm the overwrite
    - expect: The program should end with exit code 0
    - see: target=staging database=inventory parts=[schema,rows,indexes] token=8 chars

- name: bad_inquirerpy_whole_restore
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: Pick the second environment
    - step: Search for "invent" and select the first result
    - step: Toggle indexes on and press enter
    - step: Enter abcd1234 when prompted for the access token
    - step: Confirm the overwrite
    - expect: The program should end with a non-zero exit code
    - see: target=staging database=inventory parts=[schema,rows,indexes] token=8 chars

- name: ok_inquirerpy_environments
  spawn: inquirerpy-demo
  steps:
    - expect: The choices are development, staging and production, in that order
    - expect: There is no "testing" option
    - step: Choose development
    - expect: Six databases are listed

- name: bad_inquirerpy_environments
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - expect: The choices are development, production and staging, in that order
    - expect: There is no "testing" option
    - step: Choose development
    - expect: Six databases are listed

- name: ok_click_passwords_differ
  spawn: click-demo
  steps:
    - step: Type carol and press Enter
    - step: Accept the defaults for role and quota
    - step: Enter "first-try" as the password
    - step: Enter "second-try" at the confirmation prompt
    - expect: The user is told that the two entered values do not match
    - expect: Neither "first-try" nor "second-try" is on the screen

- name: bad_click_passwords_differ
  spawn: click-demo
  timeout: 2
  steps:
    - step: Type carol and press Enter
    - step: Accept the defaults for role and quota
    - step: Enter "first-try" as the password
    - step: Enter "second-try" at the confirmation prompt
    - expect: The user is told that the two entered values do not match
    - expect: Neither "first-try" nor "carol" is on the screen

- name: ok_click_quota_range
  spawn: click-demo
  steps:
    - step: enter dev1
    - step: choose admin
    - expect: default quota is 50
    - step: enter 900
    - expect: output includes "900 is not in the range"
    - step: hit ctrl-c
    - expect: process exits with status 1

- name: bad_click_quota_range
  spawn: click-demo
  timeout: 2
  steps:
    - step: enter dev1
    - step: choose admin
    - expect: default quota is 5
    - step: enter 900
    - expect: output includes "900 is not in the range"
    - step: hit ctrl-c
    - expect: process exits with status 1

- name: ok_rich_unknown_book
  spawn: rich-demo
  steps:
    - expect: Solaris is by Stanislaw Lem
    - step: Try book number 7
    - expect: '"Please select one of the available options" appears'
    - step: Enter 4
    - expect: I'm asked for the borrower

- name: bad_rich_unknown_book
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: Solaris is by Frank Herbert
    - step: Try book number 7
    - expect: '"Please select one of the available options" appears'
    - step: Enter 4
    - expect: I'm asked for the borrower

- name: ok_rich_longer_loan
  spawn: rich-demo
  steps:
    - step: Type 2, press Enter
    - step: Type Mr. O'Hara, press Enter
    - step: Set the loan length to 21 and press Enter
    - step: Answer no to the reminder question
    - see: book=Emma borrower=Mr. O'Hara days=21 reminder=False

- name: bad_rich_longer_loan
  spawn: rich-demo
  timeout: 2
  steps:
    - step: Type 2, press Enter
    - step: Type Mr. O'Hara, press Enter
    - step: Set the loan length to 21 and press Enter
    - step: Answer no to the late fee question
    - see: book=Emma borrower=Mr. O'Hara days=21 reminder=False

- name: ok_whiptail_cancel
  spawn: whiptail-demo
  steps:
    - expect: The dialog has Ok and Cancel buttons
    - step: Press Tab twice and then Enter
    - expect: The message "Setup cancelled" is printed
    - expect: The exit status is 1

- name: bad_whiptail_cancel
  spawn: whiptail-demo
  timeout: 2
  steps:
    - expect: The dialog has Ok and Help buttons
    - step: Press Tab twice and then Enter
    - expect: The message "Setup cancelled" is printed
    - expect: The exit status is 1

- name: ok_whiptail_vpn_only
  spawn: whiptail-demo
  steps:
    - step: Choose "Mesh" in the menu
    - expect: The network name is prefilled with HomeNet
    - step: Keep it and press Enter
    - step: Uncheck DHCP and DNS, and check VPN
    - expect: VPN is the only service checked
    - step: Press Enter, then answer yes to the reboot
    - see: mode=Mesh network=HomeNet services=[VPN] reboot=yes

- name: bad_whiptail_vpn_only
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: Choose "Mesh" in the menu
    - expect: The network name is prefilled with HomeNet
    - step: Keep it and press Enter
    - step: Uncheck DHCP and DNS, and check VPN
    - expect: SSH is the only service checked
    - step: Press Enter, then answer yes to the reboot
    - see: mode=Mesh network=HomeNet services=[VPN] reboot=yes

- name: ok_fzf_escape
  spawn: fzf-demo
  steps:
    - expect: 10 genres are listed
    - step: Type "zzzq"
    - expect: The counter shows 0/10
    - step: Press Escape
    - expect: It exits with status 130

- name: bad_fzf_escape
  spawn: fzf-demo
  timeout: 2
  steps:
    - expect: 10 genres are listed
    - step: Type "zzzq"
    - expect: The counter shows 10/10
    - step: Press Escape
    - expect: It exits with status 130

- name: ok_fzf_exact_item
  spawn: fzf-demo
  steps:
    - step: Select Jazz
    - expect: The speaker list includes Living room and Garage
    - expect: Kitchen is highlighted
    - step: Okay, now just pick the Living room
    - see: genre=Jazz speakers=[Living room]

- name: bad_fzf_exact_item
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: Select Jazz
    - expect: The speaker list includes Living room and Garage
    - expect: Garage is highlighted
    - step: Okay, now just pick the Living room
    - see: genre=Jazz speakers=[Living room]

- name: ok_select_default_sugar
  spawn: select-demo
  steps:
    - step: Order a Double espresso
    - step: Skip the sugars question by pressing enter
    - expect: The machine asks for the name on the cup
    - step: Answer "Li Wei"
    - step: Answer n
    - expect: The last line starts with "Brewing"
    - see: drink=Double espresso sugars=0 name=Li Wei takeaway=n

- name: bad_select_default_sugar
  spawn: select-demo
  timeout: 2
  steps:
    - step: Order a Double espresso
    - step: Skip the sugars question by pressing enter
    - expect: The machine asks for the name on the cup
    - step: Answer "Li Wei"
    - step: Answer n
    - expect: The last line starts with "Office"
    - see: drink=Double espresso sugars=0 name=Li Wei takeaway=n

- name: ok_select_typing_does_not_submit
  spawn: select-demo
  steps:
    - expect: Hot chocolate comes after Latte
    - step: Type 5
    - expect: The screen does not contain "Sugars"
    - step: Press the Enter key
    - expect: The screen contains "Sugars"

- name: bad_select_typing_does_not_submit
  spawn: select-demo
  timeout: 2
  steps:
    - expect: Hot chocolate comes after Latte
    - step: Type 5
    - expect: The screen contains "Sugars"
    - step: Press the Enter key
    - expect: The screen contains "Sugars"

- name: ok_git_stage_both
  spawn: git-demo
  steps:
    - expect: The hunk changes retries from 3 to 5
    - step: Stage this hunk
    - expect: Now todo.txt is shown
    - step: Enter y
    - see: staged=[config.ini,todo.txt] unstaged=[]

- name: bad_git_stage_both
  spawn: git-demo
  timeout: 2
  steps:
    - expect: The hunk changes retries from 5 to 3
    - step: Stage this hunk
    - expect: Now todo.txt is shown
    - step: Enter y
    - see: staged=[config.ini,todo.txt] unstaged=[]

- name: ok_git_help
  spawn: git-demo
  steps:
    - step: Enter '?'
    - expect: The help includes "do not stage this hunk"
    - step: Answer no twice
    - expect: The command succeeds
    - see: staged=[] unstaged=[config.ini,todo.txt]

- name: bad_git_help
  spawn: git-demo
  timeout: 2
  steps:
    - step: Enter '?'
    - expect: The help includes "do not stage this hunk"
    - step: Answer no twice
    - expect: The command fails
    - see: staged=[] unstaged=[config.ini,todo.txt]

- name: ok_less_to_the_end
  spawn: less-demo
  steps:
    - step: Press G to jump to the end
    - expect: '"Thank you for reading." and "(END)" are both visible'
    - expect: The title "Breadmaster 3000 manual" is gone
    - step: Press g
    - expect: '"Chapter 1: Unpacking" is back on the screen'

- name: bad_less_to_the_end
  spawn: less-demo
  timeout: 2
  steps:
    - step: Press G to jump to the end
    - expect: '"Thank you for reading." and "(END)" are both visible'
    - expect: 'The heading "Chapter 5: Warranty" is gone'
    - step: Press g
    - expect: '"Chapter 1: Unpacking" is back on the screen'

- name: ok_less_find_a_word
  spawn: less-demo
  steps:
    - step: Search for "dishwasher"
    - expect: The page says to never put the pan in a dishwasher
    - step: Hit q
    - expect: The program terminates normally

- name: bad_less_find_a_word
  spawn: less-demo
  timeout: 2
  steps:
    - step: Search for "dishwasher"
    - expect: The page says to always put the pan in a dishwasher
    - step: Hit q
    - expect: The program terminates normally
