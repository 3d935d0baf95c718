/** The card that says where the visitor stands and what to do next. */

import { fill, h, setText } from "../core/dom.js";
import { formatNumber, t } from "../core/i18n.js";
import { formatDuration } from "../core/time.js";
import { button, disable } from "../ui/action.js";
import { field, form } from "../ui/form.js";
import { announce } from "../ui/notify.js";
import { callout, hint, muted } from "../ui/parts.js";
import { needsCode } from "../ui/sign-in.js";
import { guardMoved } from "../ui/taps.js";
import { loginPrompt, signInForm } from "./admission.js";
import { elsewhereNote, endedNote, holdCard } from "./hold-card.js";
import { withoutLayoutShift } from "./layout-shift.js";
import { isPending } from "./lottery/phase.js";
import { drawNote, ticketCard, ticketFacts } from "./lottery/ticket.js";
import { whyNotOpen } from "./status.js";

/** @import { Board } from "./board.js" */
/** @import { Claimant } from "./claimant.js" */
/** @import { Visitor } from "./plate-list.js" */

/** @param {Board} board @param {Visitor} visitor @param {AbortSignal} signal */
export function statusCard(board, visitor, signal) {
  const { rush } = board;
  const { claimant } = visitor;
  const { status } = claimant;
  const attributes = {
    class: "card stack rush-status-card",
    tabindex: -1,
    "aria-label": t("rush.you"),
  };
  const element = h("section", attributes);
  // Made once, so that what is typed outlasts every update.
  const choices = chooser(board, visitor);
  const place = h("b");
  let drawn = "";
  /** Ends when the content is replaced. */
  let shown = new AbortController();

  function view() {
    if (status.hold) return status.hold.state;
    if (status.position) return "waiting";
    // A roster person may still need to see their plate after the close.
    if (!status.eligible) return rush.entry;
    if (isPending(rush)) return "ticket";
    return rush.state === "closed" ? "closed" : "choosing";
  }

  /** @returns {import("../core/dom.js").Leaf[]} */
  function content() {
    const { hold, ended, position, eligible, waitEnded } = status;
    if (hold) return holdCard(hold, rush, claimant, signal);
    if (position) return waiting(place, rush, claimant);
    if (!eligible)
      return needsCode(rush.entry) ? signInForm(rush.entry, claimant) : loginPrompt(rush);
    if (isPending(rush)) return ticketCard(board, claimant, shown.signal);
    const past = waitEnded ? callout("warn", t("rush.wait.ended")) : ended && endedNote(ended);
    if (rush.state !== "closed") return [past, ...choices.parts];
    return [past, h("h2", null, t("rush.over")), muted(t("rush.over.advice"))];
  }

  function replace() {
    const { eligible, name } = status;
    element.dataset.view = view();
    shown.abort();
    shown = new AbortController();
    fill(
      element,
      content(),
      drawNote(board, status),
      eligible && needsCode(rush.entry) && entered(name, claimant),
    );
  }

  function draw() {
    const { hold, ended, position, waitEnded, name } = status;
    const { hold_id, state } = hold ?? ended ?? {};
    const terms = hold
      ? [
          hold.plate,
          hold.tier,
          hold.expires_at,
          hold.payment_url,
          rush.confirm,
          rush.payment_instructions,
          rush.time_zone,
        ]
      : Boolean(position) && rush.wait_seconds;
    const facts = [
      view(),
      hold_id,
      state,
      terms,
      name,
      waitEnded,
      status.elsewhere,
      ended?.plate,
      ticketFacts(board, status),
    ].join();
    const [hadFocus, before] = [element.contains(document.activeElement), drawn];
    drawn = facts;
    if (facts !== before) {
      // The next person on this phone must not find what the last one typed, or was told.
      if (needsCode(view())) choices.clear();
      guardMoved(element, () => withoutLayoutShift(element, replace));
      if (hadFocus) element.focus({ preventScroll: true });
    }
    if (position && place.textContent !== formatNumber(position)) {
      setText(place, formatNumber(position));
      announce(t("rush.wait.announce", { position }));
    } else if (before && facts !== before) announce(element.firstElementChild?.textContent ?? "");
  }
  board.onChange(draw);
  claimant.onChange(draw);
  return element;
}

/** @param {Board} board @param {Visitor} visitor */
function chooser({ rush, onChange }, { claimant, claim }) {
  const plate = field({
    name: "plate",
    label: t("rush.type"),
    required: true,
    maxlength: 100,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const typed = form(
    {
      submit: t("rush.claim"),
      onSubmit: ({ plate }, signal) => claim(plate, signal),
      ...claimant.attempt,
    },
    plate,
  );
  const deal = button(null, claimant.draw, null, claimant.attempt);
  const terms = h("p", { class: "hint" });
  onChange(() => {
    const isGone = rush.state === "open" && !rush.counts.free;
    setText(deal, isGone ? t("rush.join") : t("rush.deal"));
    deal.classList.toggle("primary", isGone);
    typed.send.classList.toggle("primary", !isGone);
    const rule = rush.review ? "review" : rush.confirm;
    const held = t(`rush.terms.${rule}`, { time: formatDuration(rush.hold_seconds) });
    setText(terms, isGone ? held : `${t("rush.deal.order")} ${held}`);
    for (const control of [deal, typed.send]) disable(control, whyNotOpen(rush));
  });

  function clear() {
    typed.reset();
    for (const problem of typed.querySelectorAll(".error")) fill(problem);
    plate.control.removeAttribute("aria-invalid");
  }
  return { parts: [typed, deal, terms], clear };
}

/**
 * @param {HTMLElement} place
 * @param {Api.Rush} rush
 * @param {Claimant} claimant
 */
const waiting = (place, rush, claimant) => [
  h("h2", null, t("rush.wait")),
  h("p", { class: "stat" }, place, t("rush.wait.place")),
  hint(
    rush.start === "lottery"
      ? t("rush.wait.lasts")
      : t("rush.wait.advice", { time: formatDuration(rush.wait_seconds) }),
  ),
  claimant.status.elsewhere ? elsewhereNote() : button(t("rush.wait.leave"), claimant.leave),
];

/** @param {string | undefined} name @param {Claimant} claimant */
const entered = (name, claimant) =>
  h(
    "p",
    { class: "row spread small muted" },
    name ? t("signIn.as", { name }) : t("rush.entered"),
    button(t("rush.exit"), claimant.exit, { class: "quiet small" }),
  );
