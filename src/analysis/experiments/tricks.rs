//! Penalties, lobs from midfield, and the simple tricks that a person might try.

use super::{
    Failure, Lab,
    estimate::Findings,
    series::{Fixture, play},
};
use crate::{
    files::Source,
    pitch::{
        Act, Controls, Flight, Happening, MatchEvent, PlayerId, Purpose, Side, Snapshot, Strike,
        Vec2, Vec3, geometry::GOAL,
    },
    scenario::{Activity, Setup},
};

/// The striker's place, and the attacking midfielder's and a winger's, which a person takes in turn.
const PLACES: [usize; 3] = [9, 7, 8];

#[derive(Clone, Copy)]
enum Trick {
    RunStraight,
    AlwaysShoot,
    SameCorner,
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
            Self::SameCorner if range > 22.0 => None,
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
    let tricks = [
        ("run straight", Trick::RunStraight),
        ("always shoot", Trick::AlwaysShoot),
        ("always one corner", Trick::SameCorner),
    ];
    let played = tricks.map(|(name, trick)| {
        (name, lab.series((name, 24), |fixture| with_trick(&twins, fixture, trick)))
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
