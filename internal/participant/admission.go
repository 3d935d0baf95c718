package participant

import (
	"context"
	_ "embed" // for Lua
	"slices"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// Who says which people an event is for.
type Who string

// The choices of Who.
const (
	Guests   Who = "guests"
	Accounts Who = "accounts"
	Codes    Who = "codes"
	Roster   Who = "roster"
	SSO      Who = "sso"
	Email    Who = "email"
)

// Refusals of a caller who is not admitted.
var (
	ErrNotEligible     = fault.Forbidden("not_eligible", "You are not among those who may take part in this.")
	ErrAccountRequired = fault.Forbidden("account_required", "Log in to take part in this.")
	ErrCodeRequired    = fault.Forbidden("code_required", "You need a code to take part in this.")
	ErrInvalidCode     = fault.Forbidden("invalid_code", "That is not one of this event's codes.")
)

// Refusals adds those that Lua and event.Lua name to a domain's own.
func Refusals(own ...*fault.Error) []*fault.Error {
	return event.Refusals(append(own, ErrNotEligible, ErrAccountRequired, ErrCodeRequired, ErrInvalidCode, ErrAddressLimit, errListsChanged)...)
}

// Rules are the settings of an Admission that every kind of event spells alike, and so embeds in its own.
// They must stay comparable with ==.
type Rules struct {
	EmailDomains Domains `json:"email_domains"`
}

// Columns are those that a kind's table needs for Rules, each after a comma.
const Columns = ", email_domains"

// Targets are where a row's Columns are scanned, and what is stored in them.
func (r *Rules) Targets() []any { return []any{&r.EmailDomains} }

// Check refuses the first setting that is wrong. Each kind of event has its own field for Who.
func (r *Rules) Check(field string, who Who) error {
	return event.OneOf(field, who, Guests, Accounts, Codes, Roster, SSO, Email)
}

// An Admission is an event's settings of who may take part.
type Admission struct {
	Who Who
	Rules
}

// rule is who may take part as themselves: whoever has one of the credentials or, with none, anyone.
// Scripts and reads both go by it. Others get the refusal, also where a code or a pass is needed.
func (a Admission) rule() (accepted []Credential, refusal *fault.Error) {
	switch a.Who {
	case Accounts:
		return []Credential{Member}, ErrAccountRequired
	case SSO:
		return []Credential{OwnLogin}, ErrNotEligible
	case Email:
		return a.EmailDomains.credentials(), ErrNotEligible
	case Codes:
		return nil, ErrCodeRequired
	default:
		return nil, ErrNotEligible
	}
}

// Admits reports whether the caller may take part as themselves, with no code.
func (a Admission) Admits(c Caller) bool {
	accepted, _ := a.rule()
	has := func(wanted Credential) bool { return slices.Contains(c.Credentials, wanted) }
	return a.Who == Guests || slices.ContainsFunc(accepted, has)
}

// NeedsLogin reports whether the event is only for people who have logged in.
func (a Admission) NeedsLogin() bool {
	accepted, _ := a.rule()
	return len(accepted) > 0
}

// passPrefixes start the ids of the people whom a caller becomes by showing a code.
var passPrefixes = map[Who]string{Codes: CodePrefix, Roster: RosterPrefix}

// NeedsPass reports whether callers take part as the person whose code they have shown.
func (a Admission) NeedsPass() bool { return passPrefixes[a.Who] != "" }

// Identify gives the id that the caller's acts carry in an event, as identify in Lua does, or a refusal.
func (a Admission) Identify(ctx context.Context, q store.Querier, p ledger.Partition, c Caller) (string, error) {
	switch _, refusal := a.rule(); {
	case a.Admits(c):
		return c.ID, nil
	case a.Who == Codes && c.Code != "":
		return codeHolder(ctx, q, string(p), c.Code)
	case a.NeedsPass():
		person, err := a.passOf(ctx, q, p, c)
		return person, store.OrMissing(err, refusal)
	default:
		return "", refusal
	}
}

// SamePeople reports whether people keep their ids when an event changes from one choice to the other.
// If not, whoever has taken part could do so again. A browser ties its guest to its account.
func SamePeople(before, after Who) bool {
	free := func(who Who) bool { return who == Guests || who == Accounts }
	return before == after || free(before) && free(after)
}

// Keeps reports whether everyone whom an earlier admission let in is still let in, under the same id.
func (a Admission) Keeps(earlier Admission) bool {
	return a.Who == earlier.Who && (a.Who != Email || a.EmailDomains.includes(earlier.EmailDomains))
}

// Lua follows event.Lua in a domain's ledger.Library. Each file lists what it gives a script.
var Lua = admissionLua + addressLua

//go:embed admission.lua
var admissionLua string

// An event's keys that this package fills.
const (
	admissionKey = "admission" // hash: who, the accepted credentials, and the refusal of others
	codesKey     = "codes"     // hash: code → its number
	passesKey    = "passes"    // hash: caller → whom they act as
)

// Keys adds those that Lua needs to a script's own.
func Keys(own ledger.Keys) ledger.Keys {
	own["admission"], own["codes"], own["passes"] = admissionKey, codesKey, passesKey
	own["address_rules"] = addressRulesKey
	return own
}

// Load puts the rule where scripts read it.
func (a Admission) Load(load *ledger.Loader) {
	accepted, refusal := a.rule()
	listed := " "
	for _, credential := range accepted {
		listed += string(credential) + " "
	}
	load.HSet(admissionKey, "who", string(a.Who), "accepted", listed, "refusal", refusal.Code)
}
