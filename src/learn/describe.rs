//! Turns one moment and a step into a generic case: what matters for that kind of step, and no more.

use crate::{
    agent::{
        Glance,
        cases::{Claim, Family, FootballCase, Solution, Step},
        context::{
            Predicate::{self, *},
            vocabulary::{BALL, GOAL, ME},
        },
    },
    cbr::{Agent, Binding, Labels, Perception, Slot, Term},
    pitch::PlayerId,
};

/// A case shown once scores this when everything holds, which is more than any standard case can.
const FIRST_SCORE: f32 = 1.0;
/// He often carries the ball on the way to the move that he means, so a carry gives way to it.
const CARRY_SCORE: f32 = 0.92;

const PLAY: [Term; 2] = [Term::UNUSED; 2];
const HIM: [Term; 2] = [Term::Fixed(ME), Term::UNUSED];
const THE_BALL: [Term; 2] = [Term::Fixed(BALL), Term::UNUSED];
const HIM_AND_BALL: [Term; 2] = [Term::Fixed(ME), Term::Fixed(BALL)];
const OTHER: [Term; 2] = [Term::Agent(Agent(0)), Term::UNUSED];
const HIM_AND_OTHER: [Term; 2] = [Term::Fixed(ME), Term::Agent(Agent(0))];
const OTHER_AND_HIM: [Term; 2] = [Term::Agent(Agent(0)), Term::Fixed(ME)];

/// What the case makes of the answer to a question.
#[derive(Clone, Copy)]
enum Use {
    /// It must be so.
    Guard,
    /// It weighs this much.
    Weight(f32),
    /// It weighs this much, and must be within so many labels.
    Key(f32, u8),
    /// It weighs this much if it is true, and is not worth mentioning otherwise.
    IfSo(f32),
}
use Use::{Guard, IfSo, Key, Weight};

type Asked = (Predicate, [Term; 2], Use);

const ALWAYS: &[Asked] = &[(Restart, PLAY, Guard), (HasBall, HIM, Guard), (IsInAttack, HIM, Guard)];
const PLAYING_IT: &[Asked] = &[
    (Zone, HIM, Key(2.0, 0)),
    (Channel, HIM, Key(2.0, 0)),
    (ShootingChance, HIM, Key(1.5, 1)),
    (Pressure, HIM, Weight(1.0)),
];
/// A is the receiver.
const PASSING: &[Asked] = &[
    (Distance, HIM_AND_OTHER, Key(2.5, 1)),
    (Heading, OTHER, Key(2.5, 1)),
    (Channel, OTHER, Key(2.0, 1)),
    (Zone, OTHER, Weight(1.0)),
    (Role, OTHER, Weight(0.7)),
    (Pressure, OTHER, Weight(1.0)),
    (CallForBall, OTHER, IfSo(2.0)),
];
/// A is the nearest opponent.
const GOING_ALONE: &[Asked] = &[
    (SpaceAhead, HIM, Key(2.0, 1)),
    (Distance, [Term::Fixed(ME), Term::Fixed(GOAL)], Weight(1.5)),
    (Orientation, HIM, Weight(0.7)),
    (Role, HIM, Weight(0.7)),
    (Ratio, HIM, Weight(0.7)),
    (RelativePosition, OTHER_AND_HIM, Weight(0.7)),
];
/// A is whoever has the ball, if anybody has.
const WITHOUT_IT: &[Asked] = &[
    (Role, HIM, Guard),
    (PassFor, HIM, Guard),
    (ThreatensGoal, PLAY, Guard),
    (HasBall, OTHER, Guard),
    (Zone, THE_BALL, Key(2.0, 0)),
    (Distance, HIM_AND_BALL, Key(2.0, 1)),
    (FirstToBall, HIM, Weight(2.0)),
    (Channel, THE_BALL, Weight(1.5)),
    (Channel, HIM, Weight(1.5)),
    (Flank, HIM, Weight(1.0)),
    (GapToLine, HIM, Weight(1.0)),
    (CameFrom, HIM, IfSo(2.0)),
    (RelativePosition, OTHER_AND_HIM, Weight(1.5)),
    (Pressure, OTHER, Weight(1.0)),
];

const ZONES: [&str; 6] = [
    "our box",
    "our third",
    "our side of halfway",
    "their side of halfway",
    "their third",
    "their box",
];
const CHANNELS: [&str; 3] = ["in the middle", "inside", "wide"];
const HEADINGS: [&str; 7] =
    [" back", " back", " across", " across", " across", " forward", " forward"];

/// The other player in the case, who becomes agent A.
fn other(glance: &mut Glance, family: Family, with: Option<PlayerId>) -> Option<Slot> {
    let everybody: Vec<_> = glance.mates().chain(glance.opponents()).collect();
    match with {
        Some(player) => glance.slot(player),
        None if family.plays_the_ball() => glance.opponents().next(),
        None => everybody.into_iter().find(|&slot| {
            glance.holds(&Claim::known("hasBall(A)"), &[Some(slot), None, None, None])
        }),
    }
}

/// Guards that keep the step sensible. Each is taken if it held when he was watched.
fn conditions(glance: &mut Glance, step: Step, binding: &Binding) -> Vec<Perception> {
    let mut holds = |claim| glance.holds(&Claim::known(claim), binding);
    let family = step.skill.family();
    let mut claims = vec!["partner(A)", "not partner(A)"];
    match (family.plays_the_ball(), holds("restart is none"), holds("hasBall(me)")) {
        (true, false, _) => {
            claims.extend(["restartStage is ready or overdue", "firstToBall(me) is first"])
        }
        (true, _, true) => claims.extend(["ballState is atFeet", "ballState is inHands"]),
        (true, ..) => claims.extend([
            "firstToBall(me) is first",
            "distance(me, ball) is touching or close or near",
            "ballState is passed or loose",
        ]),
        (false, ..) if binding[0].is_none() => claims.push("firstToBall(me) is not first"),
        (false, ..) => {}
    }
    match family {
        Family::Pass => claims.extend(["not offside(A)", "lane(A) is tight or open"]),
        Family::LongBall => claims.push("not offside(A)"),
        _ if family.plays_the_ball() => claims.push("closestTo(A, me)"),
        _ => {}
    }
    if family.is_a_pass() && holds("channel(me) is not centre") && holds("channel(A) is not centre")
    {
        claims.extend(["flank(A) is ballSide", "flank(A) is farSide"]);
    }
    claims.into_iter().filter(|claim| holds(claim)).map(Claim::known).collect()
}

fn name(glance: &mut Glance, step: Step, binding: &Binding) -> String {
    let mut word = |predicate, terms, words: &[&'static str]| {
        glance.label(predicate, terms, binding).map_or("", |label| words[usize::from(label.0)])
    };
    let doing = step.skill.phrase().trim_end_matches(" _").trim_end_matches(" to");
    let doing = doing.replace("ahead of", "into a run").replace("line on", "line");
    let way = if step.skill.family().is_a_pass() { word(Heading, OTHER, &HEADINGS) } else { "" };
    let (channel, zone) = (word(Channel, HIM, &CHANNELS), word(Zone, HIM, &ZONES));
    let restart = match word(Restart, PLAY, Restart.labels()) {
        "none" => String::new(),
        restart => format!(", at a {restart}"),
    };
    format!("{}{}{way} when {channel}, {zone}{restart}", doing[..1].to_uppercase(), &doing[1..])
}

/// The case in which he takes this step with that player. It is no longer than a situation, since
/// a longer one would lower the score of every other case.
pub(crate) fn describe(glance: &mut Glance, step: Step, with: Option<PlayerId>) -> FootballCase {
    let family = step.skill.family();
    let binding = [other(glance, family, with), None, None, None];
    let tables: &[&[Asked]] = match family {
        _ if family.is_a_pass() => &[ALWAYS, PLAYING_IT, PASSING],
        _ if family.plays_the_ball() => &[ALWAYS, PLAYING_IT, GOING_ALONE],
        _ if with.is_some() => &[ALWAYS, &WITHOUT_IT[..3], &WITHOUT_IT[4..]],
        _ => &[ALWAYS, WITHOUT_IT],
    };
    let (mut guards, mut perceptions) = (conditions(glance, step, &binding), Vec::new());
    for &(predicate, terms, usage) in tables.iter().copied().flatten() {
        let Some(seen) = glance.reader().observe(predicate, terms, &binding) else { continue };
        match usage {
            Guard => guards.push(seen),
            IfSo(_) if seen.labels == Labels::between(0, 1) => {}
            Weight(weight) | IfSo(weight) => perceptions.push((seen, weight)),
            Key(weight, slack) => {
                let labels = Labels(seen.labels.spread(slack).0 & predicate.all_labels().0);
                guards.push(Perception { labels, ..seen });
                perceptions.push((seen, weight));
            }
        }
    }
    let measure = glance.briefing.mind.measure();
    perceptions.truncate(measure.situation_size.into());
    let score = if family == Family::Carry { CARRY_SCORE } else { FIRST_SCORE };
    let solution = Solution::new(name(glance, step, &binding), [step].into_iter().collect());
    let mut case = FootballCase::of(guards, perceptions, Solution { shown: 1, ..solution });
    case.set_precedence(score / measure.at_best(case.perceptions.len()));
    case
}
