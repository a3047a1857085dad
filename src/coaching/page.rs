//! All that is shown of one moment of a debrief: words, bars, and signs on the pitch.
//! The window only paints it.

use super::{
    Moment, Repetition,
    choice::Choice,
    decision::{Decision, FAIR, GOOD},
    movement::{Check, Job, Movement, Response},
};
use crate::{
    agent::cases::Skill,
    files::{counted, in_a_row},
    pitch::{PlayerId, Tick, Vec2},
};

/// The most bars. His own choice always has one.
const MOST_BARS: usize = 5;
/// How long the arrow of a dribble or of a kick to nobody is.
const ARROW_M: f32 = 5.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bar {
    /// From 0 to 100. Options that are not told apart have none.
    pub score: Option<u8>,
    pub label: String,
    pub is_own: bool,
}

/// Something drawn on the pitch. An arrow starts at the trainee.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Sign {
    OpenPass(PlayerId),
    Chosen(Vec2),
    Better(Vec2),
    Unseen(PlayerId),
    /// The way that he went.
    Track(Vec<Vec2>),
    /// Where his job was.
    Place(Vec2),
    /// Where the rest of his back line stood.
    Line([Vec2; 2]),
    /// The man from whom his distance is measured.
    Gap(PlayerId),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Page {
    pub tick: Tick,
    /// Such as "At 2.4 s: 80".
    pub title: String,
    pub remarks: Vec<String>,
    /// What the cases would have done, or a defender's habits.
    pub asides: Vec<String>,
    /// What the bars show.
    pub heading: &'static str,
    pub bars: Vec<Bar>,
    pub signs: Vec<Sign>,
}

impl Repetition {
    /// Where an arrow for it ends, if it takes the ball anywhere.
    fn toward(&self, choice: Choice, tick: Tick) -> Option<Vec2> {
        match choice {
            Choice::Pass(mate, _) => Some(self.frame(tick).players[mate.index()].position),
            Choice::Shoot(at) => Some(at),
            Choice::Kick { way, .. } | Choice::Dribble(way) => {
                Some(self.place(tick) + way * ARROW_M)
            }
            Choice::Control | Choice::Wait(_) | Choice::Nothing => None,
        }
    }

    fn decision_page(&self, decision: &Decision) -> Page {
        let (tick, score) = (decision.tick, decision.score());
        let mut bars = Vec::new();
        for option in &decision.options {
            let is_own = option.choice == decision.choice;
            let others = bars.iter().filter(|bar: &&Bar| !bar.is_own).count();
            let label = format!("{}: {}", self.phrase(option.choice, tick), self.prospects(option));
            let score = score.and(decision.score_of(option));
            bars.extend((is_own || others + 1 < MOST_BARS).then_some(Bar { score, label, is_own }));
        }
        bars.sort_by_key(|bar| std::cmp::Reverse(bar.score));
        let mut signs: Vec<_> = decision.open().into_iter().map(Sign::OpenPass).collect();
        signs.extend(decision.unseen.iter().copied().map(Sign::Unseen));
        let has_better = score.is_some_and(|score| score < GOOD);
        let better = self.toward(decision.best().choice, tick).filter(|_| has_better);
        signs.extend(better.map(Sign::Better));
        signs.extend(self.toward(decision.choice, tick).map(Sign::Chosen));
        let (title, remarks) = (format!("At {:.1} s", tick.seconds()), self.remarks(decision));
        Page {
            tick,
            title,
            remarks,
            asides: Vec::from_iter(
                decision
                    .cases_choice
                    .iter()
                    .map(|it| format!("Touchline's own player, in your place: {it}")),
            ),
            heading: "Your options, each played out 20 times",
            bars,
            signs,
        }
    }

    /// What follows "to", such as "mark their number 9".
    pub(super) fn job(&self, Job { skill, with }: Job) -> String {
        let phrase = match skill {
            Skill::KeepShape => "keep your place in the team",
            Skill::Recover => "get back",
            Skill::Receive => "go to the ball",
            Skill::Offer => "find room for a pass",
            Skill::Press => "close the ball down",
            Skill::Contain => "hold up the man on the ball",
            Skill::Cover => "cover behind the ball",
            Skill::Screen => "cut off the pass to _",
            Skill::Clear => "get the ball away",
            skill if skill.family().plays_the_ball() => "go to the ball",
            skill => skill.phrase(),
        };
        phrase.replace('_', &with.map(|man| self.name(man)).unwrap_or_default())
    }

    fn movement_remarks(&self, movement: &Movement, shown: &Check) -> Vec<String> {
        let intro = match movement.is_defending {
            true => "Your defending is judged over the whole move.",
            false => "Your running off the ball is judged over the whole move.",
        };
        let all = movement.checks.len();
        let responses = [
            (Response::Done, "did it"),
            (Response::Stood, "stood still"),
            (Response::Strayed, "went elsewhere"),
        ];
        let told =
            responses.into_iter().filter_map(|(response, words)| match movement.count(response) {
                0 => None,
                1 if all == 1 => Some(words.to_owned()),
                count if count == all => Some(format!("{words} every time")),
                count => Some(format!("{words} at {count}")),
            });
        let told = in_a_row(told.collect()).unwrap_or_default();
        let (at, job) = (shown.tick.seconds(), self.job(shown.job));
        let example = match shown.response {
            Response::Done => format!("At {at:.1} s your job was to {job}, and you did."),
            Response::Stood => format!("At {at:.1} s your job was to {job}, and you stood still."),
            Response::Strayed => format!("At {at:.1} s your job was to {job}, and you did not."),
        };
        let has_won = self.verdict().map(|verdict| verdict.is_success);
        let ending = match (has_won, movement.score()) {
            (Some(true), Some(..FAIR)) => {
                Some("Your team won the drill, but needed more running from you.")
            }
            (Some(false), Some(GOOD..)) => {
                Some("Your team lost the drill, but not for want of your running.")
            }
            _ => None,
        };
        let tally = format!("You had a job to do at {}. You {told}.", counted(all, "moment"));
        [intro.to_owned(), tally, example].into_iter().chain(ending.map(str::to_owned)).collect()
    }

    fn movement_page(&self, movement: &Movement) -> Page {
        let title = if movement.is_defending { "Defending" } else { "Off the ball" }.to_owned();
        let Some(shown) = movement.shown(self) else {
            let remarks = vec!["No score: it was over before anything was needed of you.".into()];
            return Page {
                tick: Tick(0),
                title,
                remarks,
                asides: vec![],
                heading: "",
                bars: vec![],
                signs: vec![],
            };
        };
        let mut jobs: Vec<_> = movement.checks.iter().map(|it| (self.job(it.job), it)).collect();
        jobs.sort_by(|a, b| a.0.cmp(&b.0));
        let mut jobs: Vec<_> = jobs.chunk_by(|a, b| a.0 == b.0).collect();
        jobs.sort_by_key(|checks| std::cmp::Reverse(checks.len()));
        let bars = jobs.into_iter().take(MOST_BARS).map(|checks| {
            let done = checks.iter().filter(|(_, it)| it.response == Response::Done).count();
            let label = format!("{}: {done} of {}", checks[0].0, checks.len());
            Bar { score: Some((100 * done / checks.len()) as u8), label, is_own: false }
        });
        let habits = if movement.is_defending { self.habits() } else { Vec::new() };
        let track = (shown.tick.0..=shown.until.0).map(|tick| self.place(Tick(tick)));
        let track = (shown.response != Response::Stood).then(|| Sign::Track(track.collect()));
        Page {
            tick: shown.tick,
            title,
            remarks: self.movement_remarks(movement, shown),
            asides: habits.into_iter().map(|it| it.account).collect(),
            heading: "Your jobs, and how often you did them",
            bars: bars.collect(),
            signs: track.into_iter().chain([Sign::Place(shown.place)]).collect(),
        }
    }

    pub(crate) fn page(&self, moment: &Moment) -> Page {
        let page = match moment {
            Moment::OnTheBall(decision) => self.decision_page(decision),
            Moment::OffTheBall(movement) => self.movement_page(movement),
        };
        let score = moment.score().map_or("no score".to_owned(), |score| score.to_string());
        Page { title: format!("{}: {score}", page.title), ..page }
    }
}
