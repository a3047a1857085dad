//! The cast of a clip: a dribbler, the keepers, and bystanders who keep out of the way.

use std::ops::Range;

use rand::{RngExt, seq::SliceRandom};

use crate::{
    agent::script::{Cue, Flat, Solid},
    body::Dice,
    files::Within,
    pitch::{
        PlayerId, Side, TEAM_SIZE, TeamSheets, Tick, Vec2,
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
    let solid = |Solid(point): Solid| Solid(attackers.turn(point.truncate()).extend(point.z));
    let cues = actor.script.0.iter().map(|&(at_s, cue)| match cue {
        Cue::Run(to, speed) => (at_s, Cue::Run(turn(to), speed)),
        Cue::Pass(to, speed) => (at_s, Cue::Pass(turn(to), speed)),
        Cue::Control(velocity) => (at_s, Cue::Control(turn(velocity))),
        Cue::Face(way) => (at_s, Cue::Face(turn(way))),
        Cue::Loft(to) => (at_s, Cue::Loft(solid(to))),
        Cue::Shoot(at, speed) => (at_s, Cue::Shoot(solid(at), speed)),
        Cue::Dive(toward) => (at_s, Cue::Dive(solid(toward))),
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
pub(crate) fn run_on(from: Vec2, velocity: Vec2) -> Cue {
    Cue::Run(Flat(from + velocity.normalize_or_zero() * 50.0), Within(velocity.length()))
}

/// An actor who moves at a steady `velocity`, and passes `place` at `at_s`.
pub(crate) fn passing(place: Vec2, at_s: f32, velocity: Vec2) -> Actor {
    let script = Cues(vec![(0.0, run_on(place, velocity))]);
    let at = Flat(place - velocity * at_s);
    Actor { at, velocity: Flat(velocity), script, ..Actor::default() }
}

/// Who does what, written as if the attack were toward +x.
#[derive(Clone)]
pub(crate) struct ClipCast {
    pub attackers: Side,
    /// When the pass or the foul comes.
    pub key_s: f32,
    pub cast: Vec<(PlayerId, Actor)>,
    /// Lines, each with a distance, that bystanders keep away from at `key_s`.
    pub keep_clear: Vec<(Vec2, Vec2, f32)>,
    /// For each team, who takes each of the parts that are written for a formation.
    takers: [[usize; TEAM_SIZE]; 2],
    /// Its place and velocity at the start.
    ball: (Vec2, Vec2),
}

impl ClipCast {
    /// With nobody in it yet. Home attacks, and everybody plays in his own position.
    pub(crate) fn new(key_s: f32) -> Self {
        let (cast, keep_clear, ball) = Default::default();
        let (key_s, takers) =
            (Tick::from_seconds(key_s).seconds() as f32, [std::array::from_fn(|it| it); 2]);
        Self { attackers: Side::Home, key_s, cast, keep_clear, takers, ball }
    }

    /// Either team attacks, and any outfield player takes any part.
    pub(crate) fn drawn(dice: &mut Dice) -> Self {
        let mut scene = Self::new(dice.random_range(2.2..2.9));
        scene.attackers = Side::BOTH[dice.random_range(0..2)];
        scene.takers.iter_mut().for_each(|team| team[1..].shuffle(dice));
        scene
    }

    /// The player who takes the part of this place in a formation.
    pub(crate) fn player(&self, side: Side, part: usize) -> PlayerId {
        PlayerId::new(side, self.takers[side as usize][part])
    }

    /// In place of any other actor in that part.
    pub(crate) fn add(&mut self, (side, part): (Side, usize), actor: Actor) -> PlayerId {
        let player = self.player(side, part);
        self.cast.retain(|it| it.0 != player);
        self.cast.push((player, actor));
        player
    }

    /// Gives him a cue so long after the key moment.
    pub(crate) fn cue(&mut self, player: PlayerId, after_s: f32, cue: Cue) {
        let at_s = self.key_s + after_s;
        for (_, Actor { script: Cues(cues), .. }) in
            self.cast.iter_mut().filter(|it| it.0 == player)
        {
            cues.insert(cues.partition_point(|it| it.0 <= at_s), (at_s, cue));
        }
    }

    /// Adds the keepers, and an attacker who dribbles to `place` for so long `before_s` the key moment.
    pub(crate) fn add_dribbler(
        &mut self,
        part: usize,
        (place, velocity): (Vec2, Vec2),
        before_s: f32,
    ) -> PlayerId {
        let (attackers, at_s) = (self.attackers, self.key_s - before_s);
        let mut dribbler = passing(place, at_s, velocity);
        let way = velocity.normalize_or_zero();
        let touch = Cue::Control(Flat(velocity * TOUCH_LEAD.0 + way * TOUCH_LEAD.1));
        let touches = (at_s / TOUCH_S).round();
        let cues = &mut dribbler.script.0;
        cues.extend((0..touches as u8).map(|index| (f32::from(index) * at_s / touches, touch)));
        self.ball = (dribbler.at.0 + way * BALL_AHEAD_M, velocity);
        self.keep_clear.push((dribbler.at.0, place + velocity, 2.5));
        let keeper = |x: f32| Actor { at: Flat(Vec2::new(x, 0.1 * place.y)), ..Actor::default() };
        self.add((attackers, 0), keeper(-38.0));
        self.add((attackers.opponents(), 0), keeper(HALF_LENGTH - 1.8));
        self.add((attackers, part), dribbler)
    }

    /// Bystanders who jog toward the goal, side by side, and are within `depth` at `key_s`.
    pub(crate) fn add_row(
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
            self.add((side, number), passing(place, self.key_s, velocity));
            self.keep_clear.push((place, place, 1.5));
        }
    }

    /// The scene as the simulation takes it, turned to the end that the attackers attack.
    pub(crate) fn stage(&self, sheets: &TeamSheets, seconds: f32) -> Stage {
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
        Stage {
            seconds: Within(seconds),
            ball,
            players,
            others_play: false,
            overrule: Default::default(),
        }
    }

    fn is_clear(&self, place: Vec2) -> bool {
        self.keep_clear.iter().all(|&(from, to, room_m)| {
            from.lerp(to, nearest_along(from, to, place)).distance(place) > room_m
        })
    }
}
