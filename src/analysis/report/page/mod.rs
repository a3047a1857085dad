//! The report as one HTML page, with no scripts and no outside files. `maud` escapes every name.

use std::collections::BTreeSet;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{
    sheet::{CaseUse, DASH, Section, Sheet, duration, scoreline},
    table::{CREDIT, UNUSUAL},
};
use crate::plot::svg::{hex, svg};

/// The classes that give an element the first team's colour and the second's.
const TEAMS: [&str; 2] = ["first", "second"];

/// A recording's line in the list of matches.
pub(super) struct Listed {
    pub file: String,
    pub is_whole: bool,
    pub caveat: Option<String>,
    pub is_simulated: bool,
    pub names: [String; 2],
    /// What its frames lack, each as a sentence.
    pub gaps: Vec<String>,
    pub score: Option<[u32; 2]>,
    pub state: String,
    pub played_s: f64,
}

pub(super) fn page(sheet: &Sheet, list: &[Listed]) -> String {
    let Sheet { names, score, colours, .. } = sheet;
    let [first, second, unusual] = [colours[0], colours[1], UNUSUAL].map(hex);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (names[0]) " " (scoreline(*score)) " " (names[1]) " · Touchline" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body style={ "--first:" (first) ";--second:" (second) ";--unusual:" (unusual) } {
                (header(sheet, list))
                (statistics(sheet))
                @for section in &sheet.sections { (pictures(section)) }
                (cases(sheet))
                @if list.len() > 1 { (matches(list)) }
                footer {
                    @if list.iter().all(|listed| listed.is_simulated) { "Simulated by Touchline. These are not real teams' results." }
                    @else { "Worked out by Touchline from imported data. Real players have no cases or feelings." }
                }
            }
        }
    };
    page.into_string()
}

fn header(sheet: &Sheet, list: &[Listed]) -> Markup {
    let cut = list.iter().filter(|listed| !listed.is_whole).count();
    html! {
        header {
            p.kicker {
                span { @if list.len() > 1 { "Report on " (list.len()) " matches" } @else { "Match report" } }
                @if let [only] = list { span { (only.file) } }
            }
            h1 {
                span.first { (sheet.names[0]) } " "
                span.score { (scoreline(sheet.score)) } " "
                span.second { (sheet.names[1]) }
            }
            p.state { (sheet.state) }
            .pair.deeds {
                @for deeds in &sheet.deeds {
                    div { @for (kind, entries) in deeds { p { b { (kind) } " " (entries) } } }
                }
            }
            @if let Some(percent) = sheet.table.possession {
                .possession {
                    b.first { (percent) "%" } span { "Possession" } b.second { (100 - percent) "%" }
                    .bar { i style={ "width:" (percent) "%" } {} }
                }
            }
            @for caveat in BTreeSet::from_iter(list.iter().filter_map(|listed| listed.caveat.as_ref())) {
                p.warning { (caveat) "." }
            }
            @if let [only] = list { @for gap in &only.gaps { p.warning { (gap) } } }
            @if cut > 0 {
                p.warning {
                    @if list.len() == 1 { "The recording was cut short" }
                    @else { "Recordings that were cut short: " (cut) }
                    ". Only the play that could be read is counted."
                }
            }
        }
    }
}

fn statistics(Sheet { names, table, .. }: &Sheet) -> Markup {
    html! {
        section {
            h2 { "Statistics beside real football" }
            p.caption { (table.note) }
            .scrolls { table.statistics {
                thead { tr {
                    td {}
                    @for (name, team) in names.iter().zip(TEAMS) { th.(team) scope="col" { (name) } }
                    @for head in &table.heads { th scope="col" { (head) } }
                    td colspan="2" {}
                } }
                @for (title, rows) in &table.groups {
                    tbody {
                        tr.group { th colspan=(table.heads.len() + 5) scope="rowgroup" { (title) } }
                        @for row in rows {
                            tr {
                                th scope="row" { (row.label) }
                                @for cell in &row.cells { td { (cell) } }
                                td.gauge { (svg(&row.gauge, None)) }
                                td.verdict { (row.verdict.unwrap_or_default()) }
                            }
                        }
                    }
                }
            } }
            p.caption.credit { (CREDIT) }
        }
    }
}

fn pictures(section: &Section) -> Markup {
    html! {
        section.whole {
            h2 { (section.title) }
            p.caption { (section.caption) }
            @for row in &section.rows {
                .pair {
                    @for (picture, team) in row.iter().zip(TEAMS) {
                        figure {
                            h3.(team) { (picture.title) }
                            (svg(&picture.drawing, Some(&picture.title)))
                            figcaption { (picture.note) }
                        }
                    }
                }
            }
        }
    }
}

fn cases(Sheet { names, cases, .. }: &Sheet) -> Markup {
    html! {
        section.whole {
            h2 { "Cases" }
            @if let Some(cases) = cases {
                p.caption {
                    "How often each case won a decision. A player decides again whenever his situation "
                    "changes, so these are not counts of passes or shots."
                }
                .pair {
                    @for ((name, used), team) in names.iter().zip(cases).zip(TEAMS) {
                        .cases { h3.(team) { (name) } (cases_of(used, team)) }
                    }
                }
            } @else {
                p.caption { (DASH) " Decisions are recorded only in a match that was played here." }
            }
        }
    }
}

fn cases_of(used: &CaseUse, team: &str) -> Markup {
    html! {
        p.caption { (used.summary) }
        @for list in used.most_used.iter().filter(|list| !list.rows.is_empty()) {
            h4 { (list.title) }
            table {
                @for (name, count, share) in &list.rows {
                    tr {
                        th scope="row" { (name) }
                        td.share.(team) { i style={ "width:" ((100.0 * share / list.rows[0].2).round()) "%" } {} }
                        td { (count) }
                        td { ((100.0 * share).round()) "%" }
                    }
                }
            }
        }
        h4 { "Never used" }
        p.caption { (used.unused_note) }
        ul.unused { @for name in &used.unused { li { (name) } } }
    }
}

fn matches(list: &[Listed]) -> Markup {
    html! {
        section {
            h2 { "Matches" }
            .scrolls { table.matches {
                @for Listed { file, is_whole, names, score, state, played_s, .. } in list {
                    tr {
                        th scope="row" { (file) }
                        td { (names[0]) }
                        td { (scoreline(*score)) }
                        td { (names[1]) }
                        td { (state) @if !is_whole { ", cut short" } }
                        td { @if *played_s > 0.0 { (duration(*played_s)) } @else { (DASH) } }
                    }
                }
            } }
        }
    }
}
