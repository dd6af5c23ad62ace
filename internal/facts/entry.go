package facts

import "time"

// Entry is one line of a report: a tenant cluster with its releases, any other single release, or what makes releases.
type Entry struct {
	// Ref is what the entry goes by: its release, if it has one.
	Ref     Ref
	Created time.Time
	// Release is nil for an entry that no HelmRelease stands behind.
	Release *Release
	// Members are the add-on and node-pool releases of a tenant cluster.
	Members []*Release
	// Tenant is nil when the entry is not a tenant cluster.
	Tenant *Tenant
	// OtherTenants are further Clusters of the same release.
	OtherTenants []*Tenant
	// Parent is set for a Package or a Kustomization.
	Parent *Parent
	// Children are the entries of the releases that its Ready releases have applied.
	Children []*Entry
	// Terminating is set for a Namespace that is being deleted, and that no release stands behind any more.
	Terminating *Problem
	// Selected is false for an entry that was read only because a selected one waits on it.
	Selected bool
	Unread   []Unread
}

// Releases returns the entry's own release, then its members.
func (e *Entry) Releases() []*Release {
	if e.Release == nil {
		return e.Members
	}
	return append([]*Release{e.Release}, e.Members...)
}

func (e *Entry) ReleaseNamed(ref Ref) *Release {
	return Find(e.Releases(), func(r *Release) bool { return r.Ref == ref }).OrZero()
}

// Tenants returns the entry's clusters, the main one first.
func (e *Entry) Tenants() []*Tenant {
	if e.Tenant == nil {
		return nil
	}
	return append([]*Tenant{e.Tenant}, e.OtherTenants...)
}
