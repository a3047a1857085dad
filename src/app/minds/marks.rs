//! Feelings on a picture of the pitch: faces beside the numbers, and arrows of trust.

use bevy_egui::egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Vec2, vec2};

use super::{HIGH, LOW, face};
use crate::{
    agent::Felt,
    app::widgets::{PANEL, picture::Picture},
    pitch::{NEUTRAL, Person, PlayerId, Spirits, percent},
};

/// Trust nearer to neutral than this is no opinion.
const SLIGHT: f32 = 0.015;
/// Trust this far from neutral has the widest arrow.
const STRONG: f32 = 0.2;
/// Arrows stop this many points short of the feet.
const CLEARANCE: f32 = 11.0;

/// Which arrows of trust are drawn.
#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::VariantArray)]
pub(crate) enum Ties {
    #[default]
    #[strum(to_string = "Trust in the team")]
    Team,
    #[strum(to_string = "Whom he trusts")]
    From,
    #[strum(to_string = "Who trusts him")]
    To,
    #[strum(to_string = "No arrows")]
    None,
}

/// One player's trust in another.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Tie {
    from: PlayerId,
    to: PlayerId,
    trust: f32,
}

impl Ties {
    /// Among the team-mates who are on the pitch. For the team, all 110 would hide each other, so
    /// each player has one to whom he trusts most and one to whom he trusts least.
    fn among(self, team: &[PlayerId], him: PlayerId, spirits: &Spirits) -> Vec<Tie> {
        let of = |from: PlayerId| {
            let trust = spirits.players[from.index()].trust;
            let mates = team.iter().filter(move |&&to| to != from);
            mates.map(move |&to| Tie { from, to, trust: trust[to.place()] })
        };
        let extremes = |from: PlayerId| {
            let order = |a: &Tie, b: &Tie| a.trust.total_cmp(&b.trust);
            let most = of(from).max_by(order).filter(|tie| tie.trust > NEUTRAL + SLIGHT);
            let least = of(from).min_by(order).filter(|tie| tie.trust < NEUTRAL - SLIGHT);
            most.into_iter().chain(least)
        };
        let all = team.iter().copied().flat_map(of);
        match self {
            Self::Team => team.iter().copied().flat_map(extremes).collect(),
            Self::From => all.filter(|tie| tie.from == him).collect(),
            Self::To => all.filter(|tie| tie.to == him).collect(),
            Self::None => Vec::new(),
        }
    }
}

/// Where the point `height` above a player's feet falls, if he is in the picture.
fn place(picture: &Picture, player: PlayerId, height: f32) -> Option<Pos2> {
    let point = picture.snapshot.players[player.index()].position.extend(height);
    picture.place(point).filter(|_| picture.outlook.eyes_of != Some(Person::Player(player)))
}

/// Unless `everybody` is to have one, only those who are not calm do.
pub(crate) fn faces(painter: &Painter, picture: &Picture, spirits: &Spirits, everybody: bool) {
    for (player, _) in picture.snapshot.playing() {
        let felt = Felt::of(player, &spirits.players[player.index()]);
        if let Some(head) = place(picture, player, 1.9).filter(|_| everybody || !felt.is_calm()) {
            face::paint(painter, head + vec2(-18.0, -12.0), 7.5, felt);
        }
    }
}

pub(crate) fn trust(
    painter: &Painter,
    picture: &Picture,
    spirits: &Spirits,
    (ties, him): (Ties, PlayerId),
) {
    let team = picture.snapshot.playing().map(|(player, _)| player);
    let team: Vec<_> = team.filter(|player| player.side() == him.side()).collect();
    // A player beside the camera falls very far off the picture, and a dashed line would not end.
    let near = picture.frame.expand(2.0 * picture.frame.width());
    let feet = |player| place(picture, player, 0.0).filter(|&feet| near.contains(feet));
    for tie in ties.among(&team, him, spirits) {
        let Some((from, to)) = feet(tie.from).zip(feet(tie.to)) else { continue };
        if from.distance(to) < 3.0 * CLEARANCE {
            continue;
        }
        let along = (to - from).normalized();
        // To one side, so that two players' arrows to each other both show.
        let (aside, short) = (along.rot90() * 2.5, along * CLEARANCE);
        arrow(painter, [from + short + aside, to - short + aside], tie.trust);
        if ties != Ties::Team {
            figure(painter, from.lerp(to, if ties == Ties::From { 0.7 } else { 0.3 }), tie.trust);
        }
    }
}

fn colour(trust: f32) -> Color32 {
    match trust - NEUTRAL {
        beyond if beyond > SLIGHT => HIGH,
        beyond if beyond < -SLIGHT => LOW,
        _ => Color32::from_gray(225),
    }
}

/// Solid for trust and dashed for doubt, and wider the stronger it is.
pub(crate) fn arrow(painter: &Painter, [from, to]: [Pos2; 2], trust: f32) {
    let width = 1.2 + 3.3 * ((trust - NEUTRAL).abs() / STRONG).min(1.0);
    let head: Vec2 = (to - from).normalized() * (6.0 + 1.5 * width);
    let (shaft, barb) = ([from, to - head], head.rot90() * 0.45);
    let edge = Color32::from_black_alpha(150);
    for pen in [(width + 1.5, edge), (width, colour(trust))] {
        match trust < NEUTRAL - SLIGHT {
            true => painter.extend(Shape::dashed_line(&shaft, pen, 7.0, 5.0)),
            false => _ = painter.line_segment(shaft, pen),
        }
    }
    let tip = vec![to, to - head - barb, to - head + barb];
    painter.add(Shape::convex_polygon(tip, colour(trust), (0.8_f32, edge)));
}

fn figure(painter: &Painter, centre: Pos2, trust: f32) {
    let font = FontId::proportional(11.0);
    let words = painter.layout_no_wrap(percent(trust).to_string(), font, colour(trust));
    let patch = Align2::CENTER_CENTER.anchor_size(centre, words.size());
    painter.rect_filled(patch.expand2(vec2(3.0, 0.0)), 6, PANEL);
    painter.galley(patch.min, words, Color32::WHITE);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pitch::{Morale, PLAYERS, Side, Tick};

    #[test]
    fn the_teams_arrows_are_each_players_strongest_opinions_of_those_on_the_pitch() {
        let [one, two, three, four, sent_off] =
            [1, 2, 3, 4, 5].map(|it| PlayerId::new(Side::Away, it));
        let players = [Morale::default(); PLAYERS];
        let mut spirits = Spirits { tick: Tick(0), players, strategies: Default::default() };
        for (of, trust) in [(one, 0.9), (two, 0.6), (three, 0.55), (four, 0.3), (sent_off, 0.1)] {
            spirits.players[one.index()].trust[of.place()] = trust;
        }
        let ends = |ties: Ties| -> Vec<_> {
            let ties = ties.among(&[one, two, three, four], four, &spirits);
            ties.iter().map(|tie| (tie.from, tie.to)).collect()
        };
        assert_eq!(ends(Ties::Team), [(one, two), (one, four)]);
        assert_eq!(ends(Ties::From), [(four, one), (four, two), (four, three)]);
        assert_eq!(ends(Ties::To), [(one, four), (two, four), (three, four)]);
    }
}
