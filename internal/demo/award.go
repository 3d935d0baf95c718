package demo

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	"hubbub/internal/client"
	"hubbub/internal/demo/picture"
)

const (
	nomineesPerCategory = 10
	awardDescription    = `**Sixty stalls, six prizes, and you are the jury.** 六十家小店，由你来评。

## How it works 评选规则

1. Press **Vote** under your favourite in each category. 每个类别可投一票。
2. Keep your receipt. When voting closes, you can find your ballot in the count. 保存回执，结束后可核对选票。
3. The winners are in Saturday's paper. 获奖名单周六见报。

Do you run a stall that we have missed? Enter it yourself. 欢迎店主自荐。`
)

var (
	awardCategories = []struct {
		name, food string
		dish       picture.Dish
	}{
		{"Noodles 面食", "Noodles", picture.Noodles}, {"Buns 包点", "Buns", picture.Dumplings}, {"Grill 烧烤", "Grill", picture.Skewers},
		{"Hotpot 火锅", "Hotpot", picture.Hotpot}, {"Sweets 甜点", "Bakery", picture.Tart}, {"Tea 茶饮", "Tea", picture.Tea},
	}
	nomineeCount = len(awardCategories) * nomineesPerCategory
	streets      = []string{"North Gate 北门", "Old Street 老街", "The Pier 码头", "Bell Tower 钟楼", "West Lane 西巷", "Canal Road 运河路", "Temple Fair 庙会"}
)

// brand gives the site the name and look of a newspaper.
func brand(ctx context.Context, admin client.Client) error {
	if err := admin.Call(ctx, http.MethodPatch, "/site", object{"name": "Lantern Post", "color": "#b3261e"}, nil); err != nil {
		return err
	}
	return admin.Call(ctx, http.MethodPut, "/site/logo", picture.Logo(), nil)
}

// launchAward opens a readers' award, with categories, photos and a few entrants who wait for approval.
func launchAward(ctx context.Context, admin client.Client) (int64, error) {
	sheet, photos, err := nominees()
	if err != nil {
		return 0, err
	}
	id, err := admin.Launch(ctx, "contests", object{
		"title": "Street Food Awards 街头美食奖", "description": awardDescription, "submissions": true,
		"closes_at": time.Now().AddDate(0, 0, 7).Truncate(time.Hour),
	}, sheet)
	if err != nil {
		return 0, err
	}
	path := fmt.Sprint("/contests/", id)
	if err := admin.Call(ctx, http.MethodPut, path+"/banner", picture.Banner(), nil); err != nil {
		return 0, err
	}
	if err := admin.Call(ctx, http.MethodPost, path+"/photos/import", photos, nil); err != nil {
		return 0, err
	}
	for _, i := range []int{0, 2, 4} {
		category := awardCategories[i]
		err := postAsGuest(ctx, admin, path, "/submissions", object{
			"name": "Moonlight " + category.food, "category": category.name, "occupation": streets[i],
			"contact": "stall@example.org", "consent": true, "photo": picture.Photo(category.dish, nomineeCount+i),
		})
		if err != nil {
			return 0, err
		}
	}
	return id, nil
}

// nominees gives a sheet, and a ZIP file of the photos that it names.
func nominees() (sheet, photos []byte, err error) {
	sheet = []byte("name,occupation,category,photo\n")
	pictures := make([][]byte, nomineeCount)
	var drawing sync.WaitGroup
	for i := range nomineeCount {
		category := awardCategories[i/nomineesPerCategory]
		name := moods[i*5%len(moods)] + " " + category.food
		sheet = fmt.Appendf(sheet, "%s,%s,%s,%d.jpg\n", name, streets[i*2%len(streets)], category.name, i)
		drawing.Go(func() { pictures[i] = picture.Photo(category.dish, i) })
	}
	drawing.Wait()

	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for i, photo := range pictures {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: fmt.Sprint(i, ".jpg"), Method: zip.Store})
		if err == nil {
			_, err = entry.Write(photo)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	err = archive.Close()
	return sheet, file.Bytes(), err
}
