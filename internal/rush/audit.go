package rush

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
)

// An audit entry names the plates of this many of its holds.
const maxPlatesNamed = 8

// NamePlates adds hold_plates, each hold's plate by its number, to those of some entries that are about holds.
// It leaves out what an edit told live topics.
func (s *Service) NamePlates(ctx context.Context, id int64, entries []ledger.Entry) error {
	holdsOf, all := map[int][]int64{}, []int64{}
	for i, entry := range entries {
		about, err := ledger.Decode[struct {
			Hold    int64   `json:"hold"`
			Decided []int64 `json:"decided"`
		}](entry)
		if err != nil {
			return err
		}
		if about.Hold != 0 {
			about.Decided = []int64{about.Hold}
		}
		if holds := about.Decided[:min(len(about.Decided), maxPlatesNamed)]; len(holds) > 0 {
			holdsOf[i], all = holds, append(all, holds...)
		}
	}
	records, err := s.records(ctx, id, ` AND id = ANY($2)`, all)
	if err != nil {
		return err
	}
	plateOf := map[int64]string{}
	for _, record := range records {
		plateOf[record.ID] = record.Plate
	}
	for i, entry := range entries {
		details, err := ledger.Decode[map[string]any](entry)
		if err != nil {
			return err
		}
		plates := map[int64]string{}
		for _, hold := range holdsOf[i] {
			plates[hold], details["hold_plates"] = plateOf[hold], plates
		}
		delete(details, effectsField)
		entries[i].Data = event.Encode(details)
	}
	return nil
}
