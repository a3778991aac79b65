// A link to a page that needs the computer first asks whether it is there.

/**
 * @param {() => Promise<boolean>} reachable
 * @param {() => void} refuse
 */
export function guardLinks(reachable, refuse) {
  addEventListener("click", async (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!link || link.hash || link.origin !== location.origin || link.download) return;
    if (elsewhere || event.defaultPrevented) return;
    event.preventDefault();
    if (await reachable()) location.assign(link.href);
    else refuse();
  });
}
