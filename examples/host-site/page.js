const asked = new URLSearchParams(location.search).get("event") ?? "";
const [event, kind, id] = asked.match(/^\/(contests|rushes|rooms)\/(\d+)$/) ?? [
  "/contests/1",
  "contests",
  "1",
];

const login = document.querySelector("form");
login.elements.event.value = event;

const { hubbub: address, reader, ssoToken } = await (await fetch("/settings.json")).json();
const { createClient } = await import(`${address}/sdk/hubbub.js`);
const hubbub = createClient(address);
if (reader) {
  login.querySelector("label").replaceWith(reader);
  login.querySelector("button").textContent = "Log out";
}

// Hubbub's own page, in a frame. For this, an admin lists this site under Console → Site.
hubbub.embed(document.querySelector("#event"), event, { title: "Take part", ssoToken });

// Our own markup, kept live. For this, Hubbub is started with --allowed-origins.
const ticker = document.querySelector("output");
const TICKERS = {
  contests: ["contest", ({ total }) => total !== undefined && `Votes so far: ${total}`],
  rushes: ["rush", ({ counts }) => counts && `Plates left: ${counts.free}`],
  rooms: ["room", ({ post, posts = [post] }) => posts[0] && `Latest: ${posts[0].content}`],
};
const [topic, describe] = TICKERS[kind];
hubbub.watch(`${topic}:${id}`, ({ snapshot, events = [] }) => {
  for (const news of snapshot ? [snapshot] : events) ticker.value = describe(news) || ticker.value;
});
