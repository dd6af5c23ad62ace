package workload

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// investigate follows a Pod that is not ready to whatever its status only points at: Events, claims, Secrets or its Node.
func investigate(api read.API, unready *Pod) facts.Pod {
	pod := unready.Pod
	switch {
	case pod.Node == "":
		for _, name := range unready.claims {
			ref := api.Ref(source.PersistentVolumeClaim, pod.Ref.Namespace, name)
			if claim, unbound := ReadUnboundClaim(api, ref); unbound {
				pod.Claims = append(pod.Claims, claim)
			} else if read.Exists(api, ref).IsAbsent() {
				pod.Lacks = append(pod.Lacks, ref)
			}
		}
	case pod.LacksImage():
		pod.Event = eventOf(api, pod, saysWhyPullFailed)
		if !unknownImage.MatchString(pod.Message + pod.Event.OrZero().Message) {
			pod.LacksPullSecrets = lackedPullSecrets(api, unready)
		}
	case pod.Reason == reasonNotReady || pod.Crashes():
		pod.Event = eventOf(api, pod, saysProbeFailed)
	}
	isStarting := pod.Reason == reasonCreating || pod.Reason == string(corev1.PodPending)
	if isStarting {
		// An Event may be ahead of the status, and a probe's shows that the Pod did start.
		pod.Event = eventOf(api, pod, func(event facts.Event) bool { return event.Reason != reasonFailedScheduling && !saysProbeFailed(event) })
	}
	event, hasEvent := pod.Event.Get()
	if isStarting && hasEvent {
		pod.Reason, pod.Message = event.Reason, event.Message
	}
	if isStarting || pod.Reason == "CreateContainerConfigError" {
		pod.Lacks = append(pod.Lacks, lacks(api, unready, pod.Message)...)
	}
	if saysAttachedElsewhere(event.Message) {
		pod.HeldVolumes, pod.Holder = unready.claims, strandedHolder(api, unready)
	}
	if pod.Node != "" && !pod.CannotStart && !pod.Crashes() && len(pod.Lacks) == 0 {
		pod.DeadNode = deadNode(api, unready)
	}
	return pod
}

// eventsOf leaves out the Events of an earlier Pod of the same name, as a StatefulSet has.
func eventsOf(api read.API, pod facts.Pod) []facts.Event {
	return slices.DeleteFunc(EventsIn(api, pod.Ref.Namespace), func(event facts.Event) bool {
		return !event.IsAbout(pod.Ref) || event.At.Before(pod.Created)
	})
}

// eventOf returns the newest wanted Warning that stands against the Pod or its failing container, unless that only follows from an older one.
func eventOf(api read.API, pod facts.Pod, wanted func(facts.Event) bool) facts.Fact[facts.Event] {
	// A container that a probe keeps killing is killed again within this time.
	const killsRecur = 15 * time.Minute
	found := facts.Unknown[facts.Event]("no Event says")
	for _, warning := range standingWarnings(eventsOf(api, pod)) {
		older := found.OrZero()
		follows := saysOnlyMountTimedOut(warning) && stageFailed(older) == mounting && !saysOnlyMountTimedOut(older) ||
			older.Fatal && !warning.Fatal && warning.At.Sub(older.At) < killsRecur
		if wanted(warning) && agree(warning.Container, pod.Container) && !follows {
			found = facts.Known(warning)
		}
	}
	return found
}

// strandedHolder returns the Pod that shares a claim with this one, and cannot let go of it because its Node is dead.
func strandedHolder(api read.API, waiting *Pod) *facts.Pod {
	pods, _ := listPods(api, waiting.Ref.Namespace)
	for _, other := range pods {
		shares := slices.ContainsFunc(other.claims, func(claim string) bool { return slices.Contains(waiting.claims, claim) })
		if !shares || other.Node == "" || other.Node == waiting.Node {
			continue
		}
		if other.DeadNode = deadNode(api, &other); other.DeadNode.IsUnmet() {
			return &other.Pod
		}
	}
	return nil
}

// deadNode returns the Ready condition of the Pod's Node if the Node has failed the Pod, and not the Pod the Node, as a CNI's can.
func deadNode(api read.API, pod *Pod) facts.Condition {
	type node struct {
		Status struct {
			Conditions read.Conditions `json:"conditions"`
		} `json:"status"`
	}
	containersRun := len(pod.containers) > 0 && !slices.ContainsFunc(pod.containers, func(c corev1.ContainerStatus) bool { return !c.Ready })
	orphaned := containersRun || pod.Reason == reasonTerminating
	if !orphaned && len(pod.containers) > 0 {
		return facts.Condition{}
	}
	object, isRead := read.Get[node](api, api.Ref(source.Node, "", pod.Node)).Get()
	if !isRead && orphaned {
		// The node controller tells each Pod whose Node it has lost.
		if lost, told := eventOf(api, pod.Pod, func(event facts.Event) bool { return event.Reason == "NodeNotReady" }).Get(); told {
			return facts.Condition{Status: "Unknown", Reason: lost.Reason, Message: lost.Message, Since: lost.At}
		}
	}
	if isRead {
		if ready := object.Status.Conditions.Get(string(corev1.NodeReady)); ready.IsUnmet() && (orphaned || !ready.IsFalse() || !saysNetworkIsDown(ready.Message)) {
			return ready
		}
	}
	return facts.Condition{}
}
