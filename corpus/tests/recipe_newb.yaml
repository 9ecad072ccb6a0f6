# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_recipe_defaults
  spawn: recipe-demo
  steps:
  - expect: Four dishes are on offer, with Lentil soup highlighted
  - step: Go with the highlighted dish
  - step: Leave the servings as they are
  - expect: Green salad comes already ticked
  - step: Accept the side dishes unchanged, then agree to print the list
  - expect: The list calls for 320 g of base mix
  - expect: The program finishes successfully

- name: bad_recipe_defaults
  spawn: recipe-demo
  timeout: 2
  steps:
  - expect: Four dishes are on offer, with Lentil soup highlighted
  - step: Go with the highlighted dish
  - step: Leave the servings as they are
  - expect: Green salad comes already ticked
  - step: Accept the side dishes unchanged, then agree to print the list
  - expect: The list calls for 32 g of base mix
  - expect: The program finishes successfully

- name: ok_recipe_too_many
  spawn: recipe-demo
  steps:
  - step: Pick Pad thai
  - step: Clear the Servings field and enter 20
  - expect: It complains that the pot holds 1 to 12 servings
  - step: Press backspace once and submit
  - expect: It has moved on to the side dishes
  - expect: Servings is recorded as 2

- name: bad_recipe_too_many
  spawn: recipe-demo
  timeout: 2
  steps:
  - step: Pick Pad thai
  - step: Clear the Servings field and enter 20
  - expect: It complains that the pot holds 1 to 12 servings
  - step: Press backspace once and submit
  - expect: It has moved on to the side dishes
  - expect: Servings is recorded as 20

- name: ok_recipe_ticks
  spawn: recipe-demo
  steps:
  - step: Choose the last dish
  - step: Keep the suggested number of servings
  - step: Untick Green salad and tick Rice
  - expect: Rice is the only ticked side
  - expect: The cursor is on Rice

- name: bad_recipe_ticks
  spawn: recipe-demo
  timeout: 2
  steps:
  - step: Choose the last dish
  - step: Keep the suggested number of servings
  - step: Untick Green salad and tick Rice
  - expect: Rice crackers is the only ticked side
  - expect: The cursor is on Rice

- name: ok_recipe_no_list
  spawn: recipe-demo
  steps:
  - step: Select "Mushroom risotto"
  - step: Replace the servings with 6 and press Enter
  - step: Confirm the sides as they stand
  - step: Say no to printing the shopping list
  - expect: '"No list printed." is displayed'
  - expect: Base mix is not mentioned anywhere

- name: bad_recipe_no_list
  spawn: recipe-demo
  timeout: 2
  steps:
  - step: Select "Mushroom risotto"
  - step: Replace the servings with 6 and press Enter
  - step: Confirm the sides as they stand
  - step: Say no to printing the shopping list
  - expect: '"No list printed." is displayed'
  - expect: Green salad is not mentioned anywhere

- name: ok_recipe_interrupt
  spawn: recipe-demo
  steps:
  - step: Tap the down arrow three times
  - expect: The pointer sits on Shakshuka
  - step: Interrupt it with Ctrl+C
  - expect: The parting message is "Kitchen closed."
  - expect: It terminates with status 130

- name: bad_recipe_interrupt
  spawn: recipe-demo
  timeout: 2
  steps:
  - step: Tap the down arrow three times
  - expect: The pointer sits on Shakshuka
  - step: Interrupt it with Ctrl+C
  - expect: The parting message is "Kitchen closed."
  - expect: It terminates with status 13
