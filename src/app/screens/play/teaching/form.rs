//! One case as a form: its guards, its weighted perceptions, its plan and its priorities.

use bevy_egui::egui::{self, DragValue, Ui};
use strum::VariantArray;

use super::team_cases::TeamCases;
use crate::{
    agent::{
        Glance,
        cases::{Claim, FootballCase, PRECEDENCES, Skill, Step, WEIGHTS, letter},
        context::{
            Predicate,
            vocabulary::{BALL, GOAL, ME},
        },
    },
    app::widgets::{BAD, GOOD, field, gauge, heading, hint, is_entered, pick, problem},
    cbr::{Agent, Binding, Found, Label, Labels, MAX_AGENTS, Perception, Term},
};

const SUGGESTIONS: usize = 8;
const SENTENCE_HEIGHT: f32 = 77.0;

#[derive(Default)]
pub(super) struct CaseForm {
    /// A change that cannot be played as it stands, the case that it is of, and why not.
    faulty: Option<(String, FootballCase, String)>,
    /// What is being typed for a new guard, and for a new perception.
    typed: [String; 2],
}

/// What he could be asked about himself, the ball and the case's agents, with the true answers.
fn seen(glance: &mut Glance, binding: &Binding) -> Vec<Perception> {
    let agents = (0..MAX_AGENTS as u8).map(|agent| Term::Agent(Agent(agent)));
    let others: Vec<_> = agents.chain([BALL, GOAL].map(Term::Fixed)).collect();
    let (me, mut all) = (Term::Fixed(ME), Vec::new());
    for &predicate in Predicate::VARIANTS {
        let terms: Vec<_> = match predicate.arity() {
            0 => vec![[Term::UNUSED; 2]],
            1 => [&me].into_iter().chain(&others).map(|&term| [term, Term::UNUSED]).collect(),
            _ => others.iter().flat_map(|&other| [[me, other], [other, me]]).collect(),
        };
        all.extend(
            terms
                .into_iter()
                .filter_map(|terms| glance.reader().observe(predicate, terms, binding)),
        );
    }
    all
}

/// Its words open a list of labels to tick. Returns whether it is kept.
fn claim(ui: &mut Ui, claim: &mut Perception, holds: Option<bool>) -> bool {
    let is_kept = !ui.small_button("×").clicked();
    let mut words = egui::RichText::new(Claim(*claim).plainly()).size(12.0);
    if let Some(holds) = holds {
        words = words.color(if holds { GOOD } else { BAD });
    }
    egui::containers::menu::MenuButton::from_button(
        egui::Button::new(words).frame_when_inactive(false).wrap(),
    )
    .ui(ui, |ui| {
        hint(ui, Claim(*claim).to_string());
        for (name, label) in Predicate::from(claim.predicate).labels().iter().zip(0..) {
            let toggled = Labels(claim.labels.0 ^ Labels::only(Label(label)).0);
            if ui.checkbox(&mut claim.labels.contains(Label(label)), *name).changed() {
                let is_either = Predicate::from(claim.predicate).is_yes_or_no();
                claim.labels =
                    if is_either || toggled.0 == 0 { Labels::only(Label(label)) } else { toggled };
            }
        }
    });
    is_kept
}

/// A field that takes a claim in words, and offers those that are true just now.
fn new_claim(
    ui: &mut Ui,
    typed: &mut String,
    glance: &mut Glance,
    binding: &Binding,
) -> Option<Perception> {
    let is_entered = is_entered(&field(ui, typed, 300.0, "Add one: type a word, such as pressure"));
    let words = Some(typed.trim().to_lowercase()).filter(|words| !words.is_empty())?;
    let written = Claim::try_from(typed.clone());
    let offers = seen(glance, binding).into_iter().filter(|&it| {
        format!("{} {}", Claim(it), Claim(it).plainly()).to_lowercase().contains(&words)
    });
    let offers: Vec<_> =
        written.iter().map(|claim| claim.0).chain(offers).take(SUGGESTIONS).collect();
    problem(ui, written.err().filter(|_| offers.is_empty()).as_deref());
    let clicked =
        offers.iter().filter(|&&it| ui.small_button(Claim(it).plainly()).clicked()).last();
    clicked.or(offers.first().filter(|_| is_entered)).copied().inspect(|_| typed.clear())
}

fn plan(ui: &mut Ui, case: &mut FootballCase) {
    let can_drop = case.solution.plan.len() > 1;
    let before = case.solution.plan.clone();
    case.solution.plan.retain(|step| {
        let form = |ui: &mut Ui| {
            let mut skill = step.skill;
            pick(ui, &mut skill, Skill::VARIANTS.iter().copied(), |it| {
                it.phrase().trim_end_matches(" _").to_owned()
            });
            let agent = Step::of(skill).agent.map(|first| step.agent.unwrap_or(first));
            *step = Step { skill, agent, ..*step };
            step.agent.iter_mut().for_each(|it| {
                pick(ui, it, (0..MAX_AGENTS as u8).map(Agent), |&it| letter(it).to_string())
            });
            step.call.map(|call| hint(ui, call.to_string()));
            !(can_drop && ui.small_button("×").clicked())
        };
        ui.horizontal(form).inner
    });
    if ui.button("Add a step").clicked() {
        case.solution.plan.push(Step::of(Skill::RunOn));
    }
    if case.solution.plan != before {
        for needed in case.solution.plan.iter().filter_map(Step::guard) {
            case.guards.retain(|guard| guard.question() != needed.question());
            case.guards.push(needed);
        }
    }
}

/// The predicates that the team's search tests before all others.
fn priorities(ui: &mut Ui, team: &mut TeamCases) {
    let mut first = team.own().heading.test_first.clone();
    ui.horizontal_wrapped(|ui| {
        ui.label("The team tests first:")
            .on_hover_text("A player who runs out of time has looked at these.");
        first.retain(|predicate| !ui.small_button(format!("{} ×", predicate.name())).clicked());
        let (mut added, rest) =
            (None, Predicate::VARIANTS.iter().copied().filter(|it| !first.contains(it)));
        pick(ui, &mut added, rest.map(Some), |it| it.map_or("Add", Predicate::name).to_owned());
        first.extend(added);
    });
    if first != team.own().heading.test_first {
        team.edit(|own| own.heading.test_first = first);
    }
}

impl CaseForm {
    fn fields(
        &mut self,
        ui: &mut Ui,
        case: &mut FootballCase,
        glance: &mut Glance,
        found: Option<Found>,
    ) {
        let binding = found.map(|found| found.binding).unwrap_or_default();
        let holds = |glance: &mut Glance, it: &Perception| {
            glance
                .label(it.predicate.into(), it.terms, &binding)
                .map(|seen| it.labels.contains(seen))
        };
        field(ui, &mut case.solution.name, 320.0, "Its name");
        // Of one height, so that nothing moves under the pointer as it changes.
        let sentence = egui::ScrollArea::vertical().id_salt("sentence").auto_shrink(false);
        sentence
            .max_height(SENTENCE_HEIGHT)
            .min_scrolled_height(SENTENCE_HEIGHT)
            .show(ui, |ui| ui.label(case.sentence()));
        ui.horizontal(|ui| match found {
            Some(found) => {
                _ = (
                    gauge(ui, found.score, 60.0, GOOD),
                    ui.label(format!("It scores {:.3} here", found.score)),
                )
            }
            None => _ = ui.colored_label(BAD, "Its guards do not hold here"),
        });
        heading(ui, "Like: each with its weight");
        case.perceptions.retain_mut(|(perception, weight)| {
            let form = |ui: &mut Ui| {
                ui.add(DragValue::new(weight).range(WEIGHTS).speed(0.02).max_decimals(3));
                let holds = holds(glance, perception);
                claim(ui, perception, holds)
            };
            ui.horizontal(form).inner
        });
        case.perceptions
            .extend(new_claim(ui, &mut self.typed[1], glance, &binding).map(|it| (it, 1.0)));
        heading(ui, "Plan");
        plan(ui, case);
        heading(ui, "Priorities");
        ui.horizontal(|ui| {
            ui.label("Its score is multiplied by");
            ui.add(
                DragValue::new(&mut case.solution.precedence)
                    .range(PRECEDENCES)
                    .speed(0.005)
                    .max_decimals(3),
            );
        });
    }

    /// Returns the case's name if it has been changed.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        (team, glance): (&mut TeamCases, &mut Glance),
        name: &str,
        found: Option<Found>,
    ) -> Option<String> {
        self.faulty.take_if(|(of, ..)| of != name);
        let old = self.faulty.as_ref().map(|(_, case, _)| case).or(team.case(name))?.clone();
        let (mut case, binding) =
            (old.clone(), found.map(|found| found.binding).unwrap_or_default());
        self.fields(ui, &mut case, glance, found);
        priorities(ui, team);
        heading(ui, "Only if");
        case.guards.retain_mut(|guard| {
            let holds = glance
                .label(guard.predicate.into(), guard.terms, &binding)
                .map(|seen| guard.labels.contains(seen));
            ui.horizontal(|ui| claim(ui, guard, holds)).inner
        });
        case.guards.extend(new_claim(ui, &mut self.typed[0], glance, &binding));
        hint(ui, "Blue holds just now, and orange does not. Click one to change its labels.");
        if ui.button("Remove this case").clicked() {
            team.put(name, None);
        }
        let mut changed = None;
        if (&case.guards, &case.perceptions, &case.solution)
            != (&old.guards, &old.perceptions, &old.solution)
        {
            let case = FootballCase::of(case.guards, case.perceptions, case.solution);
            let new = case.solution.name.clone();
            let is_taken = new.trim().is_empty()
                || (!new.eq_ignore_ascii_case(name) && team.case(&new).is_some());
            let fault = case
                .fault()
                .or(is_taken.then(|| "it needs a name that no other case has".to_owned()));
            self.faulty = fault.map(|fault| (name.to_owned(), case.clone(), fault));
            if self.faulty.is_none() {
                team.put(name, Some(case));
                changed = Some(new);
            }
        }
        problem(
            ui,
            self.faulty
                .as_ref()
                .map(|(.., fault)| format!("This change waits, because {fault}."))
                .as_deref(),
        );
        changed
    }
}
