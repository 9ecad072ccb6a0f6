# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_keymint_publish_token
  spawn: keymint-demo
  steps:
  - step: Enter "marta" as the username
  - step: When prompted for the password, enter tulip-42
  - step: Answer publish for the scope
  - step: Enter 7 so that it expires in a week
  - expect: The reader is told the new token is valid for 7 days
  - expect: The command finishes successfully

- name: bad_keymint_publish_token
  spawn: keymint-demo
  timeout: 2
  steps:
  - step: Enter "marta" as the username
  - step: When prompted for the password, enter tulip-42
  - step: Answer publish for the scope
  - step: Enter 7 so that it expires in a week
  - expect: The reader is told the new token is valid for 70 days
  - expect: The command finishes successfully

- name: ok_keymint_hidden_password
  spawn: keymint-demo
  steps:
  - step: Enter the username devon
  - step: Enter the password "tulip-42"
  - expect: I'm now signed in as devon
  - expect: For security reasons, "tulip-42" must not appear anywhere on the screen

- name: bad_keymint_hidden_password
  spawn: keymint-demo
  timeout: 2
  steps:
  - step: Enter the username devon
  - step: Enter the password "tulip-42"
  - expect: I'm now signed in as devon
  - expect: For security reasons, "devon" must not appear anywhere on the screen

- name: ok_keymint_lockout
  spawn: keymint-demo
  steps:
  - step: enter sam
  - step: enter a wrong password, like "letmein"
  - expect: it says i have 1 try left
  - step: get it wrong again by entering "password1"
  - expect: the account is locked for 15 minutes
  - expect: the program quits with code 77

- name: bad_keymint_lockout
  spawn: keymint-demo
  timeout: 2
  steps:
  - step: enter sam
  - step: enter a wrong password, like "letmein"
  - expect: it says i have 2 tries left
  - step: get it wrong again by entering "password1"
  - expect: the account is locked for 15 minutes
  - expect: the program quits with code 77

- name: ok_keymint_admin_declined
  spawn: keymint-demo
  steps:
  - step: Answer "root" to the username prompt
  - step: The password is tulip-42, enter that
  - step: Ask for the admin scope
  - step: Accept the default expiry
  - expect: A warning explains that admin tokens can delete packages
  - step: Decline to continue
  - expect: It prints Aborted! and the exit status is 1

- name: bad_keymint_admin_declined
  spawn: keymint-demo
  timeout: 2
  steps:
  - step: Answer "root" to the username prompt
  - step: The password is tulip-42, enter that
  - step: Ask for the admin scope
  - step: Accept the default expiry
  - expect: A warning explains that admin tokens cannot delete packages
  - step: Decline to continue
  - expect: It prints Aborted! and the exit status is 1

- name: ok_keymint_expiry_range
  spawn: keymint-demo
  steps:
  - step: Enter ci-bot for the registry username
  - step: Enter tulip-42
  - step: Leave the scope at its default
  - step: 'Boundary check: enter 91 for the days'
  - expect: 91 is rejected as being out of range
  - step: Then enter 90
  - expect: This time a token called demo-read-0007 is created

- name: bad_keymint_expiry_range
  spawn: keymint-demo
  timeout: 2
  steps:
  - step: Enter ci-bot for the registry username
  - step: Enter tulip-42
  - step: Leave the scope at its default
  - step: 'Boundary check: enter 91 for the days'
  - expect: 91 is rejected as being out of range
  - step: Then enter 90
  - expect: This time a token called demo-admin-0007 is created
