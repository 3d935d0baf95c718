/** @type {import("../core/router.js").Route[]} */
export default [
  { path: "/login", load: () => import("./login.js") },
  { path: "/signup", load: () => import("./signup.js") },
  { path: "/setup", load: () => import("./setup.js") },
  { path: "/reset", load: () => import("./reset.js") },
];
