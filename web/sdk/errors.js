/** The kinds of failure that the client tells apart. */

/** Whether a request failed without the server deciding it. @param {unknown} error */
export const isUnanswered = (error) =>
  Object(error).code === "network" || Object(error).status >= 500;

/** Whether the same request may work later. @param {unknown} error */
export const isTemporary = (error) => isUnanswered(error) || Object(error).status === 429;

/** Whether work ended because the visitor left or cancelled. @param {unknown} error */
export const isCancelled = (error) => Object(error).name === "AbortError";

/** Refusals are part of life; anything else is a bug, and goes to the console.
 * @param {unknown} error */
export function logFault(error) {
  if (typeof Object(error).code !== "string" && !isCancelled(error)) console.error(error);
}
