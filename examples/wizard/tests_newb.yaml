- name: creates_a_library
  spawn: wizard
  steps:
    - expect: Welcome to Project Setup Wizard
    - step: Enter project name 'shop' and press enter
    - step: Select Library
    - step: Enter 'Alice' as the author
    - expect: The linting options include 'pyright'
    - step: Pick the last option
    - step: Answer yes
    - see: name=shop kind=Library; author=Alice linter=none
    - expect: The program exits successfully
