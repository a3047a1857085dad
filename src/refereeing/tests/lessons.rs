//! Lessons, the clips in them, and what a hidden answer leaves to be seen.

use std::sync::Arc;

use super::STUDIO;
use crate::{
    analysis::incidents,
    files::{DataFolder, Source, to_text},
    pitch::{Happening, Tick},
    record::{Recorder, Recording},
    refereeing::{
        Excerpt, Kind,
        lesson::{
            Clip, Item, Lesson,
            page::{Reveal, page},
        },
    },
    scenario::{Choices, Setup},
    sim::Match,
};

/// A trip that is given as a free kick and a red card.
fn sending_off() -> Excerpt {
    let choices = Choices { scenario: Some("last-man".to_owned()), ..Choices::default() };
    let mut game = Match::new(Arc::new(Setup::load(&DataFolder::shipped(), &choices).unwrap()), 1);
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut recorder = Recorder::create(file.path(), &game).unwrap();
    while !game.is_over() {
        game.step();
        recorder.add(&game).unwrap();
    }
    recorder.finish().unwrap();
    let recording = Recording::open(file.path()).unwrap();
    let foul =
        incidents(recording.events(), recording.sheets(), &recording.layout().field).remove(0);
    Excerpt::cut(&recording, [foul.key_tick, foul.tick]).unwrap()
}

#[test]
fn an_excerpt_outlives_its_recording_with_its_ruling_and_considerations() {
    let excerpt = sending_off();
    assert_eq!(excerpt.ruling().unwrap().to_string(), "Foul, direct free kick, red card");
    assert!(
        excerpt.considerations().unwrap()[0].starts_with("Uplands 4 carelessly tripped Harbour 9")
    );
}

#[test]
fn a_hidden_excerpt_has_no_ruling_signal_restart_or_missing_player() {
    let (excerpt, tells) = (sending_off(), |it: &Recording| {
        let frames = it.frames_between(Tick(0), it.last_tick()).unwrap();
        let on_the_pitch = |place: usize| frames[place].playing().count();
        [
            it.events().any(|event| !matches!(event.what, Happening::Touch { .. })),
            frames.iter().any(|frame| frame.restart.is_some()),
            frames.iter().any(|frame| frame.officials.iter().any(|it| it.playing)),
            on_the_pitch(frames.len() - 1) < on_the_pitch(0),
        ]
    });
    assert_eq!(tells(&excerpt.open().unwrap()), [true; 4]);
    assert_eq!(tells(&excerpt.hidden().unwrap()), [false; 4]);
}

#[test]
fn the_shipped_lessons_rulings_are_clearly_those_of_the_simulations_referee() {
    let source = Lesson::source(&DataFolder::shipped(), "fouls-and-misconduct").unwrap();
    for item in Lesson::read(&source).unwrap().items {
        let Clip::Staged(staging) = &item.clip else { panic!() };
        let staged =
            staging.play(&STUDIO).unwrap_or_else(|cause| panic!("{}: {cause}", item.title));
        assert_eq!((staged.ruling, staged.is_borderline), (item.ruling, false), "{}", item.title);
    }
}

fn lesson() -> Lesson {
    let mut lesson = Lesson::blank();
    lesson.items.push(Item::new("Last man", sending_off(), Vec::new()).unwrap());
    lesson.items.extend(Item::set_of(Kind::Offside, 1, &STUDIO).unwrap());
    lesson
}

#[test]
fn a_lesson_comes_back_from_its_text_and_a_damaged_clip_is_named() {
    let lesson = lesson();
    let source = |text: String| Source { path: "a.ron".into(), text };
    assert_eq!(Lesson::read(&source(to_text(&lesson))).unwrap(), lesson);
    let error = Lesson::read(&source(to_text(&lesson).replacen("VE9VQ0hMTgo", "VE9VQ0hMTg", 1)))
        .unwrap_err();
    assert!(
        error.to_string().starts_with("a.ron:") && error.to_string().contains("in incident 1"),
        "{error}"
    );
}

#[test]
fn an_exams_page_is_the_same_whatever_the_rulings_titles_and_notes_are() {
    let (lesson, mut other) = (lesson(), lesson());
    for item in &mut other.items {
        (item.ruling, item.title, item.notes) =
            (Default::default(), "Another".to_owned(), "Secret".to_owned());
    }
    assert_eq!(page(&lesson, &[]), page(&other, &[]));
    let reveals = [0; 3].map(|_| Reveal { considerations: Vec::new(), pictures: Vec::new() });
    assert!(page(&other, &reveals).contains("Secret"));
}
