//! 3.7: what the dark hides, and what the lantern changes.
//!
//! The lit area is measured from the board first. Its shape, its range, its dots and the things
//! in it can then be judged apart.

use super::behaviours::*;
use super::board::{Board, NOWHERE};
use super::fault::{Fault, Thing};
use super::game::Game;
use super::memory::{Area, Shape};
use super::rule::Rule;
use super::turn::Turn;
use crate::engine::referee::Violation;
use crate::games::treasure::map::{Cell, Pieces};
use crate::games::treasure::rules::{self, SIGHT, SIGHT_WITH_LANTERN};

const UNAIDED: Area = Area { shape: Shape::Diamond, range: SIGHT };
const WITH_LANTERN: Area = Area { shape: Shape::Diamond, range: SIGHT_WITH_LANTERN };

/// Cells, and whether the board shows each as lit.
struct Lighting {
    player: Cell,
    cells: Vec<(Cell, bool)>,
}

impl Lighting {
    fn fits(&self, area: Area) -> bool {
        self.cells.iter().all(|&(cell, is_lit)| area.covers(self.player, cell) == is_lit)
    }

    fn lit(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().filter(|(_, is_lit)| *is_lit).map(|&(cell, _)| cell)
    }

    fn reach(&self) -> usize {
        self.lit().map(|cell| cell.manhattan_distance(self.player)).max().unwrap_or(0)
    }
}

impl Game<'_> {
    /// Only `make DARK=1` may give a dark game.
    pub fn judge_builds(&mut self, ordinary_looks_dark: bool) {
        self.findings.hold(&[ORDINARY_BUILD]);
        if ordinary_looks_dark {
            self.findings.report(Violation::new(Fault::AlwaysDark));
        }
    }

    pub fn judge_darkness(&mut self, turn: Option<&Turn>) {
        self.judge_taken_lantern(turn);
        if !self.dark || !self.judges(Rule::Dark) {
            return;
        }
        self.darkness.trodden.insert(self.pieces.snake);
        // Where the snake goes is its own rule's to judge, once the game has begun.
        let is_hidden_at_start = turn.is_none() && self.pieces.snake == NOWHERE;
        let snake = if is_hidden_at_start { self.map.start.snake } else { self.pieces.snake };
        let pieces = Pieces { snake, ..self.pieces };
        let (truth, allowed) =
            (Board::of(&self.map, pieces, None), Board::of(&self.map, pieces, Some(rules::sight(pieces))));
        let (dots, things) = self.lighting(&truth, snake);

        let due = if pieces.lantern.is_some() { UNAIDED } else { WITH_LANTERN };
        let dotted = dots.lit().count();
        let is_mostly_dotted = dots.reach() > 2 * SIGHT_WITH_LANTERN && 4 * dotted > 3 * dots.cells.len();
        let has_dots = dotted > 0 && !is_mostly_dotted;
        if !has_dots && things.cells.iter().all(|&(_, is_lit)| is_lit) && !things.fits(due) {
            self.over = self.rule == Rule::Dark;
            return self.report_against(turn, Fault::NotDark, &allowed);
        }
        self.findings.hold(&[HIDES, DOTS, SHOWS_THINGS]);
        if !has_dots && !dots.fits(due) {
            self.report_against(
                turn,
                if dotted == 0 { Fault::NoDots } else { Fault::DotsOutOfSight },
                &allowed,
            );
        }

        let lighting = if has_dots { &dots } else { &things };
        let mut areas = [due].into_iter().chain(self.darkness.unaided).chain(Area::all());
        let area = match areas.find(|&area| lighting.fits(area)) {
            Some(area) => {
                self.judge_range(turn, lighting, area, &allowed);
                area
            }
            None if has_dots => {
                if pieces.lantern.is_none() && dots.reach() > SIGHT + 1 {
                    self.findings.hold(&[LANTERN_WIDENS]);
                }
                return self.report_against(turn, Fault::WrongShape { is_square: false }, &allowed);
            }
            None => due,
        };
        let wrong = things.cells.iter().filter(|&&(cell, is_lit)| area.covers(pieces.player, cell) != is_lit);
        for &(cell, is_lit) in wrong {
            let thing = Thing::drawn_as(truth.at(cell));
            let fault = if is_lit { Fault::ShownInTheDark { thing } } else { Fault::NotShown { thing } };
            self.report_against(turn, fault, &allowed);
        }
    }

    /// The empty cells and the others, less those that some other rule's fault may have spoilt.
    fn lighting(&self, truth: &Board, snake: Cell) -> (Lighting, Lighting) {
        let player = self.pieces.player;
        let (mut dots, mut things) = (Vec::new(), Vec::new());
        for (cell, meant) in truth.cells() {
            let drawn = self.board.at(cell);
            let is_stray = !" .".contains(drawn) && drawn != meant;
            let is_trodden = self.darkness.trodden.contains(&cell) && cell != snake && meant != ' ';
            if cell == player || is_stray || is_trodden || self.doubtful.contains(&cell) {
                continue;
            }
            if meant == ' ' {
                dots.push((cell, drawn == '.'))
            } else {
                things.push((cell, !" .".contains(drawn)))
            }
        }
        (Lighting { player, cells: dots }, Lighting { player, cells: things })
    }

    /// `area` is the likeliest of those that fit.
    fn judge_range(&mut self, turn: Option<&Turn>, lighting: &Lighting, area: Area, allowed: &Board) {
        // With no lantern on the board, a program may fairly take it to be held.
        if self.darkness.is_range_unclear || self.map.start.lantern.is_none() {
            return;
        }
        let unaided = *self.darkness.unaided.get_or_insert(area);
        if self.pieces.lantern.is_none() {
            self.darkness.has_held_lantern = true;
            if !lighting.fits(unaided) {
                self.darkness.has_widened = true;
                self.findings.hold(&[LANTERN_WIDENS, SIGHT_OF_6]);
                // A sight that is wrong without the lantern too is one fault, and is paid for there.
                if area.shape != Shape::Diamond && unaided == UNAIDED {
                    self.report_against(
                        turn,
                        Fault::WrongShape { is_square: area.shape == Shape::Square },
                        allowed,
                    );
                } else if area != WITH_LANTERN && unaided == UNAIDED {
                    self.report_against(turn, Fault::WrongLanternRange { range: area.range }, allowed);
                }
            } else if !(lighting.fits(WITH_LANTERN) && lighting.fits(UNAIDED))
                && self.darkness.unwidened.is_none()
            {
                let violation = self.violation(turn, Fault::LanternDoesNotWiden);
                self.darkness.unwidened = Some(Violation { allowed: Some(allowed.frame()), ..violation });
            }
            return;
        }
        if self.darkness.has_held_lantern {
            self.findings.hold(&[UNDO_NARROWS]);
            if !lighting.fits(unaided) && area.range > unaided.range {
                return self.report_against(turn, Fault::SightStaysWide, allowed);
            }
        }
        self.findings.hold(&[SIGHT_OF_3]);
        if area.shape != Shape::Diamond {
            self.report_against(turn, Fault::WrongShape { is_square: area.shape == Shape::Square }, allowed);
        } else if area != UNAIDED {
            self.report_against(turn, Fault::WrongRange { range: area.range }, allowed);
        }
    }

    fn judge_taken_lantern(&mut self, turn: Option<&Turn>) {
        let Some(cell) = self.map.start.lantern.filter(|&cell| cell != self.pieces.player) else { return };
        if self.pieces.lantern.is_some() || self.darkness.is_range_unclear {
            return;
        }
        self.findings.hold(&[LANTERN_GOES]);
        if self.board.at(cell) == '@' {
            self.darkness.lantern_stays = true;
            self.report(turn, Fault::LanternStays);
        }
    }

    /// Only the whole game shows whether the lantern never works, or works at some steps.
    pub fn conclude_darkness(&mut self) {
        let Some(step) = self.darkness.unwidened.take() else { return };
        let fault =
            if self.darkness.has_widened { Fault::LanternIsUnsteady } else { Fault::LanternDoesNotWiden };
        self.findings.report_as(fault, step);
    }
}
