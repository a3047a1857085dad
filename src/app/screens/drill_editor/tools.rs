//! The tools, and what a click or a drag on the pitch does with each.

use bevy::math::{Rect, Vec2};
use bevy_egui::egui::{Button, RichText, Ui};
use strum::VariantArray;

use super::things::{Thing, end_of_runs, script, to_a_tenth};
use crate::{
    app::{
        input::{Action, is_pressed},
        widgets::pitch_board::{PitchBoard, REACH, Zoom},
    },
    pitch::{Colour, MiniGoal, Side, TeamSheets},
    plot::drawing::{Align, BLACK, Ink, PAPER},
    scenario::drill::{Drill, MOST_STEPS, MOST_THINGS, Player, Plays, Step, Team, Zone},
};

const SELECTED: Ink = Ink(Colour(90, 230, 255), 1.0);
const RUN_MPS: f32 = 6.0;
const LARGE_M: f32 = 60.0;

#[derive(Clone, Copy, Default, PartialEq, strum::Display, VariantArray)]
pub(super) enum Tool {
    #[default]
    Move,
    #[strum(to_string = "Home player")]
    HomePlayer,
    #[strum(to_string = "Away player")]
    AwayPlayer,
    Neutral,
    Run,
    Pass,
    Cone,
    Zone,
    #[strum(to_string = "Mini goal")]
    MiniGoal,
    Gate,
    Dribble,
    Mannequin,
    Text,
}

impl Tool {
    pub(super) fn advice(self) -> &'static str {
        match self {
            Self::Move => {
                "Click anything to change it, drag it to move it, and press Delete to remove it. The wheel zooms, and a right drag slides the pitch. Home attacks to the right."
            }
            Self::Run => "Drag from a player, or from the end of his run, to where he runs.",
            Self::Pass => {
                "Drag from a player to a team-mate, to the end of a run, into space, or into the goal. Under Selected it can become a cross, a flick or a header."
            }
            Self::Dribble => "Drag from a player to where he takes the ball once he has it.",
            Self::Text => "Click where the words go, and type them on the right.",
            Self::Zone => "Drag from one corner to the other.",
            Self::Neutral => "Click to add a player who plays for whoever has the ball.",
            _ => "Click on the pitch to add one.",
        }
    }
}

#[derive(Clone, Copy)]
enum Drag {
    /// With how far it is from the pointer, and whether the ball goes with it.
    Thing(Thing, Vec2, bool),
    /// A run or a pass, by this player.
    Arrow(usize),
    /// A zone, from this corner.
    Area(Vec2),
}

/// What the coach has in his hand.
#[derive(Default)]
pub(super) struct Hand {
    pub tool: Tool,
    pub selected: Option<Thing>,
    /// The variant whose scripts are drawn and edited.
    pub variant: Option<String>,
    drag: Option<Drag>,
    zoom: Zoom,
}

impl Hand {
    pub(super) fn choose_tool(&mut self, ui: &mut Ui, drill: &Drill, tools: &[Tool]) {
        for &tool in tools {
            let key = Action::PickTool.nth(tool as usize);
            let entry = Button::selectable(self.tool == tool, tool.to_string())
                .right_text(RichText::new(key.to_string()).weak());
            if ui.add_sized([ui.available_width(), 26.0], entry).clicked()
                || is_pressed(ui.ctx(), key)
            {
                self.tool = tool;
            }
        }
        ui.horizontal(|ui| {
            self.zoom.stops += 0.5
                * (f32::from(ui.button("+").on_hover_text("Zoom in").clicked())
                    - f32::from(ui.button("−").on_hover_text("Zoom out").clicked()));
            ui.button("Fit")
                .on_hover_text("Zoom to the part that is used")
                .clicked()
                .then(|| self.zoom.fit(drill.grid(), drill.surround()));
        });
    }

    /// A drill that lies in one part of a large pitch opens on that part.
    pub(super) fn frame(&mut self, drill: &Drill) {
        if drill.pitch.x > LARGE_M {
            self.look_at(drill.grid(), drill);
        }
    }

    pub(super) fn look_at(&mut self, part: Rect, drill: &Drill) {
        self.zoom.fit(part, drill.surround());
    }

    fn thing_at(&self, place: Vec2, drill: &mut Drill, board: &PitchBoard) -> Option<Thing> {
        let ball =
            board.diagram.ball_at(drill.ball.at, drill.nearest_the_ball().map(|player| player.at));
        let mut points = Thing::points(drill, self.variant.as_deref());
        points.push((Thing::Ball, board.diagram.ground.place_under(ball)));
        let gap = |point: &(Thing, Vec2)| point.1.distance(place);
        let nearest = points
            .into_iter()
            .filter(|it| gap(it) < board.reach_m())
            .min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let zone =
            || drill.zones.iter().rposition(|zone| zone.area().contains(place)).map(Thing::Zone);
        nearest.map(|(thing, _)| thing).or_else(zone)
    }

    fn add(&self, at: Vec2, drill: &mut Drill) -> Option<Thing> {
        let team = match self.tool {
            Tool::HomePlayer => Team::Home,
            Tool::AwayPlayer | Tool::Mannequin => Team::Away,
            Tool::Text if drill.labels.len() < MOST_THINGS => {
                drill.labels.push((at, "Text".to_owned()));
                return Some(Thing::Label(drill.labels.len() - 1));
            }
            Tool::Neutral => Team::Neutral,
            Tool::Cone if drill.cones.len() < MOST_THINGS => {
                drill.cones.push(at);
                return Some(Thing::Cone(drill.cones.len() - 1));
            }
            Tool::MiniGoal | Tool::Gate if drill.mini_goals.len() < MOST_THINGS => {
                let attacked_by = if at.x >= 0.0 { Side::Home } else { Side::Away };
                let (at, is_gate) = (drill.field().within_lines(at, 0.0), self.tool == Tool::Gate);
                drill.mini_goals.push(MiniGoal {
                    at,
                    width: if is_gate { 4.0 } else { 2.0 },
                    attacked_by,
                    is_gate,
                });
                return Some(Thing::Goal(drill.mini_goals.len() - 1));
            }
            _ => return None,
        };
        let who = drill
            .newcomer(
                team,
                match self.tool {
                    Tool::Neutral => 20,
                    Tool::Mannequin => 30,
                    _ => 2,
                },
            )
            .filter(|_| drill.players.len() < MOST_THINGS)?;
        let plays = if self.tool == Tool::Mannequin { Plays::Mannequin } else { Plays::default() };
        drill.players.push(Player { plays, ..Player::new(who, at) });
        Some(Thing::Player(drill.players.len() - 1))
    }

    fn grab(&mut self, from: Vec2, drill: &mut Drill, board: &PitchBoard) -> Option<Drag> {
        match (self.tool, self.thing_at(from, drill, board)) {
            (Tool::Zone, _) => Some(Drag::Area(on_the_pitch(from, drill))),
            (
                Tool::Run | Tool::Pass | Tool::Dribble,
                Some(Thing::Player(player) | Thing::Step(player, _)),
            ) => Some(Drag::Arrow(player)),
            (Tool::Run | Tool::Pass | Tool::Dribble, Some(Thing::Ball)) => {
                let nearest = drill.nearest_the_ball()?.who;
                drill.players.iter().position(|player| player.who == nearest).map(Drag::Arrow)
            }
            (Tool::Run | Tool::Pass | Tool::Dribble, _) | (_, None) => None,
            (_, Some(thing)) => {
                self.selected = Some(thing);
                let holder = drill.holder().map(|holder| holder.who);
                let has_ball = matches!(thing, Thing::Player(place) if Some(drill.players[place].who) == holder);
                Some(Drag::Thing(
                    thing,
                    *thing.place(drill, self.variant.as_deref())? - from,
                    has_ball,
                ))
            }
        }
    }

    fn step_to(&self, to: Vec2, player: usize, drill: &mut Drill, board: &PitchBoard) -> Step {
        let side = drill.players[player].who.team.side().unwrap_or(drill.ball.side);
        let target = drill.equipment().target(side, to);
        let is_a_shot =
            target.half_width > 0.0 && side.turn(to).distance(target.at) < target.half_width + 1.0;
        let variant = self.variant.as_deref();
        let is_a_run = |drill: &mut Drill, mate: usize, rank: usize| {
            matches!(script(&mut drill.players[mate], variant)[rank], Step::Run(..))
        };
        match self.thing_at(to, drill, board) {
            _ if self.tool == Tool::Run => Step::Run(to, RUN_MPS),
            _ if self.tool == Tool::Dribble => Step::Dribble(to),
            Some(Thing::Step(mate, rank))
                if mate != player
                    && is_a_run(drill, mate, rank)
                    && drill.players[mate].who.team.plays_for(side) =>
            {
                Step::PassToRun(drill.players[mate].who)
            }
            Some(Thing::Player(mate) | Thing::Step(mate, _))
                if mate != player && drill.players[mate].who.team.plays_for(side) =>
            {
                Step::Pass(drill.players[mate].who)
            }
            _ if is_a_shot => Step::Shoot,
            _ => Step::PassInto(to),
        }
    }

    fn pull(&mut self, drill: &mut Drill, board: &mut PitchBoard) -> Option<()> {
        let (pointer, is_let_go, variant) =
            (board.pointer()?, board.response.drag_stopped(), self.variant.as_deref());
        let to = on_the_pitch(pointer, drill);
        match self.drag? {
            Drag::Thing(thing, offset, has_ball) => {
                let to = on_the_pitch(pointer + offset, drill);
                let is_inside = matches!(thing, Thing::Ball | Thing::Goal(_));
                thing.put(
                    if is_inside { drill.field().within_lines(to, 0.0) } else { to },
                    drill,
                    variant,
                    has_ball,
                )?;
            }
            Drag::Arrow(player) if is_let_go => {
                let step = self.step_to(to, player, drill, board);
                Some(script(drill.players.get_mut(player)?, variant))
                    .filter(|script| script.len() < MOST_STEPS)?
                    .push(step);
                self.selected = Some(Thing::Player(player));
            }
            Drag::Arrow(player) => {
                let from = end_of_runs(drill.players.get_mut(player)?, variant);
                board.diagram.arrow([from, to], 0.0, self.tool == Tool::Run, SELECTED);
                let middle = board.diagram.ground.at(from.midpoint(to)) - Vec2::Y * 10.0;
                board.diagram.text(middle, &format!("{:.0} m", from.distance(to)), Align::Middle);
            }
            Drag::Area(from) if is_let_go && drill.zones.len() < MOST_THINGS => {
                let name = (1..)
                    .map(|number| format!("Zone {number}"))
                    .find(|name| drill.zone(name).is_none())?;
                drill.zones.push(Zone { name, from, to });
                self.selected = Some(Thing::Zone(drill.zones.len() - 1));
            }
            Drag::Area(from) => {
                let corners = [from, from.with_x(to.x), to, from.with_y(to.y), from];
                board.diagram.drawing.line(
                    corners.map(|it| board.diagram.ground.at(it)),
                    1.5,
                    SELECTED,
                );
            }
        }
        Some(())
    }

    /// Draws the drill in the room that is left, and lets the pointer work on it.
    pub(super) fn work(&mut self, ui: &mut Ui, drill: &mut Drill, sheets: &TeamSheets) {
        let mut board = PitchBoard::new(
            ui,
            ui.available_rect_before_wrap(),
            (&drill.equipment(), sheets),
            self.zoom.view(drill.surround()),
        );
        self.zoom.steer(&board);
        if let Some(place) = board.clicked() {
            let there = self.thing_at(place, drill, &board);
            let is_free = matches!(there, None | Some(Thing::Zone(_) | Thing::Corner(..)));
            self.selected =
                is_free.then(|| self.add(on_the_pitch(place, drill), drill)).flatten().or(there);
        }
        if let Some(from) = board.grabbed() {
            self.drag = self.grab(from, drill, &board);
        }
        self.pull(drill, &mut board);
        self.drag.take_if(|_| !board.response.dragged());
        let variant = self.variant.as_deref();
        if let Some(thing) = self.selected.take_if(|_| is_pressed(ui.ctx(), Action::Remove)) {
            thing.remove(drill, variant);
        }
        for (thing, at) in Thing::points(drill, variant) {
            if matches!(thing, Thing::Corner(..)) {
                board.diagram.drawing.disc(board.diagram.ground.at(at), 3.5, PAPER, BLACK);
            }
        }
        board.diagram.cast(drill, variant);
        if let Some(&mut at) = self.selected.and_then(|thing| thing.place(drill, variant)) {
            board.diagram.ring(at, REACH + 3.0, SELECTED);
        }
        let size = format!("{} × {} m, {}", drill.pitch.x, drill.pitch.y, drill.numbers());
        board.diagram.text(Vec2::new(8.0, 11.0), &size, Align::Start);
        board.paint(ui);
    }
}

fn on_the_pitch(place: Vec2, drill: &Drill) -> Vec2 {
    to_a_tenth(drill.field().within_lines(place, -1.0))
}
