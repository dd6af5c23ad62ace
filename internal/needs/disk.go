package needs

import (
	"cmp"
	"strings"
	"time"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
)

// The details beneath a VM whose disk is not ready.
var (
	Imported = Key[facts.Disk]{Aspect: "Imported", Detail: true}
	// ImportEnds is unmet by the importer's last error, which CDI erases from the DataVolume while it tries again.
	ImportEnds = Key[facts.Pod]{Aspect: "ImportEnds", Detail: true}
	// ImportBegins is unmet by what kept CDI from making a claim or a Pod, which only an Event says.
	ImportBegins = Key[facts.Event]{Aspect: "ImportBegins", Detail: true}
)

// restartsOfALoop is how often an import that is making progress must have failed before it is expected to again.
const restartsOfALoop = 3

func disksReady(vm facts.VM) (at time.Time) {
	for _, disk := range vm.Disks {
		if disk.Imported() {
			at = facts.Latest(at, disk.Status.OrZero().Ready.Since)
		}
	}
	return at
}

func (b *builder) diskStalls(vm facts.VM) (stalls []Stall) {
	for _, disk := range vm.Disks {
		// CDI may delete a DataVolume once it has succeeded, so absence says nothing.
		if disk.Imported() || disk.Status.IsAbsent() {
			continue
		}
		status, isRead := disk.Status.Get()
		beneath, failsBeneath := b.beneathDisk(disk)
		if !isRead && !failsBeneath {
			continue
		}
		evidence, fails := b.diskEvidence(disk)
		need := unmet(b, Imported, disk.Ref, disk, undated, evidence)
		if !fails && !failsBeneath {
			need.WaitFor(b.problem(disk.Operator, nil))
		}
		if failsBeneath || !fails {
			need.WaitFor(beneath)
		}
		since := cmp.Or(status.Created, vm.Definition.OrZero().Created)
		// It may have waited long for its volume or its source, which it now has.
		if !fails && !failsBeneath && status.Bound.IsTrue() {
			since = facts.Latest(since, status.Bound.Since)
		}
		if !fails && !failsBeneath && advances(status) {
			since = facts.Latest(since, status.Running.Since)
		}
		stalls = append(stalls, Stall{Step: AtDisk, Subject: disk.Ref, Faulty: fails || failsBeneath, Since: since, need: need})
	}
	return stalls
}

func (b *builder) diskEvidence(disk facts.Disk) (evidence facts.Evidence, isError bool) {
	status, isRead := disk.Status.Get()
	running, bound := status.Running, status.Bound
	// The importer cannot be scheduled while its claim is not bound, which is only a consequence.
	onlyWaits := bound.IsFalse() && stepOfReason[running.Reason].step == AtHost
	switch {
	case !isRead:
		return facts.Evidence{}, false
	case running.IsFalse() && running.Message != "" && running.Reason != "Completed" && !onlyWaits:
		return running.Evidence(disk.Ref), true
	// It is Unknown while CDI can make no claim.
	case bound.IsUnmet() && bound.Message != "" && !running.IsTrue():
		return bound.Evidence(disk.Ref), isClaimError(bound.Reason)
	}
	phase := cmp.Or(status.Phase, "Pending")
	evidence = facts.Evidence{Field: "status.phase", Message: strings.TrimSpace(cmp.Or(status.Phase, "not set") + " " + strings.TrimPrefix(status.Progress, "N/A")), Label: phase}
	return evidence, phase == "Failed" || b.keepsRestarting(disk, status.Restarts)
}

func advances(status facts.DiskStatus) bool {
	return status.Running.IsTrue() && strings.Trim(status.Progress, "N/A0.%") != ""
}

func (b *builder) keepsRestarting(disk facts.Disk, restarts int) bool {
	// The progress may be an earlier attempt's, until this one has outlasted the time that connecting can take.
	const timeToConnect = 90 * time.Second
	status := disk.Status.OrZero()
	if !advances(status) {
		return restarts > 0
	}
	exit := disk.Importer.OrZero().LastExit
	gotFurther := neverConnected(exit.Message) && b.now.Sub(facts.Latest(status.Running.Since, exit.At)) > timeToConnect
	return restarts >= restartsOfALoop && !gotFurther
}

// beneathDisk returns the first thing that the import waits for, and whether that reports an error.
func (b *builder) beneathDisk(disk facts.Disk) (need *cause.Need, isError bool) {
	for _, claim := range disk.Claims {
		if claim.WorstRank() == facts.CannotRun {
			return b.problem(claim, nil), true
		}
	}
	importer := disk.Importer.OrZero()
	if warning, isWarned := disk.Warning.Get(); isWarned && !pastOnceBound[warning.Reason] && !hasBegun(disk) {
		return unmet(b, ImportBegins, warning.About, warning, undated, warning.Evidence()), true
	}
	exit := importer.LastExit
	switch {
	case exit.Code != 0 && (!importer.Ready || b.keepsRestarting(disk, importer.Restarts)):
		evidence := facts.Evidence{Field: "status.containerStatuses", Reason: exit.Reason, Message: cmp.Or(exit.Message, exit.Text())}
		if exit.Reason == "Error" {
			evidence.Label = "ImportFailed"
		}
		return unmet(b, ImportEnds, importer.Ref, importer, undated, evidence), true
	case isFailing(importer) && len(disk.Claims) == 0:
		return b.problem(importer.Problem, nil), true
	}
	for _, claim := range disk.Claims {
		if !claim.Is(facts.ReasonWaitForFirstConsumer) {
			return b.problem(claim, nil), false
		}
	}
	// A claim that binds late waits for the importer to find a host.
	if importer.Unschedulable() && !blamesClaim(importer.Problem.Summary) {
		return b.problem(importer.Problem, nil), true
	}
	return nil, false
}

// hasBegun reports whether the importer is known to have all that CDI must make for it.
func hasBegun(disk facts.Disk) bool {
	if importer, exists := disk.Importer.Get(); exists {
		return !importer.Unschedulable() || !blamesClaim(importer.Problem.Summary)
	}
	status := disk.Status.OrZero()
	return status.Running.IsTrue() || status.Restarts > 0
}
