//! What the referee takes to have happened. Every matter of opinion is already settled here.

use crate::pitch::{
    BallState, Challenge, Figure, Foul, Offence, PLAYERS, PlayerId, Side, Threat, Tick, Touch,
    Vec2, Vec3,
};

/// Where everything is at one moment.
pub(crate) struct Sight<'a> {
    pub now: Tick,
    pub ball: BallState,
    pub figures: &'a [&'a Figure; PLAYERS],
    /// For each team, the one whom it has named for its set pieces.
    pub takers: [Option<PlayerId>; 2],
}

impl Sight<'_> {
    pub(super) fn place(&self, player: PlayerId) -> Vec2 {
        self.figures[player.index()].position
    }

    pub(super) fn spot(&self) -> Vec2 {
        self.ball.position.truncate()
    }

    /// One team's players on the pitch.
    pub(super) fn team(&self, side: Side) -> impl Iterator<Item = PlayerId> + '_ {
        side.players().filter(|player| self.figures[player.index()].playing)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fact {
    /// A player touched the ball where it now is.
    Played(Play),
    /// The ball moved along this straight line.
    Travelled {
        from: Vec3,
        to: Vec3,
    },
    Woodwork,
    /// The ball went into a mini goal that this team attacks.
    Scored(Side),
    /// He took one touch more than a drill allows.
    Overplayed(PlayerId),
    /// Two opponents met, fairly or not.
    Challenged(Challenge),
    /// Dangerous play, impeding without contact, or simulation.
    Infringed(Offence, PlayerId),
    /// A foul against a player. For holding, `at` is where he last had hold.
    Fouled {
        foul: Foul,
        at: Vec2,
        advantage: bool,
    },
    /// Without touching the ball, a player blocked an opponent's view or challenged him.
    Interfered(PlayerId),
    /// The ball hit the referee and stayed in play.
    HitReferee,
    /// Play must stop for an injury. The ball was going to this team, if anyone can tell.
    Injury {
        going_to: Option<Side>,
    },
    /// The taker of a penalty finished his run-up and faked the kick.
    Feinted(PlayerId),
    /// The team with the restart is wasting time.
    Stalling,
}

/// A touch, as the referee judged it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Play {
    pub touch: Touch,
    /// Where he met the ball.
    pub at: Vec3,
    /// Whether it ends an offside: he played it as he chose, however badly it came off, and it was
    /// no save.
    pub controlled: bool,
    pub arm: Option<Arm>,
    /// What it took from the other team, if it is an offence. After the ball has come off the
    /// referee, what it gave to his own.
    pub stops: Threat,
    /// Whether the ball was going into his goal before the touch, and is after it.
    pub was_going_in: bool,
    pub is_going_in: bool,
    /// Whether play is better left to go on, if it is handball.
    pub advantage: bool,
    /// Whether he handled it in an attempt to score.
    pub to_score: bool,
    /// Whether he meant it for his own keeper.
    pub to_keeper: bool,
}

/// How the ball came to touch a hand or arm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub(crate) enum Arm {
    /// He moved it to the ball.
    Deliberate,
    /// It was spread wider than his movement explains.
    Spread,
    Natural,
}
