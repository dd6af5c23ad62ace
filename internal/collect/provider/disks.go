package provider

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"cozy-diagnose/internal/collect/capi"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

var cdiController = capi.Operator{Labels: "app=containerized-data-importer", Name: "cdi-deployment"}

// disk is one of CDI's DataVolumes. What lies beneath it is read only until it has been imported.
type disk struct {
	*kubevirtObject
	ref   facts.Ref
	found facts.Existence
	// claims are the problems of those without a volume: the one that is imported into, then the scratch claim.
	claims   []*facts.Problem
	importer facts.Fact[facts.Pod]
	// warning is the newest about its claims, or else about itself.
	warning facts.Fact[facts.Event]
}

func (d *disk) imported() bool { return d.Status.Phase == "Succeeded" }

// pending leaves out a disk that is absent, since CDI may delete a DataVolume once it has succeeded.
func (d *disk) pending() bool { return !d.imported() && !d.found.IsAbsent() }

func (d *disk) advances() bool {
	return d.condition("Running").IsTrue() && strings.Trim(d.Status.Progress, "N/A0.%") != ""
}

func (m *virtualMachine) disksReady() (at time.Time) {
	for _, d := range m.disks {
		if d.imported() {
			at = facts.Latest(at, d.condition("Ready").Since)
		}
	}
	return at
}

func (m *virtualMachine) readDisk(template read.Head) *disk {
	ref := read.Ref(source.DataVolume, m.ref.Namespace, template.Metadata.Name)
	object := read.Get[kubevirtObject](m.Management, ref)
	d := &disk{kubevirtObject: cmp.Or(object.OrZero(), &kubevirtObject{}), ref: ref, found: object.Exists()}
	if d.pending() {
		d.readImport(m.Management)
	}
	return d
}

func (d *disk) readImport(api read.API) {
	listed, _ := read.ListWhole[corev1.PersistentVolumeClaim](api, source.PersistentVolumeClaim.In(d.ref.Namespace))
	byName := map[string]corev1.PersistentVolumeClaim{}
	for _, claim := range listed {
		byName[claim.Name] = *claim
	}
	claim := func(name string) facts.Ref { return api.Ref(source.PersistentVolumeClaim, d.ref.Namespace, name) }
	// With a CSI driver CDI imports into a claim of its own, and the disk's stays Pending until that is done.
	target := cmp.Or(byName["prime-"+string(byName[d.ref.Name].UID)].Name, d.ref.Name)
	for _, name := range []string{target, target + "-scratch"} {
		if found, isListed := byName[name]; !isListed || found.Status.Phase == corev1.ClaimBound {
			continue
		}
		if p := kube.Check(api, claim(name)).OrZero(); p != nil {
			d.claims = append(d.claims, p)
		}
	}
	d.importer = findPod(api, d.ref.Namespace, func(pod *kube.Pod) bool {
		return pod.Ref.Name == "importer-"+target || pod.Owner == claim(target)
	})
	for _, about := range []facts.Ref{claim(target), claim(d.ref.Name), d.ref} {
		if d.warning = kube.LastWarning(api, about); d.warning.IsPresent() {
			return
		}
	}
}

// diskStalls has one stall, unless the disk is ready or nothing is known against it.
func (m *virtualMachine) diskStalls(d *disk) []facts.Stall {
	cause, causeFails := d.cause(m.Now)
	if !d.pending() || !d.found.IsPresent() && !causeFails {
		return nil
	}
	evidence, fails := d.evidence(m.Now)
	p := quoted(d.ref, evidence, importRemedies...)
	if importer := d.importer.OrZero(); importer.Ready {
		p.StepAt(importer.Ref, "See how the import is going.", "logs", importer.Ref.Name, "--tail=20")
	}
	p.StepDescribe(d.ref)
	stall := facts.Stall{
		Step: facts.AtDisk, Ref: d.ref, Problem: p, Faulty: fails || causeFails,
		Since: cmp.Or(d.created(), m.definition.created()),
	}
	if !stall.Faulty {
		awaitsImporter := d.importer.IsAbsent() && len(d.claims) == 0 && !d.warning.IsPresent()
		if d.Status.Phase == "" || awaitsImporter {
			p.AddCause(m.ReadStoppedOperator(cdiController))
		}
		// It may have waited long for its volume or its source, which it now has.
		if bound := d.condition("Bound"); bound.IsTrue() {
			stall.Since = facts.Latest(stall.Since, bound.Since)
		}
		if d.advances() {
			stall.Since = facts.Latest(stall.Since, d.condition("Running").Since)
		}
	}
	if causeFails || !fails {
		p.AddCause(cause)
	}
	return []facts.Stall{stall}
}

// evidence is what the DataVolume says of itself, and whether that is an error.
func (d *disk) evidence(now time.Time) (evidence facts.Evidence, isError bool) {
	running, bound, phase := d.condition("Running"), d.condition("Bound"), d.Status.Phase
	// The importer cannot be scheduled while its claim is not bound, which is only a consequence.
	isHarmless := running.Reason == "Completed" || bound.IsFalse() && stallOfReason(running.Reason).Step == facts.AtHost
	switch {
	case !d.found.IsPresent():
		return evidence, false
	case running.IsFalse() && running.Message != "" && !isHarmless:
		return running.Evidence(d.ref), true
	// It is Unknown while CDI can make no claim.
	case bound.IsUnmet() && bound.Message != "" && !running.IsTrue():
		return bound.Evidence(d.ref), isClaimError(bound.Reason)
	}
	progress := strings.TrimSpace(cmp.Or(phase, "not set") + " " + strings.TrimPrefix(d.Status.Progress, "N/A"))
	evidence = facts.Evidence{Field: "status.phase", Message: progress, Label: cmp.Or(phase, "Pending")}
	return evidence, phase == "Failed" || d.keepsRestarting(d.Status.RestartCount, now)
}

func (d *disk) keepsRestarting(restarts int, now time.Time) bool {
	if !d.advances() {
		return restarts > 0
	}
	// The progress may be an earlier attempt's, until this one has outlasted the time that connecting can take.
	const timeToConnect, restartsOfALoop = 90 * time.Second, 3
	exit := d.importer.OrZero().LastExit
	gotFurther := neverConnected(exit.Message) && now.Sub(facts.Latest(d.condition("Running").Since, exit.At)) > timeToConnect
	return restarts >= restartsOfALoop && !gotFurther
}

// cause returns the first thing that the import waits for, and whether that reports an error.
func (d *disk) cause(now time.Time) (p *facts.Problem, isError bool) {
	if at := slices.IndexFunc(d.claims, func(p *facts.Problem) bool { return p.WorstRank() == facts.CannotRun }); at >= 0 {
		return d.claims[at], true
	}
	// Only an Event says what kept CDI from making a claim or a Pod.
	if warning, isWarned := d.warning.Get(); isWarned && !pastOnceBound[warning.Reason] && !d.hasBegun() {
		p = quoted(warning.About, warning.Evidence(), quotaRemedy)
		p.StepAt(warning.About, "Read its Events. CDI tries again by itself.", warning.About.Describe()...)
		return p, true
	}
	importer := d.importer.OrZero()
	switch {
	case importer.LastExit.Code != 0 && (!importer.Ready || d.keepsRestarting(importer.Restarts, now)):
		return lastFailure(importer), true
	case isFailing(importer) && len(d.claims) == 0:
		return importer.Problem, true
	}
	if at := slices.IndexFunc(d.claims, func(p *facts.Problem) bool { return !p.Is(facts.ReasonWaitForFirstConsumer) }); at >= 0 {
		return d.claims[at], false
	}
	// A claim that binds late waits for the importer to find a host.
	if importer.Unschedulable() && !blamesClaim(importer.Problem.Summary) {
		return importer.Problem, true
	}
	return nil, false
}

// hasBegun reports whether the importer is known to have all that CDI must make for it.
func (d *disk) hasBegun() bool {
	if importer, exists := d.importer.Get(); exists {
		return !importer.Unschedulable() || !blamesClaim(importer.Problem.Summary)
	}
	return d.condition("Running").IsTrue() || d.Status.RestartCount > 0
}

// lastFailure has the importer's last error, which CDI erases from the DataVolume while it tries again.
func lastFailure(importer facts.Pod) *facts.Problem {
	exit, logs := importer.LastExit, []string{"logs", importer.Ref.Name, "--tail=50"}
	evidence := facts.Evidence{
		Field: "status.containerStatuses", Reason: exit.Reason, Message: cmp.Or(exit.Message, exit.Text()),
	}
	if exit.Reason == "Error" {
		evidence.Label = "ImportFailed"
	}
	p := quoted(importer.Ref, evidence, importRemedies...)
	if importer.Restarts > 0 {
		p.Summary = fmt.Sprintf("The importer's restart count is %d. %s", importer.Restarts, p.Summary)
		logs = append(logs, "--previous")
	}
	p.StepAt(importer.Ref, "Read the log of the attempt that failed.", logs...)
	return p
}
