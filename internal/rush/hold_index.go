package rush

import (
	"cmp"
	"context"
	"slices"

	"hubbub/internal/label"
	"hubbub/internal/participant"
	"hubbub/internal/payment"
	"hubbub/internal/store"
)

// A holdIndex is what a sheet of deposits is checked against. Its holds have their people's names, but are not labelled.
type holdIndex struct {
	rush    int64
	plates  *catalog
	holds   map[int64]*HoldRecord
	byPlate map[int][]*HoldRecord
	// uses has the sheet's references, by identity.
	uses map[string]referenceUses
	// listed has the roster's ids that look like those in the sheet.
	listed map[label.Identity]bool
	// rowCodes has what may be payment codes in each row, and codes the holds of those that are.
	rowCodes map[int][]string
	codes    map[string]HoldAddress
	// undone has the deposits that a clerk has taken back, with their references' identities.
	undone map[deposit]bool
	// restored is set if a restore may have lost holds, so that any plate may have had another holder.
	restored bool
}

func (s *Service) readHoldIndex(ctx context.Context, id int64, lines []payment.Line) (*holdIndex, error) {
	b := &holdIndex{rush: id, holds: map[int64]*HoldRecord{}, byPlate: map[int][]*HoldRecord{}, listed: map[label.Identity]bool{}}
	references, people := make([]string, len(lines)), make([]string, len(lines))
	var codes []string
	b.rowCodes = map[int][]string{}
	for i, line := range lines {
		b.rowCodes[line.Number] = line.Codes()
		codes = append(codes, b.rowCodes[line.Number]...)
		references[i], people[i] = line.About, line.Get("person")
	}
	var records []HoldRecord
	err := s.db.Snapshot(ctx, func(tx *store.Tx) (err error) {
		if b.uses, err = readUses(ctx, tx, references); err != nil {
			return err
		}
		if b.codes, err = holdsWithCodes(ctx, tx, codes); err != nil {
			return err
		}
		if b.undone, err = readUndone(ctx, tx, id); err != nil {
			return err
		}
		gap, err := store.HoldNumbers.Gap(ctx, tx, id)
		if err != nil {
			return err
		}
		b.restored = gap.Skipped > 0
		listed, err := participant.Resembling(ctx, tx, Partition(id), people)
		if err != nil {
			return err
		}
		for _, person := range listed {
			b.listed[label.Of(person)] = true
		}
		records, err = store.All(ctx, tx, scanRecord, selectRecords+` ORDER BY id`, id)
		return err
	})
	if err != nil {
		return nil, err
	}
	var names participant.Names
	for i, h := range records {
		names.Person(&records[i].Person, &records[i].Name)
		b.holds[h.ID], b.byPlate[h.PlateID] = &records[i], append(b.byPlate[h.PlateID], &records[i])
	}
	b.plates, err = s.catalogs.current(ctx, id)
	return b, cmp.Or(err, names.Fill(ctx, s.db, Partition(id)))
}

func readUndone(ctx context.Context, tx *store.Tx, id int64) (map[deposit]bool, error) {
	undone := map[deposit]bool{}
	return undone, tx.Each(ctx, func(row store.Row) error {
		var d deposit
		err := row.Scan(&d.Hold, &d.Reference)
		d.Reference = payment.Identity(d.Reference)
		undone[d] = true
		return err
	}, `SELECT hold, reference FROM rush_events WHERE rush = $1 AND kind = $2`, id, kindTakenBack)
}

// holdsOn gives a plate's holds that may be a person's, oldest first.
func (b *holdIndex) holdsOn(typed, person string) (holds []*HoldRecord) {
	for _, plate := range b.plates.everNamed(typed) {
		holds = append(holds, b.byPlate[plate]...)
	}
	slices.SortFunc(holds, func(a, b *HoldRecord) int { return cmp.Compare(a.ID, b.ID) })
	return slices.DeleteFunc(holds, func(h *HoldRecord) bool { return !b.belongsTo(h, person) })
}

// holdsNamed gives the holds that a row may mean. It refuses nothing, since the row may be left out.
func (b *holdIndex) holdsNamed(line payment.Line) (ids []int64) {
	if coded := b.codedHolds(line); len(coded) == 1 && coded[0].Rush == b.rush {
		return []int64{coded[0].Hold}
	}
	if number := line.Get("hold_id"); number != "" {
		if id := holdNumber(number); b.holds[id] != nil {
			return []int64{id}
		}
		return nil
	}
	for _, h := range b.holdsOn(line.Get("plate"), line.Get("person")) {
		ids = append(ids, h.ID)
	}
	return ids
}

// belongsTo reports whether a sheet's id or name may mean a hold's holder.
func (b *holdIndex) belongsTo(h *HoldRecord, person string) bool {
	if person == "" {
		return true
	}
	typed, holder := label.Of(person), label.Of(h.Person)
	return typed == holder || typed == label.Of(h.Name) || typed.Fits(holder) && !b.listed[typed]
}
