// What the table's page does once its scorebook is forgotten, here or on another page.
import { callServer } from "../book/call.js";
import { ONCE_FORGOTTEN, wasLastStay } from "./door.js";
import { dropTraces, forgettingOf } from "./scorebooks.js";

/**
 * With the computer away there is no front page to go to, and this one says what has happened.
 * @param {App} app
 */
export async function leaveForGood({ about, sync }, { tellOthers = true } = {}) {
  await dropTraces(about.book, { link: new URL(".", sync.url).pathname, tellOthers });
  if (await callServer(sync.url, {})) location.replace(ONCE_FORGOTTEN);
  else history.replaceState(null, "", ONCE_FORGOTTEN);
}

/**
 * Another page has forgotten the scorebook, and this one would store it all again.
 * @param {App} app
 */
export async function forgetHereToo(app) {
  if (app.book.isForgotten || !(await app.book.forget())) return;
  app.device.redraw();
  leaveForGood(app, { tellOthers: false });
}

/** @param {App} app */
export function listenForForgetting(app) {
  const id = app.about.book;
  forgettingOf(id).onmessage = ({ data: stay }) => wasLastStay(id, stay) && forgetHereToo(app);
  // A page that Back wakes may have missed that.
  addEventListener("pageshow", () => wasLastStay(id) && forgetHereToo(app));
}
