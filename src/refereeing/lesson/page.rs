//! A pack's one page. The page of an exam is built without the answers, so it cannot hold them.

use std::fmt::{Debug, Display};

use base64::{Engine, engine::general_purpose::STANDARD};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use strum::VariantArray;

use super::{Item, Lesson};
use crate::refereeing::{Decision, Resumption, Sanction};

/// What an incident is revealed with.
pub(crate) struct Reveal {
    pub considerations: Vec<String>,
    /// A PNG for each angle, with its drawing.
    pub pictures: Vec<Vec<u8>>,
}

/// The name of the file of one angle of one incident. Both are counted from 0.
pub(crate) fn clip_name(item: usize, angle: usize) -> String {
    format!("clip-{:02}-{}.mp4", item + 1, angle + 1)
}

fn choices<T: VariantArray + Display + Debug>(legend: &str, item: usize) -> Markup {
    html! {
        fieldset {
            legend { (legend) }
            @for (place, choice) in T::VARIANTS.iter().enumerate() {
                label {
                    input type="radio" name={ (legend.to_lowercase()) "-" (item + 1) }
                        value=(format!("{choice:?}")) data-place=(place);
                    span { (choice) }
                }
            }
        }
    }
}

fn answer(item: &Item, reveal: &Reveal) -> Markup {
    let ruling = item.ruling;
    html! {
        button.reveal type="button" disabled { "Show the answer" }
        div.answer hidden data-ruling=(format!("{:?} {:?} {:?}", ruling.decision, ruling.restart, ruling.card)) {
            p.verdict {}
            h3 { (item.title) }
            p.ruling { (ruling) "." }
            p.notes { (item.notes) }
            ul { @for line in &reveal.considerations { li { (line) } } }
            @for picture in &reveal.pictures {
                img alt="The deciding moment" src={ "data:image/png;base64," (STANDARD.encode(picture)) };
            }
        }
    }
}

fn incident(place: usize, item: &Item, reveal: Option<&Reveal>) -> Markup {
    html! {
        section {
            h2 { "Incident " (place + 1) }
            @for angle in 0..item.angles().len() {
                // The fragment has a phone show the first frame.
                video controls muted playsinline preload="metadata" src={ (clip_name(place, angle)) "#t=0.01" } {}
            }
            button.slow type="button" aria-pressed="false" { "Slow motion" }
            (choices::<Decision>("Decision", place))
            (choices::<Resumption>("Restart", place))
            (choices::<Sanction>("Card", place))
            @if let Some(reveal) = reveal { (answer(item, reveal)) }
        }
    }
}

/// With nothing to reveal, it is an exam.
pub(crate) fn page(lesson: &Lesson, reveals: &[Reveal]) -> String {
    let body = html! {
        main data-pack=(lesson.identity()) {
            h1 { (lesson.name) }
            p.notes { (lesson.notes) }
            p { "Watch each incident, and give the decision, the restart and the card. At the end, save your answers and send the file to your instructor." }
            noscript { p { "Answers can be saved only in a browser that runs scripts. Open this page in one." } }
            @for (place, item) in lesson.items.iter().enumerate() { (incident(place, item, reveals.get(place))) }
            footer {
                label for="name" { "Your name" }
                input #name type="text" maxlength="60" autocomplete="name";
                button #save type="button" { "Save my answers" }
                p #state role="status" {}
            }
        }
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (lesson.name) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { (body) script type="module" { (PreEscaped(include_str!("page.js"))) } }
        }
    };
    page.into_string()
}
