//go:build fulldisk

package server_test

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/store"
)

// runAgainWithOwnMounts repeats a test in namespaces of its own, as an ordinary user who may mount.
func runAgainWithOwnMounts(t *testing.T, variable string) {
	const user, capSysAdmin = 1000, 21
	cmd := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), variable)
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags: syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS, AmbientCaps: []uintptr{capSysAdmin},
		UidMappings: []syscall.SysProcIDMap{{ContainerID: user, HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: user, HostID: os.Getgid(), Size: 1}},
	}
	output, err := cmd.CombinedOutput()
	t.Logf("%s", output)
	testkit.Check(t, err)
}

func TestAFullDiskIsReportedUntilThereIsRoomAgain(t *testing.T) {
	binary := os.Getenv("HUBBUB_FULL_DISK_BIN")
	if binary == "" {
		runAgainWithOwnMounts(t, "HUBBUB_FULL_DISK_BIN="+testkit.Must(daemon.BuildHubbub(t.TempDir())))
		return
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
			disk := t.TempDir()
			testkit.Check(t, syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=96m"))
			t.Cleanup(func() { testkit.Check(t, syscall.Unmount(disk, syscall.MNT_DETACH)) })
			site := sitetest.Start(t, configure(t, disk), sitetest.NoRateLimits)
			author := site.User("author")
			health := func() string {
				said, _ := exec.Command(binary, "health", "--listen", strings.TrimPrefix(site.URL, "http://")).CombinedOutput()
				return string(said)
			}
			awaitReadiness(t, site, "ready")

			ballast := filepath.Join(disk, "ballast")
			testkit.Refused(t, os.WriteFile(ballast, make([]byte, 96<<20), 0o600), syscall.ENOSPC)
			awaitReadiness(t, site, "sql_unavailable") // before any write has failed
			refused := postUntilRefused(t, author)
			if said := health(); !strings.Contains(said, "not ready") {
				t.Fatalf("hubbub health says %q", said)
			}

			testkit.Check(t, os.Remove(ballast))
			testkit.Eventually(t, "hubbub health says ready", func() bool { return health() == "ready\n" })
			refused().Want(http.StatusCreated)
			site.AssertRebuildMatches()
		})
	}
}
