# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_select_whole_drink
  spawn: select-demo
  steps:
    - step: Choose Cappuccino
    - step: Enter 2 for sugars
    - step: Enter the name Noor
    - step: Press y
    - expect: The program finishes without error
    - see: drink=Cappuccino sugars=2 name=Noor takeaway=y

- name: bad_select_whole_drink
  spawn: select-demo
  timeout: 2
  steps:
    - step: Choose Cappuccino
    - step: Enter 2 for sugars
    - step: Enter the name Noor
    - step: Press y
    - expect: The program finishes with an error
    - see: drink=Cappuccino sugars=2 name=Noor takeaway=y

- name: ok_select_out_of_range
  spawn: select-demo
  steps:
    - expect: Option 4 is Latte
    - step: Enter 9
    - expect: It complains "No such drink"
    - step: Pick the last option
    - expect: It says goodbye and exits

- name: bad_select_out_of_range
  spawn: select-demo
  timeout: 2
  steps:
    - expect: Option 3 is Latte
    - step: Enter 9
    - expect: It complains "No such drink"
    - step: Pick the last option
    - expect: It says goodbye and exits

- name: ok_select_default_sugar
  spawn: select-demo
  steps:
    - step: Order a Double espresso
    - step: Skip the sugars question by pressing enter
    - expect: The machine asks for the name on the cup
    - step: Answer "Li Wei"
    - step: Answer n
    - expect: The last line starts with "Brewing"
    - see: drink=Double espresso sugars=0 name=Li Wei takeaway=n

- name: bad_select_default_sugar
  spawn: select-demo
  timeout: 2
  steps:
    - step: Order a Double espresso
    - step: Skip the sugars question by pressing enter
    - expect: The machine asks for the name on the cup
    - step: Answer "Li Wei"
    - step: Answer n
    - expect: The last line starts with "Office"
    - see: drink=Double espresso sugars=0 name=Li Wei takeaway=n

- name: ok_select_typing_does_not_submit
  spawn: select-demo
  steps:
    - expect: Hot chocolate comes after Latte
    - step: Type 5
    - expect: The screen does not contain "Sugars"
    - step: Press the Enter key
    - expect: The screen contains "Sugars"

- name: bad_select_typing_does_not_submit
  spawn: select-demo
  timeout: 2
  steps:
    - expect: Hot chocolate comes after Latte
    - step: Type 5
    - expect: The screen contains "Sugars"
    - step: Press the Enter key
    - expect: The screen contains "Sugars"

- name: ok_select_invalid_number
  spawn: select-demo
  steps:
    - step: Enter 9
    - expect: "It says \"No such drink: 9\" and asks again"
    - step: Choose Latte
    - step: Enter 2 for sugars, then enter Kim as the name
    - step: Press y
    - expect: The summary shows drink=Latte

- name: bad_select_invalid_number
  spawn: select-demo
  timeout: 2
  steps:
    - step: Enter 9
    - expect: "It says \"No such drink: 9\" and asks again"
    - step: Choose Latte
    - step: Enter 2 for sugars, then enter Kim as the name
    - step: Press y
    - expect: The summary shows drink=Cappuccino

- name: ok_select_quit_option
  spawn: select-demo
  steps:
    - expect: The menu lists six numbered options.
    - step: Choose the Quit option.
    - expect: The script prints "Goodbye." and exits successfully.

- name: bad_select_quit_option
  spawn: select-demo
  timeout: 2
  steps:
    - expect: The menu lists seven numbered options.
    - step: Choose the Quit option.
    - expect: The script prints "Goodbye." and exits successfully.

- name: ok_select_double_espresso
  spawn: select-demo
  steps:
    - step: Select "Double espresso" from the drinks menu.
    - step: Press Enter to keep the default number of sugars.
    - step: When asked for the name on the cup, enter "Noor".
    - step: Press "n" at the take-away prompt.
    - see: drink=Double espresso sugars=0 name=Noor takeaway=n

- name: bad_select_double_espresso
  spawn: select-demo
  timeout: 2
  steps:
    - step: Select "Espresso" from the drinks menu.
    - step: Press Enter to keep the default number of sugars.
    - step: When asked for the name on the cup, enter "Noor".
    - step: Press "n" at the take-away prompt.
    - see: drink=Double espresso sugars=0 name=Noor takeaway=n

- name: ok_select_cocoa
  spawn: select-demo
  steps:
    - step: I fancy a Hot chocolate, so choose that
    - step: 3 sugars
    - step: The name on the cup is Bea
    - step: Yes, it's to take away
    - expect: It's brewing with 3 sugars
    - see: drink=Hot chocolate

- name: bad_select_cocoa
  spawn: select-demo
  timeout: 2
  steps:
    - step: I fancy a Hot chocolate, so choose that
    - step: 3 sugars
    - step: The name on the cup is Bea
    - step: Yes, it's to take away
    - expect: It's brewing with 2 sugars
    - see: drink=Hot chocolate

- name: ok_select_by_name_refused
  spawn: select-demo
  steps:
    - expect: Cappuccino is number 3 in the menu
    - step: Write "tea" and press Enter
    - expect: The machine answers there is no such drink
    - step: Now enter 1
    - expect: It asks about the sugars

- name: bad_select_by_name_refused
  spawn: select-demo
  timeout: 2
  steps:
    - expect: Cappuccino is number 4 in the menu
    - step: Write "tea" and press Enter
    - expect: The machine answers there is no such drink
    - step: Now enter 1
    - expect: It asks about the sugars

- name: ok_select_latte
  spawn: select-demo
  steps:
    - expect: The menu shows six numbered options
    - step: Select Latte
    - step: Answer 1 to the sugars prompt
    - step: Put "Jo" as the name on the cup and hit enter
    - step: Say yes to take away
    - see: drink=Latte sugars=1 name=Jo takeaway=y

- name: bad_select_latte
  spawn: select-demo
  timeout: 2
  steps:
    - expect: The menu shows seven numbered options
    - step: Select Latte
    - step: Answer 1 to the sugars prompt
    - step: Put "Jo" as the name on the cup and hit enter
    - step: Say yes to take away
    - see: drink=Latte sugars=1 name=Jo takeaway=y

- name: ok_select_quit
  spawn: select-demo
  steps:
    - expect: Tea is not on the menu
    - step: Choose Quit
    - expect: The output ends with "Goodbye."
    - expect: The program exits cleanly

- name: bad_select_quit
  spawn: select-demo
  timeout: 2
  steps:
    - expect: Espresso is not on the menu
    - step: Choose Quit
    - expect: The output ends with "Goodbye."
    - expect: The program exits cleanly

- name: ok_select_latte_b
  spawn: select-demo
  steps:
    - step: "Choose Latte"
    - step: "Enter 2 for sugars"
    - step: "Give the name Omar"
    - step: "Press y for take away"
    - expect: "A Latte is brewing for Omar"

- name: bad_select_latte_b
  spawn: select-demo
  timeout: 2
  steps:
    - step: "Choose Latte"
    - step: "Enter 2 for sugars"
    - step: "Give the name Omar"
    - step: "Press y for take away"
    - expect: "A Cappuccino is brewing for Omar"

- name: ok_select_unknown
  spawn: select-demo
  steps:
    - step: "Enter 9"
    - expect: "The machine says there is no such drink"
    - step: "Select Quit"
    - expect: "It says goodbye and exits successfully"

- name: bad_select_unknown
  spawn: select-demo
  timeout: 2
  steps:
    - step: "Enter 9"
    - expect: "The machine says there is no such drink"
    - step: "Select Quit"
    - expect: "It says goodbye and exits with an error"

- name: ok_select_double
  spawn: select-demo
  steps:
    - step: "Order a Double espresso"
    - step: "Keep the default for sugars"
    - step: "Enter \"Ann\" as the name on the cup"
    - step: "Answer n to take away"
    - see: "drink=Double espresso sugars=0 name=Ann takeaway=n"

- name: bad_select_double
  spawn: select-demo
  timeout: 2
  steps:
    - step: "Order a Double mocha"
    - step: "Keep the default for sugars"
    - step: "Enter \"Ann\" as the name on the cup"
    - step: "Answer n to take away"
    - see: "drink=Double espresso sugars=0 name=Ann takeaway=n"

- name: ok_select_menu
  spawn: select-demo
  steps:
    - expect: "Hot chocolate is option 5"
    - step: "Answer with 5"
    - expect: "The machine asks about sugars"

- name: bad_select_menu
  spawn: select-demo
  timeout: 2
  steps:
    - expect: "Hot chocolate is option 4"
    - step: "Answer with 5"
    - expect: "The machine asks about sugars"

- name: ok_select_latte_c
  spawn: select-demo
  steps:
    - step: "Order a Latte"
    - step: "2 sugars please"
    - step: "Put Jo on the cup"
    - step: "Press y for take away"
    - expect: "A Latte is brewing"
    - see: "drink=Latte sugars=2 name=Jo takeaway=y"

- name: bad_select_latte_c
  spawn: select-demo
  timeout: 2
  steps:
    - step: "Order a Latte"
    - step: "2 sugars please"
    - step: "Put Jo on the cup"
    - step: "Press y for take away"
    - expect: "A Cappuccino is brewing"
    - see: "drink=Latte sugars=2 name=Jo takeaway=y"

- name: ok_select_unknown_b
  spawn: select-demo
  steps:
    - step: "Enter 9"
    - expect: "The machine says there's no such drink"
    - step: "Choose Quit"
    - expect: "It says goodbye and exits successfully"

- name: bad_select_unknown_b
  spawn: select-demo
  timeout: 2
  steps:
    - step: "Enter 9"
    - expect: "The machine says there's no such drink"
    - step: "Choose Quit"
    - expect: "It says goodbye and exits with an error"

- name: ok_select_double_b
  spawn: select-demo
  steps:
    - expect: "Cappuccino is option 3"
    - step: "Choose Double espresso"
    - step: "Accept the default for sugars"
    - step: "Enter \"Anne Marie\" as the name on the cup"
    - step: "Answer n"
    - see: "drink=Double espresso sugars=0 name=Anne Marie takeaway=n"

- name: bad_select_double_b
  spawn: select-demo
  timeout: 2
  steps:
    - expect: "Cappuccino is option 4"
    - step: "Choose Double espresso"
    - step: "Accept the default for sugars"
    - step: "Enter \"Anne Marie\" as the name on the cup"
    - step: "Answer n"
    - see: "drink=Double espresso sugars=0 name=Anne Marie takeaway=n"

- name: ok_select_cocoa_b
  spawn: select-demo
  steps:
    - step: "OK so let's pick the Hot chocolate"
    - step: "Enter 1 for sugars"
    - step: "Type Max"
    - expect: "It hasn't started brewing yet"

- name: bad_select_cocoa_b
  spawn: select-demo
  timeout: 2
  steps:
    - step: "OK so let's pick the Hot chocolate"
    - step: "Enter 1 for sugars"
    - step: "Type Max"
    - expect: "It is now asking about take away"

- name: ok_select_by_label
  spawn: select-demo
  steps: [choose: Double espresso, see: Sugars, press: Enter, press: Enter, choose: "No", see: drink=Double espresso]

- name: ok_select_with_its_own_prompt
  spawn: [bash, -c, 'select size in Small Medium Large; do echo "Size $size."; break; done']
  steps: [choose: Medium, see: Size Medium.]

- name: ok_select_in_columns
  spawn: [bash, -c, 'select n in {a..z}{pple,corn}; do echo "Got $n."; break; done']
  steps: [choose: ucorn, see: Got ucorn.]

- name: bad_select_in_columns  # part of a label
  spawn: select-demo
  timeout: 2
  steps: [choose: Hot]
