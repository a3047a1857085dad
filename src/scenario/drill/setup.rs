//! Turns a drill into what a match is played from.

use std::sync::Arc;

use bevy::math::Rect;

use super::{Drill, Player, Stroke, Team, When};
use crate::{
    agent::{Anchor, Post, Role, cases::FootballCase, script::ScriptStep},
    body::{Ability, AgeGroup, Growth},
    files::{DataFolder, FileError},
    pitch::{
        BallState, Clock, Figure, Layout, PlayerId, Restart, Side, Snapshot, TEAM_SIZE, TargetKind,
        TeamSheets, Tick, Vec2, kit::told_apart,
    },
    scenario::{
        Activity, Choices, Loader, Setup,
        squad::{Member, Squad},
    },
};

/// With this touch limit or a lower one nobody runs with the ball.
const FEW_TOUCHES: u8 = 3;
/// A spare ball is always at hand, so a restart takes only this long.
const RESTART_S: f32 = 3.0;
/// The room that is shown round a pitch.
const BORDER_M: f32 = 2.5;

/// A drill without faults.
#[derive(Debug)]
pub(crate) struct Practice {
    pub drill: Drill,
    /// The variants that were drawn for this repetition.
    pub variants: Vec<String>,
    is_repetition: bool,
    /// The progression that it is, if it is one.
    pub progression: Option<String>,
    /// Whether the scripts come off exactly, and nobody does anything else.
    pub is_as_drawn: bool,
}

impl Practice {
    /// A match's: with no rules, points or aim of its own.
    pub(crate) fn open_play() -> Self {
        let mut drill = Drill::blank();
        (drill.rules.touches, drill.points) = (None, Vec::new());
        Self {
            drill,
            variants: Vec::new(),
            is_repetition: true,
            progression: None,
            is_as_drawn: false,
        }
    }

    /// The drill's name, with that of its progression.
    pub(crate) fn title(&self) -> String {
        let progression = self.progression.as_ref().map_or(String::new(), |it| format!(": {it}"));
        format!("{}{progression}", self.drill.name)
    }
}

impl Drill {
    pub(crate) fn layout(&self) -> Layout {
        let arrows = self.strokes(None, true).concat().iter().filter_map(Stroke::arrow).collect();
        Layout { arrows, grid: Some(self.grid()), ..self.equipment() }
    }

    /// The whole pitch, with its border.
    pub(crate) fn surround(&self) -> Rect {
        Rect::from_center_size(Vec2::ZERO, self.pitch).inflate(BORDER_M)
    }

    /// The part of that which is used, with any goal that is shot at.
    pub(crate) fn grid(&self) -> Rect {
        let shots = self.success.iter().filter_map(|when| match *when {
            When::Goal(side) | When::OnTarget(side) => {
                self.goals.map(|_| side.turn(self.field().goal()))
            }
            _ => None,
        });
        let (mut copy, start) = (self.clone(), Rect::from_center_size(self.ball.at, Vec2::ONE));
        let places = copy.places_mut().map(|place| *place).chain(shots);
        let used = places.fold(start, |all, place| all.union_point(place));
        used.inflate(2.5 * BORDER_M).intersect(self.surround())
    }

    /// What is set out.
    pub(crate) fn equipment(&self) -> Layout {
        let mannequins = self.players.iter().filter(|it| it.is_a_mannequin());
        let neutrals = self.players.iter().filter(|player| player.who.team == Team::Neutral);
        let twins = |it: &Player| {
            Some([self.place_of(it.who, Side::Home)?, self.place_of(it.who, Side::Away)?])
        };
        Layout {
            field: self.field(),
            is_drill: true,
            cones: self.cones.clone(),
            zones: self
                .zones
                .iter()
                .map(|zone| (zone.name.clone(), zone.area()))
                .chain(self.ends())
                .collect(),
            mini_goals: self.mini_goals.clone(),
            neutrals: neutrals.filter_map(twins).collect(),
            mannequins: mannequins
                .filter_map(|it| self.place_of(it.who, it.who.team.side()?))
                .collect(),
            arrows: Vec::new(),
            grid: None,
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

    /// A script, for one who plays for `side`.
    pub(crate) fn script_of(&self, strokes: &[Stroke], side: Side) -> Vec<ScriptStep> {
        let steps = strokes.iter().map(Stroke::aimed).map(|step| {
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
        let target = self.equipment().target(side, self.ball.at).kind;
        let is_a_shot = |it: &When| matches!(it, When::Goal(_) | When::OnTarget(_) | When::Gate(_));
        let mut aims = self.points.iter().flat_map(|it| &it.after).chain(&self.success);
        // A goal that earns nothing is not worth attacking.
        let target = if self.points.is_empty() || aims.any(is_a_shot) {
            target
        } else {
            TargetKind::Nothing
        };
        let has_direction = target != TargetKind::Nothing;
        let mut names = vec![if has_direction { "small-sided" } else { "possession" }];
        names.extend((!has_direction && self.has_ends()).then_some("end-to-end"));
        names.extend((target == TargetKind::Gate).then_some("gates"));
        names.extend(self.has_few_touches().then_some("few-touches"));
        names.extend((self.has_few_touches() && has_direction).then_some("few-touches-forward"));
        names.extend((self.rules.touches == Some(1)).then_some("one-touch"));
        (names, has_direction)
    }
}

/// The kits and names that drills are drawn and played in, with or without a coach's squad.
pub(crate) fn sheets_for(
    squad: Option<&Squad>,
    data: &DataFolder,
) -> Result<TeamSheets, FileError> {
    let mut sheets = Setup::of_drill(data, &Drill::blank())?.sheets;
    if let Some(squad) = squad {
        let named = squad.members.iter().filter(|it| !it.name.trim().is_empty());
        sheets.0[0].names = named.map(|it| (it.number, it.called())).collect();
        sheets.0[0].kit = squad.kit;
    }
    Ok(told_apart(sheets))
}

impl Setup {
    /// The usual match's kits, cases and configuration, with this drill in place of the match.
    pub(crate) fn of_drill(data: &DataFolder, drill: &Drill) -> Result<Self, FileError> {
        Self::of_drill_with(data, drill, Choices::default())
    }

    /// The same with a squad, as a progression, or as it is drawn.
    pub(crate) fn of_drill_with(
        data: &DataFolder,
        drill: &Drill,
        choices: Choices,
    ) -> Result<Self, FileError> {
        if let Some(fault) = drill.faults().first() {
            return Err(FileError::new(&drill.name, &fault.cause));
        }
        let choices = Choices { scenario: Some(drill.stem()), ..choices };
        Self::of_sound_drill(Loader::new(data), drill.clone(), &choices)
    }

    pub(in crate::scenario) fn of_sound_drill(
        mut loader: Loader,
        mut drill: Drill,
        choices: &Choices,
    ) -> Result<Self, FileError> {
        let progression =
            choices.progression.as_deref().map(|name| drill.progression(name).cloned());
        let progression =
            progression.transpose().map_err(|cause| FileError::new(drill.stem(), cause))?;
        drill = progression.as_ref().map_or(drill.clone(), |it| drill.progressed(it));
        if choices.as_drawn {
            drill.vary = Default::default();
            drill.players.iter_mut().for_each(|player| player.variants.clear());
        }
        let usual = loader.find("scenarios", "match", "".as_ref())?;
        let mut setup =
            Self::of_match(&mut loader, &usual, &Choices { squad: None, ..choices.clone() })?;
        setup.choices = choices.clone();
        let squad = choices.squad.as_deref().map(|name| loader.squad(name, None)).transpose()?;
        let squad = squad.map(|(squad, _)| squad);
        if let Some(squad) = &squad {
            setup.bring(squad, &drill, &loader.config("growth.ron")?);
        }
        for side in Side::BOTH {
            let briefing = &mut setup.briefings[side as usize];
            let (names, keeps_own) = drill.chapters(side);
            let suits = |case: &FootballCase| {
                !drill.has_few_touches()
                    || !case.solution.plan.iter().any(|it| it.skill.moves_with_the_ball())
            };
            let mut cases = loader.drill_cases(&names)?;
            cases.retain(suits);
            briefing.lay_over(&cases, |case| suits(case) && (keeps_own || case.solution.shown > 0));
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
        (setup.terms.offside, setup.terms.a_side) = (drill.rules.offside, TEAM_SIZE);
        setup.terms.half_length =
            Tick::from_seconds(drill.rules.seconds.unwrap_or(super::LONGEST_S));
        setup.cast(&drill, squad.as_ref());
        setup.layout = Arc::new(drill.layout());
        let (progression, is_as_drawn) = (progression.map(|it| it.name), choices.as_drawn);
        let practice =
            Practice { drill, variants: vec![], is_repetition: false, progression, is_as_drawn };
        setup.activity = Activity::Drill(Arc::new(practice));
        Ok(setup)
    }

    /// Everybody is of the squad's age. Its players take the parts of their numbers, in its kit.
    fn bring(&mut self, squad: &Squad, drill: &Drill, growth: &Growth) {
        let people = (squad.age.unwrap_or(AgeGroup::ADULT), squad.sex.unwrap_or_default());
        for side in Side::BOTH {
            let (sheet, physiques) =
                (&mut self.sheets.0[side as usize], &mut self.physiques[side as usize]);
            (sheet.names, sheet.looks, *physiques) = Default::default();
            for Player { who, .. } in drill.squad(side).filter(|it| !it.is_a_mannequin()) {
                let stranger = Member::new(who.number);
                let member = squad
                    .member(who.number)
                    .filter(|_| who.team == Team::Home)
                    .unwrap_or(&stranger);
                member.enrol(people, growth, (sheet, physiques));
            }
        }
        self.sheets.0[0].kit = squad.kit;
    }

    /// Gives each place its number, ability and role. An empty one gets a number that is spare.
    fn cast(&mut self, drill: &Drill, squad: Option<&Squad>) {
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
                // What the coach has set for this drill goes before what the squad says of him.
                let is_as_usual = [player.skill, player.pace] == [super::average(); 2]
                    && player.who.team == Team::Home;
                let member =
                    squad.and_then(|it| it.member(player.who.number)).filter(|_| is_as_usual);
                self.abilities[place.index()] = member
                    .map_or(Ability { pace: player.pace, stamina: 0.7, ..skilled }, |it| {
                        it.ability
                    });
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
            activity: Activity::Drill(Arc::new(Practice {
                drill,
                variants,
                is_repetition: true,
                progression: practice.progression.clone(),
                is_as_drawn: practice.is_as_drawn,
            })),
            ..(*self).clone()
        })
    }
}
