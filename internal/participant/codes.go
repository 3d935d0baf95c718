package participant

import (
	"cmp"
	"context"
	"fmt"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// MaxCodes bounds one event. With that many, one guess in five million million is right.
const MaxCodes = 200_000

// Refusals of an operator who works on codes.
var (
	ErrTooManyCodes = fault.Conflict("too_many_codes", fmt.Sprintf("An event may have %d codes.", MaxCodes))
	ErrUnknownCode  = fault.NotFound("unknown_code", "This event has no code of that number.")
)

// A Code lets one person in. What they do carries its Number alone, which a replacement keeps.
type Code struct {
	Number int64 `json:"number"`
	// Code is empty while it is Cancelled.
	Code      string `json:"code"`
	Used      bool   `json:"used"`
	Cancelled bool   `json:"cancelled"`
}

// A CodeBatch is the numbers of some new codes.
type CodeBatch struct {
	First int64 `json:"first"`
	Last  int64 `json:"last"`
}

// IssueCodes makes more codes. They count only while the event admits by Codes.
func (l *Lists) IssueCodes(ctx context.Context, request ledger.Request, id, count int64) (CodeBatch, error) {
	if err := event.CheckCount("count", count, MaxCodes); err != nil {
		return CodeBatch{}, err
	}
	return edit(ctx, l, request, id, kindCodesIssued, func(e editor) (batch CodeBatch, err error) {
		last, err := store.Value[int64](e.Tx.Row(ctx, `SELECT greatest(coalesce((SELECT max(number) FROM codes WHERE part = $1), 0), `+
			store.CodeNumbers(l.kind.Name).FloorSQL("$2")+`)`, e.part, id))
		if err != nil {
			return batch, err
		}
		batch = CodeBatch{First: last + 1, Last: last + count}
		if batch.Last > MaxCodes { // a restore may have left a gap in the numbers
			present, err := store.Value[int64](e.Tx.Row(ctx, `SELECT count(*) FROM codes WHERE part = $1`, e.part))
			if err != nil || present+count > MaxCodes {
				return batch, cmp.Or[error](err, ErrTooManyCodes)
			}
		}
		rows := store.Rows{Table: "codes", Columns: []string{"part", "number", "code"}}
		for number := batch.First; number <= batch.Last; number++ {
			code := newCode(codeLength)
			rows.Add(e.part, number, code)
			e.Patch.HSet(codesKey, code, number)
		}
		return batch, e.Tx.Insert(ctx, &rows)
	})
}

// Codes lists part of those with numbers after one, and says how many those are in all.
func (l *Lists) Codes(ctx context.Context, id, after int64, page event.Page) ([]Code, int, error) {
	if err := l.checkExists(ctx, id); err != nil {
		return nil, 0, err
	}
	const later = ` FROM codes WHERE part = $1 AND CAST($2 AS BIGINT) > 0 AND number > $3`
	return event.ReadPage(ctx, l.db, page, scanCode, `SELECT count(*)`+later,
		`SELECT number, coalesce(code, ''), `+l.host.TookPartSQL(`'`+CodePrefix+`' || codes.number`)+later+` ORDER BY number`, l.part(id), id, after)
}

func scanCode(row store.Row) (c Code, err error) {
	err = row.Scan(&c.Number, &c.Code, &c.Used)
	c.Code, c.Cancelled = grouped(c.Code), c.Code == ""
	return c, err
}

// A codeChange is what the audit log keeps of a cancellation or a replacement.
type codeChange struct {
	Number int64  `json:"number"`
	Reason string `json:"reason,omitempty"`
}

// CancelCode stops a code, and signs out those who showed it. What was done with it stays.
func (l *Lists) CancelCode(ctx context.Context, request ledger.Request, id, number int64, reason string) error {
	return l.changeCode(ctx, request, id, kindCodeCancelled, codeChange{number, reason}, "")
}

// ReplaceCode gives a number a new code, cancelled or not. Whoever has it is the same person as before.
func (l *Lists) ReplaceCode(ctx context.Context, request ledger.Request, id, number int64, reason string) (Code, error) {
	if err := l.changeCode(ctx, request, id, kindCodeReplaced, codeChange{number, reason}, newCode(codeLength)); err != nil {
		return Code{}, err
	}
	codes, _, err := l.Codes(ctx, id, number-1, event.Page{Limit: 1})
	if err != nil {
		return Code{}, err
	}
	return codes[0], nil
}

func (l *Lists) changeCode(ctx context.Context, request ledger.Request, id int64, kind string, change codeChange, code string) (err error) {
	if change.Reason, err = event.CleanReason(change.Reason); err != nil {
		return err
	}
	_, err = edit(ctx, l, request, id, kind, func(e editor) (codeChange, error) {
		const itsRow = ` WHERE part = $1 AND number = $2`
		old, err := store.Value[string](e.Tx.Row(ctx, `SELECT coalesce(code, '') FROM codes`+itsRow, e.part, change.Number))
		if err != nil {
			return change, store.OrMissing(err, ErrUnknownCode)
		}
		if old == code {
			return change, event.ErrUnchanged
		}
		person := []string{idOf(CodePrefix, change.Number)}
		e.Patch.HDel(codesKey, old)
		if code == "" {
			e.Struck = person
		} else {
			e.Patch.HSet(codesKey, code, change.Number)
			e.Reinstated, e.NewCode = person, person
		}
		if err := e.signOut(ctx, person); err != nil {
			return change, err
		}
		return change, e.Tx.ExecOne(ctx, `UPDATE codes SET code = nullif($3, '')`+itsRow, e.part, change.Number, code)
	})
	return err
}
