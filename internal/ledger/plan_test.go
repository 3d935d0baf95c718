package ledger_test

import (
	"fmt"
	"strings"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

func TestRequestKeysAreFoundByIndexWhateverTheStatisticsSay(t *testing.T) {
	eachHall(t, func(t *testing.T, h *hall) {
		keys := make([]string, 500)
		for i := range keys {
			keys[i] = fmt.Sprint("key ", i)
		}
		for _, statistics := range []string{`SELECT 1`, `ANALYZE entries`} {
			testkit.Check(t, h.Store.DB.Write(t.Context(), func(tx *store.Tx) error {
				testkit.Must(tx.Exec(t.Context(), statistics))
				plan := planOf(t, h, tx, `SELECT count(*) FROM entries`+ledger.WithRequests, "hall:2", keys, 0)
				if !strings.Contains(plan, "entries_by_request") {
					t.Errorf("after %q the plan is:\n%s", statistics, plan)
				}
				return nil
			}))
		}
	})
}

func planOf(t *testing.T, h *hall, tx *store.Tx, query string, args ...any) string {
	explain, before := `EXPLAIN `, []any{}
	if h.Store.DB.IsSQLite() {
		explain, before = `EXPLAIN QUERY PLAN `, []any{new(int), new(int), new(int)}
	}
	lines := testkit.Must(store.All(t.Context(), tx, func(row store.Row) (line string, err error) {
		err = row.Scan(append(before, &line)...)
		return line, err
	}, explain+query, args...))
	return strings.Join(lines, "\n")
}
