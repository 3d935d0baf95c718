package rush

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

const (
	maxWaiting = 200_000
	// waitsPerBlock is part of the stored format: see rush_wait_blocks.
	waitsPerBlock = 128
)

// A Draw asks for any plate of a rush.
type Draw struct {
	Rush    int64
	By      participant.Caller
	Captcha ledger.Proof
	Request ledger.Request
}

// Draw deals the caller a plate. If none is free it gives no hold, but a position in the waiting list.
func (s *Service) Draw(ctx context.Context, draw Draw) (hold *Hold, position int64, err error) {
	deal := command(draw.Request, draw.Rush, drawScript, struct {
		participant.Caller
		MaxWaiting int `json:"max_waiting"`
	}{draw.By, maxWaiting})
	deal.Proof, deal.IfRetired = draw.Captcha, event.ErrNotOpen
	entry, err := s.do(ctx, deal)
	if err != nil {
		return nil, 0, err
	}
	if entry.Kind != kindHoldCreated {
		wait, err := ledger.Decode[waitChange](entry)
		return nil, wait.Position, err
	}
	dealt, err := s.answer(ctx, draw.Rush, entry)
	return &dealt, 0, err
}

// Leave takes the caller out of the waiting list, if they are in it.
func (s *Service) Leave(ctx context.Context, request ledger.Request, id int64, caller participant.Caller) error {
	_, err := s.do(ctx, command(request, id, leaveScript, caller))
	return err
}

// readPosition gives a person's wait and position, or zeros.
func readPosition(ctx context.Context, tx *store.Tx, id int64, person string) (wait, position int64, err error) {
	err = tx.Row(ctx, `SELECT mine.ticket,
			(SELECT count(*) FROM rush_waits WHERE rush = $1 AND ticket BETWEEN mine.ticket / $3 * $3 AND mine.ticket) +
			(SELECT CAST(coalesce(sum(waiting), 0) AS BIGINT) FROM rush_wait_blocks WHERE rush = $1 AND block < mine.ticket / $3)
		FROM rush_waits mine WHERE rush = $1 AND person = $2`, id, person, int64(waitsPerBlock)).Scan(&wait, &position)
	return wait, position, store.OrMissing(err, nil)
}

// ErrUnknownWait is also the answer for someone who has just been dealt a plate.
var ErrUnknownWait = fault.NotFound("unknown_wait", "That person is no longer in the line.")

// A Waiter is someone in the line, as an operator sees them.
type Waiter struct {
	ID       int64  `json:"wait_id"`
	Position int64  `json:"position"`
	Person   string `json:"person"`
	Name     string `json:"name"`
	// EndsAt is when they lose their place unless it is renewed.
	EndsAt event.Time `json:"ends_at"`
}

// Line gives a page of those who wait, from the head, and how many match.
func (s *Service) Line(ctx context.Context, id int64, person string, page event.Page) ([]Waiter, int, error) {
	r, err := readRush(ctx, s.db, id)
	if err != nil {
		return nil, 0, err
	}
	conditions, args, err := s.where(ctx, id, Filter{Person: person})
	if err != nil {
		return nil, 0, err
	}
	line := ` FROM (SELECT rush, ticket, row_number() OVER (ORDER BY ticket) AS place, person, ends_at FROM rush_waits WHERE rush = $1) AS line
		WHERE rush = $1` + conditions
	waiters, total, err := event.ReadPage(ctx, s.db, page, func(row store.Row) (w Waiter, err error) {
		err = row.Scan(&w.ID, &w.Position, &w.Person, &w.EndsAt)
		w.EndsAt += event.Time(r.clock.StoppedMillis)
		return w, err
	}, `SELECT count(*)`+line, `SELECT ticket, place, person, ends_at`+line+` ORDER BY ticket`, args...)
	if err != nil {
		return nil, 0, err
	}
	var names participant.Names
	for i := range waiters {
		names.Person(&waiters[i].Person, &waiters[i].Name)
	}
	return waiters, total, names.Fill(ctx, s.db, Partition(id))
}

// RemoveWaiter takes someone out of the line, with a reason that they see. They may join it again, at the end.
func (s *Service) RemoveWaiter(ctx context.Context, request ledger.Request, id, wait int64, reason string) (err error) {
	args := struct {
		Wait   int64  `json:"wait"`
		Person string `json:"person"`
		Reason string `json:"reason,omitempty"`
		By     string `json:"by,omitempty"`
	}{Wait: wait, By: request.Actor}
	if args.Reason, err = event.CleanReason(reason); err != nil {
		return err
	}
	// The script is asked even if there is nobody, since it knows a repeated request.
	err = s.db.Row(ctx, `SELECT coalesce((SELECT person FROM rush_waits WHERE rush = $1 AND ticket = $2), '') FROM rushes WHERE id = $1`, id, wait).Scan(&args.Person)
	if err != nil {
		return store.OrMissing(err, ErrNoRush)
	}
	_, err = s.do(ctx, command(request, id, removeWaiterScript, args))
	return err
}
