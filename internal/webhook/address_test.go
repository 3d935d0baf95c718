package webhook

import (
	"net/netip"
	"strings"
	"testing"
)

// These tests ask for the decision alone. Nothing is dialled.
func TestTheGuardKnowsMetadataAddressesInEverySpelling(t *testing.T) {
	for allowed, addresses := range map[bool]string{
		false: `
			169.254.169.254 169.254.42.42 100.100.100.200 168.63.129.16 192.0.0.192 0.0.0.0 224.0.0.1 255.255.255.255
			:: fe80::1 fe80::a9fe:a9fe%eth0 ff02::1
			fd00:ec2::254 fd00:ec2::23 fd20:ce::254 fd00:c1::a9fe:a9fe fd00:a9fe:a9fe::1 fd00:42::42 fd00:42::42%eth0
			::ffff:169.254.169.254 ::169.254.169.254 ::ffff:0:169.254.169.254 ::100.100.100.200
			64:ff9b::169.254.169.254 64:ff9b::224.0.0.1 2001:db8:64::169.254.169.254
			64:ff9b:1::168.63.129.16 64:ff9b:1:a9fe:a9:fe00:: 64:ff9b:1:a9:fe:a9fe:: 64:ff9b:1:0:a9:fea9:fe00:0
			2002:a9fe:a9fe::1 2002:6464:64c8::
			2001:0:cb00:7105::5601:5601 2001:0:a9fe:a9fe::1
			2001:db8::5efe:169.254.42.42 2001:db8::200:5efe:168.63.129.16`,
		true: `
			127.0.0.1 ::1 10.1.2.3 192.168.1.20 100.100.100.201 203.0.113.5 ::ffff:10.1.2.3
			2001:db8::1 2001:db8::a9fe:1 fd12:3456::1 fd00:42::43
			64:ff9b::203.0.113.5 64:ff9b:1::203.0.113.5 2002:cb00:7105::1 2001:db8::5efe:10.1.2.3`,
	} {
		for text := range strings.FieldsSeq(addresses) {
			address := netip.MustParseAddr(text)
			target := netip.AddrPortFrom(address, 80).String()
			_, refusal := ParseURL("http://" + strings.ReplaceAll(target, "%", "%25") + "/hook")
			if Allowed(address) != allowed || (guard("tcp", target, nil) == nil) != allowed || (refusal == nil) != allowed {
				t.Errorf("%s: want allowed to be %v, in the settings and at each connection", text, allowed)
			}
		}
	}
}
