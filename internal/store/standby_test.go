package store_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/store"
)

// withoutStandby opens a database whose synchronous standby is away until heal.
func withoutStandby(t *testing.T) (db *store.DB, heal func() bool) {
	ctx := t.Context()
	primary, err := daemon.StartPostgres("fsync=off")
	testkit.Require(t, err)
	t.Cleanup(primary.Close)
	db = testkit.Open(t, store.Config{DatabaseURL: testkit.Must(primary.NewDatabase(ctx))}).Store.DB
	replication := testkit.NewProxy(t, daemon.Loopback(primary.Port))
	t.Cleanup(testkit.Must(primary.StartStandby(replication.Port)).Close)
	testkit.Check(t, primary.RequireStandby(ctx))
	return db, replication.Cut(func(string) bool { return true })
}

// Whatever can be read may be acknowledged, to the write's own retry or to a viewer.
func TestACommitWhoseCallerLeavesStaysUnseenUntilTheStandbyHasIt(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	db, heal := withoutStandby(t)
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

// PostgreSQL keeps a process for each waiting commit, even if its client has hung up. Enough of them would shut readers out.
func TestAbandonedCommitsDoNotUseUpPostgresConnections(t *testing.T) {
	t.Parallel()
	const writers = 8
	ctx := t.Context()
	db, heal := withoutStandby(t)
	defer heal()
	create := func(ctx context.Context, table int) error {
		return db.Write(ctx, func(tx *store.Tx) error {
			_, err := tx.Exec(ctx, fmt.Sprintf(`CREATE TABLE t%d ()`, table))
			return err
		})
	}
	waiting := func() int {
		return testkit.Must(store.Value[int](db.Row(ctx, `SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'`)))
	}
	for table := range writers {
		calling, leave := context.WithCancel(ctx)
		written := make(chan error)
		go func() { written <- create(calling, table) }()
		testkit.Eventually(t, "the commit waits", func() bool { return waiting() > table })
		leave()
		testkit.Equal(t, "the caller is let go with an outage", store.Unavailable(<-written), true)
	}

	briefly, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	testkit.Equal(t, "one more gets an outage", store.Unavailable(create(briefly, writers)), true)
	testkit.Equal(t, "waiting commits", waiting(), writers)

	heal()
	testkit.Check(t, create(ctx, writers))
}
