# Short lists, tables and fields, whose highlight is hard to read. Exact steps only.
# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_dialog_menu_of_two
  spawn: &two 'x=$(dialog --stdout --no-tags --menu Fruit 12 40 4 a Apple b Banana); clear; echo "Got $x."'
  steps: [highlighted: Apple, choose: Banana, see: Got b.]
- name: bad_dialog_menu_of_two
  spawn: *two
  steps: [highlighted: Banana]

- name: ok_dialog_field_above_its_buttons
  spawn: &field 'x=$(dialog --stdout --inputbox "Your name" 8 40); clear; echo "Got $x."'
  steps: [asked: Your name, type: Ann, choose: OK, see: Got Ann.]
- name: bad_dialog_field_above_its_buttons
  spawn: *field
  steps: [asked: Your name, type: Ann, choose: Cancel, see: Got Ann.]

- name: ok_bubbletea_items_of_every_page
  spawn: bubbletea-demo
  steps:
    - highlighted: Alder Loop
    - items: [Alder Loop, Beacon Hill, Cairn Ridge, Dipper Falls, Eagle Crag, Fern Hollow, Gorse Moor, Heron Marsh, Ivy Gorge]
- name: bad_bubbletea_items_of_every_page
  spawn: bubbletea-demo
  timeout: 3
  steps:
    - items: [Alder Loop, Beacon Hill, Cairn Ridge, Dipper Falls, Eagle Crag, Fern Hollow, Gorse Moor, Heron Marsh]

- name: ok_tig_selected_row
  spawn: tig-demo
  steps: [see: lexer, press: Down, highlighted: "[..] Write the manual"]
- name: bad_tig_selected_row
  spawn: tig-demo
  timeout: 3
  steps: [see: lexer, press: Down, highlighted: "[..] Drop the cache"]

- name: ok_htop_selected_row
  spawn: htop-demo
  steps: [see: sleep 703, press: Down, highlighted: "[..] sleep 702"]
- name: bad_htop_selected_row
  spawn: htop-demo
  timeout: 3
  steps: [see: sleep 703, press: Down, highlighted: "[..] sleep 701"]

- name: ok_ncdu_row_below_the_parent
  spawn: &tree cd "$TMPDIR" && mkdir -p docs/more && touch docs/note.txt docs/more/inner.txt && ncdu
  steps: [see: /docs, press: Enter, choose: "[..] /more", see: inner.txt]
- name: bad_ncdu_row_below_the_parent
  spawn: *tree
  timeout: 3
  steps: [see: /docs, press: Enter, choose: "[..] /less"]
