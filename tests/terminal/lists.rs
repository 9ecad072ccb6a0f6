use crate::{brief, fails};

#[test]
fn a_list_with_items_out_of_reach_is_not_taken_for_whole() {
    let cities = ["Oslo", "Lima", "Rome"];
    brief().spawn(["quirks", "draws", "? City\n> Oslo\n  Lima\n  Rome\n"]).items(cities);
    let mut flow = brief().spawn(["quirks", "draws", "? City\n> Oslo\n  Lima\nv Rome\n"]);
    fails(flow.try_items(cities), "has more items");
}
