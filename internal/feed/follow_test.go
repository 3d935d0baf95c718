package feed_test

import (
	"errors"
	"slices"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/event"
	"hubbub/internal/feed"
)

func TestProfilesCountAndListPeople(t *testing.T) {
	eachSite(t, feed.Options{}, func(t *testing.T, s *site) {
		ctx := t.Context()
		s.smallAndPopular()
		s.follow(small, reader)
		s.post(popular)
		testkit.Check(t, s.Delete(ctx, unkeyed, s.post(popular), popular, false))

		testkit.Equal(t, "profiles", testkit.Must(s.Profiles(ctx, feed.Viewer{ID: reader}, []int64{small, popular, 99})), map[int64]feed.Profile{
			small:   {Counts: feed.Counts{Followers: 1, Following: 1}, FollowedByMe: true, FollowsMe: true, Public: true},
			popular: {Counts: feed.Counts{Posts: 1, Followers: 2}, FollowedByMe: true, Public: true},
		})
		ids, total, err := s.Followers(ctx, feed.Viewer{}, popular, event.Page{Limit: 10})
		testkit.Equal(t, "followers", []any{ids, total, err}, []any{[]int64{stranger, reader}, 2, nil})
		ids, total, err = s.Following(ctx, feed.Viewer{Operator: true}, reader, event.Page{Offset: 1, Limit: 1})
		testkit.Equal(t, "the second page of following", []any{ids, total, err}, []any{[]int64{small}, 2, nil})
	})
}

func TestFollowingIsBounded(t *testing.T) {
	eachSite(t, feed.Options{MaxFollowing: 3}, func(t *testing.T, s *site) {
		ctx := t.Context()
		testkit.Refused(t, s.Follow(ctx, unkeyed, reader, reader), feed.ErrFollowSelf)
		errs := testkit.AtOnce(10, func(i int) error { return s.Follow(ctx, unkeyed, reader, int64(10+i)) })
		testkit.Equal(t, "follows and refusals", []int{testkit.Count(errs, nil), testkit.Count(errs, feed.ErrFollowLimit)}, []int{3, 7})

		followed := int64(10 + slices.Index(errs, nil))
		testkit.Check(t, errors.Join(s.Follow(ctx, unkeyed, reader, followed), s.Unfollow(ctx, unkeyed, reader, followed), s.Follow(ctx, unkeyed, reader, small)))
		s.assertConsistent()
	})
}

func TestARecountNamesAProfileThatIsOff(t *testing.T) {
	eachSite(t, feed.Options{}, func(t *testing.T, s *site) {
		s.follow(reader, small)
		s.seed(`UPDATE profile_counts SET followers = 3 WHERE user_id = 2`, 1)
		testkit.Equal(t, "the recount", testkit.Must(s.Recount(t.Context())),
			[]string{"the profile of user 2 is off by +0 posts, +2 followers and +0 following"})
	})
}
