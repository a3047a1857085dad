//! A decision on the ball, as a coach would say it.

use super::{
    Repetition,
    choice::{ASIDE, Choice, Delivery},
    decision::{Decision, FAIR, GOOD},
    options::Played,
    outcome::Outcome,
};
use crate::{
    files::in_a_row,
    pitch::{PlayerId, TargetKind, Tick},
};

/// An opponent this near, and not seen, is worth a word.
const CLOSING_IN_M: f32 = 6.0;
/// A difference between two shares that is worth giving as the reason.
const TELLING: f32 = 0.15;

/// Such as "7 times in 10". Twenty runs cannot show that a thing is certain.
pub(super) fn how_often(share: f32) -> String {
    match (share * 10.0 + 0.01).round() as u8 {
        0 => "hardly ever".to_owned(),
        1 => "once in 10".to_owned(),
        10.. => "nearly every time".to_owned(),
        times => format!("{times} times in 10"),
    }
}

impl Repetition {
    /// His own name, or such as "your number 9" or "their keeper".
    pub(super) fn name(&self, player: PlayerId) -> String {
        let sheets = self.setup.sheets();
        if let Some(name) = sheets.given_name(sheets.shirt(player)) {
            return name.to_owned();
        }
        let whose = if player.side() == self.trainee.side() { "your" } else { "their" };
        match player.is_keeper() {
            true => format!("{whose} keeper"),
            false => format!("{whose} number {}", sheets.shirt(player).number),
        }
    }

    pub(crate) fn listed(&self, players: impl Iterator<Item = PlayerId>) -> Option<String> {
        in_a_row(players.map(|player| self.name(player)).collect())
    }

    fn target_kind(&self, tick: Tick) -> TargetKind {
        self.setup.layout.target(self.trainee.side(), self.place(tick)).kind
    }

    /// What follows "to", such as "pass to your number 9".
    pub(super) fn phrase(&self, choice: Choice, tick: Tick) -> String {
        let (frame, target) = (self.frame(tick), self.target_kind(tick));
        match choice {
            Choice::Pass(mate, Delivery::ToFeet) => format!("pass to {}", self.name(mate)),
            Choice::Pass(mate, Delivery::Ahead) => format!("pass ahead of {}", self.name(mate)),
            Choice::Pass(mate, Delivery::InTheAir) => format!("lift it to {}", self.name(mate)),
            Choice::Shoot(_) if target == TargetKind::Gate => "play it at the gate".to_owned(),
            Choice::Shoot(_) => "shoot".to_owned(),
            Choice::Kick { .. } => "kick it to nobody".to_owned(),
            Choice::Dribble(way) => {
                let turn = self.straight_on(frame).angle_to(way);
                let side = if turn > 0.0 { "left" } else { "right" };
                match (turn.abs() / ASIDE, target) {
                    (..=0.5, TargetKind::Nothing) => "run with it away from your man".to_owned(),
                    (..=0.5, _) => "run straight on with it".to_owned(),
                    (..=1.5, _) => format!("run with it to the {side}"),
                    (..=2.5, _) | (_, TargetKind::Nothing) => format!("cut sharply {side} with it"),
                    _ => "run back with it".to_owned(),
                }
            }
            Choice::Control => "stop it first".to_owned(),
            Choice::Wait(seconds) => format!("stand on the ball for {seconds:.1} s"),
            Choice::Nothing => "do nothing".to_owned(),
        }
    }

    /// Such as "gets there 7 times in 10".
    pub(super) fn odds(&self, played: &Played) -> String {
        let often = how_often(played.comes_off);
        match played.choice {
            _ if played.comes_off < 0.05 => format!("{often} works"),
            Choice::Pass(..) => format!("gets there {often}"),
            Choice::Shoot(_) | Choice::Nothing => format!("works {often}"),
            _ => format!("keeps the ball {often}"),
        }
    }

    /// Its odds, and the catch if the ball is often lost straight after.
    pub(super) fn prospects(&self, played: &Played) -> String {
        let odds = self.odds(played);
        match played.comes_off - played.survives >= 2.0 * TELLING {
            true => format!("{odds}, but is soon lost {}", how_often(1.0 - played.survives)),
            false => odds,
        }
    }

    fn what_happened(&self, decision: &Decision) -> String {
        let deed = match decision.choice {
            Choice::Nothing => "You did not play the ball".to_owned(),
            Choice::Wait(seconds) => format!("You stood on the ball for {seconds:.1} s"),
            Choice::Kick { .. } => "You kicked it where you had no team-mate".to_owned(),
            choice => format!("You chose to {}", self.phrase(choice, decision.tick)),
        };
        let sequel = match decision.outcome {
            Outcome::Reached(mate) if decision.choice.receiver() == Some(mate) => {
                ", and it got there".to_owned()
            }
            Outcome::Reached(mate) => format!(", and it ran to {}", self.name(mate)),
            Outcome::LostBy(mate) => format!(", and it was taken off {} at once", self.name(mate)),
            Outcome::Kept if decision.choice.is_standing() => String::new(),
            Outcome::Kept => ", and kept the ball".to_owned(),
            Outcome::Goal => ", and it went in".to_owned(),
            Outcome::Success => ", and the drill was won".to_owned(),
            Outcome::Lost => ", and they got the ball".to_owned(),
            Outcome::Out => ", and the ball went out".to_owned(),
            Outcome::Offside => ", and it was offside".to_owned(),
            Outcome::TooManyTouches => ", and took a touch too many".to_owned(),
            Outcome::Stopped => ", and play was stopped".to_owned(),
            Outcome::Unfinished if self.setup.practice().is_none() => String::new(),
            Outcome::Unfinished => ", and the repetition ended".to_owned(),
        };
        format!("{deed}{sequel}.")
    }

    /// The best option, with the figure that puts it above his own.
    fn better(&self, decision: &Decision) -> String {
        let (best, own) = (decision.best(), decision.own());
        let has_an_aim = self.setup.practice().is_some() && self.practice.drill.points.is_empty();
        let prize = if has_an_aim { "wins the drill" } else { "scores" };
        let reason = if best.comes_off >= own.comes_off + TELLING {
            self.odds(best)
        } else if best.succeeds >= own.succeeds + TELLING {
            format!("soon {prize} {}", how_often(best.succeeds))
        } else if best.survives > own.survives + TELLING / 2.0 {
            "leaves your team less likely to lose the ball".to_owned()
        } else if self.target_kind(decision.tick) == TargetKind::Nothing {
            format!("more often {prize}")
        } else {
            "takes the attack further".to_owned()
        };
        format!("It was better to {}, which {reason}.", self.phrase(best.choice, decision.tick))
    }

    fn judgement(&self, decision: &Decision) -> String {
        let (own, came_off) = (decision.own(), decision.outcome.came_off(decision.choice));
        let is_risky = own.choice.receiver().is_some() && !own.is_open();
        let Some(score) = decision.score() else {
            let why = match decision.choice {
                _ if decision.is_hopeless() => "nothing was likely to work from there",
                Choice::Nothing => "standing still cost nothing, and earns nothing",
                _ if decision.options.len() == 1 => "there was nothing else to do",
                _ => "one option was as good as another",
            };
            return format!("No score: {why}.");
        };
        match score {
            GOOD.. if is_risky => format!("It was worth the risk: it {}.", self.odds(own)),
            GOOD.. if came_off => "That was a good choice.".to_owned(),
            GOOD.. => format!("It was a good choice that did not come off: it {}.", self.odds(own)),
            FAIR.. if own.is_open() => format!("That pass was on. {}", self.better(decision)),
            FAIR.. => format!("That was a fair choice. {}", self.better(decision)),
            _ => self.better(decision),
        }
    }

    /// The open men, each with how he could be found if that was not to his feet.
    fn who_was_open(&self, decision: &Decision) -> Option<String> {
        decision.options.iter().find_map(|option| option.choice.receiver())?;
        let named = |mate: PlayerId| {
            let is_open = |delivery| {
                let pass = Choice::Pass(mate, delivery);
                decision.options.iter().any(|it| it.choice == pass && it.is_open())
            };
            let is_shut =
                |delivery| decision.choice == Choice::Pass(mate, delivery) && !is_open(delivery);
            let how = match () {
                _ if is_shut(Delivery::Ahead) || is_shut(Delivery::InTheAir) => {
                    if is_open(Delivery::ToFeet) { " (to his feet)" } else { " (another way)" }
                }
                _ if is_open(Delivery::ToFeet) => "",
                _ if is_open(Delivery::Ahead) => " (ahead of him)",
                _ => " (in the air)",
            };
            self.name(mate) + how
        };
        let open = in_a_row(decision.open().into_iter().map(named).collect());
        Some(open.map_or("No pass was safe.".to_owned(), |open| format!("Open: {open}.")))
    }

    fn who_was_missed(&self, decision: &Decision) -> Option<String> {
        let (players, open) = (&self.frame(decision.tick).players, decision.open());
        let matters = |other: &PlayerId| match other.side() == self.trainee.side() {
            true => open.contains(other),
            false => {
                players[other.index()].position.distance(self.place(decision.tick)) < CLOSING_IN_M
            }
        };
        let missed = self.listed(decision.unseen.iter().copied().filter(matters))?;
        Some(format!("You had not seen {missed}."))
    }

    pub(super) fn remarks(&self, decision: &Decision) -> Vec<String> {
        let looks = decision.looks.map(|looks| match looks {
            0 => "You took no look before the ball came.".to_owned(),
            1 => "You took one look before the ball came.".to_owned(),
            _ => format!("You took {looks} looks before the ball came."),
        });
        let time = decision.decided_s.map(|seconds| match seconds {
            ..0.05 => "You decided at once.".to_owned(),
            _ => format!("You took {seconds:.1} s to decide."),
        });
        let verdict = format!("{} {}", self.what_happened(decision), self.judgement(decision));
        let rest = [self.who_was_open(decision), self.who_was_missed(decision), looks, time];
        [verdict].into_iter().chain(rest.into_iter().flatten()).collect()
    }
}
