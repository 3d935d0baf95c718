/** @type {import("../core/router.js").Route[]} */
export default [{ path: "/", load: () => import("./front.js") }];
