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

	// The metadata services that are not link-local: Alibaba, Azure, Oracle, and AWS and Google over IPv6.
	metadataServices = []netip.Prefix{
		netip.MustParsePrefix("100.100.100.200/32"), netip.MustParsePrefix("168.63.129.16/32"), netip.MustParsePrefix("192.0.0.192/32"),
		netip.MustParsePrefix("fd00:ec2::/64"), netip.MustParsePrefix("fd20:ce::254/128"),
	}
	// A NAT64 gateway passes these on to the IPv4 address in their last four bytes.
	translated = netip.MustParsePrefix("64:ff9b::/96")
)

// Allowed reports whether a webhook may be sent to an address. Loopback and private ones may,
// since that is where payment systems live.
func Allowed(address netip.Addr) bool {
	address = address.WithZone("").Unmap()
	if translated.Contains(address) {
		bytes := address.As16()
		address = netip.AddrFrom4([4]byte(bytes[12:]))
	}
	return (address.IsGlobalUnicast() || address.IsLoopback()) &&
		!slices.ContainsFunc(metadataServices, func(service netip.Prefix) bool { return service.Contains(address) })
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
