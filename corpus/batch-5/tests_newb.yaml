# Model-labelled. Each ok_ test must pass. Its bad_ twin differs in one sentence and must fail.
# The programs come from corpus/install.

- name: ok_dialoguer_space_in_host
  spawn: dialoguer-demo
  steps:
    - step: let's try "my server" as the hostname and hit enter, see what happens
    - expect: it complains that only letters, digits and dashes are allowed
    - expect: no size question yet

- name: bad_dialoguer_space_in_host
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: let's try "my server" as the hostname and hit enter, see what happens
    - expect: it does not complain that only letters, digits and dashes are allowed
    - expect: no size question yet

- name: ok_dialoguer_plain_terse
  spawn: dialoguer-demo --plain
  steps:
    - step: "hostname: n1"
    - step: "size: Large"
    - step: "region: Amsterdam"
    - step: tick Backups, enter
    - step: port 8022
    - step: password "qwerty12", then yes
    - expect: output has port=8022

- name: bad_dialoguer_plain_terse
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - step: "hostname: n1"
    - step: "size: Large"
    - step: "region: Amsterdam"
    - step: tick Backups, enter
    - step: port 8022
    - step: password "qwerty12", then yes
    - expect: output has port=22

- name: ok_inquire_customer_trip
  spawn: inquire-demo
  steps:
    - step: The customer gives her name as Lucia Ferri
    - step: She picks Milan
    - step: She wants 2 seats, so enter 2
    - step: She ticks Bicycle space and continues
    - expect: She is told that returns are 20% cheaper
    - step: She declines the return journey
    - see: passenger=Lucia Ferri to=Milan seats=2

- name: bad_inquire_customer_trip
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: The customer gives her name as Lucia Ferri
    - step: She picks Milan
    - step: She wants 2 seats, so enter 2
    - step: She ticks Bicycle space and continues
    - expect: She is told that returns are 25% cheaper
    - step: She declines the return journey
    - see: passenger=Lucia Ferri to=Milan seats=2

- name: ok_inquire_far_down_list
  spawn: inquire-demo
  steps:
    - step: Please write Jonas for the name and press Enter
    - expect: Zurich is not yet visible in the list
    - step: Please choose the city Zurich
    - step: Let the default for the seats and press Enter
    - expect: It must appear the options Window seat and Hot meal

- name: bad_inquire_far_down_list
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: Please write Jonas for the name and press Enter
    - expect: Zurich is already visible in the list
    - step: Please choose the city Zurich
    - step: Let the default for the seats and press Enter
    - expect: It must appear the options Window seat and Hot meal

- name: ok_cliclack_user_story
  spawn: cliclack-demo
  steps:
    - step: As a user, I enter /data/team as my folder
    - step: I stick with the suggested schedule
    - expect: I can see that Caches is ticked for me already
    - step: I tick Log files and Hidden files as well and move on
    - step: I give "longphrase" as my passphrase
    - step: I say yes to running it now
    - see: schedule=daily skip=[caches,logs,hidden]

- name: bad_cliclack_user_story
  spawn: cliclack-demo
  timeout: 2
  steps:
    - step: As a user, I enter /data/team as my folder
    - step: I stick with the suggested schedule
    - expect: I can see that Videos is ticked for me already
    - step: I tick Log files and Hidden files as well and move on
    - step: I give "longphrase" as my passphrase
    - step: I say yes to running it now
    - see: schedule=daily skip=[caches,logs,hidden]

- name: ok_cliclack_fix_typo
  spawn: cliclack-demo
  steps:
    - step: type /tmpp
    - step: backspace once
    - step: enter
    - expect: folder answer shows /tmp
    - expect: now asks how often

- name: bad_cliclack_fix_typo
  spawn: cliclack-demo
  timeout: 2
  steps:
    - step: type /tmpp
    - step: backspace 3 times
    - step: enter
    - expect: folder answer shows /tmp
    - expect: now asks how often

- name: ok_ratatui_dentist_done
  spawn: ratatui-demo
  steps:
    - step: Go down to the dentist task
    - expect: Over in the notes it should say mornings only
    - step: Cool, hit enter on it
    - see: "Done: Book the dentist"

- name: bad_ratatui_dentist_done
  spawn: ratatui-demo
  timeout: 2
  steps:
    - step: Go down to the dentist task
    - expect: Over in the notes it should say evenings only
    - step: Cool, hit enter on it
    - see: "Done: Book the dentist"

- name: ok_ratatui_down_up
  spawn: ratatui-demo
  steps:
    - step: down, down, up
    - expect: Book the dentist highlighted
    - expect: 25% shown
    - step: q
    - expect: exits 0

- name: bad_ratatui_down_up
  spawn: ratatui-demo
  timeout: 2
  steps:
    - step: down, down, up
    - expect: Water the plants highlighted
    - expect: 25% shown
    - step: q
    - expect: exits 0

- name: ok_inquirer_private_major
  spawn: inquirer-demo
  steps:
    - step: This one's a big release, so go for Major
    - step: Call the tag "next"
    - step: Tick Licence audit too and carry on
    - step: Only I should be able to install it, so pick "Only me"
    - step: Yes, push the tag
    - expect: We end up with version 3.0.0
    - see: checks=[unit,lint,audit] access=private

- name: bad_inquirer_private_major
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: This one's a big release, so go for Major
    - step: Call the tag "next"
    - step: Tick Licence audit too and carry on
    - step: Only I should be able to install it, so pick "Only me"
    - step: Yes, push the tag
    - expect: We end up with version 2.5.0
    - see: checks=[unit,lint,audit] access=private

- name: ok_inquirer_default_checks
  spawn: inquirer-demo
  steps:
    - step: Choose the option Patch
    - step: Press the key Enter for use the default tag
    - expect: Unit tests and Lint are checked both
    - expect: Type check is not checked

- name: bad_inquirer_default_checks
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: Choose the option Patch
    - step: Press the key Enter for use the default tag
    - expect: Unit tests and Lint are checked both
    - expect: Type check is checked also

- name: ok_clack_chatty_blog
  spawn: clack-demo
  steps:
    - step: OK so first off, call the blog Crumbs
    - step: I like the look of Magazine, let's take that one
    - step: Just tick Comments and hit enter
    - expect: Now it should be asking about a git repository
    - step: Sure, say yes
    - see: title=Crumbs theme=magazine features=[comments] git=true

- name: bad_clack_chatty_blog
  spawn: clack-demo
  timeout: 2
  steps:
    - step: OK so first off, call the blog Crumbs
    - step: I like the look of Magazine, let's take that one
    - step: Just tick Comments and hit enter
    - expect: Now it should be asking about a database password
    - step: Sure, say yes
    - see: title=Crumbs theme=magazine features=[comments] git=true

- name: ok_clack_themes_listed
  spawn: clack-demo
  steps:
    - step: name it "Zine"
    - expect: "themes on offer: Minimal, Magazine, Portfolio, Minimal Dark"
    - step: arrow down
    - expect: hint says three columns

- name: bad_clack_themes_listed
  spawn: clack-demo
  timeout: 2
  steps:
    - step: name it "Zine"
    - expect: "themes on offer: Minimal, Magazine, Gallery, Minimal Dark"
    - step: arrow down
    - expect: hint says three columns

- name: ok_enquirer_hungry
  spawn: enquirer-demo
  steps:
    - step: Thin crust please
    - step: I'll have mushrooms and onions, so tick those two and press enter
    - step: Choose Delivery
    - step: Put the order under the name Big Al
    - step: No receipt, thanks
    - expect: The order is placed with Mushrooms and Onions
    - see: delivery=true

- name: bad_enquirer_hungry
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: Thin crust please
    - step: I'll have mushrooms and onions, so tick those two and press enter
    - step: Choose Delivery
    - step: Put the order under the name Big Al
    - step: No receipt, thanks
    - expect: The order is placed with Mushrooms and Olives
    - see: delivery=true

- name: ok_enquirer_change_mind
  spawn: enquirer-demo
  steps:
    - step: pick Classic
    - step: check Pineapple
    - step: actually no, uncheck Pineapple and check Ham
    - step: hit return
    - expect: the toppings answer is Ham
    - expect: it wants to know how I'll get it

- name: bad_enquirer_change_mind
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: pick Classic
    - step: check Pineapple
    - step: actually no, uncheck Pineapple and check Ham
    - step: hit return
    - expect: the toppings answer is Pineapple
    - expect: it wants to know how I'll get it

- name: ok_prompts_player_gear
  spawn: prompts-demo
  steps:
    - step: The player names their hero Wren
    - step: The player chooses Rogue
    - step: They enter an age of 27
    - expect: Starting gear offers Torch, Rope, Map and a Healing potion
    - step: They keep the default gear
    - step: They pick Blackmoor as home and then accept the default for permadeath
    - see: class=Rogue age=27 gear=[Torch] home=Blackmoor

- name: bad_prompts_player_gear
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: The player names their hero Wren
    - step: The player chooses Rogue
    - step: They enter an age of 27
    - expect: Starting gear offers Torch, Rope, Map and a Mana potion
    - step: They keep the default gear
    - step: They pick Blackmoor as home and then accept the default for permadeath
    - see: class=Rogue age=27 gear=[Torch] home=Blackmoor

- name: ok_prompts_child_age
  spawn: prompts-demo
  steps:
    - step: Put the name Pip and validate with Enter
    - step: Take the class Mage
    - step: Put 9 in the age and press Enter
    - expect: Is shown a error that heroes must be at least 16

- name: bad_prompts_child_age
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Put the name Pip and validate with Enter
    - step: Take the class Mage
    - step: Put 9 in the age and press Enter
    - expect: Is shown a error that heroes must be at least 18

- name: ok_questionary_terse_report
  spawn: questionary-demo
  steps:
    - step: title "Blank page"
    - step: severity High
    - step: check Android, submit
    - step: keep assignee
    - step: answer n
    - expect: filed with notify=False
    - see: severity=High platforms=[Linux,Android]

- name: bad_questionary_terse_report
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: title "Blank page"
    - step: severity High
    - step: check Android, submit
    - step: keep assignee
    - step: answer n
    - expect: filed with notify=True
    - see: severity=High platforms=[Linux,Android]

- name: ok_questionary_keep_typing
  spawn: questionary-demo
  steps:
    - step: Somebody lazy just enters "Oops" for the title
    - expect: They get told it needs at least 5 characters
    - step: They add " again" on the end and press Enter
    - expect: Now they're asked how severe it is

- name: bad_questionary_keep_typing
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: Somebody lazy just enters "Oops" for the title
    - expect: They get told it needs at least 5 characters
    - step: They add " again" on the end and press Enter
    - expect: They're still stuck on the title error

- name: ok_inquirerpy_operator_restore
  spawn: inquirerpy-demo
  steps:
    - step: The operator selects the production environment
    - step: The operator selects the inventory database
    - step: The operator adds roles to the ticked parts and confirms
    - step: The operator supplies the token "ops-4471"
    - step: The operator agrees to overwrite
    - expect: The restore goes through
    - see: database=inventory parts=[schema,rows,roles]

- name: bad_inquirerpy_operator_restore
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: The operator selects the production environment
    - step: The operator selects the inventory database
    - step: The operator adds roles to the ticked parts and confirms
    - step: The operator supplies the token "ops-4471"
    - step: The operator agrees to overwrite
    - expect: The restore is aborted
    - see: database=inventory parts=[schema,rows,roles]

- name: ok_inquirerpy_narrow_list
  spawn: inquirerpy-demo
  steps:
    - expect: "three envs: development, staging, production"
    - step: go w/ staging
    - step: type "ord"
    - expect: orders is there, billing is gone

- name: bad_inquirerpy_narrow_list
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - expect: "three envs: development, staging, production"
    - step: go w/ staging
    - step: type "ord"
    - expect: orders is there, and so is billing

- name: ok_click_bad_role
  spawn: click-demo
  steps:
    - step: Give "pablo" like username
    - step: For the role, enter owner
    - expect: The program says that it is not one of reader, editor, admin
    - step: Try again with reader
    - expect: Now it asks the upload quota

- name: bad_click_bad_role
  spawn: click-demo
  timeout: 2
  steps:
    - step: Give "pablo" like username
    - step: For the role, enter editor
    - expect: The program says that it is not one of reader, editor, admin
    - step: Try again with reader
    - expect: Now it asks the upload quota

- name: ok_click_defaults_shown
  spawn: click-demo
  steps:
    - step: Enter zoe
    - expect: role defaults to reader
    - step: just hit enter
    - expect: quota defaults to 50
    - step: enter again
    - expect: password prompt

- name: bad_click_defaults_shown
  spawn: click-demo
  timeout: 2
  steps:
    - step: Enter zoe
    - expect: role defaults to reader
    - step: just hit enter
    - expect: quota defaults to 500
    - step: enter again
    - expect: password prompt

- name: ok_rich_librarian
  spawn: rich-demo
  steps:
    - expect: The librarian can see that Solaris was written by Stanislaw Lem
    - step: She enters book number 4
    - step: She puts in Mr Okafor as the borrower
    - step: She makes it a 7 day loan
    - step: She says yes to the reminder
    - see: book=Solaris borrower=Mr Okafor days=7 reminder=True

- name: bad_rich_librarian
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: The librarian can see that Dune was written by Stanislaw Lem
    - step: She enters book number 4
    - step: She puts in Mr Okafor as the borrower
    - step: She makes it a 7 day loan
    - step: She says yes to the reminder
    - see: book=Solaris borrower=Mr Okafor days=7 reminder=True

- name: ok_rich_maybe_reminder
  spawn: rich-demo
  steps:
    - step: Answer 1, then answer Ivo
    - step: Two weeks is fine, keep the default
    - step: Just for fun, answer "maybe" to the reminder question
    - expect: It isn't having that and says "Please enter Y or N"
    - step: Fine, answer n
    - expect: The loan is for 14 days

- name: bad_rich_maybe_reminder
  spawn: rich-demo
  timeout: 2
  steps:
    - step: Answer 1, then answer Ivo
    - step: Two weeks is fine, keep the default
    - step: Just for fun, answer "maybe" to the reminder question
    - expect: It isn't having that and says "Please enter Y or N"
    - step: Fine, answer n
    - expect: The loan is for 7 days

- name: ok_whiptail_home_owner
  spawn: whiptail-demo
  steps:
    - step: I want the Bridge mode
    - step: Erase the name and write Casa, then press Enter
    - step: Remove the tick from DHCP
    - expect: Only DNS stays ticked
    - step: Press Enter for continue
    - step: I answer No to the reboot
    - see: mode=Bridge network=Casa services=[DNS] reboot=no

- name: bad_whiptail_home_owner
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: I want the Bridge mode
    - step: Erase the name and write Casa, then press Enter
    - step: Remove the tick from DHCP
    - expect: Nothing is ticked any more
    - step: Press Enter for continue
    - step: I answer No to the reboot
    - see: mode=Bridge network=Casa services=[DNS] reboot=no

- name: ok_whiptail_bail_out
  spawn: whiptail-demo
  steps:
    - expect: Four modes are on offer, including Mesh
    - step: Never mind, hit Cancel
    - expect: We're told the settings are unchanged
    - expect: exit status 1

- name: bad_whiptail_bail_out
  spawn: whiptail-demo
  timeout: 2
  steps:
    - expect: Four modes are on offer, including Gateway
    - step: Never mind, hit Cancel
    - expect: We're told the settings are unchanged
    - expect: exit status 1

- name: ok_fzf_party
  spawn: fzf-demo
  steps:
    - step: It's a party, so pick Hip hop
    - expect: Next it asks which speakers
    - step: Mark Garage and Bedroom, then hit enter
    - expect: It's playing in the Bedroom and the Garage
    - see: genre=Hip hop

- name: bad_fzf_party
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: It's a party, so pick Hip hop
    - expect: Next it asks which speakers
    - step: Mark Garage and Bedroom, then hit enter
    - expect: It's playing in the Bedroom and the Kitchen
    - see: genre=Hip hop

- name: ok_fzf_no_match
  spawn: fzf-demo
  steps:
    - step: type zzz
    - expect: the counter shows 0/10
    - step: ctrl-u
    - expect: Techno is back in the list
    - step: choose Folk
    - expect: says Building a Folk playlist

- name: bad_fzf_no_match
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: type zzz
    - expect: the counter shows 1/10
    - step: ctrl-u
    - expect: Techno is back in the list
    - step: choose Folk
    - expect: says Building a Folk playlist

- name: ok_select_cocoa
  spawn: select-demo
  steps:
    - step: I fancy a Hot chocolate, so choose that
    - step: 3 sugars
    - step: The name on the cup is Bea
    - step: Yes, it's to take away
    - expect: It's brewing with 3 sugars
    - see: drink=Hot chocolate

- name: bad_select_cocoa
  spawn: select-demo
  timeout: 2
  steps:
    - step: I fancy a Hot chocolate, so choose that
    - step: 3 sugars
    - step: The name on the cup is Bea
    - step: Yes, it's to take away
    - expect: It's brewing with 2 sugars
    - see: drink=Hot chocolate

- name: ok_select_by_name_refused
  spawn: select-demo
  steps:
    - expect: Cappuccino is number 3 in the menu
    - step: Write "tea" and press Enter
    - expect: The machine answers there is no such drink
    - step: Now enter 1
    - expect: It asks about the sugars

- name: bad_select_by_name_refused
  spawn: select-demo
  timeout: 2
  steps:
    - expect: Cappuccino is number 4 in the menu
    - step: Write "tea" and press Enter
    - expect: The machine answers there is no such drink
    - step: Now enter 1
    - expect: It asks about the sugars

- name: ok_git_stage_nothing
  spawn: git-demo
  steps:
    - step: Say no to the config change
    - step: Say no to the todo one as well
    - expect: Both files end up unstaged

- name: bad_git_stage_nothing
  spawn: git-demo
  timeout: 2
  steps:
    - step: Say no to the config change
    - step: Say no to the todo one as well
    - expect: Both files end up staged

- name: ok_git_accept_both
  spawn: git-demo
  steps:
    - expect: shows retries = 5
    - step: answer y
    - expect: now on todo.txt
    - step: answer y again
    - expect: finishes ok
    - see: staged=[config.ini,todo.txt]

- name: bad_git_accept_both
  spawn: git-demo
  timeout: 2
  steps:
    - expect: shows retries = 5
    - step: answer y
    - expect: now on notes.txt
    - step: answer y again
    - expect: finishes ok
    - see: staged=[config.ini,todo.txt]

- name: ok_less_dishwasher
  spawn: less-demo
  steps:
    - step: I want to know about washing it, so search for dishwasher
    - expect: The manual says never to put the pan in a dishwasher
    - step: That's all I needed, press q
    - expect: The program is finished without error

- name: bad_less_dishwasher
  spawn: less-demo
  timeout: 2
  steps:
    - step: I want to know about washing it, so search for dishwasher
    - expect: The manual says to always put the pan in a dishwasher
    - step: That's all I needed, press q
    - expect: The program is finished without error

- name: ok_less_bottom
  spawn: less-demo
  steps:
    - expect: starts at chapter 1
    - step: jump to the end
    - expect: the thank you line is on screen
    - step: quit
    - see: Manual closed.

- name: bad_less_bottom
  spawn: less-demo
  timeout: 2
  steps:
    - expect: starts at chapter 1
    - step: jump to the end
    - expect: "\"Keep the box for returns.\" is on screen"
    - step: quit
    - see: Manual closed.
