package server_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
)

func TestAfterAnyRunOfAccountCommandsTheRebuildMatches(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		people := []sitetest.Caller{site.User("a"), site.User("b"), site.User("c")}
		random := rand.New(rand.NewPCG(2, 5))
		for step := range 120 {
			i := random.IntN(len(people))
			name, path := string(rune('a'+i)), fmt.Sprint("/users/", i+1)
			commands := []func() sitetest.Answer{
				func() sitetest.Answer { return people[i].Delete("/sessions/current") },
				func() sitetest.Answer { return people[i].Delete("/sessions") },
				func() sitetest.Answer { return site.Admin.Put(path+"/suspension", nil) },
				func() sitetest.Answer { return site.Admin.Delete(path + "/suspension") },
				func() sitetest.Answer {
					return site.Admin.Patch(path, sitetest.Object{"role": []string{"member", "operator", "admin"}[random.IntN(3)]})
				},
				func() sitetest.Answer {
					return site.Admin.Patch("/site", sitetest.Object{"signup_open": random.IntN(2) == 0})
				},
				func() sitetest.Answer { return site.Admin.Post("/tokens", sitetest.Object{"name": "a program"}) },
				func() sitetest.Answer { return site.Admin.Delete(fmt.Sprint("/tokens/", 1+random.IntN(10))) },
				func() sitetest.Answer {
					answer := site.Nobody.Post("/sessions", credentials(name, sitetest.Password))
					if answer.Err() == nil {
						people[i] = site.Nobody.As(sessionFrom(answer).Token)
					}
					return answer
				},
			}
			answer := commands[random.IntN(len(commands))]()
			testkit.Equal(t, fmt.Sprintf("step %d is a fault (%s)", step, answer.Body), answer.Status >= http.StatusInternalServerError, false)
			if step%10 == 9 {
				site.AssertRebuildMatches()
			}
		}
	}, sitetest.NoRateLimits)
}
