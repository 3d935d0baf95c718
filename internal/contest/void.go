package contest

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// MaxVoids bounds one contest, those undone included.
const MaxVoids = 10_000

const (
	kindVoided     = "ballots_voided"
	kindVoidUndone = "void_undone"
)

// Refusals of a void.
var (
	ErrEmptySelection = fault.Invalid("empty_selection", "Select ballots by address, time, candidate, voter or id.")
	ErrNoBallotsMatch = fault.Conflict("no_ballots_match", "No ballot matches this selection.")
	ErrTooManyVoids   = fault.Conflict("too_many_voids", "A contest may have "+decimal(MaxVoids)+" voids.")
	ErrUnknownVoid    = fault.NotFound("unknown_void", "This contest has no such void.")
	ErrAlreadyUndone  = fault.Conflict("already_undone", "This void has been undone.")
)

// A Void takes a selection of ballots out of the count. Voids may overlap: a ballot counts again once
// every void that covers it is undone. Its slot stays spent, so undoing never exceeds an allowance.
type Void struct {
	ID        int64      `json:"id"`
	Reason    string     `json:"reason"`
	Selection Selection  `json:"selection"`
	Matched   int64      `json:"matched"`
	Actor     string     `json:"actor"`
	At        event.Time `json:"at"`
	UndoneAt  event.Time `json:"undone_at"`
	// Reset says that it struck out a rehearsal, for good.
	Reset bool `json:"reset"`

	// matches is the Selection in terms of the stored ballots, which operators must not see.
	matches Selection
	// privateReason says that the first release stored it, which showed reasons to operators alone.
	privateReason bool
}

// A storedSelection is a void's matches, and what is shown for them. The first release stored no Shown.
type storedSelection struct {
	Selection
	VoterCategory int64      `json:"voter_category,omitempty"`
	Shown         *Selection `json:"shown,omitempty"`
}

// fix resolves a selection for good, into a Void that has nothing else yet.
func (m mask) fix(ctx context.Context, tx *store.Tx, c Contest, given Selection) (v Void, err error) {
	if v.matches, err = m.resolve(ctx, tx, c, given); err != nil {
		return v, err
	}
	if v.matches.LastID == 0 || v.matches.LastID > c.lastBallot() {
		v.matches.LastID = c.lastBallot()
	}
	v.matches.current = true
	v.Selection = v.matches
	v.Selection.Voter, v.Selection.IDs = m.voter(v.matches.Voter, v.matches.voterCategory), given.IDs
	hasSecrets, err := hasSecretBallots(ctx, tx, c.ID)
	if hasSecrets {
		v.Selection.LastID = m.scramble(m.lastIDs, v.matches.LastID)
	}
	return v, err
}

// MaskVoids hides the known people whom the first release named in the audit log's voids.
func (s *Service) MaskVoids(_ context.Context, id int64, entries []ledger.Entry) error {
	for i, entry := range entries {
		if entry.Kind != kindVoided && entry.Kind != kindVoidUndone {
			continue
		}
		v, err := ledger.Decode[Void](entry)
		if err != nil {
			return err
		}
		v.Selection.Voter = s.maskOf(id).voter(v.Selection.Voter, 0)
		entries[i].Data = event.Encode(v)
	}
	return nil
}

// A VoidPreview says what voiding a selection would do.
type VoidPreview struct {
	Matched int64 `json:"matched"`
	// Counted leaves out those that are provisional, or void already.
	Counted int64 `json:"counted"`
	LastID  int64 `json:"last_id"`
}

// checkNarrow keeps a forgotten field from voiding every ballot.
func (s Selection) checkNarrow() error {
	if s.isEmpty() {
		return ErrEmptySelection
	}
	return s.check()
}

func (s Selection) isEmpty() bool {
	return s.CandidateID == 0 && s.Address == "" && s.Voter == "" && s.From == 0 && s.To == 0 && len(s.IDs) == 0
}

// PreviewVoid counts a selection.
func (s *Service) PreviewVoid(ctx context.Context, id int64, selection Selection) (VoidPreview, error) {
	if err := selection.checkNarrow(); err != nil {
		return VoidPreview{}, err
	}
	return event.Snapshot(ctx, s.db, id, loadContest, func(tx *store.Tx, c Contest) (VoidPreview, error) {
		v, err := s.maskOf(id).fix(ctx, tx, c, selection)
		if err != nil {
			return VoidPreview{}, err
		}
		preview := VoidPreview{LastID: v.Selection.LastID}
		counts := v.matches.of(id, sql(`SELECT count(*), count(*) FILTER (WHERE `+isCounted+`)`))
		err = counts.row(ctx, tx).Scan(&preview.Matched, &preview.Counted)
		return preview, err
	})
}

// Void voids the ballots that a selection matches now, and no later ones.
func (s *Service) Void(ctx context.Context, request ledger.Request, id int64, selection Selection, reason string) (Void, error) {
	if err := selection.checkNarrow(); err != nil {
		return Void{}, err
	}
	reason, err := cleanVoidReason(reason)
	if err != nil {
		return Void{}, err
	}
	// Finding a voter by a label reads every ballot, so votes do not wait for it.
	fixed, unresolved := event.Snapshot(ctx, s.db, id, loadContest, func(tx *store.Tx, c Contest) (Void, error) {
		if c.ballots == 0 {
			return Void{}, ErrNoBallotsMatch
		}
		return s.maskOf(id).fix(ctx, tx, c, selection)
	})
	fixed.Reason, fixed.Actor = reason, request.Actor
	return s.editVoid(ctx, request, id, kindVoided, func(e *editor) (Void, error) {
		if unresolved != nil { // a repeated request has had its answer by now
			return fixed, unresolved
		}
		return e.addVoid(ctx, fixed)
	})
}

func cleanVoidReason(reason string) (string, error) {
	if reason = oneLine(reason); reason == "" || checkText("reason", reason, maxReasonLength) != nil {
		return "", fault.InvalidField("reason", "must have 1 to %d characters", maxReasonLength)
	}
	return reason, nil
}

// addVoid numbers and stores a void, and moves the counts.
func (e *editor) addVoid(ctx context.Context, v Void) (Void, error) {
	var voids int64
	err := e.Tx.Row(ctx, `SELECT count(*), greatest(coalesce(max(id), 0), `+store.VoidNumbers.FloorSQL("$1")+`) + 1
		FROM voids WHERE contest_id = $1`, e.ID).Scan(&voids, &v.ID)
	if err != nil {
		return v, err
	}
	if voids >= MaxVoids {
		return v, ErrTooManyVoids
	}
	v.At = event.At(time.Now())
	_, err = e.changeStatus(ctx, v.matches, func() error { return v.save(ctx, e.Tx, e.ID) })
	return v, err
}

// editVoid is an edit whose answer names the void's actor.
func (s *Service) editVoid(ctx context.Context, request ledger.Request, id int64, kind string, change func(*editor) (Void, error)) (Void, error) {
	v, err := edit(ctx, s, request, id, kind, change)
	voids := []Void{v}
	if err == nil {
		err = nameActors(ctx, s.db, id, voids)
	}
	return voids[0], err
}

func nameActors(ctx context.Context, q store.Querier, id int64, voids []Void) error {
	var names participant.Names
	for i := range voids {
		names.Actor(&voids[i].Actor)
	}
	return names.Fill(ctx, q, Partition(id))
}

// save stores the void, and marks each ballot that it matches.
func (v *Void) save(ctx context.Context, tx *store.Tx, contest int64) (err error) {
	marks := v.matches.of(contest,
		sql(`INSERT INTO void_ballots (contest_id, ballot_id, void_id) SELECT contest_id, id, CAST(? AS BIGINT)`, v.ID))
	if v.Matched, err = tx.Exec(ctx, marks.sql, marks.args...); err != nil {
		return err
	}
	if v.Matched == 0 && !v.Reset {
		return ErrNoBallotsMatch
	}
	_, err = tx.Exec(ctx, `INSERT INTO voids (contest_id, `+voidColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7, 0, $8)`,
		contest, v.ID, v.Reason, string(event.Encode(storedSelection{v.matches, v.matches.voterCategory, &v.Selection})), v.Matched, v.Actor, int64(v.At), v.Reset)
	return err
}

// UndoVoid counts a void's ballots again, but for those that another void covers.
func (s *Service) UndoVoid(ctx context.Context, request ledger.Request, id, void int64) (Void, error) {
	return s.editVoid(ctx, request, id, kindVoidUndone, func(e *editor) (Void, error) {
		v, err := s.maskOf(id).scanVoid(e.Tx.Row(ctx, `SELECT `+voidColumns+` FROM voids WHERE contest_id = $1 AND id = $2`, id, void))
		if err != nil {
			return v, store.OrMissing(err, ErrUnknownVoid)
		}
		if v.Reset {
			return v, ErrResetFinal
		}
		if v.UndoneAt != 0 {
			return v, ErrAlreadyUndone
		}
		v.UndoneAt = event.At(time.Now())
		if err := e.Tx.ExecOne(ctx, `UPDATE voids SET undone_at = $3 WHERE contest_id = $1 AND id = $2`, id, void, int64(v.UndoneAt)); err != nil {
			return v, err
		}
		_, err = e.changeStatus(ctx, v.matches, func() error {
			_, err := e.Tx.Exec(ctx, `DELETE FROM void_ballots WHERE contest_id = $1 AND void_id = $2`, id, void)
			return err
		})
		return v, err
	})
}

// Voids lists them all, newest first.
func (s *Service) Voids(ctx context.Context, id int64) ([]Void, error) {
	return event.Snapshot(ctx, s.db, id, loadContest, func(tx *store.Tx, _ Contest) ([]Void, error) {
		voids, err := store.All(ctx, tx, s.maskOf(id).scanVoid, `SELECT `+voidColumns+` FROM voids WHERE contest_id = $1 ORDER BY id DESC`, id)
		if err != nil {
			return nil, err
		}
		return voids, nameActors(ctx, tx, id, voids)
	})
}

const voidColumns = `id, reason, selection, matched, actor, at, undone_at, is_reset`

func (m mask) scanVoid(row store.Row) (v Void, err error) {
	var selection []byte
	var stored storedSelection
	if err = row.Scan(&v.ID, &v.Reason, &selection, &v.Matched, &v.Actor, &v.At, &v.UndoneAt, &v.Reset); err == nil {
		err = json.Unmarshal(selection, &stored)
	}
	v.matches, v.Selection = stored.Selection, *cmp.Or(stored.Shown, &stored.Selection)
	v.privateReason = stored.Shown == nil
	v.matches.voterCategory, v.Selection.Voter = stored.VoterCategory, m.voter(v.Selection.Voter, 0)
	return v, err
}
