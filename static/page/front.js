// The front page leads a browser on to the link that it has had, if that still works.
import { callServer } from "../book/call.js";
import { rememberedLink } from "./door.js";

/** @param {string} link */
async function leadOn(link) {
  const reply = await callServer(`${link}sync`, {});
  const working = reply?.scorekeeper === 200 ? link : reply?.link;
  if (working) location.replace(working);
}

const link = rememberedLink();
if (link) leadOn(link);
