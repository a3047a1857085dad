//! Turns a drill into what a match is played from.

use std::sync::Arc;

use super::{Drill, Player, Team};
use crate::{
    agent::{Anchor, Playbook, Post, Role, script::ScriptStep},
    body::Ability,
    files::{DataFolder, FileError},
    pitch::{
        BallState, Clock, Figure, Layout, PlayerId, Restart, Side, Snapshot, TargetKind, Tick, Vec2,
    },
    scenario::{Activity, Choices, Loader, Setup},
};

/// With this touch limit or a lower one nobody runs with the ball.
const FEW_TOUCHES: u8 = 3;
/// A spare ball is always at hand, so a restart takes only this long.
const RESTART_S: f32 = 3.0;

/// A drill without faults.
#[derive(Debug)]
pub(crate) struct Practice {
    pub drill: Drill,
    /// The variants that were drawn for this repetition.
    pub variants: Vec<String>,
    is_repetition: bool,
}

impl Drill {
    pub(crate) fn layout(&self) -> Layout {
        let neutrals = self.players.iter().filter(|player| player.who.team == Team::Neutral);
        let twins = |it: &Player| {
            Some([self.place_of(it.who, Side::Home)?, self.place_of(it.who, Side::Away)?])
        };
        Layout {
            field: self.field(),
            is_drill: true,
            cones: self.cones.clone(),
            zones: self.zones.iter().map(|zone| (zone.name.clone(), zone.area())).collect(),
            mini_goals: self.mini_goals.clone(),
            neutrals: neutrals.filter_map(twins).collect(),
        }
    }

    /// The trainee's place in the match.
    pub(crate) fn trainees_place(&self) -> Option<PlayerId> {
        self.place_of(self.trainee, self.trainee.team.side()?)
    }

    /// Everybody and the ball as a repetition begins.
    pub(crate) fn opening(&self) -> Snapshot {
        let (ball, side) = (self.ball, self.in_possession());
        let figure = |place: PlayerId| {
            let Some(player) = self.in_place(place) else { return Figure::default() };
            let holds = self.holder().is_some_and(|holder| holder.who == player.who);
            let ways = [player.facing, player.velocity, ball.at - player.at];
            let facing = ways.into_iter().find_map(Vec2::try_normalize);
            let facing = facing.unwrap_or(place.side().turn(Vec2::X));
            let to_ball = (ball.at - player.at).try_normalize().filter(|_| !holds);
            Figure {
                position: player.at,
                velocity: player.velocity,
                facing,
                gaze: to_ball.filter(|way| way.dot(facing) > 0.0).unwrap_or(facing),
                playing: player.who.team != Team::Neutral || place.side() == side,
                number: player.who.number,
                stamina: 1.0,
                ..Figure::default()
            }
        };
        Snapshot {
            tick: Tick(0),
            clock: Clock { period: 1, elapsed: Tick(0) },
            score: [0; 2],
            ball: BallState {
                position: ball.at.extend(ball.height),
                velocity: ball.velocity,
                ..BallState::default()
            },
            holder: self.holder().and_then(|holder| self.place_of(holder.who, side)),
            restart: ball.restart.map(|kind| Restart::new(kind, side, ball.at)),
            players: std::array::from_fn(|index| figure(PlayerId::at(index))),
            officials: Default::default(),
            shoot_out: None,
        }
    }

    pub(crate) fn post(&self, player: &Player) -> Post {
        Post {
            anchor: Some(Anchor {
                place: player.at,
                ball: self.ball.at,
                follow: self.rules.follow,
            }),
            zone: player.locked_in.as_ref().and_then(|name| Some(self.zone(name)?.area())),
            thinking: player.thinking,
            has_touches_to_spare: self.rules.touches.is_none(),
        }
    }

    /// His script when he plays for `side`.
    pub(crate) fn script_of(&self, player: &Player, side: Side) -> Vec<ScriptStep> {
        let steps = player.script.iter().map(|&step| {
            let theirs = if step.is_against() { side.opponents() } else { side };
            step.cast(|who| self.place_of(who, who.team.side().unwrap_or(theirs)))
        });
        steps.collect()
    }

    fn has_few_touches(&self) -> bool {
        self.rules.touches.is_some_and(|most| most <= FEW_TOUCHES)
    }

    /// The files of `cases/drills/` that suit it, and whether the team's own cases lie beneath.
    fn chapters(&self, side: Side) -> (Vec<&'static str>, bool) {
        let target = self.layout().target(side, self.ball.at).kind;
        let has_direction = target != TargetKind::Nothing;
        let mut names = vec![if has_direction { "small-sided" } else { "possession" }];
        names.extend((target == TargetKind::Gate).then_some("gates"));
        names.extend(self.has_few_touches().then_some("few-touches"));
        names.extend((self.has_few_touches() && has_direction).then_some("few-touches-forward"));
        names.extend((self.rules.touches == Some(1)).then_some("one-touch"));
        (names, has_direction)
    }
}

impl Setup {
    /// The usual match's kits, cases and configuration, with this drill in place of the match.
    pub(crate) fn of_drill(data: &DataFolder, drill: &Drill) -> Result<Self, FileError> {
        if let Some(fault) = drill.faults().first() {
            return Err(FileError::new(&drill.name, &fault.cause));
        }
        let choices = Choices { scenario: Some(drill.stem()), ..Choices::default() };
        Self::of_sound_drill(Loader::new(data), drill.clone(), &choices)
    }

    pub(in crate::scenario) fn of_sound_drill(
        mut loader: Loader,
        drill: Drill,
        choices: &Choices,
    ) -> Result<Self, FileError> {
        let usual = loader.find("scenarios", "match", "".as_ref())?;
        let mut setup = Self::of_match(&mut loader, &usual, choices)?;
        for side in Side::BOTH {
            let briefing = &mut setup.briefings[side as usize];
            let (names, keeps_own) = drill.chapters(side);
            let mut cases = loader.drill_cases(&names)?;
            let own =
                briefing.playbook.ids().map(|id| &briefing.playbook[id]).filter(|_| keeps_own);
            let own: Vec<_> = own
                .filter(|case| cases.iter().all(|new| new.solution.name != case.solution.name))
                .cloned()
                .collect();
            cases.extend(own);
            if drill.has_few_touches() {
                cases.retain(|case| {
                    !case.solution.plan.iter().any(|it| it.skill.moves_with_the_ball())
                });
            }
            briefing.playbook = Arc::new(Playbook::new(cases, briefing.mind.measure()));
            // A strategy or an instinct belongs to a match with a score and a clock.
            let brain = briefing.networks[2].take();
            briefing.networks = [None, None, brain];
        }
        setup.fingerprint =
            loader.fingerprint() ^ xxhash_rust::xxh3::xxh3_64(drill.text().as_bytes());
        (setup.benches, setup.personalities) = Default::default();
        setup.referee.waits = setup.referee.waits.all_of(RESTART_S);
        setup.referee.margins.wait_spread = 0.0;
        (setup.terms.field, setup.body.field) = (drill.field(), drill.field());
        setup.terms.offside = drill.rules.offside;
        setup.terms.half_length =
            Tick::from_seconds(drill.rules.seconds.unwrap_or(super::LONGEST_S));
        setup.cast(&drill);
        setup.layout = Arc::new(drill.layout());
        setup.activity =
            Activity::Drill(Arc::new(Practice { drill, variants: vec![], is_repetition: false }));
        Ok(setup)
    }

    /// Gives each place its number, ability and role. An empty one gets a number that is spare.
    fn cast(&mut self, drill: &Drill) {
        for side in Side::BOTH {
            let is_spare = |number: &u8| drill.squad(side).all(|it| it.who.number != *number);
            let mut spare = (1..=99).rev().filter(is_spare);
            self.sheets.0[side as usize].name = format!("{side:?}");
            for place in side.players() {
                let player = drill.in_place(place);
                self.sheets.0[side as usize].numbers[place.place()] =
                    player.map(|it| it.who.number).or_else(|| spare.next()).unwrap_or_default();
                let Some(player) = player else { continue };
                let skilled = Ability::AVERAGE.raised(player.skill - Ability::AVERAGE.control);
                self.abilities[place.index()] =
                    Ability { pace: player.pace, stamina: 0.7, ..skilled };
                let role: Role = drill.role_of(player);
                self.briefings.iter_mut().for_each(|it| it.positions[place.index()].role = role);
            }
        }
    }

    /// A drill's setup as this seed varies it. Any other setup is itself.
    pub(crate) fn repetition(self: Arc<Self>, seed: u64) -> Arc<Self> {
        let Some(practice) = self.practice().filter(|it| !it.is_repetition) else {
            return self;
        };
        let (drill, variants) = practice.drill.repetition(seed);
        Arc::new(Self {
            layout: Arc::new(drill.layout()),
            activity: Activity::Drill(Arc::new(Practice { drill, variants, is_repetition: true })),
            ..(*self).clone()
        })
    }
}
