package contest

import (
	"strings"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/store"
)

// SQLite has no statistics, so its plan is the same at any size.
func TestEachConditionOfAVoidHasAnIndex(t *testing.T) {
	t.Parallel()
	db := testkit.Open(t, testkit.BuiltIn(t)).Store.DB
	for searched, selection := range map[string]Selection{
		"candidate_id=?": {CandidateID: 1}, "<expr>=?": {Address: "0123456789"}, "voter=?": {Voter: "user:1"},
		"at>?": {From: 1}, "at<?": {To: 1}, " id=?": {IDs: []int64{1}},
	} {
		selection.LastID = 9
		q := selection.of(1, sql(`EXPLAIN QUERY PLAN SELECT candidate_id, count(*)`)).add(`GROUP BY candidate_id`)
		plan := testkit.Must(store.All(t.Context(), db, func(row store.Row) (step string, err error) {
			err = row.Scan(new(int), new(int), new(int), &step)
			return step, err
		}, q.sql, q.args...))
		if !strings.Contains(plan[0], searched) {
			t.Errorf("%+v is found by %q", selection, plan)
		}
	}
}
