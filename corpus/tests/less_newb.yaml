# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_less_search
  spawn: less-demo
  steps:
    - expect: '"Breadmaster 3000 manual" is visible'
    - step: Type "/E42" and press Enter
    - expect: I can see "the lid is open"
    - step: Press q to quit
    - see: Manual closed.

- name: bad_less_search
  spawn: less-demo
  timeout: 2
  steps:
    - expect: '"Breadmaster 3000 manual" is visible'
    - step: Type "/E42" and press Enter
    - expect: I can see "the lid is closed"
    - step: Press q to quit
    - see: Manual closed.

- name: ok_less_next_page
  spawn: less-demo
  steps:
    - expect: Chapter 3 is not on the screen
    - step: Press space
    - expect: 'The screen shows "Chapter 3: Cleaning"'
    - step: Quit the pager
    - expect: The exit code is 0

- name: bad_less_next_page
  spawn: less-demo
  timeout: 2
  steps:
    - expect: Chapter 3 is not on the screen
    - step: Press space
    - expect: 'The screen shows "Chapter 1: Unpacking"'
    - step: Quit the pager
    - expect: The exit code is 0

- name: ok_less_to_the_end
  spawn: less-demo
  steps:
    - step: Press G to jump to the end
    - expect: '"Thank you for reading." and "(END)" are both visible'
    - expect: The title "Breadmaster 3000 manual" is gone
    - step: Press g
    - expect: '"Chapter 1: Unpacking" is back on the screen'

- name: bad_less_to_the_end
  spawn: less-demo
  timeout: 2
  steps:
    - step: Press G to jump to the end
    - expect: '"Thank you for reading." and "(END)" are both visible'
    - expect: 'The heading "Chapter 5: Warranty" is gone'
    - step: Press g
    - expect: '"Chapter 1: Unpacking" is back on the screen'

- name: ok_less_find_a_word
  spawn: less-demo
  steps:
    - step: Search for "dishwasher"
    - expect: The page says to never put the pan in a dishwasher
    - step: Hit q
    - expect: The program terminates normally

- name: bad_less_find_a_word
  spawn: less-demo
  timeout: 2
  steps:
    - step: Search for "dishwasher"
    - expect: The page says to always put the pan in a dishwasher
    - step: Hit q
    - expect: The program terminates normally

- name: ok_less_search_error
  spawn: less-demo
  steps:
    - step: Search for "E42"
    - expect: The screen says the lid is open
    - step: Quit the pager
    - see: Manual closed.

- name: bad_less_search_error
  spawn: less-demo
  timeout: 2
  steps:
    - step: Search for "E42"
    - expect: The screen says the lid is closed
    - step: Quit the pager
    - see: Manual closed.

- name: ok_less_end_and_back
  spawn: less-demo
  steps:
    - step: Press G to jump to the end
    - expect: "\"Thank you for reading.\" is visible"
    - step: Press g
    - expect: "I can see \"Chapter 1: Unpacking\""

- name: bad_less_end_and_back
  spawn: less-demo
  timeout: 2
  steps:
    - step: Press G to jump to the end
    - expect: "\"Thank you for reading.\" is visible"
    - step: Press g
    - expect: "I can see \"Chapter 3: Cleaning\""

- name: ok_less_page_forward
  spawn: less-demo
  steps:
    - expect: The first line reads "Breadmaster 3000 manual".
    - step: Press the space bar to advance one page.
    - expect: "The heading \"Chapter 3: Cleaning\" should be visible."
    - step: Press `q` to close the manual.
    - expect: The message "Manual closed." is displayed.

- name: bad_less_page_forward
  spawn: less-demo
  timeout: 2
  steps:
    - expect: The first line reads "Breadmaster 3000 manual".
    - step: Press the space bar to advance one page.
    - expect: "The heading \"Chapter 2: Baking\" should be visible."
    - step: Press `q` to close the manual.
    - expect: The message "Manual closed." is displayed.

- name: ok_less_find_warranty
  spawn: less-demo
  steps:
    - step: Type `/Warranty` and press Enter.
    - expect: The manual states that the warranty lasts 2 years.
    - expect: The "Unpacking" chapter is no longer on screen.

- name: bad_less_find_warranty
  spawn: less-demo
  timeout: 2
  steps:
    - step: Type `/Warranty` and press Enter.
    - expect: The manual states that the warranty lasts 3 years.
    - expect: The "Unpacking" chapter is no longer on screen.

- name: ok_less_dishwasher
  spawn: less-demo
  steps:
    - step: I want to know about washing it, so search for dishwasher
    - expect: The manual says never to put the pan in a dishwasher
    - step: That's all I needed, press q
    - expect: The program is finished without error

- name: bad_less_dishwasher
  spawn: less-demo
  timeout: 2
  steps:
    - step: I want to know about washing it, so search for dishwasher
    - expect: The manual says to always put the pan in a dishwasher
    - step: That's all I needed, press q
    - expect: The program is finished without error

- name: ok_less_bottom
  spawn: less-demo
  steps:
    - expect: starts at chapter 1
    - step: jump to the end
    - expect: the thank you line is on screen
    - step: quit
    - see: Manual closed.

- name: bad_less_bottom
  spawn: less-demo
  timeout: 2
  steps:
    - expect: starts at chapter 1
    - step: jump to the end
    - expect: "\"Keep the box for returns.\" is on screen"
    - step: quit
    - see: Manual closed.

- name: ok_less_page_and_back
  spawn: less-demo
  steps:
    - step: Press Page Down
    - expect: 'Should see "Chapter 3: Cleaning"'
    - step: Press Page Up
    - expect: Should see "Keep the box for returns."
    - expect: Should not see "Warranty"

- name: bad_less_page_and_back
  spawn: less-demo
  timeout: 2
  steps:
    - step: Press Page Down
    - expect: 'Should see "Chapter 3: Cleaning"'
    - step: Press Page Up
    - expect: Should see "Keep the box for returns."
    - expect: Should not see "Baking"

- name: ok_less_warranty
  spawn: less-demo
  steps:
    - step: Scroll to the bottom
    - expect: The manual says the warranty lasts 2 years
    - step: Exit by pressing q
    - expect: '"Manual closed." is printed'

- name: bad_less_warranty
  spawn: less-demo
  timeout: 2
  steps:
    - step: Scroll to the bottom
    - expect: The manual says the warranty lasts 3 years
    - step: Exit by pressing q
    - expect: '"Manual closed." is printed'

- name: ok_less_search_b
  spawn: less-demo
  steps:
    - step: "Search for E42"
    - expect: "The manual says E42 means the lid is open"
    - step: "Quit the pager"
    - see: "Manual closed."

- name: bad_less_search_b
  spawn: less-demo
  timeout: 2
  steps:
    - step: "Search for E42"
    - expect: "The manual says E42 means the pan is missing"
    - step: "Quit the pager"
    - see: "Manual closed."

- name: ok_less_end
  spawn: less-demo
  steps:
    - expect: "Chapter 1 is on screen"
    - step: "Jump to the end of the file"
    - expect: "I can see \"Thank you for reading.\""
    - expect: "Chapter 1 isn't visible any more"

- name: bad_less_end
  spawn: less-demo
  timeout: 2
  steps:
    - expect: "Chapter 1 is on screen"
    - step: "Jump to the end of the file"
    - expect: "I can see \"Thank you for reading.\""
    - expect: "Chapter 5 isn't visible any more"

- name: ok_less_page
  spawn: less-demo
  steps:
    - step: "Scroll down one page"
    - expect: "The Cleaning chapter is visible"
    - step: "Press g to go back to the top"
    - expect: "The title Breadmaster 3000 manual is shown again"

- name: bad_less_page
  spawn: less-demo
  timeout: 2
  steps:
    - step: "Scroll down one page"
    - expect: "The Warranty chapter is visible"
    - step: "Press g to go back to the top"
    - expect: "The title Breadmaster 3000 manual is shown again"

- name: ok_less_search_c
  spawn: less-demo
  steps:
    - expect: "The Breadmaster 3000 manual is open"
    - step: "Search for E42"
    - expect: "The text explains that the lid is open"
    - step: "Quit the pager"
    - see: "Manual closed."

- name: bad_less_search_c
  spawn: less-demo
  timeout: 2
  steps:
    - expect: "The Breadmaster 3000 manual is open"
    - step: "Search for E42"
    - expect: "The text explains that the lid is missing"
    - step: "Quit the pager"
    - see: "Manual closed."

- name: ok_less_end_b
  spawn: less-demo
  steps:
    - step: "Jump to the end of the file"
    - expect: "I can see \"Thank you for reading.\""
    - expect: "Chapter 1 is no longer on screen"
    - step: "press q"

- name: bad_less_end_b
  spawn: less-demo
  timeout: 2
  steps:
    - step: "Jump to the end of the file"
    - expect: "I can see \"Thank you for reading.\""
    - expect: "Chapter 5 is no longer on screen"
    - step: "press q"

- name: ok_less_page_b
  spawn: less-demo
  steps:
    - step: "Press space to go down a page"
    - expect: "Chapter 3: Cleaning is visible"
    - step: "Go back to the top"
    - expect: "It says to keep the box for returns"
    - step: "Quit"
    - see: "Manual closed."

- name: bad_less_page_b
  spawn: less-demo
  timeout: 2
  steps:
    - step: "Press space to go down a page"
    - expect: "Chapter 4: Troubleshooting is visible"
    - step: "Go back to the top"
    - expect: "It says to keep the box for returns"
    - step: "Quit"
    - see: "Manual closed."
