package room

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/feed/like"
	"hubbub/internal/feed/posting"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// Each of these gives fields and values of a hash.
var restoredHashes = map[string]string{
	waitingKey:  `SELECT author, count(*) FROM room_posts WHERE room = $1 AND state = 'waiting' GROUP BY author`,
	silencedKey: `SELECT person, post_id FROM room_silences WHERE room = $1`,
	addressesKey: `SELECT address || ' ' || person, place FROM room_addresses WHERE room = $1
		UNION ALL SELECT address, max(place) FROM room_addresses WHERE room = $1 GROUP BY address
		UNION ALL SELECT address || ' posts', count(*) FROM room_posts WHERE room = $1 GROUP BY address`,
}

// Restore implements ledger.Domain.
func (s *Service) Restore(ctx context.Context, tx *store.Tx, p ledger.Partition, load *ledger.Loader) error {
	r, err := loadRoom(ctx, tx, p.Number(), event.Operators)
	if err != nil {
		return err
	}
	loadSettings(load, r)
	load.HSet(roomKey, "id", r.ID, "shown", r.Shown, "waiting", r.Waiting, "current", r.Current)
	for key, query := range restoredHashes {
		load.HSet(key, "loaded", "yes")
		if err := load.HSetRows(ctx, tx, key, query, r.ID); err != nil {
			return err
		}
	}
	for _, restore := range []func(context.Context, *store.Tx, ledger.Partition, *ledger.Loader) error{participant.Restore, like.Restore, restorePosts} {
		if err := restore(ctx, tx, p, load); err != nil {
			return err
		}
	}
	return nil
}

func loadSettings(load *ledger.Loader, r Room) {
	r.Load(load, r.State)
	r.admission().Load(load)
	load.HSet(roomKey, "approval", event.YesOrNo(r.Approval), "per_address", r.addressLimit())
}

func restorePosts(ctx context.Context, tx *store.Tx, p ledger.Partition, load *ledger.Loader) error {
	gap, err := store.RoomPostNumbers.Gap(ctx, tx, p.Number())
	if err != nil {
		return err
	}
	sizes, newest, count := posting.Sizes{}, gap.Floor, 0
	err = tx.Each(ctx, func(row store.Row) error {
		var id, at int64
		var author, browser, state string
		var reviewed, pinned, answered bool
		err := row.Scan(&id, &at, &author, &browser, &state, &reviewed, &pinned, &answered)
		hash := posting.PostKey(id)
		load.HSet(hash, "userid", author, "time", at, "state", state)
		if browser != "" {
			load.HSet(hash, "browser", browser)
		}
		for mark, has := range map[string]bool{"reviewed": reviewed, "pinned": pinned, "answered": answered} {
			if has {
				load.HSet(hash, mark, 1)
			}
		}
		load.RPush(posting.KeyPosts+author, id)
		sizes[posting.KeyPosts+author]++
		newest, count = max(newest, id), count+1
		return err
	}, `SELECT id, created_at, author, browser, state, reviewed, pinned, answered FROM room_posts WHERE room = $1 ORDER BY id DESC`, p.Number())
	sizes.Load(load)
	load.Set(posting.KeyID, newest)
	load.HSet(roomKey, "posts", count, "floor", gap.Floor)
	return err
}
