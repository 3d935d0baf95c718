package room

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// Copy makes a draft like another room, with none of its posts.
func (s *Service) Copy(ctx context.Context, request ledger.Request, id int64, choices event.Copy) (Room, error) {
	source, err := s.Get(ctx, id, event.Operators)
	if err != nil {
		return Room{}, err
	}
	source.StartOver(choices.Title)
	return s.create(ctx, request, source.Settings, func(tx *store.Tx, copyID int64) error {
		if !choices.Roster {
			return nil
		}
		return participant.CopyRoster(ctx, tx, Partition(id), Partition(copyID))
	})
}
