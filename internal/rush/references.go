package rush

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"hubbub/internal/fault"
	"hubbub/internal/payment"
	"hubbub/internal/store"
)

// A reference pays once on the whole site, but a script sees one rush. So a request first reserves
// the reference for its rush in SQL, and the commit of its deposit turns the reservation into a use.

const (
	// A reservation whose deposit never came gives way after this long. Should that deposit turn up
	// later in a journal, its commit is refused.
	reservationLife = 20 * time.Second
	// A request waits this long for SQL, or to learn what becomes of another rush's reservation.
	reservationPatience = 8 * time.Second
	reservationPoll     = 50 * time.Millisecond
)

var errReferenceBusy = fault.Unavailable("reference_busy", "This reference is being recorded in another rush. Try again in a moment.")

// A referenceUse is a recorded deposit, or without a hold a reservation.
type referenceUse struct {
	reference  string
	rush, hold int64
}

// referenceUses are those of one reference, oldest first. Only data from schema 5 can have several.
type referenceUses []referenceUse

func readUses(ctx context.Context, q store.Querier, identities []string) (map[string]referenceUses, error) {
	uses := map[string]referenceUses{}
	err := q.Each(ctx, func(row store.Row) error {
		var identity string
		var use referenceUse
		err := row.Scan(&identity, &use.reference, &use.rush, &use.hold)
		uses[identity] = append(uses[identity], use)
		return err
	}, `SELECT identity, reference, rush, hold FROM payment_references WHERE identity = ANY($1) ORDER BY nth`, identities)
	return uses, err
}

func (uses referenceUses) recorded() bool { return len(uses) > 0 && uses[0].hold != 0 }

// repeatedBy gives the use that a deposit repeats, if there is one.
func (uses referenceUses) repeatedBy(id int64, d deposit) (repeated referenceUse, found bool) {
	for _, use := range uses {
		if use.rush == id && use.hold == d.Hold && use.hold != 0 && (!found || use.reference == d.Reference) {
			repeated, found = use, true
		}
	}
	return repeated, found
}

// referenceUsed is the refusal that names a reference's first use.
func (s *Service) referenceUsed(ctx context.Context, first referenceUse) (*fault.Error, error) {
	var title, plate string
	err := s.db.Row(ctx, `SELECT r.title, p.label FROM rushes r JOIN rush_holds h ON h.rush = r.id
		JOIN rush_plates p ON p.rush = r.id AND p.id = h.plate WHERE r.id = $1 AND h.id = $2`, first.rush, first.hold).Scan(&title, &plate)
	refusal := ErrReferenceUsed.Saying("The reference %s was already used for hold %d (%s) in rush %d, “%s”.",
		first.reference, first.hold, plate, first.rush, title)
	if errors.Is(err, store.ErrNoRows) {
		refusal = ErrReferenceUsed.Saying("The reference %s was already used in rush %d, which has been deleted.", first.reference, first.rush)
		refusal.Field, title, plate, err = "reference", "…", "…", nil
	}
	refusal.Values = map[string]string{
		"reference": first.reference, "hold_id": strconv.FormatInt(first.hold, 10), "plate": plate,
		"rush_id": strconv.FormatInt(first.rush, 10), "title": title,
	}
	return refusal, err
}

// A reservation is one request's hold on the references of its deposits.
type reservation struct {
	rush int64
	// deposits have each reference as the rush knows it, so that its script can match exactly.
	deposits []deposit
	// spellings has those that are yet to be recorded, by identity.
	spellings map[string]string
}

// reserve takes all of the references for a rush, or none.
func (s *Service) reserve(ctx context.Context, id int64, deposits []deposit) (*reservation, error) {
	ctx, cancel := context.WithTimeout(ctx, reservationPatience)
	defer cancel()
	for {
		r, err := s.matchUses(ctx, id, deposits)
		if err != nil || len(r.spellings) == 0 {
			return r, err
		}
		if err := s.db.Write(ctx, func(tx *store.Tx) error { return r.take(ctx, tx) }); !errors.Is(err, errReferenceBusy) {
			return r, err
		}
		if !store.Sleep(ctx, reservationPoll) {
			return nil, errReferenceBusy
		}
	}
}

// matchUses tells repeats from new references, and refuses one that paid for another hold.
func (s *Service) matchUses(ctx context.Context, id int64, deposits []deposit) (*reservation, error) {
	identities := make([]string, len(deposits))
	for i, d := range deposits {
		identities[i] = payment.Identity(d.Reference)
	}
	known, err := readUses(ctx, s.db, identities)
	if err != nil {
		return nil, err
	}
	r := &reservation{rush: id, deposits: slices.Clone(deposits), spellings: map[string]string{}}
	for i, d := range deposits {
		uses := known[identities[i]]
		if use, repeat := uses.repeatedBy(id, d); repeat {
			r.deposits[i].Reference = use.reference
		} else if !uses.recorded() {
			r.spellings[identities[i]] = d.Reference
		} else if refusal, err := s.referenceUsed(ctx, uses[0]); err != nil {
			return nil, err
		} else {
			return nil, refusal
		}
	}
	return r, nil
}

// identities are sorted, so that transactions lock their rows in one order.
func (r *reservation) identities() []string { return slices.Sorted(maps.Keys(r.spellings)) }

// Requests of one rush share a reservation, and its first spelling.
var joinOrTakeOver = fmt.Sprintf(`ON CONFLICT (identity, nth) DO UPDATE SET rush = excluded.rush, reserved_at = excluded.reserved_at,
	reference = CASE payment_references.rush WHEN excluded.rush THEN payment_references.reference ELSE excluded.reference END,
	requests = CASE payment_references.rush WHEN excluded.rush THEN payment_references.requests + 1 ELSE 1 END
	WHERE payment_references.hold = 0
		AND (payment_references.rush = excluded.rush OR payment_references.reserved_at < excluded.reserved_at - %d)`,
	reservationLife.Milliseconds())

func (r *reservation) take(ctx context.Context, tx *store.Tx) error {
	rows := store.Rows{
		Table: "payment_references", Columns: []string{"identity", "nth", "reference", "rush", "hold", "requests", "reserved_at"},
		OnConflict: joinOrTakeOver,
	}
	identities, now := r.identities(), time.Now().UnixMilli()
	for _, identity := range identities {
		rows.Add(identity, 1, r.spellings[identity], r.rush, 0, 1, now)
	}
	if err := tx.Insert(ctx, &rows); err != nil {
		return err
	}
	taken, err := readUses(ctx, tx, identities)
	if err != nil {
		return err
	}
	for i, d := range r.deposits {
		if uses, reserved := taken[payment.Identity(d.Reference)]; reserved {
			if uses.recorded() || uses[0].rush != r.rush {
				return errReferenceBusy
			}
			r.deposits[i].Reference = uses[0].reference
		}
	}
	return nil
}

// giveUp ends a refused request's share in a reservation. If that fails, the reservation lapses.
func (s *Service) giveUp(ctx context.Context, r *reservation) {
	if len(r.spellings) == 0 {
		return
	}
	const reserved = ` WHERE identity = $1 AND rush = $2 AND hold = 0`
	report(ctx, "release a payment reference", s.db.Write(ctx, func(tx *store.Tx) error {
		for _, identity := range r.identities() {
			if _, err := tx.Exec(ctx, `UPDATE payment_references SET requests = requests - 1`+reserved, identity, r.rush); err != nil {
				return err
			}
			if _, err := tx.Exec(ctx, `DELETE FROM payment_references`+reserved+` AND requests = 0`, identity, r.rush); err != nil {
				return err
			}
		}
		return nil
	}))
}

// useReferences is the commit's part, and the backstop: it fails if a reference is used, or is another rush's.
func useReferences(ctx context.Context, tx *store.Tx, id int64, deposits []deposit) error {
	if len(deposits) == 0 {
		return nil
	}
	byIdentity := make(map[string]deposit, len(deposits))
	for _, d := range deposits {
		byIdentity[payment.Identity(d.Reference)] = d
	}
	rows := store.Rows{
		Table: "payment_references", Columns: []string{"identity", "nth", "reference", "rush", "hold"},
		OnConflict: `ON CONFLICT (identity, nth) DO UPDATE SET reference = excluded.reference, hold = excluded.hold
			WHERE payment_references.hold = 0 AND payment_references.rush = excluded.rush`,
	}
	identities := slices.Sorted(maps.Keys(byIdentity))
	for _, identity := range identities {
		rows.Add(identity, 1, byIdentity[identity].Reference, id, byIdentity[identity].Hold)
	}
	if err := tx.Insert(ctx, &rows); err != nil {
		return err
	}
	uses, err := readUses(ctx, tx, identities)
	if err != nil {
		return err
	}
	for _, d := range deposits {
		if uses[payment.Identity(d.Reference)][0] != (referenceUse{reference: d.Reference, rush: id, hold: d.Hold}) {
			return fmt.Errorf("the reference of the deposit for hold %d is taken", d.Hold)
		}
	}
	return nil
}
