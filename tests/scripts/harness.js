// What stands in for a browser under Node, and the way that tests/node.py gives orders.

/**
 * A phone's localStorage.
 * @param {Fields} items
 * @returns {Storage}
 */
export function storageOf(items) {
  /** @param {Function} value */
  const hidden = (value) => ({ value, configurable: true });
  return /** @type {any} */ (
    Object.defineProperties(items, {
      getItem: hidden((/** @type {string} */ key) => items[key] ?? null),
      setItem: hidden(Reflect.set.bind(null, items)),
      removeItem: hidden(Reflect.deleteProperty.bind(null, items)),
    })
  );
}

/** A phone's Wi-Fi. */
export class Line {
  /** @type {"good" | "requests lost" | "replies lost" | "sign-in page"} */
  state = "good";
  posts = 0;
  /** @type {(() => void) | undefined} done once, after the server has a POST and before its reply */
  meanwhile;

  /** @type {typeof fetch} */
  fetch = async (url, options) => {
    const post = options?.method === "POST";
    if (post) this.posts += 1;
    if (this.state === "sign-in page") return new Response("<html>Welcome to the Wi-Fi");
    if (this.state === "requests lost") throw new Error("lost");
    const reply = await fetch(url, options);
    if (post && this.meanwhile) {
      this.meanwhile();
      this.meanwhile = undefined;
    }
    if (post && this.state === "replies lost") throw new Error("lost");
    return reply;
  };
}

/**
 * Each line of the input is a list of arguments, and gets one line in answer.
 * @param {(...given: any[]) => unknown} act
 */
export function answerOrders(act) {
  const { stdin } = Reflect.get(globalThis, "process");
  let line = "";
  stdin.setEncoding("utf8").on("data", async (/** @type {string} */ text) => {
    line += text;
    if (!line.endsWith("\n")) return;
    const given = JSON.parse(line);
    line = "";
    try {
      console.log(JSON.stringify({ answer: (await act(...given)) ?? null }));
    } catch (error) {
      console.log(JSON.stringify({ error: Object(error).stack }));
    }
  });
}
