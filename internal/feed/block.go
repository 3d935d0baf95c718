package feed

import (
	"context"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// The refusals that blocks cause.
var (
	ErrBlocked      = fault.Forbidden("blocked", "This person has blocked you.")
	ErrUnblockFirst = fault.Forbidden("unblock_first", "You have blocked this person. Unblock them first.")
	ErrBlockSelf    = fault.Invalid("cannot_block_self", "You cannot block yourself.")
	ErrBlockLimit   = fault.Conflict("block_limit", "You have blocked as many people as anyone may. Unblock someone first.")
)

var (
	blockScript   = scripts.Script("block.lua", "end_follow.lua")
	unblockScript = scripts.Script("unblock.lua")
)

// Block parts two people: their follows end, and neither can follow, answer or like the other, or has them in a timeline.
func (s *Service) Block(ctx context.Context, request ledger.Request, blocker, blocked int64) error {
	if blocker == blocked {
		return ErrBlockSelf
	}
	// Anyone can block any id, which must not be a way to learn a private person's name.
	known, err := store.Value[bool](s.db.Row(ctx, `SELECT EXISTS (`+PublicPeople+` AND person.user_id = $1) OR EXISTS (
			SELECT 1 FROM posts JOIN likes ON part = $2 AND post_id = id AND person = $3 WHERE user_id = $4 AND NOT deleted
		)`, blocked, string(Partition), participant.UserID(blocked), blocker))
	if err == nil {
		_, err = s.do(ctx, request, blockScript, arguments{change: change{UserID: blocker, Blocked: blocked, Known: known}})
	}
	return err
}

// Unblock lifts a block. It brings no follow back.
func (s *Service) Unblock(ctx context.Context, request ledger.Request, blocker, blocked int64) error {
	_, err := s.do(ctx, request, unblockScript, arguments{change: change{UserID: blocker, Blocked: blocked}})
	return err
}

// Blocked lists some of those whom a user has blocked, the latest first, and says how many there are.
// Someone whose name the user has never been shown has none.
func (s *Service) Blocked(ctx context.Context, user int64, page event.Page) ([]Actor, int, error) {
	const blocks = ` FROM blocks WHERE blocker = $1`
	people, total, err := event.ReadPage(ctx, s.db, page, func(row store.Row) (person Actor, err error) {
		err = row.Scan(&person.ID, &person.Public)
		return person, err
	}, `SELECT count(*)`+blocks, `SELECT blocked, known OR EXISTS (`+PublicPeople+` AND person.user_id = blocked)`+blocks+` ORDER BY seq DESC`, user)
	if err != nil {
		return nil, 0, err
	}
	var mentions []mention
	for i := range people {
		if people[i].Public {
			mentions = append(mentions, people[i].mention())
		}
	}
	return people, total, s.fillNames(ctx, mentions)
}

// A moderator still sees whoever blocks them, or a spammer could hide from them all.
const selectHidden = `SELECT blocked FROM blocks WHERE blocker = $1 UNION ALL SELECT blocker FROM blocks WHERE blocked = $1 AND NOT $2`

// hidden lists those whose posts a block keeps from the viewer.
func (v Viewer) hidden(ctx context.Context, q store.Querier) ([]int64, error) {
	if v.ID == 0 {
		return []int64{}, nil
	}
	return store.All(ctx, q, store.Value[int64], selectHidden, v.ID, v.Operator)
}

func (v Viewer) hidesAnyone(ctx context.Context, q store.Querier) (bool, error) {
	return store.Value[bool](q.Row(ctx, `SELECT EXISTS (`+selectHidden+`)`, v.ID, v.Operator))
}

func (w *writer) block(ctx context.Context, entry ledger.Entry, c change) error {
	err := w.change(ctx, 1, `INSERT INTO blocks (blocker, blocked, known, seq) VALUES ($1, $2, $3, $4)`, c.UserID, c.Blocked, c.Known, entry.Seq)
	if err != nil {
		return err
	}
	// Profiles describes only those who have counts.
	w.counts.add(c.UserID, Counts{})
	w.counts.add(c.Blocked, Counts{})
	return forgetEachOther(ctx, w.tx, c.UserID, c.Blocked)
}
