//! Following the pieces from board to board, even when copies of them are drawn too.

use super::board::{Board, NOWHERE};
use super::fault::{Fault, Thing};
use super::game::Game;
use super::rule::Rule;
use super::turn::Turn;
use super::unseen::{Unseen, next_cells};
use crate::games::treasure::map::{Cell, Pieces, Step};
use crate::games::treasure::rules::{Command, Key};

impl Game<'_> {
    /// Reads the screen after a key, and takes its board as the truth.
    pub fn observe(&mut self, key: Key) -> Turn {
        let before = self.pieces;
        let likely = match key.command() {
            Some(Command::Undo) => self.undos.before_last_move().unwrap_or(before),
            _ => Pieces { player: self.destination(key).unwrap_or(before.player), ..before },
        };
        let board_match = self.reader.read(&self.terminal.seen().screen, &self.board_with(likely));
        let board = board_match
            .as_ref()
            .map_or(self.board.clone(), |board_match| self.glyphs.translate(&board_match.board));
        // † A capital may be ignored, or taken as its small letter.
        let key = if board == self.board { key } else { Key(key.0.to_ascii_lowercase()) };
        let mut turn = Turn {
            key,
            command: key.command(),
            due: self.destination(key),
            board: std::mem::replace(&mut self.board, board),
            pieces: before,
            boards: board_match.map_or(0, |board_match| board_match.count),
        };

        let drawn = self.locate('P', &turn.board, before.player, likely.player);
        self.is_player_drawn = drawn.is_some();
        // A program may end without drawing again.
        let player =
            drawn.filter(|&cell| cell != before.player || !self.shows_an_end()).unwrap_or(likely.player);
        let snake = self.locate('~', &turn.board, before.snake, likely.snake).unwrap_or(NOWHERE);
        self.pieces = Pieces { player, snake, lantern: before.lantern.filter(|&lantern| lantern != player) };
        if !self.has_moved && player != before.player {
            self.has_moved = true;
            if self.is_player_drawn && !self.is_dark() {
                self.correct_the_start(&mut turn);
            }
        } else if !self.has_moved && turn.due.is_some() {
            self.prefer_a_blocked_player(&mut turn);
        }
        if !self.is_dark() {
            self.forget_what_is_wiped();
        }
        turn
    }

    /// Where a piece is now: where its character is new, or else where it was or should be.
    fn locate(&self, glyph: char, before: &Board, old: Cell, likely: Cell) -> Option<Cell> {
        let is_at = |cell: Cell| self.board.at(cell) == glyph;
        // In the dark, a stray copy is new when it comes into sight.
        let is_new = |cell: &Cell| before.at(*cell) != glyph && !(self.dark && self.doubtful.contains(cell));
        if let Some(new) =
            self.board.places_of(glyph).filter(is_new).min_by_key(|cell| cell.manhattan_distance(likely))
        {
            return Some(new);
        }
        if is_at(likely) && self.board != *before {
            return Some(likely);
        }
        if is_at(old) {
            return Some(old);
        }
        let is_eaten = glyph == 'P' && self.board.at(likely) == '~';
        self.board.places_of(glyph).find(|cell| !is_eaten && cell.grids_away(old) <= 1)
    }

    /// The first move shows where the pieces really were, whatever the opening board drew.
    fn correct_the_start(&mut self, turn: &mut Turn) {
        let Some(Command::Move(Step(down, right))) = turn.command else { return };
        let (from, to) = (turn.pieces.player, self.pieces.player);
        let origin = to.row.checked_add_signed(-down).zip(to.column.checked_add_signed(-right));
        let is_in_line = if down == 0 { from.row == to.row } else { from.column == to.column };
        let may_be_elsewhere = turn.board.count('P') > 1 || (turn.due.is_some() && !is_in_line);
        if let Some((row, column)) = origin.filter(|_| from.grids_away(to) > 1 && may_be_elsewhere) {
            (turn.pieces.player, turn.due) = (Cell { row, column }, Some(to));
        }
        let (from, to) = (turn.pieces.snake, self.pieces.snake);
        if let Some(left) =
            turn.board.places_of('~').find(|&cell| self.board.at(cell) != '~' && cell.grids_away(to) <= 2)
        {
            turn.pieces.snake = left;
        } else if to != NOWHERE && from.grids_away(to) > 2 {
            turn.pieces.snake = NOWHERE;
        }

        let starts = [
            (Thing::Player, turn.pieces.player, self.file.start.player),
            (Thing::Snake, turn.pieces.snake, self.file.start.snake),
        ];
        for (thing, start, filed) in starts {
            let strays = turn.board.places_of(thing.glyph()).filter(|&cell| cell != start);
            self.doubtful.extend(strays.filter(|&cell| self.board.at(cell) == thing.glyph()));
            if start != filed && turn.board.at(filed) == thing.glyph() {
                self.report(Some(turn), Fault::Misplaced { thing });
                if self.board.at(filed) == thing.glyph() && self.board.count(thing.glyph()) > 1 {
                    self.report(Some(turn), Fault::DrawnTwice { thing });
                }
            }
        }
        self.map.start = turn.pieces;
    }

    /// If nothing has moved yet, the live player may be another one, whose way this key was blocked.
    fn prefer_a_blocked_player(&mut self, turn: &mut Turn) {
        let Some(step) = self.control(turn.key) else { return };
        let is_blocked = |cell: &Cell| self.map.open_neighbour(*cell, step).is_none();
        if let Some(player) = self.board.places_of('P').find(is_blocked) {
            (self.pieces.player, turn.pieces.player, turn.due) = (player, player, None);
        }
    }

    /// A faulty step may rub out a wall or an item, which the program may or may not still count.
    fn forget_what_is_wiped(&mut self) {
        let things = self.map.walls.iter().copied().chain([self.map.treasure]).chain(self.pieces.lantern);
        let wiped = things.filter(|&cell| cell != NOWHERE && self.board.at(cell) == ' ');
        self.doubtful.extend(wiped);
    }

    /// Whether so many copies of a piece are drawn that the live one may have been mistaken.
    pub fn is_lost_among_copies(&self, thing: Thing, turn: &Turn) -> bool {
        turn.board.places_of(thing.glyph()).filter(|cell| !self.doubtful.contains(cell)).count() > 2
    }
}

impl Game<'_> {
    pub fn track_snake(&mut self, turn: &Turn, moved: bool) {
        let was_known = !self.unseen.0.is_empty();
        let sloppy = !self.judges(Rule::Snake);
        let mut cells = self.unseen.0.clone();
        if moved {
            cells = cells
                .into_iter()
                .flat_map(|snake| next_cells(&self.map, Pieces { snake, ..self.pieces }, sloppy))
                .collect();
        }
        let snake = self.pieces.snake;
        let appears_from_nowhere =
            snake != NOWHERE && turn.pieces.snake == NOWHERE && !cells.contains(&snake);
        // Only a cell that the program shows as dark can hide it.
        cells.retain(|&cell| self.board.at(cell) == ' ');
        self.unseen = if snake == NOWHERE { Unseen(cells) } else { Unseen::at(snake) };
        self.darkness.has_shown_the_snake |= snake != NOWHERE || turn.pieces.snake != NOWHERE;
        if !(was_known && self.dark && self.board.looks_dark()) {
            return;
        }
        // A snake that has been seen may since have gone where no right one could.
        if self.unseen.0.is_empty() && !self.darkness.has_shown_the_snake {
            self.report(Some(turn), Fault::NotShown { thing: Thing::Snake });
        } else if appears_from_nowhere {
            self.report(Some(turn), Fault::SnakeJumps);
        }
    }
}
