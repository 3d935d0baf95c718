/**
 * Gives an object each of these members that it lacks.
 * @param {object} target
 * @param {object & ThisType<any>} members
 */
export function polyfill(target, members) {
  for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(members))) {
    if (!(name in target)) Object.defineProperty(target, name, { ...member, enumerable: false });
  }
}
