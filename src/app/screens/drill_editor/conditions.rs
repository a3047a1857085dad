//! The forms for a condition and for a step of a script.

use std::mem::discriminant;

use bevy_egui::egui::{DragValue, Ui};

use crate::{
    agent::script::ScriptStep,
    app::widgets::{capitalised, pick},
    pitch::{Side, TeamSheets, Vec2},
    scenario::drill::{Drill, LONGEST_S, MOST_STEPS, MOST_THINGS, Step, When, Who},
};

/// Who and what a form may name.
pub(super) struct Names {
    pub players: Vec<Who>,
    pub zones: Vec<String>,
    trainee: Who,
    sheets: TeamSheets,
}

impl Names {
    pub(super) fn of(drill: &Drill, sheets: &TeamSheets) -> Self {
        let players = drill.players.iter().map(|player| player.who).collect();
        Self {
            players,
            zones: drill.zones.iter().map(|zone| zone.name.clone()).collect(),
            trainee: drill.trainee,
            sheets: sheets.clone(),
        }
    }

    pub(super) fn called(&self, who: &Who) -> String {
        format!("{:.18}", self.sheets.plainly(&who.to_string()))
    }

    /// One of each kind.
    fn conditions(&self, side: Side) -> [When; 17] {
        use When::*;
        let (who, zone) = (self.trainee, || self.zones.first().cloned().unwrap_or_default());
        [
            Goal(side),
            OnTarget(side),
            Gate(side),
            Passes(side, 5),
            FarEnd(side),
            Split(side),
            BackPass(side),
            Wins(side),
            HasBallIn(side, zone()),
            Offside(side),
            Awarded(side),
            Gets(who),
            Calls(who),
            Enters(who, zone()),
            BallIn(zone()),
            Kicked,
            After(3.0),
        ]
    }
}

fn kind(when: &When) -> &'static str {
    match when {
        When::After(_) => "time passes",
        When::Calls(_) => "calls for the ball",
        When::Kicked => "the ball is kicked",
        When::Gets(_) => "gets the ball",
        When::Passes(..) => "passes in a row",
        When::Split(_) => "plays a split pass",
        When::BackPass(_) => "passes backward",
        When::Goal(_) => "scores",
        When::Gate(_) => "goes through a gate",
        When::OnTarget(_) => "hits the target",
        When::FarEnd(_) => "reaches the far end",
        When::Wins(_) => "wins the ball",
        When::HasBallIn(..) => "has the ball in",
        When::BallIn(_) => "the ball is in",
        When::Enters(..) => "enters",
        When::Offside(_) => "is caught offside",
        When::Awarded(_) => "is given a restart",
    }
}

fn seconds(ui: &mut Ui, value: &mut f32) {
    ui.add(
        DragValue::new(value)
            .range(0.0..=LONGEST_S)
            .clamp_existing_to_range(false)
            .speed(0.1)
            .max_decimals(1)
            .suffix(" s"),
    );
}

/// It reads as a sentence: who, what, and how many or where.
pub(super) fn condition(ui: &mut Ui, when: &mut When, names: &Names) {
    let parts = when.parts();
    let side = parts.side.as_deref().copied().unwrap_or(Side::Home);
    parts.side.into_iter().for_each(|side| pick(ui, side, Side::BOTH, Side::to_string));
    parts
        .who
        .into_iter()
        .for_each(|who| pick(ui, who, names.players.iter().copied(), |it| names.called(it)));
    let own = when.clone();
    let kinds = names
        .conditions(side)
        .map(|it| if discriminant(&it) == discriminant(&own) { own.clone() } else { it });
    pick(ui, when, kinds, |it| kind(it).to_owned());
    let parts = when.parts();
    parts.count.into_iter().for_each(|count| _ = ui.add(DragValue::new(count).range(1..=u8::MAX)));
    parts.seconds.into_iter().for_each(|value| seconds(ui, value));
    parts
        .zone
        .into_iter()
        .for_each(|zone| pick(ui, zone, names.zones.iter().cloned(), |name| format!("{name:.12}")));
}

pub(super) fn conditions(ui: &mut Ui, all: &mut Vec<When>, names: &Names, usual: When) {
    all.retain_mut(|when| {
        ui.horizontal_wrapped(|ui| (condition(ui, when, names), !ui.button("×").clicked()).1).inner
    });
    if all.len() < MOST_THINGS && ui.button("Add a condition").clicked() {
        all.push(usual);
    }
}

/// One of each kind, for a player at this place.
fn steps(own: Who, at: Vec2, names: &Names) -> impl Iterator<Item = Step> {
    use ScriptStep::*;
    let other = |is_mate: bool| {
        let fits =
            |it: &Who| *it != own && (it.team == own.team || it.team.side().is_none()) == is_mate;
        names.players.iter().copied().find(fits).unwrap_or(own)
    };
    let (mate, rival) = (other(true), other(false));
    let passes = [
        Pass(mate),
        PassToRun(mate),
        Loft(mate),
        Cross(mate),
        PassInto(at),
        LoftInto(at),
        InSwinger(at),
        OutSwinger(at),
    ];
    let defending = [
        Press(3.0),
        Delay(3.0),
        Tackle(2.0),
        Cover(3.0),
        Mark(rival, 5.0),
        Screen(rival, 5.0),
        Block(rival, 4.0),
    ];
    [Run(at, 6.0), Dribble(at), Wait(1.0)]
        .into_iter()
        .chain(passes)
        .chain([Flick(mate), Header, Shoot, Clear])
        .chain(defending)
}

/// A step's place is set by dragging it on the pitch.
pub(super) fn script(ui: &mut Ui, script: &mut Vec<Step>, (own, at): (Who, Vec2), names: &Names) {
    let (near, mut raised, mut rank) =
        (super::things::to_a_tenth(at.move_towards(Vec2::ZERO, 4.0)), None, 0);
    script.retain_mut(|step| {
        rank += 1;
        let form = |ui: &mut Ui| {
            let old = *step;
            let kinds = steps(own, old.place().unwrap_or(near), names).map(|mut it| {
                // A pass that becomes a cross or a flick is still for the same man.
                let same = old.who().filter(|_| old.is_against() == it.is_against());
                it.parts().who.into_iter().zip(same).for_each(|(who, same)| *who = same);
                if it.verb() == old.verb() { old } else { it }
            });
            pick(ui, step, kinds, |it| it.verb().to_owned());
            let parts = step.parts();
            parts.who.into_iter().for_each(|who| {
                pick(ui, who, names.players.iter().copied(), |it| names.called(it))
            });
            parts.seconds.into_iter().for_each(|value| seconds(ui, value));
            parts.pace_mps.into_iter().for_each(|pace| {
                _ = ui.add(DragValue::new(pace).range(0.5..=10.0).speed(0.1).suffix(" m/s"))
            });
            raised = raised
                .or((rank > 1 && ui.button("⏶").on_hover_text("Earlier").clicked())
                    .then_some(rank - 1));
            !ui.button("×").clicked()
        };
        ui.horizontal_wrapped(form).inner
    });
    raised.into_iter().for_each(|place| script.swap(place - 1, place));
    ui.menu_button("Add a step", |ui| {
        let chosen = steps(own, near, names)
            .filter(|step| ui.button(capitalised(step.verb())).clicked())
            .last();
        script.extend(chosen.filter(|_| script.len() < MOST_STEPS));
    });
}
