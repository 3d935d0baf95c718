/** A program of someone who has installed the client. */
import { ApiError, createClient } from "hubbub-client";

/** @param {string} url @param {string} token @param {number} id */
export default async function program(url, token, id) {
  const office = createClient(url, { token });
  const following = new AbortController();
  const heard = new Promise((resolve, reject) =>
    office.watch(
      `contest:${id}/results`,
      ({ snapshot, events = [snapshot], error }) => {
        if (error) reject(error);
        else for (const { total, tallies } of events) if (total === 2) resolve(tallies);
      },
      following,
    ),
  );
  const { candidates } = await office.get(`/contests/${id}/candidates`);
  const ballot = { candidate_id: candidates[0].id };
  const voters = [createClient(url), createClient(url)];
  await voters[1].prepareCaptcha(`/contests/${id}`, AbortSignal.timeout(60_000));
  for (const voter of voters) {
    await voter.join();
    await voter.postWithCaptcha(`/contests/${id}/votes`, ballot);
  }
  const refusal = await voters[0]
    .postWithCaptcha(`/contests/${id}/votes`, ballot)
    .catch((error) => error instanceof ApiError && error.code);
  const contest = await office.get(`/contests/${id}`);
  // @ts-expect-error A contest has no such field.
  contest.plates;
  // @ts-expect-error A vote names its candidate by id.
  () => office.post(`/contests/${id}/votes`, { candidate_id: "Ada" });
  await voters[0].logOut(); // they never logged in
  const results = await office.get(`/contests/${id}/results.csv`);
  const exported = (await results.text()).includes(candidates[0].name);
  const tallies = Object.values(await heard).filter(Boolean);
  following.abort();
  return { refusal, tallies, total: contest.total, exported, status: office.status() };
}
