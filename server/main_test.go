package server_test

import (
	"testing"

	"hubbub/internal/dev/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }
