//! A drill from above, with a coach's usual signs. The editor, the debrief and the plan share it.

use bevy::math::Rect;
use strum::VariantArray;

use crate::{
    analysis::report::Ground,
    pitch::{
        Colour, Layout, PlayerId, Shirt, Snapshot, TeamSheets, Vec2,
        kit::{BIB, MANNEQUIN, ink_on, told_apart},
    },
    plot::drawing::{Align, BLACK, Drawing, Ink, Mark, PAPER},
    scenario::drill::{Drill, Step, Stroke, Team, Who},
};

const CONE: Colour = Colour(245, 140, 20);
const TRAINEE: Colour = Colour(255, 210, 40);
const TURF: Colour = Colour(58, 118, 66);
const SHIRT: f32 = 10.0;
/// So many are drawn beside the one that is asked for.
const MOST_VARIANTS: usize = 8;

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
    sheets: TeamSheets,
}

impl Diagram {
    /// The grass, lines and equipment within `view`, as large as fits into `size`.
    pub(crate) fn new(
        (layout, sheets): (&Layout, &TeamSheets),
        view: Rect,
        size: Vec2,
        look: Look,
    ) -> Self {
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
        let mut diagram = Self { drawing, ground, ink, sheets: told_apart(sheets.clone()) };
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
            let colour = self.sheets[goal.attacked_by].kit.shirt;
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

    /// A solid arrow for the ball, a dashed one for a run, a zigzag for a dribble and a bar for a block.
    fn stroke(&mut self, stroke: &Stroke, opacity: f32) {
        let (ink, [from, to]) = (Ink(self.ink, opacity), stroke.ends.map(|it| self.ground.at(it)));
        let Some(way) = (to - from).try_normalize() else { return };
        match stroke.step {
            Step::Run(..) => self.arrow(stroke.ends, 0.0, true, ink),
            Step::Dribble(_) => {
                let (end, bends) =
                    (to - way * 10.0, (from.distance(to) / 6.0).clamp(1.0, 400.0) as u16);
                let zigzag = (0..bends).map(|bend| {
                    let aside = if bend % 2 == 0 { 3.0 } else { -3.0 };
                    from.lerp(end, f32::from(bend) / f32::from(bends)) + way.perp() * aside
                });
                self.drawing.line(zigzag.chain([end]), 1.6, ink);
                self.arrow([self.ground.place_under(end), stroke.ends[1]], 0.0, false, ink);
            }
            Step::Block(..) => {
                let (end, bar) = (to - way * (SHIRT + 4.0), way.perp() * 7.0);
                self.drawing.line([from, end, end + bar, end - bar], 1.8, ink);
            }
            step if step.is_against() => {
                self.drawing.line([from, to], 1.0, Ink(self.ink, 0.4 * opacity))
            }
            step => {
                let is_to_feet = step.who().is_some() && !stroke.is_ahead;
                self.arrow(stroke.ends, if is_to_feet { SHIRT + 2.0 } else { 0.0 }, false, ink);
            }
        }
    }

    pub(crate) fn ring(&mut self, place: Vec2, radius: f32, ink: Ink) {
        let centre = self.ground.at(place);
        let round =
            (0..=24).map(|step| Vec2::from_angle(step as f32 * std::f32::consts::TAU / 24.0));
        self.drawing.line(round.map(|way| centre + way * radius), 2.0, ink);
    }

    fn mannequin(&mut self, place: Vec2) {
        let centre = self.ground.at(place);
        let body = [(-6.0, -3.0), (6.0, -3.0), (3.5, 10.0), (-3.5, 10.0)];
        let corners = body.map(|corner| centre + Vec2::from(corner)).to_vec();
        self.drawing.marks.push(Mark::Area { corners, ink: MANNEQUIN.into() });
        self.drawing.disc(centre - Vec2::Y * 7.0, 3.5, MANNEQUIN, self.ink);
    }

    pub(crate) fn shirt(
        &mut self,
        place: Vec2,
        Who { team, number }: Who,
        is_keeper: bool,
        is_trainee: bool,
    ) {
        let (centre, kit) = (self.ground.at(place), team.side().map(|side| self.sheets[side].kit));
        let colour = kit.map_or(BIB, |kit| if is_keeper { kit.keeper } else { kit.shirt });
        let name = team.side().and_then(|side| self.sheets.given_name(Shirt { side, number }));
        if let Some(first) =
            name.and_then(|name| name.split(' ').next()).map(|it| format!("{it:.14}"))
        {
            self.text(centre + Vec2::Y * (SHIRT + 10.0), &first, Align::Middle);
        }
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
            self.drawing.disc(centre, SHIRT, colour, self.ink);
        }
        for (size, ink) in
            [(SHIRT + 1.0, self.ink), (SHIRT, colour)].into_iter().filter(|_| !shape.is_empty())
        {
            let corners = shape.iter().map(|&corner| centre + Vec2::from(corner) * size).collect();
            self.drawing.marks.push(Mark::Area { corners, ink: ink.into() });
        }
        let text = if is_keeper { "GK".to_owned() } else { number.to_string() };
        self.drawing.marks.push(Mark::Text {
            at: centre,
            text,
            size: 11.0,
            colour: ink_on(colour),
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
        let own = drill.strokes(variant, true).concat();
        let names = Team::VARIANTS.iter().flat_map(|&team| drill.variants(team));
        let names = names.map(|name| Some(name.as_str())).chain([None]).take(MOST_VARIANTS);
        for other in names.flat_map(|name| drill.strokes(name, true).concat()) {
            own.iter().all(|it| it.ends != other.ends).then(|| self.stroke(&other, 0.4));
        }
        own.iter().for_each(|stroke| self.stroke(stroke, 1.0));
        for player in &drill.players {
            match player.is_a_mannequin() {
                true => self.mannequin(player.at),
                false => self.shirt(
                    player.at,
                    player.who,
                    player.is_keeper(),
                    player.who == drill.trainee,
                ),
            }
        }
        for (order, [from, to]) in own.iter().filter_map(|it| Some((it.order?, it.ends))) {
            let at = self.ground.at(from.lerp(to, 0.42));
            self.drawing.disc(at, 7.0, PAPER, BLACK);
            self.drawing.text(at, order, 10.0, Align::Middle);
        }
        for (place, words) in &drill.labels {
            let (at, text, colour) = (self.ground.at(*place), words.clone(), self.ink);
            self.drawing.marks.push(Mark::Text {
                at,
                text,
                size: 14.0,
                colour,
                align: Align::Middle,
            });
        }
        let ball = self.ball_at(drill.ball.at, drill.nearest_the_ball().map(|player| player.at));
        self.drawing.disc(ball, 4.5, PAPER, BLACK);
    }

    /// Everybody as he is at one tick.
    pub(crate) fn frame(&mut self, frame: &Snapshot, layout: &Layout, marked: Option<PlayerId>) {
        for player in PlayerId::all().filter(|&player| frame.is_playing(player)) {
            let figure = &frame.players[player.index()];
            let team = if layout.is_neutral(player) { Team::Neutral } else { player.side().into() };
            let who = Who { team, number: figure.number };
            match layout.mannequins.contains(&player) {
                true => self.mannequin(figure.position),
                false => {
                    self.shirt(figure.position, who, player.is_keeper(), Some(player) == marked)
                }
            }
        }
        let holder = frame.holder.map(|holder| frame.players[holder.index()].position);
        let ball = self.ball_at(frame.ball.position.truncate(), holder);
        self.drawing.disc(ball, 4.5 + 0.4 * frame.ball.position.z.min(8.0), PAPER, BLACK);
    }
}
