//go:build unix

package chaos

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

// Votes go to so few candidates that voters reach both of their allowances.
const favourites = 4

// editPause is the mean time between edits.
const editPause = time.Second

// A crowd acts on a site through the public API, and records what it is told.
type crowd struct {
	*site
	plan    plan
	ctx     context.Context
	leaving context.Context
	leave   func()
	acting  sync.WaitGroup
	// editing is held through each of the operator's edits, so that their order is known.
	editing sync.Mutex
	// filled gives each lottery that has all its tickets.
	filled chan int64

	// firstAuthor is shared by all who have not signed up themselves, since a password's hash is dear.
	firstAuthor func() (username, token string)

	keys, votes, claims atomic.Int64
	guests              sync.Map     // a func() string for each name, which gives its token
	approved            atomic.Int64 // the room's latest such post
	posted              atomic.Int64 // the feed's latest post that is no reply
	counted             atomic.Int64 // the latest ballot that was
	entrant             atomic.Int64 // the latest candidate that the operator added
	undrawn             atomic.Int64 // the lottery that is taking tickets
	unserved            atomic.Int64 // answers of 503

	mu           sync.Mutex
	history      History
	repeatable   []request
	acknowledged map[Kind]int
}

// A member of the crowd does one thing at a time.
type member struct {
	*crowd
	random *rand.Rand
	// timeout is how long it first waits for an answer before it tries another node.
	timeout         time.Duration
	attempted       time.Time
	username, token string
	// fan is its own name as a guest of the room.
	fan string
}

// gather starts a crowd, which acts until it is dispersed.
func gather(s *site, p plan) *crowd {
	c := &crowd{site: s, plan: p, ctx: s.t.Context(), acknowledged: map[Kind]int{}, filled: make(chan int64)}
	c.leaving, c.leave = context.WithCancel(c.ctx)
	c.history.Start = Start{obtain(s, "the contest is read", func() (Edited, error) { return selectEdited(c.ctx, s.stores.DB) }).Edition, p.plates}
	c.firstAuthor = sync.OnceValues(func() (string, string) {
		m := c.newMember(patience)
		m.signUp()
		return m.username, m.token
	})
	s.t.Cleanup(c.acting.Wait)
	for i := range p.members {
		c.newMember([]time.Duration{2 * time.Second, patience}[i%2]).keep(p.act, p.pause)
	}
	c.newMember(2*time.Second).keep((*member).edit, editPause)
	if p.lotteries {
		c.acting.Go(c.newMember(patience).fillLotteries)
	}
	return c
}

// keep has a member act again and again, until the crowd leaves.
func (m *member) keep(act func(*member), pause time.Duration) {
	m.acting.Go(func() {
		for ; !m.isLeaving(); m.rest(pause) {
			act(m)
		}
	})
}

func (m *member) rest(mean time.Duration) {
	time.Sleep(time.Duration(m.random.Int64N(int64(2 * mean))))
}

func (c *crowd) isLeaving() bool { return c.leaving.Err() != nil }

func (c *crowd) newMember(timeout time.Duration) *member {
	number := c.keys.Add(1)
	return &member{crowd: c, random: rand.New(rand.NewPCG(c.plan.seed, uint64(number))), timeout: timeout, fan: fmt.Sprint("fan", number)}
}

// disperse lets everyone finish what they are doing.
func (c *crowd) disperse() {
	c.leave()
	c.acting.Wait()
}

// count is how many writes have been acknowledged, of some kinds or of all.
func (c *crowd) count(kinds ...Kind) (total int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, kind := range kinds {
		total += c.acknowledged[kind]
	}
	if len(kinds) == 0 {
		total = len(c.repeatable)
	}
	return total
}

func (c *crowd) fail(format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.history.Failures = append(c.history.Failures, fmt.Sprintf(format, args...))
}

// doAnything is the usual mix.
func (m *member) doAnything() {
	switch dice := m.random.IntN(240); {
	case dice == 0:
		m.signUp()
	case dice < 25:
		m.post()
	case dice < 40:
		m.answer(m.posted.Load())
	case dice < 60:
		m.likeInFeed()
	case dice < 120:
		m.vote()
	case dice < 180:
		m.rush()
	case dice < 190:
		m.ask()
	case dice < 218:
		m.like()
	case dice < 230:
		m.repeat()
	default:
		m.read()
	}
}

func (m *member) signUp() {
	name := fmt.Sprint("member", m.keys.Add(1))
	w, token := m.write(request{Write{Kind: SignUp, Person: name, Subject: name}, "", http.MethodPost, "/users",
		map[string]string{"username": name, "password": "correct horse battery"}})
	if w.Refusal == "" {
		m.username, m.token = name, token
	}
}

// vote acts for each voter more often than is allowed, and so from several members at once.
func (m *member) vote() {
	number := int(m.votes.Add(1)) / (VotesPerVoter + 1)
	voter, candidate := fmt.Sprint("voter", number), 1+m.random.IntN(favourites)
	if entrant := m.entrant.Load(); entrant != 0 && candidate == favourites {
		candidate = int(entrant)
	}
	vote, _ := m.write(request{Write{Kind: Vote, Person: voter, Subject: strconv.Itoa(candidate), Address: voterAddress(number)}, m.guest(voter), http.MethodPost,
		contestPath + "/votes", map[string]int{"candidate_id": candidate}})
	if vote.Refusal == "" && !vote.Receipt.Provisional {
		m.counted.Store(vote.Receipt.ID)
	}
}

// rush claims one of a few plates for one of a few people; both few move on as the run does.
// The winner releases the plate, pays for it, does both, or lets it expire.
func (m *member) rush() {
	turn := int(m.claims.Add(1))
	number := turn/2 + m.random.IntN(4)
	person, plate := fmt.Sprint("buyer", number), plateName((turn/2+m.random.IntN(8))%m.plan.plates)
	if imported := m.count(AddPlate); imported > 0 && m.random.IntN(10) == 0 {
		plate = plateName(m.plan.plates + imported - 1)
	}
	token := m.guest(person)
	claim, _ := m.write(request{Write{Kind: Claim, Person: person, Subject: plate, Address: addressOf(number, 3*HoldersPerAddress)}, token, http.MethodPost,
		rushPath + "/claims", map[string]string{"plate": plate}})
	if claim.Refusal != "" {
		return
	}
	hold, dice := claim.Receipt.ID, m.random.IntN(10)
	path := fmt.Sprint(rushPath, "/holds/", hold)
	if dice < 7 {
		m.write(request{Write{Kind: Release, Person: person, Hold: hold}, token, http.MethodDelete, path, nil})
	}
	if dice >= 6 && dice < 9 {
		reference := fmt.Sprint("payment-", m.keys.Add(1))
		m.write(request{Write{Kind: Deposit, Subject: reference, Hold: hold}, adminToken, http.MethodPost, path + "/deposit",
			map[string]string{"reference": reference}})
	}
}

// repeat sends any acknowledged write again, however many faults have passed since.
func (m *member) repeat() {
	m.mu.Lock()
	earlier := m.repeatable
	m.mu.Unlock()
	if len(earlier) == 0 {
		return
	}
	// A ticket's lottery may have been deleted.
	if r := earlier[m.random.IntN(len(earlier))]; r.Kind != Ticket {
		m.write(r)
	}
}

func (m *member) read() {
	paths := []string{"/timelines/public", contestPath + "/tallies?ids=1,2,3", contestPath + "/candidates", rushPath + "/plates", roomPath + "/posts?sort=top"}
	path := paths[m.random.IntN(len(paths))]
	if _, _, err := m.insist(request{method: http.MethodGet, path: path}); err != nil {
		m.fail("GET %s: %v", path, err)
	}
}

func (m *member) guest(name string) string {
	token, _ := m.guests.LoadOrStore(name, sync.OnceValue(func() string {
		answer, _, err := m.insist(request{method: http.MethodPost, path: "/guests"})
		if err != nil {
			m.fail("POST /guests: %v", err)
		}
		return answer.Token
	}))
	return token.(func() string)()
}
