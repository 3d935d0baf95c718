package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"strconv"
	"strings"
	"time"

	"hubbub/internal/erasure"
	"hubbub/internal/event"
	"hubbub/internal/ledger"
	"hubbub/internal/outbox"
	"hubbub/internal/participant"
	"hubbub/internal/store"
)

// nextStage follows an erased user's row, which has no stage until then.
var nextStage = map[string]string{erasure.Pending: erasure.Held, erasure.Held: erasure.Released, erasure.Released: erasure.Done}

const (
	kindErased          = "user_erased"
	kindExternalErased  = "external_users_erased"
	kindErasureAdvanced = "erasure_advanced"
)

// Erase takes a user's name, subject, password and role, and ends their sessions. It leaves them pending.
func (s *Service) Erase(ctx context.Context, request ledger.Request, id int64) error {
	_, err := s.ledger.Edit(ctx, Partition, request, kindErased, func(edit *ledger.Edit) (any, error) {
		found, err := readRecord(ctx, edit.Tx, `id = $1`, id)
		if err != nil {
			return nil, err
		}
		if err := s.erase(ctx, edit.Tx, edit.Patch, []record{found}, erasure.Pending); err != nil {
			return nil, err
		}
		admins, err := countAdmins(ctx, edit.Tx)
		if err == nil && found.Role == Admin && admins == 0 {
			return nil, ErrLastAdmin
		}
		edit.Patch.Set(adminsKey, admins)
		return outcome{UserID: id, Provider: string(found.Provider)}, err
	})
	return err
}

// erase takes no patch in a database that is set aside.
func (s *Service) erase(ctx context.Context, tx *store.Tx, patch *ledger.Loader, users []record, stage string) error {
	ids := recordIDs(users)
	for _, r := range users {
		if err := s.dropLoginCode(ctx, tx, r.User); err != nil {
			return err
		}
		folded := r.folded
		if stage != erasure.Pending {
			folded = erasedName(r.ID)
		} else if r.Provider == "" {
			folded = erasedName(r.ID) + " " + s.signer.digest("erased", r.folded) // for EraseSetAside
		}
		err := tx.ExecOne(ctx, `UPDATE users SET erasure = $2, erased_at = $3, folded = $4, auth_secret = $5, role = 'member', scope = '', username = '',
			search = '', subject = '', language = '', password_hash = '', suspended = suspended AND $6 WHERE id = $1`,
			r.ID, stage, time.Now().UnixMilli(), folded, rand.Text(), stage == erasure.Pending)
		if err != nil {
			return err
		}
	}
	if _, err := tx.Exec(ctx, `DELETE FROM revoked_sessions WHERE user_id = ANY($1)`, ids); err != nil {
		return err
	}
	if err := dropReasons(ctx, tx, ids); err != nil || patch == nil {
		return err
	}
	return reloadUsers(ctx, tx, patch, users)
}

// erasedName fills the unique column. No username has a space.
func erasedName(id int64) string { return "erased " + strconv.FormatInt(id, 10) }

// reloadUsers patches the keys of erased users, given their rows as they were.
func reloadUsers(ctx context.Context, tx *store.Tx, patch *ledger.Loader, before []record) error {
	for _, r := range before {
		patch.HDel(usernamesKey, r.folded)
		patch.Delete(userKey(r.ID))
	}
	return loadUsers(ctx, tx, patch, ` WHERE id = ANY($1)`, recordIDs(before))
}

// dropLoginCode removes a mailbox's code, and the mail with it that may still wait.
func (s *Service) dropLoginCode(ctx context.Context, tx *store.Tx, user User) error {
	if user.Provider != Email {
		return nil
	}
	mailbox := s.signer.digest("mailbox", user.Subject)
	if _, err := tx.Exec(ctx, `DELETE FROM email_codes WHERE mailbox = $1`, mailbox); err != nil {
		return err
	}
	return outbox.Mail{Kind: kindLoginCode, Key: mailbox}.Cancel(ctx, tx)
}

// dropReasons takes out of the audit log why some users were suspended or restored.
func dropReasons(ctx context.Context, tx *store.Tx, ids []int64) error {
	return ledger.RedactAudit(ctx, tx, Partition, []string{"suspended", "restored"}, func(o *outcome) bool {
		isAbout := o.Reason != "" && slices.Contains(ids, o.UserID)
		o.Reason = ""
		return isAbout
	})
}

func idsOf(people []string) []int64 {
	ids := make([]int64, len(people))
	for i, person := range people {
		ids[i] = participant.UserNumber(person)
	}
	return ids
}

func recordIDs(users []record) (ids []int64) {
	for _, r := range users {
		ids = append(ids, r.ID)
	}
	return ids
}

func scanPerson(row store.Row) (string, error) {
	id, err := store.Value[int64](row)
	return participant.UserID(id), err
}

// Erased implements erasure.Accounts.
func (s *Service) Erased(ctx context.Context, stage string, by time.Time) ([]string, error) {
	return store.All(ctx, s.db, scanPerson, `SELECT id FROM users WHERE erasure NOT IN ('', 'done') AND erasure = $1 AND erased_at <= $2 ORDER BY id`,
		stage, by.UnixMilli())
}

// editUsers changes those of some users who meet a condition, a few in each edit.
func (s *Service) editUsers(ctx context.Context, db *store.DB, kind string, people []string, condition string,
	change func(tx *store.Tx, patch *ledger.Loader, users []record) error,
) error {
	const usersPerEdit = 100
	for ids := range slices.Chunk(idsOf(people), usersPerEdit) {
		query := selectRecords + ` WHERE id = ANY($1) AND ` + condition
		step := func(tx *store.Tx, patch *ledger.Loader) error {
			users, err := store.All(ctx, tx, scanRecord, query, ids)
			if err != nil || len(users) == 0 {
				return cmp.Or(err, event.ErrUnchanged)
			}
			return change(tx, patch, users)
		}
		found, err := store.All(ctx, db, scanRecord, query, ids)
		switch {
		case len(found) == 0:
		case db != s.db:
			err = db.Write(ctx, func(tx *store.Tx) error { return step(tx, nil) })
		default:
			_, err = s.ledger.Edit(ctx, Partition, ledger.Request{}, kind, func(edit *ledger.Edit) (any, error) {
				return outcome{UserIDs: recordIDs(found)}, step(edit.Tx, edit.Patch)
			})
		}
		if event.UnlessUnchanged(err) != nil {
			return err
		}
	}
	return nil
}

// Advance implements erasure.Accounts.
func (s *Service) Advance(ctx context.Context, people []string, stage string) error {
	return s.editUsers(ctx, s.db, kindErasureAdvanced, people, `erasure = '`+stage+`'`, func(tx *store.Tx, patch *ledger.Loader, users []record) error {
		for _, r := range users {
			keepsHash := stage == erasure.Pending && r.Provider != ""
			err := tx.ExecOne(ctx, `UPDATE users SET erasure = $2, folded = CASE WHEN $3 THEN folded ELSE $4 END, suspended = suspended AND $3 WHERE id = $1`,
				r.ID, nextStage[stage], keepsHash, erasedName(r.ID))
			if err != nil {
				return err
			}
		}
		return reloadUsers(ctx, tx, patch, users)
	})
}

// EraseExternal implements erasure.Accounts.
func (s *Service) EraseExternal(ctx context.Context, db *store.DB, people []string) error {
	return s.editUsers(ctx, db, kindExternalErased, people, `provider <> '' AND erasure = ''`,
		func(tx *store.Tx, patch *ledger.Loader, users []record) error {
			return s.erase(ctx, tx, patch, users, erasure.Done)
		})
}

// EraseExternalSetAside implements erasure.Accounts.
func (s *Service) EraseExternalSetAside(ctx context.Context, kept *store.DB, people []string) error {
	subjects, err := store.All(ctx, s.db, store.Value[string], `SELECT folded FROM users WHERE id = ANY($1) AND provider <> ''`, idsOf(people))
	if err != nil {
		return err
	}
	idsThere, err := store.All(ctx, kept, scanPerson, `SELECT id FROM users WHERE folded = ANY($1)`, subjects)
	if err != nil {
		return err
	}
	return s.EraseExternal(ctx, kept, idsThere)
}

// EraseSetAside implements erasure.Accounts. Someone who came after the backup has another id there, and is known by their name.
func (s *Service) EraseSetAside(ctx context.Context, kept *store.DB, person string) (idsThere []string, err error) {
	erased, err := scanRecord(s.db.Row(ctx, selectRecords+` WHERE id = $1`, participant.UserNumber(person)))
	if err != nil {
		return nil, err
	}
	err = kept.Each(ctx, func(row store.Row) error {
		r, err := scanRecord(row)
		// Those whom an interrupted run left pending are looked at again.
		if r.ID == erased.ID || r.erasure == erasure.Pending || r.folded == erased.folded ||
			strings.HasSuffix(erased.folded, " "+s.signer.digest("erased", r.folded)) {
			idsThere = append(idsThere, participant.UserID(r.ID))
		}
		return err
	}, selectRecords)
	if err != nil {
		return nil, err
	}
	return idsThere, s.editUsers(ctx, kept, kindErased, idsThere, `erasure = ''`, func(tx *store.Tx, _ *ledger.Loader, users []record) error {
		return s.erase(ctx, tx, nil, users, erasure.Pending)
	})
}
