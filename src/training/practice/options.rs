//! What a trainee could have done at a moment, and what each choice is worth when played out.

use rayon::prelude::*;

use super::{Tape, is_open, team_mates};
use crate::{
    agent::cases::Skill,
    pitch::{Flight, PlayerId, Purpose, Side, Strike, TargetKind, Tick, Vec2},
    sim::{Intervention, Match, SavedMatch},
};

/// Every option is played out on the same seeds.
const RUNS: u64 = 40;
/// For how long, at most. A game with restarts is cut shorter, since it would rarely end anyway.
const HORIZON_S: f32 = 15.0;
const GAME_HORIZON_S: f32 = 6.0;
/// Off the ball, his own movement is kept up for as long as an order is.
const OWN_MOVEMENT_S: f32 = 1.2;
const MOST_RECEIVERS: usize = 6;
const SHOOTING_M: f32 = 32.0;
const LOFTING_M: f32 = 15.0;
const RUNNING_MPS: f32 = 2.5;
/// A pass aimed this far from its man is played ahead of him.
const AHEAD_M: f32 = 4.5;
/// A lofted pass to a man this near the goal is a cross.
const CROSSING_M: f32 = 18.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Choice {
    Skill(Skill, Option<PlayerId>),
    /// The way he really moved.
    OwnMovement,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Played {
    pub choice: Choice,
    /// The share of runs that succeeded. One that is undecided counts by who has the ball where.
    pub worth: f32,
}

/// Without a verdict: one half, and more or less for having the ball and for having it upfield.
fn worth(game: &Match, side: Side) -> f32 {
    let layout = &game.setup().layout;
    let ball = game.snapshot().ball.position.truncate();
    let has_direction = layout.target(side, ball).kind != TargetKind::Nothing;
    let upfield = if has_direction { side.turn(ball).x / layout.field.half_length } else { 0.0 };
    let undecided = 0.5 + 0.15 * upfield + if game.possession() == side { 0.15 } else { -0.15 };
    game.verdict().map_or(undecided, |verdict| f32::from(verdict.is_success))
}

impl Tape {
    fn place(&self, tick: Tick, player: PlayerId) -> Vec2 {
        self.frame(tick).players[player.index()].position
    }

    /// How far a player is from what the trainee's team attacks, and what that is.
    fn range(&self, tick: Tick, player: PlayerId) -> (f32, TargetKind) {
        let (side, place) = (self.trainee.side(), self.place(tick, player));
        let target = self.setup.layout.target(side, place);
        (side.turn(place).distance(target.at), target.kind)
    }

    fn through_the_air(&self, tick: Tick, mate: PlayerId) -> Choice {
        let is_a_cross = matches!(self.range(tick, mate), (..CROSSING_M, TargetKind::Goal));
        Choice::Skill(if is_a_cross { Skill::Cross } else { Skill::Loft }, Some(mate))
    }

    /// Running with it, or holding it where there is nothing to run at.
    pub(super) fn keeping_it(&self, tick: Tick) -> Choice {
        let is_aimless = self.range(tick, self.trainee).1 == TargetKind::Nothing;
        Choice::Skill(if is_aimless { Skill::TurnAway } else { Skill::RunAtGoal }, None)
    }

    /// The option that a strike was an attempt at.
    pub(super) fn choice_of(&self, tick: Tick, strike: Strike) -> Choice {
        let aim = strike.aim.truncate();
        let gap = |mate: &PlayerId| self.place(tick, *mate).distance(aim);
        let nearest =
            team_mates(self.frame(tick), self.trainee).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let target = self.setup.layout.target(self.trainee.side(), aim);
        let is_at_goal = target.kind != TargetKind::Nothing
            && self.trainee.side().turn(aim).distance(target.at) < target.half_width + 1.0;
        match (strike.purpose, strike.meant_for.or(nearest.filter(|_| !is_at_goal)), strike.flight)
        {
            (Purpose::Clearance, ..) => Choice::Skill(Skill::Clear, None),
            (Purpose::Shot, ..) | (_, None, _) => Choice::Skill(Skill::Shoot, None),
            (_, Some(mate), Flight::Ground { .. } | Flight::Driven { .. }) => Choice::Skill(
                if gap(&mate) > AHEAD_M { Skill::PassThrough } else { Skill::Pass },
                Some(mate),
            ),
            (_, Some(mate), _) => self.through_the_air(tick, mate),
        }
    }

    pub(super) fn options_on_the_ball(&self, tick: Tick) -> Vec<Choice> {
        let (frame, me, rules) = (self.frame(tick), self.trainee, self.practice.drill.rules);
        let gap = |mate: &PlayerId| self.place(tick, *mate).distance(self.place(tick, me));
        let mut mates: Vec<_> = team_mates(frame, me).collect();
        mates.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        let (range, target) = self.range(tick, me);
        let mut options = Vec::new();
        for &mate in mates.iter().take(MOST_RECEIVERS) {
            options.push(Choice::Skill(Skill::Pass, Some(mate)));
            let runs = me.side().turn(frame.players[mate.index()].velocity).x > RUNNING_MPS;
            let runs = runs && target != TargetKind::Nothing;
            options.extend(runs.then_some(Choice::Skill(Skill::PassThrough, Some(mate))));
            let needs_lifting = gap(&mate) > LOFTING_M && !is_open(frame, [me, mate], false);
            options.extend(needs_lifting.then(|| self.through_the_air(tick, mate)));
        }
        let can_shoot = range < SHOOTING_M && target != TargetKind::Nothing;
        options.extend(can_shoot.then_some(Choice::Skill(Skill::Shoot, None)));
        let can_carry = rules.touches.is_none() && frame.restart.is_none();
        options.extend(can_carry.then(|| self.keeping_it(tick)));
        options
    }

    pub(super) fn options_off_the_ball(&self, tick: Tick, is_attacking: bool) -> Vec<Choice> {
        use Skill::*;
        let (frame, me) = (self.frame(tick), self.trainee);
        let (range, target) = self.range(tick, me);
        let skills: &[_] = match (is_attacking, target) {
            _ if me.is_keeper() => &[GuardGoal, RushOut],
            (true, TargetKind::Nothing) => &[Offer, KeepShape],
            (true, TargetKind::Goal) if range < CROSSING_M => {
                &[Offer, NearPost, FarPost, PenaltySpot]
            }
            (true, _) => &[Offer, KeepShape, RunInBehind],
            (false, _) if self.practice.drill.rules.offside => &[Press, Cover, StepUp, DropOff],
            (false, _) => &[Press, Contain, Cover],
        };
        let gap = |other: &PlayerId| self.place(tick, *other).distance(self.place(tick, me));
        let men = me.side().opponents().players();
        let men = men.filter(|&it| frame.is_playing(it) && Some(it) != frame.holder);
        let man = men.min_by(|a, b| gap(a).total_cmp(&gap(b))).filter(|_| !is_attacking);
        let marking = man.filter(|_| !me.is_keeper()).map(|man| Choice::Skill(Mark, Some(man)));
        skills.iter().map(|&skill| Choice::Skill(skill, None)).chain(marking).collect()
    }

    /// He makes the choice with his own ability, and then everybody's cases or scripts go on.
    fn run(&self, moment: &SavedMatch, choice: Choice, seed: u64) -> f32 {
        let (mut game, me) = (Match::resume(&moment.clone().reseeded(seed)), self.trainee);
        let is_a_game = self.practice.drill.rules.restarts;
        let end = game.tick().after(if is_a_game { GAME_HORIZON_S } else { HORIZON_S });
        match choice {
            Choice::Skill(skill, with) => {
                game.set_free(me);
                game.intervene(Intervention::Order { player: me, skill, with })
                    .expect("only a network's text can be refused");
            }
            Choice::OwnMovement => {
                for _ in 0..Tick::from_seconds(OWN_MOVEMENT_S).0 {
                    game.control(Some((me, self.beat(game.tick() + Tick(1)).controls)));
                    game.step();
                }
                game.set_free(me);
            }
        }
        while game.verdict().is_none() && game.tick() < end {
            game.step();
        }
        worth(&game, me.side())
    }

    /// The best first.
    pub(super) fn play_out(&self, tick: Tick, choices: &[Choice]) -> Vec<Played> {
        let moment = self.at(tick).save();
        let played = choices.iter().map(|&choice| {
            let runs: Vec<_> =
                (0..RUNS).into_par_iter().map(|seed| self.run(&moment, choice, seed)).collect();
            Played { choice, worth: runs.iter().sum::<f32>() / RUNS as f32 }
        });
        let mut played: Vec<_> = played.collect();
        played.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        played
    }
}
