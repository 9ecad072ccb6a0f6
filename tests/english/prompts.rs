use crate::Batch;

#[test]
fn choose_follows_any_kind_of_highlight_through_a_list_that_scrolls() {
    let mut batch = Batch::default();
    for (on, off) in [
        ("» {}", "  {}"),
        ("-> {}", "   {}"),
        ("> {}", "{}"),
        ("☞ {}", "  {}"),
        (r"\e[7m{}", "{}"),
        (r"\e[44m{}", "{}"),
        (r"\e[4m{}", "{}"),
        (r"\e[32m{}", "{}"),
        ("{}", r"\e[2m{}"),
        ("● {}", "○ {}"),
        (r"\e[3m{}", "{}"),
        (r"\e[35m{}", r"\e[36m{}"),
    ] {
        let menu = |visible: &str| {
            serde_json::json!([
                "quirks",
                "menu",
                on,
                off,
                visible,
                "Apples",
                "Pears",
                "Plums",
                "Figs",
                "Dates",
                "Plums (dried)"
            ])
        };
        batch.passes(menu("6"), &["Select Plums", "= chose Plums."]);
        batch.passes(menu("6"), &["Select 'Apples'", "= chose Apples."]);
        batch.passes(menu("3"), &["Press down twice", "Select 'Apples'", "= chose Apples."]);
        batch.fails(menu("3"), &["Select 'Mangoes'"]);
    }
    let long = serde_json::json!([
        "quirks", "menu", "> {}", "  {}", "5", "a1", "b2 (old)", "c3", "d4", "e5", "f6", "b2", "g7"
    ]);
    for (sentence, chosen) in [("Pick f6", "f6"), ("Pick the last option", "g7"), ("Choose 'b2'", "b2")] {
        batch.passes(long.clone(), &[sentence, &format!("= chose {chosen}.")]);
    }
    batch.run();
}

#[test]
fn a_highlight_that_does_not_move_is_not_trusted() {
    let mut batch = Batch::default();
    for screen in [
        "Pick:\n> Apples\n  Pears\n",
        "\\e[?25lPick:\nApples\n\\e[32mPears\\e[0m\nPlums\n",
        "Pick:\nApples\nPears\nPlums\n",
    ] {
        batch.fails(serde_json::json!(["quirks", "draws", screen]), &["Select Pears"]);
    }
    batch.fails(serde_json::json!(["quirks", "draws", "Pick:\n> [ ] Apples\n  [ ] Pears\n"]), &["Tick Apples"]);
    batch.run();
}

#[test]
fn ticks_and_other_states_are_read_however_they_are_drawn() {
    let mut batch = Batch::default();
    let same = "+ Ham is ticked\n+ Egg is highlighted\n+ It asks for toppings\n+ There are 3 options\n- Egg is ticked\n- Ham is highlighted";
    for screen in [
        "? Toppings\n❯◯ Egg\n ◉ Ham\n ◯ Fig\n↑↓ navigate • space select",
        "Toppings:\n » ○ Egg\n   \\e[7m● Ham\\e[0m\n   ○ Fig\n",
        "\\e[?25l? Toppings …\n\\e[2m✔\\e[0m \\e[4mEgg\\e[0m\n\\e[32m✔\\e[0m Ham\n\\e[2m✔\\e[0m Fig\n",
        "\\e[?25l◆  Toppings\n│  ◻ Egg\n│  ◼ \\e[2mHam\\e[0m\n│  \\e[2m◻ Fig\\e[0m\n└\n",
        "  Fig\n >Ham\n> Egg\n  3/3 (1) ────\nToppings> ",
    ] {
        batch.claims(serde_json::json!(["quirks", "draws", screen]), &[], same);
    }
    for (screen, claims) in [
        (
            "? Size\n❯ Small\n- Medium (sold out)\n  Large\n",
            "+ Medium is listed but disabled\n+ Medium is not available\n- Medium is available\n- Large is disabled",
        ),
        (
            "? City\n> Oslo\n  Lima\nv Rome\n",
            "+ Rome is listed\n- Paris is not listed\n- There are 3 options\n- The last option is Rome",
        ),
        ("\\e[?25l? Delivery › pickup / \\e[4mcourier", "+ courier is selected\n- pickup is selected"),
        ("\\e[?25l◆  Go on?\n│  ● Yes / ○ No\n└\n", "+ The options are Yes and No\n- No is highlighted"),
        ("Old:\n> Apples\n  Pears\nYour name: ", "+ It asks for my name\n- Apples is highlighted"),
        ("Overwrite? (y/N) ", "+ The default is no\n+ It asks for confirmation\n- The default is yes"),
    ] {
        batch.claims(serde_json::json!(["quirks", "draws", screen]), &[], claims);
    }
    batch.run();
}

#[test]
#[ignore = "needs the programs of corpus/install on PATH"]
fn any_field_of_a_form_is_filled_by_name_and_the_form_is_sent_once() {
    let mut batch = Batch::default();
    batch.passes(
        "form-demo",
        &["Enter Byron as the surname", "Enter Ada as the first name and press Enter", "= Badge: Ada/Byron/Freelance"],
    );
    batch.passes("form-demo", &["Move to Surname", "Type Zhao", "? The Surname field contains Zhao"]);
    batch.fails("form-demo", &["Type Ada", "? The Surname field contains Ada"]);
    batch.fails("form-demo", &["Enter 'Ada' as the nickname"]);
    batch.run();
}

#[test]
#[ignore = "needs fzf"]
fn a_search_under_a_header_keeps_its_only_match() {
    let search = "echo \"got $(printf 'main\\nlogin\\nlogout\\n' | fzf --reverse --header 'Which branch?')\"";
    let mut batch = Batch::default();
    batch.passes(search, &["Search for logout and pick the match", "= got logout"]);
    batch.fails(search, &["Type log", "? Just login is left"]);
    batch.run();
}
