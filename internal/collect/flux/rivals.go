package flux

import (
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
)

// helmRelease is what identifies a release to Helm. Kubeconfig is the Secret by which another cluster is reached.
type helmRelease struct{ kubeconfig, storageNamespace, name string }

func (r *Release) helmRelease() (identity helmRelease, writes bool) {
	identity = helmRelease{storageNamespace: r.StorageNamespace, name: r.HelmName}
	if r.Kubeconfig != nil {
		identity.kubeconfig = r.Kubeconfig.Ref.Path()
	}
	knownCluster := r.Kubeconfig == nil || !r.Kubeconfig.Ref.IsZero()
	return identity, knownCluster && r.DecodeError == nil && !r.Suspended && !r.Deleting()
}

// RivalsOf returns the other releases that write the same Helm release, among those that were listed with it.
func (s *Reader) RivalsOf(r *Release) []facts.Ref {
	listing := s.Releases.Of(r.Ref.Namespace)
	contested := read.Cached(&s.Controllers.rivals, listing, func() map[helmRelease][]facts.Ref {
		first, contested := map[helmRelease]*Release{}, map[helmRelease][]facts.Ref{}
		for _, release := range listing.Items {
			switch identity, writes := release.helmRelease(); {
			case !writes:
			case first[identity] == nil:
				first[identity] = release
			case contested[identity] == nil:
				contested[identity] = []facts.Ref{first[identity].Ref, release.Ref}
			default:
				contested[identity] = append(contested[identity], release.Ref)
			}
		}
		return contested
	})
	if len(contested) == 0 {
		return nil
	}
	if identity, writes := r.helmRelease(); writes {
		return facts.Filter(contested[identity], func(ref facts.Ref) bool { return ref != r.Ref })
	}
	return nil
}
