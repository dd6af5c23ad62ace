// Package lab runs a real management API server and a real tenant API server on loopback, for tests
// and benchmarks. It never reads a default kubeconfig.
//
// Starting takes seconds and resetting milliseconds, so start one Lab in TestMain and let the tests
// take turns with it.
package lab

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Options configures a Lab. The zero value works.
type Options struct {
	// TenantNames go into the tenant's serving certificate beside 127.0.0.1 and localhost.
	// "*.tenant-blue.svc" covers every release in that namespace.
	TenantNames []string
	// Audit records requests for Cluster.Requests. It costs the servers two log lines per request.
	Audit bool
	// Flux, if set, runs in the management cluster. Such a Lab cannot be Reset, so give each test a namespace.
	Flux *Flux
	// ClusterAPI, if set, runs beside Flux. It starts only where loopback is the only network.
	ClusterAPI *ClusterAPI
}

// Lab is two clusters that share one etcd and nothing else.
type Lab struct {
	// Management starts with DefaultCRDs and with the Node KubeletNode.
	Management *Cluster
	// Tenant accepts bootstrap tokens. It starts with no CRDs, no Nodes and no kubeadm bindings.
	Tenant *Cluster
	// Kubelet leads port-forwards from Management to Tenant.
	Kubelet *Kubelet

	bin, dir string
	etcd     *etcd
}

// Start returns a Lab whose API servers are ready. The context bounds only the start.
func Start(ctx context.Context, options Options) (*Lab, error) {
	bin, err := Binaries(ctx, os.Stderr)
	if err != nil {
		return nil, err
	}
	for attempt := 1; ; attempt++ {
		l := &Lab{bin: bin}
		if err = l.start(ctx, options); err == nil {
			return l, nil
		}
		_ = l.Close()
		// Another process can take a port between our choosing it and a server binding it.
		if attempt == 3 || !strings.Contains(err.Error(), "address already in use") {
			return nil, err
		}
	}
}

func (l *Lab) start(ctx context.Context, options Options) (err error) {
	if l.dir, err = os.MkdirTemp("", "cozy-lab-"); err != nil {
		return err
	}
	if l.etcd, err = startEtcd(ctx, filepath.Join(l.bin, "etcd"), l.dir); err != nil {
		return err
	}
	if l.Management, err = newCluster("management", l.dir, l.etcd, nil, options.Audit); err != nil {
		return err
	}
	if l.Tenant, err = newCluster("tenant", l.dir, l.etcd, options.TenantNames, options.Audit); err != nil {
		return err
	}
	if l.Kubelet, err = startKubelet(l.Management.ca, l.Tenant.Address()); err != nil {
		return err
	}

	apiServer := filepath.Join(l.bin, "kube-apiserver")
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		l.Management.routesToEndpoints = options.Flux != nil
		if err := l.Management.startAPIServer(ctx, apiServer); err != nil {
			return err
		}
		if options.Flux != nil {
			return l.startPlatform(ctx, options)
		}
		return l.Management.setBaseline(ctx, DefaultCRDs(), []*unstructured.Unstructured{l.Kubelet.node()})
	})
	group.Go(func() error {
		l.Tenant.bootstrapTokens = true
		if err := l.Tenant.startAPIServer(ctx, apiServer); err != nil {
			return err
		}
		return l.Tenant.setBaseline(ctx, nil, nil)
	})
	return group.Wait()
}

// StartTenant adds a tenant that is ready for workers to join, and whose Deployments get Pods. The caller must Stop it.
func (l *Lab) StartTenant(ctx context.Context, name string) (*Cluster, error) {
	tenant, err := newCluster(name, l.dir, l.etcd, nil, false)
	if err != nil {
		return nil, err
	}
	tenant.bootstrapTokens = true
	err = tenant.startAPIServer(ctx, filepath.Join(l.bin, "kube-apiserver"))
	if err == nil {
		err = tenant.setBaseline(ctx, nil, KubeadmBindings())
	}
	if err == nil {
		err = l.startTenantControllers(tenant, joinControllers+",deployment,replicaset")
	}
	if err != nil {
		tenant.Stop()
		return nil, err
	}
	return tenant, nil
}

// Kubectl returns the path of a real kubectl.
func (l *Lab) Kubectl() string { return filepath.Join(l.bin, "kubectl") }

// Reset stops the tenant's controllers, and returns the kubelet and both clusters to how they started.
func (l *Lab) Reset() error {
	l.StopControllers()
	l.Kubelet.Reset()
	var group errgroup.Group
	group.Go(l.Management.Reset)
	group.Go(l.Tenant.Reset)
	return group.Wait()
}

// Close ends every server and removes their files.
func (l *Lab) Close() error {
	var errs []error
	if l.Kubelet != nil {
		errs = append(errs, l.Kubelet.close())
	}
	for _, cluster := range []*Cluster{l.Management, l.Tenant} {
		if cluster != nil {
			cluster.Stop()
		}
	}
	if l.etcd != nil {
		l.etcd.stop()
	}
	return errors.Join(append(errs, os.RemoveAll(l.dir))...)
}
