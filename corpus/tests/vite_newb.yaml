# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_vite_coloured_menu
  spawn: vite-demo
  steps: [choose: React, choose: JavaScript, choose: ESLint, choose: "No", see: App.jsx]

- name: bad_vite_coloured_menu  # other variant
  spawn: vite-demo
  timeout: 5
  steps: [choose: React, choose: TypeScript, choose: ESLint, choose: "No", see: App.jsx]
