//! Gives everybody who is tracked one of the eleven places of his side, the keeper the first.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::course::{Course, Row, Spot, ticks};
use crate::{
    exchange::tracking::{Frame, Mark, Tracking, Who},
    files::FileError,
    pitch::{
        Clock, Field, Happening, MatchEvent, PLAYERS, PlayerId, Shirt, Side, TEAM_SIZE, TICK_S,
        Vec2, Vec3,
    },
    record::LONGEST_JOIN,
};

/// A day of play, which is what a recording has room for.
const MOST_TICKS: u32 = 24 * 3600 * 50;
/// Somebody further outside the lines than this is not joining in.
const TOUCHLINE_M: f32 = 0.5;

/// What a stretch of frames says of one person.
#[derive(Clone, Copy, Default)]
struct Career {
    frames: u32,
    /// The first and the last frame in which he is on the pitch.
    span: Option<(usize, usize)>,
    sum: Vec2,
    sum_across: f32,
}

fn is_on_the_pitch(mark: &Mark, field: &Field) -> bool {
    mark.at.abs().cmple(field.corner() + TOUCHLINE_M).all()
}

fn careers(frames: &[Frame], field: &Field) -> Vec<Career> {
    let mut all = vec![Career::default(); Who::COUNT];
    for (index, frame) in frames.iter().enumerate() {
        for mark in &frame.marks {
            let career = &mut all[mark.who.index()];
            career.frames += 1;
            career.sum += mark.at;
            career.sum_across += mark.at.y.abs();
            if is_on_the_pitch(mark, field) {
                career.span = Some((career.span.map_or(index, |(first, _)| first), index));
            }
        }
    }
    all
}

struct Lineup {
    field: Field,
    whole: Vec<Career>,
    /// Over the period, or over one still.
    lately: Vec<Career>,
    names_keepers: [bool; 2],
    /// Whether everybody who is tracked is known to be playing, wherever he stands.
    has_only_players: bool,
    people: [Spot; PLAYERS + 3],
    /// The frame in which each place was last filled.
    filled: [Option<usize>; PLAYERS],
    left_out: usize,
}

impl Lineup {
    fn career(&self, side: Side, number: u8) -> &Career {
        &self.whole[Who::Player(Shirt { side, number }).index()]
    }

    fn place_of(&self, side: Side, number: u8) -> Option<PlayerId> {
        side.players().find(|player| {
            self.people[player.index()].number == number && self.filled[player.index()].is_some()
        })
    }

    /// Up to eleven, without substitutes who warm up or wait beside the pitch.
    fn eleven<'a>(
        &mut self,
        frame: &'a Frame,
        side: Side,
        joins: bool,
    ) -> SmallVec<[(u8, &'a Mark); 16]> {
        let mut team: SmallVec<[_; 16]> = frame.team(side).collect();
        let (count, has_place) = (team.len(), |number| self.place_of(side, number).is_some());
        if joins && !self.has_only_players {
            team.retain(|&mut (number, mark)| {
                is_on_the_pitch(mark, &self.field) || has_place(number)
            });
        }
        if team.len() > TEAM_SIZE {
            team.sort_by_cached_key(|&(number, mark)| {
                let frames = self.career(side, number).frames;
                Reverse((is_on_the_pitch(mark, &self.field), has_place(number), frames))
            });
            team.truncate(TEAM_SIZE);
        }
        self.left_out += count - team.len();
        team
    }

    /// The one who is named, or who stays deepest. With eleven there, one of them must be.
    fn keeper(&self, team: &[(u8, &Mark)], side: Side) -> Option<u8> {
        let depth = |mark: &Mark| {
            let career = &self.lately[mark.who.index()];
            side.turn(career.sum).x / career.frames as f32
        };
        let is_likely = |mark: &Mark| match self.names_keepers[side as usize] {
            true => mark.is_keeper,
            false => depth(mark) < -0.55 * self.field.half_length,
        };
        let ranked = team.iter().map(|&(number, mark)| (number, !is_likely(mark), depth(mark)));
        let best = ranked.min_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2)));
        best.filter(|&(_, is_unlikely, _)| !is_unlikely || team.len() == TEAM_SIZE).map(|it| it.0)
    }

    /// Fills a side's places for one frame, and tells of each that changes hands.
    fn field_team(
        &mut self,
        (index, frame): (usize, &Frame),
        side: Side,
        joins: bool,
        changes: &mut Vec<Happening>,
    ) {
        let mut team = self.eleven(frame, side, joins);
        let keeper = self.keeper(&team, side);
        let own = |lineup: &Self, number| match keeper == Some(number) {
            true => Some(PlayerId::new(side, 0)),
            false => lineup.place_of(side, number).filter(|place| !place.is_keeper()),
        };
        side.players().for_each(|player| self.people[player.index()].is_there = false);
        // Those who have a place take it before a newcomer can.
        team.sort_by_cached_key(|&(number, _)| own(self, number).is_none());
        for (number, mark) in team {
            let is_free = |place: &PlayerId| !self.people[place.index()].is_there;
            let free = side.players().skip(1).filter(is_free).min_by_key(|place| {
                let holder = self.career(side, self.people[place.index()].number);
                let filled = self.filled[place.index()];
                let comes_back = filled.is_some() && holder.span.is_some_and(|it| it.1 > index);
                (comes_back, filled.is_none(), filled)
            });
            let Some(place) = own(self, number).or(free) else { continue };
            let off = self.people[place.index()].number;
            if off != number && index > 0 {
                let is_gone =
                    self.career(side, off).span.is_some_and(|(_, last)| last < index + 1500);
                let is_new = self
                    .career(side, number)
                    .span
                    .is_some_and(|(first, _)| first + 1500 > index && first > 0);
                changes.push(
                    match is_gone
                        && is_new
                        && self.filled[place.index()].is_some()
                        && self.place_of(side, number).is_none()
                    {
                        true => Happening::Substitution { place, off, on: number },
                        false => Happening::Renumbered { place, number },
                    },
                );
            }
            self.people[place.index()] = Spot { at: mark.at, number, is_there: true };
            self.filled[place.index()] = Some(index);
        }
    }

    /// An official who keeps to a touchline is the assistant of his half.
    fn field_officials(&mut self, frame: &Frame) {
        self.people[PLAYERS..].iter_mut().for_each(|spot| spot.is_there = false);
        for mark in frame.marks.iter().filter(|mark| matches!(mark.who, Who::Official(_))) {
            let career = &self.lately[mark.who.index()];
            let runs_a_line =
                career.sum_across / career.frames as f32 > 0.85 * self.field.half_width;
            let spot = &mut self.people
                [PLAYERS + if runs_a_line { 1 + usize::from(career.sum.x < 0.0) } else { 0 }];
            if !spot.is_there {
                *spot = Spot { at: mark.at, number: 0, is_there: true };
            } else {
                self.left_out += 1;
            }
        }
    }
}

/// Takes the tracking's frames. The events are the places that change hands.
pub(super) fn line_up(
    tracking: &mut Tracking,
    field: Field,
) -> Result<(Course, Vec<MatchEvent>), FileError> {
    let frames = std::mem::take(&mut tracking.frames);
    let is_named =
        |side| frames.iter().any(|frame| frame.team(side).any(|(_, mark)| mark.is_keeper));
    let mut lineup = Lineup {
        field,
        whole: careers(&frames, &field),
        lately: Vec::new(),
        names_keepers: Side::BOTH.map(is_named),
        has_only_players: tracking.is_ours,
        people: [Spot::default(); _],
        filled: [None; _],
        left_out: 0,
    };
    let is_continuous =
        2 * frames.windows(2).filter(|it| it[1].joins(&it[0])).count() >= frames.len();
    let mut course = Course { rows: Vec::with_capacity(frames.len()), field, began: [None; 5] };
    let (mut events, mut changes, mut lags) = (Vec::new(), Vec::new(), Vec::new());
    let (mut index, mut length) = (0, 0);
    for stretch in frames.chunk_by(|a, b| is_continuous && a.period == b.period) {
        lineup.lately = careers(stretch, &field);
        for frame in stretch {
            let last = course.rows.last().map(|row| row.tick);
            let next_free = Course::next_period_begins(last);
            let began = *course.began[usize::from(frame.period) - 1].get_or_insert(next_free);
            let clock = Clock { period: frame.period, elapsed: ticks(frame.time_s) };
            let (tick, joins) =
                (began + clock.elapsed, index > 0 && frame.joins(&frames[index - 1]));
            if last != Some(tick) {
                length += last
                    .map(|last| tick.0 - last.0)
                    .filter(|&gap| gap <= LONGEST_JOIN.0)
                    .unwrap_or(2);
                if length > MOST_TICKS {
                    return Err(
                        tracking.fault(frame.line, "a recording may hold 24 hours of play at most")
                    );
                }
                for side in Side::BOTH {
                    lineup.field_team((index, frame), side, joins, &mut changes);
                }
                lineup.field_officials(frame);
                let ball =
                    frame.ball.map_or(Vec3::ZERO, |at| at.extend(frame.height.unwrap_or(0.0)));
                let (people, sees_ball, in_play) =
                    (lineup.people, frame.ball.is_some(), frame.in_play);
                let row = Row { tick, clock, people, ball, sees_ball, in_play };
                events.extend(changes.drain(..).map(|change| {
                    row.event(match change {
                        Happening::Substitution { place, on, .. } if !is_continuous => {
                            Happening::Renumbered { place, number: on }
                        }
                        change => change,
                    })
                }));
                course.rows.push(row);
                lags.push((clock.elapsed.seconds() - frame.time_s) as f32);
            }
            index += 1;
        }
    }
    move_onto_ticks(&mut course.rows, &lags);
    for side in Side::BOTH.into_iter().filter(|&side| !lineup.names_keepers[side as usize]) {
        tracking
            .note(format!("No {side} keeper is named, so it is whoever stays nearest his goal."));
    }
    let substitutions =
        events.iter().filter(|it| matches!(it.what, Happening::Substitution { .. }));
    tracking.tally(substitutions.count(), "Substitutions, read from who is tracked");
    tracking.tally(
        lineup.left_out,
        "Positions left out, of people beside the pitch or beyond a team or its officials",
    );
    tracking.tally(frames.len() - course.rows.len(), "Frames left out, beyond fifty a second");
    Ok((course, events))
}

/// At a rate such as 30 a second, a frame falls between our ticks, by its lag.
fn move_onto_ticks(rows: &mut [Row], lags: &[f32]) {
    if lags.iter().all(|lag| lag.abs() < TICK_S / 50.0) {
        return;
    }
    let mut before: Option<Row> = None;
    for index in 0..rows.len() {
        let (row, lag) = (rows[index].clone(), lags[index]);
        let other = match lag > 0.0 {
            true => rows
                .get(index + 1)
                .filter(|next| next.joins(&row))
                .map(|next| (next, next.tick.since(row.tick) - lags[index + 1] + lag)),
            false => before
                .as_ref()
                .filter(|before| row.joins(before))
                .map(|before| (before, row.tick.since(before.tick) + lags[index - 1] - lag)),
        };
        if let Some((other, gap_s)) = other {
            rows[index] = row.toward(other, lag.abs() / gap_s.max(lag.abs()).max(1e-6));
        }
        before = Some(row);
    }
}
