# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_rich_whole_loan
  spawn: rich-demo
  steps:
    - expect: The table lists Dune, Emma, Beloved and Solaris
    - step: Enter 3
    - step: Fill in the borrower as Priya and submit
    - step: Use the default loan length
    - step: Reply y
    - see: book=Beloved borrower=Priya days=14 reminder=True

- name: bad_rich_whole_loan
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: The table lists Dune, Emma, Beloved and Ulysses
    - step: Enter 3
    - step: Fill in the borrower as Priya and submit
    - step: Use the default loan length
    - step: Reply y
    - see: book=Beloved borrower=Priya days=14 reminder=True

- name: ok_rich_days_must_be_a_number
  spawn: rich-demo
  steps:
    - step: Enter "1" for the book number
    - step: Enter "Tom" for the borrower
    - step: Now let's try entering "two weeks"
    - expect: We should get "Please enter a valid integer number"
    - expect: The program is still running

- name: bad_rich_days_must_be_a_number
  spawn: rich-demo
  timeout: 2
  steps:
    - step: Enter "1" for the book number
    - step: Enter "Tom" for the borrower
    - step: Now let's try entering "two weeks"
    - expect: We should get "Please enter a valid integer number"
    - expect: The program has exited

- name: ok_rich_unknown_book
  spawn: rich-demo
  steps:
    - expect: Solaris is by Stanislaw Lem
    - step: Try book number 7
    - expect: '"Please select one of the available options" appears'
    - step: Enter 4
    - expect: I'm asked for the borrower

- name: bad_rich_unknown_book
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: Solaris is by Frank Herbert
    - step: Try book number 7
    - expect: '"Please select one of the available options" appears'
    - step: Enter 4
    - expect: I'm asked for the borrower

- name: ok_rich_longer_loan
  spawn: rich-demo
  steps:
    - step: Type 2, press Enter
    - step: Type Mr. O'Hara, press Enter
    - step: Set the loan length to 21 and press Enter
    - step: Answer no to the reminder question
    - see: book=Emma borrower=Mr. O'Hara days=21 reminder=False

- name: bad_rich_longer_loan
  spawn: rich-demo
  timeout: 2
  steps:
    - step: Type 2, press Enter
    - step: Type Mr. O'Hara, press Enter
    - step: Set the loan length to 21 and press Enter
    - step: Answer no to the late fee question
    - see: book=Emma borrower=Mr. O'Hara days=21 reminder=False

- name: ok_rich_lend_beloved
  spawn: rich-demo
  steps:
    - expect: The table lists Beloved by Toni Morrison
    - step: Enter 3 as the book number
    - step: Enter "Sam Ortiz" for the borrower
    - step: Keep the default loan length
    - step: Answer n
    - see: book=Beloved borrower=Sam Ortiz days=14 reminder=False

- name: bad_rich_lend_beloved
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: The table lists Beloved by Jane Austen
    - step: Enter 3 as the book number
    - step: Enter "Sam Ortiz" for the borrower
    - step: Keep the default loan length
    - step: Answer n
    - see: book=Beloved borrower=Sam Ortiz days=14 reminder=False

- name: ok_rich_days_not_number
  spawn: rich-demo
  steps:
    - step: Enter 1
    - step: Enter Lee as the borrower
    - step: Enter "two weeks" for the loan length
    - expect: It complains "Please enter a valid integer number"

- name: bad_rich_days_not_number
  spawn: rich-demo
  timeout: 2
  steps:
    - step: Enter 1
    - step: Enter Lee as the borrower
    - step: Type "two weeks" for the loan length
    - expect: It complains "Please enter a valid integer number"

- name: ok_rich_invalid_book
  spawn: rich-demo
  steps:
    - expect: A table titled "Books on the shelf" is displayed.
    - step: Enter "7", which is not a valid book number.
    - expect: The message "Please select one of the available options" is shown.
    - step: Enter "4".
    - expect: The program now prompts for the borrower.

- name: bad_rich_invalid_book
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: A table titled "Books on the shelf" is displayed.
    - step: Enter "7", which is not a valid book number.
    - expect: The message "Please select one of the available options" is shown.
    - step: Enter "4".
    - expect: The program now prompts for the loan length.

- name: ok_rich_custom_loan
  spawn: rich-demo
  steps:
    - expect: The row for Emma should show 1 copy.
    - step: Enter 2 to borrow Emma.
    - step: Specify "Ruth Adler" as the borrower.
    - step: Override the default loan length by entering 21.
    - step: Confirm that a reminder should be sent by answering y.
    - see: book=Emma borrower=Ruth Adler days=21 reminder=True

- name: bad_rich_custom_loan
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: The row for Emma should show 5 copies.
    - step: Enter 2 to borrow Emma.
    - step: Specify "Ruth Adler" as the borrower.
    - step: Override the default loan length by entering 21.
    - step: Confirm that a reminder should be sent by answering y.
    - see: book=Emma borrower=Ruth Adler days=21 reminder=True

- name: ok_rich_librarian
  spawn: rich-demo
  steps:
    - expect: The librarian can see that Solaris was written by Stanislaw Lem
    - step: She enters book number 4
    - step: She puts in Mr Okafor as the borrower
    - step: She makes it a 7 day loan
    - step: She says yes to the reminder
    - see: book=Solaris borrower=Mr Okafor days=7 reminder=True

- name: bad_rich_librarian
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: The librarian can see that Dune was written by Stanislaw Lem
    - step: She enters book number 4
    - step: She puts in Mr Okafor as the borrower
    - step: She makes it a 7 day loan
    - step: She says yes to the reminder
    - see: book=Solaris borrower=Mr Okafor days=7 reminder=True

- name: ok_rich_maybe_reminder
  spawn: rich-demo
  steps:
    - step: Answer 1, then answer Ivo
    - step: Two weeks is fine, keep the default
    - step: Just for fun, answer "maybe" to the reminder question
    - expect: It isn't having that and says "Please enter Y or N"
    - step: Fine, answer n
    - expect: The loan is for 14 days

- name: bad_rich_maybe_reminder
  spawn: rich-demo
  timeout: 2
  steps:
    - step: Answer 1, then answer Ivo
    - step: Two weeks is fine, keep the default
    - step: Just for fun, answer "maybe" to the reminder question
    - expect: It isn't having that and says "Please enter Y or N"
    - step: Fine, answer n
    - expect: The loan is for 7 days

- name: ok_rich_reminder_needs_an_answer
  spawn: rich-demo
  steps:
    - step: Enter book number 1
    - step: Enter borrower "Kofi"
    - expect: The loan length defaults to 14
    - step: Press enter
    - step: Answer "maybe"
    - expect: I get told to enter Y or N
    - step: Fine, answer yes then
    - see: book=Dune borrower=Kofi days=14 reminder=True

- name: bad_rich_reminder_needs_an_answer
  spawn: rich-demo
  timeout: 2
  steps:
    - step: Enter book number 1
    - step: Enter borrower "Kofi"
    - expect: The loan length defaults to 4
    - step: Press enter
    - step: Answer "maybe"
    - expect: I get told to enter Y or N
    - step: Fine, answer yes then
    - see: book=Dune borrower=Kofi days=14 reminder=True

- name: ok_rich_table
  spawn: rich-demo
  steps:
    - expect: A table called "Books on the shelf" is displayed
    - expect: Dune is listed before Beloved
    - expect: The row for Emma shows Jane Austen
    - step: Answer 2
    - expect: There is no traceback

- name: bad_rich_table
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: A table called "Books on the shelf" is displayed
    - expect: Dune is listed before Beloved
    - expect: The row for Emma shows Toni Morrison
    - step: Answer 2
    - expect: There is no traceback

- name: ok_rich_lend
  spawn: rich-demo
  steps:
    - expect: "The table lists Emma by Jane Austen"
    - step: "Enter book number 2"
    - step: "Enter Priya as the borrower"
    - step: "Accept the 14 day default"
    - step: "Answer y to the reminder"
    - see: "book=Emma borrower=Priya days=14 reminder=True"

- name: bad_rich_lend
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: "The table lists Emma by Toni Morrison"
    - step: "Enter book number 2"
    - step: "Enter Priya as the borrower"
    - step: "Accept the 14 day default"
    - step: "Answer y to the reminder"
    - see: "book=Emma borrower=Priya days=14 reminder=True"

- name: ok_rich_invalid
  spawn: rich-demo
  steps:
    - step: "Enter 7"
    - expect: "It asks me to select one of the available options"
    - step: "Enter 4"
    - expect: "Now it wants the borrower"

- name: bad_rich_invalid
  spawn: rich-demo
  timeout: 2
  steps:
    - step: "Enter 7"
    - expect: "It asks me to select one of the available options"
    - step: "Enter 4"
    - expect: "Now it wants the loan length"

- name: ok_rich_days
  spawn: rich-demo
  steps:
    - step: "Answer 1 for the book"
    - step: "Answer \"Chen Wei\" for who borrows it"
    - step: "Enter \"soon\" as the loan length"
    - expect: "A valid integer is requested"
    - step: "Enter 7 instead"
    - step: "Decline the reminder"
    - expect: "Dune is lent to Chen Wei for 7 days"

- name: bad_rich_days
  spawn: rich-demo
  timeout: 2
  steps:
    - step: "Answer 1 for the book"
    - step: "Answer \"Chen Wei\" for who borrows it"
    - step: "Enter \"soon\" as the loan length"
    - expect: "A valid integer is requested"
    - step: "Enter 7 instead"
    - step: "Decline the reminder"
    - expect: "Dune is lent to Chen Wei for 14 days"

- name: ok_rich_shelf
  spawn: rich-demo
  steps:
    - expect: "Beloved has 5 copies"
    - step: "Type 3 and press Enter"
    - expect: "The Borrower prompt appears"

- name: bad_rich_shelf
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: "Solaris has 5 copies"
    - step: "Type 3 and press Enter"
    - expect: "The Borrower prompt appears"

- name: ok_rich_emma
  spawn: rich-demo
  steps:
    - expect: "The table lists Emma by Jane Austen"
    - step: "Enter 2 as the book number"
    - step: "The borrower is Sam Lee"
    - step: "Enter 21 days"
    - step: "Say yes to the reminder"
    - see: "book=Emma borrower=Sam Lee days=21 reminder=True"

- name: bad_rich_emma
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: "The table lists Emma by Toni Morrison"
    - step: "Enter 2 as the book number"
    - step: "The borrower is Sam Lee"
    - step: "Enter 21 days"
    - step: "Say yes to the reminder"
    - see: "book=Emma borrower=Sam Lee days=21 reminder=True"

- name: ok_rich_invalid_b
  spawn: rich-demo
  steps:
    - step: "Enter book number 7"
    - expect: "It asks me to select one of the available options"
    - step: "Enter 4"
    - expect: "The current prompt is Borrower"

- name: bad_rich_invalid_b
  spawn: rich-demo
  timeout: 2
  steps:
    - step: "Enter book number 7"
    - expect: "It asks me to select one of the available options"
    - step: "Enter 4"
    - expect: "The current prompt is Loan length in days"

- name: ok_rich_beloved
  spawn: rich-demo
  steps:
    - expect: "Beloved has 5 copies"
    - step: "Answer 3"
    - step: "Enter \"Priya\" as borrower"
    - step: "Keep the default loan length"
    - step: "No reminder"
    - see: "book=Beloved borrower=Priya days=14 reminder=False"

- name: bad_rich_beloved
  spawn: rich-demo
  timeout: 2
  steps:
    - expect: "Beloved has 3 copies"
    - step: "Answer 3"
    - step: "Enter \"Priya\" as borrower"
    - step: "Keep the default loan length"
    - step: "No reminder"
    - see: "book=Beloved borrower=Priya days=14 reminder=False"

- name: ok_rich_days_b
  spawn: rich-demo
  steps:
    - step: "Enter 1, then enter Hal as the borrower"
    - step: "Enter \"soon\" for the loan length"
    - expect: "It asks for a valid integer"
    - step: "Enter 7"
    - step: "Answer y"
    - expect: "Dune is lent to Hal for 7 days"

- name: bad_rich_days_b
  spawn: rich-demo
  timeout: 2
  steps:
    - step: "Enter 1, then enter Hal as the borrower"
    - step: "Enter \"soon\" for the loan length"
    - expect: "It asks for a valid integer"
    - step: "Enter 7"
    - step: "Answer y"
    - expect: "Dune is lent to Hal for 14 days"
