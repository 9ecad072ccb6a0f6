# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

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

- name: ok_cliclack_relative_path_b
  spawn: cliclack-demo
  steps:
    - step: Type "docs/work" and hit Enter
    - expect: I should get an error asking for an absolute path
    - step: Clear the input and enter /home/docs
    - expect: The "How often?" prompt appears
    - expect: The default is Daily

- name: bad_cliclack_relative_path_b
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

- name: ok_cliclack_relative_b
  spawn: cliclack-demo
  steps:
    - step: "type docs/work"
    - step: "press return"
    - expect: "the wizard complains that it wants an absolute path"

- name: bad_cliclack_relative_b
  spawn: cliclack-demo
  timeout: 2
  steps:
    - step: "type docs/work"
    - step: "press return"
    - expect: "the wizard complains that the folder does not exist"

- name: ok_cliclack_hourly_b
  spawn: cliclack-demo
  steps:
    - expect: "The placeholder suggests /srv/data"
    - step: "Answer /home/kim"
    - step: "Select Hourly"
    - step: "Deselect Caches and tick Log files"
    - expect: "Only Log files is ticked"
    - step: "Press Enter"
    - expect: "It wants an encryption passphrase"

- name: bad_cliclack_hourly_b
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
