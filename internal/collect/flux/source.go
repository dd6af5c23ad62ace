package flux

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/apis/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// fluxSource has the fields that all of Flux's sources share.
type fluxSource struct {
	read.Object
	Spec struct {
		Suspend   bool               `json:"suspend"`
		Interval  metav1.Duration    `json:"interval"`
		URL       string             `json:"url"`
		Chart     string             `json:"chart"`
		Ref       map[string]string  `json:"ref"`
		SourceRef source.Reference   `json:"sourceRef"`
		Sources   []source.Reference `json:"sources"`
		SecretRef source.Reference   `json:"secretRef"`
	} `json:"spec"`
	Status struct {
		ObservedGeneration int64 `json:"observedGeneration"`
		Artifact           *struct {
			Revision       string      `json:"revision"`
			LastUpdateTime metav1.Time `json:"lastUpdateTime"`
		} `json:"artifact"`
		Conditions []metav1.Condition `json:"conditions"`
	} `json:"status"`
}

// SourceRef returns the source that is named from this namespace, or the zero Ref if its kind is none.
func SourceRef(to source.Reference, namespace string) facts.Ref {
	kind := source.KindOf(source.HelmChart.Group, "", to.Kind)
	if to.Kind == source.ArtifactGenerator.Name {
		kind = source.ArtifactGenerator
	}
	if kind.Resource == "" {
		return facts.Ref{}
	}
	return read.Ref(kind, cmp.Or(to.Namespace, namespace), to.Name)
}

func (f *fluxSource) ready() facts.Condition {
	return read.ConditionOf(f.Status.Conditions, meta.ReadyCondition)
}

// isBehind reports whether the artifact is not of the spec. Flux raises observedGeneration even while suspended.
func (f *fluxSource) isBehind() bool {
	ref, artifact := f.Spec.Ref, f.Status.Artifact
	if artifact == nil {
		return true
	}
	if pinned := cmp.Or(ref["digest"], ref["commit"]); pinned != "" {
		return !strings.Contains(artifact.Revision, pinned)
	}
	if named := cmp.Or(ref["name"], ref["tag"], ref["branch"]); named != "" && ref["semver"] == "" {
		return !strings.HasPrefix(artifact.Revision, named+"@")
	}
	// Suspending it was one edit.
	built := read.ConditionOf(f.Status.Conditions, "ArtifactInStorage").Generation
	return built > 0 && f.Metadata.Generation > built+1
}

// findSource looks in a list that the whole run shares, and asks only for a source that the list lacks.
func findSource(api read.API, ref facts.Ref, isBlamed bool) facts.Fact[*fluxSource] {
	query := read.KindOf(ref).In(api.Scope(ref.Namespace))
	listed, _ := read.ListInto(api, query, read.Decode[fluxSource], func(all []*fluxSource) map[string]*fluxSource {
		byPath := make(map[string]*fluxSource, len(all))
		for _, each := range all {
			byPath[each.Metadata.Namespace+"/"+each.Metadata.Name] = each
		}
		return byPath
	})
	switch object := listed[ref.Path()]; {
	case object != nil:
		api.Session.Scrubber.Keep(ref.Name)
		return facts.Known(object)
	case isBlamed:
		return read.Get[fluxSource](api, ref)
	}
	return read.GetOptional[fluxSource](api, ref)
}

func (s *Reader) readSource(r *Release) {
	r.Source.Blamed = r.Ready.Reason == facts.ReasonArtifactFailed || r.Ready.Reason == facts.ReasonSourceNotReady
	if !r.Source.Blamed || r.Source.Ref.IsZero() {
		return
	}
	r.Source.State = facts.Map(findSource(s.Management, r.Source.Ref, true), stateOf)
	state := r.Source.State.OrZero()
	isGenerated := r.Source.Ref.Kind == source.HelmChart.Name || r.Source.Ref.Kind == source.ExternalArtifact.Name
	if state.Problem != "" || r.Source.State.IsAbsent() && !isGenerated {
		r.Upstream = ReadChain(s.Management, r.Source.Ref)
	}
	notServed := state.Problem == "" && artifactNotServed.MatchString(r.Ready.Message)
	if notServed && r.Source.State.IsPresent() {
		r.DownloadFault = faultPatterns.meaningOf(r.Ready.Message)
	}
	if state.Unobserved || notServed {
		r.SourceController = s.checkSourceController()
	}
}

func stateOf(object *fluxSource) facts.InputState {
	ready := object.ready()
	state := facts.InputState{
		Since:        facts.Latest(ready.Since, object.Metadata.Created.Time),
		LacksVersion: versionNotInIndex.MatchString(ready.Message),
		Unobserved:   max(object.Status.ObservedGeneration, ready.Generation) < object.Metadata.Generation,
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

// ReadChain returns a source, and then all that it is made from, as far as they can be read.
func ReadChain(api read.API, first facts.Ref) (links []facts.SourceLink) {
	var complaint string
	for refs := []facts.Ref{first}; len(refs) > 0; refs = refs[1:] {
		ref := refs[0]
		if ref.IsZero() || slices.ContainsFunc(links, func(link facts.SourceLink) bool { return link.Ref == ref }) {
			continue
		}
		found, isMissed := findSource(api, ref, complaint != ""), saysNotFound(complaint, ref.Name)
		object, isRead := found.Get()
		if !isRead {
			if found.IsAbsent() || isMissed {
				links = append(links, facts.SourceLink{Ref: ref, Missing: true, FoundIn: namespaceWith(api, ref)})
			}
			continue
		}
		// A HelmRepository of type oci has no status, so its errors are on the HelmChart.
		if ready := object.ready(); ready.IsTrue() {
			complaint = ""
		} else if ready.Status != "" {
			complaint = ready.Message
		}
		link := linkOf(api, ref, object, complaint)
		link.Unseen = isMissed
		links = append(links, link)
		for _, from := range append([]source.Reference{object.Spec.SourceRef}, object.Spec.Sources...) {
			refs = append(refs, SourceRef(from, ref.Namespace))
		}
	}
	return links
}

func linkOf(api read.API, ref facts.Ref, object *fluxSource, complaint string) facts.SourceLink {
	spec := &object.Spec
	link := facts.SourceLink{
		Ref: ref, Ready: object.ready(), Fault: faultPatterns.meaningOf(complaint),
		Suspended: spec.Suspend, Behind: spec.Suspend && object.isBehind(), Interval: spec.Interval.Duration,
		Shard: object.Metadata.Labels[facts.LabelShard], URL: spec.URL, Chart: spec.Chart,
	}
	// A retry can restart Ready's clock. The condition of the step that fails has the same reason, and keeps its time.
	for _, condition := range object.Status.Conditions {
		if link.Ready.IsFalse() && condition.Reason == link.Ready.Reason {
			link.Ready.Since = facts.Earliest(link.Ready.Since, condition.LastTransitionTime.Time)
		}
	}
	if artifact := object.Status.Artifact; artifact != nil {
		link.HasArtifact, link.Fetched = true, artifact.LastUpdateTime.Time
	}
	if secret := spec.SecretRef.Name; secret != "" {
		link.Credentials = api.Ref(source.Secret, ref.Namespace, secret)
		link.LacksCredentials = saysNotFound(complaint, secret) && read.Exists(api, link.Credentials).IsAbsent()
	}
	return link
}

// namespaceWith returns another namespace that has a source of this kind and name, or "".
func namespaceWith(api read.API, ref facts.Ref) string {
	heads, _ := listHeads(api, read.KindOf(ref))
	return facts.Find(heads, func(head *read.Head) bool { return head.Metadata.Name == ref.Name }).Or(&read.Head{}).Metadata.Namespace
}
