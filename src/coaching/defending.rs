//! A defender's line, his distances and his body shape, measured while the opponents have the ball.

use super::{Repetition, Sign, sight::FIELD_OF_VIEW_DEG, team_mates, words::how_often};
use crate::{
    agent::Role,
    pitch::{PlayerId, Snapshot, Tick, Vec2},
};

const EVERY_S: f32 = 0.2;
/// He is given this long to get set, and a habit is told of if it was called for this often.
const SETTLING_S: f32 = 0.8;
pub(super) const FEWEST_MOMENTS: usize = 4;
const LEVEL_M: f32 = 2.0;
/// Further than this from the man on the ball he puts no pressure on him.
pub(super) const PRESSING_M: f32 = 4.0;
/// From his nearest team-mate: nearer and one pass beats both, further and one goes between them.
pub(super) const COVERING_M: [f32; 2] = [3.0, 13.0];
/// How far his body is turned from the man on the ball, when he is side on.
const SIDE_ON_DEG: [f32; 2] = [20.0, 100.0];

/// One of the three, over the whole repetition.
pub(super) struct Habit {
    /// Of the moments that called for it.
    pub share_right: f32,
    /// All of it, for the detail.
    pub account: String,
    /// For a child, each with the tick and the sign that show it.
    pub praise: Option<(String, Tick, Sign)>,
    pub advice: Option<(String, Tick, Sign)>,
}

/// One moment of a habit. With no fault he was right.
pub(super) struct Sample {
    /// How bad it was, what he did, and what to do about it.
    pub fault: Option<(f32, String, &'static str)>,
    sign: Sign,
}

/// A moment of the opponents' possession.
pub(super) struct Threat<'a> {
    pub repetition: &'a Repetition,
    pub frame: &'a Snapshot,
    pub holder: PlayerId,
    pub me: PlayerId,
}

impl Threat<'_> {
    fn at(&self, player: PlayerId) -> Vec2 {
        self.frame.players[player.index()].position
    }

    fn nearest(
        &self,
        to: PlayerId,
        among: impl Iterator<Item = PlayerId>,
    ) -> Option<(PlayerId, f32)> {
        let outfield = among
            .filter(|it| !it.is_keeper() && !self.repetition.setup.layout.mannequins.contains(it));
        outfield
            .map(|it| (it, self.at(it).distance(self.at(to))))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn is_first_defender(&self) -> bool {
        let team = team_mates(self.frame, self.me).chain([self.me]);
        self.nearest(self.holder, team).is_some_and(|it| it.0 == self.me)
    }

    pub(super) fn line(&self) -> Option<Sample> {
        let (side, setup) = (self.me.side(), &self.repetition.setup);
        let is_a_back = |it: &PlayerId| {
            matches!(
                setup.briefings[0].positions[it.index()].role,
                Role::CentreBack | Role::FullBack
            )
        };
        let mut backs =
            Vec::from_iter(team_mates(self.frame, self.me).filter(is_a_back).map(|it| self.at(it)));
        let has_a_line =
            is_a_back(&self.me) && setup.layout.field.has_goals() && !self.is_first_defender();
        backs.sort_by(|a, b| side.turn(*a).x.total_cmp(&side.turn(*b).x));
        let x = backs.get(backs.len().checked_sub(1)? / 2).filter(|_| has_a_line)?.x;
        let ahead_m = side.forward() * (self.at(self.me).x - x);
        let fault = match ahead_m {
            LEVEL_M.. => Some((
                format!("{ahead_m:.0} m in front of it"),
                "drop back level with the other defenders",
            )),
            _ if ahead_m < -LEVEL_M => Some((
                format!("{:.0} m behind it", -ahead_m),
                "step up level with the other defenders",
            )),
            _ => None,
        };
        let sign =
            Sign::Line([-1.0, 1.0].map(|wing| Vec2::new(x, wing * setup.layout.field.half_width)));
        Some(Sample { fault: fault.map(|(deed, advice)| (ahead_m.abs(), deed, advice)), sign })
    }

    fn distance(&self) -> Option<Sample> {
        let (other, gap_m, [least_m, most_m]) = match self.is_first_defender() {
            true => {
                (self.holder, self.at(self.holder).distance(self.at(self.me)), [0.0, PRESSING_M])
            }
            false => self
                .nearest(self.me, team_mates(self.frame, self.me))
                .map(|it| (it.0, it.1, COVERING_M))?,
        };
        let advice = match gap_m {
            _ if other == self.holder => {
                "get closer to the player with the ball when you are the nearest"
            }
            _ if gap_m < least_m => "leave a few steps between you and your team-mate",
            _ => "stay closer to your team-mate, so that no pass goes between you",
        };
        // One who is on his way is doing all that he can.
        let way = (self.at(other) - self.at(self.me)).normalize_or_zero();
        let is_closing = self.frame.players[self.me.index()].velocity.dot(way) > 2.5;
        let miss_m = (least_m - gap_m).max((gap_m - most_m) * f32::from(!is_closing));
        let deed = format!("{gap_m:.0} m from {}", self.repetition.name(other));
        Some(Sample {
            fault: (miss_m > 0.0).then_some((miss_m, deed, advice)),
            sign: Sign::Gap(other),
        })
    }

    fn body_shape(&self) -> Option<Sample> {
        let figure = &self.frame.players[self.me.index()];
        let turn_deg =
            |other| figure.facing.angle_to(self.at(other) - figure.position).abs().to_degrees();
        let (is_close, [least, most]) =
            (self.at(self.holder).distance(figure.position) < PRESSING_M, SIDE_ON_DEG);
        let (man, _) = self
            .nearest(self.me, team_mates(self.frame, self.holder))
            .unwrap_or((self.holder, 0.0));
        let fault = match turn_deg(self.holder) {
            // A sprinter faces the way that he runs.
            _ if figure.velocity.length() > 4.0 => return None,
            turn if turn > most => Some((
                turn,
                "turned away from the ball".to_owned(),
                "turn so that you can see the ball",
            )),
            turn if is_close && turn < least => Some((
                least - turn,
                "square on to the ball".to_owned(),
                "stand side on, so that you can turn and run",
            )),
            _ if !is_close && turn_deg(man) > FIELD_OF_VIEW_DEG + least => {
                let deed = format!("standing with your back to {}", self.repetition.name(man));
                Some((least, deed, "open your body, so that you see the ball and your player"))
            }
            _ => None,
        };
        Some(Sample { fault, sign: Sign::Gap(self.holder) })
    }
}

impl Repetition {
    /// Those at which a habit is looked at.
    pub(super) fn settled_ticks(&self) -> impl Iterator<Item = Tick> {
        (Tick::from_seconds(SETTLING_S).0..self.end().0)
            .step_by(Tick::from_seconds(EVERY_S).0 as usize)
            .map(Tick)
    }

    fn habit<'a>(
        &'a self,
        (topic, right): (&str, &str),
        measure: fn(&Threat<'a>) -> Option<Sample>,
    ) -> Option<Habit> {
        let sample = |tick: Tick| {
            let (frame, me) = (self.frame(tick), self.trainee);
            let is_in_play = frame.restart.is_none() && frame.is_playing(me) && !me.is_keeper();
            let holder = frame.holder.filter(|it| it.side() != me.side() && is_in_play)?;
            Some((tick, measure(&Threat { repetition: self, frame, holder, me })?))
        };
        let samples = Some(Vec::from_iter(self.settled_ticks().filter_map(sample)))
            .filter(|it| it.len() >= FEWEST_MOMENTS)?;
        let good = Vec::from_iter(samples.iter().filter(|it| it.1.fault.is_none()));
        let share_right = good.len() as f32 / samples.len() as f32;
        let faults =
            samples.iter().filter_map(|(tick, it)| Some((*tick, it.fault.as_ref()?, &it.sign)));
        let worst = faults.max_by(|a, b| a.1.0.total_cmp(&b.1.0));
        let example = worst
            .map(|(tick, fault, _)| format!(" At {:.1} s you were {}.", tick.seconds(), fault.1));
        Some(Habit {
            share_right,
            account: format!(
                "{topic}: right {}.{}",
                how_often(share_right),
                example.unwrap_or_default()
            ),
            praise: good.last().map(|(tick, it)| (format!("You {right}."), *tick, it.sign.clone())),
            advice: worst.map(|(tick, fault, sign)| (fault.2.to_owned(), tick, sign.clone())),
        })
    }

    /// Those that the repetition called for.
    pub(super) fn habits(&self) -> Vec<Habit> {
        let habits = [
            self.habit(("Your line", "stayed level with the other defenders"), Threat::line),
            self.habit(("Your distances", "kept a good distance"), Threat::distance),
            self.habit(
                ("Your body shape", "stood so that you could see and turn"),
                Threat::body_shape,
            ),
        ];
        habits.into_iter().flatten().collect()
    }
}
