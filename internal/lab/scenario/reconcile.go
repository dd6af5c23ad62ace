package scenario

import (
	"fmt"
	"slices"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The methods in this file replay what helm-controller does to a release. Call them in the order
// in which things happened, after any edits to the spec.

const (
	actionInstall  = "install"
	actionUpgrade  = "upgrade"
	actionRollback = "rollback"

	statusDeployed     = "deployed"
	statusFailed       = "failed"
	statusSuperseded   = "superseded"
	statusUninstalling = "uninstalling"
	statusUninstalled  = "uninstalled"

	conditionReady       = "Ready"
	conditionReconciling = "Reconciling"
	conditionStalled     = "Stalled"

	maxHistory = 5
)

// Revision is one of Helm's records.
type Revision struct {
	Number         int
	Action, Status string
	// Age dates the start of the action.
	Age   time.Duration
	Error string
	// Hook names the hook that is running, or that failed.
	Hook string
}

// Create forgets the release's past: it was created at age, and no controller has seen it.
func (r *Release) Create(age time.Duration) *Release {
	r.Age, r.Revisions, r.Status = age, nil, helmv2.HelmReleaseStatus{ObservedGeneration: -1}
	for _, workload := range r.Workloads {
		workload.Age = age
	}
	return r
}

// Await leaves the release held up by an input since age.
func (r *Release) Await(age time.Duration, reason, message string) *Release {
	r.set(conditionReconciling, metav1.ConditionTrue, "Progressing", "Fulfilling prerequisites", age)
	r.set(conditionReady, metav1.ConditionFalse, reason, message, age)
	return r
}

// AwaitRelease makes the release depend on another that has not been ready since its creation.
func (r *Release) AwaitRelease(other *Release) *Release {
	if !slices.ContainsFunc(r.Spec.DependsOn, func(d helmv2.DependencyReference) bool { return d.Name == other.Name }) {
		r.DependOn(other)
	}
	return r.Await(r.Age, helmv2.DependencyNotReadyReason, fmt.Sprintf("dependency '%s/%s' is not ready", other.Namespace, other.Name))
}

// Run starts an install or upgrade that has not ended. Released keeps the previous outcome.
func (r *Release) Run(age time.Duration) *Release {
	action := r.nextAction()
	r.store(Revision{Action: action, Status: "pending-" + action, Age: age})
	message := fmt.Sprintf("Running '%s' action with timeout of %s", action, r.timeout())
	r.set(conditionReconciling, metav1.ConditionTrue, "Progressing", message, age)
	r.set(conditionReady, metav1.ConditionUnknown, "Progressing", message, age)
	return r
}

// Hang leaves a changed release in a reconciliation that began at age, and never reached Helm.
func (r *Release) Hang(age time.Duration) *Release {
	r.Edited().set(conditionReconciling, metav1.ConditionTrue, "Progressing", "Fulfilling prerequisites", age)
	r.set(conditionReady, metav1.ConditionUnknown, "Progressing", "reconciliation in progress", age)
	return r
}

// RunHook is Run, once Helm has reached a hook.
func (r *Release) RunHook(age time.Duration, hook string) *Release {
	r.Run(age).latest().Hook = hook
	return r
}

// Succeed completes an install or upgrade.
func (r *Release) Succeed(age time.Duration) *Release {
	action := r.nextAction()
	r.deploy(action, age)
	r.Status.Conditions, r.Status.ObservedGeneration = nil, r.generation()
	r.Status.Failures, r.Status.InstallFailures, r.Status.UpgradeFailures = 0, 0, 0
	reason := map[string]string{actionInstall: helmv2.InstallSucceededReason, actionUpgrade: helmv2.UpgradeSucceededReason}[action]
	r.conclude(metav1.ConditionTrue, reason, fmt.Sprintf("Helm %s succeeded for release %s", action, r.describe(r.latest().Number)), age)
	return r
}

// Fail ends, at age, an install or upgrade that stored a revision.
func (r *Release) Fail(age time.Duration, failure Failure) *Release {
	action := r.nextAction()
	r.store(Revision{Action: action, Status: statusFailed, Age: min(age+r.duration(failure), r.Age), Error: failure.Error, Hook: failure.Hook})
	if action == actionInstall {
		r.Status.InstallFailures++
	} else {
		r.Status.UpgradeFailures++
	}
	return r.report(action, age, failure)
}

// FailEarly ends an action before Helm stored anything, as a render error does.
func (r *Release) FailEarly(age time.Duration, failure Failure) *Release {
	r.noteAttempt(r.nextAction())
	return r.report(r.nextAction(), age, failure)
}

// KeepFailing selects RetryOnFailure and fails every attempt since age. The last has just ended.
func (r *Release) KeepFailing(age time.Duration, failure Failure) *Release {
	return r.failRepeatedly(age, retryInterval/3, failure)
}

// KeepTrying is KeepFailing, seen in the middle of the next attempt.
func (r *Release) KeepTrying(age time.Duration, failure Failure) *Release {
	elapsed := r.timeout() / 4
	return r.failRepeatedly(age, elapsed+retryInterval, failure).Run(elapsed)
}

func (r *Release) failRepeatedly(since, last time.Duration, failure Failure) *Release {
	r.retryOnFailure()
	period := r.duration(failure) + retryInterval
	for remaining := max(int((since-last)/period), 1) - 1; remaining >= 0; remaining-- {
		r.Fail(last+time.Duration(remaining)*period, failure)
	}
	return r
}

// GiveUp stalls the release after its last failure, as the default strategy does.
func (r *Release) GiveUp() *Release {
	attempts := r.Status.InstallFailures + r.Status.UpgradeFailures
	return r.stall("RetriesExceeded", fmt.Sprintf("Failed to %s after %d attempt(s)", r.Status.LastAttemptedReleaseAction, attempts))
}

// FindNoRollbackTarget stalls a failed upgrade that has no good revision to return to.
func (r *Release) FindNoRollbackTarget() *Release {
	r.Spec.Upgrade.Remediation = &helmv2.UpgradeRemediation{Retries: 2}
	return r.stall("MissingRollbackTarget", "Failed to perform remediation: missing target release for rollback: cannot remediate failed release")
}

// RollBack remediates a failed upgrade. Ready then tells of the rollback, and only Released of the fault.
func (r *Release) RollBack() *Release {
	r.Spec.Upgrade.Remediation = &helmv2.UpgradeRemediation{RemediateLastFailure: new(true)}
	target := r.Revisions[slices.IndexFunc(r.Revisions, Revision.deployed)].Number
	age := r.readyAge()
	r.deploy(actionRollback, age)
	message := fmt.Sprintf("Helm rollback to previous release %s succeeded", r.describe(target))
	r.set(helmv2.RemediatedCondition, metav1.ConditionTrue, helmv2.RollbackSucceededReason, message, age)
	r.set(conditionReady, metav1.ConditionFalse, helmv2.RollbackSucceededReason, message, age)
	return r
}

// Uninstall remediates a failed install. Its records and objects go, and Ready keeps the fault.
func (r *Release) Uninstall() *Release {
	r.Spec.Install.Remediation = &helmv2.InstallRemediation{RemediateLastFailure: new(true)}
	r.latest().Status, r.Unapplied = statusUninstalled, true
	message := fmt.Sprintf("Helm uninstall remediation for release %s succeeded", r.describe(r.latest().Number))
	r.set(helmv2.RemediatedCondition, metav1.ConditionTrue, helmv2.UninstallSucceededReason, message, r.readyAge())
	return r
}

// FailTest runs the chart's one test, a Pod that exits with an error and stays.
func (r *Release) FailTest(age time.Duration, pod string) *Release {
	r.Spec.Test = &helmv2.Test{Enable: true}
	hook := r.AddHook(TestHook, kindPod.name, pod)
	r.latest().Hook = pod
	r.world.extend(ManagementServer, func(o *objects) {
		meta := o.metaIn(r.targetNamespace(), pod, age, r.ownerLabels())
		meta.Annotations = hook.annotations()
		o.addPod(meta, failingTest(), "", age)
	})
	message := fmt.Sprintf("Helm test failed for release %s: pod %s failed", r.describe(r.latest().Number), pod)
	r.set(conditionReconciling, metav1.ConditionTrue, "ProgressingWithRetry", message, age)
	r.set(helmv2.TestSuccessCondition, metav1.ConditionFalse, helmv2.TestFailedReason, message, age)
	r.set(conditionReady, metav1.ConditionFalse, helmv2.TestFailedReason, message, age)
	r.Status.Failures++
	return r
}

// Delete starts an uninstall, which is held by a pre-delete Job whose Pod is in the given state.
func (r *Release) Delete(age time.Duration, job string, fault PodFault) *Release {
	r.DeletedAge = age
	r.AddHook(DeleteHook, kindJob.name, job).Job.Start(age, fault)
	revision := r.latest()
	revision.Status, revision.Hook = statusUninstalling, job
	if age > r.timeout() {
		revision.Error = r.Timeout("Job/" + job).Error
		r.Status.Failures++
		message := fmt.Sprintf("Helm uninstall failed for release %s: %s", r.describe(revision.Number), revision.Error)
		r.conclude(metav1.ConditionFalse, helmv2.UninstallFailedReason, message, age-r.timeout())
	}
	return r
}

func (v Revision) deployed() bool { return v.Status == statusDeployed }

func (r *Release) latest() *Revision { return &r.Revisions[len(r.Revisions)-1] }

func (r *Release) nextAction() string {
	if len(r.Revisions) == 0 {
		return actionInstall
	}
	return actionUpgrade
}

func (r *Release) duration(failure Failure) time.Duration {
	if failure.TimedOut {
		return r.timeout()
	}
	return 5 * time.Second
}

func (r *Release) deploy(action string, age time.Duration) {
	if i := slices.IndexFunc(r.Revisions, Revision.deployed); i >= 0 {
		r.Revisions[i].Status = statusSuperseded
	}
	r.store(Revision{Action: action, Status: statusDeployed, Age: age})
}

// store appends a revision and prunes as Helm does, sparing the deployed one.
func (r *Release) store(revision Revision) {
	revision.Number = 1
	if len(r.Revisions) > 0 {
		revision.Number += r.latest().Number
	}
	r.Revisions = append(r.Revisions, revision)
	if len(r.Revisions) > maxHistory {
		oldest := slices.IndexFunc(r.Revisions, func(v Revision) bool { return !v.deployed() })
		r.Revisions = slices.Delete(r.Revisions, oldest, oldest+1)
	}
	if revision.Action != actionRollback {
		r.noteAttempt(revision.Action)
	}
}

func (r *Release) noteAttempt(action string) {
	r.Status.LastAttemptedGeneration, r.Status.LastAttemptedReleaseAction = r.generation(), helmv2.ReleaseAction(action)
	r.Status.LastAttemptedRevision, r.Status.LastAttemptedConfigDigest = r.Version, r.configDigest()
	r.Status.StorageNamespace = r.storageNamespace()
}

func (r *Release) report(action string, age time.Duration, failure Failure) *Release {
	r.Status.Failures++
	reason := map[string]string{actionInstall: helmv2.InstallFailedReason, actionUpgrade: helmv2.UpgradeFailedReason}[action]
	message := fmt.Sprintf("Helm %s failed for release %s/%s with chart %s@%s: %s",
		action, r.targetNamespace(), r.HelmName(), r.Chart, r.Version, failure.Error)
	r.set(conditionReconciling, metav1.ConditionTrue, "ProgressingWithRetry", fmt.Sprint("retrying after ", retryInterval), age)
	r.conclude(metav1.ConditionFalse, reason, message, age)
	return r
}

func (r *Release) stall(reason, message string) *Release {
	meta.RemoveStatusCondition(&r.Status.Conditions, conditionReconciling)
	r.set(conditionStalled, metav1.ConditionTrue, reason, message, r.readyAge())
	r.Status.ObservedGeneration = r.generation()
	return r
}

func (r *Release) readyAge() time.Duration {
	return r.world.Now.Sub(meta.FindStatusCondition(r.Status.Conditions, conditionReady).LastTransitionTime.Time)
}

func (r *Release) describe(revision int) string {
	return fmt.Sprintf("%s/%s.v%d with chart %s@%s", r.targetNamespace(), r.HelmName(), revision, r.Chart, r.Version)
}

func (r *Release) conclude(status metav1.ConditionStatus, reason, message string, age time.Duration) {
	r.set(conditionReady, status, reason, message, age)
	r.set(helmv2.ReleasedCondition, status, reason, message, age)
}

// set always moves the transition time: Flux does so whenever a condition's text changes.
func (r *Release) set(conditionType string, status metav1.ConditionStatus, reason, message string, age time.Duration) {
	meta.RemoveStatusCondition(&r.Status.Conditions, conditionType)
	condition := r.world.condition(conditionType, status, reason, message, age)
	condition.ObservedGeneration = r.generation()
	r.Status.Conditions = append(r.Status.Conditions, condition)
}
