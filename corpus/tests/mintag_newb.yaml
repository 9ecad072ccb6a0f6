# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_mintag_minor_release
  spawn: mintag-demo
  steps:
  - expect: The header shows that tinyqueue is currently at 2.4.1
  - step: We added a feature, so choose Minor
  - step: Enter "Add priority queues" for the changelog
  - step: Yes, push the tag
  - expect: The release summary gives the version as 2.5.0
  - expect: It exits 0

- name: bad_mintag_minor_release
  spawn: mintag-demo
  timeout: 2
  steps:
  - expect: The header shows that tinyqueue is currently at 2.4.1
  - step: We added a feature, so choose Minor
  - step: Enter "Add priority queues" for the changelog
  - step: Yes, push the tag
  - expect: The release summary gives the version as 2.4.1
  - expect: It exits 0

- name: ok_mintag_major_hint
  spawn: mintag-demo
  steps:
  - expect: Patch is highlighted to begin with
  - step: Press the down arrow a couple of times
  - expect: Major is now the highlighted option
  - expect: A hint about breaking changes is visible

- name: bad_mintag_major_hint
  spawn: mintag-demo
  timeout: 2
  steps:
  - expect: Patch is highlighted to begin with
  - step: Press the down arrow a couple of times
  - expect: Minor is now the highlighted option
  - expect: A hint about breaking changes is visible

- name: ok_mintag_empty_entry
  spawn: mintag-demo
  steps:
  - step: Select the patch release
  - step: Submit the changelog entry without writing anything
  - expect: Validation kicks in with "The changelog entry cannot be empty"
  - step: Write "Fix a leak"
  - step: Hit return
  - expect: The next question is whether to push the tag to origin

- name: bad_mintag_empty_entry
  spawn: mintag-demo
  timeout: 2
  steps:
  - step: Select the patch release
  - step: Submit the changelog entry without writing anything
  - expect: Validation kicks in with "The changelog entry cannot be empty"
  - step: Write "Fix a leak"
  - step: Hit return
  - expect: The next question is whether to push the tag to upstream

- name: ok_mintag_interrupt
  spawn: mintag-demo
  steps:
  - step: Pick Major from the list
  - step: Bail out with ctrl-c
  - expect: The user is reassured that nothing was tagged
  - expect: There's no release summary on the screen
  - expect: Exit code is 1

- name: bad_mintag_interrupt
  spawn: mintag-demo
  timeout: 2
  steps:
  - step: Pick Major from the list
  - step: Bail out with ctrl-c
  - expect: The user is reassured that nothing was tagged
  - expect: There's a release summary on the screen
  - expect: Exit code is 1

- name: ok_mintag_local_tag
  spawn: mintag-demo
  steps:
  - step: Choose Patch
  - step: Answer "Bump dependencies"
  - expect: The push question has No preselected
  - step: Accept that
  - expect: It signs off with Tagged v2.4.2

- name: bad_mintag_local_tag
  spawn: mintag-demo
  timeout: 2
  steps:
  - step: Choose Patch
  - step: Answer "Bump dependencies"
  - expect: The push question has Yes preselected
  - step: Accept that
  - expect: It signs off with Tagged v2.4.2
