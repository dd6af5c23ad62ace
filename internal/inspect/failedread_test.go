package inspect_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/render"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/source"
)

// request is one read. With a name it is of one object, and without one a list.
type request struct {
	inTenant                      bool
	kind, namespace, name, labels string
}

// intercepted passes each read to a function first, which may fail it.
type intercepted struct {
	source.Reader
	inTenant bool
	fail     func(request) error
}

func (i intercepted) Get(ctx context.Context, kind source.Kind, namespace, name string) ([]byte, error) {
	if err := i.fail(request{inTenant: i.inTenant, kind: kind.Name, namespace: namespace, name: name}); err != nil {
		return nil, err
	}
	return i.Reader.Get(ctx, kind, namespace, name)
}

func (i intercepted) List(ctx context.Context, query source.Query, each func([]byte) error) error {
	list := request{inTenant: i.inTenant, kind: query.Kind.Name, namespace: query.Namespace, labels: query.Labels}
	if err := i.fail(list); err != nil {
		return err
	}
	return i.Reader.List(ctx, query, each)
}

func (in input) failing(fail func(request) error) input {
	in.management = intercepted{in.management, false, fail}
	if in.tenant != nil {
		in.tenant = intercepted{in.tenant, true, fail}
	}
	return in
}

// reportAndRequests also returns every read that the run made.
func (in input) reportAndRequests(t *testing.T) (r *report.Report, requests []request) {
	var seen sync.Map
	r = in.failing(func(made request) error {
		seen.Store(made, true)
		return nil
	}).report(t)
	for made := range seen.Range {
		requests = append(requests, made.(request))
	}
	return r, requests
}

func TestNoFailedReadTurnsAFaultIntoHealth(t *testing.T) {
	t.Parallel()
	errBusy := errors.New("the server answered 429 Too Many Requests")
	for _, s := range scenario.Sample() {
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			in := saveScenario(t, s, scenario.V1Beta1)
			whole, requests := in.reportAndRequests(t)
			faulty := slices.DeleteFunc(whole.Releases, func(r report.Release) bool { return r.RootCause == "" })
			if len(faulty) == 0 {
				return
			}
			for _, failed := range requests {
				// Without the list of releases the run ends with an error.
				if failed == (request{kind: source.HelmRelease.Name}) {
					continue
				}
				partial := in.failing(func(made request) error {
					if made == failed {
						return errBusy
					}
					return nil
				}).report(t)
				for _, full := range faulty {
					where := fmt.Sprintf("%s, which is %s %v, without %+v", full.Name, full.Verdict, codesOf(full), failed)
					at := slices.IndexFunc(partial.Releases, func(r report.Release) bool { return r.Object() == full.Object() })
					if at < 0 {
						assert.True(t, partial.Incomplete, "gone from a complete report: %s", where)
					} else {
						assert.NotEqual(t, report.Healthy, partial.Releases[at].Verdict, where)
					}
				}
			}
		})
	}
}

func TestHealthSaysWhatWasNotSaved(t *testing.T) {
	in := save(t, scenario.Flux(scenario.Options{Now: now}))
	require.NotContains(t, in.report(t).Releases[0].NotChecked, "helm-controller Deployments")
	partial := in.failing(func(made request) error {
		if made.kind == source.Deployment.Name {
			return source.ErrNotSaved
		}
		return nil
	}).report(t)
	assert.Equal(t, report.Healthy, partial.Releases[0].Verdict)
	assert.Contains(t, partial.Releases[0].NotChecked, "helm-controller Deployments")

	var page strings.Builder
	require.NoError(t, render.Write(&page, partial, render.Options{Layout: render.Pages}))
	headline, _, _ := strings.Cut(page.String(), "\n")
	assert.Contains(t, headline, "is healthy: Ready (not checked: ")
	assert.Contains(t, render.Tally(partial), "1 healthy (1 not fully checked).")
}

func TestAFailedReadOfTheKubeconfigIsHeededBesideAGivenTenant(t *testing.T) {
	all := scenario.All()
	healthy := all[slices.IndexFunc(all, func(s scenario.Scenario) bool { return s.Name == "healthy" })]
	partial := saveScenario(t, healthy, scenario.V1Beta1).failing(func(made request) error {
		if strings.HasSuffix(made.name, "-kubeconfig") {
			return source.ErrForbidden
		}
		return nil
	}).report(t)
	assert.Equal(t, report.Unknown, partial.Releases[0].Verdict)
	assert.Contains(t, partial.Releases[0].Unread[0].What, "-admin-kubeconfig")
	assert.Regexp(t, `^Secret \S+-admin-kubeconfig could not be read$`, partial.Releases[0].Summary)
}
