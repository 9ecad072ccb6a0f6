# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_issuefile_blocker_goes_to_on_call
  spawn: issuefile-demo
  steps:
  - step: Give the issue the title "Crash when saving a file" and submit it
  - step: This one is serious, so pick blocker as the severity
  - step: Tick Windows in addition to what's already ticked, then confirm
  - step: Answer yes when it asks about submitting
  - expect: The summary lists Linux and Windows as the platforms
  - expect: Verify that the assignee is on-call

- name: bad_issuefile_blocker_goes_to_on_call
  spawn: issuefile-demo
  timeout: 2
  steps:
  - step: Give the issue the title "Crash when saving a file" and submit it
  - step: This one is serious, so pick blocker as the severity
  - step: Tick Windows in addition to what's already ticked, then confirm
  - step: Answer yes when it asks about submitting
  - expect: The summary lists Linux and Windows as the platforms
  - expect: Verify that the assignee is nobody

- name: ok_issuefile_short_title
  spawn: issuefile-demo
  steps:
  - step: Try entering just "broken" for the title
  - expect: It should complain that the title needs at least 10 characters
  - expect: We haven't been asked about severity yet

- name: bad_issuefile_short_title
  spawn: issuefile-demo
  timeout: 2
  steps:
  - step: Try entering just "broken" for the title
  - expect: It should complain that the title needs at least 12 characters
  - expect: We haven't been asked about severity yet

- name: ok_issuefile_default_severity
  spawn: issuefile-demo
  steps:
  - expect: The tool mentions that there are 37 open issues
  - step: enter Login button is misaligned
  - expect: There are four severities to choose from
  - expect: Without me touching anything, the cursor is already on minor

- name: bad_issuefile_default_severity
  spawn: issuefile-demo
  timeout: 2
  steps:
  - expect: The tool mentions that there are 37 open issues
  - step: enter Login button is misaligned
  - expect: There are four severities to choose from
  - expect: Without me touching anything, the cursor is already on major

- name: ok_issuefile_platform_ticks
  spawn: issuefile-demo
  steps:
  - step: Enter "Fonts look blurry" as the issue title
  - step: Go with cosmetic
  - step: Uncheck Linux
  - step: Now check macOS, but don't submit the list yet
  - expect: macOS is the only platform that's checked

- name: bad_issuefile_platform_ticks
  spawn: issuefile-demo
  timeout: 2
  steps:
  - step: Enter "Fonts look blurry" as the issue title
  - step: Go with cosmetic
  - step: Uncheck Linux
  - step: Now check macOS, but don't submit the list yet
  - expect: Linux and macOS are both checked

- name: ok_issuefile_discard
  spawn: issuefile-demo
  steps:
  - step: Answer the title question with "Typo on the about page"
  - step: Keep the suggested severity
  - step: Leave the platforms as they are and hit Enter
  - step: I changed my mind, so answer no
  - expect: The draft gets discarded and no issue number is printed
  - expect: The process should end with exit code 2

- name: bad_issuefile_discard
  spawn: issuefile-demo
  timeout: 2
  steps:
  - step: Answer the title question with "Typo on the about page"
  - step: Keep the suggested severity
  - step: Leave the platforms as they are and hit Enter
  - step: I changed my mind, so answer no
  - expect: The draft gets discarded and no issue number is printed
  - expect: The process should end with exit code 0
