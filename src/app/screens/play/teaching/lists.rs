//! The case editor's lists: the ranking, "do this instead", a search, and a review of the base.

use std::sync::Arc;

use bevy_egui::egui::{Button, Ui};
use strum::VariantArray;

use super::team_cases::TeamCases;
use crate::{
    agent::{
        Glance,
        cases::{Claim, Family, Skill, Step},
    },
    app::widgets::{CASE, FAINT, capitalised, field, gauge, heading, hint, one_of},
    cbr::Found,
    learn::{
        acquire::{acquire, shortfall},
        describe::describe,
        review::{Review, mentions, review},
    },
    pitch::{PlayerId, Tick},
    platform::background::Job,
    scenario::Activity,
    sim::Match,
};

const MOST_LISTED: usize = 60;
/// A case that he is told to follow beats the one that he would have by this share.
const LEAD: f32 = 1.02;

#[derive(Clone, Copy, Default, PartialEq, strum::Display, VariantArray)]
enum Tab {
    #[default]
    Ranking,
    Instead,
    Search,
    Review,
}

/// The player whose choice is looked at, and his cases by name, best first.
pub(super) struct Choice<'a> {
    pub game: &'a Match,
    pub player: PlayerId,
    pub ranking: &'a [(String, Found)],
}

#[derive(Default)]
pub(super) struct Lists {
    tab: Tab,
    /// A skill that waits for the player whom it is about.
    skill: Option<Skill>,
    words: String,
    job: Job<Review>,
    review: Option<Review>,
}

fn entry(ui: &mut Ui, name: &str, chosen: &mut Option<String>) {
    if ui.add(Button::selectable(chosen.as_deref() == Some(name), name).wrap()).clicked() {
        *chosen = Some(name.to_owned());
    }
}

/// Makes a case of this moment that wins it, and returns its name.
fn insist(
    team: &mut TeamCases,
    glance: &mut Glance,
    skill: Skill,
    with: Option<PlayerId>,
) -> String {
    let (case, measure) = (describe(glance, Step::of(skill), with), glance.briefing.mind.measure());
    let place = team.edit(|own| acquire(&mut own.cases, case, &measure)).place;
    let name = team.own().cases[place].solution.name.clone();
    if let Some(factor) = shortfall(glance, &team.playbook, &name, LEAD) {
        team.edit(|own| {
            let case = &mut own.cases[place];
            case.set_precedence(case.solution.precedence * factor);
        });
    }
    name
}

impl Lists {
    fn instead(
        &mut self,
        ui: &mut Ui,
        glance: &mut Glance,
        game: &Match,
    ) -> Option<(Skill, Option<PlayerId>)> {
        hint(ui, "What should he do here, and in moments like it?");
        let has_ball = glance.holds(&Claim::known("hasBall(me)"), &Default::default());
        let is_taker = !glance.holds(&Claim::known("restart is none"), &Default::default());
        let fits = |skill: &&Skill| {
            skill.family().plays_the_ball() == has_ball
                || (is_taker && skill.family() != Family::Keep)
        };
        ui.horizontal_wrapped(|ui| {
            for &skill in Skill::VARIANTS.iter().filter(fits) {
                let name = capitalised(&skill.phrase().replace(" _", "…"));
                if ui
                    .add(
                        Button::new(name)
                            .selected(self.skill == Some(skill))
                            .wrap_mode(bevy_egui::egui::TextWrapMode::Extend),
                    )
                    .clicked()
                {
                    self.skill = Some(skill);
                }
            }
        });
        let skill = self.skill?;
        if Step::of(skill).agent.is_none() {
            return Some((skill, None));
        }
        heading(ui, "Whom?");
        let slots: Vec<_> = if skill.names_a_partner() {
            glance.mates().collect()
        } else {
            glance.opponents().collect()
        };
        let known = slots.into_iter().filter_map(|slot| glance.player(slot));
        let whom = ui.horizontal_wrapped(|ui| {
            known
                .filter(|&it| ui.button(game.sheets().shirt(it).number.to_string()).clicked())
                .last()
        });
        hint(ui, "Only those whose place he knows are listed.");
        Some((skill, Some(whom.inner?)))
    }

    fn reviewing(
        &mut self,
        ui: &mut Ui,
        team: &TeamCases,
        choice: &Choice,
        chosen: &mut Option<String>,
    ) {
        self.review = self.job.take().or(self.review.take());
        if self.job.is_busy() {
            hint(ui, "Playing a whole match with these cases…");
            return;
        }
        if ui.button("Look for faults in a whole match").clicked() {
            let (mut setup, side) = ((**choice.game.setup()).clone(), choice.player.side());
            setup.briefings[side as usize].playbook = Arc::new(crate::agent::Playbook::new(
                team.playbook.cases().to_vec(),
                team.playbook.measure().clone(),
            ));
            setup.terms.half_length = Tick::from_seconds(45.0 * 60.0);
            setup.activity = Activity::Match;
            self.job = Job::start(move || review(&Arc::new(setup), side, 1..2));
        }
        let Some(review) = &self.review else { return };
        for (title, findings) in
            [("In conflict", &review.conflicts), ("Never fired", &review.silent)]
        {
            heading(ui, &format!("{title}: {}", findings.len()));
            for finding in findings.iter().take(MOST_LISTED) {
                entry(ui, &finding.case, chosen);
                hint(ui, capitalised(&finding.why));
            }
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        (team, glance): (&mut TeamCases, &mut Glance),
        choice: &Choice,
        chosen: &mut Option<String>,
    ) {
        ui.horizontal(|ui| one_of(ui, &mut self.tab));
        match self.tab {
            Tab::Ranking => {
                hint(
                    ui,
                    format!(
                        "What {} would do now, feelings aside. Click another player for his.",
                        choice.game.sheets().name(choice.player)
                    ),
                );
                for (rank, (name, found)) in choice.ranking.iter().take(MOST_LISTED).enumerate() {
                    ui.horizontal(|ui| {
                        gauge(ui, found.score, 26.0, if rank == 0 { CASE } else { FAINT });
                        ui.label(format!("{:.2}", found.score));
                        entry(ui, name, chosen);
                    });
                }
            }
            Tab::Instead => {
                if let Some((skill, with)) = self.instead(ui, glance, choice.game) {
                    (*chosen, self.skill, self.tab) =
                        (Some(insist(team, glance, skill, with)), None, Tab::Ranking);
                }
            }
            Tab::Search => {
                field(ui, &mut self.words, 240.0, "words in a name, claim or plan");
                // Taught cases are last in a base, and likeliest to be wanted.
                let found: Vec<_> = team
                    .playbook
                    .cases()
                    .iter()
                    .rev()
                    .filter(|case| mentions(case, &self.words))
                    .collect();
                hint(ui, format!("{} of {} cases", found.len(), team.playbook.len()));
                found
                    .iter()
                    .take(MOST_LISTED)
                    .for_each(|case| entry(ui, &case.solution.name, chosen));
            }
            Tab::Review => self.reviewing(ui, team, choice, chosen),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        files::DataFolder,
        scenario::{Choices, Setup},
    };

    #[test]
    fn what_he_is_told_to_do_instead_tops_his_ranking() {
        let (data, skills) =
            (DataFolder::shipped(), [Skill::Loft, Skill::Shield, Skill::RunAtGoal, Skill::Shoot]);
        let setup = Arc::new(Setup::load(&data, &Choices::default()).unwrap());
        let mut game = Match::new(setup.clone(), 1);
        for skill in skills {
            (0..400).for_each(|_| game.step());
            while game.snapshot().holder.is_none() || game.snapshot().restart.is_some() {
                game.step();
            }
            let player = game.snapshot().holder.unwrap();
            let glance = &mut Glance::of(
                game.mind_of(player).0.clone(),
                &setup.briefings[player.side() as usize],
            );
            let mut team = TeamCases::open(&data, "standard", &glance.briefing.mind).unwrap();
            let with = Step::of(skill).agent.and_then(|_| glance.player(glance.mates().last()?));
            let name = insist(&mut team, glance, skill, with);
            assert_eq!(team.playbook[glance.ranking(&team.playbook)[0].case].solution.name, name);
        }
    }
}
