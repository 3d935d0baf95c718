/** @type {import("../core/router.js").Route[]} */
export default [
  { path: "/contests/:id", load: () => import("./gallery.js") },
  { path: "/contests/:id/candidates/:candidate", load: () => import("./candidate.js") },
  { path: "/contests/:id/board", layout: "bare", load: () => import("./projector.js") },
  { path: "/embed/contests/:id", load: () => import("./embed.js") },
  { path: "/console/contests", load: () => import("./console/list.js") },
  { path: "/console/contests/new", load: () => import("./console/create.js") },
  { path: "/console/contests/:id", load: () => import("./console/overview.js") },
  { path: "/console/contests/:id/candidates", load: () => import("./console/candidates.js") },
  { path: "/console/contests/:id/import", load: () => import("./console/import.js") },
  { path: "/console/contests/:id/photos", load: () => import("./console/photos.js") },
  { path: "/console/contests/:id/codes", load: () => import("./console/codes.js") },
  {
    path: "/console/contests/:id/codes/print",
    layout: "bare",
    load: () => import("./console/slips.js"),
  },
  { path: "/console/contests/:id/settings", load: () => import("./console/settings.js") },
  { path: "/console/contests/:id/results", load: () => import("./console/results.js") },
  { path: "/console/contests/:id/dispute", load: () => import("./console/dispute.js") },
  { path: "/console/contests/:id/audit", load: () => import("./console/audit.js") },
];
