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
	plates, err := s.catalogs.cached(ctx, id)
	for ; err == nil; plates, err = s.catalogs.current(ctx, id) {
		// Only the script knows whether the catalog is current, so it is asked even about an unknown plate.
		plate, notFound := plates.find(typed)
		claim := command(id, claimScript, claimArgs{Caller: caller, Stock: plates.stock, Plate: plate})
		claim.Proof, claim.IfRetired = ticket, event.ErrNotOpen
		entry, err := s.do(ctx, claim)
		switch {
		case err == nil:
			return s.answer(ctx, id, entry)
		case errors.Is(err, ErrUnknownPlate):
			return Hold{}, notFound
		case !errors.Is(err, errStockChanged):
			return Hold{}, err
		}
	}
	return Hold{}, err
}
