//! Bodies are solid. Players give each other room when they can, and collide when they cannot.

use bevy::math::Vec4;
use smallvec::SmallVec;

use super::{
    Body, Clash, Contest, Permit,
    balance::Blow,
    lanes::{LANES, Vec2s},
    pose::{Gap, SKIN_M},
};
use crate::{
    cbr::Slot,
    pitch::{
        Effect, Figure, Gesture, Manner, PLAYERS, PlayerId, Reach, Segment, TICK_S, Vec2,
        geometry::nearest_along,
    },
};

/// A player gives way to another whose middle is this near.
const SHOULDER_WIDTH_M: f32 = 0.6;
/// Two players who are further apart than this cannot meet within so many ticks.
const CLEAR_M: f32 = 2.6;
const CLEAR_TICKS: u8 = 4;
/// How fast a crowded player gives way. Added to a sprint it stays a human speed.
const GIVE_WAY_MPS: f32 = 1.2;
/// He sees a collision this long before it, and steps aside from one that is this fast.
const SIDESTEP_S: f32 = 0.3;
const SIDESTEP_MPS: f32 = 4.5;
/// The length of a man on the ground.
const LYING_M: f32 = 1.6;
/// What the heads and shoulders of two men stand out from their trunks by, at most.
const BEYOND_THE_TRUNKS_M: f32 = 0.35;
/// The most of its sway that a trunk covers in a second.
const SWAYING_PER_S: f32 = 3.5;
/// What a dropped shoulder adds to the speed of the man behind it.
const SHOULDER_MPS: f32 = 1.7;
/// Bodies that meet further from the ball than this are no challenge.
const CHALLENGING_M: f32 = 6.0;
/// The room that somebody who is not playing keeps, and the room that he cannot do without.
const BYSTANDERS_ROOM_M: [f32; 2] = [1.6, 0.8];

type Pairs = SmallVec<[[PlayerId; 2]; 8]>;

/// How far from where he stands his head and trunk can be.
fn sway_m(figure: &Figure) -> f32 {
    let of = |gesture, reach: Reach| match gesture {
        Gesture::None | Gesture::Hold | Gesture::HoldOverhead => 0.24,
        // He leans away from a ball that is off the ground.
        Gesture::Touch | Gesture::Strike if reach.to.z > 0.3 => 1.2,
        Gesture::Touch | Gesture::Strike | Gesture::Shield | Gesture::Release => 0.45,
        _ => 1.2,
    };
    f32::max(of(figure.gesture, figure.reach), of(figure.fading.gesture, figure.fading.reach))
}

/// The way that `one` steps to keep clear of `other`, who steps the opposite way. It is of unit
/// length, or longer for a man who has to get round one on the ground.
fn room_wanted(one: &Figure, other: &Figure) -> Vec2 {
    let (apart, closing) = (one.position - other.position, one.velocity - other.velocity);
    if one.is_down() != other.is_down() {
        let fallen = if one.is_down() { one } else { other };
        let length =
            fallen.facing.rotate(fallen.reach.to.truncate()) * LYING_M * fallen.progress.min(0.5);
        let beside = apart - (-length).lerp(length, nearest_along(-length, length, apart));
        let is_on_him = beside.length_squared() < SHOULDER_WIDTH_M.powi(2);
        return beside.normalize_or(fallen.facing.perp()) * 2.5 * f32::from(is_on_him);
    }
    if apart.length_squared() < SHOULDER_WIDTH_M.powi(2) {
        return apart.normalize_or(one.facing);
    }
    // Two who see a collision coming both step aside, unless one means it.
    let seconds = -apart.dot(closing) / closing.length_squared().max(1e-6);
    let miss = apart + closing * seconds;
    let is_coming =
        (0.0..SIDESTEP_S).contains(&seconds) && miss.length_squared() < SHOULDER_WIDTH_M.powi(2);
    let is_meant = |it: &Figure| {
        matches!(it.gesture, Gesture::Charge | Gesture::Shield | Gesture::Slide | Gesture::Leap)
    };
    match is_coming
        && !is_meant(one)
        && !is_meant(other)
        && closing.length_squared() > SIDESTEP_MPS.powi(2)
    {
        true => miss.normalize_or(closing.perp().normalize_or_zero()),
        false => Vec2::ZERO,
    }
}

impl Body {
    /// One tick of keeping out of everybody's way, for an official or a player who is leaving.
    pub(crate) fn give_way<'a>(&mut self, others: impl Iterator<Item = &'a Figure>) {
        if let Some(left) = self.clear_ticks.checked_sub(1) {
            return self.clear_ticks = left;
        }
        self.clear_ticks = CLEAR_TICKS;
        let [room_m, least_m] = BYSTANDERS_ROOM_M;
        for other in others {
            let away = self.figure.position - other.position;
            if away.length_squared() < CLEAR_M * CLEAR_M && other.is_drawn() {
                let (way, gap_m) = (away.normalize_or(self.figure.facing), away.length());
                let step_m = (least_m - gap_m).max(2.0 * (room_m - gap_m) * TICK_S);
                self.figure.position += way * step_m.clamp(0.0, 0.2);
                self.clear_ticks = 0;
            }
        }
    }
}

impl Contest<'_> {
    /// Eases apart players who crowd each other, and gives the pairs that are near enough to touch.
    pub(super) fn make_room(&mut self) -> Pairs {
        // Those who are not there are far off, and far from each other.
        let places: [Vec2; PLAYERS.next_multiple_of(LANES)] = std::array::from_fn(|index| {
            let figure =
                self.bodies.get(index).map(|body| &body.figure).filter(|figure| figure.playing);
            figure.map_or(Vec2::splat(1e3 + 10.0 * index as f32), |figure| figure.position)
        });
        let fours: [_; PLAYERS.div_ceil(LANES)] =
            std::array::from_fn(|block| Vec2s::of(|lane| places[LANES * block + lane]));
        let (mut pairs, mut leavers) = (Pairs::new(), 0);
        for (index, (body, place)) in self.bodies.iter_mut().zip(places).enumerate() {
            if body.figure.is_leaving {
                leavers |= 1 << index;
                continue;
            }
            if let Some(left) = body.clear_ticks.checked_sub(1) {
                body.clear_ticks = left;
                continue;
            }
            let near = fours.iter().rfold(0, |near, &others| {
                let gaps = others - Vec2s::of(|_| place);
                near << LANES | gaps.dot(gaps).cmplt(Vec4::splat(CLEAR_M.powi(2))).bitmask()
            });
            for other in Slot::each(near & !(1 << index)).map(|other| usize::from(other.0)) {
                if other > index && place.distance_squared(places[other]) < 2.0 * 2.0 {
                    pairs.push([index, other].map(PlayerId::at));
                }
            }
            body.clear_ticks = if near == 1 << index { CLEAR_TICKS } else { 0 };
        }
        for &pair in &pairs {
            let step =
                room_wanted(self.figure(pair[0]), self.figure(pair[1])) * GIVE_WAY_MPS * TICK_S;
            for (player, sign) in pair.into_iter().zip([1.0, -1.0]) {
                let figure = &mut self.bodies[player.index()].figure;
                figure.position += step * sign * f32::from(!figure.is_down());
            }
        }
        for index in Slot::each(leavers).map(|slot| usize::from(slot.0)) {
            let (before, rest) = self.bodies.split_at_mut(index);
            let Some((leaver, after)) = rest.split_first_mut() else { continue };
            leaver.give_way(before.iter().chain(&*after).map(|body| &body.figure));
        }
        pairs
    }

    /// Parts every pair whose heads or trunks overlap. The first such meeting near the ball is a challenge.
    pub(super) fn collide(&mut self, pairs: &[[PlayerId; 2]]) -> Option<Clash> {
        let (mut hardest, mut parted) = (None, Pairs::new());
        for &pair in pairs {
            let [one, other] = pair.map(|it| self.figure(it));
            let (apart, closing) = (other.position - one.position, one.velocity - other.velocity);
            // Men who are running upright lean into each other only when they meet at some speed.
            let lean_m = if closing.dot(apart) > 0.8 { 0.25 } else { 0.0 };
            let sway_m = sway_m(one) + sway_m(other);
            if apart.length_squared() > (sway_m + lean_m).powi(2) {
                continue;
            }
            let is_charging =
                [one, other].iter().any(|it| it.gesture == Gesture::Charge && it.progress < 0.7);
            let (index, fastest_mps) = (pair[0].index(), closing.length() + SWAYING_PER_S * sway_m);
            if self.bodies[index]
                .apart
                .is_some_and(|(from, until)| from == pair[1] && self.now < until)
            {
                continue;
            }
            let (_, gap, way) = self.torsos(pair);
            if gap.metres >= 0.0 {
                self.bodies[index].apart =
                    Some((pair[1], self.now.after(gap.metres / fastest_mps)));
                continue;
            }
            let closing = self.part(pair, gap, way);
            parted.push(pair);
            let closing = closing + SHOULDER_MPS * f32::from(is_charging);
            if closing > hardest.map_or(self.contact.balance.noticed_mps, |(_, most)| most) {
                hardest = Some((pair, closing));
            }
        }
        self.settle_the_crowd(pairs, parted);
        hardest.and_then(|(pair, closing)| self.bump(pair, closing))
    }

    /// A man who has been moved out of one body may have been moved into another.
    fn settle_the_crowd(&mut self, pairs: &[[PlayerId; 2]], mut parted: Pairs) {
        for _ in 0..3 {
            let moved = std::mem::take(&mut parted);
            let has_a_mover = |pair: &&[PlayerId; 2]| {
                moved
                    .iter()
                    .any(|it| it != *pair && (pair.contains(&it[0]) || pair.contains(&it[1])))
            };
            for &pair in pairs.iter().filter(has_a_mover) {
                self.bodies[pair[0].index()].apart = None;
                let (_, gap, way) = self.torsos(pair);
                if gap.metres < -2.0 * SKIN_M {
                    let shoves = pair.map(|it| self.bodies[it.index()].shove);
                    self.part(pair, gap, way);
                    pair.into_iter()
                        .zip(shoves)
                        .for_each(|(it, shove)| self.bodies[it.index()].shove = shove);
                    parted.push(pair);
                }
            }
        }
    }

    fn torsos(&self, [one, other]: [PlayerId; 2]) -> ([Segment; 2], Gap, Vec2) {
        let (mine, his) = (self.pose(one), self.pose(other));
        let trunks = mine.capsule(Segment::Trunk).gap_to(&his.capsule(Segment::Trunk));
        let (parts, gap) = match trunks.metres > BEYOND_THE_TRUNKS_M {
            true => {
                ([Segment::Trunk; 2], Gap { metres: trunks.metres - BEYOND_THE_TRUNKS_M, ..trunks })
            }
            false => mine.nearest_pair(Segment::TORSO_AND_HEAD, (&his, Segment::TORSO_AND_HEAD)),
        };
        // The nearest points say little of the way out once two shapes are deep in each other.
        let middles = (his.capsule(Segment::Trunk).middle()
            - mine.capsule(Segment::Trunk).middle())
        .truncate();
        (parts, gap, (middles + 0.1 * gap.way.truncate()).normalize_or(Vec2::X))
    }

    /// Moves two who overlap apart until they only touch, and gives the speed at which they met.
    fn part(&mut self, pair: [PlayerId; 2], mut gap: Gap, way: Vec2) -> f32 {
        // A man who is about to meet the ball has got there first.
        let [first, second] = pair.map(|it| self.bodies[it.index()].nearness_to_the_ball());
        let shares = if first == second {
            [-0.5, 0.5]
        } else if first > second {
            [0.0, 1.0]
        } else {
            [-1.0, 0.0]
        };
        for _ in 0..5 {
            for (player, share) in pair.into_iter().zip(shares) {
                self.bodies[player.index()].figure.position += way * share * -gap.metres;
            }
            gap = self.torsos(pair).1;
            if gap.metres > -SKIN_M {
                break;
            }
        }
        let closing =
            (self.figure(pair[0]).velocity - self.figure(pair[1]).velocity).dot(way).max(0.0);
        // Each slips off to his right, so that two who meet head on do not stay stuck.
        let lost = (way + 0.2 * way.perp()) * 0.5 * closing;
        for (player, sign) in pair.into_iter().zip([-1.0, 1.0]) {
            self.bodies[player.index()].shove = lost * sign;
        }
        closing
    }

    fn bump(&mut self, pair: [PlayerId; 2], closing: f32) -> Option<Clash> {
        let is_shaken = |it: &PlayerId| {
            let body = &self.bodies[it.index()];
            body.is_off_his_feet() || body.was_met_within(0.8, self.now)
        };
        if pair.iter().any(is_shaken) || !matches!(self.permit, Permit::Anyone) {
            return None;
        }
        let (parts, gap, way) = self.torsos(pair);
        // It is the doing of the one who set himself for it, or else of the one who ran in the harder.
        let blame = |player: PlayerId, way: Vec2| match self.figure(player).gesture {
            _ if self.ball.holder == Some(player) => -10.0,
            Gesture::Charge | Gesture::Shield => 10.0,
            _ => self.figure(player).velocity.dot(way),
        };
        let (pair @ [by, on], parts, way) = match blame(pair[0], way) >= blame(pair[1], -way) {
            true => (pair, parts, way),
            false => ([pair[1], pair[0]], [parts[1], parts[0]], -way),
        };
        let manner = match self.figure(by).gesture {
            Gesture::Charge => Manner::Charge,
            Gesture::Shield => Manner::Shield,
            Gesture::Jump => Manner::Jump,
            _ => Manner::Run,
        };
        let blow = |way, mps| Blow { way, mps, least: Effect::StaysUp };
        let closing =
            closing * if manner == Manner::Charge { 1.0 } else { self.contact.balance.collision };
        let (on_him, on_me) =
            (closing * self.footing(pair), 0.7 * closing * self.footing([on, by]));
        let is_at_the_ball =
            gap.at.truncate().distance(self.ball.state.position.truncate()) < CHALLENGING_M;
        if by.side() == on.side() || !is_at_the_ball || gap.metres > SKIN_M {
            // Away from the ball they see it coming, and ride it.
            let ridden = |mps: f32| (0.5 * mps).min(0.7 * self.contact.balance.fall_mps);
            let blows = [blow(way, ridden(on_him)), blow(-way, ridden(on_me))];
            self.knock(on, blows[0]);
            self.knock(by, blows[1]);
            return None;
        }
        let challenge = self.challenge(pair, (manner, parts, gap.at), blow(way, on_him));
        self.knock(by, blow(-way, on_me));
        Some(Clash::Challenge(challenge))
    }
}
