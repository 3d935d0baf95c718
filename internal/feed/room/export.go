package room

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/sheet"
	"hubbub/internal/store"
)

// An export reads this many rows at a time, and holds no connection while its reader is slow.
const exportPageSize = 1000

// ExportHeader names the columns of Export.
var ExportHeader = []string{"id", "time", "name", "content", "state", "likes", "pinned", "answered"}

// Export writes every post that has not been withdrawn, oldest first, with times in the room's zone.
// With shownOnly it leaves out those that wait or were rejected.
func (s *Service) Export(ctx context.Context, id int64, shownOnly bool, out sheet.Writer) error {
	r, err := s.Get(ctx, id, event.Operators)
	if err != nil {
		return err
	}
	return event.EachInPages(func(last Post) ([]Post, error) {
		return store.All(ctx, s.db, scanPost, selectPosts+` AND id > $2 AND state <> 'withdrawn' AND (NOT $4 OR state = 'shown')
			ORDER BY id LIMIT $3`, id, last.ID, exportPageSize, shownOnly)
	}, func(p Post) error {
		return out.Write(p.ID, p.CreatedAt.In(r.Zone()), p.Name, p.Content, string(p.State), p.Likes, event.YesOrNo(p.Pinned), event.YesOrNo(p.Answered))
	})
}
