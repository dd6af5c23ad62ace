package kube

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"time"

	"k8s.io/utils/ptr"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Pod is a Pod as it was listed. It has no Problem until it is checked.
type Pod struct {
	facts.Pod
	Labels labels.Set
	// Owner is what made it. For a ReplicaSet's Pod, that is the Deployment.
	Owner facts.Ref
	// ReadySince is zero while it is not ready.
	ReadySince time.Time

	// started is when the first of its running containers did.
	started time.Time
	// finished marks a Pod that has succeeded, or is shutting down in good time.
	finished bool
	// failed marks a Pod that has ended for good.
	failed bool
	// replaced marks a failed Pod that is only left for people to look at. Its owner makes another at once, so it
	// counts only while it is new and its owner's latest.
	replaced bool
	// object is nil for a Pod that is fine, as nearly all are.
	object *corev1.Pod
}

// placedObject has the Node of an object that is a Pod.
type placedObject struct {
	read.Object
	Spec struct {
		NodeName string `json:"nodeName"`
	} `json:"spec"`
}

// podSummary is enough of a Pod to tell whether it is fine.
type podSummary struct {
	placedObject
	Status corev1.PodStatus `json:"status"`
}

// ownerIn returns the object's controller, else its first owner, else the zero Ref.
func ownerIn(m *read.Metadata, clusterID facts.ClusterID) facts.Ref {
	if len(m.Owners) == 0 {
		return facts.Ref{}
	}
	owner := facts.Prefer(m.Owners, func(owner metav1.OwnerReference) bool { return ptr.Deref(owner.Controller, false) })
	// A Deployment names a ReplicaSet after itself and a hash, so the ReplicaSet need not be read.
	if hash := strings.LastIndex(owner.Name, "-"); owner.Kind == source.ReplicaSet.Name && hash > 0 {
		owner.Kind, owner.Name = source.Deployment.Name, owner.Name[:hash]
	}
	group := source.Reference{APIVersion: owner.APIVersion}.Group()
	return read.RefIn(clusterID, source.KindOf(group, "", owner.Kind), m.Namespace, owner.Name)
}

// isOverdue reports whether a Pod should have gone. Its deletion timestamp already allows for the grace period.
func isOverdue(deleted *metav1.Time, now time.Time) bool {
	const timeToReport = 15 * time.Second
	return deleted != nil && now.Sub(deleted.Time) > timeToReport
}

func decodePod(api read.API, raw []byte) (*Pod, error) {
	summary, err := read.Decode[podSummary](raw)
	if err != nil {
		return nil, err
	}
	meta, status, now := &summary.Metadata, &summary.Status, api.Session.Now
	overdue := isOverdue(meta.Deleted, now)
	pod := &Pod{
		Pod:    facts.Pod{Ref: api.Ref(source.Pod, meta.Namespace, meta.Name), Created: meta.Created.Time, Node: summary.Spec.NodeName},
		Labels: meta.Labels, Owner: ownerIn(meta, api.ClusterID), failed: status.Phase == corev1.PodFailed,
		finished: status.Phase == corev1.PodSucceeded || meta.Deleted != nil && !overdue,
	}
	pod.PerNode = pod.Owner.Kind == source.DaemonSet.Name
	if ready := podCondition(status, corev1.PodReady); ready.IsTrue() && !overdue {
		pod.Ready, pod.ReadySince = true, ready.Since
	}
	for _, container := range containersOf(status) {
		pod.Restarts += int(container.RestartCount)
		pod.CrashLoops = pod.CrashLoops || crashLoops(container, now)
		if running := container.State.Running; running != nil {
			pod.started = facts.Earliest(pod.started, running.StartedAt.Time)
		}
		if ended := lastFailure(container); ended != nil && !ended.FinishedAt.Time.Before(pod.LastExit.At) {
			pod.LastExit = exitOf(container.Name, ended)
		}
	}
	if pod.finished || pod.Ready && !pod.CrashLoops {
		return pod, nil
	}
	if pod.object, err = read.Decode[corev1.Pod](raw); err == nil {
		pod.object.ManagedFields, pod.object.Annotations = nil, nil
	}
	return pod, err
}

// podIndex has the Pods of a namespace that have not finished.
type podIndex struct {
	all    []*Pod
	byName map[string]*Pod
	// byOwner has those without an owner under the zero Ref. Each list is sorted by name.
	byOwner map[facts.Ref][]*Pod
	// byClaim has only the Pods that are not fine, and have not failed.
	byClaim map[string][]*Pod
	// listed is unknown if there may be more Pods than these.
	listed facts.Existence
}

// podsIn lists a namespace's Pods, or all of them if it is empty.
func podsIn(api read.API, namespace string) *podIndex {
	query := source.Pod.In(namespace)
	decode := func(raw []byte) (*Pod, error) { return decodePod(api, raw) }
	index, err := read.ListInto(api, query, decode, func(pods []*Pod) podIndex {
		index := podIndex{byName: map[string]*Pod{}, byOwner: map[facts.Ref][]*Pod{}, byClaim: map[string][]*Pod{}}
		index.all = slices.DeleteFunc(pods, func(pod *Pod) bool { return pod.finished })
		slices.SortStableFunc(index.all, func(a, b *Pod) int {
			return cmp.Or(cmp.Compare(a.Ref.Namespace, b.Ref.Namespace), cmp.Compare(a.Ref.Name, b.Ref.Name))
		})
		newest := map[facts.Ref]time.Time{}
		for _, pod := range index.all {
			index.byName[pod.Ref.Name], index.byOwner[pod.Owner] = pod, append(index.byOwner[pod.Owner], pod)
			newest[pod.Owner] = facts.Latest(newest[pod.Owner], pod.Created)
		}
		for _, pod := range index.all {
			if pod.failed {
				pod.replaced = pod.isOldFailure(api.Session.Now) || pod.Created.Before(newest[pod.Owner])
				continue
			}
			for _, claim := range claimsOf(pod.object) {
				index.byClaim[claim] = append(index.byClaim[claim], pod)
			}
		}
		return index
	})
	index.listed = read.FactOf(api, read.DescribeList(query), struct{}{}, err)
	return &index
}

// pods are those in the namespace of the object that is being checked.
func (c *context) pods() *podIndex { return podsIn(c.api, c.ref.Namespace) }

// podsOf returns the Pods that an object owns, without the failed ones that it has replaced.
func podsOf(api read.API, owner facts.Ref, selector *metav1.LabelSelector) []*Pod {
	index := podsIn(api, owner.Namespace)
	owned := slices.Clone(index.byOwner[owner])
	// A Pod without an owner is known by its labels and its name. Some saved input has lost its owner references.
	matches, err := metav1.LabelSelectorAsSelector(cmp.Or(selector, &metav1.LabelSelector{}))
	for _, orphan := range withPrefix(index.byOwner[facts.Ref{}], facts.GeneratedPrefix(owner.Name), (*Pod).name) {
		if err == nil && matches.Matches(orphan.Labels) && isNamedAfter(orphan.Ref, owner) {
			owned = append(owned, orphan)
		}
	}
	if owner.Kind == source.Job.Name {
		return owned
	}
	return slices.DeleteFunc(owned, func(pod *Pod) bool { return pod.replaced })
}

func (p *Pod) name() string { return p.Ref.Name }

// withPrefix returns the items whose names begin with the prefix. The items must be sorted by name.
func withPrefix[T any](sorted []T, prefix string, name func(T) string) []T {
	from := sorted[sort.Search(len(sorted), func(at int) bool { return name(sorted[at]) >= prefix }):]
	return from[:sort.Search(len(from), func(at int) bool { return !strings.HasPrefix(name(from[at]), prefix) })]
}

// isOldFailure reports whether a Pod failed too long ago, or too far from any owner, to say how things stand now.
func (p *Pod) isOldFailure(now time.Time) bool {
	return p.failed && (p.Owner.IsZero() || now.Sub(p.Created) > EventLifetime)
}

// FindPods returns the wanted Pods of a namespace, or of all if it is empty, each with its problem.
// Failed Pods are left out if they were replaced, or are a Job's. Of an incomplete list, it returns what there is.
func FindPods(api read.API, namespace string, wanted func(*Pod) bool) facts.Fact[facts.Pods] {
	return newContext(api, facts.Ref{}).findPods(namespace, wanted)
}

func (c *context) findPods(namespace string, wanted func(*Pod) bool) facts.Fact[facts.Pods] {
	index := podsIn(c.api, namespace)
	found := slices.DeleteFunc(slices.Clone(index.all), func(pod *Pod) bool {
		return pod.replaced || pod.failed && pod.Owner.Kind == source.Job.Name || !wanted(pod)
	})
	if len(found) > 0 {
		return facts.Known(c.checkAll(found))
	}
	return facts.Map(index.listed, func(struct{}) facts.Pods { return nil })
}

// PodsOf is FindPods for one workload.
func PodsOf(api read.API, workload facts.Ref) facts.Pods {
	return newContext(api, facts.Ref{}).checkAll(podsOf(api, workload, nil))
}

// EveryPodOf is PodsOf with the failed Pods too, which are all that is left of an owner's earlier runs.
func EveryPodOf(api read.API, owner facts.Ref) facts.Pods {
	return newContext(api, facts.Ref{}).checkAll(podsIn(api, owner.Namespace).byOwner[owner])
}

func (c *context) checkAll(pods []*Pod) facts.Pods {
	return facts.MapSlice(pods, func(pod *Pod) facts.Pod {
		withProblem := pod.Pod
		withProblem.Problem = c.checkListed(pod)
		return withProblem
	})
}

// checkListed returns the problem of a Pod that this object needs.
func (c *context) checkListed(pod *Pod) *facts.Problem {
	if pod.object == nil || c.isChecking(pod.Ref) {
		return nil
	}
	return checkPod(c.child(pod.Ref), pod.object).done()
}

// OwnerOf returns what made a Pod, or the zero Ref if that Pod is gone or unread.
func OwnerOf(api read.API, pod facts.Ref) facts.Ref {
	return cmp.Or(podsIn(api, pod.Namespace).byName[pod.Name], &Pod{}).Owner
}
