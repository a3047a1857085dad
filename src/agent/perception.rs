//! What a player believes, from what he has seen and heard.
//!
//! Beliefs are turned so that his team attacks toward +x, which lets one case serve both ends.

use bevy::ecs::component::Component;

use super::{
    Briefing, Post, Whims, attention::Attention, config::Senses, feelings::Outlook,
    network::Orders, places::LineAndSide, routines::Casting,
};
use crate::{
    body::{Ability, Ball, Forecast},
    cbr::Slot,
    pitch::{
        Call, Field, Figure, Layout, PLAYERS, PlayerId, Restart, Side, TEAM_SIZE, Target, Tick,
        Touch, TouchKind, Vec2, Vec3,
    },
};

/// A cosine below any angle's, so that rounding hides nobody who is straight behind him.
const ALL_ROUND: f32 = -2.0;

/// The true world, as it is offered to the senses.
pub(crate) struct Surroundings<'a> {
    pub now: Tick,
    pub figures: &'a [&'a Figure; PLAYERS],
    pub ball: &'a Ball,
    /// The referee's signals and the score reach everyone.
    pub restart: Option<Restart>,
    /// How many restarts he has given.
    pub stoppages: u32,
    pub barred: Option<PlayerId>,
    pub barred_from_hands: Option<PlayerId>,
    pub cautioned: [bool; PLAYERS],
    pub score: [u16; 2],
    /// Each player knows his own.
    pub abilities: &'a [Ability; PLAYERS],
    pub layout: &'a Layout,
    /// Whether Law 11 applies.
    pub offside: bool,
    /// How hard a player can stop.
    pub braking_mps2: f32,
}

/// Another player, as last seen.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sighting {
    pub position: Vec2,
    pub velocity: Vec2,
    pub facing: Vec2,
    pub call: Option<Call>,
    seen: Tick,
    /// False once he is forgotten or has left the pitch.
    pub known: bool,
}

/// The ball, as last seen.
#[derive(Clone, Debug)]
pub(super) struct BallBelief {
    pub position: Vec3,
    pub velocity: Vec3,
    pub holder: Option<PlayerId>,
    pub in_hands: bool,
    pub last_touch: Option<Touch>,
    pub changed_at: Tick,
    pub possession: (Side, Tick),
    /// Who struck it last.
    pub came_from: Option<PlayerId>,
    /// Not turned: read it through [`Beliefs::ball_in`] and [`Beliefs::ball_path`].
    pub forecast: Forecast,
    forecast_of: (Tick, Tick),
}

#[derive(Component, Clone, Debug)]
pub(crate) struct Beliefs {
    pub(super) me: PlayerId,
    pub(super) now: Tick,
    /// His own body, which he always knows.
    pub(super) own: Figure,
    pub(super) braking_mps2: f32,
    pub(super) pace: f32,
    /// The time since he last perceived.
    pub(super) unattended_s: f32,
    pub(super) people: [Sighting; PLAYERS],
    /// Everybody's shirt, and zero for those who are off the pitch.
    pub(super) numbers: [u8; PLAYERS],
    /// Each team-mate's part in the formation, attacking and defending.
    pub(super) formation: [[LineAndSide; TEAM_SIZE]; 2],
    /// The routine of this restart, until the ball from it has come down.
    pub(super) casting: Option<Casting>,
    pub(super) stoppages: u32,
    pub(super) ball: BallBelief,
    /// Not turned, because the Laws' functions take it as the referee gives it.
    pub(super) restart: Option<Restart>,
    pub(super) barred: Option<PlayerId>,
    /// Whether the Laws forbid him, as keeper, to use his hands now.
    pub(super) no_hands: bool,
    pub(super) cautioned: [bool; PLAYERS],
    /// His team's goals less the other's.
    pub(super) lead: i32,
    /// The x beyond which he or a team-mate would be offside.
    pub(super) offside_line: f32,
    /// How fast the defender who sets that line was going upfield.
    pub(super) line_mps: f32,
    /// His last deliberate touch.
    pub(super) last_action: Option<(TouchKind, Tick)>,
    pub(super) offside_applies: bool,
    pub(super) field: Field,
    /// What each team attacks, as that team sees it.
    pub(super) goal: Target,
    pub(super) their_goal: Target,
    /// Where the team wants him, if he has worked that out since his last news.
    pub(super) place: Option<Vec2>,
    pub post: Post,
    pub whims: Whims,
    pub outlook: Outlook,
    pub orders: Orders,
    pub(super) attention: Attention,
    pub(super) next_look: Tick,
    view_cosine: f32,
    next_glance: Tick,
}

pub(super) fn turned(side: Side, point: Vec3) -> Vec3 {
    side.turn(point.truncate()).extend(point.z)
}

/// Compared as signed squares, which needs neither a root nor a branch.
fn is_in_view(own: &Figure, point: Vec2, cosine: f32, senses: &Senses) -> bool {
    let offset = point - own.position;
    let (squared, along) = (offset.length_squared(), offset.dot(own.gaze));
    (squared < senses.touch_range_m.powi(2))
        | (along * along.abs() >= cosine * cosine.abs() * squared)
}

impl Beliefs {
    /// Those of a player who has just walked out and seen everyone line up.
    pub(crate) fn lined_up(me: PlayerId, world: &Surroundings, briefing: &Briefing) -> Self {
        let (ball, senses) = (world.ball, &briefing.mind.senses);
        let mut beliefs = Self {
            me,
            now: world.now,
            own: Figure::default(),
            braking_mps2: world.braking_mps2,
            pace: 0.0,
            unattended_s: 0.0,
            people: [Sighting::default(); PLAYERS],
            numbers: [0; PLAYERS],
            formation: Default::default(),
            casting: None,
            stoppages: world.stoppages,
            ball: BallBelief {
                position: ball.state.position,
                velocity: Vec3::ZERO,
                holder: None,
                in_hands: false,
                last_touch: None,
                changed_at: ball.changed_at,
                possession: ball.possession,
                came_from: None,
                forecast: ball.forecast,
                forecast_of: (ball.forecast.made, ball.touched_at),
            },
            restart: world.restart,
            barred: None,
            no_hands: false,
            cautioned: world.cautioned,
            lead: 0,
            offside_line: 0.0,
            line_mps: 0.0,
            last_action: None,
            offside_applies: world.offside,
            field: world.layout.field,
            goal: world.layout.target(me.side(), Vec2::ZERO),
            their_goal: world.layout.target(me.side().opponents(), Vec2::ZERO),
            place: None,
            post: Post::default(),
            whims: Whims::default(),
            outlook: Outlook::default(),
            orders: Orders::default(),
            attention: Attention::USUAL,
            next_look: world.now,
            view_cosine: ALL_ROUND,
            next_glance: world.now,
        };
        beliefs.perceive(world, briefing);
        beliefs.view_cosine = (senses.view_angle_deg.to_radians() / 2.0).cos();
        // Spread over the period by place, so that neither team sees things first.
        beliefs.next_glance = world.now.after(senses.glance_s * me.place() as f32 / 11.0);
        beliefs
    }

    /// Takes in what he can. Returns whether there is enough news to review his plan.
    pub(crate) fn perceive(&mut self, world: &Surroundings, briefing: &Briefing) -> bool {
        let (side, own) = (self.me.side(), world.figures[self.me.index()]);
        let senses = &briefing.mind.senses;
        (self.unattended_s, self.now) = (world.now.since(self.now), world.now);
        self.own = *own;
        for vector in [&mut self.own.position, &mut self.own.velocity, &mut self.own.facing] {
            *vector = side.turn(*vector);
        }
        let signalled = self.restart != world.restart
            || (world.restart.is_some() && self.stoppages != world.stoppages);
        (self.restart, self.barred) = (world.restart, world.barred);
        self.no_hands = world.barred_from_hands == Some(self.me);
        let ball_news = self.follow_ball(own, world, senses);
        self.attend(&briefing.movement.attention);
        if signalled {
            self.next_glance = world.now;
        }
        let glances = world.now >= self.next_glance;
        if glances {
            self.next_glance = world.now.after(senses.glance_s * self.attention.glance);
            self.lead = i32::from(world.score[side as usize])
                - i32::from(world.score[side.opponents() as usize]);
            self.cautioned = world.cautioned;
            self.look_at_players(own, world, senses);
            self.count_heads(world, briefing);
            if !world.layout.mini_goals.is_empty() {
                let ball = side.turn(self.ball_spot());
                [self.goal, self.their_goal] =
                    [side, side.opponents()].map(|side| world.layout.target(side, ball));
            }
        }
        self.follow_routine(world, briefing);
        if glances || ball_news || signalled {
            self.place = Some(self.work_out_place(briefing));
        }
        (glances && self.attention.reviews) || ball_news || signalled
    }

    /// Notices who has come on or gone off, which changes the formation and any routine.
    fn count_heads(&mut self, world: &Surroundings, briefing: &Briefing) {
        let numbers = world.figures.map(|figure| figure.number.max(1) * u8::from(figure.playing));
        if numbers != std::mem::replace(&mut self.numbers, numbers) {
            self.pace = world.abilities[self.me.index()].pace;
            self.note_formation(briefing);
            if self.casting.is_some() && self.restart.is_some() {
                self.casting = Casting::new(self, briefing);
            }
        }
    }

    /// A restart that play starts from has no routine, and nor has one in a drill: people are
    /// where they were put.
    fn follow_routine(&mut self, world: &Surroundings, briefing: &Briefing) {
        if self.restart.is_none() {
            let is_on_its_way = world.barred.is_some()
                && world.now.since(world.ball.touched_at) < briefing.mind.context.pass_s;
            self.casting.take_if(|_| !is_on_its_way);
        } else if world.stoppages != std::mem::replace(&mut self.stoppages, world.stoppages) {
            self.casting = None;
            if self.post.anchor.is_none() {
                self.casting = Casting::new(self, briefing);
            }
        }
    }

    pub(super) fn is_playing(&self, player: PlayerId) -> bool {
        self.numbers[player.index()] != 0
    }

    /// Takes in everybody at once, as after a coach has stopped play and moved people.
    pub(crate) fn look_round(&mut self, world: &Surroundings, briefing: &Briefing) {
        let (cosine, own) =
            (std::mem::replace(&mut self.view_cosine, ALL_ROUND), world.figures[self.me.index()]);
        self.perceive(world, briefing);
        self.look_at_players(own, world, &briefing.mind.senses);
        (self.view_cosine, self.place) = (cosine, None);
    }

    /// His team's formation has changed, and he is to work out his part in it again.
    pub(crate) fn hear_of_a_formation(&mut self, briefing: &Briefing) {
        self.note_formation(briefing);
        self.place = None;
    }

    /// A neutral player has changed teams, and is where he was.
    pub(crate) fn see_change_of_sides(&mut self, from: PlayerId, to: PlayerId) {
        self.people[to.index()] = self.people[from.index()];
        self.people[from.index()].known = false;
    }

    /// The middle of what his team defends.
    pub(super) fn own_goal(&self) -> Vec2 {
        -self.their_goal.at
    }

    /// The furthest that he may go upfield, keeping `gap` onside.
    pub(super) fn onside_limit(&self, gap: f32) -> f32 {
        if self.offside_applies { self.offside_line - gap } else { f32::INFINITY }
    }

    /// Whether he perceived in this tick.
    pub(crate) fn are_of(&self, now: Tick) -> bool {
        self.now == now
    }

    /// `own` and `point` are true, not turned.
    pub(crate) fn can_see(&self, own: &Figure, point: Vec2, senses: &Senses) -> bool {
        is_in_view(own, point, self.view_cosine, senses)
    }

    /// Returns whether he has just noticed the ball change hands or leave a foot.
    fn follow_ball(&mut self, own: &Figure, world: &Surroundings, senses: &Senses) -> bool {
        let (ball, side) = (world.ball, self.me.side());
        let changed = ball.changed_at != self.ball.changed_at;
        let mine = ball.last_touch.filter(|touch| touch.by == self.me);
        let reacting =
            changed && mine.is_none() && world.now.since(ball.changed_at) < senses.reaction_s;
        let point = ball.state.position.truncate();
        let heard = changed && point.distance(own.position) < senses.hearing_range_m;
        if reacting || !(heard || world.restart.is_some() || self.can_see(own, point, senses)) {
            self.ball.position = self.ball_in(0.0);
            return false;
        }
        let belief = &mut self.ball;
        belief.position = turned(side, ball.state.position);
        belief.velocity = turned(side, ball.state.velocity);
        (belief.holder, belief.in_hands) = (ball.holder, ball.in_hands);
        (belief.last_touch, belief.changed_at) = (ball.last_touch, ball.changed_at);
        belief.possession = ball.possession;
        if belief.forecast_of != (ball.forecast.made, ball.touched_at) {
            belief.forecast_of = (ball.forecast.made, ball.touched_at);
            belief.forecast = ball.forecast;
        }
        if let Some(Touch { by, kind: TouchKind::Strike(_), .. }) = ball.last_touch {
            belief.came_from = Some(by);
        }
        if let Some(touch) = mine.filter(|touch| touch.kind.gives_possession()) {
            self.last_action = Some((touch.kind, ball.touched_at));
        }
        changed
    }

    fn look_at_players(&mut self, own: &Figure, world: &Surroundings, senses: &Senses) {
        let (side, now) = (self.me.side(), world.now);
        let figures = world.figures;
        // Who is in view is too erratic for a branch, so they are gathered as bits first.
        let mut noticed = 0_u32;
        for (index, (sighting, figure)) in self.people.iter_mut().zip(figures).enumerate() {
            sighting.call = figure.call.filter(|_| {
                PlayerId::at(index).side() == side
                    && figure.position.distance(own.position) < senses.hearing_range_m
            });
            let is_seen = is_in_view(own, figure.position, self.view_cosine, senses);
            noticed |= u32::from(is_seen | sighting.call.is_some()) << index;
        }
        for index in Slot::each(noticed).map(|slot| usize::from(slot.0)) {
            let (sighting, figure) = (&mut self.people[index], figures[index]);
            sighting.position = side.turn(figure.position);
            sighting.velocity = side.turn(figure.velocity);
            (sighting.facing, sighting.seen) = (side.turn(figure.facing), now);
        }
        let memory = Tick::from_seconds(senses.memory_s);
        for (sighting, figure) in self.people.iter_mut().zip(figures) {
            // A man who is on the ground is out of the game until he is up.
            sighting.known = figure.playing
                & !figure.is_down()
                & (now.0.saturating_sub(sighting.seen.0) < memory.0);
        }
        // Nobody forgets that the other team has a keeper, however long since he looked.
        let [mut last, mut second_last] = [Vec2::new(f32::MIN, 0.0); 2];
        for player in side.opponents().players().filter(|player| figures[player.index()].playing) {
            let depth =
                Vec2::new(self.place_of(player, senses).x, self.people[player.index()].velocity.x);
            if depth.x > second_last.x {
                (last, second_last) = if depth.x > last.x { (depth, last) } else { (last, depth) };
            }
        }
        self.line_mps = second_last.y;
        self.offside_line =
            second_last.x.max(self.ball.position.x).clamp(0.0, self.field.half_length);
    }

    /// Where he takes a player to be now: where he was seen, run on for a moment.
    pub(super) fn place_of(&self, player: PlayerId, senses: &Senses) -> Vec2 {
        let sighting = &self.people[player.index()];
        sighting.position
            + sighting.velocity * self.now.since(sighting.seen).min(senses.extrapolation_s)
    }

    /// The opponents whom he has not forgotten.
    pub(super) fn opponents(&self) -> impl Iterator<Item = PlayerId> + '_ {
        self.me.side().opponents().players().filter(|player| self.people[player.index()].known)
    }

    pub(super) fn has_ball(&self) -> bool {
        self.ball.holder == Some(self.me)
    }

    /// Whether his team has the ball or the restart.
    pub(super) fn is_attacking(&self) -> bool {
        self.restart.map_or(self.ball.possession.0, |restart| restart.side) == self.me.side()
    }

    /// The ball's place on the grass, or the spot of the restart.
    pub(super) fn ball_spot(&self) -> Vec2 {
        self.restart
            .map_or(self.ball.position.truncate(), |restart| self.me.side().turn(restart.spot))
    }

    /// Where he expects the ball in so many seconds.
    pub(super) fn ball_in(&self, seconds: f32) -> Vec3 {
        turned(self.me.side(), self.ball.forecast.at(self.now, seconds))
    }

    /// The ball's expected places, each with the seconds until then.
    pub(super) fn ball_path(&self) -> impl Iterator<Item = (f32, Vec3)> + '_ {
        let side = self.me.side();
        self.ball
            .forecast
            .ahead(self.now)
            .map(move |(seconds, point)| (seconds, turned(side, point)))
    }
}

#[cfg(test)]
mod tests;
