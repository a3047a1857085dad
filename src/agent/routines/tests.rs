use crate::{
    agent::cases::{self, Chapter},
    files::{DataFolder, Source},
};

fn read(routine: &str) -> Result<Chapter, String> {
    let text = format!("(version: 2, routines: [\n(name: \"Mine\", {routine})])");
    cases::read(&Source { path: "a.ron".into(), text }).map_err(|error| error.to_string())
}

#[test]
fn the_shipped_routines_read_back_as_they_are_written() {
    let shipped = cases::read(&DataFolder::shipped().find("cases/routines.ron").unwrap()).unwrap();
    assert!(shipped.heading.routines.len() > 20);
    assert_eq!(
        cases::read(&Source { path: "a.ron".into(), text: shipped.text("") }).unwrap(),
        shipped
    );
}

#[test]
fn a_routine_that_cannot_be_played_is_reported_with_its_line_and_cause() {
    let crowd = format!("only_if: [], wall: [{}]", "\"winger\",".repeat(12));
    for (routine, cause) in [
        ("only_if: [\"partner(A)\"]", "names an agent"),
        ("only_if: [], taker: \"wingr\", delivery: Shot", "did you mean `winger`?"),
        ("only_if: [], taker: \"number 7\"", "both a `taker` and a `delivery`"),
        ("only_if: [], taker: \"winger\", delivery: Cross", "`target: true`"),
        (&crowd, "parts for 12 players"),
    ] {
        let error = read(routine).unwrap_err();
        assert!(error.starts_with("a.ron:2:") && error.contains(cause), "{error}");
    }
}
