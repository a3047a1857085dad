//! The incident editor: the drill editor's pitch and tools, with the contact's form and its clip beside them.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Color32, Panel, RichText, Ui},
};
use strum::VariantArray;

use super::tools::{Hand, Tool};
use crate::{
    agent::Role,
    app::{
        current_lesson::CurrentLesson,
        document::Document,
        input::Action,
        playback::{Disclosure, Footage, Moment, Room, Task},
        state::{AddScreen, Frame, Navigate, Screen, entitle},
        viewer::{
            camera::{Rig, monitors::Monitors},
            shown::{Fixture, Shown},
        },
        widgets::{
            BAD, GOOD, bullets, button, capitalised, fixed_bar, hint, notice, pick, row, top_bar,
            whole_window,
        },
    },
    pitch::{
        Angle, Field, PlayerId, Side, Stock, TEAM_SIZE, TeamSheets,
        geometry::{GOAL, GOAL_HALF_WIDTH, GOAL_HEIGHT},
    },
    platform::background::Job,
    refereeing::{
        ArmPosition, ClipMaker, SHOT_M,
        incident::{self, Defence, Onlooker, Staged, Staging},
        lesson::Item,
    },
    scenario::drill::{Drill, Player, Step, Who},
};

const FORM_WIDTH: f32 = 380.0;
/// The clip goes round from this long before the contact, at this pace.
const LOOP_S: f64 = 1.3;
const LOOP_PACE: f32 = 0.6;
/// The attacker, the defender and the keeper come before the others on the board.
const PRINCIPALS: usize = 3;

struct Played {
    staged: Staged,
    footage: Footage,
    considerations: Vec<String>,
}

#[derive(Resource)]
struct IncidentEditor {
    hand: Hand,
    studio: ClipMaker,
    /// Each with the design that it is of.
    job: Job<(Staging, Result<Played, String>)>,
    played: Option<(Staging, Result<Played, String>)>,
}

/// What the board shows: each player as he is at the contact, but for the defender, who is on his way.
fn drawn(it: &Staging, sheets: &TeamSheets) -> Drill {
    let player = |side: Side, part: usize, at: Vec2, script: Option<Step>| {
        let who = Who { team: side.into(), number: sheets.shirt(PlayerId::new(side, part)).number };
        let role = (part == 0).then_some(Role::Keeper);
        Player { role, script: script.into_iter().collect(), ..Player::new(who, at) }
    };
    let is_the_keepers = it.action == incident::Action::Keeper;
    let from = it.place
        + match it.action {
            incident::Action::Keeper => it.heading.perp() * 0.3 + it.heading * 0.7,
            incident::Action::Handball => it.heading.normalize_or(Vec2::X) * SHOT_M,
            _ => it.comes_from,
        };
    let [defender, keeper] = if is_the_keepers { [0, 5] } else { [5, 0] };
    let mut drill = Drill::blank();
    drill.players = vec![
        player(Side::Home, 9, it.place, Some(Step::Dribble(it.place + it.heading))),
        player(Side::Away, defender, from, Some(Step::Run(it.place.lerp(from, 0.4), 5.0))),
        // One who takes no part is off the board.
        player(
            Side::Away,
            keeper,
            if is_the_keepers { GOAL * 4.0 } else { GOAL - Vec2::X * 1.8 },
            None,
        ),
    ];
    let mut parts = [9, 5].map(|taken| (1..TEAM_SIZE).filter(move |&part| part != taken).cycle());
    let others = it
        .others
        .iter()
        .filter_map(|it| Some(player(it.side, parts[it.side as usize].next()?, it.at, None)));
    drill.players.extend(others);
    drill.pitch = 2.0 * Field::FULL.corner();
    drill.goals = Some(Vec2::new(2.0 * GOAL_HALF_WIDTH, GOAL_HEIGHT));
    (drill.ball.at, drill.trainee) =
        (it.place + it.heading.normalize_or_zero() * 0.6, drill.players[0].who);
    drill
}

/// Takes in what the pointer has done to the board. The two who meet cannot be removed.
fn take_in(it: &mut Staging, [before, after]: [&Drill; 2]) {
    let whos =
        |drill: &Drill| Vec::from_iter(drill.players.iter().take(PRINCIPALS).map(|it| it.who));
    if before == after || whos(before) != whos(after) {
        return;
    }
    let [attacker, defender] = [0, 1].map(|place| &after.players[place]);
    let way_to =
        |to: Vec2| Some(((to - it.place) * 10.0).round() / 10.0).filter(|way| way.length() > 2.0);
    if attacker.at != it.place {
        it.place = Field::FULL.within_lines(attacker.at, 0.5);
    } else if defender.at != before.players[1].at {
        it.comes_from = way_to(defender.at).unwrap_or(it.comes_from);
    } else if let Some(heading) = attacker.script.first().and_then(|step| way_to(step.place()?)) {
        it.heading = heading;
    }
    let other = |player: &Player| Some(Onlooker { side: player.who.team.side()?, at: player.at });
    it.others = after.players[PRINCIPALS..].iter().filter_map(other).collect();
}

fn form(ui: &mut Ui, it: &mut Staging) {
    egui::Grid::new("incident").spacing([10.0, 6.0]).show(ui, |ui| {
        row(ui, "Challenge", |ui| {
            pick(
                ui,
                &mut it.action,
                incident::Action::VARIANTS.iter().copied(),
                ToString::to_string,
            )
        });
        if let targets @ [_, second, ..] = it.action.targets() {
            it.contact = if targets.contains(&it.contact) { it.contact } else { *second };
            row(ui, "He meets", |ui| {
                pick(ui, &mut it.contact, targets.iter().copied(), ToString::to_string)
            });
        }
        if it.action.has_force() {
            row(ui, "Force", |ui| {
                ui.spacing_mut().slider_width = 200.0;
                let dial = egui::Slider::new(&mut it.force.0, 0.0..=1.0).step_by(0.05);
                ui.add(
                    dial.custom_formatter(|it, _| format!("{:.0}", 100.0 * it))
                        .custom_parser(|text| text.trim().parse::<f64>().ok().map(|it| it / 100.0)),
                )
            });
        }
        if it.action == incident::Action::Handball {
            row(ui, "His arm", |ui| {
                pick(ui, &mut it.arm, ArmPosition::VARIANTS.iter().copied(), ToString::to_string)
            });
        }
        row(ui, "Cover", |ui| {
            for &defence in Defence::VARIANTS {
                ui.button(defence.to_string()).clicked().then(|| it.defend(defence));
            }
        });
    });
}

impl IncidentEditor {
    fn fresh(&self, staging: &Staging) -> Option<&Result<Played, String>> {
        let is_alike = |of: &Staging| Staging::is_played_as(of, staging);
        self.played.as_ref().filter(|it| is_alike(&it.0)).map(|it| &it.1)
    }

    fn keep_up(&mut self, staging: &Staging) {
        self.played = self.job.take().or(self.played.take());
        if self.fresh(staging).is_none() && !self.job.is_busy() {
            let (staging, studio) = (staging.clone(), self.studio.clone());
            let open = |staged: Staged| {
                let footage = Footage::of_excerpt(&staged.excerpt, Disclosure::Whole)?;
                staged.excerpt.considerations().map(|considerations| Played {
                    staged,
                    footage,
                    considerations,
                })
            };
            self.job = Job::start(move || {
                let played = staging
                    .play(&studio)
                    .and_then(|it| open(it).map_err(|error| error.to_string()));
                (staging, played)
            });
        }
    }

    fn outcome(&self, ui: &mut Ui, staging: &Staging, monitors: &mut Monitors) {
        let size = egui::vec2(ui.available_width(), 0.5 * ui.available_width());
        let (frame, _) = ui.allocate_exact_size(size, egui::Sense::hover());
        monitors.paint(0, &ui.painter_at(frame), frame, Color32::WHITE);
        match self.fresh(staging) {
            None => _ = ui.label("Playing it…"),
            Some(Err(cause)) => _ = ui.colored_label(BAD, format!("{}.", capitalised(cause))),
            Some(Ok(Played { staged, considerations, .. })) => {
                ui.label(RichText::new(format!("{}.", staged.ruling)).size(16.0).color(GOOD));
                staged
                    .is_borderline
                    .then(|| ui.label("It is borderline: another referee might rule otherwise."));
                bullets(ui, considerations);
            }
        }
    }
}

impl FromWorld for IncidentEditor {
    fn from_world(_: &mut World) -> Self {
        let (studio, mut hand) =
            (ClipMaker::open().expect("the shipped files are sound"), Hand::default());
        hand.look_at(
            Rect::new(-4.0, -30.0, 56.0, 30.0),
            &drawn(&Staging::blank(), studio.setup.sheets()),
        );
        Self { hand, studio, job: default(), played: None }
    }
}

pub(super) fn plugin(app: &mut App) {
    let dress = |editor: Res<IncidentEditor>, mut fixture: ResMut<Fixture>| {
        *fixture = Fixture::of(&editor.studio.setup)
    };
    app.scoped::<Document<Staging>>(Screen::IncidentEditor)
        .built::<IncidentEditor>(Screen::IncidentEditor)
        .draws(Screen::IncidentEditor, (show, set_title))
        .add_systems(OnEnter(Screen::IncidentEditor), dress)
        .add_systems(
            Update,
            play_the_clip.in_set(Frame::Step).run_if(in_state(Screen::IncidentEditor)),
        );
}

fn play_the_clip(
    (time, monitors): (Res<Time<Real>>, Res<Monitors>),
    (mut editor, mut shown, mut rig): (ResMut<IncidentEditor>, ResMut<Shown>, ResMut<Rig>),
) {
    let Some((_, Ok(Played { staged, footage, .. }))) = &mut editor.played else {
        return rig.panes.clear();
    };
    let (frames, advanced_s) = (&mut footage.frames, time.delta_secs().min(0.1) * LOOP_PACE);
    let is_over = frames.now().tick() >= frames.end();
    let start = Moment::from(staged.excerpt.key).after(-LOOP_S);
    // It was read once already.
    _ = frames.wind(if is_over { start } else { frames.now().after(advanced_s.into()) });
    *shown = Shown { snapshot: frames.snapshot(), advanced_s };
    rig.panes = vec![Angle::Stock(Stock::Contact).outlook(
        frames,
        &shown.snapshot,
        None,
        monitors.aspect_ratio(0),
    )];
}

fn show(
    (mut contexts, mut commands, mut monitors): (EguiContexts, Commands, ResMut<Monitors>),
    (editor, mut document, mut lesson): (
        ResMut<IncidentEditor>,
        ResMut<Document<Staging>>,
        CurrentLesson,
    ),
) -> Result {
    let (ctx, editor) = (contexts.ctx_mut()?, editor.into_inner());
    let ui = &mut whole_window(ctx, "incident");
    editor.keep_up(&document.value);
    top_bar(ui, |ui| {
        if button(ui, "Back", Action::Leave) {
            document.leave(true);
            commands.back();
        }
        document.bar(ui, 200.0);
        document.others(ui, Staging::blank);
        ui.separator();
        let staged =
            editor.fresh(&document.value).and_then(|it| it.as_ref().ok()).map(|it| &it.staged);
        let mut offer = |label, key: Action| {
            ui.add_enabled_ui(staged.is_some(), |ui| button(ui, label, key)).inner
        };
        let asked =
            [offer("Watch it", Action::PlayDrill), offer("Add to the lesson", Action::AddToLesson)];
        match (staged.map(|it| it.excerpt.clone()), asked) {
            (Some(excerpt), [true, _]) => {
                let room = Room::of_excerpt(&excerpt, Disclosure::Whole, Task::Watch);
                document.notice =
                    room.map(|it| commands.open(it)).err().map(|it| Err(it.to_string()));
            }
            (Some(excerpt), [_, true]) => {
                let item = Item::new(&document.value.name, excerpt, Vec::new())
                    .map_err(|it| it.to_string());
                document.notice = Some(item.and_then(|item| lesson.add(vec![item])));
            }
            _ => {}
        }
    });
    fixed_bar(ui, Panel::right("form"), FORM_WIDTH, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        form(ui, &mut document.value);
        ui.separator();
        editor.outcome(ui, &document.value, &mut monitors);
    });
    fixed_bar(ui, Panel::bottom("state"), 52.0, |ui| match document.notice {
        Some(_) => notice(ui, &document.notice),
        None => {
            _ = hint(
                ui,
                "Drag the ringed attacker to the place, the end of his zigzag to where he is going, and the defender with the arrow to where he comes from. Everybody else is cover.",
            )
        }
    });
    let sheets = editor.studio.setup.sheets();
    let before = drawn(&document.value, sheets);
    let (mut after, tools) = (before.clone(), &Tool::VARIANTS[..=Tool::AwayPlayer as usize]);
    fixed_bar(ui, Panel::left("tools"), 128.0, |ui| editor.hand.choose_tool(ui, &before, tools));
    editor.hand.work(ui, &mut after, sheets);
    let mut changed = document.value.clone();
    take_in(&mut changed, [&before, &after]);
    match changed.fault().filter(|_| document.value.fault().is_none()) {
        Some((_, cause)) => document.notice = Some(Err(format!("{}.", capitalised(&cause)))),
        None => document.value = changed,
    }
    document.settle(ctx);
    Ok(())
}

fn set_title(
    editor: Res<IncidentEditor>,
    document: Res<Document<Staging>>,
    mut window: Single<&mut Window>,
) {
    let ruling = editor
        .fresh(&document.value)
        .and_then(|it| it.as_ref().ok())
        .map(|it| it.staged.ruling.to_string());
    let added = document.notice.clone().and_then(Result::ok).filter(|it| !it.is_empty());
    entitle(
        &mut window,
        [format!("Staging {}", document.value.name)].into_iter().chain(ruling).chain(added),
    );
}
