# A server in the background, and its client.
defaults:
  needs: python3 --version && curl --version
  files: {site/hello.txt: "hi\n"}

tests:
  - name: serves_a_file_and_logs_the_request
    steps:
      - &serve
        - spawn: python3 -m http.server --bind 127.0.0.1 --directory site 0
        - see_regex: 'port (\d+)'
          capture: port
      - run: curl --silent --fail 127.0.0.1:${port}/hello.txt
        stdout: hi
      - see: GET /hello.txt

  - name: answers_no_one_once_it_is_stopped
    steps:
      - *serve
      - signal: INT
      - exit: 0
      - run: curl --silent 127.0.0.1:${port}/hello.txt
        status: 7
