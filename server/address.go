package server

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// A translator in front of an IPv6-only server puts all of IPv4 in this one network.
var translatedIPv4 = netip.MustParsePrefix("64:ff9b::/96")

// proxies are the ranges whose forwarding headers are believed.
type proxies []netip.Prefix

func parseProxies(listed []string) (trusted proxies, err error) {
	for _, text := range listed {
		prefix, err := netip.ParsePrefix(strings.TrimSpace(text))
		if address, single := netip.ParseAddr(strings.Trim(text, " []")); single == nil {
			prefix, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxies takes addresses or ranges such as 127.0.0.1 or 10.0.0.0/8, not %q", text)
		}
		if address := plain(prefix.Addr()); address != prefix.Addr() && prefix.Bits() >= 96 {
			prefix = netip.PrefixFrom(address, prefix.Bits()-96)
		}
		trusted = append(trusted, prefix)
	}
	return trusted, nil
}

func (p proxies) trust(address netip.Addr) bool {
	return slices.ContainsFunc(p, func(proxy netip.Prefix) bool { return proxy.Contains(address) })
}

// client walks X-Forwarded-For from the right, for as long as each hop is a trusted proxy.
func (p proxies) client(r *http.Request) netip.Addr {
	address := peer(r.RemoteAddr)
	if !p.trust(address) {
		return address
	}
	hops := strings.FieldsFunc(strings.Join(r.Header.Values("X-Forwarded-For"), ","), func(r rune) bool {
		return r == ',' || r == ' ' || r == '\t'
	})
	for _, hop := range slices.Backward(hops) {
		forwarded, err := parseHop(hop)
		if err != nil || !p.trust(address) {
			break
		}
		address = plain(forwarded)
	}
	return address
}

// parseHop reads an address as proxies write it: with or without quotes, brackets and a port.
func parseHop(hop string) (netip.Addr, error) {
	hop = strings.Trim(hop, `"`)
	address, err := netip.ParseAddr(strings.Trim(hop, "[]"))
	if port := strings.LastIndexByte(hop, ':'); port >= 0 && (err != nil || strings.Contains(hop, "]:")) {
		return netip.ParseAddr(strings.Trim(hop[:port], "[]"))
	}
	return address, err
}

func peer(remoteAddr string) netip.Addr {
	peer, _ := netip.ParseAddrPort(remoteAddr)
	return plain(peer.Addr())
}

// plain gives each host one spelling.
func plain(address netip.Addr) netip.Addr {
	if address = address.WithZone("").Unmap(); translatedIPv4.Contains(address) {
		return netip.AddrFrom4([4]byte(address.AsSlice()[12:]))
	}
	return address
}

// household is what counts as one address, as bytes. In IPv6 it is a whole /64.
func household(address netip.Addr) string {
	if address.Is6() {
		network, _ := address.Prefix(64)
		address = network.Addr()
	}
	return string(address.AsSlice())
}
