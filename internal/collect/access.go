package collect

import (
	"errors"
	"fmt"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/collect/provider"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

func (t *tenantReader) connectTenant() read.API {
	what := "the tenant's API"
	if t.oneOfSeveral {
		what = "the API of " + t.Facts.ClusterRef.String()
	}
	fail := func(err error) read.API {
		t.Facts.Access = read.Unread[facts.Access](t.Management, what, err)
		return t.Unreached(t.Facts.ClusterID)
	}
	lookup := provider.FindKubeconfig(t.Context, t.Source, t.Facts)
	t.kubeconfig, t.Facts.KubeconfigRef = lookup, lookup.Ref
	switch {
	case lookup.Err == nil:
		t.Facts.Kubeconfig = facts.Known(struct{}{})
	// Without the Cluster, nothing says which Secret there should be.
	case !errors.Is(lookup.Err, source.ErrNotFound) || !t.Facts.Cluster.IsPresent():
	case read.GetAgain[struct{}](t.Management, t.Facts.ClusterRef).IsAbsent():
		lookup.Err = errors.New("its Cluster was deleted during this run")
	default:
		t.Facts.Kubeconfig = facts.Absent[struct{}]()
	}
	if lookup.Err != nil && !t.Connector.HasOverride() {
		return fail(fmt.Errorf("%s: %w", lookup.Ref, lookup.Err))
	}
	// The given tenant needs no kubeconfig, but a missing one is a fault that a failed read would hide.
	if !errors.Is(lookup.Err, source.ErrNotFound) && !errors.Is(lookup.Err, provider.ErrNoKubeconfigKey) {
		t.Management.NoteUnlessAbsent(lookup.Ref.Full(), lookup.Err)
	}
	if t.pinCA {
		ca, known := t.CA(t.Management).Get()
		if !known {
			return fail(errors.New("without the release's CA, the given kubeconfig may be another cluster's"))
		}
		lookup.Target.PinnedCA = ca
	}
	tenant, access, err := t.Connect(t.Facts.ClusterID, lookup.Target)
	if err == nil {
		err = t.checkIdentity(tenant)
	}
	if err != nil {
		return fail(err)
	}
	t.Facts.Access = facts.Known(access)
	return tenant
}

// checkIdentity catches saved objects of another tenant, whose Nodes say which cluster they are in.
func (t *tenantReader) checkIdentity(tenant read.API) error {
	if !t.Connector.HasOverride() || t.pinCA {
		return nil
	}
	identified := false
	for _, node := range capi.NodesIn(tenant).OrZero() {
		if node.Cluster != "" && node.Cluster != t.Facts.ClusterRef.Name {
			return fmt.Errorf("the given tenant is another cluster: its Node %s belongs to %s", node.Ref.Name, node.Cluster)
		}
		identified = identified || node.Cluster != ""
	}
	if t.oneOfSeveral && !identified {
		return errors.New("the release has several Clusters, and no Node of the given tenant says which one it is")
	}
	return nil
}
