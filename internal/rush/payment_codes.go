package rush

import (
	"context"

	"hubbub/internal/fault"
	"hubbub/internal/payment"
	"hubbub/internal/store"
)

// Refusals of a payment code.
var (
	ErrMistypedCode = fault.Invalid("mistyped_payment_code", "That is not a payment code. Check it for a typing mistake.")
	ErrUnknownCode  = fault.NotFound("unknown_payment_code", "No hold has that payment code.")
	ErrSeveralCodes = fault.Invalid("several_payment_codes", "That has the payment codes of more than one hold.")
)

// A HoldAddress finds a hold on the site.
type HoldAddress struct {
	Rush int64 `json:"rush_id"`
	Hold int64 `json:"hold_id"`
}

// holdsWithCodes gives the holds, in any rush, that have some of the codes.
func holdsWithCodes(ctx context.Context, q store.Querier, codes []string) (map[string]HoldAddress, error) {
	return store.MapInto(ctx, q, `SELECT payment_code, rush, id FROM rush_holds WHERE payment_code = ANY($1) AND payment_code <> ''`,
		func(code *string, at *HoldAddress) []any { return []any{code, &at.Rush, &at.Hold} }, append([]string{}, codes...))
}

// FindCode finds the hold whose payment code is the text, or is among its words.
func (s *Service) FindCode(ctx context.Context, text string) (HoldAddress, error) {
	if text == "" || len(text) > maxTypedBytes {
		return HoldAddress{}, fault.InvalidField("payment_code", "must be 1 to %d bytes long", maxTypedBytes)
	}
	found, err := holdsWithCodes(ctx, s.db, payment.CodesIn(text))
	if err != nil {
		return HoldAddress{}, err
	}
	if len(found) > 1 {
		return HoldAddress{}, ErrSeveralCodes
	}
	for _, at := range found {
		return at, nil
	}
	return HoldAddress{}, whyNoHold(text)
}

// whyNoHold refuses a text in which no hold's payment code was found.
func whyNoHold(text string) *fault.Error {
	if _, isCode := payment.ParseCode(text); isCode {
		return ErrUnknownCode
	}
	return ErrMistypedCode
}
