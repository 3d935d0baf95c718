package feed

import (
	"cmp"
	"context"

	"hubbub/internal/event"
	"hubbub/internal/feed/posting"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

var (
	reportScript  = scripts.Script("report.lua")
	dismissScript = scripts.Script("dismiss.lua", "close_reports.lua")
)

// A Report is one person's complaint about a post. Only moderators see it.
type Report struct {
	UserID    int64      `json:"user_id"`
	Username  string     `json:"username"`
	Reason    string     `json:"reason"`
	Note      string     `json:"note"`
	CreatedAt event.Time `json:"created_at"`
}

// A Case is a post with the reports that wait for a moderator, oldest first.
type Case struct {
	Post    Post     `json:"post"`
	Reports []Report `json:"reports"`
}

// Report puts a post before the moderators. A person reports a post once. The note may be empty.
func (s *Service) Report(ctx context.Context, request ledger.Request, post, by int64, reason, note string) error {
	if err := cmp.Or(event.OneOf("reason", reason, "spam", "abuse", "illegal", "other"), posting.CheckField("note", note)); err != nil {
		return err
	}
	if _, err := everPosted(ctx, s.db, post); err != nil {
		return err
	}
	_, err := s.do(ctx, request, reportScript, arguments{
		change: change{PostID: post, UserID: by, Reason: reason}, Note: note,
	})
	return err
}

// Dismiss takes a post off the queue and leaves it up. Someone else's report brings it back.
func (s *Service) Dismiss(ctx context.Context, request ledger.Request, id int64) error {
	post, err := everPosted(ctx, s.db, id)
	if err == nil {
		_, err = s.do(ctx, request, dismissScript, arguments{change: post.subject()})
	}
	return err
}

// Queue returns some of the waiting cases, the longest waiting first, and how many there are.
func (s *Service) Queue(ctx context.Context, page event.Page) (cases []Case, total int, err error) {
	err = s.db.Snapshot(ctx, func(tx *store.Tx) error {
		if total, err = countCases(ctx, tx); err != nil {
			return err
		}
		cases, err = store.All(ctx, tx, func(row store.Row) (Case, error) {
			post, err := scanPost(row)
			return Case{Post: post}, err
		}, selectPosts+` JOIN (
				SELECT post_id, min(seq) AS since FROM reports WHERE NOT dismissed
				GROUP BY post_id ORDER BY since LIMIT $1 OFFSET $2
			) AS waiting ON post_id = id ORDER BY since`, page.Limit, page.Offset)
		if err != nil {
			return err
		}
		return attachReports(ctx, tx, cases)
	})
	if err == nil {
		err = s.nameCases(ctx, cases)
	}
	return cases, total, err
}

func countCases(ctx context.Context, q store.Querier) (int, error) {
	return store.Value[int](q.Row(ctx, `SELECT count(DISTINCT post_id) FROM reports WHERE NOT dismissed`))
}

func attachReports(ctx context.Context, tx *store.Tx, cases []Case) error {
	ids, byPost := make([]int64, len(cases)), make(map[int64]*Case, len(cases))
	for i := range cases {
		ids[i], byPost[cases[i].Post.ID] = cases[i].Post.ID, &cases[i]
	}
	return tx.Each(ctx, func(row store.Row) error {
		var post int64
		var r Report
		if err := row.Scan(&post, &r.UserID, &r.Reason, &r.Note, &r.CreatedAt); err != nil {
			return err
		}
		byPost[post].Reports = append(byPost[post].Reports, r)
		return nil
	}, `SELECT post_id, user_id, reason, note, created_at FROM reports
		WHERE NOT dismissed AND post_id = ANY($1) ORDER BY seq`, ids)
}
