package participant

import (
	"context"
	"embed"
	"errors"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/label"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

const (
	// One person's code may be in use in this many browsers.
	maxPasses = 20
	// A sign-in starts over this often while edits keep crossing it.
	maxSignInAttempts = 20
)

// Refusals of a sign-in, besides ErrInvalidCode.
var (
	ErrNoRoster        = fault.Conflict("no_roster", "This event does not use codes.")
	ErrWrongCode       = fault.Forbidden("wrong_code", "That id and access code do not match.")
	ErrTooManyBrowsers = fault.Conflict("too_many_browsers", "This code is in use in too many browsers. Ask the organiser for a new one.")

	// errListsChanged is the script's, and no caller sees it.
	errListsChanged = fault.Conflict("lists_changed", "The code may have changed since it was checked.")
)

// KindPassChanged is the kind of the entries that change_pass makes. Their data is a Pass.
const KindPassChanged = "pass_changed"

// A Pass lets a Caller act as the Person whose code they showed. Without a Person, they have given it up.
type Pass struct {
	Caller string `json:"caller"`
	Person string `json:"person,omitempty"`
}

// Passes gathers a group's changes of passes, for a domain's Apply.
type Passes map[string]string

// Add takes an entry of KindPassChanged.
func (changes Passes) Add(entry ledger.Entry) error {
	pass, err := ledger.Decode[Pass](entry)
	changes[pass.Caller] = pass.Person
	return err
}

// Save stores them.
func (changes Passes) Save(ctx context.Context, tx *store.Tx, p ledger.Partition) error {
	return PersonTable{Name: "passes", Event: "part", Person: "caller", Value: "person"}.Save(ctx, tx, string(p), changes)
}

// passOf gives the person whom a caller acts as, as identify in Lua does, or store.ErrNoRows.
func (a Admission) passOf(ctx context.Context, q store.Querier, p ledger.Partition, c Caller) (string, error) {
	person, err := store.Value[string](q.Row(ctx,
		`SELECT person FROM passes WHERE part = $1 AND caller IN ($2, $3) ORDER BY caller <> $2 LIMIT 1`, string(p), c.ID, c.Browser))
	if err == nil && !strings.HasPrefix(person, passPrefixes[a.Who]) {
		return "", store.ErrNoRows
	}
	return person, err
}

// SignIn lets the caller act from now on as the person whose code they show: alone, or with a roster
// person's id. The server throttles wrong codes.
func (l *Lists) SignIn(ctx context.Context, id int64, caller Caller, typedID, code string) error {
	return l.grantPass(ctx, id, caller, func(who Who, _ event.State) (person string, err error) {
		switch who {
		case Codes:
			person, err = codeHolder(ctx, l.db, l.part(id), readCode(code))
		case Roster:
			person, err = l.personWithCode(ctx, id, typedID, code)
		default:
			err = ErrNoRoster
		}
		if err != nil {
			return "", l.ExplainRefusal(ctx, id, typedID, code, err)
		}
		others, err := store.Value[int](l.db.Row(ctx,
			`SELECT count(*) FROM passes WHERE part = $1 AND person = $2 AND caller <> $3`, l.part(id), person, caller.ID))
		if others >= maxPasses {
			return "", ErrTooManyBrowsers
		}
		return person, err
	})
}

// Recognise signs in, with no code, a caller whose Subject is exactly a roster person's id. It does
// nothing to anyone else, and asks SQL only about a caller with a Subject and no pass.
func (l *Lists) Recognise(ctx context.Context, id int64, caller Caller) error {
	if caller.Subject == "" {
		return nil
	}
	var who, pass *redis.StringCmd
	status, err := l.ledger.Read(ctx, l.kind.Partition(id), func(pipe redis.Pipeliner, keys ledger.Keyspace) {
		who, pass = pipe.HGet(ctx, keys.Key(admissionKey), "who"), pipe.HGet(ctx, keys.Key(passesKey), caller.ID)
	})
	if err == nil && !status.Retired && (Who(who.Val()) != Roster || strings.HasPrefix(pass.Val(), RosterPrefix)) {
		return nil
	}
	return store.OrMissing(l.grantPass(ctx, id, caller, func(who Who, state event.State) (string, error) {
		if who != Roster || state == event.Draft {
			return "", store.ErrNoRows
		}
		return store.Value[string](l.db.Row(ctx, `SELECT `+rosterID+` FROM roster WHERE part = $1 AND person = $2 AND NOT struck
			AND NOT EXISTS (SELECT 1 FROM passes WHERE part = $1 AND caller = $3 AND person LIKE '`+RosterPrefix+`%')`,
			l.part(id), caller.Subject, caller.ID))
	}), nil)
}

type passArgs struct {
	Caller
	Person string `json:"person,omitempty"`
	Epoch  string `json:"epoch,omitempty"`
}

//go:embed pass.lua
var passFile embed.FS

var passScript = ledger.Library{Files: passFile, Shared: Lua, Refusals: Refusals()}.Script("pass.lua")

// A PassHost is a Host with a script of its own for passes, which ends in change_pass.
type PassHost interface {
	ChangePass(ctx context.Context, request ledger.Request, id int64, args any) error
}

func (l *Lists) changePass(ctx context.Context, request ledger.Request, id int64, args passArgs) error {
	if host, hasScript := l.host.(PassHost); hasScript {
		return host.ChangePass(ctx, request, id, args)
	}
	_, err := l.ledger.Do(ctx, ledger.Command{Partition: l.kind.Partition(id), Script: passScript, Keys: Keys(ledger.Keys{}), Args: args, Request: request})
	return err
}

// grantPass gives the caller a pass for the person whom find returns. The script refuses it if an edit
// has come in between, which may have cancelled the code.
func (l *Lists) grantPass(ctx context.Context, id int64, caller Caller, find func(Who, event.State) (string, error)) error {
	for range maxSignInAttempts {
		epoch, err := store.Value[string](l.db.Row(ctx, `SELECT CAST(epoch AS TEXT) FROM partitions WHERE name = $1`, l.part(id)))
		if err != nil {
			return store.OrMissing(err, ledger.ErrNoPartition)
		}
		admission, state, err := l.host.Admission(ctx, l.db, id)
		if err != nil {
			return err
		}
		person, err := find(admission.Who, state)
		if err != nil {
			return err
		}
		// Entering twice does no harm, and a request's fingerprint would be a hash of the code.
		if err := l.changePass(ctx, ledger.Request{}, id, passArgs{caller, person, epoch}); !errors.Is(err, errListsChanged) {
			return err
		}
	}
	return ledger.ErrOverloaded
}

func codeHolder(ctx context.Context, q store.Querier, part, code string) (string, error) {
	number, err := store.Value[int64](q.Row(ctx, `SELECT number FROM codes WHERE part = $1 AND code = $2`, part, code))
	if err != nil {
		return "", store.OrMissing(err, ErrInvalidCode)
	}
	return idOf(CodePrefix, number), nil
}

// personWithCode finds the one person whom an id and a code both fit.
func (l *Lists) personWithCode(ctx context.Context, id int64, person, code string) (string, error) {
	typed := identityOf(person)
	people, err := store.All(ctx, l.db, scanListed, selectListed+` AND bare_id = $2`, l.part(id), typed.Bare())
	if err != nil {
		return "", err
	}
	if exact := slices.IndexFunc(people, func(p RosterPerson) bool { return label.Of(p.Person) == typed }); exact >= 0 {
		people = people[exact : exact+1]
	}
	people = slices.DeleteFunc(people, func(p RosterPerson) bool {
		return p.Struck || !typed.Fits(label.Of(p.Person)) || !sameCode(code, p.Code)
	})
	if len(people) != 1 {
		return "", ErrWrongCode
	}
	return people[0].id(), nil
}

// SignOut stops the caller acting as someone whose code they showed. What that person did stays.
func (l *Lists) SignOut(ctx context.Context, request ledger.Request, id int64, caller Caller) error {
	return l.changePass(ctx, request, id, passArgs{Caller: caller})
}

// signOut ends some people's passes.
func (e editor) signOut(ctx context.Context, people []string) error {
	callers, err := e.tell(ctx, `DELETE FROM passes WHERE part = $1 AND person = ANY($2) RETURNING caller`, people)
	for _, caller := range callers {
		e.Patch.HDel(passesKey, caller)
	}
	return err
}

// showNewNames has some people's pages read their names again.
func (e editor) showNewNames(ctx context.Context, people []string) error {
	_, err := e.tell(ctx, `SELECT caller FROM passes WHERE part = $1 AND person = ANY($2)`, people)
	return err
}

// tell adds the callers that a statement about some people gives to the Effects.
func (e editor) tell(ctx context.Context, statement string, people []string) ([]string, error) {
	if len(people) == 0 {
		return nil, nil
	}
	callers, err := store.All(ctx, e.Tx, store.Value[string], statement, e.part, people)
	e.Callers = append(e.Callers, callers...)
	return callers, err
}
