//! Getting to where a challenge can be made. The body makes it when it can.

use super::Doing;
use crate::pitch::{Act, Controls, Vec2};

/// The speeds at which he closes on the ball for a tackle and for a slide.
const CLOSING_MPS: f32 = 3.0;
const SLIDING_MPS: f32 = 4.5;
/// The room that he leaves a man whom he is going round, or running beside.
const BESIDE_M: f32 = 0.75;
/// How far ahead he reads the ball, and the speed from which a carrier is running at him.
const LEAD_S: f32 = 0.2;
const RUN_AT_MPS: f32 = 5.0;
/// A keeper throws himself at a ball that is this near.
const SMOTHERING_M: f32 = 1.9;

impl Doing<'_> {
    /// The place and velocity of the opponent who has the ball, or else of the one nearest to him.
    fn rival(&self) -> (Vec2, Vec2) {
        let beliefs = self.beliefs;
        let gap = |&it: &_| self.place_of(it).distance_squared(self.here());
        let carrier = beliefs.ball.holder.filter(|it| it.side() != beliefs.me.side());
        let rival =
            carrier.or_else(|| beliefs.opponents().min_by(|a, b| gap(a).total_cmp(&gap(b))));
        rival.map_or((self.here(), Vec2::ZERO), |it| {
            (self.place_of(it), beliefs.people[it.index()].velocity)
        })
    }

    /// At the ball, as fast as his temper has him go, and round the man if he is in the way.
    fn going_in(&self, closing_mps: f32, act: Act) -> Controls {
        let (ball, (man, _)) = (&self.beliefs.ball, self.rival());
        // He meets a ball that is coming at him. If he led it, he would run away in front of it.
        let (along, speed) = ball.velocity.truncate().normalize_and_length();
        let from_ball = self.here() - ball.position.truncate();
        let (in_front_m, aside_m) = (along.dot(from_ball), along.perp_dot(from_ball).abs());
        let is_in_its_path = aside_m < BESIDE_M && in_front_m > -BESIDE_M;
        let is_run_at = act == Act::Tackle && is_in_its_path && speed > RUN_AT_MPS;
        let lead_s =
            if is_run_at { ((in_front_m - BESIDE_M) / speed).clamp(0.0, LEAD_S) } else { LEAD_S };
        let (face, to_man) =
            (self.beliefs.ball_in(lead_s).truncate() - self.here(), man - self.here());
        let way = face.normalize_or_zero();
        let (ahead, beside) = (way.dot(to_man), way.perp_dot(to_man));
        let is_in_the_way = ball.holder.is_some() && (0.0..face.length()).contains(&ahead);
        let round = (BESIDE_M - beside.abs()).max(0.0).copysign(-beside) * f32::from(is_in_the_way);
        let way = (way * ahead.max(0.3) + way.perp() * 1.5 * round).normalize_or(way);
        let lunge = self.briefing.feelings.limits.lunge_mps * self.beliefs.outlook.rashness();
        let run = ball.velocity.truncate() * 0.7 + way * (closing_mps + lunge);
        Controls { run, face, act, ..Controls::default() }
    }

    pub(super) fn tackle(&self) -> Controls {
        let is_held = self.beliefs.ball.holder.is_some();
        self.going_in(CLOSING_MPS, if is_held { Act::Tackle } else { Act::Control(Vec2::X) })
    }

    pub(super) fn slide(&self) -> Controls {
        self.going_in(SLIDING_MPS, Act::Slide)
    }

    /// Close in front of the ball, with a leg ready for the kick.
    pub(super) fn block(&self) -> Controls {
        let pressing = self.press();
        Controls {
            act: if self.beliefs.ball.holder.is_some() { Act::Block } else { pressing.act },
            ..pressing
        }
    }

    /// Runs with his rival, at a place that is this far from him.
    fn sticking_to(&self, offset: Vec2, act: Act) -> Controls {
        let (man, velocity) = self.rival();
        let run = velocity + ((man + offset - self.here()) * 3.0).clamp_length_max(CLOSING_MPS);
        Controls { run, face: man - self.here(), act, ..Controls::default() }
    }

    /// Draws level with him, and only then drops a shoulder.
    pub(super) fn charge(&self) -> Controls {
        let (man, velocity) = self.rival();
        let way = velocity.normalize_or((self.beliefs.ball_spot() - man).normalize_or(Vec2::X));
        let offset = self.here() - man;
        let act = if way.dot(offset).abs() < 0.45 { Act::Charge } else { self.tackle().act };
        let beside = way.perp() * (0.7 * BESIDE_M).copysign(way.perp_dot(offset));
        Controls { face: way, ..self.sticking_to(beside, act) }
    }

    fn laying_hands(&self, act: Act) -> Controls {
        let away = (self.here() - self.rival().0).normalize_or_zero();
        self.sticking_to(away * BESIDE_M, act)
    }

    /// A deliberate foul: he catches the man and holds him.
    pub(super) fn pull_back(&self) -> Controls {
        self.laying_hands(Act::Hold)
    }

    pub(super) fn push(&self) -> Controls {
        self.laying_hands(Act::Push)
    }

    /// Between his rival and the ball, this share of the way from the one to the other.
    pub(super) fn get_in_the_way(&self, share: f32) -> Controls {
        let (man, velocity) = self.rival();
        let to_ball = self.beliefs.ball_in(0.3).truncate() - man;
        let offset = to_ball.normalize_or_zero() * (to_ball.length() * share).clamp(BESIDE_M, 3.0);
        let is_there = (man + offset).distance(self.here()) < 1.0;
        let controls = self.sticking_to(offset, if is_there { Act::Shield } else { Act::None });
        let run = controls.run - velocity * 0.3 * f32::from(is_there);
        Controls { run, face: to_ball, ..controls }
    }

    /// A keeper comes at a forward, and throws himself at the ball when it is near enough.
    pub(super) fn smother(&self) -> Controls {
        let (ball, coming) = (self.beliefs.ball_in(0.25), self.rush_out());
        let way = ball.truncate() - self.here();
        let is_on = coming.act == Act::Catch && way.length() < SMOTHERING_M && ball.z < 0.5;
        let run = (way * 2.0).clamp_length_max(self.config().paces.run_mps);
        Controls { run, act: if is_on { Act::Dive(ball) } else { coming.act }, ..coming }
    }

    /// He runs on until an opponent is near enough to be blamed.
    pub(super) fn go_down(&self) -> Controls {
        let is_near = self.nearest_opponent(self.here()).length() < 1.5 && self.beliefs.has_ball();
        let running = self.run_at_goal().0;
        Controls { act: if is_near { Act::GoDown } else { running.act }, ..running }
    }
}
