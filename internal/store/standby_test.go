package store_test

import (
	"context"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/store"
)

// Whatever can be read may be acknowledged, to the write's own retry or to a viewer.
func TestACommitWhoseCallerLeavesStaysUnseenUntilTheStandbyHasIt(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	primary, err := daemon.StartPostgres("fsync=off")
	testkit.Require(t, err)
	t.Cleanup(primary.Close)
	db := testkit.Open(t, store.Config{DatabaseURL: testkit.Must(primary.NewDatabase(ctx))}).Store.DB
	replication := testkit.NewProxy(t, daemon.Loopback(primary.Port))
	t.Cleanup(testkit.Must(primary.StartStandby(replication.Port)).Close)
	testkit.Check(t, primary.RequireStandby(ctx))
	heal := replication.Cut(func(string) bool { return true })
	defer heal()

	calling, leave := context.WithCancel(ctx)
	defer leave()
	written := make(chan error)
	go func() {
		written <- db.Write(calling, func(tx *store.Tx) error {
			_, err := tx.Exec(calling, `CREATE TABLE unreplicated ()`)
			return err
		})
	}()
	exists := func(rows string) bool {
		return testkit.Must(store.Value[bool](db.Row(ctx, `SELECT EXISTS (SELECT FROM `+rows+`)`)))
	}
	isSeen := func() bool { return exists(`pg_tables WHERE tablename = 'unreplicated'`) }
	testkit.Eventually(t, "the commit waits", func() bool { return exists(`pg_stat_activity WHERE wait_event = 'SyncRep'`) })
	leave()
	testkit.Equal(t, "the caller is let go with an outage", store.Unavailable(<-written), true)
	time.Sleep(time.Second) // the driver would cancel in the background, and nothing shows that it has not
	testkit.Equal(t, "seen without the standby", isSeen(), false)

	heal()
	testkit.Eventually(t, "it is seen with the standby", isSeen)
}
