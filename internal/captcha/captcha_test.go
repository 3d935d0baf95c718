package captcha

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image/png"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/altcha-org/altcha-lib-go"
	"github.com/redis/go-redis/v9"
	"golang.org/x/text/width"

	"hubbub/internal/dev/testkit"
)

const scope = "contest:3"

var secret = []byte("a secret that every node shares")

func inProcessRedis(t testing.TB) redis.UniversalClient {
	t.Helper()
	return connect(t, miniredis.RunT(t).Addr())
}

func connect(t testing.TB, addr string) redis.UniversalClient {
	t.Helper()
	client := redis.NewClient(&redis.Options{Addr: addr})
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func eachRedis(t *testing.T, test func(t *testing.T, client redis.UniversalClient)) {
	t.Helper()
	t.Run("in process", func(t *testing.T) { test(t, inProcessRedis(t)) })
	t.Run("real", func(t *testing.T) { test(t, connect(t, testkit.Redis(t).Addr())) })
}

func rightAnswer(s *Service, image Image) string { return image.ID + ":" + s.Digits(image.ID) }

func payloadOf(answer string) (payload altcha.Payload) {
	_ = json.Unmarshal(testkit.Must(base64.StdEncoding.DecodeString(answer)), &payload)
	return payload
}

func expect(t *testing.T, s *Service, scope, answer string, want Solved) {
	t.Helper()
	if got, err := s.Verify(t.Context(), scope, answer); got != want || err != nil {
		t.Errorf("%.90q gives %+v, %v; want %+v", answer, got, err, want)
	}
}

func TestAnAnswerIsGoodInItsScopeOnAnyNodeUntilItExpires(t *testing.T) {
	eachRedis(t, func(t *testing.T, client redis.UniversalClient) {
		start := time.Date(2020, time.March, 1, 10, 0, 0, 0, time.UTC)
		now := start
		node := func(secret []byte) *Service {
			s := New(secret, client, "test:")
			s.Now = func() time.Time { return now }
			return s
		}
		issuer, other, foreign := node(secret), node(secret), node([]byte("another site"))
		pow, image := testkit.Must(issuer.Pow(scope)), testkit.Must(issuer.Image(scope))
		for answer, want := range map[string]Solved{
			Solve(pow):                 {KindPow, pow.Salt[:24], start.Add(Lifetime)},
			rightAnswer(issuer, image): {KindImage, image.ID[:24], start.Add(Lifetime)},
		} {
			now = start.Add(Lifetime - time.Millisecond)
			expect(t, other, "contest:30", answer, Solved{})
			expect(t, foreign, scope, answer, Solved{})
			expect(t, other, scope, answer, want)
			expect(t, issuer, scope, answer, want)
			now = start.Add(Lifetime)
			expect(t, other, scope, answer, Solved{})
		}
		if pow.Salt[:24] == image.ID[:24] || !pow.Expires.Equal(now) || !image.Expires.Equal(now) {
			t.Errorf("challenges %+v and %s", pow, image.ID)
		}
	})
}

func TestALTCHAsOwnSolverAgrees(t *testing.T) {
	t.Parallel()
	s := New(secret, nil, "")
	var c altcha.Challenge
	pow := testkit.Must(s.Pow(scope))
	if err := json.Unmarshal(testkit.Must(json.Marshal(pow)), &c); err != nil {
		t.Fatal(err)
	}
	solution := testkit.Must(altcha.SolveChallenge(c.Challenge, c.Salt, altcha.Algorithm(c.Algorithm), int(c.MaxNumber), 0, nil))
	answer := fmt.Sprintf(`{"algorithm":%q,"challenge":%q,"number":%d,"salt":%q,"signature":%q,"took":812}`,
		c.Algorithm, c.Challenge, solution.Number, c.Salt, c.Signature)
	expect(t, s, scope, base64.StdEncoding.EncodeToString([]byte(answer)), Solved{KindPow, pow.Salt[:24], pow.Expires})
}

func TestAnAlteredProofIsRefused(t *testing.T) {
	t.Parallel()
	s := New(secret, nil, "")
	pow := testkit.Must(s.Pow(scope))
	solved := payloadOf(Solve(pow))
	for _, alter := range []func(p *altcha.Payload){
		func(p *altcha.Payload) { p.Number++ },
		func(p *altcha.Payload) { p.Algorithm = "SHA-1" },
		func(p *altcha.Payload) { p.Signature = "" },
		func(p *altcha.Payload) { p.Salt = strings.Replace(p.Salt, "expires=", "expires=9", 1) },
		func(p *altcha.Payload) { p.Salt = strings.TrimSuffix(p.Salt, "&") }, // the library would put it back
		func(p *altcha.Payload) { p.Salt, p.Number = fmt.Sprint(p.Salt, p.Number/10), p.Number%10 },
		func(p *altcha.Payload) { *p = altcha.Payload{} },
	} {
		altered := solved
		alter(&altered)
		expect(t, s, scope, encodeAnswer(altered), Solved{})
	}
	for _, answer := range []string{"", ":", "..:", "null", "bnVsbA==", Solve(pow) + strings.Repeat("\n", maxAnswerBytes)} {
		expect(t, s, scope, answer, Solved{})
	}
	pow.MaxNumber = solved.Number - 1
	if answer := Solve(pow); answer != "" {
		t.Errorf("solved below the number: %s", answer)
	}
}

func TestTheImageIsAnOpaquePNGWhoseDigitsNeedTheSecret(t *testing.T) {
	s := New(secret, nil, "")
	image := testkit.Must(s.Image(scope))
	data := testkit.Must(base64.StdEncoding.DecodeString(strings.TrimPrefix(image.Image, "data:image/png;base64,")))
	picture := testkit.Must(png.Decode(bytes.NewReader(data)))
	if _, _, _, alpha := picture.At(0, 0).RGBA(); alpha != 0xFFFF || picture.Bounds().Dx() != 240 {
		t.Errorf("alpha %d, bounds %v", alpha, picture.Bounds())
	}
	if digits := s.Digits("id"); len(digits) != image.Length || digits == New([]byte("guessed"), nil, "").Digits("id") {
		t.Errorf("digits %q", digits)
	}
}

func TestOnlyTheFirstGuessCounts(t *testing.T) {
	eachRedis(t, func(t *testing.T, client redis.UniversalClient) {
		s, other := New(secret, client, "test:"), New(secret, client, "test:")
		missed := testkit.Must(s.Image(scope))
		expect(t, s, scope, missed.ID+":12345", Solved{})
		expect(t, other, scope, rightAnswer(s, missed), Solved{})
		expect(t, other, scope, strings.ToUpper(rightAnswer(s, missed)), Solved{})

		hit := testkit.Must(s.Image(scope))
		want := Solved{KindImage, hit.ID[:24], hit.Expires}
		expect(t, s, scope, hit.ID+": "+width.Widen.String(s.Digits(hit.ID))+" ", want)
		expect(t, other, scope, hit.ID+":12345", Solved{})
		expect(t, other, scope, rightAnswer(s, hit), want)
		if kept := client.TTL(t.Context(), "test:guess:"+want.ID).Val(); kept < Lifetime || kept > Lifetime+clockAllowance {
			t.Errorf("the guess is kept for %v", kept)
		}
	})
}

func TestParallelGuessesGetOneChance(t *testing.T) {
	eachRedis(t, func(t *testing.T, client redis.UniversalClient) {
		s := New(secret, client, "test:")
		for range 10 {
			image := testkit.Must(s.Image(scope))
			var passed atomic.Int32
			var guessers sync.WaitGroup
			for i := range 20 {
				answer := []string{image.ID + ":12345", rightAnswer(s, image)}[i%2]
				guessers.Go(func() {
					if testkit.Must(s.Verify(t.Context(), scope, answer)) != (Solved{}) {
						passed.Add(1)
					}
				})
			}
			guessers.Wait()
			// Either the right guess came first and its ten copies pass, or a wrong one did and none does.
			first := client.Get(t.Context(), "test:guess:"+image.ID[:24]).Val()
			if want := map[string]int32{"true": 10, "false": 0}[first]; first == "" || passed.Load() != want {
				t.Fatalf("%d passed after a first guess %q", passed.Load(), first)
			}
		}
	})
}

func TestWithoutRedisAGuessIsAnErrorThatTellsNothing(t *testing.T) {
	client := inProcessRedis(t)
	_ = client.Close()
	s := New(secret, client, "")
	image := testkit.Must(s.Image(scope))
	for _, answer := range []string{rightAnswer(s, image), image.ID + ":12345"} {
		if solved, err := s.Verify(t.Context(), scope, answer); err == nil || solved != (Solved{}) {
			t.Errorf("got %+v, %v", solved, err)
		}
	}
}

// However a true answer is changed, it gives nothing or the same solution.
func FuzzVerify(f *testing.F) {
	s := New(secret, inProcessRedis(f), "")
	s.Now = func() time.Time { return time.Unix(1_800_000_000, 0) }
	expires, number := s.Now().Add(Lifetime).UTC(), int64(1234)
	nonce := strings.Repeat("ab", 12) // fixed, because each fuzzing process runs this again
	c := testkit.Must(altcha.CreateChallenge(altcha.ChallengeOptions{HMACKey: s.powKey(scope), Salt: nonce, Number: &number, Expires: &expires}))
	f.Add(testkit.Must(json.Marshal(altcha.Payload{Algorithm: c.Algorithm, Challenge: c.Challenge, Number: number, Salt: c.Salt, Signature: c.Signature})))
	f.Add([]byte(rightAnswer(s, Image{ID: s.imageID(scope, nonce, fmt.Sprint(expires.Unix()))})))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, answer := range []string{string(data), base64.StdEncoding.EncodeToString(data)} {
			solved, err := s.Verify(t.Context(), scope, answer)
			if err != nil || solved != (Solved{}) && (solved.ID != nonce || !solved.Expires.Equal(expires)) {
				t.Errorf("%q gives %+v, %v", answer, solved, err)
			}
		}
	})
}
