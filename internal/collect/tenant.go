package collect

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/token"
)

// tenantReader fills in one tenant cluster's facts.
type tenantReader struct {
	*session
	seed  *tenantSeed
	facts *facts.Tenant
	// deployments are the MachineDeployments behind the pools.
	deployments map[*facts.Pool]*machineDeployment

	// place connects to the tenant on first use.
	place        func() place
	releaseToken func() facts.Fact[token.Token]
}

func (s *session) newTenantReader() *tenantReader {
	seed := s.entry.tenant
	t := &tenantReader{session: s, seed: seed, facts: &facts.Tenant{
		Site:        facts.Site{Role: facts.InTenant, ID: seed.ref.Path()},
		ClusterRef:  seed.ref,
		TokenSource: tokenSourceOf(seed.ref),
	}}
	s.tenant = t
	t.place, t.releaseToken = sync.OnceValue(t.connectTenant), sync.OnceValue(t.readReleaseToken)
	if seed.cluster != nil {
		t.facts.Cluster = facts.Known(seed.cluster.Cluster)
	} else {
		t.facts.Cluster = facts.Then(s.index.clusters.in(s.management, seed.ref.Namespace), func([]*cluster) facts.Fact[facts.Cluster] {
			return facts.Absent[facts.Cluster]()
		})
	}
	// Its add-ons may be in the part of the list that never came.
	s.index.releases.in(s.management, s.entry.Release.Ref.Namespace)
	for _, other := range seed.others {
		s.management.note(other.ref.Full(), errors.New("the release owns several Clusters, and only the first is examined"))
	}
	if !t.facts.Cluster.IsAbsent() {
		t.facts.Pools = t.assemblePools()
	}
	return t
}

func secretBeside(cluster facts.Ref, suffix string) facts.Ref {
	return refIn(facts.Management, source.Secret, cluster.Namespace, cluster.Name+suffix)
}

func (t *tenantReader) read() {
	if !t.facts.Cluster.IsPresent() {
		ref := refIn(facts.Management, source.ConfigMap, t.seed.ref.Namespace, t.seed.ref.Name+"-awaiting-etcd")
		t.facts.AwaitingEtcd = facts.Map(get[corev1.ConfigMap](t.management, ref), func(c *corev1.ConfigMap) string { return c.Data["message"] })
		if t.facts.Cluster.IsAbsent() || t.facts.AwaitingEtcd.IsPresent() {
			return
		}
	}
	// Cluster API's view already tells most of what to read, so the two APIs are asked side by side.
	suspected := !t.facts.WorkersSettled() || !t.facts.Cluster.OrZero().ControlPlaneReady.IsTrue()
	unjoined := slices.DeleteFunc(t.facts.Workers(), func(w *facts.Worker) bool { return w.NodeName != "" })
	pools := t.facts.Pools.OrZero()
	together(
		func() { t.facts.Nodes = t.readNodes() },
		t.readTokenAndBinding,
		func() { forEach(pools, t.readPool) },
		func() { forEach(unjoined, t.readUnjoinedWorker) },
		func() {
			if len(unjoined) > 0 {
				together(func() { t.facts.Requests = t.readRequests() }, t.readEndpoint)
			}
		},
		func() {
			if suspected {
				t.facts.ControlPlane = t.readControlPlane()
			}
		},
	)
	t.matchNodes()
	t.matchRequests()
	together(
		func() { forEach(t.facts.Workers(), t.readUnreadyWorker) },
		t.readTokenJobs, t.readAutoApproval, t.readNetworkPods,
		func() {
			if !t.facts.Nodes.IsPresent() {
				t.facts.ControlPlane = t.readSilentControlPlane()
			}
		},
	)
	t.listUnchecked()
}

// isKamaji is assumed for a Cozystack app whose Cluster is unread.
func (t *tenantReader) isKamaji() bool {
	cluster, read := t.facts.Cluster.Get()
	return !read || cluster.ControlPlaneRef.Kind == source.KamajiControlPlane.Name
}

func (t *tenantReader) listUnchecked() {
	note := func(format string, subject string) {
		if text := fmt.Sprintf(format, subject); !slices.Contains(t.facts.NotChecked, text) {
			t.facts.NotChecked = append(t.facts.NotChecked, text)
		}
	}
	if kind := t.facts.Cluster.OrZero().ControlPlaneRef.Kind; !t.isKamaji() && kind != "" {
		note("the datastore and Pods behind the %s", kind)
	}
	if t.facts.UsesTalos && t.facts.Token.IsAbsent() && len(t.facts.TalosTokens()) == 0 {
		note("the token of future workers, since neither a template nor %s holds it", t.facts.TokenSource.String())
	}
	for _, worker := range t.facts.Workers() {
		if worker.InfraRef.Kind != source.KubevirtMachine.Name {
			note("the disks, scheduling and power state behind each %s", worker.InfraRef.Kind)
		}
		if worker.Bootstrap == facts.BootstrapOther {
			note("the join credentials of workers bootstrapped by %s", cmp.Or(worker.ConfigRef.Kind, "a ready-made Secret"))
		}
	}
}
