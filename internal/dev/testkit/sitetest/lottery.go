package sitetest

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/store"
)

// ReachOpening stands in for the passing of time, since no route moves a lottery's opening.
func ReachOpening(db *store.DB, admin Caller, rush int64) {
	testkit.Check(admin.t, BackdateOpening(admin.t.Context(), db, rush))
	admin.Patch(fmt.Sprint("/rushes/", rush), Object{}).Want(http.StatusOK) // any edit gives Redis the row
}

// BackdateOpening is ReachOpening's change to SQL.
func BackdateOpening(ctx context.Context, db *store.DB, rush int64) error {
	return db.Write(ctx, func(tx *store.Tx) error {
		return tx.ExecOne(ctx, `UPDATE rushes SET opens_at = $2 WHERE id = $1`, rush, time.Now().Add(-time.Second).UnixMilli())
	})
}
