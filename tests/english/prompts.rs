use serde_json::{Value, json};

use crate::Batch;

impl Batch {
    /// Exact steps against the `lists` program, which must pass or else fail at the last.
    fn list(&mut self, habits: &str, items: &[&str], steps: Value, passes: bool) {
        let (spawn, count) = ([&["lists", habits], items].concat(), steps.as_array().map(Vec::len));
        self.0.push((
            json!({"spawn": spawn, "timeout": if passes { 20 } else { 2 }, "steps": steps}),
            count.filter(|_| !passes),
        ));
    }
}

const TREES: [&str; 9] = ["Ash", "Beech", "Cedar", "!Date", "Elm", "Fir", "Gum", "Holly", "Ivy"];
/// Every way in which the `lists` program keeps some items out of view.
const SCROLLING: [&str; 8] = [
    "rows=4",
    "rows=4,starts=6",
    "rows=4,pages",
    "rows=5,centres,starts=8",
    "rows=4,wraps,starts=5",
    "rows=4,rotates",
    "rows=4,pages,tall",
    "rows=4,ticks,starts=5",
];

#[test]
fn choose_finds_an_item_however_its_list_scrolls_and_however_late_it_redraws() {
    let mut batch = Batch::default();
    for habits in SCROLLING.into_iter().chain(["rows=4,lag=120", "rows=4,lag=300,ticks,starts=7", "lag=80,wraps"]) {
        for index in [1, 8] {
            let steps = json!([{"choose": TREES[index]}, {"see": format!("Chose item {index},")}]);
            batch.list(habits, &TREES, steps, true);
        }
    }
    for habits in SCROLLING {
        batch.list(habits, &TREES, json!([{"choose": "Date"}]), false);
        batch.list(habits, &TREES, json!([{"choose": "Oak"}]), false);
    }
    let steps =
        json!([{"tick": ["Holly", "Beech", "Elm"]}, {"untick": "Beech"}, {"press": "Enter"}, {"see": "ticked [4, 7]"}]);
    let stale = json!([{"press": ["Down", "Down"]}, {"choose": "Ash"}, {"see": "Chose item 0,"}]);
    batch.list("lag=200", &TREES, stale, true);
    batch.list("rows=4,boxes,lag=90", &TREES, steps, true);
    batch.run();
}

#[test]
fn a_label_is_given_whole_and_its_hint_is_no_part_of_it() {
    let items = [
        "Keep",
        "Delete (all databases)",
        "Copy  to the clipboard",
        r"Move \e[2mto the bin",
        "Open  a.txt",
        "Open  b.txt",
        "🚀 Ship v2 - now",
    ];
    let mut batch = Batch::default();
    for (label, index) in [
        ("Delete (all databases)", 1),
        ("Delete [..]", 1),
        ("Copy", 2),
        ("Copy to the clipboard", 2),
        ("Move", 3),
        ("Open b.txt", 5),
        ("Ship v2 - now", 6),
        ("🚀 Ship [..]", 6),
    ] {
        batch.list("", &items, json!([{"choose": label}, {"see": format!("Chose item {index},")}]), true);
    }
    for label in ["Delete", "keep", "Copy to", "to the bin", "Open", "Ship v2", "🐢 Ship [..]", "[..] the [..]"] {
        batch.list("", &items, json!([{"choose": label}]), false);
    }
    batch.list("boxes", &items, json!([{"tick": "Delete"}]), false);
    batch.list("tall", &TREES, json!([{"choose": "Number 2"}]), false);
    batch.run();
}

#[test]
fn choose_answers_questions_that_take_a_key_or_a_number() {
    let key = "stty -icanon -echo; k=$(dd bs=1 count=1 2>/dev/null); echo; echo got $k.";
    let legend = r"\033[?1049h\033[7mSave it?\n Y\033[0m Yes\n\033[7m N\033[0m No\033[1;10H";
    let mut batch = Batch::default();
    for (script, label, answer) in [
        (r"printf '1) Tea\n2) Coffee\n#? '; read k; echo got $k.".to_owned(), "Coffee", "2"),
        (r"printf 'Drink:\n1) Tea\n2) Coffee\n> '; read k; echo got $k.".to_owned(), "Tea", "1"),
        (format!(r"printf '🎤 Add docs?\n   (y/N) '; {key}"), "Yes", "y"),
        (format!("printf '{legend}'; {key}"), "No", "n"),
    ] {
        let steps = json!([{"choose": label}, {"see": format!("got {answer}.")}]);
        batch.0.push((json!({"spawn": script, "steps": steps}), None));
    }
    for screen in ["> a.py(3)\n-> total *= 7\n(Pdb) ", "1) Tea\n2) Coffee\nYour drink: 1\nName: "] {
        for label in ["a.py(3)", "Tea"] {
            let spawn = json!(["quirks", "draws", screen]);
            batch.0.push((json!({"spawn": spawn, "timeout": 1, "steps": [{"choose": label}]}), Some(1)));
        }
    }
    batch.run();
}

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
            json!(["quirks", "menu", on, off, visible, "Apples", "Pears", "Plums", "Figs", "Dates", "Plums (dried)"])
        };
        batch.passes(menu("6"), &["Select Plums", "= chose Plums."]);
        batch.passes(menu("6"), &["Select 'Apples'", "= chose Apples."]);
        batch.passes(menu("3"), &["Press down twice", "Select 'Apples'", "= chose Apples."]);
        batch.fails(menu("3"), &["Select 'Mangoes'"]);
    }
    let long = json!(["quirks", "menu", "> {}", "  {}", "5", "a1", "b2 (old)", "c3", "d4", "e5", "f6", "b2", "g7"]);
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
        batch.fails(json!(["quirks", "draws", screen]), &["Select Pears"]);
    }
    batch.fails(json!(["quirks", "draws", "Pick:\n> [ ] Apples\n  [ ] Pears\n"]), &["Tick Apples"]);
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
        batch.claims(json!(["quirks", "draws", screen]), &[], same);
    }
    for (screen, claims) in [
        (
            "? Size\n❯ Small\n- Medium (sold out)\n  Large\n",
            "+ Medium is listed but disabled\n+ Medium is not available\n- Medium is available\n- Large is disabled",
        ),
        ("? City\n> Oslo\n  Lima\nv Rome\n", "+ Rome is listed\n- v Rome is highlighted\n- There are 2 options"),
        ("\\e[?25l? Delivery › pickup / \\e[4mcourier", "+ courier is selected\n- pickup is selected"),
        ("\\e[?25l◆  Go on?\n│  ● Yes / ○ No\n└\n", "+ The options are Yes and No\n- No is highlighted"),
        ("Old:\n> Apples\n  Pears\nYour name: ", "+ It asks for my name\n- Apples is highlighted"),
        ("Overwrite? (y/N) ", "+ The default is no\n+ It asks for confirmation\n- The default is yes"),
    ] {
        batch.claims(json!(["quirks", "draws", screen]), &[], claims);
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
