package daemon

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/redis/go-redis/v9"
)

const (
	shardCount = 3
	slotCount  = 16384
)

// startCluster makes replicas that take over only once "cluster-replica-no-failover" is turned off,
// so that a loaded machine cannot cause a failover which the test did not ask for.
func (f *Fleet) startCluster() error {
	ctx, cancel := context.WithTimeout(context.Background(), startTimeout)
	defer cancel()
	for i := range 2 * shardCount {
		bus, err := FreePort()
		if err != nil {
			return err
		}
		publicBus := f.front(bus)
		member, err := f.addMember("cluster-enabled yes", "cluster-node-timeout 3000",
			fmt.Sprint("cluster-port ", bus), fmt.Sprint("cluster-announce-bus-port ", publicBus),
			"cluster-replica-no-failover yes", "cluster-replica-validity-factor 0", "cluster-allow-replica-migration no")
		if err != nil {
			return err
		}
		member.PublicBusPort = publicBus
		err = member.Client.Do(ctx, "CLUSTER", "SET-CONFIG-EPOCH", i+1).Err()
		if i < shardCount {
			err = errors.Join(err, member.Client.Do(ctx, "CLUSTER", "ADDSLOTSRANGE", i*slotCount/shardCount, (i+1)*slotCount/shardCount-1).Err())
		}
		for _, earlier := range f.Members[:i] {
			err = errors.Join(err, earlier.Client.Do(ctx, "CLUSTER", "MEET", "127.0.0.1", member.PublicPort, publicBus).Err())
		}
		if err != nil {
			return err
		}
	}
	return f.pairShards()
}

func (f *Fleet) pairShards() error {
	for i, master := range f.Members[:shardCount] {
		replica := f.Members[shardCount+i]
		err := replica.Await(func(ctx context.Context) error { return replica.Client.ClusterReplicate(ctx, master.id(ctx)).Err() })
		if err != nil {
			return err
		}
	}
	for _, member := range f.Members {
		if err := member.Await(member.seesWholeCluster); err != nil {
			return err
		}
	}
	return nil
}

func (m *Member) id(ctx context.Context) string { return m.Client.ClusterMyID(ctx).Val() }

func (m *Member) seesWholeCluster(ctx context.Context) error {
	nodes, err := m.Client.ClusterNodes(ctx).Result()
	if strings.Count(nodes, "slave") != shardCount || !strings.Contains(m.Client.ClusterInfo(ctx).Val(), "cluster_state:ok") {
		return errors.Join(err, fmt.Errorf("it sees only\n%s", nodes))
	}
	return nil
}

// Settle fails until every member sees the whole Cluster. After a migration and a failover, Redis 7.0's new master may
// drop a slot that all the others say is its own, and stay down. Settle gives that back, as "redis-cli --cluster fix" would.
func (f *Fleet) Settle(ctx context.Context, noteFix func(slot int)) (err error) {
	for i, member := range f.Members {
		unsettled := member.seesWholeCluster(ctx)
		if err = errors.Join(err, unsettled); unsettled == nil || !member.IsMaster(ctx) {
			continue
		}
		own, ownErr := member.slots(ctx)
		peers, peersErr := f.Members[(i+1)%len(f.Members)].slots(ctx)
		if ownErr != nil || peersErr != nil {
			return errors.Join(err, ownErr, peersErr)
		}
		for slot := range slotCount {
			if own.owner(slot) == "" && peers.owner(slot) == Loopback(member.PublicPort) && member.Client.ClusterAddSlots(ctx, slot).Err() == nil {
				noteFix(slot)
			}
		}
	}
	return err
}

// IsMaster reports whether the server calls itself one.
func (m *Member) IsMaster(ctx context.Context) bool {
	return m.Client.InfoMap(ctx, "replication").Item("Replication", "role") == "master"
}

// slotRanges are the Cluster as one member sees it.
type slotRanges []redis.ClusterSlot

func (m *Member) slots(ctx context.Context) (slotRanges, error) {
	return m.Client.ClusterSlots(ctx).Result() //nolint:staticcheck // go-redis routes by this view of the slots
}

// owner is the address of a slot's master, if it has one.
func (ranges slotRanges) owner(slot int) string {
	for _, r := range ranges {
		if r.Start <= slot && slot <= r.End {
			return r.Nodes[0].Addr
		}
	}
	return ""
}

func slotOwner(ctx context.Context, witness *Member, key string) (string, error) {
	slot, slotErr := witness.Client.ClusterKeySlot(ctx, key).Result()
	ranges, err := witness.slots(ctx)
	owner := ranges.owner(int(slot))
	if owner == "" {
		err = errors.Join(err, errors.New("nobody serves the slot"))
	}
	return owner, errors.Join(slotErr, err)
}

// MoveSlot migrates a key's slot between masters as redis-cli does, and returns how many keys moved.
// It calls midway while both masters have some of them.
func (f *Fleet) MoveSlot(ctx context.Context, key string, from, to *Member, midway func()) (moved int, err error) {
	slot, err := from.Client.ClusterKeySlot(ctx, key).Result()
	mark := func(on *Member, state string, other *Member) {
		if err == nil {
			err = on.Client.Do(ctx, "CLUSTER", "SETSLOT", slot, state, other.id(ctx)).Err()
		}
	}
	mark(to, "IMPORTING", from)
	mark(from, "MIGRATING", to)
	for err == nil {
		var keys []string
		batch := from.Client.ClusterCountKeysInSlot(ctx, int(slot)).Val()/2 + 1
		if keys, err = from.Client.ClusterGetKeysInSlot(ctx, int(slot), int(min(batch, 1000))).Result(); len(keys) == 0 {
			break
		}
		if err = f.migrate(ctx, keys, from, to); err == nil && moved == 0 {
			midway()
		}
		moved += len(keys)
	}
	mark(to, "NODE", to)
	mark(from, "NODE", to)
	return moved, err
}

func (f *Fleet) migrate(ctx context.Context, keys []string, from, to *Member) error {
	command := []any{"MIGRATE", "127.0.0.1", to.Port, "", 0, startTimeout.Milliseconds()}
	if f.security.Password != "" {
		command = append(command, "AUTH", f.security.Password)
	}
	command = append(command, "KEYS")
	for _, key := range keys {
		command = append(command, key)
	}
	return from.Client.Do(ctx, command...).Err()
}
