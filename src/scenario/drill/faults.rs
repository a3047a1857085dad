//! Why a drill cannot be played. The editor and `check` say the same.

use std::ops::RangeInclusive;

use strum::VariantArray;

use super::{Drill, Player, Plays, Step, Team, When, Who};
use crate::{
    files::suggestion,
    pitch::{RestartKind, Side, TEAM_SIZE, Vec2},
};

/// The length and the width of a pitch.
pub(crate) const SIZES: [RangeInclusive<f32>; 2] = [5.0..=105.0, 5.0..=68.0];
/// No repetition lasts longer.
pub(crate) const LONGEST_S: f32 = 600.0;
/// Of cones, zones, mini goals, conditions, and a player's variants.
pub(crate) const MOST_THINGS: usize = 100;
pub(crate) const MOST_STEPS: usize = 100;
const LONGEST_NAME: usize = 80;
const LONGEST_NOTES: usize = 10_000;
/// How far outside the lines a player or a cone may stand.
const RUN_OFF_M: f32 = 1.5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    /// The player that it is about.
    pub who: Option<Who>,
    /// The words in the file that it is about.
    pub(super) words: String,
    pub cause: String,
}

/// Notes faults under the field or player that is being looked at.
struct Inspection<'a> {
    drill: &'a Drill,
    about: (Option<Who>, String),
    faults: Vec<Fault>,
}

impl Drill {
    /// Each list's name in the file, and its length.
    fn lists(&self) -> [(&'static str, usize); 10] {
        [
            ("players", self.players.len()),
            ("zones", self.zones.len()),
            ("mini_goals", self.mini_goals.len()),
            ("cones", self.cones.len()),
            ("labels", self.labels.len()),
            ("success", self.success.len()),
            ("stop", self.stop.len()),
            ("points", self.points.len()),
            ("after", self.points.iter().map(|it| it.after.len()).sum()),
            ("progressions", self.progressions.len()),
        ]
    }

    /// Whether it is near enough to a drill to be drawn and edited, whatever its faults.
    pub(crate) fn can_be_drawn(&self) -> bool {
        let Self { pitch, players, .. } = self;
        let scripts = players.iter().flat_map(|player| player.scripts().map(Vec::len));
        let lists = self.lists().map(|(_, count)| count);
        SIZES[0].contains(&pitch.x)
            && SIZES[1].contains(&pitch.y)
            && self.goals.is_none_or(Vec2::is_finite)
            && lists.into_iter().chain(scripts).all(|count| count <= 2 * MOST_THINGS)
            && self.clone().places_mut().all(|place| place.length() < 1000.0)
    }

    /// Empty if it can be played.
    pub(crate) fn faults(&self) -> Vec<Fault> {
        let mut inspection = Inspection { drill: self, about: Default::default(), faults: vec![] };
        inspection.sizes();
        // The rest takes the sizes for granted.
        if inspection.faults.is_empty() {
            inspection.equipment();
            inspection.teams();
            self.players.iter().for_each(|player| inspection.player(player));
            inspection.ball();
            inspection.endings();
            inspection.points();
        }
        if inspection.faults.is_empty() {
            inspection.progressions();
        }
        inspection.faults.dedup();
        inspection.faults
    }
}

impl Inspection<'_> {
    fn field(&mut self, name: &str) -> &mut Self {
        self.about = (None, format!("{name}:"));
        self
    }

    fn fault(&mut self, is_faulty: bool, cause: impl ToString) {
        let (who, words) = self.about.clone();
        self.faults.extend(is_faulty.then(|| Fault { who, words, cause: cause.to_string() }));
    }

    fn range(&mut self, what: &str, value: f32, range: RangeInclusive<f32>) {
        let (low, high) = (range.start(), range.end());
        self.fault(!range.contains(&value), format!("{what} is {value}; make it {low} to {high}"));
    }

    fn on_pitch(&mut self, what: &str, place: Vec2, run_off: f32) {
        let Vec2 { x: length, y: width } = self.drill.pitch;
        let is_on = place.is_finite() && self.drill.field().within_lines(place, -run_off) == place;
        let Vec2 { x, y } = place;
        self.fault(!is_on, format!("{what} at ({x}, {y}) is off the {length} × {width} m pitch"));
    }

    fn sizes(&mut self) {
        let Drill { name, notes, pitch, goals, rules, vary, .. } = self.drill;
        let is_bad = !(1..=LONGEST_NAME).contains(&name.trim().chars().count());
        let cause = format!("give the drill a name of 1 to {LONGEST_NAME} characters on one line");
        self.field("drill").fault(is_bad || name.contains(char::is_control), cause);
        let cause = format!("the notes may have {LONGEST_NOTES} characters at most");
        self.field("notes").fault(notes.chars().count() > LONGEST_NOTES, cause);
        self.field("pitch").range("the pitch's length in metres", pitch.x, SIZES[0].clone());
        self.range("the pitch's width in metres", pitch.y, SIZES[1].clone());
        if let Some(goals) = goals {
            let widest = (pitch.y - 2.0).clamp(1.0, 7.32);
            self.field("goals").range("the goals' width in metres", goals.x, 1.0..=widest);
            self.range("the goals' height in metres", goals.y, 0.5..=2.44);
        }
        self.field("rules").range("the time limit", rules.seconds.unwrap_or(1.0), 1.0..=LONGEST_S);
        self.range("the touch limit", rules.touches.unwrap_or(1).into(), 1.0..=10.0);
        self.range("the points to play to", rules.play_to.unwrap_or(1).into(), 1.0..=255.0);
        self.range("`follow`", rules.follow, 0.0..=1.0);
        self.field("vary").range("the variation of places in metres", vary.place_m, 0.0..=10.0);
        self.range("the variation of timing in seconds", vary.timing_s, 0.0..=5.0);
        for (list, count) in self.drill.lists() {
            let cause = format!("`{list}` has {count} entries, and may have {MOST_THINGS}");
            self.field(list).fault(count > MOST_THINGS, cause);
        }
    }

    fn equipment(&mut self) {
        let drill = self.drill;
        drill.cones.iter().for_each(|&at| self.field("cones").on_pitch("a cone", at, RUN_OFF_M));
        for (at, text) in &drill.labels {
            self.field("labels").on_pitch("a label", *at, RUN_OFF_M);
            let is_bad = text.chars().count() > LONGEST_NAME || text.contains(char::is_control);
            self.fault(is_bad, format!("a label is one line of up to {LONGEST_NAME} characters"));
        }
        for goal in &drill.mini_goals {
            let what = if goal.is_gate { "a gate" } else { "a mini goal" };
            self.field("mini_goals").on_pitch(what, goal.at, 0.0);
            self.range(&format!("the width of {what} in metres"), goal.width, 0.5..=drill.pitch.y);
        }
        for zone in &drill.zones {
            let (name, size) = (&zone.name, zone.area().size());
            for corner in [zone.from, zone.to] {
                self.field("zones").on_pitch(&format!("a corner of \"{name}\""), corner, RUN_OFF_M);
            }
            self.fault(size.min_element() < 1.0, format!("\"{name}\" is less than a metre wide"));
            let is_named = (1..=LONGEST_NAME).contains(&name.trim().chars().count());
            self.fault(!is_named, format!("a zone's name has 1 to {LONGEST_NAME} characters"));
            let is_second = drill.zone(name).is_some_and(|first| !std::ptr::eq(first, zone));
            self.fault(is_second, format!("two zones are named \"{name}\""));
        }
    }

    fn teams(&mut self) {
        let drill = self.drill;
        for side in Side::BOTH {
            let keepers = drill.squad(side).filter(|player| player.is_keeper()).count();
            self.field("players").fault(keepers > 1, format!("{side} has {keepers} keepers"));
            let outfield = drill.squad(side).count() - keepers;
            let cause = format!("{side} has {outfield} outfield players with neutrals; 10 at most");
            self.fault(outfield >= TEAM_SIZE, cause);
        }
        let trainee = drill.trainee;
        let cause = format!("the trainee is {trainee}, who is not in the drill");
        self.field("trainee").fault(drill.player(trainee).is_none(), cause);
        self.fault(trainee.team == Team::Neutral, "the trainee cannot be a neutral player");
        self.fault(
            drill.player(trainee).is_some_and(Player::is_a_mannequin),
            "the trainee cannot be a mannequin",
        );
        for name in &drill.vary.without {
            let is_known = Team::VARIANTS.iter().any(|&team| drill.variants(team).contains(name));
            self.field("without").fault(!is_known, format!("no variant is named \"{name}\""));
        }
    }

    fn player(&mut self, player: &Player) {
        let (drill, who) = (self.drill, player.who);
        self.about = (Some(who), format!("who: \"{who}\""));
        let twins = drill.players.iter().filter(|other| other.who.clashes_with(who)).count();
        self.fault(twins > 1, format!("{who} shares his number with a team-mate or a neutral"));
        self.on_pitch(&who.to_string(), player.at, RUN_OFF_M);
        for (what, value) in [("skill", player.skill), ("pace", player.pace), ("mood", player.mood)]
        {
            self.range(&format!("{who}'s {what}"), value, 0.0..=1.0);
        }
        self.range(&format!("{who}'s thinking"), player.thinking, 0.01..=4.0);
        self.range(&format!("{who}'s speed"), player.velocity.length(), 0.0..=10.0);
        self.fault(!player.facing.is_finite(), format!("{who} faces no way"));
        if player.is_keeper() {
            self.fault(drill.goals.is_none(), format!("{who} is a keeper, and there are no goals"));
            self.fault(who.team == Team::Neutral, format!("{who} cannot be neutral and a keeper"));
        }
        if let Some(name) = &player.locked_in {
            self.zone(&format!("{who}'s lock"), name);
            let area = drill.zone(name).map(|zone| zone.area().inflate(RUN_OFF_M));
            let is_outside = area.is_some_and(|area| !area.contains(player.at));
            self.fault(is_outside, format!("{who} is locked in \"{name}\" and starts outside it"));
        }
        if let Plays::Until(when) = &player.plays {
            self.condition(&format!("{who}'s trigger"), when);
        }
        if player.variants.len() > MOST_THINGS || player.scripts().any(|it| it.len() > MOST_STEPS) {
            let cause = format!("{who} may have {MOST_THINGS} scripts of {MOST_STEPS} steps");
            return self.fault(true, cause);
        }
        player.scripts().flatten().for_each(|&step| self.step(who, step));
    }

    fn step(&mut self, own: Who, mut step: Step) {
        let (what, is_against) = (format!("{own}'s step \"{step}\""), step.is_against());
        let shoots = matches!(step, Step::Shoot | Step::Header);
        let sides = Side::BOTH.into_iter().filter(|&side| own.team.plays_for(side));
        let is_aimless = sides.clone().all(|side| !self.can_score(side, false));
        self.fault(shoots && is_aimless, format!("{what} has no goal to shoot at"));
        let parts = step.parts();
        parts.place.into_iter().for_each(|at| self.on_pitch(&what, *at, RUN_OFF_M));
        parts.pace_mps.into_iter().for_each(|it| self.range("a run's pace", *it, 0.5..=10.0));
        parts.seconds.into_iter().for_each(|it| self.range(&what, *it, 0.0..=LONGEST_S));
        let Some(&mut other) = parts.who else { return };
        self.names(&what, other);
        let theirs = |side: Side| if is_against { side.opponents() } else { side };
        let fits = other != own && sides.map(theirs).any(|side| other.team.plays_for(side));
        let wanted = if is_against { "an opponent" } else { "a team-mate" };
        self.fault(!fits, format!("{what} must name {wanted}"));
    }

    fn names(&mut self, what: &str, who: Who) {
        let cause = format!("{what} names {who}, who is not in the drill");
        self.fault(self.drill.player(who).is_none(), cause);
    }

    fn zone(&mut self, what: &str, name: &str) {
        let hint = suggestion(name, self.drill.zones.iter().map(|zone| zone.name.as_str()));
        let cause = format!("{what} names the zone \"{name}\", which is not drawn{hint}");
        self.fault(self.drill.zone(name).is_none(), cause);
    }

    /// Whether it has a gate to go through, or else a goal or mini goal to shoot at.
    fn can_score(&self, side: Side, by_gate: bool) -> bool {
        let mut theirs = self.drill.mini_goals.iter().filter(|goal| goal.attacked_by == side);
        theirs.any(|goal| goal.is_gate == by_gate) || (!by_gate && self.drill.goals.is_some())
    }

    fn condition(&mut self, what: &str, when: &When) {
        let (drill, mut copy) = (self.drill, when.clone());
        let (what, parts) = (format!("{what} \"{when}\""), copy.parts());
        parts.who.into_iter().for_each(|who| self.names(&what, *who));
        parts.zone.into_iter().for_each(|name| self.zone(&what, name));
        parts.seconds.into_iter().for_each(|it| self.range(&what, *it, 0.0..=LONGEST_S));
        parts.count.into_iter().for_each(|it| self.range(&what, (*it).into(), 1.0..=255.0));
        let count = |side: Side| drill.squad(side).count();
        let why = match *when {
            _ if parts.side.is_some_and(|side| count(*side) == 0) => "that team has no players",
            When::After(seconds) if drill.rules.seconds.is_some_and(|limit| seconds > limit) => {
                "the time limit comes first"
            }
            When::Passes(side, _) | When::Split(side) if count(side) < 2 => "he has no team-mate",
            When::Split(side) if count(side.opponents()) < 2 => "there are not two opponents",
            When::Goal(side) | When::OnTarget(side) if !self.can_score(side, false) => {
                "that team has no goal to attack"
            }
            When::Gate(side) if !self.can_score(side, true) => "that team has no gate",
            When::Offside(_) if !drill.rules.offside => "offside is off",
            _ => return,
        };
        self.fault(true, format!("{what} cannot happen: {why}"));
    }

    fn ball(&mut self) {
        let (drill, ball) = (self.drill, self.drill.ball);
        self.field("ball").on_pitch("the ball", ball.at, 0.1);
        self.range("the ball's height in metres", ball.height, 0.0..=30.0);
        self.range("the ball's speed", ball.velocity.length(), 0.0..=40.0);
        let Some(kind) = ball.restart else { return };
        let cause = format!("{} has nobody to take the {kind}", ball.side);
        self.fault(drill.squad(ball.side).count() == 0, cause);
        let (field, at) = (drill.field(), ball.side.turn(ball.at));
        let (is_there, place) = match kind {
            RestartKind::Corner => (
                at.with_y(at.y.abs()).distance(field.corner()) < 1.5,
                "in a corner of the end that they attack",
            ),
            RestartKind::ThrowIn => (field.half_width - at.y.abs() < 0.5, "on a touchline"),
            RestartKind::GoalKick => (field.in_penalty_area(-at), "in their own penalty area"),
            RestartKind::Penalty => (
                field.has_goals() && at.distance(field.penalty_mark()) < 1.0,
                "on the penalty mark",
            ),
            _ => return,
        };
        self.fault(!is_there, format!("for {}'s {kind}, put the ball {place}", ball.side));
    }

    fn points(&mut self) {
        for rule in &self.drill.points {
            self.field("points").range(
                "what a way to score is worth",
                rule.worth.into(),
                1.0..=100.0,
            );
            self.fault(rule.after.is_empty(), "a way to score needs something to be done");
            for when in rule.for_each_team().flat_map(|(_, it)| it.after) {
                self.condition("the way to score", &when);
                self.fault(matches!(when, When::After(_)), "time passing cannot score");
            }
        }
        let is_idle = self.drill.rules.play_to.is_some() && self.drill.points.is_empty();
        self.field("play_to").fault(is_idle, "it is played to some points, and nothing scores any");
    }

    /// The drill itself is sound.
    fn progressions(&mut self) {
        let drill = self.drill;
        for progression in &drill.progressions {
            let name = &progression.name;
            let is_named = (1..=LONGEST_NAME).contains(&name.trim().chars().count());
            self.field("progressions").fault(
                !is_named,
                format!("a progression's name has 1 to {LONGEST_NAME} characters"),
            );
            let is_second =
                drill.progression(name).is_ok_and(|first| !std::ptr::eq(first, progression));
            self.fault(is_second, format!("two progressions are named \"{name}\""));
            progression.without.iter().for_each(|&who| self.names(&format!("\"{name}\""), who));
            for fault in drill.progressed(progression).faults().into_iter().take(1) {
                self.fault(true, format!("in the progression \"{name}\", {}", fault.cause));
            }
        }
    }

    fn endings(&mut self) {
        let Drill { success, stop, rules, points, .. } = self.drill;
        let cause = "it has no way to end: set a time limit or a stop condition";
        self.field("rules")
            .fault(rules.seconds.is_none() && stop.is_empty() && rules.play_to.is_none(), cause);
        self.field("success")
            .fault(success.is_empty() && points.is_empty(), "nothing counts as success yet");
        success.iter().for_each(|when| self.condition("the success condition", when));
        self.field("stop");
        for when in stop {
            self.condition("the stop condition", when);
            self.fault(success.contains(when), format!("\"{when}\" is both a success and a stop"));
        }
    }
}
