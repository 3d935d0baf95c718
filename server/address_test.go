package server_test

import (
	"net/http"
	"net/netip"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/server/httpx"
)

func forwardedClient(trusted httpx.Proxies, lines ...string) netip.Addr {
	return trusted.Client(&http.Request{RemoteAddr: "[::ffff:10.0.0.1]:5000", Header: http.Header{"X-Forwarded-For": lines}})
}

func TestAForwardedAddressIsReadHoweverItsProxyWritesIt(t *testing.T) {
	trusted := testkit.Must(httpx.ParseProxies([]string{"::ffff:10.0.0.0/104", "fe80::1%eth0", " [2001:db8:f::1]"}))
	for want, spellings := range map[string][][]string{
		"203.0.113.5": {
			{"203.0.113.5"}, {"203.0.113.5:4001"}, {` "203.0.113.5:4001" `}, {"::ffff:203.0.113.5"}, {"::ffff:cb00:7105"},
			{"[::ffff:203.0.113.5]:4001"}, {"::ffff:203.0.113.5:4001"}, {"64:ff9b::203.0.113.5"}, {"203.0.113.5,", ""},
			{"198.51.100.1, 203.0.113.5:4001,10.1.1.1:80"}, {"198.51.100.1", "203.0.113.5:4001", "10.1.1.1"},
			{"unknown, 203.0.113.5, [fe80::1%25eth1]:80, fe80::1%2, [2001:db8:f::1]:443"},
		},
		"2001:db8::5": {
			{"2001:DB8::5"}, {"[2001:db8::5]"}, {"[2001:db8::5]:4001"}, {"2001:db8::5%eth0"}, {"[2001:db8::5%eth0]:4001"},
			{"2001:db8:0:0:0:0:0:5:4001"}, {"2001:db8::5:54001"},
		},
		// What stands before a hop that cannot be read may be the client's own invention.
		"10.0.0.1": {{}, {""}, {"203.0.113.5, unknown"}, {"203.0.113.5", ":"}, {"[]"}},
	} {
		for _, lines := range spellings {
			if got := forwardedClient(trusted, lines...).String(); got != want {
				t.Errorf("%q gives %s, want %s", lines, got, want)
			}
		}
	}
}

func FuzzAClientCannotChooseItsAddress(f *testing.F) {
	trusted := testkit.Must(httpx.ParseProxies([]string{"10.0.0.0/8"}))
	f.Add(`10.0.0.2, "[::1%`)
	f.Fuzz(func(t *testing.T, claimed string) {
		testkit.Equal(t, "the client", forwardedClient(trusted, claimed+", 203.0.113.5:4001").String(), "203.0.113.5")
		testkit.Equal(t, "it has an address", forwardedClient(trusted, claimed).IsValid(), true)
	})
}
