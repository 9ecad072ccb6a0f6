# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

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

- name: bad_textual_fields  # no such button
  spawn: textual-demo
  timeout: 5
  steps: [see: Your full name, choose: Submit]
