// All that the table's template is filled from: the screen, and what stands around it.

import { screenOf } from "./routes.js";
import { layoutFor } from "./shared/heads.js";
import { noticeOf, questionOf, statusOf } from "./status.js";

const TABS = ["play", "evening", "records", "more"];

/** @param {App} app */
export function viewOf(app) {
  const screen = screenOf(app);
  const question = questionOf(app, screen);
  const layout = layoutFor(app.device.room, app.game?.sides ?? 2);
  const tabs = TABS.map((tab) => [`at-${tab}`, tab === screen.tab ? "page" : undefined]);
  /** @type {Scope} */
  const scope = {
    [`${screen.name}Screen`]: screen.scope,
    ...statusOf(app, screen),
    title: screen.title,
    goBack: screen.inner && app.device.back,
    notice: screen.name !== "round" && noticeOf(app), // the round has it in its dock
    question,
    inert: question ? "" : undefined,
    stacked: layout === "stacked",
    spacious: layout !== "stacked",
    sideways: layout === "sideways",
    spread: layout === "spread",
    tabs: screen.tab && Object.fromEntries(tabs),
  };
  return { screen, scope };
}
