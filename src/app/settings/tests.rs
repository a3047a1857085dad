//! Settings to the disk and back.

use std::fs;

use bevy::prelude::*;

use super::{Settings, SettingsFile};
use crate::{
    app::{input::Action, viewer::quality::Quality},
    files::DataFolder,
};

#[test]
fn the_sample_opens_and_a_change_is_there_at_the_next_start() {
    let folder = tempfile::tempdir().unwrap();
    let data = DataFolder::at(folder.path());
    fs::write(
        folder.path().join("settings.ron"),
        include_str!("../../../tests/samples/v1/settings.ron"),
    )
    .unwrap();
    let (mut settings_file, mut settings) = SettingsFile::open(&data);
    assert_eq!((settings_file.problem.as_deref(), settings.quality), (None, Some(Quality::Medium)));
    assert_eq!(settings.bindings.of(Action::Shoot).key, Some(KeyCode::KeyO));
    settings.bindings.bind(Action::Tackle, GamepadButton::South, |it| &mut it.pad);
    settings_file.keep(&settings);
    assert_eq!(SettingsFile::open(&data).1, settings);
}

#[test]
fn a_key_that_is_taken_changes_places() {
    let mut bindings = Settings::default().bindings;
    bindings.bind(Action::Pass, KeyCode::KeyL, |it| &mut it.key);
    assert_eq!([Action::Pass, Action::Shoot].map(|it| bindings.key(it)), ["L", "J"]);
    bindings.bind(Action::Pass, KeyCode::KeyJ, |it| &mut it.key);
    assert_eq!(bindings, default());
}

#[test]
fn a_newer_or_absurd_file_is_named_and_never_overwritten() {
    for (text, cause) in
        [("(version: 4)", "version 4"), ("(version: 1,\ntext_percent: 0)", "settings.ron:2:1")]
    {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        fs::write(&path, text).unwrap();
        let (mut settings_file, settings) = SettingsFile::open(&DataFolder::at(folder.path()));
        settings_file.keep(&Settings { minimap: false, ..settings });
        assert!(settings_file.problem.unwrap().contains(cause));
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}
