# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_pickport_backport
  spawn: pickport-demo
  steps:
  - step: Select the commit "Speed up the parser"
  - expect: A dialog asks for the target branch
  - step: Choose release-3
  - expect: b72c was picked onto release-3 without conflicts
  - step: Answer y to open a pull request
  - expect: 'Pull request #219 has been opened'

- name: bad_pickport_backport
  spawn: pickport-demo
  timeout: 2
  steps:
  - step: Select the commit "Speed up the parser"
  - expect: A dialog asks for the target branch
  - step: Choose release-3
  - expect: b72c was picked onto release-3 with conflicts
  - step: Answer y to open a pull request
  - expect: 'Pull request #219 has been opened'

- name: ok_pickport_filter
  spawn: pickport-demo
  steps:
  - expect: All four commits are listed at first
  - step: Type "Fix" to narrow down the list
  - expect: The README typo commit is still listed
  - expect: '"Drop legacy API" has disappeared'

- name: bad_pickport_filter
  spawn: pickport-demo
  timeout: 2
  steps:
  - expect: All four commits are listed at first
  - step: Type "Fix" to narrow down the list
  - expect: The README typo commit is still listed
  - expect: '"Fix crash on empty config" has disappeared'

- name: ok_pickport_end_of_life
  spawn: pickport-demo
  steps:
  - step: Take the first commit in the list
  - expect: release-1 is described as end of life
  - step: Select release-1 anyway
  - expect: We get an error that release-1 no longer accepts changes
  - expect: The script fails with code 5

- name: bad_pickport_end_of_life
  spawn: pickport-demo
  timeout: 2
  steps:
  - step: Take the first commit in the list
  - expect: release-2 is described as end of life
  - step: Select release-1 anyway
  - expect: We get an error that release-1 no longer accepts changes
  - expect: The script fails with code 5

- name: ok_pickport_escape
  spawn: pickport-demo
  steps:
  - expect: The picker is asking for a commit to backport
  - step: Back out of it using the Escape key
  - expect: The message "No commit chosen." is displayed
  - expect: The script terminates with 130

- name: bad_pickport_escape
  spawn: pickport-demo
  timeout: 2
  steps:
  - expect: The picker is asking for a commit to backport
  - step: Back out of it using the Escape key
  - expect: The message "Backport cancelled." is displayed
  - expect: The script terminates with 130

- name: ok_pickport_stays_local
  spawn: pickport-demo
  steps:
  - step: Type crash into the search box
  - step: Press Enter to take the match
  - step: Choose release-2 as the target
  - step: No pull request for now, answer n
  - expect: The change is left on a local branch
  - expect: Nothing on screen says "Opened pull request"

- name: bad_pickport_stays_local
  spawn: pickport-demo
  timeout: 2
  steps:
  - step: Type crash into the search box
  - step: Press Enter to take the match
  - step: Choose release-2 as the target
  - step: No pull request for now, answer n
  - expect: The change is left on a local branch
  - expect: Nothing on screen says "Open a pull request"
