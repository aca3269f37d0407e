//! Every case with points is fair to a program whose snake has its own random numbers.

use std::collections::BTreeSet;
use std::path::Path;

use super::any_snake::{Cell, Fact, Games, Grid, LANTERN, PLAYER, SNAKE, TREASURE, WALL, around};
use super::shipped;
use crate::support::{files_under, repo};

/// How a case's id starts, what the case must exercise, and how it must end. The first match counts.
const CLAIMS: &[(&str, Fact, Fact)] = {
    use Fact::*;
    &[
        ("map/", Opens, KeysRunOut),
        ("redraw/", Moves, KeysRunOut),
        ("movement/wall-", HitsWall, KeysRunOut),
        ("movement/border-", HitsBorder, KeysRunOut),
        ("movement/other-keys", Ignores, KeysRunOut),
        ("movement/enter", Ignores, KeysRunOut),
        ("movement/", Moves, KeysRunOut),
        ("snake/open-ground", SnakeHasSteps(8), KeysRunOut),
        ("snake/only-way", SnakeHasSteps(1), KeysRunOut),
        ("snake/border-", SnakeBeside(None), KeysRunOut),
        ("snake/among-walls", SnakeBeside(Some(WALL)), KeysRunOut),
        ("snake/keeps-off-the-treasure", SnakeBeside(Some(TREASURE)), KeysRunOut),
        ("snake/keeps-off-the-lantern", SnakeBeside(Some(LANTERN)), KeysRunOut),
        ("snake/waits", HitsWall, KeysRunOut),
        ("bite/not-", SnakeTwoAway, KeysRunOut),
        ("bite/", Moves, Bitten),
        ("win-lose/win-", Moves, Wins),
        ("win-lose/beside", Moves, KeysRunOut),
        ("win-lose/walking-onto", Moves, WalksOntoSnake),
        ("win-lose/", Moves, Bitten),
        ("undo/nothing-to-undo", UndoesNothing, KeysRunOut),
        ("undo/past-the-start", UndoesNothing, KeysRunOut),
        ("undo/lantern-", ReturnsLantern, KeysRunOut),
        ("undo/second-visit", ReturnsLantern, KeysRunOut),
        ("dark/sight-shrinks", ReturnsLantern, KeysRunOut),
        ("arguments/", Opens, KeysRunOut),
        ("runs/", Moves, KeysRunOut),
        ("leaks/after-a-loss", Moves, Bitten),
        ("leaks/after-undoing-the-lantern", ReturnsLantern, Wins),
        ("leaks/", Moves, Wins),
        ("snake/all-eight", SnakeHasSteps(8), KeysRunOut),
        ("undo/", Undoes, KeysRunOut),
        ("dark/lantern-", TakesLantern, KeysRunOut),
        ("dark/six-", TakesLantern, KeysRunOut),
        ("dark/near-snake", SnakeInSight, KeysRunOut),
        ("dark/", Opens, KeysRunOut),
    ]
};

struct Case {
    id: String,
    grid: Grid,
    keys: String,
}

impl Case {
    fn read(id: &str) -> Self {
        let script = shipped(&format!("{id}/input.txt")).replace("<enter>", "_").replace("<space>", "_");
        let keys = script.lines().filter(|line| !line.starts_with('#')).map(|line| {
            let (keys, times) = line.split_once(' ').unwrap_or((line, "1"));
            keys.repeat(times.parse().unwrap())
        });
        Self { id: id.into(), grid: Grid::read(&shipped(&format!("{id}/map.txt"))), keys: keys.collect() }
    }

    fn with_points() -> Vec<Self> {
        let root = repo("cases/treasure");
        let scripts = files_under(Path::new(&root)).into_iter().filter(|file| file.ends_with("input.txt"));
        let cases = scripts
            .map(|file| Self::read(file.parent().unwrap().strip_prefix(&root).unwrap().to_str().unwrap()));
        let cases: Vec<Self> = cases.filter(|case| !case.id.starts_with("rulings/")).collect();
        assert!(cases.len() >= 40);
        cases
    }

    fn games(&self) -> Games {
        Games::explore(&self.grid, &self.keys)
    }

    fn assert_claims(&self) {
        let (games, id) = (self.games(), &self.id);
        let (_, rule, ending) = CLAIMS.iter().find(|(start, ..)| id.starts_with(start)).expect(id);
        assert!(games.certain.contains(rule), "{id} may miss {rule:?}");
        assert_eq!(games.endings(), [*ending], "{id}");
        assert_eq!(games.rulings, BTreeSet::new(), "{id}");
    }
}

#[test]
fn each_case_exercises_its_rule_and_ends_alike_whatever_the_snake_does() {
    Case::with_points().iter().for_each(Case::assert_claims);
    assert!(!Case::read("dark/far-snake-is-hidden").games().possible.contains(&Fact::SnakeInSight));
}

/// A program that does not skip the wall count takes it for the first cell, and so has every cell one late.
#[test]
fn a_map_read_one_cell_late_still_exercises_every_other_rule() {
    for mut case in Case::with_points().into_iter().filter(|case| !case.id.starts_with("map/")) {
        let walls = case.grid.cells.iter().filter(|&&number| number == WALL).count();
        assert!(walls > TREASURE.into(), "{}: the count would be taken for a thing", case.id);
        assert_eq!(case.grid.cells.last(), Some(&0), "{}", case.id);
        case.grid.cells.rotate_right(1);
        case.assert_claims();
    }
}

#[test]
fn a_case_uses_no_feature_of_a_later_group() {
    for case in Case::with_points() {
        let (group, facts) = (case.id.split('/').next().unwrap(), case.games().possible);
        let is_dark = shipped(&format!("{}/case.yaml", case.id)).contains("dark: true");
        assert!(
            ["undo", "leaks"].contains(&group)
                || case.id == "dark/sight-shrinks-again"
                || !case.keys.contains('u'),
            "{}",
            case.id
        );
        assert!(
            ["undo", "dark", "leaks"].contains(&group) || !facts.contains(&Fact::TakesLantern),
            "{}",
            case.id
        );
        assert!(group == "dark" || !is_dark, "{}", case.id);
    }
}

#[test]
fn each_map_meets_the_handouts_assumptions() {
    for Case { id, grid, .. } in Case::with_points() {
        let size = (grid.cells.len() / grid.columns, grid.columns);
        assert!(if id.starts_with("map/") { size.0 >= 10 && size.1 >= 10 } else { size == (15, 20) }, "{id}");
        assert!(grid.cells.contains(&WALL), "{id}");
        let is_straight = |from: Cell, to: Cell| from.0 == to.0 || from.1 == to.1;
        assert!(has_path(&grid, PLAYER, TREASURE, is_straight), "{id} cannot be won");
        let is_not_between_walls = |from: Cell, to: Cell| {
            [(from.0, to.1), (to.0, from.1)].iter().any(|&cell| grid.at(cell) != Some(WALL))
        };
        assert!(has_path(&grid, SNAKE, PLAYER, is_not_between_walls), "{id} cannot be lost");
    }
}

/// Whether these steps lead from one piece to another, past no wall, lantern or treasure.
fn has_path(grid: &Grid, from: u8, to: u8, allows: impl Fn(Cell, Cell) -> bool) -> bool {
    let (mut seen, mut frontier) = (BTreeSet::new(), vec![grid.find(from)]);
    while let Some(cell) = frontier.pop() {
        let fresh = around(cell).filter(|&next| allows(cell, next) && seen.insert(next));
        frontier.extend(fresh.filter(|&next| matches!(grid.at(next), Some(0 | PLAYER | SNAKE))));
    }
    seen.contains(&grid.find(to))
}

#[test]
fn the_model_notices_an_unfair_case() {
    let mut reckless = Case::read("bite/not-from-two-cells");
    reckless.keys.push('d');
    assert_eq!(reckless.games().endings(), [Fact::Bitten, Fact::WalksOntoSnake, Fact::KeysRunOut]);
    for (id, ruling) in [
        ("blocked-move-is-not-undone", "undo after a wasted key"),
        ("snake-rests-on-the-winning-key", "a win beside the snake"),
        ("snake-slips-between-walls", "between walls"),
        ("bite-between-walls", "between walls"),
        ("walled-in-snake-stays", "a walled-in snake"),
        ("bite-on-the-lanterns-cell", "a bite on the lantern"),
        ("capitals-are-ignored", "a capital"),
    ] {
        assert_eq!(Case::read(&format!("rulings/{id}")).games().rulings, [ruling].into());
    }
}
