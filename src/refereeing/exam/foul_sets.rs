//! Sets of clips about contact. A set has one lead-in, which is drawn without knowing the answer.

use rand::RngExt;

pub(super) use super::foul_stories::stories;
use super::{
    Evidence, Question, Viewpoint,
    foul_stories::Story,
    question::{EYE_HEIGHT_M, Particulars},
};
use crate::{
    body::Dice,
    pitch::{
        RestartKind, Snapshot, Vec2,
        geometry::{GOAL, HALF_LENGTH, PENALTY_AREA_DEPTH},
    },
    refereeing::{
        Answer, ClipMaker, Kind, Ruling,
        staging::{ClipCast, Duel, Finish, Take, incident::Defence, passing},
    },
};

const AREA_X: f32 = HALF_LENGTH - PENALTY_AREA_DEPTH;
/// The finishes that are tried for each story before the lead-in is given up.
const TRIES: usize = 10;
/// A foul that is nearer than this to the area's line is too close to ask about.
const CLEAR_OF_THE_LINE_M: f32 = 0.25;

/// Written as if the attack were toward +x.
struct LeadIn {
    duel: Duel,
    heading: Vec2,
    /// 1 if the referee is on the attacker's left, and otherwise −1.
    hand: f32,
    /// Where he runs, from the man whom he watches.
    referee: Vec2,
}

fn meet(kind: Kind, (place, heading): (Vec2, Vec2), hand: f32, dice: &mut Dice) -> Duel {
    let scene = ClipCast::drawn(dice);
    let mut between = |least: f32, most: f32| dice.random_range(least..most);
    let (beside, dribble) = (-heading.perp() * hand, heading * between(4.0, 4.8));
    let from = |angle_rad: f32| Vec2::from_angle(hand * angle_rad).rotate(heading);
    let defender = match kind {
        Kind::Handball => return Duel::at_a_shot(scene, place, heading),
        Kind::Holding => {
            let offset = beside * between(0.62, 0.75) + heading * between(-0.25, 0.1);
            return Duel::at_a_cross(scene, (place, dribble * 0.8), offset);
        }
        Kind::Keeper => {
            (0, heading * between(0.7, 1.3) + beside * between(0.6, 1.1), -heading * 2.5)
        }
        Kind::Chance => {
            let offset = beside * between(0.55, 0.8) + heading * between(0.0, 0.45);
            (5, offset, dribble + heading * between(0.5, 1.0) - beside * between(0.2, 0.6))
        }
        Kind::Place => {
            let offset = beside * between(0.65, 0.9) + heading * between(-0.4, 0.1);
            (5, offset, dribble + heading * between(0.3, 0.9) - beside * between(0.8, 1.6))
        }
        Kind::Card | Kind::Tackle => {
            let way = from(between(0.6, 1.1));
            (5, heading * between(0.0, 0.5) - way * between(0.7, 1.15), way * between(7.2, 7.9))
        }
        _ => {
            let way = from(between(1.1, 1.6));
            (5, heading * between(0.0, 0.5) - way * between(0.8, 1.1), way * between(3.4, 4.6))
        }
    };
    Duel::new(scene, (place, dribble), defender)
}

fn lead_in(kind: Kind, dice: &mut Dice) -> LeadIn {
    let (depth, half_width) = match kind {
        Kind::Place => (AREA_X - 0.1..AREA_X + 0.4, 13.0),
        Kind::Dive | Kind::Handball => (AREA_X + 2.0..AREA_X + 5.0, 12.0),
        Kind::Chance | Kind::Keeper => (AREA_X + 2.5..AREA_X + 5.0, 4.0),
        Kind::Holding => (AREA_X + 4.0..AREA_X + 8.0, 6.0),
        _ => (11.0..17.0, 14.0),
    };
    let place = Vec2::new(dice.random_range(depth), dice.random_range(-half_width..half_width));
    let heading =
        ((GOAL - place).normalize() + Vec2::X * f32::from(kind != Kind::Handball)).normalize();
    let hand = if dice.random() { 1.0 } else { -1.0 };
    let mut duel = meet(kind, (place, heading), hand, dice);
    let referee = match kind {
        Kind::Place => Vec2::new(-3.5, hand * 8.0),
        Kind::Handball => heading.rotate(Vec2::new(-9.0, hand * 4.5)),
        Kind::Keeper => heading.rotate(Vec2::new(-5.0, hand * 8.5)),
        _ => heading.rotate(Vec2::new(-7.5, -hand * 6.0)),
    };
    let scene = &mut duel.scene;
    scene.keep_clear.extend([
        (place + referee, place, 3.0),
        (place + referee, place + referee - heading * 12.0, 3.0),
    ]);
    let defence = match kind {
        Kind::Chance | Kind::Keeper => Defence::OnlyTheKeeper,
        Kind::Tackle if dice.random_ratio(1, 3) => Defence::OneToBeat,
        _ => Defence::InPlace,
    };
    if kind == Kind::Advantage {
        let sides = [scene.attackers, scene.attackers.opponents()];
        for (side, left) in sides.into_iter().zip([hand, -hand]) {
            let waiting = place + heading.rotate(Vec2::new(4.6, 4.2 * left));
            scene.add((side, 7), passing(waiting, scene.key_s, heading * 2.5));
        }
        scene.keep_clear.push((place, place + heading * 4.0, 9.0));
    }
    fill_in(scene, (place, heading), defence, dice);
    LeadIn { duel, heading, hand, referee }
}

fn fill_in(
    scene: &mut ClipCast,
    (place, heading): (Vec2, Vec2),
    defence: Defence,
    dice: &mut Dice,
) {
    let (attackers, defenders, x) = (scene.attackers, scene.attackers.opponents(), place.x);
    let (ahead, behind) = (x + 3.0..(x + 17.0).min(HALF_LENGTH - 4.0), x - 16.0..x - 6.0);
    match defence {
        Defence::OnlyTheKeeper => scene.add_row((defenders, &[4, 3, 2, 1]), behind.clone(), dice),
        Defence::OneToBeat => {
            let cover = place.lerp(GOAL, dice.random_range(0.3..0.4));
            scene.add((defenders, 2), passing(cover, scene.key_s, heading * 3.0));
            scene.add_row((defenders, &[4, 3, 1]), behind.clone(), dice);
        }
        Defence::InPlace => {
            scene.add_row((defenders, &[4, 3, 2, 1]), ahead.end - 3.0..ahead.end, dice);
            scene.add_row((defenders, &[6, 8]), ahead.start..ahead.start + 3.0, dice);
        }
    }
    // No other attacker is near enough to the ball to raise a question of advantage.
    let loose = place + heading * 4.0;
    scene.keep_clear.push((loose, loose, 12.0));
    scene.add_row((attackers, &[8, 10]), x - 5.0..x + 1.0, dice);
    scene.add_row((attackers, &[5, 6]), behind, dice);
    scene.add_row((defenders, &[10, 9]), x - 26.0..x - 16.0, dice);
    scene.add_row((attackers, &[1, 2, 3, 4]), x - 38.0..x - 28.0, dice);
}

impl LeadIn {
    fn inside_cm(&self, take: &Take) -> i32 {
        (100.0 * (self.duel.scene.attackers.turn(take.at.truncate()).x - AREA_X)).round() as i32
    }

    fn play(&self, studio: &ClipMaker, kind: Kind, story: &Story, dice: &mut Dice) -> Option<Take> {
        let knock = story.finish.knock.map(|it| it * Vec2::new(1.0, self.hand));
        self.duel.play(studio, (Finish { knock, ..story.finish }, TRIES), dice, |take| {
            let is_advantage = take.due.is_some_and(|it| it.is_advantage);
            (story.is_told)(take)
                && (kind == Kind::Advantage || !is_advantage)
                && self.inside_cm(take).abs() as f32 >= 100.0 * CLEAR_OF_THE_LINE_M
                && take.is_clear(studio)
        })
    }

    fn ask(&self, kind: Kind, story: &Story, take: Take) -> Question {
        let (attackers, margin_cm) = (self.duel.scene.attackers, self.inside_cm(&take));
        let (turn, whole) = (|way: Vec2| attackers.turn(way), Ruling::from(take.due));
        let watched = self.duel.pair()[usize::from(kind != Kind::Handball)];
        let (lead_m, across_rad) = match kind {
            Kind::Advantage => (3.0, 1.2),
            Kind::Handball => (-1.5, 0.85),
            _ => (0.6, 0.85),
        };
        let view = |frame: &Snapshot| {
            let place = frame.players[watched.index()].position;
            let target = (place + turn(self.heading * lead_m)).extend(0.85);
            Viewpoint { eye: (place + turn(self.referee)).extend(EYE_HEIGHT_M), target, across_rad }
        };
        let from = match kind {
            Kind::Place => turn(Vec2::new(0.0, self.referee.y)).extend(5.0),
            Kind::Advantage => turn(self.referee * 1.5).extend(10.0),
            Kind::Dive => turn(self.heading * -4.5).extend(2.4),
            _ => turn(self.referee * 0.62).extend(1.6),
        };
        let is_a_penalty = take.due.is_some_and(|it| it.restart == RestartKind::Penalty);
        let place = match kind {
            Kind::Place => Some(usize::from(is_a_penalty)),
            Kind::Card => Some(whole.card as usize),
            Kind::Advantage => Some(usize::from(take.due.is_some_and(|it| it.is_advantage))),
            _ => None,
        };
        Question {
            views: take.run.frames.iter().map(view).collect(),
            key: take.key,
            attackers,
            close_up: Viewpoint {
                eye: take.at.with_z(0.0) + from,
                target: take.at.with_z(0.8),
                across_rad,
            },
            evidence: Evidence::Foul(take.at.truncate()),
            ruling: place.map_or(Answer::Whole(whole), |it| kind.answers()[it]),
            particulars: Particulars {
                margin_cm: (kind == Kind::Place).then_some(margin_cm),
                kind: place.is_none().then_some(kind),
                ..Particulars::default()
            },
            finding: story.finding.replace("{cm}", &margin_cm.abs().to_string())
                + story.stopping(&take),
            law: story.law,
            run: take.run,
        }
    }
}

/// In the order of the kind's stories, if all of them can be told from one lead-in.
pub(super) fn set(studio: &ClipMaker, kind: Kind, dice: &mut Dice) -> Option<Vec<Question>> {
    let lead_in = lead_in(kind, dice);
    let tell =
        |story: &Story| Some(lead_in.ask(kind, story, lead_in.play(studio, kind, story, dice)?));
    stories(kind).iter().map(tell).collect()
}
