package cause_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
)

// ranked returns an unmet detail that began so many hours into a day, or is undated if that is zero.
func ranked(name string, rank facts.Rank, hour int, causes ...*cause.Need) *cause.Need {
	need := &cause.Need{ID: cause.ID{Object: facts.Ref{Name: name}}, Unmet: true, Detail: true, Rank: rank}
	if hour > 0 {
		need.Since = time.Date(2026, time.March, 12, hour, 0, 0, 0, time.UTC)
	}
	need.WaitFor(causes...)
	return need
}

func pathThrough(details ...*cause.Need) string {
	var names []string
	for _, detail := range ranked("top", 0, 0, details...).Path() {
		names = append(names, detail.Object.Name)
	}
	return strings.Join(names, " ")
}

func TestThePathTakesTheHighestRankAndThenTheOldestInEitherOrder(t *testing.T) {
	starting, crashing, cannotRun := facts.Starting, facts.Crashing, facts.CannotRun
	unread, unreadDetail := &cause.Need{}, &cause.Need{Detail: true, Rank: cannotRun}
	elsewhere := &cause.Need{Unmet: true}
	for name, c := range map[string]struct {
		picked, other *cause.Need
		want          string
	}{
		"CannotRun before Crashing":   {ranked("a", cannotRun, 9), ranked("b", crashing, 1), "a"},
		"Crashing before Starting":    {ranked("a", crashing, 9), ranked("b", starting, 1), "a"},
		"the older":                   {ranked("a", crashing, 1), ranked("b", crashing, 9), "a"},
		"the dated":                   {ranked("a", crashing, 9), ranked("b", crashing, 0), "a"},
		"a rank at the path's end":    {ranked("a", starting, 9, ranked("c", cannotRun, 9)), ranked("b", crashing, 1), "a c"},
		"a rank at the path's start":  {ranked("a", cannotRun, 9, ranked("c", starting, 9)), ranked("b", crashing, 1), "a c"},
		"a time at the path's end":    {ranked("a", crashing, 9, ranked("c", crashing, 1)), ranked("b", crashing, 5), "a c"},
		"a time at the path's start":  {ranked("a", crashing, 1, ranked("c", crashing, 9)), ranked("b", crashing, 5), "a c"},
		"not one that is unread":      {ranked("a", starting, 9), unreadDetail, "a"},
		"not one with its own code":   {ranked("a", starting, 9), elsewhere, "a"},
		"not a consequence":           {ranked("a", starting, 9), ranked("b", cannotRun, 1, elsewhere), "a"},
		"not one behind an unread":    {ranked("a", starting, 9), ranked("b", cannotRun, 1, unread), "a"},
		"an unread detail hides none": {ranked("a", cannotRun, 9, unreadDetail), ranked("b", starting, 1), "a"},
	} {
		assert.Equal(t, c.want, pathThrough(c.picked, c.other), name)
		assert.Equal(t, c.want, pathThrough(c.other, c.picked), "%s, reversed", name)
	}
}

func TestThePathKeepsTheOrderOfWhatItCannotCompare(t *testing.T) {
	worst := ranked("worst", facts.CannotRun, 1)
	assert.Equal(t, "twin", pathThrough(ranked("twin", facts.CannotRun, 1), worst))
	assert.Equal(t, "unranked", pathThrough(ranked("unranked", 0, 9), worst))
	assert.Equal(t, "mild", pathThrough(ranked("mild", facts.Starting, 9), ranked("unranked", 0, 1, worst)))
}

func TestThePathEndsThoughDetailsWaitForEachOther(t *testing.T) {
	pod := ranked("pod", facts.Starting, 1)
	pod.WaitFor(ranked("node", facts.CannotRun, 1, pod, ranked("agent", facts.Crashing, 1)))
	assert.Equal(t, "pod node agent", pathThrough(pod))
}
