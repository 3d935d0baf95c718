/** @type {import("../core/router.js").Route[]} */
export default [
  { path: "/rushes/:id", load: () => import("./rush.js") },
  { path: "/embed/rushes/:id", load: () => import("./embed.js") },
  { path: "/console/rushes", load: () => import("./console/list.js") },
  { path: "/console/rushes/new", load: () => import("./console/create.js") },
  { path: "/console/rushes/:id", load: () => import("./console/overview.js") },
  { path: "/console/rushes/:id/plates", load: () => import("./console/plates.js") },
  { path: "/console/rushes/:id/roster", load: () => import("./console/roster.js") },
  { path: "/console/rushes/:id/review", load: () => import("./console/review.js") },
  { path: "/console/rushes/:id/holds", load: () => import("./console/holds.js") },
  { path: "/console/rushes/:id/deposits", load: () => import("./console/deposits.js") },
  { path: "/console/rushes/:id/history", load: () => import("./console/history.js") },
  { path: "/console/rushes/:id/settings", load: () => import("./console/settings.js") },
  { path: "/console/rushes/:id/webhook", load: () => import("./console/webhook.js") },
  { path: "/console/rushes/:id/audit", load: () => import("./console/audit.js") },
];
