# Exact steps against programs whose lists, forms and questions are hard to read. Model-labelled.

- name: ok_bubbletea_item_of_two_rows
  spawn: bubbletea-demo
  steps: [choose: Cairn Ridge, see: "Trail: Cairn Ridge."]
- name: bad_bubbletea_description_is_no_item
  spawn: bubbletea-demo
  timeout: 3
  steps: [choose: Steep at the end]
- name: ok_bubbletea_alone_on_the_last_page_and_back
  spawn: bubbletea-demo
  steps: [see: Alder Loop, press: End, see: Ivy Gorge, choose: Beacon Hill, see: "Trail: Beacon Hill."]
- name: ok_bubbletea_last_page
  spawn: bubbletea-demo
  steps: [choose: Ivy Gorge, see: "Trail: Ivy Gorge."]
- name: bad_bubbletea_part_of_a_label
  spawn: bubbletea-demo
  timeout: 3
  steps: [choose: Ivy]

- name: ok_vite_coloured_menu
  spawn: vite-demo
  steps: [choose: React, choose: JavaScript, choose: ESLint, choose: "No", see: App.jsx]
- name: bad_vite_other_variant
  spawn: vite-demo
  timeout: 5
  steps: [choose: React, choose: TypeScript, choose: ESLint, choose: "No", see: App.jsx]

- name: ok_dialog_menus_and_lists
  spawn: dialog-demo
  steps:
    - choose: File
    - see: Paper size
    - choose: Legal
    - see: Extras
    - untick: Duplex
    - tick: Punch
    - choose: OK
    - see: Quality
    - choose: Best photo
    - see: test page
    - choose: "No"
    - see: port=File paper=Legal extras=[Punch] quality=3 page=no
- name: ok_dialog_cancel
  spawn: dialog-demo
  steps: [choose: Cancel, see: Setup cancelled, exit: 1]
- name: bad_dialog_description_is_no_label
  spawn: dialog-demo
  timeout: 3
  steps: [choose: For old plotters]

- name: ok_nano_saves
  spawn: nano-demo
  steps: [see: milk, type: "oat ", press: Ctrl+X, choose: "Yes", see: File Name, press: Enter, see: "Note: oat milk."]
- name: ok_nano_discards
  spawn: nano-demo
  steps: [see: milk, type: "oat ", press: Ctrl+X, choose: "No", see: "Note: milk."]
- name: ok_nano_goes_back
  spawn: nano-demo
  steps: [see: milk, type: "oat ", press: Ctrl+X, choose: Cancel, see: Cancelled]
- name: bad_nano_asks_nothing_yet
  spawn: nano-demo
  timeout: 2
  steps: [see: milk, choose: "Yes"]

- name: ok_copier_hint_on_the_next_line
  spawn: copier-demo
  timeout: 20
  steps:
    - see: called?
    - type: atlas
    - press: Enter
    - see: (y/N)
    - choose: "Yes"
    - choose: GPL-3.0
    - see: project=atlas docs=True license=GPL-3.0
- name: bad_copier_name_takes_no_yes
  spawn: copier-demo
  timeout: 5
  steps: [see: called?, choose: "Yes"]

- name: ok_pdb_takes_commands
  spawn: pdb-demo
  steps:
    - see: (Pdb)
    - step: Enter 'p width + 100'
    - see: "104"
    - step: Enter 'list'
    - see: "[EOF]"
    - step: Enter 'continue'
    - see: The area is 20
- name: bad_pdb_arrow_is_no_menu
  spawn: pdb-demo
  timeout: 2
  steps: [see: (Pdb), choose: area = width * 5]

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
- name: bad_enquirer_disabled
  spawn: enquirer-demo
  timeout: 3
  steps: [choose: Stuffed]

- name: ok_textual_form
  spawn: textual-demo
  timeout: 20
  steps:
    - see: Your full name
    - type: Ada
    - tick: Breakfast
    - choose: Suite
    - choose: Save draft
    - see: "Save draft: name=Ada town= breakfast=True room=2"
- name: ok_textual_primary_button
  spawn: textual-demo
  timeout: 20
  steps: [see: Your full name, choose: Save, see: "Save: name= town= breakfast=False"]
- name: ok_textual_fields
  spawn: textual-demo
  timeout: 20
  steps:
    - see: Your full name
    - step: Type 'Bath' in the Town field
    - step: Type 'Ada' in the Name field
    - choose: Save
    - see: name=Ada town=Bath
- name: bad_textual_no_such_button
  spawn: textual-demo
  timeout: 5
  steps: [see: Your full name, choose: Submit]

- name: ok_htop_row
  spawn: htop-demo
  steps: [choose: "[..] sleep 703", press: w, see_regex: 'Command of process \d+ - sleep 703']
- name: bad_htop_no_such_row
  spawn: htop-demo
  timeout: 3
  steps: [choose: "[..] sleep 704"]

- name: ok_ncdu_row
  spawn: ncdu-demo
  steps: [choose: "[..] /letters", see: first-of-letters]
- name: bad_ncdu_other_row
  spawn: ncdu-demo
  timeout: 3
  steps: [choose: "[..] /music", see: first-of-letters]

- name: ok_tig_row
  spawn: tig-demo
  steps: [choose: "[..] Fix the lexer", see: "body of: Fix the lexer"]
- name: bad_tig_several_rows
  spawn: tig-demo
  timeout: 3
  steps: [choose: "[..] the [..]"]

- name: ok_select_by_label
  spawn: select-demo
  steps: [choose: Double espresso, see: Sugars, press: Enter, press: Enter, choose: "No", see: drink=Double espresso]
- name: ok_select_with_its_own_prompt
  spawn: [bash, -c, 'select size in Small Medium Large; do echo "Size $size."; break; done']
  steps: [choose: Medium, see: Size Medium.]
- name: ok_select_in_columns
  spawn: [bash, -c, 'select n in {a..z}{pple,corn}; do echo "Got $n."; break; done']
  steps: [choose: ucorn, see: Got ucorn.]
- name: bad_select_part_of_a_label
  spawn: select-demo
  timeout: 2
  steps: [choose: Hot]
