package contest

// A Voter is whoever asks.
type Voter struct {
	// Person is such as "user:5" or "guest:…". Name is what exports show beside it.
	Person, Name string
	HasAccount   bool
	// Account and Browser are the user and the guest that the voter's browser is, if any. One of them
	// is Person.
	Account, Browser string
	// Code is a ballot code as it was typed.
	Code string
}

// codePrefix and a code's number are the id of the voter who has that code.
const codePrefix = "code:"

// An identity is who a voter is in one contest. These ballots count against their allowance: those of
// ID, those of OtherID and, if BrowserIsVoter, all that were cast in Browser.
type identity struct {
	// ID is what their ballots carry. If there is a Code, its number must be appended.
	ID   string `json:"id"`
	Code string `json:"code,omitempty"`
	Name string `json:"name,omitempty"`
	// OtherID is the same person's before they logged in or out.
	OtherID string `json:"other_id,omitempty"`
	// Browser is the guest whose browser an account votes in, or the guest who votes.
	Browser        string `json:"browser,omitempty"`
	BrowserIsVoter bool   `json:"browser_is_voter,omitempty"`
}

// identities is the rule of who a voter is, for each value of the setting Voters that admits them.
// A vote carries them all, since only its script knows the setting of that moment.
func (v Voter) identities() map[string]identity {
	person := identity{ID: v.Person, Name: v.Name, OtherID: v.Browser, Browser: v.Browser}
	if v.Person == v.Browser {
		person.OtherID = v.Account
	}
	guest := person
	guest.BrowserIsVoter = v.Browser != ""

	identities := map[string]identity{VotersGuests: guest}
	if v.HasAccount {
		identities[VotersAccounts] = person
	}
	if code := readCode(v.Code); code != "" {
		identities[VotersCodes] = identity{ID: codePrefix, Code: code}
	}
	return identities
}
