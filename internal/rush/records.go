package rush

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"hubbub/internal/event"
	"hubbub/internal/participant"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

// A HoldRecord is all that an operator knows of a hold.
type HoldRecord struct {
	Hold
	Person      string     `json:"person"`
	Name        string     `json:"name"`
	CreatedAt   event.Time `json:"created_at"`
	ChangedAt   event.Time `json:"changed_at"`
	Reference   string     `json:"reference,omitempty"`
	Late        bool       `json:"late"`
	Reviewer    string     `json:"reviewer,omitempty"`
	LeaseEndsAt event.Time `json:"lease_ends_at,omitempty"`
}

const selectRecords = `SELECT ` + holdColumns + `, person, created_at, changed_at, reference, late,
	reviewer, CASE lease_ends_at WHEN 0 THEN 0 ELSE lease_ends_at + (SELECT stopped_millis FROM rushes WHERE id = $1) END
	FROM rush_holds WHERE rush = $1`

func scanRecord(row store.Row) (r HoldRecord, err error) {
	err = row.Scan(append(r.targets(), &r.Person, &r.CreatedAt, &r.ChangedAt,
		&r.Reference, &r.Late, &r.Reviewer, &r.LeaseEndsAt)...)
	return r, err
}

// describe fills in the plates and people of records that have been read, so the catalog is at least as new as they are.
func (s *Service) describe(ctx context.Context, id int64, records []HoldRecord) error {
	plates, err := s.catalogs.current(ctx, id)
	if err != nil {
		return err
	}
	var names participant.Names
	for i := range records {
		r := &records[i]
		r.Hold = r.labelled(plates)
		names.Person(&r.Person, &r.Name)
		names.Actor(&r.Reviewer)
	}
	return names.Fill(ctx, s.db, Partition(id))
}

// Hold reads one hold.
func (s *Service) Hold(ctx context.Context, id, hold int64) (HoldRecord, error) {
	records, err := s.records(ctx, id, ` AND id = $2`, hold)
	if err != nil || len(records) == 0 {
		return HoldRecord{}, cmp.Or[error](err, ErrUnknownHold)
	}
	return records[0], nil
}

func (s *Service) records(ctx context.Context, id int64, rest string, args ...any) ([]HoldRecord, error) {
	records, err := store.All(ctx, s.db, scanRecord, selectRecords+rest, append([]any{id}, args...)...)
	if err != nil {
		return nil, err
	}
	return records, s.describe(ctx, id, records)
}

// A Filter selects holds by whichever of its fields are set.
type Filter struct {
	Hold  int64
	State HoldState
	// Plate and Person are a whole plate or id, or else parts of any.
	Plate, Person string
}

// where gives the conditions on rush_holds that follow "rush = $1", and all the arguments.
func (s *Service) where(ctx context.Context, id int64, f Filter) (conditions string, args []any, err error) {
	plates, err := s.catalogs.current(ctx, id)
	if err != nil {
		return "", nil, err
	}
	args = []any{id}
	and := func(condition string, value any) {
		args = append(args, value)
		conditions += " AND " + strings.ReplaceAll(condition, "?", fmt.Sprint("$", len(args)))
	}
	if f.Hold != 0 {
		and("id = ?", f.Hold)
	}
	if f.State != "" {
		if err := event.OneOf("state", f.State, InReview, Held, Sold, Expired, Released, Rejected, Cancelled); err != nil {
			return "", nil, err
		}
		and("state = ?", string(f.State))
	}
	if f.Plate != "" {
		found, err := plates.matching(f.Plate)
		if err != nil {
			return "", nil, err
		}
		and("plate = ANY(?)", found)
	}
	if person := strings.TrimSpace(f.Person); person != "" {
		var theirs string
		if theirs, args, err = participant.Matching(ctx, s.db, Partition(id), person, args); err != nil {
			return "", nil, err
		}
		conditions += " AND " + theirs
	}
	return conditions, args, nil
}

// Holds gives a page of holds, newest first, and how many match. The review queue comes oldest first.
func (s *Service) Holds(ctx context.Context, id int64, filter Filter, page event.Page) ([]HoldRecord, int, error) {
	conditions, args, err := s.where(ctx, id, filter)
	if err != nil {
		return nil, 0, err
	}
	order := ` ORDER BY id DESC`
	if filter.State == InReview {
		order = ` ORDER BY id`
	}
	records, total, err := event.ReadPage(ctx, s.db, page, scanRecord,
		`SELECT count(*) FROM rush_holds WHERE rush = $1`+conditions, selectRecords+conditions+order, args...)
	if err != nil {
		return nil, 0, err
	}
	return records, total, s.describe(ctx, id, records)
}

// An export reads this many rows at a time, so that a slow download holds no SQL connection.
const exportPageSize = 2000

// ExportHolds has a row for every hold there has been.
func (s *Service) ExportHolds(ctx context.Context, id int64) (event.Export, error) {
	r, err := readRush(ctx, s.db, id)
	zone := r.Zone()
	header := []string{
		"hold_id", "plate", "tier", "person", "name", "state", "created_at", "expires_at", "changed_at", "reference", "late", "reason",
		"payment_code", "amount", "currency",
	}
	return event.ExportInPages(header, func(last HoldRecord) ([]HoldRecord, error) {
		return s.records(ctx, id, ` AND id > $2 ORDER BY id LIMIT $3`, last.ID, exportPageSize)
	}, func(h HoldRecord) []any {
		return []any{h.ID, h.Plate, h.Tier, h.Person, h.Name, string(h.State),
			h.CreatedAt.In(zone), h.ExpiresAt.In(zone), h.ChangedAt.In(zone), h.Reference, fmt.Sprint(h.Late), h.Reason,
			h.PaymentCode, sheet.Decimal(h.Amount), string(h.Currency)}
	}), err
}
