package kube

import (
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// This file finds the few objects of a cluster that are worth a check. It lists each kind once for a run, and makes
// no request for any one object.

// listed is what a survey keeps of an object.
type listed struct {
	ref, owner facts.Ref
	created    time.Time
	// release is the one whose labels it has.
	release facts.Ref
	// node is a Pod's.
	node string
	// unwell says that its own fields give cause for a check.
	unwell bool
}

// kindSurvey has all objects of one kind.
type kindSurvey struct {
	byRef  map[facts.Ref]*listed
	unwell []*listed
	// complete is false if there may be more.
	complete bool
}

// hasStatus is false for the built-in kinds of which it only matters that a release's own exist.
func hasStatus(kind source.Kind) bool {
	return slices.Contains(surveyedKinds, kind) || !facts.IsBuiltInGroup(kind.Group) ||
		kind.Name == "APIService" || kind.Name == "HorizontalPodAutoscaler"
}

func mayOwnPods(kind source.Kind) bool { return hasStatus(kind) || kind.Name == "CronJob" }

func surveyKind(api read.API, kind source.Kind, namespace string) kindSurvey {
	query := kind.In(api.Scope(namespace))
	if !hasStatus(kind) {
		query.Labels, query.MetadataOnly = LabelRelease, true
	}
	decode := func(raw []byte) (*listed, error) { return decodeListed(api, kind, raw) }
	survey, err := read.ListOptional(api, query, decode, func(all []*listed) kindSurvey {
		all = slices.DeleteFunc(all, func(object *listed) bool { return object == nil })
		survey := kindSurvey{byRef: map[facts.Ref]*listed{}}
		newest := map[facts.Ref]time.Time{}
		for _, object := range all {
			survey.byRef[object.ref], newest[object.owner] = object, facts.Latest(newest[object.owner], object.created)
		}
		for _, object := range all {
			// Of the Jobs that one owner runs, only the last tells how things stand.
			isSuperseded := kind == source.Job && !object.owner.IsZero() && object.created.Before(newest[object.owner])
			if object.unwell && !isSuperseded {
				survey.unwell = append(survey.unwell, object)
			}
		}
		return survey
	})
	survey.complete = err == nil
	return survey
}

func (s kindSurvey) unwellOwnedBy(owner facts.Ref) (owned []facts.Ref) {
	for _, object := range s.unwell {
		if object.owner == owner {
			owned = append(owned, object.ref)
		}
	}
	return owned
}

// decodeListed returns nil for a Pod that is fine, since a fleet has too many to keep.
func decodeListed(api read.API, kind source.Kind, raw []byte) (*listed, error) {
	if kind == source.Pod {
		pod, err := decodePod(api, raw)
		if err != nil || pod.object == nil || pod.isOldFailure(api.Session.Now) {
			return nil, err
		}
		return &listed{ref: pod.Ref, owner: pod.Owner, created: pod.Created, node: pod.Node, unwell: true}, nil
	}
	decoded, err := read.Decode[read.Object](raw)
	if err != nil {
		return nil, err
	}
	meta := &decoded.Metadata
	object := &listed{
		ref: api.Ref(kind, meta.Namespace, meta.Name), owner: ownerIn(meta, api.ClusterID),
		created: meta.Created.Time, release: ReleaseOf(meta.Labels),
	}
	if meta.Deleted != nil {
		object.unwell = true
	} else if hasStatus(kind) {
		object.unwell, err = looksUnwell(object.ref, raw)
	}
	return object, err
}

// looksUnwell goes by an object's own fields.
func looksUnwell(ref facts.Ref, raw []byte) (bool, error) {
	switch kind := read.KindOf(ref); kind {
	case source.Deployment, source.StatefulSet, source.DaemonSet:
		w, err := decodeWorkload(kind, raw)
		return err == nil && w.wanted > 0 && !w.isComplete(), err
	case source.Job:
		job, err := read.Decode[batchv1.Job](raw)
		return err == nil && !IsComplete(job), err
	case source.PersistentVolumeClaim:
		claim, err := read.Decode[corev1.PersistentVolumeClaim](raw)
		return err == nil && claim.Status.Phase != corev1.ClaimBound, err
	default:
		object, err := decodeAny(ref, read.WithKind(raw, kind))
		return err == nil && (len(object.faults()) > 0 || object.isUnobserved()) && !object.isIdleOnPurpose(), err
	}
}

// Survey has the Pods, workloads and claims that look unwell, under all that owns them.
type Survey struct {
	// beneath has, for each owner, what it owns directly and is unwell or owns something that is.
	beneath map[facts.Ref][]facts.Ref
	// byRelease has the suspects that nothing owns, by the release whose labels they have.
	byRelease map[facts.Ref][]facts.Ref
}

var surveyedKinds = append([]source.Kind{source.PersistentVolumeClaim}, PodOwners...)

// SurveyOf returns the survey that covers the namespace.
func SurveyOf(api read.API, namespace string) *Survey {
	kinds := read.Map(surveyedKinds, func(kind source.Kind) kindSurvey { return surveyKind(api, kind, namespace) })
	survey, unread := read.Once(api, "survey "+api.Scope(namespace), func(api read.API) *Survey {
		survey := &Survey{beneath: map[facts.Ref][]facts.Ref{}, byRelease: map[facts.Ref][]facts.Ref{}}
		seen := map[*listed]bool{}
		for _, kind := range kinds {
			for _, object := range kind.unwell {
				survey.addWithOwners(api, object, seen)
			}
		}
		return survey
	})
	// An owner that failed to be read may be anyone's. One that may not be read is noted by the release that has it.
	for _, each := range unread {
		if !each.NotChecked {
			api.Session.Record(each)
		}
	}
	return survey
}

func (s *Survey) addWithOwners(api read.API, object *listed, seen map[*listed]bool) {
	for object != nil && !seen[object] {
		seen[object] = true
		owner := object.owner
		if owner.IsZero() {
			// A hook's Job has the release's labels too, and so has a claim that a StatefulSet has left behind.
			if kind := read.KindOf(object.ref); kind != source.Job && kind != source.PersistentVolumeClaim {
				s.byRelease[object.release] = append(s.byRelease[object.release], object.ref)
			}
			return
		}
		// An owner reference does not say whether the owner has a namespace.
		clusterScoped := owner
		clusterScoped.Namespace = ""
		s.beneath[owner] = append(s.beneath[owner], object.ref)
		if owner != clusterScoped {
			s.beneath[clusterScoped] = append(s.beneath[clusterScoped], object.ref)
		}
		if conventionOf(owner).hasOwnDiagnosis || owner.Kind == source.Node.Name {
			return
		}
		object = surveyKind(api, read.KindOf(owner), owner.Namespace).byRef[owner]
	}
}
