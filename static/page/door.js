// The link that this browser had last. Unlike a cookie, storage goes to no other port, and is sent
// to nobody.

/** @param {string} link */
export function rememberLink(link) {
  try {
    localStorage.setItem("link", link);
  } catch {
    // Storage is blocked, so the bare address will not lead here.
  }
}

export function rememberedLink() {
  try {
    return localStorage.getItem("link");
  } catch {
    return null;
  }
}
