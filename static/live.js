// Runs on every page of a scorebook: once a second, while visible, it sends and catches up.
import { settleLateDrafts } from "./late.js";
import { deliver, sending } from "./outbox.js";
import { $, $$, announce, ask, parse, show } from "./page.js";
import "./round.js";

let timer, busy;

async function tick() {
  clearTimeout(timer);
  if (document.hidden || busy) return;
  busy = true;
  const began = Date.now();
  const away = await deliver()
    .then(follow)
    .then(
      () => false,
      () => true,
    );
  $("#away").hidden = !away;
  busy = false;
  timer = setTimeout(tick, Math.max(100, began + 1000 - Date.now()));
}

async function follow() {
  const { body } = document;
  if (!body.dataset.version || document.hidden) return;
  const poll = await ask(`${body.dataset.home}version`);
  if (poll.status === 404) return location.reload(); // the link has been replaced
  if (poll.status !== 200) throw new Error("away");
  if (poll.text !== body.dataset.version) {
    if (document.hidden || sending) return;
    const { status, text } = await ask(location.href);
    if (body !== document.body || sending) return;
    if (status !== 200 && status !== 404) throw new Error("away");
    update(parse(text));
  }
  await settleLateDrafts();
}

function update(page) {
  const { dataset } = document.body;
  if (page.body.dataset.state !== dataset.state) return show(page);
  const next = $("#next-game", page);
  if (next && !$("#next-game") && !$(".late")) return location.assign(next.getAttribute("href"));
  dataset.version = page.body.dataset.version;
  document.title = page.title;
  const gist = (part) => part.textContent + $$("form", part).map((f) => f.getAttribute("action"));
  for (const part of $$("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (gist(fresh) !== gist(part)) part.replaceWith(fresh);
  }
  announce("refreshed");
}

function wake() {
  if (!document.hidden && $(".board, .scoring")) navigator.wakeLock?.request().catch(() => {});
  tick();
}

// Back can restore a stale page whatever its headers say.
for (const event of ["pageshow", "visibilitychange", "online"]) addEventListener(event, wake);
addEventListener("click", ({ target }) => {
  if (!target.closest(".menu")) $(".menu").open = false;
});
addEventListener("keydown", ({ key }) => {
  if (key === "Escape") $(".menu").open = false;
});
document.cookie = `utc-offset=${-new Date().getTimezoneOffset()};path=/;samesite=lax`;
tick();
