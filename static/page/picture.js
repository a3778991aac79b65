// The evening's result as a picture for the family chat. It holds no link.

const [WIDE, HERO, LINE] = [1080, 700, 130];

/** @type {Device["picture"]} */
export function picture({ date, ranks, ...told }) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: WIDE,
    height: HERO + 60 + LINE * ranks.length,
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const serif = getComputedStyle(document.body).getPropertyValue("--serif");
  /** @type {(text: string, font: string, colour: string, x: number, y: number, room?: number) => void} */
  const write = (text, font, colour, x, y, room = WIDE - 120) => {
    Object.assign(pen, { font, fillStyle: colour });
    const shrink = Math.min(1, room / pen.measureText(text).width);
    pen.font = font.replace(/\d+(?=px)/, (size) => `${Math.floor(+size * shrink)}`);
    pen.fillText(text, x, y);
  };

  pen.fillStyle = "#17513a";
  pen.fillRect(0, 0, WIDE, HERO);
  pen.fillStyle = "#ffffff0d";
  for (let ray = 0; ray < 2 * Math.PI; ray += Math.PI / 9) {
    pen.moveTo(WIDE / 2, 250);
    pen.arc(WIDE / 2, 250, WIDE, ray, ray + Math.PI / 18);
  }
  pen.fill();
  pen.fillStyle = "#faf6ea";
  pen.fillRect(0, HERO, WIDE, canvas.height);

  pen.setTransform(10, 0, 0, 10, WIDE / 2 - 120, 130);
  Object.assign(pen, {
    strokeStyle: "#f2c85b",
    lineWidth: 1.3,
    lineCap: "round",
    lineJoin: "round",
  });
  pen.stroke(new Path2D(document.querySelector("#i-cup path")?.getAttribute("d") ?? ""));
  pen.resetTransform();

  pen.textAlign = "center";
  write(`Scopa · ${date}`, "44px system-ui", "#fbf7ec", WIDE / 2, 90);
  write(told.names, `bold 130px ${serif}`, "#f2c85b", WIDE / 2, 495);
  write(told.verb, `bold 60px ${serif}`, "#fbf7ec", WIDE / 2, 580);
  write(told.score, "44px system-ui", "#fbf7ec", WIDE / 2, 650);
  for (const [index, { rank, name, record }] of ranks.entries()) {
    const y = HERO + 115 + LINE * index;
    pen.textAlign = "left";
    write(`${rank}`, `bold 60px ${serif}`, "#8a6410", 70, y);
    write(name, "bold 56px system-ui", "#1f2620", 160, y, 500);
    pen.textAlign = "right";
    write(record, "44px system-ui", "#55564b", WIDE - 70, y, 320);
  }
  return new Promise((resolve) => {
    canvas.toBlob((blob) => resolve(new File([blob ?? ""], "scopa.png", { type: "image/png" })));
  });
}
