//! Other programs. None is started through a shell, so an argument stays an argument.

use std::{
    ffi::OsString,
    io,
    path::Path,
    process::{Command, Stdio},
};

/// Runs one of Touchline's own commands to its end. The error is what it said.
pub(crate) fn touchline(arguments: impl IntoIterator<Item = OsString>) -> Result<(), String> {
    let run = |own| Command::new(own).args(arguments).stdin(Stdio::null()).output();
    let ended = std::env::current_exe().and_then(run).map_err(|cause| cause.to_string())?;
    let said = String::from_utf8_lossy(&ended.stderr);
    let last = said.lines().next_back().map_or(ended.status.to_string(), str::to_owned);
    if ended.status.success() { Ok(()) } else { Err(last) }
}

/// Opens a file or a folder as a double click on it would.
pub(crate) fn show(path: &Path) -> io::Result<()> {
    let opener = match std::env::consts::OS {
        "windows" => "explorer",
        "macos" => "open",
        _ => "xdg-open",
    };
    let mut child = Command::new(opener).arg(std::path::absolute(path)?).spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(())
}

/// The folder of the browser's build, if it lies beside this program as it does in a download.
pub(crate) fn web_build() -> Option<std::path::PathBuf> {
    Some(std::env::current_exe().ok()?.with_file_name("web"))
        .filter(|it| it.join("index.html").is_file())
}

/// For what another program is to read. It is removed when it is dropped.
pub(crate) fn scratch_folder() -> Result<tempfile::TempDir, String> {
    tempfile::tempdir().map_err(|cause| cause.to_string())
}
