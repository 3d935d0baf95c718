package contest_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"

	"hubbub/internal/contest"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
)

// Only an in-process Redis has a clock that a test can set.
func pollWithClock(t *testing.T, settings string) (*poll, *miniredis.Miniredis) {
	redis, config := miniredis.RunT(t), testkit.BuiltIn(t)
	config.RedisURL = "redis://" + redis.Addr()
	return newPoll(t, testkit.Open(t, config), 2, settings), redis
}

func TestADayEndsAtMidnightInTheContestsZone(t *testing.T) {
	t.Parallel()
	for zone, midnights := range map[string][]string{
		"Asia/Kathmandu": {"2040-06-01T00:00:00+05:45", "2040-06-02T00:00:00+05:45"},
		// Days of 23 and of 25 hours, and the end of a leap year.
		"America/New_York": {
			"2040-03-11T00:00:00-05:00", "2040-03-12T00:00:00-04:00", "2040-11-04T00:00:00-04:00", "2040-11-05T00:00:00-05:00",
			"2041-01-01T00:00:00-05:00", "2041-07-01T00:00:00-04:00",
		},
		// These clocks change at midnight: they go back to 23:00, and later skip to 01:00.
		"America/Santiago": {"2040-04-08T00:00:00-04:00", "2040-09-02T01:00:00-03:00"},
	} {
		t.Run(zone, func(t *testing.T) {
			t.Parallel()
			p, redis := pollWithClock(t, `{"period":"day","time_zone":"`+zone+`"}`)
			for i, text := range midnights {
				midnight, person := testkit.Must(time.Parse(time.RFC3339, text)), fmt.Sprint("guest:", i)
				redis.SetTime(midnight.Add(-22 * time.Hour))
				testkit.Check(t, p.vote(person, 0))
				testkit.Equal(t, "the renewal", p.allowance(person).RenewsAt, event.At(midnight))

				redis.SetTime(midnight.Add(-time.Millisecond))
				testkit.Refused(t, p.vote(person, 1), contest.ErrAlreadyVoted)
				testkit.Equal(t, "left before midnight", p.allowance(person).Left, 0)

				redis.SetTime(midnight)
				testkit.Equal(t, "left at midnight", p.allowance(person).Left, 1)
				testkit.Check(t, p.vote(person, 0))
				testkit.Refused(t, p.vote(person, 1), contest.ErrAlreadyVoted)
				fields := testkit.Must(redis.HKeys(p.Ledger.Keyspace(p.partition()).Key("voters")))
				testkit.Equal(t, "what Redis keeps", fields, []string{"day", person + "#1"})
				p.assertConsistent()
			}
		})
	}
}

func TestAClockThatGoesBackGivesNoSecondAllowance(t *testing.T) {
	t.Parallel()
	p, redis := pollWithClock(t, `{"period":"day"}`)
	midnight := time.Date(2040, 6, 1, 0, 0, 0, 0, time.UTC)
	redis.SetTime(midnight)
	testkit.Check(t, p.vote("guest:a", 0))
	redis.SetTime(midnight.Add(-time.Second))
	testkit.Refused(t, p.vote("guest:a", 0), contest.ErrAlreadyVoted)
	testkit.Equal(t, "left", p.allowance("guest:a").Left, 0)
}

func TestADailyAllowanceCanBeLoweredOnANewDay(t *testing.T) {
	t.Parallel()
	p, redis := pollWithClock(t, `{"period":"day","votes_per_voter":2}`)
	noon := time.Date(2040, 6, 1, 12, 0, 0, 0, time.UTC)
	redis.SetTime(noon)
	testkit.Check(t, p.vote("guest:a", 0))
	testkit.Check(t, p.vote("guest:a", 1))
	testkit.Refused(t, p.change(`{"votes_per_voter":1}`), contest.ErrSettingFixed)
	redis.SetTime(noon.AddDate(0, 0, 1))
	testkit.Refused(t, p.change(`{"time_zone":"Asia/Tokyo"}`), contest.ErrSettingFixed)
	testkit.Check(t, p.change(`{"votes_per_voter":1}`))
	testkit.Check(t, p.vote("guest:a", 0))
	testkit.Refused(t, p.vote("guest:a", 1), contest.ErrAlreadyVoted)
}

func TestBothEnginesTellTheDayFromTheZone(t *testing.T) {
	eachPoll(t, 1, `{"period":"day","time_zone":"Pacific/Chatham"}`, func(t *testing.T, p *poll) {
		testkit.Check(t, p.vote("guest:a", 0))
		var at event.Time
		var day int64
		testkit.Check(t, p.Store.DB.Row(p.ctx, `SELECT at, day FROM ballots`).Scan(&at, &day))
		testkit.Equal(t, "the ballot's day", time.Unix(day*24*60*60, 0).UTC().Format(time.DateOnly),
			at.In(testkit.Must(time.LoadLocation("Pacific/Chatham"))).Format(time.DateOnly))
		p.assertConsistent()
	})
}
