/** The addresses to hand out: for voters, for the projector and for another site. */
import { panel } from "../../console/panel.js";
import { embedSnippet } from "../../console/snippet.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { publicUrl } from "../../core/session.js";
import { withCode } from "../../ui/code.js";
import { copyButton } from "../../ui/copy.js";
import { loopbackWarning } from "../../ui/loopback.js";
import { qrCode } from "../join.js";

const SMALL = { class: "small" };

/** @param {string} href @param {string} label */
const opener = (href, label) => h("a", { class: "button small", href, target: "_blank" }, label);

/** @param {import("../live-contest.js").LiveContest} live */
export function sharing({ path, contest }) {
  const address = publicUrl(path);
  const snippet = embedSnippet(`${path}?top=5`, contest.title, 480);
  return h(
    "div",
    { class: "stack" },
    panel(
      t("contest.share.voters"),
      t("contest.share.voters.advice"),
      h(
        "div",
        { class: "contest-address" },
        qrCode(path),
        h(
          "div",
          { class: "stack" },
          h("p", null, h("code", null, address)),
          h(
            "div",
            { class: "row" },
            copyButton(address, undefined, SMALL),
            opener(path, t("contest.share.view")),
          ),
        ),
      ),
      loopbackWarning(),
    ),
    panel(
      t("contest.share.projector"),
      withCode(t("contest.share.projector.advice")),
      h("div", { class: "row" }, opener(`${path}/board`, t("contest.share.projector.open"))),
    ),
    panel(
      t("contest.share.embed"),
      t("contest.share.embed.advice"),
      h("code", null, snippet),
      h("div", { class: "row" }, copyButton(snippet, t("contest.share.embed.copy"), SMALL)),
    ),
  );
}
