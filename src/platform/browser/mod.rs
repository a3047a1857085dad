//! The doors to the machine, as a page has them.

pub(crate) mod background;
#[allow(non_snake_case)]
mod page;
pub(crate) mod sockets;
pub(crate) mod storage;

/// A page cannot listen.
pub(crate) mod listener {
    use std::{
        io,
        net::{IpAddr, SocketAddr},
        path::PathBuf,
    };

    use crate::platform::link::Link;

    pub(crate) enum Listener {}

    pub(crate) fn own_addresses() -> Vec<IpAddr> {
        Vec::new()
    }

    impl Listener {
        pub(crate) fn open(_: SocketAddr, _: Option<PathBuf>, _: usize) -> io::Result<Self> {
            Err(io::ErrorKind::Unsupported.into())
        }

        pub(crate) fn address(&self) -> io::Result<SocketAddr> {
            match *self {}
        }

        pub(crate) fn arrivals(&mut self) -> Vec<(IpAddr, Box<dyn Link>)> {
            match *self {}
        }
    }
}

/// What stands in for other programs: the browser's own dialogs and downloads.
pub(crate) mod programs {
    use std::{
        ffi::OsString,
        io,
        path::{Path, PathBuf},
    };

    use super::{page, storage::key};

    const NEEDS_THE_DOWNLOAD: &str = "A browser cannot make video. That needs the download, which is linked at the foot of this page.";

    pub(crate) fn touchline(_: impl IntoIterator<Item = OsString>) -> Result<(), String> {
        Err(NEEDS_THE_DOWNLOAD.to_owned())
    }

    pub(crate) fn scratch_folder() -> Result<tempfile::TempDir, String> {
        Err(NEEDS_THE_DOWNLOAD.to_owned())
    }

    pub(crate) fn show(path: &Path) -> io::Result<()> {
        page::download(&key(path));
        Ok(())
    }

    pub(crate) fn web_build() -> Option<PathBuf> {
        None
    }

    pub(crate) fn choose_files(several: bool) {
        page::chooseFiles(several);
    }

    /// Where the chosen files now are, once the dialog has closed.
    pub(crate) fn chosen_files() -> Option<Vec<PathBuf>> {
        Some(page::chosenFiles()?.into_iter().map(PathBuf::from).collect())
    }

    pub(crate) fn dropped_files() -> Vec<PathBuf> {
        page::droppedFiles().into_iter().map(PathBuf::from).collect()
    }
}
