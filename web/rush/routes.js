/** @type {import("../core/router.js").Route[]} */
export default [
  { path: "/rushes/:id", load: () => import("./rush.js") },
  { path: "/embed/rushes/:id", load: () => import("./embed.js") },
];
