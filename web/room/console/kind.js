/** What the console needs to know of rooms. */

import { perAddress } from "../../console/event/address-rules.js";
import { admissionGroup, captchaSetting } from "../../console/event/admission.js";
import { listTabs } from "../../console/event/lists.js";
import { t } from "../../core/i18n.js";
import { loadRoom } from "../live-room.js";
import { statusLine } from "../status.js";

/** @import { LiveRoom } from "../live-room.js" */

/** @typedef {import("../../console/event/kind.js").EventConsole<LiveRoom>} RoomConsole */

/** @type {import("../../console/event/kind.js").Kind<LiveRoom>} */
export const kind = {
  name: "room",
  load: (page) => loadRoom(page, { asOperator: true }),
  tabs: [
    { name: "queue", count: ({ event }) => event.waiting ?? 0 },
    { name: "rejected" },
    ...listTabs,
  ],
  settings: [
    admissionGroup(
      { name: "entry", initial: "guests" },
      perAddress(20),
      captchaSetting(["none", "pow", "image", "hosted"]),
    ),
    {
      name: "moderation",
      settings: [
        {
          name: "approval",
          type: "checkbox",
          initial: true,
          warning: ({ approval }) => !approval && t("room.approval.warning"),
          describe: (approval) => t(`room.approval.${approval}`),
        },
      ],
    },
  ],
  statusLine,
  secretActs: true,
  steps: ({ event }) => [{ name: "settings", done: t(`room.approval.${event.approval}`) }],
  beforeClosing: async ({ event: { waiting } }) =>
    waiting ? t("room.ask.close.waiting", { count: waiting }) : "",
  embed: { height: 560 },
  describe,
};

/** @param {import("../../console/event/kind.js").AuditEntry} entry */
function describe({ action, details }) {
  const values = { id: String(details.post_id), count: details.rejected };
  if (action === "post_marked")
    return Object.entries(details.marks).map(([mark, on]) => t(`room.audit.${mark}.${on}`, values));
  return [t(`room.audit.${action}`, values), details.reason && t("event.audit.reason", details)];
}
