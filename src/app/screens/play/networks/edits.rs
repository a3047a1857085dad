//! Edits that reach across a design: adding, renaming and removing its named parts.

use crate::agent::network::{
    Design,
    written::{Action, Compound, Input, Percept, Sense, State, Transition, same_name},
};

/// Where a transition starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Anywhere,
    State(usize),
}

/// The kinds of thing that have names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Part {
    Percept,
    Action,
    State,
}

pub(super) fn names(design: &Design, part: Part) -> Vec<String> {
    match part {
        Part::Percept => design.percepts.iter().map(|it| it.name.clone()).collect(),
        Part::Action => design.actions.iter().map(|it| it.name.clone()).collect(),
        Part::State => design.states.iter().map(|it| it.name.clone()).collect(),
    }
}

pub(super) fn find_state(design: &Design, name: &str) -> Option<usize> {
    design.states.iter().position(|state| same_name(&state.name, name))
}

pub(super) fn exits(design: &Design, origin: Origin) -> &[Transition] {
    match origin {
        Origin::Anywhere => &design.anywhere,
        Origin::State(index) => &design.states[index].exits,
    }
}

pub(super) fn exits_mut(design: &mut Design, origin: Origin) -> &mut Vec<Transition> {
    match origin {
        Origin::Anywhere => &mut design.anywhere,
        Origin::State(index) => &mut design.states[index].exits,
    }
}

/// Adds a part with a name of its own, and returns its index. Nothing uses it yet.
pub(super) fn add(design: &mut Design, part: Part) -> usize {
    let taken = names(design, part);
    let mut free = (1..).map(|number| format!("{part} {number}"));
    let name = free.find(|name| !taken.iter().any(|it| same_name(it, name))).unwrap_or_default();
    match part {
        Part::Percept => {
            let (from, curve) = (Input::Sense(Sense::Minute), vec![(0.0, 0.0), (90.0, 1.0)]);
            design.percepts.push(Percept { name, from, curve });
        }
        Part::Action => design.actions.push(Compound { name, acts: Vec::new() }),
        Part::State => {
            design.states.push(State { name, acts: Vec::new(), at_least_s: 0.0, exits: Vec::new() })
        }
    }
    taken.len()
}

/// Adds a transition that waits for a percept. It goes before any that is always open, since it
/// would never be tried after one.
pub(super) fn connect(design: &mut Design, origin: Origin, to: usize, percept: usize) {
    let when = design.percepts.get(percept).map(|percept| percept.name.clone());
    let exit = Transition { when, unless: None, above: 0.5, go: design.states[to].name.clone() };
    let exits = exits_mut(design, origin);
    let always = exits.iter().position(|exit| exit.when.is_none() && exit.unless.is_none());
    exits.insert(always.unwrap_or(exits.len()), exit);
}

/// Removes a state and every transition to it.
pub(super) fn remove_state(design: &mut Design, index: usize) {
    let gone = design.states.remove(index).name;
    let own = design.states.iter_mut().map(|state| &mut state.exits);
    for exits in own.chain([&mut design.anywhere]) {
        exits.retain(|exit| !same_name(&exit.go, &gone));
    }
}

/// Renames a part wherever it is named.
pub(super) fn rename(design: &mut Design, part: Part, old: &str, new: &str) -> Result<(), String> {
    if new.trim().is_empty() {
        return Err(format!("every {part} needs a name"));
    }
    if !same_name(old, new) && names(design, part).iter().any(|name| same_name(name, new)) {
        return Err(format!("another {part} is named `{}`", new.trim()));
    }
    for (_, name) in mentions(design).filter(|(kind, name)| *kind == part && same_name(name, old)) {
        new.trim().clone_into(name);
    }
    Ok(())
}

/// Every place in a design where a name stands.
fn mentions(design: &mut Design) -> impl Iterator<Item = (Part, &mut String)> {
    let (mut all, mut acts, mut exits) = (Vec::new(), Vec::new(), Vec::new());
    for Percept { name, from, .. } in &mut design.percepts {
        let inputs = match from {
            Input::Min(names) | Input::Max(names) => names.as_mut_slice(),
            Input::Not(name) => std::slice::from_mut(name),
            _ => &mut [],
        };
        all.extend(inputs.iter_mut().chain([name]).map(|name| (Part::Percept, name)));
    }
    for action in &mut design.actions {
        all.push((Part::Action, &mut action.name));
        acts.extend(&mut action.acts);
    }
    for state in &mut design.states {
        all.push((Part::State, &mut state.name));
        acts.extend(&mut state.acts);
        exits.extend(&mut state.exits);
    }
    for act in acts {
        if let Action::Run(name) = act {
            all.push((Part::Action, name));
        }
    }
    for Transition { when, unless, go, .. } in exits.into_iter().chain(&mut design.anywhere) {
        all.extend(when.iter_mut().chain(unless).map(|name| (Part::Percept, name)));
        all.push((Part::State, go));
    }
    all.into_iter()
}
