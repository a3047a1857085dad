//! How play begins. A kick-off, a staged incident, a drill and a moment of a match are all a [`Start`].

use super::{
    Activity, Setup,
    drill::{Plays, Practice},
    stage::{Actor, Stage},
};
use crate::{
    agent::{Post, kick_off_place, script::ScriptStep},
    pitch::{
        BallState, Clock, Figure, PlayerId, Restart, RestartKind, Side, Snapshot, Tick, Touch, Vec2,
    },
};

/// The wait before a restart that a drill begins with.
const FIRST_WHISTLE_S: f32 = 1.0;

/// The last touch before a moment, and when it was. A snapshot does not show it.
pub(crate) type LastTouch = Option<(Touch, Tick)>;

pub(crate) struct Start {
    pub moment: Snapshot,
    pub last_touch: LastTouch,
    /// The team that has the ball or the restart.
    pub possession: Side,
    /// The wait before a restart may be taken.
    pub whistle_s: f32,
    /// Whether it is taken out of the run of play. Everybody then decides at once, and no whistle
    /// for time cuts it short.
    pub is_under_way: bool,
    /// Whether the rules of the setup's drill are in force.
    pub is_a_drill: bool,
    pub parts: Vec<(PlayerId, PlayersPart)>,
}

/// What one player brings to a start, beside his place.
#[derive(Default)]
pub(crate) struct PlayersPart {
    pub script: Vec<ScriptStep>,
    /// When his cases take over from it. `None` if they decide from the start.
    pub release: Option<Release>,
    pub strikes_first_time: bool,
    pub zeal: Zeal,
    pub is_cautioned: bool,
    pub mood: Option<f32>,
    pub post: Option<Post>,
}

/// How a script is carried out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Zeal {
    /// As well as he can.
    #[default]
    Usual,
    /// With no error.
    Exact,
    /// He goes through the motions, and leaves the ball alone.
    Passive,
}

/// When a player's cases take over from his script.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Release {
    /// When the steps are done, or at this tick.
    WhenDone(Tick),
    /// When a drill's condition holds, if it has one for him.
    WhenTold,
    /// At the cue `Free`. Until then he does nothing but what his cues say.
    OnCue,
}

impl Start {
    /// Play goes on from here. The ball is with the team that has it, the restart or the last
    /// touch, or else with the nearest player's.
    pub(crate) fn at(moment: Snapshot, last_touch: LastTouch) -> Self {
        let ball = moment.ball.position.truncate();
        let gap = |figure: &Figure| figure.position.distance(ball);
        let nearest = moment.playing().min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)));
        let player = moment.holder.or(last_touch.map(|(touch, _)| touch.by));
        let side = player.or(nearest.map(|(player, _)| player)).map_or(Side::Home, PlayerId::side);
        Self {
            possession: moment.restart.map_or(side, |restart| restart.side),
            moment,
            last_touch,
            whistle_s: 0.0,
            is_under_way: true,
            is_a_drill: false,
            parts: Vec::new(),
        }
    }

    fn of_kick_off(setup: &Setup) -> Self {
        let moment = Snapshot {
            tick: Tick(0),
            clock: Clock { period: 1, elapsed: Tick(0) },
            score: [0; 2],
            ball: BallState::default(),
            holder: None,
            restart: Some(Restart::new(RestartKind::KickOff, Side::Home, Vec2::ZERO)),
            players: std::array::from_fn(|index| setup.lined_up(PlayerId::at(index))),
            officials: Default::default(),
            shoot_out: None,
        };
        let whistle_s = setup.referee.waits.first_kick_off_s;
        Self { whistle_s, is_under_way: false, ..Self::at(moment, None) }
    }

    fn of_incident(stage: &Stage, setup: &Setup) -> Self {
        let (ball, mut start) = (stage.ball, Self::of_kick_off(setup));
        let moment = &mut start.moment;
        moment.ball.position = ball.at.0.extend(ball.height.0);
        moment.ball.velocity = ball.velocity.0;
        moment.restart = ball.restart.map(|kind| Restart::new(kind, ball.side, ball.at.0));
        moment.players.iter_mut().for_each(|figure| figure.playing &= stage.others_play);
        for (shirt, Actor { at, facing, velocity, cautioned, script }) in &stage.players {
            let Ok(player) = setup.sheets().wearer(*shirt) else { continue };
            let figure = &mut moment.players[player.index()];
            let ways = [facing.unwrap_or_default().0, velocity.0, ball.at.0 - at.0];
            let way = ways.into_iter().find(|way| way.try_normalize().is_some());
            (figure.position, figure.velocity) = (at.0, velocity.0);
            (figure.facing, figure.playing) = (way.unwrap_or(figure.facing), true);
            let script = script.0.iter().map(|&(at_s, cue)| ScriptStep::Exactly(at_s, cue));
            let part = PlayersPart {
                script: script.collect(),
                release: Some(Release::OnCue),
                is_cautioned: *cautioned,
                ..PlayersPart::default()
            };
            start.parts.push((player, part));
        }
        Self { possession: ball.side, whistle_s: 0.0, ..start }
    }

    fn of_drill(&Practice { ref drill, is_as_drawn, .. }: &Practice) -> Self {
        let strokes = drill.strokes(None, is_as_drawn);
        let part = |place: PlayerId| {
            let player = drill.in_place(place)?;
            let own = drill.players.iter().position(|it| it.who == player.who)?;
            let release = match player.plays {
                _ if is_as_drawn => Some(Release::WhenTold),
                Plays::ThenFree if player.script.is_empty() => None,
                Plays::ThenFree => Some(Release::WhenDone(Tick(u32::MAX))),
                Plays::Until(_) | Plays::Scripted | Plays::Mannequin => Some(Release::WhenTold),
            };
            let part = PlayersPart {
                script: drill.script_of(&strokes[own], place.side()),
                release,
                strikes_first_time: drill.rules.touches == Some(1),
                zeal: match is_as_drawn {
                    _ if player.is_a_mannequin() => Zeal::Passive,
                    true if place.side() == drill.in_possession() => Zeal::Exact,
                    true => Zeal::Passive,
                    false => Zeal::Usual,
                },
                is_cautioned: false,
                mood: Some(player.mood),
                post: Some(drill.post(player)),
            };
            Some((place, part))
        };
        Self {
            possession: drill.in_possession(),
            whistle_s: FIRST_WHISTLE_S,
            is_a_drill: true,
            parts: PlayerId::all().filter_map(part).collect(),
            ..Self::at(drill.opening(), None)
        }
    }
}

impl Setup {
    pub(crate) fn start(&self) -> Start {
        match &self.activity {
            Activity::Match => Start::of_kick_off(self),
            Activity::Incident(stage) => Start::of_incident(stage, self),
            Activity::Drill(practice) => Start::of_drill(practice),
        }
    }

    /// A player at his place for a kick-off.
    pub(crate) fn lined_up(&self, player: PlayerId) -> Figure {
        let side = player.side();
        Figure {
            position: side.turn(kick_off_place(
                player,
                &self.briefings[side as usize],
                &self.terms.field,
            )),
            facing: side.turn(Vec2::X),
            number: self.sheets().shirt(player).number,
            playing: player.place() < self.terms.a_side,
            ..Figure::default()
        }
    }
}
