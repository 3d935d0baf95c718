package demo

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"hubbub/internal/client"
)

// questions has each one's text and name.
var questions = [][2]string{
	{"How do the judges keep a friend's stall from winning?", "Regular at table 4"},
	{"小店涨价和保住老顾客之间，你们是怎么取舍的？", ""},
	{"What is the one dish that you would never put on your menu again?", ""},
	{"凌晨三点开始备料，坚持了二十年，靠的是什么？", "夜班出租车司机"},
	{"Rents on the high street have doubled. Would you open a stall there today?", "Hopeful baker"},
	{"Will there be a category for food trucks next year?", ""},
	{"外卖平台对小店来说，到底是帮手还是负担？", ""},
	{"Who taught you to cook, and what did they get wrong?", "A culinary student"},
	{"孩子不愿意接手的话，这门手艺怎么办？", "老街坊"},
	{"How much food is left at closing time, and where does it go?", ""},
	{"Has a bad review ever changed a recipe?", ""},
	{"第一次摆摊那天，卖出去了几份？", ""},
	{"If you could eat at only one rival's stall for a year, whose would it be?", "Food desk"},
	{"What should the city do for night markets that would cost it nothing?", ""},
	{"想开一家小店，最少要准备多少钱？", "刚辞职的人"},
	{"Do you taste every batch, or do you trust the recipe by now?", ""},
}

// A question waits this long for the simulated moderator, so that a visitor can decide first.
const moderatorDelay = 12 * time.Second

type question struct {
	ID        int64
	Content   string
	CreatedAt time.Time `json:"created_at"`
	Answered  bool
}

// A hall is the part of the crowd that sits in the room.
type hall struct {
	*crowd
	path  string
	asked int
	// askers has the guest who last asked each question.
	askers map[int]asker
}

type asker struct {
	client.Client
	post int64
}

func (h *hall) call(ctx context.Context, method, route string, body, answer any) error {
	return h.admin.Call(ctx, method, h.path+route, body, answer)
}

func (h *hall) list(ctx context.Context, query string) ([]question, error) {
	var page struct{ Posts []question }
	err := h.call(ctx, http.MethodGet, "/posts?"+query, nil, &page)
	return page.Posts, err
}

// fillRoom starts the hall, with a few questions shown already.
func (c *crowd) fillRoom(ctx context.Context, group *errgroup.Group, size int) {
	h := &hall{crowd: c, path: fmt.Sprint("/rooms/", c.Room), askers: map[int]asker{}}
	group.Go(func() error { return repeat(ctx, 10*time.Second, h.ask) })
	group.Go(func() error { return repeat(ctx, 2*time.Second, h.approve) })
	group.Go(func() error { return repeat(ctx, 25*time.Second, h.nextQuestion) })
	for range size {
		group.Go(func() error { return repeat(ctx, 8*time.Second, h.like) })
	}
}

// ask goes round the questions. Whoever asked one last time withdraws it first, so the room never has it twice.
func (h *hall) ask(ctx context.Context) error {
	const atTheStart = 6
	for {
		turn := h.asked % len(questions)
		h.asked++
		if last, repeats := h.askers[turn]; repeats {
			if err := last.Call(ctx, http.MethodDelete, fmt.Sprint(h.path, "/posts/", last.post), nil, nil); err != nil {
				return err
			}
		}
		guest, err := h.admin.NewGuest(ctx)
		if err != nil {
			return err
		}
		var made question
		if err := guest.Call(ctx, http.MethodPost, h.path+"/posts", object{"content": questions[turn][0], "name": questions[turn][1]}, &made); err != nil {
			return err
		}
		if h.askers[turn] = (asker{guest, made.ID}); h.asked > atTheStart {
			return nil
		}
		if err := h.call(ctx, http.MethodPost, fmt.Sprint("/posts/", made.ID, "/approve"), nil, nil); err != nil {
			return err
		}
	}
}

// approve passes only the crowd's own questions. A visitor's waits for the visitor to moderate it.
func (h *hall) approve(ctx context.Context) error {
	waiting, err := h.list(ctx, "state=waiting")
	for _, post := range waiting {
		isOurs := slices.ContainsFunc(questions, func(q [2]string) bool { return q[0] == post.Content })
		if err == nil && isOurs && time.Since(post.CreatedAt) > moderatorDelay {
			err = h.call(ctx, http.MethodPost, fmt.Sprint("/posts/", post.ID, "/approve"), nil, nil)
		}
	}
	return err
}

// nextQuestion puts the top one on stage, and the next time marks it answered.
func (h *hall) nextQuestion(ctx context.Context) error {
	var room struct{ Current int64 }
	if err := h.call(ctx, http.MethodGet, "", nil, &room); err != nil {
		return err
	}
	if room.Current != 0 {
		return h.call(ctx, http.MethodPatch, fmt.Sprint("/posts/", room.Current), object{"answered": true}, nil)
	}
	top, err := h.list(ctx, "sort=top&per_page=1")
	if err != nil || len(top) == 0 || top[0].Answered {
		return err
	}
	return h.call(ctx, http.MethodPatch, fmt.Sprint("/posts/", top[0].ID), object{"current": true}, nil)
}

// like favours newer questions, so that they overtake the older.
func (h *hall) like(ctx context.Context) error {
	newest, err := h.list(ctx, "sort=new&per_page=12")
	if err != nil || len(newest) == 0 {
		return err
	}
	guest, err := h.admin.NewGuest(ctx)
	if err != nil {
		return err
	}
	post := newest[int(float64(len(newest))*rand.Float64()*rand.Float64())]
	return guest.Call(ctx, http.MethodPut, fmt.Sprint(h.path, "/posts/", post.ID, "/like"), nil, nil)
}
