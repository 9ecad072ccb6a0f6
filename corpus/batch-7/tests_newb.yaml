# Model-labelled. Each ok_ test must pass. Its bad_ twin differs in one sentence and must fail.
# The programs come from corpus/install.

- name: ok_dialoguer_full
  spawn: dialoguer-demo
  steps:
    - step: "Enter api-7 as the hostname"
    - step: "Pick Small"
    - step: "Choose London for the region"
    - step: "Check IPv6 and confirm"
    - step: "Keep the default port"
    - step: "Enter \"s3cret!\" for the root password"
    - step: "Answer yes"
    - expect: "The server is ready in London with Monitoring and IPv6"

- name: bad_dialoguer_full
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: "Enter api-7 as the hostname"
    - step: "Pick Small"
    - step: "Choose London for the region"
    - step: "Check IPv6 and confirm"
    - step: "Keep the default port"
    - step: "Enter \"s3cret!\" for the root password"
    - step: "Answer yes"
    - expect: "The server is ready in London with Backups and IPv6"

- name: ok_dialoguer_bad_host
  spawn: dialoguer-demo
  steps:
    - step: "When I enter \"my_box\" as the hostname"
    - expect: "Then I am told that only letters, digits and dashes are allowed"
    - expect: "And I have not been asked for an instance size"

- name: bad_dialoguer_bad_host
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: "When I enter \"my_box\" as the hostname"
    - expect: "Then I am told that only letters, digits and dashes are allowed"
    - expect: "And I am asked for an instance size"

- name: ok_dialoguer_sizes
  spawn: dialoguer-demo --plain
  steps:
    - step: "hostname: db1, enter"
    - expect: "Medium is preselected"
    - step: "select Extra Large"
    - expect: "region list includes Sydney"

- name: bad_dialoguer_sizes
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - step: "hostname: db1, enter"
    - expect: "Small is preselected"
    - step: "select Extra Large"
    - expect: "region list includes Sydney"

- name: ok_inquire_required
  spawn: inquire-demo
  steps:
    - step: "Submit the passenger name without typing anything"
    - expect: "An error says a name is required"
    - step: "Enter Ada Byron"
    - expect: "It asks where I'm going"

- name: bad_inquire_required
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: "Submit the passenger name without typing anything"
    - expect: "An error says a destination is required"
    - step: "Enter Ada Byron"
    - expect: "It asks where I'm going"

- name: ok_inquire_trip
  spawn: inquire-demo
  steps:
    - step: "Enter \"Tom\" as passenger"
    - step: "Select Bern"
    - step: "Ask for 3 seats"
    - step: "Tick Quiet coach and Hot meal, then hit Enter"
    - step: "Say no to the return journey"
    - expect: "The booking is for 3 seats to Bern"

- name: bad_inquire_trip
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: "Enter \"Tom\" as passenger"
    - step: "Select Bern"
    - step: "Ask for 3 seats"
    - step: "Tick Quiet coach and Hot meal, then hit Enter"
    - step: "Say no to the return journey"
    - expect: "The booking is for 3 seats to Berlin"

- name: ok_cliclack_relative
  spawn: cliclack-demo
  steps:
    - step: "I write \"photos\" for the folder and press Enter"
    - expect: "The program is asking me an absolute path"
    - expect: "There is not yet the question \"How often?\""

- name: bad_cliclack_relative
  spawn: cliclack-demo
  timeout: 2
  steps:
    - step: "I write \"photos\" for the folder and press Enter"
    - expect: "The program is asking me an absolute path"
    - expect: "The question \"How often?\" is now showing"

- name: ok_cliclack_job
  spawn: cliclack-demo
  steps:
    - step: "Enter /home/kim"
    - step: "Choose the Weekly schedule"
    - step: "Untick Caches, tick Videos and submit"
    - step: "Enter the passphrase opensesame"
    - step: "Answer No"
    - see: "folder=/home/kim schedule=weekly skip=[videos] passphrase=10 chars now=false"

- name: bad_cliclack_job
  spawn: cliclack-demo
  timeout: 2
  steps:
    - step: "Enter /home/kim"
    - step: "Choose the Weekly schedule"
    - step: "Untick Caches, tick Music and submit"
    - step: "Enter the passphrase opensesame"
    - step: "Answer No"
    - see: "folder=/home/kim schedule=weekly skip=[videos] passphrase=10 chars now=false"

- name: ok_ratatui_notes
  spawn: ratatui-demo
  steps:
    - expect: "Water the plants is highlighted"
    - step: "Move down to Book the dentist"
    - expect: "The Notes panel says mornings only"

- name: bad_ratatui_notes
  spawn: ratatui-demo
  timeout: 2
  steps:
    - expect: "Water the plants is highlighted"
    - step: "Move down to Book the dentist"
    - expect: "The Notes panel mentions the fern"

- name: ok_ratatui_gauge
  spawn: ratatui-demo
  steps:
    - step: "Press down three times"
    - expect: "The gauge shows 75%"
    - step: "Hit enter"
    - expect: "It prints \"Done: Fix the gate\" and exits"

- name: bad_ratatui_gauge
  spawn: ratatui-demo
  timeout: 2
  steps:
    - step: "Press down three times"
    - expect: "The gauge shows 100%"
    - step: "Hit enter"
    - expect: "It prints \"Done: Fix the gate\" and exits"

- name: ok_inquirer_minor
  spawn: inquirer-demo
  steps:
    - step: "Select the \"Minor\" release type."
    - step: "Accept the default distribution tag."
    - step: "Uncheck \"Lint\" and confirm the selection."
    - step: "Choose \"My team\"."
    - step: "Confirm pushing the git tag."
    - expect: "The summary reports version 2.5.0 with the tag latest."

- name: bad_inquirer_minor
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: "Select the \"Minor\" release type."
    - step: "Accept the default distribution tag."
    - step: "Uncheck \"Lint\" and confirm the selection."
    - step: "Choose \"My team\"."
    - step: "Confirm pushing the git tag."
    - expect: "The summary reports version 2.4.1 with the tag latest."

- name: ok_inquirer_tag
  spawn: inquirer-demo
  steps:
    - step: "pick Patch"
    - step: "enter Beta2 as the tag"
    - expect: "it complains that tags are lowercase letters only"

- name: bad_inquirer_tag
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: "pick Patch"
    - step: "enter beta as the tag"
    - expect: "it complains that tags are lowercase letters only"

- name: ok_clack_blog
  spawn: clack-demo
  steps:
    - step: "Call the blog \"Night Owl\""
    - step: "Go with the Minimal Dark theme"
    - step: "Tick RSS feed and Search and continue"
    - step: "Decline the git repository"
    - expect: "The next steps mention inkwell serve"
    - see: "title=Night Owl theme=dark features=[rss,search] git=false"

- name: bad_clack_blog
  spawn: clack-demo
  timeout: 2
  steps:
    - step: "Call the blog \"Night Owl\""
    - step: "Go with the Minimal Dark theme"
    - step: "Tick RSS feed and Search and continue"
    - step: "Decline the git repository"
    - expect: "The next steps mention inkwell build"
    - see: "title=Night Owl theme=dark features=[rss,search] git=false"

- name: ok_clack_cancel
  spawn: clack-demo
  steps:
    - step: "Enter Scraps"
    - step: "Press Ctrl+C at the theme question"
    - expect: "\"Setup cancelled.\" is displayed"
    - expect: "The exit code is 1"

- name: bad_clack_cancel
  spawn: clack-demo
  timeout: 2
  steps:
    - step: "Enter Scraps"
    - step: "Press Ctrl+C at the theme question"
    - expect: "\"Setup cancelled.\" is displayed"
    - expect: "The exit code is 0"

- name: ok_enquirer_sold_out
  spawn: enquirer-demo
  steps:
    - expect: "Stuffed is marked as sold out"
    - step: "Choose Gluten free"
    - expect: "The customer is offered toppings including Olives and Ham"

- name: bad_enquirer_sold_out
  spawn: enquirer-demo
  timeout: 2
  steps:
    - expect: "Classic is marked as sold out"
    - step: "Choose Gluten free"
    - expect: "The customer is offered toppings including Olives and Ham"

- name: ok_enquirer_order
  spawn: enquirer-demo
  steps:
    - step: "Let's have the Classic crust"
    - step: "Tick Ham and Pineapple (yes, really) and press enter"
    - step: "Choose Delivery"
    - step: "Leave the name as Guest"
    - step: "Say yes to the receipt"
    - see: "crust=Classic toppings=[Ham,Pineapple] delivery=true name=Guest receipt=true"

- name: bad_enquirer_order
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: "Let's have the Classic crust"
    - step: "Tick Ham and Pineapple (yes, really) and press enter"
    - step: "Choose Delivery"
    - step: "Leave the name as Luigi"
    - step: "Say yes to the receipt"
    - see: "crust=Classic toppings=[Ham,Pineapple] delivery=true name=Guest receipt=true"

- name: ok_prompts_young
  spawn: prompts-demo
  steps:
    - step: "Given I name my hero \"Pip\""
    - step: "And I select the class \"Rogue\""
    - step: "When I enter 12 for the age"
    - expect: "Then I should see that heroes must be at least 16"

- name: bad_prompts_young
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: "Given I name my hero \"Pip\""
    - step: "And I select the class \"Rogue\""
    - step: "When I enter 12 for the age"
    - expect: "Then I should see that heroes must be at least 18"

- name: ok_prompts_gear
  spawn: prompts-demo
  steps:
    - step: "Enter Mira"
    - step: "Select Mage"
    - step: "Answer 30"
    - expect: "Torch is already ticked"
    - step: "Tick Rope"
    - expect: "Rope is ticked but Map is not"

- name: bad_prompts_gear
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: "Enter Mira"
    - step: "Select Mage"
    - step: "Answer 30"
    - expect: "Torch is already ticked"
    - step: "Tick Rope"
    - expect: "Rope and Map are both ticked"

- name: ok_questionary_short
  spawn: questionary-demo
  steps:
    - step: "Enter \"Bug\" as the title"
    - expect: "A validation message asks for at least 5 characters"
    - expect: "The severity list is not shown"

- name: bad_questionary_short
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: "Enter \"Bug\" as the title"
    - expect: "A validation message asks for at least 5 characters"
    - expect: "The severity list is shown"

- name: ok_questionary_file
  spawn: questionary-demo
  steps:
    - step: "Enter \"Crash on save\""
    - step: "Set severity to Medium"
    - step: "Also check Windows, then confirm"
    - step: "Replace the assignee with dana and submit"
    - step: "Answer n"
    - expect: "The report is filed and assigned to dana"

- name: bad_questionary_file
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: "Enter \"Crash on save\""
    - step: "Set severity to Medium"
    - step: "Also check Windows, then confirm"
    - step: "Replace the assignee with dana and submit"
    - step: "Answer n"
    - expect: "The report is filed and assigned to triage"

- name: ok_inquirerpy_abort
  spawn: inquirerpy-demo
  steps:
    - step: "Select production"
    - step: "Choose the billing database"
    - step: "Confirm the parts as they are"
    - step: "Enter tok123 as the access token"
    - step: "Refuse to overwrite"
    - expect: "It says no data was changed"
    - expect: "The program exits with status 2"

- name: bad_inquirerpy_abort
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: "Select production"
    - step: "Choose the billing database"
    - step: "Confirm the parts as they are"
    - step: "Enter tok123 as the access token"
    - step: "Refuse to overwrite"
    - expect: "It says no data was changed"
    - expect: "The program exits with status 1"

- name: ok_inquirerpy_filter
  spawn: inquirerpy-demo
  steps:
    - step: "choose staging"
    - step: "type \"inv\""
    - expect: "inventory is listed and billing is gone"

- name: bad_inquirerpy_filter
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: "choose staging"
    - step: "type \"inv\""
    - expect: "inventory and billing are both listed"

- name: ok_click_add
  spawn: click-demo
  steps:
    - step: "Enter username jo"
    - step: "Enter editor for the role"
    - step: "Use the default quota"
    - step: "Enter pw1234 as the password, and again to confirm"
    - step: "Answer y"
    - expect: "jo was added as an editor with a quota of 50"

- name: bad_click_add
  spawn: click-demo
  timeout: 2
  steps:
    - step: "Enter username jo"
    - step: "Enter editor for the role"
    - step: "Use the default quota"
    - step: "Enter pw1234 as the password, and again to confirm"
    - step: "Answer y"
    - expect: "jo was added as an admin with a quota of 50"

- name: ok_click_quota
  spawn: click-demo
  steps:
    - step: "Answer \"sam\""
    - step: "Just press Enter for the role"
    - step: "Enter 900 as the upload quota"
    - expect: "An error says the value is not in the range"

- name: bad_click_quota
  spawn: click-demo
  timeout: 2
  steps:
    - step: "Answer \"sam\""
    - step: "Just press Enter for the role"
    - step: "Enter 500 as the upload quota"
    - expect: "An error says the value is not in the range"

- name: ok_rich_lend
  spawn: rich-demo
  steps:
    - expect: "The table lists Emma by Jane Austen"
    - step: "Enter book number 2"
    - step: "Enter Priya as the borrower"
    - step: "Accept the 14 day default"
    - step: "Answer y to the reminder"
    - see: "book=Emma borrower=Priya days=14 reminder=True"

- name: bad_rich_lend
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: "The table lists Emma by Toni Morrison"
    - step: "Enter book number 2"
    - step: "Enter Priya as the borrower"
    - step: "Accept the 14 day default"
    - step: "Answer y to the reminder"
    - see: "book=Emma borrower=Priya days=14 reminder=True"

- name: ok_rich_invalid
  spawn: rich-demo
  steps:
    - step: "Enter 7"
    - expect: "It asks me to select one of the available options"
    - step: "Enter 4"
    - expect: "Now it wants the borrower"

- name: bad_rich_invalid
  spawn: rich-demo
  timeout: 2
  steps:
    - step: "Enter 7"
    - expect: "It asks me to select one of the available options"
    - step: "Enter 4"
    - expect: "Now it wants the loan length"

- name: ok_whiptail_bridge
  spawn: whiptail-demo
  steps:
    - step: "Select Bridge mode"
    - step: "Keep the network name HomeNet"
    - step: "Turn on SSH and press OK"
    - step: "Choose No when asked to reboot"
    - expect: "The applied services are DHCP, DNS and SSH"

- name: bad_whiptail_bridge
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: "Select Bridge mode"
    - step: "Keep the network name HomeNet"
    - step: "Turn on SSH and press OK"
    - step: "Choose No when asked to reboot"
    - expect: "The applied services are DHCP, DNS and VPN"

- name: ok_whiptail_cancel
  spawn: whiptail-demo
  steps:
    - expect: "The dialog is titled \"Router setup\""
    - step: "Press the Cancel button"
    - expect: "Settings are reported unchanged"
    - expect: "It exits with code 1"

- name: bad_whiptail_cancel
  spawn: whiptail-demo
  timeout: 2
  steps:
    - expect: "The dialog is titled \"Modem setup\""
    - step: "Press the Cancel button"
    - expect: "Settings are reported unchanged"
    - expect: "It exits with code 1"

- name: ok_fzf_play
  spawn: fzf-demo
  steps:
    - step: "Pick Reggae"
    - step: "Mark Kitchen and Office, then press Enter"
    - expect: "Reggae is playing in the Kitchen and Office"

- name: bad_fzf_play
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: "Pick Reggae"
    - step: "Mark Kitchen and Office, then press Enter"
    - expect: "Reggae is playing in the Kitchen and Garage"

- name: ok_fzf_narrow
  spawn: fzf-demo
  steps:
    - step: "Type jazz"
    - expect: "Jazz fusion is in the list"
    - expect: "Metal is no longer visible"

- name: bad_fzf_narrow
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: "Type jazz"
    - expect: "Jazz fusion is in the list"
    - expect: "Metal is still visible"

- name: ok_select_latte
  spawn: select-demo
  steps:
    - step: "Choose Latte"
    - step: "Enter 2 for sugars"
    - step: "Give the name Omar"
    - step: "Press y for take away"
    - expect: "A Latte is brewing for Omar"

- name: bad_select_latte
  spawn: select-demo
  timeout: 2
  steps:
    - step: "Choose Latte"
    - step: "Enter 2 for sugars"
    - step: "Give the name Omar"
    - step: "Press y for take away"
    - expect: "A Cappuccino is brewing for Omar"

- name: ok_select_unknown
  spawn: select-demo
  steps:
    - step: "Enter 9"
    - expect: "The machine says there is no such drink"
    - step: "Select Quit"
    - expect: "It says goodbye and exits successfully"

- name: bad_select_unknown
  spawn: select-demo
  timeout: 2
  steps:
    - step: "Enter 9"
    - expect: "The machine says there is no such drink"
    - step: "Select Quit"
    - expect: "It says goodbye and exits with an error"

- name: ok_git_first
  spawn: git-demo
  steps:
    - expect: "The diff changes retries to 5"
    - step: "Stage this hunk"
    - step: "Answer n for the todo.txt hunk"
    - expect: "config.ini is staged and todo.txt is unstaged"

- name: bad_git_first
  spawn: git-demo
  timeout: 2
  steps:
    - expect: "The diff changes retries to 5"
    - step: "Stage this hunk"
    - step: "Answer n for the todo.txt hunk"
    - expect: "todo.txt is staged and config.ini is unstaged"

- name: ok_less_search
  spawn: less-demo
  steps:
    - step: "Search for E42"
    - expect: "The manual says E42 means the lid is open"
    - step: "Quit the pager"
    - see: "Manual closed."

- name: bad_less_search
  spawn: less-demo
  timeout: 2
  steps:
    - step: "Search for E42"
    - expect: "The manual says E42 means the pan is missing"
    - step: "Quit the pager"
    - see: "Manual closed."

- name: ok_less_end
  spawn: less-demo
  steps:
    - expect: "Chapter 1 is on screen"
    - step: "Jump to the end of the file"
    - expect: "I can see \"Thank you for reading.\""
    - expect: "Chapter 1 isn't visible any more"

- name: bad_less_end
  spawn: less-demo
  timeout: 2
  steps:
    - expect: "Chapter 1 is on screen"
    - step: "Jump to the end of the file"
    - expect: "I can see \"Thank you for reading.\""
    - expect: "Chapter 5 isn't visible any more"
