/** Ranks. Equal counts share one: 1, 2, 2, 4. */

/**
 * @typedef {Map<number, number>} Tallies Votes by candidate id.
 * @typedef {{id: number, votes: number, rank: number}} Standing
 */

/** The most votes first; a tie goes by number. @param {Tallies} tallies @returns {Standing[]} */
export function standings(tallies) {
  const sorted = [...tallies].sort(([idA, a], [idB, b]) => b - a || idA - idB);
  let rank = 0;
  return sorted.map(([id, votes], place) => {
    if (votes !== sorted[place - 1]?.[1]) rank = place + 1;
    return { id, votes, rank };
  });
}

/** @param {Tallies} tallies @param {number} votes */
export function rankOf(tallies, votes) {
  let rank = 1;
  for (const others of tallies.values()) if (others > votes) rank++;
  return rank;
}
