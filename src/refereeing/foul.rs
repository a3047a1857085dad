//! A foul on a dribbler, staged so that its place, its card or the advantage is plain to see.

use std::ops::Range;

use rand::RngExt;

use super::{
    Answer, ClipMaker, Evidence, Kind, Question, Viewpoint,
    clip_cast::{ClipCast, passing},
    clip_maker::ClipRun,
    foul_script::FoulScript,
    question::{EYE_HEIGHT_M, Particulars},
};
use crate::{
    agent::script::{Cue, Flat},
    analysis::incidents,
    body::{Dice, pose::Pose},
    files::Within,
    laws::Overrule,
    pitch::{
        Card, Happening, PlayerId, RestartKind, Snapshot, Vec2, Vec3,
        geometry::{GOAL, HALF_LENGTH, in_penalty_area},
    },
};

/// A clip goes on this long after the foul: the shorter if the ball is lost and play must stop.
const SHOWN_AFTER_S: Range<f32> = 0.8..1.5;
/// The dribbler's and the tackler's places in their formations.
const DRIBBLER: usize = 9;
const TACKLER: usize = 5;
/// How far apart they are at the trip.
const CONTACT_M: f32 = 0.8;

/// The scene, and where the referee runs, measured from the dribbler.
fn stage(plot: FoulScript, dice: &mut Dice) -> (ClipCast, Vec2) {
    let place = plot.place(dice);
    let heading = ((GOAL - place).normalize() + Vec2::X).normalize();
    let dribble = heading * dice.random_range(3.8..4.6);
    let mut scene = ClipCast::with_dribbler(DRIBBLER, place, dribble, None, dice);
    let (attackers, defenders, key_s) = (scene.attackers, scene.attackers.opponents(), scene.key_s);

    // The tackler comes from the side away from the referee.
    let hand = if dice.random() { 1.0 } else { -1.0 };
    let (angle_rad, speed) = match plot {
        FoulScript::Reckless => (dice.random_range(1.0..1.15), dice.random_range(7.6..7.9)),
        FoulScript::DeniesAChance
        | FoulScript::DeniesAChanceInTheArea
        | FoulScript::StopsAnAttack => (dice.random_range(1.0..1.15), dice.random_range(4.4..4.8)),
        FoulScript::PullsBackInTheArea => (dice.random_range(0.2..0.35), dribble.length() + 0.4),
        _ => (dice.random_range(1.4..1.8), dice.random_range(3.2..4.2)),
    };
    let approach = Vec2::from_angle(hand * angle_rad).rotate(heading);
    let mut tackler = passing(place - approach * CONTACT_M, key_s, approach * speed);
    // A hold takes a moment to tell.
    let (deed, lead_s) = match plot {
        FoulScript::PullsBackInTheArea => (Cue::Hold, 0.3),
        _ => (Cue::Trip, 0.0),
    };
    tackler.script.0.extend([(key_s - lead_s, deed), (key_s + 0.2, Cue::Stop)]);
    let referee = match plot.kind() {
        Kind::Place => Vec2::new(-3.5, hand * 8.0),
        _ => heading.rotate(Vec2::new(-9.5, hand * 4.5)),
    };
    scene.keep_clear.extend([
        (place - dribble * key_s, place + dribble, 2.5),
        (tackler.at.0, place, 2.0),
        (place + referee, place, 3.0),
        (place + referee, place + referee - dribble * key_s, 3.0),
    ]);
    scene.cast.push((PlayerId::new(defenders, TACKLER), tackler));

    let loose = place + dribble;
    if plot.kind() == Kind::Advantage {
        let side = if plot == FoulScript::FallsToATeamMate { attackers } else { defenders };
        let waiting = loose + heading.rotate(Vec2::new(0.5, hand * dice.random_range(1.8..2.5)));
        let mut collector = passing(waiting, key_s, heading * 2.5);
        let away = Flat(heading.rotate(Vec2::new(side.forward() * attackers.forward(), 0.0)) * 4.0);
        collector.script.0.extend([(key_s, Cue::Chase(Within(4.5))), (key_s, Cue::Control(away))]);
        scene.cast.push((PlayerId::new(side, 7), collector));
        scene.keep_clear.push((loose, loose, 10.0));
    }
    let x = place.x;
    let (ahead, behind) = (x + 4.0..(x + 17.0).min(HALF_LENGTH - 6.0), x - 16.0..x - 6.0);
    match plot {
        FoulScript::DeniesAChance
        | FoulScript::DeniesAChanceInTheArea
        | FoulScript::PullsBackInTheArea => {
            scene.add_row((defenders, &[4, 3, 2, 1]), behind.clone(), dice);
        }
        FoulScript::StopsAnAttack => {
            let cover = place.lerp(GOAL, dice.random_range(0.3..0.4));
            scene.cast.push((PlayerId::new(defenders, 2), passing(cover, key_s, heading * 3.0)));
            scene.add_row((defenders, &[4, 3, 1]), behind.clone(), dice);
        }
        _ => {
            scene.add_row((defenders, &[4, 3, 2, 1]), ahead.end - 3.0..ahead.end, dice);
            scene.add_row((defenders, &[6, 8]), ahead.start..ahead.start + 4.0, dice);
        }
    }
    // No other attacker is near enough to the ball to raise a question of advantage.
    scene.keep_clear.push((loose, loose, 12.0));
    scene.add_row((attackers, &[8, 10]), x - 5.0..x + 2.0, dice);
    scene.add_row((attackers, &[5, 6]), behind, dice);
    scene.add_row((defenders, &[10, 9]), x - 26.0..x - 16.0, dice);
    scene.add_row((attackers, &[1, 2, 3, 4]), x - 38.0..x - 28.0, dice);
    (scene, referee)
}

/// The referee's answer to one kind of question about the foul in a take.
fn ruling(kind: Kind, take: &ClipRun) -> Answer {
    let decides = |what: Happening| match (kind, what) {
        (Kind::Place, Happening::Awarded { kind: RestartKind::Penalty, .. }) => {
            Some(Answer::Penalty)
        }
        (Kind::Card, Happening::Card { card: Card::Yellow, .. }) => Some(Answer::Yellow),
        (Kind::Card, Happening::Card { card: Card::Red, .. }) => Some(Answer::Red),
        (Kind::Advantage, Happening::Advantage { .. }) => Some(Answer::Advantage),
        _ => None,
    };
    // The first answer of each kind is the one that needs nothing more than the whistle.
    take.events.iter().find_map(|event| decides(event.what)).unwrap_or(kind.answers()[0])
}

/// The clip, if a strict and a lenient referee both rule on it as the plot means them to.
pub(super) fn question(studio: &ClipMaker, plot: FoulScript, dice: &mut Dice) -> Option<Question> {
    let (scene, referee) = stage(plot, dice);
    let [strict, judged, lenient] = [-1.0, 0.0, 1.0]
        .map(|lean| studio.leaning(lean).shoot(&scene, scene.key_s + 0.3, Overrule::default()));
    let given = ruling(plot.kind(), &judged);
    let agreed = [strict, lenient].iter().all(|take| ruling(plot.kind(), take) == given);
    let rulings = incidents(&judged.events, studio.setup.sheets(), &studio.setup.layout.field);
    let foul = rulings.iter().find(|incident| incident.kind == "foul")?;
    let (key, margin_cm) = (foul.tick.0 as usize, (foul.margin_m? * 100.0).round() as i32);
    if !agreed || !FoulScript::leading_to(given).contains(&plot) {
        return None;
    }
    // A foul is placed at the contact, but a trainee looks at both feet.
    let (turn, dribbler) =
        (|way: Vec2| scene.attackers.turn(way), PlayerId::new(scene.attackers, DRIBBLER));
    let feet = Pose::of(&judged.frames[key].players[dribbler.index()]).feet();
    let with_the_contact =
        |point: &Vec3| in_penalty_area(turn(point.truncate())) == in_penalty_area(turn(foul.at));
    if !feet.as_flattened().iter().all(with_the_contact) {
        return None;
    }
    // The whistle would give the answer away, so what is shown is the same play with none.
    let play_on = Overrule { advantage: Some(true), ..Overrule::default() };
    let mut shown = studio.shoot(&scene, scene.key_s + SHOWN_AFTER_S.end, play_on).frames;
    shown.retain(|frame| frame.restart.is_none());
    shown.get(foul.tick.after(SHOWN_AFTER_S.start).0 as usize)?;

    let (lead_m, across_rad, above) = match plot.kind() {
        Kind::Place => (0.5, 0.9, turn(Vec2::new(0.0, referee.y)).extend(6.0)),
        _ => (4.0, 1.2, turn(referee * 1.5).extend(10.0)),
    };
    let view = |frame: &Snapshot| {
        let place = frame.players[dribbler.index()].position;
        let target = (place + turn(Vec2::X * lead_m)).extend(0.8);
        Viewpoint { eye: (place + turn(referee)).extend(EYE_HEIGHT_M), target, across_rad }
    };
    Some(Question {
        frames: shown.iter().map(|frame| (frame.clone(), view(frame))).collect(),
        key,
        attackers: scene.attackers,
        close_up: Viewpoint { eye: foul.at.extend(0.0) + above, ..view(&shown[key]) },
        evidence: Evidence::Foul(foul.at),
        ruling: given,
        particulars: Particulars {
            margin_cm: (plot.kind() == Kind::Place).then_some(margin_cm),
            ..Particulars::default()
        },
        finding: plot.finding(margin_cm),
        law: plot.law(),
    })
}
