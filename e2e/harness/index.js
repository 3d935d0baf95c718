export {
  assertAccessible,
  assertLight,
  eventually,
  screenshot,
  untilLive,
  weigh,
} from "./checks.js";
export { useSite } from "./site.js";
export { stage } from "./stage.js";
