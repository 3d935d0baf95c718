package webhook

import (
	"errors"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"

	"hubbub/internal/fault"
)

const maxURLBytes = 2000

var (
	errForbiddenAddress = errors.New("webhooks may not go to link-local, multicast or cloud metadata addresses")

	// The metadata services that are not link-local.
	metadataServices = []netip.Prefix{
		netip.MustParsePrefix("100.100.100.200/32"),     // Alibaba
		netip.MustParsePrefix("168.63.129.16/32"),       // Azure
		netip.MustParsePrefix("192.0.0.192/32"),         // Oracle
		netip.MustParsePrefix("fd00:c1::a9fe:a9fe/128"), // Oracle
		netip.MustParsePrefix("fd00:ec2::/64"),          // AWS
		netip.MustParsePrefix("fd20:ce::254/128"),       // Google
		netip.MustParsePrefix("fd00:a9fe:a9fe::1/128"),  // Linode
		netip.MustParsePrefix("fd00:42::42/128"),        // Scaleway
	}
	usualMetadataService = netip.MustParseAddr("169.254.169.254")

	// Gateways and tunnels pass these networks on to the IPv4 address in their last four bytes.
	translated = []netip.Prefix{
		netip.MustParsePrefix("64:ff9b::/96"), netip.MustParsePrefix("::ffff:0:0:0/96"), netip.MustParsePrefix("::/96"),
	}
	localNAT64 = netip.MustParsePrefix("64:ff9b:1::/48")
	sixToFour  = netip.MustParsePrefix("2002::/16")
	teredo     = netip.MustParsePrefix("2001::/32")
)

// Allowed reports whether a webhook may be sent to an address. Loopback and private ones may,
// since that is where payment systems live.
func Allowed(address netip.Addr) bool {
	address = address.WithZone("").Unmap()
	if within(translated, address) && !address.IsLoopback() {
		address = netip.AddrFrom4([4]byte(address.AsSlice()[12:]))
	}
	return (address.IsGlobalUnicast() || address.IsLoopback()) &&
		!isMetadata(address) && !slices.ContainsFunc(embedded(address), isMetadata)
}

func isMetadata(address netip.Addr) bool {
	return address.IsLinkLocalUnicast() || within(metadataServices, address)
}

func within(networks []netip.Prefix, address netip.Addr) bool {
	return slices.ContainsFunc(networks, func(network netip.Prefix) bool { return network.Contains(address) })
}

// embedded lists the IPv4 addresses that an IPv6 one may lead to.
func embedded(address netip.Addr) []netip.Addr {
	b := address.As16()
	at := func(i, j, k, l int) netip.Addr { return netip.AddrFrom4([4]byte{b[i], b[j], b[k], b[l]}) }
	last, isISATAP := at(12, 13, 14, 15), b[10] == 0x5e && b[11] == 0xfe
	var found []netip.Addr
	if isISATAP || last == usualMetadataService { // a network may translate from any prefix of its own
		found = append(found, last)
	}
	switch {
	case localNAT64.Contains(address): // where it lies depends on the gateway's prefix length (RFC 6052)
		found = append(found, at(6, 7, 9, 10), at(7, 9, 10, 11), at(9, 10, 11, 12), last)
	case sixToFour.Contains(address):
		found = append(found, at(2, 3, 4, 5))
	case teredo.Contains(address): // its server, and its client with every bit flipped
		found = append(found, at(4, 5, 6, 7), netip.AddrFrom4([4]byte{^b[12], ^b[13], ^b[14], ^b[15]}))
	}
	return found
}

// guard runs just before each connection is made, so no answer from DNS can get around it.
func guard(_, address string, _ syscall.RawConn) error {
	if target, err := netip.ParseAddrPort(address); err != nil || !Allowed(target.Addr()) {
		return errForbiddenAddress
	}
	return nil
}

// ParseURL refuses an address that could never be used.
func ParseURL(text string) (*url.URL, error) {
	target, err := url.Parse(strings.TrimSpace(text))
	if err != nil || len(text) > maxURLBytes || target.Hostname() == "" || target.Scheme != "http" && target.Scheme != "https" {
		return nil, fault.InvalidField("url", "must be an http or https address of at most %d characters", maxURLBytes)
	}
	if address, err := netip.ParseAddr(target.Hostname()); err == nil && !Allowed(address) {
		return nil, fault.InvalidField("url", "must not be a link-local, multicast or cloud metadata address")
	}
	return target, nil
}
