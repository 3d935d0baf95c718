package rush

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
)

type claimArgs struct {
	participant.Caller
	Stock int64 `json:"stock,string"`
	Plate int   `json:"plate,omitempty,string"`
}

// A Claim asks for one plate of a rush, however it is typed.
type Claim struct {
	Rush    int64
	By      participant.Caller
	Plate   string
	Captcha ledger.Proof
	Request ledger.Request
}

// Claim opens a hold on a free plate.
func (s *Service) Claim(ctx context.Context, claim Claim) (Hold, error) {
	if strings.TrimSpace(claim.Plate) == "" {
		return Hold{}, fault.InvalidField("plate", "must name a plate")
	}
	grab := command(claim.Request, claim.Rush, claimScript, nil)
	grab.Proof, grab.IfRetired = claim.Captcha, event.ErrNotOpen
	entry, err := s.doWithPlates(ctx, claim.Rush, grab, func(plates *catalog) (any, error) {
		plate, notFound := plates.find(claim.Plate)
		return claimArgs{Caller: claim.By, Stock: plates.stock, Plate: plate}, notFound
	})
	if err != nil {
		return Hold{}, err
	}
	return s.answer(ctx, claim.Rush, entry)
}

// doWithPlates runs a command whose arguments name plates of the cached catalog. Only the script knows whether
// that is current, so it is asked even when find refuses what was typed.
func (s *Service) doWithPlates(ctx context.Context, id int64, command ledger.Command, find func(*catalog) (args any, refusal error)) (ledger.Entry, error) {
	var refusal error
	entry, err := s.retry(ctx, id, func() (ledger.Entry, error) {
		plates, err := s.catalogs.cached(ctx, id)
		if err != nil {
			return ledger.Entry{}, err
		}
		command.Args, refusal = find(plates)
		return s.ledger.Do(ctx, command)
	})
	if errors.Is(err, ErrUnknownPlate) {
		err = cmp.Or(refusal, err)
	}
	return entry, err
}
