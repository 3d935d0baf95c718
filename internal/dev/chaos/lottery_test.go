//go:build unix

package chaos

import (
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"strconv"
	"time"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/ledger"
	"hubbub/internal/lottery"
	"hubbub/internal/store"
)

// A lottery takes three steps to deal, and the second has both winners and losers.
const lotteryTickets, lotteryPlates = 210, 150

// fillLotteries opens one lottery after another, and has people take its tickets through whatever faults come.
func (m *member) fillLotteries() {
	for !m.isLeaving() {
		rush := m.arrange(http.MethodPost, "/rushes", map[string]any{
			"title": "Lottery", "captcha": "none", "entry": "guests", "start": "lottery", "beacon_source": "A drawing", "opens_at": time.Now().Add(24 * time.Hour),
		}).ID
		path := fmt.Sprint("/rushes/", rush)
		m.arrange(http.MethodPost, path+"/plates/import?resell=true", sheet("plate", lotteryPlates, lotteryPlate))
		m.arrange(http.MethodPost, path+"/open", nil)
		m.undrawn.Store(rush)
		const takers = 6
		testkit.AtOnce(takers, func(int) (done struct{}) {
			taker := m.newMember(2 * time.Second)
			for i := 0; i < lotteryTickets/takers && !m.isLeaving(); i++ {
				person, choice := fmt.Sprint("entrant", m.keys.Add(1)), taker.random.IntN(lotteryPlates)
				taker.write(request{Write{Kind: Ticket, Person: person, Subject: strconv.Itoa(choice + 1), Rush: rush}, taker.guest(person),
					http.MethodPost, path + "/tickets", map[string]any{"choices": []string{lotteryPlate(choice)}}})
				taker.rest(40 * time.Millisecond)
			}
			return done
		})
		select {
		case m.filled <- rush:
			m.undrawn.Store(0)
		case <-m.leaving.Done():
		}
	}
}

func lotteryPlate(i int) string { return fmt.Sprintf("沪B%05d", i) }

// arrange insists on a step of the operator's that the checker sees only by what follows from it.
func (m *member) arrange(method, path string, body any) answer {
	a, _, err := m.insist(request{Write{Key: fmt.Sprint("key-", m.keys.Add(1))}, adminToken, method, path, body})
	if err != nil {
		m.fail("%s %s: %v", method, path, err)
	}
	return a
}

var (
	killInMidDeal = inMidDeal("every node killed in a lottery's deal", func(r *run, _ ledger.Partition) (restore func()) {
		for _, n := range r.nodes {
			r.kill(n)
		}
		return func() {
			for _, n := range r.nodes {
				r.start(n)
			}
		}
	})
	emptyInMidDeal = inMidDeal("Redis emptied in a lottery's deal", func(r *run, p ledger.Partition) (restore func()) {
		r.tell(r.masterOf(p), "FLUSHALL")
		return func() {}
	})
)

// inMidDeal draws the lottery that has filled, and strikes on the way. It bites if the deal was then begun and unfinished.
func inMidDeal(name string, strike func(*run, ledger.Partition) (restore func())) fault {
	return fault{name, func(r *run) bool {
		for taken := r.count(Ticket); taken < (len(r.lotteries)+1)*lotteryTickets; taken = r.count(Ticket) {
			r.await("a ticket is taken", holds(func() bool { return r.count(Ticket) > taken }))
		}
		rush, operator := <-r.filled, r.newMember(patience)
		path, p := fmt.Sprint("/rushes/", rush), ledger.Numbered("rush", rush)
		r.await("the opening has come", func() error { return sitetest.BackdateOpening(r.ctx, r.stores.DB, rush) })
		operator.arrange(http.MethodPatch, path, struct{}{}) // any edit gives Redis the row

		draw := func() {
			r.acting.Go(func() {
				operator.arrange(http.MethodPut, path+"/lottery/beacon", map[string]string{"beacon": "3,7,21"})
			})
		}
		resume := func() {}
		if r.fleet != nil {
			resume, _ = r.catch(r.frontOf(r.masterOf(p)).LoseReplyTo, `{"after":100,`, draw)
		} else {
			// Nothing can hold the built-in Redis back, but it is slow enough to be caught.
			draw()
			for deadline := time.Now().Add(aim); r.ticketsDealt(rush) == 0 && time.Now().Before(deadline); {
				time.Sleep(time.Millisecond)
			}
		}
		restore := strike(r, p)
		dealt := r.ticketsDealt(rush)
		resume()
		restore()

		r.await("the lottery is dealt", holds(func() bool { return r.ticketsDealt(rush) == lotteryTickets }))
		r.lotteries = append(r.lotteries, Lottery{Rush: rush, Tickets: r.readTickets(rush), Deal: r.readDeal(rush)})
		r.acting.Go(func() { r.newMember(patience).deleteRush(path) })
		return 0 < dealt && dealt < lotteryTickets
	}}
}

// deleteRush keeps the clocks of old lotteries from slowing a long run.
func (m *member) deleteRush(path string) {
	_, retried, err := m.insist(request{token: adminToken, method: http.MethodDelete, path: path + "?confirm=Lottery"})
	if refusal, refused := errors.AsType[*client.Error](err); err != nil && (!retried || !refused || refusal.Status != http.StatusNotFound) {
		m.fail("DELETE %s: %v", path, err)
	}
}

func (s *site) ticketsDealt(rush int64) int {
	return obtain(s, "the deal is read", func() (int, error) {
		return store.Value[int](s.stores.DB.Row(s.t.Context(), `SELECT tickets_dealt FROM rushes WHERE id = $1`, rush))
	})
}

func (s *site) readTickets(rush int64) []Row {
	return selectAll(s, scanRow, `SELECT number, person, choices FROM rush_tickets WHERE rush = $1 ORDER BY number`, rush)
}

func (s *site) readDeal(rush int64) *Deal {
	path := fmt.Sprint("/rushes/", rush)
	deal := &Deal{
		Plates: lotteryPlates,
		Held: selectAll(s, store.Value[string], `SELECT coalesce(t.number, 0) || ' ' || h.plate
			FROM rush_holds h LEFT JOIN rush_tickets t ON t.rush = h.rush AND t.person = h.person WHERE h.rush = $1 ORDER BY t.number`, rush),
		Waiting: selectAll(s, store.Value[int], `SELECT t.place
			FROM rush_waits w JOIN rush_tickets t ON t.rush = w.rush AND t.person = w.person WHERE w.rush = $1 ORDER BY w.ticket`, rush),
	}
	for _, row := range s.export(path + "/lottery.csv") {
		if row["status"] == string(lottery.Dealt) {
			deal.Recorded = append(deal.Recorded, row["ticket"]+" "+row["plate_id"])
		}
	}
	if output, err := exec.Command(s.binary, "verify", "http://"+s.nodes[0].address+path).CombinedOutput(); err != nil {
		deal.Complaint = fmt.Sprintf("%v: %s", err, output)
	}
	return deal
}
