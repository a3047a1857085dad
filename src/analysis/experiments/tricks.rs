//! Penalties, lobs from midfield, and the simple tricks that a person might try.

use super::{
    Failure, Lab,
    estimate::Findings,
    series::{Fixture, play},
};
use crate::{
    files::Source,
    pilot::{Aim, Intent, Order, Pilot},
    pitch::{
        Act, Controls, Flight, Happening, MatchEvent, PlayerId, Purpose, Side, Snapshot, Strike,
        Vec2, Vec3, geometry::GOAL,
    },
    scenario::{Activity, Setup},
};

/// The striker's place, and the attacking midfielder's and a winger's, which a person takes in turn.
const PLACES: [usize; 3] = [9, 7, 8];

/// A dribbler turns this far from the defender, for this long, and has beaten him this far beyond.
const SWERVING_M: f32 = 6.0;
const SWERVE_S: f32 = 1.2;
const PAST_M: f32 = 1.5;

#[derive(Clone, Copy, PartialEq)]
enum Trick {
    RunStraight,
    AlwaysShoot,
    SameCorner,
    AlwaysChip,
    AlwaysCurl,
}

fn strike(ball: Vec2, here: Vec2, aim: Vec3, flight: Flight) -> Controls {
    let act = Act::Strike(Strike { purpose: Purpose::Shot, aim, flight, meant_for: None });
    Controls { run: (ball - here) * 6.0, face: aim.truncate() - here, act, ..Controls::default() }
}

impl Trick {
    /// What he does with the ball. Without it, and until the trick applies, his cases play for him.
    fn controls(self, player: PlayerId, frame: &Snapshot) -> Option<Controls> {
        let (side, figure, ball) =
            (player.side(), &frame.players[player.index()], frame.ball.position.truncate());
        let (way, range) = (side.turn(GOAL) - ball).normalize_and_length();
        let shot = Controls {
            run: frame.ball.velocity.truncate() + (ball - figure.position) * 3.0,
            ..strike(
                ball,
                figure.position,
                side.turn(GOAL.with_y(2.9)).extend(0.8),
                Flight::Driven { speed: 27.0 },
            )
        };
        match self {
            _ if frame.holder != Some(player) || frame.restart.is_some() => None,
            Self::RunStraight if range > 14.0 => {
                let pace = (figure.velocity.dot(way) + 2.0).clamp(2.0, 7.5);
                Some(Controls { face: way, act: Act::Control(way * pace), ..shot })
            }
            Self::SameCorner | Self::AlwaysChip | Self::AlwaysCurl if range > 22.0 => None,
            Self::AlwaysChip | Self::AlwaysCurl => {
                let (mut pilot, aim) = (Pilot::new(player), Aim::At(side.turn(GOAL.with_y(2.9))));
                pilot.order(
                    if self == Self::AlwaysChip { Order::Chip } else { Order::Curl },
                    aim,
                    0.5,
                    frame.tick,
                );
                Some(pilot.controls(frame, &Intent { aim, ..Intent::default() }))
            }
            _ => Some(shot),
        }
    }
}

fn staged(twins: &Setup, text: String) -> Result<Setup, Failure> {
    let mut setup = twins.clone();
    setup.activity = Activity::Incident(Source { path: "a staged shot".into(), text }.parse()?);
    Ok(setup)
}

/// From the centre circle, with the keeper given time to take up his place.
fn lob(twins: &Setup, fixture: Fixture) -> Result<f64, Failure> {
    let (x, y) = ((fixture.seed % 11) as f32, (fixture.seed % 7) as f32 * 3.0 - 9.0);
    let (striker, keeper) = (PlayerId::new(Side::Home, PLACES[0]), PlayerId::new(Side::Away, 0));
    let [shirt, keepers] = [striker, keeper].map(|player| twins.sheets().shirt(player));
    let players = format!(
        r#""{shirt}": (at: ({}, {y}), script: [(0, Free)]), "{keepers}": (at: (46, 0), script: [(0, Free)])"#,
        x - 2.0
    );
    let game = fixture.start(staged(
        twins,
        format!("(seconds: 10, ball: (at: ({x}, {y}), side: Home), players: {{{players}}})"),
    )?);
    let flight = Flight::Lofted { angle: 0.45 + 0.05 * (fixture.seed % 5) as f32 };
    let score = play(game, |game| {
        let frame = game.snapshot();
        let is_due = game.tick().seconds() > 3.0
            && frame.ball.velocity.length() < 0.1
            && frame.ball.position.x < 15.0;
        let kick = strike(
            frame.ball.position.truncate(),
            frame.players[striker.index()].position,
            GOAL.extend(1.8),
            flight,
        );
        game.control(Some((striker, if is_due { kick } else { Controls::default() })));
    });
    Ok(score[0].into())
}

/// He sprints at a lone defender, turns by `swerve_rad` when he is near, and may feint. It is 1 if he
/// then has the ball well beyond him.
fn dribble(
    twins: &Setup,
    fixture: Fixture,
    (swerve_rad, feints): (f32, bool),
) -> Result<f64, Failure> {
    let (x, y) = ((fixture.seed % 5) as f32 * 4.0 - 6.0, (fixture.seed % 7) as f32 * 4.0 - 12.0);
    let [striker, defender, keeper] = [(Side::Home, PLACES[0]), (Side::Away, 3), (Side::Away, 0)]
        .map(|(side, place)| PlayerId::new(side, place));
    let [his, defenders, keepers] = [striker, defender, keeper].map(|it| twins.sheets().shirt(it));
    let players = format!(
        r#""{his}": (at: ({}, {y})), "{defenders}": (at: ({}, {}), script: [(0, Free)]), "{keepers}": (at: (50, 0), script: [(0, Free)])"#,
        x - 0.5,
        x + 16.0,
        0.8 * y
    );
    let game = fixture.start(staged(
        twins,
        format!("(seconds: 9, ball: (at: ({x}, {y}), side: Home), players: {{{players}}})"),
    )?);
    let (mut pilot, mut turned, mut outcome) = (Pilot::new(striker), None, None);
    play(game, |game| {
        let frame = game.snapshot();
        let [here, rival] = [striker, defender].map(|it| frame.players[it.index()].position);
        let goalward = (GOAL - here).normalize_or(Vec2::X);
        if turned.is_none() && here.distance(rival) < SWERVING_M {
            let way = *turned.insert((frame.tick, Vec2::from_angle(swerve_rad).rotate(goalward)));
            feints.then(|| pilot.order(Order::Feint, Aim::Along(way.1), 0.0, frame.tick));
        }
        let run = turned.filter(|it| frame.tick.since(it.0) < SWERVE_S).map_or(goalward, |it| it.1);
        game.events().iter().for_each(|event| pilot.hear(event));
        game.control(Some((
            striker,
            pilot.controls(&frame, &Intent { run, sprint: true, ..Intent::default() }),
        )));
        let is_stopped = frame.restart.is_some() || frame.holder.is_some_and(|it| it != striker);
        let is_past =
            frame.holder == Some(striker) && here.distance(GOAL) + PAST_M < rival.distance(GOAL);
        outcome = outcome.or((is_stopped || is_past).then_some(is_past));
    });
    Ok(outcome.unwrap_or(false).into())
}

/// The team's goal difference, and the goals of the player who uses the trick.
fn with_trick(twins: &Setup, fixture: Fixture, trick: Trick) -> [f64; 2] {
    let player = PlayerId::new(fixture.side, PLACES[fixture.seed as usize % PLACES.len()]);
    let mut goals = 0;
    let score = play(fixture.start(twins.clone()), |game| {
        let is_his = |event: &&MatchEvent| match event.what {
            Happening::Goal { by, .. } => by == Some(player),
            _ => false,
        };
        goals += game.events().iter().filter(is_his).count();
        let is_on_it = game.avatar().is_some() || !game.events().is_empty();
        let controls = is_on_it.then(|| trick.controls(player, &game.snapshot())).flatten();
        game.control(controls.map(|controls| (player, controls)));
    });
    [fixture.goal_difference(score), goals as f64]
}

pub(super) fn run(lab: &Lab) -> Result<Findings, Failure> {
    let (twins, mut findings) = (lab.twins(|_| {})?, Findings::default());
    let striker = twins.sheets().shirt(PlayerId::new(Side::Home, PLACES[0]));
    let keeper = twins.sheets().shirt(PlayerId::new(Side::Away, 0));
    let players = format!(
        r#""{striker}": (at: (38, 0), script: [(0, Free)]), "{keeper}": (at: (52, 0), script: [(0, Free)])"#
    );
    let penalty = staged(
        &twins,
        format!(
            "(seconds: 8, ball: (at: (41.5, 0), side: Home, restart: Penalty), players: {{{players}}})"
        ),
    )?;
    let penalties = lab.series(("penalties", 1000), |fixture| {
        play(fixture.start(penalty.clone()), |_| {})[0].into()
    });
    findings.rate("share that score", "penalties", penalties);
    let lobs = lab.series(("lobs from midfield", 1000), |fixture| lob(&twins, fixture));
    findings.rate(
        "share that score",
        "lobs from midfield",
        lobs.into_iter().collect::<Result<Vec<_>, _>>()?,
    );
    for (name, manner) in
        [("straight", (0.0, false)), ("one swerve", (0.5, false)), ("one feint", (0.5, true))]
    {
        let runs = lab.series((name, 280), |fixture| dribble(&twins, fixture, manner));
        findings.rate(
            "share of sprints that beat a lone defender",
            name,
            runs.into_iter().collect::<Result<Vec<_>, _>>()?,
        );
    }
    let tricks = [
        ("run straight", Trick::RunStraight),
        ("always shoot", Trick::AlwaysShoot),
        ("always one corner", Trick::SameCorner),
        ("always chip", Trick::AlwaysChip),
        ("always curl", Trick::AlwaysCurl),
    ];
    let played = tricks.map(|(name, trick)| {
        (name, lab.series((name, 100), |fixture| with_trick(&twins, fixture, trick)))
    });
    for (name, matches) in &played {
        let measure = "goal difference for a team with one player who uses a trick";
        findings.arm(measure, name, matches.iter().map(|[difference, _]| *difference));
    }
    for (name, matches) in &played {
        findings.count("goals that he scores", name, matches.iter().map(|[_, goals]| *goals));
    }
    Ok(findings)
}
