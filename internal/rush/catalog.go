package rush

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"hubbub/internal/label"
	"hubbub/internal/money"
	"hubbub/internal/store"
)

// The tiers of plates, in the order in which they are dealt.
const (
	TierNormal  = "normal"
	TierPremium = "premium"
)

const (
	// Past this many rushes, loading one catalog drops another.
	maxCatalogs    = 64
	catalogTimeout = 30 * time.Second
)

// A catalog is a rush's released plates, as of one version of its stock.
// Once a rush is published, a later catalog has all of its ids.
type catalog struct {
	rush, stock int64
	labels      []string
	premium     []bool
	index       *label.Index
	pricing     Pricing
	// prices are the plates' own. withdrawn has the identities that those plates had.
	prices    []money.Text
	withdrawn map[int]label.Identity
}

func (c *catalog) has(plate int) bool { return c != nil && plate <= len(c.labels) }

func (c *catalog) label(plate int) string { return c.labels[plate-1] }

func (c *catalog) tier(plate int) string {
	if c.premium[plate-1] {
		return TierPremium
	}
	return TierNormal
}

func (c *catalog) price(plate int) money.Text { return cmp.Or(c.prices[plate-1], c.pricing.Price) }

func (c *catalog) isWithdrawn(plate int) bool { return c.withdrawn[plate] != "" }

// everNamed gives the plates, withdrawn or not, that have a name.
func (c *catalog) everNamed(typed string) (plates []int) {
	if plate, err := c.find(typed); err == nil {
		plates = append(plates, plate)
	}
	if len(c.withdrawn) > 0 && len(typed) <= maxTypedBytes {
		wanted := label.Of(typed)
		for plate, identity := range c.withdrawn {
			if identity == wanted {
				plates = append(plates, plate)
			}
		}
	}
	return plates
}

// find gives the id of a plate that is not withdrawn, however it is typed.
func (c *catalog) find(typed string) (int, error) {
	if len(typed) > maxTypedBytes {
		return 0, ErrUnknownPlate
	}
	switch plate, ambiguous := c.index.Find(typed); {
	case ambiguous:
		return 0, ErrAmbiguousPlate
	case plate == 0:
		return 0, ErrUnknownPlate
	default:
		return plate, nil
	}
}

// matching gives the plate that was typed or, if that is no whole plate, all that contain it.
func (c *catalog) matching(typed string) ([]int64, error) {
	if _, err := c.find(typed); errors.Is(err, ErrAmbiguousPlate) {
		return nil, err
	}
	found := []int64{}
	for _, plate := range c.everNamed(typed) {
		found = append(found, int64(plate))
	}
	if len(found) > 0 || len(typed) > maxTypedBytes {
		return found, nil
	}
	matches := c.index.Matcher(label.Search{Contains: typed})
	for plate := 1; matches != nil && plate <= len(c.labels); plate++ {
		if matches(plate) && !c.isWithdrawn(plate) {
			found = append(found, int64(plate))
		}
	}
	return found, nil
}

// catalogs keeps SQL off the paths that the crowd takes.
type catalogs struct {
	db    *store.DB
	loads singleflight.Group

	mu     sync.RWMutex
	byRush map[int64]*catalog
}

func (cs *catalogs) peek(id int64) *catalog {
	cs.mu.RLock()
	defer cs.mu.RUnlock()
	return cs.byRush[id]
}

// cached may be out of date, so its stock must be checked.
func (cs *catalogs) cached(ctx context.Context, id int64) (*catalog, error) {
	return cs.covering(ctx, id, 0)
}

// covering gives a catalog that has a plate which is known to be released.
func (cs *catalogs) covering(ctx context.Context, id int64, plate int) (*catalog, error) {
	if known := cs.peek(id); known.has(plate) {
		return known, nil
	}
	return cs.current(ctx, id)
}

// current is at least as new as what SQL held when it was called. Callers at once share one load.
func (cs *catalogs) current(ctx context.Context, id int64) (*catalog, error) {
	stock, err := store.Value[int64](cs.db.Row(ctx, `SELECT stock FROM rushes WHERE id = $1`, id))
	if err != nil {
		return nil, store.OrMissing(err, ErrNoRush)
	}
	return cs.at(ctx, id, stock)
}

// at is at least as new as a stock that was read from SQL.
func (cs *catalogs) at(ctx context.Context, id, stock int64) (*catalog, error) {
	if known := cs.peek(id); known != nil && known.stock == stock {
		return known, nil
	}
	loaded, err, _ := cs.loads.Do(strconv.FormatInt(id, 10)+" "+strconv.FormatInt(stock, 10), func() (any, error) {
		// The others must not fail because the first caller has gone.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), catalogTimeout)
		defer cancel()
		return cs.load(ctx, id)
	})
	return loaded.(*catalog), err
}

func (cs *catalogs) load(ctx context.Context, id int64) (*catalog, error) {
	c := &catalog{rush: id, withdrawn: map[int]label.Identity{}}
	var identities []label.Identity
	err := cs.db.Snapshot(ctx, func(tx *store.Tx) error {
		if err := tx.Row(ctx, `SELECT stock`+pricingColumns+` FROM rushes WHERE id = $1`, id).Scan(append([]any{&c.stock}, c.pricing.targets()...)...); err != nil {
			return err
		}
		return tx.Each(ctx, func(row store.Row) error {
			var identity, text, tier string
			var price money.Text
			var withdrawn bool
			err := row.Scan(&identity, &text, &tier, &price, &withdrawn)
			if c.prices = append(c.prices, price); withdrawn {
				c.withdrawn[len(c.prices)] = label.Of(text)
			}
			identities, c.labels, c.premium = append(identities, label.Identity(identity)), append(c.labels, text), append(c.premium, tier == TierPremium)
			return err
		}, `SELECT identity, label, tier, price, withdrawn FROM rush_plates WHERE rush = $1 AND id IS NOT NULL ORDER BY id`, id)
	})
	if err != nil {
		return nil, err
	}
	c.index = label.NewIndex(identities)

	cs.mu.Lock()
	defer cs.mu.Unlock()
	delete(cs.byRush, id)
	for other := range cs.byRush {
		if len(cs.byRush) >= maxCatalogs {
			delete(cs.byRush, other)
		}
	}
	cs.byRush[id] = c
	return c, nil
}
