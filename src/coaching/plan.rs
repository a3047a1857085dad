//! A drill or a session as pages to print and take outside.

use std::path::Path;

use bevy::math::Rect;
use maud::{DOCTYPE, html};

use super::{
    Diagram, Look, Session,
    groups::{Group, KitList, groups},
};
use crate::{
    files::{DataFolder, FileError, counted, has_extension, save},
    pitch::{TeamSheets, Vec2},
    plot::{
        drawing::{Align, Drawing, GREY},
        pages::{Pages, WIDTH},
        pdf::pdf,
        svg::svg,
    },
    scenario::{
        drill::{Drill, Player, Plays, Progression, Step, When, sheets_for},
        squad::Squad,
    },
};

const TALLEST: f32 = 470.0;
/// The room for the lengths, to the left of a diagram and below it.
const RULER: Vec2 = Vec2::new(60.0, 32.0);
const WHOLE_UP_TO_M: f32 = 60.0;
const SCALE_M: f32 = 10.0;
const STYLE: &str = "@page{size:A4;margin:0}body{margin:0;font-family:Ubuntu,Arial,sans-serif}\
body>svg{display:block;margin:auto;max-width:100%;height:auto;break-inside:avoid}";
const KEY: &str = "Home is round and attacks to the right, away is square, and neutrals are diamonds. \
A solid arrow is the ball, a dashed one a run, a zigzag a dribble and a bar a block.";

/// Printed pages.
pub(crate) struct Plan {
    title: String,
    pages: Vec<Drawing>,
}

fn metres(length: f32) -> f32 {
    (length * 10.0).round() / 10.0 + 0.0
}

fn size(size: Vec2) -> String {
    format!("{} × {} m", metres(size.x), metres(size.y))
}

fn bullets(lines: impl IntoIterator<Item = String>) -> impl Iterator<Item = (String, String)> {
    lines.into_iter().map(|line| ("•".to_owned(), line))
}

/// With its length and width along two sides, or for a part of a large pitch with a scale.
fn picture(drill: &Drill, sheets: &TeamSheets) -> Drawing {
    let is_whole = drill.pitch.x <= WHOLE_UP_TO_M;
    let view = if is_whole { drill.surround() } else { drill.grid() };
    let scale = ((Vec2::new(WIDTH, TALLEST) - RULER) / view.size()).min_element();
    let inner = view.size() * scale + RULER;
    let roomy = Rect::from_corners(view.min - RULER / scale, view.max);
    let mut diagram = Diagram::new((&drill.layout(), sheets), roomy, inner, Look::Paper);
    diagram.cast(drill, None);
    let lines = Rect::from_center_size(Vec2::ZERO, drill.pitch);
    let Rect { min, max } =
        if is_whole { lines } else { Rect::from_corners(view.min, view.min + SCALE_M) };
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
        let middle = ends[0].midpoint(ends[1]) + out * 8.0;
        diagram.text(middle, &format!("{} m", metres(length)), align);
    }
    diagram.drawing
}

/// What the diagram and the numbered move do not say of him.
fn part(player: &Player) -> Option<String> {
    let said = |script: &[Step]| Vec::from_iter(script.iter().map(Step::to_string)).join(", ");
    let mut unseen = player.script.clone();
    unseen.retain(|step| step.place().is_none() && !step.needs_the_ball());
    let variants =
        player.variants.iter().map(|(name, script)| format!("\"{name}\" is {}", said(script)));
    let mut words = Vec::from_iter([said(&unseen)].into_iter().chain(variants));
    if let Plays::Until(when) = &player.plays {
        words.push(format!("joins in freely once {when}"));
    }
    words.extend(player.locked_in.as_ref().map(|zone| format!("stays in \"{zone}\"")));
    words.retain(|words| !words.is_empty());
    (!words.is_empty()).then(|| format!("{}: {}.", player.who, words.join("; ")))
}

fn set_up(drill: &Drill) -> String {
    let mut words = vec![format!("{} on {}", drill.numbers(), size(drill.pitch))];
    words.extend(drill.goals.map(|goals| format!("goals of {}", size(goals))));
    words.extend(
        drill.zones.iter().map(|it| format!("\"{}\" is {}", it.name, size(it.area().size()))),
    );
    let mut widths = Vec::from_iter(drill.mini_goals.iter().map(|goal| {
        format!(
            "{} {} m wide",
            if goal.is_gate { "gates" } else { "mini goals" },
            metres(goal.width)
        )
    }));
    widths.dedup();
    words.append(&mut widths);
    words.extend(drill.ball.restart.map(|it| format!("it starts with {}'s {it}", drill.ball.side)));
    words.join("; ") + "."
}

fn rules(drill: &Drill) -> Vec<String> {
    let (rules, stops) = (drill.rules, Vec::from_iter(drill.stop.iter().map(When::to_string)));
    let limits = [
        rules.seconds.map(|seconds| format!("Each go lasts up to {seconds} s.")),
        rules.touches.map(|touches| format!("No more than {}.", counted(touches, "touch"))),
        rules.offside.then(|| "Offside is on.".to_owned()),
        rules.restarts.then(|| "When the ball goes out, restart and play on.".to_owned()),
        drill.vary.mirror.then(|| "Practise it on both sides.".to_owned()),
    ];
    let mut lines = drill.aims();
    lines.extend((!stops.is_empty()).then(|| format!("Stop when {}.", stops.join(", or "))));
    lines.push(Vec::from_iter(limits.into_iter().flatten()).join(" "));
    lines.retain(|line| !line.is_empty());
    lines
}

fn describe(pages: &mut Pages, drill: &Drill, progressions: &[&Progression], sheets: &TeamSheets) {
    let plain = |line: String| sheets.plainly(&line);
    pages.paragraph(&set_up(drill));
    pages.picture(picture(drill, sheets));
    pages.small(KEY);
    pages.list("Rules", bullets(rules(drill).into_iter().map(plain)));
    let steps = drill.journey().into_iter().zip(1..);
    pages.list(
        "The move",
        steps.map(|(it, order): (_, u16)| {
            (format!("{order}."), plain(format!("{}: {}.", it.who, it.step)))
        }),
    );
    pages.list("Parts", bullets(drill.players.iter().filter_map(part).map(plain)));
    let harder =
        progressions.iter().map(|it| plain(format!("{}: {}.", it.name, it.changes(drill))));
    pages.list("Progressions", bullets(harder));
    pages.list(
        "Coaching points",
        bullets(drill.notes.lines().filter(|it| !it.trim().is_empty()).map(str::to_owned)),
    );
}

fn name_groups(pages: &mut Pages, groups: &[Group], squad: &Squad) {
    let rows = groups.iter().zip(1..).flat_map(|(group, number): (_, u8)| {
        let grid = if groups.len() > 1 { format!("Grid {number}: ") } else { String::new() };
        group.parts().map(move |(part, shirts)| {
            let names = shirts.iter().filter_map(|&it| Some(squad.member(it)?.called()));
            (format!("{grid}{part}"), Vec::from_iter(names).join(", "))
        })
    });
    pages.list("Groups", rows);
}

impl Plan {
    pub(crate) fn of_drill(
        drill: &Drill,
        squad: Option<&Squad>,
        data: &DataFolder,
    ) -> Result<Self, FileError> {
        let (mut pages, mut kit) = (Pages::default(), KitList::default());
        pages.title(&drill.name);
        describe(
            &mut pages,
            drill,
            &Vec::from_iter(&drill.progressions),
            &sheets_for(squad, data)?,
        );
        kit.add(drill, 1);
        pages.heading("Kit");
        pages.paragraph(&kit.in_words());
        Ok(Self { title: drill.name.clone(), pages: pages.finish(&drill.name) })
    }

    /// The session has no faults.
    pub(crate) fn of_session(
        session: &Session,
        squad: Option<&Squad>,
        data: &DataFolder,
    ) -> Result<Self, FileError> {
        let present = squad.map(|squad| session.present(squad)).unwrap_or_default();
        let (mut pages, mut kit, mut start, mut drills) =
            (Pages::default(), KitList::default(), 0, Vec::new());
        pages.title(&session.name);
        let who = squad
            .map(|squad| format!(", for {} of {}", counted(present.len(), "player"), squad.name));
        pages.paragraph(&format!(
            "{} minutes{}.\n{}",
            session.minutes(),
            who.unwrap_or_default(),
            session.notes
        ));
        pages.heading("Timetable");
        for (block, number) in session.blocks.iter().zip(1_u8..) {
            let drill = block.drill.as_ref().map(|name| session.drill(name, data)).transpose()?;
            let title = format!("{number}. {}", block.title_with(drill.as_ref()));
            let then = block.progressions.iter().map(|name| format!("Then: {name}. "));
            let (from, about) = (start, String::from_iter(then) + &block.notes);
            start += u32::from(block.minutes);
            pages.row(&[(0.0, &format!("{from}–{start} min")), (90.0, &title), (320.0, &about)]);
            if let Some(drill) = drill {
                let groups = groups(block, &drill, &present);
                kit.add(&drill, groups.len());
                drills.push((format!("{title}, {} min", block.minutes), block, drill, groups));
            }
        }
        if !drills.is_empty() {
            pages.heading("Kit");
            pages.paragraph(&kit.in_words());
        }
        let mut named = sheets_for(squad, data)?;
        named.0[0].names.retain(|number, _| !session.absent.contains(number));
        for (title, block, drill, groups) in drills {
            pages.turn();
            pages.title(&title);
            // Anybody may take any part, except in a set piece.
            let sheets =
                if drill.routine().is_ok() { named.clone() } else { named.clone().unnamed() };
            let chosen = block.progressions.iter().filter_map(|name| drill.progression(name).ok());
            describe(&mut pages, &drill, &Vec::from_iter(chosen), &sheets);
            squad.into_iter().for_each(|squad| name_groups(&mut pages, &groups, squad));
        }
        Ok(Self { title: session.name.clone(), pages: pages.finish(&session.name) })
    }

    /// `maud` escapes all of the coach's words.
    fn html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { (self.title) " · Touchline" }
                    style { (maud::PreEscaped(STYLE)) }
                }
                body { @for page in &self.pages { (svg(page, Some(&self.title))) } }
            }
        };
        page.into_string()
    }

    /// As a PDF if that is how the name ends, and otherwise as a web page.
    pub(crate) fn write(&self, path: &Path) -> Result<(), FileError> {
        let bytes = match has_extension(path, "pdf") {
            true => pdf(&self.pages, &self.title).map_err(|cause| FileError::new(path, cause))?,
            false => self.html().into_bytes(),
        };
        save(path, |file| file.write_all(&bytes))
    }
}
