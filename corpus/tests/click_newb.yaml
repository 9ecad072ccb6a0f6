# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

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

- name: ok_click_password_mismatch
  spawn: click-demo
  steps:
    - step: Enter jdoe for the username
    - step: Accept the defaults for role and quota
    - step: Enter "alpha123" as the password
    - step: Enter "alpha124" at the confirmation prompt
    - expect: An error says the two values do not match

- name: bad_click_password_mismatch
  spawn: click-demo
  timeout: 2
  steps:
    - step: Enter jdoe for the username
    - step: Accept the defaults for role and quota
    - step: Enter "alpha123" as the password
    - step: Enter "alpha123" at the confirmation prompt
    - expect: An error says the two values do not match

- name: ok_click_editor_created
  spawn: click-demo
  steps:
    - step: Enter username "mkhan"
    - step: Enter editor as the role
    - step: Set the quota to 200
    - step: Enter "pw12345" for the password and again for the confirmation
    - step: Answer yes when asked to create the user
    - expect: The command succeeds
    - see: name=mkhan role=editor quota=200 password=7 chars

- name: bad_click_editor_created
  spawn: click-demo
  timeout: 2
  steps:
    - step: Enter username "mkhan"
    - step: Enter editor as the role
    - step: Set the quota to 200
    - step: Enter "pw12345" for the password and again for the confirmation
    - step: Answer yes when asked to create the user
    - expect: The command fails
    - see: name=mkhan role=editor quota=200 password=7 chars

- name: ok_click_quota_range_b
  spawn: click-demo
  steps:
    - step: At the Username prompt, enter `nwilson`.
    - step: Enter `admin` for the role.
    - step: Enter a quota of 501.
    - expect: The program reports that the value is not in the range.
    - step: Enter 100 instead.
    - expect: You are prompted for a password.

- name: bad_click_quota_range_b
  spawn: click-demo
  timeout: 2
  steps:
    - step: At the Username prompt, enter `nwilson`.
    - step: Enter `admin` for the role.
    - step: Enter a quota of 500.
    - expect: The program reports that the value is not in the range.
    - step: Enter 100 instead.
    - expect: You are prompted for a password.

- name: ok_click_abort_creation
  spawn: click-demo
  steps:
    - step: Enter "tempuser" as the username.
    - step: Press Enter twice to accept the default role and quota.
    - step: Enter the password "Winter24".
    - step: Re-enter "Winter24" to confirm it.
    - expect: The prompt asks whether to create the user tempuser.
    - step: Answer "n".
    - expect: "\"Aborted!\" is printed and the command exits with code 1."

- name: bad_click_abort_creation
  spawn: click-demo
  timeout: 2
  steps:
    - step: Enter "tempuser" as the username.
    - step: Press Enter twice to accept the default role and quota.
    - step: Enter the password "Winter24".
    - step: Re-enter "Winter24" to confirm it.
    - expect: The prompt asks whether to create the user testuser.
    - step: Answer "n".
    - expect: "\"Aborted!\" is printed and the command exits with code 1."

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

- name: ok_click_quota_b
  spawn: click-demo
  steps:
    - step: "Enter tom"
    - step: "Just hit enter for the role"
    - step: "Try a quota of 900"
    - expect: "An error says that 900 is not in the range"
    - expect: "It asks for the upload quota again"

- name: bad_click_quota_b
  spawn: click-demo
  timeout: 2
  steps:
    - step: "Enter tom"
    - step: "Just hit enter for the role"
    - step: "Try a quota of 900"
    - expect: "An error says that 900 is not in the range"
    - expect: "It asks for the password"

- name: ok_click_mismatch_b
  spawn: click-demo
  steps:
    - step: "Enter \"ola\" as the username and \"admin\" as the role"
    - step: "Enter 200 for the quota"
    - step: "Enter password alpha1"
    - step: "Enter alpha2 as the confirmation"
    - expect: "An error says the two values do not match"

- name: bad_click_mismatch_b
  spawn: click-demo
  timeout: 2
  steps:
    - step: "Enter \"ola\" as the username and \"admin\" as the role"
    - step: "Enter 200 for the quota"
    - step: "Enter password alpha1"
    - step: "Enter alpha1 as the confirmation"
    - expect: "An error says the two values do not match"

- name: ok_click_abort_b
  spawn: click-demo
  steps:
    - step: "Username is eve"
    - expect: "The role defaults to reader"
    - step: "Press Enter twice to accept the role and quota defaults"
    - step: "Enter pass99 as the password, then enter pass99 again"
    - step: "Answer no when asked to create the user"
    - expect: "It prints Aborted! and exits with status 1"

- name: bad_click_abort_b
  spawn: click-demo
  timeout: 2
  steps:
    - step: "Username is eve"
    - expect: "The role defaults to editor"
    - step: "Press Enter twice to accept the role and quota defaults"
    - step: "Enter pass99 as the password, then enter pass99 again"
    - step: "Answer no when asked to create the user"
    - expect: "It prints Aborted! and exits with status 1"
