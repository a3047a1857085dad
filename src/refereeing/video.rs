//! A video assistant's exercise: incidents from matches whose officials rule by what they could see.

use std::sync::Arc;

use rand::{SeedableRng, seq::SliceRandom};
use rayon::prelude::*;
use strum::VariantArray;

use super::{
    Answer, Excerpt, Kind, Recommendation, Sitting,
    marks::Marked,
    whistle::{Assessor, Call},
};
use crate::{
    body::Dice,
    files::{DataFolder, FileError},
    pitch::{Card, Happening, MatchEvent, Official, Purpose, RestartKind, Side, Tick, TouchKind},
    record::{Cover, Provenance},
    scenario::{Choices, Setup},
    sim::Match,
    timeline::Timeline,
};

pub(crate) const USUAL_CHECKS: usize = 8;
pub(crate) const MOST_CHECKS: usize = 20;
/// Matches are played this many at a time until there are errors enough, and no more than the second.
const BATCH: u64 = 2;
const MOST_MATCHES: u64 = 40;
/// What he is given of the play before an incident and after it. A goal comes with more.
const BEFORE_S: f32 = 6.0;
const BUILD_UP_S: f32 = 20.0;
const AFTER_S: f32 = 3.0;

#[derive(Clone)]
pub(crate) struct VideoCheck {
    /// Its key moment is the one that he is asked about.
    pub excerpt: Excerpt,
    /// Where the truth of it is to be seen.
    pub telling: Tick,
    /// What was given, as a sentence.
    pub on_the_field: String,
    pub right: Recommendation,
    /// What was so and what the protocol makes of it, each as a sentence.
    pub reasons: Vec<String>,
    /// What the cameras show, which is not always what the referee took himself to see.
    pub considerations: Vec<String>,
}

/// Why an incident is checked. Checks are dealt evenly from each.
#[derive(Clone, Copy, PartialEq, VariantArray)]
enum Topic {
    Goal,
    Penalty,
    Card,
    /// An error that the protocol leaves alone.
    Minor,
}

impl Recommendation {
    fn protocol(self) -> &'static str {
        match self {
            Self::NoReview => {
                "There is no clear and obvious error in a goal, a penalty, a direct red card or a player's identity, so the decision stands."
            }
            Self::Goal => {
                "An offence by the scoring team in the attack that led to a goal is reviewed."
            }
            Self::Penalty => "A penalty that is wrongly given, or wrongly not given, is reviewed.",
            Self::RedCard => "A direct red card that is wrongly shown, or missed, is reviewed.",
            Self::Identity => "A card that is shown to the wrong player is reviewed.",
        }
    }
}

/// What the protocol makes of one call. `None` if it is nothing to check.
fn weigh(call: &Call, is_in_the_area: bool) -> Option<(Topic, Recommendation)> {
    if call.due.is_some_and(|it| it.is_advantage) || call.given.is_some_and(|it| it.is_advantage) {
        return None;
    }
    let (restart, card) = call.given.map_or((None, None), |it| (it.restart, it.card));
    let penalties = [call.due.map(|it| it.restart), restart.map(|it| it.0)]
        .map(|it| it == Some(RestartKind::Penalty));
    let reds =
        [call.due.and_then(|it| it.card), card.map(|it| it.1)].map(|it| it == Some(Card::Red));
    let offender = call.due.and_then(|it| it.cause.offender());
    Some(match (penalties, reds) {
        ([true, false] | [false, true], _) => (Topic::Penalty, Recommendation::Penalty),
        (_, [true, false] | [false, true]) => (Topic::Card, Recommendation::RedCard),
        _ if card.zip(offender).is_some_and(|((to, _), by)| to != by) => {
            (Topic::Card, Recommendation::Identity)
        }
        ([true, true], _) => (Topic::Penalty, Recommendation::NoReview),
        _ if call.official != Official::Referee => return None,
        _ if card.is_some() => (Topic::Card, Recommendation::NoReview),
        _ if is_in_the_area && !call.is_a_decision() => (Topic::Penalty, Recommendation::NoReview),
        _ if call.credit().0 == 0.0 => (Topic::Minor, Recommendation::NoReview),
        _ => return None,
    })
}

/// When the attack that ends with these events began: at a restart, or when the defenders last had the ball.
fn attack_began(events: &[MatchEvent], scorers: Side) -> Tick {
    let begins = |event: &&MatchEvent| match event.what {
        Happening::Touch { restart: Some(_), .. } => true,
        Happening::Touch { touch, .. } => {
            let kept =
                matches!(touch.kind, TouchKind::Control | TouchKind::Carry | TouchKind::Catch);
            touch.by.side() != scorers && (kept || touch.kind == TouchKind::Strike(Purpose::Pass))
        }
        _ => false,
    };
    events.iter().rfind(begins).map_or(Tick(0), |it| it.tick)
}

struct Played {
    timeline: Timeline,
    events: Vec<MatchEvent>,
    calls: Vec<Call>,
}

impl Played {
    fn of(setup: Arc<Setup>, seed: u64) -> Self {
        let (mut timeline, mut assessor) =
            (Timeline::new(Match::new(setup, seed)), Assessor::default());
        let mut events = Vec::new();
        while !timeline.game().is_over() {
            timeline.step();
            assessor.watch(timeline.game());
            events.extend(timeline.game().events());
        }
        Self { timeline, events, calls: assessor.calls }
    }

    fn excerpt(&self, key: Tick, before_s: f32) -> Excerpt {
        let from =
            self.timeline.point_at(Tick(key.0.saturating_sub(Tick::from_seconds(before_s).0)));
        let mut game = self.timeline.branch(from).run(None);
        let setup = game.setup().clone();
        let cover = Cover {
            sheets: game.sheets().clone(),
            half_length: setup.half_length(),
            layout: (*setup.layout).clone(),
            choices: Choices::default(),
            provenance: Provenance::Played,
        };
        let (mut frames, mut events) = (Vec::new(), Vec::new());
        while game.tick() < key.after(AFTER_S) && !game.is_over() {
            game.step();
            frames.push(game.snapshot());
            events.extend(game.events());
        }
        Excerpt::of(cover, frames, &events, [key, game.tick()])
    }

    fn goal(&self, place: usize, scorers: Side) -> Option<VideoCheck> {
        let (goal, began) = (self.events[place].tick, attack_began(&self.events[..place], scorers));
        let is_missed = |it: &&Call| {
            let is_theirs = it.due.is_some_and(|due| due.side != scorers);
            is_theirs && it.given.is_none() && (began..=goal).contains(&it.over)
        };
        let missed = self.calls.iter().find(is_missed);
        if missed.is_some_and(|it| goal.since(it.key) > BUILD_UP_S - 2.0) {
            return None;
        }
        let excerpt = self.excerpt(goal, BUILD_UP_S);
        let sheets = excerpt.open().ok()?.sheets().clone();
        let right = if missed.is_some() { Recommendation::Goal } else { Recommendation::NoReview };
        let truth = missed
            .map_or("Nothing was wrong with the attack.".to_owned(), |it| it.due_in_words(&sheets));
        let telling = missed.map_or(goal, |it| it.key);
        let mut truthful = excerpt.clone();
        truthful.key = telling;
        Some(VideoCheck {
            excerpt,
            telling,
            on_the_field: format!("Goal for {}.", sheets[scorers].name),
            right,
            reasons: vec![truth, right.protocol().to_owned()],
            considerations: truthful.considerations().ok()?,
        })
    }

    fn call(&self, call: &Call, right: Recommendation) -> Option<VideoCheck> {
        let excerpt = self.excerpt(call.key, BEFORE_S);
        let sheets = excerpt.open().ok()?.sheets().clone();
        let view = call.view.map(|it| format!("The referee was {}.", it.in_words()));
        let reasons = [call.due_in_words(&sheets), right.protocol().to_owned()]
            .into_iter()
            .chain(view)
            .collect();
        let considerations =
            if call.due.is_some() { excerpt.considerations() } else { excerpt.contacts() };
        Some(VideoCheck {
            excerpt,
            telling: call.key,
            on_the_field: call.given_in_words(&sheets),
            right,
            reasons,
            considerations: considerations.ok()?,
        })
    }

    /// Every error that is to be reviewed, and one incident of each other sort.
    fn checks(&self) -> Vec<(Topic, VideoCheck)> {
        let goals = self.events.iter().enumerate().filter_map(|(place, event)| match event.what {
            Happening::Goal { side, .. } => Some((Topic::Goal, self.goal(place, side)?)),
            _ => None,
        });
        let (mut all, field) = (Vec::from_iter(goals), self.timeline.game().setup().layout.field);
        for call in &self.calls {
            let defends = |it: &crate::pitch::PlayerId| {
                field.in_penalty_area(it.side().opponents().turn(call.at))
            };
            let Some((topic, right)) = weigh(call, call.involved.first().is_some_and(defends))
            else {
                continue;
            };
            if right != Recommendation::NoReview
                || !all.iter().any(|it| (it.0, it.1.right) == (topic, right))
            {
                all.extend(self.call(call, right).map(|it| (topic, it)));
            }
        }
        all
    }
}

/// One from each topic in turn, until there are `count`.
fn deal(mut pool: Vec<(Topic, VideoCheck)>, count: usize) -> Vec<VideoCheck> {
    let (mut hand, mut topics) = (Vec::new(), Topic::VARIANTS.iter().cycle());
    while hand.len() < count && !pool.is_empty() {
        let place = topics.next().and_then(|topic| pool.iter().position(|it| it.0 == *topic));
        hand.extend(place.map(|place| pool.remove(place).1));
    }
    hand
}

/// About half of them need a review. The same seed gives a class the same checks.
pub(crate) fn checks(seed: u64, count: usize) -> Result<Vec<VideoCheck>, FileError> {
    let choices = Choices { limited_referee: true, ..Choices::default() };
    let setup = Arc::new(Setup::load(&DataFolder::shipped(), &choices)?);
    let (mut dice, mut pools) = (Dice::seed_from_u64(seed), [Vec::new(), Vec::new()]);
    let errors = rand::RngExt::random_range(&mut dice, count / 3..=count.div_ceil(2) + count / 8);
    for first in (0..MOST_MATCHES).step_by(BATCH as usize) {
        let play = |number| {
            Played::of(setup.clone(), seed.wrapping_mul(MOST_MATCHES).wrapping_add(number)).checks()
        };
        let found: Vec<_> = (first..first + BATCH).into_par_iter().flat_map(play).collect();
        found
            .into_iter()
            .for_each(|it| pools[usize::from(it.1.right == Recommendation::NoReview)].push(it));
        if pools[0].len() >= errors && pools[1].len() >= count - errors {
            break;
        }
    }
    let [wrong, sound] = pools;
    let mut hand = deal(wrong, errors);
    hand.extend(deal(sound, count - hand.len()));
    hand.shuffle(&mut dice);
    Ok(hand)
}

/// One trainee's way through his checks.
pub(crate) struct Exercise {
    pub checks: Vec<VideoCheck>,
    /// Which of them is on the screen.
    pub place: usize,
    pub sitting: Sitting,
}

impl Exercise {
    pub(crate) fn check(&self) -> &VideoCheck {
        &self.checks[self.place]
    }

    pub(crate) fn marked(&self) -> Option<&Marked> {
        self.sitting.answers.get(self.place)
    }

    /// Only his first counts.
    pub(crate) fn answer(&mut self, given: Recommendation) {
        if self.marked().is_none() {
            let answers = [self.check().right, given].map(Answer::Video);
            self.sitting.answers.push(Marked::of(Kind::Video, answers));
        }
    }
}
