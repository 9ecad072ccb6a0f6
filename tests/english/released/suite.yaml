# A user's project as the first release knew it. The cassettes beside it were recorded by that release, with a
# scripted model, and are never recorded again. released.rs changes each program through its variables.

- name: text
  spawn: &prints printf "${SCREEN:-$GOOD}"; read x
  env: {GOOD: 'Sorry, 3 files are missing\n'}
  steps: [expect: It owns up to the loss]
- name: text_of_the_echo
  spawn: stty ${ECHO:-echo}; printf 'Name? '; read x; read x
  steps: [type: "Ann\n", expect: One may glimpse what got keyed]
- name: resembles
  spawn: *prints
  env: {GOOD: 'Built v1.2.3 in 12ms on localhost:8080\n'}
  steps: [expect: It boasts of its speed]
- name: regex
  spawn: *prints
  env: {GOOD: 'Ticket AB-12 is open\n'}
  steps: [expect: It hands out a well-formed reference]
- name: absent
  spawn: *prints
  env: {GOOD: 'All is well\n'}
  steps: [expect: Nobody need fear that panic lurks where not wanted]
- name: order
  spawn: *prints
  env: {GOOD: 'build took 3s\ntest took 4s\n'}
  steps: [expect: The stages unfold as they ought]
- name: under
  spawn: *prints
  env: {GOOD: 'Staged:\n  app.py\nUntracked:\n  notes.txt\n'}
  steps: [expect: My work sits where it belongs]
- name: asks
  spawn: *prints
  env: {GOOD: 'Project setup\nEnter the project name: '}
  steps: [expect: It is curious about what we shall call it]
- name: verdict
  spawn: *prints
  env: {GOOD: 'Sorry to trouble you at 10:15:00\n'}
  steps: [expect: The tone is polite]
- name: exit
  spawn: echo bye; exit ${STATUS:-3}
  steps: [expect: It storms off in a huff]

- name: item
  spawn: &menu ITEMS="${LIST:-$GOOD}" bash menu.sh
  env: &sizes {GOOD: "Small,Large,!Huge"}
  steps: [expect: A hungry guest would be content]
- name: no_item
  spawn: *menu
  env: *sizes
  steps: [expect: One would not come across tiny hereabouts]
- name: highlighted
  spawn: *menu
  env: *sizes
  steps: [expect: It nudges me towards modesty]
- name: disabled
  spawn: *menu
  env: *sizes
  steps: [expect: Gluttony is out of reach]
- name: count
  spawn: *menu
  env: *sizes
  steps: [expect: A trio awaits my pleasure]
- name: ticked_and_unticked
  spawn: *menu
  env: &extras {GOOD: "+Ham,-Egg"}
  steps: [expect: A meat eater is taken for granted]
- name: verdict_on_a_list
  spawn: *menu
  env: *extras
  steps: [expect: The spread looks appetising]

- name: answer_and_confirm
  spawn: printf "${ASKS:-Name}? "; read a; printf 'Sure? [y/n] '; read b; echo "got $a $b"
  steps: [step: Dream somebody up and stand by them, see: got Bo y]
- name: type_clear_and_press
  spawn: printf "${ASKS:-Name}? "; read a; echo "got <$a>"
  steps: [step: Dither a little ere you commit, see: got <Bo>]
- name: guard_that_resembles
  spawn: printf "${SCREEN:-Ready in 12ms}\n"; read a; echo "got <$a>"
  steps: [step: Be agreeable, see: got <sure>]
- name: password
  spawn: stty -echo; printf "${ASKS:-Password}? "; read a; echo "got ${#a}"
  steps: [step: Whisper hunter22 to it, see: got 8]
- name: choose
  spawn: *menu
  env: *sizes
  steps: [step: Feed a hungry guest, see: got Large]
- name: highlight
  spawn: *menu
  env: *sizes
  steps: [step: Eye a bigger portion, see: "> Large"]
- name: default
  spawn: *menu
  env: *sizes
  steps: [step: Bow to whichever default fate decrees, see: got]
- name: tick_and_untick
  spawn: *menu
  env: *extras
  steps: [step: Turn vegetarian forthwith, see: -Ham +Egg]

- name: snapshot
  spawn: *prints
  env: {GOOD: 'Total: 12\n'}
  steps: [snapshot: total]
- name: question
  docs: docs
  prompt: Which port does the shop use?
  expect_contains: "8080"
  judge: It names a port
- name: attempt
  docs: docs
  runtime: host
  attempt: Open the shop
  verify: test -f open.txt
