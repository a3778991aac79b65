// The front page's list of this phone's scorebooks. Showing it asks the computer about none of them.
import { saveAsFile } from "../book/file.js";
import { namesInBrief } from "../screens/voice.js";
import { bind } from "./bind.js";
import { doorOf, endStay, isOnceForgotten } from "./door.js";
import { handOver } from "./files.js";
import { fileOlderLinks } from "./older_links.js";
import {
  bookCalled,
  dropTraces,
  listed,
  listScorebooks,
  openScorebook,
  workingLink,
} from "./scorebooks.js";

/** @typedef {"forget" | "partial" | "failed"} Asking */

const LONG_PATIENCE = 20_000; // milliseconds

const template = /** @type {HTMLTemplateElement} */ (document.getElementById("scorebooks"));
const root = /** @type {HTMLElement} */ (template.content.children[0]);
const dialog = /** @type {HTMLDialogElement} */ (root.querySelector("dialog"));
const update = bind(root);

/** @type {Set<string>} those whose links were found not to work */
const gone = new Set();
/** @type {{ about: Asking, one: Listed } | undefined} */
let question;
let hasForgotten = isOnceForgotten();

function drawList() {
  const scorebooks = listScorebooks().map(cardOf);
  const asked = question && {
    ...cardOf(question.one),
    toForget: question.about === "forget",
    isPartial: question.about === "partial",
    hasFailed: question.about === "failed",
  };
  update({
    scorebooks,
    any: scorebooks.length > 0,
    asked,
    hasForgotten,
    close: () => dialog.close(),
  });
  if (!root.isConnected) template.before(root);
}

/** @type {(one: Listed) => Scope} */
const cardOf = (one) => ({
  players: namesInBrief(one.players),
  noPlayers: !one.players.length,
  started: new Date(one.started).toLocaleString(template.dataset.locale, {
    dateStyle: "medium",
    timeStyle: "short",
  }),
  unsent: one.hasOnlyCopy,
  sent: !one.hasOnlyCopy,
  hasLink: !!one.link,
  isGone: gone.has(one.id),
  lacksLink: !one.link,
  open: () => openOne(one),
  save: () => save(one, { evenInPart: false }),
  savePart: () => save(one, { evenInPart: true }),
  askToForget: () => askToForget(one),
  forget: () => forget(one),
});

/** @type {(about: Asking, one: Listed) => void} */
function ask(about, one) {
  question = { about, one };
  drawList();
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("h2")?.focus();
}

/** @param {Listed} one */
async function openOne({ id, link }) {
  if (!link || (await openScorebook(link))) return;
  gone.add(id);
  drawList();
}

/** @type {(one: Listed, how: { evenInPart: boolean }) => Promise<void>} */
async function save(one, { evenInPart }) {
  const book = bookCalled(one.id);
  await book.store.load();
  if (!book.isWhole && !evenInPart) return ask("partial", one);
  dialog.close();
  await saveAsFile(book, handOver);
}

/** @param {Listed} one */
async function askToForget({ id }) {
  const book = bookCalled(id);
  await book.store.load(); // some play may be only in the database
  ask("forget", listed(id, book));
}

/** @param {Listed} one */
async function forget(one) {
  dialog.close();
  hasForgotten = await bookCalled(one.id).forget(() => endStay(one.id));
  if (!hasForgotten) return ask("failed", one);
  dropTraces(one.id);
  drawList();
}

/**
 * The computer says which one this phone has deleted. If its reply was lost, the link will have
 * stopped working. That has other causes too, so it is not enough to delete unsent play.
 */
async function forgetDeleted() {
  for (const one of listScorebooks()) {
    const wasAsked = doorOf(one.id)?.deleting && !one.hasOnlyCopy;
    const isGone = wasAsked && one.link && !(await workingLink(one.link, LONG_PATIENCE));
    if (isGone || one.id === template.dataset.deleted) await forget(one);
  }
}

function followAnotherTab() {
  const one = question?.one;
  if (one && !one.hasOnlyCopy && listed(one.id).hasOnlyCopy) dialog.close(); // it is untrue now
  drawList();
}

async function start() {
  await fileOlderLinks();
  await forgetDeleted();
  const [only, another] = listScorebooks();
  if (only?.link && !another && !location.search && !hasForgotten) {
    const working = await workingLink(only.link);
    if (working) return location.replace(working);
    gone.add(only.id);
  }
  drawList();
  if (hasForgotten) history.replaceState(null, "", "?list"); // it may not be true on Back
  if (location.search === "?start") document.getElementById("start")?.scrollIntoView();
  addEventListener("pageshow", drawList);
  addEventListener("storage", ({ key }) => key === "probe" || followAnotherTab());
}

start();
