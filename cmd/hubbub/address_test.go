package main

import (
	"net"
	"testing"

	"hubbub/internal/dev/testkit"
)

func TestOnlyAListenerOnEveryInterfaceHasNetworkURLs(t *testing.T) {
	var own []net.Addr
	for _, address := range []string{"127.0.0.1", "192.168.1.20", "203.0.113.7", "fd00::1", "10.0.0.4"} {
		own = append(own, &net.IPNet{IP: net.ParseIP(address)})
	}
	testkit.Equal(t, "on every interface", networkURLs(&net.TCPAddr{IP: net.IPv6unspecified, Port: 8080}, own),
		[]string{"http://192.168.1.20:8080", "http://10.0.0.4:8080"})
	testkit.Equal(t, "on loopback", networkURLs(&net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 8080}, own), nil)
}
