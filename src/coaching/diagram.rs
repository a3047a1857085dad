//! A drill from above, with a coach's usual signs. The editor, the debrief and the plan share it.

use bevy::math::Rect;

use crate::{
    analysis::report::Ground,
    pitch::{Colour, Layout, PlayerId, Snapshot, Vec2},
    plot::drawing::{Align, BLACK, Drawing, Ink, Mark, PAPER},
    scenario::drill::{Drill, Player, Step, Team},
};

const TEAMS: [Colour; 3] = [Colour(24, 84, 196), Colour(200, 52, 40), Colour(122, 72, 170)];
const CONE: Colour = Colour(245, 140, 20);
const TRAINEE: Colour = Colour(255, 210, 40);
const TURF: Colour = Colour(58, 118, 66);
/// The room that is shown round everything, in metres.
const BORDER_M: f32 = 2.5;
const SHIRT: f32 = 10.0;

/// What it is drawn for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Look {
    Paper,
    Turf,
}

pub(crate) struct Diagram {
    pub drawing: Drawing,
    pub ground: Ground,
    ink: Colour,
}

impl Diagram {
    /// The whole pitch.
    pub(crate) fn whole(drill: &Drill) -> Rect {
        Rect::from_center_size(Vec2::ZERO, drill.pitch).inflate(BORDER_M)
    }

    /// The part of the pitch that is used, out to the nearer goal.
    pub(crate) fn used(drill: &Drill) -> Rect {
        let (mut copy, start) = (drill.clone(), Rect::from_center_size(drill.ball.at, Vec2::ONE));
        let used = copy.places_mut().fold(start, |all, place| all.union_point(*place));
        used.inflate(4.0 * BORDER_M).intersect(Self::whole(drill))
    }

    /// The grass, lines and equipment within `view`, as large as fits into `size`.
    pub(crate) fn new(layout: &Layout, view: Rect, size: Vec2, look: Look) -> Self {
        let ground = Ground::showing(layout.field, view, size);
        let mut drawing = Drawing::new(size.x, size.y);
        let (ground, ink) = match look {
            Look::Paper => (ground, BLACK),
            Look::Turf => {
                drawing.block([Vec2::ZERO, size], Colour(46, 98, 54));
                (ground.in_colours(TURF, Ink(PAPER, 0.75)), PAPER)
            }
        };
        ground.lay_grass(&mut drawing);
        ground.mark_out(&mut drawing);
        let mut diagram = Self { drawing, ground, ink };
        diagram.set_out(layout);
        diagram
    }

    fn set_out(&mut self, layout: &Layout) {
        for (name, area) in &layout.zones {
            let Rect { min, max } = *area;
            let corners = [min, min.with_x(max.x), max, min.with_y(max.y), min];
            let corners = corners.map(|corner| self.ground.at(corner));
            self.drawing
                .marks
                .push(Mark::Area { corners: corners[..4].to_vec(), ink: Ink(TRAINEE, 0.13) });
            corners
                .windows(2)
                .for_each(|side| self.dashes([side[0], side[1]], 1.0, Ink(self.ink, 0.6)));
            self.text(corners[3] + Vec2::new(4.0, 9.0), name, Align::Start);
        }
        for goal in &layout.mini_goals {
            let posts =
                [0.5, -0.5].map(|side| self.ground.at(goal.at + Vec2::Y * side * goal.width));
            let colour = TEAMS[goal.attacked_by as usize];
            if goal.is_gate {
                self.dashes(posts, 2.0, colour.into());
                posts.into_iter().for_each(|post| self.drawing.disc(post, 4.0, TRAINEE, BLACK));
            } else {
                let back =
                    Vec2::X * goal.attacked_by.forward() * (0.8 * self.ground.scale()).max(5.0);
                self.drawing.line(
                    [posts[0], posts[0] + back, posts[1] + back, posts[1]],
                    2.5,
                    self.ink,
                );
            }
        }
        for &cone in &layout.cones {
            let corners = [(0.0, -5.5), (5.0, 4.0), (-5.0, 4.0)];
            let corners = corners.map(|offset| self.ground.at(cone) + Vec2::from(offset)).to_vec();
            self.drawing.marks.push(Mark::Area { corners, ink: CONE.into() });
        }
    }

    pub(crate) fn text(&mut self, at: Vec2, text: &str, align: Align) {
        let (text, colour) = (text.to_owned(), self.ink);
        self.drawing.marks.push(Mark::Text { at, text, size: 11.0, colour, align });
    }

    pub(crate) fn dashes(&mut self, [from, to]: [Vec2; 2], width: f32, ink: Ink) {
        let count = (from.distance(to) / 10.0).ceil().clamp(1.0, 400.0);
        for dash in 0..count as u16 {
            let ends = [0.0, 0.6].map(|part| from.lerp(to, (f32::from(dash) + part) / count));
            self.drawing.line(ends, width, ink);
        }
    }

    /// Between two places on the pitch, stopping `short` of the second.
    pub(crate) fn arrow(&mut self, ends: [Vec2; 2], short: f32, is_dashed: bool, ink: Ink) {
        let [from, to] = ends.map(|end| self.ground.at(end));
        let Some(way) = (to - from).try_normalize() else { return };
        let (tip, base) = (to - way * short, to - way * (short + 8.0));
        match is_dashed {
            true => self.dashes([from, base], 1.6, ink),
            false => self.drawing.line([from, base], 1.6, ink),
        }
        let corners = vec![tip, base + way.perp() * 4.0, base - way.perp() * 4.0];
        self.drawing.marks.push(Mark::Area { corners, ink });
    }

    /// A solid arrow for the ball, and a dashed one for a run.
    fn script(&mut self, drill: &Drill, player: &Player, script: &[Step], opacity: f32) {
        let (mut here, ink) = (player.at, Ink(self.ink, opacity));
        for &step in script {
            let other = step.who().and_then(|who| drill.player(who)).map(|other| other.at);
            let side = player.who.team.side().unwrap_or(drill.ball.side);
            let goal = side.turn(drill.layout().target(side, here).at);
            match (step, step.place(), other) {
                (Step::Run(to, _), ..) => {
                    self.arrow([std::mem::replace(&mut here, to), to], 0.0, true, ink)
                }
                (Step::Shoot, ..) => self.arrow([here, goal], 0.0, false, ink),
                (_, _, Some(other)) if step.is_against() => {
                    let ends = [here, other].map(|end| self.ground.at(end));
                    self.drawing.line(ends, 1.0, Ink(self.ink, 0.4 * opacity));
                }
                (_, _, Some(mate)) => self.arrow([here, mate], SHIRT + 2.0, false, ink),
                (_, Some(place), _) => self.arrow([here, place], 0.0, false, ink),
                _ => {}
            }
        }
    }

    pub(crate) fn ring(&mut self, place: Vec2, radius: f32, ink: Ink) {
        let centre = self.ground.at(place);
        let round =
            (0..=24).map(|step| Vec2::from_angle(step as f32 * std::f32::consts::TAU / 24.0));
        self.drawing.line(round.map(|way| centre + way * radius), 2.0, ink);
    }

    fn shirt(
        &mut self,
        place: Vec2,
        (team, number): (Team, u8),
        is_keeper: bool,
        is_trainee: bool,
    ) {
        let (centre, colour) = (self.ground.at(place), TEAMS[team as usize]);
        if is_trainee {
            self.drawing.disc(centre, SHIRT + 3.5, TRAINEE, BLACK);
        }
        // The teams differ in shape too, for the colour-blind and for black and white.
        let shape: &[_] = match team {
            Team::Home => &[],
            Team::Away => &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
            Team::Neutral => &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)],
        };
        if shape.is_empty() {
            self.drawing.disc(centre, SHIRT, colour, PAPER);
        }
        for (size, ink) in
            [(SHIRT + 1.0, PAPER), (SHIRT, colour)].into_iter().filter(|_| !shape.is_empty())
        {
            let corners = shape.iter().map(|&corner| centre + Vec2::from(corner) * size).collect();
            self.drawing.marks.push(Mark::Area { corners, ink: ink.into() });
        }
        let text = if is_keeper { "GK".to_owned() } else { number.to_string() };
        self.drawing.marks.push(Mark::Text {
            at: centre,
            text,
            size: 11.0,
            colour: PAPER,
            align: Align::Middle,
        });
    }

    /// Where the ball is drawn: beside a player who would hide it, or be hidden.
    pub(crate) fn ball_at(&self, ball: Vec2, nearest: Option<Vec2>) -> Vec2 {
        let ball = self.ground.at(ball);
        let player = nearest.map(|place| self.ground.at(place));
        player.map_or(ball, |at| {
            at + (ball - at).normalize_or(Vec2::X) * ball.distance(at).max(SHIRT + 3.0)
        })
    }

    /// Everybody at the start, with his script. Those of other variants than `variant` are faint.
    pub(crate) fn cast(&mut self, drill: &Drill, variant: Option<&str>) {
        for player in &drill.players {
            let own = variant.and_then(|name| player.variants.get(name)).unwrap_or(&player.script);
            for script in player.scripts() {
                self.script(
                    drill,
                    player,
                    script,
                    if std::ptr::eq(script, own) { 1.0 } else { 0.45 },
                );
            }
        }
        for player in &drill.players {
            let who = player.who;
            self.shirt(player.at, (who.team, who.number), player.is_keeper(), who == drill.trainee);
        }
        let ball = self.ball_at(drill.ball.at, drill.nearest_the_ball().map(|player| player.at));
        self.drawing.disc(ball, 4.5, PAPER, BLACK);
    }

    /// Everybody as he is at one tick.
    pub(crate) fn frame(&mut self, frame: &Snapshot, layout: &Layout, marked: Option<PlayerId>) {
        for player in PlayerId::all().filter(|&player| frame.is_playing(player)) {
            let figure = &frame.players[player.index()];
            let team = if layout.is_neutral(player) { Team::Neutral } else { player.side().into() };
            self.shirt(
                figure.position,
                (team, figure.number),
                player.is_keeper(),
                Some(player) == marked,
            );
        }
        let holder = frame.holder.map(|holder| frame.players[holder.index()].position);
        let ball = self.ball_at(frame.ball.position.truncate(), holder);
        self.drawing.disc(ball, 4.5 + 0.4 * frame.ball.position.z.min(8.0), PAPER, BLACK);
    }
}
