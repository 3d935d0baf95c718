/** The board, for a frame in another site. Nothing can be claimed from inside a frame. */

import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { byline } from "../ui/brand.js";
import { followBoard } from "./board.js";
import { plateSearch } from "./plate-search.js";
import { statusHeader } from "./status.js";

/** @param {Page} page */
export default async function embed({ root, params, query, signal, setTitle }) {
  const board = await followBoard(params.id, signal);
  const link = { class: "button spark", href: board.path, target: "_blank", rel: "noopener" };
  const header = statusHeader(board, signal);
  header.append(h("a", link, t("rush.takePart")));
  setTitle(board.rush.title);
  root.classList.add("rush-embed");
  fill(root, byline(signal), header, plateSearch(board, { query, signal }));
}
