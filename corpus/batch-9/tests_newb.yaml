# Model-labelled. Each ok_ test must pass. Its bad_ twin differs in one sentence and must fail.
# The programs come from corpus/install.

- name: ok_dialoguer_api_box
  spawn: dialoguer-demo
  steps:
    - step: "Call the host api-7"
    - step: "Go with Extra Large"
    - step: "pick Singapore for region"
    - expect: "Monitoring is already ticked and Backups is not"

- name: bad_dialoguer_api_box
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: "Call the host api-7"
    - step: "Go with Extra Large"
    - step: "pick Singapore for region"
    - expect: "Backups is already ticked and Monitoring is not"

- name: ok_dialoguer_bad_host
  spawn: dialoguer-demo
  steps:
    - step: "Enter \"db_main\" as the hostname"
    - expect: "An error says only letters, digits and dashes are allowed"
    - expect: "It is still asking for the hostname"

- name: bad_dialoguer_bad_host
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: "Enter \"db_main\" as the hostname"
    - expect: "An error says only letters, digits and dashes are allowed"
    - expect: "It has moved on to the instance size"

- name: ok_dialoguer_plain_decline
  spawn: dialoguer-demo --plain
  steps:
    - step: "hostname: cache1"
    - step: "keep the default size, then choose London"
    - step: "Leave the extras as they are and continue"
    - step: "Enter 2222 for the SSH port"
    - step: "Enter \"s3cret\" as root password"
    - step: "Decline to create the server"
    - expect: "It prints \"Nothing was created.\" and exits with status 1"

- name: bad_dialoguer_plain_decline
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - step: "hostname: cache1"
    - step: "keep the default size, then choose London"
    - step: "Leave the extras as they are and continue"
    - step: "Enter 2222 for the SSH port"
    - step: "Enter \"s3cret\" as root password"
    - step: "Decline to create the server"
    - expect: "It prints \"Nothing was created.\" and exits with status 2"

- name: ok_inquire_vienna
  spawn: inquire-demo
  steps:
    - step: "Enter Ada Byron as the passenger"
    - step: "Select Vienna"
    - step: "Ask for 3 seats"
    - step: "Check Quiet coach and Hot meal and confirm"
    - step: "Say yes to the return journey"
    - see: "passenger=Ada Byron to=Vienna seats=3 options=[Quiet coach,Hot meal] return=true"

- name: bad_inquire_vienna
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: "Enter Ada Byron as the passenger"
    - step: "Select Vienna"
    - step: "Ask for 3 seats"
    - step: "Check Quiet coach and Cold meal and confirm"
    - step: "Say yes to the return journey"
    - see: "passenger=Ada Byron to=Vienna seats=3 options=[Quiet coach,Hot meal] return=true"

- name: ok_inquire_required
  spawn: inquire-demo
  steps:
    - step: "When I submit the name empty"
    - expect: "Then I should be told that a name is required"
    - step: "When I enter \"Bo\""
    - expect: "Then the list of destinations is shown with Antwerp highlighted"

- name: bad_inquire_required
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: "When I submit the name empty"
    - expect: "Then I should be told that a name is required"
    - step: "When I enter \"Bo\""
    - expect: "Then the list of destinations is shown with Basel highlighted"

- name: ok_cliclack_weekly
  spawn: cliclack-demo
  steps:
    - step: "Enter /var/www as the folder to back up"
    - expect: "Daily is the preselected schedule"
    - step: "Change it to Weekly and confirm"
    - step: "Also tick Videos, then hit enter"
    - step: "Enter the passphrase \"opensesame\""
    - step: "Answer no"
    - see: "schedule=weekly skip=[caches,videos] passphrase=10 chars now=false"

- name: bad_cliclack_weekly
  spawn: cliclack-demo
  timeout: 2
  steps:
    - step: "Enter /var/www as the folder to back up"
    - expect: "Hourly is the preselected schedule"
    - step: "Change it to Weekly and confirm"
    - step: "Also tick Videos, then hit enter"
    - step: "Enter the passphrase \"opensesame\""
    - step: "Answer no"
    - see: "schedule=weekly skip=[caches,videos] passphrase=10 chars now=false"

- name: ok_cliclack_relative
  spawn: cliclack-demo
  steps:
    - step: "type docs/work"
    - step: "press return"
    - expect: "the wizard complains that it wants an absolute path"

- name: bad_cliclack_relative
  spawn: cliclack-demo
  timeout: 2
  steps:
    - step: "type docs/work"
    - step: "press return"
    - expect: "the wizard complains that the folder does not exist"

- name: ok_ratatui_dentist
  spawn: ratatui-demo
  steps:
    - expect: "The board has tabs Today, This week and Someday"
    - step: "Press the down arrow once"
    - expect: "The notes say \"Mornings only.\""
    - expect: "The gauge reads 25%"
    - step: "Press Enter"
    - see: "Done: Book the dentist"

- name: bad_ratatui_dentist
  spawn: ratatui-demo
  timeout: 2
  steps:
    - expect: "The board has tabs Today, This week and Someday"
    - step: "Press the down arrow once"
    - expect: "The notes say \"Mornings only.\""
    - expect: "The gauge reads 50%"
    - step: "Press Enter"
    - see: "Done: Book the dentist"

- name: ok_ratatui_gate
  spawn: ratatui-demo
  steps:
    - step: "Move the highlight to Fix the gate"
    - expect: "Notes mention a new hinge"
    - step: "Press q to leave"
    - see: "Done: nothing"

- name: bad_ratatui_gate
  spawn: ratatui-demo
  timeout: 2
  steps:
    - step: "Move the highlight to Fix the gate"
    - expect: "Notes mention the fern"
    - step: "Press q to leave"
    - see: "Done: nothing"

- name: ok_inquirer_minor
  spawn: inquirer-demo
  steps:
    - step: "Choose a Minor release"
    - step: "Accept the default distribution tag"
    - step: "Untick Lint, tick Type check, and submit"
    - step: "Choose \"My team\""
    - step: "Don't push the tag, answer no"
    - expect: "The released version is 2.5.0"
    - see: "checks=[unit,types] access=team push=false"

- name: bad_inquirer_minor
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: "Choose a Minor release"
    - step: "Accept the default distribution tag"
    - step: "Untick Lint, tick Type check, and submit"
    - step: "Choose \"My team\""
    - step: "Don't push the tag, answer no"
    - expect: "The released version is 2.4.1"
    - see: "checks=[unit,types] access=team push=false"

- name: ok_inquirer_tag
  spawn: inquirer-demo
  steps:
    - expect: "Prerelease is listed but unavailable on this branch"
    - step: "select Patch"
    - step: "enter Beta2"
    - expect: "A validation message about lowercase letters appears"

- name: bad_inquirer_tag
  spawn: inquirer-demo
  timeout: 2
  steps:
    - expect: "Major is listed but unavailable on this branch"
    - step: "select Patch"
    - step: "enter Beta2"
    - expect: "A validation message about lowercase letters appears"

- name: ok_clack_travel
  spawn: clack-demo
  steps:
    - step: "Name the blog \"Far and Away\""
    - step: "I'd like the Minimal Dark theme please"
    - step: "Tick RSS feed and Search and press Enter"
    - step: "Yes, initialize git"
    - expect: "The next steps tell me to run inkwell serve"
    - see: "title=Far and Away theme=dark features=[rss,search] git=true"

- name: bad_clack_travel
  spawn: clack-demo
  timeout: 2
  steps:
    - step: "Name the blog \"Far and Away\""
    - step: "I'd like the Minimal Dark theme please"
    - step: "Tick RSS feed and Search and press Enter"
    - step: "Yes, initialize git"
    - expect: "The next steps tell me to run inkwell build"
    - see: "title=Far and Away theme=dark features=[rss,search] git=true"

- name: ok_clack_cancel
  spawn: clack-demo
  steps:
    - step: "Enter Scraps as the blog name"
    - expect: "The theme picker is showing"
    - step: "Hit Ctrl+C"
    - expect: "Setup is cancelled and the exit code is 1"

- name: bad_clack_cancel
  spawn: clack-demo
  timeout: 2
  steps:
    - step: "Enter Scraps as the blog name"
    - expect: "The theme picker is showing"
    - step: "Hit Ctrl+C"
    - expect: "Setup is cancelled and the exit code is 0"

- name: ok_enquirer_delivery
  spawn: enquirer-demo
  steps:
    - step: "Pick the Gluten free crust"
    - step: "Tick Olives and Ham, then confirm"
    - step: "Choose Delivery"
    - step: "Enter Marco as the name for the order"
    - step: "Answer yes to the receipt"
    - expect: "The order is placed for Marco"
    - see: "crust=Gluten free toppings=[Olives,Ham] delivery=true"

- name: bad_enquirer_delivery
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: "Pick the Gluten free crust"
    - step: "Tick Olives and Ham, then confirm"
    - step: "Choose Delivery"
    - step: "Enter Marco as the name for the order"
    - step: "Answer yes to the receipt"
    - expect: "The order is placed for Guest"
    - see: "crust=Gluten free toppings=[Olives,Ham] delivery=true"

- name: ok_enquirer_soldout
  spawn: enquirer-demo
  steps:
    - expect: "Stuffed crust is shown as sold out"
    - step: "Choose Classic"
    - expect: "I am asked to add toppings"

- name: bad_enquirer_soldout
  spawn: enquirer-demo
  timeout: 2
  steps:
    - expect: "Stuffed crust is shown as sold out"
    - step: "Choose Stuffed"
    - expect: "I am asked to add toppings"

- name: ok_prompts_mage
  spawn: prompts-demo
  steps:
    - step: "Name the hero Elowen"
    - step: "class Mage"
    - step: "Enter age 31"
    - step: "Add Map to the starting gear and confirm"
    - step: "Choose Riverside as home town"
    - step: "Leave permadeath off and submit"
    - see: "name=Elowen class=Mage age=31 gear=[Torch,Map] home=Riverside permadeath=false"

- name: bad_prompts_mage
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: "Name the hero Elowen"
    - step: "class Mage"
    - step: "Enter age 31"
    - step: "Add Map to the starting gear and confirm"
    - step: "Choose Riverdale as home town"
    - step: "Leave permadeath off and submit"
    - see: "name=Elowen class=Mage age=31 gear=[Torch,Map] home=Riverside permadeath=false"

- name: ok_prompts_young
  spawn: prompts-demo
  steps:
    - step: "Given I enter \"Pip\" as the hero name"
    - step: "And I select \"Rogue\""
    - step: "When I enter 12 for the age"
    - expect: "Then I see that heroes must be at least 16"

- name: bad_prompts_young
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: "Given I enter \"Pip\" as the hero name"
    - step: "And I select \"Rogue\""
    - step: "When I enter 12 for the age"
    - expect: "Then I see that heroes must be at least 18"

- name: ok_questionary_crash
  spawn: questionary-demo
  steps:
    - step: "Enter the title \"Crash on save\""
    - step: "Set severity to Medium"
    - step: "Check Windows as well and continue"
    - step: "Keep the default assignee"
    - step: "Answer n"
    - expect: "The report was filed and assigned to triage"
    - see: "platforms=[Linux,Windows] assignee=triage notify=False"

- name: bad_questionary_crash
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: "Enter the title \"Crash on save\""
    - step: "Set severity to Medium"
    - step: "Check Windows as well and continue"
    - step: "Keep the default assignee"
    - step: "Answer n"
    - expect: "The report was filed with High severity"
    - see: "platforms=[Linux,Windows] assignee=triage notify=False"

- name: ok_questionary_short
  spawn: questionary-demo
  steps:
    - step: "Please to enter title \"Bug\""
    - expect: "Is showing error that title needs at least 5 characters"
    - step: "Type \"gy menu\" and press enter"
    - expect: "Now program ask how severe it is"

- name: bad_questionary_short
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: "Please to enter title \"Bug\""
    - expect: "Is showing error that title needs at least 5 characters"
    - step: "Type \"gy menu\" and press enter"
    - expect: "Now program ask who is assignee"

- name: ok_inquirerpy_staging
  spawn: inquirerpy-demo
  steps:
    - step: "Select staging as the target environment"
    - step: "Search for bill and press enter"
    - step: "Tick indexes and confirm"
    - step: "Enter tok-123 as the access token"
    - expect: "It asks whether to overwrite billing on staging"
    - step: "Confirm with yes"
    - see: "parts=[schema,rows,indexes] token=7 chars"

- name: bad_inquirerpy_staging
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: "Select staging as the target environment"
    - step: "Search for bill and press enter"
    - step: "Tick indexes and confirm"
    - step: "Enter tok-123 as the access token"
    - expect: "It asks whether to overwrite billing on production"
    - step: "Confirm with yes"
    - see: "parts=[schema,rows,indexes] token=7 chars"

- name: ok_inquirerpy_parts
  spawn: inquirerpy-demo
  steps:
    - step: "choose development"
    - step: "choose orders"
    - step: "uncheck rows"
    - expect: "schema checked, rows unchecked"

- name: bad_inquirerpy_parts
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: "choose development"
    - step: "choose orders"
    - step: "uncheck rows"
    - expect: "schema and rows both checked"

- name: ok_click_editor
  spawn: click-demo
  steps:
    - step: "Enter mira for the username"
    - step: "Answer editor"
    - step: "Take the default quota"
    - step: "Enter \"pw12345\" as the password"
    - step: "Repeat \"pw12345\" to confirm it"
    - expect: "The password pw12345 is not visible on screen"
    - step: "Answer y"
    - see: "name=mira role=editor quota=50 password=7 chars"

- name: bad_click_editor
  spawn: click-demo
  timeout: 2
  steps:
    - step: "Enter mira for the username"
    - step: "Answer editor"
    - step: "Take the default quota"
    - step: "Enter \"pw12345\" as the password"
    - step: "Repeat \"pw12345\" to confirm it"
    - expect: "The username mira is not visible on screen"
    - step: "Answer y"
    - see: "name=mira role=editor quota=50 password=7 chars"

- name: ok_click_quota
  spawn: click-demo
  steps:
    - step: "Enter tom"
    - step: "Just hit enter for the role"
    - step: "Try a quota of 900"
    - expect: "An error says that 900 is not in the range"
    - expect: "It asks for the upload quota again"

- name: bad_click_quota
  spawn: click-demo
  timeout: 2
  steps:
    - step: "Enter tom"
    - step: "Just hit enter for the role"
    - step: "Try a quota of 900"
    - expect: "An error says that 900 is not in the range"
    - expect: "It asks for the password"

- name: ok_rich_emma
  spawn: rich-demo
  steps:
    - expect: "The table lists Emma by Jane Austen"
    - step: "Enter 2 as the book number"
    - step: "The borrower is Sam Lee"
    - step: "Enter 21 days"
    - step: "Say yes to the reminder"
    - see: "book=Emma borrower=Sam Lee days=21 reminder=True"

- name: bad_rich_emma
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: "The table lists Emma by Toni Morrison"
    - step: "Enter 2 as the book number"
    - step: "The borrower is Sam Lee"
    - step: "Enter 21 days"
    - step: "Say yes to the reminder"
    - see: "book=Emma borrower=Sam Lee days=21 reminder=True"

- name: ok_rich_invalid
  spawn: rich-demo
  steps:
    - step: "Enter book number 7"
    - expect: "It asks me to select one of the available options"
    - step: "Enter 4"
    - expect: "The current prompt is Borrower"

- name: bad_rich_invalid
  spawn: rich-demo
  timeout: 2
  steps:
    - step: "Enter book number 7"
    - expect: "It asks me to select one of the available options"
    - step: "Enter 4"
    - expect: "The current prompt is Loan length in days"

- name: ok_whiptail_bridge
  spawn: whiptail-demo
  steps:
    - step: "Select Bridge mode"
    - step: "Replace the network name with Attic and press Enter"
    - step: "Turn on SSH, turn off DNS, then OK"
    - step: "Choose No"
    - expect: "Settings are applied without a reboot"
    - see: "mode=Bridge network=Attic services=[DHCP,SSH] reboot=no"

- name: bad_whiptail_bridge
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: "Select Bridge mode"
    - step: "Replace the network name with Attic and press Enter"
    - step: "Turn on SSH, turn off DNS, then OK"
    - step: "Choose No"
    - expect: "Settings are applied with mode Router"
    - see: "mode=Bridge network=Attic services=[DHCP,SSH] reboot=no"

- name: ok_whiptail_cancel
  spawn: whiptail-demo
  steps:
    - step: "Choose Mesh"
    - expect: "The network name is prefilled with HomeNet"
    - step: "Press the Cancel button"
    - expect: "The program says settings are unchanged and exits with code 1"

- name: bad_whiptail_cancel
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: "Choose Mesh"
    - expect: "The network name is prefilled with HomeLan"
    - step: "Press the Cancel button"
    - expect: "The program says settings are unchanged and exits with code 1"

- name: ok_fzf_jazz
  spawn: fzf-demo
  steps:
    - step: "Pick Jazz fusion"
    - step: "Mark Kitchen and Office"
    - step: "Press enter"
    - see: "Playing: genre=Jazz fusion speakers=[Kitchen,Office]"

- name: bad_fzf_jazz
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: "Pick Jazz fusion"
    - step: "Mark Kitchen and Bathroom"
    - step: "Press enter"
    - see: "Playing: genre=Jazz fusion speakers=[Kitchen,Office]"

- name: ok_fzf_filter
  spawn: fzf-demo
  steps:
    - step: "Type \"reg\""
    - expect: "Reggae is in the list and Metal is not"
    - step: "Hit escape"
    - expect: "It exits with 130 after saying no playlist was made"

- name: bad_fzf_filter
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: "Type \"reg\""
    - expect: "Reggae and Metal are both in the list"
    - step: "Hit escape"
    - expect: "It exits with 130 after saying no playlist was made"

- name: ok_select_latte
  spawn: select-demo
  steps:
    - step: "Order a Latte"
    - step: "2 sugars please"
    - step: "Put Jo on the cup"
    - step: "Press y for take away"
    - expect: "A Latte is brewing"
    - see: "drink=Latte sugars=2 name=Jo takeaway=y"

- name: bad_select_latte
  spawn: select-demo
  timeout: 2
  steps:
    - step: "Order a Latte"
    - step: "2 sugars please"
    - step: "Put Jo on the cup"
    - step: "Press y for take away"
    - expect: "A Cappuccino is brewing"
    - see: "drink=Latte sugars=2 name=Jo takeaway=y"

- name: ok_select_unknown
  spawn: select-demo
  steps:
    - step: "Enter 9"
    - expect: "The machine says there's no such drink"
    - step: "Choose Quit"
    - expect: "It says goodbye and exits successfully"

- name: bad_select_unknown
  spawn: select-demo
  timeout: 2
  steps:
    - step: "Enter 9"
    - expect: "The machine says there's no such drink"
    - step: "Choose Quit"
    - expect: "It says goodbye and exits with an error"

- name: ok_git_first
  spawn: git-demo
  steps:
    - expect: "The diff shows retries going from 3 to 5"
    - step: "Stage this hunk"
    - step: "Answer n for the todo.txt hunk"
    - see: "Result: staged=[config.ini] unstaged=[todo.txt]"

- name: bad_git_first
  spawn: git-demo
  timeout: 2
  steps:
    - expect: "The diff shows retries going from 5 to 3"
    - step: "Stage this hunk"
    - step: "Answer n for the todo.txt hunk"
    - see: "Result: staged=[config.ini] unstaged=[todo.txt]"

- name: ok_less_search
  spawn: less-demo
  steps:
    - expect: "The Breadmaster 3000 manual is open"
    - step: "Search for E42"
    - expect: "The text explains that the lid is open"
    - step: "Quit the pager"
    - see: "Manual closed."

- name: bad_less_search
  spawn: less-demo
  timeout: 2
  steps:
    - expect: "The Breadmaster 3000 manual is open"
    - step: "Search for E42"
    - expect: "The text explains that the lid is missing"
    - step: "Quit the pager"
    - see: "Manual closed."

- name: ok_less_end
  spawn: less-demo
  steps:
    - step: "Jump to the end of the file"
    - expect: "I can see \"Thank you for reading.\""
    - expect: "Chapter 1 is no longer on screen"
    - step: "press q"

- name: bad_less_end
  spawn: less-demo
  timeout: 2
  steps:
    - step: "Jump to the end of the file"
    - expect: "I can see \"Thank you for reading.\""
    - expect: "Chapter 5 is no longer on screen"
    - step: "press q"
