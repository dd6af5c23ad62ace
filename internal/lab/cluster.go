package lab

import (
	"context"
	"os"
	"path/filepath"
	"sync"

	clientv3 "go.etcd.io/etcd/client/v3"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

// Cluster is one API server with its own CA and its own part of etcd.
type Cluster struct {
	// Client and Dynamic have every right, and leave no trace in Requests.
	Client  kubernetes.Interface
	Dynamic dynamic.Interface

	name, dir, address string
	ca                 *authority
	serving, admin     KeyPair
	audited            bool
	bootstrapTokens    bool
	routesToEndpoints  bool
	etcd               clientv3.KV
	etcdURL            string
	server             *process
	controllers        []*process

	// mu makes changes to etcd take turns, since proxy hooks make them from other goroutines.
	mu           sync.Mutex
	builtin      map[schema.GroupKind]resource
	crds         map[schema.GroupKind]CRD
	baseline     map[string]storedValue
	baselineCRDs []CRD
	// replaced has what the last Replace put in, by key.
	replaced map[string]placed
}

func newCluster(name, labDir string, store *etcd, serverNames []string, audited bool) (*Cluster, error) {
	address, err := freeAddress()
	if err != nil {
		return nil, err
	}
	ca := newAuthority(name + "-ca")
	c := &Cluster{
		name:    name,
		dir:     filepath.Join(labDir, name),
		address: address,
		ca:      ca,
		serving: ca.server(serverNames...),
		admin:   ca.client(AdminUser, mastersGroup),
		audited: audited,
		etcd:    store.client,
		etcdURL: store.url,
		crds:    map[schema.GroupKind]CRD{},
	}
	config := c.restConfig(ca.client(labUser, mastersGroup))
	c.Client = must(kubernetes.NewForConfig(config))
	c.Dynamic = must(dynamic.NewForConfig(config))
	return c, os.Mkdir(c.dir, 0o700)
}

// Stop ends the cluster's controllers and its API server.
func (c *Cluster) Stop() {
	c.stopControllers()
	c.server.stop()
}

// Address returns the API server's host and port.
func (c *Cluster) Address() string { return c.address }

// URL returns the API server's address as a kubeconfig has it.
func (c *Cluster) URL() string { return "https://" + c.address }

func (c *Cluster) path(file string) string { return filepath.Join(c.dir, file) }

// request starts a GET that client-go will not retry, because its retries wait a whole second.
func (c *Cluster) request(path ...string) *rest.Request {
	return c.Client.Discovery().RESTClient().Get().AbsPath(path...).MaxRetries(0)
}

// change runs one exported operation on the cluster's contents.
func (c *Cluster) change(do func(context.Context) error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), 3*patience)
	defer cancel()
	return do(ctx)
}
