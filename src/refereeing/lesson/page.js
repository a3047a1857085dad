// A pack's page: it keeps the answers as they are given, and saves them as a file.

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const nameField = /** @type {HTMLInputElement} */ (document.getElementById("name"));
const state = /** @type {HTMLElement} */ (document.getElementById("state"));
const sections = [...document.querySelectorAll("section")];
const pack = main.dataset.pack ?? "";

/** @param {HTMLElement} section */
function chosen(section) {
  return [...section.querySelectorAll("input")].filter((input) => input.checked);
}

/** @param {HTMLElement} section */
function isAnswered(section) {
  return chosen(section).length === 3;
}

/**
 * An answer cannot be changed once the right one has been seen.
 * @param {HTMLElement} section
 */
function reveal(section) {
  const answer = /** @type {HTMLElement | null} */ (section.querySelector(".answer"));
  const verdict = section.querySelector(".verdict");
  if (!answer || !verdict) return;
  const given = chosen(section).map((input) => input.value);
  verdict.textContent = given.join(" ") === answer.dataset.ruling ? "Right." : "Not what your instructor gave.";
  answer.hidden = false;
  section.querySelector(".reveal")?.remove();
  section.querySelectorAll("fieldset").forEach((set) => (set.disabled = true));
}

function keep() {
  const answers = sections.map((section) => ({
    given: chosen(section).map((input) => `${input.name}=${input.value}`),
    isRevealed: section.querySelector(".answer:not([hidden])") !== null,
  }));
  for (const section of sections) section.querySelector(".reveal")?.toggleAttribute("disabled", !isAnswered(section));
  try {
    localStorage.setItem(`touchline-${pack}`, JSON.stringify({ name: nameField.value, answers }));
  } catch {
    // Some browsers keep nothing for a page that is a file. The answers then last until it is closed.
  }
}

function restore() {
  try {
    /** @type {{name: string, answers: {given: string[], isRevealed: boolean}[]}} */
    const kept = JSON.parse(localStorage.getItem(`touchline-${pack}`) ?? "");
    nameField.value = kept.name;
    sections.forEach((section, place) => {
      const { given, isRevealed } = kept.answers[place];
      section.querySelectorAll("input").forEach((input) => (input.checked = given.includes(`${input.name}=${input.value}`)));
      if (isRevealed) reveal(section);
    });
  } catch {
    // Nothing has been kept.
  }
  keep();
}

/**
 * FNV-1a, as `AnswerFile::sum` has it.
 * @param {string} text
 */
function sum(text) {
  return [...text].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 0x01000193) >>> 0, 0x811c9dc5);
}

/**
 * One line of text, in quotes.
 * @param {string} text
 */
function quoted(text) {
  return JSON.stringify(text.replace(/[\p{Cc}\p{Cs}]/gu, " ").trim());
}

function save() {
  const open = sections.flatMap((section, place) => (isAnswered(section) ? [] : [place + 1]));
  const name = quoted(nameField.value);
  if (open.length > 0 || name === '""') {
    state.textContent = open.length > 0 ? `Still to answer in full: incident ${open.join(", ")}.` : "Type your name first.";
    return;
  }
  const started = new Date().toISOString().replace(/\.\d+/, "");
  const answers = sections.map(chosen);
  const digits = answers.flat().map((input) => input.dataset.place);
  const lines = answers.map(([decision, restart, card]) => `        (decision: ${decision.value}, restart: ${restart.value}, card: ${card.value}),\n`);
  const text =
    `(\n    version: 1,\n    pack: ${pack},\n    title: ${quoted(document.title)},\n    name: ${name},\n` +
    `    started: "${started}",\n    answers: [\n${lines.join("")}    ],\n    check: ${sum(pack + started + digits.join(""))},\n)\n`;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = `answers${name.replace(/[^\p{L}\p{N}]+/gu, "-")}${pack}.tla`;
  link.click();
  state.textContent = `Saved as ${link.download}, among your downloads. Send that file to your instructor.`;
}

for (const section of sections) {
  section.querySelector(".reveal")?.addEventListener("click", () => {
    reveal(section);
    keep();
  });
  const slow = section.querySelector(".slow");
  slow?.addEventListener("click", () => {
    const isSlow = slow.getAttribute("aria-pressed") !== "true";
    slow.setAttribute("aria-pressed", String(isSlow));
    section.querySelectorAll("video").forEach((video) => (video.playbackRate = isSlow ? 0.25 : 1));
  });
}
main.addEventListener("input", keep);
document.getElementById("save")?.addEventListener("click", save);
restore();
