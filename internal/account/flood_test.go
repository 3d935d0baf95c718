package account_test

import (
	"fmt"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/server"
)

// The ratio should stay below five.
func BenchmarkALoginBesideAFloodFromAnotherAddress(b *testing.B) {
	const logins, floodRate = 21, 90
	site := sitetest.Start(b, testkit.BuiltIn(b), func(c *server.Config) {
		c.TrustedProxies = []string{"127.0.0.1"}
		c.HashCost = server.Config{}.HashCost // the real one, which tests lower
	})
	site.User("reader")
	logIn := func(from, username string) sitetest.Answer {
		return site.Nobody.With("X-Forwarded-For", from).Post("/sessions", sitetest.Object{"username": username, "password": sitetest.Password})
	}
	median := func() float64 {
		times := make([]float64, logins)
		for i := range times {
			time.Sleep(100 * time.Millisecond) // the flood builds its queue meanwhile
			started := time.Now()
			logIn("198.51.100.7", "reader").Want(http.StatusCreated)
			times[i] = time.Since(started).Seconds() * 1000
		}
		slices.Sort(times)
		return times[logins/2]
	}
	for b.Loop() {
		alone := median()
		var flood sync.WaitGroup
		measured := make(chan struct{})
		flood.Go(func() {
			for i, tick := 0, time.Tick(time.Second/floodRate); i < 30*floodRate; i++ {
				select {
				case <-tick:
					flood.Go(func() { logIn("203.0.113.5", fmt.Sprint("nobody", i)) })
				case <-measured:
					return
				}
			}
		})
		beside := median()
		close(measured)
		flood.Wait()
		b.ReportMetric(alone, "ms-alone")
		b.ReportMetric(beside, "ms-beside")
		b.ReportMetric(beside/alone, "ratio")
	}
}
