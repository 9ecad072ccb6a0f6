# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_prompts_too_young
  spawn: prompts-demo
  steps:
    - step: Write Brakka and press enter
    - step: Choose the class Rogue
    - step: Put 12 in the age and press enter
    - expect: Is shown the message "Heroes must be at least 16"

- name: bad_prompts_too_young
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Write Brakka and press enter
    - step: Choose the class Rogue
    - step: Put 12 in the age and press enter
    - expect: Is shown the message "Heroes must be at least 18"

- name: ok_prompts_whole_hero
  spawn: prompts-demo
  steps:
    - step: Enter 'Ysolde'
    - step: Select the second option
    - step: Enter age 30
    - step: Also tick Map and press enter
    - step: Search for "river" and pick Riverside
    - step: Switch permadeath to on and confirm
    - see: name=Ysolde class=Mage age=30 gear=[Torch,Map] home=Riverside permadeath=true

- name: bad_prompts_whole_hero
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Enter 'Ysolde'
    - step: Select the second option
    - step: Enter level 30
    - step: Also tick Map and press enter
    - step: Search for "river" and pick Riverside
    - step: Switch permadeath to on and confirm
    - see: name=Ysolde class=Mage age=30 gear=[Torch,Map] home=Riverside permadeath=true

- name: ok_prompts_class_descriptions
  spawn: prompts-demo
  steps:
    - step: Call the hero Finn and press Enter
    - expect: Warrior is highlighted, with the description "Strong and slow"
    - step: Highlight Mage without selecting it
    - expect: The screen shows "Casts spells" but not "Strong and slow"

- name: bad_prompts_class_descriptions
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Call the hero Finn and press Enter
    - expect: Warrior is highlighted, with the description "Strong and slow"
    - step: Highlight Mage without selecting it
    - expect: The screen shows "Casts spells" but not "Rogue"

- name: ok_prompts_swap_gear
  spawn: prompts-demo
  steps:
    - step: Enter "Kit" as the hero's name
    - step: Select Warrior
    - step: Answer 45
    - expect: Only Torch is ticked
    - step: Untick Torch and tick Rope and Healing potion
    - expect: Rope is ticked, Torch is not
    - step: Press enter, then choose Ironhold, then press enter again
    - see: name=Kit class=Warrior age=45 gear=[Rope,Healing potion] home=Ironhold permadeath=false

- name: bad_prompts_swap_gear
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Enter "Kit" as the hero's name
    - step: Select Warrior
    - step: Answer 45
    - expect: Only Torch is ticked
    - step: Untick Torch and tick Rope and Healing potion
    - expect: Torch is ticked, Rope is not
    - step: Press enter, then choose Ironhold, then press enter again
    - see: name=Kit class=Warrior age=45 gear=[Rope,Healing potion] home=Ironhold permadeath=false

- name: ok_prompts_too_young_b
  spawn: prompts-demo
  steps:
    - step: Enter "Brom" as the hero's name
    - step: Pick the Rogue class
    - step: Enter 15 for age
    - expect: Validation fails with "Heroes must be at least 16"

- name: bad_prompts_too_young_b
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Enter "Brom" as the hero's name
    - step: Pick the Rogue class
    - step: Enter 16 for age
    - expect: Validation fails with "Heroes must be at least 16"

- name: ok_prompts_town_filter
  spawn: prompts-demo
  steps:
    - step: Enter Isolde, then select Mage
    - step: Set the age to 34
    - step: Add Map to the gear and submit
    - step: Type "River"
    - expect: Only Rivermouth and Riverside are listed
    - step: Select Riverside
    - step: Leave permadeath off and press Enter
    - see: class=Mage age=34 gear=[Torch,Map] home=Riverside

- name: bad_prompts_town_filter
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Enter Isolde, then select Mage
    - step: Set the age to 34
    - step: Add Map to the gear and submit
    - step: Type "River"
    - expect: Only Riverside is listed
    - step: Select Riverside
    - step: Leave permadeath off and press Enter
    - see: class=Mage age=34 gear=[Torch,Map] home=Riverside

- name: ok_prompts_full_hero
  spawn: prompts-demo
  steps:
    - step: Enter "Thessaly" as the name of the hero.
    - step: Select Warrior as the class.
    - step: Enter 16 at the Age prompt.
    - step: Deselect Torch, select Rope and Healing potion, and then press Enter.
    - step: Choose "Ironhold" as the home town.
    - step: Toggle Permadeath to "on" and submit.
    - expect: The final output should include `permadeath=true`.

- name: bad_prompts_full_hero
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Enter "Thessaly" as the name of the hero.
    - step: Select Warrior as the class.
    - step: Enter 16 at the Age prompt.
    - step: Deselect Torch, select Rope and Healing potion, and then press Enter.
    - step: Choose "Ironhold" as the home town.
    - step: Toggle Permadeath to "on" and submit.
    - expect: The final output should include `permadeath=false`.

- name: ok_prompts_interrupt
  spawn: prompts-demo
  steps:
    - step: Provide the name "Garrick".
    - step: Highlight the Mage option.
    - expect: The description "Casts spells" should be visible.
    - step: Press Ctrl+C to cancel.
    - expect: The program should exit with a status code of 1.

- name: bad_prompts_interrupt
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Provide the name "Garrick".
    - step: Highlight the Mage option.
    - expect: The description "Picks locks" should be visible.
    - step: Press Ctrl+C to cancel.
    - expect: The program should exit with a status code of 1.

- name: ok_prompts_player_gear
  spawn: prompts-demo
  steps:
    - step: The player names their hero Wren
    - step: The player chooses Rogue
    - step: They enter an age of 27
    - expect: Starting gear offers Torch, Rope, Map and a Healing potion
    - step: They keep the default gear
    - step: They pick Blackmoor as home and then accept the default for permadeath
    - see: class=Rogue age=27 gear=[Torch] home=Blackmoor

- name: bad_prompts_player_gear
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: The player names their hero Wren
    - step: The player chooses Rogue
    - step: They enter an age of 27
    - expect: Starting gear offers Torch, Rope, Map and a Mana potion
    - step: They keep the default gear
    - step: They pick Blackmoor as home and then accept the default for permadeath
    - see: class=Rogue age=27 gear=[Torch] home=Blackmoor

- name: ok_prompts_child_age
  spawn: prompts-demo
  steps:
    - step: Put the name Pip and validate with Enter
    - step: Take the class Mage
    - step: Put 9 in the age and press Enter
    - expect: Is shown a error that heroes must be at least 16

- name: bad_prompts_child_age
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Put the name Pip and validate with Enter
    - step: Take the class Mage
    - step: Put 9 in the age and press Enter
    - expect: Is shown a error that heroes must be at least 18

- name: ok_prompts_town_search
  spawn: prompts-demo
  steps:
    - step: Enter the name "Zed", then choose Mage
    - step: Enter 16 as the age
    - expect: No "must be at least" error is shown
    - step: Keep the default gear
    - step: Type "Black"
    - expect: Blackmoor is the only town listed
    - step: Select it, then choose off
    - see: name=Zed class=Mage age=16 gear=[Torch] home=Blackmoor permadeath=false

- name: bad_prompts_town_search
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: Enter the name "Zed", then choose Mage
    - step: Enter 16 as the age
    - expect: No "must be at least" error is shown
    - step: Keep the default gear
    - step: Type "Black"
    - expect: Ashford is the only town listed
    - step: Select it, then choose off
    - see: name=Zed class=Mage age=16 gear=[Torch] home=Blackmoor permadeath=false

- name: ok_prompts_classes
  spawn: prompts-demo
  steps:
    - expect: The game prompts for a hero name
    - step: Type Wren and submit
    - expect: The menu offers Warrior, Mage and Rogue
    - expect: Mage appears before Rogue
    - step: Select Rogue
    - expect: The prompt asks for the age

- name: bad_prompts_classes
  spawn: prompts-demo
  timeout: 2
  steps:
    - expect: The game prompts for a hero name
    - step: Type Wren and submit
    - expect: The menu offers Warrior, Mage and Rogue
    - expect: Mage appears before Warrior
    - step: Select Rogue
    - expect: The prompt asks for the age

- name: ok_prompts_young
  spawn: prompts-demo
  steps:
    - step: "Given I name my hero \"Pip\""
    - step: "And I select the class \"Rogue\""
    - step: "When I enter 12 for the age"
    - expect: "Then I should see that heroes must be at least 16"

- name: bad_prompts_young
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: "Given I name my hero \"Pip\""
    - step: "And I select the class \"Rogue\""
    - step: "When I enter 12 for the age"
    - expect: "Then I should see that heroes must be at least 18"

- name: ok_prompts_gear
  spawn: prompts-demo
  steps:
    - step: "Enter Mira"
    - step: "Select Mage"
    - step: "Answer 30"
    - expect: "Torch is already ticked"
    - step: "Tick Rope"
    - expect: "Rope is ticked but Map is not"

- name: bad_prompts_gear
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: "Enter Mira"
    - step: "Select Mage"
    - step: "Answer 30"
    - expect: "Torch is already ticked"
    - step: "Tick Rope"
    - expect: "Rope and Map are both ticked"

- name: ok_prompts_hero
  spawn: prompts-demo
  steps:
    - step: "Enter \"Brom\" as the hero's name"
    - step: "Choose Warrior"
    - step: "Enter an age of 41"
    - step: "Tick Map as well and confirm"
    - step: "Select Riverside as the home town"
    - step: "Switch permadeath on and submit"
    - see: "name=Brom class=Warrior age=41 gear=[Torch,Map] home=Riverside permadeath=true"

- name: bad_prompts_hero
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: "Enter \"Brom\" as the hero's name"
    - step: "Choose Warrior"
    - step: "Enter an age of 41"
    - step: "Tick Map as well and confirm"
    - step: "Select Rivertown as the home town"
    - step: "Switch permadeath on and submit"
    - see: "name=Brom class=Warrior age=41 gear=[Torch,Map] home=Riverside permadeath=true"

- name: ok_prompts_interrupt_b
  spawn: prompts-demo
  steps:
    - step: "Answer Zed"
    - expect: "The classes include Warrior, Mage and Rogue"
    - step: "Hit ctrl-c"
    - expect: "The process ends with exit code 1"

- name: bad_prompts_interrupt_b
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: "Answer Zed"
    - expect: "The classes include Warrior, Mage and Ranger"
    - step: "Hit ctrl-c"
    - expect: "The process ends with exit code 1"

- name: ok_prompts_mage
  spawn: prompts-demo
  steps:
    - step: "Name the hero Elowen"
    - step: "class Mage"
    - step: "Enter age 31"
    - step: "Add Map to the starting gear and confirm"
    - step: "Choose Riverside as home town"
    - step: "Leave permadeath off and submit"
    - see: "name=Elowen class=Mage age=31 gear=[Torch,Map] home=Riverside permadeath=false"

- name: bad_prompts_mage
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: "Name the hero Elowen"
    - step: "class Mage"
    - step: "Enter age 31"
    - step: "Add Map to the starting gear and confirm"
    - step: "Choose Riverdale as home town"
    - step: "Leave permadeath off and submit"
    - see: "name=Elowen class=Mage age=31 gear=[Torch,Map] home=Riverside permadeath=false"

- name: ok_prompts_young_b
  spawn: prompts-demo
  steps:
    - step: "Given I enter \"Pip\" as the hero name"
    - step: "And I select \"Rogue\""
    - step: "When I enter 12 for the age"
    - expect: "Then I see that heroes must be at least 16"

- name: bad_prompts_young_b
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: "Given I enter \"Pip\" as the hero name"
    - step: "And I select \"Rogue\""
    - step: "When I enter 12 for the age"
    - expect: "Then I see that heroes must be at least 18"

- name: ok_prompts_warrior
  spawn: prompts-demo
  steps:
    - step: "Enter Brann as the hero's name"
    - step: "Select Warrior"
    - step: "Enter 45"
    - step: "Untick Torch, tick Rope and Healing potion, then submit"
    - step: "Type Iron and press Enter"
    - step: "Switch permadeath on and confirm"
    - see: "class=Warrior age=45 gear=[Rope,Healing potion] home=Ironhold permadeath=true"

- name: bad_prompts_warrior
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: "Enter Brann as the hero's name"
    - step: "Select Paladin"
    - step: "Enter 45"
    - step: "Untick Torch, tick Rope and Healing potion, then submit"
    - step: "Type Iron and press Enter"
    - step: "Switch permadeath on and confirm"
    - see: "class=Warrior age=45 gear=[Rope,Healing potion] home=Ironhold permadeath=true"

- name: ok_prompts_abort
  spawn: prompts-demo
  steps:
    - step: "I write the name Zed and press enter"
    - step: "Press down"
    - expect: "Mage is described as casting spells"
    - step: "Press ctrl-c"
    - expect: "The program finishes with exit status 1"

- name: bad_prompts_abort
  spawn: prompts-demo
  timeout: 2
  steps:
    - step: "I write the name Zed and press enter"
    - step: "Press down"
    - expect: "Mage is described as picking locks"
    - step: "Press ctrl-c"
    - expect: "The program finishes with exit status 1"
