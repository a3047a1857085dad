//! A drill as one page to print and take outside. `maud` escapes all of the coach's words.

use std::path::Path;

use bevy::math::Rect;
use maud::{DOCTYPE, Markup, html};
use strum::VariantArray;

use super::{Diagram, Look, Preview};
use crate::{
    files::{FileError, save},
    pitch::Vec2,
    plot::{
        drawing::{Align, Drawing, GREY},
        svg::svg,
    },
    scenario::drill::{Drill, Player, Plays, Step, Team, When},
};

const WIDTH: f32 = 700.0;
const TALLEST: f32 = 430.0;
const STYLE: &str = "@page{size:A4;margin:14mm}\
body{font:13px/1.4 system-ui,sans-serif;color:#1c232b;max-width:700px;margin:16px auto}\
h1{margin:0}h2{font-size:14px;margin:12px 0 2px}p,ul{margin:2px 0}ul{padding-left:18px}\
.notes{white-space:pre-line}.key,footer{color:#626c76;font-size:11px}footer{margin-top:12px}\
.pair{display:grid;grid-template-columns:1fr 1fr;gap:20px}svg{max-width:100%;height:auto}\
table{border-collapse:collapse;width:100%}tr{break-inside:avoid}\
td,th{text-align:left;vertical-align:top;padding:1px 10px 1px 0;border-bottom:1px solid #dee3e7}";

fn metres(length: f32) -> f32 {
    (length * 10.0).round() / 10.0 + 0.0
}

fn size(size: Vec2) -> String {
    format!("{} × {} m", metres(size.x), metres(size.y))
}

/// As it is paced out: from the diagram's left line and its bottom line, or from its right line.
fn paced(place: Vec2, drill: &Drill, from_right: bool) -> String {
    let along = drill.pitch.x / 2.0 + if from_right { -place.x } else { place.x };
    format!("{}, {}", metres(along), metres(drill.pitch.y / 2.0 + place.y))
}

/// With the length and width of the pitch, or of the part that is shown, along two of its sides.
fn picture(drill: &Drill) -> Drawing {
    let view = Diagram::used(drill);
    let inner = Vec2::new(WIDTH, (WIDTH * view.height() / view.width()).min(TALLEST));
    let roomy = view.inflate(22.0 * (view.size() / inner).max_element());
    let mut diagram = Diagram::new(&drill.layout(), roomy, inner, Look::Paper);
    diagram.cast(drill, None);
    let Rect { min, max } = view.intersect(Rect::from_center_size(Vec2::ZERO, drill.pitch));
    let [origin, right, top] =
        [min, min.with_x(max.x), min.with_y(max.y)].map(|it| diagram.ground.at(it));
    for (end, out, length, align) in [
        (right, Vec2::Y, max.x - min.x, Align::Middle),
        (top, Vec2::NEG_X, max.y - min.y, Align::End),
    ] {
        let ends = [origin, end].map(|point| point + out * 16.0);
        diagram.drawing.line(ends, 0.8, GREY);
        for end in ends {
            diagram.drawing.line([end - out * 4.0, end + out * 4.0], 0.8, GREY);
        }
        let middle = (ends[0].midpoint(ends[1]) + out * 8.0).max(Vec2::new(34.0, 0.0));
        diagram.text(middle, &format!("{} m", metres(length)), align);
    }
    diagram.drawing
}

fn part(player: &Player) -> String {
    let said = |script: &[Step]| script.iter().map(Step::to_string).collect::<Vec<_>>().join(", ");
    let variants = player.variants.iter().map(|(name, script)| format!("{name}: {}", said(script)));
    let mut words: Vec<_> = [said(&player.script)].into_iter().chain(variants).collect();
    words.retain(|words| !words.is_empty());
    words.push(match &player.plays {
        Plays::ThenFree if words.is_empty() => "free".to_owned(),
        Plays::ThenFree => "then free".to_owned(),
        Plays::Until(when) => format!("free once {when}"),
        Plays::Scripted => "nothing more".to_owned(),
    });
    words.extend(player.locked_in.as_ref().map(|zone| format!("stays in \"{zone}\"")));
    words.join("; ")
}

fn set_up(drill: &Drill, at: &dyn Fn(Vec2) -> String) -> Markup {
    html! {
        ul {
            li { "Pitch: " (size(drill.pitch)) }
            @if let Some(goals) = drill.goals { li { "Goals: " (size(goals)) } }
            li {
                "Ball: at " (at(drill.ball.at))
                @if let Some(restart) = drill.ball.restart { ", " (drill.ball.side) "'s " (restart) }
            }
            @for zone in &drill.zones {
                li { "Zone \"" (zone.name) "\": " (size(zone.area().size())) ", centred on " (at(zone.area().center())) }
            }
            @for goal in &drill.mini_goals {
                li { (if goal.is_gate { "Gate" } else { "Mini goal" }) ": " (metres(goal.width)) " m wide, at " (at(goal.at)) }
            }
            @if !drill.cones.is_empty() { li { "Cones: " (drill.cones.len()) } }
        }
    }
}

fn rules(drill: &Drill) -> Markup {
    let any = |all: &[When]| all.iter().map(When::to_string).collect::<Vec<_>>().join(", or ");
    let rules = drill.rules;
    html! {
        ul {
            li { b { "Success: " } (any(&drill.success)) }
            @if !drill.stop.is_empty() { li { b { "Stop: " } (any(&drill.stop)) } }
            @if let Some(seconds) = rules.seconds { li { "Time limit: " (seconds) " s" } }
            @if let Some(touches) = rules.touches { li { "Touch limit: " (touches) } }
            li { "Offside is " (if rules.offside { "on" } else { "off" }) }
            li { (if rules.restarts { "Play restarts when the ball is dead" } else { "A dead ball ends the repetition" }) }
            @if drill.vary.mirror { li { "Practise it on both wings" } }
        }
    }
}

fn page(drill: &Drill, preview: &Preview) -> Markup {
    let from_right = Diagram::used(drill).center().x > 1.0;
    let at = |place| paced(place, drill, from_right);
    let teams = Team::VARIANTS.iter();
    let players =
        teams.flat_map(|&team| drill.players.iter().filter(move |it| it.who.team == team));
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (drill.name) " · Touchline" }
                style { (STYLE) }
            }
            body {
                h1 { (drill.name) }
                p.notes { (drill.numbers()) ". " (drill.notes) }
                (svg(&picture(drill), Some("The drill from above")))
                p.key {
                    "Home is round and attacks to the right, away is square, and neutrals are diamonds. "
                    "The trainee has a ring. A solid arrow is the ball and a dashed one a run. "
                    "Places are metres from the " (if from_right { "right" } else { "left" })
                    " end line, then from the bottom touchline."
                }
                .pair {
                    div { h2 { "Set up" } (set_up(drill, &at)) }
                    div { h2 { "Rules" } (rules(drill)) }
                }
                h2 { "Players" }
                table {
                    tr { th { "Who" } th { "Place" } th { "Part" } }
                    @for player in players {
                        tr {
                            td { (player.who) @if player.is_keeper() { " (keeper)" } @if player.who == drill.trainee { " (trainee)" } }
                            td style="white-space:nowrap" { (at(player.at)) }
                            td { (part(player)) }
                        }
                    }
                }
                footer { "With Touchline's simulated players, " (preview) ". Yours will differ." }
            }
        }
    }
}

pub(crate) fn write_plan(drill: &Drill, preview: &Preview, path: &Path) -> Result<(), FileError> {
    save(path, |file| file.write_all(page(drill, preview).into_string().as_bytes()))
}
