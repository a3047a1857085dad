//! A debrief, as a coach would say it.

use super::{Moment, Noticed, Tape, debrief::Outcome, options::Choice};
use crate::{agent::cases::Skill, pitch::PlayerId};

/// An opponent this near, and not seen, is worth a word.
const CLOSING_IN_M: f32 = 6.0;
/// With a score below this, the better option is named.
const GOOD_ENOUGH: u8 = 80;

impl Tape {
    fn number(&self, player: PlayerId) -> String {
        self.setup.sheets().shirt(player).number.to_string()
    }

    /// "4", "4 and 7", or "4, 7 and 9".
    pub(crate) fn listed(&self, players: impl Iterator<Item = PlayerId>) -> Option<String> {
        let mut numbers: Vec<_> = players.map(|player| self.number(player)).collect();
        let last = numbers.pop()?;
        Some(if numbers.is_empty() { last } else { format!("{} and {last}", numbers.join(", ")) })
    }

    pub(crate) fn phrase(&self, choice: Choice) -> String {
        match choice {
            Choice::OwnMovement => "move as you did".to_owned(),
            Choice::Skill(Skill::RunAtGoal, _) => "run with it".to_owned(),
            Choice::Skill(Skill::TurnAway, _) => "keep it".to_owned(),
            Choice::Skill(skill, with) => {
                skill.phrase().replace('_', &with.map(|it| self.number(it)).unwrap_or_default())
            }
        }
    }

    fn choosing(&self, moment: &Moment) -> String {
        let outcome = match moment.outcome {
            Outcome::Reached(mate) => format!(", and it reached {}", self.number(mate)),
            Outcome::Lost => ", and they got the ball".to_owned(),
            Outcome::Goal => ", and scored".to_owned(),
            Outcome::Dead => ", and play stopped".to_owned(),
            Outcome::None => String::new(),
        };
        let chose = match moment.is_on_the_ball() {
            true => format!("You chose to {}{outcome}.", self.phrase(moment.choice)),
            false => "You did not have the ball, so your movement is judged.".to_owned(),
        };
        let came_off = !matches!(moment.outcome, Outcome::Lost | Outcome::Dead);
        let judgement = match moment.options.first() {
            Some(best) if moment.score() < GOOD_ENOUGH => {
                format!("It was better to {}.", self.phrase(best.choice))
            }
            _ if came_off => "That was a good choice.".to_owned(),
            _ => "It was a good choice that did not come off.".to_owned(),
        };
        format!("{chose} {judgement}")
    }

    fn seeing(&self, moment: &Moment) -> Vec<String> {
        let (frame, me) = (self.frame(moment.tick), self.trainee);
        let those = |test: &dyn Fn(&Noticed) -> bool| {
            self.listed(moment.others.iter().filter(|other| test(other)).map(|other| other.player))
        };
        let is_mate = |other: &Noticed| other.player.side() == me.side();
        let is_close = |other: &Noticed| {
            let [a, b] = [me, other.player].map(|player| frame.players[player.index()].position);
            a.distance(b) < CLOSING_IN_M
        };
        let has_ball = moment.is_on_the_ball();
        let open = match those(&|other| other.was_open) {
            Some(open) => format!("Open: {open}."),
            None => "Nobody was open.".to_owned(),
        };
        let lines = [
            Some(open).filter(|_| has_ball && moment.others.iter().any(is_mate)),
            those(&|other| has_ball && other.was_open && !other.was_seen)
                .map(|them| format!("You did not see {them}, open and waiting.")),
            those(&|other| is_mate(other) && !other.was_seen && !(has_ball && other.was_open))
                .map(|them| format!("Also out of your sight: {them}.")),
            those(&|other| !is_mate(other) && !other.was_seen && is_close(other))
                .map(|them| format!("You did not see their {them}, close to you.")),
        ];
        lines.into_iter().flatten().collect()
    }

    /// Sentences about one decision.
    pub(crate) fn remarks(&self, moment: &Moment) -> Vec<String> {
        let looks = moment.looks.map(|looks| match looks {
            0 => "You took no look before the ball came.".to_owned(),
            1 => "You took one look before the ball came.".to_owned(),
            _ => format!("You took {looks} looks before the ball came."),
        });
        let time = moment.decided_s.map(|seconds| match seconds {
            ..0.05 => "You had decided before it arrived.".to_owned(),
            _ => format!("You took {seconds:.1} s to decide."),
        });
        let advice = moment.advice.as_ref().map(|advice| {
            let words = advice.plan.split(' ').map(|word| {
                let agent = word.trim_end_matches(',');
                let bound = advice.bound.iter().find(|(letter, _)| agent == letter.to_string());
                bound.map_or(word.to_owned(), |(_, it)| word.replace(agent, &self.number(*it)))
            });
            let plan = words.collect::<Vec<_>>().join(" ");
            format!("The case base would {plan} (\"{}\").", advice.case)
        });
        let rest = [looks, time, advice].into_iter().flatten();
        [self.choosing(moment)].into_iter().chain(self.seeing(moment)).chain(rest).collect()
    }
}
