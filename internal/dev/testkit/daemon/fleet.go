package daemon

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"
)

// A Topology is one of the ways to run Redis.
type Topology string

// The topologies.
const (
	Single   Topology = "single"
	Sentinel Topology = "sentinel" // a master, a replica and three Sentinels
	Cluster  Topology = "cluster"  // three masters, each with a replica
)

// Topologies lists them all.
var Topologies = []Topology{Single, Sentinel, Cluster}

// Security is what a fleet asks of its clients. The zero value asks nothing.
type Security struct {
	Password    string
	Certificate *Certificate
}

// A Fleet is the Redis servers of one site.
type Fleet struct {
	Topology Topology
	// Members hold the data.
	Members []*Member

	release   Release
	security  Security
	front     Front
	sentinels []*Member
}

// A Front puts something, such as a proxy, before a port on loopback, and returns the port that leads there.
type Front func(port int) int

// A Member is one server of a fleet, with a client that speaks to it alone.
type Member struct {
	*Redis
	Client *redis.Client
	// All but Client reach it by these ports. The second is a Cluster's bus.
	PublicPort, PublicBusPort int
}

// StartFleet returns once the servers have found each other.
func StartFleet(topology Topology, security Security) (*Fleet, error) {
	return Release{}.StartFleet(topology, security)
}

// StartFleet starts a fleet of this release.
func (r Release) StartFleet(topology Topology, security Security) (*Fleet, error) {
	return r.StartFleetBehind(func(port int) int { return port }, topology, security)
}

// StartFleetBehind starts a fleet whose clients, replicas and peers all go through fronts.
func (r Release) StartFleetBehind(front Front, topology Topology, security Security) (*Fleet, error) {
	f := &Fleet{Topology: topology, release: r, security: security, front: front}
	var err error
	switch topology {
	case Single:
		_, err = f.addMember()
	case Sentinel:
		err = f.startSentinel()
	case Cluster:
		err = f.startCluster()
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func (f *Fleet) addMember(settings ...string) (*Member, error) {
	settings = append(settings, "repl-diskless-sync-delay 0", "masterauth "+strconv.Quote(f.security.Password))
	return f.add(&f.Members, settings)
}

func (f *Fleet) add(to *[]*Member, settings []string) (*Member, error) {
	options := &redis.Options{Password: f.security.Password, Protocol: 2, DialerRetries: 1, ReadTimeout: startTimeout}
	if options.Password != "" {
		settings = append(settings, "requirepass "+strconv.Quote(options.Password))
	}
	if c := f.security.Certificate; c != nil {
		options.TLSConfig = c.Config
		settings = append(settings, "port 0", "tls-port $PORT", "tls-replication yes", "tls-cluster yes",
			"tls-ca-cert-file "+strconv.Quote(c.File), "tls-cert-file "+strconv.Quote(c.File), "tls-key-file "+strconv.Quote(c.KeyFile))
	}
	port, err := FreePort()
	if err != nil {
		return nil, err
	}
	public := f.front(port)
	if public != port && to == &f.Members {
		settings = append(settings, fmt.Sprint("replica-announce-port ", public), fmt.Sprint("cluster-announce-port ", public))
	}
	server, err := f.release.startOn(port, settings)
	if err != nil {
		return nil, err
	}
	options.Addr = server.Addr()
	member := &Member{Redis: server, Client: redis.NewClient(options), PublicPort: public}
	*to = append(*to, member)
	return member, nil
}

// URL is the value for --redis-url.
func (f *Fleet) URL() string {
	address, query, seeds := url.URL{Scheme: "redis"}, url.Values{}, f.Members
	if f.Topology == Sentinel {
		seeds = f.sentinels
		query.Set("master_name", masterName)
	}
	if password := f.security.Password; password != "" {
		address.User = url.UserPassword("", password)
		if f.Topology == Sentinel {
			query.Set("password", password)
		}
	}
	if c := f.security.Certificate; c != nil {
		address.Scheme = "rediss"
		query.Set("ca_file", c.File)
		query.Set("cert_file", c.File)
		query.Set("key_file", c.KeyFile)
	}
	for _, seed := range seeds[1:] {
		query.Add("addr", Loopback(seed.PublicPort))
	}
	address.Host, address.RawQuery = Loopback(seeds[0].PublicPort), query.Encode()
	return address.String()
}

// MasterOf finds the server that takes a key's writes. It fails while the fleet is of two minds.
func (f *Fleet) MasterOf(ctx context.Context, key string) (*Member, error) {
	witnesses, ask := f.Members, slotOwner
	switch f.Topology {
	case Single:
		return f.Members[0], nil
	case Sentinel:
		witnesses, ask = f.sentinels, monitoredMaster
	}
	var named []string
	for _, witness := range witnesses {
		if witness.Ended() == nil {
			address, err := ask(ctx, witness, key)
			if err != nil {
				return nil, err
			}
			named = append(named, address)
		}
	}
	for _, member := range f.Members {
		if slices.Equal(slices.Compact(slices.Clone(named)), []string{Loopback(member.PublicPort)}) {
			return member, nil
		}
	}
	return nil, fmt.Errorf("the fleet names the masters %q", named)
}

// ReplicaOf finds the server that follows a master, and fails unless it is connected.
func (f *Fleet) ReplicaOf(ctx context.Context, master *Member) (*Member, error) {
	for _, member := range f.Members {
		info := member.Client.InfoMap(ctx, "replication")
		if info.Item("Replication", "master_port") == strconv.Itoa(master.PublicPort) && info.Item("Replication", "master_link_status") == "up" {
			return member, nil
		}
	}
	return nil, errors.New("no replica is connected")
}

// Servers lists the members and the Sentinels.
func (f *Fleet) Servers() []*Member { return slices.Concat(f.sentinels, f.Members) }

// Close kills the servers and removes their files.
func (f *Fleet) Close() {
	for _, member := range f.Servers() {
		_ = member.Client.Close()
		member.Close()
	}
}
