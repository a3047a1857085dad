//! Checks a design and turns its names into indices.

use super::{
    Act, Exit, MOST_PARTS, Network, Node, Wire,
    written::{Action, Design, Input, Percept, State, Transition, same_name},
};
use crate::{
    agent::cases::{Claim, Step},
    cbr::{Agent, Perception},
    files::suggestion,
};

/// Compound actions can double at each level, so their expansion needs a limit of its own.
const MOST_ACTS: usize = 16;
const MOST_PUSH_M: f32 = 20.0;

/// What is wrong, and the quoted words that show where.
pub(super) struct Fault {
    pub words: String,
    pub cause: String,
}

fn fault(words: &str, cause: impl Into<String>) -> Fault {
    Fault { words: format!("{words:?}"), cause: cause.into() }
}

fn find(kind: &str, name: &str, among: &[&str]) -> Result<usize, Fault> {
    let found = among.iter().position(|known| same_name(known, name));
    found.ok_or_else(|| {
        fault(
            name,
            format!("there is no {kind} `{name}`{}", suggestion(name, among.iter().copied())),
        )
    })
}

fn names<'a>(kind: &str, all: impl Iterator<Item = &'a String>) -> Result<Vec<&'a str>, Fault> {
    let mut names = Vec::new();
    for name in all {
        if names.len() == MOST_PARTS {
            return Err(fault(name, format!("a network may have {MOST_PARTS} {kind}s at most")));
        }
        if find(kind, name, &names).is_ok() {
            return Err(fault(name, format!("two {kind}s are named `{name}`")));
        }
        names.push(name.as_str());
    }
    Ok(names)
}

fn claims(texts: &[String]) -> Result<Vec<Perception>, Fault> {
    let read = |text: &String| match Claim::try_from(text.clone()) {
        Ok(Claim(claim)) if claim.agents().all(|agent| agent == Agent(0)) => Ok(claim),
        Ok(_) => Err(fault(text, format!("`{text}` may name no agent but A, the target"))),
        Err(cause) => Err(fault(text, cause)),
    };
    texts.iter().map(read).collect()
}

fn wire(percept: &Percept, earlier: &[&str]) -> Result<Wire, Fault> {
    let (name, curve) = (&percept.name, &percept.curve);
    let in_range = |&(x, y): &(f32, f32)| x.abs() <= 1e6 && (0.0..=1.0).contains(&y);
    if !curve.iter().all(in_range) || !curve.is_sorted_by(|a, b| a.0 < b.0) {
        return Err(fault(
            name,
            format!("the curve of `{name}` needs rising inputs, and percepts from 0 to 1"),
        ));
    }
    let several = |names: &[String]| {
        names.iter().map(|name| find("earlier percept", name, earlier)).collect::<Result<_, _>>()
    };
    Ok(match &percept.from {
        Input::Holds(texts) => Wire::Claims(claims(texts)?),
        Input::Min(names) | Input::Max(names) => Wire::Percepts(several(names)?),
        Input::Not(name) => Wire::Percepts(several(std::slice::from_ref(name))?),
        _ => Wire::Percepts(Vec::new()),
    })
}

fn acts(
    owner: &str,
    actions: &[Action],
    (names, compounds): (&[&str], &[Vec<Act>]),
) -> Result<Vec<Act>, Fault> {
    let mut acts = Vec::new();
    for action in actions {
        match action {
            Action::Do(text) => acts
                .push(Act::Do(Step::try_from(text.clone()).map_err(|cause| fault(text, cause))?)),
            Action::Select { only_if, by } => acts.push(Act::Select(claims(only_if)?, *by)),
            Action::Order { strategy, push_m } if push_m.abs() <= MOST_PUSH_M => {
                acts.push(Act::Order(*strategy, *push_m))
            }
            Action::Order { .. } => {
                return Err(fault(
                    owner,
                    format!("in `{owner}`, `push_m` must be from -{MOST_PUSH_M} to {MOST_PUSH_M}"),
                ));
            }
            Action::Become(instinct) => acts.push(Act::Become(*instinct)),
            Action::Run(name) => acts.extend_from_slice(
                &compounds[find("earlier action", name, &names[..compounds.len()])?],
            ),
        }
        if acts.len() > MOST_ACTS {
            return Err(fault(owner, format!("`{owner}` may do {MOST_ACTS} things at most")));
        }
    }
    Ok(acts)
}

/// A step may name only the target, and only once one is selected.
fn check_targets(state: &State, acts: &[Act]) -> Result<(), Fault> {
    let mut selected = false;
    for act in acts {
        selected |= matches!(act, Act::Select(..));
        if let Act::Do(step) = act
            && step.agents().any(|agent| !selected || agent != Agent(0))
        {
            return Err(fault(
                &state.name,
                format!("in `{}`, `{step}` may name only A, and only after a `Select`", state.name),
            ));
        }
    }
    Ok(())
}

pub(super) fn compile(name: String, design: Design) -> Result<Network, Fault> {
    let percepts = names("percept", design.percepts.iter().map(|percept| &percept.name))?;
    let actions = names("action", design.actions.iter().map(|action| &action.name))?;
    let states = names("state", design.states.iter().map(|state| &state.name))?;
    if states.is_empty() {
        return Err(Fault { words: "states".into(), cause: "a network needs a state".into() });
    }
    let wires = design
        .percepts
        .iter()
        .enumerate()
        .map(|(place, percept)| wire(percept, &percepts[..place]));
    let wires = wires.collect::<Result<_, _>>()?;
    let mut compounds = Vec::new();
    for action in &design.actions {
        compounds.push(acts(&action.name, &action.acts, (&actions, &compounds))?);
    }
    let exit = |Transition { when, unless, above, go }: &Transition| {
        if !(0.0..=1.0).contains(above) {
            return Err(fault(go, format!("on the way to `{go}`, `above` must be from 0 to 1")));
        }
        let percept = |name: &Option<String>| {
            name.as_ref().map(|name| find("percept", name, &percepts)).transpose()
        };
        Ok(Exit {
            when: percept(when)?,
            unless: percept(unless)?,
            above: *above,
            go: find("state", go, &states)?,
        })
    };
    let exits = |all: &[Transition]| match all.get(MOST_PARTS) {
        Some(extra) => {
            Err(fault(&extra.go, format!("a state may have {MOST_PARTS} exits at most")))
        }
        None => all.iter().map(exit).collect::<Result<Vec<_>, _>>(),
    };
    let node = |state: &State| {
        if !(0.0..=6000.0).contains(&state.at_least_s) {
            return Err(fault(
                &state.name,
                format!("in `{}`, `at_least_s` must be from 0 to 6000", state.name),
            ));
        }
        let acts = acts(&state.name, &state.acts, (&actions, &compounds))?;
        check_targets(state, &acts)?;
        Ok(Node { acts, exits: exits(&state.exits)? })
    };
    let nodes = design.states.iter().map(node).collect::<Result<_, _>>()?;
    Ok(Network { name, anywhere: exits(&design.anywhere)?, wires, nodes, design })
}
