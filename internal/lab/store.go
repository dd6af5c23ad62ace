package lab

import (
	"context"
	"fmt"
	"strconv"
	"sync"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// A write is one change to etcd.
type write struct {
	key      string
	resource resource
	// value is nil to delete the key. It is a function so that a large load is never all in memory twice.
	value func() ([]byte, error)
}

// commit makes the writes and returns once the API server's watch caches have them.
func (c *Cluster) commit(ctx context.Context, writes []write) error {
	// The last write to a key wins, as it would if they were made in order.
	last := make(map[string]write, len(writes))
	for _, each := range writes {
		last[each.key] = each
	}

	var mu sync.Mutex
	newest := map[resource]int64{}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(32)
	for _, each := range last {
		// No transactions: their objects would share a resourceVersion, which no real cluster has.
		group.Go(func() error {
			revision, err := c.writeKey(groupCtx, each)
			if err != nil {
				return fmt.Errorf("write %s: %w", each.key, err)
			}
			if revision > 0 && each.resource != (resource{}) {
				mu.Lock()
				defer mu.Unlock()
				newest[each.resource] = max(newest[each.resource], revision)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for changed, revision := range newest {
		if err := c.awaitCache(ctx, changed, revision); err != nil {
			return fmt.Errorf("%s did not reach revision %d: %w", changed.GroupResource(), revision, err)
		}
	}
	return nil
}

// writeKey returns the revision of the change, or zero if there was none.
func (c *Cluster) writeKey(ctx context.Context, w write) (int64, error) {
	if w.value == nil {
		reply, err := c.etcd.Delete(ctx, w.key)
		if err != nil || reply.Deleted == 0 {
			return 0, err
		}
		return reply.Header.Revision, nil
	}
	value, err := w.value()
	if err != nil {
		return 0, err
	}
	reply, err := c.etcd.Put(ctx, w.key, string(value))
	if err != nil {
		return 0, err
	}
	return reply.Header.Revision, nil
}

// awaitCache relies on a read at a resourceVersion being held until the watch cache is that fresh.
// The selector matches nothing, which keeps the reply small.
func (c *Cluster) awaitCache(ctx context.Context, of resource, revision int64) error {
	return eventually(ctx, func(ctx context.Context) error {
		err := c.request(of.urlPath()).
			Param("resourceVersion", strconv.FormatInt(revision, 10)).
			Param("fieldSelector", "metadata.name=lab-no-such-object").
			Do(ctx).Error()
		if revision > 0 && apierrors.IsNotFound(err) {
			// The CRD was removed through the API, and the cache with it.
			return nil
		}
		return err
	})
}
