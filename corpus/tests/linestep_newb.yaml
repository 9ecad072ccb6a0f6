# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_linestep_inspect
  spawn: linestep-demo
  steps:
  - expect: The debugger starts out stopped on line 1
  - step: Run the next command
  - step: Enter next one more time
  - step: Enter "print total" to see the variable
  - expect: total should be 15 at this point

- name: bad_linestep_inspect
  spawn: linestep-demo
  timeout: 2
  steps:
  - expect: The debugger starts out stopped on line 1
  - step: Run the next command
  - step: Enter next one more time
  - step: Enter "print total" to see the variable
  - expect: total should be 45 at this point

- name: ok_linestep_undefined
  spawn: linestep-demo
  steps:
  - step: Before stepping anywhere, enter print total
  - expect: I get a NameError saying total is not defined
  - expect: The debugger is still running afterwards

- name: bad_linestep_undefined
  spawn: linestep-demo
  timeout: 2
  steps:
  - step: Before stepping anywhere, enter print total
  - expect: I get a TypeError saying total is not defined
  - expect: The debugger is still running afterwards

- name: ok_linestep_help
  spawn: linestep-demo
  steps:
  - step: Type help
  - expect: Since I haven't pressed Enter, "Commands:" isn't on the screen yet
  - step: Now press Enter
  - expect: The help mentions next, print, continue and quit

- name: bad_linestep_help
  spawn: linestep-demo
  timeout: 2
  steps:
  - step: Type help
  - expect: Since I haven't pressed Enter, "Commands:" isn't on the screen yet
  - step: Now press Enter
  - expect: The help mentions next, print, break and quit

- name: ok_linestep_kill
  spawn: linestep-demo
  steps:
  - step: At the (dbg) prompt, enter quit
  - expect: It double-checks whether I want to kill the script
  - step: Answer y
  - expect: '"Killed." is the last thing it prints'
  - expect: It returns 9 to the shell

- name: bad_linestep_kill
  spawn: linestep-demo
  timeout: 2
  steps:
  - step: At the (dbg) prompt, enter quit
  - expect: It double-checks whether I want to kill the script
  - step: Answer y
  - expect: '"Script finished." is the last thing it prints'
  - expect: It returns 9 to the shell

- name: ok_linestep_detach
  spawn: linestep-demo
  steps:
  - step: Enter a command that doesn't exist, for example "jump"
  - expect: 'It responds with Unknown command: jump'
  - step: Send EOF with Ctrl+D
  - expect: The debugger says it detached and exits without an error

- name: bad_linestep_detach
  spawn: linestep-demo
  timeout: 2
  steps:
  - step: Enter a command that doesn't exist, for example "jump"
  - expect: 'It responds with Unknown command: jump'
  - step: Send EOF with Ctrl+D
  - expect: The debugger says it detached and exits with a non-zero status
