// On a first visit, asks for the snapshot while the rest of the page is still arriving.
try {
  if (!Object.keys(localStorage).join().includes(":snapshot")) {
    const post = { method: "POST", headers: { "Content-Type": "application/json" } };
    const limit = new AbortController();
    setTimeout(() => limit.abort(), 4000);
    const reply = fetch("sync", { ...post, body: '{"protocol":1}', signal: limit.signal });
    Reflect.set(
      globalThis,
      "early",
      reply.catch(() => {}),
    );
  }
} catch {}
