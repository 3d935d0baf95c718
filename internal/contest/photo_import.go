package contest

import (
	"context"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/internal/media"
	"hubbub/internal/photo"
	"hubbub/internal/store"
)

// A PhotoReport says how a ZIP file matched the candidates.
type PhotoReport struct {
	Attached  int         `json:"attached"`
	Unmatched []Unmatched `json:"unmatched"`
	Unused    []string    `json:"unused"`
}

// Unmatched is a candidate that got no photo, and why.
type Unmatched struct {
	CandidateID int64  `json:"candidate_id"`
	Number      int64  `json:"number"`
	Name        string `json:"name"`
	Photo       string `json:"photo"`
	Code        string `json:"code"`
	Message     string `json:"message"`
}

// A match is what became of one image, or of one name that found none.
type match struct {
	upload  string
	refusal *fault.Error
}

// ImportPhotos gives each candidate the image that its Photo names. Thumbnails are staged one by one,
// which may take minutes, and one brief edit then attaches them all.
func (s *Service) ImportPhotos(ctx context.Context, request ledger.Request, id int64, archive *photo.Archive, dryRun bool) (PhotoReport, error) {
	candidates, err := event.Snapshot(ctx, s.db, id, loadContest, func(tx *store.Tx, _ Contest) ([]Candidate, error) {
		return candidatesOf(id).add(`AND photo <> '' ORDER BY number`).candidates(ctx, tx)
	})
	if err != nil {
		return PhotoReport{}, err
	}
	candidates = slices.DeleteFunc(candidates, func(c Candidate) bool { return isLink(c.Photo) })
	byName, byImage := matchNames(archive, candidates)
	if !dryRun {
		if err := s.stage(ctx, id, byImage); err != nil {
			return PhotoReport{}, err
		}
	}
	report := reportMatches(candidates, byName)
	for _, image := range archive.Images {
		if byImage[image] == nil {
			report.Unused = append(report.Unused, image.Path)
		}
	}
	if dryRun || report.Attached == 0 {
		return report, nil
	}
	report.Attached, err = s.attach(ctx, request, id, byName)
	return report, err
}

func matchNames(archive *photo.Archive, candidates []Candidate) (map[string]*match, map[*photo.Image]*match) {
	byName, byImage := map[string]*match{}, map[*photo.Image]*match{}
	for _, c := range candidates {
		image, err := archive.Find(c.Photo)
		if refusal, refused := fault.As(err); refused {
			byName[c.Photo] = &match{refusal: refusal}
			continue
		}
		if byImage[image] == nil {
			byImage[image] = &match{}
		}
		byName[c.Photo] = byImage[image]
	}
	return byName, byImage
}

// stage stores a thumbnail of each image. One that is refused does not stop the others.
func (s *Service) stage(ctx context.Context, id int64, images map[*photo.Image]*match) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for image, m := range images {
		group.Go(func() (err error) {
			m.upload, err = s.stageOne(ctx, id, image)
			if refusal, refused := fault.As(err); refused {
				m.refusal, err = refusal, nil
			}
			return err
		})
	}
	return group.Wait()
}

func (s *Service) stageOne(ctx context.Context, id int64, image *photo.Image) (string, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	data, err := image.Read()
	if err != nil {
		return "", err
	}
	return s.StagePhoto(ctx, id, data)
}

func reportMatches(candidates []Candidate, byName map[string]*match) PhotoReport {
	report := PhotoReport{Unmatched: []Unmatched{}, Unused: []string{}}
	for _, c := range candidates {
		switch refusal := byName[c.Photo].refusal; {
		case refusal == nil:
			report.Attached++
		case c.upload == "" || !refusal.Is(photo.ErrNotFound): // photos may come in several files
			report.Unmatched = append(report.Unmatched, Unmatched{
				CandidateID: c.ID, Number: c.Number, Name: c.Name, Photo: c.Photo, Code: refusal.Code, Message: refusal.Message,
			})
		}
	}
	return report
}

type photosImported struct {
	Attached int `json:"attached"`
}

// attach reads the candidates again, since they may have been edited while the photos were staged.
func (s *Service) attach(ctx context.Context, request ledger.Request, id int64, byName map[string]*match) (int, error) {
	maps.DeleteFunc(byName, func(_ string, m *match) bool { return m.upload == "" })
	done, err := edit(ctx, s, request, id, "photos_imported", func(e *editor) (photosImported, error) {
		named, err := candidatesOf(id).add(`AND photo = ANY(?)`, slices.Collect(maps.Keys(byName))).candidates(ctx, e.Tx)
		if err != nil {
			return photosImported{}, err
		}
		uploads := make([]string, len(named))
		for i, c := range named {
			uploads[i] = byName[c.Photo].upload
			named[i].upload, e.oldUploads = uploads[i], append(e.oldUploads, c.upload)
		}
		if err := saveCandidates(ctx, e.Tx, id, named...); err != nil {
			return photosImported{}, err
		}
		return photosImported{Attached: len(named)}, media.Use(ctx, e.Tx, imageOwner(id), uploads...)
	})
	return done.Attached, err
}
