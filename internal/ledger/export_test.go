package ledger

const WithRequests = withRequests
