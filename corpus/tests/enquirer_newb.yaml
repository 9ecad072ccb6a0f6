# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_enquirer_whole_order
  spawn: enquirer-demo
  steps:
    - step: I choose the Classic crust
    - step: I tick Olives and Ham
    - step: I press Enter
    - step: I select Delivery
    - step: I enter "Sam" as the name for the order
    - step: I answer yes
    - see: toppings=[Olives,Ham] delivery=true name=Sam receipt=true

- name: bad_enquirer_whole_order
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: I choose the Stuffed crust
    - step: I tick Olives and Ham
    - step: I press Enter
    - step: I select Delivery
    - step: I enter "Sam" as the name for the order
    - step: I answer yes
    - see: toppings=[Olives,Ham] delivery=true name=Sam receipt=true

- name: ok_enquirer_toppings_start_empty
  spawn: enquirer-demo
  steps:
    - step: Pick the first option
    - expect: There are 6 toppings to choose from
    - expect: Nothing is ticked yet
    - step: Toggle Mushrooms
    - expect: Mushrooms is ticked and Olives is not

- name: bad_enquirer_toppings_start_empty
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: Pick the first option
    - expect: There are 6 toppings to choose from
    - expect: Nothing is ticked yet
    - step: Toggle Mushrooms
    - expect: Mushrooms and Olives are both ticked

- name: ok_enquirer_sold_out
  spawn: enquirer-demo
  steps:
    - expect: Customers are greeted with "Welcome to Luigi's Pizza"
    - expect: The Stuffed crust is sold out
    - step: Press Down 2 times
    - expect: '"Gluten free" is highlighted'

- name: bad_enquirer_sold_out
  spawn: enquirer-demo
  timeout: 2
  steps:
    - expect: Customers are greeted with "Welcome to Luigi's Pizza"
    - expect: The Classic crust is sold out
    - step: Press Down 2 times
    - expect: '"Gluten free" is highlighted'

- name: ok_enquirer_pickup
  spawn: enquirer-demo
  steps:
    - step: select Gluten free
    - step: check "Salt and pepper", press enter
    - step: choose Pickup
    - step: accept the suggested name
    - step: no receipt
    - see: crust=Gluten free toppings=[Salt and pepper] delivery=false name=Guest receipt=false

- name: bad_enquirer_pickup
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: select Gluten free
    - step: check "Salt and pepper", press enter
    - step: choose Dine in
    - step: accept the suggested name
    - step: no receipt
    - see: crust=Gluten free toppings=[Salt and pepper] delivery=false name=Guest receipt=false

- name: ok_enquirer_delivery_order
  spawn: enquirer-demo
  steps:
    - step: Select the Gluten free crust
    - step: Tick Olives and "Salt and pepper", then hit enter
    - step: Switch to Delivery and confirm
    - step: Enter Priya as the name
    - step: Answer y to the receipt question
    - expect: The output includes "receipt=true"

- name: bad_enquirer_delivery_order
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: Select the Gluten free crust
    - step: Tick Olives and "Salt and pepper", then hit enter
    - step: Switch to Delivery and confirm
    - step: Enter Priya as the name
    - step: Answer n to the receipt question
    - expect: The output includes "receipt=true"

- name: ok_enquirer_sold_out_b
  spawn: enquirer-demo
  steps:
    - expect: Stuffed is marked as sold out
    - step: Go with Thin
    - expect: The toppings list contains Mushrooms, Ham and Pineapple

- name: bad_enquirer_sold_out_b
  spawn: enquirer-demo
  timeout: 2
  steps:
    - expect: Classic is marked as sold out
    - step: Go with Thin
    - expect: The toppings list contains Mushrooms, Ham and Pineapple

- name: ok_enquirer_guest_pickup
  spawn: enquirer-demo
  steps:
    - step: Select "Classic" as the crust.
    - step: Select the Ham and Pineapple toppings, and press Enter to continue.
    - step: Keep Pickup selected and press Enter.
    - step: Accept the default name for the order.
    - step: Answer "No" when asked to print a receipt.
    - expect: The order confirmation should show the name Guest.
    - see: crust=Classic toppings=[Ham,Pineapple] delivery=false

- name: bad_enquirer_guest_pickup
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: Select "Classic" as the crust.
    - step: Select the Ham and Pineapple toppings, and press Enter to continue.
    - step: Keep Pickup selected and press Enter.
    - step: Accept the default name for the order.
    - step: Answer "No" when asked to print a receipt.
    - expect: The order confirmation should show the name Luigi.
    - see: crust=Classic toppings=[Ham,Pineapple] delivery=false

- name: ok_enquirer_skip_disabled
  spawn: enquirer-demo
  steps:
    - expect: The welcome message for Luigi's Pizza is displayed.
    - step: Press the Down key two times.
    - expect: The highlight should be on "Gluten free".
    - step: Press Enter to confirm the selection.
    - expect: The "Add toppings" prompt should appear.

- name: bad_enquirer_skip_disabled
  spawn: enquirer-demo
  timeout: 2
  steps:
    - expect: The welcome message for Luigi's Pizza is displayed.
    - step: Press the Down key two times.
    - expect: The highlight should be on "Stuffed".
    - step: Press Enter to confirm the selection.
    - expect: The "Add toppings" prompt should appear.

- name: ok_enquirer_hungry
  spawn: enquirer-demo
  steps:
    - step: Thin crust please
    - step: I'll have mushrooms and onions, so tick those two and press enter
    - step: Choose Delivery
    - step: Put the order under the name Big Al
    - step: No receipt, thanks
    - expect: The order is placed with Mushrooms and Onions
    - see: delivery=true

- name: bad_enquirer_hungry
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: Thin crust please
    - step: I'll have mushrooms and onions, so tick those two and press enter
    - step: Choose Delivery
    - step: Put the order under the name Big Al
    - step: No receipt, thanks
    - expect: The order is placed with Mushrooms and Olives
    - see: delivery=true

- name: ok_enquirer_change_mind
  spawn: enquirer-demo
  steps:
    - step: pick Classic
    - step: check Pineapple
    - step: actually no, uncheck Pineapple and check Ham
    - step: hit return
    - expect: the toppings answer is Ham
    - expect: it wants to know how I'll get it

- name: bad_enquirer_change_mind
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: pick Classic
    - step: check Pineapple
    - step: actually no, uncheck Pineapple and check Ham
    - step: hit return
    - expect: the toppings answer is Pineapple
    - expect: it wants to know how I'll get it

- name: ok_enquirer_toggle
  spawn: enquirer-demo
  steps:
    - step: Choose Thin
    - step: Please tick the Pineapple and the Onions, after press enter
    - expect: The program ask "How will you get it?"
    - step: Press the right arrow and then enter
    - step: Insert the name Giulia and press enter
    - step: Respond no
    - expect: The order is placed with "delivery=true"
    - see: crust=Thin toppings=[Onions,Pineapple] delivery=true name=Giulia receipt=false

- name: bad_enquirer_toggle
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: Choose Thin
    - step: Please tick the Pineapple and the Onions, after press enter
    - expect: The program ask "How will you get it?"
    - step: Press the right arrow and then enter
    - step: Insert the name Giulia and press enter
    - step: Respond no
    - expect: The order is placed with "delivery=false"
    - see: crust=Thin toppings=[Onions,Pineapple] delivery=true name=Giulia receipt=false

- name: ok_enquirer_crust_list
  spawn: enquirer-demo
  steps:
    - expect: The first crust is Thin and the last is Gluten free
    - step: Select the second one
    - expect: Ham is one of the toppings
    - expect: Anchovies are not offered

- name: bad_enquirer_crust_list
  spawn: enquirer-demo
  timeout: 2
  steps:
    - expect: The first crust is Thin and the last is Classic
    - step: Select the second one
    - expect: Ham is one of the toppings
    - expect: Anchovies are not offered

- name: ok_enquirer_sold_out_c
  spawn: enquirer-demo
  steps:
    - expect: "Stuffed is marked as sold out"
    - step: "Choose Gluten free"
    - expect: "The customer is offered toppings including Olives and Ham"

- name: bad_enquirer_sold_out_c
  spawn: enquirer-demo
  timeout: 2
  steps:
    - expect: "Classic is marked as sold out"
    - step: "Choose Gluten free"
    - expect: "The customer is offered toppings including Olives and Ham"

- name: ok_enquirer_order
  spawn: enquirer-demo
  steps:
    - step: "Let's have the Classic crust"
    - step: "Tick Ham and Pineapple (yes, really) and press enter"
    - step: "Choose Delivery"
    - step: "Leave the name as Guest"
    - step: "Say yes to the receipt"
    - see: "crust=Classic toppings=[Ham,Pineapple] delivery=true name=Guest receipt=true"

- name: bad_enquirer_order
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: "Let's have the Classic crust"
    - step: "Tick Ham and Pineapple (yes, really) and press enter"
    - step: "Choose Delivery"
    - step: "Leave the name as Luigi"
    - step: "Say yes to the receipt"
    - see: "crust=Classic toppings=[Ham,Pineapple] delivery=true name=Guest receipt=true"

- name: ok_enquirer_toppings
  spawn: enquirer-demo
  steps:
    - step: "Take the Thin crust"
    - step: "Check Mushrooms and Onions"
    - expect: "Mushrooms and Onions are selected"
    - step: "Press Enter to go on"
    - expect: "I'm asked how I will get it"

- name: bad_enquirer_toppings
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: "Take the Thin crust"
    - step: "Check Mushrooms and Onions"
    - expect: "Mushrooms and Olives are selected"
    - step: "Press Enter to go on"
    - expect: "I'm asked how I will get it"

- name: ok_enquirer_pickup_b
  spawn: enquirer-demo
  steps:
    - step: "select \"Gluten free\""
    - step: "tick \"Salt and pepper\" + enter"
    - step: "select Pickup"
    - step: "enter Bea for the order name"
    - step: "no receipt"
    - expect: "order is placed under the name Bea"

- name: bad_enquirer_pickup_b
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: "select \"Gluten free\""
    - step: "tick \"Salt and pepper\" + enter"
    - step: "select Pickup"
    - step: "enter Bea for the order name"
    - step: "no receipt"
    - expect: "order is placed under the name Guest"

- name: ok_enquirer_delivery
  spawn: enquirer-demo
  steps:
    - step: "Pick the Gluten free crust"
    - step: "Tick Olives and Ham, then confirm"
    - step: "Choose Delivery"
    - step: "Enter Marco as the name for the order"
    - step: "Answer yes to the receipt"
    - expect: "The order is placed for Marco"
    - see: "crust=Gluten free toppings=[Olives,Ham] delivery=true"

- name: bad_enquirer_delivery
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: "Pick the Gluten free crust"
    - step: "Tick Olives and Ham, then confirm"
    - step: "Choose Delivery"
    - step: "Enter Marco as the name for the order"
    - step: "Answer yes to the receipt"
    - expect: "The order is placed for Guest"
    - see: "crust=Gluten free toppings=[Olives,Ham] delivery=true"

- name: ok_enquirer_soldout
  spawn: enquirer-demo
  steps:
    - expect: "Stuffed crust is shown as sold out"
    - step: "Choose Classic"
    - expect: "I am asked to add toppings"

- name: bad_enquirer_soldout
  spawn: enquirer-demo
  timeout: 2
  steps:
    - expect: "Stuffed crust is shown as sold out"
    - step: "Choose Stuffed"
    - expect: "I am asked to add toppings"

- name: ok_enquirer_salt
  spawn: enquirer-demo
  steps:
    - step: "thin crust"
    - step: "Tick \"Salt and pepper\" and \"Onions\", then press enter"
    - step: "Go for Pickup"
    - step: "Keep the suggested name"
    - step: "Decline the receipt"
    - expect: "The order is under the name Guest"
    - see: "delivery=false name=Guest receipt=false"

- name: bad_enquirer_salt
  spawn: enquirer-demo
  timeout: 2
  steps:
    - step: "thin crust"
    - step: "Tick \"Salt and pepper\" and \"Onions\", then press enter"
    - step: "Go for Pickup"
    - step: "Keep the suggested name"
    - step: "Decline the receipt"
    - expect: "The order is under the name Luigi"
    - see: "delivery=false name=Guest receipt=false"

- name: ok_enquirer_toppings_b
  spawn: enquirer-demo
  steps:
    - expect: "Luigi's Pizza welcomes the customer"
    - step: "Select Classic"
    - expect: "There are six toppings to choose from, including Pineapple"
    - step: "Tick Mushrooms"
    - expect: "Mushrooms is ticked"

- name: bad_enquirer_toppings_b
  spawn: enquirer-demo
  timeout: 2
  steps:
    - expect: "Luigi's Pizza welcomes the customer"
    - step: "Select Classic"
    - expect: "There are six toppings to choose from, including Pepperoni"
    - step: "Tick Mushrooms"
    - expect: "Mushrooms is ticked"

- name: ok_enquirer_multiselect
  spawn: enquirer-demo
  steps:
    - choose: Classic
    - see: Add toppings
    - tick: [Ham, Olives, Mushrooms, Onions, Pineapple, Salt and pepper]
    - untick: [Onions, Mushrooms, Pineapple, Salt and pepper]
    - press: Enter
    - choose: Delivery
    - see: Name for the order
    - press: Enter
    - choose: "No"
    - see: toppings=[Olives,Ham] delivery=true

- name: bad_enquirer_multiselect  # disabled
  spawn: enquirer-demo
  timeout: 3
  steps: [choose: Stuffed]
