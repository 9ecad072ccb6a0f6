# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_git_stage_the_first
  spawn: git-demo
  steps:
    - expect: The diff for config.ini is shown
    - step: Answer y to stage this hunk
    - expect: The screen shows "+Water the plants"
    - step: Answer n
    - see: staged=[config.ini] unstaged=[todo.txt]

- name: bad_git_stage_the_first
  spawn: git-demo
  timeout: 2
  steps:
    - expect: The diff for config.ini is shown
    - step: Answer y to stage this hunk
    - expect: The screen shows "-Water the plants"
    - step: Answer n
    - see: staged=[config.ini] unstaged=[todo.txt]

- name: ok_git_quit
  spawn: git-demo
  steps:
    - expect: git asks "Stage this hunk"
    - step: Type q and press Enter
    - expect: '"Water the plants" does not appear'
    - see: staged=[] unstaged=[config.ini,todo.txt]

- name: bad_git_quit
  spawn: git-demo
  timeout: 2
  steps:
    - expect: git asks "Stage this hunk"
    - step: Type q and press Enter
    - expect: '"retries = 5" does not appear'
    - see: staged=[] unstaged=[config.ini,todo.txt]

- name: ok_git_stage_both
  spawn: git-demo
  steps:
    - expect: The hunk changes retries from 3 to 5
    - step: Stage this hunk
    - expect: Now todo.txt is shown
    - step: Enter y
    - see: staged=[config.ini,todo.txt] unstaged=[]

- name: bad_git_stage_both
  spawn: git-demo
  timeout: 2
  steps:
    - expect: The hunk changes retries from 5 to 3
    - step: Stage this hunk
    - expect: Now todo.txt is shown
    - step: Enter y
    - see: staged=[config.ini,todo.txt] unstaged=[]

- name: ok_git_help
  spawn: git-demo
  steps:
    - step: Enter '?'
    - expect: The help includes "do not stage this hunk"
    - step: Answer no twice
    - expect: The command succeeds
    - see: staged=[] unstaged=[config.ini,todo.txt]

- name: bad_git_help
  spawn: git-demo
  timeout: 2
  steps:
    - step: Enter '?'
    - expect: The help includes "do not stage this hunk"
    - step: Answer no twice
    - expect: The command fails
    - see: staged=[] unstaged=[config.ini,todo.txt]

- name: ok_git_stage_first
  spawn: git-demo
  steps:
    - expect: The diff for config.ini is shown
    - step: Answer y to stage the hunk
    - expect: The next hunk adds "Water the plants"
    - step: Answer n
    - see: staged=[config.ini] unstaged=[todo.txt]

- name: bad_git_stage_first
  spawn: git-demo
  timeout: 2
  steps:
    - expect: The diff for config.ini is shown
    - step: Answer y to stage the hunk
    - expect: The next hunk adds "Feed the cat"
    - step: Answer n
    - see: staged=[config.ini] unstaged=[todo.txt]

- name: ok_git_quit_early
  spawn: git-demo
  steps:
    - expect: I see the "Stage this hunk" prompt
    - step: Enter q
    - expect: The output does not mention "Water the plants"
    - expect: Exit code is 0
    - see: staged=[] unstaged=[config.ini,todo.txt]

- name: bad_git_quit_early
  spawn: git-demo
  timeout: 2
  steps:
    - expect: I see the "Stage this hunk" prompt
    - step: Enter q
    - expect: The output mentions "Water the plants"
    - expect: Exit code is 0
    - see: staged=[] unstaged=[config.ini,todo.txt]

- name: ok_git_skip_then_stage
  spawn: git-demo
  steps:
    - expect: The first hunk changes retries from 3 to 5.
    - step: Enter `n` to skip this hunk.
    - expect: The diff for `todo.txt` is displayed next.
    - step: Enter `y` to stage it.
    - see: staged=[todo.txt] unstaged=[config.ini]

- name: bad_git_skip_then_stage
  spawn: git-demo
  timeout: 2
  steps:
    - expect: The first hunk changes retries from 5 to 3.
    - step: Enter `n` to skip this hunk.
    - expect: The diff for `todo.txt` is displayed next.
    - step: Enter `y` to stage it.
    - see: staged=[todo.txt] unstaged=[config.ini]

- name: ok_git_help_text
  spawn: git-demo
  steps:
    - step: Enter "?" to display the help.
    - expect: The help text includes "do not stage this hunk".
    - step: Answer "y" for the first hunk, and then answer "y" for the second.
    - expect: The command completes successfully.
    - see: staged=[config.ini,todo.txt] unstaged=[]

- name: bad_git_help_text
  spawn: git-demo
  timeout: 2
  steps:
    - step: Enter "?" to display the help.
    - expect: The help text includes "do not discard this hunk".
    - step: Answer "y" for the first hunk, and then answer "y" for the second.
    - expect: The command completes successfully.
    - see: staged=[config.ini,todo.txt] unstaged=[]

- name: ok_git_stage_nothing
  spawn: git-demo
  steps:
    - step: Say no to the config change
    - step: Say no to the todo one as well
    - expect: Both files end up unstaged

- name: bad_git_stage_nothing
  spawn: git-demo
  timeout: 2
  steps:
    - step: Say no to the config change
    - step: Say no to the todo one as well
    - expect: Both files end up staged

- name: ok_git_accept_both
  spawn: git-demo
  steps:
    - expect: shows retries = 5
    - step: answer y
    - expect: now on todo.txt
    - step: answer y again
    - expect: finishes ok
    - see: staged=[config.ini,todo.txt]

- name: bad_git_accept_both
  spawn: git-demo
  timeout: 2
  steps:
    - expect: shows retries = 5
    - step: answer y
    - expect: now on notes.txt
    - step: answer y again
    - expect: finishes ok
    - see: staged=[config.ini,todo.txt]

- name: ok_git_stage_the_second
  spawn: git-demo
  steps:
    - expect: The screen shows "-retries = 3" followed by "+retries = 5"
    - step: Say no to the first hunk
    - step: Type "y" and hit Enter
    - expect: Exit status should be zero
    - see: staged=[todo.txt] unstaged=[config.ini]

- name: bad_git_stage_the_second
  spawn: git-demo
  timeout: 2
  steps:
    - expect: The screen shows "+retries = 5" followed by "-retries = 3"
    - step: Say no to the first hunk
    - step: Type "y" and hit Enter
    - expect: Exit status should be zero
    - see: staged=[todo.txt] unstaged=[config.ini]

- name: ok_git_waits_for_the_second
  spawn: git-demo
  steps:
    - expect: todo.txt is not mentioned yet
    - step: Respond with "y"
    - expect: '"Call the plumber" is visible'
    - expect: git is still waiting for input

- name: bad_git_waits_for_the_second
  spawn: git-demo
  timeout: 2
  steps:
    - expect: todo.txt is not mentioned yet
    - step: Respond with "y"
    - expect: '"Call the plumber" is visible'
    - expect: git has already exited

- name: ok_git_first
  spawn: git-demo
  steps:
    - expect: "The diff changes retries to 5"
    - step: "Stage this hunk"
    - step: "Answer n for the todo.txt hunk"
    - expect: "config.ini is staged and todo.txt is unstaged"

- name: bad_git_first
  spawn: git-demo
  timeout: 2
  steps:
    - expect: "The diff changes retries to 5"
    - step: "Stage this hunk"
    - step: "Answer n for the todo.txt hunk"
    - expect: "todo.txt is staged and config.ini is unstaged"

- name: ok_git_second
  spawn: git-demo
  steps:
    - step: "Skip the first hunk"
    - expect: "The next hunk adds \"Water the plants\""
    - step: "Reply y"
    - see: "staged=[todo.txt] unstaged=[config.ini]"

- name: bad_git_second
  spawn: git-demo
  timeout: 2
  steps:
    - step: "Skip the first hunk"
    - expect: "The next hunk adds \"Walk the dog\""
    - step: "Reply y"
    - see: "staged=[todo.txt] unstaged=[config.ini]"

- name: ok_git_quit_b
  spawn: git-demo
  steps:
    - expect: "Git asks whether to stage this hunk"
    - step: "Enter q"
    - expect: "The result shows staged=[]"
    - expect: "The program has finished"

- name: bad_git_quit_b
  spawn: git-demo
  timeout: 2
  steps:
    - expect: "Git asks whether to stage this hunk"
    - step: "Enter q"
    - expect: "The result shows staged=[config.ini]"
    - expect: "The program has finished"

- name: ok_git_first_b
  spawn: git-demo
  steps:
    - expect: "The diff shows retries going from 3 to 5"
    - step: "Stage this hunk"
    - step: "Answer n for the todo.txt hunk"
    - see: "Result: staged=[config.ini] unstaged=[todo.txt]"

- name: bad_git_first_b
  spawn: git-demo
  timeout: 2
  steps:
    - expect: "The diff shows retries going from 5 to 3"
    - step: "Stage this hunk"
    - step: "Answer n for the todo.txt hunk"
    - see: "Result: staged=[config.ini] unstaged=[todo.txt]"

- name: ok_git_second_b
  spawn: git-demo
  steps:
    - step: "Skip the config.ini hunk"
    - expect: "The next hunk adds \"Water the plants\""
    - step: "Answer y"
    - see: "Result: staged=[todo.txt] unstaged=[config.ini]"

- name: bad_git_second_b
  spawn: git-demo
  timeout: 2
  steps:
    - step: "Skip the config.ini hunk"
    - expect: "The next hunk removes \"Water the plants\""
    - step: "Answer y"
    - see: "Result: staged=[todo.txt] unstaged=[config.ini]"

- name: ok_git_quit_c
  spawn: git-demo
  steps:
    - expect: "Git asks whether to stage this hunk"
    - step: "Enter q"
    - expect: "Nothing is staged"
    - see: "unstaged=[config.ini,todo.txt]"

- name: bad_git_quit_c
  spawn: git-demo
  timeout: 2
  steps:
    - expect: "Git asks whether to stage this hunk"
    - step: "Enter q"
    - expect: "config.ini is staged"
    - see: "unstaged=[config.ini,todo.txt]"
