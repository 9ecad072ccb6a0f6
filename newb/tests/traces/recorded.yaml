- name: runs_wizard
  spawn: wizard
  steps:
    - see: Enter project name
    - type: shop
    - press: Enter
    - see: Select project type
    - choose: Library
    - see: Enter author name
    - type: "Ann: #1"
    - press: Enter
    - see: Linting options
    - choose: ruff
    - see: Create the project?
    - type: y
    - press: Enter
    - see_line: "Created 13 files: name=shop kind=Library; author=Ann: #1 linter=ruff."
    - exit: 0
