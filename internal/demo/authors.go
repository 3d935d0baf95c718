package demo

import (
	"context"
	crand "crypto/rand"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"

	"hubbub/internal/client"
	"hubbub/internal/demo/picture"
)

// An author is one of the crowd who has an account, and so takes part in the feed.
type author struct {
	*crowd
	name string
	self client.Client // once signed up
}

var answers = []string{
	"Same here.", "同感！", "Save me some.", "Good tip, thank you.", "哈哈，我也是这么想的。", "On my way over now 🏃", "真的吗？那我也去看看。",
}

// act likes a few of the newest posts, and then answers one or posts its own, at times with pictures.
func (a *author) act(ctx context.Context) error {
	if a.self.Token == "" {
		session, err := a.admin.As("").SignUp(ctx, a.name, crand.Text())
		if err != nil {
			return err
		}
		a.self = a.admin.As(session.Token)
		if err := a.self.Call(ctx, http.MethodPut, "/users/1/follow", nil, nil); err != nil {
			return err
		}
	}
	parent, err := a.likeSome(ctx)
	if err != nil {
		return err
	}
	post := object{"content": a.remarks.next()}
	switch turn := a.posts.Add(1); {
	case turn%3 == 0 && parent != 0:
		post = object{"content": answers[turn%int64(len(answers))], "reply_to": parent}
	case turn%5 == 1 && turn < maxPicturedPosts*5:
		if post, err = picturedPost(ctx, a.self, int(turn/5)); err != nil {
			return err
		}
	}
	return a.self.Call(ctx, http.MethodPost, "/posts", post, nil)
}

// likeSome returns a post that is worth an answer, or 0. A real visitor's post is always liked, so that they get a notification.
func (a *author) likeSome(ctx context.Context) (parent int64, err error) {
	var newest struct {
		Posts []struct {
			ID       int64
			Username string
			ReplyTo  int64 `json:"reply_to"`
		}
	}
	if err := a.self.Call(ctx, http.MethodGet, "/timelines/public?limit=6", nil, &newest); err != nil {
		return 0, err
	}
	for _, post := range newest.Posts {
		if post.Username == a.name {
			continue
		}
		if parent == 0 && post.ReplyTo == 0 {
			parent = post.ID
		}
		if !strings.HasPrefix(post.Username, simulatedPrefix) || rand.IntN(2) == 0 {
			if err := a.self.Call(ctx, http.MethodPut, fmt.Sprintf("/posts/%d/like", post.ID), nil, nil); err != nil {
				return 0, err
			}
		}
	}
	return parent, nil
}

var captions = []string{"Tonight so far. 今晚吃了这些。", "Could not wait for the others. 先吃为敬。", "Our table, before we began. 开吃之前先拍一张。"}

// picturedPost uploads one to four pictures of dishes.
func picturedPost(ctx context.Context, self client.Client, number int) (object, error) {
	pictures := make([]object, 1+(number+2)%4)
	for i := range pictures {
		category := awardCategories[(number+i)%len(awardCategories)]
		var upload struct{ ID string }
		if err := self.Call(ctx, http.MethodPost, "/pictures", picture.Photo(category.dish, number+i), &upload); err != nil {
			return nil, err
		}
		pictures[i] = object{"id": upload.ID, "alt": category.name}
	}
	return object{"content": captions[number%len(captions)], "pictures": pictures}, nil
}
