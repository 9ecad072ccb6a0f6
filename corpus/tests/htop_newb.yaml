# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_htop_row
  spawn: htop-demo
  steps: [choose: "[..] sleep 703", press: w, see_regex: 'Command of process \d+ - sleep 703']

- name: bad_htop_row  # no such row
  spawn: htop-demo
  timeout: 3
  steps: [choose: "[..] sleep 704"]
