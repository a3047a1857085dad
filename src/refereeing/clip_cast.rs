//! The cast of a clip: a dribbler, the keepers, and bystanders who keep out of the way.

use std::ops::Range;

use rand::RngExt;

use crate::{
    agent::script::{Cue, Flat, Solid},
    body::Dice,
    files::Within,
    laws::Overrule,
    pitch::{
        PlayerId, Side, TeamSheets, Vec2,
        geometry::{HALF_LENGTH, nearest_along, within_lines},
    },
    scenario::stage::{Actor, Cues, Stage, StagedBall},
};

/// Places tried for a bystander before he is left out.
const MOST_PLACES: usize = 40;
/// A dribbler touches the ball this often, this much faster than he runs, from this far behind it.
const TOUCH_S: f32 = 0.8;
const TOUCH_LEAD: (f32, f32) = (1.05, 0.45);
const BALL_AHEAD_M: f32 = 0.45;

/// An actor's part, for the end that `attackers` attack.
fn turned(actor: &Actor, attackers: Side) -> Actor {
    let turn = |point: Flat| Flat(attackers.turn(point.0));
    let cues = actor.script.0.iter().map(|&(at_s, cue)| match cue {
        Cue::Run(to, speed) => (at_s, Cue::Run(turn(to), speed)),
        Cue::Pass(to, speed) => (at_s, Cue::Pass(turn(to), speed)),
        Cue::Control(velocity) => (at_s, Cue::Control(turn(velocity))),
        Cue::Face(way) => (at_s, Cue::Face(turn(way))),
        _ => (at_s, cue),
    });
    Actor {
        at: turn(actor.at),
        facing: actor.facing.map(turn),
        velocity: turn(actor.velocity),
        script: Cues(cues.collect()),
        ..*actor
    }
}

/// Keeps up this velocity from about `from`, for longer than any clip.
pub(super) fn run_on(from: Vec2, velocity: Vec2) -> Cue {
    Cue::Run(Flat(from + velocity.normalize_or_zero() * 50.0), Within(velocity.length()))
}

/// An actor who moves at a steady `velocity`, and passes `place` at `at_s`.
pub(super) fn passing(place: Vec2, at_s: f32, velocity: Vec2) -> Actor {
    let script = Cues(vec![(0.0, run_on(place, velocity))]);
    let at = Flat(place - velocity * at_s);
    Actor { at, velocity: Flat(velocity), script, ..Actor::default() }
}

/// Who does what, written as if the attack were toward +x.
#[derive(Clone)]
pub(super) struct ClipCast {
    pub attackers: Side,
    /// When the pass or the foul comes.
    pub key_s: f32,
    pub cast: Vec<(PlayerId, Actor)>,
    /// Lines, each with a distance, that bystanders keep away from at `key_s`.
    pub keep_clear: Vec<(Vec2, Vec2, f32)>,
    /// Its place and velocity at the start.
    ball: (Vec2, Vec2),
}

impl ClipCast {
    /// The keepers, and the attacker of `number` in the formation, who dribbles to `place`.
    pub(super) fn with_dribbler(
        number: usize,
        place: Vec2,
        velocity: Vec2,
        last_cue: Option<Cue>,
        dice: &mut Dice,
    ) -> Self {
        let attackers = Side::BOTH[dice.random_range(0..2)];
        let key_s = dice.random_range(2.2..2.9);
        let mut dribbler = passing(place, key_s, velocity);
        let way = velocity.normalize_or_zero();
        let touch = Cue::Control(Flat(velocity * TOUCH_LEAD.0 + way * TOUCH_LEAD.1));
        let touches = (key_s / TOUCH_S).round();
        let cues = &mut dribbler.script.0;
        cues.extend((0..touches as u8).map(|index| (f32::from(index) * key_s / touches, touch)));
        cues.extend(last_cue.map(|cue| (key_s, cue)));
        let ball = (dribbler.at.0 + way * BALL_AHEAD_M, velocity);
        let keeper = |x: f32| Actor { at: Flat(Vec2::new(x, 0.1 * place.y)), ..Actor::default() };
        let cast = vec![
            (PlayerId::new(attackers, number), dribbler),
            (PlayerId::new(attackers, 0), keeper(-38.0)),
            (PlayerId::new(attackers.opponents(), 0), keeper(HALF_LENGTH - 2.5)),
        ];
        Self { attackers, key_s, cast, keep_clear: Vec::new(), ball }
    }

    /// Bystanders who jog toward the goal, side by side, and are within `depth` at `key_s`.
    pub(super) fn add_row(
        &mut self,
        (side, numbers): (Side, &[usize]),
        depth: Range<f32>,
        dice: &mut Dice,
    ) {
        let lane_m = (48.0 / numbers.len() as f32).min(17.0);
        for (lane, &number) in numbers.iter().enumerate() {
            let from_y = (lane as f32 - numbers.len() as f32 / 2.0) * lane_m;
            let places = std::iter::repeat_with(|| {
                let y = from_y + dice.random_range(0.1..0.9) * lane_m;
                within_lines(Vec2::new(dice.random_range(depth.clone()), y), 2.0)
            });
            let Some(place) = places.take(MOST_PLACES).find(|&place| self.is_clear(place)) else {
                continue;
            };
            let velocity = Vec2::new(dice.random_range(1.2..2.8), dice.random_range(-0.4..0.4));
            self.cast.push((PlayerId::new(side, number), passing(place, self.key_s, velocity)));
            self.keep_clear.push((place, place, 1.5));
        }
    }

    /// The scene as the simulation takes it, turned to the end that the attackers attack.
    pub(super) fn stage(&self, sheets: &TeamSheets, seconds: f32, overrule: Overrule) -> Stage {
        let dressed = |(player, actor): &(PlayerId, Actor)| {
            (sheets.shirt(*player), turned(actor, self.attackers))
        };
        let (at, velocity) = self.ball;
        let ball = StagedBall {
            at: Flat(self.attackers.turn(at)),
            height: Within(0.0),
            velocity: Solid(self.attackers.turn(velocity).extend(0.0)),
            side: self.attackers,
            restart: None,
        };
        let players = self.cast.iter().map(dressed).collect();
        Stage { seconds: Within(seconds), ball, players, others_play: false, overrule }
    }

    fn is_clear(&self, place: Vec2) -> bool {
        self.keep_clear.iter().all(|&(from, to, room_m)| {
            from.lerp(to, nearest_along(from, to, place)).distance(place) > room_m
        })
    }
}
