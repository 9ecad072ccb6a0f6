# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_inquire_scrolls_to_the_city
  spawn: inquire-demo
  steps:
    - step: Enter "Maria Lopez" as the passenger name
    - step: Select Vienna
    - step: Enter 2 for the number of seats
    - step: Check "Quiet coach" and confirm
    - step: Say no to the return journey
    - see: passenger=Maria Lopez to=Vienna seats=2 options=[Quiet coach] return=false

- name: bad_inquire_scrolls_to_the_city
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: Enter "Maria Lopez" as the passenger name
    - step: Select Venice
    - step: Enter 2 for the number of seats
    - step: Check "Quiet coach" and confirm
    - step: Say no to the return journey
    - see: passenger=Maria Lopez to=Vienna seats=2 options=[Quiet coach] return=false

- name: ok_inquire_name_is_required
  spawn: inquire-demo
  steps:
    - expect: Given the passenger name prompt is displayed
    - step: When I press Enter without typing anything
    - expect: Then I should see "A name is required"
    - expect: And I should not see "Where are you going?"

- name: bad_inquire_name_is_required
  spawn: inquire-demo
  timeout: 2
  steps:
    - expect: Given the passenger name prompt is displayed
    - step: When I press Enter without typing anything
    - expect: Then I should not see "A name is required"
    - expect: And I should not see "Where are you going?"

- name: ok_inquire_filter_cities
  spawn: inquire-demo
  steps:
    - step: Give "Jon" as passenger name and press enter
    - expect: Antwerp is the first destination
    - step: Type "ber"
    - expect: Both Berlin and Bern are offered
    - step: Go with Bern
    - expect: The next question is how many seats

- name: bad_inquire_filter_cities
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: Give "Jon" as passenger name and press enter
    - expect: Antwerp is the first destination
    - step: Type "ber"
    - expect: Both Berlin and Basel are offered
    - step: Go with Bern
    - expect: The next question is how many seats

- name: ok_inquire_bad_seat_count
  spawn: inquire-demo
  steps:
    - step: Enter 'Ada'
    - step: Choose the last city in the list
    - step: Enter 'x'
    - expect: The validation message "Please type a whole number" appears
    - step: Press backspace, type 4 and press enter
    - step: Tick Window seat, Bicycle space and Hot meal, and submit
    - step: Answer yes to "Add a return journey?"
    - see: passenger=Ada to=Zurich seats=4 options=[Window seat,Bicycle space,Hot meal] return=true

- name: bad_inquire_bad_seat_count
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: Enter 'Ada'
    - step: Choose the last city in the list
    - step: Enter 'x'
    - expect: The validation message "Please type a whole number" appears
    - step: Press backspace, type 4 and press enter
    - step: Tick Window seat, Bicycle space and Cold meal, and submit
    - step: Answer yes to "Add a return journey?"
    - see: passenger=Ada to=Zurich seats=4 options=[Window seat,Bicycle space,Hot meal] return=true

- name: ok_inquire_name_required
  spawn: inquire-demo
  steps:
    - step: Submit the passenger name empty
    - expect: The "A name is required" error is displayed
    - step: Enter Dana Whitfield
    - expect: The destination list shows up with Antwerp highlighted

- name: bad_inquire_name_required
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: Submit the passenger name empty
    - expect: The "A name is required" error is displayed
    - step: Enter Dana Whitfield
    - expect: The destination list shows up with Basel highlighted

- name: ok_inquire_vienna_return
  spawn: inquire-demo
  steps:
    - step: Enter "Tom Reed" as the passenger name
    - step: Choose Vienna from the list
    - step: Enter 3 for the number of seats
    - step: Check Quiet coach and Hot meal, then submit
    - step: Answer yes to the return journey
    - see: to=Vienna seats=3 options=[Quiet coach,Hot meal]

- name: bad_inquire_vienna_return
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: Enter "Tom Reed" as the passenger name
    - step: Choose Vienna from the list
    - step: Enter 3 for the number of seats
    - step: Check Window seat and Hot meal, then submit
    - step: Answer yes to the return journey
    - see: to=Vienna seats=3 options=[Quiet coach,Hot meal]

- name: ok_inquire_filter_cities_b
  spawn: inquire-demo
  steps:
    - step: When prompted for the passenger name, enter "Helen Park".
    - step: Type "Ber" to filter the list of destinations.
    - expect: The list should be narrowed to Berlin and Bern.
    - step: Select "Bern".
    - expect: The seat count prompt appears with a default value of 1.

- name: bad_inquire_filter_cities_b
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: When prompted for the passenger name, enter "Helen Park".
    - step: Type "Ber" to filter the list of destinations.
    - expect: The list should be narrowed to Berlin and Bern.
    - step: Select "Bern".
    - expect: The seat count prompt appears with a default value of 2.

- name: ok_inquire_seats_validation
  spawn: inquire-demo
  steps:
    - step: Enter "Omar Aziz" in the Passenger name field.
    - step: Select Geneva as the destination.
    - step: Enter an invalid seat count, such as "many".
    - expect: Verify that the validation message "Please type a whole number" appears.
    - expect: The travel options should not be displayed yet.

- name: bad_inquire_seats_validation
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: Enter "Omar Aziz" in the Passenger name field.
    - step: Select Geneva as the destination.
    - step: Enter an invalid seat count, such as "many".
    - expect: Verify that the validation message "Please type a whole number" appears.
    - expect: The travel options should now be displayed.

- name: ok_inquire_customer_trip
  spawn: inquire-demo
  steps:
    - step: The customer gives her name as Lucia Ferri
    - step: She picks Milan
    - step: She wants 2 seats, so enter 2
    - step: She ticks Bicycle space and continues
    - expect: She is told that returns are 20% cheaper
    - step: She declines the return journey
    - see: passenger=Lucia Ferri to=Milan seats=2

- name: bad_inquire_customer_trip
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: The customer gives her name as Lucia Ferri
    - step: She picks Milan
    - step: She wants 2 seats, so enter 2
    - step: She ticks Bicycle space and continues
    - expect: She is told that returns are 25% cheaper
    - step: She declines the return journey
    - see: passenger=Lucia Ferri to=Milan seats=2

- name: ok_inquire_far_down_list
  spawn: inquire-demo
  steps:
    - step: Please write Jonas for the name and press Enter
    - expect: Zurich is not yet visible in the list
    - step: Please choose the city Zurich
    - step: Let the default for the seats and press Enter
    - expect: It must appear the options Window seat and Hot meal

- name: bad_inquire_far_down_list
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: Please write Jonas for the name and press Enter
    - expect: Zurich is already visible in the list
    - step: Please choose the city Zurich
    - step: Let the default for the seats and press Enter
    - expect: It must appear the options Window seat and Hot meal

- name: ok_inquire_defaults
  spawn: inquire-demo
  steps:
    - step: I enter "Olu Ade" in the passenger name field
    - step: I select "Munich" as my destination
    - step: I accept the default number of seats
    - expect: I should see 4 travel options
    - step: I continue without selecting any
    - expect: I should see the hint "Returns are 20% cheaper"
    - step: I answer "yes"
    - see: passenger=Olu Ade to=Munich seats=1 options=[] return=true

- name: bad_inquire_defaults
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: I enter "Olu Ade" in the passenger name field
    - step: I select "Munich" as my destination
    - step: I accept the default number of seats
    - expect: I should see 3 travel options
    - step: I continue without selecting any
    - expect: I should see the hint "Returns are 20% cheaper"
    - step: I answer "yes"
    - see: passenger=Olu Ade to=Munich seats=1 options=[] return=true

- name: ok_inquire_moving_down
  spawn: inquire-demo
  steps:
    - step: enter Eve
    - expect: Zurich isn't visible
    - step: down x3
    - expect: Bern is highlighted
    - step: enter
    - expect: asks "How many seats?"

- name: bad_inquire_moving_down
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: enter Eve
    - expect: Zurich isn't visible
    - step: down x3
    - expect: Berlin is highlighted
    - step: enter
    - expect: asks "How many seats?"

- name: ok_inquire_required
  spawn: inquire-demo
  steps:
    - step: "Submit the passenger name without typing anything"
    - expect: "An error says a name is required"
    - step: "Enter Ada Byron"
    - expect: "It asks where I'm going"

- name: bad_inquire_required
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: "Submit the passenger name without typing anything"
    - expect: "An error says a destination is required"
    - step: "Enter Ada Byron"
    - expect: "It asks where I'm going"

- name: ok_inquire_trip
  spawn: inquire-demo
  steps:
    - step: "Enter \"Tom\" as passenger"
    - step: "Select Bern"
    - step: "Ask for 3 seats"
    - step: "Tick Quiet coach and Hot meal, then hit Enter"
    - step: "Say no to the return journey"
    - expect: "The booking is for 3 seats to Bern"

- name: bad_inquire_trip
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: "Enter \"Tom\" as passenger"
    - step: "Select Bern"
    - step: "Ask for 3 seats"
    - step: "Tick Quiet coach and Hot meal, then hit Enter"
    - step: "Say no to the return journey"
    - expect: "The booking is for 3 seats to Berlin"

- name: ok_inquire_seats
  spawn: inquire-demo
  steps:
    - step: "Put in Lena for the name and press enter"
    - step: "Choose Zurich as destination"
    - step: "Answer \"two\" for the number of seats"
    - expect: "I get told to type a whole number"

- name: bad_inquire_seats
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: "Put in Lena for the name and press enter"
    - step: "Choose Zurich as destination"
    - step: "Answer \"2\" for the number of seats"
    - expect: "I get told to type a whole number"

- name: ok_inquire_discount
  spawn: inquire-demo
  steps:
    - step: "When the user enters the name \"Raj\""
    - step: "And picks \"Milan\""
    - step: "And accepts the default number of seats"
    - step: "And continues without any travel options"
    - expect: "Then a hint says returns are 20% cheaper"

- name: bad_inquire_discount
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: "When the user enters the name \"Raj\""
    - step: "And picks \"Milan\""
    - step: "And accepts the default number of seats"
    - step: "And continues without any travel options"
    - expect: "Then a hint says returns are 25% cheaper"

- name: ok_inquire_vienna
  spawn: inquire-demo
  steps:
    - step: "Enter Ada Byron as the passenger"
    - step: "Select Vienna"
    - step: "Ask for 3 seats"
    - step: "Check Quiet coach and Hot meal and confirm"
    - step: "Say yes to the return journey"
    - see: "passenger=Ada Byron to=Vienna seats=3 options=[Quiet coach,Hot meal] return=true"

- name: bad_inquire_vienna
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: "Enter Ada Byron as the passenger"
    - step: "Select Vienna"
    - step: "Ask for 3 seats"
    - step: "Check Quiet coach and Cold meal and confirm"
    - step: "Say yes to the return journey"
    - see: "passenger=Ada Byron to=Vienna seats=3 options=[Quiet coach,Hot meal] return=true"

- name: ok_inquire_required_b
  spawn: inquire-demo
  steps:
    - step: "When I submit the name empty"
    - expect: "Then I should be told that a name is required"
    - step: "When I enter \"Bo\""
    - expect: "Then the list of destinations is shown with Antwerp highlighted"

- name: bad_inquire_required_b
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: "When I submit the name empty"
    - expect: "Then I should be told that a name is required"
    - step: "When I enter \"Bo\""
    - expect: "Then the list of destinations is shown with Basel highlighted"

- name: ok_inquire_seats_b
  spawn: inquire-demo
  steps:
    - step: "Passenger name is Li Wei"
    - step: "Choose Bern"
    - step: "Enter \"two\" for the seats"
    - expect: "The user is asked to type a whole number"

- name: bad_inquire_seats_b
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: "Passenger name is Li Wei"
    - step: "Choose Bern"
    - step: "Enter \"two\" for the seats"
    - expect: "The user is asked for travel options"

- name: ok_inquire_defaults_b
  spawn: inquire-demo
  steps:
    - step: "Enter \"Noor\""
    - step: "We're going to Zurich, so pick that"
    - step: "One seat is fine, keep the default"
    - step: "Skip the travel options"
    - expect: "The help says that returns are 20% cheaper"
    - step: "Answer no"
    - see: "passenger=Noor to=Zurich seats=1 options=[] return=false"

- name: bad_inquire_defaults_b
  spawn: inquire-demo
  timeout: 2
  steps:
    - step: "Enter \"Noor\""
    - step: "We're going to Zurich, so pick that"
    - step: "One seat is fine, keep the default"
    - step: "Skip the travel options"
    - expect: "The help says that returns are 25% cheaper"
    - step: "Answer no"
    - see: "passenger=Noor to=Zurich seats=1 options=[] return=false"
