//! Offside position, judged on heads, bodies and feet.

use crate::{
    body::pose::Pose,
    pitch::{
        Figure, PLAYERS, PlayerId,
        geometry::{BALL_RADIUS, HALF_LENGTH},
    },
};

/// No part that counts is further than this from a player's position.
const LONGEST_REACH_M: f32 = 1.5;

/// A set of players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Players(u32);

impl Players {
    pub(super) fn insert(&mut self, player: PlayerId) {
        self.0 |= 1 << player.index();
    }

    pub(super) fn contains(self, player: PlayerId) -> bool {
        self.0 >> player.index() & 1 == 1
    }
}

/// The team-mates of `passer` who are in an offside position. Level is onside.
pub(super) fn in_offside_position(
    passer: PlayerId,
    ball_x: f32,
    figures: &[&Figure; PLAYERS],
) -> Players {
    let forward = passer.side().forward();
    let playing = |player: &PlayerId| figures[player.index()].playing;
    let line = |depth: &dyn Fn(&Figure) -> f32| {
        let (mut last, mut second_last) = (f32::MIN, f32::MIN);
        for opponent in passer.side().opponents().players().filter(playing) {
            let depth = depth(figures[opponent.index()]).min(HALF_LENGTH);
            second_last = second_last.max(depth.min(last));
            last = last.max(depth);
        }
        second_last.max(ball_x * forward + BALL_RADIUS).max(0.0)
    };
    // Poses are worked out only when somebody is near the line.
    let rough_line = line(&|figure| figure.position.x * forward);
    let foremost = |figure: &Figure| Pose::of(figure).foremost(forward);
    let mut exact_line = None;
    let mut offside = Players::default();
    for mate in passer.side().players().filter(playing).filter(|&mate| mate != passer) {
        let figure = figures[mate.index()];
        if figure.position.x * forward + LONGEST_REACH_M > rough_line
            && foremost(figure) > *exact_line.get_or_insert_with(|| line(&foremost))
        {
            offside.insert(mate);
        }
    }
    offside
}
