# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_vault_sorted
  spawn: vault-demo
  steps:
  - step: Enter Ines as the box holder
  - step: Answer the passphrase prompt with "blue heron"
  - expect: The box is opened for Ines
  - step: Run the list command
  - expect: deed is listed before passport
  - expect: The passphrase "blue heron" was never echoed

- name: bad_vault_sorted
  spawn: vault-demo
  timeout: 2
  steps:
  - step: Enter Ines as the box holder
  - step: Answer the passphrase prompt with "blue heron"
  - expect: The box is opened for Ines
  - step: Run the list command
  - expect: watch is listed before passport
  - expect: The passphrase "blue heron" was never echoed

- name: ok_vault_sealed
  spawn: vault-demo
  steps:
  - step: Accept the default holder
  - step: Enter "grey heron"
  - expect: It says the passphrase is wrong, with 2 left
  - step: Enter robin, then enter wren
  - expect: '"Wrong passphrase" appears three times'
  - expect: The exit code is 77

- name: bad_vault_sealed
  spawn: vault-demo
  timeout: 2
  steps:
  - step: Accept the default holder
  - step: Enter "grey heron"
  - expect: It says the passphrase is wrong, with 2 left
  - step: Enter robin, then enter wren
  - expect: '"Wrong passphrase" appears exactly twice'
  - expect: The exit code is 77

- name: ok_vault_put_take
  spawn: vault-demo
  steps:
  - step: Just hit Return at the holder question
  - step: For the passphrase, enter blue heron
  - step: At the box> prompt, enter "put ring"
  - expect: The reply is "Stored ring (4 inside)"
  - step: Submit "take watch" followed by "lock"
  - expect: The watch was handed over
  - expect: It wishes me a good day and exits cleanly

- name: bad_vault_put_take
  spawn: vault-demo
  timeout: 2
  steps:
  - step: Just hit Return at the holder question
  - step: For the passphrase, enter blue heron
  - step: At the box> prompt, enter "put ring"
  - expect: The reply is "Stored ring (4 inside)"
  - step: Submit "take watch" followed by "lock"
  - expect: The ring was handed over
  - expect: It wishes me a good day and exits cleanly

- name: ok_vault_missing
  spawn: vault-demo
  steps:
  - step: Answer Tomasz
  - step: Type "blue heron" and hit Enter
  - step: Enter `take crown`
  - expect: An error says there is no crown in this box
  - expect: The program is still running

- name: bad_vault_missing
  spawn: vault-demo
  timeout: 2
  steps:
  - step: Answer Tomasz
  - step: Type "blue heron" and hit Enter
  - step: Enter `take crown`
  - expect: An error says there is no crown in this box
  - expect: The program has exited

- name: ok_vault_eof
  spawn: vault-demo
  steps:
  - expect: The holder question suggests guest
  - step: Press Enter, then enter "blue heron"
  - step: Send Ctrl-D
  - expect: A warning about the box being left unlocked is printed
  - expect: The process ends with exit status 3
  - expect: There is no "Good day" in the output

- name: bad_vault_eof
  spawn: vault-demo
  timeout: 2
  steps:
  - expect: The holder question suggests guest
  - step: Press Enter, then enter "blue heron"
  - step: Send Ctrl-D
  - expect: A warning about the box being left unlocked is printed
  - expect: The process ends with exit status 3
  - expect: There is no warning in the output
