package webhook

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func send(t *testing.T, secret string, receive http.HandlerFunc) error {
	server, sender := httptest.NewServer(receive), NewSender()
	defer server.Close()
	defer sender.Close()
	return sender.Send(t.Context(), Target{URL: server.URL + "/hook?token=hush", Secret: secret}, "id-1", []byte(`{"id":1}`))
}

func TestAReceiverCanCheckTheSignature(t *testing.T) {
	key := []byte("thirty-two bytes of a test's key")
	err := send(t, "whsec_"+base64.StdEncoding.EncodeToString(key), func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		mac := hmac.New(sha256.New, key)
		fmt.Fprintf(mac, "%s.%s.%s", r.Header.Get("webhook-id"), r.Header.Get("webhook-timestamp"), body)
		if r.Header.Get("webhook-signature") != "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)) {
			w.WriteHeader(http.StatusForbidden)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestARedirectIsAFailure(t *testing.T) {
	err := send(t, NewSecret(), func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/hook" {
			http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
		}
	})
	if err == nil || err.Error() != "the receiver answered 307 Temporary Redirect" {
		t.Fatalf("got %v", err)
	}
}

func TestAnEndlessAnswerIsNotReadToItsEnd(t *testing.T) {
	written := 0
	err := send(t, NewSecret(), func(w http.ResponseWriter, _ *http.Request) {
		for chunk := make([]byte, 1<<16); ; written += len(chunk) {
			if _, err := w.Write(chunk); err != nil {
				return
			}
		}
	})
	if err != nil || written > 64<<20 {
		t.Fatalf("got %v after %d bytes", err, written)
	}
}

func TestAnErrorIsPlainTextWithoutTheAddress(t *testing.T) {
	err := send(t, NewSecret(), func(w http.ResponseWriter, _ *http.Request) {
		conn, _, _ := http.NewResponseController(w).Hijack()
		defer conn.Close()
		fmt.Fprint(conn, "\x00\xff"+strings.Repeat("junk", 500)+"\r\n\r\n")
	})
	if err == nil || len(err.Error()) > 200 || strings.Contains(err.Error(), "\x00") || !utf8.ValidString(err.Error()) || strings.Contains(err.Error(), "hush") {
		t.Fatalf("got %v", err)
	}
}

// The guard is only asked about these addresses. None is dialled.
func TestTheGuardRefusesLinkLocalAndMetadataAddresses(t *testing.T) {
	for allowed, hosts := range map[bool]string{
		true: "127.0.0.1 [::1] 10.1.2.3 192.168.0.9 100.64.0.1 203.0.113.7 [fd12::1] [2001:db8::1] [64:ff9b::cb00:7107]",
		false: "169.254.169.254 169.254.170.2 [::ffff:169.254.169.254] [64:ff9b::a9fe:a9fe] [fe80::1] [fd00:ec2::254] " +
			"100.100.100.200 168.63.129.16 192.0.0.192 0.0.0.0 [::] 224.0.0.1 255.255.255.255",
	} {
		for host := range strings.FieldsSeq(hosts) {
			_, err := ParseURL("http://" + host + "/hook")
			if (guard("tcp", host+":80", nil) == nil) != allowed || (err == nil) != allowed {
				t.Errorf("%s: want allowed to be %t", host, allowed)
			}
		}
	}
}

func TestOnlyWebAddressesAreTaken(t *testing.T) {
	for _, text := range []string{"", "pay.example/hook", "file:///hook", "http://", "http://a b/", "https://pay.example/" + strings.Repeat("a", maxURLBytes)} {
		if _, err := ParseURL(text); err == nil {
			t.Errorf("%.40q was taken", text)
		}
	}
}

func TestBackoffDoublesUpToItsLimit(t *testing.T) {
	for failures, want := range map[int]time.Duration{1: time.Second, 4: 8 * time.Second, 10: maxBackoff, 5000: maxBackoff} {
		if got := Backoff(failures); got != want {
			t.Errorf("Backoff(%d) = %s, want %s", failures, got, want)
		}
	}
}
