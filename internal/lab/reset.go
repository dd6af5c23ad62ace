package lab

import (
	"bytes"
	"context"
	"slices"
	"strings"

	clientv3 "go.etcd.io/etcd/client/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// serverOwned has the keys that the API server maintains by itself, at times of its own choosing.
var serverOwned = []string{
	"apiregistration.k8s.io/",
	"configmaps/kube-system/extension-apiserver-authentication",
	"configmaps/kube-system/kube-apiserver-legacy-service-account-token-tracking",
	"flowschemas/",
	"leases/kube-system/apiserver-",
	"masterleases/",
	"peerserverleases/",
	"prioritylevelconfigurations/",
	"ranges/",
	"servicecidrs/kubernetes",
	"services/specs/default/kubernetes",
	// The server deletes the address of a Service that is gone, and would race to put back a live one's.
	"ipaddresses/",
}

// Reset returns the cluster to how it started: whatever was loaded or created is removed, and whatever
// was changed or deleted is restored, CRDs included.
//
// It cannot clear the API server's memory of a bearer token, which stays accepted for 10 s after its
// last successful check. Give each test its own NewToken.
func (c *Cluster) Reset() error {
	return c.change(func(ctx context.Context) error {
		if err := c.replace(ctx, nil); err != nil {
			return err
		}
		current, err := c.snapshot(ctx, clientv3.WithKeysOnly())
		if err != nil {
			return err
		}
		resourceOf := c.resourceFinder()
		var writes []write
		for key := range current {
			if _, keep := c.baseline[key]; !keep {
				writes = append(writes, write{key: key, resource: resourceOf(key)})
			}
		}
		for key, original := range c.baseline {
			intact, err := c.intact(ctx, key, current[key].revision)
			if err != nil {
				return err
			}
			if !intact {
				writes = append(writes, write{key, resourceOf(key), func() ([]byte, error) { return original.value, nil }})
			}
		}
		if err := c.commitAndSettle(ctx, writes); err != nil {
			return err
		}
		return c.serveOnly(ctx, c.baselineCRDs)
	})
}

// intact reports whether a key of the baseline, now at that revision, still has its first value.
func (c *Cluster) intact(ctx context.Context, key string, revision int64) (bool, error) {
	original := c.baseline[key]
	if revision == original.revision {
		return true, nil
	}
	// An earlier Reset may have restored it.
	reply, err := c.etcd.Get(ctx, key)
	if err != nil {
		return false, err
	}
	return len(reply.Kvs) == 1 && bytes.Equal(reply.Kvs[0].Value, original.value), nil
}

// setBaseline completes the cluster's start, and records that state for Reset.
func (c *Cluster) setBaseline(ctx context.Context, crds []CRD, objects []*unstructured.Unstructured) (err error) {
	if err := c.discoverBuiltin(); err != nil {
		return err
	}
	c.baselineCRDs = crds
	if err := c.installCRDs(ctx, crds); err != nil {
		return err
	}
	if err := c.load(ctx, objects); err != nil {
		return err
	}
	c.baseline, err = c.snapshot(ctx)
	return err
}

type storedValue struct {
	value    []byte
	revision int64
}

// snapshot leaves out the server's own keys, and the CRDs that serveOnly looks after.
func (c *Cluster) snapshot(ctx context.Context, options ...clientv3.OpOption) (map[string]storedValue, error) {
	reply, err := c.etcd.Get(ctx, c.prefix(), append(options, clientv3.WithPrefix())...)
	if err != nil {
		return nil, err
	}
	values := make(map[string]storedValue, len(reply.Kvs))
	for _, each := range reply.Kvs {
		key := string(each.Key)
		inCluster := strings.TrimPrefix(key, c.prefix())
		if !slices.ContainsFunc(serverOwned, func(prefix string) bool { return strings.HasPrefix(inCluster, prefix) }) {
			values[key] = storedValue{each.Value, each.ModRevision}
		}
	}
	for _, crd := range c.crds {
		delete(values, c.key(c.builtin[crdKind], "", crd.name()))
	}
	return values, nil
}
