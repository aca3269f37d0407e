//! Scripts, map files and printed boards.

use proptest::prelude::*;

use super::map_text;
use crate::engine::{Game, Source, transcript};
use crate::games::treasure::rules::{Key, Treasure};
use crate::games::treasure::{map_file, script};
use crate::testing::seeded;

fn keys(text: &str) -> String {
    script::read(text).unwrap().iter().map(|key| key.0).collect()
}

#[test]
fn a_script_is_words_of_keys_each_with_an_optional_count() {
    assert_eq!(keys("ddw\n\n# a comment\ns 3 # another\n"), "ddwsss");
    assert_eq!(keys("d d\tad 2 u"), "ddadadu");
    assert_eq!(keys("7\nx1 <space> 2 <enter> <hash> < >"), "7x1  \n#<>");
}

#[test]
fn a_bad_script_names_its_line_and_cause() {
    let too_many = "wasd 10000\n".repeat(25) + "w";
    for (text, error) in [
        ("d\nd 0", "line 2: expected a repeat count, a number from 1 to 10000, found `0`"),
        ("d -1", "line 1: expected a repeat count, a number from 1 to 10000, found `-1`"),
        ("d 10001", "line 1: expected a repeat count, a number from 1 to 10000, found `10001`"),
        ("\nup", "line 2: `up` would press each of its letters as a key; write `w`"),
        ("<entre>", "line 1: unknown key `<entre>`; did you mean `<enter>`?"),
        ("d<enter>", "line 1: put a space between `<enter>` and the keys beside it"),
        ("dé", "line 1: a key must be printable ASCII, and `é` is not"),
        (&too_many, "line 26: a script may have 1000000 keys at most"),
    ] {
        assert_eq!(script::read(text).unwrap_err().to_string(), error);
    }
}

#[test]
fn a_bad_map_names_its_line_and_cause() {
    for (text, error) in [
        ("\n", "1: the map is empty"),
        ("2\n", "1: expected the number of columns, from 1 to 200, found the end of the line"),
        ("201 3\n", "1: expected the number of rows, from 1 to 200, found `201`"),
        ("2 0\n", "1: expected the number of columns, from 1 to 200, found `0`"),
        ("2 3\n", "1: the map ends where the number of walls should be"),
        ("2 3\n1 2 3\n4 5 0", "2: this line should hold only the number of walls, but goes on with `2`"),
        ("2 3\n2\n1 2 3\n4 5 0", "2: this line says 2 walls, but the map has 1"),
        ("3 3\n1\n1 2 3\n4 5 0", "1: this line says 3 rows, but the map has 2"),
        ("1 3\n1\n1 2 3\n4 5 0", "4: the map goes on, but line 1 says 1 row"),
        ("2 3\n1\n1 2 3\n\n4 5", "5: this row has 2 numbers, but line 1 says 3 columns"),
        ("2 3\n1\n1 2 3\n4 5 6", "4: expected a cell, from 0 to 5, found `6`"),
        ("2 3\n1\n1 2 3\n4 5 3", "4: this is a second player (3); the first is on line 3"),
        ("2 3\n1\n1 2 3\n4 5 4", "4: this is a second snake (4); the first is on line 4"),
        ("2 3\n1\n1 2 0\n4 5 0", "4: the map ends with no player (3)"),
        ("2 3\n1\n1 2 3\n0 5 0", "4: the map ends with no snake (4)"),
        ("2 3\n1\n1 0 3\n4 5 0", "4: the map ends with no lantern (2)"),
        ("2 3\n1\n1 2 3\n4 0 0", "4: the map ends with no treasure (5)"),
    ] {
        assert_eq!(map_file::read(text).unwrap_err().to_string(), format!("map.txt:{error}"));
    }
}

#[test]
fn a_transcript_has_a_board_for_each_key_until_the_end() {
    let source = Source::new("x d d").with_file("map.txt", map_text("P$O~/@.O."));
    let opening = "******\n*P$O~*\n*@ O *\n******\n";
    let won = "******\n* PO~*\n*@ O *\n******\nYou win!\n";
    assert_eq!(transcript::<Treasure>(&source).unwrap(), [opening, opening, won].concat());
}

#[test]
fn only_a_whole_rectangle_of_printable_cells_is_a_board() {
    let read = |text: &str| Treasure::read_frame(&text.lines().collect::<Vec<_>>()).map(|frame| frame.board);
    assert_eq!(read("Hello\n**** \n*0 *\n*P**\n****\nBye"), Some(vec!["0 ".into(), "P*".into()]));
    for broken in ["****\n****", "****\n*P *", "****\n*P*\n****", "****\n|P |\n****", "****\n*\x1b[*\n****"] {
        assert_eq!(read(broken), None, "{broken:?}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_written_script_reads_back(pressed in "([ -~\n]|[wd7 ]{3}){0,30}") {
        let mut text = String::new();
        script::write(&pressed.chars().map(Key).collect::<Vec<_>>(), &mut text);
        prop_assert_eq!(keys(&text), pressed);
    }

    #[test]
    fn a_damaged_map_or_script_plays_or_is_refused_with_a_line(
        script in "[wasdu<>#é0-9 \n-]{0,12}",
        place in 0..30usize,
        damage in "[0-6 \n#é-]{0,2}",
    ) {
        let mut map = map_text("P..O/.@../$..~");
        map.replace_range(place..=place, &damage);
        match transcript::<Treasure>(&Source::new(script).with_file("map.txt", map)) {
            Ok(text) => prop_assert!(text.starts_with("******\n")),
            Err(error) => prop_assert!(["line ", "map.txt:"].iter().any(|place| error.to_string().starts_with(place))),
        }
    }
}
