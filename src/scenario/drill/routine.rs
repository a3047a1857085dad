//! A set piece that is drawn as a drill, as a routine that a team plays in its matches.

use strum::VariantArray;

use super::{Drill, Player, Step};
use crate::{
    agent::{
        Role,
        cases::Claim,
        routines::{Choices, Delivery, Landmark, Named, Routine, Runner, Sequel},
    },
    files::Within,
    pitch::{RestartKind, Side, Vec2},
};

impl Drill {
    /// His number, and for a match in which it is not worn, the outfield roles from the most like his.
    fn choices_for(&self, player: &Player) -> Choices {
        let (own, mut roles) = (self.role_of(player), Role::VARIANTS.to_vec());
        roles.retain(|&role| (role == Role::Keeper) == player.is_keeper());
        roles.sort_by(|a, b| own.gap_to(*a).total_cmp(&own.gap_to(*b)));
        let number = (!player.is_keeper()).then_some(Named::Number(player.who.number));
        Choices(number.into_iter().chain(roles.into_iter().map(Named::Role)).collect())
    }

    /// When it applies, and what its spots are measured from.
    fn occasion(&self, side: Side) -> Result<(Vec<&'static str>, Landmark), String> {
        let (is_ours, ball) =
            (self.ball.side == side, side.turn(self.ball.at) / self.field().corner());
        let end = if is_ours { Landmark::Goal } else { Landmark::OwnGoal };
        let third = match ball.x {
            ..-0.33 => "zone(ball) is ownBox or ownThird",
            0.33.. => "zone(ball) is finalThird or box",
            _ => "zone(ball) is ownMiddle or theirMiddle",
        };
        let channel = if ball.y.abs() < 0.4 {
            "channel(ball) is centre or inside"
        } else {
            "channel(ball) is inside or wing"
        };
        let (mut claims, from) = match self.ball.restart {
            Some(RestartKind::Corner) => (vec!["restart is corner"], end),
            Some(RestartKind::GoalKick) => (
                vec!["restart is goalKick"],
                if is_ours { Landmark::OwnGoal } else { Landmark::Goal },
            ),
            Some(RestartKind::ThrowIn) => (vec!["restart is throwIn", third], Landmark::Ball),
            Some(RestartKind::FreeKick | RestartKind::IndirectFreeKick) => {
                let is_near_goal =
                    self.ball.side.turn(self.ball.at).x > 0.33 * self.field().half_length;
                (
                    vec!["restart is freeKick", third, channel],
                    if is_near_goal { end } else { Landmark::Ball },
                )
            }
            _ => {
                return Err(
                    "it must start at a corner, a free kick, a throw-in or a goal kick".to_owned()
                );
            }
        };
        claims.push(if is_ours { "isInAttack(me)" } else { "not isInAttack(me)" });
        Ok((claims, from))
    }

    /// For the trainee's team, whichever team has the restart. The error says why it is none.
    pub(crate) fn routine(&self) -> Result<Routine, String> {
        let (side, field) = (self.trainee.team.side().unwrap_or(Side::Home), self.field());
        let (claims, from) = self.occasion(side)?;
        let journey = if self.ball.side == side { self.journey() } else { Vec::new() };
        let delivery = match journey.first().map(|it| it.step) {
            None if self.ball.side == side => {
                return Err("draw the taker's pass or shot first".to_owned());
            }
            None => Delivery::Theirs,
            Some(Step::Shoot) => Delivery::Shot,
            Some(Step::Cross(_) | Step::InSwinger(_) | Step::OutSwinger(_)) => Delivery::Cross,
            Some(Step::Loft(_) | Step::LoftInto(_) | Step::Clear) => Delivery::Long,
            Some(_) => Delivery::Short,
        };
        let ball = side.turn(self.ball.at);
        let origin = match from {
            Landmark::Goal => field.goal(),
            Landmark::OwnGoal => -field.goal(),
            Landmark::Ball => ball,
        };
        let spot = |place: Vec2| {
            ((side.turn(place) - origin) * Vec2::new(1.0, ball.y.signum()) / field.stretch()).into()
        };
        let (taker, target) =
            journey.first().map_or((None, None), |it| (Some(it.who), it.receiver));
        let finisher = journey
            .get(1)
            .filter(|it| matches!(it.step, Step::Flick(_)))
            .and_then(|it| it.receiver);
        let part = |player: &Player| {
            let runs = player.script.iter().take_while(|step| !step.needs_the_ball());
            let (is_the_target, who) = (Some(player.who) == target, player.who);
            Runner {
                who: self.choices_for(player),
                at: spot(player.at),
                run: runs.filter_map(|step| step.place()).last().map(spot),
                target: is_the_target,
                then: match finisher {
                    Some(finisher) if finisher == who => Sequel::Finishes,
                    Some(_) if is_the_target => Sequel::FlicksOn,
                    _ => Sequel::None,
                },
            }
        };
        let has_a_part = |it: &&Player| {
            Some(it.who) != taker
                && !it.is_a_mannequin()
                && (!it.is_keeper() || Some(it.who) == target)
        };
        let mut parts = Vec::from_iter(self.squad(side).filter(has_a_part).map(part));
        // If the team is short, those who matter most are cast first.
        parts.sort_by_key(|it| (!it.target, it.then == Sequel::None));
        let routine = Routine {
            name: self.name.clone(),
            only_if: claims.into_iter().map(|it| Claim(Claim::known(it))).collect(),
            often: Some(Within(Routine::A_COACHS_OFTEN)),
            taker: taker
                .and_then(|who| self.player(who))
                .map(|it| self.choices_for(it))
                .unwrap_or_default(),
            delivery,
            from,
            wall: Vec::new(),
            parts,
            rest_around: None,
        };
        routine.fault().map_or(Ok(routine), Err)
    }
}
