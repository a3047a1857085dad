//! Whether matches measure like real football, are fair, and tell teams and styles apart.

use super::{
    Failure, Lab,
    estimate::Findings,
    minds::{duel, results},
    series::{observe, share},
};
use crate::{
    analysis::{
        average::mean,
        statistics::{Basis, METRICS, Statistics},
    },
    exchange::{EventKind, Outcome},
    pitch::{Side, geometry::GOAL},
    scenario::Setup,
};

const STYLES: [&str; 3] = ["possession", "direct", "counter"];
/// What a better team has over its opponent in every ability.
const EDGES: [f32; 2] = [0.15, 0.3];
/// The edges of the ranges that shots are grouped by.
const RANGES_M: [f32; 6] = [0.0, 8.0, 13.0, 18.0, 24.0, 110.0];

fn measure(name: &str, of: &Statistics, side: Side) -> f64 {
    let metric = METRICS.iter().find(|metric| metric.name == name);
    metric.and_then(|metric| (metric.measure)(of, &[side])).unwrap_or(f64::NAN)
}

pub(super) fn realism(lab: &Lab) -> Findings {
    let matches = lab
        .series(("the shipped match", 40), |fixture| observe(fixture.start(lab.setup.clone())).1);
    let mut findings = Findings::default();
    for metric in &METRICS {
        let found = matches.iter().filter_map(|of| (metric.measure)(of, &Side::BOTH));
        match metric.basis {
            Basis::Count(_) => findings.count(metric.name, "simulated", found),
            _ => findings.arm(metric.name, "simulated", found),
        }
        findings.stated(
            metric.name,
            "real, with its band",
            [metric.real, metric.band[0], metric.band[1]],
            0,
        );
    }
    let scored = |outcome| f64::from(outcome == Some(Outcome::Goal));
    let all = matches.iter().flat_map(|of| of.rows(EventKind::Shot, &Side::BOTH));
    findings.rate("share of shots that score", "all", all.map(|shot| scored(shot.outcome)));
    for range in RANGES_M.windows(2) {
        let shots = matches.iter().flat_map(|of| of.open_shots(&Side::BOTH));
        let shots = shots
            .filter(|shot| (range[0]..range[1]).contains(&shot.side.turn(shot.at).distance(GOAL)));
        findings.rate(
            "share of shots that score",
            &format!("{} to {} m", range[0], range[1]),
            shots.map(|shot| scored(shot.outcome)),
        );
    }
    findings
}

pub(super) fn fairness(lab: &Lab) -> Result<Findings, Failure> {
    let twins = lab.twins(|_| {})?;
    let matches = lab.series(("a team against itself", 200), |fixture| {
        let (score, of) = observe(fixture.start(twins.clone()));
        let on_left =
            |kind| mean(of.rows(kind, &Side::BOTH).map(|row| row.side.turn(row.at).y > 0.0));
        let shots = share(
            of.rows(EventKind::Shot, &[Side::Home]).count(),
            of.rows(EventKind::Shot, &Side::BOTH).count(),
        );
        (
            score,
            [
                Some(shots),
                of.possession(Side::Home),
                on_left(EventKind::Pass),
                on_left(EventKind::Shot),
            ]
            .map(|share| share.unwrap_or(f64::NAN)),
        )
    });
    let mut findings = Findings::default();
    for (arm, result) in [("home wins", 1), ("draws", 0), ("away wins", -1)] {
        findings.rate(
            "share of matches between equal teams",
            arm,
            matches.iter().map(|([home, away], _)| f64::from(home.cmp(away) as i8 == result)),
        );
    }
    findings.arm(
        "goal difference",
        "home less away",
        matches.iter().map(|&([home, away], _)| f64::from(home) - f64::from(away)),
    );
    for (index, arm) in
        ["home's shots", "home's possession", "passes on the left", "shots from the left"]
            .into_iter()
            .enumerate()
    {
        findings.arm(
            "shares that should be a half",
            arm,
            matches.iter().map(|(_, shares)| shares[index]),
        );
    }
    for edge in EDGES {
        let arm = format!("better by {edge}");
        let scores = duel(lab, (&arm, 60), &Side::BOTH.map(|side| improved(&twins, side, edge)));
        findings.rate(
            "share of matches won by the better team",
            &arm,
            scores.iter().map(|&(fixture, score)| f64::from(fixture.goal_difference(score) > 0.0)),
        );
    }
    Ok(findings)
}

fn improved(twins: &Setup, side: Side, edge: f32) -> Setup {
    let mut setup = twins.clone();
    for player in side.players() {
        setup.abilities[player.index()] = setup.abilities[player.index()].raised(edge);
    }
    for substitute in &mut setup.benches[side as usize] {
        substitute.ability = substitute.ability.raised(edge);
    }
    setup
}

pub(super) fn styles(lab: &Lab) -> Result<Findings, Failure> {
    let mut by_style = [const { Vec::new() }; 3];
    let mut findings = Findings::default();
    for pair in [[0, 1], [1, 2], [2, 0]] {
        let setup = |side: usize| {
            lab.twins(|choices| {
                choices.cases = [side, 1 - side].map(|of| Some(STYLES[pair[of]].into()))
            })
        };
        let (setups, name) =
            ([setup(0)?, setup(1)?], format!("{} against {}", STYLES[pair[0]], STYLES[pair[1]]));
        let matches = lab.series((&name, 40), |fixture| {
            (fixture, observe(fixture.start(setups[fixture.own()].clone())))
        });
        let scores: Vec<_> =
            matches.iter().map(|(fixture, (score, _))| (*fixture, *score)).collect();
        results(&mut findings, ("share of the points", &name), &scores);
        for (fixture, (_, of)) in &matches {
            for (style, side) in pair.into_iter().zip([fixture.side, fixture.side.opponents()]) {
                let [possession, line] =
                    [of.possession(side), of.teams[side as usize].line.value()]
                        .map(|value| value.unwrap_or(f64::NAN));
                by_style[style].push([
                    possession,
                    measure("pass_length_m", of, side),
                    measure("long_passes", of, side),
                    line + f64::from(GOAL.x),
                ]);
            }
        }
    }
    let measures = [
        "share of possession",
        "pass length (m)",
        "share of passes over 30 m",
        "last defender from his goal line, without the ball (m)",
    ];
    for (index, measure) in measures.into_iter().enumerate() {
        for (style, found) in STYLES.iter().zip(&by_style) {
            findings.arm(measure, style, found.iter().map(|values| values[index]));
        }
    }
    Ok(findings)
}
