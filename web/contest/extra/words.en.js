export default {
  "contest.signOut": "Sign out",
  "contest.poster": "Poster",
  "contest.poster.of": "A poster for {name}, {number}",
  "contest.poster.scan": "Scan the code to vote",
  "contest.poster.save": "Save",
  "contest.poster.save.plain": "Save without the photo",
  "contest.poster.hold": "In a chat app, press and hold the poster to save or send it.",
  "contest.poster.screenshot":
    "The photo is on another site. Take a screenshot to keep the poster with it.",
  "contest.poster.failed": "The poster could not be made. Please try again.",

  "contest.enter.early": "Entries are not open yet.",
  "contest.enter.early.time": "Entries open at {time}.",
  "contest.enter.open": "Entries are open.",
  "contest.enter.open.time": "Entries are open until {time}.",
  "contest.enter.closed": "Entries have closed.",
  "contest.enter.name": "Name",
  "contest.enter.text": "A few words for the voters",
  "contest.enter.photo": "Photo",
  "contest.enter.photo.hint": "Optional. The place where it was taken is removed.",
  "contest.enter.contact": "E-mail or phone",
  "contest.enter.contact.hint": "Only the organiser sees this.",
  "contest.enter.consent": "I agree that the name, text and photo may be published.",
  "contest.enter.privacy": "Privacy notice",
  "contest.enter.send": "Send my entry",
  "contest.enter.sent": "Your entry is with the organiser.",
  "contest.enter.mine": "Your entries",
  "contest.enter.page": "Open your page",
  "contest.enter.outcome.waiting":
    "Nothing is public until the organiser approves it. Come back to this page, in this browser, for their answer.",
  "contest.enter.outcome.approved": "You are in. Share your link to gather votes.",
  "contest.enter.outcome.rejected": "The organiser did not accept this entry.",
  "error.submissions_closed": "This contest is not taking entries now.",
  "error.submission_limit": "One person may send ten entries.",
  "error.too_many_submissions": "This contest has as many entries as it can hold.",
  "error.address_limit":
    "Many entries have come from this network. Use mobile data, or ask the organiser.",
  "error.invalid_value.name": "Give a name of at most 200 characters.",
  "error.invalid_value.occupation": "Use plain text of at most 1,000 characters.",
  "error.invalid_value.category": "Choose one of the categories.",
  "error.invalid_value.contact": "Say how the organiser can reach you, in at most 200 characters.",
  "error.invalid_value.consent": "Tick this to enter.",

  "contest.check.advice":
    "Every ballot is published without its voter, so that anyone can check the result.",
  "contest.check.yours": "Find your ballot",
  "contest.receipt": "Receipt",
  "contest.receipt.hint": "It is under My votes, in the browser that you voted with.",
  "contest.receipt.find": "Find my ballot",
  "contest.receipt.counted": "This ballot is counted for {name}.",
  "contest.receipt.provisional":
    "This ballot is for {name}, but is not counted: the organiser has yet to decide on its network.",
  "contest.receipt.void": "This ballot was for {name}, but has been voided. The reasons are below.",
  "contest.check.totals": "Redo the count",
  "contest.check.totals.advice":
    "The list has each ballot’s receipt, candidate and status. Your browser can add it up and compare the totals with the scoreboard.",
  "contest.check.count": "Count them here",
  "contest.check.download": "Download the ballots (CSV)",
  "contest.check.matches": "The totals match the scoreboard.",
  "contest.check.differs":
    "The totals differ from the scoreboard. Count again, and tell the organiser if they still do.",
  "contest.check.ballots": "Counted: {counted}. Undecided: {provisional}. Void: {void}.",
  "contest.check.more": {
    one: "{count} more candidate was compared too.",
    other: "{count} more candidates were compared too.",
  },
  "contest.check.voids": "Voided ballots",
  "contest.check.voids.none": "No ballot has been voided.",
  "contest.check.void.count": { one: "{count} ballot", other: "{count} ballots" },
  "contest.check.undone": "Undone since",
  "contest.check.blocked": "From networks that the organiser blocked",
  "error.unknown_receipt": "No ballot of this contest has that receipt.",
  "error.receipts_private": "This contest does not publish its ballots.",
  "error.not_closed": "The ballots are published once voting has closed.",

  "contest.check.id": "id {id}",

  "contest.mine.none": "You have not voted yet.",
  "contest.mine.provisional.why":
    "You did nothing wrong. Many people have voted from this network, so its further votes count only if the organiser allows it. This page will tell you.",
  "contest.renews": "Your votes renew at {time}.",
  "contest.code.another": "Use another code",
  "contest.votes.void": "{count} voided",
  "contest.votes.provisional": "{count} not counted yet",
  "contest.receipts": "Receipts",
  "contest.receipts.keep":
    "Once the results are out, a receipt finds your ballot in the public count. Anyone you show it to sees your choice.",
  "contest.receipts.open":
    "Press one to find your ballot in the public count. Anyone you show it to sees your choice.",
  "contest.elsewhere": {
    one: "{count} vote was cast in another browser. To keep it secret, it is shown only there.",
    other:
      "{count} votes were cast in another browser. To keep them secret, they are shown only there.",
  },

  "contest.check.noReason": "Voided before reasons were published",
};
