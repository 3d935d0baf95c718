/** The page that a candidate's supporters pass around. */

import { loadExtra } from "../core/areas.js";
import { fill, h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { resource } from "../core/resource.js";
import { publicUrl } from "../core/session.js";
import { button } from "../ui/action.js";
import { copyButton } from "../ui/copy.js";
import { linkButton, row } from "../ui/parts.js";
import { card } from "./card.js";
import { loadContest } from "./live-contest.js";
import { statusLine } from "./status.js";
import { voteBar } from "./vote-bar.js";
import { Voter } from "./voter.js";

/** @param {Page} page */
export default async function candidatePage(page) {
  const live = await loadContest(page);
  const voter = new Voter(live);
  const path = `/candidates/${page.params.candidate}`;
  const { version } = live.contest;
  let [candidate] = await Promise.all([live.get(path), voter.join()]);
  live.showCategory(candidate.category_id);
  const subject = card(live, voter, candidate, { alone: true });
  const contestLink = h("a", { class: "contest-back", href: live.path });

  function draw() {
    page.setTitle(`${candidate.name} · ${live.contest.title}`);
    setText(contestLink, live.contest.title);
    subject.update(candidate);
  }
  voter.onChange(draw);
  const isEdited = () => live.contest.version !== version;
  const edits = resource(
    async (signal) => (isEdited() ? live.candidates([candidate.id], signal) : [candidate]),
    {
      signal: page.signal,
      onData([fresh]) {
        candidate = fresh ?? { ...candidate, disqualified: true };
        draw();
      },
    },
  );
  live.onEdit(edits.refresh);
  live.fetchCounts([candidate.id]);

  const rivals = live.category ? `${live.path}?category=${live.category.id}` : live.path;
  async function makePoster() {
    /** @type {typeof import("./extra/poster.js")} */
    const { openPoster } = await loadExtra("contest/extra/poster.js");
    await openPoster(live, candidate);
  }

  const url = publicUrl(live.path + path);
  subject.append(
    row(
      button(t("contest.poster.make"), makePoster),
      "share" in navigator &&
        button(t("contest.share"), () => navigator.share({ title: document.title, url })),
      copyButton(url),
      linkButton(rivals, t("contest.everyone"), "quiet"),
    ),
  );
  const header = h("header", { class: "stack" }, contestLink, statusLine(live));
  fill(page.root, header, subject, voteBar(live, voter));
}
