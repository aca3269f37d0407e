//! The rules of a key that neither ends the game nor undoes: redrawing, the player's move and the snake's.

use super::board::NOWHERE;
use super::game::{Game, Turn};
use super::steering::Goal;
use super::{Judged, Rule};
use crate::games::treasure::map::{Cell, Map, Pieces, Step};
use crate::games::treasure::rules::{self, Command, Key};

/// † Whether a step from one cell to its neighbour passes diagonally between two walls.
pub fn squeezes(map: &Map, from: Cell, to: Cell) -> bool {
    [Cell { row: from.row, ..to }, Cell { row: to.row, ..from }]
        .iter()
        .all(|corner| map.walls.contains(corner))
}

/// Whether the snake has a step that every reading of the handout allows.
pub fn must_step(map: &Map, pieces: Pieces) -> bool {
    rules::snake_steps(map, pieces).into_iter().any(|to| !squeezes(map, pieces.snake, to))
}

pub fn step_between(from: Cell, to: Cell) -> Step {
    Step(to.row as isize - from.row as isize, to.column as isize - from.column as isize)
}

impl Game<'_> {
    /// † A snake with nowhere to go may make a correct program search for ever.
    pub fn would_strand_the_snake(&self, key: Key) -> bool {
        let Some(player) = self.destination(key).filter(|_| self.pieces.snake != NOWHERE) else {
            return false;
        };
        player.grids_away(self.pieces.snake) > 1
            && player != self.map.treasure
            && !must_step(&self.map, self.pieces)
    }

    /// 3.3: each action clears the screen and prints the map again.
    pub fn judge_redraw(&self, turn: &Turn) -> Judged {
        let fault = match turn.boards {
            // No other rule can be judged without a board either.
            0 if turn.due.is_some() => "there is no board on the screen after this key",
            _ if !self.judges(Rule::Redraw) => return Ok(()),
            _ if turn.due.is_some() && self.terminal.seen().printed.trim().is_empty() => {
                "the board was not printed again"
            }
            2.. => "the screen was not cleared, so the old board is still on it",
            _ if self.board.places_of('P').count() > 1 => "the player leaves a trail",
            _ if self.board.places_of('~').count() > 1 => "the snake leaves a trail",
            _ => return Ok(()),
        };
        Err(self.foul(
            Some(turn),
            fault,
            "Every action must update the map, clear the screen and print the map again.",
        ))
    }

    pub fn judge_move(&mut self, key: Key, turn: &Turn) -> Judged {
        let moved = self.pieces.player != turn.pieces.player;
        if self.judges(Rule::Movement) {
            self.judge_player(turn)?;
        }
        self.remember(turn, moved);
        let refusals = self.refusals.entry((turn.pieces.player, key.0)).or_default();
        *refusals = if moved || turn.due.is_none() { 0 } else { *refusals + 1 };
        if moved {
            self.reached.insert(Goal::Move);
            self.reached.extend((self.pieces.lantern != turn.pieces.lantern).then_some(Goal::TakeLantern));
            self.learn_control(key, step_between(turn.pieces.player, self.pieces.player));
        } else if turn.command.is_some() && turn.due.is_none() {
            self.reached.insert(Goal::Bump);
        }
        if turn.command.is_some() && self.judges(Rule::Snake) && turn.pieces.snake != NOWHERE {
            self.judge_snake(turn, moved)?;
        }
        self.track_snake(turn, moved)
    }

    /// 3.6.1: one cell the key's way, unless a wall or the border is there. Other keys change nothing.
    fn judge_player(&self, turn: &Turn) -> Judged {
        let (from, to) = (turn.pieces.player, self.pieces.player);
        let fault = match (turn.command, turn.due) {
            (None, _) if self.board != turn.board => "a key that is no command changed the board",
            (_, due) if to == due.unwrap_or(from) => return Ok(()),
            (_, Some(_)) if to == from => "the player did not move",
            _ if self.map.walls.contains(&to) => "the player walked into a wall",
            (Some(Command::Move(step)), None)
                if step_between(from, to) != step && from.manhattan_distance(to) > 1 =>
            {
                "the player went through a wall or the border"
            }
            _ if from.manhattan_distance(to) > 1 => "the player moved more than one cell",
            _ => "the player went the wrong way",
        };
        let allowed = if turn.command.is_none() {
            turn.board.clone()
        } else {
            self.board_with(Pieces { player: turn.due.unwrap_or(from), ..self.pieces })
        };
        let rule = "`w`, `s`, `a` and `d` move the player one cell up, down, left and right, unless a wall or the border is in the way. Other keys change nothing.";
        Err(self.foul_against(Some(turn), fault, rule, &allowed))
    }

    /// So that a program with its keys mixed up can still be steered.
    fn learn_control(&mut self, key: Key, step: Step) {
        let [Some(pressed), Some(owner)] = [
            self.controls.iter().position(|control| control.0 == key),
            self.controls.iter().position(|control| control.1 == step),
        ] else {
            return;
        };
        (self.controls[owner].1, self.controls[pressed].1) = (self.controls[pressed].1, step);
    }

    /// 3.6.3: one step to any free neighbour, each time that the player moves.
    fn judge_snake(&mut self, turn: &Turn, moved: bool) -> Judged {
        let (from, to) = (turn.pieces.snake, self.pieces.snake);
        // Close to the player the bite decides, and in the dark `track_snake` does.
        if [turn.pieces.player, self.pieces.player].iter().any(|player| player.grids_away(from) <= 1)
            || (to == NOWHERE && self.board.looks_dark())
        {
            return Ok(());
        }
        let waiting = Pieces { snake: from, ..self.pieces };
        let steps = if moved { rules::snake_steps(&self.map, waiting) } else { vec![from] };
        self.reached.extend(moved.then_some(Goal::SnakeStep));
        let only_diagonals = steps.iter().all(|step| step.manhattan_distance(from) == 2);
        let fault = match to {
            _ if steps.contains(&to) || (to == from && !must_step(&self.map, waiting)) => {
                self.directions.count(&self.map, from, to, if moved { &steps } else { &[] });
                return Ok(());
            }
            // The player's own move is another rule's.
            _ if !moved && turn.due.is_some() => return Ok(()),
            _ if !moved => "the snake moved although the player did not",
            NOWHERE => "the snake is no longer on the board",
            _ if to == from && only_diagonals => "the snake did not move, though a diagonal was free",
            _ if to == from => "the snake did not move",
            _ if to.grids_away(from) == 2 => "the snake moved two cells",
            _ if to.grids_away(from) > 2 => "the snake jumped across the board",
            _ if Some(to) == waiting.lantern => "the snake stepped on the lantern",
            _ if to == self.map.treasure => "the snake stepped on the treasure",
            _ => "the snake stepped into a wall",
        };
        let cells: Vec<String> =
            steps.iter().map(|cell| format!("({}, {})", cell.row, cell.column)).collect();
        let rule = format!(
            "Each time the player moves, the snake takes one step to any of its eight neighbours that is not a wall, the \
             treasure or the lantern. As (row, column), it was allowed to be at {}.",
            cells.join(", ")
        );
        Err(self.foul_against(
            Some(turn),
            fault,
            &rule,
            &self.board_with(Pieces { snake: steps.first().copied().unwrap_or(from), ..waiting }),
        ))
    }
}
