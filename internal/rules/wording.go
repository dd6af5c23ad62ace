package rules

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/report"
)

// ObjectOf converts a reference for the report.
func ObjectOf(ref facts.Ref) report.Object {
	return report.Object{Cluster: string(ref.Site.Role), Kind: ref.Kind, Namespace: ref.Namespace, Name: ref.Name}
}

// Count gives "1 Machine" or "2 Machines".
func Count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Age says how long ago something was, as kubectl does.
func (c *Case) Age(since time.Time) string { return duration.HumanDuration(max(0, c.Now.Sub(since))) }

func fewOf(names []string) string {
	const shown = 3
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}

func fault(subject facts.Ref, since time.Time, format string, arguments ...any) Observation {
	return Observation{Since: since, Finding: report.Finding{
		Severity: report.Error, Subject: ObjectOf(subject), Summary: fmt.Sprintf(format, arguments...),
	}}
}

func one(o Observation) []Observation { return []Observation{o} }

// saw adds evidence, unless there is nothing to say.
func (o *Observation) saw(ref facts.Ref, field, observed string) {
	if observed != "" && !ref.IsZero() {
		o.Evidence = append(o.Evidence, report.Evidence{Object: ObjectOf(ref), Field: field, Observed: observed})
	}
}

func (o *Observation) next(description, command string) {
	o.NextSteps = append(o.NextSteps, report.Step{Description: description, Command: command})
}

// blocksIf makes it a warning when it holds nothing up today.
func (o *Observation) blocksIf(blocks bool) {
	if !blocks {
		o.Severity = report.Warning
	}
}

func (o *Observation) sawPods(pods []facts.Pod) {
	seen := map[string]bool{}
	for _, pod := range pods {
		if !seen[pod.Reason] {
			seen[pod.Reason] = true
			o.saw(pod.Ref, "status", pod.Trouble())
		}
		for _, lacked := range pod.Lacks {
			if !seen[lacked.Full()] {
				seen[lacked.Full()] = true
				o.saw(lacked, "", "does not exist")
			}
		}
	}
}

func (o *Observation) sawFailure(r *facts.Release) {
	o.saw(r.Ref, "status.conditions["+r.Failure.Condition+"]", r.Failure.Message)
}

func (o *Observation) sawJob(job facts.Job) {
	o.saw(job.Ref, "status", jobState(job))
	o.sawPods(job.Pods)
}

func jobState(job facts.Job) string {
	switch {
	case job.Failed.IsTrue():
		return facts.Explain("failed", job.Failed.Text())
	case job.Complete.IsTrue():
		return "completed"
	case job.Refusal != "":
		return "cannot create its Pod: " + job.Refusal
	case job.CannotStart():
		return "cannot start: " + job.Pods[0].Reason
	}
	return "is still running"
}

// kubectl aims a command at whichever cluster holds the object.
func (c *Case) kubectl(ref facts.Ref, arguments ...string) string {
	switch ref.Site.Role {
	case facts.InTenant:
		return c.Shell.InTenant(c.Tenant, ref.Namespace, arguments...)
	case facts.InRemote:
		for _, release := range c.Releases() {
			if kubeconfig := release.Kubeconfig; kubeconfig != nil && strings.HasSuffix(ref.Site.ID, " "+kubeconfig.Ref.Path()) {
				return c.Shell.Through(kubeconfig.Ref, cmp.Or(kubeconfig.Key, "value"), ref.Namespace, arguments...)
			}
		}
		return ""
	}
	return c.Shell.Kubectl(ref.Namespace, arguments...)
}

func (c *Case) describe(ref facts.Ref) string {
	return c.kubectl(ref, "describe", ref.Type(), ref.Name)
}

// lookAtPod suggests the log of a container that ran, and the Events of one that could not.
func (c *Case) lookAtPod(o *Observation, pod facts.Pod) {
	switch {
	case len(pod.Lacks) > 0:
		o.next(fmt.Sprintf("Create %s, or correct the chart's reference to it.", pod.Lacks[0].Full()), "")
	case strings.Contains(pod.Reason, "Image"):
		o.next("Correct the image's name or tag, or the access to its registry.", c.describe(pod.Ref))
	case pod.Container == "" || pod.CannotStart || pod.Reason == "ContainerCreating" || pod.Reason == "FailedMount":
		o.next("See why the Pod does not start.", c.describe(pod.Ref))
	default:
		o.next("Read the container's log.", c.kubectl(pod.Ref, "logs", pod.Ref.Name, "-c", pod.Container, "--tail=50"))
	}
}

func (c *Case) lookAtJob(o *Observation, job facts.Job) {
	if len(job.Pods) > 0 {
		c.lookAtPod(o, job.Pods[0])
		return
	}
	o.next("See what became of the Job's Pods.", c.describe(job.Ref))
}

// reapply forces an upgrade of the release that made the pool.
func (c *Case) reapply(pool *facts.Pool) string {
	return c.Shell.Reconcile(cmp.Or(pool.Owner, c.Release.Ref), "--force")
}

func (c *Case) disableWait(release facts.Ref) string {
	return c.Shell.Patch(release, `{"spec":{"install":{"disableWait":true},"upgrade":{"disableWait":true}}}`)
}

// editHint says where a release's settings really live.
func (c *Case) editHint() string {
	if c.Tenant != nil {
		return " Updating the Cozystack app rewrites the release's spec."
	}
	return " Change it where the HelmRelease is defined, or the edit will be reverted."
}

// eventsOf is for objects that are gone, and for releases, whose description would print their values.
func (c *Case) eventsOf(ref facts.Ref) string {
	return c.kubectl(ref, "get", "events", "--field-selector", "involvedObject.name="+ref.Name)
}
