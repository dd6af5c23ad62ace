package scenario

import (
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// JobState is what is left of a Job.
type JobState int

// The states of a Job. One that is gone was never created, or was removed after it finished.
const (
	JobGone JobState = iota
	JobActive
	JobFailed
)

const backoffMessage = "Job has reached the specified backoff limit"

// Job is a Job and its Pod.
type Job struct {
	Template
	Name      string
	PodLabels map[string]string
	State     JobState
	Age       time.Duration
}

func newJob(name string) *Job {
	return &Job{Template: newTemplate("task", "toolbox:1.0", corev1.RestartPolicyNever), Name: name}
}

// Start makes the Job active, with its Pod in the given state.
func (j *Job) Start(age time.Duration, fault PodFault) {
	j.State, j.Age, j.Fault = JobActive, age, fault
}

// Fail makes the Job use up its retries. Its last Pod left the given message.
func (j *Job) Fail(age time.Duration, message string) {
	j.State, j.Age, j.Fault = JobFailed, age, PodFault{PodExited, "Error", message}
}

// written is the Job as its chart has it, before the API server adds a selector.
func (j *Job) written(owner *Release) *batchv1.Job {
	return &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: owner.targetNamespace(), Name: j.Name,
			Labels: merged(owner.ownerLabels(), map[string]string{"app.kubernetes.io/instance": owner.HelmName()}),
		},
		Spec: batchv1.JobSpec{
			BackoffLimit: new(int32(10)), TTLSecondsAfterFinished: new(int32(600)),
			Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: j.PodLabels}, Spec: j.Pod},
		},
	}
}

// addJob adds a Job of the manifest, or a hook's Job if hook is set.
func (o *objects) addJob(owner *Release, j *Job, hook *Hook) {
	job := j.written(owner)
	if hook == nil {
		o.manifests[owner] = append(o.manifests[owner], asManifest(encode(kindJob, job), owner))
		job.Annotations = owner.ownerAnnotations()
	} else {
		job.Annotations = hook.annotations()
	}
	if j.State == JobGone {
		return
	}

	uid := string(o.uid(kindJob, job.Namespace, job.Name))
	job.CreationTimestamp, job.Generation = o.ago(j.Age), 1
	job.Spec.Completions, job.Spec.Parallelism = new(int32(1)), new(int32(1))
	job.Spec.CompletionMode, job.Spec.Suspend, job.Spec.ManualSelector = new(batchv1.NonIndexedCompletion), new(false), new(false)
	job.Spec.PodReplacementPolicy = new(batchv1.TerminatingOrFailed)
	job.Spec.Selector = &metav1.LabelSelector{MatchLabels: map[string]string{batchv1.ControllerUidLabel: uid}}
	job.Spec.Template.Labels = merged(j.PodLabels, map[string]string{
		batchv1.ControllerUidLabel: uid, batchv1.JobNameLabel: j.Name, "controller-uid": uid, "job-name": j.Name,
	})
	job.Status = o.jobStatus(j)
	o.add(kindJob, job)

	meta := o.metaIn(job.Namespace, j.Name+"-"+letters(uid, 5), j.Age, job.Spec.Template.Labels)
	o.addPod(o.ownedBy(meta, kindJob, j.Name), j.Template, "", j.Age)
}

func (o *objects) jobStatus(j *Job) batchv1.JobStatus {
	status := batchv1.JobStatus{StartTime: new(o.ago(j.Age)), Ready: new(int32(0))}
	if j.State == JobActive {
		status.Active = 1
		if j.Fault.Step == PodRunning {
			status.Ready = new(int32(1))
		}
		return status
	}
	status.Failed = 11
	finished := o.ago(after(j.Age, 3*time.Minute))
	for _, conditionType := range []batchv1.JobConditionType{batchv1.JobFailureTarget, batchv1.JobFailed} {
		status.Conditions = append(status.Conditions, batchv1.JobCondition{
			Type: conditionType, Status: corev1.ConditionTrue, Reason: batchv1.JobReasonBackoffLimitExceeded, Message: backoffMessage,
			LastProbeTime: finished, LastTransitionTime: finished,
		})
	}
	return status
}
