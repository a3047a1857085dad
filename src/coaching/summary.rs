//! A debrief for a child: one thing done well, one to do next time, and the picture of each.

use super::{
    Moment, Repetition, Sign,
    decision::{Decision, FAIR, GOOD},
    movement::{Movement, Response},
};
use crate::pitch::Tick;

/// A habit that is right this often is praised, and one that is not is worked on.
const SOUND: f32 = 0.7;

/// One sentence, and its picture.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Point {
    pub words: String,
    pub tick: Tick,
    pub signs: Vec<Sign>,
}

/// Nothing is praised that he did not do, and no fault is made up.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Summary {
    pub well: Option<Point>,
    pub next_time: Option<Point>,
}

/// What could be said, each with how much it matters.
#[derive(Default)]
struct Notes {
    well: Vec<(u8, Point)>,
    next_time: Vec<(u8, Point)>,
}

impl Notes {
    fn on_the_ball(&mut self, repetition: &Repetition, decision: &Decision, signs: &[Sign]) {
        let tick = decision.tick;
        let point = |words: String, shows: fn(&Sign) -> bool| Point {
            words,
            tick,
            signs: signs.iter().filter(|it| shows(it)).cloned().collect(),
        };
        let [own, best] =
            [decision.choice, decision.best().choice].map(|it| repetition.phrase(it, tick));
        let is_chosen = |sign: &Sign| matches!(sign, Sign::Chosen(_));
        match decision.score() {
            Some(score @ GOOD..) => self.well.push((
                score,
                point(format!("You chose to {own}. That was a good idea."), is_chosen),
            )),
            Some(score) => {
                let words = match decision.choice.is_standing() {
                    true => format!("Do not wait: try to {best}."),
                    false => format!("When you chose to {own}, there was a better way: {best}."),
                };
                if !decision.best().choice.is_standing() && own != best {
                    self.next_time.push((
                        100 - score,
                        point(words, |it| matches!(it, Sign::Chosen(_) | Sign::Better(_))),
                    ));
                }
                if decision.own().is_open() {
                    self.well.push((
                        score,
                        point(format!("You chose to {own}, who was free."), is_chosen),
                    ));
                }
            }
            None => {}
        }
        match decision.looks {
            Some(0) => self.next_time.push((
                30,
                point("Look over your shoulder before the ball comes.".into(), |it| {
                    matches!(it, Sign::Unseen(_))
                }),
            )),
            Some(_) => self.well.push((
                GOOD - 5,
                point("You looked round before the ball came.".into(), |it| {
                    matches!(it, Sign::OpenPass(_))
                }),
            )),
            None => {}
        }
    }

    fn off_the_ball(&mut self, repetition: &Repetition, movement: &Movement) {
        let Some(score) = movement.score() else { return };
        if let Some(done) = movement.checks.iter().rfind(|it| it.response == Response::Done) {
            let track = (done.tick.0..=done.until.0).map(|tick| repetition.place(Tick(tick)));
            let words = format!("You moved well here, to {}.", repetition.job(done.job));
            self.well.push((
                score.min(GOOD),
                Point { words, tick: done.tick, signs: vec![Sign::Track(track.collect())] },
            ));
        }
        if let Some(missed) = movement.shown(repetition).filter(|_| score < GOOD) {
            let words = format!("Run to the yellow ring, to {}.", repetition.job(missed.job));
            self.next_time.push((
                GOOD - score,
                Point { words, tick: missed.tick, signs: vec![Sign::Place(missed.place)] },
            ));
        }
        for habit in repetition.habits().into_iter().filter(|_| movement.is_defending) {
            let percent = (100.0 * habit.share_right) as u8;
            match (habit.share_right >= SOUND, habit.praise, habit.advice) {
                // One who happens to stand in a good place has not earned it.
                (true, Some((words, tick, sign)), _) if score >= FAIR => {
                    self.well.push((percent, Point { words, tick, signs: vec![sign] }))
                }
                (false, _, Some((advice, tick, sign))) => self.next_time.push((
                    90 - percent,
                    Point { words: format!("Try to {advice}."), tick, signs: vec![sign] },
                )),
                _ => {}
            }
        }
    }
}

impl Summary {
    pub(super) fn of(repetition: &Repetition, moments: &[Moment]) -> Self {
        let mut notes = Notes::default();
        for moment in moments {
            match moment {
                Moment::OnTheBall(decision) => {
                    notes.on_the_ball(repetition, decision, &repetition.page(moment).signs)
                }
                Moment::OffTheBall(movement) => notes.off_the_ball(repetition, movement),
            }
        }
        let [well, next_time] = [notes.well, notes.next_time]
            .map(|all| all.into_iter().max_by_key(|it| it.0).map(|it| it.1));
        Self { well, next_time }
    }
}
