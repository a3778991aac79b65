// Small helpers, and replacing the page with one that a script has fetched.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
export const announce = (name, detail) => dispatchEvent(new CustomEvent(name, { detail }));
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// Rejects if the server is away. Wi-Fi that has dropped often hangs, hence the time limit.
export async function ask(url, options = {}, seconds = 4) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), seconds * 1000);
  try {
    const reply = await fetch(url, { ...options, signal: limit.signal });
    return { status: reply.status, url: reply.url, text: await reply.text() };
  } finally {
    clearTimeout(timer);
  }
}

export function show(page, url = location.href) {
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  // Each kind of page has its own styles; the old ones go once the new ones are in.
  const href = (link) => link.getAttribute("href");
  const old = $$("link[rel=stylesheet]");
  const fresh = $$("link[rel=stylesheet]", page);
  for (const link of fresh.filter((link) => !old.map(href).includes(href(link)))) {
    page.body.hidden = true;
    link.onload = link.onerror = () => {
      for (const was of old) if (!fresh.map(href).includes(href(was))) was.remove();
      document.body.hidden = false;
    };
    document.head.append(link);
  }
  page.body.classList.add("just-shown");
  document.body.replaceWith(page.body);
  history.replaceState(null, "", url);
  scrollTo(0, 0);
  announce("pagechange");
}
