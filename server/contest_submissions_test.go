package server_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"hubbub/internal/client"
	"hubbub/internal/contest"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/store"
)

const privateContact = "entrant@private.example"

func (p *poll) submit(entrant sitetest.Caller, fields sitetest.Object) sitetest.Answer {
	body := sitetest.Object{"name": "Old Street", "category": "café", "occupation": "Noodles", "contact": privateContact, "consent": true}
	maps.Copy(body, fields)
	return entrant.Post(p.path+"/submissions", body)
}

func TestASubmissionIsPrivateUntilItIsApproved(t *testing.T) {
	t.Parallel()
	var picture bytes.Buffer
	testkit.Check(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 40, 30))))
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		p := draftPoll(t, site, sitetest.Object{
			"captcha": "none", "submissions": true, "submission_categories": "Café\r\n\r\nBar\nbar", "opens_at": time.Now().Add(time.Hour),
		})
		entrant, stranger := site.Guest(), site.Guest()
		p.submit(entrant, nil).Want(http.StatusNotFound)
		site.Admin.Post(p.path+"/open", nil).Want(http.StatusOK)
		queue := site.Admin.Watch(client.WebSocket, p.topic+"/submissions", "")
		own := entrant.Watch(client.SSE, p.topic+"/submissions/mine", "")
		queue.Next()
		own.Next()

		send := func() contest.Submission {
			return sitetest.Decode[contest.Submission](p.submit(entrant.WithKey("once"), sitetest.Object{"photo": picture.Bytes()}).Want(http.StatusCreated))
		}
		sent := send()
		testkit.Equal(t, "a repeat", send(), sent)
		testkit.Equal(t, "the queue", string(queue.Next().Snapshot), `{"waiting":1}`)
		own.Next()
		path, photo := fmt.Sprint(p.path, "/submissions/", sent.ID), strings.TrimPrefix(sent.PhotoURL, "/api/v1")
		entrant.Get(photo).Want(http.StatusOK)
		stranger.Get(photo).WantError(http.StatusNotFound, "unknown_submission")
		image := testkit.Must(store.Value[string](site.Store.DB.Row(t.Context(), `SELECT id FROM images`)))
		stranger.Get(p.path + "/photos/" + image).Want(http.StatusNotFound)
		testkit.Equal(t, "candidates before approval", len(p.candidates("")), 0)
		site.AssertRebuildMatches()

		site.Admin.Post(path+"/reject", sitetest.Object{"reason": "Misspelt"}).Want(http.StatusOK)
		for frame := own.Next(); !bytes.Contains(frame.Snapshot, []byte(`"reason":"Misspelt"`)); {
			frame = own.Next()
		}
		late := sitetest.Decode[contest.Review](site.Admin.Post(p.path+"/submissions/reviews", sitetest.Object{"ids": []int64{sent.ID}, "state": "approved"}))
		testkit.Equal(t, "what a second operator's approval changed", late.IDs, []int64{})
		site.Admin.Patch(path, sitetest.Object{"name": "Old Street Noodles"}).Want(http.StatusOK)
		for range 2 {
			site.Admin.Post(path+"/approve", nil).Want(http.StatusOK)
		}
		site.Admin.Post(path+"/reject", nil).WantError(http.StatusConflict, "already_approved")

		mine := entrant.Get(p.path + "/submissions/mine")
		listed := p.candidates("")
		testkit.Equal(t, "the candidate", []any{len(listed), listed[0].ID, listed[0].Name, listed[0].Category},
			[]any{1, sitetest.Decode[contest.SubmissionPage](mine).Submissions[0].CandidateID, "Old Street Noodles", "Café"})
		stranger.Get(strings.TrimPrefix(listed[0].PhotoURL, "/api/v1")).Want(http.StatusOK)
		testkit.Equal(t, "the export's contact", p.exported("submissions")[0][6], privateContact)
		inEntries := testkit.Must(store.Value[int](site.Store.DB.Row(t.Context(), `SELECT count(*) FROM entries WHERE data LIKE '%private.example%' OR data LIKE '%Noodles%'`)))
		testkit.Equal(t, "copies of the contact", []any{inEntries, bytes.Contains(mine.Body, []byte(privateContact))}, []any{0, false})
		site.AssertRebuildMatches()
	})
}

func TestSubmissionsHaveLimits(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t), behindAProxy, sitetest.NoRateLimits)
	p := openAwards(t, site, sitetest.Object{})
	p.submit(site.Guest(), nil).WantError(http.StatusConflict, "submissions_closed")
	for _, settings := range []sitetest.Object{
		{"submissions": true, "submissions_open_at": time.Now().Add(time.Hour)},
		{"submissions_open_at": nil, "submissions_close_at": time.Now().Add(-time.Second)},
	} {
		site.Admin.Patch(p.path, settings).Want(http.StatusOK)
		p.submit(site.Guest(), nil).WantError(http.StatusConflict, "submissions_closed")
	}
	site.Admin.Patch(p.path, sitetest.Object{"submissions_close_at": nil, "captcha": "pow"}).Want(http.StatusOK)
	testkit.Equal(t, "without the captcha", p.submit(site.Guest(), nil).Code(), "captcha_required")
	site.Admin.Patch(p.path, sitetest.Object{"captcha": "none"}).Want(http.StatusOK)

	for field, value := range (sitetest.Object{"name": " ", "category": "Pub", "contact": "", "consent": false, "occupation": strings.Repeat("x", 1001)}) {
		refusal := p.submit(site.Guest(), sitetest.Object{field: value}).WantError(http.StatusUnprocessableEntity, "invalid_value")
		testkit.Equal(t, "the field at fault", refusal.Field, field)
	}
	p.submit(site.Guest(), sitetest.Object{"photo": []byte("<svg/>")}).WantError(http.StatusUnprocessableEntity, "unsupported_image")

	var ids []int64
	from := func(entrant sitetest.Caller) sitetest.Answer {
		return p.submit(entrant.With("X-Forwarded-For", "203.0.113.9"), nil)
	}
	for range contest.MaxSubmissionsPerAddress / contest.MaxSubmissionsPerPerson {
		entrant := site.Guest()
		for range contest.MaxSubmissionsPerPerson {
			ids = append(ids, sitetest.Decode[contest.Submission](from(entrant).Want(http.StatusCreated)).ID)
		}
		from(entrant).WantError(http.StatusConflict, "submission_limit")
	}
	from(site.Guest()).WantError(http.StatusForbidden, "address_limit")
	p.submit(site.Guest(), nil).Want(http.StatusCreated)

	p.give(1)
	before := sitetest.Decode[contest.Contest](site.Nobody.Get(p.path))
	site.Admin.Post(p.path+"/submissions/reviews", sitetest.Object{"ids": ids[:20], "state": "approved"}).Want(http.StatusOK)
	site.Admin.Post(p.path+"/submissions/reviews", sitetest.Object{"ids": ids, "state": "rejected"}).Want(http.StatusOK)
	after := sitetest.Decode[contest.Contest](site.Nobody.Get(p.path))
	rejected := sitetest.Decode[contest.SubmissionPage](site.Admin.Get(p.path + "/submissions?state=rejected"))
	testkit.Equal(t, "added, rejected, and edits for which pages read again",
		[]int64{after.Candidates - before.Candidates, int64(rejected.Total), after.Version - after.Additions}, []int64{20, 10, before.Version})
	site.AssertRebuildMatches()
}

func TestSubmissionsFollowARenamedCategory(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		p := draftPoll(t, site, sitetest.Object{"captcha": "none", "submissions": true, "submission_categories": "CAFÉ\nBar"})
		p.enter("name,category\nAda,Café\n")
		site.Admin.Post(p.path+"/open", nil).Want(http.StatusOK)
		p.submit(site.Guest(), nil).Want(http.StatusCreated)
		queue := site.Admin.Watch(client.WebSocket, p.topic+"/submissions", "")
		queue.Next()

		site.Admin.Patch(p.path+"/categories/1", sitetest.Object{"name": "Coffee house"}).Want(http.StatusOK)
		testkit.Equal(t, "the queue, sent afresh", string(queue.Next().Snapshot), `{"waiting":1}`)
		site.Admin.Post(p.path+"/submissions/1/approve", nil).Want(http.StatusOK)
		c := sitetest.Decode[contest.Contest](site.Admin.Get(p.path))
		testkit.Equal(t, "the categories", c.Categories, contest.Categories{{ID: 1, Name: "Coffee house", Candidates: 2}})
		testkit.Equal(t, "those on the form", c.SubmissionCategories, "Coffee house\nBar")
		site.AssertRebuildMatches()
	})
}

func TestAnEntrantWhomAReplaceRemovesWaitsAgain(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		p := draftPoll(t, site, sitetest.Object{"captcha": "none", "submissions": true})
		site.Admin.Post(p.path+"/open", nil).Want(http.StatusOK)
		p.submit(site.Guest(), nil).Want(http.StatusCreated)
		site.Admin.Post(p.path+"/submissions/1/approve", nil).Want(http.StatusOK)
		queue := site.Admin.Watch(client.WebSocket, p.topic+"/submissions", "")
		queue.Next()

		site.Admin.Post(p.path+"/candidates/import?replace=true", []byte("name\nAda\n")).Want(http.StatusOK)
		for string(queue.Next().Snapshot) != `{"waiting":1}` {
		}
		site.Admin.Post(p.path+"/submissions/1/approve", nil).Want(http.StatusOK)
		testkit.Equal(t, "the candidates", sitetest.Decode[contest.Contest](site.Admin.Get(p.path)).Candidates, 2)
		site.AssertRebuildMatches()
	})
}

func TestAnEntrantWhomAReplaceKeepsStaysApproved(t *testing.T) {
	t.Parallel()
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		p := draftPoll(t, site, sitetest.Object{"captcha": "none", "submissions": true})
		site.Admin.Post(p.path+"/open", nil).Want(http.StatusOK)
		p.submit(site.Guest(), nil).Want(http.StatusCreated)
		approved := sitetest.Decode[contest.Submission](site.Admin.Post(p.path+"/submissions/1/approve", nil).Want(http.StatusOK))
		stored := func() contest.Submission {
			return sitetest.Decode[contest.SubmissionPage](site.Admin.Get(p.path + "/submissions")).Submissions[0]
		}

		site.Admin.Post(p.path+"/candidates/import?replace=true", []byte("name\nAda\nOld Street\n")).Want(http.StatusOK)
		testkit.Equal(t, "the submission of one who stays", stored(), approved)

		site.Admin.Delete(fmt.Sprint(p.path, "/candidates/", approved.CandidateID)).Want(http.StatusNoContent)
		testkit.Equal(t, "once they are removed", []any{stored().State, stored().CandidateID}, []any{contest.Waiting, int64(0)})
		site.AssertRebuildMatches()
	})
}
