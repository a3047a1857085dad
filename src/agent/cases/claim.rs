//! Perceptions in words: `distance(me, A) is near or medium`, `not isMarked(A)`.

use std::{cell::RefCell, collections::HashMap, fmt};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{
    agent::context::{Predicate, vocabulary::OBJECTS},
    cbr::{Agent, Label, Labels, MAX_AGENTS, Perception, PredicateId, Slot, Term},
    files::suggestion,
};

/// A large base repeats a few hundred claims millions of times, so this many are remembered.
const REMEMBERED: usize = 4096;

/// A perception, as it is read and written.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Claim(pub Perception);

impl From<Claim> for String {
    fn from(claim: Claim) -> Self {
        claim.to_string()
    }
}

/// A predicate of fixed objects, with no label: `distance(me, ball)`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Question(pub PredicateId, pub [Slot; 2]);

pub(crate) fn letter(agent: Agent) -> char {
    char::from(b'A' + agent.0)
}

pub(super) fn agent(word: &str) -> Option<Agent> {
    let [letter] = word.as_bytes() else { return None };
    let index = letter.to_ascii_uppercase().checked_sub(b'A')?;
    (usize::from(index) < MAX_AGENTS).then_some(Agent(index))
}

fn term(word: &str) -> Result<Term, String> {
    let object = || OBJECTS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    agent(word).map(Term::Agent).or_else(|| Some(Term::Fixed(object()?.1))).ok_or_else(|| {
        let names = OBJECTS.map(|(name, _)| name);
        format!(
            "`{word}` is not an agent from A to D, nor one of {}{}",
            names.join(", "),
            suggestion(word, names)
        )
    })
}

/// Reads `name` or `name(terms)`, and returns what follows.
fn subject(text: &str) -> Result<(Predicate, [Term; 2], &str), String> {
    let end = text.find(|c: char| c == '(' || c.is_whitespace()).unwrap_or(text.len());
    let (predicate, rest) = (Predicate::named(&text[..end])?, text[end..].trim_start());
    let (inside, rest) = match rest.strip_prefix('(') {
        Some(opened) => opened.split_once([')']).ok_or_else(|| format!("`{text}` lacks a `)`"))?,
        None => ("", rest),
    };
    let words = inside.split([',']).map(str::trim).filter(|word| !word.is_empty());
    let words: SmallVec<[_; 2]> = words.collect();
    if words.len() != predicate.arity() {
        let wanted = ["no arguments", "one argument", "two arguments"][predicate.arity()];
        return Err(format!("`{}` takes {wanted}", predicate.name()));
    }
    let mut terms = [Term::UNUSED; 2];
    for (place, word) in terms.iter_mut().zip(words) {
        *place = term(word)?;
    }
    if predicate.arity() == 2 && terms[0] == terms[1] {
        return Err(format!("`{text}` compares something with itself"));
    }
    Ok((predicate, terms, rest))
}

impl TryFrom<String> for Question {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match subject(text.trim())? {
            (predicate, [Term::Fixed(first), Term::Fixed(second)], "") => {
                Ok(Self(predicate.into(), [first, second]))
            }
            _ => {
                Err(format!("`{text}` must name no agent and no label, like `distance(me, ball)`"))
            }
        }
    }
}

impl TryFrom<String> for Claim {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        thread_local!(static READ: RefCell<HashMap<String, Claim>> = RefCell::default());
        READ.with_borrow_mut(|read| {
            if let Some(&claim) = read.get(&text) {
                return Ok(claim);
            }
            let claim = Self::read(&text)?;
            if read.len() < REMEMBERED {
                read.insert(text, claim);
            }
            Ok(claim)
        })
    }
}

impl Claim {
    /// A claim that the program itself spells out.
    pub(crate) fn known(text: &str) -> Perception {
        Self::read(text).expect("the program's own claims are well formed").0
    }

    fn read(text: &str) -> Result<Self, String> {
        let is = |word: &str, expected: &str| word.eq_ignore_ascii_case(expected);
        let (mut negated, text) = match text.trim().split_once(char::is_whitespace) {
            Some((first, rest)) if is(first, "not") => (true, rest.trim_start()),
            _ => (false, text.trim()),
        };
        let (predicate, terms, rest) = subject(text)?;
        let mut words = rest.split([' ', '\t', ',']).filter(|word| !word.is_empty()).peekable();
        let mut labels = 0;
        if words.next_if(|word| is(word, "is") || *word == "=").is_some() {
            negated ^= words.next_if(|word| is(word, "not")).is_some();
            for word in words.filter(|word| !is(word, "or")) {
                labels |= Labels::only(predicate.label(word)?).0;
            }
        } else if predicate.is_yes_or_no() && words.next().is_none() {
            labels = Labels::only(Label(1)).0;
        }
        let all = u8::MAX >> (8 - predicate.labels().len());
        if labels == 0 {
            return Err(format!(
                "`{text}` must go on with `is` and one of {}",
                predicate.labels().join(", ")
            ));
        }
        if negated && labels == all {
            return Err(format!("`{text}` rules out every label, so it can never hold"));
        }
        let labels = Labels(if negated { all & !labels } else { labels });
        Ok(Self(Perception { predicate: predicate.into(), terms, labels }))
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Perception { predicate, terms, labels } = self.0;
        let predicate = Predicate::from(predicate);
        let plain = predicate.is_yes_or_no() && labels.0 != 0b11;
        if plain && !labels.contains(Label(1)) {
            f.write_str("not ")?;
        }
        f.write_str(predicate.name())?;
        for (term, before) in terms.iter().take(predicate.arity()).zip(["(", ", "]) {
            f.write_str(before)?;
            match *term {
                Term::Agent(agent) => write!(f, "{}", letter(agent))?,
                Term::Fixed(slot) => {
                    f.write_str(
                        OBJECTS.iter().find(|object| object.1 == slot).map_or("?", |o| o.0),
                    )?;
                }
            }
        }
        if predicate.arity() > 0 {
            f.write_str(")")?;
        }
        if plain {
            return Ok(());
        }
        let (count, held) = (predicate.labels().len() as u32, labels.0.count_ones());
        let by_exception = held > 2 && held + 1 == count;
        let mut before = if by_exception { " is not " } else { " is " };
        for (name, label) in predicate.labels().iter().zip(0..) {
            if labels.contains(Label(label)) != by_exception {
                f.write_str(std::mem::replace(&mut before, " or "))?;
                f.write_str(name)?;
            }
        }
        Ok(())
    }
}
