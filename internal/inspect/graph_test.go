package inspect_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/source/saved"
)

// waitingReleases saves releases r0, r1, … that each wait on the given ones. One that waits on none is suspended.
func waitingReleases(t testing.TB, dependsOn [][]int) input {
	var stream bytes.Buffer
	for i, dependencies := range dependsOn {
		var names []string
		for _, dependency := range dependencies {
			names = append(names, fmt.Sprintf(`{"name":"r%d"}`, dependency))
		}
		fmt.Fprintf(&stream, `{"apiVersion":"helm.toolkit.fluxcd.io/v2","kind":"HelmRelease",
			"metadata":{"namespace":"apps","name":"r%d","generation":1,"creationTimestamp":"2026-01-01T00:00:00Z"},
			"spec":{"suspend":%t,"dependsOn":[%s]},
			"status":{"observedGeneration":-1,"conditions":[{"type":"Ready","status":"False","reason":"DependencyNotReady","observedGeneration":1}]}}`,
			i, len(dependencies) == 0, strings.Join(names, ","))
	}
	store, err := saved.Parse(saved.Management, "releases", &stream)
	require.NoError(t, err)
	return input{management: store}
}

func reachesItself(dependsOn [][]int, start int) bool {
	seen := map[int]bool{}
	for stack := append([]int{}, dependsOn[start]...); len(stack) > 0; {
		next := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; !seen[next] {
			seen[next], stack = true, append(stack, dependsOn[next]...)
		}
	}
	return seen[start]
}

func TestACycleIsReportedExactlyWhenRandomReleasesFormOne(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	withCycle := 0
	const rounds = 400
	for range rounds {
		dependsOn := make([][]int, 1+random.IntN(9))
		for range random.IntN(len(dependsOn) + 1) {
			from := random.IntN(len(dependsOn))
			dependsOn[from] = append(dependsOn[from], random.IntN(len(dependsOn)))
		}
		got, anyLoop, anyShown := waitingReleases(t, dependsOn).report(t), false, false
		for i := range dependsOn {
			release, onLoop := entry(t, got, fmt.Sprint("r", i)), reachesItself(dependsOn, i)
			require.Equal(t, report.Blocked, release.Verdict, dependsOn)
			require.Equal(t, onLoop, release.RootCause == "DependencyCycle" && release.WaitsOn == nil, "r%d of %v", i, dependsOn)
			require.Equal(t, release.RootCause == "DependencyCycle", len(release.Cycle) > 0, "r%d of %v", i, dependsOn)
			anyLoop, anyShown = anyLoop || onLoop, anyShown || len(release.Cycle) > 0
		}
		require.Equal(t, anyLoop, anyShown, dependsOn)
		if anyLoop {
			withCycle++
		}
	}
	assert.InDelta(t, rounds/2, withCycle, rounds/3, "both outcomes are well covered")
}

const manyReleases = 10_000

func line(closed bool) [][]int {
	dependsOn := make([][]int, manyReleases)
	for i := range manyReleases - 1 {
		dependsOn[i] = []int{i + 1}
	}
	if closed {
		dependsOn[manyReleases-1] = []int{0}
	}
	return dependsOn
}

func TestALongChainCarriesTheCauseFromItsEnd(t *testing.T) {
	got := waitingReleases(t, line(false)).report(t)
	require.Len(t, got.Releases, manyReleases)
	for _, release := range got.Releases {
		require.Equal(t, report.Code("ReleaseSuspended"), release.RootCause)
		require.Equal(t, fmt.Sprint("r", manyReleases-1), release.Findings[0].Subject.Name)
	}
}

func TestALongLoopIsGivenInFullOnce(t *testing.T) {
	got := waitingReleases(t, line(true)).report(t)
	require.Len(t, got.Releases, manyReleases)
	whole := 0
	for _, release := range got.Releases {
		require.Equal(t, report.Code("DependencyCycle"), release.RootCause)
		require.Equal(t, manyReleases, release.CycleLength)
		require.NotEmpty(t, release.Cycle)
		if len(release.Cycle) == manyReleases {
			whole++
		}
	}
	assert.Equal(t, 1, whole)
}

func BenchmarkLoopOfTenThousand(b *testing.B) {
	in := waitingReleases(b, line(true))
	for b.Loop() {
		in.report(b)
	}
}
