# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_copier_hint_on_the_next_line
  spawn: copier-demo
  timeout: 20
  steps:
    - see: called?
    - type: atlas
    - press: Enter
    - see: (y/N)
    - choose: "Yes"
    - choose: GPL-3.0
    - see: project=atlas docs=True license=GPL-3.0

- name: bad_copier_hint_on_the_next_line  # name takes no yes
  spawn: copier-demo
  timeout: 5
  steps: [see: called?, choose: "Yes"]
