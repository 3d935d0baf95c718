package store_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/store"
)

func TestOneAddressIsEnoughForACluster(t *testing.T) {
	t.Parallel()
	server := testkit.Redis(t, "cluster-enabled yes", fmt.Sprint("cluster-port ", testkit.Must(daemon.FreePort())))
	direct := redis.NewClient(&redis.Options{Addr: server.Addr()})
	defer func() { _ = direct.Close() }()
	testkit.Check(t, direct.ClusterAddSlotsRange(t.Context(), 0, 16383).Err())

	s := testkit.Open(t, store.Config{DataDir: t.TempDir(), RedisURL: server.URL()}).Store
	_, followsSlots := s.Redis.(*redis.ClusterClient)
	testkit.Equal(t, "the client follows slots", followsSlots, true)
	testkit.Eventually(t, "it takes writes", func() bool { return s.CheckRedis(t.Context()) == nil })
}

func TestASentinelNeedsItsMastersName(t *testing.T) {
	t.Parallel()
	sentinel := testkit.Redis(t, fmt.Sprintf("sentinel monitor main 127.0.0.1 %d 1", testkit.Redis(t).Port))
	refusesToOpen(t, store.Config{DataDir: t.TempDir(), RedisURL: sentinel.URL()}, "add ?master_name=")
	refusesToOpen(t, store.Config{DataDir: t.TempDir(), RedisURL: sentinel.URL() + "?master_name=mian"}, "correct master_name")
}

func TestARefusedConnectionNamesItsOwnRemedy(t *testing.T) {
	t.Parallel()
	certificate := testkit.Must(daemon.NewCertificate(t.TempDir()))
	fleet := testkit.Fleet(t, daemon.Single, daemon.Security{Password: "s3cret", Certificate: certificate})
	address := fleet.Members[0].Addr()
	for url, remedy := range map[string]string{
		strings.Replace(fleet.URL(), ":s3cret@", "", 1): "correct the password",
		"rediss://:s3cret@" + address:                   "?ca_file=",
		"redis://:s3cret@" + address:                    "must begin with rediss://",
	} {
		refusesToOpen(t, store.Config{DataDir: t.TempDir(), RedisURL: url}, remedy)
	}
}
