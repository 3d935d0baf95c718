package participant

import (
	"context"
	"slices"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/label"
	"hubbub/internal/ledger"
	"hubbub/internal/mail"
	"hubbub/internal/search"
	"hubbub/internal/store"
)

// A Correction changes those of a roster person's details that it names.
type Correction struct {
	Name  *string `json:"name"`
	Email *string `json:"email"`
	// NewCode replaces their code, and signs their browsers out.
	NewCode bool `json:"new_code"`
	// Reinstate puts back someone who was struck off.
	Reinstate bool   `json:"reinstate"`
	Reason    string `json:"reason"`
}

// A PersonChange is what the audit log keeps of a change to one person: which details, but not their values.
type PersonChange struct {
	Person  string   `json:"person"`
	Changed []string `json:"changed,omitempty"`
	Reason  string   `json:"reason,omitempty"`
}

func (c *Correction) check() (err error) {
	if c.Name != nil {
		if c.Name = new(strings.TrimSpace(*c.Name)); !event.IsLine(*c.Name, maxNameLength) {
			return fault.InvalidField("name", "must be one line of at most %d characters", maxNameLength)
		}
	}
	if c.Email != nil {
		address, valid := readEmail(*c.Email)
		if c.Email = &address; !valid {
			return fault.InvalidField("email", "must be one e-mail address, or empty")
		}
	}
	c.Reason, err = event.CleanReason(c.Reason)
	return err
}

// readEmail also takes a blank.
func readEmail(typed string) (string, bool) {
	address, valid := mail.ParseAddress(typed)
	return string(address), valid || strings.TrimSpace(typed) == ""
}

// CorrectPerson changes one row, which all that the person did refers to.
func (l *Lists) CorrectPerson(ctx context.Context, request ledger.Request, id int64, typedID string, c Correction) (RosterPerson, error) {
	if err := c.check(); err != nil {
		return RosterPerson{}, err
	}
	_, err := edit(ctx, l, request, id, kindPersonChanged, func(e editor) (PersonChange, error) {
		p, err := findListed(ctx, e.Tx, e.part, typedID)
		if err != nil {
			return PersonChange{}, err
		}
		done, person := PersonChange{Person: p.id(), Reason: c.Reason}, []string{p.id()}
		if c.Name != nil && *c.Name != p.Name {
			p.Name, done.Changed = *c.Name, append(done.Changed, "name")
		}
		if c.Email != nil && *c.Email != p.Email {
			p.Email, done.Changed = *c.Email, append(done.Changed, "email")
		}
		if c.NewCode {
			p.Code, e.NewCode, done.Changed = grouped(newCode(rosterCodeLength)), person, append(done.Changed, "code")
		}
		if c.Reinstate && p.Struck {
			p.Struck, e.Reinstated, done.Changed = false, person, append(done.Changed, "reinstated")
		}
		if len(done.Changed) == 0 {
			return done, event.ErrUnchanged
		}
		if err := e.signOut(ctx, e.NewCode); err != nil {
			return done, err
		}
		if err := e.showNewNames(ctx, person); err != nil {
			return done, err
		}
		return done, e.save(ctx, p)
	})
	if err != nil {
		return RosterPerson{}, err
	}
	p, err := findListed(ctx, l.db, l.part(id), typedID)
	if err != nil {
		return p, err
	}
	return scanShown(l.db.Row(ctx, l.selectShown()+` AND number = $3`, l.part(id), id, p.number))
}

// StrikeOff takes a person off a roster, and signs their browsers out. What they did stays, under their name.
func (l *Lists) StrikeOff(ctx context.Context, request ledger.Request, id int64, typedID, reason string) (err error) {
	if reason, err = event.CleanReason(reason); err != nil {
		return err
	}
	_, err = edit(ctx, l, request, id, KindPersonStruck, func(e editor) (PersonChange, error) {
		p, err := findListed(ctx, e.Tx, e.part, typedID)
		if err != nil {
			return PersonChange{}, err
		}
		if p.Struck {
			return PersonChange{}, event.ErrUnchanged
		}
		p.Struck, e.Struck = true, []string{p.id()}
		if err := e.signOut(ctx, e.Struck); err != nil {
			return PersonChange{}, err
		}
		return PersonChange{Person: p.id(), Reason: reason}, e.save(ctx, p)
	})
	return err
}

// findListed forgives case and width, but no separator that could make the id someone else's.
func findListed(ctx context.Context, q store.Querier, part, typedID string) (RosterPerson, error) {
	typed := identityOf(typedID)
	people, err := store.All(ctx, q, scanListed, selectListed+` AND bare_id = $2`, part, typed.Bare())
	if err != nil {
		return RosterPerson{}, err
	}
	found := slices.IndexFunc(people, func(p RosterPerson) bool { return label.Of(p.Person) == typed })
	if found < 0 {
		return RosterPerson{}, ErrUnknownPerson
	}
	return people[found], nil
}

// save adds people to the roster, or overwrites them.
func (e editor) save(ctx context.Context, people ...RosterPerson) error {
	rows := store.Rows{
		Table: "roster", Columns: []string{"part", "number", "bare_id", "person", "name", "email", "code", "struck", "search"},
		OnConflict: `ON CONFLICT (part, number) DO UPDATE SET name = excluded.name, email = excluded.email, code = excluded.code,
			struck = excluded.struck, search = excluded.search`,
	}
	for _, p := range people {
		rows.Add(e.part, p.number, BareID(p.Person), p.Person, p.Name, p.Email, p.Code, p.Struck, search.Key(p.Name, p.Person, p.Email))
	}
	return e.Tx.Insert(ctx, &rows)
}
