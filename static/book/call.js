// One request to the server. The desk's pages need this, and nothing else of the book.

/**
 * Scorekeeper's reply, or nothing if it is away. A Wi-Fi sign-in page is not its reply.
 * @param {string} url
 * @param {{ body?: object, patience?: number, send?: typeof fetch }} how
 * @returns {Promise<Reply | undefined>}
 */
export async function callServer(url, { body, patience = 3000, send = fetch }) {
  const limit = new AbortController(); // Wi-Fi that has dropped often hangs
  const timer = setTimeout(() => limit.abort(), patience);
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const options = body && { ...post, body: JSON.stringify(body) };
  try {
    // With no referrer, since that may be the link of another scorebook.
    const response = await send(url, { ...options, referrer: "", signal: limit.signal });
    // A proxy may turn a large request away before Scorekeeper sees it.
    const reply = response.status === 413 ? { scorekeeper: 413 } : await response.json();
    return reply.scorekeeper ? reply : undefined;
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}
