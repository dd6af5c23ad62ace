package flux

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"cozy-diagnose/internal/collect/workload"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// workloadKinds can break beneath a release that stays Ready.
var workloadKinds = [...]source.Kind{source.Deployment, source.StatefulSet, source.DaemonSet}

// shortWorkload is a workload that may be broken, as it was listed.
type shortWorkload struct {
	ref facts.Ref
	raw []byte
}

// ReadBroken returns the workloads of a release in the management cluster that lack ready Pods, or whose rollout has stopped.
// They are found by Flux's labels, in one list of each kind for all releases.
func (s *Reader) ReadBroken(r *Release) []facts.Object {
	if r.Kubeconfig != nil {
		return nil
	}
	namespace := r.TargetNamespace
	if r.strays || len(s.Releases.Of(r.Ref.Namespace).Namespaces) > 1 {
		namespace = ""
	}
	var broken [len(workloadKinds)][]facts.Object
	var reads []func()
	for at, kind := range workloadKinds {
		if !r.hasNone[at] {
			reads = append(reads, func() { broken[at] = s.readBroken(r, kind, namespace) })
		}
	}
	read.Together(reads...)
	return slices.Concat(broken[:]...)
}

func (s *Reader) readBroken(r *Release, kind source.Kind, namespace string) (broken []facts.Object) {
	byOwner, err := read.Remember(&s.Controllers.workloads, kind.Name+"/"+namespace, func() (map[facts.Ref][]shortWorkload, error) {
		return s.listShort(kind, namespace)
	})
	if err != nil {
		s.Management.Note("the "+kind.Name+"s of "+r.Ref.Name, err)
	}
	for _, short := range byOwner[r.Ref] {
		object, live := workload.Examine(s.Management, short.ref, short.raw, nil)
		// A Deployment says for itself how many Pods it can spare, and when its rollout has stopped moving.
		status, isRead := object.Status.Get()
		available, progress := live.Condition("Available"), live.Condition("Progressing")
		if !isRead || available.IsTrue() && !progress.IsFalse() {
			continue
		}
		object.Rollout.UnderWay = progress.Status == "" && object.Rollout.UnderWay || progress.IsTrue() && progress.Reason != "NewReplicaSetAvailable"
		status.Changed = available.Since
		if object.Rollout.OldPodsServe = available.IsTrue(); available.IsTrue() {
			status.Changed, status.Trouble = progress.Since, read.FirstSet(status.Trouble, progress)
		}
		object.Status = facts.Known(status)
		broken = append(broken, object)
	}
	return broken
}

func (s *Reader) listShort(kind source.Kind, namespace string) (map[facts.Ref][]shortWorkload, error) {
	byOwner := map[facts.Ref][]shortWorkload{}
	query := source.Query{Kind: kind, Namespace: namespace, Labels: labelOwnerName, MayLag: true}
	return byOwner, s.Source.List(s.Context, query, func(raw []byte) error {
		if short, err := workload.MayBeBroken(raw, kind); err != nil || !short {
			return err
		}
		object, err := read.Decoded[metav1.PartialObjectMetadata](raw, nil)
		// What a controller makes for a chart's custom resource may inherit its labels, and is that controller's to judge.
		if err != nil || metav1.GetControllerOf(object) != nil || object.GetDeletionTimestamp() != nil {
			return err
		}
		owner := OwnerOf(object.GetLabels())
		ref := s.Management.Ref(kind, object.GetNamespace(), object.GetName())
		byOwner[owner] = append(byOwner[owner], shortWorkload{ref, read.WithKind(raw, kind)})
		return nil
	})
}
