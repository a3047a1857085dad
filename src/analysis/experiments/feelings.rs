//! The emotion paper's findings, each with feelings on and off on the same seeds.

use std::sync::Arc;

use super::{
    Failure, Lab,
    estimate::Findings,
    series::{Fixture, observe, play, share},
};
use crate::{
    agent::feelings::{Craft, Deed, Dial, Outcome, Turn},
    analysis::{average::Mean, statistics::Observer},
    exchange::EventKind,
    pitch::{Happening, PLAYERS, PlayerId, Purpose, Side, Tick, TouchKind, geometry::GOAL},
    scenario::Setup,
    sim::{Intervention, Match, SavedMatch},
};

const ARMS: [&str; 2] = ["feelings on", "feelings off"];
/// The places of the two midfielders, whose abilities are set far apart.
const MIDFIELDERS: [usize; 2] = [6, 7];
/// A chance is the ball at a player's feet this near to goal, and he has this long to shoot.
const CHANCE_M: f32 = 28.0;
const CHANCE_S: f32 = 3.0;

/// What an ordinary match showed.
struct Ordinary {
    /// The change in the doer's happiness about himself, after a success and after a failure.
    happiness: [Mean; 2],
    overturned: Mean,
    largest_share_of_passes: f64,
    /// Of his chances, the share that a player shot from with a goal just behind him, less without.
    more_shots: f64,
}

/// Whether `player` shoots from a saved chance.
fn shoots(saved: &SavedMatch, player: PlayerId) -> bool {
    let mut game = Match::resume(saved);
    (0..Tick::from_seconds(CHANCE_S).0).any(|_| {
        game.step();
        game.events().iter().any(|event| {
            matches!(event.what, Happening::Touch { touch, .. } if touch.by == player && touch.kind == TouchKind::Strike(Purpose::Shot))
        })
    })
}

fn ordinary(game: Match) -> Ordinary {
    let (mut happiness, mut overturned, mut more_shots) =
        ([Mean::default(); 2], Mean::default(), Mean::default());
    let about_himself =
        |game: &Match, player: PlayerId| game.feelings(player).morale().happiness[player.place()];
    let (mut before, mut observer) = ([0.0; PLAYERS], Observer::default());
    play(game, |game| {
        observer.watch(game);
        for deed in game.deeds() {
            happiness[deed.outcome as usize]
                .add(about_himself(game, deed.by) - before[deed.by.index()]);
        }
        PlayerId::all().for_each(|player| before[player.index()] = about_himself(game, player));
        for player in game.deciders() {
            let playbook = &game.setup().briefings[player.side() as usize].playbook;
            let choice = game.mind_of(player).1.choice();
            let on_ball = choice.filter(|choice| {
                playbook[choice.case].solution.plan[0].skill.family().plays_the_ball()
            });
            on_ball.into_iter().for_each(|choice| overturned.add(choice.overturned));
        }
        for event in game.events() {
            let Happening::Touch { touch, .. } = event.what else { continue };
            let (player, side) = (touch.by, touch.by.side());
            if touch.kind == TouchKind::Control
                && side.turn(event.at.truncate()).distance(GOAL) < CHANCE_M
            {
                let (saved, goal) = (
                    game.save(),
                    Deed::new(player, Craft::Shoot, Outcome::Success, side.turn(GOAL)),
                );
                let scorer = saved.clone().remembering(
                    &goal,
                    Happening::Goal { side, by: Some(player) },
                    120,
                );
                more_shots
                    .add(i8::from(shoots(&scorer, player)) - i8::from(shoots(&saved, player)));
            }
        }
    });
    let statistics = observer.statistics();
    let shares = PlayerId::all().map(|player| {
        let side = [player.side()];
        let passes = statistics.rows(EventKind::Pass, &side);
        let [played, received] = [
            passes.clone().filter(|pass| pass.player == Some(player)).count(),
            passes.clone().filter(|pass| pass.receiver == Some(player)).count(),
        ];
        share(played, passes.clone().count())
            .max(share(received, passes.filter(|pass| pass.receiver.is_some()).count()))
    });
    Ordinary {
        happiness,
        overturned,
        largest_share_of_passes: shares.fold(0.0, f64::max),
        more_shots: more_shots.value().unwrap_or(f64::NAN),
    }
}

/// With one good and one poor midfielder in each team: how much more the good one is trusted, and
/// his share of the passes that are meant for either.
fn uneven_midfield(mut setup: Setup, fixture: Fixture) -> (f64, f64) {
    let [good, poor] = [fixture.own(), fixture.other()].map(|index| MIDFIELDERS[index]);
    for side in Side::BOTH {
        setup.benches[side as usize].clear();
        for (place, level) in [(good, 1.0), (poor, 0.0)] {
            let ability = &mut setup.abilities[PlayerId::new(side, place).index()];
            (ability.passing, ability.control, ability.shooting) = (level, level, level);
        }
    }
    let (mut trust, mut to_good) = (Mean::default(), Mean::default());
    play(fixture.start(setup), |game| {
        for event in game.events() {
            let Happening::Touch { touch, .. } = event.what else { continue };
            if let Some(place) =
                touch.meant_for.map(PlayerId::place).filter(|place| MIDFIELDERS.contains(place))
            {
                let trusts = game.feelings(touch.by).morale().trust;
                trust.add(trusts[good] - trusts[poor]);
                to_good.add(place == good);
            }
        }
    });
    (trust.value().unwrap_or(f64::NAN), to_good.value().unwrap_or(f64::NAN))
}

/// The fouls of a team whose mood is frozen low, less those of its twin, frozen high.
fn extra_fouls(setup: Setup, fixture: Fixture) -> Result<f64, Failure> {
    let mut game = fixture.start(setup);
    for player in PlayerId::all() {
        let mood = if player.side() == fixture.side { 0.2 } else { 0.7 };
        game.intervene(Intervention::Feeling {
            player,
            dial: Dial::Mood,
            turn: Turn::Freeze(mood),
        })?;
    }
    let (_, statistics) = observe(game);
    let fouls = |side| statistics.rows(EventKind::Foul, &[side]).count() as f64;
    Ok(fouls(fixture.side) - fouls(fixture.side.opponents()))
}

pub(super) fn run(lab: &Lab) -> Result<Findings, Failure> {
    let setups = [lab.twins(|_| {})?, lab.twins(|choices| choices.no_feelings = true)?];
    let mut findings = Findings::default();
    let number = |mean: Mean| mean.value().unwrap_or(f64::NAN);

    let pairs = lab.series(("ordinary matches", 20), |fixture| {
        setups.clone().map(|setup| ordinary(Match::new(Arc::new(setup), fixture.seed)))
    });
    findings.paired(
        "change in happiness after a deed that serves a desire",
        ARMS,
        &pairs,
        |found| number(found.happiness[0]),
    );
    findings.paired("change in happiness after one that thwarts it", ARMS, &pairs, |found| {
        number(found.happiness[1])
    });
    findings.paired("share of choices on the ball that feelings change", ARMS, &pairs, |found| {
        number(found.overturned)
    });
    findings.paired(
        "largest share of a team's passes that one player plays or receives",
        ARMS,
        &pairs,
        |found| found.largest_share_of_passes,
    );
    let most = pairs.iter().map(|[on, _]| on.largest_share_of_passes).fold(0.0, f64::max);
    findings.stated(
        "largest share of a team's passes that one player plays or receives",
        "on, worst match",
        [most; 3],
        pairs.len(),
    );
    findings.paired(
        "rise in the share of chances shot from, two minutes after scoring",
        ARMS,
        &pairs,
        |found| found.more_shots,
    );

    let pairs = lab.series(("a good and a poor midfielder", 48), |fixture| {
        setups.clone().map(|setup| uneven_midfield(setup, fixture))
    });
    findings.paired("trust in a good midfielder less trust in a poor one", ARMS, &pairs, |found| {
        found.0
    });
    findings.paired("the good one's share of the passes meant for either", ARMS, &pairs, |found| {
        found.1
    });

    let pairs = lab.series(("frozen moods", 30), |fixture| {
        Ok([extra_fouls(setups[0].clone(), fixture)?, extra_fouls(setups[1].clone(), fixture)?])
    });
    let pairs = pairs.into_iter().collect::<Result<Vec<_>, Failure>>()?;
    findings.paired(
        "fouls of a team in a bad mood less those of one in a good mood",
        ARMS,
        &pairs,
        |&fouls| fouls,
    );
    Ok(findings)
}
