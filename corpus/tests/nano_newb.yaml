# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_nano_saves
  spawn: nano-demo
  steps: [see: milk, type: "oat ", press: Ctrl+X, choose: "Yes", see: File Name, press: Enter, see: "Note: oat milk."]

- name: ok_nano_discards
  spawn: nano-demo
  steps: [see: milk, type: "oat ", press: Ctrl+X, choose: "No", see: "Note: milk."]

- name: ok_nano_goes_back
  spawn: nano-demo
  steps: [see: milk, type: "oat ", press: Ctrl+X, choose: Cancel, see: Cancelled]

- name: bad_nano_goes_back  # asks nothing yet
  spawn: nano-demo
  timeout: 2
  steps: [see: milk, choose: "Yes"]
