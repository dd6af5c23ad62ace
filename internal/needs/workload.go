package needs

import (
	"cmp"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// The details beneath any workload: a hook's, an add-on's, a control plane's or a VM's.
var (
	// Available is for a workload that something else stands on, as a control plane does on its Deployment.
	Available = Key[facts.Object]{Aspect: "Available", Detail: true}
	Completed = Key[facts.Job]{Aspect: "Completed", Detail: true}
	PodReady  = Key[facts.Pod]{Aspect: "PodReady", Detail: true}
	// Exists is for a Secret or ConfigMap that a Pod cannot start without.
	Exists = Key[facts.Ref]{Aspect: "Exists", Detail: true}
	// NodeUp is for the Node that a Pod is on, where that is no worker of a tenant.
	NodeUp = Key[facts.Pod]{Aspect: "NodeUp", Detail: true}
	// Unwarned is for an Event that says what no object does, or that has outlived its object.
	Unwarned = Key[facts.Event]{Aspect: "Unwarned", Detail: true}
	Bound    = Key[facts.Claim]{Aspect: "Bound", Detail: true}
)

// Details have no clock unless it must outlive the retries of the need above them.
var undated time.Time

// workload is nil unless the object is known not to be ready.
func (b *builder) workload(object facts.Object) *cause.Need {
	if !object.Blocks() {
		return nil
	}
	need := unmet(b, Available, object.Ref, object, undated, objectWord(object))
	need.WaitFor(b.pods(object.Pods.OrZero())...)
	need.WaitFor(b.beneath(object))
	once(b, Available, object.Ref, func() *cause.Need { return need })
	return need
}

// beneath is what holds up an object other than its Pods.
func (b *builder) beneath(object facts.Object) *cause.Need {
	if object.Claim != nil {
		return b.claim(*object.Claim)
	}
	need := b.warning(object.Event)
	// A Deployment says so in a condition of its own.
	if status := object.Status.OrZero(); need != nil && status.RefusesPods() {
		need.Says = condition(object.Ref, status.Trouble)
	}
	return need
}

func (b *builder) warning(fact facts.Fact[facts.Event]) *cause.Need {
	warning, survives := fact.Get()
	if !survives {
		return nil
	}
	return unmet(b, Unwarned, warning.About, warning, undated, event(warning))
}

// objectWord is for an object that was read, or shown not to exist.
func objectWord(object facts.Object) cause.Word {
	status, exists := object.Status.Get()
	switch {
	case !exists:
		return notFound(object.Ref)
	case status.Trouble.Status != "":
		return condition(object.Ref, status.Trouble)
	case status.Phase.Name != "":
		return cause.Word{Object: object.Ref, Field: status.Phase.Field, Reason: status.Phase.Name, Message: status.Phase.Message}
	}
	return cause.Word{Object: object.Ref, Field: "kstatus", Reason: status.State, Message: status.Message}
}

func (b *builder) job(job facts.Job) *cause.Need {
	says := cause.Word{Message: "is still running", Label: "JobRunning"}
	switch {
	case job.Complete.IsTrue():
		return nil
	case job.Failed.IsTrue():
		says = condition(job.Ref, job.Failed)
	case job.Refusal.IsPresent():
		says = event(job.Refusal.OrZero())
	}
	need := unmet(b, Completed, job.Ref, job, undated, says)
	need.WaitFor(b.pods(job.Pods)...)
	need.WaitFor(b.warning(job.Refusal))
	return need
}

func (b *builder) pods(pods []facts.Pod) []*cause.Need {
	needs := make([]*cause.Need, len(pods))
	for i, pod := range pods {
		needs[i] = b.pod(pod)
	}
	return needs
}

func (b *builder) pod(pod facts.Pod) *cause.Need {
	return b.podLacking(pod, func(facts.Ref) *cause.Need { return nil })
}

// podLacking asks maker for the need of whatever should make each object that the Pod lacks.
func (b *builder) podLacking(pod facts.Pod, maker func(lacked facts.Ref) *cause.Need) *cause.Need {
	need := unmet(b, PodReady, pod.Ref, pod, undated, podWord(pod))
	// Whatever stopped it may have been put right in the revision that it stands in the way of.
	if pod.OldRevision != "" && !pod.DeadNode.IsUnmet() && len(pod.Claims) == 0 {
		return need
	}
	if pod.DeadNode.IsUnmet() {
		node := facts.Ref{Site: pod.Ref.Site, Kind: "Node", Name: pod.Node}
		says := condition(node, pod.DeadNode)
		if pod.DeadNode.Type == "" {
			says.Object, says.Field = pod.Ref, "Event"
		}
		need.WaitFor(unmet(b, NodeUp, node, pod, undated, says))
	}
	if pod.Holder != nil {
		need.WaitFor(b.pod(*pod.Holder))
	}
	for _, lacked := range pod.Lacks {
		missing := unmet(b, Exists, lacked, lacked, undated, notFound(lacked))
		missing.WaitFor(maker(lacked))
		need.Add(cause.Wait{On: missing, Kind: report.Needs, Because: "needs " + lacked.String(), Evidence: missing.Says})
	}
	for _, claim := range pod.Claims {
		// Such a claim waits for the Pod, and not the Pod for it, until its provisioner has said otherwise.
		if !claim.Class.OrZero().WaitsForConsumer || claim.Event.OrZero().Warning {
			need.WaitFor(b.claim(claim))
		}
	}
	return need
}

func podWord(pod facts.Pod) cause.Word {
	word := cause.Word{Field: "status", Reason: pod.Reason, Message: pod.Message}
	switch warning, warned := pod.Event.Get(); {
	case pod.LastExit.Reason == "OOMKilled" && pod.HasLog:
		word.Label = pod.LastExit.Reason
	case warned && !pod.LacksImage() && !pod.Crashes():
		word = event(warning)
	}
	return word
}

func (b *builder) claim(claim facts.Claim) *cause.Need {
	says := cause.Word{Field: "status.phase", Message: "Pending", Label: "ClaimPending"}
	if last, survives := claim.Event.Get(); survives {
		says = event(last)
	}
	return unmet(b, Bound, claim.Ref, claim, undated, says)
}

// troubledSince outlasts the moments for which a crashing Pod is ready, each of which resets its conditions.
func troubledSince(pod facts.Pod) time.Time {
	// The kubelet reaches its longest back-off after this many crashes in a row.
	const longestBackOff, crashesToReachIt = 5 * time.Minute, 6
	since := cmp.Or(pod.UnreadySince, pod.Created)
	if pod.Reason == "CrashLoopBackOff" && pod.Restarts > crashesToReachIt && !pod.LastExit.At.IsZero() {
		since = facts.Earliest(since, facts.Latest(pod.Created, pod.LastExit.At.Add(-2*longestBackOff)))
	}
	return since
}
