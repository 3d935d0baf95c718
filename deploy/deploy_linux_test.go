// Package deploy_test runs the deployment files as far as that is possible without a container engine.
package deploy_test

import (
	"bytes"
	"crypto/rand"
	"fmt"
	picture "image"
	"image/png"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/goccy/go-yaml"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/dev/testkit/sitetest"
)

// image is an otherwise empty folder with the binary that the Dockerfile's own command builds.
var image string

const imageVersion = "v1.2.3-test"

func TestMain(m *testing.M) {
	image = testkit.Must(os.MkdirTemp("", "hubbub-image-"))
	defer func() { _ = os.RemoveAll(image) }()
	for _, step := range []string{instruction(`RUN (CGO_ENABLED.*)`), instruction(`RUN (mkdir -m .*)`)} {
		cmd := exec.Command("sh", "-c", strings.ReplaceAll(step, "/image", image))
		cmd.Dir, cmd.Env = "..", append(os.Environ(), instruction(`ARG (.*)`)+"="+imageVersion)
		if output, err := cmd.CombinedOutput(); err != nil {
			panic(fmt.Sprintf("%s: %v\n%s", step, err, output))
		}
	}
	testkit.Main(m)
}

func instruction(pattern string) string {
	return regexp.MustCompile(`(?m)^` + pattern).FindStringSubmatch(string(testkit.Must(os.ReadFile("../Dockerfile"))))[1]
}

// contained runs the image's binary as a user and with its variables, seeing only the image.
func contained(user uint32, listen string, args ...string) *exec.Cmd {
	cmd := exec.Command("/hubbub", args...)
	cmd.Dir, cmd.Env = "/", append(strings.Fields(instruction(`ENV (.*)`)), "HUBBUB_LISTEN="+listen, "HUBBUB_ADMIN_TOKEN="+sitetest.AdminToken)
	cmd.SysProcAttr = &syscall.SysProcAttr{Chroot: image, Credential: &syscall.Credential{Uid: user, Gid: user, NoSetGroups: true}}
	if os.Geteuid() != 0 {
		cmd.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{ContainerID: int(user), HostID: os.Getuid(), Size: 1}}
		cmd.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{ContainerID: int(user), HostID: os.Getgid(), Size: 1}}
	}
	return cmd
}

func start(t *testing.T, cmd *exec.Cmd) *daemon.Hubbub {
	t.Helper()
	node, err := daemon.StartHubbub(cmd)
	testkit.Check(t, err)
	t.Cleanup(node.Kill)
	return node
}

func TestLiveConnectionsOutlastNginxsDefaultBufferingAndTimeout(t *testing.T) {
	_, site := behindNginx(t, `proxy_read_timeout .*`, nil)
	author := signUp(t, site)
	watchers := []sitetest.Watcher{site.Watch(client.WebSocket, "public", ""), site.Watch(client.SSE, "public", "")}
	for _, watcher := range watchers {
		testkit.Equal(t, "the snapshot", string(watcher.Next().Snapshot), `{"posts":[]}`)
	}
	// Idleness is what is tested here: nginx drops a stream that is silent for 60 seconds.
	time.AfterFunc(90*time.Second, func() {
		_ = author.Client.Call(t.Context(), http.MethodPost, "/posts", sitetest.Object{"content": "hello"}, nil)
	})
	t.Parallel() // only now, so that the other tests run during the silence
	events := testkit.AtOnce(2, func(i int) int {
		frame, _ := watchers[i].Stream.Next()
		return len(frame.Events)
	})
	testkit.Equal(t, "events after the silence", events, []int{1, 1})
}

func TestTheImageRunsInAnEmptyRootAsAnyUser(t *testing.T) {
	t.Parallel()
	testkit.Equal(t, "the image's user", instruction(`USER (.*)`), "65532:65532")
	testkit.Check(t, os.Chmod(image, 0o755))
	if os.Geteuid() == 0 {
		testkit.Check(t, exec.Command("chown", "-R", instruction(`COPY --from=build --chown=(\S+)`), image).Run())
	}
	volume := filepath.Join(image, instruction(`VOLUME (.*)`))
	for _, folder := range []string{volume, image + "/tmp"} { // without root, every user here is the owner
		testkit.Equal(t, "who may write "+folder, testkit.Must(os.Stat(folder)).Mode().Perm(), 0o777)
	}
	for _, user := range []uint32{65532, 54321} {
		node := start(t, contained(user, "127.0.0.1:0", "serve"))
		admin := sitetest.NewCaller(t, client.Client{URL: node.URL, Token: sitetest.AdminToken})
		// The zone must come from the binary, since this root has no zone files.
		testkit.Must(admin.Client.Launch(t.Context(), "contests", sitetest.Object{"title": "A vote", "time_zone": "Asia/Shanghai"}, []byte("name\nNoodles\n")))
		admin.Put("/contests/1/candidates/1/photo", largePhoto(t)).Want(http.StatusOK)
		health := instruction(`HEALTHCHECK .* CMD \["/hubbub", "(\w+)"\]`)
		testkit.Equal(t, "the health check", string(testkit.Must(contained(user, strings.TrimPrefix(node.URL, "http://"), health).Output())), "ready\n")
		testkit.Check(t, node.Stop())
		testkit.Equal(t, "who may read the database", testkit.Must(os.Stat(volume+"/hubbub.db")).Mode().Perm(), 0o600)
		for _, file := range testkit.Must(filepath.Glob(volume + "/*")) {
			testkit.Check(t, os.Remove(file))
		}
	}
	testkit.Check(t, start(t, contained(65532, "127.0.0.1:0", "demo", "--crowd=0")).Stop())
}

// largePhoto does not compress, so it is too large to arrive in memory.
func largePhoto(t *testing.T) []byte {
	noise := picture.NewGray(picture.Rect(0, 0, 256, 256))
	testkit.Must(rand.Read(noise.Pix))
	var file bytes.Buffer
	testkit.Check(t, png.Encode(&file, noise))
	return file.Bytes()
}

func TestTheImageHasTheVersionOfItsCheckout(t *testing.T) {
	t.Parallel()
	testkit.Contains(t, string(testkit.Must(exec.Command(image+"/hubbub", "version").Output())), "hubbub "+imageVersion+" (")
	if ignored := strings.Split(string(testkit.Must(os.ReadFile("../.dockerignore"))), "\n"); slices.Contains(ignored, ".git") {
		t.Error("the build cannot see git's tags")
	}
	checkout := exec.Command("sh", "-ec", `mkdir scripts; cp "$0" scripts; scripts/version
		git init -q; git add .; git -c user.name=Test -c user.email=test@example.org commit -qm One; git tag v7.0.0; scripts/version`,
		testkit.Must(filepath.Abs("../scripts/version")))
	checkout.Dir, checkout.Env = t.TempDir(), []string{"PATH=" + os.Getenv("PATH")}
	testkit.Equal(t, "without git, and at a tag", string(testkit.Must(checkout.Output())), "development\nv7.0.0\n")
}

// behindNginx starts the Compose file's nodes, and nginx with our file. Only addresses are changed,
// and the lines that match without. The files go into nginx's folder for TLS, and listen on morePorts.
func behindNginx(t *testing.T, without string, files map[string][]byte, morePorts ...int) (nodes []*daemon.Hubbub, site sitetest.Caller) {
	program, err := daemon.Find("nginx", "nginx")
	if err != nil {
		program, err = daemon.Find("/usr/sbin/nginx", "nginx")
	}
	testkit.Require(t, err)
	stores, dir, port := testkit.Real(t), t.TempDir(), testkit.Must(daemon.FreePort())
	address := daemon.Loopback(port)
	var compose struct {
		Services map[string]struct {
			Build       string
			Environment map[string]string
		}
	}
	testkit.Check(t, yaml.Unmarshal(testkit.Must(os.ReadFile("compose.yaml")), &compose))
	local := map[string]string{
		"HUBBUB_DATABASE_URL": stores.DatabaseURL, "HUBBUB_REDIS_URL": stores.RedisURL, "HUBBUB_TRUSTED_PROXIES": "127.0.0.1",
		"HUBBUB_PUBLIC_URL": "", "HUBBUB_METRICS_LISTEN": "127.0.0.1:0", "PGPASSWORD": "",
	}
	temporary := ""
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		temporary += fmt.Sprintf(" %s_temp_path %s;", kind, dir)
	}
	changes := []string{"listen 8080", "listen " + address, "/dev/stdout", dir + "/access.log", "\nhttp {", "\nhttp {" + temporary}
	for name, service := range compose.Services {
		if service.Build == "" {
			continue
		}
		cmd := exec.Command(filepath.Join(image, "hubbub"), "serve", "--listen=127.0.0.1:0", "--admin-token", sitetest.AdminToken)
		for variable := range service.Environment {
			value, known := local[variable]
			testkit.Equal(t, "the test knows "+variable, known, true)
			cmd.Env = append(cmd.Env, variable+"="+value)
		}
		nodes = append(nodes, start(t, cmd))
		changes = append(changes, name+":8080", strings.TrimPrefix(nodes[len(nodes)-1].URL, "http://"))
	}
	config := strings.NewReplacer(changes...).Replace(string(testkit.Must(os.ReadFile("nginx.conf"))))
	testkit.Check(t, os.WriteFile(dir+"/nginx.conf", regexp.MustCompile(without).ReplaceAll([]byte(config), nil), 0o600))
	testkit.Check(t, os.Mkdir(dir+"/tls", 0o700))
	for name, content := range files {
		testkit.Check(t, os.WriteFile(filepath.Join(dir, "tls", name), content, 0o600))
	}

	nginx := testkit.Must(daemon.Start(exec.Command(program, "-e", "stderr", "-c", dir+"/nginx.conf", "-g", "daemon off; master_process off; pid "+dir+"/pid;")))
	t.Cleanup(nginx.Kill)
	front := client.Client{URL: "http://" + address}
	for _, port := range append(morePorts, port) { // nginx opens them one by one
		testkit.Check(t, nginx.AwaitPort(port))
	}
	return nodes, sitetest.NewCaller(t, front.With("Origin", front.URL))
}

func signUp(t *testing.T, site sitetest.Caller) sitetest.Caller {
	return site.As(testkit.Must(site.Client.SignUp(t.Context(), "author", sitetest.Password)).Token)
}

func TestThreeNodesServeAsOneAndClientsOfAStoppedOneResume(t *testing.T) {
	t.Parallel()
	nodes, site := behindNginx(t, `^$`, nil)
	testkit.Equal(t, "nodes", len(nodes), 3)
	author, servedBy := signUp(t, site), map[string]bool{}
	watchers, cursors := make([]sitetest.Watcher, 6), make([]string, 6)
	for i := range watchers {
		watchers[i] = author.Watch(client.Transports[i%2], "home", "")
		cursors[i] = watchers[i].Next().Cursor
	}
	testkit.Eventually(t, "every node has answered", func() bool {
		node, _, _ := strings.Cut(author.Get("/timelines/home").Want(http.StatusOK).Header.Get("X-Request-Id"), "-")
		servedBy[node] = true
		return len(servedBy) == 3
	})

	resumed := 0
	for _, stopped := range nodes[:2] {
		testkit.Check(t, stopped.Stop())
		author.Post("/posts", sitetest.Object{"content": stopped.URL}).Want(http.StatusCreated)
		for i := range watchers {
			frame, err := watchers[i].Stream.Next()
			if err != nil {
				resumed++
				watchers[i] = author.Watch(client.Transports[i%2], "home", cursors[i])
				frame = watchers[i].Next()
			}
			testkit.Equal(t, "the frame is that one post", len(frame.Events) == 1 && strings.Contains(string(frame.Events[0]), stopped.URL), true)
			cursors[i] = frame.Cursor
		}
	}
	testkit.Equal(t, "some clients had to resume", resumed > 0, true)
}

func TestNginxLogsNoIdentifierFromAPath(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "access.log")
	_, site := behindNginx(t, `^$`, map[string][]byte{"log.conf": []byte("access_log " + file + " plain;")})
	for _, path := range []string{"/rushes/1/roster/11010119900101001X", "/payment-codes/TSAD3SKZET", "/rooms/1/addresses/203.0.113.9", "/users?q=ada"} {
		_ = site.Client.Call(t.Context(), http.MethodGet, path, nil, nil) // a refusal is logged too
	}
	var paths []string
	testkit.Eventually(t, "all four are logged", func() bool {
		paths = regexp.MustCompile(`/api/v1\S+`).FindAllString(string(testkit.Must(os.ReadFile(file))), -1)
		return len(paths) == 4
	})
	testkit.Equal(t, "the paths", paths, []string{"/api/v1/rushes/1/roster/-", "/api/v1/payment-codes/-", "/api/v1/rooms/1/addresses/-", "/api/v1/users"})
}

func TestNginxServesHTTPSWithTheFileForTLS(t *testing.T) {
	t.Parallel()
	certificate := testkit.Must(daemon.NewCertificate(t.TempDir()))
	plainPort, securePort := testkit.Must(daemon.FreePort()), testkit.Must(daemon.FreePort())
	plain, secure := daemon.Loopback(plainPort), daemon.Loopback(securePort)
	local := strings.NewReplacer("listen 80", "listen "+plain, "listen 443", "listen "+secure)
	files := map[string][]byte{
		"nginx-tls.conf": []byte(local.Replace(string(testkit.Must(os.ReadFile("nginx-tls.conf"))))),
		"fullchain.pem":  testkit.Must(os.ReadFile(certificate.File)), "privkey.pem": testkit.Must(os.ReadFile(certificate.KeyFile)),
	}
	for name := range files {
		testkit.Contains(t, string(testkit.Must(os.ReadFile("compose.tls.yaml"))), name+":/etc/nginx/tls/"+name)
	}
	behindNginx(t, `^$`, files, plainPort, securePort)
	transport := &http.Transport{TLSClientConfig: certificate.Config, ForceAttemptHTTP2: true}
	t.Cleanup(transport.CloseIdleConnections)
	get := func(url string) *http.Response {
		answer := testkit.Must(transport.RoundTrip(testkit.Must(http.NewRequest(http.MethodGet, url, nil))))
		testkit.Check(t, answer.Body.Close())
		return answer
	}
	testkit.Equal(t, "port 80 leads to", get("http://"+plain+"/feed?a=b").Header.Get("Location"), "https://127.0.0.1/feed?a=b")
	page := get("https://" + secure + "/feed")
	testkit.Equal(t, "a page", page.Proto+" "+page.Status, "HTTP/2.0 200 OK")

	site := sitetest.NewCaller(t, client.Client{URL: "https://" + secure, HTTP: &http.Client{Transport: transport}}.With("Origin", "https://"+secure))
	testkit.Contains(t, site.Post("/guests", nil).Want(http.StatusCreated).Header.Get("Set-Cookie"), "Secure")
	author := signUp(t, site)
	for _, transport := range client.Transports {
		watcher := author.Watch(transport, "home", "")
		watcher.Next()
		author.Post("/posts", sitetest.Object{"content": "over " + transport}).Want(http.StatusCreated)
		testkit.Contains(t, string(watcher.Next().Events[0]), "over "+string(transport))
	}
}
