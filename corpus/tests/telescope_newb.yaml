# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_telescope_highlight
  spawn: telescope-demo
  steps:
  - expect: Crab Nebula is highlighted to begin with
  - expect: The list has five targets
  - step: Move down two rows
  - expect: The highlight has landed on Pleiades

- name: bad_telescope_highlight
  spawn: telescope-demo
  timeout: 2
  steps:
  - expect: Crab Nebula is highlighted to begin with
  - expect: The list has five targets
  - step: Move down two rows
  - expect: The highlight has landed on Orion Nebula

- name: ok_telescope_colour
  spawn: telescope-demo
  steps:
  - step: Choose Orion Nebula as the target
  - step: Check Red and Blue as well, then confirm
  - step: Change the exposure to 60 and submit
  - step: Say yes to autoguiding
  - expect: Three frames are queued
  - expect: Guiding is on
  - expect: The dome time is 180 seconds

- name: bad_telescope_colour
  spawn: telescope-demo
  timeout: 2
  steps:
  - step: Choose Orion Nebula as the target
  - step: Check Red and Blue as well, then confirm
  - step: Change the exposure to 60 and submit
  - step: Say yes to autoguiding
  - expect: Four frames are queued
  - expect: Guiding is on
  - expect: The dome time is 180 seconds

- name: ok_telescope_no_filter
  spawn: telescope-demo
  steps:
  - step: Select the first target
  - step: Uncheck Luminance
  - expect: None of the filters is checked
  - step: Press Enter
  - expect: It insists that at least one filter is needed
  - expect: The exposure question has not appeared yet

- name: bad_telescope_no_filter
  spawn: telescope-demo
  timeout: 2
  steps:
  - step: Select the first target
  - step: Uncheck Luminance
  - expect: None of the filters is checked
  - step: Press Enter
  - expect: It insists that at least one filter is needed
  - expect: The exposure question has appeared

- name: ok_telescope_horizon
  spawn: telescope-demo
  steps:
  - step: Navigate to Saturn and select it
  - step: Press Return two times
  - expect: We are told that Saturn is below the horizon
  - expect: It never asks about autoguiding
  - expect: The scheduler quits with return code 4

- name: bad_telescope_horizon
  spawn: telescope-demo
  timeout: 2
  steps:
  - step: Navigate to Saturn and select it
  - step: Press Return two times
  - expect: We are told that Saturn is above the horizon
  - expect: It never asks about autoguiding
  - expect: The scheduler quits with return code 4

- name: ok_telescope_infrared
  spawn: telescope-demo
  steps:
  - step: Accept the preselected target
  - step: Toggle the fifth filter
  - expect: Luminance and Infrared are both ticked
  - expect: Green remains unticked
  - step: Submit the selection
  - expect: The exposure field is prefilled with 300

- name: bad_telescope_infrared
  spawn: telescope-demo
  timeout: 2
  steps:
  - step: Accept the preselected target
  - step: Toggle the fifth filter
  - expect: Luminance and Red are both ticked
  - expect: Green remains unticked
  - step: Submit the selection
  - expect: The exposure field is prefilled with 300
