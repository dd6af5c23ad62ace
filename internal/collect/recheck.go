package collect

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// CheckStillActive returns an error if a tenant's Cluster or release has been paused or deleted since it was diagnosed,
// or cannot be read. Reaching a tenant can take seconds, so a repair asks this last of all.
func CheckStillActive(ctx context.Context, management source.Reader, entry *facts.Entry) error {
	if entry.Release != nil {
		release, err := read.Fetch[read.Object](ctx, management, entry.Ref)
		if err != nil {
			return fmt.Errorf("cannot read %s again: %w", entry.Ref, err)
		}
		if release.Metadata.Deleted != nil {
			return errors.New("the release is being deleted")
		}
	}
	ref := entry.Tenant.ClusterRef
	raw, err := capi.InStoredVersion(management).Get(ctx, source.Cluster, ref.Namespace, ref.Name)
	switch cluster, undecoded := capi.DecodeCluster(raw); {
	case err != nil || undecoded != nil:
		return fmt.Errorf("cannot read %s again: %w", ref, cmp.Or(err, undecoded))
	case !cluster.DeletedAt.IsZero():
		return errors.New("the Cluster is being deleted")
	case cluster.PausedBy != "":
		return errors.New("the Cluster is paused")
	}
	return nil
}
