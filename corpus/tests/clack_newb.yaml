# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_clack_whole_blog
  spawn: clack-demo
  steps:
    - step: Name the blog "Field Notes" and press enter
    - step: Choose the Magazine theme
    - step: Select RSS feed and Search, then confirm
    - expect: It asks whether to initialize a git repository
    - step: Answer no
    - see: title=Field Notes theme=magazine features=[rss,search] git=false

- name: bad_clack_whole_blog
  spawn: clack-demo
  timeout: 2
  steps:
    - step: Name the blog "Field Notes" and press enter
    - step: Choose the Magazine theme
    - step: Select RSS feed and Search, then confirm
    - expect: It asks whether to install dependencies
    - step: Answer no
    - see: title=Field Notes theme=magazine features=[rss,search] git=false

- name: ok_clack_cancel
  spawn: clack-demo
  steps:
    - expect: The screen shows "What is your blog called?"
    - step: Press Ctrl+C
    - expect: '"Setup cancelled." is displayed'
    - expect: The program exits with code 1

- name: bad_clack_cancel
  spawn: clack-demo
  timeout: 2
  steps:
    - expect: The screen shows "What is your blog called?"
    - step: Press Ctrl+C
    - expect: '"Setup cancelled." is displayed'
    - expect: The program exits successfully

- name: ok_clack_needs_a_feature
  spawn: clack-demo
  steps:
    - step: Leave the name empty and press enter
    - step: Select "Minimal Dark"
    - step: Press enter without ticking anything
    - expect: A warning tells me to select at least one option
    - step: Tick Newsletter and hit Enter
    - step: Accept the default answer
    - see: title=My Blog theme=dark features=[newsletter] git=true

- name: bad_clack_needs_a_feature
  spawn: clack-demo
  timeout: 2
  steps:
    - step: Leave the name empty and press enter
    - step: Select "Minimal Light"
    - step: Press enter without ticking anything
    - expect: A warning tells me to select at least one option
    - step: Tick Newsletter and hit Enter
    - step: Accept the default answer
    - see: title=My Blog theme=dark features=[newsletter] git=true

- name: ok_clack_theme_list
  spawn: clack-demo
  steps:
    - step: I am typing "Mon Journal" and after I press enter
    - expect: The list of themes contains Portfolio
    - expect: There is 4 options
    - step: Go down two times
    - expect: The cursor is on Portfolio

- name: bad_clack_theme_list
  spawn: clack-demo
  timeout: 2
  steps:
    - step: I am typing "Mon Journal" and after I press enter
    - expect: The list of themes contains Portfolio
    - expect: There is 3 options
    - step: Go down two times
    - expect: The cursor is on Portfolio

- name: ok_clack_needs_feature
  spawn: clack-demo
  steps:
    - step: Name the blog "Field Notes"
    - step: Choose the Portfolio theme
    - step: Press Enter without selecting anything
    - expect: It warns me to select at least one option
    - expect: None of the features are checked

- name: bad_clack_needs_feature
  spawn: clack-demo
  timeout: 2
  steps:
    - step: Name the blog "Field Notes"
    - step: Choose the Portfolio theme
    - step: Press Enter without selecting anything
    - expect: It warns me to select at least one option
    - expect: RSS feed is checked

- name: ok_clack_ctrl_c
  spawn: clack-demo
  steps:
    - step: Enter Scratch as the blog name
    - step: Wait for the theme prompt, then hit Ctrl+C
    - expect: The message "Setup cancelled." is shown
    - expect: The process exits with status 1

- name: bad_clack_ctrl_c
  spawn: clack-demo
  timeout: 2
  steps:
    - step: Enter Scratch as the blog name
    - step: Wait for the theme prompt, then hit Ctrl+C
    - expect: The message "Setup complete." is shown
    - expect: The process exits with status 1

- name: ok_clack_default_title
  spawn: clack-demo
  steps:
    - step: Leave the blog name blank and press Enter to use the default.
    - step: Select the "Minimal Dark" theme.
    - step: Select both "RSS feed" and "Search", then submit the selection.
    - step: Decline to initialize a git repository.
    - expect: A "Next steps" note is displayed that includes the command `inkwell serve`.
    - see: title=My Blog theme=dark features=[rss,search] git=false

- name: bad_clack_default_title
  spawn: clack-demo
  timeout: 2
  steps:
    - step: Leave the blog name blank and press Enter to use the default.
    - step: Select the "Minimal" theme.
    - step: Select both "RSS feed" and "Search", then submit the selection.
    - step: Decline to initialize a git repository.
    - expect: A "Next steps" note is displayed that includes the command `inkwell serve`.
    - see: title=My Blog theme=dark features=[rss,search] git=false

- name: ok_clack_toggle_off
  spawn: clack-demo
  steps:
    - step: Enter "Trail Journal" as the name of the blog.
    - step: Choose Magazine.
    - step: Check the Comments and Newsletter options.
    - step: Uncheck Comments.
    - expect: Ensure that Newsletter is checked and Comments is not.

- name: bad_clack_toggle_off
  spawn: clack-demo
  timeout: 2
  steps:
    - step: Enter "Trail Journal" as the name of the blog.
    - step: Choose Magazine.
    - step: Check the Comments and Newsletter options.
    - step: Uncheck Comments.
    - expect: Ensure that Comments is checked and Newsletter is not.

- name: ok_clack_chatty_blog
  spawn: clack-demo
  steps:
    - step: OK so first off, call the blog Crumbs
    - step: I like the look of Magazine, let's take that one
    - step: Just tick Comments and hit enter
    - expect: Now it should be asking about a git repository
    - step: Sure, say yes
    - see: title=Crumbs theme=magazine features=[comments] git=true

- name: bad_clack_chatty_blog
  spawn: clack-demo
  timeout: 2
  steps:
    - step: OK so first off, call the blog Crumbs
    - step: I like the look of Magazine, let's take that one
    - step: Just tick Comments and hit enter
    - expect: Now it should be asking about a database password
    - step: Sure, say yes
    - see: title=Crumbs theme=magazine features=[comments] git=true

- name: ok_clack_themes_listed
  spawn: clack-demo
  steps:
    - step: name it "Zine"
    - expect: "themes on offer: Minimal, Magazine, Portfolio, Minimal Dark"
    - step: arrow down
    - expect: hint says three columns

- name: bad_clack_themes_listed
  spawn: clack-demo
  timeout: 2
  steps:
    - step: name it "Zine"
    - expect: "themes on offer: Minimal, Magazine, Gallery, Minimal Dark"
    - step: arrow down
    - expect: hint says three columns

- name: ok_clack_minimal
  spawn: clack-demo
  steps:
    - step: When I enter "Salt and Light" as the blog name
    - step: And I choose "Minimal"
    - step: And I check "Comments"
    - expect: Then "Comments" should be checked
    - step: When I press Enter and answer Yes
    - expect: Then the next steps mention "inkwell serve"
    - see: title=Salt and Light theme=minimal features=[comments] git=true

- name: bad_clack_minimal
  spawn: clack-demo
  timeout: 2
  steps:
    - step: When I enter "Salt and Light" as the blog name
    - step: And I choose "Minimal"
    - step: And I check "Comments"
    - expect: Then "Search" should be checked
    - step: When I press Enter and answer Yes
    - expect: Then the next steps mention "inkwell serve"
    - see: title=Salt and Light theme=minimal features=[comments] git=true

- name: ok_clack_hint
  spawn: clack-demo
  steps:
    - expect: The intro says create-inkwell
    - step: Go with the default name
    - step: Navigate to Magazine
    - expect: Magazine has the hint "three columns"
    - step: Cancel with Ctrl-C
    - expect: The program quits with exit code 1

- name: bad_clack_hint
  spawn: clack-demo
  timeout: 2
  steps:
    - expect: The intro says create-inkwell
    - step: Go with the default name
    - step: Navigate to Magazine
    - expect: Portfolio has the hint "three columns"
    - step: Cancel with Ctrl-C
    - expect: The program quits with exit code 1

- name: ok_clack_blog
  spawn: clack-demo
  steps:
    - step: "Call the blog \"Night Owl\""
    - step: "Go with the Minimal Dark theme"
    - step: "Tick RSS feed and Search and continue"
    - step: "Decline the git repository"
    - expect: "The next steps mention inkwell serve"
    - see: "title=Night Owl theme=dark features=[rss,search] git=false"

- name: bad_clack_blog
  spawn: clack-demo
  timeout: 2
  steps:
    - step: "Call the blog \"Night Owl\""
    - step: "Go with the Minimal Dark theme"
    - step: "Tick RSS feed and Search and continue"
    - step: "Decline the git repository"
    - expect: "The next steps mention inkwell build"
    - see: "title=Night Owl theme=dark features=[rss,search] git=false"

- name: ok_clack_cancel_b
  spawn: clack-demo
  steps:
    - step: "Enter Scraps"
    - step: "Press Ctrl+C at the theme question"
    - expect: "\"Setup cancelled.\" is displayed"
    - expect: "The exit code is 1"

- name: bad_clack_cancel_b
  spawn: clack-demo
  timeout: 2
  steps:
    - step: "Enter Scraps"
    - step: "Press Ctrl+C at the theme question"
    - expect: "\"Setup cancelled.\" is displayed"
    - expect: "The exit code is 0"

- name: ok_clack_default
  spawn: clack-demo
  steps:
    - step: "Leave the blog name empty and press Enter"
    - step: "Select Magazine"
    - step: "Check Newsletter, then submit"
    - step: "Say yes to git"
    - expect: "The blog is created with the title My Blog"

- name: bad_clack_default
  spawn: clack-demo
  timeout: 2
  steps:
    - step: "Leave the blog name empty and press Enter"
    - step: "Select Magazine"
    - step: "Check Newsletter, then submit"
    - step: "Say yes to git"
    - expect: "The blog is created with the title My Magazine"

- name: ok_clack_features
  spawn: clack-demo
  steps:
    - step: "I enter the title Travel Notes"
    - step: "I choose theme Portfolio"
    - step: "I mark Comments"
    - expect: "Comments is checked"
    - expect: "Search stays unchecked"

- name: bad_clack_features
  spawn: clack-demo
  timeout: 2
  steps:
    - step: "I enter the title Travel Notes"
    - step: "I choose theme Portfolio"
    - step: "I mark Comments"
    - expect: "Comments is checked"
    - expect: "Search is checked too"

- name: ok_clack_travel
  spawn: clack-demo
  steps:
    - step: "Name the blog \"Far and Away\""
    - step: "I'd like the Minimal Dark theme please"
    - step: "Tick RSS feed and Search and press Enter"
    - step: "Yes, initialize git"
    - expect: "The next steps tell me to run inkwell serve"
    - see: "title=Far and Away theme=dark features=[rss,search] git=true"

- name: bad_clack_travel
  spawn: clack-demo
  timeout: 2
  steps:
    - step: "Name the blog \"Far and Away\""
    - step: "I'd like the Minimal Dark theme please"
    - step: "Tick RSS feed and Search and press Enter"
    - step: "Yes, initialize git"
    - expect: "The next steps tell me to run inkwell build"
    - see: "title=Far and Away theme=dark features=[rss,search] git=true"

- name: ok_clack_cancel_c
  spawn: clack-demo
  steps:
    - step: "Enter Scraps as the blog name"
    - expect: "The theme picker is showing"
    - step: "Hit Ctrl+C"
    - expect: "Setup is cancelled and the exit code is 1"

- name: bad_clack_cancel_c
  spawn: clack-demo
  timeout: 2
  steps:
    - step: "Enter Scraps as the blog name"
    - expect: "The theme picker is showing"
    - step: "Hit Ctrl+C"
    - expect: "Setup is cancelled and the exit code is 0"

- name: ok_clack_default_b
  spawn: clack-demo
  steps:
    - step: "Leave the blog name blank and press enter"
    - step: "Choose Magazine"
    - step: "Tick Comments, Newsletter and submit"
    - step: "No git repo, thanks"
    - expect: "The blog is created with the title My Blog"
    - see: "theme=magazine features=[comments,newsletter] git=false"

- name: bad_clack_default_b
  spawn: clack-demo
  timeout: 2
  steps:
    - step: "Leave the blog name blank and press enter"
    - step: "Choose Magazine"
    - step: "Tick Comments, Newsletter and submit"
    - step: "No git repo, thanks"
    - expect: "The blog is created with the portfolio theme"
    - see: "theme=magazine features=[comments,newsletter] git=false"

- name: ok_clack_hint_b
  spawn: clack-demo
  steps:
    - step: "Enter \"Notes\""
    - expect: "Minimal is highlighted, with the hint \"text only\""
    - step: "Select Portfolio"
    - expect: "None of the features is ticked yet"

- name: bad_clack_hint_b
  spawn: clack-demo
  timeout: 2
  steps:
    - step: "Enter \"Notes\""
    - expect: "Minimal is highlighted, with the hint \"text only\""
    - step: "Select Portfolio"
    - expect: "RSS feed is ticked by default"
