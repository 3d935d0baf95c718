/** @type {import("../core/router.js").Route[]} */
export default [
  { path: "/feed", load: () => import("./public.js") },
  { path: "/feed/home", role: "member", load: () => import("./home.js") },
  { path: "/people", load: () => import("./people.js") },
  { path: "/people/:id", load: () => import("./profile.js") },
  { path: "/people/:id/followers", load: () => import("./profile.js") },
  { path: "/people/:id/following", load: () => import("./profile.js") },
  { path: "/posts/:id", load: () => import("./permalink.js") },
  { path: "/console/reports", load: () => import("./console/reports.js") },
  { path: "/console/audit", load: () => import("./console/audit.js") },
];
