export default {
  "home.title": "Everyone, all at once.",
  "home.lead": "Cast your vote, grab your plate, join the conversation. It all happens here, live.",
  "home.current": "On now and coming up",
  "home.closed": "Finished",
  "home.opens": "Opens {time}",
  "home.closes": "Closes {time}",
  "home.figure.contest": { one: "vote so far", other: "votes so far" },
  "home.figure.rush": "still free",
  "home.empty": "Nothing is running yet",
  "home.empty.visitor": "Contests and rushes appear here once the organisers publish them.",
  "home.empty.organiser":
    "Bring a spreadsheet of candidates or plates, and publish your first event.",
  "home.empty.start": "Start a contest or a rush",
  "home.empty.login": "Log in as an organiser",
  "home.posts": "Latest posts",
  "home.posts.open": "Open the feed",
  "home.posts.empty": "Nobody has posted yet. Open the feed and be the first.",
};
