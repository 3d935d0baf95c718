//go:build fulldisk

package server_test

import (
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/store"
)

func TestAFullDiskIsReportedUntilThereIsRoomAgain(t *testing.T) {
	binary := os.Getenv("HUBBUB_FULL_DISK_BIN")
	if binary == "" {
		if testkit.RunAgainWithOwnMounts(t, "HUBBUB_FULL_DISK_BIN="+testkit.Must(daemon.BuildHubbub(t.TempDir()))) {
			return
		}
	}
	for name, configure := range map[string]func(t *testing.T, disk string) store.Config{
		"SQLite": func(_ *testing.T, disk string) store.Config { return store.Config{DataDir: disk} },
		"PostgreSQL": func(t *testing.T, disk string) store.Config {
			database, err := daemon.StartPostgresIn(disk)
			testkit.Require(t, err)
			t.Cleanup(database.Close)
			return store.Config{DatabaseURL: testkit.Must(database.NewDatabase(t.Context()))}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			disk, err := testkit.NewDisk(t)
			testkit.Check(t, err)
			site := sitetest.Start(t, configure(t, disk.Dir), sitetest.NoRateLimits)
			author := site.User("author")
			health := func() string {
				said, _ := exec.Command(binary, "health", "--listen", strings.TrimPrefix(site.URL, "http://")).CombinedOutput()
				return string(said)
			}
			awaitReadiness(t, site, "ready")

			testkit.Check(t, disk.Fill())
			awaitReadiness(t, site, "sql_unavailable") // before any write has failed
			refused := postUntilRefused(t, author)
			if said := health(); !strings.Contains(said, "not ready") {
				t.Fatalf("hubbub health says %q", said)
			}

			testkit.Check(t, disk.MakeRoom())
			testkit.Eventually(t, "hubbub health says ready", func() bool { return health() == "ready\n" })
			refused().Want(http.StatusCreated)
			site.AssertRebuildMatches()
		})
	}
}
