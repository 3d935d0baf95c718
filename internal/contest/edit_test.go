package contest_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"hubbub/internal/contest"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/photo"
	"hubbub/internal/store"
	"hubbub/realtime"
)

// eachCountedPoll is eachPoll, with a count of the rebuilds since the contest opened.
func eachCountedPoll(t *testing.T, settings string, test func(t *testing.T, p *poll, rebuilds *atomic.Int64)) {
	t.Parallel()
	testkit.EachStore(t, func(t *testing.T, node *testkit.Node) {
		var rebuilds atomic.Int64
		p := newPoll(t, node.Peer(ledger.Options{OnRebuild: func(ledger.Partition, string) { rebuilds.Add(1) }}), 3, settings)
		rebuilds.Store(0)
		test(t, p, &rebuilds)
	})
}

func errorOf[T any](_ T, err error) error { return err }

func picture(width int) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 8)))
	return file.Bytes()
}

func (p *poll) importPhoto(name string, image []byte) error {
	var file bytes.Buffer
	zipper := zip.NewWriter(&file)
	testkit.Must(testkit.Must(zipper.Create(name)).Write(image))
	testkit.Check(p.t, zipper.Close())
	archive := testkit.Must(photo.OpenArchive(bytes.NewReader(file.Bytes()), int64(file.Len())))
	return errorOf(p.ImportPhotos(p.ctx, noKey, p.id, archive, false))
}

func (p *poll) importRows(rows string, replace bool) error {
	_, err := p.Import(p.ctx, noKey, p.id, event.Import{File: []byte("name,photo\n" + rows)}, replace)
	p.ids = column(p.list(contest.GalleryQuery{All: true}), func(c contest.Candidate) int64 { return c.ID })
	return err
}

// told runs an edit, and says what a viewer who was there before it is given.
func (p *poll) told(edit func() error) string {
	p.t.Helper()
	topic := p.Topic(p.id, contest.PublicScreen)
	before := testkit.Must(topic.Open(p.ctx))
	testkit.Check(p.t, edit())
	batch := testkit.Must(p.Ledger.Since(p.ctx, topic.Partition, before.At))
	switch {
	case batch.Reset:
		return "a reset"
	case slices.ContainsFunc(batch.Events, func(e realtime.Event) bool { return e.Invalidates && slices.Contains(before.Routes, e.Route) }):
		return "a snapshot"
	default:
		return fmt.Sprint(len(batch.Events), " events")
	}
}

func TestEveryKindOfEditIsAPatch(t *testing.T) {
	eachCountedPoll(t, `{"votes_per_voter":2}`, func(t *testing.T, p *poll, rebuilds *atomic.Int64) {
		patches := func(name string, edit func() error) {
			t.Helper()
			p.list(contest.GalleryQuery{})
			cached := p.keys("page:*")
			testkit.Equal(t, "what viewers get after "+name, p.told(edit), "a snapshot")
			p.AssertRebuildMatches()
			testkit.Equal(t, "cached pages after "+name, len(p.keys("page:*")) >= len(cached) && len(cached) > 0, true)
			standing := slices.DeleteFunc(p.list(contest.GalleryQuery{All: true}), func(c contest.Candidate) bool { return c.Disqualified })
			testkit.Equal(t, "the gallery after "+name, names(p.list(contest.GalleryQuery{})), names(standing))
			testkit.Equal(t, "candidates after "+name, p.get().Candidates, int64(len(standing)))
			testkit.Equal(t, "rebuilds after "+name, rebuilds.Load(), 0)
		}
		change := func(index int, edit contest.CandidateEdit) func() error {
			return func() error { return errorOf(p.EditCandidate(p.ctx, noKey, p.id, p.ids[index], edit)) }
		}
		patches("an early disqualification", change(0, contest.CandidateEdit{Disqualified: new(true)}))
		patches("a replacing import", func() error { return p.importRows("Ada,ada.png\nBo,\n", true) })
		p.give(3, 2)
		patches("an import", func() error { return p.importRows("Cy,\nDi,\n", false) })
		patches("an addition", func() error {
			return errorOf(p.AddCandidate(p.ctx, noKey, p.id, contest.CandidateEdit{Name: new("Ed"), Disqualified: new(true)}))
		})
		patches("a removal", func() error { return p.RemoveCandidate(p.ctx, noKey, p.id, p.ids[3]) })
		patches("a new name", change(1, contest.CandidateEdit{Name: new("Bob")}))
		patches("a disqualification", change(1, contest.CandidateEdit{Disqualified: new(true)}))
		patches("a reinstatement", change(1, contest.CandidateEdit{Disqualified: new(false)}))
		patches("a photo", func() error { return errorOf(p.SetPhoto(p.ctx, noKey, p.id, p.ids[1], picture(8))) })
		patches("a ZIP", func() error { return p.importPhoto("ada.png", picture(9)) })
		patches("a removed photo", func() error { return errorOf(p.RemovePhoto(p.ctx, noKey, p.id, p.ids[0])) })
		patches("unused codes", func() error { return errorOf(p.IssueCodes(p.ctx, noKey, p.id, 3)) })
		patches("a void", func() error {
			return errorOf(p.Void(p.ctx, noKey, p.id, contest.Selection{IDs: []int64{1, 4}}, "Suspect"))
		})
		testkit.Check(t, p.vote("guest:late", 2))
		patches("an undone void", func() error { return errorOf(p.UndoVoid(p.ctx, noKey, p.id, 1)) })
		for _, settings := range []string{
			`{"title":"Another"}`, `{"results":"hidden"}`, `{"results":"live"}`, `{"captcha":"pow"}`, `{"voters":"accounts"}`,
			`{"time_zone":"Asia/Tokyo"}`, `{"votes_per_voter":5,"votes_per_candidate":2}`, `{"opens_at":"2999-01-01T00:00:00Z"}`,
			`{"opens_at":null,"closes_at":"2001-01-01T00:00:00Z"}`,
		} {
			patches(settings, func() error { return p.change(settings) })
		}
		p.assertConsistent()
	})
}

func TestOnlyAnEditThatReshapesKeysRebuilds(t *testing.T) {
	eachCountedPoll(t, `{}`, func(t *testing.T, p *poll, rebuilds *atomic.Int64) {
		for _, settings := range []string{
			`{"period":"day"}`, `{"time_zone":"Asia/Tokyo"}`, `{"period":"contest"}`, `{"per_address":3}`, `{"voters":"codes"}`,
		} {
			testkit.Check(t, p.change(settings))
			testkit.Equal(t, "rebuilds after "+settings, rebuilds.Load(), 0)
			p.AssertRebuildMatches()
		}
		for _, settings := range []string{`{"votes_per_voter":2}`, `{"votes_per_voter":1}`} {
			testkit.Equal(t, "what viewers get after "+settings, p.told(func() error { return p.change(settings) }), "a reset")
			testkit.Equal(t, "rebuilds", rebuilds.Swap(0), 1)
			p.AssertRebuildMatches()
		}
		testkit.Must(p.IssueCodes(p.ctx, noKey, p.id, 1200))
		p.AssertRebuildMatches()
		testkit.Equal(t, "rebuilds for new codes", rebuilds.Load(), 0)
	})
}

func TestAnEditThatChangesNothingTellsNobody(t *testing.T) {
	eachPoll(t, 1, `{}`, func(t *testing.T, p *poll) {
		before := p.get()
		testkit.Equal(t, "what viewers get", p.told(func() error {
			p.edit(0, contest.CandidateEdit{Name: new("Stall 00001")})
			return p.change(`{"title":"Best stall"}`)
		}), "0 events")
		testkit.Equal(t, "the version", p.get().Version, before.Version)
		p.AssertRebuildMatches()
	})
}

func TestEditsAmongVotesLoseNothing(t *testing.T) {
	eachCountedPoll(t, `{}`, func(t *testing.T, p *poll, _ *atomic.Int64) {
		testkit.Check(t, p.vote("guest:first", 0))
		testkit.Check(t, errors.Join(testkit.AtOnce(5, func(worker int) (err error) {
			for i := int64(1); i <= 10 && err == nil; i++ {
				if worker > 0 {
					err = p.vote(fmt.Sprint("guest:", worker, "-", i), 0)
				} else if _, err = p.Void(p.ctx, noKey, p.id, contest.Selection{CandidateID: p.ids[0]}, "Suspect"); err == nil {
					_, err = p.UndoVoid(p.ctx, noKey, p.id, i)
				}
			}
			return err
		})...))
		testkit.Equal(t, "counts", p.counts(), []int64{41, 0, 0})
		p.assertConsistent()
	})
}

func TestHiddenResultsAreNotReadFromACache(t *testing.T) {
	eachPoll(t, 2, `{}`, func(t *testing.T, p *poll) {
		ranking := func(search string) error {
			return errorOf(p.Candidates(p.ctx, p.id, event.Public, contest.GalleryQuery{Sort: contest.ByVotes, Search: search, Page: event.Page{Limit: 2}}))
		}
		p.give(2, 1)
		testkit.Check(t, ranking(""))
		testkit.Check(t, p.change(`{"results":"hidden"}`))
		p.list(contest.GalleryQuery{Sort: contest.ByVotes}) // an operator's is cached too
		testkit.Refused(t, ranking(""), contest.ErrResultsHidden)
		testkit.Refused(t, errorOf(p.Tallies(p.ctx, p.id, event.Public, p.ids)), contest.ErrResultsHidden)

		// So it looks to a request that read Redis just before the edit, and reads SQL after it.
		testkit.Check(t, p.change(`{"results":"live"}`))
		testkit.Check(t, p.Store.DB.Write(p.ctx, func(tx *store.Tx) error {
			return tx.ExecOne(p.ctx, `UPDATE contests SET results = 'hidden', version = version + 1`)
		}))
		testkit.Refused(t, ranking(""), contest.ErrResultsHidden)
		testkit.Refused(t, ranking("stall"), contest.ErrResultsHidden)
	})
}

func TestAPhotoIsKeptWhileAnyCandidateHasIt(t *testing.T) {
	eachPoll(t, 2, `{}`, func(t *testing.T, p *poll) {
		set := func(index, width int) string {
			url := testkit.Must(p.SetPhoto(p.ctx, noKey, p.id, p.ids[index], picture(width))).PhotoURL
			return url[strings.LastIndex(url, "/")+1:]
		}
		shared := set(0, 8)
		testkit.Equal(t, "the same image's name", set(1, 8), shared)
		final := testkit.Must(p.StartFinal(p.ctx, noKey, p.id, contest.Cut{Top: 2}))
		staged := testkit.Must(p.StagePhoto(p.ctx, p.id, picture(10)))

		set(0, 9)
		testkit.Check(t, errorOf(p.Photo(p.ctx, p.id, shared)))
		testkit.Check(t, p.RemoveCandidate(p.ctx, noKey, p.id, p.ids[1]))
		testkit.Refused(t, errorOf(p.Photo(p.ctx, p.id, shared)), contest.ErrNotFound)
		testkit.Check(t, errorOf(p.Photo(p.ctx, final.ID, shared)))
		testkit.Check(t, errorOf(p.Photo(p.ctx, p.id, staged)))
		testkit.Refused(t, errorOf(p.Photo(p.ctx, final.ID, staged)), contest.ErrNotFound)
	})
}
