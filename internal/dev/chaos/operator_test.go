//go:build unix

package chaos

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"hubbub/internal/store"
)

// edit makes one of an operator's changes. Voters and buyers then go for the new candidate or plate.
func (m *member) edit() {
	m.editing.Lock()
	defer m.editing.Unlock()
	number := m.keys.Add(1)
	switch m.random.IntN(4) {
	case 0:
		m.write(m.renaming())
	case 1:
		name := fmt.Sprint("Entrant ", number)
		added, _ := m.write(request{Write{Kind: AddCandidate, Subject: name}, adminToken, http.MethodPost, contestPath + "/candidates",
			map[string]string{"name": name}})
		m.entrant.Store(added.Receipt.ID)
	case 2:
		plate := plateName(m.plan.plates + m.count(AddPlate))
		m.write(request{Write{Kind: AddPlate, Subject: plate}, adminToken, http.MethodPost, rushPath + "/plates/import", []byte("plate\n" + plate)})
	default:
		m.void(fmt.Sprint("Reason ", number))
	}
}

func (c *crowd) renaming() request {
	title := fmt.Sprint("Edited title ", c.keys.Add(1))
	return request{Write{Kind: Rename, Subject: title}, adminToken, http.MethodPatch, contestPath, map[string]string{"title": title}}
}

// void strikes out the latest ballot that counted, and sometimes undoes that.
func (m *member) void(reason string) {
	ballot := m.counted.Swap(0)
	if ballot == 0 {
		return
	}
	void, _ := m.write(request{Write{Kind: Void, Subject: reason, Ballot: ballot}, adminToken, http.MethodPost, contestPath + "/voids",
		map[string]any{"ids": []int64{ballot}, "reason": reason}})
	if void.Refusal == "" && m.random.IntN(2) == 0 {
		m.write(request{Write{Kind: UndoVoid, Ballot: ballot}, adminToken, http.MethodDelete, fmt.Sprint(contestPath, "/voids/", void.Receipt.ID), nil})
	}
}

func selectEdited(ctx context.Context, db *store.DB) (edited Edited, err error) {
	var failures [3]error
	failures[0] = db.Row(ctx, `SELECT version, title FROM contests`).Scan(&edited.Version, &edited.Title)
	edited.Candidates, failures[1] = store.All(ctx, db, scanRow, `SELECT id, '', name FROM candidates WHERE name LIKE 'Entrant%' ORDER BY id`)
	edited.Voids, failures[2] = store.All(ctx, db, scanRow, `SELECT id, '', reason FROM voids ORDER BY id`)
	return edited, errors.Join(failures[:]...)
}
