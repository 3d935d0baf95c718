package server_test

import (
	"flag"
	"testing"

	"hubbub/internal/account"
	"hubbub/internal/testkit"
)

func TestMain(m *testing.M) {
	if flag.Parse(); *keepRelease == "" {
		account.HashWeaklyForTests()
	}
	testkit.Main(m)
}
