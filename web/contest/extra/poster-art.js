/** Draws a candidate's poster on a canvas. */
import { h } from "../../core/dom.js";
import { palette } from "../../core/palette.js";
import { initialsOf } from "../portrait.js";

const [WIDTH, HEIGHT, MARGIN] = [1080, 1620, 72];
const INNER = WIDTH - 2 * MARGIN;
const PHOTO = { top: 372, height: 820 };
const QR_SIDE = 340;
const HUBBUB_COLOR = "#3a2a9c";

/**
 * @typedef {object} Poster
 * @property {Api.Candidate} candidate
 * @property {string} color
 * @property {string} siteName
 * @property {string} title
 * @property {string} number In words.
 * @property {string} invitation
 * @property {string} qr The code, as the server's SVG.
 * @property {HTMLImageElement} [photo]
 * @property {HTMLImageElement} [logo]
 * @property {boolean} logoIsPale
 *
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {{x: number, y: number, width: number, font: string, sizes: number[], lines?: number}} TextBox
 */

/** @param {Poster} poster */
export function drawPoster(poster) {
  const canvas = h("canvas", { width: WIDTH, height: HEIGHT });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const tokens = palette(poster.color || HUBBUB_COLOR);
  /** @param {string} name */
  const ink = (name) => {
    pen.fillStyle = tokens[`--light-${name}`];
  };
  const style = getComputedStyle(document.documentElement);
  const [display, plain] = ["--display", "--font"].map((name) => style.getPropertyValue(name));
  pen.textBaseline = "middle";

  ink("surface");
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  ink("cover");
  pen.fillRect(0, 0, WIDTH, PHOTO.top + PHOTO.height * 0.62);
  const indent = poster.logo ? drawLogo(pen, poster.logo, poster.logoIsPale) : 0;
  const column = { x: MARGIN, width: INNER };
  ink("on-cover");
  const masthead = { x: MARGIN + indent, width: INNER - indent, y: 96 };
  write(pen, poster.siteName, { ...masthead, font: display, sizes: [40, 30] });
  const titleY = poster.logo || poster.siteName ? 252 : 190;
  write(pen, poster.title, { ...column, y: titleY, font: display, sizes: [72, 60, 50], lines: 2 });

  ink("accent-soft");
  pen.fillRect(MARGIN, PHOTO.top, INNER, PHOTO.height);
  if (poster.photo) drawPhoto(pen, poster.photo);
  else {
    ink("accent");
    pen.textAlign = "center";
    const middle = { x: WIDTH / 2, y: PHOTO.top + PHOTO.height / 2, width: INNER };
    write(pen, initialsOf(poster.candidate), { ...middle, font: display, sizes: [340] });
    pen.textAlign = "left";
  }

  const foot = PHOTO.top + PHOTO.height;
  pen.font = `700 60px ${plain}`;
  ink("ink");
  pen.fillRect(MARGIN, foot - 108, pen.measureText(poster.number).width + 72, 108);
  ink("surface");
  pen.fillText(poster.number, MARGIN + 36, foot - 52);

  const beside = { x: MARGIN, width: INNER - QR_SIDE + 10 };
  const { name, category, occupation } = poster.candidate;
  const facts = [category, occupation].filter(Boolean).join(" · ");
  ink("ink");
  write(pen, name, { ...beside, y: foot + 124, font: display, sizes: [84, 64, 52], lines: 2 });
  ink("muted");
  write(pen, facts, { ...beside, y: foot + 246, font: plain, sizes: [34, 28] }, 400);
  ink("accent");
  write(pen, poster.invitation, { ...beside, y: foot + 336, font: plain, sizes: [38, 32] });
  drawQR(pen, poster.qr, WIDTH - MARGIN - QR_SIDE + 30, foot + 44);
  return canvas;
}

/** Writes around a middle line, in the largest size that fits. Only the first size must fit on one line.
 * @param {Pen} pen @param {string} text @param {TextBox} box */
function write(pen, text, { x, y, width, font, sizes, lines: most = 1 }, weight = 700) {
  for (const [i, size] of sizes.entries()) {
    pen.font = `${weight} ${size}px ${font}`;
    const lines = wrapEvenly(pen, text, width);
    if (lines.length > (i ? most : 1) && i < sizes.length - 1) continue;
    const shown = lines.slice(0, most);
    if (lines.length > most) shown[most - 1] = `${[...shown[most - 1]].slice(0, -1).join("")}…`;
    for (const [row, line] of shown.entries()) {
      pen.fillText(line, x, y + (row - (shown.length - 1) / 2) * size * 1.2, width);
    }
    return;
  }
}

/** Leaves no word or character alone on a second line. @param {Pen} pen @param {string} text @param {number} width */
function wrapEvenly(pen, text, width) {
  const lines = wrap(pen, text, width);
  const narrower = wrap(pen, text, Math.min(width, pen.measureText(text).width * 0.68));
  return lines.length === 2 && narrower.length === 2 ? narrower : lines;
}

/** Breaks at spaces, and between Chinese characters. @param {Pen} pen @param {string} text @param {number} width */
function wrap(pen, text, width) {
  const lines = [""];
  for (const word of text.replace(/\s+/g, " ").match(/ ?(\p{sc=Han}\p{P}*|[^ \p{sc=Han}]+)/gu) ??
    []) {
    const last = lines.length - 1;
    if (lines[last] && pen.measureText(lines[last] + word).width > width) lines.push(word.trim());
    else lines[last] += word;
  }
  return lines;
}

/** Returns the room that it took. @param {Pen} pen @param {HTMLImageElement} logo @param {boolean} isPale */
function drawLogo(pen, logo, isPale) {
  const scale = Math.min(72 / logo.naturalHeight, 320 / logo.naturalWidth);
  const [width, height] = [logo.naturalWidth * scale, logo.naturalHeight * scale];
  pen.fillStyle = isPale ? "#1c1c1f" : "#fff";
  pen.fillRect(MARGIN, 50, width + 20, 92);
  pen.drawImage(logo, MARGIN + 10, 96 - height / 2, width, height);
  return width + 44;
}

/** Crops as the cards do, keeping the top, where a face is. @param {Pen} pen @param {HTMLImageElement} photo */
function drawPhoto(pen, photo) {
  const scale = Math.min(photo.naturalWidth / INNER, photo.naturalHeight / PHOTO.height);
  const [width, height] = [INNER * scale, PHOTO.height * scale];
  const [left, top] = [(photo.naturalWidth - width) / 2, (photo.naturalHeight - height) / 4];
  pen.drawImage(photo, left, top, width, height, MARGIN, PHOTO.top, INNER, PHOTO.height);
}

/** Some browsers cannot save a canvas that an SVG image was drawn on, so its path is drawn instead.
 * @param {Pen} pen @param {string} svg @param {number} x @param {number} y */
function drawQR(pen, svg, x, y) {
  const code = new DOMParser().parseFromString(svg, "image/svg+xml");
  const modules = Number(code.querySelector("rect")?.getAttribute("width"));
  const step = Math.floor(QR_SIDE / modules);
  const spare = Math.floor((QR_SIDE - step * modules) / 2);
  pen.setTransform(step, 0, 0, step, x + spare, y + spare);
  pen.fillStyle = "#000";
  pen.fill(new Path2D(code.querySelector("path")?.getAttribute("d") ?? ""));
}
