package site

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"hubbub/internal/ledger"
	"hubbub/internal/media"
	"hubbub/internal/photo"
	"hubbub/internal/store"
)

const (
	logoOwner media.Owner = "site"
	// A node learns of another's change within refreshEvery.
	refreshEvery   = 500 * time.Millisecond
	refreshTimeout = 3 * time.Second
)

var errUnchanged = errors.New("the site is already so")

// A Service is one node's access to the site's settings. It is safe for concurrent use.
type Service struct {
	ledger *ledger.Ledger
	db     *store.DB
	feed   ledger.Partition

	// refreshing keeps an earlier reading from replacing a later one.
	refreshing sync.Mutex
	current    atomic.Pointer[Site]
}

// New makes a Service whose changes are edits of the feed's partition. That puts them in the site's audit log,
// and lets hiding the feed end its subscriptions on every node.
func New(l *ledger.Ledger, feed ledger.Partition) *Service {
	s := &Service{ledger: l, db: l.Store().DB, feed: feed}
	s.current.Store(&Default)
	s.refresh(context.Background())
	return s
}

// Current is the site as this node last read it. It costs nothing, and outlasts an outage.
func (s *Service) Current() Site { return *s.current.Load() }

// Read gives the site as it is committed.
func (s *Service) Read(ctx context.Context) (Site, error) { return Read(ctx, s.db) }

// Run keeps Current up to date until the context ends.
func (s *Service) Run(ctx context.Context) error {
	for store.Sleep(ctx, refreshEvery) {
		s.refresh(ctx)
	}
	return nil
}

func (s *Service) refresh(ctx context.Context) {
	s.refreshing.Lock()
	defer s.refreshing.Unlock()
	ctx, cancel := context.WithTimeout(ctx, refreshTimeout)
	defer cancel()
	if read, err := s.Read(ctx); err == nil {
		s.current.Store(&read)
	}
}

// Update lets change alter the settings as they are once they are locked.
func (s *Service) Update(ctx context.Context, request ledger.Request, change func(*Settings) error) (Site, error) {
	return s.edit(ctx, request, func(_ *store.Tx, site *Site) error {
		if err := change(&site.Settings); err != nil {
			return err
		}
		return site.check()
	})
}

// SetLogo gives the site a logo made from an image.
func (s *Service) SetLogo(ctx context.Context, request ledger.Request, image []byte) (Site, error) {
	logo, isPale, err := photo.Logo(ctx, image)
	if err != nil {
		return Site{}, err
	}
	return s.edit(ctx, request, func(tx *store.Tx, site *Site) error {
		id, err := media.Stage(ctx, tx, logoOwner, logo)
		if err != nil {
			return err
		}
		site.Logo, site.LogoIsPale = logoURL(id), isPale
		return media.Use(ctx, tx, logoOwner, id)
	})
}

// RemoveLogo leaves the site without one.
func (s *Service) RemoveLogo(ctx context.Context, request ledger.Request) (Site, error) {
	return s.edit(ctx, request, func(_ *store.Tx, site *Site) error {
		site.Logo, site.LogoIsPale = "", false
		return nil
	})
}

// Logo reads the logo and its id, or gives media.ErrNotFound.
func (s *Service) Logo(ctx context.Context) (id string, image []byte, err error) {
	site, err := s.Read(ctx)
	if err != nil {
		return "", nil, err
	}
	image, err = media.Get(ctx, s.db, logoOwner, site.logoID())
	return site.logoID(), image, err
}

func (s *Service) edit(ctx context.Context, request ledger.Request, change func(*store.Tx, *Site) error) (Site, error) {
	var after Site
	entry, err := s.ledger.Edit(ctx, s.feed, request, "site_changed", func(e *ledger.Edit) (any, error) {
		before, err := Read(ctx, e.Tx)
		if err != nil {
			return nil, err
		}
		after = before
		if err := change(e.Tx, &after); err != nil {
			return nil, err
		}
		if after == before {
			return nil, errUnchanged
		}
		if before.Feed && !after.Feed {
			e.Rebuild() // every subscriber asks for a new snapshot, and is refused
		}
		if after.Logo != before.Logo {
			if err := media.Release(ctx, e.Tx, logoOwner, before.logoID()); err != nil {
				return nil, err
			}
		}
		return after, after.save(ctx, e.Tx)
	})
	if errors.Is(err, errUnchanged) {
		return after, nil
	}
	if err != nil {
		return Site{}, err
	}
	s.refresh(ctx)
	return ledger.Decode[Site](entry)
}
