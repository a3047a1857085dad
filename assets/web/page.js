// Loads the program behind a progress bar, and works the bar at the foot of the page.

import { ask, download, drop, employ, loadFiles, remove, storedPaths } from "./platform.js";

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const canvas = find("canvas");

/** @param {unknown} words */
function fail(words) {
    find("#loading").hidden = false;
    find("progress").hidden = true;
    const home = Object.assign(document.createElement("a"), { href: location.pathname, textContent: "Start afresh" });
    find("#loading p").replaceChildren(`${words} `, home);
}

/** It is unpacked here, so that it is small whatever serves it. */
async function fetchProgram() {
    const response = await fetch("touchline.wasm.gz");
    if (!response.ok || !response.body) {
        throw new Error(`the program was not sent (${response.status})`);
    }
    const bar = /** @type {HTMLProgressElement} */ (find("progress"));
    [bar.max, bar.value] = [Number(document.body.dataset.bytes), 0];
    const counted = new TransformStream({
        transform(chunk, out) {
            bar.value += chunk.length;
            out.enqueue(chunk);
        },
    });
    const bytes = response.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"));
    return new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
}

/** @param {string} label @param {(pressed: HTMLButtonElement) => void} act */
function button(label, act) {
    const made = Object.assign(document.createElement("button"), { type: "button", textContent: label });
    made.onclick = () => act(made);
    return made;
}

function listFiles() {
    const rows = storedPaths().filter((path) => path.startsWith("files/")).sort().map((path) => {
        const row = document.createElement("li");
        const erase = button("Delete", (pressed) => {
            if (pressed.textContent === "Delete") {
                pressed.textContent = "Really delete";
            } else {
                remove(path);
                row.remove();
            }
        });
        row.append(button(path.slice("files/".length), () => download(path)), erase);
        return row;
    });
    find("ul").replaceChildren(...rows);
    /** @type {HTMLDialogElement} */ (find("dialog")).showModal();
}

async function start() {
    if (!document.createElement("canvas").getContext("webgl2")) {
        return fail("This browser has no WebGL2, which Touchline draws with. The download does not need it.");
    }
    const bindings = "./touchline.js";
    const [program, response] = await Promise.all([import(bindings), fetchProgram(), loadFiles()]);
    employ((await program.default({ module_or_path: response })).work);
    const asked = Object.fromEntries(new URLSearchParams(location.search));
    if ("benchmark" in asked) {
        return fail(`The simulation runs at ${Math.round(program.benchmark(90))} times real time.`);
    }
    if (asked.join === "") {
        asked.join = `${location.hostname}:${location.port || 80}`;
    }
    // The window's title is put on the canvas.
    new MutationObserver(() => {
        document.title = canvas.getAttribute("alt") ?? "Touchline";
        find("#loading").hidden ||= document.title.includes("|");
    }).observe(canvas, { attributeFilter: ["alt"] });
    try {
        program.open(asked);
    } catch (cause) {
        return fail(`This link cannot be opened: ${cause}.`);
    }
    canvas.focus();
}

find("#open").onclick = () => ask(true).then(drop).then(() => canvas.focus());
find("#list").onclick = listFiles;
find("dialog").onclose = () => canvas.focus();
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
    event.preventDefault();
    drop([...(event.dataTransfer?.files ?? [])]);
});
addEventListener("error", () => fail("Touchline has stopped. Your saved work is kept."));
start().catch((cause) => fail(`Touchline did not load: ${cause.message ?? cause}.`));
