//! The telling shipped cases, against values worked out from the handout.

use super::{boards, shipped};

fn boards_of(id: &str) -> Vec<Vec<String>> {
    boards(&shipped(&format!("{id}/expected.txt")))
}

/// Where `glyph` is on each board of a case, as `row,column`, or `-` where it is not drawn.
fn track(id: &str, glyph: char) -> String {
    let place = |board: &Vec<String>| {
        let mut rows = board.iter().enumerate();
        rows.find_map(|(row, text)| Some(format!("{row},{}", text.find(glyph)?))).unwrap_or("-".into())
    };
    boards_of(id).iter().map(place).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_smallest_map_is_drawn_inside_its_border() {
    let rows = [
        "************",
        "*          *",
        "* P        *",
        "*      @   *",
        "*          *",
        "*  OOOOOO  *",
        "*          *",
        "*          *",
        "*        $ *",
        "*  ~       *",
        "*          *",
        "************",
    ];
    assert_eq!(shipped("map/smallest/expected.txt"), rows.join("\n") + "\n");
}

#[test]
fn the_pieces_go_where_the_handout_says() {
    for (id, glyph, places) in [
        ("movement/up", 'P', "4,9 3,9 2,9"),
        ("movement/wall-left", 'P', "4,9 4,8 4,8 4,8"),
        ("movement/border-bottom", 'P', "12,9 13,9 14,9 14,9 14,9 13,9"),
        ("movement/border-right", 'P', "4,17 4,18 4,19 4,19 4,19 4,18"),
        ("movement/other-keys-are-ignored", 'P', "4,9 4,9 4,9 4,9 4,10 4,10 4,11"),
        ("snake/only-way-is-down-left", '~', "4,9 5,8"),
        ("bite/up-left", '~', "4,9 3,8"),
        ("bite/up-left", 'P', "3,7 -"),
        ("win-lose/walking-onto-the-snake", '~', "10,1 10,2 10,2"),
        ("win-lose/win-ends-the-program", '$', "4,10 -"),
        ("undo/after-a-new-move", 'P', "4,9 4,10 4,11 4,12 4,11 4,10 5,10 6,10 5,10 4,10 4,9"),
        ("undo/past-the-start", 'P', "4,9 4,10 5,10 4,10 4,9 4,9 4,9 4,8"),
        ("undo/lantern-returns", '@', "4,11 4,11 - - - 4,11 4,11"),
        ("undo/second-visit-to-the-lanterns-cell", '@', "4,10 - - - - - 4,10"),
        ("dark/things-come-into-sight", '$', "- - 4,14 4,14 4,14 - -"),
        ("dark/near-snake-is-seen", '~', "10,1 10,2"),
        ("dark/six-is-seen-seven-is-not", '$', "- 4,15"),
        ("rulings/blocked-move-is-not-undone", 'P', "4,9 4,10 4,10 4,9"),
        ("rulings/other-key-is-not-undone", 'P', "4,9 4,10 4,10 4,9"),
        ("rulings/snake-rests-on-the-winning-key", '~', "4,9 4,9"),
        ("rulings/snake-slips-between-walls", '~', "4,9 5,10"),
        ("rulings/bite-between-walls", 'P', "5,11 -"),
        ("rulings/walled-in-snake-stays", '~', "4,9 4,9 4,9"),
        ("rulings/bite-on-the-lanterns-cell", '~', "4,9 4,8"),
        ("rulings/capitals-are-ignored", 'P', "4,9 4,10 4,10 4,10 4,10 4,10 4,10"),
    ] {
        assert_eq!(track(id, glyph), places, "{glyph} in {id}");
    }
}

/// Seed 0 gives 1917395220, 186962567 and 1143786963, which are 4, 7 and 3 modulo 8.
/// In reading order those neighbours are right, down and right, and left.
#[test]
fn the_snake_draws_from_its_neighbours_in_reading_order() {
    assert!(track("snake/open-ground-first-walk", '~').starts_with("4,10 4,11 5,12 5,11 "));
    assert_eq!(track("rulings/undo-does-not-rewind-chance", '~'), "4,10 4,11 4,10 5,11 4,10 4,9 4,10");
    assert_eq!(track("snake/waits-when-the-player-is-blocked", '~').matches("4,10").count(), 3);
}

#[test]
fn the_dark_shows_a_diamond() {
    let board = &boards_of("dark/manhattan-distance")[0];
    let lit: Vec<&str> = board[..9].iter().map(|row| &row[5..14]).collect();
    let diamond = [
        "         ",
        "    .    ",
        "   ...   ",
        "  @....  ",
        " ...P... ",
        "  .....  ",
        "   O..   ",
        "    .    ",
        "         ",
    ];
    assert_eq!(lit, diamond);

    let cells_lit =
        |id| boards_of(id).iter().map(|rows| rows.concat().replace(' ', "").len()).collect::<Vec<_>>();
    assert_eq!(cells_lit("dark/lantern-widens-sight"), [25, 85]);
    // In row 4, the top two rows of the larger diamond, of 1 and 3 cells, are off the map.
    assert_eq!(cells_lit("dark/sight-shrinks-again"), [25, 81, 81, 81, 25]);
}
