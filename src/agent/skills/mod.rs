//! Skills: how to do what a case has chosen. They read beliefs and give `Controls`.
//!
//! Everything here is worked out attacking toward +x, and turned back at the end.

mod challenging;
mod config;
mod defending;
mod keeping;
mod moving;
mod on_the_ball;
mod receiving;
mod running;
mod scripted;
mod set_pieces;
mod shape;
mod striking;
mod supporting;

pub(crate) use config::SkillsConfig;
pub(crate) use scripted::Rehearsal;
pub(crate) use striking::space_ahead_of;

use bevy::math::Vec4;

use super::{Beliefs, Briefing, cases::Skill, movement::Efforts, perception::turned, whims::Whim};
use crate::pitch::{Act, Controls, Field, PlayerId, Tick, Vec2, Vec3};

/// How a step of a plan stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Going,
    /// The plan goes on to its next step.
    Succeeded,
    /// The plan is given up.
    Failed,
}

/// A player at one step of his plan.
pub(super) struct Doing<'a> {
    pub beliefs: &'a Beliefs,
    pub briefing: &'a Briefing,
    /// The player that the step names.
    pub other: Option<PlayerId>,
    /// The player that he is to keep an eye on meanwhile.
    pub watched: Option<PlayerId>,
    pub began: Tick,
}

impl Doing<'_> {
    pub(super) fn perform(&self, skill: Skill) -> (Controls, Status) {
        let (controls, status) = self.skill(skill);
        (self.turned_back(Controls { look: self.scan(), ..controls }), status)
    }

    fn skill(&self, skill: Skill) -> (Controls, Status) {
        let durations = &self.config().durations;
        let patience = self.beliefs.attention.patience;
        let a_while = |controls| self.lasting(controls, patience * durations.position_s);
        let a_run =
            |controls| self.lasting(controls, self.varied(patience * durations.run_s, 0.25));
        let a_duel = |controls| self.lasting(controls, durations.duel_s);
        match skill {
            Skill::Pass => self.strike(self.pass()),
            Skill::PassThrough => self.strike(self.pass_ahead()),
            Skill::Loft => self.strike(self.loft()),
            Skill::LoftThrough => self.strike(self.loft_ahead()),
            Skill::Drive => self.strike(self.drive()),
            Skill::Cross => self.strike(self.cross()),
            Skill::FlickOn => self.strike(self.flick()),
            Skill::Shoot => self.strike(self.shot()),
            Skill::Clear => self.strike(self.clearance()),
            Skill::CarryForward => self.carry_forward(),
            Skill::RunAtGoal => self.run_at_goal(),
            Skill::RunDownTheLine => self.run_down_the_line(),
            Skill::TakeOn => self.take_on(),
            Skill::Shield => self.shield(),
            Skill::TurnAway => self.turn_away(),
            Skill::LookUp => self.look_up(),
            Skill::CarryAcross => self.carry_across(),
            Skill::CarryBack => self.carry_back(),
            Skill::Receive => self.receive(),
            Skill::TouchForward => self.touch_forward(),
            Skill::TouchAcross => self.touch_across(),
            Skill::TouchAway => self.touch_away(),
            Skill::FillIn => a_while(self.fill_in()),
            Skill::RunTheChannel => a_run(self.run_the_channel()),
            Skill::DriftInside => a_while(self.move_across(-1.0)),
            Skill::PullWide => a_while(self.move_across(1.0)),
            Skill::CloseIn => a_while(self.close_in()),
            Skill::KeepShape => a_while(self.keep_shape()),
            Skill::Recover => a_while(self.recover()),
            Skill::StepUp => a_while(self.move_line(1.0)),
            Skill::DropOff => a_while(self.move_line(-1.0)),
            Skill::SecondBall => a_while(self.await_second_ball()),
            Skill::RunOn => a_run(self.run_on()),
            Skill::Offer => a_while(self.offer()),
            Skill::ComeShort => a_while(self.come_short()),
            Skill::Overlap => a_run(self.overlap()),
            Skill::RunInBehind => a_run(self.run_in_behind()),
            Skill::NearPost => a_while(self.attack_cross(Vec2::new(5.5, 2.5))),
            Skill::FarPost => a_while(self.attack_cross(Vec2::new(6.5, -4.0))),
            Skill::PenaltySpot => a_while(self.attack_cross(Vec2::new(12.0, 0.0))),
            Skill::Press => a_duel(self.press()),
            Skill::Contain => a_duel(self.contain()),
            Skill::Tackle => a_duel(self.tackle()),
            Skill::PullBack => a_duel(self.pull_back()),
            Skill::Slide => a_duel(self.slide()),
            Skill::Block => a_duel(self.block()),
            Skill::Charge => self.lasting(self.charge(), 0.5 * durations.duel_s),
            Skill::Push => self.lasting(self.push(), 0.5 * durations.duel_s),
            Skill::SeeItOut => a_duel(self.get_in_the_way(0.35)),
            Skill::Obstruct => self.lasting(self.get_in_the_way(0.0), 0.5 * durations.duel_s),
            Skill::Smother => a_duel(self.smother()),
            Skill::GoDown => a_duel(self.go_down()),
            Skill::HoldLine => a_while(self.hold_line()),
            Skill::RushOut => a_duel(self.rush_out()),
            Skill::Cover => a_while(self.cover()),
            Skill::Screen => a_while(self.screen()),
            Skill::Mark => a_while(self.mark()),
            Skill::GuardGoal => a_while(self.guard_goal()),
            Skill::Save => a_duel(self.save()),
            Skill::Claim => a_duel(self.claim()),
            Skill::StandOver => a_while(self.stand_over()),
            Skill::JoinWall => a_run(self.join_wall()),
            Skill::AttackBox => a_run(self.attack_box()),
            Skill::DefendBox | Skill::TakePart => a_run(self.take_part(self.place())),
        }
    }

    fn field(&self) -> &Field {
        &self.beliefs.field
    }

    /// The middle of what his team attacks.
    fn goal(&self) -> Vec2 {
        self.beliefs.goal.at
    }

    fn config(&self) -> &SkillsConfig {
        &self.briefing.skills
    }

    fn efforts(&self) -> &Efforts {
        &self.briefing.movement.efforts
    }

    /// How he happens to carry out this step: for how long, how hard, which way and how firmly.
    fn manner(&self) -> Vec4 {
        self.beliefs.whims.draw(Whim::Step, self.began.0)
    }

    /// A time, as long as he happens to make it in this step.
    fn varied(&self, seconds: f32, spread: f32) -> f32 {
        seconds * (1.0 + spread * self.manner().x)
    }

    fn here(&self) -> Vec2 {
        self.beliefs.own.position
    }

    fn elapsed(&self) -> f32 {
        self.beliefs.now.since(self.began)
    }

    fn place_of(&self, player: PlayerId) -> Vec2 {
        self.beliefs.place_of(player, &self.briefing.mind.senses)
    }

    /// The place and velocity of the player that the step names.
    fn other(&self) -> (Vec2, Vec2) {
        let seen =
            |other: PlayerId| (self.place_of(other), self.beliefs.people[other.index()].velocity);
        self.other.map_or((self.here(), Vec2::ZERO), seen)
    }

    /// The offset from `point` to the nearest opponent, or a long one if he knows of none.
    fn nearest_opponent(&self, point: Vec2) -> Vec2 {
        let offsets = self.beliefs.opponents().map(|opponent| self.place_of(opponent) - point);
        let measured = offsets.map(|offset| (offset.length_squared(), offset));
        measured
            .fold((1e4, Vec2::X * 100.0), |a, b| std::hint::select_unpredictable(b.0 < a.0, b, a))
            .1
    }

    /// A step that is done once it has been kept up for `seconds`.
    fn lasting(&self, controls: Controls, seconds: f32) -> (Controls, Status) {
        (controls, if self.elapsed() < seconds { Status::Going } else { Status::Succeeded })
    }

    /// He watches the ball, and looks over one shoulder and then the other when he can spare it.
    fn scan(&self) -> Vec2 {
        let (beliefs, durations) = (self.beliefs, &self.config().durations);
        let to_ball = beliefs.ball.position.truncate() - self.here();
        let arriving =
            beliefs.ball.holder.is_none() && to_ball.length() < beliefs.ball.velocity.length();
        let period = Tick::from_seconds(durations.scan_every_s).0
            / if beliefs.has_ball() || self.watched.is_some() { 3 } else { 1 };
        let ticks = beliefs.now.0 + 17 * beliefs.me.place() as u32;
        if arriving || Tick(ticks % period) >= Tick::from_seconds(durations.scan_s) {
            return if beliefs.has_ball() { beliefs.own.facing } else { to_ball };
        }
        if let Some(watched) = self.watched {
            return self.place_of(watched) - self.here();
        }
        beliefs.own.facing.perp() * if (ticks / period).is_multiple_of(2) { 1.0 } else { -1.0 }
    }

    fn turned_back(&self, mut controls: Controls) -> Controls {
        let side = self.beliefs.me.side();
        let point = |point: &mut Vec3| *point = turned(side, *point);
        match &mut controls.act {
            Act::Control(velocity) => *velocity = side.turn(*velocity),
            Act::Strike(strike) => point(&mut strike.aim),
            Act::Dive(toward) => point(toward),
            _ => {}
        }
        Controls {
            run: side.turn(controls.run),
            face: side.turn(controls.face),
            look: side.turn(controls.look),
            ..controls
        }
    }
}
