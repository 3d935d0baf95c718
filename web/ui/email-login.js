/** Logging in with a code that comes by e-mail: first the address, then the code. */
import { fill, h } from "../core/dom.js";
import { errorText, language, t } from "../core/i18n.js";
import { changeSession, session } from "../core/session.js";
import { post } from "../sdk/api.js";
import { button } from "./action.js";
import { openDialog } from "./dialog.js";
import { field, form } from "./form.js";
import { toast } from "./notify.js";
import { stack } from "./parts.js";

/**
 * @param {object} [options]
 * @param {string[]} [options.domains] Those that an event admits, if not all.
 * @param {() => HTMLElement} [options.actions] One more button for each step.
 */
export function emailLogin({ domains = [], actions } = {}) {
  const element = h("div");
  const atDomains = t("email.domains", { domains: domains.map((d) => `@${d}`).join(", ") });

  /** @param {string} email @param {AbortSignal} signal */
  const sendCode = (email, signal) =>
    post("/email-codes", { email, language }, { signal, harmless: true });

  /** @param {HTMLElement} step */
  function show(step) {
    fill(element, step);
    step.querySelector("input")?.focus();
  }

  function addressStep(value = "") {
    /** @param {Values} values @param {AbortSignal} signal */
    async function onSubmit(values, signal) {
      const email = values.email.normalize("NFKC").trim();
      if (!isAt(email, domains)) throw { code: "other_domain", field: "email", message: atDomains };
      try {
        await sendCode(email, signal);
        show(codeStep(email, t("email.sent", { email })));
      } catch (error) {
        if (Object(error).code !== "too_many_mails") throw error;
        show(codeStep(email, errorText(error)));
      }
    }
    // A browser's own check of type="email" refuses what a Chinese keyboard types.
    const address = field({
      name: "email",
      label: t("email.address"),
      hint: domains.length ? atDomains : t("email.address.hint"),
      value,
      required: true,
      inputmode: "email",
      autocomplete: "email",
      autocapitalize: "none",
      spellcheck: "false",
    });
    // A phone may reload the page while its owner reads the mail.
    function skipToCode() {
      const email = address.control.value.trim();
      if (email) show(codeStep(email, t("email.sent", { email })));
      else address.control.focus();
    }
    const skip = button(t("email.haveCode"), skipToCode, { class: "quiet small" });
    return form({ submit: t("email.send"), onSubmit, actions: [actions?.(), skip] }, address);
  }

  /** @param {string} email @param {string} hint */
  function codeStep(email, hint) {
    /** @param {Values} values @param {AbortSignal} signal */
    async function onSubmit({ code }, signal) {
      await changeSession(post("/sessions", { email, code }, { signal }));
      if (!session.user) throw { code: "cookie_refused" };
    }
    /** @param {AbortSignal} signal */
    async function sendAgain(signal) {
      await sendCode(email, signal);
      show(codeStep(email, t("email.sent", { email })));
      toast(t("email.resent"));
    }
    const code = field({
      name: "code",
      label: t("email.code"),
      hint,
      required: true,
      inputmode: "numeric",
      autocomplete: "one-time-code",
    });
    const others = h(
      "p",
      { class: "row" },
      button(t("email.again"), sendAgain, { class: "small" }),
      button(t("email.change"), () => show(addressStep(email)), { class: "small" }),
    );
    const body = form({ submit: t("nav.login"), onSubmit, actions: actions?.() }, code);
    return stack(body, others);
  }

  fill(element, addressStep());
  return element;
}

/** Spares a person the mail for a login that the event would refuse.
 * @param {string} email @param {string[]} domains */
function isAt(email, domains) {
  // URL spells a domain as the server does.
  const { hostname } = h("a", { href: `http://${email.split("@").pop()}` });
  return !domains.length || domains.includes(hostname);
}

/** The router draws the page again after a login, which closes the dialog. @param {string[]} [domains] */
export function emailLoginDialog(domains) {
  const actions = () => button(t("ui.cancel"), () => dialog.close());
  const dialog = openDialog(t("login.byEmail"), emailLogin({ domains, actions }));
}
