//! Pairs of clips about whether a player in an offside position commits an offence.

use rand::RngExt;

use super::{
    Evidence, Question, Viewpoint,
    offside::{from_the_touchline, in_line},
    question::{EYE_HEIGHT_M, Particulars},
    through_ball::back,
};
use crate::{
    agent::script::{Cue, Flat, Solid},
    body::Dice,
    files::Within,
    laws::offside::measure,
    pitch::{Happening, PlayerId, Tick, Touch, TouchKind, Vec2, geometry::GOAL},
    refereeing::{
        Answer, ClipMaker, Kind,
        staging::{ClipCast, ClipRun, passing},
    },
    scenario::stage::Actor,
};

/// The first is an offence, and the second is none.
pub(super) const SET_SIZE: usize = 2;
/// The time in which it must all be over, and how long a clip goes on after that.
const LONGEST_S: f32 = 3.6;
const SHOWN_AFTER_S: f32 = 0.6;
/// Nobody is nearer than this to the line, since his position is not the question.
const CLEAR_M: f32 = 0.5;

/// From the grass the shooter would hide both the keeper and whoever is in front of him.
const FROM_THE_STAND_M: f32 = 6.0;

/// What both clips share, written as if the attack were toward +x.
struct Move {
    kind: Kind,
    scene: ClipCast,
    line_x: f32,
    /// Where the ball is kicked from, by whom, and where it is to go.
    from: Vec2,
    kicker: PlayerId,
    to: Vec2,
    /// 1 or −1, for the side on which things happen.
    hand: f32,
    /// Two numbers from 0 to 1, for whatever else varies.
    luck: [f32; 2],
}

fn words(kind: Kind, is_an_offence: bool) -> [&'static str; 2] {
    let (findings, law) = match kind {
        Kind::Attackers => (
            [
                "The runner who was offside played the ball.",
                "The runner who was offside left it to one who was onside.",
            ],
            "Law 11: an offside position is no offence in itself. Wait and see who plays the ball.",
        ),
        Kind::Interference => (
            [
                "From an offside position he stood between the keeper and the shot.",
                "He was in an offside position, but well out of the keeper's line of sight.",
            ],
            "Law 11: he interferes with an opponent if he clearly blocks his line of vision, even with no touch.",
        ),
        Kind::Deflection => (
            [
                "He was offside at the pass, which only came off a defender on its way to him.",
                "He was offside at the pass, but a defender who had time then played the ball to him.",
            ],
            "Law 11: a deliberate play by an opponent ends an offside. A deflection does not.",
        ),
        _ => (
            [
                "He was offside at the shot, and played the rebound.",
                "He was onside at the shot, and played the rebound.",
            ],
            "Law 11: a save does not end an offside, so his position at the shot is what counts.",
        ),
    };
    [findings[usize::from(!is_an_offence)], law]
}

fn standing(place: Vec2, toward: Vec2) -> Actor {
    Actor { at: Flat(place), facing: Some(Flat(toward - place)), ..Actor::default() }
}

impl Move {
    fn draw(kind: Kind, dice: &mut Dice) -> Self {
        let is_a_shot = matches!(kind, Kind::Interference | Kind::Save);
        let (line_x, behind_m) = match is_a_shot {
            true => (dice.random_range(39.0..42.0), dice.random_range(6.0..8.0)),
            false => (dice.random_range(22.0..29.0), dice.random_range(13.0..16.0)),
        };
        let from = Vec2::new(line_x - behind_m, dice.random_range(-8.0..4.0));
        let to = if is_a_shot {
            GOAL
        } else {
            Vec2::new(line_x + 11.0, from.y + dice.random_range(-2.0..2.0))
        };
        let (mut scene, hand) = (ClipCast::drawn(dice), if dice.random() { 1.0 } else { -1.0 });
        let kicker = scene.add_dribbler(7, (from, (to - from).normalize() * 2.6), 0.0);
        scene.cue(kicker, 0.4, Cue::Stop);
        let (attackers, defenders) = (scene.attackers, scene.attackers.opponents());
        let crossing = from.lerp(to, behind_m / (to.x - from.x));
        for (part, aside) in [(4, -15.0), (3, -7.0), (2, 7.0), (1, 15.0)] {
            let place = crossing
                + Vec2::new(if part == 3 { 0.0 } else { dice.random_range(-1.5..-0.5) }, aside);
            scene.add((defenders, part), back(place, from - place, 0.0, scene.key_s + 0.3, dice));
        }
        scene.keep_clear.push((from, to, 7.0));
        scene.add_row((defenders, &[7, 6, 8]), from.x - 6.0..from.x + 1.0, dice);
        scene.add_row((attackers, &[5, 6, 8]), from.x - 9.0..from.x - 2.0, dice);
        scene.add_row((attackers, &[1, 2, 3, 4]), from.x - 28.0..from.x - 20.0, dice);
        Self { kind, scene, line_x, from, kicker, to, hand, luck: dice.random() }
    }

    /// The point on the ball's way that is so far beyond the line, and then so far to one side.
    fn by_the_way(&self, beyond_m: f32, aside_m: f32) -> Vec2 {
        let share = (self.line_x + beyond_m - self.from.x) / (self.to.x - self.from.x);
        self.from.lerp(self.to, share) + Vec2::Y * self.hand * aside_m
    }

    /// The scene, and the attacker whose position is in question.
    fn cast(&self, is_an_offence: bool) -> (ClipCast, PlayerId) {
        let (mut scene, [a, b], key_s) = (self.scene.clone(), self.luck, self.scene.key_s);
        let (attackers, defenders) = (scene.attackers, scene.attackers.opponents());
        let collect = |scene: &mut ClipCast, player, after_s| {
            scene.cue(player, after_s, Cue::Chase(Within(7.5)));
            scene.cue(player, after_s + 0.4, Cue::Control(Flat(Vec2::X * 2.5)));
        };
        let shot = |aside_m: f32, speed| {
            Cue::Shoot(Solid((GOAL + Vec2::Y * aside_m).extend(0.5 + b)), Within(speed))
        };
        let (kick, suspect) = match self.kind {
            Kind::Attackers => {
                let runs = [(9, 1.0, 1.0), (10, -1.0, -1.0)].map(|(part, beyond, aside)| {
                    let place = self.by_the_way(beyond * (1.2 + a), aside * (2.6 + b));
                    scene.add((attackers, part), passing(place, key_s, Vec2::X * 4.0))
                });
                collect(&mut scene, runs[usize::from(!is_an_offence)], 0.7);
                scene.cue(runs[usize::from(is_an_offence)], 0.8, Cue::Stop);
                (Cue::Pass(Flat(self.to), Within(5.0)), runs[0])
            }
            Kind::Interference => {
                let keeper = Vec2::new(GOAL.x - 1.8, 0.1 * self.from.y);
                let aside_m = if is_an_offence { 0.0 } else { 3.0 + a };
                let place = self.from.lerp(keeper, 0.74 + 0.1 * a) - Vec2::Y * self.hand * aside_m;
                let suspect = scene.add((attackers, 9), standing(place, self.from));
                (shot(self.hand * 3.0, 24.0), suspect)
            }
            Kind::Deflection => {
                let suspect = scene
                    .add((attackers, 9), passing(self.by_the_way(1.8, 2.0), key_s, Vec2::X * 1.5));
                let way = (self.to - self.from).normalize();
                let place = self.from + way * 8.0 - way.perp() * self.hand * (0.18 + 0.14 * a);
                let defender = scene.add((defenders, 5), standing(place, self.from));
                collect(&mut scene, suspect, if is_an_offence { 0.6 } else { 1.5 });
                if !is_an_offence {
                    scene.cue(
                        defender,
                        0.7,
                        Cue::Pass(Flat(self.by_the_way(9.0, 1.0)), Within(6.0)),
                    );
                }
                (
                    Cue::Pass(
                        Flat(place + way.perp() * self.hand * (0.18 + 0.14 * a)),
                        Within(if is_an_offence { 19.0 } else { 6.5 }),
                    ),
                    suspect,
                )
            }
            _ => {
                let beyond_m = (0.9 + 0.5 * a) * if is_an_offence { 1.0 } else { -1.0 };
                let place = self.by_the_way(beyond_m, 3.0);
                let suspect = scene.add((attackers, 9), passing(place, key_s, Vec2::X * 3.0));
                let aside_m = 0.1 * self.from.y + self.hand * (0.9 + 0.8 * a);
                let toward = Solid((GOAL + Vec2::new(-1.8, aside_m)).extend(0.5 + b));
                scene.cue(scene.player(defenders, 0), 0.3, Cue::Dive(toward));
                collect(&mut scene, suspect, 0.8);
                (shot(aside_m, 29.0), suspect)
            }
        };
        scene.cue(self.kicker, 0.0, kick);
        (scene, suspect)
    }

    /// The tick of the kick and the one in which it is all over, if it went as it is meant to.
    fn course(&self, run: &ClipRun, suspect: PlayerId, is_an_offence: bool) -> Option<[Tick; 2]> {
        let touches = run.events.iter().filter_map(|event| match event.what {
            Happening::Touch { touch, .. } => Some((event.tick, touch)),
            _ => None,
        });
        let mut touches = touches.skip_while(|it| !matches!(it.1.kind, TouchKind::Strike(_)));
        let (kick, _) = touches.next()?;
        let mut next =
            |is: &dyn Fn(Touch) -> bool| touches.next().filter(|it| is(it.1)).map(|it| it.0);
        let defends = |touch: Touch| touch.by.side() != suspect.side();
        let over = match self.kind {
            Kind::Attackers => next(&|it| !defends(it) && (it.by == suspect) == is_an_offence)?,
            Kind::Interference => {
                let goal =
                    run.events.iter().find(|it| matches!(it.what, Happening::Goal { .. }))?;
                next(&|_| true).is_none().then_some(goal.tick)?
            }
            kind => {
                next(&|it| match it.kind {
                    TouchKind::Parry => defends(it),
                    TouchKind::Deflection => {
                        defends(it) && kind == Kind::Deflection && is_an_offence
                    }
                    TouchKind::Strike(_) => defends(it) && !is_an_offence,
                    _ => false,
                })?;
                next(&|it| it.by == suspect)?
            }
        };
        Some([kick, over])
    }

    fn ask(&self, studio: &ClipMaker, is_an_offence: bool) -> Option<Question> {
        let ((scene, suspect), attackers) = (self.cast(is_an_offence), self.scene.attackers);
        let mut run = studio.shoot(&scene, LONGEST_S + SHOWN_AFTER_S);
        let [key, over] = self.course(&run, suspect, is_an_offence)?;
        run.end_at(over.after(SHOWN_AFTER_S));
        // The scorers would celebrate.
        run.frames.iter_mut().for_each(|it| (it.restart, it.score) = (None, [0; 2]));
        let (moment, due) = (&run.frames[key.0 as usize], run.due());
        let at = measure(suspect, moment.ball.position, &moment.players.each_ref());
        let is_beyond = is_an_offence || self.kind != Kind::Save;
        let is_as_meant = due.and_then(|it| it.cause.offender())
            == is_an_offence.then_some(suspect)
            && at.margin_m * if is_beyond { 1.0 } else { -1.0 } > CLEAR_M;
        let view = match self.kind {
            Kind::Interference => Viewpoint {
                eye: attackers
                    .turn(self.from + Vec2::new(-8.0, -3.0 * self.hand))
                    .extend(FROM_THE_STAND_M),
                target: attackers.turn(self.from.lerp(GOAL, 0.6)).extend(0.9),
                across_rad: 0.8,
            },
            _ => {
                let seen = from_the_touchline(
                    [self.line_x, 0.0],
                    self.from - Vec2::X * self.line_x,
                    attackers,
                );
                let target = attackers.turn(Vec2::new(
                    self.line_x + if self.to == GOAL { 2.0 } else { -2.5 },
                    self.from.y,
                ));
                Viewpoint { target: target.extend(0.8), across_rad: 1.1, ..seen }
            }
        };
        let keeper = moment.players[PlayerId::new(attackers.opponents(), 0).index()].position;
        let eye = keeper.move_towards(moment.ball.position.truncate(), 0.4).extend(EYE_HEIGHT_M);
        let keepers_view = Viewpoint { eye, target: moment.ball.position, across_rad: 1.6 };
        let [finding, law] = words(self.kind, is_an_offence);
        is_as_meant.then(|| Question {
            views: vec![view; run.frames.len()],
            key,
            attackers,
            close_up: if self.kind == Kind::Interference {
                keepers_view
            } else {
                in_line(&at, attackers)
            },
            evidence: Evidence::Offside(suspect, at),
            ruling: Answer::Whole(due.into()),
            particulars: Particulars { kind: Some(self.kind), ..Particulars::default() },
            finding: finding.to_owned(),
            law,
            run,
        })
    }
}

pub(super) fn set(studio: &ClipMaker, kind: Kind, dice: &mut Dice) -> Option<Vec<Question>> {
    let play = Move::draw(kind, dice);
    [true, false].into_iter().map(|is_an_offence| play.ask(studio, is_an_offence)).collect()
}
