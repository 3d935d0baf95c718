package rush

import (
	"context"

	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// A bar keeps someone who could not claim from being given a plate in any other way. These are its causes.
const (
	// barSuspended lasts until the account is restored.
	barSuspended = "suspended"
	// barCodeChanged lasts until the person shows their new code.
	barCodeChanged = "code_changed"
	// barStruck is for someone struck off the roster, or whose code is cancelled.
	barStruck = "struck"
)

// A barChange has no Cause when the bar is lifted.
type barChange struct {
	Person string `json:"person"`
	Cause  string `json:"cause"`
}

// tookPart selects those of some people who wait or have a ticket, or a hold that a late deposit or an extension could bring back.
func tookPart(people string) string {
	return `SELECT person FROM rush_waits WHERE rush = $1 AND person ` + people + `
		UNION SELECT person FROM rush_tickets WHERE rush = $1 AND status = 'entered' AND person ` + people + `
		UNION SELECT person FROM rush_holds WHERE rush = $1 AND ` + hasPlate + ` AND state <> 'sold' AND person ` + people + `
		UNION SELECT person FROM rush_holds WHERE rush = $1 AND ` + hasEnded + ` AND person ` + people
}

// whoTookPart asks for one person by equality. Given a list, PostgreSQL reads every hold until it has their statistics.
func (e *editor) whoTookPart(ctx context.Context, people []string) ([]string, error) {
	switch len(people) {
	case 0:
		return nil, nil
	case 1:
		return store.All(ctx, e.Tx, store.Value[string], tookPart(`= $2`), e.rush.ID, people[0])
	}
	return store.All(ctx, e.Tx, store.Value[string], tookPart(`= ANY($2)`), e.rush.ID, people)
}

// changeBars follows a change of codes or of the roster.
func (e *editor) changeBars(ctx context.Context, effects participant.Effects) error {
	locked, err := e.whoTookPart(ctx, effects.NewCode)
	if err != nil {
		return err
	}
	causes := map[string]string{}
	for _, person := range effects.Reinstated {
		causes[person] = ""
		e.Patch.HDel(keyBars, person)
	}
	for cause, people := range map[string][]string{barCodeChanged: locked, barStruck: effects.Struck} {
		for _, person := range people {
			causes[person] = cause
			e.Patch.HSet(keyBars, person, cause)
		}
	}
	if err := barsTable.Save(ctx, e.Tx, e.rush.ID, causes); err != nil {
		return err
	}
	return e.Patch.HSetRows(ctx, e.Tx, keyRush, `SELECT 'bars', count(*) FROM rush_bars WHERE rush = $1`, e.rush.ID)
}
