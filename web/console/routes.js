/** @type {import("../core/router.js").Route[]} */
export default [{ path: "/console", load: () => import("./overview.js") }];
