package server_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/fair"
	"hubbub/server"
	"hubbub/server/httpx"
)

const flooder, bystander = "203.0.113.5", "198.51.100.7"

func behindAProxy(config *server.Config) { config.TrustedProxies = []string{"127.0.0.1"} }

// sendStart opens a connection, and sends the start of a request.
func sendStart(t *testing.T, url, start string) net.Conn {
	conn := testkit.Must(net.Dial("tcp", strings.TrimPrefix(url, "http://")))
	t.Cleanup(func() { _ = conn.Close() })
	testkit.Check(t, conn.SetDeadline(time.Now().Add(testkit.Deadline)))
	testkit.Must(io.WriteString(conn, start))
	return conn
}

// allButOneByte is a request that lacks the brace which closes its JSON body.
func allButOneByte(path, from string, size int) string {
	return fmt.Sprintf("POST /api/v1%s HTTP/1.1\r\nHost: site\r\nX-Forwarded-For: %s\r\nContent-Length: %d\r\n\r\n%-*s",
		path, from, size, size-1, `{"username":"reader","password":"`+sitetest.Password+`"`)
}

func statusOn(t *testing.T, conn net.Conn) int {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	testkit.Check(t, err)
	return response.StatusCode
}

func awaitBodies(t *testing.T, node *server.Server, bytes int64) {
	t.Helper()
	testkit.Eventually(t, fmt.Sprint("bodies hold ", bytes), func() bool {
		held, _ := node.Load()
		return held == bytes
	})
}

func liveMemory() int64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&memory)
	return int64(memory.HeapAlloc + memory.StackInuse)
}

// It measures the whole process, so it does not run in parallel.
func TestStalledBodiesCostLittleAndGiveWayToOthers(t *testing.T) {
	const size, share = 256 << 10, 320 << 10
	const fit = 128 << 20 / share
	site, spools := sitetest.Start(t, testkit.BuiltIn(t), behindAProxy), t.TempDir()
	t.Setenv("TMPDIR", spools)
	site.User("reader")
	patient := sendStart(t, site.URL, allButOneByte("/sessions", bystander, size))
	stalled := []net.Conn{sendStart(t, site.URL, allButOneByte("/sessions", flooder, size))}
	awaitBodies(t, site.Server, 2*share)

	start, before := allButOneByte("/sessions", flooder, size), liveMemory()
	for range fit - 2 {
		stalled = append(stalled, sendStart(t, site.URL, start))
	}
	awaitBodies(t, site.Server, fit*share)
	if each := (liveMemory() - before) / (fit - 2); each > 100_000 {
		t.Errorf("a stalled body takes %d bytes of memory", each)
	} else {
		t.Logf("a stalled body takes %d bytes of memory", each)
	}

	stalled = append(stalled, sendStart(t, site.URL, start))
	testkit.Equal(t, "the flooder's oldest", statusOn(t, stalled[0]), http.StatusServiceUnavailable)
	for _, from := range []string{bystander, flooder} {
		site.Nobody.With("X-Forwarded-For", from).Post("/sessions", credentials("reader", sitetest.Password)).Want(http.StatusCreated)
	}
	testkit.Must(io.WriteString(patient, "}"))
	testkit.Equal(t, "the oldest of all, from another address", statusOn(t, patient), http.StatusCreated)

	for _, conn := range stalled {
		_ = conn.Close()
	}
	awaitBodies(t, site.Server, 0)
	testkit.Eventually(t, "no file is left", func() bool { return len(testkit.Must(os.ReadDir(spools))) == 0 })
}

func TestABodyOfUnknownLengthArrivesWholeAtEverySize(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t))
	site.User("reader")
	for size, want := range map[int]int{100: 201, 16 << 10: 201, 16<<10 + 1: 201, 16<<10 + 2: 201, 256 << 10: 201, 256<<10 + 1: 413} {
		_, body, _ := strings.Cut(allButOneByte("/sessions", "", size), "\r\n\r\n")
		conn := sendStart(t, site.URL, fmt.Sprintf(
			"POST /api/v1/sessions HTTP/1.1\r\nHost: site\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%s}\r\n0\r\n\r\n", size, body))
		testkit.Equal(t, fmt.Sprint("the answer to ", size, " bytes"), statusOn(t, conn), want)
	}
}

func TestABodyThatNobodyReadsIsNotWaitedFor(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t))
	conn := sendStart(t, site.URL, allButOneByte("/posts", flooder, 100))
	testkit.Check(t, conn.SetDeadline(time.Now().Add(25*time.Second))) // less than a request's own time
	testkit.Equal(t, "the answer", statusOn(t, conn), http.StatusUnauthorized)
}

func TestARequestWithTooManyHeadersIsNotKeptWaitingForItsBody(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t))
	start := strings.Replace(allButOneByte("/sessions", flooder, 100), "\r\n", "\r\n"+strings.Repeat("A:\r\n", 200), 1)
	testkit.Equal(t, "the answer", statusOn(t, sendStart(t, site.URL, start)), http.StatusRequestHeaderFieldsTooLarge)
}

// smallNode has room for two requests, and two connections that have yet to send one.
func smallNode(t *testing.T) (node *server.Server, url string) {
	config := server.Config{Options: httpx.Options{Logger: testkit.Logger(t)}, DrainFor: time.Millisecond}
	behindAProxy(&config)
	node = testkit.Must(server.New(testkit.Open(t, testkit.BuiltIn(t)).Store, config))
	t.Cleanup(node.Close)
	node.ShrinkCapacity(2)
	listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	testkit.Run(t, func(ctx context.Context) error { return node.Serve(ctx, listener) })
	return node, "http://" + listener.Addr().String()
}

func TestAFullNodeShedsTheBusiestAddressBeforeAskingWhoItIs(t *testing.T) {
	t.Parallel()
	node, url := smallNode(t)
	var newest net.Conn
	for i := range int64(2) {
		newest = sendStart(t, url, allButOneByte("/sessions", flooder, 100))
		awaitBodies(t, node, (i+1)<<16)
	}
	nobody := sitetest.NewCaller(t, client.Client{URL: url})
	answer := testkit.Must(nobody.Client.With("X-Forwarded-For", flooder).Send(t.Context(), http.MethodGet, "/tokens", nil))
	testkit.Equal(t, "the flooder's next", answer.Status, http.StatusServiceUnavailable)
	nobody.With("X-Forwarded-For", bystander).Get("/tokens").WantError(http.StatusUnauthorized, "unauthenticated")
	testkit.Equal(t, "the flooder's newest", statusOn(t, newest), http.StatusServiceUnavailable)
}

func TestStalledHeadersGiveWayToNewConnections(t *testing.T) {
	t.Parallel()
	_, url := smallNode(t)
	const start = "GET /healthz HTTP/1.1\r\nHost: site\r\n"
	conns := []net.Conn{sendStart(t, url, start), sendStart(t, url, start), sendStart(t, url, start+"\r\n")}
	testkit.Equal(t, "the newest", statusOn(t, conns[2]), http.StatusOK)
	_, _ = io.WriteString(conns[0], "\r\n")
	answer, _ := io.ReadAll(io.LimitReader(conns[0], 1))
	testkit.Equal(t, "the answer to the oldest", string(answer), "")
}

// The hub writes to a live connection's descriptor, so nothing else may close that.
func TestALiveConnectionIsNotClosedAsAnIdleOne(t *testing.T) {
	t.Parallel()
	_, url := smallNode(t)
	nobody := sitetest.NewCaller(t, client.Client{URL: url})
	var watchers []sitetest.Watcher
	for _, transport := range client.Transports {
		watcher := nobody.Watch(transport, "public", "")
		watcher.Next()
		watchers = append(watchers, watcher)
	}
	for range 4 {
		testkit.Equal(t, "an idle one", statusOn(t, sendStart(t, url, "GET /healthz HTTP/1.1\r\nHost: site\r\n\r\n")), http.StatusOK)
	}
	joined := nobody.Post("/users", sitetest.Object{"username": "author", "password": sitetest.Password}).Want(http.StatusCreated)
	publishPost(nobody.As(sitetest.Decode[client.Session](joined).Token), "Hello")
	for _, watcher := range watchers {
		testkit.Equal(t, "events", len(watcher.Next().Events), 1)
	}
}

func TestAnAddressWithEveryLiveConnectionGivesUpItsNewest(t *testing.T) {
	t.Parallel()
	for _, transport := range client.Transports {
		site := sitetest.Start(t, testkit.BuiltIn(t), behindAProxy, func(c *server.Config) { c.MaxConnections = 2 })
		author := site.User("author")
		var watchers []sitetest.Watcher
		for _, from := range []string{flooder, flooder, bystander} {
			watcher := site.Nobody.With("X-Forwarded-For", from).Watch(transport, "public", "")
			watcher.Next()
			watchers = append(watchers, watcher)
		}
		_, err := site.Nobody.With("X-Forwarded-For", flooder).Client.Watch(t.Context(), transport, "public", "")
		testkit.Equal(t, "it is refused another", err != nil, true)
		publishPost(author, "Hello")
		for i, watcher := range watchers {
			_, err := watcher.Stream.Next()
			testkit.Equal(t, fmt.Sprint("connection ", i, " was cut"), err != nil, i == 1)
		}
	}
}

func TestAddressesTakeTurnsAtImageCaptchas(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t), behindAProxy)
	contest := openPoll(t, site, sitetest.Object{"captcha": "image"})
	awaitWaiting := func(want int) {
		testkit.Eventually(t, fmt.Sprint(want, " drawings wait"), func() bool {
			_, waiting := site.Server.Load()
			return waiting == want
		})
	}
	// These hold every core, with three more waiting, until each is told to end.
	var flood sync.WaitGroup
	end := make(chan struct{})
	defer flood.Wait()
	defer close(end)
	for range fair.Cores + 3 {
		flood.Go(func() { site.Server.Draw(fair.WithClient(t.Context(), "flooder"), func() { <-end }) })
	}
	awaitWaiting(3)

	answered := make(chan sitetest.Answer, 1)
	go func() { answered <- site.Nobody.With("X-Forwarded-For", bystander).Get(contest.path + "/captcha") }()
	awaitWaiting(4)
	end <- struct{}{}
	(<-answered).Want(http.StatusOK)
}
