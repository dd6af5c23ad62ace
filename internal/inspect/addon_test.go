package inspect_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/lab/scenario"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/source"
)

// wholeCluster answers as an API server does: what it lacks does not exist.
type wholeCluster struct{ source.Reader }

func (w wholeCluster) Get(ctx context.Context, kind source.Kind, namespace, name string) ([]byte, error) {
	object, err := w.Reader.Get(ctx, kind, namespace, name)
	if errors.Is(err, source.ErrNotSaved) {
		return nil, source.ErrNotFound
	}
	return object, err
}

func (w wholeCluster) List(ctx context.Context, query source.Query, each func([]byte) error) error {
	if err := w.Reader.List(ctx, query, each); !errors.Is(err, source.ErrNotSaved) {
		return err
	}
	return nil
}

func TestAnAddonsWorkloadIsGoneOnlyWhereThatShowsAndFluxWillNotBringItBack(t *testing.T) {
	world := scenario.Healthy(scenario.Options{Now: now})
	addon := world.Cluster.Addons[1].Name
	inventory := []map[string]string{{"id": "dns_server_apps_Deployment"}, {"id": "dns_server__ServiceAccount"}}
	world.Patch(scenario.ManagementServer, "HelmRelease", addon, scenario.SetField(inventory, "status", "inventory", "entries"))
	diagnose := func(isWhole bool) report.Release {
		in := save(t, world)
		if isWhole {
			in.tenant = wholeCluster{in.tenant}
		}
		return entry(t, in.report(t), world.ReleaseName())
	}
	assert.Equal(t, report.Healthy, diagnose(true).Verdict, "its whole namespace is gone")

	world.Add(scenario.TenantServer, "v1", "ServiceAccount", &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{
		Namespace: "dns", Name: "server", Labels: map[string]string{"helm.toolkit.fluxcd.io/name": addon},
	}})
	assert.Equal(t, report.Healthy, diagnose(false).Verdict, "Deployments were not saved")
	gone := diagnose(true)
	assert.Equal(t, []string{"ClusterServiceDown"}, codesOf(gone))
	assert.Equal(t, "Deployment dns/server is gone", gone.Summary)
}
