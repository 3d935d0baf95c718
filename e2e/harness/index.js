export { MOVING } from "./browser.js";
export {
  assertAccessible,
  assertLight,
  eventually,
  screenshot,
  untilLive,
  untilReconnected,
  weigh,
} from "./checks.js";
export { holdAnswers, readSingly } from "./hold.js";
export { serve, servePage } from "./serve.js";
export { useSite } from "./site.js";
export { stage } from "./stage.js";
export { agree, button, csv, press, stopClock, submit, untilAt, untilSettled } from "./steps.js";
