/** Where a visitor writes, or shows that they may. */

import { h, redraw, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button, disable } from "../ui/action.js";
import { field, form } from "../ui/form.js";
import { onEnter } from "../ui/keys.js";
import { goToLogin, wayIn } from "../ui/login-prompt.js";
import { announce } from "../ui/notify.js";
import { muted, stack } from "../ui/parts.js";
import { characters, MOST_CHARACTERS, problemIn } from "../ui/post-text.js";
import { needsCode, signInQuestion } from "../ui/sign-in.js";

/** @import { LiveRoom } from "./live-room.js" */
/** @import { Visitor } from "./visitor.js" */

const COUNTED_FROM = 400;

/** @param {LiveRoom} live @param {Visitor} visitor */
export function composer(live, visitor) {
  const text = field({
    name: "content",
    type: "textarea",
    label: t("room.ask"),
    rows: 3,
    dir: "auto",
    placeholder: t("room.ask.placeholder"),
  });
  const name = h("input", {
    name: "name",
    maxlength: 60,
    autocomplete: "nickname",
    placeholder: t("room.name"),
    "aria-label": t("room.name"),
  });
  const [hint, left] = [h("span"), h("span", { class: "numeric" })];
  text.querySelector(".hint")?.append(hint, left);

  function count() {
    const used = characters(text.control.value).length;
    setText(left, used < COUNTED_FROM ? "" : `${used} / ${MOST_CHARACTERS}`);
    left.classList.toggle("error", used > MOST_CHARACTERS);
  }

  /** @param {Record<string, string>} values @param {AbortSignal} signal */
  async function onSubmit({ content, name }, signal) {
    const code = problemIn(content);
    if (code) throw { code, field: "content" };
    const { state } = await visitor.publish({ content, name }, signal);
    // What was typed meanwhile is their next post.
    if (text.control.value === content) text.control.value = "";
    count();
    announce(t(`room.sent.${state}`));
  }

  /** The next person at this device must not get their name or their draft. @param {AbortSignal} signal */
  async function leave(signal) {
    await visitor.leave(signal);
    [text.control.value, name.value] = ["", ""];
    count();
  }

  const writing = form({ submit: t("room.send"), onSubmit }, text);
  writing.send.before(name);
  text.control.addEventListener("input", count);
  onEnter(text.control, () => writing.send.click(), { withControl: true });

  const wayInside = stack();
  const who = h("p", { class: "row spread small muted" });
  const element = h("section", { class: "card room-composer" }, wayInside, writing, who);
  visitor.onChange(() => {
    const { obstacle, me } = visitor;
    const { state, approval, entry } = live.event;
    element.hidden = state === "closed";
    [writing.hidden, wayInside.hidden] = [Boolean(obstacle), !obstacle];
    who.hidden = !needsCode(entry) || Boolean(obstacle);
    setText(hint, t(approval ? "room.ask.moderated" : "room.ask.public"));
    disable(writing.send, visitor.reason);
    redraw(wayInside, obstacle, () => obstacle && explain(obstacle, live, visitor));
    redraw(who, me?.name, () => [
      me?.name ? t("room.entered.as", { name: me.name }) : t("room.entered"),
      button(t("room.leave"), leave, { class: "quiet small" }),
    ]);
  });
  return element;
}

/** @param {string} obstacle @param {LiveRoom} live @param {Visitor} visitor */
function explain(obstacle, { event }, visitor) {
  if (obstacle === "silenced") return h("p", { role: "status" }, t("room.needs.silenced"));
  if (obstacle === "login") {
    const way = wayIn(event.entry, event.email_domains);
    const go =
      way.label &&
      h(
        "p",
        null,
        button(way.label, () => goToLogin(way), { class: "primary" }),
      );
    return [h("h2", null, t("room.needs.login")), way.text && muted(way.text), go];
  }
  const { title, submit, fields } = signInQuestion(event.entry);
  return [
    h("h2", null, title),
    muted(t("room.needs.code")),
    form({ submit, onSubmit: (shown, signal) => visitor.enter(shown, signal) }, fields),
  ];
}
