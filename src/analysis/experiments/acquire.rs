//! Turns a decision into a case: what held about the player, the ball and three others.

use rand::RngExt;

use crate::{
    agent::{
        Choice,
        cases::FootballCase,
        context::{
            Predicate::{self, *},
            Reader,
            vocabulary::{BALL, ME},
        },
    },
    body::Dice,
    cbr::{Agent, Binding, Case, Context, Label, Slot, Term},
};

/// A predicate of these terms, and its usual weight.
type Question = (Predicate, [Term; 2], f32);

const AGENTS: usize = 3;
const PLAY: [Term; 2] = [Term::UNUSED; 2];
const HIM: [Term; 2] = [Term::Fixed(ME), Term::UNUSED];
const THE_BALL: [Term; 2] = [Term::Fixed(BALL), Term::UNUSED];
const HIM_AND_BALL: [Term; 2] = [Term::Fixed(ME), Term::Fixed(BALL)];

const WITH_THE_BALL: [Question; 8] = [
    (TimeOnBall, PLAY, 2.0),
    (Role, HIM, 1.0),
    (Zone, HIM, 2.0),
    (Channel, HIM, 1.0),
    (ShootingChance, HIM, 4.0),
    (Pressure, HIM, 2.0),
    (SpaceAhead, HIM, 2.0),
    (Orientation, HIM, 1.0),
];
const WITHOUT_IT: [Question; 8] = [
    (BallState, PLAY, 3.0),
    (PassFor, HIM, 4.0),
    (FirstToBall, HIM, 4.0),
    (Phase, PLAY, 1.0),
    (Role, HIM, 1.0),
    (Zone, THE_BALL, 1.0),
    (Distance, HIM_AND_BALL, 2.0),
    (ThreatensGoal, PLAY, 2.0),
];
const AT_A_RESTART: [Question; 8] = [
    (Restart, PLAY, 3.0),
    (RestartStage, PLAY, 4.0),
    (IsInAttack, HIM, 2.0),
    (FirstToBall, HIM, 4.0),
    (Role, HIM, 1.0),
    (Zone, THE_BALL, 2.0),
    (Distance, HIM_AND_BALL, 3.0),
    (Channel, THE_BALL, 1.0),
];

/// Those whom the decision bound, then the nearest opponent, team-mate and anybody, up to three.
fn cast(reader: &mut Reader, choice: Choice) -> Option<Binding> {
    let mut binding = Binding::default();
    let mut free = reader.individuals();
    for (place, player) in binding.iter_mut().zip(choice.bound).filter(|(_, p)| p.is_some()) {
        let slot = Slot::each(free).find(|&slot| reader.view.player(slot) == player)?;
        (*place, free) = (Some(slot), free & !slot.mask());
    }
    let unfilled = binding[..AGENTS].iter_mut().filter(|place| place.is_none());
    for (place, team) in unfilled.zip([Some(Label(0)), Some(Label(1)), None]) {
        *place = Slot::each(free).find(|&slot| {
            team.is_none() || team == reader.label(Partner.into(), slot, Slot::UNUSED)
        });
        free &= !place.map_or(0, Slot::mask);
    }
    Some(binding)
}

/// The case has the plan and guards of the one that he chose, and a guard for each player's team.
/// Each weight is the usual one times a draw from 0.5 to 1.5, so no two cases weigh alike.
pub(super) fn acquire(
    reader: &mut Reader,
    choice: Choice,
    dice: &mut Dice,
) -> Option<FootballCase> {
    let chosen = &reader.briefing.playbook[choice.case];
    let binding = cast(reader, choice)?;
    let mut holds = |predicate: Predicate, slot| {
        reader.label(predicate.into(), slot, Slot::UNUSED).is_some_and(|label| label != Label(0))
    };
    let mut questions = match (holds(Restart, Slot::UNUSED), holds(HasBall, ME)) {
        (true, _) => AT_A_RESTART,
        (_, true) => WITH_THE_BALL,
        _ => WITHOUT_IT,
    }
    .to_vec();
    questions.push((Pressure, [Term::Agent(Agent(0)), Term::UNUSED], 1.0));
    let mut guards = chosen.guards.clone();
    for agent in (0..AGENTS as u8).map(|agent| Term::Agent(Agent(agent))) {
        guards.extend(reader.observe(Partner, [agent, Term::UNUSED], &binding));
        questions.push((Distance, [Term::Fixed(ME), agent], 1.0));
        questions.push((RelativePosition, [agent, Term::Fixed(ME)], 1.0));
    }
    guards.sort_unstable();
    guards.dedup();
    let perceptions = questions.into_iter().filter_map(|(predicate, terms, usual)| {
        let weight = (usual * dice.random_range(5.0..15.0)).round() / 10.0;
        Some((reader.observe(predicate, terms, &binding)?, weight))
    });
    let (kind, solution) = (chosen.kind, chosen.solution.clone());
    Some(Case { guards, perceptions: perceptions.collect(), kind, merit: chosen.merit, solution })
}
