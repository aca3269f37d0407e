//! Writing a script by playing it, so that each event can be held to the scope.

use super::draft::Draft;
use super::piles;
use super::scope::{ACROSS, MOST_EVENTS, ScopeChecker, allows, is_full, may_use};
use crate::engine::scripts::Scope;
use crate::engine::{Chance, ChanceExt, Seeded, Source};
use crate::games::tetra::rules::Event::{self, Clockwise, Counterclockwise, Left, Right, Tick};
use crate::games::tetra::rules::{HEIGHT, State};
use crate::games::tetra::script;
use crate::games::tetra::trace::{TraceStep, is_above_the_grid};

/// Most tries are allowed. Options that leave room for no script must not mean trying for ever.
const MOST_TRIES: usize = 200;
const ARROWS: [Event; 2] = [Left, Right];
const TURNS: [Event; 2] = [Counterclockwise, Clockwise];
const EXTRA_SHAPES: [&str; 6] = ["D=#", "B=#####", "U=#.#/###", "P=.#./###/.#.", "V=#./##", "W=#../##./.##"];

pub fn generate(scope: &Scope, chance: &mut dyn Chance) -> Source {
    let mut source = Source::default();
    for _ in 0..MOST_TRIES {
        let draft = set_up(scope, chance);
        source = draft.source();
        let Some(builder) = ScriptBuilder::new(scope, draft, chance) else { break };
        source = builder.write().source();
        if allows(scope, &source) {
            break;
        }
    }
    source
}

fn set_up(scope: &Scope, chance: &mut dyn Chance) -> Draft {
    let mut options = scope.options.clone();
    let mut letter = (scope.focus == "shapes" || chance.one_in(3)).then(|| chance.one_of(b"OILJTZS"));
    if scope.focus == "extra-shapes" && !options.contains_key("shapes") {
        let shape = chance.one_of(&EXTRA_SHAPES);
        options.insert("shapes".into(), shape.into());
        letter = shape.bytes().next();
    }
    if let Some(letter) = letter {
        options.entry("pieces".into()).or_insert(char::from(letter).into());
    }
    let pile = match scope.focus {
        "pile" if !chance.one_in(4) => piles::towers(2, 9, chance),
        "game-over" if !chance.one_in(4) => piles::towers(HEIGHT - 5, HEIGHT, chance),
        "rulings" if is_full(&options) && chance.one_in(2) => piles::towers(1, HEIGHT, chance),
        _ => Vec::new(),
    };
    Draft { seed: chance.pick(10_000) as u64, options, pile, events: Vec::new() }
}

struct ScriptBuilder<'a> {
    scope: &'a Scope,
    chance: &'a mut dyn Chance,
    draft: Draft,
    state: State,
    /// The game's own random numbers.
    draws: Seeded,
    checker: ScopeChecker<'a>,
}

impl<'a> ScriptBuilder<'a> {
    fn new(scope: &'a Scope, draft: Draft, chance: &'a mut dyn Chance) -> Option<Self> {
        let setup = script::read(&draft.source()).ok()?.setup;
        let mut draws = Seeded::new(draft.seed);
        let (state, checker) = (State::new(&setup, &mut draws), ScopeChecker::new(scope, setup.mode));
        Some(Self { scope, chance, draft, state, draws, checker })
    }

    fn write(mut self) -> Draft {
        match self.scope.focus {
            "shapes" => self.bring_into_view(),
            // With no events, the referee looks at all that there is to a new piece.
            "spawn" if self.chance.one_in(2) => {}
            "spawn" => (0..=self.chance.pick(2)).for_each(|_| self.drop_piece()),
            "fall" => self.wander(&[Tick], &[Left, Right, Counterclockwise, Clockwise]),
            "move" => self.wander(&ARROWS, &[Tick, Tick, Counterclockwise, Clockwise]),
            "turn" => self.wander(&TURNS, &[Tick, Left, Right]),
            "walls" => self.scrape_walls(),
            "rows" => return self.fill_rows(),
            "game-over" => self.play_pieces(MOST_EVENTS),
            _ => {
                let pieces = 1 + self.chance.pick(4);
                self.play_pieces(pieces);
            }
        }
        self.draft
    }

    /// Adds an event if the scope allows what it does.
    fn add(&mut self, event: Event) -> bool {
        if self.state.is_over || self.draft.events.len() == MOST_EVENTS {
            return false;
        }
        let (mut state, mut draws, mut checker) = (self.state.clone(), self.draws.clone(), self.checker);
        let is_admitted = checker.admits(&TraceStep::play(&mut state, event, &mut draws));
        if is_admitted {
            (self.state, self.draws, self.checker) = (state, draws, checker);
            self.draft.events.push(event);
        }
        is_admitted
    }

    fn repeat(&mut self, event: Event, times: usize) {
        let _ = (0..times).all(|_| self.add(event));
    }

    /// One of these events, from `least` to `most` times.
    fn some(&mut self, events: &[Event], least: usize, most: usize) {
        let (event, times) = (self.chance.one_of(events), least + self.chance.pick(most - least + 1));
        self.repeat(event, times);
    }

    fn can_fall(&self) -> bool {
        self.state.obstacle(&self.state.wanted(Tick)).is_none()
    }

    /// Far enough down that it stays in view however it turns.
    fn bring_into_view(&mut self) {
        while is_above_the_grid(&self.state.piece.moved(0, 3)) && self.can_fall() && self.add(Tick) {}
    }

    fn fall_to_rest(&mut self) {
        while self.can_fall() && self.add(Tick) {}
    }

    fn drop_piece(&mut self) {
        self.bring_into_view();
        if may_use(self.scope, "pile") && is_full(&self.scope.options) || may_use(self.scope, "rulings") {
            self.fall_to_rest();
            self.add(Tick);
        }
    }

    /// Runs of the focus's own events, and now and then of others.
    fn wander(&mut self, own: &[Event], others: &[Event]) {
        self.bring_into_view();
        // A script with one key alone tells a fault in that key from a fault in both.
        let one_key = [self.chance.one_of(own)];
        let own = if self.chance.one_in(3) { &one_key } else { own };
        for _ in 0..=self.chance.pick(7) {
            if self.chance.one_in(2) {
                self.some(others, 1, 3);
            }
            self.some(own, 1, 4);
        }
    }

    /// To a wall, and then turns and pushes beside it.
    fn scrape_walls(&mut self) {
        self.bring_into_view();
        let mut side = self.chance.pick(2);
        for _ in 0..=self.chance.pick(4) {
            self.some(&TURNS, 0, 3);
            self.repeat(ARROWS[side], ACROSS);
            self.some(&[Tick], 0, 1);
            if self.chance.one_in(3) {
                self.add(ARROWS[1 - side]);
            }
            self.some(&TURNS, 0, 2);
            self.some(&[ARROWS[1 - side]], 0, 3);
            side ^= usize::from(self.chance.one_in(6));
        }
    }

    /// Each piece is steered at the top, and often pushed about again just before it lands.
    fn play_pieces(&mut self, pieces: usize) {
        for _ in 0..pieces {
            if self.scope.focus != "rulings" {
                self.bring_into_view();
            }
            self.some(&TURNS, 0, 2);
            // Pieces that are spread out would take long to reach the top.
            self.some(&ARROWS, 0, if self.scope.focus == "game-over" { 1 } else { 6 });
            self.fall_to_rest();
            if self.scope.focus != "game-over" && !self.chance.one_in(3) {
                self.some(&ARROWS, 1, 6);
                self.some(&TURNS, 0, 2);
                self.fall_to_rest();
            }
            if !self.add(Tick) {
                break;
            }
        }
    }

    /// Steers the first piece, builds a pile that it fits, and plays on from there.
    fn fill_rows(mut self) -> Draft {
        self.bring_into_view();
        self.some(&TURNS, 0, 2);
        self.some(&ARROWS, 0, 6);
        let pile = piles::socket(&self.state.piece, self.chance);
        let (events, draft) = (std::mem::take(&mut self.draft.events), Draft { pile, ..self.draft });
        let Some(mut again) = ScriptBuilder::new(self.scope, draft.clone(), self.chance) else {
            return draft;
        };
        events.into_iter().for_each(|event| again.repeat(event, 1));
        again.drop_piece();
        let pieces = again.chance.pick(3);
        again.play_pieces(pieces);
        again.draft
    }
}
