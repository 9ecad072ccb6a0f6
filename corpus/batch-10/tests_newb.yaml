# Model-labelled. Each ok_ test must pass. Its bad_ twin differs in one sentence and must fail.
# The programs come from corpus/install.

- name: ok_dialoguer_full
  spawn: dialoguer-demo
  steps:
    - step: "Enter \"edge-3\" at the Hostname prompt"
    - step: "Select \"Small\" from the Instance size list"
    - step: "Type \"syd\" to filter the regions and press Enter"
    - step: "Uncheck Monitoring, check IPv6, and confirm the selection"
    - step: "Accept the default port"
    - step: "Enter \"correcthorse\" for the root password"
    - step: "Confirm server creation"
    - see: "host=edge-3 size=Small region=Sydney extras=[IPv6] port=22 password=12 chars"

- name: bad_dialoguer_full
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: "Enter \"edge-3\" at the Hostname prompt"
    - step: "Select \"Small\" from the Instance size list"
    - step: "Type \"syd\" to filter the regions and press Enter"
    - step: "Uncheck Monitoring, check IPv6, and confirm the selection"
    - step: "Accept the default port"
    - step: "Enter \"correcthorse\" for the admin email"
    - step: "Confirm server creation"
    - see: "host=edge-3 size=Small region=Sydney extras=[IPv6] port=22 password=12 chars"

- name: ok_dialoguer_plain_sizes
  spawn: dialoguer-demo --plain
  steps:
    - step: "enter web9"
    - expect: "four sizes are offered, with Medium highlighted"
    - step: "down twice, enter"
    - expect: "The chosen size is Extra Large"

- name: bad_dialoguer_plain_sizes
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - step: "enter web9"
    - expect: "five sizes are offered, with Medium highlighted"
    - step: "down twice, enter"
    - expect: "The chosen size is Extra Large"

- name: ok_dialoguer_filter
  spawn: dialoguer-demo
  steps:
    - step: "Enter build-1 as hostname and then choose Large"
    - step: "Type Fra"
    - expect: "Frankfurt is among the matches"
    - expect: "London isn't offered any more"

- name: bad_dialoguer_filter
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: "Enter build-1 as hostname and then choose Large"
    - step: "Type Fra"
    - expect: "Frankfurt is among the matches"
    - expect: "Frankfurt isn't offered any more"

- name: ok_inquire_seats
  spawn: inquire-demo
  steps:
    - step: "Passenger name is Li Wei"
    - step: "Choose Bern"
    - step: "Enter \"two\" for the seats"
    - expect: "The user is asked to type a whole number"

- name: bad_inquire_seats
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: "Passenger name is Li Wei"
    - step: "Choose Bern"
    - step: "Enter \"two\" for the seats"
    - expect: "The user is asked for travel options"

- name: ok_inquire_defaults
  spawn: inquire-demo
  steps:
    - step: "Enter \"Noor\""
    - step: "We're going to Zurich, so pick that"
    - step: "One seat is fine, keep the default"
    - step: "Skip the travel options"
    - expect: "The help says that returns are 20% cheaper"
    - step: "Answer no"
    - see: "passenger=Noor to=Zurich seats=1 options=[] return=false"

- name: bad_inquire_defaults
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: "Enter \"Noor\""
    - step: "We're going to Zurich, so pick that"
    - step: "One seat is fine, keep the default"
    - step: "Skip the travel options"
    - expect: "The help says that returns are 25% cheaper"
    - step: "Answer no"
    - see: "passenger=Noor to=Zurich seats=1 options=[] return=false"

- name: ok_cliclack_hourly
  spawn: cliclack-demo
  steps:
    - expect: "The placeholder suggests /srv/data"
    - step: "Answer /home/kim"
    - step: "Select Hourly"
    - step: "Deselect Caches and tick Log files"
    - expect: "Only Log files is ticked"
    - step: "Press Enter"
    - expect: "It wants an encryption passphrase"

- name: bad_cliclack_hourly
  spawn: cliclack-demo
  timeout: 2
  steps:
    - expect: "The placeholder suggests /srv/data"
    - step: "Answer /home/kim"
    - step: "Select Hourly"
    - step: "Deselect Caches and tick Log files"
    - expect: "Only Hidden files is ticked"
    - step: "Press Enter"
    - expect: "It wants an encryption passphrase"

- name: ok_cliclack_masked
  spawn: cliclack-demo
  steps:
    - step: "Enter \"/etc\" for the folder"
    - step: "Accept the recommended schedule"
    - step: "Confirm the exclusions unchanged"
    - step: "Type \"blue-moon\""
    - expect: "The passphrase is masked"
    - step: "Press enter"
    - step: "Choose Yes"
    - see: "folder=/etc schedule=daily skip=[caches] passphrase=9 chars now=true"

- name: bad_cliclack_masked
  spawn: cliclack-demo
  timeout: 2
  steps:
    - step: "Enter \"/etc\" for the folder"
    - step: "Accept the recommended schedule"
    - step: "Confirm the exclusions unchanged"
    - step: "Type \"blue-moon\""
    - expect: "The screen shows \"blue-moon\""
    - step: "Press enter"
    - step: "Choose Yes"
    - see: "folder=/etc schedule=daily skip=[caches] passphrase=9 chars now=true"

- name: ok_ratatui_japanese
  spawn: ratatui-demo
  steps:
    - step: "Press Down two times"
    - expect: "\"Learn 日本語\" is the highlighted task"
    - expect: "The notes talk about flash cards"
    - step: "Hit enter"
    - see: "Done: Learn 日本語"

- name: bad_ratatui_japanese
  spawn: ratatui-demo
  timeout: 2
  steps:
    - step: "Press Down two times"
    - expect: "\"Book the dentist\" is the highlighted task"
    - expect: "The notes talk about flash cards"
    - step: "Hit enter"
    - see: "Done: Learn 日本語"

- name: ok_ratatui_tabs
  spawn: ratatui-demo
  steps:
    - step: "Press the right arrow"
    - expect: "The active tab is This week"
    - step: "Select \"Fix the gate\""
    - see: "Done: Fix the gate"

- name: bad_ratatui_tabs
  spawn: ratatui-demo
  timeout: 2
  steps:
    - step: "Press the right arrow"
    - expect: "The active tab is Someday"
    - step: "Select \"Fix the gate\""
    - see: "Done: Fix the gate"

- name: ok_inquirer_major
  spawn: inquirer-demo
  steps:
    - step: "Arrow down to Major without confirming"
    - expect: "The description reads Breaking changes"
    - step: "Press Enter"
    - step: "Enter next as the tag"
    - step: "Keep the checks as they are and go on"
    - step: "Pick Everyone"
    - step: "Answer yes"
    - see: "version=3.0.0 tag=next checks=[unit,lint] access=public push=true"

- name: bad_inquirer_major
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: "Arrow down to Major without confirming"
    - expect: "The description reads Bug fixes only"
    - step: "Press Enter"
    - step: "Enter next as the tag"
    - step: "Keep the checks as they are and go on"
    - step: "Pick Everyone"
    - step: "Answer yes"
    - see: "version=3.0.0 tag=next checks=[unit,lint] access=public push=true"

- name: ok_inquirer_checks
  spawn: inquirer-demo
  steps:
    - step: "When I choose \"Patch\""
    - step: "And I accept the default tag"
    - expect: "Then \"Unit tests\" and \"Lint\" are checked"
    - step: "When I check \"Licence audit\" and press Enter"
    - expect: "Then I am asked who may install it"

- name: bad_inquirer_checks
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: "When I choose \"Patch\""
    - step: "And I accept the default tag"
    - expect: "Then \"Unit tests\" and \"Type check\" are checked"
    - step: "When I check \"Licence audit\" and press Enter"
    - expect: "Then I am asked who may install it"

- name: ok_clack_default
  spawn: clack-demo
  steps:
    - step: "Leave the blog name blank and press enter"
    - step: "Choose Magazine"
    - step: "Tick Comments, Newsletter and submit"
    - step: "No git repo, thanks"
    - expect: "The blog is created with the title My Blog"
    - see: "theme=magazine features=[comments,newsletter] git=false"

- name: bad_clack_default
  spawn: clack-demo
  timeout: 2
  steps:
    - step: "Leave the blog name blank and press enter"
    - step: "Choose Magazine"
    - step: "Tick Comments, Newsletter and submit"
    - step: "No git repo, thanks"
    - expect: "The blog is created with the portfolio theme"
    - see: "theme=magazine features=[comments,newsletter] git=false"

- name: ok_clack_hint
  spawn: clack-demo
  steps:
    - step: "Enter \"Notes\""
    - expect: "Minimal is highlighted, with the hint \"text only\""
    - step: "Select Portfolio"
    - expect: "None of the features is ticked yet"

- name: bad_clack_hint
  spawn: clack-demo
  timeout: 2
  steps:
    - step: "Enter \"Notes\""
    - expect: "Minimal is highlighted, with the hint \"text only\""
    - step: "Select Portfolio"
    - expect: "RSS feed is ticked by default"

- name: ok_enquirer_salt
  spawn: enquirer-demo
  steps:
    - step: "thin crust"
    - step: "Tick \"Salt and pepper\" and \"Onions\", then press enter"
    - step: "Go for Pickup"
    - step: "Keep the suggested name"
    - step: "Decline the receipt"
    - expect: "The order is under the name Guest"
    - see: "delivery=false name=Guest receipt=false"

- name: bad_enquirer_salt
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: "thin crust"
    - step: "Tick \"Salt and pepper\" and \"Onions\", then press enter"
    - step: "Go for Pickup"
    - step: "Keep the suggested name"
    - step: "Decline the receipt"
    - expect: "The order is under the name Luigi"
    - see: "delivery=false name=Guest receipt=false"

- name: ok_enquirer_toppings
  spawn: enquirer-demo
  steps:
    - expect: "Luigi's Pizza welcomes the customer"
    - step: "Select Classic"
    - expect: "There are six toppings to choose from, including Pineapple"
    - step: "Tick Mushrooms"
    - expect: "Mushrooms is ticked"

- name: bad_enquirer_toppings
  spawn: enquirer-demo
  timeout: 2
  steps:
    - expect: "Luigi's Pizza welcomes the customer"
    - step: "Select Classic"
    - expect: "There are six toppings to choose from, including Pepperoni"
    - step: "Tick Mushrooms"
    - expect: "Mushrooms is ticked"

- name: ok_prompts_warrior
  spawn: prompts-demo
  steps:
    - step: "Enter Brann as the hero's name"
    - step: "Select Warrior"
    - step: "Enter 45"
    - step: "Untick Torch, tick Rope and Healing potion, then submit"
    - step: "Type Iron and press Enter"
    - step: "Switch permadeath on and confirm"
    - see: "class=Warrior age=45 gear=[Rope,Healing potion] home=Ironhold permadeath=true"

- name: bad_prompts_warrior
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: "Enter Brann as the hero's name"
    - step: "Select Paladin"
    - step: "Enter 45"
    - step: "Untick Torch, tick Rope and Healing potion, then submit"
    - step: "Type Iron and press Enter"
    - step: "Switch permadeath on and confirm"
    - see: "class=Warrior age=45 gear=[Rope,Healing potion] home=Ironhold permadeath=true"

- name: ok_prompts_abort
  spawn: prompts-demo
  steps:
    - step: "I write the name Zed and press enter"
    - step: "Press down"
    - expect: "Mage is described as casting spells"
    - step: "Press ctrl-c"
    - expect: "The program finishes with exit status 1"

- name: bad_prompts_abort
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: "I write the name Zed and press enter"
    - step: "Press down"
    - expect: "Mage is described as picking locks"
    - step: "Press ctrl-c"
    - expect: "The program finishes with exit status 1"

- name: ok_questionary_reassign
  spawn: questionary-demo
  steps:
    - step: "Enter \"Login loops forever\" as the short title"
    - expect: "Blocker is for admins only"
    - step: "Choose Low"
    - step: "Uncheck Linux, check Android and iOS, and press Enter"
    - step: "Clear the assignee and enter dana"
    - step: "Say yes to the emails"
    - see: "severity=Low platforms=[Android,iOS] assignee=dana notify=True"

- name: bad_questionary_reassign
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: "Enter \"Login loops forever\" as the short title"
    - expect: "High is for admins only"
    - step: "Choose Low"
    - step: "Uncheck Linux, check Android and iOS, and press Enter"
    - step: "Clear the assignee and enter dana"
    - step: "Say yes to the emails"
    - see: "severity=Low platforms=[Android,iOS] assignee=dana notify=True"

- name: ok_questionary_platforms
  spawn: questionary-demo
  steps:
    - step: "title: Fonts are blurry"
    - step: "select High"
    - step: "tick macOS"
    - expect: "Linux and macOS are selected, Windows isn't"

- name: bad_questionary_platforms
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: "title: Fonts are blurry"
    - step: "select High"
    - step: "tick macOS"
    - expect: "Linux and Windows are selected, macOS isn't"

- name: ok_inquirerpy_abort
  spawn: inquirerpy-demo
  steps:
    - step: "Choose production"
    - step: "Choose the sessions database"
    - step: "Accept the default parts"
    - step: "Enter \"abc\" as token"
    - step: "Refuse the overwrite"
    - expect: "The restore is aborted and no data was changed"
    - expect: "Exit code is 2"

- name: bad_inquirerpy_abort
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: "Choose production"
    - step: "Choose the sessions database"
    - step: "Accept the default parts"
    - step: "Enter \"abc\" as token"
    - step: "Refuse the overwrite"
    - expect: "The restore is aborted and no data was changed"
    - expect: "Exit code is 1"

- name: ok_inquirerpy_fuzzy
  spawn: inquirerpy-demo
  steps:
    - expect: "Three environments are listed"
    - step: "Select development"
    - step: "Type invent"
    - expect: "inventory is the only match"
    - step: "Press Enter"
    - expect: "The parts to include are being asked for"

- name: bad_inquirerpy_fuzzy
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - expect: "Three environments are listed"
    - step: "Select development"
    - step: "Type invent"
    - expect: "analytics is the only match"
    - step: "Press Enter"
    - expect: "The parts to include are being asked for"

- name: ok_click_mismatch
  spawn: click-demo
  steps:
    - step: "Enter \"ola\" as the username and \"admin\" as the role"
    - step: "Enter 200 for the quota"
    - step: "Enter password alpha1"
    - step: "Enter alpha2 as the confirmation"
    - expect: "An error says the two values do not match"

- name: bad_click_mismatch
  spawn: click-demo
  timeout: 2
  steps:
    - step: "Enter \"ola\" as the username and \"admin\" as the role"
    - step: "Enter 200 for the quota"
    - step: "Enter password alpha1"
    - step: "Enter alpha1 as the confirmation"
    - expect: "An error says the two values do not match"

- name: ok_click_abort
  spawn: click-demo
  steps:
    - step: "Username is eve"
    - expect: "The role defaults to reader"
    - step: "Press Enter twice to accept the role and quota defaults"
    - step: "Enter pass99 as the password, then enter pass99 again"
    - step: "Answer no when asked to create the user"
    - expect: "It prints Aborted! and exits with status 1"

- name: bad_click_abort
  spawn: click-demo
  timeout: 2
  steps:
    - step: "Username is eve"
    - expect: "The role defaults to editor"
    - step: "Press Enter twice to accept the role and quota defaults"
    - step: "Enter pass99 as the password, then enter pass99 again"
    - step: "Answer no when asked to create the user"
    - expect: "It prints Aborted! and exits with status 1"

- name: ok_rich_beloved
  spawn: rich-demo
  steps:
    - expect: "Beloved has 5 copies"
    - step: "Answer 3"
    - step: "Enter \"Priya\" as borrower"
    - step: "Keep the default loan length"
    - step: "No reminder"
    - see: "book=Beloved borrower=Priya days=14 reminder=False"

- name: bad_rich_beloved
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: "Beloved has 3 copies"
    - step: "Answer 3"
    - step: "Enter \"Priya\" as borrower"
    - step: "Keep the default loan length"
    - step: "No reminder"
    - see: "book=Beloved borrower=Priya days=14 reminder=False"

- name: ok_rich_days
  spawn: rich-demo
  steps:
    - step: "Enter 1, then enter Hal as the borrower"
    - step: "Enter \"soon\" for the loan length"
    - expect: "It asks for a valid integer"
    - step: "Enter 7"
    - step: "Answer y"
    - expect: "Dune is lent to Hal for 7 days"

- name: bad_rich_days
  spawn: rich-demo
  timeout: 2
  steps:
    - step: "Enter 1, then enter Hal as the borrower"
    - step: "Enter \"soon\" for the loan length"
    - expect: "It asks for a valid integer"
    - step: "Enter 7"
    - step: "Answer y"
    - expect: "Dune is lent to Hal for 14 days"

- name: ok_whiptail_repeater
  spawn: whiptail-demo
  steps:
    - expect: "The dialog is titled Router setup"
    - step: "Choose Repeater"
    - step: "Accept the network name"
    - step: "Tick VPN and confirm"
    - step: "Say yes to rebooting"
    - see: "mode=Repeater network=HomeNet services=[DHCP,DNS,VPN] reboot=yes"

- name: bad_whiptail_repeater
  spawn: whiptail-demo
  timeout: 2
  steps:
    - expect: "The dialog is titled Router setup"
    - step: "Choose Repeater"
    - step: "Accept the network name"
    - step: "Tick FTP and confirm"
    - step: "Say yes to rebooting"
    - see: "mode=Repeater network=HomeNet services=[DHCP,DNS,VPN] reboot=yes"

- name: ok_whiptail_services
  spawn: whiptail-demo
  steps:
    - step: "Select Router"
    - step: "Type \"-5G\" and hit Enter"
    - expect: "DHCP and DNS are on, while SSH is off"
    - step: "Press Enter"
    - expect: "I'm asked whether to reboot the router now"

- name: bad_whiptail_services
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: "Select Router"
    - step: "Type \"-5G\" and hit Enter"
    - expect: "DHCP and SSH are on, while DNS is off"
    - step: "Press Enter"
    - expect: "I'm asked whether to reboot the router now"

- name: ok_fzf_single
  spawn: fzf-demo
  steps:
    - step: "Select \"Hip hop\" as the genre"
    - expect: "It says it is building a Hip hop playlist"
    - step: "Choose Living room"
    - see: "genre=Hip hop speakers=[Living room]"

- name: bad_fzf_single
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: "Select \"Hip hop\" as the genre"
    - expect: "It says it is building a Techno playlist"
    - step: "Choose Living room"
    - see: "genre=Hip hop speakers=[Living room]"

- name: ok_fzf_marks
  spawn: fzf-demo
  steps:
    - step: "Type blues and press Enter"
    - expect: "The header explains that Tab marks a speaker"
    - step: "Mark Bedroom and Garage, then confirm"
    - see: "Playing: genre=Blues speakers=[Bedroom,Garage]"

- name: bad_fzf_marks
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: "Type blues and press Enter"
    - expect: "The header explains that Space marks a speaker"
    - step: "Mark Bedroom and Garage, then confirm"
    - see: "Playing: genre=Blues speakers=[Bedroom,Garage]"

- name: ok_select_double
  spawn: select-demo
  steps:
    - expect: "Cappuccino is option 3"
    - step: "Choose Double espresso"
    - step: "Accept the default for sugars"
    - step: "Enter \"Anne Marie\" as the name on the cup"
    - step: "Answer n"
    - see: "drink=Double espresso sugars=0 name=Anne Marie takeaway=n"

- name: bad_select_double
  spawn: select-demo
  timeout: 2
  steps:
    - expect: "Cappuccino is option 4"
    - step: "Choose Double espresso"
    - step: "Accept the default for sugars"
    - step: "Enter \"Anne Marie\" as the name on the cup"
    - step: "Answer n"
    - see: "drink=Double espresso sugars=0 name=Anne Marie takeaway=n"

- name: ok_select_cocoa
  spawn: select-demo
  steps:
    - step: "OK so let's pick the Hot chocolate"
    - step: "Enter 1 for sugars"
    - step: "Type Max"
    - expect: "It hasn't started brewing yet"

- name: bad_select_cocoa
  spawn: select-demo
  timeout: 2
  steps:
    - step: "OK so let's pick the Hot chocolate"
    - step: "Enter 1 for sugars"
    - step: "Type Max"
    - expect: "It is now asking about take away"

- name: ok_git_second
  spawn: git-demo
  steps:
    - step: "Skip the config.ini hunk"
    - expect: "The next hunk adds \"Water the plants\""
    - step: "Answer y"
    - see: "Result: staged=[todo.txt] unstaged=[config.ini]"

- name: bad_git_second
  spawn: git-demo
  timeout: 2
  steps:
    - step: "Skip the config.ini hunk"
    - expect: "The next hunk removes \"Water the plants\""
    - step: "Answer y"
    - see: "Result: staged=[todo.txt] unstaged=[config.ini]"

- name: ok_git_quit
  spawn: git-demo
  steps:
    - expect: "Git asks whether to stage this hunk"
    - step: "Enter q"
    - expect: "Nothing is staged"
    - see: "unstaged=[config.ini,todo.txt]"

- name: bad_git_quit
  spawn: git-demo
  timeout: 2
  steps:
    - expect: "Git asks whether to stage this hunk"
    - step: "Enter q"
    - expect: "config.ini is staged"
    - see: "unstaged=[config.ini,todo.txt]"

- name: ok_less_page
  spawn: less-demo
  steps:
    - step: "Press space to go down a page"
    - expect: "Chapter 3: Cleaning is visible"
    - step: "Go back to the top"
    - expect: "It says to keep the box for returns"
    - step: "Quit"
    - see: "Manual closed."

- name: bad_less_page
  spawn: less-demo
  timeout: 2
  steps:
    - step: "Press space to go down a page"
    - expect: "Chapter 4: Troubleshooting is visible"
    - step: "Go back to the top"
    - expect: "It says to keep the box for returns"
    - step: "Quit"
    - see: "Manual closed."
