// What the page lends to the program: storage, dialogs, pauses and sockets.
// `src/platform/browser/page.rs` is the other side of each export that the program calls.

/** @typedef {{bytes: Uint8Array<ArrayBuffer>, time: number}} Stored */

/** @type {Map<string, Stored>} */
const files = new Map();
/** @type {IDBDatabase | undefined} */
let database;
const otherTabs = new BroadcastChannel("touchline");
const LARGEST_FILE = 512 * 2 ** 20;

/** @param {string} words */
export function warn(words) {
    const line = /** @type {HTMLElement} */ (document.getElementById("trouble"));
    line.textContent = line.title = words;
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function done(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

export async function loadFiles() {
    otherTabs.onmessage = ({ data: [path, file] }) => (file ? files.set(path, file) : files.delete(path));
    try {
        const opening = indexedDB.open("touchline", 1);
        opening.onupgradeneeded = () => opening.result.createObjectStore("files");
        database = await done(opening);
        const store = database.transaction("files").objectStore("files");
        const [paths, all] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
        paths.forEach((path, place) => files.set(String(path), all[place]));
    } catch {
        warn("This browser keeps nothing. Download your work from Your files before you close the page.");
    }
}

/** @param {string} path @param {Stored} [file] */
function store(path, file) {
    const change = database?.transaction("files", "readwrite");
    if (file) {
        files.set(path, file);
        change?.objectStore("files").put(file, path);
    } else {
        files.delete(path);
        change?.objectStore("files").delete(path);
    }
    change?.addEventListener("abort", () => warn(`The browser has no room to keep ${path}. Download it from Your files.`));
    change?.commit();
    otherTabs.postMessage([path, file]);
}

export function storedPaths() {
    return [...files.keys()];
}

/** @param {string} path */
export function inspect(path) {
    const file = files.get(path);
    return new Float64Array(file ? [file.bytes.length, file.time] : []);
}

/** @param {string} path */
export function read(path) {
    return files.get(path)?.bytes;
}

/** @param {string} path @param {Uint8Array<ArrayBuffer>} bytes */
function hand(path, bytes) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes]));
    link.download = path.slice(path.lastIndexOf("/") + 1);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The bytes are the program's, so they are copied. @param {string} path @param {Uint8Array} bytes */
export function write(path, bytes) {
    if (path.startsWith("downloads/")) {
        hand(path, bytes.slice());
    } else {
        store(path, { bytes: bytes.slice(), time: Date.now() });
    }
}

/** @param {string} path */
export function remove(path) {
    store(path);
}

/** @param {string} path */
export function download(path) {
    const file = files.get(path);
    if (file) {
        hand(path, file.bytes);
    }
}

let batches = 0;

/** It is kept, so that its bookmarks are. It replaces no other. @param {string} name @param {Stored} file */
function keepRecording(name, file) {
    for (let copy = 1; ; copy++) {
        const path = `files/recordings/${copy > 1 ? name.replace(/(\.\w+)$/, `-${copy}$1`) : name}`;
        const old = files.get(path)?.bytes;
        if (!old || (old.length === file.bytes.length && old.every((byte, at) => byte === file.bytes[at]))) {
            store(path, file);
            return path;
        }
    }
}

/** Other files that come together lie in a folder of their own, until the page closes. @param {Iterable<File>} given */
async function takeIn(given) {
    const folder = `opened/${++batches}`;
    const paths = [];
    for (const file of given) {
        if (file.size > LARGEST_FILE) {
            warn(`${file.name} is over 512 MB, which is too much for a browser. The download can open it.`);
            continue;
        }
        const taken = { bytes: new Uint8Array(await file.arrayBuffer()), time: Date.now() };
        if (/\.(tlr|review)$/i.test(file.name)) {
            paths.push(keepRecording(file.name, taken));
        } else {
            paths.push(`${folder}/${file.name}`);
            files.set(`${folder}/${file.name}`, taken);
        }
    }
    return paths;
}

/** @param {boolean} several @returns {Promise<File[]>} */
export function ask(several) {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: several });
    return new Promise((resolve) => {
        input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
        input.click();
    });
}

/** @type {string[] | undefined} */
let chosen;
/** @type {string[]} */
const dropped = [];

/** A browser opens no dialog for a gamepad's press. @param {boolean} several */
export async function chooseFiles(several) {
    chosen = undefined;
    chosen = navigator.userActivation?.isActive === false ? [] : await takeIn(await ask(several));
}

export function chosenFiles() {
    return chosen;
}

/** @param {Iterable<File>} given */
export async function drop(given) {
    dropped.push(...(await takeIn(given)));
}

export function droppedFiles() {
    return dropped.splice(0);
}

/** @type {{Suspending?: new (wait: () => Promise<unknown>) => unknown, promising: (call: () => void) => () => Promise<void>}} */
const suspension = /** @type {any} */ (WebAssembly);
/** @type {() => unknown} */
let work;
let [isWorking, isWanted] = [false, false];

export const pause = suspension.Suspending
    ? new suspension.Suspending(() => new Promise((resolve) => setTimeout(resolve)))
    : () => {};

/** @param {() => void} exported */
export function employ(exported) {
    work = suspension.Suspending ? suspension.promising(exported) : exported;
    if (!suspension.Suspending) {
        warn("This browser stands still while a preview or a debrief is worked out. A newer one does not.");
    }
}

export function wakeTheWorker() {
    isWanted = true;
    if (!isWorking) {
        isWorking = true;
        setTimeout(async () => {
            while (isWanted) {
                isWanted = false;
                await work();
            }
            isWorking = false;
        });
    }
}

/** @type {Map<number, {socket?: WebSocket, inbox: Uint8Array[], waiting: Uint8Array<ArrayBuffer>[], fault?: string}>} */
const links = new Map();
let sockets = 0;
/** A page that is hidden reads nothing, and gives the host up when this many have come. */
const LONGEST_INBOX = 4000;

/** @param {string} address @param {number} largest */
export function openSocket(address, largest) {
    /** @type {NonNullable<ReturnType<typeof links.get>>} */
    const link = { inbox: [], waiting: [], fault: undefined };
    links.set(++sockets, link);
    try {
        const socket = (link.socket = new WebSocket(`ws://${address}/`));
        let fault = "nothing answers there";
        socket.binaryType = "arraybuffer";
        socket.onopen = () => {
            fault = "closed";
            link.waiting.splice(0).forEach((bytes) => socket.send(bytes));
        };
        socket.onclose = () => (link.fault ??= fault);
        socket.onmessage = ({ data }) => {
            if (data instanceof ArrayBuffer && data.byteLength <= largest && link.inbox.length < LONGEST_INBOX) {
                link.inbox.push(new Uint8Array(data));
            } else {
                link.fault ??= link.inbox.length < LONGEST_INBOX ? "garbled" : "closed";
                socket.close();
            }
        };
    } catch {
        link.fault = `a page from the internet may not connect to it. Open http://${address} instead`;
    }
    return sockets;
}

/** @param {number} id @param {Uint8Array} bytes */
export function sendOnSocket(id, bytes) {
    const link = links.get(id);
    if (link?.socket?.readyState === WebSocket.OPEN) {
        link.socket.send(bytes.slice());
    } else if (link && !link.fault) {
        link.waiting.push(bytes.slice());
    }
}

/** @param {number} id */
export function receiveOnSocket(id) {
    const link = links.get(id);
    if (link?.fault && link.inbox.length === 0) {
        throw link.fault;
    }
    return link?.inbox.shift();
}

/** @param {number} id */
export function closeSocket(id) {
    links.get(id)?.socket?.close();
    links.delete(id);
}
