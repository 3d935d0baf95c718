import { fill, h, setText, uniqueId } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { loginUrl } from "../core/router.js";
import { member, session } from "../core/session.js";
import { ifStorageWorks } from "../core/storage.js";
import { newKey, post } from "../sdk/api.js";
import { press } from "../ui/action.js";
import { onEnter } from "../ui/keys.js";
import { announce, refusal } from "../ui/notify.js";
import { linkButton, row } from "../ui/parts.js";
import { characters, MOST_CHARACTERS, problemIn } from "../ui/post-text.js";
import { absorbSecondTap } from "../ui/taps.js";
import { avatar } from "./avatar.js";
import { picturePicker } from "./picture-picker.js";

const NEARLY_FULL = 20;

/**
 * The box for a new post, or for a stranger, the way to get one.
 * @param {(post: Api.Post) => void} onPosted
 * @param {Api.Post} [parent] The post that it answers.
 */
export function composer(onPosted, parent) {
  const author = member();
  if (!author) return invitation(parent ? t("feed.join.reply") : t("feed.join"));
  const { id, username } = author;
  const draft = savedDraft(parent ? `draft:${id}:${parent.id}` : `draft:${id}`);
  const attached = picturePicker(update);
  const left = h("span", { id: uniqueId(), class: "feed-left hint numeric" });
  const problem = h("p", { id: uniqueId(), class: "error", role: "alert" });
  const send = h(
    "button",
    { class: "primary", title: t("feed.compose.keys"), onclick: absorbSecondTap },
    parent ? t("feed.reply") : t("feed.send"),
  );
  const box = h("textarea", {
    "aria-label": parent ? t("feed.compose.reply") : t("feed.compose"),
    "aria-describedby": `${left.id} ${problem.id}`,
    placeholder: parent
      ? t("feed.reply.prompt", { name: parent.username })
      : t("feed.compose.prompt"),
    dir: "auto",
    rows: 2,
  });
  box.value = draft.text;

  /** Pictures need no text. */
  function problemCode() {
    const code = problemIn(box.value);
    return code === "post_blank" && attached.count() ? undefined : code;
  }

  function update(pictureProblem = "") {
    const count = MOST_CHARACTERS - characters(box.value).length;
    const code = problemCode();
    const isWrong = Boolean(code) && code !== "post_blank";
    setText(left, count < 0 ? t("feed.over", { count: -count }) : t("feed.left", { count }));
    left.dataset.room = count < 0 ? "none" : count <= NEARLY_FULL ? "little" : "plenty";
    setText(problem, isWrong ? errorText({ code }) : pictureProblem);
    box.setAttribute("aria-invalid", String(isWrong));
    send.setAttribute("aria-disabled", String(Boolean(code)));
    draft.set(box.value);
  }

  /** @param {AbortSignal} signal */
  async function publish(signal) {
    const { text, key } = draft;
    const taken = await attached.take();
    const pictures = taken?.pictures.length ? taken.pictures : undefined;
    const body = { content: text, reply_to: parent?.id, pictures };
    // The draft's key stands for its text alone. With pictures, the press has its own.
    const posted = await post("/posts", body, { key: pictures ? undefined : key, signal });
    taken?.clear();
    // Whatever was typed while it was on its way stays.
    if (box.value.startsWith(text)) box.value = box.value.slice(text.length);
    update();
    if (!posted.deleted) onPosted(posted);
    announce(t("feed.posted"));
  }

  /** @param {Event} [event] */
  function submit(event) {
    event?.preventDefault();
    const code = problemCode();
    setText(problem, code ? errorText({ code }) : "");
    press(send, publish, { onError: (error) => fill(problem, refusal(error)) });
  }

  box.addEventListener("input", () => update());
  box.addEventListener("paste", ({ clipboardData: pasted }) => {
    // Text from an office program comes with a picture of itself.
    if (pasted?.files.length && !pasted.getData("text/plain")) attached.add(pasted.files);
  });
  onEnter(box, submit, { withControl: true });
  update();
  const footer = row(attached.controls, left, send);
  const attributes = { class: "card feed-composer", onsubmit: submit };
  return h("form", attributes, avatar(id, username), box, attached.list, problem, footer);
}

/**
 * A draft outlives a reload. Its idempotency key changes only with its text, so sending it again
 * after an answer was lost cannot post it twice.
 * @param {string} name
 * @returns {{text: string, key: string, set: (text: string) => void}}
 */
function savedDraft(name) {
  const draft = {
    text: "",
    key: newKey(),
    /** @param {string} text */
    set(text) {
      if (text === draft.text) return;
      Object.assign(draft, { text, key: newKey() });
      ifStorageWorks(() => sessionStorage.setItem(name, JSON.stringify(draft)));
    },
  };
  ifStorageWorks(() => Object.assign(draft, JSON.parse(sessionStorage.getItem(name) ?? "{}")));
  return draft;
}

/** @param {string} text */
function invitation(text) {
  const signup = loginUrl().replace("/login", "/signup");
  return h(
    "div",
    { class: "card row spread" },
    h("p", null, text),
    row(
      linkButton(loginUrl(), t("nav.login"), "primary"),
      session.signup_open && linkButton(signup, t("feed.signup")),
    ),
  );
}
