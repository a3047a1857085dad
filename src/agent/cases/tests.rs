use proptest::prelude::*;
use strum::VariantArray;

use super::*;
use crate::cbr::{Labels, Term};
use crate::{agent::context::vocabulary::OBJECTS, cbr::Agent};

fn claim(text: &str) -> Result<Claim, String> {
    Claim::try_from(text.to_owned())
}

/// The error for a file whose one case, on lines 2 to 5, has these parts.
fn error(only_if: &str, like: &str, plan: &str) -> String {
    let text = format!(
        "(version: 1, cases: [\n(name: \"Test\",\nonly_if: [{only_if}],\nlike: {{{like}}},\nplan: [{plan}]),\n])"
    );
    read(&Source { path: "mine.ron".into(), text }).unwrap_err().to_string()
}

#[test]
fn a_broken_case_is_reported_with_file_line_and_cause() {
    let (like, plan) = ("\"hasBall(me)\": 1", "\"shoot\"");
    for (found, line, cause) in [
        (
            error("\"hasBal(me)\"", like, plan),
            3,
            "unknown predicate `hasBal`; did you mean `hasBall`?",
        ),
        (error("\"zone(me) is midfield\"", like, plan), 3, "never `midfield`"),
        (error("\"distance(me) is near\"", like, plan), 3, "takes two arguments"),
        (error("\"partner(Z)\"", like, plan), 3, "`Z` is not an agent"),
        (error("", "\"hasBall(me)\": -1", plan), 4, "not -1"),
        (error("", "\"hasBall(me)\": NaN", plan), 4, "not NaN"),
        (error("", "", plan), 2, "0 weighted perceptions"),
        (error("", &format!("{like}, {like}"), plan), 4, "twice"),
        (error("", like, "\"pas to A\""), 5, "did you mean `pass to A`?"),
        (error("", "\"partner(A)\": 1", "\"pass to A\""), 2, "agent A is unbound"),
        (error("", like, "\"cover while watching A\""), 2, "agent A is unbound"),
        (
            error("", like, "\"cover while calling for suport\""),
            5,
            "did you mean `calling for support`?",
        ),
        (error("\"partner(B)\"", like, "\"mark B\""), 2, "add \"not partner(B)\""),
    ] {
        assert!(
            found.starts_with(&format!("mine.ron:{line}:")) && found.contains(cause),
            "{found}"
        );
    }
}

#[test]
fn letter_case_and_spacing_do_not_matter() {
    let clean = claim("distance(me, A) is close or near");
    for text in ["Distance( ME,a )  IS Close, Near", " distance (me, A) = near or close "] {
        assert_eq!(claim(text), clean, "{text}");
    }
    assert_eq!(claim("not isMarked(A)"), claim("isMarked(A) is false"));
    assert_eq!(claim("lane(A) is not blocked"), claim("lane(A) is tight or open"));
}

#[test]
fn every_step_reads_back_as_it_is_written() {
    for &skill in Skill::VARIANTS {
        let text = skill.phrase().replace('_', "B") + " while calling as third man and watching C";
        assert_eq!(Step::try_from(text.to_uppercase()).unwrap().to_string(), text);
    }
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn every_claim_reads_back_as_it_is_written(
        predicate in proptest::sample::select(Predicate::VARIANTS),
        (agent, object, swapped) in (0..4_u8, 0..OBJECTS.len(), any::<bool>()),
        labels in 1..=u8::MAX,
    ) {
        let labels = Labels((labels & u8::MAX >> (8 - predicate.labels().len())).max(1));
        let mut terms = [Term::Agent(Agent(agent)), Term::Fixed(OBJECTS[object].1)];
        terms.rotate_left(swapped.into());
        terms[predicate.arity()..].fill(Term::UNUSED);
        let written = Claim(Perception { predicate: predicate.into(), terms, labels });
        prop_assert_eq!(claim(&written.to_string()), Ok(written));
    }

    #[test]
    fn any_text_is_either_a_claim_or_an_error_that_says_something(text in "(not |is |zone|lane|\\(|\\)|me|A|,| |é){0,8}") {
        match claim(&text) {
            Ok(read) => prop_assert_eq!(claim(&read.to_string()), Ok(read)),
            Err(cause) => prop_assert!(cause.contains('`')),
        }
    }
}
