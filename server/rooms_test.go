package server_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"hubbub/internal/account"
	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/feed/room"
	"hubbub/internal/participant"
	"hubbub/server"
)

type testRoom struct {
	*sitetest.Site
	t           testing.TB
	path, topic string
}

func draftRoom(t testing.TB, site *sitetest.Site, settings sitetest.Object) testRoom {
	if settings == nil {
		settings = sitetest.Object{}
	}
	settings["title"] = "Ask the keynote"
	id := sitetest.Decode[room.Room](site.Admin.Post("/rooms", settings).Want(http.StatusCreated)).ID
	return testRoom{Site: site, t: t, path: fmt.Sprint("/rooms/", id), topic: fmt.Sprint("room:", id)}
}

func openRoom(t testing.TB, site *sitetest.Site, settings sitetest.Object) testRoom {
	r := draftRoom(t, site, settings)
	site.Admin.Post(r.path+"/open", nil).Want(http.StatusOK)
	return r
}

func (r testRoom) say(who sitetest.Caller, content string) sitetest.Answer {
	return who.Post(r.path+"/posts", sitetest.Object{"content": content})
}

// ask gives the new post's path.
func (r testRoom) ask(who sitetest.Caller, content string) string {
	r.t.Helper()
	return fmt.Sprint(r.path, "/posts/", sitetest.Decode[room.Post](r.say(who, content).Want(http.StatusCreated)).ID)
}

func (r testRoom) me(who sitetest.Caller) room.Me {
	return sitetest.Decode[room.Me](who.Get(r.path + "/me"))
}

func (r testRoom) listed(who sitetest.Caller, query string) string {
	return summarisePosts(sitetest.Decode[room.Page](who.Get(r.path + "/posts" + query)).Posts)
}

func (r testRoom) likes(post string) int64 {
	return sitetest.Decode[room.Post](r.Nobody.Get(post)).Likes
}

func summarisePosts(posts []room.Post) string {
	var all []string
	for _, post := range posts {
		if post.State != room.Shown {
			post.Content += ":" + string(post.State)
		}
		all = append(all, post.Content)
	}
	return strings.Join(all, " ")
}

// untilFrame reads frames until one has some text, and gives them all.
func untilFrame(watcher sitetest.Watcher, wanted string) (all string) {
	for !strings.Contains(all, wanted) {
		frame := watcher.Next()
		all += fmt.Sprintf("%s %s %v\n", frame.Snapshot, frame.Events, frame.Error)
	}
	return all
}

func TestAWaitingPostIsSeenOnlyByItsAuthorAndModerators(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		r, author, other := openRoom(t, site, nil), site.Guest(), site.Guest()
		public, others := site.Nobody.Watch(client.WebSocket, r.topic, ""), other.Watch(client.WebSocket, r.topic+"/me", "")
		own, queue := author.Watch(client.SSE, r.topic+"/me", ""), site.Admin.Watch(client.WebSocket, r.topic+"/queue", "")
		start := public.Next().Cursor
		queue.Next()

		waiting, rejected, regretted, fine := r.ask(author, "secret-1"), r.ask(author, "secret-2"), r.ask(author, "regretted"), r.ask(author, "fine")
		untilFrame(queue, `"waiting":4`)
		site.Admin.Post(rejected+"/reject", nil).Want(http.StatusOK)
		site.Admin.Post(regretted+"/approve", nil).Want(http.StatusOK)
		seen := untilFrame(public, "regretted")
		other.Delete(regretted).WantError(http.StatusNotFound, "post_not_found")
		author.Delete(regretted).Want(http.StatusNoContent)
		site.Admin.Post(fine+"/approve", nil).Want(http.StatusOK)
		untilFrame(own, `"content":"fine","name":"","created_at"`)

		replay := untilFrame(site.Nobody.Watch(client.SSE, r.topic, start), "fine")
		stranger := site.Nobody.At(site.Peer())
		testkit.Equal(t, "a replay has what was withdrawn", strings.Contains(replay+untilFrame(stranger.Watch(client.SSE, r.topic, start), "fine"), "regretted"), false)
		seen += replay + untilFrame(public, "fine") + untilFrame(others, "posts") + untilFrame(stranger.Watch(client.SSE, r.topic, ""), "fine")
		for route := range site.Server.Access() {
			if method, path := withIDs(route, "1"); method == http.MethodGet && strings.HasPrefix(path, "/rooms") {
				seen += string(other.Get(path).Body)
			}
		}
		for _, private := range []string{"secret", "guest:", `"waiting"`} {
			testkit.Equal(t, "others saw "+private, strings.Contains(seen, private), false)
		}
		other.Get(r.path+"/posts?state=waiting").WantError(http.StatusForbidden, "forbidden")
		other.Put(waiting+"/like", nil).WantError(http.StatusNotFound, "post_not_found")
		testkit.Equal(t, "a guest's queue", other.Watch(client.SSE, r.topic+"/queue", "").Next().Error.Code, "forbidden")

		testkit.Equal(t, "the author's", summarisePosts(r.me(author).Posts), "secret-1:waiting fine secret-2:rejected")
		testkit.Equal(t, "the queue", r.listed(site.Admin, "?state=waiting"), "secret-1:waiting")
		testkit.Equal(t, "the audit log names a guest", bytes.Contains(site.Admin.Get(r.path+"/audit").Body, []byte("guest:")), false)
		site.AssertRebuildMatches()
	})
}

func TestTheDutyOfReadingSeesOnlyPostsThatAreShown(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		r, auditor := openRoom(t, site, nil), limitedToken(site, account.Read)
		takenDown := r.ask(site.Guest(), "secret-1")
		r.ask(site.Guest(), "secret-2")
		site.Admin.Post(r.ask(site.Guest(), "fine")+"/approve", nil).Want(http.StatusOK)
		site.Admin.Post(takenDown+"/approve", nil).Want(http.StatusOK)
		for range 3 {
			site.Guest().Put(takenDown+"/like", nil).Want(http.StatusNoContent)
		}
		site.Admin.Post(takenDown+"/reject", sitetest.Object{"from": "shown"}).Want(http.StatusOK)
		site.Admin.Put(takenDown+"/silence", nil).Want(http.StatusOK)

		paths := []string{r.path + "/posts?state=waiting", r.path + "/posts?state=rejected"}
		for route := range site.Server.Access() {
			if method, path := withIDs(route, "1"); method == http.MethodGet && strings.HasPrefix(path, "/rooms") {
				paths = append(paths, path)
			}
		}
		for _, path := range paths {
			testkit.Equal(t, "a hidden post is in "+path, bytes.Contains(auditor.Get(path).Body, []byte("secret-")), false)
		}
		testkit.Equal(t, "the export has what is shown", bytes.Contains(auditor.Get(r.path+"/posts.csv").Body, []byte("fine")), true)
	})
}

func TestTwoModeratorsDoNotUndoEachOther(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		r, ann, bob := openRoom(t, site, nil), site.Staff("ann", "operator"), site.Staff("bob", "operator")
		for range 5 {
			post := r.ask(site.Guest(), "contested")
			answers := testkit.AtOnce(2, func(i int) sitetest.Answer {
				return []sitetest.Caller{ann, bob}[i].Post(post+[]string{"/approve", "/reject"}[i], nil)
			})
			testkit.Equal(t, "one refusal", answers[0].Code()+answers[1].Code(), "already_decided")
			testkit.Equal(t, "it is shown", site.Nobody.Get(post).Err() == nil, answers[0].Code() == "")
		}
		post := r.ask(site.Guest(), "overruled")
		ann.Post(post+"/approve", nil).Want(http.StatusOK)
		bob.Post(post+"/approve", nil).Want(http.StatusOK)
		bob.Post(post+"/reject", sitetest.Object{"from": "waiting"}).WantError(http.StatusConflict, "already_decided")
		bob.Post(post+"/reject", sitetest.Object{"from": "shown", "reason": "off topic"}).Want(http.StatusOK)
		site.Nobody.Get(post).WantError(http.StatusNotFound, "post_not_found")

		site.Admin.Patch(r.path, sitetest.Object{"approval": false}).Want(http.StatusOK)
		post = r.ask(site.Guest(), "unreviewed")
		site.Nobody.Get(post).Want(http.StatusOK)
		ann.Post(post+"/reject", nil).Want(http.StatusOK)
		site.AssertRebuildMatches()
	})
}

func TestOneActSilencesAGuestAndRejectsWhatTheyHaveWaiting(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		r, pest := openRoom(t, site, nil), site.Guest()
		shown, first := r.ask(pest, "shown"), r.ask(pest, "one")
		r.ask(pest, "two")
		r.ask(site.Guest(), "honest")
		site.Admin.Post(shown+"/approve", nil).Want(http.StatusOK)
		own := pest.Watch(client.WebSocket, r.topic+"/me", "")
		own.Next()

		testkit.Equal(t, "rejected", sitetest.Decode[room.Silence](site.Admin.Put(first+"/silence", nil)).Rejected, 2)
		untilFrame(own, `"refusal":"silenced"`)
		testkit.Equal(t, "the queue and the room", []string{r.listed(site.Admin, "?state=waiting"), r.listed(pest, "")}, []string{"honest:waiting", "shown"})
		testkit.Equal(t, "the silenced", summarisePosts(sitetest.Decode[room.Page](site.Admin.Get(r.path+"/silenced")).Posts), "one:rejected")
		testkit.Equal(t, "the rejected say so", sitetest.Decode[room.Page](site.Admin.Get(r.path + "/posts?state=rejected")).Posts[0].Silenced, true)
		site.AssertRebuildMatches()
		site.EmptyRedis()
		r.say(pest, "three").WantError(http.StatusForbidden, "silenced")
		pest.Put(shown+"/like", nil).WantError(http.StatusForbidden, "silenced")

		site.Admin.Delete(first + "/silence").Want(http.StatusOK)
		r.ask(pest, "sorry")
		site.AssertRebuildMatches()
	})
}

func TestABrowserHasOneLikeAndOneSilenceAcrossLogins(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		r, phone := openRoom(t, site, sitetest.Object{"approval": false}), newPhone(site)
		before, after := r.ask(site.Guest(), "before"), r.ask(site.Guest(), "after")
		site.User("ada")
		phone.asGuest().Put(before+"/like", nil).Want(http.StatusNoContent)
		phone.logIn("ada").Put(before+"/like", nil).Want(http.StatusNoContent)
		phone.Put(after+"/like", nil).Want(http.StatusNoContent)
		rude := r.ask(phone.Caller, "rude")
		testkit.Equal(t, "liked, logged in", r.me(phone.Caller).Liked, []int64{1, 2})
		phone.asGuest().Put(after+"/like", nil).Want(http.StatusNoContent)
		testkit.Equal(t, "liked, logged out", r.me(phone.Caller), room.Me{Posts: []room.Post{}, Liked: []int64{1, 2}})
		testkit.Equal(t, "likes", []int64{r.likes(before), r.likes(after)}, []int64{1, 1})
		site.AssertRebuildMatches()
		phone.Delete(after + "/like").Want(http.StatusNoContent)
		phone.logIn("ada").Delete(before + "/like").Want(http.StatusNoContent)
		testkit.Equal(t, "likes taken back", []int64{r.likes(before), r.likes(after)}, []int64{0, 0})

		site.Admin.Put(rude+"/silence", nil).Want(http.StatusOK)
		r.say(phone.asGuest(), "again").WantError(http.StatusForbidden, "silenced")
		site.AssertRebuildMatches()
	})
}

func TestAChangeOfEntryGivesABrowserNoSecondLike(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		r, phone := openRoom(t, site, sitetest.Object{"approval": false}), newPhone(site)
		first, second := r.ask(site.Guest(), "first"), r.ask(site.Guest(), "second")
		like := func(who sitetest.Caller, post string) int64 {
			who.Put(post+"/like", nil).Want(http.StatusNoContent)
			return r.likes(post)
		}
		site.User("ada")
		site.User("bo")
		like(phone.asGuest(), first)

		site.Admin.Patch(r.path, sitetest.Object{"entry": "accounts"}).Want(http.StatusOK)
		testkit.Equal(t, "as a guest, then logged in", like(phone.logIn("ada"), first), 1)
		testkit.Equal(t, "liked", r.me(phone.Caller).Liked, []int64{1})
		phone.Delete(first + "/like").Want(http.StatusNoContent)
		testkit.Equal(t, "taken back", r.likes(first), 0)
		like(phone.Caller, second)
		testkit.Equal(t, "liked by another account", r.me(phone.logIn("bo")).Liked, []int64{})
		testkit.Equal(t, "two accounts on one phone", like(phone.Caller, second), 2)
		site.AssertRebuildMatches()

		site.Admin.Patch(r.path, sitetest.Object{"entry": "guests"}).Want(http.StatusOK)
		testkit.Equal(t, "logged in, then as a guest", like(phone.asGuest(), second), 2)
	})
}

func TestLikesAndMarksOrderARoom(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		r, author := openRoom(t, site, sitetest.Object{"approval": false}), site.Guest()
		a, b, c := r.ask(author, "a"), r.ask(author, "b"), r.ask(author, "c")
		public := site.Nobody.Watch(client.WebSocket, r.topic, "")
		testRush{Site: site, t: t}.conform(public.Next().Snapshot, "RoomBoard")
		fans := testkit.AtOnce(12, func(int) sitetest.Caller { return site.Guest() })
		for _, answer := range testkit.AtOnce(24, func(i int) sitetest.Answer { return fans[i/2].Put(b+"/like", nil) }) {
			answer.Want(http.StatusNoContent)
		}
		untilFrame(public, `{"type":"likes.changed","likes":{"2":12}}`)
		fans[0].Delete(b + "/like").Want(http.StatusNoContent)
		fans[0].Delete(b + "/like").Want(http.StatusNoContent)
		untilFrame(public, `{"type":"likes.changed","likes":{"2":11}}`)
		wantOrders := func(top, newest string) {
			t.Helper()
			testkit.Equal(t, "top and newest", []string{r.listed(author, "?sort=top"), r.listed(author, "?sort=new")}, []string{top, newest})
		}
		wantOrders("b a c", "c b a")

		site.Admin.Patch(a, sitetest.Object{"pinned": true}).Want(http.StatusOK)
		site.Admin.Patch(c, sitetest.Object{"current": true}).Want(http.StatusOK)
		site.Admin.Patch(b, sitetest.Object{"current": true}).Want(http.StatusOK)
		untilFrame(public, `"current":2`)
		wantOrders("a b c", "a c b")
		site.AssertRebuildMatches()
		site.Admin.Patch(b, sitetest.Object{"answered": true}).Want(http.StatusOK)
		testRush{Site: site, t: t}.conform(public.Next().Events[0], "RoomEvent")
		testkit.Equal(t, "the current question", sitetest.Decode[room.Room](author.Get(r.path)).Current, 0)
		wantOrders("a c b", "a c b")
		author.Get(r.path+"/posts?sort=best").WantError(http.StatusUnprocessableEntity, "invalid_value")

		site.Admin.Post(r.path+"/pause", nil).Want(http.StatusOK)
		fans[0].Put(a+"/like", nil).WantError(http.StatusConflict, "not_open")
		author.Delete(b).Want(http.StatusNoContent)
		site.AssertRebuildMatches()
	})
}

func TestLikesPastAnAddressLimitCountOnceItIsAllowed(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		r := draftRoom(t, site, sitetest.Object{"approval": false})
		comingFrom(hallIP, site.Admin).Post(r.path+"/open", nil).Want(http.StatusOK)
		post := r.ask(comingFrom(hallIP, site.Guest()), "popular")
		crowdLikes := func(ip string, size int) (last sitetest.Caller) {
			for range size {
				last = comingFrom(ip, site.Guest())
				last.Put(post+"/like", nil).Want(http.StatusNoContent)
			}
			return last
		}
		wantLikes := func(want int64) {
			t.Helper()
			testkit.Equal(t, "likes", r.likes(post), want)
			site.AssertRebuildMatches()
		}
		testkit.Equal(t, "the hall waits", r.me(crowdLikes(hallIP, 25)).Provisional, false)
		last := crowdLikes(scriptIP, 24)
		testkit.Equal(t, "the script waits", r.me(last).Provisional, true)
		last.Delete(post + "/like").Want(http.StatusNoContent)
		wantLikes(45)
		report := listAddresses(site, r.path, "?show=waiting")
		testkit.Equal(t, "the report", []any{len(report), report[0].People, report[0].Provisional, report[0].Choices},
			[]any{1, int64(24), int64(3), []participant.AddressChoice{{Name: "popular", Count: 23}}})

		public := site.Nobody.Watch(client.SSE, r.topic, "")
		public.Next()
		setRule(site, r.path, scriptIP, "allow")
		untilFrame(public, `"likes":48`)
		crowdLikes(scriptIP, 1)
		wantLikes(49)
		setRule(site, r.path, scriptIP, "block")
		r.say(crowdLikes(scriptIP, 1), "let me in").WantError(http.StatusForbidden, "address_limit")
		wantLikes(25)
		site.Admin.Delete(r.path + "/addresses/" + scriptIP).Want(http.StatusNoContent)
		wantLikes(45)
	}, func(config *server.Config) { config.TrustedProxies = []string{"127.0.0.1"} })
}

func TestARoomAdmitsByCodeAndAsksForItsCaptcha(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		r, guest, tablet := draftRoom(t, site, sitetest.Object{"entry": "codes"}), site.Guest(), site.Guest()
		guest.Get(r.path).WantError(http.StatusNotFound, "not_found")
		site.Admin.Post(r.path+"/codes", sitetest.Object{"count": 2}).Want(http.StatusCreated)
		site.Admin.Post(r.path+"/open", nil).Want(http.StatusOK)
		codes := func() []participant.Code {
			return sitetest.Decode[struct{ Codes []participant.Code }](site.Admin.Get(r.path + "/codes")).Codes
		}
		r.say(guest, "hello").WantError(http.StatusForbidden, "code_required")
		testkit.Equal(t, "the refusal", r.me(guest).Refusal, "code_required")
		for _, browser := range []sitetest.Caller{guest, tablet} {
			browser.Post(r.path+"/entries", sitetest.Object{"code": codes()[0].Code}).Want(http.StatusOK)
		}
		post := r.ask(guest, "hello")
		site.Admin.Post(post+"/approve", nil).Want(http.StatusOK)
		guest.Put(post+"/like", nil).Want(http.StatusNoContent)
		tablet.Put(post+"/like", nil).Want(http.StatusNoContent)
		testkit.Equal(t, "one code's likes, and used codes", []any{r.likes(post), codes()[0].Used, codes()[1].Used}, []any{int64(1), true, false})
		site.Admin.Patch(r.path, sitetest.Object{"entry": "guests"}).WantError(http.StatusConflict, "entry_fixed")
		tablet.Delete(post).Want(http.StatusNoContent)

		site.Admin.Patch(r.path, sitetest.Object{"captcha": "pow"}).Want(http.StatusOK)
		r.say(guest, "unproved").WantError(http.StatusForbidden, "captcha_required")
		for _, browser := range []sitetest.Caller{guest, tablet} {
			browser.Delete(r.path + "/entries/current").Want(http.StatusNoContent)
		}
		testkit.Equal(t, "used codes after signing out", []bool{codes()[0].Used, codes()[1].Used}, []bool{true, false})
		site.AssertRebuildMatches()
	})
}

func TestARoomExportsItsPostsAndTellsItsWebhook(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t))
	r, guest := draftRoom(t, site, nil), site.Guest()
	hook := setHook(t, site, r.path)
	site.Admin.Post(r.path+"/open", nil).Want(http.StatusOK)
	guest.Post(r.path+"/posts", sitetest.Object{"content": "=1+1\n为什么？", "name": " Ada \n L "}).Want(http.StatusCreated)
	guest.Post(r.path+"/posts", sitetest.Object{"content": "hi", "name": strings.Repeat("n", 61)}).WantError(http.StatusUnprocessableEntity, "invalid_value")
	r.say(guest, " \u200b").WantError(http.StatusUnprocessableEntity, "post_blank")
	site.Admin.Post(r.path+"/posts/1/approve", nil).Want(http.StatusOK)
	guest.Delete(r.ask(guest, "withdrawn")).Want(http.StatusNoContent)

	rows := testkit.Must(csv.NewReader(bytes.NewReader(site.Admin.Get(r.path + "/posts.csv").Body[len("\ufeff"):])).ReadAll())
	testkit.Equal(t, "the CSV", []any{len(rows), rows[1][2:]}, []any{2, []string{"Ada L", "'=1+1\n为什么？", "shown", "0", "no", "no"}})
	book := testkit.Must(excelize.OpenReader(bytes.NewReader(site.Admin.Get(r.path + "/posts.xlsx").Body)))
	testkit.Equal(t, "the workbook", testkit.Must(book.GetCellValue(book.GetSheetName(0), "D2")), "=1+1\n为什么？")

	for _, want := range []string{"opened", "post_waiting", "post_shown Ada L", "post_waiting", "post_removed", "closed"} {
		if want == "post_removed" { // any sooner, the message that showed it could lose the name
			site.Admin.Post(r.path+"/posts/1/reject", sitetest.Object{"from": "shown"}).Want(http.StatusOK)
			site.Admin.Post(r.path+"/close", nil).Want(http.StatusOK)
		}
		var told struct {
			Type string
			Post room.Post
		}
		body := hook.next().body
		testRush{Site: site, t: t}.conform(body, "RoomAnnouncement")
		testkit.Check(t, json.Unmarshal(body, &told))
		testkit.Equal(t, "the webhook", strings.TrimSpace(told.Type+" "+told.Post.Name), "room."+want)
	}
}

func TestACopyOfARoomHasItsSettingsAndNoPosts(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t))
	r := openRoom(t, site, sitetest.Object{"approval": false, "per_address": 7})
	r.ask(site.Guest(), "in the first")
	copied := sitetest.Decode[room.Room](site.Admin.Post(r.path+"/copies", sitetest.Object{"title": "Day two"}).Want(http.StatusCreated))
	testkit.Equal(t, "the copy", fmt.Sprintf("%s %s %t %d %d", copied.Title, copied.State, copied.Approval, copied.PerAddress, copied.Shown), "Day two draft false 7 0")
	site.AssertRebuildMatches()
}

func TestAfterARestoreNoRoomOrPostHasAnEarlierOnesNumber(t *testing.T) {
	eachMachine(t, func(t *testing.T, m *machine) {
		r := openRoom(t, m.Site, sitetest.Object{"approval": false})
		kept := r.ask(m.Guest(), "kept")
		takeNumbers := func() (int64, int64) {
			return idOf(m.Admin.Post("/rooms", sitetest.Object{"title": "Another"})), idOf(r.say(m.Guest(), "Another"))
		}
		backup := m.backUp()
		lostRoom, lostPost := takeNumbers()
		m.restore(backup)
		newRoom, newPost := takeNumbers()
		testkit.Equal(t, "both are new", []bool{newRoom > lostRoom, newPost > lostPost}, []bool{true, true})
		m.Guest().Put(kept+"/like", nil).Want(http.StatusNoContent)
		m.Guest().Put(fmt.Sprint(r.path, "/posts/", lostPost, "/like"), nil).WantError(http.StatusNotFound, "post_not_found")
		m.AssertRebuildMatches()
	})
}
