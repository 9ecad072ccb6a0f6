# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_shipping_express
  spawn: shipping-demo
  steps:
  - step: Enter "Ada Okafor" as the recipient
  - step: Fill in the postcode with 10115 and press Enter
  - step: Pick Express from the services
  - step: Continue without changing the extras
  - expect: It asks me to pay 11 EUR
  - step: Agree to pay
  - expect: A label is printed for Ada Okafor

- name: bad_shipping_express
  spawn: shipping-demo
  timeout: 2
  steps:
  - step: Enter "Ada Okafor" as the recipient
  - step: Fill in the postcode with 10115 and press Enter
  - step: Pick Express from the services
  - step: Continue without changing the extras
  - expect: It asks me to pay 17 EUR
  - step: Agree to pay
  - expect: A label is printed for Ada Okafor

- name: ok_shipping_postcode
  spawn: shipping-demo
  steps:
  - step: Answer Bo for Recipient
  - step: Enter 123 in the Postcode field
  - expect: The validation message "A postcode has five digits" shows up
  - step: Erase what is in the field, then enter 75001
  - expect: The complaint about five digits is gone
  - expect: Economy is the active option

- name: bad_shipping_postcode
  spawn: shipping-demo
  timeout: 2
  steps:
  - step: Answer Bo for Recipient
  - step: Enter 123 in the Postcode field
  - expect: The validation message "A postcode has five digits" shows up
  - step: Erase what is in the field, then enter 75001
  - expect: The complaint about five digits is still there
  - expect: Economy is the active option

- name: ok_shipping_description
  spawn: shipping-demo
  steps:
  - step: Enter Lena and then 20095
  - expect: Drone is marked as grounded
  - step: Move the cursor to Express Plus without selecting it
  - expect: The description says "Arrives tomorrow"
  - expect: '"Arrives in 6 days" is no longer visible'
  - expect: Express Plus comes right after Express

- name: bad_shipping_description
  spawn: shipping-demo
  timeout: 2
  steps:
  - step: Enter Lena and then 20095
  - expect: Drone is marked as grounded
  - step: Move the cursor to Express Plus without selecting it
  - expect: The description says "Arrives tomorrow"
  - expect: '"Arrives in 6 days" is no longer visible'
  - expect: Express Plus comes right after Economy

- name: ok_shipping_unpaid
  spawn: shipping-demo
  steps:
  - step: Enter Yusuf as recipient and 34000 as postcode
  - step: Take the top option
  - step: Put a tick next to Insurance and Gift wrap
  - expect: Three extras are ticked
  - step: Press Enter, and answer no when asked to pay
  - expect: The parcel is held at the counter
  - expect: The command returns 2

- name: bad_shipping_unpaid
  spawn: shipping-demo
  timeout: 2
  steps:
  - step: Enter Yusuf as recipient and 34000 as postcode
  - step: Take the top option
  - step: Put a tick next to Insurance and Gift wrap
  - expect: Only two extras are ticked
  - step: Press Enter, and answer no when asked to pay
  - expect: The parcel is held at the counter
  - expect: The command returns 2

- name: ok_shipping_unsubmitted
  spawn: shipping-demo
  steps:
  - step: Write Marguerite in the Recipient field
  - step: Delete the last 3 characters
  - expect: The field now holds "Marguer"
  - expect: Nothing about a postcode is on screen
  - step: Bail out with control-c
  - expect: It prints "Customer left the queue" and exits with code 130

- name: bad_shipping_unsubmitted
  spawn: shipping-demo
  timeout: 2
  steps:
  - step: Write Marguerite in the Recipient field
  - step: Delete the last 3 characters
  - expect: The field now holds "Marguerite"
  - expect: Nothing about a postcode is on screen
  - step: Bail out with control-c
  - expect: It prints "Customer left the queue" and exits with code 130
