package rush

import (
	"context"
	"errors"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
)

type claimArgs struct {
	Caller
	Stock int64 `json:"stock,string"`
	Plate int   `json:"plate,omitempty,string"`
}

// Claim grabs a plate, however it is typed. The ticket is a solved captcha, if the caller has one.
func (s *Service) Claim(ctx context.Context, id int64, caller Caller, typed string, ticket ledger.Proof) (Hold, error) {
	if strings.TrimSpace(typed) == "" {
		return Hold{}, fault.InvalidField("plate", "must name a plate")
	}
	var notFound error
	entry, err := s.retry(ctx, id, func() (ledger.Entry, error) {
		plates, err := s.catalogs.cached(ctx, id)
		if err != nil {
			return ledger.Entry{}, err
		}
		// Only the script knows whether the catalog is current, so it is asked even about an unknown plate.
		args := claimArgs{Caller: caller, Stock: plates.stock}
		args.Plate, notFound = plates.find(typed)
		grab := command(id, claimScript, args)
		grab.Proof, grab.IfRetired = ticket, event.ErrNotOpen
		return s.ledger.Do(ctx, grab)
	})
	switch {
	case errors.Is(err, ErrUnknownPlate):
		return Hold{}, notFound
	case err != nil:
		return Hold{}, err
	}
	return s.answer(ctx, id, entry)
}
