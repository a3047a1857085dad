//! Fits a drill's players into a match's 22 places, and works out what the coach left unsaid.

use super::{Drill, Player, Team, Who};
use crate::{
    agent::Role,
    pitch::{PlayerId, Side, TEAM_SIZE, Vec2},
};

/// A player this near a ball, and not much slower or faster than it, starts with it.
const ON_THE_BALL_M: f32 = 1.6;
const WITH_THE_BALL_MPS: f32 = 4.0;
const AT_FEET_M: f32 = 0.6;
/// A team less deep than this is one line.
const ONE_LINE_M: f32 = 6.0;

impl Drill {
    /// Those who can be in this team, neutrals included.
    pub(crate) fn squad(&self, side: Side) -> impl Iterator<Item = &Player> + Clone {
        self.players.iter().filter(move |player| player.who.team.plays_for(side))
    }

    /// His place when he plays for `side`: the keeper's first, and neutrals' from the last back.
    pub(crate) fn place_of(&self, who: Who, side: Side) -> Option<PlayerId> {
        let player = self.player(who).filter(|_| who.team.plays_for(side))?;
        let mut alike = self.players.iter().filter(|it| it.who.team == who.team && !it.is_keeper());
        let place = match alike.position(|other| other.who == who) {
            _ if player.is_keeper() => 0,
            Some(rank) if who.team == Team::Neutral => (TEAM_SIZE - 1).checked_sub(rank)?,
            rank => rank? + 1,
        };
        (place < TEAM_SIZE).then(|| PlayerId::new(side, place))
    }

    /// The player who has this place in the match.
    pub(crate) fn in_place(&self, place: PlayerId) -> Option<&Player> {
        self.squad(place.side()).find(|it| self.place_of(it.who, place.side()) == Some(place))
    }

    /// The player who starts with the ball at his feet or in his hands.
    pub(crate) fn holder(&self) -> Option<&Player> {
        let ball = &self.ball;
        self.nearest_the_ball().filter(|player| {
            ball.restart.is_none()
                && player.at.distance(ball.at) <= ON_THE_BALL_M
                && player.velocity.distance(ball.velocity.truncate()) < WITH_THE_BALL_MPS
                && (ball.height < AT_FEET_M || player.is_keeper())
        })
    }

    pub(crate) fn nearest_the_ball(&self) -> Option<&Player> {
        let gap = |player: &&Player| player.at.distance(self.ball.at);
        self.players
            .iter()
            .filter(|it| !it.is_a_mannequin())
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// The team that starts with the ball.
    pub(crate) fn in_possession(&self) -> Side {
        self.holder().and_then(|holder| holder.who.team.side()).unwrap_or(self.ball.side)
    }

    /// His own, or the one that goes with his depth in the team and his distance from the middle.
    pub(crate) fn role_of(&self, player: &Player) -> Role {
        let Some(side) = player.who.team.side() else {
            return player.role.unwrap_or(Role::Midfielder);
        };
        let depths = self.squad(side).filter(|it| !it.is_keeper()).map(|it| side.turn(it.at).x);
        let (back, front) = depths.fold((f32::MAX, f32::MIN), |(a, b), x| (a.min(x), b.max(x)));
        let Vec2 { x, y } = side.turn(player.at);
        let depth = match front - back {
            span if span >= ONE_LINE_M => (x - back) / span,
            _ if side == self.in_possession() => 1.0,
            _ => 0.0,
        };
        player.role.unwrap_or(match (depth, y.abs() > 0.22 * self.pitch.y) {
            (..0.3, false) => Role::CentreBack,
            (..0.45, true) => Role::FullBack,
            (..0.75, false) => Role::Midfielder,
            (_, true) => Role::Winger,
            (_, false) => Role::Striker,
        })
    }

    /// Such as "3 v 2 + 1", where a keeper counts and the last are neutrals.
    pub(crate) fn numbers(&self) -> String {
        let count = |team| {
            self.players.iter().filter(|it| it.who.team == team && !it.is_a_mannequin()).count()
        };
        let neutrals = Some(count(Team::Neutral)).filter(|&count| count > 0);
        let neutrals = neutrals.map_or(String::new(), |count| format!(" + {count}"));
        format!("{} v {}{neutrals}", count(Team::Home), count(Team::Away))
    }

    /// The lowest number from `from` up that a new player of this team could wear.
    pub(crate) fn newcomer(&self, team: Team, from: u8) -> Option<Who> {
        let mut all = (from..=99).map(|number| Who { team, number });
        all.find(|who| self.players.iter().all(|player| !player.who.clashes_with(*who)))
    }
}
