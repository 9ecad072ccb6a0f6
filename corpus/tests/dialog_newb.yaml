# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_dialog_menus_and_lists
  spawn: dialog-demo
  steps:
    - choose: File
    - see: Paper size
    - choose: Legal
    - see: Extras
    - untick: Duplex
    - tick: Punch
    - choose: OK
    - see: Quality
    - choose: Best photo
    - see: test page
    - choose: "No"
    - see: port=File paper=Legal extras=[Punch] quality=3 page=no

- name: ok_dialog_cancel
  spawn: dialog-demo
  steps: [choose: Cancel, see: Setup cancelled, exit: 1]

- name: bad_dialog_cancel  # description is no label
  spawn: dialog-demo
  timeout: 3
  steps: [choose: For old plotters]
