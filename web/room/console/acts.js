/** What a moderator does to a post. */

import { t } from "../../core/i18n.js";
import { del, patch, post, put } from "../../sdk/api.js";
import { confirmDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/notify.js";

/** @typedef {{path: string}} Room */

/** It names the state that the moderator saw, so that it undoes no decision that they have not seen.
 * @param {Room} room @param {Api.RoomPost} about @param {"approve" | "reject"} act @param {AbortSignal} signal */
export const decide = ({ path }, { id, state }, act, signal) =>
  post(`${path}/posts/${id}/${act}`, { from: state }, { signal });

/** @param {Room} room @param {Api.RoomPost} about @param {Api.RoomPostMarks} marks @param {AbortSignal} signal */
export const mark = ({ path }, { id }, marks, signal) =>
  patch(`${path}/posts/${id}`, marks, { signal });

/** It asks nothing, since it is made in a hurry and can be lifted.
 * @param {Room} room @param {Api.RoomPost} about @param {AbortSignal} signal */
export async function silence({ path }, { id }, signal) {
  const { rejected } = await put(`${path}/posts/${id}/silence`, undefined, { signal });
  toast(t("room.silence.done", { count: rejected }));
}

/** @param {Room} room @param {Api.RoomPost} about */
export const liftSilence = ({ path }, { id }) =>
  confirmDialog({
    title: t("room.lift.ask"),
    text: t("room.lift.text"),
    submit: t("room.do.lift"),
    onSubmit: (_, signal) => del(`${path}/posts/${id}/silence`, { signal }),
  });
