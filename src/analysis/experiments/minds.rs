//! What reconsidering, cases, retaining and strategy are each worth.

use std::sync::Arc;

use super::{
    Failure, Lab,
    estimate::Findings,
    series::{Fixture, observe, play},
};
use crate::{
    agent::{Mind, Playbook, cases, network::Duty},
    files::Source,
    learn::{Experience, Reviser},
    pitch::{Clock, Tick},
    scenario::Setup,
    sim::Match,
};

/// Adds a team's share of all the points, with its points and goal difference a match.
pub(super) fn results(
    findings: &mut Findings,
    (measure, arm): (&str, &str),
    scores: &[(Fixture, [u16; 2])],
) {
    let both = |&(fixture, score): &(Fixture, [u16; 2])| {
        [fixture.points(score), Fixture { side: fixture.side.opponents(), ..fixture }.points(score)]
    };
    let points: Vec<_> = scores.iter().map(both).collect();
    let total = points.iter().flatten().sum::<f64>() / points.len() as f64;
    let share = points.iter().map(|[own, _]| own).sum::<f64>() / points.len() as f64 / total;
    // A ratio of two means varies as these do, to the first order.
    let part = |[own, other]: [f64; 2]| share + (own - share * (own + other)) / total;
    findings.within(
        measure,
        arm,
        part([0.0, 3.0])..=part([3.0, 0.0]),
        points.into_iter().map(part),
    );
}

pub(super) fn reconsidering(lab: &Lab) -> Result<Findings, Failure> {
    let twins = lab.twins(|_| {})?;
    let arm = |fixture: Fixture, keeps_plans: bool| {
        let mut setup = twins.clone();
        if !keeps_plans {
            setup.briefings[fixture.own()].mind.thinking.reconsider_at = 0.0;
        }
        let mut rates = [0.0; 2];
        let score = play(fixture.start(setup), |game| {
            if game.is_over() {
                let rate = |count: fn(&Mind) -> u32| {
                    let minds = fixture.side.players().map(|player| game.mind_of(player).1);
                    f64::from(minds.map(count).sum::<u32>()) / 11.0 / (game.tick().seconds() / 60.0)
                };
                rates = [rate(|mind| mind.plans_adopted), rate(|mind| mind.plan_changes)];
            }
        });
        (rates, fixture.goal_difference(score), fixture.points(score))
    };
    let pairs = lab.series(("with and without reconsidering", 24), |fixture| {
        [true, false].map(|keeps| arm(fixture, keeps))
    });
    let (mut findings, arms) = (Findings::default(), ["reconsidering", "deciding at each glance"]);
    findings.paired("plans retrieved for each player and minute", arms, &pairs, |found| found.0[0]);
    findings.paired("plan changes for each player and minute", arms, &pairs, |found| found.0[1]);
    findings.paired("goal difference against the usual team", arms, &pairs, |found| found.1);
    findings.paired("points a match against the usual team", arms, &pairs, |found| found.2);
    Ok(findings)
}

/// A series in which the team under study is `setups[0]`'s home side at home, and `setups[1]`'s away side away.
pub(super) fn duel(
    lab: &Lab,
    what: (&str, usize),
    setups: &[Setup; 2],
) -> Vec<(Fixture, [u16; 2])> {
    lab.series(what, |fixture| {
        (fixture, play(fixture.start(setups[fixture.own()].clone()), |_| {}))
    })
}

pub(super) fn rules(lab: &Lab) -> Result<Findings, Failure> {
    let rules = || Some("rules".to_owned());
    let against_rules = |side: usize| lab.twins(|choices| choices.brains[1 - side] = rules());
    let against_nothing = |side: usize| {
        lab.twins(|choices| {
            (choices.brains[side], choices.cases[1 - side]) = (rules(), Some("none".into()))
        })
    };
    let series = [
        (
            "cases against rules",
            duel(lab, ("cases against rules", 100), &[against_rules(0)?, against_rules(1)?]),
        ),
        (
            "rules against no cases",
            duel(
                lab,
                ("rules against the empty base", 6),
                &[against_nothing(0)?, against_nothing(1)?],
            ),
        ),
    ];
    let mut findings = Findings::default();
    for (arm, scores) in &series {
        results(&mut findings, ("share of the points", arm), scores);
    }
    for (measure, team) in [("goals scored a match", 0), ("goals conceded a match", 1)] {
        for (arm, scores) in &series {
            findings.count(
                measure,
                arm,
                scores
                    .iter()
                    .map(|(fixture, score)| score[[fixture.own(), fixture.other()][team]].into()),
            );
        }
    }
    Ok(findings)
}

pub(super) fn retain(lab: &Lab) -> Result<Findings, Failure> {
    let twins = lab.twins(|_| {})?;
    let (sound, measure) = (&twins.briefings[0].playbook, twins.briefings[0].mind.measure());
    let habits =
        Source { path: "bad_habits.ron".into(), text: include_str!("bad_habits.ron").into() };
    let mut spoiled = cases::read(&habits)?.cases;
    spoiled.extend(sound.ids().map(|id| sound[id].clone()));
    let spoiled = Arc::new(Playbook::new(spoiled, measure.clone()));

    let mut training = twins.clone();
    training.briefings.iter_mut().for_each(|briefing| briefing.playbook = spoiled.clone());
    let mut experience = Experience::default();
    // The seeds that it learns from are far from those that it is tested on.
    let matches = lab.series(("retaining", 50), |fixture| {
        let mut reviser = Reviser::default();
        play(Fixture { seed: !fixture.seed, ..fixture }.start(training.clone()), |game| {
            reviser.watch(game)
        });
        reviser.finish()
    });
    matches.into_iter().for_each(|more| experience.add(more));
    let lessons = experience.lessons(&training.briefings[0]);
    (lab.progress)(format_args!("{lessons}"));
    let learned = Arc::new(Playbook::new(lessons.cases, measure));

    let arm = |fixture: Fixture, playbook: &Arc<Playbook>| {
        let mut setup = twins.clone();
        setup.briefings[fixture.own()].playbook = playbook.clone();
        let (score, statistics) = observe(fixture.start(setup));
        [
            fixture.goal_difference(score),
            fixture.points(score),
            statistics.possession(fixture.side).unwrap_or(f64::NAN),
        ]
    };
    let pairs = lab.series(("before and after, on fresh seeds", 48), |fixture| {
        [&learned, &spoiled].map(|playbook| arm(fixture, playbook))
    });
    let mut findings = Findings::default();
    for (index, measure) in
        ["goal difference against the shipped base", "points a match", "share of possession"]
            .into_iter()
            .enumerate()
    {
        findings.paired(measure, ["after retaining", "with the bad cases"], &pairs, |found| {
            found[index]
        });
    }
    Ok(findings)
}

/// Each match is played to the 75th minute, and on from there with one team put a goal behind.
pub(super) fn chasing(lab: &Lab) -> Result<Findings, Failure> {
    let twins = lab.twins(|_| {})?;
    let late = Clock { period: 2, elapsed: Tick(twins.half_length().0 * 2 / 3) };
    let pairs = lab.series(("the last quarter of an hour", 16), |fixture| {
        let mut game = fixture.start(twins.clone());
        while game.snapshot().clock < late && !game.is_over() {
            (0..50).for_each(|_| game.step());
        }
        let mut score = [0; 2];
        score[fixture.other()] = 1;
        [true, false].map(|has_strategy| {
            let mut setup = twins.clone();
            setup.briefings[fixture.own()].networks[Duty::Strategy as usize]
                .take_if(|_| !has_strategy);
            let (_, statistics) =
                observe(Match::resume(&game.save().with_score(score).under(Arc::new(setup))));
            let team = statistics.teams[fixture.own()];
            [team.depth, team.line].map(|mean| mean.value().unwrap_or(f64::NAN))
        })
    });
    let (mut findings, arms) = (Findings::default(), ["strategy on", "strategy off"]);
    findings.paired(
        "mean metres upfield of halfway, a goal down after 75 minutes",
        arms,
        &pairs,
        |found| found[0],
    );
    findings
        .paired("the same for the last defender, without the ball", arms, &pairs, |found| found[1]);
    Ok(findings)
}
