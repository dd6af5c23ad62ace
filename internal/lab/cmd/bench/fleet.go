package main

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/lab"
	"cozy-diagnose/internal/lab/scenario"
)

const (
	deadlockEvery = 10
	addons        = 26
	// entriesPerTenant counts its cluster and its two apps.
	entriesPerTenant = 3
	// deadlockAge is long enough for Helm to have timed out and stored several records.
	deadlockAge = 2*time.Hour + 5*time.Minute
	// loadBatch bounds how many tenants' objects are in memory at once.
	loadBatch = 25

	ownerLabel = "bench.example.org/tenant"
	// sharedOwner owns the one copy of the add-ons' workloads that every healthy tenant is shown.
	sharedOwner = "every-healthy-tenant"
)

// tenant is a position in the fleet, from zero.
type tenant int

// The tenants that stand for their kind.
const (
	healthyTenant    tenant = 0
	deadlockedTenant tenant = deadlockEvery - 1
	// deadNodeTenant shares its Node with a tenth of the fleet.
	deadNodeTenant tenant = 4
)

func (t tenant) namespace() string { return fmt.Sprintf("tenant-%04d", int(t)) }
func (t tenant) app() string       { return fmt.Sprintf("shop%04d", int(t)) }
func (t tenant) release() string   { return "kubernetes-" + t.app() }
func (t tenant) deadlocked() bool  { return t%deadlockEvery == deadlockedTenant }

// node is where the tenant's apps run.
func (t tenant) node() string { return fmt.Sprint("apps-", int(t%deadlockEvery)) }

func firstTenants(n int) []tenant {
	tenants := make([]tenant, n)
	for i := range tenants {
		tenants[i] = tenant(i)
	}
	return tenants
}

func deadlockedTenants(n int) []tenant {
	return slices.DeleteFunc(firstTenants(n*deadlockEvery), func(t tenant) bool { return !t.deadlocked() })
}

// fleet is a lab of many tenants, which share its one tenant API server.
type fleet struct {
	lab *lab.Lab
	// front is every tenant's address. It tells them apart by their client certificates.
	front *lab.Endpoint
	// closed is where the .svc keys lead, as they would from a laptop.
	closed   *lab.Endpoint
	requests requestLog
	now      time.Time
	size     int
	// deadNode is empty while every Node is Ready.
	deadNode string
}

func startFleet(ctx context.Context) (*fleet, error) {
	started, err := lab.Start(ctx, lab.Options{})
	if err != nil {
		return nil, err
	}
	f := &fleet{lab: started, now: time.Now()}
	if f.closed, err = lab.Closed(); err == nil {
		f.front, err = f.lab.Tenant.Proxy(lab.Before(f.requests.noteTenant), lab.Before(showOnlyOwn))
	}
	if err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

func (f *fleet) close() {
	for _, endpoint := range []*lab.Endpoint{f.front, f.closed} {
		if endpoint != nil {
			_ = endpoint.Close()
		}
	}
	_ = f.lab.Close()
}

// callerOf returns the namespace of the tenant whose kubeconfig made a request.
func callerOf(r *http.Request) string {
	if len(r.TLS.PeerCertificates) == 0 {
		return ""
	}
	return r.TLS.PeerCertificates[0].Subject.CommonName
}

// showOnlyOwn keeps the shared server from listing a whole fleet's workers to each tenant.
func showOnlyOwn(r *http.Request) {
	switch r.URL.Path[strings.LastIndex(r.URL.Path, "/")+1:] {
	case "nodes", "certificatesigningrequests", "pods", "deployments":
		owners := callerOf(r)
		var caller tenant
		if _, err := fmt.Sscanf(owners, "tenant-%d", &caller); err == nil && !caller.deadlocked() {
			owners += "," + sharedOwner
		}
		query := r.URL.Query()
		query.Set("labelSelector", strings.TrimPrefix(query.Get("labelSelector")+","+ownerLabel+" in ("+owners+")", ","))
		// Otherwise etcd hands over the whole fleet's for each tenant, a cost that separate servers would not have.
		query.Set("resourceVersion", "0")
		r.URL.RawQuery = query.Encode()
	}
}

func (f *fleet) world(t tenant, at *lab.Endpoint) *scenario.World {
	kubeconfig := func(to *lab.Endpoint) []byte {
		return f.lab.Tenant.UserKubeconfig(to.URL(), t.namespace(), "system:masters")
	}
	outside, inside := kubeconfig(at), kubeconfig(f.closed)
	options := scenario.Options{
		Namespace: t.namespace(), App: t.app(), Now: f.now, CAPEM: f.lab.Tenant.CAPEM(), ControlPlaneNode: lab.KubeletNode,
		Kubeconfigs: map[string][]byte{"super-admin.conf": outside, "super-admin.svc": inside, "admin.conf": outside, "admin.svc": inside},
		Addons:      addons, RecordPadding: scenario.RealRecordPadding,
	}
	var world *scenario.World
	if t.deadlocked() {
		world = scenario.Installed(options, deadlockAge).Deadlock()
	} else {
		world = scenario.Healthy(options)
		world.RunAddons()
	}
	world.AddApps(t.node(), t.node() == f.deadNode)
	return world
}

// grow loads those of the tenants that the fleet does not have yet.
func (f *fleet) grow(ctx context.Context, tenants []tenant) error {
	for batch := range slices.Chunk(tenants[f.size:], loadBatch) {
		if err := ctx.Err(); err != nil {
			return err
		}
		var management, inside []*unstructured.Unstructured
		for _, t := range batch {
			world := f.world(t, f.front)
			management, inside = append(management, world.Management()...), append(inside, ownedBy(t, world.Tenant())...)
		}
		if f.size == 0 {
			if err := f.lab.Management.InstallCRDs(lab.CRDsFor(management)...); err != nil {
				return err
			}
		}
		if err := f.lab.Management.Load(management); err != nil {
			return err
		}
		if err := f.lab.Tenant.Load(inside); err != nil {
			return err
		}
		f.size += len(batch)
	}
	f.forward(nil, f.front)
	return nil
}

func ownedBy(t tenant, objects []*unstructured.Unstructured) []*unstructured.Unstructured {
	for _, object := range objects {
		labels := object.GetLabels()
		if labels == nil {
			labels = map[string]string{}
		}
		labels[ownerLabel] = t.namespace()
		if strings.Contains(object.GetName(), "-operator") {
			labels[ownerLabel] = sharedOwner
		}
		object.SetLabels(labels)
	}
	return objects
}

// setDeadNode kills the named Node, or revives it if dead is false.
func (f *fleet) setDeadNode(node string, dead bool) error {
	if f.deadNode = ""; dead {
		f.deadNode = node
	}
	var changed []*unstructured.Unstructured
	for _, t := range firstTenants(f.size) {
		if t.node() != node {
			continue
		}
		changed = append(changed, slices.DeleteFunc(f.world(t, f.front).Management(), func(object *unstructured.Unstructured) bool {
			return object.GetKind() != "Pod" && object.GetKind() != "Node"
		})...)
	}
	return f.lab.Management.Load(changed)
}

// move leads the tenants' kubeconfigs to another address.
func (f *fleet) move(tenants []tenant, to *lab.Endpoint) error {
	var secrets []*unstructured.Unstructured
	for _, t := range tenants {
		for _, object := range f.world(t, to).Management() {
			if object.GetKind() == "Secret" && strings.HasSuffix(object.GetName(), "-kubeconfig") {
				secrets = append(secrets, object)
			}
		}
	}
	return f.lab.Management.Load(secrets)
}

// forward leads the tenants' port-forwards to an address, and everyone else's to the front.
func (f *fleet) forward(tenants []tenant, to *lab.Endpoint) {
	f.lab.Kubelet.SetRoute(func(namespace, _ string, port int32) string {
		switch {
		case port != lab.APIServerPort:
			return ""
		case slices.ContainsFunc(tenants, func(t tenant) bool { return t.namespace() == namespace }):
			return to.Address()
		}
		return f.front.Address()
	})
}
