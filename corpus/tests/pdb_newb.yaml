# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_pdb_takes_commands
  spawn: pdb-demo
  steps:
    - see: (Pdb)
    - step: Enter 'p width + 100'
    - see: "104"
    - step: Enter 'list'
    - see: "[EOF]"
    - step: Enter 'continue'
    - see: The area is 20

- name: bad_pdb_takes_commands  # arrow is no menu
  spawn: pdb-demo
  timeout: 2
  steps: [see: (Pdb), choose: area = width * 5]
