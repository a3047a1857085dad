use std::fs;

use super::{Command::*, *};
use crate::{agent::network::Design, pitch::Vec2, scenario::drill::Drill};

fn data() -> (tempfile::TempDir, DataFolder) {
    let folder = tempfile::tempdir().unwrap();
    let data = DataFolder::at(folder.path());
    (folder, data)
}

fn open<T: Editable>(data: &DataFolder, name: &str) -> Document<T> {
    Document::open(&source::<T>(data, name).unwrap(), data).unwrap()
}

#[test]
fn a_drag_is_one_step_to_undo_and_a_new_edit_ends_what_could_be_redone() {
    let mut drill = Document::new(Drill::blank(), &DataFolder::shipped());
    (1..=5_u8).for_each(|x| drill.value.ball.at.x = x.into());
    drill.end_edit();
    drill.value.cones.push(Vec2::ONE);
    assert_eq!([Undo, Undo, Undo].map(|it| drill.obey(&it)), [true, true, false]);
    assert_eq!(drill.value, Drill::blank());
    assert!(drill.obey(&Redo) && drill.value.ball.at.x == 5.0);
    drill.value.name.push('!');
    assert!(!drill.obey(&Redo));
}

#[test]
fn unsaved_work_outlives_a_crash_until_it_is_saved_and_replaces_no_other_file_unasked() {
    let (_folder, data) = data();
    let mut drill = open::<Drill>(&data, "rondo-4v2");
    drill.value.success.clear();
    drill.end_edit();
    let mut rescued =
        Document::<Drill>::rescued(&Document::<Drill>::rescues(&data)[0], &data).unwrap();
    assert_eq!(rescued.value, drill.value);
    rescued.value.name = "My rondo".to_owned();
    assert!(rescued.obey(&Save) && rescued.path().unwrap().ends_with("config/drills/my-rondo.ron"));
    assert!(Document::<Drill>::rescues(&data).is_empty());
    drill.value.name = "my Rondo".to_owned();
    assert_eq!([Save, Save].map(|it| drill.obey(&it)), [false, true]);
}

#[test]
fn an_edited_shipped_drill_is_saved_beside_the_original() {
    let (_folder, data) = data();
    for name in DataFolder::shipped().names_in("drills") {
        let original = open::<Drill>(&data, &name).value;
        let paths = [0, 1].map(|_| {
            let mut copy = open::<Drill>(&data, &name);
            copy.value.cones.push(Vec2::ONE);
            [0, 1].map(|_| copy.obey(&Save).then(|| copy.path().unwrap().to_owned()).unwrap())
        });
        assert!(paths[0][0] == paths[0][1] && paths[0] != paths[1], "{paths:?}");
        assert_eq!(open::<Drill>(&data, &name).value, original);
    }
}

#[test]
fn a_file_is_renamed_exported_deleted_when_asked_twice_and_imported_again() {
    let (folder, data) = data();
    let (mut drill, elsewhere) =
        (Document::new(Drill::blank(), &data), folder.path().join("a.ron"));
    let own = || fs::read_dir(folder.path().join("config/drills")).unwrap().count();
    assert_eq!([Rename, Save, Rename].map(|it| drill.obey(&it)), [false, true, false]);
    drill.value.name = "Tuesday".to_owned();
    assert!(drill.obey(&Rename) && drill.path().unwrap().ends_with("tuesday.ron") && own() == 1);
    assert_eq!(
        [Delete, Export(elsewhere.clone()), Delete].map(|it| drill.obey(&it)),
        [false, true, false]
    );
    assert!(drill.obey(&Delete) && own() == 0 && Document::<Drill>::rescues(&data).is_empty());
    let mut other = open::<Drill>(&data, "rondo-4v2");
    assert!(other.obey(&Import(elsewhere.clone())) && other.value == drill.value);
    fs::write(&elsewhere, "a shopping list").unwrap();
    assert!(!other.obey(&Import(elsewhere.clone())) && !other.obey(&Export(elsewhere.clone())));
    assert_eq!(fs::read_to_string(elsewhere).unwrap(), "a shopping list");
}

#[test]
fn a_network_takes_a_shipped_ones_place_until_that_is_restored_and_is_rescued_too() {
    let (_folder, data) = data();
    let mut network = open::<Design>(&data, "strategy");
    network.value.about = "Mine".to_owned();
    network.end_edit();
    let mut later = open::<Design>(&data, "strategy");
    assert!(later.obey(&Resume(Document::<Design>::rescues(&data).remove(0))) && later.obey(&Save));
    assert_eq!(open::<Design>(&data, "strategy").value.about, "Mine");
    assert!(later.obey(&RestoreShipped) && later.obey(&Save));
    assert!(DataFolder::is_shipped(&source::<Design>(&data, "strategy").unwrap()));
    for name in ["", "../", "None"] {
        *later.name() = name.to_owned();
        assert!(!later.obey(&Save), "{name}");
    }
}
