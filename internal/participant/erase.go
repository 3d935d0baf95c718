package participant

import (
	"context"
	"encoding/hex"
	"slices"
	"unicode/utf8"

	"hubbub/internal/label"
	"hubbub/internal/ledger"
	"hubbub/internal/mail"
	"hubbub/internal/store"
)

// ErasedPrefix starts the ids that stand for users in an event whose people were erased.
const ErasedPrefix = "erased:"

// EraseRosterSQL empties a row of the roster, but for its bare_id. The row stays, for what the person did.
const EraseRosterSQL = `person = '` + ErasedPrefix + `' || number, name = '', email = '', code = '', search = '', struck = TRUE, erased = TRUE`

// ErasePerson forgets someone who has been struck off. If they took part, their row keeps a keyed hash
// of their id, so that an import cannot make a new person of them.
func (l *Lists) ErasePerson(ctx context.Context, request ledger.Request, id int64, typedID string) error {
	_, err := edit(ctx, l, request, id, store.KindPersonErased, func(e editor) (PersonChange, error) {
		person, err := l.eraseRow(ctx, e.Tx, id, typedID)
		if err != nil {
			return PersonChange{}, err
		}
		e.Struck = []string{person} // someone may have put them back meanwhile
		return PersonChange{Person: person}, e.signOut(ctx, e.Struck)
	})
	return err
}

// EraseSetAside is ErasePerson for a database on which no ledger runs.
func (l *Lists) EraseSetAside(ctx context.Context, kept *store.DB, id int64, typedID string) error {
	return kept.Write(ctx, func(tx *store.Tx) error {
		person, err := l.eraseRow(ctx, tx, id, typedID)
		if err == nil {
			_, err = tx.Exec(ctx, `DELETE FROM passes WHERE part = $1 AND person = $2`, l.part(id), person)
		}
		return err
	})
}

func (l *Lists) eraseRow(ctx context.Context, tx *store.Tx, id int64, typedID string) (person string, err error) {
	p, err := findListed(ctx, tx, l.part(id), typedID)
	if err != nil {
		return "", err
	}
	return p.id(), tx.ExecOne(ctx, `UPDATE roster SET `+EraseRosterSQL+`, bare_id = CASE WHEN `+l.host.TookPartSQL(rosterID)+` THEN $4 ELSE '' END
		WHERE part = $1 AND number = $3`, l.part(id), id, p.number, l.hashOf(id, p.Person))
}

// hashOf has a space, which no bare id has. A long id is the same however it is grouped.
func (l *Lists) hashOf(id int64, person string) string {
	identity := label.Of(person)
	if utf8.RuneCountInString(identity.Bare()) >= groupedIDLength {
		identity = label.Identity(identity.Bare())
	}
	sum := l.erasedKey.Sum(l.part(id), " ", string(identity))
	return "erased " + hex.EncodeToString(sum[:16])
}

// withoutErased leaves out of an import those who took part and were erased.
func (l *Lists) withoutErased(ctx context.Context, q store.Querier, id int64, people []RosterPerson) ([]RosterPerson, error) {
	hashes, err := store.Map[string, bool](ctx, q, `SELECT bare_id, erased FROM roster WHERE part = $1 AND erased AND bare_id <> ''`, l.part(id))
	if len(hashes) == 0 {
		return people, err
	}
	return slices.DeleteFunc(slices.Clone(people), func(p RosterPerson) bool { return hashes[l.hashOf(id, p.Person)] }), err
}

// FindWithLogins gives a roster person's opaque id, and those of the external users who are that person:
// by a pass, by their subject, or by their mailbox.
func FindWithLogins(ctx context.Context, q store.Querier, p ledger.Partition, typedID string) (person string, users []string, err error) {
	found, err := findListed(ctx, q, string(p), typedID)
	if err != nil {
		return "", nil, err
	}
	users, err = store.All(ctx, q, store.Value[string], `SELECT caller FROM passes WHERE part = $1 AND person = $2 AND caller LIKE '`+UserPrefix+`%'
		UNION SELECT '`+UserPrefix+`' || id FROM users WHERE provider = 'sso' AND subject = $3 OR provider = 'email' AND subject = $4 AND subject <> ''`,
		string(p), found.id(), found.Person, string(mail.Address(found.Email).Mailbox()))
	return found.id(), users, err
}

// ListedAs gives the roster person whom a caller acts as, or store.ErrNoRows.
func ListedAs(ctx context.Context, q store.Querier, p ledger.Partition, caller Caller) (RosterPerson, error) {
	person, err := Admission{Who: Roster}.passOf(ctx, q, p, caller)
	if err != nil {
		return RosterPerson{}, err
	}
	return ReadRosterPerson(ctx, q, p, person)
}
