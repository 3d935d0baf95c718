package main

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"os/exec"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/dev/testkit/sitetest"
)

// serveAt always names the test's own authority, so that nothing reaches Let's Encrypt.
func serveAt(authority *testkit.Authority, domain, data string) *exec.Cmd {
	cmd := exec.Command(binary, "serve", "--domain", domain, "--acme-url", authority.URL, "--data", data,
		"--listen", authority.Secure, "--http-listen", authority.Plain, "--admin-token", sitetest.AdminToken, "--drain=100ms")
	cmd.Env = []string{"SSL_CERT_FILE=" + authority.Certificate.File}
	return cmd
}

func TestOneFlagServesTheWholeSiteOverHTTPS(t *testing.T) {
	t.Parallel()
	authority, data := testkit.Pebble(t, 24*time.Hour), t.TempDir()
	authority.Point("vote.test")
	node := testkit.Must(daemon.StartHubbub(serveAt(authority, "Vote.Test", data)))
	t.Cleanup(node.Kill)
	browser := authority.Browser()
	site := process{Hubbub: node, nobody: sitetest.NewCaller(t, client.Client{URL: "https://vote.test", HTTP: browser})}
	site.printed(t, `(https://vote\.test/setup#)`)
	get := func(url string) *http.Response {
		response := testkit.Must(browser.Get(url))
		testkit.Check(t, response.Body.Close())
		return response
	}

	for _, path := range []string{"/feed", "/api/v1/events?topics=public"} {
		answer := get("https://vote.test" + path)
		testkit.Equal(t, path, answer.Proto+" "+answer.Status, "HTTP/2.0 200 OK")
	}
	for _, path := range []string{"/contests/1?q=%E9%9D%A2", "//elsewhere.test/"} {
		moved := get("http://any-name.test" + path)
		testkit.Equal(t, "port 80", fmt.Sprint(moved.StatusCode, " ", moved.Header.Get("Location")), "308 https://vote.test"+path)
	}
	testkit.Contains(t, site.nobody.Post("/guests", nil).Header.Get("Set-Cookie"), "Secure")
	testkit.Equal(t, "its health", succeeds(t, "health", "--domain=vote.test", "--listen", authority.Secure), "ready\n")
	fails(t, "give its --domain too", "health", "--listen", authority.Secure)
	testkit.Check(t, testkit.Must(net.Dial("tcp", authority.Secure)).Close()) // a scanner

	author := site.signUp(t, "author")
	watchers := []sitetest.Watcher{author.Watch(client.WebSocket, "home", ""), author.Watch(client.SSE, "home", "")}
	for _, watcher := range watchers {
		watcher.Next()
	}
	author.Post("/posts", sitetest.Object{"content": "sealed"}).Want(http.StatusCreated)
	for _, watcher := range watchers {
		testkit.Contains(t, string(watcher.Next().Events[0]), "sealed")
	}

	// A write that is under way at SIGTERM is finished, and then the streams end cleanly.
	body, send := io.Pipe()
	var handled atomic.Bool
	traced := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{Got100Continue: func() { handled.Store(true) }})
	request := testkit.Must(http.NewRequestWithContext(traced, http.MethodPost, "https://vote.test/api/v1/posts", body))
	request.Header.Set("Expect", "100-continue") // so the body, and with it the signal, waits for the handler
	go func() {
		_, _ = io.WriteString(send, `{"content":`)
		node.Signal(syscall.SIGTERM)
		for !strings.Contains(node.Output(), "stopping") && node.Ended() == nil {
			time.Sleep(10 * time.Millisecond)
		}
		_, _ = io.WriteString(send, `"last"}`)
		_ = send.Close()
	}()
	testkit.Equal(t, "the last write", testkit.Must(author.Client.Fetch(request)).Status, http.StatusCreated)
	testkit.Equal(t, "its handler asked for the body", handled.Load(), true)
	testkit.Check(t, node.Wait())
	for err := error(nil); !errors.Is(err, io.EOF); {
		if _, err = watchers[1].Stream.Next(); err != nil && !errors.Is(err, io.EOF) {
			t.Fatalf("the stream ended with %v", err)
		}
	}
	if output := node.Output(); strings.Contains(output, "WARN") || strings.Contains(output, "handshake") {
		t.Errorf("it complained:\n%s", output)
	}

	authority.Kill()
	t.Cleanup(testkit.Must(daemon.StartHubbub(serveAt(authority, "vote.test", data))).Kill)
	testkit.Equal(t, "the posts, after a start with no authority", contents(site.nobody), []string{"last", "sealed"})
	if old, err := tls.Dial("tcp", authority.Secure, &tls.Config{ServerName: "vote.test", RootCAs: authority.Roots, MinVersion: tls.VersionTLS10, MaxVersion: tls.VersionTLS11}); err == nil {
		t.Errorf("it spoke TLS 1.1 (%v)", old.Close())
	}
}

func TestTheAuthoritysRefusalIsOneLineAndAStatusThatStopsRestarts(t *testing.T) {
	t.Parallel()
	cmd := serveAt(testkit.Pebble(t, 24*time.Hour), "unknown.test", t.TempDir())
	output, _ := cmd.CombinedOutput()
	testkit.Contains(t, string(output), "hubbub: cannot get a certificate for unknown.test: ", "AAAA")
	testkit.Equal(t, "its lines", strings.Count(string(output), "\n"), 1)
	testkit.Equal(t, "its status", cmd.ProcessState.ExitCode(), exitDoNotRestart)
}

func TestFlagsThatCannotServeHTTPSAreRefused(t *testing.T) {
	t.Parallel()
	taken := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = taken.Close() }()
	nowhere := daemon.Loopback(testkit.Must(daemon.FreePort()))
	for flag, remedy := range map[string]string{
		"--domain=":                              "give --domain too",
		"--domain=https://vote.test":             "with no scheme",
		"--acme-url=http://" + nowhere:           "--acme-url must look like",
		"--public-url=http://vote.test":          "must begin with https://vote.test",
		"--public-url=https://other.test":        "must begin with https://vote.test",
		"--http-listen=" + taken.Addr().String(): "give --http-listen a free address",
	} {
		fails(t, remedy, "serve", "--domain=vote.test", "--acme-url=https://"+nowhere, "--listen=127.0.0.1:0", "--http-listen=off", flag)
	}
}

func TestATakenWebPortIsNotAnsweredWithAnotherPort(t *testing.T) {
	t.Parallel()
	taken := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = taken.Close() }()
	_, inUse := net.Listen("tcp", taken.Addr().String())
	testkit.Contains(t, explainListening("--listen", ":443", inUse).Error(), "another web server has port 443: stop it")
	testkit.Contains(t, explainListening("--http-listen", ":80", inUse).Error(), "another web server has port 80: stop it")
}

func TestADomainAloneSelectsTheUsualPorts(t *testing.T) {
	t.Parallel()
	flags, node := httpsFlags{Domain: "vote.example.org"}, nodeFlags{}
	testkit.Check(t, flags.settle(&node)) // it only reads the flags
	testkit.Equal(t, "the addresses", []string{node.Listen, flags.HTTPListen, node.PublicURL}, []string{":443", ":80", "https://vote.example.org"})
}
