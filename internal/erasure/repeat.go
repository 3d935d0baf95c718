package erasure

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// byRestore puts a repeated erasure in the audit log, under the actor that a restore has there.
var byRestore = ledger.Request{Actor: "command line"}

// repeatErasures makes again those that a restore has undone.
func (s *Service) repeatErasures(ctx context.Context, _ time.Time) error {
	erasures, failures := s.db.ErasuresToRepeat(ctx)
	for _, e := range erasures {
		err := s.repeatErasure(ctx, e)
		if errors.Is(err, ErrNotFinished) {
			s.logger.Warn("this event's people were erased after the backup, in which it is unfinished: close it, and erase them again", "event", e.Part)
			err = nil
		}
		if refusal, ok := fault.As(err); err == nil || ok && refusal.Kind == fault.KindNotFound {
			err = s.db.Repeated(ctx, e)
		}
		failures = errors.Join(failures, err)
	}
	return failures
}

func (s *Service) repeatErasure(ctx context.Context, e store.PastErasure) error {
	var about struct {
		Person string
		IDs    []int64
	}
	if err := json.Unmarshal([]byte(e.Data), &about); err != nil {
		return err
	}
	part := ledger.Partition(e.Part)
	k, known := s.kindOf(part)
	switch id := part.Number(); {
	case !known:
		return nil
	case e.Kind == store.KindPersonErased:
		listed, err := participant.ReadRosterPerson(ctx, s.db, part, about.Person)
		if err != nil {
			return store.OrMissing(err, nil)
		}
		return unlessUnknown(s.EraseFromRoster(ctx, byRestore, k, id, listed.Person))
	case e.Kind == store.KindSubmissionErased:
		return k.EraseSubmission(ctx, byRestore, id, about.IDs[0])
	case errors.Is(s.CheckReopening(ctx, k, id), ErrPeopleErased):
		return nil
	default:
		return s.erasePeople(ctx, byRestore, k, id, func(*store.Tx) error { return nil })
	}
}
