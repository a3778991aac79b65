// Earlier releases filed no link under its scorebook, but each kept page says whose it is.
import { doorOf, dropOlderLink, olderLink, rememberLink, scorebookIds } from "./door.js";
import { dropKeptPage, keptPages, scorebookOf } from "./kept.js";
import { workingLink } from "./scorebooks.js";

export async function fileOlderLinks() {
  const last = olderLink();
  if (last) await fileLastLink(last);

  const lacking = scorebookIds().filter((id) => !doorOf(id));
  if (!lacking.length) return;
  const latestFirst = (await keptPages()).reverse();
  for (const id of lacking) {
    const page = latestFirst.find((kept) => kept.id === id);
    if (page) rememberLink(id, page.link);
  }
}

/**
 * A dead link is kept only for a scorebook that is still on this phone.
 * @param {string} link
 */
async function fileLastLink(link) {
  const page = await fetch(`${link}table`, { cache: "force-cache" }).catch(() => undefined);
  if (!page?.ok) return;
  const id = (await scorebookOf(page)) ?? "";
  const isOfUse = scorebookIds().includes(id) || (await workingLink(link));
  if (!isOfUse) dropKeptPage(link);
  else if (id && !doorOf(id)) rememberLink(id, link);
  dropOlderLink();
}
