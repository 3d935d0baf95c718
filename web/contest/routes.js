/** @type {import("../core/router.js").Route[]} */
export default [
  { path: "/contests/:id", load: () => import("./gallery.js") },
  { path: "/contests/:id/candidates/:candidate", load: () => import("./candidate.js") },
  { path: "/contests/:id/board", layout: "bare", load: () => import("./projector.js") },
  { path: "/embed/contests/:id", load: () => import("./embed.js") },
];
