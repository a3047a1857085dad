//! `touchline whatif`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, bail};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish};
use serde_json::json;

use crate::{
    agent::cases::Step,
    analysis::whatif::{Change, Comparison, Fork, Order, Trial, way_of_passing},
    cli::{existing, must_end_in, options::within, tell_notes},
    files::{DataFolder, OutputJob, counted},
    pitch::{MatchTime, PlayerId, Shirt, Side, Vec2},
    scenario::drill::Drill,
};

/// Clocks are read to the second, and events drift from tracking.
const REACH_S: f32 = 2.0;

#[derive(Args)]
pub(in crate::cli) struct WhatIf {
    /// A .tlr file
    recording: PathBuf,
    /// The time on the scoreboard. The nearest pass or shot within two seconds is taken
    #[arg(long, value_name = "MM:SS")]
    at: MatchTime,
    /// Branch at that very frame
    #[arg(long)]
    exact: bool,
    /// Another receiver, such as 7 or home:7
    #[arg(long, value_name = "PLAYER", conflicts_with = "action")]
    pass_to: Option<String>,
    /// Another action, as a case's plan has it: "shoot", "loft to 9", "run at goal"
    #[arg(long = "do", value_name = "ACTION")]
    action: Option<String>,
    /// Who does it [default: the player on the ball]
    #[arg(long, value_name = "PLAYER", requires = "action")]
    player: Option<Shirt>,
    /// Move a player first, to metres from the centre spot, as in away:4=30,-12
    #[arg(long = "move", value_name = "PLAYER=X,Y", value_parser = placing)]
    moves: Vec<(Shirt, Vec2)>,
    /// Runs of each branch
    #[arg(long, value_name = "N", default_value_t = Trial::USUAL.runs, value_parser = value_parser!(u32).range(i64::from(*Trial::RUNS.start())..=i64::from(*Trial::RUNS.end())))]
    runs: u32,
    /// Seconds with the ball in play in each run. The ball is then followed until somebody has it
    #[arg(long, value_name = "S", default_value_t = Trial::USUAL.seconds.into(), value_parser = within((*Trial::SECONDS.start()).into(), (*Trial::SECONDS.end()).into()))]
    seconds: f64,
    /// The first run's seed
    #[arg(long, value_name = "N", default_value_t = Trial::USUAL.seed)]
    seed: u64,
    /// Save a typical run of the changed branch, with what happened as its ghost
    #[arg(long, value_name = "RECORDING")]
    out: Option<PathBuf>,
    /// Save the moment as a drill
    #[arg(long, value_name = "FILE.ron")]
    drill: Option<PathBuf>,
    /// The results as one line of JSON
    #[arg(long)]
    json: bool,
    #[arg(from_global)]
    force: bool,
}

fn placing(text: &str) -> Result<(Shirt, Vec2), String> {
    let usage = "write a player and two numbers, such as away:4=30,-12";
    let (shirt, (x, y)) = text
        .split_once(['=', '@'])
        .and_then(|(it, at)| Some((it, at.split_once(',')?)))
        .ok_or(usage)?;
    let number =
        |text: &str| text.trim().parse::<f32>().ok().filter(|it| it.is_finite()).ok_or(usage);
    Ok((shirt.parse()?, Vec2::new(number(x)?, number(y)?)))
}

fn on_the_pitch(fork: &Fork, shirt: Shirt) -> Result<PlayerId> {
    let player = fork.setup.sheets().wearer(shirt).map_err(|cause| anyhow!(cause))?;
    if !fork.moment.is_playing(player) {
        bail!("{shirt} is not on the pitch at that moment");
    }
    Ok(player)
}

/// A shirt, or a number in this team.
fn named(fork: &Fork, word: &str, side: Side) -> Result<PlayerId> {
    let shirt = word.trim().parse().map(|number| Shirt { side, number }).or_else(|_| word.parse());
    on_the_pitch(fork, shirt.map_err(|cause: String| anyhow!("`{word}`: {cause}"))?)
}

impl WhatIf {
    fn order(&self, fork: &Fork) -> Result<Option<Order>> {
        let passing =
            self.pass_to.as_ref().map(|mate| format!("pass to {}", mate.replace(' ', "")));
        let Some(words) = passing.as_ref().or(self.action.as_ref()).map(|it| it.trim()) else {
            return Ok(None);
        };
        let player =
            self.player.map(|shirt| on_the_pitch(fork, shirt)).transpose()?.or(fork.chooser());
        let player = player.ok_or_else(|| {
            anyhow!("nobody is on the ball at that moment; try a second earlier or later")
        })?;
        let named_last =
            words.rsplit_once(' ').filter(|_| words.ends_with(|it: char| it.is_ascii_digit()));
        let plan = named_last.map_or(words.to_owned(), |(verb, _)| format!("{verb} A"));
        let Step { mut skill, agent, .. } =
            plan.try_into().map_err(|cause: String| anyhow!(cause.replace(" A`", " 7`")))?;
        let shirt = fork.setup.sheets().shirt(player);
        if skill.family().plays_the_ball() && Some(player) != fork.chooser() {
            bail!("{shirt} is not on the ball at that moment");
        }
        let side = if skill.names_a_partner() { player.side() } else { player.side().opponents() };
        let with = named_last.map(|(_, other)| named(fork, other, side)).transpose()?;
        if agent.is_some() && with.is_none_or(|other| other == player || other.side() != side) {
            bail!("`{words}` must end in the number of another of {side}'s players than {shirt}");
        }
        if let Some(mate) = with.filter(|_| passing.is_some()) {
            skill = way_of_passing(&fork.moment, player, mate);
        }
        Ok(Some(Order { player, skill, with }))
    }

    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        must_end_in("tlr", self.out.as_deref())?;
        must_end_in("ron", self.drill.as_deref())?;
        let recording = crate::cli::open(&self.recording)?;
        let reach_s = if self.exact { 0.0 } else { REACH_S };
        let fork = Fork::at(&recording, recording.tick_at(self.at)?, reach_s, data)?;
        let mut job = OutputJob::new("whatif", std::slice::from_ref(&self.recording), self.force)
            .of_one_match();
        let inspect = |old: &Path| existing::what_if(old, &recording);
        let run = self.out.as_ref().map(|path| job.claim(path, inspect)).transpose()?;
        let drill = self.drill.as_ref().map(|it| job.claim(it, existing::unmarked));
        let drill = drill.transpose()?;
        let at = format!("{:.2}", recording.time_at(fork.moment.tick));
        let placed = |error| anyhow!("{} at {at}: {error}", self.recording.display());
        let moves = self.moves.iter().map(|&(shirt, to)| {
            match fork.setup.layout.field.within_lines(to, -1.0) == to {
                true => Ok((on_the_pitch(&fork, shirt)?, to)),
                false => bail!("{shirt} would be off the pitch at {}, {}", to.x, to.y),
            }
        });
        let change = Change {
            order: self.order(&fork).map_err(placed)?,
            moves: moves.collect::<Result<_>>().map_err(placed)?,
        };
        tell_notes(&fork.notes);
        let trial = Trial { runs: self.runs, seconds: self.seconds as f32, seed: self.seed };
        let bar = ProgressBar::new(self.runs.into()).with_finish(ProgressFinish::AndClear);
        let goes_on = || {
            bar.inc(1);
            true
        };
        let Comparison { side, rows, typical_seeds } =
            fork.compare(&change, trial, goes_on).expect("it was not called off");
        drop(bar);
        if let Some(output) = run {
            output.write(|path| fork.record((&change, typical_seeds[1]), trial.seconds, path))?;
        }
        if let Some(output) = drill {
            let name = format!("The moment at {at}");
            let drill = Drill::of_moment(&fork.moved(&change), &fork.setup.layout, name);
            output.write(|path| drill.save(path))?;
        }
        let [as_played, changed] = [&Change::default(), &change].map(|it| fork.in_words(it));
        let mut out = io::stdout().lock();
        if self.json {
            let line = json!({ "at": at, "as_played": as_played, "changed": changed, "team": side.to_string(), "runs": trial.runs, "seconds": trial.seconds, "rows": rows, "simulated": true });
            return Ok(writeln!(out, "{line}")?);
        }
        let (runs, team) = (counted(trial.runs, "simulated run"), &fork.setup.sheets()[side].name);
        writeln!(
            out,
            "At {at}, {runs} of {} s of play for each branch, with 95% intervals.",
            trial.seconds
        )?;
        writeln!(out, "For {team} ({side}), who have the ball.")?;
        writeln!(out, "As played: {as_played}\nChanged:   {changed}\n")?;
        writeln!(out, "{:20}{:24}{:24}Difference", "", "As played", "Changed")?;
        for row in &rows {
            let [old, new, difference] = row.cells();
            writeln!(
                out,
                "{}",
                format!("{:20}{old:24}{new:24}{difference:27}{}", row.measure, row.in_words())
                    .trim_end()
            )?;
        }
        Ok(())
    }
}
