package workload

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/fluxcd/cli-utils/pkg/kstatus/status"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

// Read returns the readiness of any object, and for a workload that is not ready, what lies beneath it.
func Read(api read.API, ref facts.Ref) facts.Object {
	raw, err := api.GetRaw(read.KindOf(ref), ref)
	object, _ := Examine(api, ref, raw, err)
	return object
}

// Examine is Read for an object that has been fetched. It also returns it decoded, unless the fetch failed.
func Examine(api read.API, ref facts.Ref, raw []byte, err error) (facts.Object, *Object) {
	kind := read.KindOf(ref)
	object := facts.Object{Ref: ref, HasPods: slices.ContainsFunc(PodOwners, kind.Is)}
	var live *Object
	var computed facts.Status
	if err == nil {
		live, err = decodeObject(raw, kind)
	}
	if err == nil {
		computed, err = computeStatus(raw, kind, live)
	}
	if err == nil && live.builtIn.lacksAddress() {
		computed.State, computed.Message, object.LacksAddress = inProgress, "its LoadBalancer has no address", true
	}
	switch object.Status = read.FactOf(api, ref.Full(), computed, err); {
	case object.Status.IsAbsent() || computed.State == facts.Current:
	case object.HasPods:
		examinePods(api, &object, live)
	case kind.Is(source.PersistentVolumeClaim):
		if claim, unbound := ReadUnboundClaim(api, ref); unbound {
			object.Claim = &claim
		}
	case err == nil && computed.Trouble.Message == "" && computed.Phase.Message == "":
		object.Event = LastWarning(api, ref)
	}
	return object, live
}

var inProgress = status.InProgressStatus.String()

// examinePods adds what lies beneath a workload that is not ready. live is nil if the workload itself is unread.
func examinePods(api read.API, object *facts.Object, live *Object) {
	kind := read.KindOf(object.Ref)
	pods := podsOf(api, object.Ref, live.Selector())
	if object.Status.IsPresent() {
		object.Rollout = rolloutOf(kind, &live.builtIn, pods.OrZero())
	}
	object.Pods = facts.Map(pods, func(own []Pod) []facts.Pod { return troubled(api, own) })
	if object.Status.IsPresent() && kind.Is(source.StatefulSet) {
		markLeftovers(api, live, pods.OrZero(), object.Pods.OrZero())
	}
	if object.Status.IsPresent() && kind.Is(source.Deployment) {
		markSurge(&live.builtIn, pods.OrZero(), object.Pods.OrZero())
	}
	computed := object.Status.OrZero()
	switch hasTroubled := len(object.Pods.OrZero()) > 0; {
	case object.Status.IsUnknown() && hasTroubled && !kind.Is(source.Job):
		object.Status = facts.Known(facts.Status{State: inProgress, Message: "judged by its Pods"})
	case computed.RefusesPods():
		refused := computed.Trouble
		object.Event = facts.Known(facts.Event{About: object.Ref, Warning: true, Reason: refused.Reason, Message: refused.Message, RefusedBy: refuserIn(refused.Message)})
	case computed.Trouble.IsTrue() && !hasTroubled:
		// A Job that has failed may have removed its Pods.
		window := Window{From: live.builtIn.Status.StartTime.Time, Until: api.Session.Now}
		if warning := GravestWarning(api, object.Ref, window); !warning.OrZero().IsAbout(object.Ref) {
			object.Event = warning
		}
	case object.Status.IsPresent() && !hasTroubled:
		object.Event = refusalOf(api, object.Ref)
	}
}

// refusalOf returns the Event that says why a workload's Pods are refused, unless one has been created since.
func refusalOf(api read.API, owner facts.Ref) facts.Fact[facts.Event] {
	last := LastEvent(api, owner.Namespace, func(event facts.Event) bool {
		return isNamedAfter(event.About, owner) && (event.Reason == reasonFailedCreate || event.Reason == "SuccessfulCreate")
	})
	if !last.OrZero().Warning {
		return facts.Unknown[facts.Event]("no Event says")
	}
	return last
}

// ReadContainer is Read for a Deployment of which one container matters. That may run while another makes the Pod unready.
func ReadContainer(api read.API, deployment facts.Ref, container string) (object facts.Object, runs facts.Fact[bool]) {
	raw, err := api.GetRaw(source.Deployment, deployment)
	object, live := Examine(api, deployment, raw, err)
	runs = facts.Map(podsOf(api, deployment, live.Selector()), func(pods []Pod) (anyRuns bool) {
		for i := range pods {
			pod := &pods[i]
			at := slices.IndexFunc(pod.containers, func(c corev1.ContainerStatus) bool { return c.Name == container })
			anyRuns = anyRuns || pod.Ready || at >= 0 && pod.containers[at].Ready && deadNode(api, pod).Status == ""
			if at >= 0 && !pod.containers[at].Ready && !pod.InInit {
				pod.explain(corev1.PodStatus{ContainerStatuses: pod.containers[at : at+1]})
			}
		}
		object.Pods = facts.Known(troubled(api, pods))
		return anyRuns
	})
	return object, runs
}
