/** @type {import("../core/router.js").Route[]} */
export default [
  { path: "/login", load: () => import("./login.js") },
  { path: "/signup", load: () => import("./signup.js") },
  { path: "/setup", load: () => import("./setup.js") },
  { path: "/reset", load: () => import("./reset.js") },
  { path: "/account", role: "member", load: () => import("./account.js") },
  { path: "/console/people", load: () => import("./console/people.js") },
  { path: "/console/tokens", role: "admin", load: () => import("./console/tokens.js") },
  { path: "/console/site", role: "admin", load: () => import("./console/site.js") },
];
