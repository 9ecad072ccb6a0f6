# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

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

- name: ok_questionary_short_title_b
  spawn: questionary-demo
  steps:
    - step: Enter "Bug" as the title
    - expect: An error says the title needs at least 5 characters
    - expect: The severity question is not shown

- name: bad_questionary_short_title_b
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: Enter "Bug" as the title
    - expect: An error says the title needs at least 3 characters
    - expect: The severity question is not shown

- name: ok_questionary_default_assignee
  spawn: questionary-demo
  steps:
    - step: In the "Short title" field, enter "Export drops rows".
    - step: For the severity, select Medium.
    - step: Add macOS and iOS to the affected platforms, then confirm.
    - step: Keep the prefilled assignee and press Enter.
    - step: Answer Yes to receive email updates.
    - expect: The report is filed with Medium severity.
    - see: platforms=[Linux,macOS,iOS]

- name: bad_questionary_default_assignee
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: In the "Short title" field, enter "Export drops rows".
    - step: For the severity, select Medium.
    - step: Add macOS and iOS to the affected platforms, then confirm.
    - step: Keep the prefilled assignee and press Enter.
    - step: Answer Yes to receive email updates.
    - expect: The report is filed with High severity.
    - see: platforms=[Linux,macOS,iOS]

- name: ok_questionary_blocker_disabled
  spawn: questionary-demo
  steps:
    - step: Enter "Cannot log in" as the title.
    - expect: The Blocker option is shown with the note "admins only".
    - expect: High is highlighted by default.
    - step: Press Enter.
    - expect: Linux should already be checked in the platform list.

- name: bad_questionary_blocker_disabled
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: Enter "Cannot log in" as the title.
    - expect: The Blocker option is shown with the note "admins only".
    - expect: Blocker is highlighted by default.
    - step: Press Enter.
    - expect: Linux should already be checked in the platform list.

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

- name: ok_questionary_mobile_b
  spawn: questionary-demo
  steps:
    - step: "Fill in \"App freezes\" and press Enter"
    - step: "Pick High severity"
    - step: "Deselect Linux, select Android and iOS, and press Enter"
    - step: "Accept the suggested assignee"
    - step: "Agree to email updates"
    - see: "severity=High platforms=[Android,iOS] assignee=triage notify=True"

- name: bad_questionary_mobile_b
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: "Fill in \"App freezes\" and press Enter"
    - step: "Pick High severity"
    - step: "Deselect Linux, select Android and iOS, and press Enter"
    - step: "Accept the suggested due date"
    - step: "Agree to email updates"
    - see: "severity=High platforms=[Android,iOS] assignee=triage notify=True"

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

- name: ok_questionary_short_b
  spawn: questionary-demo
  steps:
    - step: "Please to enter title \"Bug\""
    - expect: "Is showing error that title needs at least 5 characters"
    - step: "Type \"gy menu\" and press enter"
    - expect: "Now program ask how severe it is"

- name: bad_questionary_short_b
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: "Please to enter title \"Bug\""
    - expect: "Is showing error that title needs at least 5 characters"
    - step: "Type \"gy menu\" and press enter"
    - expect: "Now program ask who is assignee"

- name: ok_questionary_reassign_b
  spawn: questionary-demo
  steps:
    - step: "Enter \"Login loops forever\" as the short title"
    - expect: "Blocker is for admins only"
    - step: "Choose Low"
    - step: "Uncheck Linux, check Android and iOS, and press Enter"
    - step: "Clear the assignee and enter dana"
    - step: "Say yes to the emails"
    - see: "severity=Low platforms=[Android,iOS] assignee=dana notify=True"

- name: bad_questionary_reassign_b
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

- name: ok_questionary_platforms_b
  spawn: questionary-demo
  steps:
    - step: "title: Fonts are blurry"
    - step: "select High"
    - step: "tick macOS"
    - expect: "Linux and macOS are selected, Windows isn't"

- name: bad_questionary_platforms_b
  spawn: questionary-demo
  timeout: 2
  steps:
    - step: "title: Fonts are blurry"
    - step: "select High"
    - step: "tick macOS"
    - expect: "Linux and Windows are selected, macOS isn't"
