package lab

import (
	"context"
	"fmt"
	"slices"

	clientv3 "go.etcd.io/etcd/client/v3"
	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// InstallCRDs serves the kinds until Reset. Where a kind is served in another version, that version and
// its objects go, so InstallCRDs(ClusterAPICRDs("v1beta2")...) leaves no v1beta1.
func (c *Cluster) InstallCRDs(crds ...CRD) error {
	return c.change(func(ctx context.Context) error { return c.installCRDs(ctx, crds) })
}

// RemoveCRDs deletes the kinds, in whichever version, with their objects. Reset brings the kinds back.
func (c *Cluster) RemoveCRDs(crds ...CRD) error {
	return c.change(func(ctx context.Context) error { return c.removeCRDs(ctx, crds) })
}

func (c *Cluster) serveOnly(ctx context.Context, crds []CRD) error {
	var extra []CRD
	for _, crd := range c.crds {
		if !slices.Contains(crds, crd) {
			extra = append(extra, crd)
		}
	}
	if err := c.removeCRDs(ctx, extra); err != nil {
		return err
	}
	return c.installCRDs(ctx, crds)
}

func (c *Cluster) installCRDs(ctx context.Context, crds []CRD) error {
	var added []CRD
	var objects []*unstructured.Unstructured
	wanted := map[schema.GroupKind]CRD{}
	for _, crd := range crds {
		if other, twice := wanted[crd.groupKind()]; twice && other != crd {
			return fmt.Errorf("%s is wanted as both %v and %v", crd.name(), other, crd)
		}
		wanted[crd.groupKind()] = crd
	}
	for kind, crd := range wanted {
		if c.crds[kind] != crd {
			added, objects = append(added, crd), append(objects, crd.object())
		}
	}
	if len(added) == 0 {
		return nil
	}
	if err := c.removeCRDs(ctx, added); err != nil {
		return err
	}
	for _, crd := range added {
		c.crds[crd.groupKind()] = crd
	}
	if err := c.load(ctx, objects); err != nil {
		return err
	}
	// The first list starts a kind's watch cache, and gets 429 until that has filled.
	var group errgroup.Group
	for _, crd := range added {
		group.Go(func() error { return c.awaitCache(ctx, crd.resource(), 0) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return c.awaitDiscovery(ctx, added, true)
}

func (c *Cluster) removeCRDs(ctx context.Context, crds []CRD) error {
	var removed []CRD
	var writes []write
	for _, crd := range crds {
		crd, installed := c.crds[crd.groupKind()]
		if !installed {
			continue
		}
		if _, err := c.etcd.Delete(ctx, c.key(crd.resource(), "", "")+"/", clientv3.WithPrefix()); err != nil {
			return err
		}
		delete(c.crds, crd.groupKind())
		removed = append(removed, crd)
		writes = append(writes, write{key: c.key(c.builtin[crdKind], "", crd.name()), resource: c.builtin[crdKind]})
	}
	if len(removed) == 0 {
		return nil
	}
	if err := c.commit(ctx, writes); err != nil {
		return err
	}
	return c.awaitDiscovery(ctx, removed, false)
}

// awaitDiscovery checks both forms of discovery, since separate controllers keep them.
func (c *Cluster) awaitDiscovery(ctx context.Context, crds []CRD, served bool) error {
	return eventually(ctx, func(ctx context.Context) error {
		_, aggregated, err := c.Client.Discovery().ServerGroupsAndResources()
		if err != nil {
			return err
		}
		for _, crd := range crds {
			version := crd.resource().GroupVersion().String()
			single := &metav1.APIResourceList{}
			if err := c.request("/apis", version).Do(ctx).Into(single); err != nil && !apierrors.IsNotFound(err) {
				return err
			}
			has := func(list *metav1.APIResourceList) bool {
				return list.GroupVersion == version &&
					slices.ContainsFunc(list.APIResources, func(r metav1.APIResource) bool { return r.Name == crd.Plural })
			}
			if has(single) != served || slices.ContainsFunc(aggregated, has) != served {
				return fmt.Errorf("discovery has not caught up with %s", crd.name())
			}
		}
		return nil
	})
}
