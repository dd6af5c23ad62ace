package inspect_test

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/render"
	"cozy-diagnose/internal/report"
)

const screenColumns, screenRows = 80, 24

func onTerminal(t *testing.T, r *report.Report, layout render.Layout) string {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, render.Write(&out, r, render.Options{Width: screenColumns, Layout: layout}))
	return out.String()
}

// lastScreen is what a terminal still shows above the prompt.
func lastScreen(output string) string {
	rows := strings.Split(ansi.Hardwrap(strings.TrimSuffix(output, "\n"), screenColumns, true), "\n")
	return strings.Join(rows[max(0, len(rows)-screenRows+1):], "\n")
}

func TestAHeadlineNamesTheObject(t *testing.T) {
	t.Parallel()
	countsWorkers, named := regexp.MustCompile(`^\d+ of \d+ worker`), 0
	for _, s := range scenario.Sample() {
		for _, release := range saveScenario(t, s, scenario.V1Beta2).report(t).Releases {
			assert.NotContains(t, release.Summary, "something", s.Name)
			if release.RootCause == "" || release.WaitsOn != nil || countsWorkers.MatchString(release.Summary) {
				continue
			}
			if subject := release.Findings[0].Subject; subject != release.Object() {
				assert.Contains(t, release.Summary, subject.Kind, s.Name)
				assert.Contains(t, release.Summary, subject.Name, s.Name)
				named++
			}
		}
	}
	assert.Greater(t, named, 10)
	crash := platform(t, placed{"flux-pods-crash", "billing", "invoices"}).Releases[0]
	assert.Equal(t, "Deployment invoices-server does not become ready", crash.Summary)
}

func TestARootCauseIsOnTheScreenWhenTheCommandEnds(t *testing.T) {
	t.Parallel()
	for _, s := range scenario.Sample() {
		whole := saveScenario(t, s, scenario.V1Beta2).report(t)
		for _, release := range whole.Releases {
			if release.RootCause == "" {
				continue
			}
			alone := *whole
			alone.Releases = []report.Release{release}
			assert.Contains(t, lastScreen(onTerminal(t, &alone, render.Fitting)), string(release.RootCause), s.Name)
		}
	}
}

type placed struct{ scenario, namespace, app string }

// platform diagnoses each scenario in a namespace of its own, as one report.
func platform(t *testing.T, all ...placed) *report.Report {
	t.Helper()
	catalogue := scenario.All()
	whole := &report.Report{ReadAt: now}
	for _, p := range all {
		at := slices.IndexFunc(catalogue, func(s scenario.Scenario) bool { return s.Name == p.scenario })
		require.GreaterOrEqual(t, at, 0, p.scenario)
		world := catalogue[at].Build(scenario.Options{Now: now, Namespace: p.namespace, App: p.app})
		whole.Releases = append(whole.Releases, save(t, world).report(t).Releases...)
	}
	return whole
}

func troubledPlatform(t *testing.T) *report.Report {
	t.Helper()
	return platform(t,
		placed{"flux-pods-crash", "billing", "invoices"},
		placed{"flux-dependency-chain", "search", "indexer"},
		placed{"vm-disk-import-fails", "tenant-amber", "lab"},
		placed{"deadlock", "tenant-blue", "shop"},
		placed{"deadlock", "tenant-green", "blog"},
		placed{"deadlock", "tenant-red", "crm"},
		placed{"healthy", "tenant-white", "wiki"},
	)
}

func TestTheTableFoldsByCauseAndEndsWithTheWorst(t *testing.T) {
	table := onTerminal(t, troubledPlatform(t), render.Table)
	assert.Contains(t, table, "The same in 2 more: tenant-green/kubernetes-blog,")
	assert.Contains(t, table, "Holds up 2 more: search/indexer, search/pricing")
	assert.Contains(t, table, "403 Forbidden")
	assert.Less(t, strings.Index(table, "tenant-blue"), strings.Index(table, "tenant-amber"), "three clusters outweigh one")
	assert.Less(t, strings.Index(table, "tenant-amber"), strings.Index(table, "billing"), "a cluster outweighs a release")
	assert.True(t, strings.HasSuffix(table, "-A --only BootstrapTokenMissing --fix\n"), table)
	for line := range strings.Lines(table) {
		assert.LessOrEqual(t, ansi.StringWidth(line), screenColumns, line)
	}
}

func TestWorstRepeatsALoneRowOnlyOnceItHasScrolledOff(t *testing.T) {
	r := platform(t, placed{"vm-disk-import-fails", "tenant-amber", "lab"})
	table := onTerminal(t, r, render.Table)
	assert.NotContains(t, table, "Worst:")
	assert.NotContains(t, table, "…", "a lone row has room for its whole cause")
	assert.Contains(t, table, "For its evidence and next steps")

	for range 60 {
		r.Releases = append(r.Releases, r.Releases[0])
		assert.Contains(t, lastScreen(onTerminal(t, r, render.Table)), "VMDiskNotReady")
	}
	assert.Contains(t, onTerminal(t, r, render.Table), "Worst: tenant-amber/kubernetes-lab and 60 more")
}

func TestADatabasesClusterIsToldFromATenants(t *testing.T) {
	database := platform(t, placed{"flux-postgres-out-of-disk", "billing", "invoices"})
	// A row names the object only if the message does not.
	database.Releases[0].Findings[0].Cause.Message = "a volume is full"
	var page strings.Builder
	for _, layout := range []render.Layout{render.Pages, render.Table} {
		require.NoError(t, render.Write(&page, database, render.Options{Layout: layout, AllEvidence: true}))
	}
	mentions := strings.Count(page.String(), "Cluster ledger")
	assert.GreaterOrEqual(t, mentions, 4, "the headline, the summary, the evidence and the row")
	assert.Equal(t, mentions, strings.Count(page.String(), "Cluster ledger (postgresql.cnpg.io)"), page.String())
	assert.Equal(t, "Cluster", database.Releases[0].Findings[0].Cause.Object.Kind)

	tenant := platform(t, placed{"paused-with-workers-joined", "tenant-blue", "shop"}).Releases[0].Findings[0]
	assert.Contains(t, tenant.Summary, "Cluster kubernetes-shop")
	assert.NotContains(t, tenant.Summary, "(cluster.x-k8s.io)")
}

func TestTheTableDropsEmptyColumns(t *testing.T) {
	table := onTerminal(t, platform(t, placed{"flux-pods-crash", "billing", "invoices"}), render.Table)
	assert.NotContains(t, table, "WORKERS")
	assert.Contains(t, table, "STUCK")
}

func TestALongNameKeepsTheColumnsWhereTheyFit(t *testing.T) {
	r := platform(t, placed{"flux-pods-crash", "billing", "invoices"}, placed{"flux-dependency-chain", "search", "indexer"})
	r.Releases[0].Name = "invoices-for-the-northern-region"
	var columns []int
	for line := range strings.Lines(onTerminal(t, r, render.Table)) {
		if strings.HasPrefix(line, "  RELEASE") || strings.HasPrefix(line, "  billing/") || strings.HasPrefix(line, "  search/") {
			columns = append(columns, strings.LastIndex(line, "  "))
		}
	}
	require.Len(t, columns, 3)
	assert.Equal(t, []int{columns[0], columns[0], columns[0]}, columns)
}

func TestEachTenantsOwnFaultIsAnIncidentAndALoopIsOneRow(t *testing.T) {
	incidents := troubledPlatform(t).FindIncidents()
	require.Len(t, incidents, 6, "three tokens, a disk, a missing Secret and a Pod")
	assert.Equal(t, "Secret", incidents[0].Cause.Object.Kind)
	assert.Equal(t, []report.Entry{{Kind: "HelmRelease", Namespace: "tenant-blue", Name: "kubernetes-shop"}}, incidents[0].Affected)

	table := onTerminal(t, platform(t, placed{"flux-dependency-cycle", "shop", "cart"}), render.Table)
	assert.Contains(t, table, "The same in 2 more: ")
	assert.Contains(t, table, "Holds up 1 more: shop/checkout")
}
