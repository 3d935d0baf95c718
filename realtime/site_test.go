package realtime_test

import (
	"bufio"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"
	"go.uber.org/goleak"

	"hubbub/internal/dev/testkit"
	"hubbub/realtime"
)

const (
	// never, as Options.PollEvery, shows that something works without polling.
	never = time.Hour
	often = 20 * time.Millisecond

	feed     = "feed"
	accounts = "accounts"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

// A site is a hub behind a real HTTP server. The topic "a" shows the notes on route a of the feed,
// "a+b" those of two routes, and "my:a" is private. Tests can define others.
type site struct {
	t      testing.TB
	log    *memoryLog
	bus    realtime.Bus
	hub    *realtime.Hub
	server *httptest.Server
	// stop returns when the hub's Run has.
	stop   func()
	topics sync.Map
}

func eachRedis(t *testing.T, test func(t *testing.T, address string)) {
	t.Helper()
	t.Parallel()
	t.Run("in-process Redis", func(t *testing.T) {
		t.Parallel()
		test(t, miniredis.RunT(t).Addr())
	})
	t.Run("real Redis", func(t *testing.T) {
		t.Parallel()
		test(t, testkit.Redis(t).Addr())
	})
}

func redisAt(t testing.TB, address string) *redis.Client {
	t.Helper()
	client := redis.NewClient(&redis.Options{Addr: address})
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func newSite(t testing.TB, options realtime.Options) *site {
	t.Helper()
	return newSiteOn(t, redisAt(t, miniredis.RunT(t).Addr()), options)
}

func newSiteOn(t testing.TB, client redis.UniversalClient, options realtime.Options) *site {
	t.Helper()
	bus := realtime.Bus{Redis: client, Prefix: uuid.NewString() + ":"}
	return startNode(t, &memoryLog{partitions: map[string][]entry{}}, bus, options)
}

func startNode(t testing.TB, log *memoryLog, bus realtime.Bus, options realtime.Options) *site {
	t.Helper()
	options.Logger = slog.New(slog.DiscardHandler)
	s := &site{t: t, log: log, bus: bus, hub: realtime.NewHub(bus, log, options)}
	s.server = httptest.NewServer(s)

	ctx, cancel := context.WithCancel(context.Background())
	ran := make(chan error)
	go func() { ran <- s.hub.Run(ctx) }()
	s.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ran; err != nil {
			t.Errorf("Run: %v", err)
		}
	})
	t.Cleanup(func() {
		s.stop()
		s.server.Close()
		if stats := s.hub.Stats(); stats.WebSockets+stats.EventStreams+stats.Subscriptions != 0 || len(s.hub.Partitions()) != 0 {
			t.Errorf("a stopped hub still has %+v and partitions %v", stats, s.hub.Partitions())
		}
	})
	return s
}

// A frameworkWriter is like Gin's: it offers Hijack whether or not the connection has it.
type frameworkWriter struct{ http.ResponseWriter }

func (w frameworkWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w frameworkWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return w.ResponseWriter.(http.Hijacker).Hijack()
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Request-Id", "7")
	serve := s.hub.ServeEvents
	if r.URL.Path == "/ws" {
		serve = s.hub.ServeWebSocket
	}
	err := serve(frameworkWriter{w}, r, s.resolve)
	if refusal, ok := errors.AsType[*realtime.Error](err); ok {
		http.Error(w, refusal.Code, http.StatusTeapot)
	} else if err != nil {
		s.t.Errorf("serve %s: %v", r.URL, err)
	}
}

func (s *site) resolve(ctx context.Context, name string) (realtime.Topic, error) {
	if defined, ok := s.topics.Load(name); ok {
		resolve, _ := defined.(realtime.Resolver)
		return resolve(ctx, name)
	}
	if name == "missing" {
		return realtime.Topic{}, &realtime.Error{Code: "not_found", Message: "There is no such topic."}
	}
	return s.topic(name), nil
}

func (s *site) topic(name string) realtime.Topic {
	routes, private := strings.CutPrefix(name, "my:")
	return realtime.Topic{
		Partition: feed,
		Key:       name,
		Private:   private,
		Open:      func(context.Context) (realtime.View, error) { return s.log.view(feed, strings.Split(routes, "+")...) },
	}
}

func (s *site) resolveWith(name string, resolve realtime.Resolver) { s.topics.Store(name, resolve) }

func (s *site) define(name string, topic realtime.Topic) {
	s.resolveWith(name, func(context.Context, string) (realtime.Topic, error) { return topic, nil })
}

// afterOpen has a function see, and perhaps change or delay, each view of a topic.
func (s *site) afterOpen(name string, then func(*realtime.View) error) {
	topic := s.topic(name)
	open := topic.Open
	topic.Open = func(ctx context.Context) (realtime.View, error) {
		view, err := open(ctx)
		if err == nil {
			err = then(&view)
		}
		return view, err
	}
	s.define(name, topic)
}

func (s *site) publish(partition string, batch realtime.Batch) {
	s.t.Helper()
	if err := s.bus.Publish(context.Background(), partition, batch); err != nil {
		s.t.Errorf("publish: %v", err)
	}
}

// post commits and announces a note on each of the routes.
func (s *site) post(routes ...string) {
	s.t.Helper()
	s.publish(feed, s.commit(routes...))
}

// commit is post without the announcement.
func (s *site) commit(routes ...string) realtime.Batch {
	entries := make([]entry, len(routes))
	for i, route := range routes {
		entries[i].route = route
	}
	return s.log.commit(feed, entries...)
}

// awaitListeners waits until Redis counts so many subscribers to the feed's channel.
func (s *site) awaitListeners(want int64) {
	s.t.Helper()
	channel := s.bus.Prefix + feed
	testkit.Eventually(s.t, "the channel has its listeners", func() bool {
		return s.bus.Redis.PubSubNumSub(context.Background(), channel).Val()[channel] == want
	})
}

// awaitPolls waits until the heads have been read so many more times.
func (s *site) awaitPolls(n int64) {
	s.t.Helper()
	want := s.log.headsRead.Load() + n
	testkit.Eventually(s.t, "the hub has polled", func() bool { return s.log.headsRead.Load() >= want })
}

// A gate holds up each call of pass until the test opens it.
type gate struct {
	reached chan struct{}
	opened  chan struct{}
	open    func()
}

func newGate(t testing.TB) *gate {
	t.Helper()
	g := &gate{reached: make(chan struct{}, 10_000), opened: make(chan struct{})}
	g.open = sync.OnceFunc(func() { close(g.opened) })
	t.Cleanup(g.open)
	return g
}

func (g *gate) pass(*realtime.View) error {
	g.reached <- struct{}{}
	<-g.opened
	return nil
}

func (g *gate) awaitCalls(t testing.TB, n int) {
	t.Helper()
	testkit.Eventually(t, "the calls reach the gate", func() bool { return len(g.reached) >= n })
}

func (s *site) resolveSlowly(name string, g *gate) {
	s.resolveWith(name, func(context.Context, string) (realtime.Topic, error) { return s.topic(name), g.pass(nil) })
}
