package collect

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fluxcd/cli-utils/pkg/kstatus/status"
	"github.com/go-json-experiment/json/jsontext"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/source"
)

var (
	podOwners = []source.Kind{source.Deployment, source.StatefulSet, source.DaemonSet, source.Job, source.Pod}
	// likelyBlockers are read even when a tenant's missing workers already explain the wait.
	likelyBlockers = append([]source.Kind{source.HelmRelease, source.MachineDeployment}, podOwners...)
	// nameable are the kinds that can be found from a message, which gives no API group.
	nameable = append([]source.Kind{source.PersistentVolumeClaim, source.Service}, likelyBlockers...)
)

type candidate struct {
	kind       source.Kind
	ref        facts.Ref
	makesToken bool
}

func among(kinds []source.Kind, kind source.Kind) bool { return slices.ContainsFunc(kinds, kind.Is) }

func isCustom(kind source.Kind) bool {
	return strings.Contains(kind.Group, ".") && !strings.HasSuffix(kind.Group, ".k8s.io")
}

// readAwaited reads the live state of the objects that Helm's wait can hang on.
func readAwaited(p place, r *release, attempt facts.Fact[*record], thorough bool) []facts.Object {
	attempted, recorded := attempt.Get()
	action := r.ActionOf(facts.Map(attempt, func(r *record) facts.Record { return r.Record }).OrZero())
	if r.Deleting() || !action.Waits || !r.Failure.Is(facts.FailedWaiting) && (!recorded || !attempted.Pending()) {
		return nil
	}
	var candidates []candidate
	if recorded {
		candidates = waitedFor(p, r, attempted, action, thorough)
	} else {
		for _, named := range r.Failure.Named {
			ref := resolveNamed(p, r, named)
			candidates = append(candidates, candidate{kindOf(ref), ref, isTokenJob(ref.Name, nil)})
		}
	}
	objects := make([]facts.Object, len(candidates))
	var reads sync.WaitGroup
	for i, c := range candidates {
		if !recorded && !among(nameable, c.kind) {
			objects[i] = facts.Object{Ref: c.ref}
			continue
		}
		where := p
		where.optional = p.optional || !among(likelyBlockers, c.kind)
		reads.Go(func() { objects[i] = readObject(where, r, c) })
	}
	reads.Wait()
	return objects
}

func waitedFor(p place, r *release, attempted *record, action facts.Action, thorough bool) []candidate {
	// Helm 3 has only the legacy wait. A message that names objects, or an inventory, shows a newer controller.
	byHelm3 := attempted.byHelm3 && !r.trouble.hasInventory && (r.Failure == nil || len(r.Failure.Named) == 0)
	var candidates []candidate
	for _, object := range attempted.manifest {
		kind := kindIn(object)
		ref := p.ref(kind, cmp.Or(object.Namespace, r.TargetNamespace), object.Name)
		waited := among(podOwners, kind) || kind.Is(source.PersistentVolumeClaim) || isCustom(kind) && !r.LegacyWait && !byHelm3
		if kind.Is(source.Job) && !action.WaitsForJobs {
			continue
		}
		if waited && (thorough || among(likelyBlockers, kind)) || r.Failure.Is(facts.FailedWaiting) && r.Failure.Names(ref) && !r.LegacyWait {
			candidates = append(candidates, candidate{kind, ref, makesToken(object)})
		}
	}
	return candidates
}

func resolveNamed(p place, r *release, named facts.Ref) facts.Ref {
	kind := source.Kind{Name: named.Kind}
	if at := slices.IndexFunc(nameable, func(k source.Kind) bool { return k.Name == named.Kind }); at >= 0 {
		kind = nameable[at]
	}
	return p.ref(kind, cmp.Or(named.Namespace, r.TargetNamespace), named.Name)
}

func readObject(p place, r *release, c candidate) facts.Object {
	object := facts.Object{Ref: c.ref, HasPods: among(podOwners, c.kind), MakesToken: c.makesToken}
	switch {
	case c.kind.Is(source.HelmRelease) && p.site == facts.Management:
		if child, found := p.session.group(c.ref.Namespace).byName[c.ref.Name]; found {
			return p.session.childRelease(child)
		}
	case slices.Contains(r.trouble.judgedByCEL, c.kind.Name):
		object.Status = unread[facts.Status](p.detail(), c.ref.Full(), errors.New("healthCheckExprs decide its readiness, and only Flux evaluates them"))
		return object
	}
	raw, err := p.fetchOnce(c.kind, c.ref)
	live, err := decoded[workload](raw, err)
	var computed facts.Status
	if err == nil {
		computed, err = computeStatus(raw, c.kind, live)
	}
	// In v1beta2 a pool has no Ready condition for kstatus to see. If Flux timed out on it all the same, it blocks until it is available.
	if err == nil && c.kind.Is(source.MachineDeployment) && r.Failure.Names(c.ref) && live.Status.Conditions.get("Available").IsFalse() {
		computed.State = status.InProgressStatus.String()
	}
	object.Status = factOf(p, c.ref.Full(), computed, err)
	if object.Status.IsAbsent() && c.kind.Is(source.Job) {
		object.Status = facts.Known(facts.Status{State: facts.Current, Message: "removed after it finished"})
	}
	if object.HasPods && (object.Status.IsUnknown() || object.Status.IsPresent() && object.Blocks()) {
		object.Pods = troubledPods(p, c.ref, live.selector())
		if object.Status.IsUnknown() && len(object.Pods.OrZero()) > 0 && !c.kind.Is(source.Job) {
			object.Status = facts.Known(facts.Status{State: status.InProgressStatus.String(), Message: "judged by its Pods"})
		}
	}
	return object
}

// childRelease applies kstatus's rules for custom resources to a release that is already reduced.
func (s *session) childRelease(child *release) facts.Object {
	computed := facts.Status{State: status.InProgressStatus.String(), Message: child.Ready.Text(), Changed: child.Ready.Since}
	switch {
	case child.undecodable != nil:
		return facts.Object{Ref: child.Ref, Status: unread[facts.Status](s.management, child.Ref.Full(), child.undecodable)}
	case child.Deleting():
		computed.State = status.TerminatingStatus.String()
	case child.Settled():
		computed.State = facts.Current
	case child.Stalled.IsTrue():
		computed.State = status.FailedStatus.String()
	}
	if computed.State != facts.Current {
		s.mu.Lock()
		s.entry.awaited = append(s.entry.awaited, child.entry)
		s.mu.Unlock()
	}
	return facts.Object{Ref: child.Ref, Status: facts.Known(computed), Release: &child.Release}
}

// workload is what is read from an object of any kind besides its kstatus.
type workload struct {
	Spec struct {
		Selector jsontext.Value `json:"selector"`
	} `json:"spec"`
	Status struct {
		Conditions looseConditions `json:"conditions"`
	} `json:"status"`
}

func (w *workload) selector() *metav1.LabelSelector {
	var selector metav1.LabelSelector
	if w == nil || source.Decode(w.Spec.Selector, &selector) != nil || len(selector.MatchLabels)+len(selector.MatchExpressions) == 0 {
		return nil
	}
	return &selector
}

func computeStatus(raw []byte, kind source.Kind, live *workload) (facts.Status, error) {
	var object unstructured.Unstructured
	if object.UnmarshalJSON(raw) != nil {
		return facts.Status{}, errors.New("it is not a valid object")
	}
	result, err := status.Compute(&object)
	if err != nil {
		return facts.Status{}, errors.New("kstatus cannot read its status")
	}
	computed := facts.Status{State: result.Status.String(), Message: result.Message}
	var changed time.Time
	for _, condition := range live.Status.Conditions {
		changed = facts.Latest(changed, condition.LastTransitionTime.Time, condition.LastUpdateTime.Time)
	}
	computed.Changed = facts.Latest(changed, object.GetCreationTimestamp().Time)
	conditions := live.Status.Conditions
	if refused := conditions.get("ReplicaFailure"); refused.IsTrue() {
		computed.Message = refused.Text()
	}
	// Plain kstatus is content once a Job has started. Flux waits for it to complete.
	if kind.Is(source.Job) && computed.State == facts.Current && !conditions.get("Complete").IsTrue() {
		computed.State = status.InProgressStatus.String()
	}
	return computed, nil
}
