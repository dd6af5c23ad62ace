package flux

import (
	"cmp"

	"github.com/fluxcd/pkg/apis/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// fluxSource has the fields that all of Flux's sources share.
type fluxSource struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		Suspend   bool              `json:"suspend"`
		Interval  metav1.Duration   `json:"interval"`
		SourceRef sourceReference   `json:"sourceRef"`
		Sources   []sourceReference `json:"sources"`
		SecretRef sourceReference   `json:"secretRef"`
	} `json:"spec"`
	Status struct {
		ObservedGeneration int64 `json:"observedGeneration"`
		Artifact           *struct {
			LastUpdateTime metav1.Time `json:"lastUpdateTime"`
		} `json:"artifact"`
		Conditions []metav1.Condition `json:"conditions"`
	} `json:"status"`
}

type sourceReference struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

func (f *fluxSource) ready() facts.Condition {
	return read.ConditionOf(f.Status.Conditions, meta.ReadyCondition)
}

// madeFrom returns the source that this one is made from, or the zero Ref.
func (f *fluxSource) madeFrom() facts.Ref {
	from := f.Spec.SourceRef
	if len(f.Spec.Sources) > 0 {
		from = f.Spec.Sources[0]
	}
	kind := source.KindOf(source.HelmChart.Group, "", from.Kind)
	if from.Kind == source.ArtifactGenerator.Name {
		kind = source.ArtifactGenerator
	}
	if kind.Resource == "" {
		return facts.Ref{}
	}
	return read.RefIn(facts.Management, kind, cmp.Or(from.Namespace, f.Metadata.Namespace), from.Name)
}

func (s *Reader) readSource(r *Release) {
	r.Source.Blamed = r.Ready.Reason == facts.ReasonArtifactFailed || r.Ready.Reason == facts.ReasonSourceNotReady
	if !r.Source.Blamed || r.Source.Ref.IsZero() {
		return
	}
	object := read.Get[fluxSource](s.Management, r.Source.Ref)
	r.Source.State = facts.Map(object, stateOf)
	state := r.Source.State.OrZero()
	if state.Problem != "" {
		r.Upstream = s.readUpstream(r.Source.Ref, object.OrZero())
	}
	if object.IsAbsent() && r.Source.Ref.Kind != source.HelmChart.Name && r.Source.Ref.Kind != source.ExternalArtifact.Name {
		r.Upstream = []facts.SourceLink{{Ref: r.Source.Ref, Exists: facts.Absent[struct{}](), FoundIn: s.namespaceWith(r.Source.Ref)}}
	}
	notServed := state.Problem == "" && artifactNotServed.MatchString(r.Ready.Message)
	if notServed && r.Source.State.IsPresent() {
		r.DownloadFault = faultIn(r.Ready.Message)
	}
	if state.Unobserved || notServed {
		r.SourceController = s.downSourceController()
	}
}

func stateOf(object *fluxSource) facts.InputState {
	ready := object.ready()
	state := facts.InputState{
		Since: facts.Latest(ready.Since, object.Metadata.CreationTimestamp.Time), LacksVersion: versionNotInIndex.MatchString(ready.Message),
		Unobserved: max(object.Status.ObservedGeneration, ready.Generation) < object.Metadata.Generation,
	}
	switch {
	case ready.IsUnmet():
		state.Problem, state.Reason = cmp.Or(ready.Text(), "it is not Ready"), ready.Reason
	case object.Spec.Suspend && (object.Status.Artifact == nil || state.Unobserved):
		state.Problem, state.Reason = "it is suspended, and has no artifact for its spec", "Suspended"
	case object.Status.Artifact == nil && !ready.IsTrue():
		state.Problem, state.Reason = "it has no artifact yet", "NoArtifact"
	case state.Unobserved && ready.Generation > 0:
		state.Problem, state.Reason = "no controller has acted on its new spec", "NotReconciled"
	}
	return state
}

// readUpstream begins with the source itself, which may be a repository with credentials of its own.
func (s *Reader) readUpstream(ref facts.Ref, object *fluxSource) (links []facts.SourceLink) {
	// An ExternalArtifact, its generator and that one's repository are the longest chain.
	const longest = 3
	var complaint string
	for {
		// A HelmRepository of type oci has no status, so its errors are on the HelmChart.
		if ready := object.ready(); ready.Status != "" {
			complaint = ready.Message
		}
		link := s.linkOf(ref, object, complaint)
		links, ref = append(links, link), object.madeFrom()
		if ref.IsZero() || link.Ready.IsTrue() && len(links) > 1 || len(links) == longest {
			return links
		}
		next := read.Get[fluxSource](s.Management, ref)
		if next.IsAbsent() || next.IsUnknown() && saysNotFound(link.Ready.Message, ref.Name) {
			return append(links, facts.SourceLink{Ref: ref, Exists: facts.Absent[struct{}](), FoundIn: s.namespaceWith(ref)})
		}
		if next.IsUnknown() {
			return links
		}
		object = next.OrZero()
	}
}

func (s *Reader) linkOf(ref facts.Ref, object *fluxSource, complaint string) facts.SourceLink {
	link := facts.SourceLink{
		Ref: ref, Exists: facts.Known(struct{}{}), Ready: object.ready(), Fault: faultIn(complaint),
		Suspended: object.Spec.Suspend, Interval: object.Spec.Interval.Duration,
	}
	if artifact := object.Status.Artifact; artifact != nil {
		link.Fetched = artifact.LastUpdateTime.Time
	}
	if secret := object.Spec.SecretRef.Name; secret != "" {
		link.Credentials = s.Management.Ref(source.Secret, ref.Namespace, secret)
		if saysNotFound(complaint, secret) {
			link.HasCredentials = read.Exists(s.Management, link.Credentials)
		}
	}
	return link
}

// namespaceWith returns another namespace that has a source of this kind and name, or "".
func (s *Reader) namespaceWith(ref facts.Ref) string {
	heads, _ := read.ListSome(s.Management, source.Query{Kind: read.KindOf(ref), MetadataOnly: true}, func(head *read.Head) *read.Head { return head })
	for _, head := range heads {
		if head.Metadata.Name == ref.Name {
			return head.Metadata.Namespace
		}
	}
	return ""
}
