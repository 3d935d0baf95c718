package server_test

import (
	"fmt"
	"net/http"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/store"
)

func TestARestoreLeavesAnOperatorOnlyWhatBothDatabasesGive(t *testing.T) {
	limited := func(duty any, events ...string) object {
		return object{"role": "operator", "duty": duty, "events": events}
	}
	admin := object{"role": "admin"}
	cases := []struct {
		backup, since object
		want          string
	}{
		{admin, limited("review", "rush:1"), "operator review,rush:1"},
		{limited(nil), limited("read"), "operator read"},
		{limited(nil, "rush:1", "rush:2"), limited("deposits", "rush:2", "rush:3"), "operator deposits,rush:2"},
		{limited("review"), limited(nil, "rush:1"), "operator review,rush:1"},
		{limited("review", "rush:1"), limited(nil), "operator review,rush:1"},
		{limited("review", "rush:1"), admin, "operator review,rush:1"},
		{limited("review"), limited("deposits"), "member "},
		{limited(nil, "rush:1"), limited(nil, "rush:2"), "member "},
	}
	eachMachine(t, func(t *testing.T, m *machine) {
		m.Staff("root", "admin")
		for range 3 {
			m.Admin.Post("/rushes", object{"title": "Plates"}).Want(http.StatusCreated)
		}
		var users []sitetest.Caller
		for i, c := range cases {
			users = append(users, m.User(fmt.Sprint("volunteer", i)))
			m.Admin.Patch(fmt.Sprint("/users/", users[i].ID), c.backup).Want(http.StatusOK)
		}
		backup := m.backUp()
		for i, c := range cases {
			m.Admin.Patch(fmt.Sprint("/users/", users[i].ID), c.since).Want(http.StatusOK)
		}
		m.restore(backup)
		for i, c := range cases {
			got := testkit.Must(store.Value[string](m.Store.DB.Row(t.Context(), `SELECT role || ' ' || scope FROM users WHERE id = $1`, users[i].ID)))
			testkit.Equal(t, fmt.Sprint(c.backup, " and then ", c.since), got, c.want)
		}
		logInAs(m.Site, "volunteer0", sitetest.Password).Get("/rushes/1/holds").Want(http.StatusForbidden)
		m.AssertRebuildMatches()
	})
}
