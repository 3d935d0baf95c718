package daemon

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const (
	masterName    = "hubbub"
	sentinelCount = 3
)

func (f *Fleet) startSentinel() error {
	master, err := f.addMember()
	if err != nil {
		return err
	}
	if _, err := f.addMember(fmt.Sprint("replicaof 127.0.0.1 ", master.PublicPort)); err != nil {
		return err
	}
	// A Sentinel looks for replicas as it starts, and then only every ten seconds.
	if err := f.awaitReplica(master); err != nil {
		return err
	}
	settings := []string{
		fmt.Sprintf("sentinel monitor %s 127.0.0.1 %d 2", masterName, master.PublicPort),
		"sentinel down-after-milliseconds " + masterName + " 3000",
		"sentinel failover-timeout " + masterName + " 4000",
	}
	if f.security.Password != "" {
		settings = append(settings, "sentinel auth-pass "+masterName+" "+strconv.Quote(f.security.Password))
	}
	for range sentinelCount {
		if _, err := f.add(&f.sentinels, settings); err != nil {
			return err
		}
	}
	for _, sentinel := range f.sentinels {
		if err := sentinel.Await(sentinel.knowsEveryone); err != nil {
			return err
		}
	}
	return nil
}

func (f *Fleet) awaitReplica(master *Member) error {
	return master.Await(func(ctx context.Context) error {
		_, err := f.ReplicaOf(ctx, master)
		return err
	})
}

func (m *Member) knowsEveryone(ctx context.Context) error {
	info, err := m.Client.Info(ctx, "sentinel").Result()
	if err == nil && !strings.Contains(info, fmt.Sprint("slaves=1,sentinels=", sentinelCount)) {
		return errors.New("it has not met the others")
	}
	return err
}

func monitoredMaster(ctx context.Context, sentinel *Member, _ string) (string, error) {
	address, err := sentinel.Client.Do(ctx, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", masterName).StringSlice()
	return strings.Join(address, ":"), err
}
