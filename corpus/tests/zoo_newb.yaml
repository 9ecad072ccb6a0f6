# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_zoo_defaults
  spawn: zoo-demo
  steps:
  - expect: A dialog titled "Feeding log" asks for the keeper on duty
  - step: Leave Morgan in the box and press Enter
  - step: Choose the Savanna enclosure
  - step: Accept the checklist as is
  - expect: It asks whether to call the vet to Savanna
  - step: Choose No
  - expect: The report says the vet is not needed

- name: bad_zoo_defaults
  spawn: zoo-demo
  timeout: 2
  steps:
  - expect: A dialog titled "Feeding log" asks for the keeper on duty
  - step: Leave Morgan in the box and press Enter
  - step: Choose the Savanna enclosure
  - step: Accept the checklist as is
  - expect: It asks whether to call the vet to Savanna
  - step: Choose No
  - expect: The report says the vet is paged

- name: ok_zoo_rename
  spawn: zoo-demo
  steps:
  - step: Overwrite the keeper with Priya and submit
  - step: Pick the second enclosure
  - step: Mark Locks as done and press Enter
  - step: Answer Yes to calling the vet
  - expect: The keeper is Priya and the enclosure is Reptiles
  - expect: Food is reported before Locks
  - expect: Bedding does not appear in the report

- name: bad_zoo_rename
  spawn: zoo-demo
  timeout: 2
  steps:
  - step: Overwrite the keeper with Priya and submit
  - step: Pick the second enclosure
  - step: Mark Locks as done and press Enter
  - step: Answer Yes to calling the vet
  - expect: The keeper is Priya and the enclosure is Aviary
  - expect: Food is reported before Locks
  - expect: Bedding does not appear in the report

- name: ok_zoo_checklist
  spawn: zoo-demo
  steps:
  - step: Press Enter twice to reach the checklist
  - expect: Food is checked but Water is not
  - step: Press Space, Down, Space
  - expect: Water has a tick
  - expect: Food is no longer checked

- name: bad_zoo_checklist
  spawn: zoo-demo
  timeout: 2
  steps:
  - step: Press Enter twice to reach the checklist
  - expect: Food is checked but Water is not
  - step: Press Space, Down, Space
  - expect: Water has a tick
  - expect: Food is still checked

- name: ok_zoo_cancel
  spawn: zoo-demo
  steps:
  - step: Accept the suggested keeper
  - expect: Four enclosures are listed
  - step: Press Tab twice, then Enter
  - expect: It reports "Round not recorded"
  - expect: The exit status should be 1

- name: bad_zoo_cancel
  spawn: zoo-demo
  timeout: 2
  steps:
  - step: Accept the suggested keeper
  - expect: Four enclosures are listed
  - step: Press Tab twice, then Enter
  - expect: It reports "Round recorded"
  - expect: The exit status should be 1

- name: ok_zoo_menu
  spawn: zoo-demo
  steps:
  - step: Confirm the keeper dialog
  - expect: Aviary is currently highlighted
  - expect: Wetland is described as "5 otters"
  - step: Go down three times and back up once
  - expect: Savanna is the highlighted row

- name: bad_zoo_menu
  spawn: zoo-demo
  timeout: 2
  steps:
  - step: Confirm the keeper dialog
  - expect: Aviary is currently highlighted
  - expect: Wetland is described as "5 otters"
  - step: Go down three times and back up once
  - expect: Wetland is the highlighted row
