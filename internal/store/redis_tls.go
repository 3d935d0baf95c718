package store

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strconv"
)

// redisTLS takes ca_file, cert_file and key_file out of a URL's query, since go-redis does not know
// them. It returns nil for a plain connection. No server name is set, so each server of a Sentinel
// set or Cluster is verified under its own address.
func redisTLS(scheme string, query url.Values) (*tls.Config, error) {
	take := func(name string) string {
		defer query.Del(name)
		return query.Get(name)
	}
	authority, certificate, key := take("ca_file"), take("cert_file"), take("key_file")
	if scheme != "rediss" {
		if authority+certificate+key != "" {
			return nil, errors.New("--redis-url names a certificate but does not use TLS: begin it with rediss://")
		}
		return nil, nil
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	config.InsecureSkipVerify, _ = strconv.ParseBool(query.Get("skip_verify")) // go-redis's own parameter
	if authority != "" {
		certificates, err := os.ReadFile(authority)
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(certificates) {
			return nil, fmt.Errorf("cannot use the ca_file of --redis-url (%w): name a PEM file of certificates",
				cmp.Or(err, errors.New("it holds none")))
		}
	} else {
		// Left to the first handshake, reading these could outlast the dial's short timeout.
		config.RootCAs, _ = x509.SystemCertPool()
	}
	if certificate+key != "" {
		pair, err := tls.LoadX509KeyPair(certificate, key)
		if err != nil {
			return nil, fmt.Errorf("cannot use the cert_file and key_file of --redis-url (%w): name a PEM certificate and its key", err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}
