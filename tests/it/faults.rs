//! Faults that other football simulators are known for, looked for in whole matches.

use std::sync::Arc;

use touchline::{
    DataFolder,
    pitch::{Happening, MatchEvent, Offence, PlayerId, RestartKind, Side, Snapshot, Tick},
    scenario::{Choices, Setup},
    sim::Match,
};

use crate::support::faults_among;

/// No stoppage, with its cards, substitutions and treatment, takes longer.
const LONGEST_STOPPAGE_S: f64 = 180.0;
const LONGEST_IN_NET_S: f64 = 20.0;
/// In open play somebody touches the ball at least this often.
const LONGEST_UNTOUCHED_S: f64 = 30.0;

#[derive(Default)]
struct Watch {
    goals: [u16; 2],
    last_touch: Option<PlayerId>,
    touched: Tick,
    stopped: Option<Tick>,
    out_of_net: [Tick; 22],
    out_at_x: Option<f32>,
}

impl Watch {
    fn event(&mut self, event: &MatchEvent, frame: &Snapshot) -> Result<(), String> {
        match event.what {
            Happening::Touch { touch, restart } => {
                (self.last_touch, self.touched, self.out_at_x) = (Some(touch.by), event.tick, None);
                let mut opponents =
                    PlayerId::all().filter(|player| player.side() != touch.by.side());
                let in_circle = |player: PlayerId| {
                    let figure = frame.players[player.index()];
                    figure.playing && figure.position.length() < 9.14
                };
                if restart == Some(RestartKind::KickOff) && opponents.any(in_circle) {
                    return Err("an opponent is inside the circle at a kick-off".into());
                }
            }
            Happening::Goal { side, .. } => self.goals[side as usize] += 1,
            Happening::Out { .. } => self.out_at_x = Some(event.at.x),
            Happening::Awarded {
                kind: kind @ (RestartKind::Corner | RestartKind::GoalKick),
                side,
            } => {
                let end = self.out_at_x.ok_or("a corner or goal kick with the ball not out")?;
                let attackers = if end > 0.0 { Side::Home } else { Side::Away };
                let off_attacker = self.last_touch.is_some_and(|player| player.side() == attackers);
                let due = if off_attacker {
                    (RestartKind::GoalKick, attackers.opponents())
                } else {
                    (RestartKind::Corner, attackers)
                };
                if (kind, side) != due || event.at.x * end < 0.0 {
                    return Err(format!("{kind} to {side}, where {due:?} was due"));
                }
            }
            Happening::Offence { offence: Offence::Delay, .. } => {
                return Err("a restart was never taken".into());
            }
            _ => {}
        }
        Ok(())
    }

    fn frame(&mut self, frame: &Snapshot) -> Result<(), String> {
        let since = |tick: Tick| frame.tick.seconds() - tick.seconds();
        self.stopped = frame.restart.map(|_| self.stopped.unwrap_or(frame.tick));
        if frame.restart.is_some() {
            self.touched = frame.tick;
        }
        for (figure, out_of_net) in frame.players.iter().zip(&mut self.out_of_net) {
            if !figure.playing || figure.position.x.abs() < 53.0 || figure.position.y.abs() > 3.7 {
                *out_of_net = frame.tick;
            }
        }
        let faults = [
            (frame.score != self.goals, "the score disagrees with the goals"),
            (
                frame.clock.period < 5
                    && self.stopped.is_some_and(|tick| since(tick) > LONGEST_STOPPAGE_S),
                "a stoppage never ends",
            ),
            (since(self.touched) > LONGEST_UNTOUCHED_S, "nobody goes for the ball"),
            (
                self.out_of_net.iter().any(|&tick| since(tick) > LONGEST_IN_NET_S),
                "a player is stuck in the net",
            ),
            (!frame.ball.position.is_finite(), "the ball is nowhere"),
        ];
        faults.iter().find(|(is_so, _)| *is_so).map_or(Ok(()), |(_, fault)| Err((*fault).into()))
    }
}

fn play(setup: &Arc<Setup>, seed: u64) -> Result<Snapshot, String> {
    let (mut game, mut watch) = (Match::new(setup.clone(), seed), Watch::default());
    while !game.is_over() {
        game.step();
        if !game.events().is_empty() || game.tick().0.is_multiple_of(25) {
            let frame = game.snapshot();
            let checked = game
                .events()
                .iter()
                .try_for_each(|event| watch.event(event, &frame))
                .and_then(|()| watch.frame(&frame));
            checked.map_err(|fault| {
                format!("seed {seed} at {}: {fault}", frame.clock.shown(setup.half_length()))
            })?;
        }
    }
    Ok(game.snapshot())
}

fn setup(scenario: &str, minutes: f32) -> Arc<Setup> {
    let mut choices = Choices::default();
    (choices.scenario, choices.minutes) = (Some(scenario.into()), Some(minutes));
    Arc::new(Setup::load(&DataFolder::shipped(), &choices).unwrap())
}

#[test]
fn a_level_cup_tie_goes_through_extra_time_to_a_shoot_out_at_one_goal() {
    let end = play(&setup("cup-tie", 0.2), 1).unwrap();
    let kicks = end.shoot_out.unwrap();
    assert!(
        end.clock.period == 5 && end.score == [0, 0] && kicks.scored[0] != kicks.scored[1],
        "{kicks:?}"
    );
    assert!(kicks.taken[1] >= 3 && kicks.scored[0] + kicks.scored[1] >= 2, "{kicks:?}");
    let keepers = PlayerId::all().filter(|player| player.is_keeper());
    assert!(keepers.map(|keeper| end.players[keeper.index()].position.x).all(|x| x > 35.0));
}

/// Full cup ties, so that extra time and shoot-outs are among them.
#[test]
#[ignore = "plays 20 full matches"]
fn twenty_matches_have_none_of_the_faults() {
    let setup = setup("cup-tie", 90.0);
    let faults = faults_among(20, |seed| play(&setup, 1000 + seed).map(drop));
    assert!(faults.is_empty(), "{faults:#?}");
}
