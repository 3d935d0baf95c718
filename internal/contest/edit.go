package contest

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
)

// The kinds of edit that may turn out to change nothing.
const (
	kindSettingsChanged  = "settings_changed"
	kindCandidateChanged = "candidate_changed"
)

// The kinds of edit that may remove candidates.
const (
	kindCandidateRemoved   = "candidate_removed"
	kindCandidatesImported = "candidates_imported"
)

// An editor makes one edit. Its Contest is saved and patched afterwards; whoever changes anything else
// in SQL also puts the keys that follow from it in the Patch.
type editor struct {
	*ledger.Edit
	Contest
	// oldUploads are those that the candidates it changes or removes had before.
	oldUploads []string
}

// edit changes a contest as its only writer, and raises its version. What change returns goes in the
// audit log, and is the answer to this request and to its repeats.
func edit[T any](ctx context.Context, s *Service, request ledger.Request, id int64, kind string, change func(*editor) (T, error)) (T, error) {
	return event.Result[T](s.ledger.Edit(ctx, Partition(id), request, kind, func(edit *ledger.Edit) (any, error) {
		c, err := loadContest(ctx, edit.Tx, id)
		if err != nil {
			return nil, err
		}
		e := &editor{Edit: edit, Contest: c}
		e.Version++
		done, err := change(e)
		if err != nil {
			return nil, err
		}
		if err := e.releaseUploads(ctx); err != nil {
			return nil, err
		}
		if e.Allowance = e.allowance(); e.keepsCandidateSlots() != c.keepsCandidateSlots() {
			e.Rebuild()
		}
		if e.TimeZone != c.TimeZone {
			e.Patch.Delete(offsetsKey)
			loadOffsets(e.Patch, e.Contest)
		}
		if err := e.announceEdit(ctx, c, done); err != nil {
			return nil, err
		}
		loadSettings(e.Patch, e.Contest)
		return done, Kind.Save(ctx, e.Tx, id, e.State, storedColumns, e.storedTargets())
	}))
}

// keepVersion is for an edit that changed nothing, of which viewers are not told.
func (e *editor) keepVersion() { e.Version-- }

// isChange reports whether an edit's entry raised the version.
func isChange(entry ledger.Entry) (bool, error) {
	switch entry.Kind {
	case kindSettingsChanged:
		done, err := ledger.Decode[settingsChange](entry)
		return len(done.Changes) > 0, err
	case kindCandidateChanged:
		done, err := ledger.Decode[candidateChange](entry)
		return done.Before != done.After, err
	case participant.KindAddressRules:
		done, err := ledger.Decode[rulesChanged](entry)
		return done.MovedBallots, err
	default:
		return true, nil
	}
}
