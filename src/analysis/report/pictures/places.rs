//! Maps of the players' mean positions: the pass network and the team's shape.

use super::{Drawn, Subject, WIDTH, ground::Ground};
use crate::{
    files::counted,
    pitch::{
        TEAM_SIZE, Vec2,
        geometry::{HALF_LENGTH, HALF_WIDTH},
    },
    plot::drawing::{Ink, Mark},
};

/// Of the 55 pairs. All of them would be a tangle.
const LINKS_DRAWN: usize = 24;

/// The passes both ways between two places.
type Link = (u32, usize, usize);

pub(super) fn network(Subject { team, colour, .. }: Subject) -> Drawn {
    let ground = Ground::whole(Vec2::ZERO, WIDTH);
    let mut drawing = ground.drawn(WIDTH, 0.0);
    let at = |place: usize| team.passed_at[place].place().map(|at| ground.at(at));
    let pairs = (0..TEAM_SIZE).flat_map(|a| (a + 1..TEAM_SIZE).map(move |b| (a, b)));
    let mut links: Vec<_> =
        pairs.map(|(a, b)| (team.passes[a][b] + team.passes[b][a], a, b)).collect();
    links.retain(|&(passes, ..)| passes > 0);
    links.sort_unstable();
    let most = links.last().map_or(1, |&(passes, ..)| passes).max(5);
    for (passes, a, b) in worth_drawing(&links) {
        let share = passes as f32 / most as f32;
        if let (Some(a), Some(b)) = (at(a), at(b)) {
            drawing.line([a, b], 0.4 + 5.6 * share, Ink(colour, 0.3 + 0.45 * share));
        }
    }
    let busiest = team.passed_at.iter().map(|at| at.weight()).fold(1.0, f64::max);
    for place in 0..TEAM_SIZE {
        let radius = 6.0 + 5.5 * (team.passed_at[place].weight() / busiest) as f32;
        at(place).into_iter().for_each(|at| drawing.shirt(at, radius, team.numbers[place], colour));
    }
    let strongest = links.iter().rev().take(3).filter_map(|&(passes, a, b)| {
        Some(format!("{}–{} ({passes})", team.numbers[a]?, team.numbers[b]?))
    });
    let all = counted(links.iter().map(|&(passes, ..)| passes).sum::<u32>(), "pass");
    match strongest.collect::<Vec<_>>().join(", ") {
        strongest if strongest.is_empty() => (drawing, format!("{all}.")),
        strongest => (drawing, format!("{all}. Strongest: {strongest}.")),
    }
}

/// The strongest of these links, which come weakest first, and each player's own strongest.
fn worth_drawing(links: &[Link]) -> impl Iterator<Item = Link> {
    links.iter().enumerate().filter_map(|(index, &link @ (_, a, b))| {
        let stronger = &links[index + 1..];
        let is_his_best = |place| stronger.iter().all(|&(_, a, b)| a != place && b != place);
        (stronger.len() < LINKS_DRAWN || is_his_best(a) || is_his_best(b)).then_some(link)
    })
}

pub(super) fn shape(Subject { figures, team, colour, .. }: Subject, with_the_ball: bool) -> Drawn {
    let ground = Ground::whole(Vec2::ZERO, WIDTH);
    let mut drawing = ground.drawn(WIDTH, 0.0);
    let places = team.shape[usize::from(with_the_ball)].map(|place| place.place());
    let outfield: Vec<_> = places[1..].iter().flatten().copied().collect();
    let corners = hull(outfield.iter().map(|&place| ground.at(place)).collect());
    if corners.len() > 2 {
        drawing.marks.push(Mark::Area { corners, ink: Ink(colour, 0.16) });
    }
    let from_goal_m = |x: f32| f64::from(HALF_LENGTH + x) * figures.stretch.value().unwrap_or(1.0);
    let mut note = match outfield.len() {
        0 => "There was no such play.".to_owned(),
        count => {
            let centre = from_goal_m(outfield.iter().sum::<Vec2>().x / count as f32);
            format!("Centred {centre:.0} m from their goal line.")
        }
    };
    if let Some(line) = team.line.value().filter(|_| !with_the_ball).map(|line| line as f32) {
        let ends = [HALF_WIDTH, -HALF_WIDTH].map(|y| ground.at(Vec2::new(line, y)));
        drawing.line(ends, 1.2, Ink(colour, 0.8));
        note += &format!(" Last man: {:.0} m.", from_goal_m(line));
    }
    for (place, number) in places.into_iter().zip(team.numbers) {
        place.into_iter().for_each(|place| drawing.shirt(ground.at(place), 7.5, number, colour));
    }
    (drawing, note)
}

/// The corners of the least convex polygon round these points, by Andrew's monotone chain.
fn hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let chain = |points: &[Vec2]| {
        let mut chain: Vec<Vec2> = Vec::new();
        for &point in points {
            while matches!(chain[..], [.., a, b] if (b - a).perp_dot(point - b) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    let one_side = chain(&points);
    points.reverse();
    [one_side, chain(&points)].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keeper_who_seldom_passes_keeps_his_strongest_link() {
        let pairs = (1..TEAM_SIZE).flat_map(|a| (a + 1..TEAM_SIZE).map(move |b| (9, a, b)));
        let links: Vec<_> = [(1, 0, 2), (2, 0, 3)].into_iter().chain(pairs).collect();
        let his: Vec<_> = worth_drawing(&links).filter(|&(_, a, _)| a == 0).collect();
        assert_eq!(his, [(2, 0, 3)]);
    }

    #[test]
    fn a_player_inside_the_block_is_no_corner_of_it() {
        let square = [(0.0, 0.0), (4.0, 0.0), (4.0, 4.0), (0.0, 4.0)].map(Vec2::from);
        let inside = [Vec2::new(2.0, 1.0), Vec2::new(2.0, 4.0)];
        assert_eq!(hull([&inside[..], &square].concat()), square);
        assert_eq!(hull(Vec::new()), []);
    }
}
