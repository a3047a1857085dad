//! What the page lends to the program. `assets/web/platform.js` is the other side of each of these.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./platform.js")]
extern "C" {
    pub(super) fn storedPaths() -> Vec<String>;
    /// Its size in bytes and its time in milliseconds, or nothing.
    pub(super) fn inspect(path: &str) -> Vec<f64>;
    pub(super) fn read(path: &str) -> Option<Vec<u8>>;
    pub(super) fn write(path: &str, bytes: &[u8]);
    pub(super) fn remove(path: &str);
    pub(super) fn download(path: &str);

    pub(super) fn chooseFiles(several: bool);
    /// Nothing while the person is still choosing.
    pub(super) fn chosenFiles() -> Option<Vec<String>>;
    pub(super) fn droppedFiles() -> Vec<String>;

    pub(super) fn wakeTheWorker();

    pub(super) fn openSocket(address: &str, largest: usize) -> u32;
    pub(super) fn sendOnSocket(socket: u32, bytes: &[u8]);
    /// It throws the name of what has broken.
    #[wasm_bindgen(catch)]
    pub(super) fn receiveOnSocket(socket: u32) -> Result<Option<Vec<u8>>, JsValue>;
    pub(super) fn closeSocket(socket: u32);
}

// The browser can suspend only a call that it makes itself, with no binding between.
#[link(wasm_import_module = "./platform.js")]
unsafe extern "C" {
    pub(super) safe fn pause();
}
