package collect

import (
	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/collect/cozystack"
	"cozy-diagnose/internal/collect/flux"
	"cozy-diagnose/internal/collect/provider"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
)

// releaseReader orders the reads of one entry's releases.
type releaseReader struct {
	*flux.Reader
	run *run
	// tenant is nil unless the entry is a tenant cluster.
	tenant *capi.Reader
}

func (r *run) newReleaseReader(session *read.Session) *releaseReader {
	return &releaseReader{run: r, Reader: &flux.Reader{
		Session: session, Releases: r.index.releases, Controllers: r.controllers,
		Find: r.find, Listed: r.index.listed, IsTokenJob: cozystack.IsTokenJob,
	}}
}

func (s *releaseReader) examine(r *flux.Release) {
	r.Controller, r.Rivals = s.ControllerOf(r), s.RivalsOf(r)
	switch {
	case r.DecodeError != nil:
		s.Management.Note(r.Ref.Full(), r.DecodeError)
	case r.Settled() && r.Kubeconfig != nil:
		s.readObstacles(r)
	case r.Settled():
		read.Together(func() { s.ReadFaults(r, s.tenant != nil) }, func() { s.readObstacles(r) })
	default:
		r.ApplyDefaults()
		// Reading the inputs masks values in the failure's message, so it comes before anything else looks at that.
		s.ReadInputs(r)
		if s.needsHelmState(r) {
			r.Helm = s.ReadHelmState(s.apiOf(r), r)
		} else if r.IntoTenant {
			s.ReadRefusal(s.apiOf(r), r)
		}
		if r.Kubeconfig == nil && (runsUnwatched(r) || r.Deleting()) {
			s.ReadFaults(r, s.tenant != nil)
		}
	}
	if r.Helm != nil {
		s.MayQuote()
	}
}

func (s *releaseReader) readObstacles(r *flux.Release) {
	if !r.Suspended {
		r.Obstacles = append(s.ReadObstacles(r), s.run.kustomizationObstacles(s.Management, r)...)
	}
}

// runsUnwatched reports whether an unsettled release has workloads, and no Helm wait that accounts for them.
func runsUnwatched(r *flux.Release) bool {
	inWait := r.Attempt().Pending() || r.Running != "" || r.WaitFailed() && !r.Remediated.IsTrue()
	return r.EverDeployed && !r.Deleting() && !inWait
}

func (s *releaseReader) needsHelmState(r *flux.Release) bool {
	// An add-on in a tenant without a Ready Node waits for one, whatever else its record would show.
	awaitsNode := r.IntoTenant && !s.tenant.Facts.HasReadyNode()
	return r.Deleting() || !r.HelmNeverRan() && !awaitsNode
}

// apiOf returns the cluster that holds a release's record and objects.
func (s *releaseReader) apiOf(r *flux.Release) read.API {
	switch {
	case r.Kubeconfig == nil:
		return s.Management
	case r.IntoTenant:
		return s.tenant.API()
	}
	clusterID := facts.ClusterID{Role: facts.InRemote, ID: "remote " + r.Kubeconfig.Ref.Path()}
	target, err := s.RemoteTarget(r)
	if err == nil {
		target.ControlPlane = provider.KamajiControlPlaneOf(r.Kubeconfig.Ref.Name)
		var remote read.API
		if remote, _, err = s.Connect(clusterID, target); err == nil {
			return remote
		}
	}
	s.Management.Note("the remote cluster of "+r.Ref.Path(), err)
	return s.Unreached(clusterID)
}
