package ledger_test

import (
	"context"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

// hauntedHall is on a Cluster, with someone in seat 2 whom SQL does not know.
func hauntedHall(t *testing.T) (h *hall, owner, other *daemon.Member) {
	t.Parallel()
	fleet := testkit.Fleet(t, daemon.Cluster, daemon.Security{})
	config := testkit.BuiltIn(t)
	config.RedisURL = fleet.URL()
	h = newHall(t, testkit.Open(t, config))
	testkit.Must(h.take(t.Context(), "1", "me"))
	seats := h.Ledger.Keyspace(h.partition).Key("seats")
	testkit.Check(t, h.Store.Redis.HSet(t.Context(), seats, "2", "ghost").Err())

	owner, other = testkit.Must(fleet.MasterOf(t.Context(), seats)), fleet.Members[0]
	if other == owner {
		other = fleet.Members[1]
	}
	return h, owner, other
}

// misledHall's client has a map of the Cluster that lacks the hall's master, as just after a
// failover. Commands are redirected, but a scan is not. Once it has asked the wrong master, the map is right.
func misledHall(t *testing.T) *hall {
	h, owner, other := hauntedHall(t)
	testkit.Check(t, other.Client.ConfigResetStat(t.Context()).Err())
	client := redis.NewClusterClient(&redis.ClusterOptions{ClusterSlots: func(ctx context.Context) ([]redis.ClusterSlot, error) {
		master := other
		if calls := other.Client.InfoMap(ctx, "commandstats").Val()["Commandstats"]; calls["cmdstat_scan"]+calls["cmdstat_asking"] != "" {
			master = owner
		}
		return []redis.ClusterSlot{{End: 16383, Nodes: []redis.ClusterNode{{Addr: master.Addr()}}}}, nil
	}})
	t.Cleanup(func() { _ = client.Close() })
	h.Store = &store.Store{DB: h.Store.DB, Redis: client, Prefix: h.Store.Prefix}
	return joinHall(h.Peer(ledger.Options{}))
}

func TestARebuildWipesAMasterThatTheClientHadNotHeardOf(t *testing.T) {
	h := misledHall(t)
	testkit.Check(t, h.Ledger.Rebuild(t.Context(), h.partition))
	testkit.Must(h.take(t.Context(), "2", "you"))
	h.AssertRebuildMatches()
}

func TestARebuildThatMeetsAMigratingSlotIsAnOutage(t *testing.T) {
	h, owner, other := hauntedHall(t)
	ctx := t.Context()
	slot := owner.Client.ClusterKeySlot(ctx, h.Ledger.Keyspace(h.partition).Key("seats")).Val()
	testkit.Check(t, other.Client.Do(ctx, "CLUSTER", "SETSLOT", slot, "IMPORTING", owner.Client.ClusterMyID(ctx).Val()).Err())
	testkit.Check(t, owner.Client.Do(ctx, "CLUSTER", "SETSLOT", slot, "MIGRATING", other.Client.ClusterMyID(ctx).Val()).Err())
	impatient := h.Peer(ledger.Options{Patience: 2 * time.Second})
	testkit.Refused(t, joinHall(impatient).Ledger.Rebuild(ctx, h.partition), ledger.ErrUnavailable)

	for _, master := range []*daemon.Member{owner, other} {
		testkit.Check(t, master.Client.Do(ctx, "CLUSTER", "SETSLOT", slot, "STABLE").Err())
	}
	testkit.Check(t, h.Ledger.Rebuild(ctx, h.partition))
	testkit.Must(h.take(ctx, "2", "you"))
	h.AssertRebuildMatches()
}

func TestCompareReadsAMasterThatTheClientHadNotHeardOf(t *testing.T) {
	h := misledHall(t)
	testkit.Equal(t, "differences", testkit.Must(h.Ledger.Compare(t.Context(), h.partition)),
		[]string{"seats\t2" + `: SQL has nothing, Redis has "ghost"`})
}

func TestARebuildNeedsNoASKINGAndIgnoresKeysThatAMigrationLeftBehind(t *testing.T) {
	h, owner, other := hauntedHall(t)
	ctx, stray := t.Context(), h.Ledger.Keyspace(h.partition).Key("stray")
	slot := owner.Client.ClusterKeySlot(ctx, stray).Val()
	testkit.Must(other.Client.Pipelined(ctx, func(pipe redis.Pipeliner) error {
		pipe.Do(ctx, "CLUSTER", "SETSLOT", slot, "IMPORTING", owner.Client.ClusterMyID(ctx).Val())
		pipe.Do(ctx, "ASKING")
		pipe.Set(ctx, stray, "1", 0)
		pipe.Do(ctx, "CLUSTER", "SETSLOT", slot, "STABLE")
		return nil
	}))
	testkit.Check(t, owner.Client.ACLSetUser(ctx, "default", "-asking").Err())
	testkit.Check(t, h.Ledger.Rebuild(ctx, h.partition))
	h.AssertRebuildMatches()
}
