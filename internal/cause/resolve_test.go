package cause_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

var (
	now   = time.Date(2026, time.March, 12, 10, 0, 0, 0, time.UTC)
	clock = cause.Clock{Now: now, StuckAfter: 10 * time.Minute, Seen: now}
	young = now.Add(-time.Minute)
	old   = now.Add(-time.Hour)
)

// graph holds needs by name, and is their judge. A need's rank is its first letter.
type graph struct {
	needs    map[string]*cause.Need
	policies map[string]cause.Policy
	goals    [][]cause.Goal
}

// parse reads chains such as "a>b>c b>d". A digit ends the name of another entry's need, "?" marks an unknown
// one and "." a detail. Entry 0 has the goal a.
func parse(chains string) *graph {
	g := &graph{needs: map[string]*cause.Need{}, policies: map[string]cause.Policy{}, goals: make([][]cause.Goal, 3)}
	for chain := range strings.FieldsSeq(chains) {
		names := strings.Split(chain, ">")
		for at := range names {
			if need := g.need(names[at]); at > 0 {
				g.need(names[at-1]).WaitFor(need)
			}
		}
	}
	return g.goal("a", report.Error)
}

func (g *graph) need(name string) *cause.Need {
	if g.needs[name] == nil {
		need := &cause.Need{ID: cause.ID{Object: facts.Ref{Name: name}}, Unmet: true, Detail: strings.Contains(name, "."), Since: old}
		if strings.Contains(name, "?") {
			need.Unmet = false
		}
		if at := strings.IndexAny(name, "12"); at >= 0 {
			need.Owner = int(name[at] - '0')
		}
		if need.Detail {
			need.Since = time.Time{}
		}
		g.needs[name] = need
	}
	return g.needs[name]
}

func (g *graph) goal(name string, severity report.Severity) *graph {
	need := g.need(name)
	g.goals[need.Owner] = append(g.goals[need.Owner], cause.Goal{Need: need, Severity: severity})
	return g
}

func (g *graph) with(name string, policy cause.Policy, edit func(*cause.Need)) *graph {
	if g.policies[name] = policy; edit != nil {
		edit(g.need(name))
	}
	return g
}

func (g *graph) edge(from, to string, kind report.EdgeKind) *graph {
	g.need(from).Add(cause.Wait{On: g.need(to), Kind: kind})
	return g
}

func (g *graph) policyOf(need *cause.Need, loop *cause.Loop) cause.Policy {
	if loop != nil {
		return cause.Policy{Order: 'm'}
	}
	policy := g.policies[need.Object.Name]
	policy.Order = int(need.Object.Name[0])
	return policy
}

func (g *graph) resolve() cause.Outcome { return cause.Resolve(g.goals, g.policyOf, clock)[0] }

// describe gives each fault with its path or loop, "~" before what is awaited, and then what is unknown.
func describe(outcome cause.Outcome) string {
	var words []string
	for _, result := range slices.Concat(outcome.Faults, outcome.Awaited) {
		word := result.Need.Object.Name
		for _, detail := range result.Path {
			word += ">" + detail.Object.Name
		}
		if result.Loop != nil {
			word = string(result.Loop.Kind) + ":"
			for _, edge := range result.Loop.Edges {
				word += edge.From.Object.Name
			}
		}
		if !result.IsFault() {
			word = fmt.Sprintf("~%s+%s", word, result.FaultAt.Sub(now))
		}
		if result.Severity != report.Error {
			word += "/" + string(result.Severity)
		}
		words = append(words, word)
	}
	for _, need := range outcome.Unknown {
		words = append(words, need.Object.Name)
	}
	return strings.Join(words, " ")
}

func since(at time.Time) func(*cause.Need) { return func(n *cause.Need) { n.Since = at } }

var (
	timed        = cause.Policy{Timer: cause.WhenStuck}
	retried      = cause.Policy{Timer: cause.WhileRetried}
	alwaysReport = cause.Policy{AlwaysReport: true}
	consequence  = cause.Policy{AlwaysReport: true, Consequence: true}
)

func gaveUp(at time.Time) func(*cause.Need) { return func(n *cause.Need) { n.GaveUp = at } }

func retrying(n *cause.Need) { n.Since, n.Retried = young, true }

func TestWhatIsCauseAndWhatIsConsequence(t *testing.T) {
	for _, c := range []struct {
		name  string
		graph *graph
		want  string
	}{
		{"only the end of a chain is reported", parse("a>b>c"), "c"},
		{"two ends are both told, by rank", parse("a>d a>b>c"), "c d"},
		{"an end that is reached twice is reported once", parse("a>b>d a>c>d"), "d"},
		{"a need on the path is reported if its row says so", parse("a>b>c").with("b", alwaysReport, nil), "b c"},
		{"a detail deepens the need above it", parse("a>b>p.>q."), "b>p.>q."},
		{"a detail that leads to a coded need makes a consequence", parse("a>b>p.>c"), "c"},
		{"a need with a fault of its own is reported beside what else it waits for", parse("a>b>p.>c b>q."), "b>q. c"},
		{"an unknown detail hides only detail", parse("a>b>p.?"), "b"},
		{"the answer may lie behind an unknown need", parse("a>b>c?"), "c?"},
		{"also when a detail stands between", parse("a>b>p.>c?"), "c?"},
		{"a fault stands beside an unknown need", parse("a>b a>c?"), "b c?"},
		{"a note's unknowns do not count", parse("a").goal("n", report.Info).edge("n", "c?", report.Needs), "a"},
		{"a fault has the severity of its worst goal", parse("a>c b>c b>d").goal("b", report.Warning), "c d/warning"},
		{"a warning comes after every error", parse("a>d").goal("b", report.Warning), "d b/warning"},
		{"a consequence follows its cause", parse("a>z>b").with("z", consequence, nil), "b z"},
		{"and never precedes it", parse("a>b>z").with("b", consequence, nil), "z"},
		{"nor stands in for an unread one", parse("a>b>c?").with("b", consequence, nil), "c?"},
		{"but is the fault when nothing else is yet", parse("a>b>c").with("b", consequence, nil).with("c", timed, since(young)), "b ~c+9m0s"},
		{"another entry lends its first cause alone", parse("a>b1>d1 b1>c1"), "c1"},
		{"through any number of entries", parse("a>b1>c2>d2"), "d2"},
		{"a fault of its own comes before a carried one", parse("a>z a>b1"), "z b1"},
		{"a fault in another entry outranks what is unread there", parse("a>b1>c1? b1>d1"), "d1"},
		{"and that outranks its consequence", parse("a>b1>c1?").with("b1", consequence, nil), "c1?"},
		{"of what another entry awaits, the first deadline is lent", parse("a>b1>c1 b1>d1").with("c1", timed, since(now)).with("d1", timed, since(young)), "~d1+9m0s"},
	} {
		assert.Equal(t, c.want, describe(c.graph.resolve()), c.name)
	}
}

func TestWhenWaitingBecomesAFault(t *testing.T) {
	until := func(n *cause.Need) { n.Until = now.Add(time.Hour) }
	for _, c := range []struct {
		name  string
		graph *graph
		want  string
	}{
		{"what cannot heal is a fault at once", parse("a").with("a", cause.Policy{}, since(young)), "a"},
		{"what is normal for a while has a deadline", parse("a").with("a", timed, since(young)), "~a+9m0s"},
		{"which passes", parse("a").with("a", timed, nil), "a"},
		{"a time in the future counts as now", parse("a").with("a", timed, since(now.Add(time.Hour))), "~a+10m0s"},
		{"what nothing dates is timed from when it was seen", parse("a").with("a", timed, since(time.Time{})), "~a+10m0s"},
		{"a retried need is timed", parse("a").with("a", retried, retrying), "~a+9m0s"},
		{"and only while it is retried", parse("a").with("a", retried, since(young)), "a"},
		{"a controller's own timeout is honoured", parse("a").with("a", timed, until), "~a+1h0m0s"},
		{"a detail's older clock counts", parse("a>p.").with("a", timed, since(young)).with("p.", cause.Policy{}, since(old)), "a>p."},
		{"no timer runs beneath what has given up", parse("a>b").with("a", cause.Policy{}, gaveUp(now)).with("b", timed, since(young)), "b"},
		{"also in another entry", parse("a>b1>c2").with("b1", cause.Policy{}, gaveUp(now)).with("c2", timed, since(young)), "c2"},
		{"unless the trouble began later", parse("a>b").with("a", cause.Policy{}, gaveUp(old)).with("b", timed, since(young)), "~b+9m0s"},
		{"whichever goal gets there first", parse("a>c b>c").goal("b", report.Error).with("b", cause.Policy{}, gaveUp(now)).with("c", timed, since(young)), "c"},
		{"a note is never timed", parse("a").goal("n", report.Info).with("n", timed, since(young)), "a n/info"},
	} {
		assert.Equal(t, c.want, describe(c.graph.resolve()), c.name)
	}
}

func TestLoops(t *testing.T) {
	const dependsOn, helmWait, afterWait = report.DependsOn, report.HelmWait, report.AfterWait
	for _, c := range []struct {
		name  string
		graph *graph
		want  string
	}{
		{"a loop is reported once", parse("a").edge("a", "b", dependsOn).edge("b", "a", dependsOn), "dependsOn:ab"},
		{"a need may wait for itself", parse("a").edge("a", "a", dependsOn), "dependsOn:a"},
		{"one wait of Helm's makes it another kind", parse("a").edge("a", "b1", helmWait).edge("b1", "a", dependsOn), "helmWait:ab1"},
		{"a hook's loop is reported from the wait on", parse("a>b>h").edge("h", "r", afterWait).edge("r", "b", helmWait), "afterWait:rbh"},
		{"a fault beside a loop is reported too", parse("a>b").edge("a", "a", dependsOn), "b dependsOn:a"},
		{"an unknown need closes no loop", parse("a>b?").edge("b?", "a", dependsOn), "b?"},
		{"a loop in another entry is carried", parse("a>b1").edge("b1", "b1", dependsOn), "dependsOn:b1"},
		{
			"nothing that is retried can succeed on a loop",
			parse("a>b>h").edge("h", "a", afterWait).with("b", cause.Policy{Timer: cause.WhileRetried, AlwaysReport: true}, retrying), "b afterWait:abh",
		},
	} {
		assert.Equal(t, c.want, describe(c.graph.resolve()), c.name)
	}
}

func TestEveryUnmetGoalYieldsAFaultADeadlineOrAnUnknown(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	names := strings.Fields("a b c d e? f1 g1 h1? i2 j2 p. q. r.?")
	policies := []cause.Policy{{}, timed, retried, alwaysReport, consequence}
	kinds := []report.EdgeKind{report.Needs, report.DependsOn, report.HelmWait, report.AfterWait}
	for round := range 3000 {
		g := parse("a").goal("f1", report.Warning).goal("i2", report.Error)
		for range random.IntN(16) {
			from, to := names[random.IntN(len(names))], names[random.IntN(len(names))]
			// Details are made afresh for whatever waits for them, and so never wait for each other in a loop.
			if !g.need(from).Detail || !g.need(to).Detail || from < to {
				g.edge(from, to, kinds[random.IntN(len(kinds))])
			}
			g.with(from, policies[random.IntN(len(policies))], []func(*cause.Need){nil, retrying, gaveUp(now)}[random.IntN(3)])
		}
		for owner, outcome := range cause.Resolve(g.goals, g.policyOf, clock) {
			require.NotZero(t, len(outcome.Faults)+len(outcome.Awaited)+len(outcome.Unknown), "round %d, entry %d", round, owner)
			for _, awaited := range outcome.Awaited {
				require.True(t, awaited.FaultAt.After(now), "round %d", round)
			}
		}
	}
}
