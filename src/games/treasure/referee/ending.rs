//! The bite, winning and losing. The state and the exit decide, and words only loosely.

use super::game::{Game, Turn};
use super::moves::squeezes;
use super::steering::Goal;
use super::{Judged, Rule};
use crate::engine::referee::terminal::Activity;
use crate::games::treasure::map::Pieces;
use crate::games::treasure::rules::{self, Command, GameResult};

const WINNING_WORDS: &[&str] = &["you win", "you won", "you have won", "congrat"];
const LOSING_WORDS: &[&str] = &["you lose", "you lost", "you have lost", "you loose"];
/// These say that the game is over, but not how.
const CLOSING_WORDS: &[&str] = &["game over", "eaten", "you died"];

/// The words of an ending that this text holds.
pub fn ending_words(text: &str) -> Vec<&'static str> {
    let text = text.to_lowercase();
    [WINNING_WORDS, LOSING_WORDS, CLOSING_WORDS]
        .concat()
        .into_iter()
        .filter(|words| text.contains(words))
        .collect()
}

const BITE: &str = "If the player's move ends on any of the eight cells around the snake, the snake eats the player at once. Otherwise it does not.";
const EARLY_BITE: &str = "the snake ate a player who had not stepped next to it";
const END: &str = "The game goes on until the player reaches the treasure and wins, or is eaten and loses. Then the program ends.";

impl Game<'_> {
    /// Whether this key made the program say any of these for the first time. Its help text may hold them all.
    fn says(&self, words: &[&str]) -> bool {
        ending_words(&self.terminal.seen().printed)
            .iter()
            .any(|found| words.contains(found) && !self.said.contains(found))
    }

    fn has_stopped(&self) -> bool {
        matches!(self.terminal.seen().activity, Activity::Exited | Activity::Died)
    }

    /// Whether the program takes the game to be over.
    pub fn shows_an_end(&self) -> bool {
        self.has_stopped()
            || self.board.places_of('P').next().is_none()
            || self.says(WINNING_WORDS)
            || self.says(LOSING_WORDS)
            || self.says(CLOSING_WORDS)
    }

    pub fn judge_ending(&mut self, turn: &Turn) -> Judged {
        let (player, snake) = (self.pieces.player, turn.pieces.snake);
        let moved = player != turn.pieces.player && turn.command != Some(Command::Undo);
        let is_bitten = moved && rules::bites(snake, player);
        let is_drawn_eaten = self.pieces.snake == player;
        let is_eaten_from_afar = moved
            && player != self.map.treasure
            && player.grids_away(snake) > 2
            && self.terminal.seen().activity == Activity::Exited
            && (is_drawn_eaten || self.says(LOSING_WORDS));
        // Words alone do not show that the player moved.
        self.reached.extend((moved && (is_drawn_eaten || !is_eaten_from_afar)).then_some(Goal::Move));
        if is_eaten_from_afar {
            return self.bitten_from_afar(turn);
        }
        if moved && player == self.map.treasure {
            // A snake beside the treasure may fairly get there first.
            return self.finish(turn, (!is_bitten).then_some(GameResult::Won), Goal::Win);
        }
        if is_bitten || (moved && player == snake) {
            self.reached.extend(is_bitten.then_some(Goal::Bite));
            // † Between two walls, or on the cell that the lantern has just left, it need not bite.
            let may_spare = squeezes(&self.map, snake, player) || Some(player) == turn.pieces.lantern;
            return match self.shows_an_end()
                || (player == snake && self.board.places_of('~').next().is_none())
            {
                true => self.finish(turn, Some(GameResult::Lost), Goal::Lose),
                false if is_bitten && !may_spare && self.judges(Rule::Bite) => {
                    let eaten = self.board_with(Pieces { snake: player, ..self.pieces });
                    Err(self.foul_against(
                        Some(turn),
                        "the snake did not eat a player who stepped next to it",
                        BITE,
                        &eaten,
                    ))
                }
                false => Ok(()),
            };
        }
        if !self.shows_an_end() {
            return Ok(());
        }
        // It has ended too soon. Near the snake or the treasure, one rule is at fault and the others just stop.
        let (rule, fault, words) = match self.terminal.seen().activity {
            Activity::Died => (self.rule, "", ""),
            _ if player.grids_away(snake) <= 2 => (Rule::Bite, EARLY_BITE, BITE),
            _ if player.grids_away(self.map.treasure) <= 1 => {
                (Rule::WinLose, "the game ended before the player reached the treasure", END)
            }
            Activity::Exited => (self.rule, "the program ended, though the game was not over", END),
            _ if self.board.places_of('P').next().is_none() => {
                (self.rule, "the player is no longer on the board", END)
            }
            // Loose words alone end nothing.
            _ => return Ok(()),
        };
        self.over = true;
        if self.judges(rule) { Err(self.foul(Some(turn), fault, words)) } else { Ok(()) }
    }

    /// Unlike a bite from close by, this may happen at any key, so it lets no other rule off untried.
    fn bitten_from_afar(&mut self, turn: &Turn) -> Judged {
        if self.judges(Rule::Bite) {
            return Err(self.foul(Some(turn), EARLY_BITE, BITE));
        }
        let words = format!("{BITE} The game ended before this case's own rule could be tried.");
        (self.over, self.cut_short) = (true, Some(self.foul(Some(turn), EARLY_BITE, &words)));
        self.reached.insert(Goal::End);
        Ok(())
    }

    /// The game is over, with this result if only one is right.
    fn finish(&mut self, turn: &Turn, result: Option<GameResult>, goal: Goal) -> Judged {
        self.reached.insert(goal);
        let (says_won, says_lost) = (self.says(WINNING_WORDS), self.says(LOSING_WORDS));
        // It may want a last key before it goes.
        for _ in 0..2 {
            if !self.has_stopped() {
                self.terminal.press('\n');
            }
        }
        self.reached.extend(self.has_stopped().then_some(Goal::End));
        // A leak case goes on to try the other way of ending.
        self.over = self.has_stopped() || self.rule != Rule::Leaks;
        let fault = match result {
            _ if !self.judges(Rule::WinLose) => return Ok(()),
            Some(GameResult::Lost) if !self.has_stopped() => "the game went on after the player was eaten",
            _ if !self.has_stopped() => "the game went on after the player reached the treasure",
            Some(GameResult::Won) if says_lost && !says_won => {
                "the player reached the treasure, and was told that they lost"
            }
            Some(GameResult::Lost) if says_won && !says_lost => {
                "the player was eaten, and was told that they won"
            }
            _ => return Ok(()),
        };
        Err(self.foul(Some(turn), fault, END))
    }
}
