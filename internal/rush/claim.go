package rush

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/schedule"
)

type claimArgs struct {
	Caller
	Stock  string `json:"stock"`
	Plate  int    `json:"plate,omitempty"`
	Glance bool   `json:"glance,omitempty"`
}

// Claim grabs a plate, however it is typed. The ticket is a solved captcha, if the caller has one.
func (s *Service) Claim(ctx context.Context, id int64, caller Caller, typed string, ticket ledger.Ticket) (Hold, error) {
	if strings.TrimSpace(typed) == "" {
		return Hold{}, fault.InvalidField("plate", "must name a plate")
	}
	plates, err := s.catalogs.cached(ctx, id)
	for ; err == nil; plates, err = s.catalogs.current(ctx, id) {
		// Only the script knows whether the catalog is current, so it is asked even about an unknown plate.
		plate, notFound := plates.find(typed)
		args := claimArgs{Caller: caller, Stock: strconv.FormatInt(plates.stock, 10), Plate: plate, Glance: plates.seenTaken[plate].Load()}
		entry, err := s.sendClaim(ctx, id, args, ticket)
		plates.seenTaken[plate].Store(err == nil || errors.Is(err, ErrPlateTaken))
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

func (s *Service) sendClaim(ctx context.Context, id int64, args claimArgs, ticket ledger.Ticket) (ledger.Entry, error) {
	claim := command(id, claimScript, args)
	claim.Ticket, claim.IfRetired = ticket, schedule.ErrNotOpen
	if args.Glance {
		claim.Keys = glanceKeys
	}
	entry, err := s.do(ctx, claim)
	if errors.Is(err, errLookAgain) {
		args.Glance = false
		return s.sendClaim(ctx, id, args, ticket)
	}
	return entry, err
}
