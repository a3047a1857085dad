//! `touchline explain`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use serde_json::{Value, json};

use crate::{
    agent::{Candidate, Explanation, Felt, Placed},
    pitch::{Card, Happening, MatchTime, Shirt},
    record::Recording,
    sim::Intervention,
};

#[derive(Args)]
pub(super) struct Explain {
    /// A .tlr file
    recording: PathBuf,
    /// The time on the scoreboard
    #[arg(long, value_name = "MM:SS")]
    at: MatchTime,
    /// The player, such as home:9
    #[arg(long)]
    player: Shirt,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Explain {
    pub(super) fn run(self) -> Result<()> {
        let Self { at, player: shirt, .. } = self;
        let recording = super::open(&self.recording)?;
        let path = self.recording.display();
        let tick = recording.tick_at(at)?;
        let player = recording
            .sheets_at(tick)
            .wearer(shirt)
            .map_err(|cause| anyhow!("{path}: at {at} {cause}"))?;
        if recording.is_driven(player, tick) {
            bail!("{path}: at {at} a person controlled {shirt}, so no case chose for him");
        }
        let sending_off = Happening::Card { to: player, card: Card::Red };
        if let Some(card) =
            recording.events().find(|event| event.what == sending_off && event.tick < tick)
        {
            bail!("{path}: {shirt} was sent off at {}", recording.time_at(card.tick));
        }
        // Players make their first decisions in the moment after the teams line up.
        let decision = match recording.explain(player, tick)? {
            Some(decision) => Some(decision),
            None => recording.explain(player, tick.after(0.5))?,
        };
        let decision =
            decision.ok_or_else(|| anyhow!("{path}: {shirt} had made no decision by {at}"))?;
        let mut out = io::stdout().lock();
        match self.json {
            true => writeln!(out, "{}", as_json(&decision, &recording))?,
            false => write_words(&mut out, &decision, &recording)?,
        }
        Ok(())
    }
}

/// Two decimals more than anyone reads, without the noise of widening an `f32`.
fn rounded(number: f32) -> f64 {
    (f64::from(number) * 1e4).round() / 1e4
}

/// The last turn that a coach had given each of his dials, with its time.
fn coaching(decision: &Explanation, recording: &Recording) -> Vec<String> {
    let mut turns = Vec::<(_, &Intervention)>::new();
    for turn in recording.interventions().take_while(|(tick, _)| *tick < decision.tick) {
        if matches!(*turn.1, Intervention::Feeling { player, .. } if player == decision.player) {
            turns.retain(|earlier| !earlier.1.is_like(turn.1));
            turns.push(turn);
        }
    }
    // A substitute takes over a place, but not what was done to the man in it.
    let shirt = |tick| recording.sheets_at(tick).shirt(decision.player);
    let own = turns.into_iter().filter(|(tick, _)| shirt(*tick) == shirt(decision.tick));
    own.map(|(tick, turn)| {
        format!("{}: {}", recording.time_at(tick), turn.in_words(&recording.sheets_at(tick)))
    })
    .collect()
}

fn as_json(decision: &Explanation, recording: &Recording) -> Value {
    let shirt = |player| recording.sheets_at(decision.tick).shirt(player).to_string();
    let candidate = |candidate: &Candidate| {
        let bound = candidate
            .bound
            .iter()
            .map(|&(agent, player)| (agent.to_string(), shirt(player).into()));
        json!({
            "case": candidate.case,
            "plan": candidate.plan,
            "score": rounded(candidate.score),
            "sway": rounded(candidate.sway),
            "bound": Value::Object(bound.collect()),
        })
    };
    let perceptions = decision.perceptions.iter().map(|weighed| {
        json!({ "claim": weighed.claim, "weight": rounded(weighed.weight), "degree": rounded(weighed.degree) })
    });
    json!({
        "player": shirt(decision.player),
        "decided_at": format!("{:.2}", recording.time_at(decision.tick)),
        "winner": decision.ranking.first().map(candidate),
        "overturned_because": decision.overturned_because,
        "felt": decision.felt,
        "coached": coaching(decision, recording),
        "guards": decision.guards,
        "perceptions": perceptions.collect::<Value>(),
        "rivals": decision.ranking.iter().skip(1).map(candidate).collect::<Value>(),
        "place": decision.place,
        "context": decision.context,
        "work": decision.work,
        "allowed": decision.allowed,
        "stop": decision.stop,
        "upper_bound": rounded(decision.upper_bound),
    })
}

fn write_words(
    out: &mut impl Write,
    decision: &Explanation,
    recording: &Recording,
) -> io::Result<()> {
    let shirt = |player| recording.sheets_at(decision.tick).shirt(player);
    let describe = |candidate: &Candidate| {
        let bound = candidate
            .bound
            .iter()
            .map(|&(agent, player)| format!("; {agent} is {}", shirt(player)));
        format!(
            "\"{}\" ({:.2}): {}{}",
            candidate.case,
            candidate.score,
            candidate.plan,
            bound.collect::<String>()
        )
    };
    write!(out, "At {:.1} {} ", recording.time_at(decision.tick), shirt(decision.player))?;
    match decision.ranking.first() {
        Some(winner) => writeln!(out, "chose {}.", describe(winner))?,
        None => writeln!(out, "found no case that applied, and kept his place.")?,
    }
    let Felt { mood, confidence, anger, fear } = decision.felt;
    writeln!(
        out,
        "\nHe was {} (out of 100: mood {mood}, confidence {confidence}, anger {anger}, fear {fear}).",
        decision.felt
    )?;
    for turn in coaching(decision, recording) {
        writeln!(out, "  From the coach, at {turn}.")?;
    }
    if let (Some(reason), [winner, passed_over, ..]) =
        (&decision.overturned_because, &decision.ranking[..])
    {
        writeln!(out, "\nA feeling overturned the most similar case: {reason}.")?;
        writeln!(out, "Without it he would have chosen {}.", describe(passed_over))?;
        let (chosen, other) = (winner.sway, passed_over.sway);
        writeln!(out, "Feelings added {chosen:+.3} to his choice and {other:+.3} to that one.")?;
    }
    if !decision.guards.is_empty() {
        writeln!(out, "\nHis choice applied because: {}.", decision.guards.join("; "))?;
    }
    if !decision.perceptions.is_empty() {
        writeln!(out, "\nHow well it matched:\n  weight  held")?;
    }
    for weighed in &decision.perceptions {
        writeln!(
            out,
            "  {:>6}  {:>3.0}%  {}",
            weighed.weight,
            weighed.degree * 100.0,
            weighed.claim
        )?;
    }
    if decision.ranking.len() > 1 {
        writeln!(out, "\nIts rivals:")?;
    }
    for rival in decision.ranking.iter().skip(1) {
        writeln!(out, "  {}", describe(rival))?;
    }
    if let Some(Placed { case, at: [x, y], .. }) = &decision.place {
        writeln!(out, "\nHis place was at ({x}, {y}), from: {case}.")?;
    }
    writeln!(out, "\nWhat he noticed: {}.", decision.context.join("; "))?;
    writeln!(
        out,
        "\nHe spent {} of {} units of work, and {}.",
        decision.work, decision.allowed, decision.stop
    )
}
