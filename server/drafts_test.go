package server_test

import (
	"fmt"
	"net/http"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
)

func TestEveryKindOfEventHidesItsDraftsInTheSameWay(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t))
	guest := site.Guest()
	for _, kind := range []string{"contests", "rushes", "rooms"} {
		made := site.Admin.Post("/"+kind, sitetest.Object{"title": "Spring", "captcha": "pow"}).Want(http.StatusCreated)
		path := fmt.Sprintf("/%s/%d", kind, sitetest.Decode[struct{ ID int64 }](made).ID)
		listed := func(by sitetest.Caller) int {
			return len(sitetest.Decode[map[string]any](by.Get("/" + kind))[kind].([]any))
		}
		for _, read := range []string{"", "/captcha", "/audit"} {
			site.Admin.Get(path + read).Want(http.StatusOK)
			site.Admin.Get("/"+kind+"/999"+read).WantError(http.StatusNotFound, "not_found")
		}
		guest.Get(path).WantError(http.StatusNotFound, "not_found")
		guest.Get(path+"/captcha").WantError(http.StatusNotFound, "not_found")
		guest.Post(path+"/entries", sitetest.Object{"code": "ABCD"}).WantError(http.StatusNotFound, "not_found")
		guest.Delete(path+"/entries/current").WantError(http.StatusNotFound, "not_found")
		testkit.Equal(t, "the "+kind+" of the public and of operators", []int{listed(guest), listed(site.Admin)}, []int{0, 1})

		site.Admin.Post(path+"/open", nil).Want(http.StatusOK)
		guest.Get(path).Want(http.StatusOK)
		guest.Get(path + "/captcha").Want(http.StatusOK)
		guest.Delete(path + "/entries/current").Want(http.StatusNoContent)
		testkit.Equal(t, "the published "+kind, listed(guest), 1)
	}
}
