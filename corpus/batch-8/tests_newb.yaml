# Model-labelled. Each ok_ test must pass. Its bad_ twin differs in one sentence and must fail.
# The programs come from corpus/install.

- name: ok_dialoguer_decline
  spawn: dialoguer-demo
  steps:
    - step: "Give \"cache-2\" as hostname"
    - step: "Stick with Medium"
    - step: "Select the Singapore region"
    - step: "Leave the extras alone and continue"
    - step: "Set the SSH port to 2222"
    - step: "Enter the password abc12345"
    - step: "Reply no to \"Create this server?\""
    - expect: "Nothing was created and the exit status is 1"

- name: bad_dialoguer_decline
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: "Give \"cache-2\" as hostname"
    - step: "Stick with Medium"
    - step: "Select the Singapore region"
    - step: "Leave the extras alone and continue"
    - step: "Set the SSH port to 2222"
    - step: "Enter the password abc12345"
    - step: "Reply no to \"Create this server?\""
    - expect: "Nothing was created and the exit status is 0"

- name: ok_dialoguer_extras
  spawn: dialoguer-demo
  steps:
    - step: "Type edge and hit return"
    - step: "Choose the Large size"
    - step: "Pick Sao Paulo"
    - expect: "Only Monitoring is checked"

- name: bad_dialoguer_extras
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: "Type edge and hit return"
    - step: "Choose the Large size"
    - step: "Pick Sao Paulo"
    - expect: "Only Firewall is checked"

- name: ok_dialoguer_region
  spawn: dialoguer-demo --plain
  steps:
    - step: "Answer the hostname prompt with \"n1\"."
    - step: "Select \"Small\" from the size menu."
    - step: "Type \"syd\" to filter the regions."
    - expect: "Verify that Sydney is offered."

- name: bad_dialoguer_region
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - step: "Answer the hostname prompt with \"n1\"."
    - step: "Select \"Small\" from the size menu."
    - step: "Type \"syd\" to filter the regions."
    - expect: "Verify that Amsterdam is offered."

- name: ok_inquire_seats
  spawn: inquire-demo
  steps:
    - step: "Put in Lena for the name and press enter"
    - step: "Choose Zurich as destination"
    - step: "Answer \"two\" for the number of seats"
    - expect: "I get told to type a whole number"

- name: bad_inquire_seats
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: "Put in Lena for the name and press enter"
    - step: "Choose Zurich as destination"
    - step: "Answer \"2\" for the number of seats"
    - expect: "I get told to type a whole number"

- name: ok_inquire_discount
  spawn: inquire-demo
  steps:
    - step: "When the user enters the name \"Raj\""
    - step: "And picks \"Milan\""
    - step: "And accepts the default number of seats"
    - step: "And continues without any travel options"
    - expect: "Then a hint says returns are 20% cheaper"

- name: bad_inquire_discount
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: "When the user enters the name \"Raj\""
    - step: "And picks \"Milan\""
    - step: "And accepts the default number of seats"
    - step: "And continues without any travel options"
    - expect: "Then a hint says returns are 25% cheaper"

- name: ok_cliclack_defaults
  spawn: cliclack-demo
  steps:
    - step: "Answer /var/www to the folder question"
    - expect: "Daily is the recommended option"
    - step: "Press return"
    - expect: "The list of things to leave out has Caches selected"

- name: bad_cliclack_defaults
  spawn: cliclack-demo
  timeout: 2
  steps:
    - step: "Answer /var/www to the folder question"
    - expect: "Weekly is the recommended option"
    - step: "Press return"
    - expect: "The list of things to leave out has Caches selected"

- name: ok_cliclack_secret
  spawn: cliclack-demo
  steps:
    - step: "folder is /etc, submit"
    - step: "pick Hourly"
    - step: "confirm without changes"
    - step: "type \"bluewhale\""
    - expect: "the passphrase prompt is showing"
    - expect: "bluewhale does not appear on screen"

- name: bad_cliclack_secret
  spawn: cliclack-demo
  timeout: 2
  steps:
    - step: "folder is /etc, submit"
    - step: "pick Hourly"
    - step: "confirm without changes"
    - step: "type \"bluewhale\""
    - expect: "the passphrase prompt is showing"
    - expect: "bluewhale appears on screen"

- name: ok_ratatui_quit
  spawn: ratatui-demo
  steps:
    - expect: "There are tabs for Today, This week and Someday"
    - step: "Press the q key"
    - expect: "The output reads Done: nothing"

- name: bad_ratatui_quit
  spawn: ratatui-demo
  timeout: 2
  steps:
    - expect: "There are tabs for Today, Next week and Someday"
    - step: "Press the q key"
    - expect: "The output reads Done: nothing"

- name: ok_ratatui_back
  spawn: ratatui-demo
  steps:
    - step: "Arrow down twice"
    - expect: "The notes talk about flash cards"
    - step: "Go up one"
    - expect: "\"Book the dentist\" is the selected task"

- name: bad_ratatui_back
  spawn: ratatui-demo
  timeout: 2
  steps:
    - step: "Arrow down twice"
    - expect: "The notes talk about flash cards"
    - step: "Go up one"
    - expect: "\"Water the plants\" is the selected task"

- name: ok_inquirer_describe
  spawn: inquirer-demo
  steps:
    - expect: "The current version is shown as 2.4.1"
    - step: "Highlight Major without confirming"
    - expect: "The description reads \"Breaking changes\""

- name: bad_inquirer_describe
  spawn: inquirer-demo
  timeout: 2
  steps:
    - expect: "The current version is shown as 2.4.1"
    - step: "Highlight Major without confirming"
    - expect: "The description reads \"Bug fixes only\""

- name: ok_inquirer_major
  spawn: inquirer-demo
  steps:
    - step: "We're shipping a Major release, so choose that"
    - step: "Enter next for the distribution tag"
    - step: "Add Type check to the checks and hit enter"
    - step: "Pick Only me"
    - step: "Don't push the tag, answer no"
    - see: "version=3.0.0 tag=next checks=[unit,lint,types] access=private push=false"

- name: bad_inquirer_major
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: "We're shipping a Major release, so choose that"
    - step: "Enter next for the distribution tag"
    - step: "Add Spell check to the checks and hit enter"
    - step: "Pick Only me"
    - step: "Don't push the tag, answer no"
    - see: "version=3.0.0 tag=next checks=[unit,lint,types] access=private push=false"

- name: ok_clack_default
  spawn: clack-demo
  steps:
    - step: "Leave the blog name empty and press Enter"
    - step: "Select Magazine"
    - step: "Check Newsletter, then submit"
    - step: "Say yes to git"
    - expect: "The blog is created with the title My Blog"

- name: bad_clack_default
  spawn: clack-demo
  timeout: 2
  steps:
    - step: "Leave the blog name empty and press Enter"
    - step: "Select Magazine"
    - step: "Check Newsletter, then submit"
    - step: "Say yes to git"
    - expect: "The blog is created with the title My Magazine"

- name: ok_clack_features
  spawn: clack-demo
  steps:
    - step: "I enter the title Travel Notes"
    - step: "I choose theme Portfolio"
    - step: "I mark Comments"
    - expect: "Comments is checked"
    - expect: "Search stays unchecked"

- name: bad_clack_features
  spawn: clack-demo
  timeout: 2
  steps:
    - step: "I enter the title Travel Notes"
    - step: "I choose theme Portfolio"
    - step: "I mark Comments"
    - expect: "Comments is checked"
    - expect: "Search is checked too"

- name: ok_enquirer_toppings
  spawn: enquirer-demo
  steps:
    - step: "Take the Thin crust"
    - step: "Check Mushrooms and Onions"
    - expect: "Mushrooms and Onions are selected"
    - step: "Press Enter to go on"
    - expect: "I'm asked how I will get it"

- name: bad_enquirer_toppings
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: "Take the Thin crust"
    - step: "Check Mushrooms and Onions"
    - expect: "Mushrooms and Olives are selected"
    - step: "Press Enter to go on"
    - expect: "I'm asked how I will get it"

- name: ok_enquirer_pickup
  spawn: enquirer-demo
  steps:
    - step: "select \"Gluten free\""
    - step: "tick \"Salt and pepper\" + enter"
    - step: "select Pickup"
    - step: "enter Bea for the order name"
    - step: "no receipt"
    - expect: "order is placed under the name Bea"

- name: bad_enquirer_pickup
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: "select \"Gluten free\""
    - step: "tick \"Salt and pepper\" + enter"
    - step: "select Pickup"
    - step: "enter Bea for the order name"
    - step: "no receipt"
    - expect: "order is placed under the name Guest"

- name: ok_prompts_hero
  spawn: prompts-demo
  steps:
    - step: "Enter \"Brom\" as the hero's name"
    - step: "Choose Warrior"
    - step: "Enter an age of 41"
    - step: "Tick Map as well and confirm"
    - step: "Select Riverside as the home town"
    - step: "Switch permadeath on and submit"
    - see: "name=Brom class=Warrior age=41 gear=[Torch,Map] home=Riverside permadeath=true"

- name: bad_prompts_hero
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: "Enter \"Brom\" as the hero's name"
    - step: "Choose Warrior"
    - step: "Enter an age of 41"
    - step: "Tick Map as well and confirm"
    - step: "Select Rivertown as the home town"
    - step: "Switch permadeath on and submit"
    - see: "name=Brom class=Warrior age=41 gear=[Torch,Map] home=Riverside permadeath=true"

- name: ok_prompts_interrupt
  spawn: prompts-demo
  steps:
    - step: "Answer Zed"
    - expect: "The classes include Warrior, Mage and Rogue"
    - step: "Hit ctrl-c"
    - expect: "The process ends with exit code 1"

- name: bad_prompts_interrupt
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: "Answer Zed"
    - expect: "The classes include Warrior, Mage and Ranger"
    - step: "Hit ctrl-c"
    - expect: "The process ends with exit code 1"

- name: ok_questionary_blocker
  spawn: questionary-demo
  steps:
    - step: "Submit the title \"Login is broken\""
    - expect: "Blocker is for admins only"
    - step: "Choose Low"
    - expect: "Linux is checked by default"

- name: bad_questionary_blocker
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: "Submit the title \"Login is broken\""
    - expect: "High is for admins only"
    - step: "Choose Low"
    - expect: "Linux is checked by default"

- name: ok_questionary_mobile
  spawn: questionary-demo
  steps:
    - step: "Fill in \"App freezes\" and press Enter"
    - step: "Pick High severity"
    - step: "Deselect Linux, select Android and iOS, and press Enter"
    - step: "Accept the suggested assignee"
    - step: "Agree to email updates"
    - see: "severity=High platforms=[Android,iOS] assignee=triage notify=True"

- name: bad_questionary_mobile
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: "Fill in \"App freezes\" and press Enter"
    - step: "Pick High severity"
    - step: "Deselect Linux, select Android and iOS, and press Enter"
    - step: "Accept the suggested due date"
    - step: "Agree to email updates"
    - see: "severity=High platforms=[Android,iOS] assignee=triage notify=True"

- name: ok_inquirerpy_restore
  spawn: inquirerpy-demo
  steps:
    - step: "Choose development as the target environment"
    - step: "Select orders"
    - step: "Tick indexes, then confirm the list"
    - step: "Enter the token \"abcd\""
    - expect: "It asks whether to overwrite orders on development"
    - step: "Say yes"
    - see: "parts=[schema,rows,indexes] token=4 chars"

- name: bad_inquirerpy_restore
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: "Choose development as the target environment"
    - step: "Select orders"
    - step: "Tick indexes, then confirm the list"
    - step: "Enter the token \"abcd\""
    - expect: "It asks whether to overwrite orders on production"
    - step: "Say yes"
    - see: "parts=[schema,rows,indexes] token=4 chars"

- name: ok_inquirerpy_parts
  spawn: inquirerpy-demo
  steps:
    - step: "Go for staging"
    - step: "Pick the sessions database"
    - expect: "schema and rows start out ticked"
    - step: "Uncheck rows"
    - expect: "rows is now unchecked"

- name: bad_inquirerpy_parts
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: "Go for staging"
    - step: "Pick the sessions database"
    - expect: "schema and rows start out ticked"
    - step: "Uncheck rows"
    - expect: "schema is now unchecked"

- name: ok_click_mismatch
  spawn: click-demo
  steps:
    - step: "Enter \"lee\" at the Username prompt"
    - step: "Answer admin"
    - step: "Enter a quota of 100"
    - step: "Enter \"first1\" as password"
    - step: "Enter \"second2\" as the confirmation"
    - expect: "An error says the two values do not match"

- name: bad_click_mismatch
  spawn: click-demo
  timeout: 2
  steps:
    - step: "Enter \"lee\" at the Username prompt"
    - step: "Answer admin"
    - step: "Enter a quota of 100"
    - step: "Enter \"first1\" as password"
    - step: "Enter \"first1\" as the confirmation"
    - expect: "An error says the two values do not match"

- name: ok_click_role
  spawn: click-demo
  steps:
    - step: "Username should be max, so enter that"
    - expect: "The default role is reader"
    - step: "Try entering owner"
    - expect: "The role is rejected with an error"

- name: bad_click_role
  spawn: click-demo
  timeout: 2
  steps:
    - step: "Username should be max, so enter that"
    - expect: "The default role is editor"
    - step: "Try entering owner"
    - expect: "The role is rejected with an error"

- name: ok_rich_days
  spawn: rich-demo
  steps:
    - step: "Answer 1 for the book"
    - step: "Answer \"Chen Wei\" for who borrows it"
    - step: "Enter \"soon\" as the loan length"
    - expect: "A valid integer is requested"
    - step: "Enter 7 instead"
    - step: "Decline the reminder"
    - expect: "Dune is lent to Chen Wei for 7 days"

- name: bad_rich_days
  spawn: rich-demo
  timeout: 2
  steps:
    - step: "Answer 1 for the book"
    - step: "Answer \"Chen Wei\" for who borrows it"
    - step: "Enter \"soon\" as the loan length"
    - expect: "A valid integer is requested"
    - step: "Enter 7 instead"
    - step: "Decline the reminder"
    - expect: "Dune is lent to Chen Wei for 14 days"

- name: ok_rich_shelf
  spawn: rich-demo
  steps:
    - expect: "Beloved has 5 copies"
    - step: "Type 3 and press Enter"
    - expect: "The Borrower prompt appears"

- name: bad_rich_shelf
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: "Solaris has 5 copies"
    - step: "Type 3 and press Enter"
    - expect: "The Borrower prompt appears"

- name: ok_whiptail_mesh
  spawn: whiptail-demo
  steps:
    - step: "Choose \"Mesh\" from the menu"
    - step: "Clear the network name and enter Attic"
    - step: "Uncheck DNS, then confirm"
    - step: "Answer Yes to the reboot"
    - expect: "The summary shows mode Mesh and network Attic"
    - see: "services=[DHCP] reboot=yes"

- name: bad_whiptail_mesh
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: "Choose \"Mesh\" from the menu"
    - step: "Clear the network name and enter Attic"
    - step: "Uncheck DNS, then confirm"
    - step: "Answer Yes to the reboot"
    - expect: "The summary shows mode Mesh and network HomeNet"
    - see: "services=[DHCP] reboot=yes"

- name: ok_whiptail_services
  spawn: whiptail-demo
  steps:
    - step: "Pick Repeater"
    - expect: "The input box is prefilled with HomeNet"
    - step: "Accept it"
    - expect: "DHCP is on and VPN is off"

- name: bad_whiptail_services
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: "Pick Repeater"
    - expect: "The input box is prefilled with HomeNet"
    - step: "Accept it"
    - expect: "DHCP is off and VPN is on"

- name: ok_fzf_escape
  spawn: fzf-demo
  steps:
    - expect: "Ambient is the current item"
    - step: "Press Escape"
    - expect: "The message \"No playlist made.\" is printed"
    - expect: "The command exits with 130"

- name: bad_fzf_escape
  spawn: fzf-demo
  timeout: 2
  steps:
    - expect: "Techno is the current item"
    - step: "Press Escape"
    - expect: "The message \"No playlist made.\" is printed"
    - expect: "The command exits with 130"

- name: ok_fzf_speaker
  spawn: fzf-demo
  steps:
    - step: "Search for \"hip\" and press enter"
    - expect: "It says it's building a Hip hop playlist"
    - step: "Choose Bedroom"
    - see: "genre=Hip hop speakers=[Bedroom]"

- name: bad_fzf_speaker
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: "Search for \"hip\" and press enter"
    - expect: "It says it's building a Folk playlist"
    - step: "Choose Bedroom"
    - see: "genre=Hip hop speakers=[Bedroom]"

- name: ok_select_double
  spawn: select-demo
  steps:
    - step: "Order a Double espresso"
    - step: "Keep the default for sugars"
    - step: "Enter \"Ann\" as the name on the cup"
    - step: "Answer n to take away"
    - see: "drink=Double espresso sugars=0 name=Ann takeaway=n"

- name: bad_select_double
  spawn: select-demo
  timeout: 2
  steps:
    - step: "Order a Double mocha"
    - step: "Keep the default for sugars"
    - step: "Enter \"Ann\" as the name on the cup"
    - step: "Answer n to take away"
    - see: "drink=Double espresso sugars=0 name=Ann takeaway=n"

- name: ok_select_menu
  spawn: select-demo
  steps:
    - expect: "Hot chocolate is option 5"
    - step: "Answer with 5"
    - expect: "The machine asks about sugars"

- name: bad_select_menu
  spawn: select-demo
  timeout: 2
  steps:
    - expect: "Hot chocolate is option 4"
    - step: "Answer with 5"
    - expect: "The machine asks about sugars"

- name: ok_git_second
  spawn: git-demo
  steps:
    - step: "Skip the first hunk"
    - expect: "The next hunk adds \"Water the plants\""
    - step: "Reply y"
    - see: "staged=[todo.txt] unstaged=[config.ini]"

- name: bad_git_second
  spawn: git-demo
  timeout: 2
  steps:
    - step: "Skip the first hunk"
    - expect: "The next hunk adds \"Walk the dog\""
    - step: "Reply y"
    - see: "staged=[todo.txt] unstaged=[config.ini]"

- name: ok_git_quit
  spawn: git-demo
  steps:
    - expect: "Git asks whether to stage this hunk"
    - step: "Enter q"
    - expect: "The result shows staged=[]"
    - expect: "The program has finished"

- name: bad_git_quit
  spawn: git-demo
  timeout: 2
  steps:
    - expect: "Git asks whether to stage this hunk"
    - step: "Enter q"
    - expect: "The result shows staged=[config.ini]"
    - expect: "The program has finished"

- name: ok_less_page
  spawn: less-demo
  steps:
    - step: "Scroll down one page"
    - expect: "The Cleaning chapter is visible"
    - step: "Press g to go back to the top"
    - expect: "The title Breadmaster 3000 manual is shown again"

- name: bad_less_page
  spawn: less-demo
  timeout: 2
  steps:
    - step: "Scroll down one page"
    - expect: "The Warranty chapter is visible"
    - step: "Press g to go back to the top"
    - expect: "The title Breadmaster 3000 manual is shown again"
