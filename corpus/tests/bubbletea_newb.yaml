# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_bubbletea_item_of_two_rows
  spawn: bubbletea-demo
  steps: [choose: Cairn Ridge, see: "Trail: Cairn Ridge."]

- name: bad_bubbletea_item_of_two_rows  # description is no item
  spawn: bubbletea-demo
  timeout: 3
  steps: [choose: Steep at the end]

- name: ok_bubbletea_alone_on_the_last_page_and_back
  spawn: bubbletea-demo
  steps: [see: Alder Loop, press: End, see: Ivy Gorge, choose: Beacon Hill, see: "Trail: Beacon Hill."]

- name: ok_bubbletea_last_page
  spawn: bubbletea-demo
  steps: [choose: Ivy Gorge, see: "Trail: Ivy Gorge."]

- name: bad_bubbletea_last_page  # part of a label
  spawn: bubbletea-demo
  timeout: 3
  steps: [choose: Ivy]
