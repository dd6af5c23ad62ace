package read

import (
	"context"

	"k8s.io/apimachinery/pkg/util/wait"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

// API is one cluster as one session reads it.
type API struct {
	Session   *Session
	ClusterID facts.ClusterID

	ctx context.Context
	// reader is nil when the cluster could not be reached. That is recorded once, and not for each read.
	reader source.Reader
}

func (api API) Ref(kind source.Kind, namespace, name string) facts.Ref {
	return RefIn(api.ClusterID, kind, namespace, name)
}

// yieldIfSlow runs a read, and frees the entry's concurrency slot once no tenant has answered for a while. That lets
// unreachable tenants time out side by side. While some answer, more at once would only make the slow ones time out.
func (api API) yieldIfSlow(read func()) {
	if api.ClusterID.Role == facts.InManagement {
		read()
		return
	}
	const slowFraction = 50
	s, ended, before := api.Session, make(chan struct{}), int64(-1)
	defer close(ended)
	go wait.Until(func() {
		now := s.answers.Load()
		if now == before {
			s.yield()
		}
		before = now
	}, s.Timeout/slowFraction, ended)
	if read(); api.ctx.Err() == nil {
		s.answers.Add(1)
	}
}

// memo keeps this cluster's lists. The management cluster's serve the whole run, since its releases share namespaces.
func (api API) memo() *Memo {
	if api.ClusterID == facts.Management {
		return &api.Session.lists
	}
	return &api.Session.Reads
}

// Scope is where to list a kind that many releases need: everywhere at once if that saves requests, else the namespace.
func (api API) Scope(namespace string) string {
	if api.ClusterID.Role == facts.InTenant || api.ClusterID == facts.Management && api.Session.ClusterWide {
		return ""
	}
	return namespace
}
