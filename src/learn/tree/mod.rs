//! Imitation: a C4.5 tree from fuzzy perceptions to what a player did, and the files made of it.

mod c45;
mod evaluate;
mod habits;
#[cfg(test)]
mod tests;
mod trace;

use std::fmt::Write;

use strum::VariantArray;

pub(crate) use evaluate::FOLDS;
pub(crate) use trace::{Task, Trace};

use self::{
    c45::{Attribute, Instance, Learner, Node, likeliest},
    evaluate::Evaluation,
    trace::Choice,
};
use crate::agent::imitation::{Condition, Rule, SENSES};

/// How each [`Choice`] is carried out, best way first. They go into a tree's file, to be edited.
const MOVES: [&[&str]; Choice::VARIANTS.len()] = [
    &[r#"(only_if: ["shootingChance(me) is not none"], plan: ["shoot"])"#],
    &[
        r#"(only_if: ["partner(A)", "not offside(A)", "heading(A) is squareForward or diagonal or straight", "lane(A) is open", "distance(me, A) is near or medium or long"], by: Foremost, plan: ["pass to A"])"#,
    ],
    &[
        r#"(only_if: ["partner(A)", "not offside(A)", "heading(A) is diagonal or straight", "pressure(A) is not tight", "distance(me, A) is long or far"], by: MostRoom, plan: ["loft to A"])"#,
    ],
    &[r#"(plan: ["carry forward"])"#],
    &[
        r#"(only_if: ["partner(A)", "not offside(A)", "heading(A) is square", "lane(A) is open", "distance(me, A) is near or medium or long"], by: MostRoom, plan: ["pass to A"])"#,
    ],
    &[
        r#"(only_if: ["partner(A)", "heading(A) is back or backish or squareBack", "lane(A) is open", "distance(me, A) is near or medium or long"], by: MostRoom, plan: ["pass to A"])"#,
    ],
    &[r#"(plan: ["turn away"])"#],
    &[r#"(plan: ["clear"])"#],
];
/// An action that is rarer than this in its class is not one of his ways of doing it.
const RARE: f64 = 0.02;

/// A tree, with how well it does and what it says of him.
#[derive(Clone, Debug)]
pub(crate) struct Imitation {
    pub task: Task,
    pub rules: Vec<Rule>,
    pub evaluation: Evaluation,
    pub habits: Vec<String>,
    /// How often he made each choice.
    choices: [u32; Choice::VARIANTS.len()],
}

/// Each perception is two attributes: its label, then its degree.
fn attributes() -> Vec<Attribute> {
    SENSES
        .iter()
        .flat_map(|sense| [Attribute::Nominal(sense.labels().len()), Attribute::Numeric])
        .collect()
}

/// One rule for each leaf, whose conditions are the way there.
fn gather(node: &Node, (way, usual): (&[Condition], usize), task: Task, rules: &mut Vec<Rule>) {
    let seen = node.counts.iter().sum::<f64>() as u32;
    let class = if seen > 0 { likeliest(&node.counts) } else { usual };
    let Some((test, children)) = &node.split else {
        let (then, right) = (task.classes()[class].0.to_owned(), node.counts[class] as u32);
        return rules.push(Rule { when: way.to_vec(), then, seen, right });
    };
    for (child, branch) in children.iter().zip(0..) {
        let sense = test.attribute / 2;
        let condition = match test.threshold {
            None => Condition::Is(sense, branch),
            Some(degree) if branch == 0 => Condition::AtMost(sense, degree),
            Some(degree) => Condition::Above(sense, degree),
        };
        // A tighter bound on a degree makes the looser one before it needless.
        let is_looser = |old: &&Condition| {
            old.sense() == sense
                && std::mem::discriminant(*old) == std::mem::discriminant(&condition)
        };
        let way: Vec<_> =
            way.iter().filter(|old| !is_looser(old)).copied().chain([condition]).collect();
        gather(child, (&way, class), task, rules);
    }
}

/// The data set in Weka's format.
pub(crate) fn arff(task: Task, traces: &[Trace]) -> String {
    let mut text = "@relation touchline-decisions\n\n".to_owned();
    let labels = SENSES.each_ref().map(|sense| sense.labels());
    for (sense, labels) in SENSES.iter().zip(&labels) {
        text += &format!(
            "@attribute {0} {{{1}}}\n@attribute {0}Degree numeric\n",
            sense.name,
            labels.join(",")
        );
    }
    let classes: Vec<_> = task.classes().into_iter().map(|class| class.0).collect();
    text += &format!("@attribute action {{{}}}\n\n@data\n", classes.join(","));
    for trace in traces {
        for (percept, labels) in trace.percepts.iter().zip(&labels) {
            let _ = write!(
                text,
                "{},{},",
                labels[usize::from(percept.label)],
                f32::from(percept.degree) / 100.0
            );
        }
        let _ = writeln!(text, "{}", classes[task.class(trace.choice)]);
    }
    text
}

impl Imitation {
    /// `None` with fewer decisions than [`FOLDS`].
    pub(crate) fn learn(traces: &[Trace], task: Task, prunes: bool) -> Option<Self> {
        let instance = |trace: &Trace| Instance {
            values: trace.percepts.iter().flat_map(|it| [it.label, it.degree]).collect(),
            class: task.class(trace.choice),
        };
        let data: Vec<_> =
            Some(traces).filter(|all| all.len() >= FOLDS)?.iter().map(instance).collect();
        let learner = Learner { attributes: &attributes(), classes: task.classes().len(), prunes };
        let (mut rules, mut choices) = (Vec::new(), [0; Choice::VARIANTS.len()]);
        gather(&learner.learn(&data.iter().collect::<Vec<_>>()), (&[], 0), task, &mut rules);
        rules.sort_by_key(|rule| std::cmp::Reverse(rule.seen));
        traces.iter().for_each(|trace| choices[trace.choice as usize] += 1);
        let (evaluation, habits) =
            (evaluate::cross_validate(learner, &data), habits::habits(task, traces));
        Some(Self { task, rules, evaluation, habits, choices })
    }

    /// The tree's file: a brain for these shirts, or with none for the whole team.
    pub(crate) fn text(&self, numbers: &[u8]) -> String {
        let mut text = format!(
            "// A decision tree, learned from a player's decisions on the ball.\n(\n    version: 1,\n    numbers: {numbers:?},\n    moves: {{\n"
        );
        for (class, (name, _)) in self.task.classes().into_iter().enumerate() {
            let members =
                || Choice::VARIANTS.iter().filter(move |&&it| self.task.class(it) == class);
            let often = |choice: Choice| f64::from(self.choices[choice as usize]);
            let total: f64 = members().map(|&choice| often(choice)).sum();
            text += &format!("        {name:?}: [\n");
            for way in members()
                .filter(|&&it| often(it) >= RARE * total)
                .flat_map(|&it| MOVES[it as usize])
            {
                text += &format!("            {way},\n");
            }
            text += "        ],\n";
        }
        text += "    },\n    rules: [\n";
        for Rule { when, then, seen, right } in &self.rules {
            let when: Vec<_> = when.iter().map(ToString::to_string).collect();
            text += &format!(
                "        (when: {when:?}, then: {then:?}, seen: {seen}, right: {right}),\n"
            );
        }
        text + "    ],\n)\n"
    }
}
