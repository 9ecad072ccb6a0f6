# The built-in interpreter cannot read the second sentence. A local model was asked once, and the
# test replays from its cassette with no model.
- name: free_english
  spawn: wizard
  steps:
    - step: Enter 'shop'
    - step: We are writing a Library, so go for that
    - step: Tell it that the author is Ann
    - see: "author name: Ann"
    - step: Select ruff and answer yes
    - see: kind=Library; author=Ann
