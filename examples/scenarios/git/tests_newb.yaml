# Commands and an interactive step in one story.
defaults:
  needs: git --version
  files:
    plan.txt: "one\n"
    shop.txt: "milk\n"
  setup: |
    git init -q
    git config user.name Ann
    git config user.email ann@example.com
    git add .
    git commit -qm Start
    echo two >> plan.txt
    echo eggs >> shop.txt

tests:
  - name: commits_only_the_change_that_was_accepted
    steps:
      - spawn: git add --patch
      - see: +two
      - answer: y
      - see: +eggs
      - answer: n
      - exit: 0
      - run: git commit -m 'Plan more'
      - run: git status --short
        stdout: " M shop.txt"

  - name: takes_the_message_from_the_editor
    env: {GIT_EDITOR: my-editor}
    stubs:
      my-editor: echo 'Buy eggs' > "$1"
    steps:
      - run: git commit shop.txt
      - run: git log --format=%s
        stdout: |
          Buy eggs
          Start
