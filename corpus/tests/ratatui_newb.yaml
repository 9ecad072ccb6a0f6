# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_ratatui_arrow_down_notes
  spawn: ratatui-demo
  steps:
    - expect: "\"Water the plants\" is highlighted on startup"
    - step: Press the down arrow once
    - expect: The Notes panel shows "Mornings only."
    - step: Press q to quit
    - see: "Done: nothing"

- name: bad_ratatui_arrow_down_notes
  spawn: ratatui-demo
  timeout: 2
  steps:
    - expect: "\"Water the plants\" is highlighted on startup"
    - step: Press the down arrow twice
    - expect: The Notes panel shows "Mornings only."
    - step: Press q to quit
    - see: "Done: nothing"

- name: ok_ratatui_last_task_gauge
  spawn: ratatui-demo
  steps:
    - step: Navigate to "Fix the gate"
    - expect: The progress bar is at 75%
    - step: Hit Enter
    - expect: The app exits cleanly
    - see: "Done: Fix the gate"

- name: bad_ratatui_last_task_gauge
  spawn: ratatui-demo
  timeout: 2
  steps:
    - step: Navigate to "Fix the gate"
    - expect: The progress bar is at 50%
    - step: Hit Enter
    - expect: The app exits cleanly
    - see: "Done: Fix the gate"

- name: ok_ratatui_notes_follow
  spawn: ratatui-demo
  steps:
    - expect: The tab bar contains "Today", "This week", and "Someday".
    - step: Use the arrow keys to highlight "Learn 日本語".
    - expect: The Notes pane should mention flash cards.
    - expect: The gauge should read 50%.
    - step: Press `q` to exit the application.

- name: bad_ratatui_notes_follow
  spawn: ratatui-demo
  timeout: 2
  steps:
    - expect: The tab bar contains "Today", "This week", and "Someday".
    - step: Use the arrow keys to highlight "Learn 日本語".
    - expect: The Notes pane should mention a new hinge.
    - expect: The gauge should read 50%.
    - step: Press `q` to exit the application.

- name: ok_ratatui_up_stays
  spawn: ratatui-demo
  steps:
    - step: Press the Up Arrow key.
    - expect: The selection should remain on "Water the plants".
    - step: Press Down three times, followed by Enter.
    - expect: The program terminates with exit code 0.
    - see: "Done: Fix the gate"

- name: bad_ratatui_up_stays
  spawn: ratatui-demo
  timeout: 2
  steps:
    - step: Press the Up Arrow key.
    - expect: The selection should remain on "Water the plants".
    - step: Press Down twice, followed by Enter.
    - expect: The program terminates with exit code 0.
    - see: "Done: Fix the gate"

- name: ok_ratatui_dentist_done
  spawn: ratatui-demo
  steps:
    - step: Go down to the dentist task
    - expect: Over in the notes it should say mornings only
    - step: Cool, hit enter on it
    - see: "Done: Book the dentist"

- name: bad_ratatui_dentist_done
  spawn: ratatui-demo
  timeout: 2
  steps:
    - step: Go down to the dentist task
    - expect: Over in the notes it should say evenings only
    - step: Cool, hit enter on it
    - see: "Done: Book the dentist"

- name: ok_ratatui_down_up
  spawn: ratatui-demo
  steps:
    - step: down, down, up
    - expect: Book the dentist highlighted
    - expect: 25% shown
    - step: q
    - expect: exits 0

- name: bad_ratatui_down_up
  spawn: ratatui-demo
  timeout: 2
  steps:
    - step: down, down, up
    - expect: Water the plants highlighted
    - expect: 25% shown
    - step: q
    - expect: exits 0

- name: ok_ratatui_notes
  spawn: ratatui-demo
  steps:
    - expect: "Water the plants is highlighted"
    - step: "Move down to Book the dentist"
    - expect: "The Notes panel says mornings only"

- name: bad_ratatui_notes
  spawn: ratatui-demo
  timeout: 2
  steps:
    - expect: "Water the plants is highlighted"
    - step: "Move down to Book the dentist"
    - expect: "The Notes panel mentions the fern"

- name: ok_ratatui_gauge
  spawn: ratatui-demo
  steps:
    - step: "Press down three times"
    - expect: "The gauge shows 75%"
    - step: "Hit enter"
    - expect: "It prints \"Done: Fix the gate\" and exits"

- name: bad_ratatui_gauge
  spawn: ratatui-demo
  timeout: 2
  steps:
    - step: "Press down three times"
    - expect: "The gauge shows 100%"
    - step: "Hit enter"
    - expect: "It prints \"Done: Fix the gate\" and exits"

- name: ok_ratatui_quit
  spawn: ratatui-demo
  steps:
    - expect: "There are tabs for Today, This week and Someday"
    - step: "Press the q key"
    - expect: "The output reads Done: nothing"

- name: bad_ratatui_quit
  spawn: ratatui-demo
  timeout: 2
  steps:
    - expect: "There are tabs for Today, Next week and Someday"
    - step: "Press the q key"
    - expect: "The output reads Done: nothing"

- name: ok_ratatui_back
  spawn: ratatui-demo
  steps:
    - step: "Arrow down twice"
    - expect: "The notes talk about flash cards"
    - step: "Go up one"
    - expect: "\"Book the dentist\" is the selected task"

- name: bad_ratatui_back
  spawn: ratatui-demo
  timeout: 2
  steps:
    - step: "Arrow down twice"
    - expect: "The notes talk about flash cards"
    - step: "Go up one"
    - expect: "\"Water the plants\" is the selected task"

- name: ok_ratatui_dentist
  spawn: ratatui-demo
  steps:
    - expect: "The board has tabs Today, This week and Someday"
    - step: "Press the down arrow once"
    - expect: "The notes say \"Mornings only.\""
    - expect: "The gauge reads 25%"
    - step: "Press Enter"
    - see: "Done: Book the dentist"

- name: bad_ratatui_dentist
  spawn: ratatui-demo
  timeout: 2
  steps:
    - expect: "The board has tabs Today, This week and Someday"
    - step: "Press the down arrow once"
    - expect: "The notes say \"Mornings only.\""
    - expect: "The gauge reads 50%"
    - step: "Press Enter"
    - see: "Done: Book the dentist"

- name: ok_ratatui_gate
  spawn: ratatui-demo
  steps:
    - step: "Move the highlight to Fix the gate"
    - expect: "Notes mention a new hinge"
    - step: "Press q to leave"
    - see: "Done: nothing"

- name: bad_ratatui_gate
  spawn: ratatui-demo
  timeout: 2
  steps:
    - step: "Move the highlight to Fix the gate"
    - expect: "Notes mention the fern"
    - step: "Press q to leave"
    - see: "Done: nothing"

- name: ok_ratatui_japanese
  spawn: ratatui-demo
  steps:
    - step: "Press Down two times"
    - expect: "\"Learn 日本語\" is the highlighted task"
    - expect: "The notes talk about flash cards"
    - step: "Hit enter"
    - see: "Done: Learn 日本語"

- name: bad_ratatui_japanese
  spawn: ratatui-demo
  timeout: 2
  steps:
    - step: "Press Down two times"
    - expect: "\"Book the dentist\" is the highlighted task"
    - expect: "The notes talk about flash cards"
    - step: "Hit enter"
    - see: "Done: Learn 日本語"

- name: ok_ratatui_tabs
  spawn: ratatui-demo
  steps:
    - step: "Press the right arrow"
    - expect: "The active tab is This week"
    - step: "Select \"Fix the gate\""
    - see: "Done: Fix the gate"

- name: bad_ratatui_tabs
  spawn: ratatui-demo
  timeout: 2
  steps:
    - step: "Press the right arrow"
    - expect: "The active tab is Someday"
    - step: "Select \"Fix the gate\""
    - see: "Done: Fix the gate"
