//! Learns from a team's passes whom it passes to, as a few cases with learned weights.
//!
//! One case for each pass would copy its accidents. So boosted trees first learn how likely every
//! team-mate was to be chosen, and then each kind of pass gets the one case whose similarity best
//! follows that. Only the cases are kept.

mod boost;
mod kinds;
mod profile;
mod weights;

use std::sync::LazyLock;

use rayon::prelude::*;

pub(crate) use profile::Profile;

use self::kinds::Kind;
use crate::{
    agent::{
        Backstory, Glance, Playbook,
        cases::{Chapter, Claim, FootballCase, Skill, Solution, Step},
    },
    cbr::Perception,
    pitch::{Layout, PlayerId, Snapshot},
    scenario::Setup,
};

/// With fewer passes than this there is nothing to learn weights from.
pub(crate) const FEWEST_PASSES: usize = 50;
/// The learned cases outscore the standard ones at this share of the moments that they come from.
const TAKEN_OVER: f32 = 0.8;
/// The case for any pass is scaled by this, so that in a match nearly anything comes before it.
const LAST_RESORT: f32 = 0.4;
/// If fewer passes than this share go to a man who is offside, they are slips and are ruled out.
const SLIPS: f32 = 0.05;

/// What is asked about each possible receiver, A. Only the labels' questions matter here.
const ASKED: [&str; 18] = [
    "heading(A) is back",
    "pressure(me) is none",
    "distance(me, A) is far",
    "zone(me) is box",
    "lane(A) is open",
    "offside(A)",
    "leeway(A) is none",
    "shadow(A) is none",
    "queue(A) is none",
    "line(A) is first",
    "pressure(A) is none",
    "zone(A) is box",
    "channel(A) is wing",
    "channel(me) is wing",
    "relativePosition(A, me) is level",
    "spaceAhead(A) is none",
    "gapToLine(A) is level",
    "role(A) is keeper",
];
static QUESTIONS: LazyLock<[Perception; ASKED.len()]> = LazyLock::new(|| ASKED.map(Claim::known));
const HEADING: usize = 0;
const PRESSURE: usize = 1;
const DISTANCE: usize = 2;
const ZONE: usize = 3;
const LANE: usize = 4;
const OFFSIDE: usize = 5;
const ROLE: usize = ASKED.len() - 1;

/// The label for each of [`QUESTIONS`].
type Answers = [u8; ASKED.len()];

/// The moment of a pass. It holds nothing of what came after.
#[derive(Clone, Debug)]
pub(crate) struct Still {
    pub passer: PlayerId,
    pub frame: Snapshot,
    pub layout: Layout,
}

/// A pass that reached a team-mate.
#[derive(Clone, Debug)]
pub(crate) struct Pass {
    pub still: Still,
    pub receiver: PlayerId,
}

/// How each of his team-mates looked to a passer, and which of them he chose.
struct Options {
    mates: Vec<Answers>,
    chosen: usize,
}

impl Still {
    /// The way that he faces would give the pass away, so he is taken to face upfield.
    pub(crate) fn new(passer: PlayerId, mut frame: Snapshot, layout: Layout) -> Self {
        let figure = &mut frame.players[passer.index()];
        figure.facing = passer.side().turn(crate::pitch::Vec2::X);
        (figure.gaze, frame.restart) = (figure.facing, None);
        Self { passer, frame, layout }
    }

    fn glance<'a>(&self, setup: &'a Setup) -> Glance<'a> {
        let side = self.passer.side();
        let moment = (&self.frame, &Backstory::of_a_still(side));
        Glance::at(self.passer, moment, &self.layout, &setup.briefings[side as usize])
    }

    /// His team-mates, likeliest receiver first: those whom the first base finds, then those whom
    /// the next does, and then the rest, nearest first.
    pub(crate) fn ranking(&self, bases: &[Playbook], setup: &Setup) -> Vec<PlayerId> {
        let (mut glance, mut ranking) = (self.glance(setup), Vec::new());
        let nearest: Vec<_> = glance.mates().filter_map(|slot| glance.player(slot)).collect();
        let found = bases.iter().flat_map(|base| glance.passes(base)).map(|(mate, _)| mate);
        for mate in found.chain(nearest.iter().copied()) {
            ranking.extend((!ranking.contains(&mate)).then_some(mate));
            if ranking.len() == nearest.len() {
                break;
            }
        }
        ranking
    }
}

impl Pass {
    fn options(&self, setup: &Setup) -> Option<Options> {
        let mut glance = self.still.glance(setup);
        let chosen = glance.mates().position(|slot| glance.player(slot) == Some(self.receiver))?;
        let mates = glance.mates().map(|mate| {
            let mut answers = QUESTIONS.map(|asked| {
                let label = glance.label(
                    asked.predicate.into(),
                    asked.terms,
                    &[Some(mate), None, None, None],
                );
                label.map_or(0, |label| label.0)
            });
            // Real players have no roles, but for the keeper's.
            answers[ROLE] = answers[ROLE].min(1);
            answers
        });
        Some(Options { mates: mates.collect(), chosen })
    }
}

/// A style of at most `most` cases, which is at least two.
pub(crate) fn learn(passes: &[&Pass], most: usize, setup: &Setup) -> Chapter {
    let all: Vec<_> = passes.par_iter().filter_map(|pass| pass.options(setup)).collect();
    let (rows, measure) = (boost::rate(&all), setup.briefings[0].mind.measure());
    let offside = all.iter().filter(|pass| pass.mates[pass.chosen][OFFSIDE] == 1).count();
    let mut kinds = kinds::divide(&rows, most - 1);
    kinds.push(Kind::any(&rows));
    let fits = weights::fit(&kinds, &measure);
    let mut cases = Vec::new();
    for (place, (kind, (perceptions, precedence))) in kinds.iter().zip(fits).enumerate() {
        let is_last_resort = place + 1 == kinds.len();
        let mut guards = vec!["restart is none", "hasBall(me)", "partner(A)"];
        if !is_last_resort {
            // The passes say whom he finds, and nothing of when to take a touch or to shoot.
            guards.extend([
                "ballState is atFeet",
                "timeOnBall is settled or long",
                "shootingChance(me) is none",
            ]);
            guards
                .extend(((offside as f32) < SLIPS * all.len() as f32).then_some("not offside(A)"));
        }
        let step = Step::of(if kind.goes_over_the_top() { Skill::Loft } else { Skill::Pass });
        let name =
            if is_last_resort { "Any pass, if nothing else applies".into() } else { kind.name() };
        let solution = Solution::new(name, [step].into_iter().collect());
        let mut case = FootballCase::of(
            guards.into_iter().map(Claim::known).chain(kind.guards()).collect(),
            perceptions,
            Solution { shown: kind.passes().max(1), ..solution },
        );
        case.set_precedence(precedence * if is_last_resort { LAST_RESORT } else { 1.0 });
        cases.push(case);
    }
    stand_over_the_standard(&mut cases, passes, setup);
    Chapter::style(cases)
}

/// Scales the precedences together, which leaves the order of receivers as it is.
fn stand_over_the_standard(cases: &mut [FootballCase], passes: &[&Pass], setup: &Setup) {
    let briefing = &setup.briefings[0];
    let learned = Playbook::new(cases.to_vec(), briefing.mind.measure());
    let needed = passes.par_iter().step_by(passes.len().div_ceil(1000).max(1)).filter_map(|pass| {
        let mut glance = pass.still.glance(setup);
        Some(glance.best(&briefing.playbook)?.score / glance.best(&learned)?.score.max(1e-3))
    });
    let mut needed: Vec<_> = needed.collect();
    needed.sort_by(f32::total_cmp);
    let scale = needed.get((TAKEN_OVER * needed.len() as f32) as usize).copied().unwrap_or(1.0);
    let highest = cases.iter().map(|case| case.solution.precedence).fold(0.0, f32::max);
    let scale = scale.min(crate::cbr::MOST_MERIT / highest);
    cases.iter_mut().for_each(|case| case.set_precedence(case.solution.precedence * scale));
}

/// The shares of passes whose receiver is named first, and among the first three.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hits {
    pub first: f32,
    pub among_three: f32,
}

/// Names the receivers of each fold by cases learned from the others, and then by nearness alone.
pub(crate) fn cross_validate(
    passes: &[Pass],
    folds: usize,
    most: usize,
    setup: &Setup,
) -> [Hits; 2] {
    let (mind, mut hits) = (&setup.briefings[0].mind, [Hits::default(); 2]);
    for fold in 0..folds {
        let (held_out, taught): (Vec<_>, Vec<_>) =
            passes.iter().enumerate().partition(|(place, _)| place % folds == fold);
        let taught: Vec<_> = taught.into_iter().map(|(_, pass)| pass).collect();
        for (hits, cases) in hits.iter_mut().zip([learn(&taught, most, setup), Chapter::default()])
        {
            let playbook = [cases.playbook(mind)];
            for (_, pass) in &held_out {
                let ranking = pass.still.ranking(&playbook, setup);
                let among = |few| ranking.iter().take(few).any(|&mate| mate == pass.receiver);
                hits.first += f32::from(among(1)) / passes.len() as f32;
                hits.among_three += f32::from(among(3)) / passes.len() as f32;
            }
        }
    }
    hits
}
