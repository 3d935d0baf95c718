/** @type {import("../core/router.js").Route[]} */
export default [];
